//! How long tracks must hold for them to hold for ever.
//!
//! Draw each track as the segment between its two ends, and call the ends and the crossings
//! *vertices*. After n periods the pattern is this figure, n times as large, and blurred by its own
//! size at period 0. What becomes of a cell in a period depends on the tracks within a fixed radius.
//!
//! Once the figure's narrowest gap is three times that radius, the tracks within the radius of any
//! one cell all pass through one vertex, and no other vertex is that near. Move back with that
//! vertex for a *cycle*, the periods in which it goes a whole number of steps along every track, and
//! the same cells are seen. So each period is predicted rightly if the one a cycle before it was.

use std::f64::consts::SQRT_2;

use super::track::{Track, along, dot, minus};
use crate::Rect;
use crate::geometry::{gcd, lcm};
use crate::study::cycle::{Cell, Offset};

const MAX_CYCLE: u64 = 64;

#[derive(Clone, Copy)]
pub(super) struct Separation {
    /// The tracks hold for ever if they do from this period until a cycle later.
    pub(super) periods: u64,
    pub(super) cycle: u64,
    /// The middle of the pattern at period 0, around which the figure grows.
    pub(super) centre: Cell,
    pub(super) radius: u64,
}

impl Separation {
    /// For tracks whose cells lie in `bounds`, unless none is a stream or the cycle is too long.
    pub(super) fn new(tracks: &[Track], bounds: Rect, period: u64) -> Option<Self> {
        let mut places = Vec::new();
        for track in tracks.iter().filter(|track| track.is_stream()) {
            places.extend(tracks.iter().flat_map(|it| meetings(track, it)).map(|it| (track, it)));
        }
        let mut denominators = places.iter().map(|&(_, (_, whole))| whole as u64);
        let cycle = denominators.try_fold(1, |all, whole| {
            (whole <= MAX_CYCLE).then(|| lcm(all, whole)).filter(|&all| all <= MAX_CYCLE)
        })?;

        // The figure after one cycle, in which every vertex is a whole cell.
        let scaled = |end| along((0, 0), end, cycle as i64);
        let mut segments: Vec<_> = tracks.iter().map(|track| track.ends.map(scaled)).collect();
        let mut vertices = segments.concat();
        for &(track, (part, whole)) in &places {
            let vertex = along(scaled(track.ends[0]), track.step(), part * cycle as i64 / whole);
            if !vertices.contains(&vertex) {
                vertices.push(vertex);
            }
        }
        segments.extend(vertices.iter().map(|&vertex| [vertex; 2]));
        let distances = vertices.iter().flat_map(|&at| segments.iter().map(move |&it| gap(at, it)));
        let (narrowest, widest) = distances
            .filter(|&distance| distance > 0.0)
            .fold((f64::INFINITY, 0.0), |(least, most), it| (it.min(least), it.max(most)));

        // The blur, the reach of light in a period, and what the ends move in a cycle and a period.
        let blur = norm(bounds.width as f64, bounds.height as f64) / 2.0 + 1.0;
        let radius = blur + SQRT_2 * period as f64 + 2.0 * widest;
        (!places.is_empty()).then_some(Self {
            periods: (3.0 * radius * cycle as f64 / narrowest + 1.0) as u64,
            cycle,
            centre: (bounds.x + (bounds.width / 2) as i64, bounds.y + (bounds.height / 2) as i64),
            radius: radius as u64,
        })
    }

    /// The square of the radius around a place.
    pub(super) fn around(&self, (x, y): Cell) -> Rect {
        let radius = self.radius as i64;
        Rect::new(x - radius, y - radius, 2 * self.radius, 2 * self.radius)
    }
}

/// How far along a stream another track crosses it or ends on it, as fractions in lowest terms.
fn meetings(stream: &Track, other: &Track) -> Vec<(i64, i64)> {
    let (step, ends) = (stream.step(), other.ends.map(|end| minus(end, stream.ends[0])));
    let [before, after] = ends.map(|end| cross(step, end));
    let on_line = ends.into_iter().filter(|&end| cross(step, end) == 0);
    let mut places: Vec<_> = on_line.map(|end| (dot(end, step), dot(step, step))).collect();
    if before.signum() * after.signum() < 0 {
        let whole = after - before;
        places.push((cross(ends[0], ends[1]) * whole.signum(), whole.abs()));
    }
    places.retain(|&(part, whole)| (0..=whole).contains(&part));
    for (part, whole) in &mut places {
        let common = gcd(*part as u64, *whole as u64) as i64;
        (*part, *whole) = (*part / common, *whole / common);
    }
    places
}

/// The distance from a point to a segment, which is exactly 0 on it.
fn gap(point: Offset, [from, to]: [Offset; 2]) -> f64 {
    let length = |(dx, dy): Offset| norm(dx as f64, dy as f64);
    let (step, seen) = (minus(to, from), minus(point, from));
    match dot(seen, step) {
        ..=0 => length(seen),
        beyond if beyond >= dot(step, step) => length(minus(point, to)),
        _ => cross(step, seen).abs() as f64 / length(step),
    }
}

fn cross(a: Offset, b: Offset) -> i64 {
    a.0 * b.1 - a.1 * b.0
}

fn norm(x: f64, y: f64) -> f64 {
    (x * x + y * y).sqrt()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Pattern;

    fn separation(ends: &[[Offset; 2]]) -> Option<(u64, u64)> {
        let tracks: Vec<_> =
            ends.iter().map(|&ends| Track { cells: Pattern::new(), ends }).collect();
        Separation::new(&tracks, Rect::new(0, 0, 600, 800), 12).map(|it| (it.periods, it.cycle))
    }

    #[test]
    fn the_cycle_takes_every_vertex_a_whole_number_of_steps() {
        let cycle = |ends: &[_]| separation(ends).map(|(_, cycle)| cycle);
        let stream = [(-3, -3), (1, 1)];
        assert_eq!(cycle(&[[(0, 0); 2], [(3, 3); 2]]), None);
        assert_eq!(cycle(&[stream, [(1, 0); 2], [(3, 3); 2]]), Some(1));
        assert_eq!(cycle(&[stream, [(0, 0); 2]]), Some(4));
        // They cross at (-1, -1): half way along one, and a third of the way along the other.
        assert_eq!(cycle(&[stream, [(-2, 0), (1, -3)]]), Some(6));
    }

    #[test]
    fn the_narrowest_gap_must_open_to_three_times_the_size() {
        // The pattern reaches 500 cells from its middle, and the ship gains 1 a period on the stream.
        let (periods, _) = separation(&[[(0, 0), (6, 0)], [(3, 1); 2]]).unwrap();
        assert!((1500..1700).contains(&periods), "{periods}");
    }
}
