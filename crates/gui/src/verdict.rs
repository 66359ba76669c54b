//! Why a cell becomes what it does, in words.

use gridgame_core::{Neighbourhood, Rule, World};

use crate::camera::Cell;

/// What the rule has in store for one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Verdict {
    pub(crate) alive: bool,
    pub(crate) neighbours: u8,
    pub(crate) next: bool,
    rule: Rule,
}

impl Verdict {
    /// There is none outside a grid, nor where [counts would mislead](counts_mislead).
    pub(crate) fn on(world: &World, [x, y]: Cell) -> Option<Self> {
        let inside = world.grid().is_none_or(|grid| grid.rect().contains(x, y));
        (inside && !counts_mislead(world)).then(|| Self {
            alive: world.get(x, y),
            neighbours: world.live_neighbours(x, y),
            next: world.rule().next(world.window(x, y)),
            rule: world.rule(),
        })
    }

    pub(crate) fn sentence(&self) -> String {
        let count = self.neighbours;
        let word = |alive| if alive { "alive" } else { "dead" };
        let reason = match self.rule.birth_and_survival() {
            Some((birth, survival)) if birth == survival => {
                format!("rule {count} is {}", word(self.next))
            }
            Some(_) => {
                let row = if self.alive { "survival" } else { "birth" };
                format!("{row} on {count} is {}", if self.next { "on" } else { "off" })
            }
            None => format!("in this shape the rule says {}", word(self.next)),
        };
        let fate = match (self.alive, self.next) {
            (false, false) => "stays dead",
            (false, true) => "is born",
            (true, false) => "dies",
            (true, true) => "stays alive",
        };
        format!(
            "{}: {reason}, so this cell {fate}",
            crate::text::counted(count.into(), "live neighbour")
        )
    }
}

/// Under a B0 rule the open plane shows the cells that differ from the background, not the live ones.
pub(crate) fn counts_mislead(world: &World) -> bool {
    world.rule().has_b0() && !world.edges().is_bounded()
}

/// The cells that count as a cell's neighbours, seen across the edges.
pub(crate) fn neighbours(world: &World, [x, y]: Cell) -> impl Iterator<Item = Cell> {
    let mask = Neighbourhood::mask(world.rule().neighbourhood());
    (0..9).filter(move |index| mask >> (8 - index) & 1 == 1).filter_map(move |index: i64| {
        let (x, y) = (x.checked_add(index % 3 - 1)?, y.checked_add(index / 3 - 1)?);
        let Some(grid) = world.grid() else {
            return Some([x, y]);
        };
        let (x, y) = world.edges().resolve(grid.width(), grid.height(), x, y)?;
        Some([x as i64, y as i64])
    })
}
