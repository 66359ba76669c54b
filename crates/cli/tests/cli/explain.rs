//! `explain`.

use insta::assert_snapshot;

use crate::support::{EXAMPLE, GLIDER, gridgame};

#[test]
fn the_example_repeats() {
    assert_snapshot!(gridgame("explain -k 3^40", EXAMPLE).answer());
}

#[test]
fn a_glider_repeats_further_on() {
    assert_snapshot!(gridgame("explain -k 401", GLIDER).answer());
}

#[test]
fn a_rule_that_fills_space_is_shown_as_it_truly_is() {
    assert_snapshot!(gridgame("explain -k 2 --rule B03/S", "o!").answer());
}

#[test]
fn the_edge_cases_have_an_answer() {
    let ending = |flags: &str, input| {
        let text = gridgame(&format!("explain {flags}"), input).answer();
        text[text.find("Answer").unwrap()..].to_owned()
    };
    assert_eq!(ending("-k 0", EXAMPLE), "Answer, after 0 turns\n  0 1 1 0\n  1 1 0 0\n");
    assert_eq!(ending("-k 10^100", "o!"), "Answer, after 10^100 turns\n  0 live cells\n");
    assert_eq!(ending("-k 3 --alive 0", "[]"), "Answer, after 3 turns\n");
    assert!(ending("-k 2^100", GLIDER).contains(&format!("x = {}", 1u128 << 98)));
}
