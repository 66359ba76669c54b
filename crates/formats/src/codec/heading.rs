//! What a pattern file says before its cells.

use gridgame_core::{Count, Family, Rect, StatePattern, Universe};

use super::Context;
use super::history::{self, BOUNDARY};
use super::stated::two_rules;
use crate::error::{Error, Remedy, Result};
use crate::{AutomatonSpec, Details, Document};

pub(super) struct Heading<'a> {
    pub(super) context: &'a Context<'a>,
    pub(super) rule: AutomatonSpec,
    /// How the file spells the rule, if it gives one.
    spelling: Option<String>,
    pub(super) highest_state: u8,
    pub(super) generation: Count,
    pub(super) details: Details,
    pub(super) notes: Vec<String>,
}

impl<'a> Heading<'a> {
    pub(super) fn new(context: &'a Context<'a>) -> Self {
        let automaton = context.stand_in();
        Self {
            context,
            highest_state: context.highest_state(&automaton),
            rule: automaton.into(),
            spelling: None,
            generation: Count::ZERO,
            details: Details::default(),
            notes: Vec::new(),
        }
    }

    /// Takes the rule that `text` spells. A file may give it twice, but not two different ones.
    pub(super) fn name_rule(&mut self, text: &str) -> Result<()> {
        let rule = self.context.rule(text)?;
        match self.spelling.replace(text.into()) {
            Some(earlier) if rule != self.rule => return Err(two_rules(&earlier, text)),
            _ => self.rule = rule,
        }
        self.highest_state = self.context.highest_state(self.rule.automaton());
        Ok(())
    }

    pub(super) fn names_rule(&self) -> bool {
        self.spelling.is_some()
    }

    pub(super) fn note_once(&mut self, note: &str) {
        if !self.notes.iter().any(|earlier| earlier == note) {
            self.notes.push(note.into());
        }
    }

    /// A universe of cells that are on no bounded grid.
    ///
    /// Marks are dropped at once, since the rule beneath may run there when its History rule cannot.
    pub(super) fn open(&self, pattern: StatePattern) -> Result<Universe> {
        let (own, edges) = (self.rule.automaton(), self.rule.space().edges);
        let base = own.base().filter(|_| self.context.drops_marks(own));
        Ok(match base.and_then(|base| Some((history::live_cells(&pattern)?, base))) {
            Some((live, base)) => Universe::open(live, base.into(), edges),
            None => Universe::open(pattern, own.clone(), edges),
        }?)
    }

    /// `frame` is the rectangle that the file claims for its cells.
    pub(super) fn into_document(mut self, mut universe: Universe, frame: Option<Rect>) -> Document {
        universe.set_turn(self.generation);
        self.notes.extend(self.rule.note());
        let has_lost_marks = universe.automaton() != *self.rule.automaton();
        let mut document = Document {
            details: self.details,
            notes: self.notes,
            names_rule: self.spelling.is_some(),
            frame: frame.filter(|frame| !frame.is_empty()),
            ..universe.into()
        };
        if has_lost_marks {
            history::note_lost_marks(&mut document);
        }
        document
    }

    /// One of Golly's numbered states, if the rule has it.
    #[inline]
    pub(super) fn state(&self, number: u32) -> Result<u8> {
        if number <= self.highest_state.into() { Ok(number as u8) } else { Err(self.lacks(number)) }
    }

    #[cold]
    fn lacks(&self, state: u32) -> Error {
        let has_history = self.rule.automaton().family() == Family::History;
        if has_history && state == u32::from(BOUNDARY) && self.highest_state == BOUNDARY - 1 {
            let error = Error::input(
                "the pattern has LifeHistory's state 6, a boundary that kills its neighbours",
            )
            .with_hint(
                "without those cells it would run differently: keep its rule, or erase them",
            );
            return if self.context.is_replacing() {
                error
            } else {
                error.with_remedy(Remedy::ReadAnyRule)
            };
        }
        let states = match self.highest_state {
            1 => "dead and alive".into(),
            highest => format!("the states 0 to {highest}"),
        };
        let error = Error::input(format!(
            "the pattern has a cell in state {state}, but its rule has only {states}"
        ));
        match self.context.is_replacing() {
            true => {
                error.with_hint("the rule that is given in place of the file's has too few states")
            }
            false => error.with_hint("check that the file names its rule").about_state(),
        }
    }
}
