use gridgame_core::{
    Automaton, Axis, Cells, Edges, Grid, Pattern, StateGrid, StatePattern, Universe, World,
};
use gridgame_formats::{Document, Format, Overrides, ReadOptions, write_answer, write_universe};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use crate::invariants::{check_reading, check_round_trip};
use crate::{picture, read, read_with, samples, states, under, written};

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

fn grids() -> impl Strategy<Value = Grid> {
    let density = select(&[0.0, 0.02, 0.5, 0.98, 1.0][..]);
    (prop_oneof![1 => 1..3usize, 4 => 1..140usize], 1..70usize, density, any::<u64>()).prop_map(
        |(width, height, density, seed)| Grid::random(width, height, density, seed).unwrap(),
    )
}

fn rules() -> impl Strategy<Value = &'static str> {
    select(&["B3/S23", "B35/S35", "B0/S8", "B2/S34H", "B1/S1V", "B2-a/S12", "MAPAA/+AA"][..])
}

fn bounded() -> impl Strategy<Value = Document> {
    let suffixes =
        select(&["Pw,h", "Tw,h", "Tw+3,h", "Tw,h-1", "Kw*+1,h", "Kw,h*", "Cw,h", "S140"][..]);
    (grids(), rules(), suffixes).prop_map(|(grid, rule, suffix)| {
        let suffix =
            suffix.replace('w', &grid.width().to_string()).replace('h', &grid.height().to_string());
        let mut overrides = Overrides::default();
        overrides.rule = Some(format!("{rule}:{suffix}").parse().unwrap());
        read(grid.to_string()).with(&overrides).unwrap()
    })
}

fn open() -> impl Strategy<Value = Document> {
    let coordinate = || prop_oneof![-100..100i64, i64::MIN..i64::MAX - 200];
    (grids(), rules(), coordinate(), coordinate(), 0..3u64).prop_map(|(grid, rule, x, y, turn)| {
        let mut world =
            World::open(Pattern::from_grid(&grid, x, y).unwrap(), rule.parse().unwrap());
        world.set_turn(turn);
        Document::new(world)
    })
}

