use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use gridgame_conformance::Model;
use gridgame_core::{Count, Settings};
use gridgame_gui::Command::*;
use gridgame_gui::{Appearance, Dialog, Notice, Question, Session, Source, Speed, Waker};

use crate::support::*;

#[test]
fn it_opens_on_the_published_example_and_steps_both_ways() {
    let mut session = example();
    assert_eq!(session.picture(), "0110/1100");
    session.perform([step()]);
    assert_eq!((session.picture().as_str(), session.matches_expected()), ("1100/0110", None));
    session.perform([step()]);
    assert_eq!(session.matches_expected(), Some(true));
    assert_eq!(session.repetition().unwrap(), "Repeats every 2 from turn 0");
    session.perform([StepBack]);
    assert_eq!(session.picture(), "1100/0110");
    session.perform([StepBack, StepBack, StepBack]);
    assert_eq!(*session.world().turn(), 0);
    assert!(!session.is_modified());
}

#[test]
fn stepping_back_from_the_start_offers_a_parent_that_undo_takes_back() {
    let mut session = opened("2o$2o!");
    let block = session.world().clone();
    session.perform([StepBack]);
    assert_eq!(session.dialog(), Some(&Dialog::Parent));
    session.perform([Dismiss, FindParent { wants_fewest: true }]);
    assert_eq!((session.world().population(), session.is_modified()), (3.into(), true));
    let mut model = Model::of(session.world());
    model.advance(1);
    assert_eq!(model.cells(), Model::of(&block).cells());
    session.perform([Undo]);
    assert_eq!(session.world().cells(), block.cells());
}

#[test]
fn a_garden_of_eden_stays_and_more_states_get_no_offer() {
    let mut session = opened("x = 1, y = 1, rule = B3/S23:P1,1\no!");
    session.perform([FindParent { wants_fewest: false }]);
    assert!(matches!(session.notice(), Some(Notice::Warning(it)) if it.contains("Garden of Eden")));
    assert!(!session.is_modified());

    let mut session = opened("x = 2, y = 1, rule = 345/2/4\nAB!");
    session.perform([StepBack]);
    assert_eq!(session.dialog(), None);
}

#[test]
fn a_turn_of_any_size_is_reached_and_left() {
    let (mut session, googol) = (example(), "10^100".parse::<Count>().unwrap());
    session.perform([GoTo(googol.clone())]);
    assert_eq!((session.world().turn(), session.picture().as_str()), (&googol, "0110/1100"));
    session.perform([StepBack]);
    assert_eq!(session.picture(), "1100/0110");
}

#[test]
fn a_new_rule_is_replayed_from_the_start() {
    let mut session = example();
    let mut expected = session.world().clone();
    expected.set_rule(rule("B23/S23"));
    let mut model = Model::of(&expected);
    model.advance(2);
    session.perform([go_to(2), set_rule("B23/S23")]);
    model.assert_matches(session.world());
    assert_eq!(session.matches_expected(), Some(false));
}

#[test]
fn a_new_rule_applies_from_now_on_after_an_edit_and_on_the_open_plane() {
    for (mut session, edits) in [(example(), vec![dot(3, 0)]), (opened(GLIDER), vec![])] {
        session.perform([step()].into_iter().chain(edits));
        let before = session.picture();
        session.perform([set_rule("B1/S1")]);
        assert_eq!((session.picture(), session.world().rule()), (before, rule("B1/S1")));
    }
}

#[test]
fn an_edit_during_a_run_is_kept() {
    let mut session = opened(GLIDER);
    session.perform([SetSpeed(Speed::SMOOTH), Run]);
    session.poll_until(|session| *session.shown().turn() >= 2);
    let edited_at = session.shown().turn().clone();
    session.perform([dot(-50, 0), dot(-51, 0), dot(-50, 1), dot(-51, 1), EndGesture]);
    session.poll_until(|session| *session.shown().turn() >= &edited_at + 4);
    assert!(session.is_running() && session.world().get(-50, 0));
    assert_eq!(session.shown().population, 5 + 4);
}

