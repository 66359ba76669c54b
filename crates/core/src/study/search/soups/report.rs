//! A census in words.

use std::fmt::{self, Display, Formatter};

use super::census::RARITY;
use super::{Census, Occurrences};
use crate::study::fate::grouped;

/// A longer code pushes the rest of its own line along, and no other.
const CODE_WIDTH: usize = 24;

/// How many of the soups that did not settle are named.
const LISTED: usize = 20;

/// A sentence, a line for each object, and the soups that did not settle, with no line break at the end.
impl Display for Census {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let objects = self.objects();
        let total = objects.iter().fold(0u64, |total, it| total.saturating_add(it.count));
        let (rule, symmetry) = (self.soups.rule(), self.soups.symmetry());
        let (soups, found) = (counted(self.played(), "soup"), counted(total, "object"));
        write!(f, "{soups} ({rule}, {symmetry}) left {found}")?;
        match objects.len() {
            0 | 1 => write!(f, ".")?,
            kinds => write!(f, " of {} kinds.", grouped(kinds))?,
        }

        let names = objects.iter().map(|it| it.name.unwrap_or(it.kind.name()));
        let name_width = names.clone().map(str::len).max().unwrap_or(0);
        let count_width = objects.first().map_or(0, |it| grouped(it.count).len() + 2);
        let (mut gap, mut is_rare) = ("\n", false);
        for (object, name) in objects.iter().zip(names) {
            if object.is_rare && !is_rare {
                write!(f, "\n\nRare, with at most one in {} soups:", grouped(RARITY))?;
                (gap, is_rare) = ("\n", true);
            }
            let (count, code) = (grouped(object.count), object.apgcode);
            write!(f, "{}\n{count:>count_width$}  {name:name_width$}  ", std::mem::take(&mut gap))?;
            match is_rare {
                true => write!(f, "{code:CODE_WIDTH$}  {}", numbers(object.samples))?,
                false => write!(f, "{code}")?,
            }
        }

        not_counted(f, "Growing", self.growing())?;
        let limit = grouped(self.soups.max_turns());
        not_counted(f, &format!("Unsettled at turn {limit}"), self.unsettled())
    }
}

fn not_counted(f: &mut Formatter<'_>, label: &str, soups: &Occurrences) -> fmt::Result {
    if soups.count == 0 {
        return Ok(());
    }
    let listed = &soups.samples[..soups.samples.len().min(LISTED)];
    write!(f, "\n\n{label}, and left out of the counts: {}", numbers(listed))?;
    match soups.count - listed.len() as u64 {
        0 => Ok(()),
        more => write!(f, " and {} more", grouped(more)),
    }
}

fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

/// Without commas, so that each can be copied into a command.
fn numbers(soups: &[u64]) -> String {
    let numbers: Vec<_> = soups.iter().map(u64::to_string).collect();
    format!("soup{} {}", if soups.len() == 1 { "" } else { "s" }, numbers.join(" "))
}
