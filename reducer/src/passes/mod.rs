//! The rewrites. A pass is a pure function from parsed sources to proposals; it never runs anything.

mod c;
mod draft;
mod proposal;

use std::ops::Range;

pub use proposal::{Key, Proposal};

use crate::syntax::c::tree::Parses;
use crate::syntax::clues::Clues;
use crate::syntax::graph::{Graph, Pins};
use crate::syntax::sources::Sources;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// Each step of effort looks at more of a large file, and brings in less promising passes.
    Shrink {
        effort: u32,
    },
    /// Short names and small numbers. Early on, short names would collide.
    Polish,
    Layout,
}

pub struct Request<'a> {
    pub sources: &'a Sources,
    pub clues: &'a Clues,
    pub pins: &'a Pins,
    pub stage: Stage,
}

/// All that the search needs to know about one state of the sources.
#[derive(Default)]
pub struct Survey {
    pub proposals: Vec<Proposal>,
    pub graph: Graph,
    /// What can be deleted if the compiler complains about it: statements and declarations.
    pub deletable: Vec<Range<usize>>,
    /// The ranges that no edit may touch.
    pub kept: Vec<Range<usize>>,
    /// How many tokens were looked at closely.
    pub scope: usize,
    /// Whether more effort would propose more.
    pub has_more: bool,
}

/// What lasts from one survey to the next.
#[derive(Default)]
pub struct Surveyor {
    parses: Parses,
    /// The passes that panicked, and what they said.
    pub faults: Vec<(&'static str, String)>,
}

impl Surveyor {
    pub fn survey(&mut self, request: &Request<'_>) -> Survey {
        let mut faults = std::mem::take(&mut self.faults);
        let mut inner = faults.clone();
        let survey = guarded("parser", &mut faults, || {
            c::survey(request, &mut self.parses, &mut inner)
        });
        self.faults = if survey.is_some() { inner } else { faults };
        survey.unwrap_or_default()
    }
}

/// Runs `work` unless it has panicked before. One faulty pass must not cost the user a reduction.
fn guarded<T>(
    name: &'static str,
    faults: &mut Vec<(&'static str, String)>,
    work: impl FnOnce() -> T,
) -> Option<T> {
    if faults.iter().any(|(faulty, _)| *faulty == name) {
        return None;
    }
    let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(work));
    outcome
        .map_err(|panic| {
            let message = panic
                .downcast_ref::<String>()
                .map(String::as_str)
                .or_else(|| panic.downcast_ref::<&str>().copied());
            faults.push((name, message.unwrap_or("it panicked").into()));
        })
        .ok()
}
