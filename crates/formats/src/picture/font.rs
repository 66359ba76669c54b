//! Just enough of a typeface to label a contact sheet.

use super::canvas::Canvas;

/// The pixels from one letter to the next.
pub(super) const ADVANCE: usize = 6;
pub(super) const HEIGHT: usize = 7;

const STRIPS: [(&str, [&str; HEIGHT]); 2] = [
    (
        "0123456789BS/",
        [
            ".###. ..#.. .###. ####. ...#. ##### ..##. ##### .###. .###. ####. .#### ....#",
            "#...# .##.. #...# ....# ..##. #.... .#... ....# #...# #...# #...# #.... ...#.",
            "#..## ..#.. ....# ....# .#.#. ####. #.... ...#. #...# #...# #...# #.... ...#.",
            "#.#.# ..#.. ...#. .###. #..#. ....# ####. ..#.. .###. .#### ####. .###. ..#..",
            "##..# ..#.. ..#.. ....# ##### ....# #...# ..#.. #...# ....# #...# ....# .#...",
            "#...# ..#.. .#... ....# ...#. #...# #...# .#... #...# ...#. #...# ....# .#...",
            ".###. .###. ##### ####. ...#. .###. .###. .#... .###. .##.. ####. ####. #....",
        ],
    ),
    (
        "adefilmnoprstu",
        [
            "..... ....# ..... ..##. ..#.. .##.. ..... ..... ..... ..... ..... ..... .#... .....",
            "..... ....# ..... .#... ..... ..#.. ..... ..... ..... ..... ..... ..... .#... .....",
            ".###. .#### .###. ####. .##.. ..#.. ##.#. ####. .###. ####. #.##. .#### ####. #...#",
            "....# #...# #...# .#... ..#.. ..#.. #.#.# #...# #...# #...# ##..# #.... .#... #...#",
            ".#### #...# ##### .#... ..#.. ..#.. #.#.# #...# #...# ####. #.... .###. .#... #...#",
            "#...# #...# #.... .#... ..#.. ..#.. #.#.# #...# #...# #.... #.... ....# .#... #...#",
            ".#### .#### .###. .#... .###. .###. #.#.# #...# .###. #.... #.... ####. ..### .####",
        ],
    ),
];

/// Writes `text` from the top-left pixel (`x`, `y`). A letter that is not known is left blank.
pub(super) fn write(canvas: &mut Canvas, x: usize, y: usize, text: &str, ink: u8) {
    for (left, letter) in (x..).step_by(ADVANCE).zip(text.chars()) {
        let mut strips = STRIPS.iter();
        let glyph = strips.find_map(|(letters, rows)| Some((letters.find(letter)?, rows)));
        let Some((index, rows)) = glyph else { continue };
        for (y, row) in (y..).zip(rows) {
            for (dot, _) in row[index * ADVANCE..][..ADVANCE - 1].match_indices('#') {
                canvas.put(left + dot, y, &[ink]);
            }
        }
    }
}
