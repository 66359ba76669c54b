//! How long the UI thread takes for a frame, and how soon Stop takes effect, while a 4096x4096 soup
//! runs at full speed.
//!
//! A frame is input, layout and tessellation at 1280x800: all but the graphics driver's work.

use std::thread::sleep;
use std::time::{Duration, Instant};

use egui::{Context, Event, Key, Modifiers, RawInput, Rect, pos2};
use gridgame_core::Settings;
use gridgame_gui::{App, Command, Source, Speed};

const FRAME: Duration = Duration::from_micros(16_667);
const FRAMES: usize = 600;
const STOPS: usize = 20;

struct Window {
    context: Context,
    app: App,
}

impl Window {
    /// Draws a frame, and returns how long that took.
    fn draw(&mut self, events: Vec<Event>) -> Duration {
        let screen_rect = Some(Rect::from_min_max(pos2(0.0, 0.0), pos2(1280.0, 800.0)));
        let began = Instant::now();
        let mut output = self.context.run_ui(
            RawInput {
                screen_rect,
                events,
                ..RawInput::default()
            },
            |ui| self.app.frame(ui),
        );
        std::hint::black_box(
            self.context
                .tessellate(output.shapes, output.pixels_per_point),
        );
        output.textures_delta.clear();
        began.elapsed()
    }

    /// Draws frames at sixty a second.
    fn play(&mut self, frames: usize) -> Vec<Duration> {
        (0..frames)
            .map(|_| {
                let took = self.draw(Vec::new());
                sleep(FRAME.saturating_sub(took));
                took
            })
            .collect()
    }

    /// The time from Esc until the simulation's thread has ended.
    fn stop(&mut self) -> Duration {
        let key = |pressed| Event::Key {
            key: Key::Escape,
            physical_key: None,
            pressed,
            repeat: false,
            modifiers: Modifiers::NONE,
        };
        let began = Instant::now();
        self.draw(vec![key(true), key(false)]);
        while self.app.session().is_simulating() {
            sleep(Duration::from_micros(100));
        }
        began.elapsed()
    }
}

fn report(name: &str, mut times: Vec<Duration>) {
    times.sort();
    let at = |percent: usize| times[(times.len() - 1) * percent / 100].as_secs_f64() * 1e3;
    println!(
        "{name:28} median {:6.2} ms   99th percentile {:6.2} ms   longest {:6.2} ms",
        at(50),
        at(99),
        at(100)
    );
}

fn main() {
    // `cargo test --all-targets` starts this too, without the flag.
    if !std::env::args().any(|argument| argument == "--bench") {
        return;
    }
    let context = Context::default();
    let mut window = Window {
        app: App::new(&context, Settings::default(), None),
        context,
    };
    window
        .app
        .apply(Command::Open(Source::Pattern("Huge soup")));
    window.app.apply(Command::SetSpeed(Speed::FULL));
    while window.app.session().is_busy() {
        window.play(1);
    }

    window.app.apply(Command::Run);
    let began = Instant::now();
    report("frame at full speed", window.play(FRAMES));
    let rate = window.app.session().shown().turn().to_f64() / began.elapsed().as_secs_f64();
    println!("{:28} {rate:.0} turns a second", "simulation meanwhile");

    let far = "10^12".parse().expect("it is a number");
    for (name, command) in [
        ("Stop at full speed", Command::Run),
        ("Stop on the way to 10^12", Command::GoTo(far)),
    ] {
        let stops = (0..STOPS).map(|_| {
            window.app.apply(Command::Reset);
            window.app.apply(command.clone());
            window.play(12);
            window.stop()
        });
        report(name, stops.collect());
    }
}
