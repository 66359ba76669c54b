use std::ops::ControlFlow;
use std::time::Duration;

use gridgame_conformance::Model;
use gridgame_core::study::{BoxSymmetry, Ending, Find, Goal, Reverse, StudyError};
use gridgame_core::{AdvanceError, Edges, Grid, Progress, Rule, Settings, World};

use super::keep;
use crate::{go_on, stop, world};

fn soup_after_a_turn(side: usize, rule: &str) -> World {
    let soup = Grid::random(side, side, 0.5, 1).unwrap();
    let mut world = World::new(soup, rule.parse().unwrap(), Edges::Dead).unwrap();
    world.advance(1).unwrap();
    world
}

fn failure(find: Find) -> StudyError {
    find.run(Goal::default(), |_| unreachable!(), go_on).unwrap_err()
}

#[test]
fn without_time_the_answer_is_unknown() {
    let (reverse, none) = (Reverse::new(&world("1", "life", Edges::Dead)), Some(Duration::ZERO));
    let searched = reverse.run(Goal::default().with_time_limit(none), |_| unreachable!(), go_on);
    assert_eq!(searched.unwrap().ending, Ending::Unknown);
    assert_eq!(reverse.count(none, go_on).unwrap().ending, Ending::Unknown);
    assert_eq!(reverse.count(None, stop), Err(AdvanceError::Stopped.into()));
}

#[test]
fn a_stopped_search_hands_over_the_best_so_far() {
    let (end, mut parents) = (soup_after_a_turn(14, "life"), Vec::new());
    let observer = |progress: &Progress| match *progress.done() < 8000 {
        true => ControlFlow::Continue(()),
        false => ControlFlow::Break(()),
    };
    let goal = Goal::default().with_fewest_cells(true);
    let searched = Reverse::new(&end).run(goal, keep(&mut parents), observer);
    assert_eq!((searched, parents.len()), (Err(AdvanceError::Stopped.into()), 1));
    let mut model = Model::of(&parents[0]);
    model.advance(1);
    model.assert_matches(&end);
}

#[test]
fn what_cannot_fit_is_refused_before_any_work() {
    let dot = Reverse::new(&world("1", "life", Edges::Open));
    for reverse in [dot.clone().with_turns(u64::MAX), dot.with_margin(u64::MAX)] {
        assert!(matches!(reverse.to_dimacs(stop), Err(StudyError::Memory { .. })));
    }
    for (side, period) in [(usize::MAX, 1), (3, u64::MAX)] {
        let find = Find::new(Rule::LIFE, (side, side), period);
        assert!(matches!(find.to_dimacs(stop), Err(StudyError::Memory { .. })));
    }
}

#[test]
fn learnt_clauses_keep_to_the_memory_limit() {
    let (mut end, mut conflicts) = (soup_after_a_turn(16, "B1357/S1357"), 0.into());
    end.set(3, 3, !end.get(3, 3)).unwrap();
    end.set_settings(Settings::default().with_max_memory(3 << 20)).unwrap();
    let searched = Reverse::new(&end).run(Goal::default(), keep(&mut Vec::new()), |progress| {
        conflicts = progress.done().clone();
        ControlFlow::Continue(())
    });
    assert!(matches!(searched, Err(StudyError::Memory { .. })), "{searched:?}");
    assert!(conflicts > 0);
}

#[test]
fn a_question_that_makes_no_sense_is_refused() {
    let find = |size, period| Find::new(Rule::LIFE, size, period);
    for find in [
        find((3, 3), 0),
        find((0, 3), 1),
        find((4, 3), 1).with_symmetry(BoxSymmetry::Diagonal),
        find((5, 5), 4).with_symmetry(BoxSymmetry::FlipX).with_displacement((2, 0)),
    ] {
        assert!(matches!(failure(find), StudyError::Unsuited { .. }));
    }
    let reverse = Reverse::new(&world("1", "life", Edges::Dead)).with_turns(0);
    assert!(matches!(reverse.count(None, go_on), Err(StudyError::Unsuited { .. })));

    let too_fast = find((3, 3), 2).with_displacement((i64::MIN, i64::MAX));
    assert_eq!(too_fast.run(Goal::default(), |_| unreachable!(), go_on).unwrap().found, 0);
}
