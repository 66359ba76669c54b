//! Grids as pictures in source code and test output.

use std::fmt::{self, Write};
use std::str::FromStr;

use super::{Grid, GridError};

/// Reads rows separated by `/` or white space, of `0` or `.` for dead and `1`, `#`, `*` or `O` for
/// alive.
impl FromStr for Grid {
    type Err = GridError;

    fn from_str(picture: &str) -> Result<Self, GridError> {
        let cell = |x, y, symbol: char| match symbol {
            '0' | '.' => Ok(0),
            '1' | '#' | '*' | 'O' => Ok(1),
            _ => Err(GridError::Cell { x, y, found: symbol.escape_debug().to_string() }),
        };
        let rows = picture
            .split(|symbol: char| symbol == '/' || symbol.is_whitespace())
            .filter(|row| !row.is_empty())
            .enumerate()
            .map(|(y, row)| row.chars().enumerate().map(|(x, symbol)| cell(x, y, symbol)).collect())
            .collect::<Result<Vec<Vec<u8>>, _>>()?;
        Self::from_rows(&rows)
    }
}

/// Writes one line of `0` and `1` for each row, with no line break after the last.
impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for y in 0..self.height {
            if y > 0 {
                f.write_char('\n')?;
            }
            for x in 0..self.width {
                f.write_char(if self.get(x, y) { '1' } else { '0' })?;
            }
        }
        Ok(())
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Grid({}x{}", self.width, self.height)?;
        if self.width.max(self.height) <= 128 {
            write!(f, " {})", self.to_string().replace('\n', "/"))
        } else {
            write!(f, ", {} alive)", self.population())
        }
    }
}
