//! Writing an RLE as Golly does.

use std::io::{self, Write};

use gridgame_core::yielding;
use gridgame_core::{Rect, Run};

use crate::codec::{Out, Subject, comments, rule_text};
use crate::error::Result;
use crate::{AutomatonSpec, Format};

const MAX_COLUMNS: usize = 70;

pub(in crate::codec) fn write(subject: Subject<'_>, out: &mut Out<'_>) -> Result<()> {
    let Subject { universe, details, .. } = subject;
    let rect = subject.listed_rect(Format::Rle)?.union(subject.margin);
    let (rule, generation) = (AutomatonSpec::of(universe), universe.turn());
    let (left, top) = rule.space().corner();
    let position = (left.saturating_add(rect.x), top.saturating_add(rect.y));
    let usual = rule.space().centred((rect.width, rect.height));
    if !generation.is_zero() {
        writeln!(out, "#CXRLE Pos={},{} Gen={generation}", position.0, position.1)?;
    } else if position != usual && !rect.is_empty() {
        writeln!(out, "#CXRLE Pos={},{}", position.0, position.1)?;
    }
    comments::write(details, ["#N ", "#O ", "#C "], out)?;
    writeln!(out, "x = {}, y = {}, rule = {rule}", rect.width, rect.height)?;

    match universe.world() {
        Some(world) => write_runs(rect, world.runs()?.map(|run| (run, 1)), two_state_letter, out)?,
        None if rule.automaton().states() == 2 => {
            write_runs(rect, universe.runs()?, two_state_letter, out)?;
        }
        None => write_runs(rect, universe.runs()?, letters, out)?,
    }
    if details.includes_rule {
        rule_text::write(rule.automaton(), out)?;
    }
    Ok(())
}

/// A state's prefix, or 0 for none, and its letter.
type Letters = [u8; 2];

fn two_state_letter(state: u8) -> Letters {
    [0, if state == 0 { b'b' } else { b'o' }]
}

fn letters(state: u8) -> Letters {
    match state {
        0 => [0, b'.'],
        1..=24 => [0, b'A' + (state - 1)],
        _ => [b'o' + (state - 1) / 24, b'A' + (state - 1) % 24],
    }
}

fn write_runs(
    rect: Rect,
    runs: impl Iterator<Item = (Run, u8)>,
    spell: impl Fn(u8) -> Letters,
    out: &mut Out<'_>,
) -> io::Result<()> {
    // Under a rule with more states, Golly leaves room for a prefix whether there is one or not.
    let mut line = Line { out, columns: 0, letters: if spell(0)[1] == b'b' { 1 } else { 2 } };
    let (mut x, mut y) = (rect.x, rect.y);
    for (run, state) in runs {
        yielding::offer(8);
        if run.y != y {
            line.push(run.y.abs_diff(y), [0, b'$'])?;
            (x, y) = (rect.x, run.y);
        }
        line.push(run.x.abs_diff(x), spell(0))?;
        line.push(run.length, spell(state))?;
        x = run.x.wrapping_add_unsigned(run.length);
    }
    line.push(1, [0, b'!'])?;
    out.write_all(b"\n")
}

struct Line<'a, 'b> {
    out: &'a mut Out<'b>,
    columns: usize,
    /// The room that a run takes after its count.
    letters: usize,
}

impl Line<'_, '_> {
    #[inline]
    fn push(&mut self, count: u64, [prefix, letter]: Letters) -> io::Result<()> {
        if count == 0 {
            return Ok(());
        }
        let mut token = [prefix; 22];
        token[21] = letter;
        let digits_end = 21 - usize::from(prefix != 0);
        let (mut start, mut rest) = (digits_end, if count == 1 { 0 } else { count });
        while rest > 0 {
            start -= 1;
            (token[start], rest) = (b'0' + (rest % 10) as u8, rest / 10);
        }
        if self.columns + (digits_end - start) + self.letters > MAX_COLUMNS {
            self.out.write_all(b"\n")?;
            self.columns = 0;
        }
        self.columns += token.len() - start;
        self.out.write_all(&token[start..])
    }
}
