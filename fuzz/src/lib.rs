//! What the targets check. `fuzz/run` runs them all.

#[path = "../../crates/formats/tests/formats/invariants.rs"]
mod invariants;

use gridgame_formats::{
    AutomatonSpec, CheckpointCodec, Document, Format, ReadOptions, RuleFolders, RuleSpec,
    zip_patterns,
};

/// Reads `bytes` as `format`, or as whatever they are recognised to be.
pub fn read(bytes: &[u8], format: Option<Format>) {
    invariants::check_reading(bytes, format);
}

/// Lists `bytes` as a zip archive, and reads them as one.
pub fn archive(bytes: &[u8]) {
    let bytes = [b"PK\x03\x04", bytes.get(4..).unwrap_or_default()].concat();
    if let Err(error) = zip_patterns(&bytes) {
        invariants::check_error(&error);
    }
    read(&bytes, None);
}

/// Reads `bytes` as the rule file that follows a pattern.
pub fn rule_file(bytes: &[u8]) {
    read(&[b"x = 1, y = 1, rule = Own\nA!\n@RULE Own\n", bytes].concat(), None);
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
    let parse = |text: &str| AutomatonSpec::parse(text, &RuleFolders::default(), None);
    match parse(text) {
        Err(error) => invariants::check_error(&error),
        Ok(spec) => assert_eq!(parse(&spec.to_string()).unwrap().to_string(), spec.to_string()),
    }
}

/// Reads `bytes` as a checkpoint of a grid and of the open plane: whole, and as the cells below a
/// right header, which no fuzzer would guess. Reads them as a snapshot too.
pub fn checkpoint(bytes: &[u8]) {
    if let Err(error) = CheckpointCodec::read_snapshot(bytes) {
        invariants::check_error(&error);
    }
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

/// Reads `bytes` as a census of soups. One that is taken prints, and comes back as it was written.
pub fn census(bytes: &[u8]) {
    match gridgame_formats::read_census(bytes) {
        Err(error) => invariants::check_error(&error),
        Ok(census) => {
            let mut again = Vec::new();
            gridgame_formats::write_census(&census, &mut again).unwrap();
            assert_eq!(gridgame_formats::read_census(&again[..]).unwrap(), census);
            assert!(!census.to_string().is_empty());
        }
    }
}
