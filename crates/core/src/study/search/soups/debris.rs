//! Counting the objects on a field that has settled.
//!
//! The *envelope* is every cell that lives at some turn of the cycle. It is cut into pieces that do
//! not touch, nearly all of which have been seen before. A piece that stays within its own envelope
//! when it is played alone does just what it does among the rest. If one does not, as half of an
//! aircraft carrier, the envelope is cut again, into islands that are out of each other's reach.

use std::ops::ControlFlow;

use rustc_hash::FxHashSet;

use super::cache::{Cache, Objects, Worlds, objects};
use crate::AdvanceError;
use crate::engine::field::{Area, Bitmap, BitmapRule, Field};
use crate::progress::Monitor;
use crate::study::cycle::{Cell, Orbit, Plane, list};

/// What the turns between two steps can add to an area, and what a bitmap needs beyond that.
const MARGIN: i64 = 12;

/// A cell of an envelope, as seen from the first, and whether it lives at turn 0.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Member(u32);

impl Member {
    fn new(dx: isize, dy: usize, is_alive: bool) -> Self {
        Self(u32::from(dx as u16) << 16 | (dy as u32) << 1 | u32::from(is_alive))
    }

    fn cell(self) -> Cell {
        (i64::from((self.0 >> 16) as i16), i64::from(self.0 as u16 >> 1))
    }

    fn is_alive(self) -> bool {
        self.0 & 1 == 1
    }
}

pub(super) struct Debris {
    worlds: Worlds,
    rule: BitmapRule,
    /// `None` for a piece that needs its neighbours.
    known: Cache<Member, Option<Objects>>,
    first: Bitmap,
    envelope: Bitmap,
    scratch: [Bitmap; 2],
    piece: Vec<Member>,
    period: u64,
}

impl Debris {
    /// The most that its bitmaps take.
    pub(super) const BYTES: u64 = {
        let side = 2 * (Area::RADIUS + 4 * MARGIN) as u64;
        4 * side * side / 8
    };

    pub(super) fn new(worlds: Worlds) -> Self {
        Self {
            worlds,
            rule: BitmapRule::new(&worlds.rule, worlds.settings),
            known: Cache::beside(worlds),
            first: Bitmap::default(),
            envelope: Bitmap::default(),
            scratch: Default::default(),
            piece: Vec::new(),
            period: 0,
        }
    }

    /// Takes the cells of `field`, which must stay in `area` for `limit` turns, and says whether
    /// they come back by then.
    pub(super) fn repeats(
        &mut self,
        field: &Field,
        area: Area,
        limit: u64,
        monitor: &mut Monitor,
    ) -> Result<bool, AdvanceError> {
        field.copy_to(&mut self.first, area, MARGIN);
        let [now, next] = &mut self.scratch;
        [&mut self.envelope, now, next].into_iter().for_each(|it| it.copy_from(&self.first));
        for turn in 1..=limit {
            self.rule.step(now, next, turn % 2 == 0);
            if *next == self.first && (turn % 2 == 0 || !self.worlds.rule.strobes()) {
                self.period = turn;
                return Ok(true);
            }
            self.envelope.add(next);
            std::mem::swap(now, next);
            if turn % 64 == 0 {
                monitor.poll()?;
            }
        }
        Ok(false)
    }

    /// Adds the objects of cells that [repeat](Self::repeats), unless they are too large to count.
    pub(super) fn count(
        &mut self,
        found: &mut Vec<Objects>,
        monitor: &mut Monitor,
    ) -> Result<bool, AdvanceError> {
        let before = found.len();
        for reach in [1, 2] {
            found.truncate(before);
            if self.count_pieces(reach, found, monitor)?.is_continue() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn count_pieces(
        &mut self,
        reach: usize,
        found: &mut Vec<Objects>,
        monitor: &mut Monitor,
    ) -> Result<ControlFlow<()>, AdvanceError> {
        self.scratch[0].copy_from(&self.envelope);
        let mut row = 0;
        while let Some(start) = self.scratch[0].first_cell(row) {
            row = start.1;
            self.take_piece(start, reach);
            let objects = match self.known.get(&self.piece) {
                Some(objects) => objects.clone(),
                None => {
                    let objects = self.identify(monitor)?;
                    self.known.insert(&self.piece, objects.clone());
                    objects
                }
            };
            let Some(objects) = objects else { return Ok(ControlFlow::Break(())) };
            found.push(objects);
        }
        Ok(ControlFlow::Continue(()))
    }

    /// Moves the cells that steps within `reach` link to the first into `piece`. Their order depends
    /// on the shape alone.
    fn take_piece(&mut self, (left, top): (usize, usize), reach: usize) {
        let Self { scratch: [rest, _], first, piece, .. } = self;
        let member =
            |x: usize, y| Member::new(x as isize - left as isize, y - top, first.get(x, y));
        rest.take(left, top, 1);
        piece.clear();
        piece.push(member(left, top));
        let mut done = 0;
        while let Some((dx, dy)) = piece.get(done).map(|member| member.cell()) {
            let (x, y) = ((left as i64 + dx) as usize - reach, top + dy as usize);
            for y in y - reach..=y + reach {
                let mut cells = rest.take(x, y, 2 * reach + 1);
                while cells != 0 {
                    piece.push(member(x + cells.trailing_zeros() as usize, y));
                    cells &= cells - 1;
                }
            }
            done += 1;
        }
    }

    fn identify(&self, monitor: &mut Monitor) -> Result<Option<Objects>, AdvanceError> {
        let alive = self.piece.iter().filter(|member| member.is_alive());
        let world = self.worlds.of(alive.map(|member| member.cell()))?;
        let start = Plane::of(&world);
        start.make_room(self.piece.len() as u64 * 4 * size_of::<Cell>() as u64)?;
        let envelope: FxHashSet<_> = self.piece.iter().map(|member| member.cell()).collect();
        let mut phase = start.clone();
        for period in 1..=self.period {
            monitor.uncounted(|monitor| phase.advance(1, monitor))?;
            if phase.offset_from(&start)? == Some((0, 0)) {
                return objects(&world, period, monitor);
            }
            if !list(phase.pattern())?.iter().all(|cell| envelope.contains(cell)) {
                break;
            }
        }
        Ok(None)
    }
}
