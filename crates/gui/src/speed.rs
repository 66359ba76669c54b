//! How fast a run goes.

use std::time::Duration;

use gridgame_core::Count;
use serde::{Deserialize, Serialize};

use crate::text;

/// The speeds at which every turn is shown, in turns a second.
const RATES: [u32; 6] = [1, 2, 5, 10, 30, 60];

/// The speeds above those, at which a frame leaps two to this power turns.
const LEAPS: [u32; 21] =
    [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 14, 16, 18, 20, 24, 28, 32, 40, 48, 64];

/// The time between the frames of a fast run.
pub(crate) const FRAME: Duration = Duration::from_micros(16_667);

/// A notch on the scale from one turn a second to as fast as the engine goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "usize", into = "usize")]
pub struct Speed(usize);

impl Speed {
    /// One turn a second.
    pub const SLOWEST: Self = Self(0);
    /// Ten turns a second.
    pub(crate) const BRISK: Self = Self(3);
    /// Every turn is shown, sixty times a second.
    pub const SMOOTH: Self = Self(RATES.len() - 1);
    /// As fast as the engine goes.
    pub const FULL: Self = Self(RATES.len() + LEAPS.len());

    /// The speed that is `notches` faster, or the nearest that there is.
    pub fn shifted(self, notches: isize) -> Self {
        self.0.saturating_add_signed(notches).into()
    }

    /// In words, for a run that shows only multiples of `step`.
    pub(crate) fn describe(self, step: &Count) -> String {
        let times = if *step == 1 { String::new() } else { format!("{} × ", text::brief(step)) };
        match self.0.checked_sub(RATES.len()).map(|leap| LEAPS.get(leap)) {
            None if *step == 1 => format!("{}/s", text::counted(RATES[self.0].into(), "turn")),
            None => format!("{times}{}/s", RATES[self.0]),
            Some(Some(&exponent @ ..10)) => format!("Step {times}{}", 1 << exponent),
            Some(Some(exponent)) => format!("Step {times}2^{exponent}"),
            Some(None) => "Full speed".into(),
        }
    }

    /// The steps from one frame to the next. At full speed the engine decides.
    pub(crate) fn stride(self) -> Option<Count> {
        match self.0.checked_sub(RATES.len()) {
            None => Some(1.into()),
            Some(leap) => LEAPS.get(leap).map(|&exponent| Count::power_of_two(exponent)),
        }
    }

    /// The least time from one frame to the next.
    pub(crate) fn interval(self) -> Duration {
        RATES.get(self.0).map_or(FRAME, |&rate| Duration::from_secs(1) / rate)
    }
}

impl Default for Speed {
    fn default() -> Self {
        Self(1)
    }
}

impl From<usize> for Speed {
    fn from(notch: usize) -> Self {
        Self(notch.min(Self::FULL.0))
    }
}

impl From<Speed> for usize {
    fn from(speed: Speed) -> Self {
        speed.0
    }
}
