//! Notes on what a format cannot hold, or what Golly will make of it.

use gridgame_core::{Edges, Rule, World};

use super::{Subject, cells};
use crate::Format;
use crate::document::bounded_b0_note;

/// Golly reads no position beyond this.
const GOLLY_COORDINATES: i128 = 1_000_000_000;

pub(super) fn notes(subject: Subject<'_>, format: Format) -> Vec<String> {
    use Format::{Judge, Life105, Macrocell, Puzzle, Rle, Summary};
    // Whoever asks for a bare answer knows what it leaves out.
    if matches!(format, Puzzle | Summary) || subject.is_answer && !format.is_pattern_file() {
        return Vec::new();
    }
    let mut notes = Vec::from_iter(bounded_b0_note(subject.world, format));
    let lost = lost(subject, format);
    if let Some((last, others)) = lost.split_last() {
        let or = if others.is_empty() { "" } else { " or " };
        notes.push(format!("`{format}` cannot hold {}{or}{last}", others.join(", ")));
    }
    if subject.rule().is_none() && matches!(format, Rle | Macrocell | Life105) {
        notes.push("there is no rule, so B3/S23 was written".into());
    }
    if subject.details.turns.is_none() && format == Judge {
        notes.push("there is no k, so 0 was written".into());
    }
    notes.extend(trouble_in_golly(subject.world, format).map(String::from));
    notes
}

fn trouble_in_golly(world: &World, format: Format) -> Option<&'static str> {
    let rule = world.rule();
    match format {
        Format::Macrocell if rule.strobes() => {
            Some("Golly runs this B0 rule only from `rle`, not from `mc`")
        }
        Format::Macrocell if rule.to_string().starts_with("MAP") => {
            Some("Golly 3.3 may run a MAP rule upside down from `mc`, but not from `rle`")
        }
        Format::Rle | Format::Life105 | Format::Life106 => {
            let rect = world.pattern()?.bounding_rect().ok()?;
            let sides = [rect.x.into(), rect.y.into(), rect.right(), rect.bottom()];
            let is_far = sides.iter().any(|side| side.abs() > GOLLY_COORDINATES);
            is_far.then_some("Golly cannot place cells this far out, except from `mc`")
        }
        _ => None,
    }
}

fn lost(subject: Subject<'_>, format: Format) -> Vec<String> {
    use Format::{Cells, Judge, Life105, Life106, Macrocell, Rle};
    let Subject { world, details, .. } = subject;
    let holds_world = matches!(format, Rle | Macrocell);
    let (default_rule, default_edges) = match format.is_pattern_file() {
        true => (Some(Rule::LIFE), Edges::Open),
        false => (None, Edges::Dead),
    };
    let mut lost = Vec::new();
    if let Some(rule) = subject.rule().filter(|&rule| Some(rule) != default_rule)
        && !(holds_world || matches!(format, Life105 | Judge))
    {
        lost.push(format!("the rule ({rule})"));
    }
    // In a suffix, a side of 0 means infinite.
    let has_no_cells = world.grid().is_some_and(|grid| grid.rect().is_empty());
    if world.edges() != default_edges && (!holds_world || has_no_cells) {
        lost.push(format!("the edges ({})", world.edges().name()));
    }
    if subject.is_answer {
        if world.rule().strobes() && world.has_live_background() && !holds_world {
            lost.push("the generation, at which the background is alive".into());
        }
        return lost;
    }
    let is_moved = || {
        let rect = world.pattern().map(|pattern| pattern.bounding_rect());
        matches!(rect, Some(Ok(rect)) if (rect.x, rect.y) != (0, 0))
    };
    let holds_position = holds_world || matches!(format, Life105 | Life106);
    let holds_comments = holds_world || matches!(format, Life105 | Cells);
    let mut comments = details.description.iter().flat_map(|text| text.split('\n'));
    let others = [
        ("the position", !holds_position && is_moved()),
        ("the generation", !holds_world && !world.turn().is_zero()),
        ("k", format != Judge && details.turns.is_some()),
        ("the expected answer", details.expected.is_some()),
        ("the name", !holds_comments && details.name.is_some()),
        ("the author", !holds_comments && details.author.is_some()),
        ("the comments", !holds_comments && details.description.is_some()),
        (
            "a comment that states another rule",
            format == Cells && comments.any(|line| cells::is_left_out(subject, line)),
        ),
    ];
    let others = others.into_iter().filter(|&(_, is_lost)| is_lost);
    lost.extend(others.map(|(what, _)| what.into()));
    lost
}
