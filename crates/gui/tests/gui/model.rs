//! Random commands go to a session and to a plain model of one, which plays turns with the naive
//! reference and keeps a full copy of itself for every step of the undo history.

use gridgame_conformance::Dice;
use gridgame_conformance::reference::{self, Automaton, Field, Space, States};
use gridgame_core::{Rect, Transform};
use gridgame_gui::{Command, Session, Soup};

use crate::support::*;

const SIDE: usize = 9;
const TWO_STATES: [&str; 5] = ["B3/S23", "B35/S35", "B36/S23", "B2-a/S12", "B34/S034"];
const EVERY_FAMILY: [&str; 7] = [
    "B3/S345/6",
    "B3/S23",
    "B2/S/3",
    "LifeHistory",
    "WireWorld",
    "B3/S23/200",
    "R2,C3,M1,S5..9,B6..8,NM",
];
const SPACES: [Space; 5] = [
    Space::Bounded(SIDE as i64, SIDE as i64, reference::Edges::Dead),
    Space::Bounded(SIDE as i64, SIDE as i64, reference::Edges::Wrap),
    Space::Open,
    Space::Rows(SIDE as i64, true),
    Space::Columns(SIDE as i64, false),
];

fn automaton(rule: &str) -> Automaton {
    Automaton::parse(rule).unwrap()
}

/// The cells and rule from some turn on.
#[derive(Clone)]
struct Change {
    turn: u64,
    field: Field,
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
        now.field = now.field.after(&automaton(now.rule), self.turn - now.turn);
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
    rules: &'static [&'static str],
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

    /// Sets each cell of `rect` to what `state` makes of the cells as they were.
    fn edit(&mut self, rect: Rect, state: impl Fn(&Field, i64, i64) -> u8) {
        let mut now = self.state.now();
        let before = now.field.clone();
        for (x, y) in (rect.y..rect.bottom() as i64)
            .flat_map(|y| (rect.x..rect.right() as i64).map(move |x| (x, y)))
        {
            now.field.set(x, y, state(&before, x, y));
        }
        self.remember().branch(now);
    }

    /// It is no step if it changes nothing.
    fn fill(&mut self, rect: Rect, state: u8) {
        let field = self.state.now().field;
        if (0..9).any(|cell| field.get(rect.x + cell % 3, rect.y + cell / 3) != state) {
            self.edit(rect, |_, _, _| state);
        }
    }

    fn set_rule(&mut self, rule: &'static str) {
        let State { changes, turn } = &self.state;
        let is_bounded = matches!(changes[0].field.space, Space::Bounded(..));
        let replays = is_bounded && changes.get(1).is_none_or(|second| second.turn > *turn);
        let mut change = if replays { changes[0].clone() } else { self.state.now() };
        if change.rule != rule {
            let (states, has_marks) = (automaton(rule).states(), change.rule == "LifeHistory");
            for ((x, y), state) in change.field.cells.clone() {
                if usize::from(state) >= states {
                    change.field.set(x, y, u8::from(has_marks && [3, 5].contains(&state)));
                }
            }
            change.rule = rule;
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
        let now = self.state.now();
        let pen = dice.size(1..=automaton(now.rule).states() - 1) as u8;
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
                let state = if now.field.get(x, y) == pen { 0 } else { pen };
                self.edit(Rect::new(x, y, 3, 1), |_, _, _| state);
                vec![Command::Draw { path: vec![[x, y], [x + 2, y]], state }, Command::EndGesture]
            }
            7 => {
                self.fill(square, 0);
                vec![select, Command::Clear]
            }
            8 => {
                self.edit(square, |was, column, row| was.get(x + row - y, y + 2 - (column - x)));
                vec![select, Command::Transform(Transform::Clockwise)]
            }
            9 => {
                self.fill(square, pen);
                vec![select, Command::Fill(Soup { density: 1.0, state: Some(pen), seed: 0 })]
            }
            10 => {
                let rule = dice.pick(self.rules);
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

/// A session and its model, on one random start.
fn soup(rules: &'static [&'static str], space: Space, dice: &mut Dice) -> (Session, Oracle) {
    let (rule, states) = (rules[0], automaton(rules[0]).states());
    let mut cell = || if dice.size(0..=4) < 3 { 0 } else { dice.size(1..=states - 1) as u8 };
    let rows: [[u8; SIDE]; SIDE] = std::array::from_fn(|_| std::array::from_fn(|_| cell()));
    let letters = |row: [u8; SIDE]| row.map(|state| char::from(b".ABCDE"[usize::from(state)]));
    let cells = rows.map(|row| String::from_iter(letters(row))).join("$");
    let session =
        opened(&format!("x = {SIDE}, y = {SIDE}, rule = {rule}{}\n{cells}!", space.suffix()));
    // A file's cells are not at the origin along a strip.
    let field = Field { cells: cells_of(&session), space, odd_turn: false };
    assert_eq!(field.cells.len(), rows.as_flattened().iter().filter(|&&state| state > 0).count());
    let state = State { changes: vec![Change { turn: 0, field, rule }], turn: 0 };
    (session, Oracle { state, past: Vec::new(), future: Vec::new(), rules })
}

fn cells_of(session: &Session) -> States {
    let runs = session.universe().runs().unwrap();
    runs.flat_map(|(run, state)| {
        (run.x..).take(run.length as usize).map(move |x| ((x, run.y), state))
    })
    .collect()
}

fn follow(rules: &'static [&'static str], seeds: u64, rounds: usize) {
    for seed in 0..seeds {
        let mut dice = Dice::new(seed);
        let (mut session, mut oracle) =
            soup(rules, SPACES[seed as usize % SPACES.len()], &mut dice);
        for round in 0..rounds {
            // Several at once, as from a user who does not wait for the workers.
            let commands: Vec<_> =
                (0..dice.size(1..=3)).flat_map(|_| oracle.act(&mut dice)).collect();
            session.perform(commands.clone());
            let (Change { turn, field, rule }, place) =
                (oracle.state.now(), format!("seed {seed}, round {round}: {commands:?}"));
            assert_eq!(*session.shown().turn(), turn, "{place}");
            assert_eq!(cells_of(&session), field.cells, "{place}");
            assert_eq!(session.shown().population, field.cells.len() as u64, "{place}");
            assert_eq!(session.universe().automaton(), rule.parse().unwrap(), "{place}");
        }
    }
}

#[test]
fn undo_and_redo_agree_with_the_reference() {
    follow(&TWO_STATES, 25, 50);
}

#[test]
fn so_they_do_with_more_states() {
    follow(&EVERY_FAMILY, 15, 40);
}
