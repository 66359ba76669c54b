//! The progress bar.

use std::collections::VecDeque;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use gridgame_core::Count;

use super::{Console, lock};
use crate::style::{Palette, Tone};
use crate::words::{brief, duration};

/// Work that ends sooner than this shows no bar.
const DELAY: Duration = Duration::from_millis(400);
const REDRAW: Duration = Duration::from_millis(100);
/// The rate is that of this many redraws, so that it follows a run that speeds up or slows down.
const SAMPLES: usize = 50;

/// Shows on a terminal's stderr how far long work has come, and is wiped when dropped.
///
/// It also flushes stdout at every redraw, so that slow results are not kept in a buffer.
pub(crate) struct ProgressBar<'a> {
    console: &'a Console<'a>,
    unit: &'static str,
    state: Mutex<State>,
}

struct State {
    total: Option<Count>,
    due: Instant,
    samples: VecDeque<(Instant, Count)>,
}

impl<'a> ProgressBar<'a> {
    pub(super) fn new(console: &'a Console<'a>, total: Option<Count>, unit: &'static str) -> Self {
        let now = Instant::now();
        let samples = VecDeque::from([(now, Count::ZERO)]);
        let due = now + DELAY;
        Self { console, unit, state: Mutex::new(State { total, due, samples }) }
    }

    /// Leaves out of the rate what was done before the bar was made.
    pub(crate) fn starting_at(self, done: Count) -> Self {
        lock(&self.state).samples[0].1 = done;
        self
    }

    pub(crate) fn set_total(&self, total: impl Into<Count>) {
        lock(&self.state).total = Some(total.into());
    }

    /// Says how much is done in all. This is cheap enough to call for every item, on any thread.
    pub(crate) fn set(&self, done: impl Into<Count>) {
        let now = Instant::now();
        let mut state = lock(&self.state);
        if now < state.due {
            return;
        }
        state.due = now + REDRAW;
        self.console.flush_early();
        let Some(columns) = self.console.stderr_columns() else {
            return;
        };
        let done = done.into();
        let (then, before) = &state.samples[0];
        let reading = Reading {
            unit: self.unit,
            total: state.total.as_ref(),
            done: &done,
            gained: done.saturating_sub(before),
            millis: (now.duration_since(*then).as_millis() as u64).max(1),
        };
        let palette = self.console.stderr_palette();
        self.console.show_status(&reading.line(columns, palette));
        if state.samples.len() == SAMPLES {
            state.samples.pop_front();
        }
        state.samples.push_back((now, done));
    }
}

impl Drop for ProgressBar<'_> {
    fn drop(&mut self) {
        drop(self.console.hide_status());
    }
}

/// The figures are counts, not floats, because turns may be beyond 10^308.
struct Reading<'a> {
    unit: &'a str,
    total: Option<&'a Count>,
    done: &'a Count,
    /// What was done in the last `millis` milliseconds.
    gained: Count,
    millis: u64,
}

impl Reading<'_> {
    fn line(&self, columns: usize, palette: Palette) -> String {
        const BAR: usize = 24;
        const SHORTEST_BAR: usize = 8;
        let Some(total) = self.total.filter(|total| !total.is_zero()) else {
            let text = format!("{} {} · {}", brief(self.done), self.unit, self.rate());
            return text.chars().take(columns - 1).collect();
        };
        let share = |steps: usize| (self.done.min(total) * steps as u64 / total).to_f64() as usize;
        let mut text = format!(
            "{:>2}% · {} of {} {} · {}",
            share(100),
            brief(self.done),
            brief(total),
            self.unit,
            self.rate()
        );
        if !self.gained.is_zero() {
            let millis = total.saturating_sub(self.done) * self.millis / &self.gained;
            text += &format!(" · {} left", duration(&(millis / 1000 + 1)));
        }
        let length = BAR.min(columns.saturating_sub(text.chars().count() + 2));
        if length < SHORTEST_BAR {
            return text.chars().take(columns - 1).collect();
        }
        let filled = share(length);
        format!(
            "{}{} {text}",
            palette.paint(Tone::Accent, "━".repeat(filled)),
            palette.paint(Tone::Faint, "─".repeat(length - filled)),
        )
    }

    fn rate(&self) -> String {
        let per_second = &self.gained * 1000 / self.millis;
        if per_second < 10 {
            return format!("{:.1}/s", self.gained.to_f64() * 1e3 / self.millis as f64);
        }
        format!("{}/s", brief(&per_second))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn line(done: u64, total: Option<&str>, columns: usize) -> String {
        let total = total.map(|total| total.parse().unwrap());
        let reading = Reading {
            unit: "turns",
            total: total.as_ref(),
            done: &done.into(),
            gained: 5000.into(),
            millis: 2000,
        };
        reading.line(columns, Palette::default())
    }

    #[test]
    fn shows_share_rate_and_time_left() {
        assert_eq!(
            line(250_000, Some("1e6"), 80),
            "━━━━━━────────────────── 25% · 250k of 1.00M turns · 2.50k/s · 5 min 1 s left"
        );
        assert_eq!(line(12, None, 80), "12 turns · 2.50k/s");
        assert!(line(9, Some("10^1000"), 80).ends_with("1.26e989 years left"));
    }

    #[test]
    fn never_wraps() {
        for columns in 1..100 {
            assert!(line(250_000, Some("1e6"), columns).chars().count() < columns);
        }
    }
}
