#![no_main]

use pith_reducer::properties;

libfuzzer_sys::fuzz_target!(|text: &[u8]| ["a.cu", "a.c"].iter().for_each(|name| properties::source(name, text)));
