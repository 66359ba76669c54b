use gridgame_core::{Edges, Grid};
use gridgame_formats::{Document, Error, Format, Overrides, Remedy};

use crate::{corner, picture, read, refusal};

fn overrides(rule: &str, edges: Option<Edges>, size: Option<(usize, usize)>) -> Overrides {
    let mut overrides = Overrides::default();
    overrides.rule = (!rule.is_empty()).then(|| rule.parse().unwrap());
    overrides.edges = edges;
    overrides.size = size;
    overrides
}

fn with(input: &str, overrides: &Overrides) -> Result<(String, Edges), Error> {
    let document = read(input).with(overrides)?;
    Ok((picture(&document), document.edges()))
}

#[test]
fn a_size_centres_the_cells() {
    let size = overrides("", None, Some((4, 2)));
    for (input, cells, edges) in [
        ("1", "0100/0000", Edges::Dead),
        ("01", "0010/0000", Edges::Dead),
        ("#CXRLE Pos=90,-90\nx = 2, y = 1\n2o!", "0110/0000", Edges::Dead),
        ("x = 2, y = 2, rule = B3/S23:T2,2\no!", "0100/0000", Edges::Wrap),
        ("000011\n000000\n000000", "0110/0000", Edges::Dead),
    ] {
        assert_eq!(with(input, &size).unwrap(), (cells.into(), edges), "{input}");
    }
    assert!(with("10001", &size).unwrap_err().to_string().contains("5x1"));
}

#[test]
fn bounded_edges_take_the_headers_size_or_the_bounding_box() {
    let wrap = overrides("", Some(Edges::Wrap), None);
    for (input, cells) in [
        ("x = 3, y = 2\nbo!", "010/000"),
        ("#CXRLE Pos=-9,9\nx = 3, y = 2\nbo!", "010/000"),
        ("x = 1, y = 1\n2o$o!", "11/10"),
        ("$b2o!", "11"),
        ("!\n.O.\n...", "010/000"),
    ] {
        assert_eq!(with(input, &wrap).unwrap(), (cells.into(), Edges::Wrap), "{input}");
    }
}

#[test]
fn open_edges_leave_the_cells_where_they_are() {
    let open = overrides("", Some(Edges::Open), None);
    assert_eq!(corner(&read("000\n001").with(&open).unwrap()), (2, 1));
    assert_eq!(corner(&read("#CXRLE Pos=-3,4\no!").with(&open).unwrap()), (-3, 4));
}

#[test]
fn a_rule_changes_the_edges_only_by_its_suffix() {
    let torus = "#CXRLE Gen=5\nx = 2, y = 1, rule = B3/S23:T2,1\no!";
    let seeds = read(torus).with(&overrides("B2/S", None, None)).unwrap();
    assert_eq!((seeds.rule(), seeds.edges()), ("B2/S".parse().ok(), Edges::Wrap));
    let plane = read(torus).with(&overrides("B2/S:P4,1", None, None)).unwrap();
    assert_eq!((picture(&plane).as_str(), plane.edges()), ("0100", Edges::Dead));
    assert_eq!(*plane.generation(), 5);
}

#[test]
fn what_contradicts_or_has_no_effect_is_an_error() {
    for (overrides, says) in [
        (overrides("life:T4", Some(Edges::Dead), None), "edges"),
        (overrides("life:T4", None, Some((4, 5))), "size"),
        (overrides("", Some(Edges::Open), Some((4, 4))), "no effect"),
    ] {
        assert!(with("1", &overrides).unwrap_err().to_string().contains(says));
    }
    assert!(read("1").world().unwrap_err().to_string().contains("no rule"));
}

#[test]
fn an_expected_answer_does_not_outlive_its_rule() {
    let fixture = read(r#"{"grid": [[1]], "rule": "life", "k": 1, "expected": [[0]]}"#);
    let keeps = |rule| {
        fixture.clone().with(&overrides(rule, None, None)).unwrap().details.expected.is_some()
    };
    assert!(keeps("B3/S23") && !keeps("B3/S0"));
}

#[test]
fn a_soup_fills_its_size_on_any_edges() {
    let soup = Grid::random(9, 5, 0.5, 3).unwrap();
    for overrides in [
        overrides("life", None, Some((9, 5))),
        overrides("life", Some(Edges::Open), Some((9, 5))),
        overrides("life:T9,5", None, None),
    ] {
        let world = Document::random(0.5, 3, &overrides).unwrap().world().unwrap();
        assert_eq!(world.read(soup.rect()).unwrap(), soup);
    }
    assert!(Document::random(0.5, 3, &Overrides::default()).is_err());
}

#[test]
fn an_error_names_a_remedy_and_no_flag() {
    let errors = [
        (read("01\n10\n").world().unwrap_err(), Some(Remedy::GiveRule)),
        (refusal(".O.\nO.\n"), Some(Remedy::ReadAsCells)),
        (refusal("[[1]]\n[[0]]\n"), None),
        (Document::random(0.5, 1, &Overrides::default()).unwrap_err(), None),
        (read("xs4_33").write(Format::Apgcode, Vec::new()).unwrap_err(), None),
    ];
    for (error, remedy) in errors {
        assert_eq!(error.remedy(), remedy, "{error}");
        crate::invariants::check_error(&error);
    }
}
