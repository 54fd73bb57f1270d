#![no_main]

use pith_reducer::properties;

libfuzzer_sys::fuzz_target!(|text: &str| properties::pipeline(text));
