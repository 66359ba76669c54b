use std::path::Path;
use std::time::{Duration, Instant};

use gridgame_core::{Rect, Rule, Settings, Universe, World};
use gridgame_gui::{Command, Notice, Purpose, Request, Session, Source, Waker};

pub(crate) const GLIDER: &str = "x = 3, y = 3\nbo$2bo$3o!";

/// A rule file under which each cell counts from 1 to 3, again and again.
pub(crate) const COUNTER: &str = "\
@RULE Counter
@TABLE
n_states:4
neighborhood:oneDimensional
symmetries:none
var a={0,1,2,3}
var b={0,1,2,3}
1,a,b,2
2,a,b,3
3,a,b,1
@NAMES
2 two
";

/// Cells for [`COUNTER`].
pub(crate) const COUNTED: &str = "x = 3, y = 1, rule = Counter\nABC!\n";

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
    Command::LookUpRule(text.into())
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
    Command::Draw { path: vec![[x, y]], state: 1 }
}

pub(crate) fn paste(text: &str) -> Command {
    Command::Paste(Source::Text(text.into()))
}

pub(crate) fn select(x: i64, y: i64, width: u64, height: u64) -> Command {
    Command::Select(Some(Rect::new(x, y, width, height)))
}

pub(crate) fn save_as(path: &Path) -> Command {
    Command::UseFile(Purpose::Save, path.into())
}

pub(crate) trait Driven {
    fn poll_until(&mut self, is_done: impl FnMut(&Session) -> bool);
    /// Applies commands with no pause between them, and waits until all is done.
    fn perform(&mut self, commands: impl IntoIterator<Item = Command>);
    fn universe(&self) -> &Universe;
    fn world(&self) -> &World {
        self.universe().world().expect("there should be two states")
    }
    /// The rows with a digit for each state, joined by `/`.
    fn picture(&self) -> String {
        let grid = self.universe().to_grid().unwrap();
        let row = |y| (0..grid.width()).map(|x| grid.get(x, y).to_string()).collect::<String>();
        (0..grid.height()).map(row).collect::<Vec<_>>().join("/")
    }
    /// The warning that is shown, or nothing.
    fn warning(&self) -> &str;
    /// Performs commands, and gives what they put on the clipboard.
    fn copied(&mut self, commands: impl IntoIterator<Item = Command>) -> String;
    /// The titles, with a star before each that is not saved and brackets around the one in front.
    fn tabs(&self) -> String;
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

    fn universe(&self) -> &Universe {
        &self.shown().universe
    }

    #[track_caller]
    fn copied(&mut self, commands: impl IntoIterator<Item = Command>) -> String {
        self.perform(commands);
        match &self.take_requests()[..] {
            [Request::WriteClipboard(text)] => text.clone(),
            others => panic!("{others:?}, and {:?}", self.notice()),
        }
    }

    fn tabs(&self) -> String {
        let tabs = self.tab_titles().enumerate().map(|(index, (title, is_modified))| {
            let title = format!("{}{title}", if is_modified { "*" } else { "" });
            if index == self.front_tab() { format!("[{title}]") } else { title }
        });
        tabs.collect::<Vec<_>>().join(", ")
    }

    fn warning(&self) -> &str {
        match self.notice() {
            Some(Notice::Warning(text)) => text,
            _ => "",
        }
    }
}
