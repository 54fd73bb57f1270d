//! What a pass hands to the search.

use std::hash::{BuildHasher, Hash, Hasher};
use std::ops::Range;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::chances::SAFE;
use super::draft::Draft;
use crate::syntax::count_tokens;
use crate::syntax::edit::{Edit, Replacement, Shift, trim};
use crate::syntax::graph::Graph;
use crate::syntax::tokens::{Span, TokenKind, Tokens};

/// A rewrite keeps most of the text that it moves, and with it most of what that text needs.
const SHARE_FREED_BY_REWRITE: f32 = 0.1;
/// An uncertain edit of less than one part in this many of the focus waits for more effort. This
/// bounds the memory that a survey takes.
const MOST_PIECES: usize = 10_000;
/// From this many proposals on, a pattern has enough of them to learn its odds from.
const LEAST_REPEATS: usize = 50;

#[derive(Clone, Debug, Default)]
pub struct Proposal {
    pub key: Key,
    pub edit: Edit,
    /// The pass's own guess at the odds that the crash survives.
    pub odds: f32,
    /// Tokens removed by the edit itself.
    pub gain: isize,
    /// The gain plus its `Draft::credit`.
    pub own_worth: f32,
    /// An estimate of the tokens that it orphans.
    pub orphans: f32,
    pub effect: Effect,
    /// A hash that is equal where one pass changes texts that differ only in their digits.
    pub pattern: u64,
    /// Whether many proposals have its pattern, as in generated code.
    pub is_repeated: bool,
    /// A hash that is equal where one pass makes the same change to short texts that differ only in names and values.
    pub shape: Option<u64>,
    /// Whether it also deletes all that is unneeded already.
    pub sweeps: bool,
    /// Whether it changes a library, which is worth doing only in large steps.
    pub is_bulk: bool,
    /// See `Draft::about`.
    pub subject: Option<String>,
}

pub fn mark_repeated(proposals: &mut [Proposal]) {
    let mut counts: FxHashMap<u64, usize> = FxHashMap::default();
    proposals.iter().for_each(|proposal| *counts.entry(proposal.pattern).or_default() += 1);
    proposals.iter_mut().for_each(|proposal| proposal.is_repeated = counts[&proposal.pattern] >= LEAST_REPEATS);
}

/// Identifies a proposal across changes to the text around and inside it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Key {
    pub pass: &'static str,
    text_hash: u64,
    /// Where its first two changes are.
    anchors: [Range<usize>; 2],
}

impl Key {
    /// A longer new text is a copy of code, which may change while the proposal stays the same.
    const LONGEST_CONSTANT: usize = 24;

    pub fn new(pass: &'static str, replacements: &[Replacement], text: &[u8]) -> Self {
        let nth = |position: usize| replacements.get(position).or(replacements.first());
        let constant = |position| nth(position).map(|r| &r.text).filter(|text| text.len() <= Self::LONGEST_CONSTANT);
        Self {
            pass,
            text_hash: FxBuildHasher.hash_one((constant(0), constant(1))),
            anchors: [0, 1].map(|position| trim(text, nth(position).map_or(0..0, |r| r.range.clone()))),
        }
    }

    /// The key of the same proposal after an edit that made `text`.
    pub fn shifted(&self, shift: &Shift, text: &[u8]) -> Option<Self> {
        let moved = |position: usize| Some(trim(text, shift.forward(&self.anchors[position])?));
        Some(Self { anchors: [moved(0)?, moved(1)?], ..*self })
    }

    pub fn range(&self) -> &Range<usize> {
        &self.anchors[0]
    }

    /// See `Proposal::pattern`. Of a long text, the start and the rough length stand for all.
    fn pattern(&self, text: &[u8]) -> u64 {
        const MOST_BYTES: usize = 48;
        let old = &text[self.range().clone()];
        let mut hasher = FxBuildHasher.build_hasher();
        hasher.write(self.pass.as_bytes());
        hasher.write_u32((1 + old.len() / MOST_BYTES).ilog2());
        old.iter().filter(|byte| !byte.is_ascii_digit()).take(MOST_BYTES).for_each(|&byte| hasher.write_u8(byte));
        hasher.finish()
    }
}

/// See `Proposal::shape`. The name of a function counts, since calls of one function fare alike.
fn shape(key: &Key, tokens: &Tokens<'_>) -> Option<u64> {
    const MOST_TOKENS: usize = 12;
    let (first, end) = (tokens.token_at(key.range().start), tokens.token_at(key.range().end));
    let mut hasher = FxBuildHasher.build_hasher();
    (key.pass, key.text_hash).hash(&mut hasher);
    for token in (end - first <= MOST_TOKENS).then_some(first.saturating_sub(1)..end + 1)? {
        match tokens.kind(token) {
            TokenKind::Name if token >= first && tokens.at(token + 1) == "(" => tokens.at(token).hash(&mut hasher),
            kind @ (TokenKind::Name | TokenKind::Number | TokenKind::Text) => (kind as u8).hash(&mut hasher),
            _ => tokens.at(token).hash(&mut hasher),
        }
    }
    Some(hasher.finish())
}

