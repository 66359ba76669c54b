//! The codes of still lifes, oscillators and spaceships, such as `xq4_153`.

use super::canvas::{Canvas, Heading};
use crate::Document;
use crate::error::{Error, Result};
use crate::text::{after, first_char, is_digits, quoted};

const HINT: &str = "an apgcode is written like xs4_33, xp2_7 or xq4_153";

/// The number and the body.
fn parts(code: &str) -> Option<(&str, &str)> {
    let rest = ["xs", "xp", "xq"].iter().find_map(|kind| after(kind, code))?;
    rest.split_once('_').filter(|(number, _)| is_digits(number))
}

fn is_oversized(code: &str) -> bool {
    ["ov_s", "ov_p", "ov_q"].iter().any(|kind| after(kind, code).is_some_and(is_digits))
}

pub(crate) fn recognises(text: &str) -> bool {
    let code = text.trim();
    (parts(code).is_some() || is_oversized(code)) && !code.contains(char::is_whitespace)
}

pub(super) fn read(text: &str) -> Result<Document> {
    let code = text.trim();
    let wrong =
        |why: &str, place| Error::input(format!("the apgcode {why}")).at(place).with_hint(HINT);
    let (number, body) = match parts(code) {
        Some((_, "")) => Err(wrong("has nothing after its `_`", code)),
        Some(parts) => Ok(parts),
        None if is_oversized(code) => {
            Err(wrong("is for an oversized pattern, and holds no cells", code))
        }
        None => Err(wrong("must start with xs, xp or xq, a number and `_`", code)),
    }?;
    let mut heading = Heading::default();
    let mut canvas = Canvas::new(&heading.rule)?;
    let (mut x, mut top) = (0, 0);
    let mut digits = body.char_indices().map(|(at, symbol)| {
        let place = first_char(&body[at..]);
        symbol.to_digit(36).ok_or_else(|| match symbol {
            '_' => wrong("is for a multi-state pattern, and those are not supported", place),
            _ => wrong(&format!("has {}, which is no digit or letter", quoted(place)), place),
        })
    });
    while let Some(digit) = digits.next() {
        match digit? {
            35 => (x, top) = (0, top + 5),
            34 => {
                let unfinished =
                    || Err(wrong("ends in the middle of a run of empty columns", code));
                x += 4 + i128::from(digits.next().unwrap_or_else(unfinished)?);
            }
            gap @ (32 | 33) => x += i128::from(gap) - 30,
            column => {
                (0..5).try_for_each(|row| {
                    canvas.add_word(x, top + row, (column >> row & 1).into())
                })?;
                x += 1;
            }
        }
    }
    let world = canvas.into_world(&heading.rule)?;
    let population = world.population();
    if after("xs", code).is_some() && number.parse().ok() != population.to_u64() {
        let why = format!("gives the population as {}, but has {population} cells", quoted(number));
        return Err(wrong(&why, number));
    }
    heading.details.name = Some(code.to_ascii_lowercase());
    Ok(heading.into_document(world, None))
}
