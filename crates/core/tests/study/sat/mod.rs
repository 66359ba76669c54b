//! Parents and patterns to order, held to exhaustive enumeration and to published answers.

mod find;
mod limits;
mod reverse;

use std::num::NonZeroU64;
use std::ops::ControlFlow;

use gridgame_conformance::Dice;
use gridgame_core::study::Goal;
use gridgame_core::{Grid, Rule, World};

/// All results, the smallest first or in any order.
fn all(is_sorted: bool) -> Goal {
    Goal::default().with_results(NonZeroU64::MAX).with_fewest_cells(is_sorted)
}

fn keep(results: &mut Vec<World>) -> impl FnMut(World) -> ControlFlow<()> {
    |world| {
        results.push(world);
        ControlFlow::Continue(())
    }
}

/// Two rules of each family, one of them with B0.
fn rules(dice: &mut Dice) -> Vec<Rule> {
    let texts = Dice::FAMILIES.map(|family| [false, true].map(|b0| dice.rule(family, b0)));
    texts.as_flattened().iter().map(|text| text.parse().unwrap()).collect()
}

fn every_grid(width: usize, height: usize) -> impl Iterator<Item = Grid> {
    (0..1 << (width * height)).map(move |bits: u32| {
        Grid::from_fn(width, height, |x, y| bits >> (y * width + x) & 1 == 1).unwrap()
    })
}
