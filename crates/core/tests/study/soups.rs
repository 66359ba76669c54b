//! The census of random soups.

use std::collections::BTreeMap;
use std::ops::{ControlFlow, Range};

use gridgame_core::study::{Census, CensusError, Shard, SoupSymmetry, Soups, analyze};
use gridgame_core::{AdvanceError, InstructionSet, Settings, TooLarge};

use crate::go_on;

fn soups(rule: &str, symmetry: &str) -> Soups {
    let soups = Soups::new("gridgame").with_rule(rule.parse().unwrap());
    soups.with_symmetry(SoupSymmetry::from_name(symmetry).unwrap())
}

fn census_with(soups: &Soups, numbers: Range<u64>, settings: Settings) -> Census {
    let mut census = Census::new(soups.clone());
    census.search(numbers, settings, |_| ControlFlow::Continue(()), go_on).unwrap();
    census
}

fn census(soups: &Soups, numbers: Range<u64>) -> Census {
    census_with(soups, numbers, Settings::default())
}

fn counts(census: &Census) -> BTreeMap<String, u64> {
    census.objects().iter().map(|it| (it.apgcode.to_owned(), it.count)).collect()
}

/// The figures are those of apgluxe v4.2, for soup 7.
#[test]
fn every_symmetry_lays_its_soup_out_as_apgsearch_does() {
    let expected = [
        ("C1", 127, 906155),
        ("C2_1", 254, 354100),
        ("C2_2", 254, 894630),
        ("C2_4", 254, 828834),
        ("C4_1", 472, 617627),
        ("C4_4", 508, 414857),
        ("D2_+1", 242, 386241),
        ("D2_+2", 254, 737534),
        ("D2_x", 111, 177092),
        ("D4_+1", 464, 800456),
        ("D4_+2", 484, 107224),
        ("D4_+4", 508, 816685),
        ("D4_x1", 472, 295804),
        ("D4_x4", 508, 822052),
        ("D8_1", 396, 657595),
        ("D8_4", 444, 955708),
        ("8x32", 127, 905857),
        ("4x64", 127, 639207),
        ("2x128", 127, 33534),
        ("1x256", 127, 792457),
    ];
    let found = SoupSymmetry::all().map(|symmetry| {
        let world = soups("life", symmetry.name()).world(7);
        let cells = (-16..256).flat_map(|x| (-16..16).map(move |y| (x, y)));
        let live = cells.filter(|&(x, y)| world.pattern().unwrap().get(x, y));
        let sum: i64 = live.map(|(x, y)| (x + 20).pow(2) * (y + 20).pow(3)).sum();
        (symmetry.name(), world.population().to_u64().unwrap(), sum % 1_000_003)
    });
    assert_eq!(found.collect::<Vec<_>>(), expected);
}

/// The figures are those of apgluxe v4.2.
#[test]
fn ten_thousand_soups_give_the_published_census() {
    let census = census(&soups("life", "C1"), 0..10_000);
    let objects = census.objects();
    let commonest: Vec<_> = objects.iter().take(10).map(|it| (it.apgcode, it.count)).collect();
    let expected = [
        ("xs4_33", 68_831),
        ("xp2_7", 64_501),
        ("xs6_696", 36_262),
        ("xq4_153", 19_672),
        ("xs7_2596", 10_735),
        ("xs5_253", 9_971),
        ("xs6_356", 6_732),
        ("xs4_252", 2_307),
        ("xs8_6996", 2_133),
        ("xs7_25ac", 688),
    ];
    assert_eq!(commonest, expected);
    assert_eq!((objects.iter().map(|it| it.count).sum::<u64>(), objects.len()), (223_309, 44));

    let named = |name| objects.iter().find(|it| it.name == Some(name)).unwrap();
    let (pulsar, ship) = (named("pulsar"), named("middleweight spaceship"));
    assert_eq!((pulsar.count, pulsar.is_rare, pulsar.samples.len()), (11, false, 10));
    assert_eq!((ship.is_rare, ship.samples), (true, &[112, 1514, 5801, 6956, 7045][..]));
    assert_eq!((census.growing().count, census.unsettled().count), (0, 0));
}

