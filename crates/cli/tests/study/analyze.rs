use serde_json::json;

use crate::{EXAMPLE, GLIDER, run};

#[test]
fn a_glider_in_json() {
    let expected = json!({
        "kind": "spaceship", "settles_at": 0, "period": 4, "displacement": [1, 1],
        "speed": "c/4 diagonal", "population": 5, "population_range": [5, 5],
        "apgcode": "xq4_153", "name": "glider",
        "census": [{"apgcode": "xq4_153", "name": "glider", "kind": "spaceship", "count": 1}],
        "rule": "B3/S23", "edges": "open",
        "heat": 4.0, "volatility": null, "strict_volatility": null, "mod": 2,
        "min_rule": "B3/S23", "max_rule": "B3678/S0235678", "grows": false, "emitters": null,
    });
    assert_eq!(run("analyze --json", GLIDER).json(), expected);
}

#[test]
fn the_limit_is_exact_and_an_unsettled_run_claims_nothing() {
    let settled = run("analyze --max-turns 2 --json", EXAMPLE).json();
    assert_eq!((&settled["settles_at"], &settled["period"]), (&json!(0), &json!(2)));
    assert_eq!(run("analyze --max-turns 10^100 --json", EXAMPLE).json(), settled);

    let unsettled = run("analyze --max-turns 1 --json", EXAMPLE).json();
    assert_eq!(unsettled["kind"], "unsettled");
    for claim in ["settles_at", "period", "displacement", "population_range", "apgcode"] {
        assert!(unsettled[claim].is_null(), "{claim}");
    }
}

#[test]
fn a_gun_is_named_and_stays_unsettled() {
    let gun = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$\
               10bo5bo7bo$11bo3bo$12b2o!";
    let report = run("analyze --json", gun).json();
    let glider = json!({"apgcode": "xq4_153", "name": "glider", "kind": "spaceship", "count": 1});
    let emitter = json!({
        "kind": "gun", "period": 30, "displacement": [0, 0], "speed": null, "emits": [glider],
    });
    let facts = ["kind", "period", "census", "grows", "emitters"].map(|key| &report[key]);
    assert_eq!(json!(facts), json!(["unsettled", null, [], true, [emitter]]));

    let text = run("analyze --max-turns 50", gun).text();
    assert!(text.starts_with("Unsettled: no repeat is proved by turn 50."));
}

#[test]
fn catagolue_codes_come_back_as_they_went_in() {
    let codes = "
        xs6_bd xs7_25ac xs7_178c xs8_25ak8 xs8_35ac xs8_3pm xs8_178k8 xs9_31ego xs9_4aar
        xs10_g8o652z01 xs12_g8o653z11 xs14_g88m952z121 xs14_69bqic xs14_g88b96z123
        xs16_g88m996z1221 xp2_7e xp2_318c xp2_2a54 xp8_gk2gb3z11 xq4_27dee6 xq4_27deee6";
    for code in codes.split_whitespace() {
        let report = run("analyze --json", code).json();
        assert_eq!(report["apgcode"], code);
        assert_eq!(report["census"][0]["apgcode"], code);
        assert!(report["name"].is_string(), "{code}");
    }
}

#[test]
fn a_table_needs_a_rule() {
    run("analyze", "0110\n1100\n").fails(2, "rule");
}

#[test]
fn any_rule_has_a_fate_but_no_census() {
    let ship = run("analyze --json", "x = 2, y = 2, rule = /2/3\nBA$BA!").json();
    let facts = ["kind", "period", "displacement", "rule", "census"].map(|key| &ship[key]);
    assert_eq!(json!(facts), json!(["spaceship", 1, [1, 0], "/2/3", []]));

    let apart = run("analyze --max-turns 20", "x = 6, y = 2, rule = /2/3\nAB2.BA$AB2.BA!");
    assert!(apart.stderr.contains("a census of ships and debris needs"), "{}", apart.stderr);
    assert!(apart.text().starts_with("Unsettled"));
}
