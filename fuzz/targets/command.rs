#![no_main]

use pith_reducer::properties;

libfuzzer_sys::fuzz_target!(|line: &str| properties::command(line));
