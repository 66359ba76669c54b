//! The netlist of each form of circuit.

use super::bits::Gates;
use super::counting::{Counting, Increments, Life, total};
use super::netlist::{Basis, Netlist, Wire};
use super::{Circuit, Table, synthesis};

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
    // Row 16 cell + 8s + 4k + 2t + u. A live cell has no total of 0, and a dead one none of 9.
    let verdict = |row: u32| {
        let [cell, s, k, t, u] = [4, 3, 2, 1, 0].map(|bit| (row >> bit & 1) as usize);
        u32::from(counting.next(cell == 1, s + 2 * k + 2 * t + 4 * u)) << row
    };
    let finish = (basis == Basis::ThreeInput)
        .then(|| synthesis::OfFive::new((0..32).map(verdict).sum(), !(1 << 16 | 1 << 15)));
    let steps = Netlist::record(basis, 6, summed, |lines, is_odd| {
        let cell = lines[1][1];
        Some(match &finish {
            Some(finish) => {
                let [s, k, t, u] = total(lines);
                finish.connect([cell, s, k, t, u])
            }
            None => Increments::new(counting, cell.recorder()).next(Life::oriented(lines, is_odd)),
        })
    });
    [Netlist::record(basis, 2, summed, |_, _| None), steps]
}

fn summed(cells: [Wire; 3]) -> [Wire; 3] {
    <Life as Gates<Wire>>::line(cells)
}

fn table_netlists(table: &Table, basis: Basis) -> [Netlist; 2] {
    let verdict = |window: usize| table.verdicts[window % 64] >> (window / 64) & 1 == 1;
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
