//! The netlist of each form of circuit.

use super::bits::{Bits, Gates};
use super::counting::{Counting, Life, total};
use super::netlist::{Basis, Netlist, Wire};
use super::{Circuit, Table, formula, synthesis};

impl Circuit {
    /// The first two lines of a row, and the steps that are then repeated along it.
    pub(crate) fn netlists(&self, basis: Basis) -> [Netlist; 2] {
        match self {
            Self::Life => counting_netlists(Counting::LIFE, basis),
            Self::Counting(counting) => counting_netlists(*counting, basis),
            Self::Table(table) => table_netlists(table, basis),
        }
    }
}

/// Six steps a round, so that pairs of windows share gates and few registers have to move.
fn counting_netlists(counting: Counting, basis: Basis) -> [Netlist; 2] {
    let steps = match basis {
        Basis::TwoInput => Netlist::record(basis, 6, summed, |lines, is_odd| {
            Some(finish_by_twos(counting, Life::oriented(lines, is_odd)))
        }),
        Basis::ThreeInput => {
            // Row 16 cell + 8s + 4k + 2t + u. A live cell has no total of 0, and a dead one none of 9.
            let verdict = |row: u32| {
                let [cell, s, k, t, u] = [4, 3, 2, 1, 0].map(|bit| (row >> bit & 1) as usize);
                u32::from(counting.next(cell == 1, s + 2 * k + 2 * t + 4 * u)) << row
            };
            let finish = synthesis::OfFive::new((0..32).map(verdict).sum(), !(1 << 16 | 1 << 15));
            Netlist::record(basis, 6, summed, |lines, _| {
                let [s, k, t, u] = total(lines);
                Some(finish.connect([lines[1][1], s, k, t, u]))
            })
        }
    };
    [Netlist::record(basis, 2, summed, |_, _| None), steps]
}

/// The cell and the total's three low bits decide all but two cases: a dead cell's total of 8 looks
/// like 0, and a live one's 9 like 1.
fn finish_by_twos(counting: Counting, lines: [[Wire; 3]; 3]) -> Wire {
    let (cell, [s, k, t, u]) = (lines[1][1], total(lines));
    let [dead, live] = counting.0;
    // A live cell has no total of 0, so that row is free for its 8.
    let truth = (live & 0xfe | live >> 8 & 1) << 8 | dead & 0xff;
    let (mostly, eight) = (formula::of_four(truth, [cell, u ^ k & t, k ^ t, s]), u & (k & t));
    let differs = |alive, total| counting.next(alive, total) != counting.next(alive, total + 8);
    match (differs(false, 0), differs(true, 1)) {
        (false, false) => mostly,
        (false, true) => mostly ^ eight & s,
        (true, false) => mostly ^ eight.without(cell),
        (true, true) => mostly ^ eight.without(cell ^ s),
    }
}

fn summed(cells: [Wire; 3]) -> [Wire; 3] {
    <Life as Gates<Wire>>::line(cells)
}

fn table_netlists(table: &Table, basis: Basis) -> [Netlist; 2] {
    let verdict = |window: usize| table.next(window);
    // The cells that the rule ignores go first, where they cost nothing.
    let mut bits: [usize; 9] = std::array::from_fn(|cell| 8 - cell);
    bits.sort_by_key(|bit| (0..512).any(|window| verdict(window) != verdict(window ^ 1 << bit)));
    let window =
        |row: usize| bits.iter().zip((0..9).rev()).map(|(bit, at)| (row >> at & 1) << bit).sum();
    let verdicts: Vec<_> = (0..512).map(window).map(verdict).collect();

    let steps = Netlist::record(
        basis,
        1,
        |cells| cells,
        |lines, _| {
            let inputs: [Wire; 9] = bits.map(|bit| lines.as_flattened()[8 - bit]);
            Some(match basis {
                Basis::TwoInput => synthesis::two_input(&verdicts, &inputs),
                Basis::ThreeInput => synthesis::three_input(&verdicts, &inputs),
            })
        },
    );
    [Netlist::record(basis, 2, |cells| cells, |_, _| None), steps]
}
