//! A survey: all that the passes of every language propose for one state of the sources.

use std::cell::RefCell;
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};

use super::proposal::{Effect, Out, Proposal};
use crate::syntax::clues::Clues;
use crate::syntax::edit::{Edit, Replacement};
use crate::syntax::graph::{Graph, Pins};
use crate::syntax::sources::Sources;
use crate::syntax::tokens::{Span, Tokens};

/// How much more each step of effort takes in.
const WIDENING: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// Each step of effort looks at more of a large file, and brings in less promising passes.
    Shrink { effort: u32 },
    /// Short names and small numbers. Early on, short names would collide.
    Polish,
    /// Comes last, and ends with its first success.
    Layout,
}

pub struct SurveyInput<'a> {
    pub sources: &'a Sources,
    pub clues: &'a Clues,
    pub pins: &'a Pins,
    pub stage: Stage,
}

#[derive(Default)]
pub struct Survey {
    pub proposals: Vec<Proposal>,
    /// One for each language.
    pub(super) graphs: Vec<Graph>,
    /// What can be deleted if the compiler complains about it: statements and declarations.
    pub deletable: Vec<Range<usize>>,
    /// The statements of each Python block, which may not be left empty.
    pub(super) suites: Vec<Vec<Range<usize>>>,
    /// The ranges that no edit may touch.
    pub kept: Vec<Range<usize>>,
    /// How many tokens were looked at closely.
    pub scope: usize,
    /// The text that was not. What is orphaned there waits for a sweep.
    library: Range<usize>,
    /// Whether most of the text was not looked at closely.
    pub has_library: bool,
    /// Whether more effort would propose more.
    pub has_more: bool,
}

/// A declaration that nothing needs any more.
pub struct Orphan {
    pub bytes: Range<usize>,
    /// How diagnostics call it, and the class that it is in.
    pub label: String,
    pub owner: Option<String>,
}

impl Survey {
    pub(super) fn leave_out_library(&mut self) {
        (self.has_library, self.has_more) = (true, true);
    }

    pub(super) fn set_library(&mut self, bytes: Range<usize>) {
        for proposal in &mut self.proposals {
            proposal.is_bulk = proposal.sweeps || bytes.contains(&proposal.key.range().start);
        }
        self.library = bytes;
        self.leave_out_library();
    }

    /// See `Graph::orphans`.
    pub fn orphans(
        &self,
        edit: &Edit,
        pins: &Pins,
        sweep: bool,
        is_essential: impl Fn(&Range<usize>) -> bool,
    ) -> Vec<Orphan> {
        let in_graphs = self.graphs.iter().flat_map(|graph| {
            graph.orphans(edit, pins, sweep, &is_essential).into_iter().map(move |unit| (graph, unit))
        });
        let due = in_graphs.filter(|&(graph, unit)| {
            !graph.units[unit].bytes.is_empty() && (sweep || !self.library.contains(&graph.units[unit].bytes.start))
        });
        due.map(|(graph, unit)| Orphan {
            bytes: graph.units[unit].bytes.clone(),
            label: graph.units[unit].label.clone(),
            owner: graph.parent(unit).map(|parent| graph.units[parent].label.clone()),
        })
        .collect()
    }

    /// `edit` together with the deletion of `orphans`, unless they clash.
    pub fn complete(&self, edit: Edit, orphans: &[Orphan]) -> Edit {
        let deletions = orphans.iter().map(|orphan| Replacement::deletion(orphan.bytes.clone()));
        self.fill_empty_blocks(
            Edit::new(edit.replacements().iter().cloned().chain(deletions).collect()).unwrap_or(edit),
        )
    }

    /// `edit`, with a `pass` in each block that it would leave empty.
    fn fill_empty_blocks(&self, edit: Edit) -> Edit {
        if self.suites.is_empty() {
            return edit;
        }
        let mut replacements = edit.replacements().to_vec();
        let deleter = |range: &Range<usize>| edit.covering(range).filter(|&at| edit.replacements()[at].text.is_empty());
        for suite in self.suites.iter().filter(|suite| suite.iter().all(|statement| deleter(statement).is_some())) {
            // A deletion that starts earlier takes the block's header too.
            if let Some(at) =
                suite.first().and_then(deleter).filter(|&at| replacements[at].range.start == suite[0].start)
            {
                replacements[at].text = "pass".into();
            }
        }
        Edit::new(replacements).unwrap_or(edit)
    }

    pub fn held_by(&self, bytes: &Range<usize>) -> f32 {
        self.graphs.iter().map(|graph| graph.held_by(bytes)).sum()
    }

    pub fn odds_without(&self, bytes: &Range<usize>) -> f32 {
        self.graphs.iter().map(|graph| graph.odds_without(bytes)).product()
    }
}

#[derive(Clone, Copy)]
pub enum When {
    Always,
    /// While at most this many tokens are in focus, at the least effort.
    UpTo(usize),
    /// The same, but only once the other passes have run dry.
    Last(usize),
    Polish,
    Layout,
}

