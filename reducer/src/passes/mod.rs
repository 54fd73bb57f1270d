//! The rewrites. A pass is a pure function from parsed sources to proposals; it never runs anything.

mod c;
mod draft;
mod ir;
mod proposal;
mod survey;
mod text;

use std::collections::BTreeSet;

pub use proposal::{Key, Proposal};
pub use survey::{Orphan, Request, Stage, Survey};

use crate::syntax::c::tree::Parses;
use crate::syntax::ir::Flavour;
use crate::syntax::language::Language;
use survey::{Faults, Visit};

/// What lasts from one survey to the next.
#[derive(Default)]
pub struct Surveyor {
    parses: Parses,
    pub faults: Faults,
}

impl Surveyor {
    pub fn survey(&mut self, request: &Request<'_>) -> Survey {
        let mut survey = Survey { kept: request.sources.kept_ranges(), ..Survey::default() };
        let languages: BTreeSet<_> = request.sources.files.iter().map(|file| file.language).collect();
        for language in languages {
            let sources = request.sources.with_files(|file| file.language == language);
            let mut visit = Visit { request, survey: &mut survey, faults: &self.faults };
            self.faults.guard("parser", || match language {
                Language::Python => {}
                Language::C => c::survey(&sources, &mut self.parses, &mut visit),
                Language::Llvm => ir::survey(&sources, Flavour::Llvm, &mut visit),
                Language::Mlir => ir::survey(&sources, Flavour::Mlir, &mut visit),
                Language::Text => text::survey(&sources, &mut visit),
            });
        }
        survey.proposals.retain(|proposal| !survey.kept.iter().any(|kept| proposal.edit.touches(kept)));
        survey
    }
}
