//! A run as a looping GIF.

use std::io::{self, Write};
use std::ops::ControlFlow;

use gridgame_core::{AdvanceError, Count, Progress, Universe, World};

use super::palette::{ACCENT, ACCENTS, DEAD, Palette, UNCHANGED};
use super::view::{View, union};
use super::{Colour, MAX_FRAMES, PictureError, Style, check_memory};

/// The most steps into which a run is cut unless told otherwise.
const DEFAULT_STEPS: u64 = 250;

/// Which turns an animation shows, and how.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Animation {
    /// The turns to play. The first frame shows the start, and the last this turn, unless it
    /// has the cells of the start, which the loop shows next anyway.
    pub turns: Count,
    /// The turns between frames, at least one. `None` takes the least power of two that keeps the
    /// frames to 251.
    pub turns_per_frame: Option<Count>,
    /// From 1 to 50. A GIF counts in hundredths of a second, so it is met only roughly.
    pub frames_per_second: u32,
    /// The colour in which a cell that has died fades away, if any.
    pub trail: Option<Colour>,
}

impl Animation {
    /// An animation of `turns` at ten frames a second.
    pub fn new(turns: impl Into<Count>) -> Self {
        Self { turns: turns.into(), turns_per_frame: None, frames_per_second: 10, trail: None }
    }

    /// The turns before each frame.
    fn steps(&self) -> Result<Vec<Count>, PictureError> {
        let divided_up = |by: &Count| (&self.turns + by).saturating_sub(&1.into()) / by;
        // HashLife leaps a power of two at once, and such a step keeps blinkers from flickering.
        let least = divided_up(&DEFAULT_STEPS.into()).saturating_sub(&1.into());
        let default = Count::power_of_two(least.as_big().bits() as u32);
        let step = self.turns_per_frame.clone().unwrap_or(default).max(1.into());
        let frames = divided_up(&step) + 1;
        let Some(count @ ..=MAX_FRAMES) = frames.to_u64() else {
            return Err(PictureError::Frames { frames });
        };
        let turn = |frame: u64| (&step * frame).min(self.turns.clone());
        let before = |frame: u64| turn(frame).saturating_sub(&turn(frame.saturating_sub(1)));
        Ok((0..count).map(before).collect())
    }
}

/// How far [`write_gif`] has come.
#[derive(Clone, Debug)]
pub struct AnimationProgress(Progress);

impl AnimationProgress {
    /// The turns that are done. Where the run is played twice, each counts half.
    pub fn done(&self) -> &Count {
        self.0.done()
    }

    /// The turns of the animation.
    pub fn total(&self) -> &Count {
        self.0.total()
    }

    /// The completed share, from 0 to 1.
    pub fn fraction(&self) -> f64 {
        self.0.fraction()
    }
}

impl AsRef<Progress> for AnimationProgress {
    fn as_ref(&self) -> &Progress {
        &self.0
    }
}

/// Writes the run from the world's present turn as a GIF that loops for ever.
///
/// On the open plane the run is played twice, first to find a viewport that holds every frame,
/// unless the style has one. `observer` is asked at least once a frame whether to go on.
pub fn write_gif(
    world: &World,
    animation: &Animation,
    style: &Style,
    out: impl Write,
    observer: impl FnMut(&AnimationProgress) -> ControlFlow<()>,
) -> Result<(), PictureError> {
    write_universe_gif(&world.clone().into(), animation, style, out, observer)
}