/// Cells of several states, whose planes reach unequally far, on any kind of edges.
fn with_states() -> impl Strategy<Value = Document> {
    let rules =
        select(&["WireWorld", "/2/3", "345/2/10", "23/3/11", "2/13/256", "LifeHistory"][..]);
    let edges = select(vec![
        Edges::Dead,
        Edges::Wrap,
        Edges::Open,
        Edges::Strip { along: Axis::X, breadth: 71, wraps: true },
        Edges::Strip { along: Axis::Y, breadth: 140, wraps: false },
    ]);
    (grids(), rules, edges, any::<usize>(), -70..70i64).prop_map(
        |(alive, rule, edges, seed, along)| {
            let automaton: Automaton = rule.parse().unwrap();
            let state = |x: usize, y: usize| match x < 20 {
                true => 1 + ((seed % 1000 + x / 2 * 37 + y * 11) % (automaton.states() - 1)) as u8,
                false => 1,
            };
            let cell = |x, y| if alive.get(x, y) { state(x, y) } else { 0 };
            let grid = StateGrid::from_fn(alive.width(), alive.height(), cell).unwrap();
            let (x, y) = match edges {
                Edges::Open => (along, -along / 2),
                Edges::Strip { along: Axis::X, .. } => (along, 1),
                Edges::Strip { .. } => (0, along),
                _ => return Universe::new(grid, automaton, edges).unwrap().into(),
            };
            let pattern = StatePattern::from_grid(&grid, x, y).unwrap();
            Universe::open(pattern, automaton, edges).unwrap().into()
        },
    )
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn every_format_that_holds_states_keeps_them(document in with_states()) {
        for format in [Format::Puzzle, Format::Rle, Format::Macrocell, Format::Link] {
            check_round_trip(&document, format);
        }
        let mut options = under(&document.automaton().unwrap().to_string());
        options.all_states = true;
        let cells = states(&document);
        for format in [Format::Json, Format::Text, Format::Csv, Format::Npy] {
            let mut bytes = Vec::new();
            write_universe(&document.universe()?, &document.details, format, &mut bytes)?;
            if !cells.is_empty() {
                prop_assert_eq!(&states(&read_with(bytes, &options)), &cells, "{}", format);
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn whole_formats_keep_everything(
        mut document in prop_oneof![bounded(), open()],
        name in proptest::option::of("[!-~é]([ -~]{0,20}[!-~])?"),
        author in proptest::option::of("[A-Z][a-z]{0,9}"),
        description in proptest::option::of("[#-~]{1,9}(\n( ?[!-~]){0,9}){0,3}"),
    ) {
        document.details.name = name;
        document.details.author = author;
        document.details.description = description;
        for format in [Format::Puzzle, Format::Rle, Format::Macrocell, Format::Link] {
            prop_assert_eq!(&check_round_trip(&document, format).details, &document.details);
        }
    }

    #[test]
    fn life_formats_keep_positions(document in open()) {
        for format in [Format::Life105, Format::Life106] {
            let copy = read(written(&document, format).0);
            prop_assert_eq!((copy.cells(), copy.format), (document.cells(), format));
            prop_assert!(format == Format::Life106 || copy.rule() == document.rule());
        }
        prop_assert_eq!(picture(&read(written(&document, Format::Cells).0)), picture(&document));
    }

    #[test]
    fn tables_keep_their_grid(grid in grids()) {
        let puzzle = read(format!(r#"{{"grid": {:?}, "rule": "B35/S35", "k": 1}}"#, grid.to_rows()));
        prop_assert_eq!(puzzle.cells(), Cells::Bounded(&grid));
        prop_assert_eq!(written(&puzzle, Format::Text).0, format!("{grid}\n"));
        let mut answer = Vec::new();
        write_answer(&puzzle.world()?, &puzzle.details, Format::Json, &mut answer)?;
        prop_assert_eq!(answer, format!("{:?}\n", grid.to_rows()).replace(' ', "").into_bytes());
        for format in [Format::Text, Format::Csv, Format::Judge, Format::Puzzle] {
            let copy = read(written(&puzzle, format).0);
            prop_assert_eq!(copy.cells(), Cells::Bounded(&grid));
        }
    }
}

proptest! {
    #![proptest_config(seeded(3000))]

    /// A tab after each comma keeps the reader from taking several cells or rows at a time.
    #[test]
    fn plain_rows_are_read_like_any_others(
        (width, height) in (prop_oneof![1..3usize, 1..80usize], 1..20usize),
        seed in any::<u64>(),
        comma in select(&[",", ", "][..]),
        edits in proptest::collection::vec(
            (any::<Index>(), 0..3usize, select(&["", "0", "1", "2", "!", "-", ".", " ", ",", "1,", "[", "]", "\\", "é"][..])),
            0..3,
        ),
    ) {
        let grid = Grid::random(width, height, 0.5, seed)?;
        let mut rows = format!("{:?}", grid.to_rows()).replace(", ", comma);
        for (place, removed, inserted) in &edits {
            let start = rows.floor_char_boundary(place.index(rows.len()));
            rows.replace_range(start..rows.ceil_char_boundary(start + removed), inserted);
        }
        let outcome = |rows: &str| {
            let puzzle = format!(r#"{{"grid": {rows}, "rule": "B35/S35", "k": 1}}"#);
            let document = Document::parse(puzzle.as_bytes(), &ReadOptions::default());
            document.as_ref().map(picture).map_err(ToString::to_string)
        };
        prop_assert_eq!(outcome(&rows), outcome(&rows.replace(',', ",\t")));
        if edits.is_empty() {
            prop_assert_eq!(outcome(&rows), Ok(grid.to_string().replace('\n', "/")));
        }
    }

    #[test]
    fn a_mutated_file_gives_a_document_or_a_clean_error(
        (_, mut bytes) in select(samples()),
        edits in proptest::collection::vec(
            (any::<Index>(), 0..3usize, select(&b"019 \n\r\t,;:.*$!#[]{}\"\\-=boAx@pBFL/2\x1b\xc3\xff"[..]), 0..3usize),
            1..4,
        ),
        format in proptest::option::weighted(0.3, select(Format::ALL)),
    ) {
        for (place, removed, byte, inserted) in edits {
            let start = place.index(bytes.len() + 1);
            let end = bytes.len().min(start + removed);
            bytes.splice(start..end, vec![byte; inserted]);
        }
        check_reading(&bytes, format);
    }
}
