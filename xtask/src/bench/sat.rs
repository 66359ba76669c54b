//! The searches that ask a SAT solver.

use std::ops::ControlFlow::Continue;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use gridgame_core::study::{Ending, Find, Goal, Reverse};
use gridgame_core::{Counts, Edges, Grid, Rule, World};

use super::Bench;
use super::report::{Target, Unit, duration};

/// The hardest rule lists do not finish at all, and the median needs no more than this.
const PATIENCE: Duration = Duration::from_millis(1500);

const SECONDS: Unit = Unit::Plain("s");

pub(super) fn all(bench: &mut Bench) -> Result<()> {
    known_answers(bench)?;
    rule_lists(bench)
}

fn known_answers(bench: &mut Bench) -> Result<()> {
    for (work, size, period, displacement, count) in [
        ("`find`: a c/3 ship in 16x5", (16, 5), 3, (0, 1), 1),
        ("`find`: a 2c/4 ship in 6x6", (6, 6), 4, (2, 0), 1),
        ("`find`: no period 3 in 5x5", (5, 5), 3, (0, 0), 0),
    ] {
        let find = Find::new(Rule::LIFE, size, period).with_displacement(displacement);
        let start = Instant::now();
        let conclusion = find.run(Goal::default(), |_| Continue(()), |_| Continue(()))?;
        let seconds = start.elapsed().as_secs_f64();
        ensure!(conclusion.found == count, "{work}: {conclusion}");
        bench.report.add(work, "", (seconds, SECONDS), Target::AtMost(10.0));
    }
    Ok(())
}

/// Under each list, a half-full random grid is played for a turn, so that it has a parent.
fn rule_lists(bench: &mut Bench) -> Result<()> {
    let (goal, mut times) = (Goal::default().with_time_limit(Some(PATIENCE)), Vec::new());
    for bits in 0..512 {
        let (soup, rule) = (Grid::random(40, 25, 0.5, bits.into())?, Counts::from_bits(bits));
        let mut end = World::new(soup, Rule::game(rule), Edges::Dead)?;
        end.advance(1)?;
        let start = Instant::now();
        let conclusion = Reverse::new(&end).run(goal, |_| Continue(()), |_| Continue(()))?;
        match conclusion.ending {
            Ending::Enough => times.push(start.elapsed().as_secs_f64()),
            Ending::Unknown => times.push(f64::INFINITY),
            _ => anyhow::bail!("{}: {conclusion}", end.rule()),
        }
    }
    times.sort_by(f64::total_cmp);
    let worst = match times.iter().filter(|time| time.is_infinite()).count() {
        0 => format!("the worst {}", duration(times[511])),
        late => format!("{late} unfinished after {}", duration(PATIENCE.as_secs_f64())),
    };
    let work = "`reverse`: 25x40, the median of the 512 rule lists";
    bench.report.add(work, &worst, (times[256], SECONDS), Target::AtMost(1.0));
    Ok(())
}
