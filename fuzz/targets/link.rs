#![no_main]

use gridgame_formats::Format;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| gridgame_fuzz::read(bytes, Some(Format::Link)));
