//! The rewrites. A pass is a pure function from parsed sources to proposals; it never runs anything.

mod c;
mod draft;
mod embedded;
mod frameworks;
mod ir;
mod names;
pub mod output;
mod proposal;
mod python;
mod survey;
#[cfg(any(test, feature = "fuzzing"))]
#[cfg_attr(not(test), expect(dead_code))]
pub mod testing;
mod text;

use std::collections::BTreeSet;

pub use proposal::{Key, Proposal};
pub use survey::{Orphan, Request, Stage, Survey};

use crate::syntax::embedded::Kernel;
use crate::syntax::ir::Flavour;
use crate::syntax::language::Language;
use crate::syntax::sources::Sources;
use survey::{Faults, Visit};

/// What lasts from one survey to the next.
#[derive(Default)]
pub struct Surveyor {
    c: c::Memo,
    pub faults: Faults,
}

impl Surveyor {
    pub fn survey(&mut self, request: &Request<'_>) -> Survey {
        let mut survey = Survey::default();
        survey.kept = request.sources.kept_ranges();
        let languages: BTreeSet<_> = request.sources.files.iter().map(|file| file.language).collect();
        for language in languages {
            let sources = request.sources.with_files(|file| file.language == language);
            let mut visit = Visit { request, survey: &mut survey, faults: &self.faults };
            let mut kernels = Vec::new();
            if !self.faults.guard("parser", || kernels = survey_language(language, &sources, &mut self.c, &mut visit)) {
                text::survey(&sources, &mut visit);
            }
            for kernel in &kernels {
                let survey = |view: &Sources, visit: &mut Visit<'_>| {
                    survey_language(kernel.file.language, view, &mut c::Memo::default(), visit);
                };
                self.faults.guard("strings", || embedded::survey(kernel, &mut visit, survey));
            }
        }
        survey.proposals.retain(|proposal| !survey.kept.iter().any(|kept| proposal.edit.touches(kept)));
        survey
    }
}

/// Returns the kernels in the sources' strings.
fn survey_language(language: Language, sources: &Sources, memo: &mut c::Memo, visit: &mut Visit<'_>) -> Vec<Kernel> {
    match language {
        Language::Python => return python::survey(sources, visit),
        Language::C => c::survey(sources, memo, visit),
        Language::Llvm => ir::survey(sources, Flavour::Llvm, visit),
        Language::Mlir => ir::survey(sources, Flavour::Mlir, visit),
        Language::Text => text::survey(sources, visit),
    }
    if language == Language::C { embedded::kernels_in_c(sources) } else { Vec::new() }
}
