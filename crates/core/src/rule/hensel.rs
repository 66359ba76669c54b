//! Hensel's letters, which tell apart the shapes that a number of live neighbours can take.

use super::Rule;

/// Every letter, in alphabetical order. A set of letters has bit n for the nth of them.
pub(super) const LETTERS: &str = "aceijknqrtwyz";

/// One window of each shape with up to four neighbours. Five to seven are the complements of three
/// to one.
#[rustfmt::skip]
const SHAPES: [(u8, u16); 31] = [
    (b'c', 0b100_000_000), (b'e', 0b010_000_000),

    (b'a', 0b110_000_000), (b'c', 0b101_000_000), (b'e', 0b010_100_000), (b'i', 0b010_000_010),
    (b'k', 0b100_001_000), (b'n', 0b100_000_001),

    (b'a', 0b110_100_000), (b'c', 0b101_000_100), (b'e', 0b010_101_000), (b'i', 0b111_000_000),
    (b'j', 0b110_001_000), (b'k', 0b100_001_010), (b'n', 0b110_000_100), (b'q', 0b110_000_001),
    (b'r', 0b110_000_010), (b'y', 0b101_000_010),

    (b'a', 0b111_100_000), (b'c', 0b101_000_101), (b'e', 0b010_101_010), (b'i', 0b110_000_110),
    (b'j', 0b110_001_010), (b'k', 0b110_001_100), (b'n', 0b111_000_100), (b'q', 0b110_100_001),
    (b'r', 0b110_101_000), (b't', 0b111_000_010), (b'w', 0b110_001_001), (b'y', 0b110_000_101),
    (b'z', 0b110_000_011),
];

const NEIGHBOURS: u16 = 0x1ff & !Rule::CENTRE;

/// For each window, the set that holds just its letter.
static LETTER_OF_WINDOW: std::sync::LazyLock<[u16; 512]> = std::sync::LazyLock::new(|| {
    // Counts 0 and 8 have one shape and no letter for it, so any bit will do.
    let mut letters = [1; 512];
    for (letter, shape) in SHAPES {
        let complement = (shape.count_ones() < 4).then_some(shape ^ NEIGHBOURS);
        for window in [shape].into_iter().chain(complement).flat_map(images) {
            letters[usize::from(window)] = set_of(letter.into());
        }
    }
    letters
});

/// A window's rotations and reflections.
fn images(window: u16) -> impl Iterator<Item = u16> {
    (0..8).map(move |symmetry| {
        let live = (0..9).filter(|cell| window >> cell & 1 == 1);
        live.fold(0, |image, cell| {
            let flipped = |at: u16, flip: u16| if symmetry & flip == 0 { at } else { 2 - at };
            let (x, y) = (flipped(cell % 3, 1), flipped(cell / 3, 2));
            image | 1 << if symmetry < 4 { 3 * y + x } else { 3 * x + y }
        })
    })
}

/// The set of one letter, or the empty set if `symbol` is none.
pub(super) fn set_of(symbol: char) -> u16 {
    LETTERS.find(symbol).map_or(0, |index| 1 << index)
}

/// The letters of a set, in alphabetical order.
pub(super) fn spelt(set: u16) -> String {
    let in_set = |&letter: &char| set & set_of(letter) != 0;
    LETTERS.chars().filter(in_set).collect()
}

/// The set of every shape that `count` neighbours can take.
pub(super) fn all_shapes(count: usize) -> u16 {
    SHAPES
        .iter()
        .filter(|(_, shape)| shape.count_ones() as usize == count.min(8 - count))
        .fold(0, |set, &(letter, _)| set | set_of(letter.into()))
        .max(1)
}

/// An isotropic rule: for birth and then survival, the shapes of each count that give a live cell.
#[derive(Clone, Copy, Default)]
pub(super) struct Isotropic(pub(super) [[u16; 9]; 2]);

impl Isotropic {
    /// The shapes of `rule`, unless turning or mirroring a window can change what becomes of it.
    pub(super) fn of(rule: &Rule) -> Option<Self> {
        let mut shapes = Self::default();
        for window in (0..512).filter(|&window| rule.next(window)) {
            let (state, count, letter) = classify(window);
            shapes.0[state][count] |= letter;
        }
        (0..512).all(|window| shapes.next(window) == rule.next(window)).then_some(shapes)
    }

    pub(super) fn next(&self, window: u16) -> bool {
        let (state, count, letter) = classify(window);
        self.0[state][count] & letter != 0
    }
}

fn classify(window: u16) -> (usize, usize, u16) {
    let neighbours = window & NEIGHBOURS;
    (
        usize::from(window & Rule::CENTRE != 0),
        neighbours.count_ones() as usize,
        LETTER_OF_WINDOW[usize::from(neighbours)],
    )
}
