use std::path::Path;
use std::time::{Duration, Instant};

use gridgame_core::{Rule, Settings, World};
use gridgame_gui::{Command, Session, Source, Waker};

pub(crate) const GLIDER: &str = "x = 3, y = 3\nbo$2bo$3o!";

/// Calls `is_done` until it is true. The limit only turns a hang into a failure.
#[track_caller]
pub(crate) fn wait(mut is_done: impl FnMut() -> bool) {
    let began = Instant::now();
    while !is_done() {
        assert!(began.elapsed() < Duration::from_secs(60), "waited in vain");
        std::thread::sleep(Duration::from_micros(200));
    }
}

pub(crate) fn example() -> Session {
    Session::new(Waker::new(|| ()), Settings::default(), None)
}

pub(crate) fn kept_in(folder: &Path) -> Session {
    Session::new(Waker::new(|| ()), Settings::default(), Some(folder))
}

pub(crate) fn opened(text: &str) -> Session {
    let mut session = example();
    session.perform([Command::Open(Source::Text(text.into()))]);
    assert_eq!(session.dialog(), None);
    session
}

pub(crate) fn set_rule(text: &str) -> Command {
    Command::SetRule(text.parse().unwrap())
}

pub(crate) fn rule(text: &str) -> Rule {
    text.parse().unwrap()
}

pub(crate) fn go_to(turn: u64) -> Command {
    Command::GoTo(turn.into())
}

pub(crate) fn step() -> Command {
    Command::Step(1.into())
}

pub(crate) fn dot(x: i64, y: i64) -> Command {
    Command::Draw { path: vec![[x, y]], alive: true }
}

/// The rows, joined by `/`.
pub(crate) fn picture(world: &World) -> String {
    world.to_grid().unwrap().to_string().replace('\n', "/")
}

pub(crate) trait Driven {
    fn poll_until(&mut self, is_done: impl FnMut(&Session) -> bool);
    /// Applies commands with no pause between them, and waits until all is done.
    fn perform(&mut self, commands: impl IntoIterator<Item = Command>);
    fn world(&self) -> &World;
    fn picture(&self) -> String {
        picture(self.world())
    }
}

impl Driven for Session {
    #[track_caller]
    fn poll_until(&mut self, mut is_done: impl FnMut(&Session) -> bool) {
        wait(|| {
            self.poll();
            is_done(self)
        });
    }

    #[track_caller]
    fn perform(&mut self, commands: impl IntoIterator<Item = Command>) {
        commands.into_iter().for_each(|command| self.apply(command));
        self.poll_until(|session| !session.is_busy());
    }

    fn world(&self) -> &World {
        &self.shown().world
    }
}
