#![no_main]

use pith_reducer::properties;

libfuzzer_sys::fuzz_target!(|output: &[u8]| properties::log(output));
