//! The automata that need no file. Their states are numbered as in Golly, whose patterns they run.

mod ant;
mod heading;
mod von_neumann;
mod wire_world;

use std::hash::Hash;
use std::sync::{Arc, LazyLock};

use super::Table;
use super::legend::Legend;
use crate::Automaton;
use crate::automaton::DecisionTree;
use crate::rule::names::letters;
use crate::runtime::yielding;

/// The colour of state 0.
const EMPTY: [u8; 3] = [24, 26, 33];

/// Each is built when it is first wanted.
static BUILT_IN: [(&str, LazyLock<Automaton>); 7] = [
    ("WireWorld", LazyLock::new(wire_world::automaton)),
    ("BriansBrain", LazyLock::new(|| generations("B2/S/3"))),
    ("StarWars", LazyLock::new(|| generations("B2/S345/4"))),
    ("Langtons-Ant", LazyLock::new(ant::automaton)),
    ("JvN29", LazyLock::new(von_neumann::jvn29)),
    ("Nobili32", LazyLock::new(von_neumann::nobili32)),
    ("Hutton32", LazyLock::new(von_neumann::hutton32)),
];

pub(crate) fn built_in() -> impl Iterator<Item = (&'static str, Automaton)> {
    BUILT_IN.iter().map(|(name, automaton)| (*name, forced(automaton)))
}

/// The built-in automaton of this name, whatever its case and punctuation.
pub(crate) fn look_up(name: &str) -> Option<Automaton> {
    let (_, automaton) = BUILT_IN.iter().find(|(known, _)| letters(known).eq(letters(name)))?;
    Some(forced(automaton))
}

fn forced(automaton: &LazyLock<Automaton>) -> Automaton {
    yielding::never(|| Automaton::clone(automaton))
}

fn generations(rule: &str) -> Automaton {
    rule.parse().expect("the rule is well spelt")
}

/// The automaton with the states of `legend`, whose tree is a [fold](DecisionTree::fold).
fn folded<A: Hash + Eq + Default>(
    name: &str,
    legend: Legend,
    order: &[usize],
    step: impl FnMut(&A, usize, u8) -> A,
    finish: impl FnMut(&A) -> u8,
) -> Automaton {
    let tree = DecisionTree::fold(legend.states(), order, A::default(), step, finish);
    let tree = Arc::new(tree.expect("a built-in tree is small"));
    Table { name: name.into(), tree, text: None, legend }.into()
}
