//! Pasting, turning and advancing parts of a [`Universe`], held to the same done cell by cell.

use std::ops::ControlFlow::{Break, Continue};

use gridgame_conformance::reference::{Field, Space, States};
use gridgame_conformance::{Dice, StateModel};
use gridgame_core::{AdvanceError, Lattice, PasteMode, Rect, Transform, Universe, WorldError};

use super::{soup, soup_anywhere};
use crate::editing::{bounding_box, places};

/// Calls `check` with soups of every family in every kind of space, and two rectangles on each.
fn on_soups(mut check: impl FnMut(&mut Dice, StateModel, [Rect; 2])) {
    for (seed, family) in (0..).zip(Dice::AUTOMATA.repeat(12)) {
        let mut dice = Dice::new(seed);
        let rule = dice.automaton(family, false);
        let model = soup_anywhere(&mut dice, &rule, (12, 12));
        let (left, top) = model.field.bounds().map_or((0, 0), |[x, y]| (*x.start(), *y.start()));
        let rects = [(); 2].map(|()| {
            let [x, y, width, height] = [(); 4].map(|()| dice.size(0..=7) as u64);
            Rect::new(left + x as i64, top + y as i64, width, height)
        });
        check(&mut dice, model, rects);
    }
}

/// An edit that would put cells beyond the edges must be refused, and change nothing.
#[track_caller]
fn assert_edited(mut model: StateModel, universe: &Universe, is_done: bool, changes: States) {
    let fits = |(&(x, y), &state): (_, &u8)| state == 0 || model.field.space.contains(x, y);
    assert_eq!(is_done, changes.iter().all(fits), "{changes:?} under {model}");
    for ((x, y), state) in changes.into_iter().filter(|_| is_done) {
        model.field.set(x, y, state);
    }
    model.assert_matches(universe);
}

fn part(field: &Field, rect: Rect, is_inside: bool) -> Field {
    let mut part = field.clone();
    part.cells.retain(|&(x, y), _| rect.contains(x, y) == is_inside);
    part
}

#[test]
fn every_mode_combines_a_clip_with_what_is_under_it() {
    on_soups(|_, model, [from, to]| {
        for &mode in PasteMode::ALL {
            let mut universe = model.universe();
            let outcome = universe.paste(&universe.copy(from).unwrap(), to.x, to.y, mode);
            let changes = places(from).map(|(x, y)| {
                let place = (x - from.x + to.x, y - from.y + to.y);
                let (new, old) = (model.field.get(x, y), model.field.get(place.0, place.1));
                let state = match mode.name() {
                    "xor" if new == old => 0,
                    "or" | "xor" if new == 0 => old,
                    "and" if new != old => 0,
                    _ => new,
                };
                (place, state)
            });
            assert_edited(model.clone(), &universe, outcome.is_ok(), changes.collect());
        }
    });
}

#[test]
fn a_rectangle_turns_about_its_middle() {
    use Transform::{Anticlockwise, Clockwise, FlipX, FlipY};
    on_soups(|dice, model, [rect, _]| {
        let (how, mut universe) =
            (dice.pick(&[Clockwise, Anticlockwise, FlipX, FlipY]), model.universe());
        let outcome = universe.transform(rect, how, Lattice::Square);
        let (right, bottom) = (rect.width as i64 - 1, rect.height as i64 - 1);
        let lean = right.max(0) / 2 - bottom.max(0) / 2;
        let moved = part(&model.field, rect, true).cells.into_iter().map(|((x, y), state)| {
            let (x, y) = (x - rect.x, y - rect.y);
            let (x, y) = match how {
                Clockwise => (bottom - y + lean, x - lean),
                Anticlockwise => (y + lean, right - x - lean),
                FlipX => (right - x, y),
                _ => (x, bottom - y),
            };
            assert!(outcome.as_ref().map_or(true, |to| to.contains(rect.x + x, rect.y + y)));
            ((rect.x + x, rect.y + y), state)
        });
        let changes = places(rect).map(|place| (place, 0)).chain(moved).collect();
        assert_edited(model.clone(), &universe, outcome.is_ok(), changes);
    });
}

#[test]
fn hexagons_turn_by_sixths_and_behave_as_before() {
    use Transform::{Anticlockwise, Clockwise, FlipX, FlipY};
    let rounds: [&[Transform]; 4] =
        [&[Clockwise; 6], &[Anticlockwise, Clockwise], &[FlipX, FlipX], &[FlipY, FlipY]];
    for (seed, round) in (0..).zip(rounds) {
        let mut model = soup(&mut Dice::new(seed), "B2/S34/4H", Space::Open, (9, 6));
        let mut universe = model.universe();
        let rect = universe.bounds().and_then(|bounds| bounds.to_rect()).unwrap();
        let mut rect = universe.transform(rect, round[0], Lattice::Hexagonal).unwrap();
        assert!(model.difference(&universe).is_some());
        // A symmetry of the rule may come before the turns or after them.
        rect = Rect::new(rect.x - 5, rect.y - 5, rect.width + 10, rect.height + 10);
        universe.advance(5).unwrap();
        round[1..]
            .iter()
            .for_each(|&how| rect = universe.transform(rect, how, Lattice::Hexagonal).unwrap());
        model.advance(5);
        model.assert_matches(&universe);
    }
}

#[test]
fn the_inside_or_the_outside_is_played_alone() {
    on_soups(|dice, model, [rect, _]| {
        let turns = 2 * dice.size(0..=1) as u64 + u64::from(!model.rule().has_b0());
        let after = |is_inside| part(&model.field, rect, is_inside).after(model.rule(), turns);
        let mut played = after(true);
        if model.rule().has_b0() && matches!(played.space, Space::Bounded(..)) {
            played = part(&played, rect, true);
        }
        let mut universe = model.universe();
        let grown = universe.advance_inside(rect, turns, |_| Continue(())).unwrap();
        let reached = bounding_box(&played.cells.keys().copied().collect());
        assert_eq!(grown, rect.union(reached.unwrap_or_default()));
        let changes = places(rect).map(|place| (place, 0)).chain(played.cells).collect();
        assert_edited(model.clone(), &universe, true, changes);

        let (mut universe, mut expected) = (model.universe(), model.clone());
        universe.advance_outside(rect, turns, |_| Continue(())).unwrap();
        expected.field.cells = part(&after(false), rect, false).cells;
        expected.field.cells.extend(part(&model.field, rect, true).cells);
        expected.assert_matches(&universe);
    });
}

#[test]
fn an_advance_that_is_stopped_or_refused_changes_nothing() {
    let (dice, rect) = (&mut Dice::new(1), Rect::new(0, 0, 200, 200));
    let model = soup(dice, "B34/S34", Space::Rows(300, true), (300, 300));
    let mut universe = model.universe();
    let stopped = universe.advance_outside(rect, 1u64 << 40, |_| Break(()));
    assert_eq!(stopped, Err(WorldError::Advance(AdvanceError::Stopped)));
    model.assert_matches(&universe);

    let model = soup(dice, "B03/S23", Space::Open, (5, 5));
    let mut universe = model.universe();
    let refusal = universe.advance_inside(rect, 1, |_| Continue(())).unwrap_err();
    assert!(refusal.to_string().contains("even number"), "{refusal}");
    model.assert_matches(&universe);
}