#[test]
fn a_late_frame_does_not_undo_stop() {
    let wakes = Arc::new(AtomicUsize::new(0));
    let counter = Arc::clone(&wakes);
    let waker = Waker::new(move || _ = counter.fetch_add(1, Ordering::SeqCst));
    let mut session = Session::new(waker, Settings::default(), None);
    session.apply(SetSpeed(Speed::FULL));
    session.apply(Run);
    // A frame now lies in the mailbox, unread.
    wait(|| wakes.load(Ordering::SeqCst) > 0);
    session.apply(Stop);
    session.poll_until(|session| !session.is_simulating());
    session.poll();
    assert!(!session.is_running());
    assert_eq!(*session.world().turn(), 0);
}

#[test]
fn stop_ends_work_that_would_never_end_and_leaves_a_true_turn() {
    let mut session = example();
    session.perform([Open(Source::Pattern("Soup")), set_rule("B34/S34")]);
    let mut start = session.world().clone();
    session.apply(Study(Some(Question::Identify(u64::MAX))));
    session.apply(GoTo("10^30".parse().unwrap()));
    session.poll_until(|session| *session.shown().turn() > 0);
    session.perform([Stop]);
    session.poll_until(|session| !session.is_simulating());
    start.advance(session.world().turn()).unwrap();
    assert_eq!(session.world().cells(), start.cells());
}

#[test]
fn the_timeline_replays_an_edit_and_reset_forgets_it() {
    let mut session = opened(GLIDER);
    session.perform([go_to(4), Draw { path: vec![[20, 0], [22, 0]], state: 1 }, go_to(1)]);
    assert_eq!(session.shown().population, 5);
    session.perform([SetSpeed(Speed::SMOOTH.shifted(1)), Run]);
    session.poll_until(|session| *session.shown().turn() > 6);
    assert_eq!(session.shown().population, 8);
    session.perform([Reset, go_to(8)]);
    assert_eq!(session.shown().population, 5);
}

#[test]
fn a_steady_display_shows_only_every_second_turn_of_a_strobing_rule() {
    let mut session = example();
    session.perform([set_rule("B0/S0"), SetSpeed(Speed::SMOOTH), Run]);
    session.poll_until(|session| {
        assert!(!session.shown().turn().is_odd());
        *session.shown().turn() >= 10
    });
    session.perform([SetAppearance(Appearance { steady: false, ..session.appearance() })]);
    session.poll_until(|session| session.shown().turn().is_odd());
}

#[test]
fn auto_fit_follows_a_glider_until_the_user_takes_the_camera() {
    let mut session = opened(GLIDER);
    session.perform([
        SetAppearance(Appearance { auto_fit: true, ..session.appearance() }),
        go_to(4000),
    ]);
    let viewport = session.camera().viewport();
    assert!(viewport.scale == 0 && viewport.blocks.contains(1001, 1001), "{viewport:?}");
    session.perform([Pan([1.0, 0.0])]);
    assert!(!session.appearance().auto_fit);
}

#[test]
fn a_pattern_evolves_after_undo() {
    let mut session = opened(GLIDER);
    let mut model = Model::of(session.world());
    session.perform([go_to(7), dot(0, 0), Undo, Undo, go_to(3)]);
    model.advance(3);
    model.assert_matches(session.world());
}

#[test]
fn redo_past_the_end_does_nothing() {
    let mut session = example();
    session.perform([step(), Undo, Undo, Redo, Redo, Redo]);
    assert_eq!(
        (session.world().turn().to_u64(), session.picture().as_str()),
        (Some(1), "1100/0110")
    );
}

#[test]
fn a_run_and_a_drag_along_the_timeline_are_one_step_each() {
    let mut session = opened(GLIDER);
    session.perform([SetSpeed(Speed::SMOOTH.shifted(3)), Run]);
    session.poll_until(|session| *session.shown().turn() >= 20);
    session.perform([Pause]);
    let reached = session.shown().turn().clone();
    session.perform([Scrub(9.into()), Scrub(5.into()), EndGesture, Undo]);
    assert_eq!(*session.shown().turn(), reached);
    session.perform([Undo]);
    assert_eq!(*session.shown().turn(), 0);
}

#[test]
fn a_typed_step_holds_at_every_speed() {
    for speed in [Speed::SMOOTH, Speed::SMOOTH.shifted(3), Speed::FULL] {
        let mut session = opened(GLIDER);
        session.perform([go_to(1), SetStep(30.into()), SetSpeed(speed), Run]);
        session.poll_until(|session| *session.shown().turn() > 100);
        assert_eq!(session.shown().turn().as_big() % 30u8, 1u8.into());
    }
}
