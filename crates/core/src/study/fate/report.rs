//! An analysis in words.

use std::fmt::{self, Display, Formatter};

use super::Analysis;
use crate::Count;
use crate::study::cycle::{Cycle, Kind};

/// A sentence, then a line for each fact and each kind of object, with no line break at the end.
impl Display for Analysis {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.report(&Count::ZERO, f)
    }
}

impl Analysis {
    /// The report that it prints as, with the turns numbered from `first` and not from 0.
    pub fn numbered_from<'a>(&'a self, first: &'a Count) -> impl Display + 'a {
        fmt::from_fn(move |f| self.report(first, f))
    }

    fn report(&self, first: &Count, f: &mut Formatter<'_>) -> fmt::Result {
        let Some(cycle) = self.cycle else {
            let limit = grouped(first + self.max_turns);
            writeln!(f, "Unsettled: no repeat is proved by turn {limit}.")?;
            let population = grouped(&self.population);
            return fact(f, "population", format!("{population} at turn {limit}"));
        };
        let turn = &grouped(first + cycle.settles_at);
        self.headline(cycle, turn, f)?;
        if self.kind == Kind::Dies {
            return Ok(());
        }
        writeln!(f)?;
        if let Some(speed) = self.speed() {
            let (dx, dy) = cycle.displacement;
            fact(f, "speed", speed)?;
            fact(f, "moves", format!("({dx}, {dy}) each period"))?;
        }
        fact(f, "population", self.population_in_words(turn))?;
        match (&self.apgcode, self.name) {
            (Some(code), Some(name)) => fact(f, "apgcode", format!("{code} ({name})"))?,
            (Some(code), None) => fact(f, "apgcode", code)?,
            (None, _) => {}
        }
        self.list_objects(f)
    }

    fn headline(&self, cycle: Cycle, turn: &str, f: &mut Formatter<'_>) -> fmt::Result {
        let period = grouped(cycle.period);
        let ships = self.census.iter().filter(|it| it.kind == Kind::Spaceship);
        let ships = match ships.map(|tally| tally.count).sum() {
            1 => "1 ship flying off".to_owned(),
            count => format!("{} ships flying off", grouped::<u64>(count)),
        };
        let has_debris = self.census.iter().any(|it| it.kind != Kind::Spaceship);
        match self.kind {
            Kind::Dies => write!(f, "Dies at turn {turn}."),
            Kind::Still => write!(f, "Still from turn {turn}."),
            Kind::Spaceship => write!(f, "Spaceship of period {period} from turn {turn}."),
            Kind::Escapes => {
                write!(f, "Settles at turn {turn}: ")?;
                match cycle.period {
                    _ if !has_debris => write!(f, "{ships}, and no debris."),
                    1 => write!(f, "still debris, and {ships}."),
                    _ => write!(f, "debris of period {period}, and {ships}."),
                }
            }
            _ => write!(f, "Oscillator of period {period} from turn {turn}."),
        }
    }

    fn population_in_words(&self, turn: &str) -> String {
        let population = grouped(&self.population);
        match &self.population_range {
            Some(range) if range.start() != range.end() => format!(
                "{} to {}; {population} at turn {turn}",
                grouped(range.start()),
                grouped(range.end()),
            ),
            _ => population,
        }
    }

    fn list_objects(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let commonest = match &self.census[..] {
            [] => return Ok(()),
            [only] if only.count == 1 => return Ok(()),
            [first, ..] => first,
        };
        let names = self.census.iter().map(|it| it.name.unwrap_or(it.kind.name()));
        let name_width = names.clone().map(str::len).max().unwrap_or(0);
        let count_width = grouped(commonest.count).len() + 2;
        writeln!(f)?;
        for (tally, name) in self.census.iter().zip(names) {
            let (count, code) = (grouped(tally.count), &tally.apgcode);
            write!(f, "\n{count:>count_width$}  {name:name_width$}  {code}")?;
        }
        Ok(())
    }
}

fn fact(f: &mut Formatter<'_>, label: &str, value: impl Display) -> fmt::Result {
    write!(f, "\n  {label:10}  {value}")
}

/// A whole number with commas between its thousands.
pub(in crate::study) fn grouped<N: Display>(number: N) -> String {
    let mut text = number.to_string();
    for at in (1..text.len()).rev().skip(2).step_by(3) {
        text.insert(at, ',');
    }
    text
}
