use gridgame_core::Count;
use gridgame_formats::{ErrorKind, Format};

use crate::invariants::check_round_trip;
use crate::{picture, read, refusal, zipped};

/// A macrocell whose every node is made of the one before it, as `quarters` says.
fn tower(levels: u32, quarters: &str) -> String {
    let node =
        |level: u32| format!("{level} {}\n", quarters.replace('n', &(level - 3).to_string()));
    format!("[M2]\n*$\n{}", (4..=levels).map(node).collect::<String>())
}

#[test]
fn sizes_beyond_a_limit_are_refused_before_they_are_allocated() {
    for input in [
        "1000000000000000o!".into(),
        "99999999999999999999999b!".into(),
        "x = 1, y = 1, rule = B3/S23:T1000000000,1000000000\no!".into(),
        "x = 1, y = 1, rule = B3/S23:T9999999999,1\no!".into(),
        "#CXRLE Pos=9223372036854775807,0\n2o!".into(),
        "!\n1000000000000000O".into(),
        r#"{"grid": [], "k": "10^999999999"}"#.into(),
        r#"{"grid": [], "k": 1e999999999}"#.into(),
        tower(100_000, "n 0 0 0"),
    ] {
        let error = refusal(&input);
        assert_eq!(error.kind(), ErrorKind::Limit, "{error}");
    }
}

#[test]
fn claims_that_the_text_does_not_bear_out_are_bad_input() {
    for input in [
        "[".repeat(100_000),
        format!("{{\"name\": {}", "{\"a\":".repeat(100_000)),
        "1000000000 1000000000 0 1 9 dead".into(),
        "1000000000 0 1 9 dead".into(),
        "[M2]\n4 1 1 1 1".into(),
        format!("x = 1, y = 1, rule = B{}\no!", "3".repeat(100_000)),
    ] {
        assert_eq!(refusal(&input).kind(), ErrorKind::Input);
    }
    let zipped = zipped(b"x = 3, y = 3\nbo$2bo$3o!");
    assert!(refusal(&zipped[..zipped.len() - 9]).to_string().contains("gzip"));
}

#[test]
fn empty_space_costs_nothing() {
    assert_eq!(picture(&read("1000000000000000$1000000000000000bo!")), "1");
    let corners = "#Life 1.06\n-9223372036854775808 -9223372036854775808\n\
                   9223372036854775806 9223372036854775806";
    check_round_trip(&read(corners), Format::Rle);
}

#[test]
fn a_macrocell_is_never_expanded() {
    let vast = read(tower(1000, "n n n n"));
    assert_eq!(vast.world().unwrap().population(), Count::power_of_two(2 * 997));
    check_round_trip(&vast, Format::Macrocell);
    check_round_trip(&vast, Format::Link);
    for &format in Format::ALL.iter().filter(|format| format.is_writable()) {
        let outcome = vast.write(format, Vec::new());
        let names_mc = outcome.is_err_and(|error| error.to_string().contains("`mc`"));
        let holds_it = matches!(format, Format::Macrocell | Format::Link | Format::Summary);
        assert_eq!(names_mc, !holds_it, "{format}");
    }
}

#[test]
fn a_dense_format_refuses_a_wide_pattern_and_writes_nothing() {
    let (far_apart, mut out) = (read("o1000000$1000000bo!"), Vec::new());
    let error = far_apart.write(Format::Json, &mut out).unwrap_err();
    assert!(error.to_string().contains("`rle` or `mc`") && error.kind() == ErrorKind::Limit);
    assert!(out.is_empty());
}

#[test]
fn more_empty_lines_and_comments_than_any_prose_has_change_no_cell() {
    let many = |line: &str| line.repeat(100_000 / line.len());
    let cases = [
        ("x = 2, y = 2\nbo$o!\n", "#C far\n"),
        ("0,1\n1,0\n", "# far\n"),
        (".O\nO.\n", "! far\n"),
        ("[[0,1],[1,0]]\n", "// far\n"),
        ("#P 0 0\n.*\n*.\n", "#D far\n"),
    ];
    for (cells, comment) in cases {
        let own = read(cells);
        for blank in ["\n", "\r\n", "\r", " \t\n", "\u{a0}\n"].map(many) {
            for text in [format!("{blank}{cells}"), format!("{cells}{blank}")] {
                assert_eq!(read(text).cells(), own.cells(), "{cells}");
            }
        }
        assert_eq!(read(format!("{cells}{}", many(comment))).cells(), own.cells(), "{cells}");
    }
    let hidden_row = format!("0,1\n{}1,0\n", many("// far\n"));
    assert!(refusal(hidden_row).to_string().contains("goes on"));
}
