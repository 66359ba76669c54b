//! The dense engine: every cell of a bounded grid, every turn.
//!
//! The grid is cut into as many as 512 equal pieces, and bit n of every block belongs to piece n.
//! Block (x, y) holds cell (x, y) of all pieces, so a cell's neighbours are whole blocks and the
//! inner loop is nothing but loads, gates and a store. The same scheme fills the vectors for a
//! single row of a thousand cells and for a square of a billion.
//!
//! - `layout` chooses the cut, and `seams` works out what to copy where pieces meet.
//! - `slab` holds one thread's rows and advances them several turns a pass, `row` by row.
//! - `worker` is a thread's loop, and `team` its way to reach the others.

mod convert;
mod layout;
mod plan;
mod row;
mod seams;
mod slab;
mod team;
mod worker;

use std::sync::Arc;

use convert::{Load, Store};
use plan::Plan;
use slab::Slab;
use team::{Link, Team};
pub(super) use worker::Advanced;
use worker::{Lookout, Worker};

use super::logic::Program;
use super::simd::RowCode;
use crate::{Edges, Grid, Rule, Settings, TooLarge};

/// The cell updates after which generating code has paid for its system calls.
const WORTH_GENERATING: u64 = 10_000_000;

/// A bounded grid in the dense engine's layout.
#[derive(Clone)]
pub(crate) struct Stepper {
    /// `None` for a grid without cells.
    plan: Option<Arc<Plan>>,
    size: (usize, usize),
    program: Program,
    code: Code,
    slabs: Vec<Slab>,
    lookouts: Vec<Lookout>,
    generates_code: bool,
}

#[derive(Clone)]
enum Code {
    /// It is not worth generating until this many more cells have been updated.
    After(u64),
    Settled(Option<Arc<RowCode>>),
}

impl Code {
    /// The code for a run of `turns`, generated now if it is `allowed` and has become worthwhile.
    fn for_run(
        &mut self,
        plan: &Plan,
        program: &Program,
        turns: u64,
        allowed: bool,
    ) -> Option<&RowCode> {
        if let Self::After(updates) = *self {
            let (columns, rows) = (plan.layout.columns, plan.layout.rows);
            let is_faster = match program {
                Program::Life => false,
                // On a very short row the call costs more than it saves.
                Program::Counting(_) => columns.len >= 8,
                Program::Table(_) => true,
            };
            let cells = columns.cells as u64 * rows.cells as u64;
            *self = match updates.checked_sub(turns.saturating_mul(cells)) {
                _ if !(allowed && is_faster) => Self::Settled(None),
                Some(left) => Self::After(left),
                None => Self::Settled(RowCode::new(plan.processor, program).map(Arc::new)),
            };
        }
        match self {
            Self::After(_) => None,
            Self::Settled(code) => code.as_deref(),
        }
    }
}

impl Stepper {
    pub(crate) fn new(
        grid: &Grid,
        rule: Rule,
        edges: Edges,
        settings: Settings,
    ) -> Result<Self, TooLarge> {
        let (width, height) = (grid.width(), grid.height());
        let mut stepper = Self {
            plan: None,
            size: (width, height),
            program: Program::by_columns(&rule),
            code: Code::After(WORTH_GENERATING),
            slabs: Vec::new(),
            lookouts: Vec::new(),
            generates_code: settings.generates_code(),
        };
        if grid.rect().is_empty() {
            return Ok(stepper);
        }
        let plan = Plan::new(width, height, edges, settings)?;
        for index in 0..plan.layout.slabs {
            let mut slab = Slab::new(&plan, index).ok_or(TooLarge::Refused)?;
            plan.processor.run(Load(&plan, grid, &mut slab));
            stepper.slabs.push(slab);
        }
        stepper.plan = Some(Arc::new(plan));
        Ok(stepper)
    }

    pub(crate) fn set_rule(&mut self, rule: Rule) {
        self.program = Program::by_columns(&rule);
        self.code = Code::After(WORTH_GENERATING);
        self.lookouts.clear();
    }

    pub(crate) fn step(&mut self, turns: u64) {
        self.advance(turns, false);
    }

    /// Appends the cells as a fixed number of words, in a fixed order, with no other bits set.
    pub(crate) fn save(&self, words: &mut Vec<u64>) {
        let Some(plan) = &self.plan else { return };
        for slab in &self.slabs {
            for own in 0..slab.own.len() {
                slab.cleaned_row(plan, own).for_each(|block| words.extend(block.0));
            }
        }
    }

    pub(crate) fn to_grid(&self) -> Result<Grid, TooLarge> {
        let mut grid = Grid::new(self.size.0, self.size.1)?;
        self.store(&mut grid);
        Ok(grid)
    }

    /// Overwrites a grid of the same size.
    pub(super) fn store(&self, grid: &mut Grid) {
        let Some(plan) = &self.plan else { return };
        for slab in &self.slabs {
            plan.processor.run(Store(plan, slab, grid));
        }
    }

    /// Plays `turns` turns. When `searching`, it ends early if the grid is found to repeat; the search
    /// carries on from one such call to the next.
    pub(super) fn advance(&mut self, turns: u64, searching: bool) -> Advanced {
        let Some(plan) = self.plan.as_deref() else {
            return Advanced { turns: 0, repeat: Some(1) };
        };
        self.lookouts
            .resize_with(if searching { self.slabs.len() } else { 0 }, || Lookout::new(plan));
        let program = &self.program;
        let code = self.code.for_run(plan, program, turns, self.generates_code);
        let work = |slab: &mut Slab, lookout: Option<&mut Lookout>, link: Link| {
            program.run(plan.processor, Worker { plan, code, slab, lookout, link, turns })
        };

        let mut lookouts = self.lookouts.iter_mut();
        let (first, others) = self.slabs.split_first_mut().expect("a plan has a slab");
        let first_lookout = lookouts.next();
        if others.is_empty() {
            return work(first, first_lookout, Link::Alone);
        }
        let team = &Team::new(plan);
        std::thread::scope(|scope| {
            for slab in others {
                let lookout = lookouts.next();
                scope.spawn(move || work(slab, lookout, Link::Member { team, round: 0 }));
            }
            work(first, first_lookout, Link::Member { team, round: 0 })
        })
    }
}
