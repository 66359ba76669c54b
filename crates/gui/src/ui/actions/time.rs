//! The Time menu.

use super::*;

pub(super) const TIME_MENU: &[Group] = &[
    rows(&[RUN, STOP]),
    rows(&[STEP, LEAP, STEP_BACK, RESET, GO_TO]),
    rows(&[FASTER, SLOWER, STEP_SIZE]),
];

fn speed(session: &Session, notches: isize) -> Option<Command> {
    let speed = session.preferences.speed;
    Some(speed.shifted(notches)).filter(|&new| new != speed).map(Command::SetSpeed)
}

pub(in crate::ui) const RUN: Action = Action::new("Run or pause", key(Key::Enter), |session| {
    Some(if session.is_running() { Command::Pause } else { Command::Run })
});
const STOP: Action = Action::new("Stop", key(Key::Escape), |session| {
    (session.is_running() || session.is_stoppable_work()).then_some(Command::Stop)
});
pub(in crate::ui) const STEP: Action = always!("Step", key(Key::Space), Command::Step(1.into()));
const LEAP: Action = Action::new("Step as far as a frame", shift(Key::Space), |session| {
    session.preferences.speed.stride().map(|steps| Command::Step(steps * &session.tab.step))
})
.also(&[key(Key::Tab)]);
pub(in crate::ui) const STEP_BACK: Action =
    Action::new("Step back", key(Key::Backspace), |session| {
        session.can_step_back().then_some(Command::StepBack)
    });
pub(in crate::ui) const RESET: Action = always!("Reset", ctrl(Key::R), Command::Reset);
const GO_TO: Action = always!("Go to turn…", ctrl(Key::G), Command::Show(Dialog::GoTo));
const FASTER: Action = Action::new("Faster", Shortcut::Symbol("+"), |session| speed(session, 1))
    .also(&[Shortcut::Symbol("=")]);
const SLOWER: Action = Action::new("Slower", Shortcut::Symbol("-"), |session| speed(session, -1))
    .also(&[Shortcut::Symbol("_")]);
pub(in crate::ui) const STEP_SIZE: Action =
    always!("Step size…", ctrl_shift(Key::G), Command::Show(Dialog::Step));
