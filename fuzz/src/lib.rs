//! What the targets check. `fuzz/run` runs them all.

#[path = "../../crates/formats/tests/formats/invariants.rs"]
mod invariants;

use gridgame_formats::{CheckpointCodec, Document, Format, ReadOptions, RuleSpec};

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

/// Reads `bytes` as a checkpoint of a grid and of the open plane: whole, and as the cells below a
/// right header, which no fuzzer would guess.
pub fn checkpoint(bytes: &[u8]) {
    for start in ["x = 3, y = 3, rule = B3/S23:T70,3\nbo$2bo$3o!", "x = 3, y = 3\nbo$2bo$3o!"] {
        let start = Document::parse(start.as_bytes(), &ReadOptions::default()).unwrap();
        let start = start.world().unwrap();
        let (codec, mut saved) = (CheckpointCodec::new(&start, &5.into()).unwrap(), Vec::new());
        codec.write(&start, &mut saved).unwrap();
        let header = saved.split_inclusive(|&byte| byte == b'\n').next().unwrap();
        for input in [bytes, &[header, bytes].concat()] {
            if let Err(error) = codec.read(input) {
                invariants::check_error(&error);
            }
        }
    }
}
