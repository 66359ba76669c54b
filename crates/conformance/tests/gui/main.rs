//! The shared fixtures, through the desktop application. No display is needed.

use std::fmt::Write;
use std::time::{Duration, Instant};

use egui_kittest::Harness;
use egui_kittest::kittest::{NodeT, Queryable};
use gridgame_conformance::Fixture;
use gridgame_core::Settings;
use gridgame_gui::{App, Command, Session, Source, Waker};

/// Calls `is_done` until it is true. The limit only turns a hang into a failure.
fn wait(mut is_done: impl FnMut() -> bool) {
    let began = Instant::now();
    while !is_done() {
        assert!(began.elapsed() < Duration::from_secs(60), "waited in vain");
        std::thread::sleep(Duration::from_micros(200));
    }
}

fn assert_answered(session: &Session, fixture: &Fixture) {
    let (world, name) = (&session.shown().world, &fixture.name);
    assert_eq!(session.dialog(), None, "{name}");
    assert_eq!(*world.turn(), fixture.turns().parse::<gridgame_core::Count>().unwrap(), "{name}");
    assert_eq!(world.to_grid().unwrap().to_rows(), fixture.expected, "{name}");
    assert_eq!(session.matches_expected(), Some(true), "{name}");
}

#[test]
fn a_session_answers_every_fixture() {
    let mut session = Session::new(Waker::new(|| ()), Settings::default(), None);
    for fixture in Fixture::all() {
        session.apply(Command::Open(Source::Text(fixture.to_json())));
        session.apply(Command::GoTo(fixture.turns().parse().unwrap()));
        wait(|| {
            session.poll();
            !session.is_busy()
        });
        assert_answered(&session, &fixture);
    }
}

struct Window(Harness<'static, Option<App>>);

impl Window {
    fn new() -> Self {
        let show = |ui: &mut egui::Ui, app: &mut Option<App>| {
            app.get_or_insert_with(|| App::new(ui.ctx(), Settings::default(), None)).frame(ui);
        };
        Self(Harness::builder().with_size([1280.0, 800.0]).build_ui_state(show, None))
    }

    fn app(&mut self) -> &mut App {
        self.0.state_mut().as_mut().unwrap()
    }

    fn settle(&mut self) {
        wait(|| {
            self.0.step();
            !self.app().session().is_busy()
        });
    }

    fn click(&mut self, label: &str) {
        self.0.get_by_label(label).click();
        self.settle();
        self.0.step();
    }

    /// What a screen reader is told, a line for each control.
    fn read_aloud(&self) -> Vec<String> {
        let lines = self.0.root().children_recursive().filter_map(|node| {
            let node = node.accesskit_node();
            let toggled = node
                .toggled()
                .filter(|&toggled| toggled == egui::accesskit::Toggled::True)
                .map(|_| "(on)".to_owned());
            let words: Vec<_> =
                [node.label(), node.value(), toggled].into_iter().flatten().collect();
            let is_control = node.role() != egui::Role::TextRun && !words.is_empty();
            is_control.then(|| format!("{:?}: {}", node.role(), words.join(" ")))
        });
        lines.collect()
    }
}

#[test]
fn the_window_tells_the_published_example() {
    let mut window = Window::new();
    window.click("Step");
    window.click("Step");
    insta::assert_snapshot!("example_at_turn_2", window.read_aloud().join("\n"));
}

#[test]
fn the_go_button_answers_every_built_in_example() {
    let (mut window, fixtures, mut told) = (Window::new(), Fixture::all(), String::new());
    for (index, example) in gridgame_formats::fixtures().enumerate() {
        let fixture = fixtures
            .iter()
            .find(|fixture| Some(&fixture.name) == example.details.name.as_ref())
            .unwrap();
        window.app().apply(Command::Open(Source::Example(index)));
        window.settle();
        window.click("Go");
        assert_answered(window.app().session(), fixture);

        let lines = window.read_aloud();
        let said = |start: &str| {
            lines
                .iter()
                .find_map(|line| {
                    line.strip_prefix("Label: ").filter(|text| text.starts_with(start))
                })
                .unwrap()
        };
        writeln!(
            told,
            "{}: {}; {}; {}",
            fixture.name,
            said("Turn "),
            said("Population "),
            said("Matches ")
        )
        .unwrap();
    }
    insta::assert_snapshot!("examples", told);
}
