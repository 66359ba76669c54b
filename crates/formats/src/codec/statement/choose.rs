//! Choosing, among all the values in a text, those of its first puzzle.

use std::ops::Range;

use super::brackets::Likeness;
use super::scan::{Field, Value};
use crate::codec::json::Key;
use crate::codec::role::Role;
use crate::error::{Error, Result};
use crate::text::first_char;

/// Leaves out what was commented out, unless the whole statement is a comment.
pub(super) fn drop_comments(fields: &mut Vec<Field<'_>>) {
    let is_start = |field: &Field<'_>| field.is_whole_grid() && field.label.role() == Role::Start;
    let is_in_comments = fields.iter().any(|field| is_start(field) && field.is_commented)
        && !fields.iter().any(|field| is_start(field) && !field.is_commented);
    if !is_in_comments
        && fields.iter().any(|field| field.likeness().is_some() && !field.is_commented)
    {
        fields.retain(|field| !field.is_commented);
    }
}

/// The fields that have no prose between them and `member`.
pub(super) fn group_of(member: usize, fields: &[Field<'_>]) -> Range<usize> {
    let starts_group = |&at: &usize| !fields[at].label.continues();
    let start = (1..=member).rfind(starts_group).unwrap_or(0);
    start..(member + 1..fields.len()).find(starts_group).unwrap_or(fields.len())
}

/// Which field is the grid to start from. There is none if it is not in brackets.
pub(super) fn start(fields: &[Field<'_>]) -> Result<Option<usize>> {
    let with =
        |likeness| (0..fields.len()).filter(move |&at| fields[at].likeness() == Some(likeness));
    let mut grids: Vec<_> = with(Likeness::Rows).collect();
    if grids.is_empty() {
        grids.extend(with(Likeness::OneRow));
    }
    let role = |at: usize| fields[at].label.role();
    let has_rules = |at| fields[group_of(at, fields)].iter().any(|field| field.gives(Key::Rules));
    let starts: Vec<_> = grids.iter().copied().filter(|&at| role(at) != Role::Output).collect();
    let first = |wanted: &dyn Fn(usize) -> bool| starts.iter().copied().find(|&at| wanted(at));
    let likeliest = first(&|at| role(at) == Role::Start && has_rules(at))
        .or_else(|| first(&has_rules))
        .or_else(|| first(&|at| role(at) == Role::Start));
    match starts[..] {
        _ if likeliest.is_some() => Ok(likeliest),
        // Beside rules, an output is no start: that is a table.
        [] => Ok(grids.first().copied().filter(|&only| !has_rules(only))),
        [first, second, ..]
            if fields[first].is_whole_grid() && !fields[second].label.is_explanation() =>
        {
            Err(second_grid(&fields[second]))
        }
        [first, ..] => Ok(Some(first)),
    }
}

/// Whether a further grid in the group of the `start` may be more rows of it, or another start.
pub(super) fn is_rival(field: &Field<'_>, start: &Field<'_>) -> bool {
    let name = field.label.line();
    let is_nameless = !name.contains(char::is_alphabetic);
    let is_twin =
        field.likeness() == Some(Likeness::Rows) && name.trim() == start.label.line().trim();
    field.likeness().is_some() && field.label.role() != Role::Output && (is_nameless || is_twin)
}

pub(super) fn second_grid(field: &Field<'_>) -> Error {
    Error::input("there is a second grid: it may be more rows of the first, or another start")
        .at(first_char(field.source))
        .with_hint("keep one grid with all its rows together, or name the answer `output`")
}

/// The rule, k and the edges from the prose around a group that lacks them, if only one is on offer.
pub(super) fn strays<'a, 'b>(
    start: usize,
    group: &Range<usize>,
    fields: &'b [Field<'a>],
) -> Vec<&'b Field<'a>> {
    let is_nearby = |field: &&Field<'_>| {
        field.likeness() != Some(Likeness::Rows) && !field.label.is_explanation()
    };
    let above = fields[..start].iter().rev().take_while(is_nearby);
    let below = fields[group.end..].iter().take_while(is_nearby);
    let nearby: Vec<_> = above.chain(below).collect();
    let stray = |wanted| {
        let mut offers = nearby.iter().copied().filter(|field| field.gives(wanted));
        let first = offers.next()?;
        let is_lacking = !fields[group.clone()].iter().any(|field| field.gives(wanted));
        (is_lacking && offers.all(|other| other.source == first.source)).then_some(first)
    };
    [Key::Rules, Key::Turns, Key::Edges].into_iter().filter_map(stray).collect()
}

impl Field<'_> {
    pub(super) fn likeness(&self) -> Option<Likeness> {
        match self.value {
            Value::Grid(_, likeness) => Some(likeness),
            _ => None,
        }
    }

    pub(super) fn is_whole_grid(&self) -> bool {
        matches!(self.value, Value::Grid(Ok(_), _))
    }

    pub(super) fn gives(&self, wanted: Key) -> bool {
        matches!(self.value, Value::Keyed(key, _) if key.slot() == wanted)
    }
}
