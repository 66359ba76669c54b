//! A rule as gates on vectors, each bit of which is a cell of its own.
//!
//! Kernels slide along three lines of three cells at a time. Whatever can be worked out from one
//! line alone is done once, in [`Logic::line`], and serves three neighbouring windows.

use std::sync::Arc;

use super::simd::{Kernel, Processor, RowCode, Simd, Vector};
use crate::{Neighbourhood, Rule, Settings};

/// A rule in the form that evaluates fastest. Its windows are three lines, the first highest.
#[derive(Clone)]
pub(super) enum Program {
    Life,
    Counting(Counting),
    Table(Box<Table>),
}

impl Program {
    pub(super) fn from_fn(next: impl Fn(u16) -> bool) -> Self {
        // One window for each state and count, from which the rest follow if the rule only counts.
        let sample = |cell: u16, count: u16| {
            let neighbours = (1 << count) - 1;
            neighbours & 15 | cell << 4 | neighbours >> 4 << 5
        };
        let totals = |cell| {
            (0..=8)
                .map(|count| u16::from(next(sample(cell, count))) << (count + cell))
                .sum()
        };
        let counting = Counting([totals(0), totals(1)]);
        if (0..512).all(|window| next(window) == counting.of_window(window)) {
            Self::counting(counting)
        } else {
            Self::Table(Box::new(Table::new(next)))
        }
    }

    /// The rule for a kernel whose lines are columns.
    pub(super) fn by_columns(rule: &Rule) -> Self {
        if let (Some((birth, survival)), Neighbourhood::Moore) =
            (rule.birth_and_survival(), rule.neighbourhood())
        {
            return Self::counting(Counting([birth.bits(), survival.bits() << 1]));
        }
        let transposed = |window: u16| {
            (0..9)
                .map(|bit| (window >> bit & 1) << (bit % 3 * 3 + bit / 3))
                .sum()
        };
        Self::from_fn(|window| rule.next(transposed(window)))
    }

    /// Only a table is slow enough for a tile to gain by a detour through generated code.
    fn with_code(self, processor: Processor) -> Self {
        let code = matches!(self, Self::Table(_)).then(|| RowCode::new(processor, &self));
        match self {
            Self::Table(table) => Self::Table(Box::new(Table {
                code: code.flatten().map(Arc::new),
                ..*table
            })),
            other => other,
        }
    }

    fn counting(counting: Counting) -> Self {
        if counting == Counting::LIFE {
            Self::Life
        } else {
            Self::Counting(counting)
        }
    }

    #[cfg_attr(
        not(target_arch = "x86_64"),
        expect(dead_code, reason = "only generated code needs it")
    )]
    pub(super) fn counts(&self) -> Option<Counting> {
        match self {
            Self::Life => Some(Counting::LIFE),
            Self::Counting(counting) => Some(*counting),
            Self::Table(_) => None,
        }
    }

    #[cfg_attr(
        not(target_arch = "x86_64"),
        expect(dead_code, reason = "only generated code needs it")
    )]
    pub(super) fn next(&self, window: u16) -> bool {
        match self {
            Self::Life => Counting::LIFE.of_window(window),
            Self::Counting(counting) => counting.of_window(window),
            Self::Table(table) => table.verdicts[usize::from(window)],
        }
    }

    #[inline]
    pub(super) fn run<K: RuleKernel>(&self, processor: Processor, kernel: K) -> K::Output {
        match self {
            Self::Life => processor.run(With(kernel, &Life)),
            Self::Counting(counting) => processor.run(With(kernel, counting)),
            Self::Table(table) => processor.run(With(kernel, &**table)),
        }
    }
}

/// The programs for even and odd turns, for a kernel whose lines are rows.
pub(super) struct Phases {
    even: Program,
    /// `None` if it is the same.
    odd: Option<Program>,
}

