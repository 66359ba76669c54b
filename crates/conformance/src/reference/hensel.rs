//! The shapes that Hensel's letters name.

/// Each letter's shapes, rows top to bottom. A shape stands for all its rotations and reflections.
#[rustfmt::skip]
const SHAPES: [(char, &str); 13] = [
    ('a', "            oo./.x./... oo./ox./... ooo/ox./... ooo/ox./o.. ooo/oxo/o..            "),
    ('c', "o../.x./... o.o/.x./... o.o/.x./o.. o.o/.x./o.o oo./oxo/.o. ooo/oxo/.o. ooo/oxo/oo."),
    ('e', ".o./.x./... .o./ox./... .o./oxo/... .o./oxo/.o. ooo/.x./o.o ooo/ox./o.o ooo/oxo/o.o"),
    ('i', "            .o./.x./.o. ooo/.x./... oo./.x./oo. ooo/oxo/... ooo/.x./ooo            "),
    ('j', "                        oo./.xo/... oo./.xo/.o. ooo/ox./..o                        "),
    ('k', "            o../.xo/... o../.xo/.o. oo./.xo/o.. oo./.xo/o.o ooo/ox./.oo            "),
    ('n', "            o../.x./..o oo./.x./o.. ooo/.x./o.. ooo/ox./.o. oo./oxo/.oo            "),
    ('q', "                        oo./.x./..o oo./ox./..o oo./oxo/..o                        "),
    ('r', "                        oo./.x./.o. oo./oxo/... ooo/.x./oo.                        "),
    ('t', "                                    ooo/.x./.o.                                    "),
    ('w', "                                    oo./.xo/..o                                    "),
    ('y', "                        o.o/.x./.o. oo./.x./o.o oo./.xo/oo.                        "),
    ('z', "                                    oo./.x./.oo                                    "),
];

/// Where each place of the turned, or the mirrored, window comes from.
const TURN: [usize; 9] = [6, 3, 0, 7, 4, 1, 8, 5, 2];
const MIRROR: [usize; 9] = [2, 1, 0, 5, 4, 3, 8, 7, 6];

/// The letters that may follow `count`.
pub(crate) fn letters(count: u32) -> impl Iterator<Item = char> {
    shapes().filter(move |(_, shape)| shape.count_ones() == count).map(|(letter, _)| letter)
}

/// Whether `letter` names the live cells of `neighbours`.
pub(super) fn has_shape(neighbours: u16, letter: char) -> bool {
    let turns = std::iter::successors(Some(neighbours), |&view| Some(moved(view, TURN)));
    let views: Vec<u16> = turns.take(4).flat_map(|view| [view, moved(view, MIRROR)]).collect();
    shapes().any(|(name, shape)| name == letter && views.contains(&shape))
}

fn shapes() -> impl Iterator<Item = (char, u16)> {
    let window = |picture: &str| {
        let places = picture.chars().filter(|&place| place != '/');
        places.fold(0, |window, place| 2 * window + u16::from(place == 'o'))
    };
    SHAPES.iter().flat_map(move |&(letter, pictures)| {
        let pictures = pictures.split_whitespace();
        pictures.map(move |picture| (letter, window(picture)))
    })
}

fn moved(window: u16, sources: [usize; 9]) -> u16 {
    let cells = sources.map(|source| window >> (8 - source) & 1);
    cells.iter().fold(0, |window, cell| 2 * window + cell)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_arrangement_of_one_to_seven_neighbours_has_exactly_one_letter() {
        for neighbours in (0..512u16).filter(|window| window & 16 == 0) {
            let count = neighbours.count_ones();
            let names = letters(count).filter(|&letter| has_shape(neighbours, letter));
            let expected = usize::from((1..=7).contains(&count));
            assert_eq!(names.count(), expected, "{neighbours:09b}");
        }
    }
}
