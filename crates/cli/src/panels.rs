//! Small grids of symbols, side by side under their titles.

use std::io::{self, Write};

use gridgame_core::{Counts, Grid, Rule};

use crate::console::Console;
use crate::style::{Palette, Tone};

const INDENT: &str = "  ";
const GAP: usize = 4;

/// A title over a rectangle of symbols.
pub(crate) struct Panel {
    title: String,
    width: usize,
    rows: Vec<Vec<(char, Tone)>>,
}

impl Panel {
    /// A panel as large as `grid`, in which `symbol(x, y)` gives each place.
    pub(crate) fn over(
        title: impl Into<String>,
        grid: &Grid,
        symbol: impl Fn(usize, usize) -> (char, Tone),
    ) -> Self {
        let row = |y| (0..grid.width()).map(|x| symbol(x, y)).collect();
        Self {
            title: title.into(),
            width: grid.width(),
            rows: (0..grid.height()).map(row).collect(),
        }
    }

    /// The cells of a grid, as 0 and 1.
    pub(crate) fn cells(title: impl Into<String>, grid: &Grid) -> Self {
        Self::over(title, grid, |x, y| digit(grid.get(x, y).into(), grid.get(x, y)))
    }

    fn symbol_columns(&self, spaced: bool) -> usize {
        (self.width << usize::from(spaced)).saturating_sub(spaced.into())
    }

    fn columns(&self, spaced: bool) -> usize {
        self.symbol_columns(spaced).max(self.title.chars().count())
    }

    /// Line 0 is the title. Gives the line and the columns that it takes.
    fn line(&self, index: usize, spaced: bool, palette: Palette) -> (String, usize) {
        if index == 0 {
            let title = palette.paint(Tone::Accent, &self.title).to_string();
            return (title, self.title.chars().count());
        }
        let Some(row) = self.rows.get(index - 1) else {
            return (String::new(), 0);
        };
        let symbols = row.iter().map(|&(symbol, tone)| palette.paint(tone, symbol).to_string());
        let line = symbols.collect::<Vec<_>>().join(if spaced { " " } else { "" });
        (line, self.symbol_columns(spaced))
    }
}

/// A digit in the colour of a live or a dead cell.
pub(crate) fn digit(value: u8, alive: bool) -> (char, Tone) {
    let tone = if alive { Tone::Good } else { Tone::Faint };
    (char::from(b'0' + value), tone)
}

/// Writes what becomes of a cell at each neighbour count, if the count alone decides.
pub(crate) fn write_rule(console: &Console, rule: Rule) -> io::Result<()> {
    let Some((birth, survival)) = rule.birth_and_survival() else {
        return Ok(());
    };
    let (mut out, palette) = (console.stdout(), console.palette());
    let mut row = |label, symbol: &dyn Fn(u8) -> (char, Tone)| {
        write!(out, "{INDENT}{:20}", palette.paint(Tone::Accent, label))?;
        for (symbol, tone) in (0..=rule.neighbourhood().mask().count_ones() as u8).map(symbol) {
            write!(out, " {}", palette.paint(tone, symbol))?;
        }
        writeln!(out)
    };
    let state =
        |alive: Counts| move |count| digit(alive.contains(count).into(), alive.contains(count));
    row("live neighbours", &|count| (char::from(b'0' + count), Tone::Plain))?;
    if birth == survival {
        return row("the cell becomes", &state(birth));
    }
    row("a dead cell becomes", &state(birth))?;
    row("a live cell becomes", &state(survival))
}

/// Writes panels side by side. A narrow terminal gets them packed, and then on several bands.
pub(crate) fn write_panels(console: &Console, panels: &[Panel]) -> io::Result<()> {
    let room = console.stdout_columns().unwrap_or(usize::MAX);
    write_within(&mut console.stdout(), panels, room, console.palette())
}

fn write_within(
    out: &mut impl Write,
    panels: &[Panel],
    room: usize,
    palette: Palette,
) -> io::Result<()> {
    let fits = |band: &[Panel], spaced| {
        let columns: usize = band.iter().map(|panel| panel.columns(spaced) + GAP).sum();
        INDENT.len() + columns - GAP <= room
    };
    let spaced = fits(panels, true);
    let abreast = (1..=panels.len())
        .rfind(|&abreast| panels.chunks(abreast).all(|band| fits(band, spaced)))
        .unwrap_or(1);
    for (number, band) in panels.chunks(abreast).enumerate() {
        if number > 0 {
            writeln!(out)?;
        }
        let height = band.iter().map(|panel| panel.rows.len()).max();
        let untitled = band.iter().all(|panel| panel.title.is_empty());
        for index in usize::from(untitled)..=height.unwrap_or(0) {
            let mut line = String::from(INDENT);
            for panel in band {
                let (text, columns) = panel.line(index, spaced, palette);
                line += &text;
                line += &" ".repeat(panel.columns(spaced) - columns + GAP);
            }
            writeln!(out, "{}", line.trim_end())?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn within(room: usize) -> String {
        let panels = [("a", "0110/1100"), ("b", "1111")]
            .map(|(title, grid)| Panel::cells(title, &grid.parse().unwrap()));
        let mut out = Vec::new();
        write_within(&mut out, &panels, room, Palette::default()).unwrap();
        String::from_utf8(out).unwrap()
    }

    #[test]
    fn narrow_terminals_get_panels_packed_and_then_stacked() {
        assert_eq!(within(20), "  a          b\n  0 1 1 0    1 1 1 1\n  1 1 0 0\n");
        assert_eq!(within(19), "  a       b\n  0110    1111\n  1100\n");
        assert_eq!(within(13), "  a\n  0110\n  1100\n\n  b\n  1111\n");
    }
}
