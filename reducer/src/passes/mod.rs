//! The rewrites. A pass is a pure function from parsed sources to proposals; it never runs anything.

mod c;
pub mod chances;
mod commas;
mod draft;
mod embedded;
mod frameworks;
mod gaps;
mod grammar;
mod ir;
mod limits;
mod listing;
mod names;
pub mod output;
mod panics;
mod prelude;
mod proposal;
mod python;
pub mod replay;
mod spirv;
mod survey;
#[cfg(any(test, feature = "fuzzing"))]
#[cfg_attr(not(test), expect(dead_code))]
pub mod testing;
#[cfg(test)]
mod tests;
mod text;

use std::collections::BTreeSet;

pub use c::seen::{Change, Switch, Watched};
pub use panics::Panics;
pub use proposal::{Effect, Key, Proposal};
pub use survey::{Orphan, Stage, Survey, SurveyInput};

use crate::syntax::embedded::Kernel;
use crate::syntax::grammar::Grammar;
use crate::syntax::ir::Flavour;
use crate::syntax::language::Language;
use crate::syntax::sources::Sources;
use survey::Visit;

/// What lasts from one survey to the next.
#[derive(Default)]
pub struct Surveyor {
    c: c::Cache,
}

impl Surveyor {
    pub fn survey(&mut self, input: &SurveyInput<'_>, panics: &Panics) -> Survey {
        let mut survey = Survey::default();
        survey.kept = input.sources.kept_ranges();
        let languages: BTreeSet<_> = input.sources.files.iter().map(|file| file.language).collect();
        for language in languages {
            let sources = input.sources.with_files(|file| file.language == language);
            let mut visit = Visit { input, survey: &mut survey, panics, language };
            let mut kernels = Vec::new();
            if !panics
                .guard(language, "parser", || kernels = survey_language(language, &sources, &mut self.c, &mut visit))
            {
                text::survey(&sources, &mut visit);
            }
            for kernel in &kernels {
                let survey = |view: &Sources, visit: &mut Visit<'_>| {
                    survey_language(kernel.file.language, view, &mut c::Cache::default(), visit);
                };
                panics.guard(language, "kernels-in-strings", || embedded::survey(kernel, &mut visit, survey));
            }
        }
        survey.proposals.retain(|proposal| !survey.kept.iter().any(|kept| proposal.edit.touches(kept)));
        proposal::mark_repeated(&mut survey.proposals);
        survey
    }
}

/// Returns the kernels in the sources' strings.
fn survey_language(language: Language, sources: &Sources, cache: &mut c::Cache, visit: &mut Visit<'_>) -> Vec<Kernel> {
    match language {
        Language::Python => return python::survey(sources, visit),
        Language::C => c::survey(sources, cache, visit),
        Language::Llvm => ir::survey(sources, Flavour::Llvm, visit),
        Language::Mlir => ir::survey(sources, Flavour::Mlir, visit),
        Language::Spirv => spirv::survey(sources, visit),
        Language::Ptx | Language::Hlo => listing::survey(sources, language, visit),
        _ => match Grammar::of(language) {
            Some(table) => grammar::survey(sources, table, visit),
            None => text::survey(sources, visit),
        },
    }
    if language == Language::C { embedded::kernels_in_c(sources) } else { Vec::new() }
}
