//! The lines of an output that make it this crash.

use bstr::ByteSlice;

use super::frames::FrameLine;
use super::{Signature, pattern};

/// A client may publish a signature with any number.
const MOST_PATTERNS: usize = 32;

impl Signature {
    /// What a script can look for in the output.
    pub fn all_patterns(&self) -> Vec<String> {
        let frames = self.stack.iter().flat_map(|stack| stack.patterns());
        let faults = self.fault.iter().flat_map(|fault| fault.patterns());
        self.patterns.iter().cloned().chain(frames).chain(faults).collect()
    }

    /// Tells whether a line has one of the messages or frames that a result must keep.
    pub fn marker(&self) -> impl Fn(&[u8]) -> bool {
        let of_fault = self.fault.iter().flat_map(|fault| fault.patterns());
        let patterns = self.patterns.iter().cloned().chain(of_fault).take(MOST_PATTERNS);
        let patterns: Vec<_> = patterns.filter_map(|text| pattern::compile(&text).ok()).collect();
        move |line| {
            let mut frames = self.stack.iter().flat_map(|stack| &stack.frames);
            patterns.iter().any(|pattern| pattern.is_match(line))
                || line.contains_str(&self.title)
                || FrameLine::parse(line).is_some_and(|printed| frames.any(|frame| frame.is(&printed)))
        }
    }
}