/// Like [`write_gif`], with each state in [its colour](super::state_colours). A trail follows the
/// cells that return to state 0.
pub fn write_universe_gif(
    universe: &Universe,
    animation: &Animation,
    style: &Style,
    out: impl Write,
    observer: impl FnMut(&AnimationProgress) -> ControlFlow<()>,
) -> Result<(), PictureError> {
    let fixed = View::fixed(universe, style).transpose()?;
    let mut frames = Frames {
        steps: animation.steps()?,
        total: &animation.turns,
        passes: if fixed.is_some() { 1 } else { 2 },
        played: Count::ZERO,
        observer,
    };
    let view = match fixed {
        Some(view) => view,
        None => frames.view_of_all(universe, style)?,
    };

    // The last frame, this one, their difference, its pixels, and those packed.
    check_memory((view.width, view.height), 5)?;

    let palette = Palette::new(&universe.automaton(), style);
    let dead = palette.colour(DEAD);
    let fading = |trail| {
        let share = |age| 0.75 * (1.0 - f32::from(age) / f32::from(ACCENTS)).powi(2);
        (0..ACCENTS).map(move |age| dead.towards(trail, share(age)))
    };
    let palette = palette.with_accents(animation.trail.into_iter().flat_map(fading));
    let (width, height) = (view.width as u16, view.height as u16);
    let mut encoder =
        gif::Encoder::new(out, width, height, &palette.to_bytes()).map_err(failure)?;
    encoder.set_repeat(gif::Repeat::Infinite).map_err(failure)?;

    let delay = (100.0 / animation.frames_per_second.clamp(1, 50) as f32).round() as u16;
    let mut shown = Vec::new();
    frames.play(universe, |universe| {
        let mut inks = view.inks(universe, &palette)?;
        if animation.trail.is_some() {
            add_trail(&mut inks, &shown);
        }
        let frame = gif::Frame {
            delay,
            width,
            height,
            transparent: (!shown.is_empty()).then_some(UNCHANGED),
            buffer: changes(view, &shown, &inks).into(),
            ..gif::Frame::default()
        };
        shown = inks;
        encoder.write_frame(&frame).map_err(failure)
    })?;
    Ok(encoder.into_inner().map_err(failure)?.flush()?)
}

struct Frames<'a, F> {
    steps: Vec<Count>,
    total: &'a Count,
    passes: u64,
    played: Count,
    observer: F,
}

impl<F: FnMut(&AnimationProgress) -> ControlFlow<()>> Frames<'_, F> {
    /// The view that holds every frame.
    fn view_of_all(&mut self, start: &Universe, style: &Style) -> Result<View, PictureError> {
        let mut life = None;
        self.play(start, |universe| {
            life = life.take().into_iter().chain(universe.bounds()).reduce(union);
            // A picture that is too large already will not get smaller.
            View::around(life.clone(), start.edges(), style).map(drop)
        })?;
        View::around(life, start.edges(), style)
    }

    fn play(
        &mut self,
        start: &Universe,
        mut show: impl FnMut(&Universe) -> Result<(), PictureError>,
    ) -> Result<(), PictureError> {
        let mut universe = start.clone();
        for (frame, step) in self.steps.iter().enumerate() {
            let mut report = |done: &Count| {
                let done = (&self.played + done) / self.passes;
                (self.observer)(&AnimationProgress(Progress::new(done, self.total)))
            };
            universe.advance_with(step, |progress| report(progress.done()))?;
            if report(step).is_break() {
                return Err(AdvanceError::Stopped.into());
            }
            self.played += step;
            let closes_loop = frame > 0 && frame + 1 == self.steps.len();
            if !(closes_loop && universe.same_cells(start)) {
                show(&universe)?;
            }
        }
        Ok(())
    }
}

fn add_trail(inks: &mut [u8], before: &[u8]) {
    const LAST: u8 = ACCENT + ACCENTS - 1;
    for (ink, &before) in inks.iter_mut().zip(before).filter(|(ink, _)| **ink == DEAD) {
        *ink = match before {
            DEAD | LAST => DEAD,
            ACCENT..LAST => before + 1,
            _ => ACCENT,
        };
    }
}

/// The pixels of a frame. Blocks that stay as they were are left transparent, which packs better.
fn changes(view: View, shown: &[u8], inks: &[u8]) -> Vec<u8> {
    if shown.is_empty() {
        return view.paint(inks).pixels;
    }
    let change = |(&before, &now)| if before == now { UNCHANGED } else { now };
    let changed: Vec<_> = shown.iter().zip(inks).map(change).collect();
    view.paint_over(UNCHANGED, &changed).pixels
}

fn failure(error: gif::EncodingError) -> PictureError {
    match error {
        gif::EncodingError::Io(error) => error.into(),
        error => io::Error::other(error).into(),
    }
}
