//! Rules as plain tables, and the ways of writing them.

use super::hensel;

/// The places in a 3x3 window, as the bits of its number.
const NW: u16 = 256;
const N: u16 = 128;
const NE: u16 = 64;
const W: u16 = 32;
const C: u16 = 16;
const E: u16 = 8;
const SW: u16 = 4;
const S: u16 = 2;
const SE: u16 = 1;

const MOORE: u16 = NW | N | NE | W | E | SW | S | SE;
const VON_NEUMANN: u16 = N | W | E | S;
const HEXAGONAL: u16 = NW | N | W | E | S | SE;

pub(crate) const BASE64: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// What becomes of the middle cell of each of the 512 windows.
///
/// A window's nine bits are its cells in reading order, north-west highest.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rule([bool; 512]);

impl Rule {
    /// The rule in which `next` decides each window.
    pub fn from_fn(next: impl Fn(u16) -> bool) -> Self {
        Self(std::array::from_fn(|window| next(window as u16)))
    }

    /// A Grid Game rule list, given as the counts whose rule is `alive`.
    pub fn game(alive: &[u32]) -> Self {
        Self::from_fn(|window| alive.contains(&(window & MOORE).count_ones()))
    }

    /// Reads `B3/S23`, `B2/S34H`, `B1/S1V`, `B2-a/S12` or `MAP...`, and no looser spelling.
    pub fn parse(text: &str) -> Option<Self> {
        if let Some(digits) = text.strip_prefix("MAP") {
            return Self::from_map(digits);
        }
        let (text, neighbours) = match (text.strip_suffix('V'), text.strip_suffix('H')) {
            (Some(text), _) => (text, VON_NEUMANN),
            (_, Some(text)) => (text, HEXAGONAL),
            _ => (text, MOORE),
        };
        let (birth, survival) = text.strip_prefix('B')?.split_once("/S")?;
        let (birth, survival) = (conditions(birth)?, conditions(survival)?);
        Some(Self::from_fn(|window| {
            let conditions = if window & C == 0 { &birth } else { &survival };
            conditions.iter().any(|one| one.holds(window & neighbours))
        }))
    }

    /// Whether the middle cell of `window` is alive next turn.
    pub fn next(&self, window: u16) -> bool {
        self.0[usize::from(window)]
    }

    fn from_map(digits: &str) -> Option<Self> {
        let highest_first: &[u16] = match digits.len() {
            86 => &[NW, N, NE, W, C, E, SW, S, SE],
            22 => &[S, SE, W, C, E, NW, N],
            6 => &[N, W, C, E, S],
            _ => return None,
        };
        let values = digits.chars().map(|digit| BASE64.find(digit));
        let values: Vec<usize> = values.collect::<Option<_>>()?;
        Some(Self::from_fn(|window| {
            let cells = highest_first.iter().map(|place| window & place != 0);
            let entry = cells.fold(0, |entry, alive| 2 * entry + usize::from(alive));
            values[entry / 6] >> (5 - entry % 6) & 1 == 1
        }))
    }
}

/// A count with the letters that follow it, such as `3`, `2ak` or `4-w`.
struct Condition {
    count: u32,
    negated: bool,
    letters: String,
}

impl Condition {
    fn holds(&self, neighbours: u16) -> bool {
        let has_shape = |letter| hensel::has_shape(neighbours, letter);
        neighbours.count_ones() == self.count
            && (self.letters.is_empty() || self.letters.chars().any(has_shape) != self.negated)
    }
}

fn conditions(text: &str) -> Option<Vec<Condition>> {
    let mut conditions = Vec::new();
    for symbol in text.chars() {
        match symbol {
            '0'..='8' => conditions.push(Condition {
                count: symbol.to_digit(10)?,
                negated: false,
                letters: String::new(),
            }),
            '-' => conditions.last_mut()?.negated = true,
            letter => {
                let last = conditions.last_mut()?;
                hensel::letters(last.count).find(|&known| known == letter)?;
                last.letters.push(letter);
            }
        }
    }
    Some(conditions)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_published_map_of_life_is_life() {
        let map = "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA";
        assert_eq!(Rule::parse(map).unwrap(), Rule::parse("B3/S23").unwrap());
    }

    #[test]
    fn a_rule_list_ignores_the_cell_itself() {
        assert_eq!(Rule::game(&[3, 5]), Rule::parse("B35/S35").unwrap());
    }

    #[test]
    fn a_minus_picks_the_other_letters() {
        let [short, long] = ["B2-a/S", "B2ceikn/S"].map(|text| Rule::parse(text).unwrap());
        assert_eq!(short, long);
        assert!(!short.next(NW | N) && short.next(NW | NE));
    }
}
