//! The rules next to a rule, and which rules are hexagonal.

use gridgame_core::{Automaton, Lattice, Rule};

fn variations(rule: &str) -> Vec<(String, Rule)> {
    let variations = rule.parse::<Rule>().unwrap().variations();
    variations.into_iter().map(|variation| (variation.change, variation.rule)).collect()
}

#[test]
fn there_is_one_variation_for_each_count_and_shape() {
    // Hensel has 51 shapes and Callahan 13. Some of them are whole counts.
    let totals =
        [("life", 18 + 2 * 49), ("B2-a/S12", 2 * 51), ("B2/S34H", 14 + 2 * 9), ("B1/S2V", 10)];
    for (rule, total) in totals {
        let distinct = variations(rule).into_iter().map(|(_, rule)| rule);
        assert_eq!(distinct.collect::<std::collections::HashSet<_>>().len(), total, "{rule}");
    }
    assert_eq!(variations("W110"), []);
}

#[test]
fn a_variation_is_what_its_name_says() {
    let cases = [
        ("life", "-S2", "B3/S3"),
        ("life", "-S3q", "B3/S23-q"),
        ("life", "+B2n", "B2n3/S23"),
        ("B2-a/S12", "+B2a", "B2/S12"),
        ("B2-a/S12", "+S0", "B2-a/S012"),
        ("B2/S34H", "-B2o", "B2mp/S34H"),
    ];
    for (rule, change, expected) in cases {
        assert!(variations(rule).contains(&(change.into(), expected.parse().unwrap())), "{change}");
    }
}

#[test]
fn hexagons_are_known_in_every_family() {
    let table = |neighbourhood| {
        let text = format!("@TABLE\nn_states:3\nneighborhood:{neighbourhood}\nsymmetries:none\n");
        Automaton::from_rule_file("Mine", &format!("@RULE Mine\n{text}")).unwrap().lattice()
            == Lattice::Hexagonal
    };
    assert_eq!(["hexagonal", "Moore", "vonNeumann"].map(table), [true, false, false]);
    let rules = ["B2/S34H", "B2/S34/5H", "B2/S34HHistory", "life", "B2/S3V", "WireWorld"];
    let are_hexagonal =
        rules.map(|rule| rule.parse::<Automaton>().unwrap().lattice() == Lattice::Hexagonal);
    assert_eq!(are_hexagonal, [true, true, true, false, false, false]);
}