impl Phases {
    /// Under B0 the background is alive on odd turns or, if a full window survives, on all turns.
    /// Cells are stored as their difference from it, so that empty space stays empty.
    pub(super) fn new(rule: &Rule, settings: Settings) -> Self {
        let processor = Processor::new(settings.instruction_set());
        let between = |before: bool, after: bool| {
            let next = |window: u16| rule.next(if before { window ^ 511 } else { window }) != after;
            let program = Program::from_fn(next);
            if settings.generates_code() {
                program.with_code(processor)
            } else {
                program
            }
        };
        match (rule.has_b0(), rule.next(511)) {
            (true, false) => Self {
                even: between(false, true),
                odd: Some(between(true, false)),
            },
            (alive, _) => Self {
                even: between(alive, alive),
                odd: None,
            },
        }
    }

    pub(super) fn alternate(&self) -> bool {
        self.odd.is_some()
    }

    pub(super) fn on(&self, odd: bool) -> &Program {
        self.odd.as_ref().filter(|_| odd).unwrap_or(&self.even)
    }
}

/// A [`Kernel`] that is also compiled for each form of rule.
pub(super) trait RuleKernel {
    type Output;
    fn run<S: Simd, L: Logic>(self, simd: S, logic: &L) -> Self::Output;
}

struct With<'a, K, L>(K, &'a L);

impl<K: RuleKernel, L: Logic> Kernel for With<'_, K, L> {
    type Output = K::Output;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> K::Output {
        self.0.run(simd, self.1)
    }
}

pub(super) type Line<S> = [<S as Simd>::Vector; 3];

pub(super) trait Logic {
    /// What is loaded into registers before a loop.
    type Constants<V: Vector>;

    fn constants<S: Simd>(&self, simd: S) -> Self::Constants<S::Vector>;

    /// Digests three cells in a line. For rules that count: their sum's bits, around the middle cell.
    #[inline(always)]
    fn line<V: Vector>([first, cell, last]: [V; 3]) -> [V; 3] {
        let (low, high) = first.add(cell, last);
        [low, cell, high]
    }

    /// Generated code for this rule, which takes lines undigested.
    #[inline(always)]
    fn code(&self) -> Option<&RowCode> {
        None
    }

    /// What the middle cell of the middle line becomes.
    fn next<V: Vector>(&self, constants: &Self::Constants<V>, lines: [[V; 3]; 3]) -> V;
}

/// Bits s, k, t and u such that the window's total is s + 2k + 2t + 4u.
#[inline(always)]
fn total<V: Vector>([first, middle, last]: [[V; 3]; 3]) -> [V; 4] {
    let (s, k) = first[0].add(middle[0], last[0]);
    let (t, u) = first[2].add(middle[2], last[2]);
    [s, k, t, u]
}

struct Life;

impl Logic for Life {
    type Constants<V: Vector> = ();

    fn constants<S: Simd>(&self, _: S) {}

    #[inline(always)]
    fn next<V: Vector>(&self, (): &(), lines: [[V; 3]; 3]) -> V {
        V::life(lines[1][1], total(lines))
    }
}

/// A Life-like rule: for a dead cell and a live one, the window totals that give life.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Counting([u16; 2]);

impl Counting {
    const LIFE: Self = Self([0b1000, 0b1_1000]);

    pub(super) fn next(self, alive: bool, total: usize) -> bool {
        self.0[usize::from(alive)] >> total & 1 == 1
    }

    fn of_window(self, window: u16) -> bool {
        self.next(window & Rule::CENTRE != 0, window.count_ones() as usize)
    }
}

impl Logic for Counting {
    /// All ones or all zeros, by state and total.
    type Constants<V: Vector> = [[V; 10]; 2];

    #[inline(always)]
    fn constants<S: Simd>(&self, simd: S) -> [[S::Vector; 10]; 2] {
        let mut verdicts = [[simd.splat(0); 10]; 2];
        for (verdicts, totals) in verdicts.iter_mut().zip(self.0) {
            for (total, verdict) in verdicts.iter_mut().enumerate() {
                *verdict = simd.splat(u64::from(totals >> total & 1).wrapping_neg());
            }
        }
        verdicts
    }

