#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| gridgame_fuzz::rule(text));
