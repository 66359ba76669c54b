//! How fast a spaceship goes.

use std::fmt;

use crate::geometry::gcd;

/// A velocity in lowest terms. It prints as a share of c, one cell a turn: `c/4 diagonal`,
/// `2c/5 orthogonal`, `(2,1)c/6 oblique`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Speed {
    displacement: (i64, i64),
    turns: u64,
}

impl Speed {
    pub(super) fn new((dx, dy): (i64, i64), period: u64) -> Self {
        let common = gcd(gcd(dx.unsigned_abs(), dy.unsigned_abs()), period);
        Self { displacement: (dx / common as i64, dy / common as i64), turns: period / common }
    }

    /// The cells travelled rightwards and downwards in [`turns`](Self::turns).
    pub fn displacement(&self) -> (i64, i64) {
        self.displacement
    }

    /// The fewest turns in which the displacement is whole. It divides the period.
    pub fn turns(&self) -> u64 {
        self.turns
    }

    pub(super) fn is_moving(&self) -> bool {
        self.displacement != (0, 0)
    }
}

impl fmt::Display for Speed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (dx, dy) = (self.displacement.0.abs(), self.displacement.1.abs());
        let (major, minor) = (dx.max(dy), dx.min(dy));
        let direction = match minor {
            0 => "orthogonal",
            _ if minor == major => "diagonal",
            _ => return write!(f, "({major},{minor})c/{} oblique", self.turns),
        };
        match (major, self.turns) {
            (1, 1) => write!(f, "c {direction}"),
            (1, turns) => write!(f, "c/{turns} {direction}"),
            (cells, turns) => write!(f, "{cells}c/{turns} {direction}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn speeds_are_written_as_usual() {
        for (displacement, period, text) in [
            ((-1, 1), 4, "c/4 diagonal"),
            ((0, -2), 4, "c/2 orthogonal"),
            ((2, 0), 5, "2c/5 orthogonal"),
            ((3, 0), 3, "c orthogonal"),
            ((-1, 2), 6, "(2,1)c/6 oblique"),
        ] {
            assert_eq!(Speed::new(displacement, period).to_string(), text);
        }
    }
}