    #[inline(always)]
    fn next<V: Vector>(&self, [dead, live]: &[[V; 10]; 2], lines: [[V; 3]; 3]) -> V {
        let (cell, [s, k, t, u]) = (lines[1][1], total(lines));
        // A live cell has no total of 0, and a dead one none of 9.

        let by_pairs = [
            s.select(cell.select(live[1], dead[1]), dead[0]),
            s.select(cell.select(live[3], dead[3]), cell.select(live[2], dead[2])),
            s.select(cell.select(live[5], dead[5]), cell.select(live[4], dead[4])),
            s.select(cell.select(live[7], dead[7]), cell.select(live[6], dead[6])),
            s.select(live[9], cell.select(live[8], dead[8])),
        ];
        let one_of_two = k ^ t;
        let even = k.select(
            u.select(by_pairs[4], by_pairs[2]),
            u.select(by_pairs[2], by_pairs[0]),
        );
        one_of_two.select(u.select(by_pairs[3], by_pairs[1]), even)
    }
}

/// Any rule, as a tree of selects. Its leaves are functions of the two cells beside the middle one.
#[derive(Clone)]
pub(super) struct Table {
    verdicts: [bool; 512],
    /// The corners that the rule looks at, as line and place. Each doubles the work.
    corners: Vec<(usize, usize)>,
    /// For each state of those corners and of the middle cells of the lines, a leaf's truth table.
    leaves: Vec<[u8; 8]>,
    code: Option<Arc<RowCode>>,
}

impl Table {
    fn new(next: impl Fn(u16) -> bool) -> Self {
        let verdicts: [bool; 512] = std::array::from_fn(|window| next(window as u16));
        let bit = |(line, place): (usize, usize)| 256 >> (3 * line + place);
        let matters =
            |&corner: &_| (0..512).any(|window| verdicts[window] != verdicts[window ^ bit(corner)]);
        let corners: Vec<_> = [(0, 0), (0, 2), (2, 0), (2, 2)]
            .into_iter()
            .filter(matters)
            .collect();
        let window = |cells: &[(usize, usize)], states: usize| -> usize {
            cells
                .iter()
                .enumerate()
                .map(|(index, &cell)| (states >> index & 1) * bit(cell))
                .sum()
        };
        let leaf = |fixed: usize| {
            (0..4)
                .map(|sides| u8::from(verdicts[fixed | window(&[(1, 0), (1, 2)], sides)]) << sides)
                .sum()
        };
        let leaves = (0..1 << corners.len())
            .map(|states| window(&corners, states))
            .map(|fixed| {
                std::array::from_fn(|middles| {
                    leaf(fixed | window(&[(0, 1), (1, 1), (2, 1)], middles))
                })
            })
            .collect();
        Self {
            verdicts,
            corners,
            leaves,
            code: None,
        }
    }
}

impl Logic for Table {
    /// All ones.
    type Constants<V: Vector> = V;

    #[inline(always)]
    fn constants<S: Simd>(&self, simd: S) -> S::Vector {
        simd.splat(!0)
    }

    #[inline(always)]
    fn line<V: Vector>(cells: [V; 3]) -> [V; 3] {
        cells
    }

    #[inline(always)]
    fn code(&self) -> Option<&RowCode> {
        self.code.as_deref()
    }

    #[inline(always)]
    fn next<V: Vector>(&self, &ones: &V, lines: [[V; 3]; 3]) -> V {
        let [[_, first, _], [left, cell, right], [_, last, _]] = lines;
        let of_left = [ones.without(ones), ones ^ left, left, ones];
        let mut of_sides = [ones; 16];
        for (table, function) in of_sides.iter_mut().enumerate() {
            *function = right.select(of_left[table / 4], of_left[table % 4]);
        }
        let mut results = [ones; 16];
        for (result, leaves) in results.iter_mut().zip(&self.leaves) {
            let mut pairs = [ones; 4];
            for (pair, leaves) in pairs.iter_mut().zip(leaves.as_chunks::<2>().0) {
                *pair = first.select(
                    of_sides[usize::from(leaves[1] % 16)],
                    of_sides[usize::from(leaves[0] % 16)],
                );
            }
            *result = last.select(
                cell.select(pairs[3], pairs[2]),
                cell.select(pairs[1], pairs[0]),
            );
        }
        let mut count = self.leaves.len();
        for &(line, place) in &self.corners {
            count /= 2;
            for index in 0..count.min(8) {
                results[index] =
                    lines[line][place].select(results[2 * index + 1], results[2 * index]);
            }
        }
        results[0]
    }
}
