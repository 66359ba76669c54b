//! The rules that differ from a rule in one transition.

use super::Rule;
use super::isotropic::{Isotropic, all_shapes, spelt};

/// A rule with one transition added or taken away.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Variation {
    /// What was changed, such as `+B6` or `-S3q`.
    pub change: String,
    /// The rule that results.
    pub rule: Rule,
}

impl Rule {
    /// The rules that are one transition away: in a whole count if the counts alone decide this
    /// rule, and then in one shape of a count. A rule that is not isotropic has none.
    ///
    /// ```
    /// use gridgame_core::Rule;
    ///
    /// let variations = Rule::LIFE.variations();
    /// assert_eq!(variations[6].change, "+B6");
    /// assert_eq!(variations[6].rule, "highlife".parse()?);
    /// # Ok::<(), gridgame_core::RuleError>(())
    /// ```
    pub fn variations(&self) -> Vec<Variation> {
        let Some(own) = Isotropic::of(self) else {
            return Vec::new();
        };
        let (mut counts, mut shapes) = (Vec::new(), Vec::new());
        for (state, row) in ["B", "S"].into_iter().enumerate() {
            for count in 0..=usize::from(self.neighbourhood.size()) {
                let all = all_shapes(count, self.neighbourhood);
                let flipped = |set: u16| {
                    let mut varied = own;
                    varied.sets[state][count] ^= set;
                    let sign = if own.sets[state][count] & set == 0 { '+' } else { '-' };
                    let letter = if set == all { String::new() } else { spelt(set) };
                    let rule = Self::tabulated(self.neighbourhood, |window| varied.next(window));
                    Variation { change: format!("{sign}{row}{count}{letter}"), rule }
                };
                let is_totalistic = self.counts.is_some();
                counts.extend(is_totalistic.then(|| flipped(all)));
                let single = (0..16).map(|letter| 1 << letter).filter(|set| all & set != 0);
                shapes.extend(single.filter(|&set| set != all || !is_totalistic).map(flipped));
            }
        }
        counts.extend(shapes);
        counts
    }
}
