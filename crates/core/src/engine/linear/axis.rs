//! One direction of a grid, continued without end so that the rule need not know the border.

use crate::Edges;

#[derive(Clone, Copy)]
enum Beyond {
    /// The grid again and again: a torus.
    Repeated,
    /// A dead line, the grid's mirror image, another dead line, and so on. A symmetric rule adds
    /// the equal cells on both sides of such a line, which therefore stays dead.
    Mirrored,
    /// Dead cells. If the rule looks to one side only, nothing comes back from beyond the other.
    Dead,
}

/// A copy of the grid whose first cell lies at `start`.
pub(super) struct Image {
    pub(super) start: i64,
    pub(super) is_mirrored: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Axis {
    len: i64,
    beyond: Beyond,
    /// How far away the neighbours lie, reduced so that it stays small.
    reach: i64,
}

impl Axis {
    /// `sides` say which cells the rule adds of the lines before and after a cell. `None` if there
    /// is no way to continue the grid.
    pub(super) fn new(len: usize, edges: Edges, sides: [[bool; 3]; 2]) -> Option<Self> {
        let beyond = match edges {
            Edges::Wrap => Beyond::Repeated,
            Edges::Dead if sides.contains(&[false; 3]) => Beyond::Dead,
            Edges::Dead if sides[0] == sides[1] => Beyond::Mirrored,
            _ => return None,
        };
        Some(Self { len: len as i64, beyond, reach: 1 })
    }

    /// The same axis with the neighbours twice as far away.
    pub(super) fn doubled(self) -> Self {
        let reach = 2 * self.reach;
        Self { reach: self.period().map_or(reach.min(self.len), |period| reach % period), ..self }
    }

    /// The copies of the grid that together put on each cell its neighbour on one `side`: -1 or 1,
    /// or 0 for the cell itself.
    pub(super) fn images(self, side: i64) -> impl Iterator<Item = Image> {
        let (distance, period) = (side * self.reach, self.period());
        let start = -period.map_or(distance, |period| distance.rem_euclid(period));
        let plain = |start| Image { start, is_mirrored: false };
        let mirrored = matches!(self.beyond, Beyond::Mirrored)
            .then_some(Image { start: start + self.len + 1, is_mirrored: true });
        let images = [Some(plain(start)), mirrored, period.map(|period| plain(start + period))];
        images.into_iter().flatten().filter(move |image| image.start.abs() < self.len)
    }

    fn period(self) -> Option<i64> {
        match self.beyond {
            Beyond::Repeated => Some(self.len),
            Beyond::Mirrored => Some(2 * (self.len + 1)),
            Beyond::Dead => None,
        }
    }
}
