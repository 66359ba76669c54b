//! The sets of rules that are tried one by one.

use std::ops::Range;

use crate::{Counts, Rule};

/// A set of rules small enough to try them all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Family {
    /// The Grid Game's 512 rule lists.
    #[default]
    Game,
    /// All 262,144 rules with a birth set and a survival set.
    LifeLike,
}

impl Family {
    /// Every family.
    pub const ALL: &[Self] = &[Self::Game, Self::LifeLike];

    /// The everyday name: `game` or `life-like`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Game => "game",
            Self::LifeLike => "life-like",
        }
    }

    /// The rules, ordered by the [bits](Counts::bits) of the birth set, then of the survival set.
    pub fn rules(self) -> impl ExactSizeIterator<Item = Rule> {
        (0..self.size()).map(move |index| self.rule(index))
    }

    pub(super) fn size(self) -> usize {
        match self {
            Self::Game => 1 << 9,
            Self::LifeLike => 1 << 18,
        }
    }

    pub(super) fn rule(self, index: usize) -> Rule {
        let counts = |bits: usize| Counts::from_bits(bits as u16);
        match self {
            Self::Game => Rule::game(counts(index)),
            Self::LifeLike => Rule::life_like(counts(index >> 9), counts(index)),
        }
    }
}

/// One of several nearly equal stretches of a [`Family`], or of soups. In order, they make up the whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shard {
    number: u32,
    of: u32,
}

impl Shard {
    /// All of it.
    pub const WHOLE: Self = Self { number: 1, of: 1 };

    /// The shard with this `number`, which must be from 1 to `of`.
    pub fn new(number: u32, of: u32) -> Option<Self> {
        (1..=of).contains(&number).then_some(Self { number, of })
    }

    /// Its number, from 1.
    pub fn number(self) -> u32 {
        self.number
    }

    /// Its share of the numbers below `count`.
    pub fn numbers(self, count: u64) -> Range<u64> {
        let end =
            |number: u32| (u128::from(count) * u128::from(number) / u128::from(self.of)) as u64;
        end(self.number - 1)..end(self.number)
    }

    pub(super) fn indices(self, family: Family) -> Range<usize> {
        let Range { start, end } = self.numbers(family.size() as u64);
        start as usize..end as usize
    }
}
