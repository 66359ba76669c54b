//! Writing an RLE as Golly does.

use std::io::{self, Write};

use crate::codec::builder::golly_corner;
use crate::codec::{Out, Subject, comments};
use crate::error::Result;
use crate::{Format, RuleSpec};

const MAX_COLUMNS: usize = 70;

pub(in crate::codec) fn write(subject: Subject<'_>, out: &mut Out<'_>) -> Result<()> {
    let (rect, runs) = subject.listed(Format::Rle)?;
    let (rule, generation) = (RuleSpec::of(subject.world), subject.world.turn());
    let (left, top) = golly_corner(rule.size());
    let position = (left + rect.x, top + rect.y);
    // Without a position, a reader centres the pattern on a bounded grid.
    let usual = golly_corner(rule.size().map(|_| (rect.width as usize, rect.height as usize)));
    if !generation.is_zero() {
        writeln!(out, "#CXRLE Pos={},{} Gen={generation}", position.0, position.1)?;
    } else if position != usual && !rect.is_empty() {
        writeln!(out, "#CXRLE Pos={},{}", position.0, position.1)?;
    }
    comments::write(subject.details, ["#N ", "#O ", "#C "], out)?;
    writeln!(out, "x = {}, y = {}, rule = {rule}", rect.width, rect.height)?;

    let mut line = Line { out, columns: 0 };
    let (mut x, mut y) = (rect.x, rect.y);
    for run in runs {
        if run.y != y {
            line.push(run.y.abs_diff(y), b'$')?;
            (x, y) = (rect.x, run.y);
        }
        line.push(run.x.abs_diff(x), b'b')?;
        line.push(run.length, b'o')?;
        x = run.x.wrapping_add_unsigned(run.length);
    }
    line.push(1, b'!')?;
    Ok(out.write_all(b"\n")?)
}

struct Line<'a, 'b> {
    out: &'a mut Out<'b>,
    columns: usize,
}

impl Line<'_, '_> {
    fn push(&mut self, count: u64, symbol: u8) -> io::Result<()> {
        if count == 0 {
            return Ok(());
        }
        let mut token = [symbol; 21];
        let (mut start, mut rest) = (20, if count == 1 { 0 } else { count });
        while rest > 0 {
            start -= 1;
            (token[start], rest) = (b'0' + (rest % 10) as u8, rest / 10);
        }
        let token = &token[start..];
        if self.columns + token.len() > MAX_COLUMNS {
            self.out.write_all(b"\n")?;
            self.columns = 0;
        }
        self.columns += token.len();
        self.out.write_all(token)
    }
}
