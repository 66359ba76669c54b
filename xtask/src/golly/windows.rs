//! Every neighbourhood of the rules that are built in, played for one turn by both programs.

use std::fmt;
use std::path::Path;

use anyhow::{Result, ensure};
use gridgame_core::{Automaton, Edges, StateGrid, Universe};
use gridgame_formats::{Document, Format};
use tempfile::TempDir;

use super::bgolly::{Bgolly, Job};
use super::compare;

/// Each rule with Golly's algorithm for it, and whether it sees the corners of its window.
const RULES: [(&str, &str, bool); 8] = [
    ("JvN29", "JvN", false),
    ("Nobili32", "JvN", false),
    ("Hutton32", "JvN", false),
    ("Langtons-Ant", "RuleLoader", false),
    ("WireWorld", "RuleLoader", true),
    ("BriansBrain", "Generations", true),
    ("StarWars", "Generations", true),
    ("LifeHistory", "RuleLoader", true),
];

const CELLS_IN_A_BAND: usize = 1 << 19;

/// Some rows of a grid in which each of a rule's neighbourhoods occurs once.
pub(super) struct Band {
    name: &'static str,
    algorithm: &'static str,
    layout: Layout,
}

/// The bands of every rule. Unless `thorough`, only one in 16.
pub(super) fn all(thorough: bool) -> Result<Vec<Band>> {
    let mut bands = Vec::new();
    for (name, algorithm, has_corners) in RULES {
        let whole = Layout::new(name.parse::<Automaton>()?.states(), has_corners);
        let height = CELLS_IN_A_BAND / whole.row.len();
        let one_in = if thorough { 1 } else { 16 };
        for top in (0..whole.offsets.len() - 2).step_by(height * one_in) {
            let offsets = whole.offsets[top..].iter().take(height + 2).copied().collect();
            bands.push(Band {
                name,
                algorithm,
                layout: Layout { offsets, row: whole.row.clone(), ..whole },
            });
        }
    }
    Ok(bands)
}

impl Band {
    /// Compares it with Golly, whose rule files are in `rules`, and gives the rule's name.
    pub(super) fn compare(&self, bgolly: &Bgolly, rules: &Path) -> Result<String> {
        let Layout { row, offsets, .. } = &self.layout;
        let cells = StateGrid::from_fn(row.len() + 2, offsets.len(), |x, y| self.layout.get(x, y))?;
        let mut ours = Universe::new(cells, self.name.parse()?, Edges::Open)?;
        let scratch = TempDir::new()?;
        let [file, result] = ["start.rle", "result.rle"].map(|name| scratch.path().join(name));
        Document::from(ours.clone()).save(&file, Format::Rle)?;
        ours.advance(1)?;
        Job { bgolly, algorithm: self.algorithm, rules, file: &file }.save(
            &[],
            ours.turn(),
            &result,
        )?;
        let theirs = compare::read_result(&result, &ours)?;
        ensure!(theirs.to_grid()? == ours.to_grid()?, "Golly has other cells a turn later");
        Ok(self.name.to_owned())
    }

    /// How many neighbourhoods it holds.
    pub(super) fn windows(&self) -> usize {
        self.layout.row.len() * (self.layout.offsets.len() - 2)
    }
}

impl fmt::Display for Band {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "neighbourhoods of {}", self.name)
    }
}

/// Every row holds each three states side by side once. Rows differ by an offset, and the steps
/// from a row's offset to the two next to it make each pair once. Adding the offset to the states
/// then gives every von Neumann neighbourhood, and sliding the row by it gives every window.
struct Layout {
    states: usize,
    has_corners: bool,
    row: Vec<usize>,
    offsets: Vec<usize>,
}

impl Layout {
    fn new(states: usize, has_corners: bool) -> Self {
        let row = de_bruijn(states, 3);
        let steps = de_bruijn(if has_corners { row.len() } else { states }, 2);
        let mut offsets = vec![0];
        for step in steps.iter().chain(&steps[..1]) {
            offsets.push(offsets[offsets.len() - 1] + step);
        }
        Self { states, has_corners, row, offsets }
    }

    fn get(&self, x: usize, y: usize) -> u8 {
        let state = match self.has_corners {
            true => self.row[(x + self.offsets[y]) % self.row.len()],
            false => (self.row[x % self.row.len()] + self.offsets[y]) % self.states,
        };
        state as u8
    }
}

/// A ring of digits in which every word of this `length` occurs once. Each digit is the highest
/// that makes a new word.
fn de_bruijn(base: usize, length: u32) -> Vec<usize> {
    let mut untried = vec![base; base.pow(length - 1)];
    let mut last_digits = 0;
    let next = |_| {
        untried[last_digits] -= 1;
        let digit = untried[last_digits];
        last_digits = (last_digits * base + digit) % untried.len();
        digit
    };
    (0..base.pow(length)).map(next).collect()
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn the_bands_hold_every_neighbourhood() {
        for (name, places, expected) in [
            ("BriansBrain", &[0, 1, 2, 3, 4, 5, 6, 7, 8][..], 19_683),
            ("Langtons-Ant", &[1, 3, 4, 5, 7], 100_000),
        ] {
            let mut seen = HashSet::<Vec<u8>>::new();
            for Band { layout, .. } in all(false).unwrap().iter().filter(|band| band.name == name) {
                for y in 0..layout.offsets.len() - 2 {
                    let window =
                        |x| places.iter().map(|n| layout.get(x + n % 3, y + n / 3)).collect();
                    seen.extend((0..layout.row.len()).map(window));
                }
            }
            assert_eq!(seen.len(), expected, "{name}");
        }
    }
}
