//! The colours that a picture is drawn in. An *ink* is an index into them.

use super::{Colour, Style};

pub(super) const DEAD: u8 = 0;

/// The inks from 1 up to this one show ever denser life.
pub(super) const ALIVE: u8 = 64;

/// The first of [`ACCENTS`] inks that each kind of picture uses as it likes.
pub(super) const ACCENT: u8 = ALIVE + 1;
pub(super) const ACCENTS: u8 = 12;

pub(super) const LINE: u8 = ACCENT + ACCENTS;

/// In a frame of an animation: as in the frame before.
pub(super) const UNCHANGED: u8 = LINE + 1;

/// How bright a pixel with one live cell among many is, so that a lone glider still shows.
const FAINTEST: f32 = 0.3;

pub(super) struct Palette([Colour; UNCHANGED as usize + 1]);

impl Palette {
    pub(super) fn new(&Style { dead, alive, .. }: &Style) -> Self {
        Self(std::array::from_fn(|ink| match ink as u8 {
            ink @ 1..=ALIVE => {
                let share = f32::from(ink) / f32::from(ALIVE);
                dead.towards(alive, FAINTEST + (1.0 - FAINTEST) * share)
            }
            LINE => dead.towards(alive, 0.1),
            _ => dead,
        }))
    }

    pub(super) fn with_accents(mut self, accents: impl IntoIterator<Item = Colour>) -> Self {
        let slots = &mut self.0[ACCENT.into()..LINE.into()];
        for (slot, accent) in slots.iter_mut().zip(accents) {
            *slot = accent;
        }
        self
    }

    pub(super) fn colour(&self, ink: u8) -> Colour {
        self.0[usize::from(ink)]
    }

    pub(super) fn to_bytes(&self) -> Vec<u8> {
        self.0.iter().flat_map(|colour| colour.0).collect()
    }
}

/// The ink for a density from 0 to 255. The root spreads out the low densities, which most
/// patterns have.
pub(super) fn ink_for(density: u8) -> u8 {
    ((f32::from(density) / 255.0).cbrt() * f32::from(ALIVE)).round() as u8
}
