//! What the targets check. `fuzz/run` runs them all.

#[path = "../../crates/formats/tests/formats/invariants.rs"]
mod invariants;

use gridgame_formats::{Format, RuleSpec};

/// Reads `bytes` as `format`, or as whatever they are recognised to be.
pub fn read(bytes: &[u8], format: Option<Format>) {
    invariants::check_reading(bytes, format);
}

/// Checks that a rule's canonical form is the same rule, and is its own canonical form.
pub fn rule(text: &str) {
    if let Err(error) = text.parse::<gridgame_core::Rule>() {
        assert!(text.get(error.place(text)).is_some());
    }
    match text.parse::<RuleSpec>() {
        Err(error) => invariants::check_error(&error),
        Ok(spec) => {
            let again: RuleSpec = spec.to_string().parse().unwrap();
            assert_eq!((again.rule(), again.size()), (spec.rule(), spec.size()));
            assert_eq!(again.to_string(), spec.to_string());
        }
    }
}