/// What becomes of the text that a pass replaces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Effect {
    /// It is gone, and so is the crash if that was where it came from.
    Removes,
    /// It is gone, but something else does its work.
    #[default]
    Replaces,
    /// It lives on elsewhere, and still needs what it needed.
    Moves,
    /// Only its looks change, so a crash that this loses depends on more than the meaning.
    Cosmetic,
}

/// Collects one pass's proposals.
pub struct Out<'a> {
    pub pass: &'static str,
    pub effect: Effect,
    pub tokens: &'a Tokens<'a>,
    pub graph: &'a Graph,
    pub is_hot: &'a dyn Fn(Span) -> bool,
    /// The factor on the odds of an edit that removes a *hot* token: one that the crash points at.
    pub hot_odds: f32,
    /// See `Parsed::scope` and `Visit::widening`.
    pub scope: usize,
    pub widening: usize,
    pub proposals: Vec<Proposal>,
    /// Whether an edit was left for more effort.
    pub has_more: bool,
}

impl<'a> Out<'a> {
    pub fn new(pass: &'static str, effect: Effect, tokens: &'a Tokens<'a>, graph: &'a Graph) -> Self {
        let (is_hot, proposals) = (&|_| false, Vec::new());
        Self { pass, effect, tokens, graph, is_hot, hot_odds: 1.0, scope: 0, widening: 1, proposals, has_more: false }
    }

    /// Whether `part` is so small that it waits for more effort. At first, `whole` is cut into `most_pieces`.
    pub fn waits(&mut self, part: usize, whole: usize, most_pieces: usize) -> bool {
        let waits = (part.max(1) * most_pieces).saturating_mul(self.widening) < whole;
        self.has_more |= waits;
        waits
    }

    /// `chance` is a guess at the probability that the crash survives; the search corrects it.
    pub fn add(&mut self, chance: f32, draft: Draft) {
        let hot = self.effect == Effect::Removes && draft.changes.iter().any(|&(tokens, _)| (self.is_hot)(tokens));
        let odds = chance / (1.0 - chance) * if hot { self.hot_odds } else { 1.0 };
        let (credit, subject) = (draft.credit, draft.subject.map(|name| self.tokens.at(name).into()));
        self.push(odds, credit, subject, draft.into_replacements(self.tokens));
    }

    /// For changes between tokens.
    pub fn add_bytes(&mut self, chance: f32, credit: f32, replacements: Vec<Replacement>) {
        self.push(chance / (1.0 - chance), credit, None, replacements);
    }

    fn push(&mut self, mut odds: f32, credit: f32, subject: Option<String>, replacements: Vec<Replacement>) {
        let (source, is_moved) = (self.tokens.source(), matches!(self.effect, Effect::Moves | Effect::Cosmetic));
        let key = Key::new(self.pass, &replacements, source);
        let Some(edit) = Edit::new(replacements).filter(|edit| !edit.replacements().is_empty()) else { return };
        let (mut gain, mut orphans) = (0, 0.0);
        for Replacement { range, text } in edit.replacements() {
            gain += self.tokens.weight_of_bytes(range) as isize - count_tokens(text.as_bytes()) as isize;
            if !is_moved {
                odds *= self.graph.odds_without(range);
            }
            orphans += self.graph.held_by(range) * if is_moved { SHARE_FREED_BY_REWRITE } else { 1.0 };
        }
        let own_worth = gain as f32 + credit;
        let (worth, is_uncertain) = (own_worth + orphans, odds < SAFE / (1.0 - SAFE));
        if worth > 0.0 && !(is_uncertain && self.waits(worth as usize, self.scope, MOST_PIECES)) {
            let (effect, pattern, rest) = (self.effect, key.pattern(source), Proposal::default());
            self.proposals.push(Proposal {
                shape: shape(&key, self.tokens),
                key,
                edit,
                odds,
                gain,
                own_worth,
                orphans,
                effect,
                pattern,
                subject,
                ..rest
            });
        }
    }

    /// Proposes to delete all that nothing needs.
    pub fn sweep(&mut self, chance: f32) {
        let unneeded: usize = self.graph.unneeded().map(|unit| self.graph.units[unit].weight).sum();
        self.proposals.extend((unneeded > 0).then(|| Proposal {
            key: Key { pass: self.pass, ..Key::default() },
            odds: chance / (1.0 - chance),
            gain: unneeded as isize,
            own_worth: unneeded as f32,
            sweeps: true,
            ..Proposal::default()
        }));
    }
}
