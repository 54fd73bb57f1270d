//! What a crash says about the sources, as plain values that guide the parsers and passes.

use std::ops::Range;

use super::edit::Shift;

#[derive(Clone, Debug, Default)]
pub struct Clues {
    /// Offsets in the sources, in order.
    pub places: Vec<usize>,
    pub functions: Vec<String>,
    /// The functions that a sanitizer blames, each after its scopes. The signature holds these names.
    pub blamed: Vec<Vec<String>>,
    /// The lines of those functions at which a kernel faults on a GPU.
    pub faulting_lines: Vec<Range<usize>>,
    /// Those lines race with each other.
    pub is_race: bool,
    /// The program is linked and run, so it needs `main` and the body of each function that it calls.
    pub is_from_running: bool,
    /// The bug is in the values that it computes.
    pub is_wrong_answer: bool,
    /// The oracle compares values with right ones. No output tells that, so the search sets it.
    pub compares_values: bool,
    /// The functions of LLVM IR that a pass was running on.
    pub symbols: Vec<String>,
    /// The value that was out of range, by a report of undefined behaviour or of a bad access on a GPU.
    pub value: Option<String>,
    /// Template parameters and their values, from gcc's `[with T = int]`.
    pub bindings: Vec<(String, String)>,
}

impl Clues {
    /// Whether the signature holds a function of this name.
    pub fn blames(&self, name: &str) -> bool {
        self.blamed.iter().any(|words| words.last().is_some_and(|own| own == name))
    }

    /// The same clues for the text after an edit.
    pub fn shifted(&self, shift: &Shift) -> Self {
        let places = self.places.iter().filter_map(|&place| Some(shift.forward(&(place..place + 1))?.start));
        let lines = self.faulting_lines.iter().filter_map(|line| shift.forward(line));
        Self { places: places.collect(), faulting_lines: lines.collect(), ..self.clone() }
    }
}
