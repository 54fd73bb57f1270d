//! A survey: all that the passes of every language propose for one state of the sources.

use std::ops::Range;

use super::commas::{List, mend};
use super::limits::Limit;
use super::panics::Panics;
use super::proposal::{Effect, Out, Proposal};
use crate::syntax::clues::Clues;
use crate::syntax::edit::{Edit, Replacement};
use crate::syntax::graph::{Graph, Pins};
use crate::syntax::language::Language;
use crate::syntax::sources::Sources;
use crate::syntax::tokens::{Span, Tokens};

/// Each step of effort multiplies every limit of size by this.
const WIDENING: usize = 4;
/// See `Out::hot_odds`. A compiler may reach the same crash another way, but a program needs each call on its stack.
const HOT_ODDS: f32 = 0.05;
const HOT_ODDS_IN_A_PROGRAM: f32 = 0.002;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// Each step of effort looks at more of a large file, and brings in less promising passes.
    Shrink { effort: u32 },
    /// Short names and small numbers. They wait, since rewrites that move code would make short names collide.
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
    /// The statements of each Python block, which may not be left empty.
    pub(super) suites: Vec<Vec<Range<usize>>>,
    /// The lists whose passes leave it to `complete` to see to the last comma.
    pub(super) lists: Vec<List>,
    /// The ranges that no edit may touch.
    pub kept: Vec<Range<usize>>,
    /// How many tokens are in focus: those that all passes work on.
    pub scope: usize,
    /// The bytes before the focus. What is orphaned there waits for a sweep.
    library: Range<usize>,
    /// Whether most of the text is out of focus.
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
        let edit = Edit::new(edit.replacements().iter().cloned().chain(deletions).collect()).unwrap_or(edit);
        self.fill_empty_blocks(mend(&self.lists, edit))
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
}

#[derive(Clone, Copy)]
pub enum When {
    Always,
    /// While at most this many tokens are in focus, at the least effort.
    UpTo(usize),
    /// The same, but only once the other passes have nothing left to try.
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
    pub scope: usize,
}

/// One language's part of a survey.
pub struct Visit<'a> {
    pub input: &'a SurveyInput<'a>,
    pub survey: &'a mut Survey,
    pub panics: &'a Panics,
    pub language: Language,
}

impl Visit<'_> {
    /// The factor on every limit of size.
    pub fn widening(&self) -> usize {
        match self.input.stage {
            Stage::Shrink { effort } => WIDENING.saturating_pow(effort),
            Stage::Polish | Stage::Layout => WIDENING,
        }
    }

    /// Drops the proposals that would change one of the `limits`, where the bug is a wrong value.
    pub fn mind_limits(&mut self, limits: impl FnOnce() -> Vec<Limit>) {
        let limits = if self.input.clues.compares_values { limits() } else { Vec::new() };
        self.survey.proposals.retain(|proposal| !limits.iter().any(|limit| limit.forbids(proposal)));
    }

    /// Adds the proposals of the passes that are due.
    pub fn run_passes<F>(&mut self, parsed: Parsed<'_>, passes: &[Pass<F>], call: impl Fn(&F, &mut Out<'_>)) {
        let Parsed { tokens, is_hot, scope, .. } = parsed;
        let is_shrinking = matches!(self.input.stage, Stage::Shrink { .. });
        let graph = if is_shrinking { (parsed.graph)(self.input.pins) } else { Graph::default() };
        let hot_odds = if self.input.clues.is_from_running { HOT_ODDS_IN_A_PROGRAM } else { HOT_ODDS };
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
            let widening = if is_shrinking { self.widening() } else { usize::MAX };
            let mut out = Out { is_hot, hot_odds, scope, widening, ..Out::new(name, *effect, tokens, &graph) };
            if is_due && self.panics.guard(self.language, name, || call(propose, &mut out)) {
                self.survey.proposals.append(&mut out.proposals);
                self.survey.has_more |= out.has_more;
            }
        }
        self.survey.scope += scope;
        self.survey.graphs.extend((!graph.units.is_empty()).then_some(graph));
    }
}
