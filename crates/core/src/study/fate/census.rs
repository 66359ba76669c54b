//! Counting the objects that a settled pattern is made of.

use std::cmp::Reverse;

use rustc_hash::{FxHashMap, FxHashSet};

use super::apgcode::apgcode;
use super::islands::{Groups, square};
use super::layer::Layer;
use super::names::name;
use crate::progress::Monitor;
use crate::study::cycle::{
    Cell, Cycle, Kind, MAX_LISTED, Offset, Orbit, Plane, least_period, list,
};
use crate::{AdvanceError, Rule};

/// What a cell of a [`History`] takes, with its share of the dead cells around it.
const BYTES_PER_CELL: u64 = 256;

/// How many there are of one object.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// The object's code, such as `xs4_33`. One that is too large to spell out gets `ov_s` and its
    /// population, or `ov_p` or `ov_q` and its period.
    pub apgcode: String,
    /// Its everyday name, such as `block`, if it is a common one.
    pub name: Option<&'static str>,
    /// [`Kind::Still`], [`Kind::Oscillator`] or [`Kind::Spaceship`].
    pub kind: Kind,
    /// The number of copies, in any orientation and phase.
    pub count: u64,
}

/// The objects in all layers, the commonest first.
pub(super) fn census(layers: &[Layer], monitor: &mut Monitor) -> Result<Vec<Tally>, AdvanceError> {
    let mut tallies = FxHashMap::<String, Tally>::default();
    for layer in layers {
        for (cells, count) in &layer.shapes {
            let island = layer.start.with_cells(cells, monitor)?;
            let (period, displacement) = own_period(&island, layer.period, monitor)?;
            for cells in objects(&island, period, displacement, monitor)? {
                let tally = identify(&island.with_cells(&cells, monitor)?, period, monitor)?;
                tallies.entry(tally.apgcode.clone()).or_insert(tally).count += count;
            }
        }
    }
    let mut tallies: Vec<_> = tallies.into_values().collect();
    tallies.sort_by_cached_key(|tally| (Reverse(tally.count), tally.apgcode.clone()));
    Ok(tallies)
}

fn own_period(
    part: &Plane,
    whole: u64,
    monitor: &mut Monitor,
) -> Result<(u64, Offset), AdvanceError> {
    let recurrence = least_period(part, whole, monitor)?;
    Ok(recurrence.expect("a part that nothing disturbs repeats with the whole"))
}

/// An empty tally for `object`, whose period divides `whole`.
fn identify(object: &Plane, whole: u64, monitor: &mut Monitor) -> Result<Tally, AdvanceError> {
    let (period, displacement) = own_period(object, whole, monitor)?;
    let apgcode = apgcode(object, (period, displacement), monitor)?;
    let cycle = Cycle { settles_at: 0, period, displacement };
    Ok(Tally {
        name: name(&apgcode, object.rule()),
        apgcode,
        kind: Kind::of(Some(cycle), true),
        count: 0,
    })
}

/// Splits an island into the objects that would each do the same alone: two blocks side by side
/// are two, but the halves of an aircraft carrier need each other.
fn objects(
    island: &Plane,
    period: u64,
    displacement: Offset,
    monitor: &mut Monitor,
) -> Result<Vec<Vec<Cell>>, AdvanceError> {
    let first = list(island.pattern())?;
    let Some(history) = History::new(island, period, displacement, monitor)? else {
        return Ok(vec![first]);
    };
    let mut groups = Groups::new(history.count);
    let mut suppressed = Vec::new();
    for (turn, phase) in history.phases.iter().enumerate() {
        let mut seen = FxHashSet::default();
        for &(x, y) in phase.keys() {
            monitor.tick()?;
            let around = square(1).map(|(dx, dy)| (x + dx, y + dy));
            for cell in around.filter(|&cell| seen.insert(cell)) {
                let window = history.window(turn, cell);
                match history.next(turn, cell) {
                    Some(child) => window.iter().for_each(|&(_, it)| groups.join(it, child)),
                    None if window.len() > 1 => suppressed.push((turn, cell)),
                    None => {}
                }
            }
        }
    }
    // Where a cell stays dead only because several objects are near, they are one. Each such join
    // can call for another.
    loop {
        let before = suppressed.len();
        let mut kept = Vec::new();
        for (turn, cell) in suppressed {
            monitor.tick()?;
            let window = history.window(turn, cell);
            if history.needs_all(turn, &window, &mut groups) {
                window.iter().for_each(|&(_, it)| groups.join(it, window[0].1));
            } else {
                kept.push((turn, cell));
            }
        }
        if kept.len() == before {
            let mut objects = Vec::new();
            // The cells of the first phase have the lowest numbers.
            return groups
                .for_each(|members| {
                    let cells: Vec<_> =
                        members.map_while(|index| first.get(index).copied()).collect();
                    objects.extend(Some(cells).filter(|cells| !cells.is_empty()));
                    Ok(())
                })
                .map(|()| objects);
        }
        suppressed = kept;
    }
}

/// Every live cell of every phase, numbered from the first phase's in reading order.
struct History {
    rule: Rule,
    displacement: Offset,
    phases: Vec<FxHashMap<Cell, usize>>,
    backgrounds: Vec<bool>,
    count: usize,
}

impl History {
    /// `None` if there are too many cells.
    fn new(
        island: &Plane,
        period: u64,
        displacement: Offset,
        monitor: &mut Monitor,
    ) -> Result<Option<Self>, AdvanceError> {
        let (mut phases, mut backgrounds, mut count) = (Vec::new(), Vec::new(), 0);
        let mut phase = island.clone();
        for _ in 0..period {
            if count as u128 + phase.population() > MAX_LISTED / 4 {
                return Ok(None);
            }
            island.make_room((count as u64 + phase.population() as u64) * BYTES_PER_CELL)?;
            let cells = list(phase.pattern())?;
            phases.push(cells.iter().copied().zip(count..).collect());
            backgrounds.push(phase.background());
            count += cells.len();
            phase.advance(1, monitor)?;
        }
        Ok(Some(Self { rule: island.rule(), displacement, phases, backgrounds, count }))
    }

    /// The live cells that the rule sees from `cell`, each as its bit of the window and its number.
    fn window(&self, turn: usize, (x, y): Cell) -> Vec<(u16, usize)> {
        let seen = self.rule.neighbourhood().mask() | Rule::CENTRE;
        let bits = square(1).zip((0..9).rev().map(|bit| 1 << bit));
        bits.filter(|(_, bit)| seen & bit != 0)
            .filter_map(|((dx, dy), bit)| Some((bit, *self.phases[turn].get(&(x + dx, y + dy))?)))
            .collect()
    }

    /// The number of `cell` on the turn after, if it is alive then.
    fn next(&self, turn: usize, (x, y): Cell) -> Option<usize> {
        let (dx, dy) = self.displacement;
        match self.phases.get(turn + 1) {
            Some(phase) => phase.get(&(x, y)).copied(),
            None => self.phases[0].get(&(x - dx, y - dy)).copied(),
        }
    }

    /// Whether one of the groups in a window would bring its middle to life without the others.
    fn needs_all(&self, turn: usize, window: &[(u16, usize)], groups: &mut Groups) -> bool {
        window.iter().any(|&(_, member)| {
            let leader = groups.leader(member);
            let own = window.iter().filter(|&&(_, it)| groups.leader(it) == leader);
            let alone = own.map(|(bit, _)| bit).sum();
            self.rule.differs_next(self.backgrounds[turn], alone)
        })
    }
}
