//! An analysis in words.

use std::fmt::{self, Display, Formatter};

use super::{Analysis, Emitter, Speed, Tally};
use crate::study::cycle::{Cycle, Kind};
use crate::{Count, Rule};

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
            let population = format!("{} at turn {limit}", grouped(&self.population));
            if self.grows {
                return self.report_growth(&population, f);
            }
            writeln!(f, "Unsettled: no repeat is proved by turn {limit}.")?;
            return fact(f, "population", population);
        };
        let turn = &grouped(first + cycle.settles_at);
        self.headline(cycle, turn, f)?;
        if self.kind == Kind::Dies {
            return self.rule_range.map_or(Ok(()), |range| writeln!(f).and(rules(f, range)));
        }
        writeln!(f)?;
        motion(f, self.speed(), cycle.displacement)?;
        fact(f, "population", self.population_in_words(turn))?;
        match (&self.apgcode, self.name) {
            (Some(code), Some(name)) => fact(f, "apgcode", format!("{code} ({name})"))?,
            (Some(code), None) => fact(f, "apgcode", code)?,
            (None, _) => {}
        }
        if self.kind != Kind::Still {
            self.list_activity(f)?;
        }
        self.rule_range.map_or(Ok(()), |range| rules(f, range))?;
        match &self.census[..] {
            [only] if only.count == 1 => Ok(()),
            census => list_objects(f, census),
        }
    }

    fn list_activity(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if let Some(heat) = self.heat() {
            fact(f, "heat", rounded(heat))?;
        }
        if let Some((plain, strict)) = self.volatility().zip(self.strict_volatility()) {
            fact(f, "volatility", format!("{} (strict {})", rounded(plain), rounded(strict)))?;
        }
        self.mod_period().map_or(Ok(()), |turns| fact(f, "mod", grouped(turns)))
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

    fn report_growth(&self, population: &str, f: &mut Formatter<'_>) -> fmt::Result {
        match &self.emitters[..] {
            [] => writeln!(f, "Grows for ever.")?,
            [only] => {
                only.headline(f)?;
                motion(f, only.speed(), only.displacement)?;
            }
            several => writeln!(f, "Grows for ever, from {} sources.", several.len())?,
        }
        fact(f, "population", population)?;
        for emitter in &self.emitters {
            if self.emitters.len() > 1 {
                write!(f, "\n\n")?;
                emitter.headline(f)?;
                motion(f, emitter.speed(), emitter.displacement)?;
            }
            list_objects(f, &emitter.emits)?;
        }
        Ok(())
    }
}

impl Emitter {
    fn headline(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (initial, rest) = self.kind.name().split_at(1);
        let count = self.emits.iter().map(|tally| tally.count).sum();
        // Unlike "loaf" or "eater 1".
        let takes_an_s = |name: &str| name.ends_with(['d', 'e', 'k', 'p', 'r', 't']);
        let noun = match &self.emits[..] {
            [Tally { name: Some(name), .. }] if count == 1 || takes_an_s(name) => name,
            all if all.iter().all(|tally| tally.kind == Kind::Spaceship) => "ship",
            _ => "object",
        };
        writeln!(
            f,
            "{}{rest} of period {}: {} every {}.",
            initial.to_ascii_uppercase(),
            grouped(self.period),
            counted(count, noun),
            turns(self.period),
        )
    }
}

fn motion(f: &mut Formatter<'_>, speed: Option<Speed>, (dx, dy): (i64, i64)) -> fmt::Result {
    let Some(speed) = speed else {
        return Ok(());
    };
    fact(f, "speed", speed)?;
    fact(f, "moves", format!("({dx}, {dy}) each period"))
}

fn rules(f: &mut Formatter<'_>, (least, greatest): (Rule, Rule)) -> fmt::Result {
    match least == greatest {
        true => fact(f, "rules", format!("only {least}")),
        false => fact(f, "rules", format!("{least} to {greatest}")),
    }
}

fn list_objects(f: &mut Formatter<'_>, tallies: &[Tally]) -> fmt::Result {
    let Some(commonest) = tallies.first() else {
        return Ok(());
    };
    let names = tallies.iter().map(|it| it.name.unwrap_or(it.kind.name()));
    let name_width = names.clone().map(str::len).max().unwrap_or(0);
    let count_width = grouped(commonest.count).len() + 2;
    writeln!(f)?;
    for (tally, name) in tallies.iter().zip(names) {
        let (count, code) = (grouped(tally.count), &tally.apgcode);
        write!(f, "\n{count:>count_width$}  {name:name_width$}  {code}")?;
    }
    Ok(())
}

fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

/// What follows "every".
fn turns(count: u64) -> String {
    if count == 1 { "turn".to_owned() } else { counted(count, "turn") }
}

/// To two decimal places at most.
fn rounded(value: f64) -> String {
    let hundredths = (value * 100.0).round() as u64;
    let text = format!("{}.{:02}", grouped(hundredths / 100), hundredths % 100);
    text.trim_end_matches('0').trim_end_matches('.').to_owned()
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
