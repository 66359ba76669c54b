#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| gridgame_fuzz::census(bytes));