/// `analyze` has its own engines, takes no ship off, and is itself held to the reference.
#[test]
fn every_kind_of_rule_leaves_what_analyze_finds() {
    let cases = [
        ("life", "D8_1"),
        ("B36/S23", "C2_2"),
        ("B35/S35", "D4_x4"),
        ("B3678/S34678", "4x64"),
        ("B368/S245", "C1"),
        ("B2-a/S12", "C1"),
        ("B2/S34H", "D2_x"),
        ("B0134/S014", "D2_+1"),
        ("B0123478/S01234678", "1x256"),
    ];
    for (rule, symmetry) in cases {
        let (soups, mut expected) = (soups(rule, symmetry), BTreeMap::new());
        for number in 0..12 {
            let analysis = analyze(&soups.world(number), 20_000, go_on).unwrap();
            assert!(analysis.cycle.is_some(), "{rule}, soup {number}");
            for tally in analysis.census {
                *expected.entry(tally.apgcode).or_default() += tally.count;
            }
        }
        assert!(!expected.is_empty(), "{rule}");
        for set in InstructionSet::ALL.iter().copied().filter(|set| set.is_available()) {
            let settings = Settings::default().with_instruction_set(set).unwrap();
            assert_eq!(counts(&census_with(&soups, 0..12, settings)), expected, "{rule}, {set}");
        }
    }
}

#[test]
fn threads_memory_shards_and_stops_change_nothing() {
    let soups = soups("B368/S245", "C1");
    let whole = census_with(&soups, 0..400, Settings::default().with_threads(1));
    assert!(whole.growing().count > 0 && whole.objects().len() > 5);
    let scarce = Settings::default().with_max_memory(8 << 20);
    assert_eq!(census_with(&soups, 0..400, scarce), whole);

    let mut merged = Census::new(soups.clone());
    for number in [3, 1, 2] {
        merged.merge(&census(&soups, Shard::new(number, 3).unwrap().numbers(400))).unwrap();
    }
    assert_eq!(merged, whole);

    let (mut resumed, mut stops) = (census(&soups, 150..170), 0);
    loop {
        let before = resumed.played();
        let each = |census: &Census| match census.played() > before {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        };
        match resumed.search(0..400, Settings::default().with_threads(3), each, go_on) {
            Ok(()) => break,
            Err(error) => assert_eq!(error, AdvanceError::Stopped),
        }
        stops += 1;
    }
    assert!(stops > 3);
    assert_eq!(resumed, whole);
}

#[test]
fn a_merge_refuses_other_soups_and_the_same_ones() {
    let life = soups("life", "C1");
    let mut own = census(&life, 0..10);
    let before = own.clone();
    assert_eq!(own.merge(&census(&life, 7..12)), Err(CensusError::Overlap(7..10)));
    let others = [
        (Soups::new("gridgame "), "root"),
        (soups("B36/S23", "C1"), "rule"),
        (soups("life", "C2_4"), "symmetry"),
        (life.with_max_turns(5000), "limit on turns"),
    ];
    for (other, cause) in others {
        let error = own.merge(&census(&other, 10..11));
        assert!(matches!(error, Err(CensusError::Mismatch { what, .. }) if what == cause));
    }
    assert_eq!(own, before);
}

#[test]
fn soups_that_never_settle_are_counted_and_listed() {
    // Under B1 every corner of a pattern moves outwards for ever.
    let exploded = census(&soups("B1/S1", "C1"), 5..25);
    assert_eq!(exploded.explodes(), Some(true));
    assert_eq!(exploded.growing().samples, Vec::from_iter(5..25));

    let highlife = soups("B36/S23", "C1");
    let with_replicator = census(&highlife, 1110..1120);
    assert_eq!(with_replicator.explodes(), Some(false));
    assert_eq!(with_replicator.growing().samples, [1116]);
    assert_eq!(analyze(&highlife.world(1116), 2000, go_on).unwrap().cycle, None);

    let hurried = soups("life", "C1").with_max_turns(1000);
    let is_late =
        |&number: &u64| analyze(&hurried.world(number), 1000, go_on).unwrap().cycle.is_none();
    let late = Vec::from_iter((0..6).filter(is_late));
    assert_eq!((&census(&hurried, 0..6).unsettled().samples, late.len()), (&late, 1));
}

#[test]
fn a_soup_that_needs_more_than_one_threads_memory_gets_it() {
    let (soups, scarce) = (soups("B017/S1", "C1"), Settings::default().with_max_memory(16 << 20));
    assert_eq!(census_with(&soups, 0..20, scarce.with_threads(2)), census(&soups, 0..20));
}

#[test]
fn too_little_memory_is_refused() {
    let (mut census, settings) = (Census::new(Soups::new("")), Settings::default());
    let error = census.search(0..9, settings.with_max_memory(1 << 20), |_| unreachable!(), go_on);
    assert!(matches!(error, Err(AdvanceError::TooLarge(TooLarge::Soups { .. }))));
}
