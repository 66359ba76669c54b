//! Random commands go to a session and to a plain model of one, which plays turns with the naive
//! reference and keeps a full copy of itself for every step of the undo history.

use gridgame_conformance::{Dice, Model, reference};
use gridgame_core::{Edges, Rect};
use gridgame_gui::{Command, Session, Shape, Soup, Source, Transform};

use crate::support::*;

const SIDE: usize = 9;
const RULES: [&str; 5] = ["B3/S23", "B35/S35", "B36/S23", "B2-a/S12", "B34/S034"];

/// The cells and rule from some turn on.
#[derive(Clone)]
struct Change {
    turn: u64,
    cells: Model,
    rule: &'static str,
}

#[derive(Clone)]
struct State {
    changes: Vec<Change>,
    turn: u64,
}

impl State {
    fn now(&self) -> Change {
        let mut now = self.changes.iter().rfind(|change| change.turn <= self.turn).unwrap().clone();
        now.cells.advance(self.turn - now.turn);
        Change { turn: self.turn, ..now }
    }

    fn branch(&mut self, change: Change) {
        self.changes.retain(|earlier| earlier.turn < change.turn);
        self.changes.push(change);
    }
}

struct Oracle {
    state: State,
    past: Vec<State>,
    future: Vec<State>,
    is_bounded: bool,
}

impl Oracle {
    fn remember(&mut self) -> &mut State {
        self.past.push(self.state.clone());
        self.future.clear();
        &mut self.state
    }

    fn go_to(&mut self, turn: u64) {
        if turn != self.state.turn {
            self.remember().turn = turn;
        }
    }

    fn reset(&mut self) {
        if self.state.turn > 0 || self.state.changes.len() > 1 {
            self.remember().changes.truncate(1);
            self.state.turn = 0;
        }
    }

    /// Sets each cell of `rect` to what `alive` makes of the cells as they were.
    fn edit(&mut self, rect: Rect, alive: impl Fn(&dyn Fn(i64, i64) -> bool, i64, i64) -> bool) {
        let mut now = self.state.now();
        let before = now.cells.cells();
        for (x, y) in (rect.y..rect.bottom() as i64)
            .flat_map(|y| (rect.x..rect.right() as i64).map(move |x| (x, y)))
        {
            now.cells.set(x, y, alive(&|x, y| before.contains(&(x, y)), x, y));
        }
        self.remember().branch(now);
    }

    fn set_rule(&mut self, rule: &'static str) {
        let State { changes, turn } = &self.state;
        let replays = self.is_bounded && changes.get(1).is_none_or(|second| second.turn > *turn);
        let mut change = if replays { changes[0].clone() } else { self.state.now() };
        if change.rule != rule {
            change.rule = rule;
            change.cells.set_rule(reference::Rule::parse(rule).unwrap());
            self.remember().branch(change);
        }
    }

    fn travel(&mut self, back: bool) {
        let (from, to) = if back {
            (&mut self.past, &mut self.future)
        } else {
            (&mut self.future, &mut self.past)
        };
        to.extend(from.pop().map(|state| std::mem::replace(&mut self.state, state)));
    }

    /// Does something at random, and returns the commands that ask a session for the same.
    fn act(&mut self, dice: &mut Dice) -> Vec<Command> {
        let [x, y] = [0; 2].map(|_| dice.size(0..=SIDE - 3) as i64);
        let (square, turn) = (Rect::new(x, y, 3, 3), self.state.turn);
        let select = Command::Select(Some(square));
        match dice.size(0..=15) {
            0..=2 => {
                let turns = dice.size(1..=4) as u64;
                self.go_to(turn + turns);
                vec![Command::Step(turns.into())]
            }
            3 => {
                self.go_to(turn.saturating_sub(1));
                vec![Command::StepBack]
            }
            4 => {
                let turn = dice.size(0..=15) as u64;
                self.go_to(turn);
                vec![go_to(turn)]
            }
            5 => {
                self.reset();
                vec![Command::Reset]
            }
            6 => {
                let alive = !self.state.now().cells.cells().contains(&(x, y));
                self.edit(Rect::new(x, y, 3, 1), |_, _, _| alive);
                vec![Command::Draw { path: vec![[x, y], [x + 2, y]], alive }, Command::EndGesture]
            }
            7 => {
                self.edit(square, |_, _, _| false);
                vec![select, Command::Clear]
            }
            8 => {
                self.edit(square, |was, column, row| was(x + row - y, y + 2 - (column - x)));
                vec![select, Command::Transform(Transform::Clockwise)]
            }
            9 => {
                self.edit(square, |_, _, _| true);
                vec![select, Command::Fill(Soup { density: 1.0, seed: 0 })]
            }
            10 => {
                let rule = dice.pick(&RULES);
                self.set_rule(rule);
                vec![set_rule(rule)]
            }
            roll => {
                self.travel(roll <= 13);
                vec![if roll <= 13 { Command::Undo } else { Command::Redo }]
            }
        }
    }
}

fn soup(edges: Edges, seed: u64) -> Session {
    let mut blank = example();
    let shape = Shape { size: Some((SIDE, SIDE)), edges };
    let all = Rect::new(0, 0, SIDE as u64, SIDE as u64);
    blank.perform([
        Command::Open(Source::New(shape, rule(RULES[0]))),
        Command::Select(Some(all)),
        Command::Fill(Soup { density: 0.4, seed }),
    ]);
    let mut text = Vec::new();
    gridgame_formats::Document::new(blank.world().clone())
        .write(gridgame_formats::Format::Rle, &mut text)
        .unwrap();
    opened(&String::from_utf8(text).unwrap())
}

#[test]
fn undo_and_redo_agree_with_the_reference() {
    for seed in 0..24 {
        let mut dice = Dice::new(seed);
        let edges = [Edges::Dead, Edges::Wrap, Edges::Open][seed as usize % 3];
        let mut session = soup(edges, seed);
        let start = Change { turn: 0, cells: Model::of(session.world()), rule: RULES[0] };
        let state = State { changes: vec![start], turn: 0 };
        let mut oracle =
            Oracle { state, past: Vec::new(), future: Vec::new(), is_bounded: edges.is_bounded() };
        for round in 0..50 {
            // Several at once, as from a user who does not wait for the workers.
            let commands: Vec<_> =
                (0..dice.size(1..=3)).flat_map(|_| oracle.act(&mut dice)).collect();
            session.perform(commands.clone());
            let (expected, place) =
                (oracle.state.now(), format!("seed {seed}, round {round}: {commands:?}"));
            assert_eq!(expected.cells.difference(session.world()), None, "{place}");
            assert_eq!(session.shown().population, expected.cells.cells().len() as u64, "{place}");
            assert_eq!(session.world().rule(), rule(expected.rule), "{place}");
        }
    }
}
