//! Generated code against the truth table of its rule: interpreted, and on the processor as far as
//! that has the instructions.

use std::sync::LazyLock;

use super::{Basis, Block, Circuit, Processor, RowCode, generator, interpreter};
use crate::{Counts, Grid, InstructionSet};

type Rows = [[Block; 9]; 3];

/// Runs all 512 windows, one in each bit, through seven columns: one more than any code unrolls.
fn verdicts(run: impl Fn(&mut Rows)) -> [Block; 7] {
    static CELLS: LazyLock<[Block; 9]> = LazyLock::new(|| {
        std::array::from_fn(|cell| {
            Block::from_bits((0..512).filter(|window| window >> (8 - cell) & 1 == 1))
        })
    });
    [0, 1, 2, 3, 4, 5, 6].map(|offset| {
        let mut rows = [[Block::ZERO; 9]; 3];
        (0..9).for_each(|cell| rows[cell % 3][offset + cell / 3] = CELLS[cell]);
        run(&mut rows);
        rows[0][offset + 1]
    })
}

fn assert_agrees(next: impl Fn(u16) -> bool, also_interpreted: bool) {
    let expected = [Block::from_bits((0..512).filter(|&window| next(window as u16))); 7];
    let circuit = Circuit::from_fn(next);
    for set in [InstructionSet::Avx512, InstructionSet::Avx2] {
        let code = RowCode::new(Processor::new(set), &circuit);
        let found =
            code.map(|code| verdicts(|[above, centre, below]| code.run(above, centre, below)));
        assert_eq!(found, set.is_available().then_some(expected), "{set}");
    }
    if also_interpreted {
        for (basis, words) in [(Basis::ThreeInput, 8), (Basis::TwoInput, 4)] {
            let code = generator::generate(&circuit, basis).unwrap();
            assert_eq!(verdicts(|rows| interpreter::run(&code, words, rows)), expected, "{words}");
        }
    }
}

#[test]
fn life_like_rules_meet_their_truth_tables() {
    // The rule lists, Life, and two thousand others.
    let lists = (0..512).map(|list| list << 9 | list);
    for number in lists.chain((0..1u32 << 18).filter(|number| number % 131 == (12 << 9 | 8) % 131))
    {
        let sets = [number as u16, (number >> 9) as u16].map(Counts::from_bits);
        let next = |window: u16| {
            sets[usize::from(window >> 4 & 1)].contains((window & !16).count_ones() as u8)
        };
        assert_agrees(next, number % 4 == 0);
    }
}

#[test]
fn other_rules_meet_their_truth_tables() {
    for seed in 0..512u16 {
        let table = Grid::random(512, 1, 0.5, seed.into()).unwrap();
        // The seed also says which cells the rule ignores.
        assert_agrees(|window| table.get(usize::from(window & !seed), 0), seed % 2 == 0);
        assert_agrees(|window| table.get(usize::from(window), 0), seed % 8 == 0);
    }
}
