//! One line of JSON about a world of any size.

use std::io::{self, Write};

use gridgame_core::Bounds;

use super::{Out, Subject};

pub(super) fn write(subject: Subject<'_>, out: &mut Out<'_>) -> io::Result<()> {
    let world = subject.world;
    match subject.rule() {
        Some(rule) => write!(out, r#"{{"rule": "{rule}""#)?,
        None => write!(out, r#"{{"rule": null"#)?,
    }
    write!(
        out,
        r#", "edges": "{}", "generation": {}, "population": {}, "bounds": "#,
        world.edges().name(),
        world.turn(),
        world.population()
    )?;
    match world.bounds() {
        Some(Bounds { x, y, width, height }) => {
            writeln!(out, r#"{{"x": {x}, "y": {y}, "width": {width}, "height": {height}}}}}"#)
        }
        None => writeln!(out, "null}}"),
    }
}
