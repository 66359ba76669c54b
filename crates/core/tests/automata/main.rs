//! The families of rules beyond two states and the nearest cells.

mod marks;
mod ranged;
mod spellings;
mod variations;

use gridgame_conformance::StateModel;
use gridgame_conformance::reference::{Edges, Field, Space};

fn model(rows: &[Vec<u8>], rule: &str, edges: Edges) -> StateModel {
    let space = Space::Bounded(rows[0].len() as i64, rows.len() as i64, edges);
    StateModel::new(Field::from_rows(rows, 0, 0, space), rule)
}

/// Holds a universe to the reference after each of the `legs` of a run.
#[track_caller]
fn check(mut model: StateModel, legs: &[u64]) {
    let mut universe = model.universe();
    for &turns in legs {
        model.advance(turns);
        universe.advance(turns).unwrap();
        model.assert_matches(&universe);
    }
}
