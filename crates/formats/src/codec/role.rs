//! Telling the start of a puzzle from its answer, by the words before each.

use crate::text::opening;

const GRID_WORDS: [&str; 4] = ["grid", "board", "input", "输入"];
const OUTPUT_WORDS: [&str; 6] = ["output", "expected", "answer", "result", "return", "输出"];

/// What a grid is for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Start,
    Output,
    Unnamed,
}

impl Role {
    /// The role of the grid that `line` introduces.
    pub(super) fn of(line: &str) -> Self {
        let line = line.to_lowercase();
        let last = |words: &[&str]| {
            words.iter().filter_map(|word| Some(line.rfind(word)? + word.len())).max()
        };
        match (last(&GRID_WORDS), last(&OUTPUT_WORDS)) {
            _ if line.contains("==") => Self::Output,
            (None, None) => Self::Unnamed,
            // In `expected_grid`, the first word decides.
            (Some(grid), output) if output.is_none_or(|output| grid > output + "_board".len()) => {
                Self::Start
            }
            _ => Self::Output,
        }
    }
}

/// Whether a line is a heading for the answer, such as `Sample Output 1:`.
pub(crate) fn names_output(line: &str) -> bool {
    let line = opening(line);
    has_output_word(line.as_bytes())
        && line.split_whitespace().count() <= 3
        && !line.contains("==")
        && !line.trim_start().starts_with("```")
        && Role::of(line) == Role::Output
}

/// A quick test that every such heading passes, and hardly any other line.
#[inline]
pub(crate) fn has_output_word(line: &[u8]) -> bool {
    const SHORTEST: usize = 6;
    line.windows(SHORTEST).any(|part| {
        OUTPUT_WORDS.iter().any(|word| word.as_bytes()[..SHORTEST].eq_ignore_ascii_case(part))
    })
}
