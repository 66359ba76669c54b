//! Notes on what a format cannot hold, or what Golly will make of it.

use gridgame_core::{Automaton, Edges, Family, Rule};

use super::{Subject, cells};
use crate::automaton_spec::least_side;
use crate::document::bounded_b0_note;
use crate::suffix::Suffix;
use crate::{Format, printable};

/// Golly reads no position beyond this.
const GOLLY_COORDINATES: i128 = 1_000_000_000;

const NO_RULE: &str = "there is no rule, so B3/S23 was written";
const RULE_FILE: &str = "the rule file that came with the pattern, as `rle` can";

pub(super) fn notes(subject: Subject<'_>, format: Format) -> Vec<String> {
    use Format::{Judge, Life105, Link, Macrocell, Puzzle, Rle, Summary};
    if format == Puzzle {
        let lost = includes_rule(subject).then(|| format!("`puzzle` cannot hold {RULE_FILE}"));
        return lost.into_iter().chain(raised_sides(subject, format)).collect();
    }
    if format == Link {
        let no_rule = subject.automaton().is_none().then(|| NO_RULE.into());
        let has_no_cells = subject.universe.size().is_some_and(|(x, y)| x == 0 || y == 0);
        let no_edges = has_no_cells.then(|| "`link` cannot hold a grid without cells".into());
        return [no_rule, no_edges, raised_sides(subject, format)].into_iter().flatten().collect();
    }
    // Whoever asks for a bare answer knows what it leaves out.
    if format == Summary || subject.is_answer && !format.is_pattern_file() {
        return Vec::new();
    }
    let mut notes = Vec::from_iter(bounded_b0_note(subject.universe, format));
    let lost = lost(subject, format);
    if let Some((last, others)) = lost.split_last() {
        let or = if others.is_empty() { "" } else { " or " };
        notes.push(format!("`{format}` cannot hold {}{or}{last}", others.join(", ")));
    }
    if subject.automaton().is_none() && matches!(format, Rle | Macrocell | Life105) {
        notes.push(NO_RULE.into());
    }
    if subject.details.turns.is_none() && format == Judge {
        notes.push("there is no k, so 0 was written".into());
    }
    notes.extend(raised_sides(subject, format));
    notes.extend(trouble_in_golly(subject, format).map(String::from));
    notes
}

fn includes_rule(subject: Subject<'_>) -> bool {
    subject.details.includes_rule && subject.universe.automaton().rule_file().is_some()
}

/// A note if the suffix that was written will be read as that of a larger grid.
fn raised_sides(subject: Subject<'_>, format: Format) -> Option<String> {
    let (universe, least) = (subject.universe, least_side(&subject.universe.automaton()));
    let (width, height) = Suffix::of(universe.edges(), universe.size())?.sides;
    let has_suffix = matches!(format, Format::Rle | Format::Macrocell | Format::Link)
        || format == Format::Puzzle && !matches!(universe.edges(), Edges::Dead | Edges::Wrap);
    (has_suffix && (width.min(height) as u64) < least).then(|| {
        format!("`{format}` cannot hold this grid: under its rule, a side that is infinite or below {least} is read as {least}")
    })
}

fn trouble_in_golly(subject: Subject<'_>, format: Format) -> Option<&'static str> {
    let rule = subject.universe.automaton();
    match format {
        Format::Macrocell if rule.family() == Family::LargerThanLife => {
            Some("Golly runs Larger than Life only from `rle`, not from `mc`")
        }
        Format::Macrocell if strobes(&rule) => {
            Some("Golly runs this B0 rule only from `rle`, not from `mc`")
        }
        Format::Macrocell
            if rule.family() == Family::TwoState && rule.to_string().starts_with("MAP") =>
        {
            Some("Golly 3.3 may run a MAP rule upside down from `mc`, but not from `rle`")
        }
        Format::Rle | Format::Life105 | Format::Life106 => {
            let rect = subject.pattern()?.bounding_rect().ok()?;
            let sides = [rect.x.into(), rect.y.into(), rect.right(), rect.bottom()];
            let is_far = sides.iter().any(|side| side.abs() > GOLLY_COORDINATES);
            is_far.then_some("Golly cannot place cells this far out, except from `mc`")
        }
        _ => None,
    }
}

fn strobes(automaton: &Automaton) -> bool {
    automaton.rule().is_some_and(|rule| rule.strobes())
}

fn lost(subject: Subject<'_>, format: Format) -> Vec<String> {
    use Format::{Cells, Judge, Life105, Life106, Macrocell, Rle};
    let Subject { universe, details, .. } = subject;
    let holds_world = matches!(format, Rle | Macrocell);
    let (default_rule, default_edges) = match format.is_pattern_file() {
        true => (Some(Automaton::from(Rule::LIFE)), Edges::Open),
        false => (None, Edges::Dead),
    };
    let mut lost = Vec::new();
    if let Some(rule) = subject.automaton().filter(|rule| Some(rule) != default_rule.as_ref())
        && !(holds_world || matches!(format, Life105 | Judge))
    {
        lost.push(format!("the rule ({})", printable(&rule.to_string())));
    } else if includes_rule(subject) && format != Rle {
        lost.push(RULE_FILE.into());
    }
    // In a suffix, a side of 0 means infinite.
    let has_no_cells = universe.size().is_some_and(|(width, height)| width == 0 || height == 0);
    if universe.edges() != default_edges && (!holds_world || has_no_cells) {
        lost.push(format!("the edges ({})", universe.edges().name()));
    }
    if subject.is_answer {
        if strobes(&universe.automaton()) && universe.has_live_background() && !holds_world {
            lost.push("the generation, at which the background is alive".into());
        }
        return lost;
    }
    let is_moved = || {
        let rect = subject.pattern().map(|pattern| pattern.bounding_rect());
        matches!(rect, Some(Ok(rect)) if (rect.x, rect.y) != (0, 0))
    };
    let holds_position = holds_world || matches!(format, Life105 | Life106);
    let holds_comments = holds_world || matches!(format, Life105 | Cells);
    let mut comments = details.description.iter().flat_map(|text| text.split('\n'));
    let others = [
        ("the position", !holds_position && is_moved()),
        ("the generation", !holds_world && !universe.turn().is_zero()),
        ("k", format != Judge && details.turns.is_some()),
        ("the expected answer", details.has_expected()),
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