/// A pass's name in the statistics, what it does to the text, when it runs, and its function.
#[derive(Clone)]
pub struct Pass<F>(pub &'static str, pub Effect, pub When, pub F);

/// What every language knows of its parsed files.
pub struct Parsed<'a> {
    pub tokens: &'a Tokens<'a>,
    /// Whether the crash points at any of these tokens.
    pub is_hot: &'a dyn Fn(Span) -> bool,
    pub graph: &'a dyn Fn(&Pins) -> Graph,
    pub deletable: Vec<Span>,
    pub scope: usize,
}

/// One language's turn in a survey.
pub struct Visit<'a> {
    pub input: &'a SurveyInput<'a>,
    pub survey: &'a mut Survey,
    pub panics: &'a Panics,
}

impl Visit<'_> {
    /// The factor on every limit of size.
    pub fn widening(&self) -> usize {
        match self.input.stage {
            Stage::Shrink { effort } => WIDENING.saturating_pow(effort),
            Stage::Polish | Stage::Layout => WIDENING,
        }
    }

    /// Adds the proposals of the passes that are due.
    pub fn run_passes<F>(&mut self, parsed: Parsed<'_>, passes: &[Pass<F>], call: impl Fn(&F, &mut Out<'_>)) {
        let Parsed { tokens, is_hot, scope, .. } = parsed;
        let is_shrinking = matches!(self.input.stage, Stage::Shrink { .. });
        let graph = if is_shrinking { (parsed.graph)(self.input.pins) } else { Graph::default() };
        // A compiler may come to the same crash by another way, but a program needs each call on its stack.
        let hot_odds = if self.input.clues.is_from_running { 0.002 } else { 0.05 };
        for Pass(name, effect, when, propose) in passes {
            let is_due = match (when, self.input.stage) {
                (When::Always, Stage::Shrink { .. })
                | (When::Polish, Stage::Polish)
                | (When::Layout, Stage::Layout) => true,
                (When::UpTo(most) | When::Last(most), Stage::Shrink { effort }) => {
                    let is_due =
                        scope <= most.saturating_mul(self.widening()) && (effort > 0 || matches!(when, When::UpTo(_)));
                    self.survey.has_more |= !is_due;
                    is_due
                }
                _ => false,
            };
            let mut out =
                Out { pass: name, effect: *effect, tokens, graph: &graph, is_hot, hot_odds, proposals: Vec::new() };
            if is_due && self.panics.guard(name, || call(propose, &mut out)) {
                self.survey.proposals.append(&mut out.proposals);
            }
        }
        self.survey.deletable.extend(parsed.deletable.into_iter().map(|one| tokens.bytes(one)));
        self.survey.scope += scope;
        self.survey.graphs.extend((!graph.units.is_empty()).then_some(graph));
    }
}

/// The passes that panicked, and what they said. One faulty pass must not cost the user a reduction.
#[derive(Default)]
pub struct Panics(RefCell<Vec<(&'static str, String)>>);

impl Panics {
    /// Does `work`, unless it has panicked before. Returns whether it was done.
    pub(super) fn guard(&self, name: &'static str, work: impl FnOnce()) -> bool {
        if self.0.borrow().iter().any(|(faulty, _)| *faulty == name) {
            return false;
        }
        let outcome = catch_unwind(AssertUnwindSafe(work)).map_err(|panic| {
            let message =
                panic.downcast_ref::<String>().map(String::as_str).or_else(|| panic.downcast_ref::<&str>().copied());
            self.0.borrow_mut().push((name, message.unwrap_or("it panicked").into()));
        });
        outcome.is_ok()
    }

    pub fn into_list(self) -> Vec<(&'static str, String)> {
        self.0.into_inner()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::passes::draft::delete;
    use crate::passes::testing::case;
    use crate::syntax::plain::{lex, scan_text};

    #[test]
    fn a_pass_that_panics_is_reported_once_and_the_others_go_on() {
        let sources = &Sources::of(&case(&[("a.txt", b"a b")]));
        let (tokens, _) = lex(sources, scan_text);
        let input = &SurveyInput { sources, clues: &Clues::default(), pins: &Pins::default(), stage: Stage::Polish };
        let passes = ["faulty", "sound"].map(|name| Pass(name, Effect::Removes, When::Polish, name));
        let (panics, mut survey) = (Panics::default(), Survey::default());
        for _ in 0..2 {
            let graph = &|_: &Pins| Graph::default();
            let parsed = Parsed { tokens: &tokens, is_hot: &|_| false, graph, deletable: Vec::new(), scope: 2 };
            Visit { input, survey: &mut survey, panics: &panics }.run_passes(parsed, &passes, |name, out| {
                out.add(0.5, delete(Span::at(0)));
                assert!(*name == "sound", "it broke");
            });
        }
        assert_eq!(Vec::from_iter(survey.proposals.iter().map(|proposal| proposal.key.pass)), ["sound"; 2]);
        assert_eq!(panics.into_list(), [("faulty", "it broke".into())]);
    }
}
