//! What a pass hands to the search.

use std::hash::BuildHasher;
use std::ops::Range;

use rustc_hash::FxBuildHasher;

use super::draft::Draft;
use crate::syntax::count_tokens;
use crate::syntax::edit::{Edit, Replacement, Shift, trim};
use crate::syntax::graph::Graph;
use crate::syntax::tokens::{Span, Tokens};

/// A rewrite keeps most of the text that it moves, and with it most of what that text needs.
const SHARE_FREED_BY_REWRITE: f32 = 0.1;

#[derive(Clone, Debug)]
pub struct Proposal {
    pub key: Key,
    pub edit: Edit,
    /// The pass's own guess at the odds that the crash survives.
    pub odds: f32,
    /// Tokens removed by the edit itself.
    pub gain: isize,
    /// The gain, and the credit for what it opens the way to.
    pub own_worth: f32,
    /// An estimate of the tokens that it orphans.
    pub orphans: f32,
    /// Whether its effect is `Effect::Removes`.
    pub removes: bool,
    /// Whether it also deletes all that is unneeded already.
    pub sweeps: bool,
    /// Whether it changes a library, which is worth doing only in large steps.
    pub is_bulk: bool,
    pub subject: Option<String>,
}

/// Identifies a proposal across changes to the text around and inside it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Key {
    pub pass: &'static str,
    text_hash: u64,
    anchors: [Range<usize>; 2],
}

impl Key {
    /// Longer texts are copies, which change while the proposal stays the same.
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
}

/// What becomes of the text that a pass replaces.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effect {
    /// It is gone, and so is the crash if that was where it came from.
    Removes,
    /// It is gone, but something else does its work.
    Replaces,
    /// It lives on elsewhere, and still needs what it needed.
    Moves,
}

/// Collects one pass's proposals.
pub struct Out<'a> {
    pub pass: &'static str,
    pub effect: Effect,
    pub tokens: &'a Tokens<'a>,
    pub graph: &'a Graph,
    pub is_hot: &'a dyn Fn(Span) -> bool,
    /// The factor on the odds of keeping the crash when the very place that it points at goes.
    pub hot_odds: f32,
    pub proposals: Vec<Proposal>,
}

impl Out<'_> {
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
        let (source, removes) = (self.tokens.source(), self.effect == Effect::Removes);
        let key = Key::new(self.pass, &replacements, source);
        let Some(edit) = Edit::new(replacements).filter(|edit| !edit.replacements().is_empty()) else {
            return;
        };
        let (mut gain, mut orphans) = (0, 0.0);
        for Replacement { range, text } in edit.replacements() {
            gain += self.tokens.weight_of_bytes(range) as isize - count_tokens(text.as_bytes()) as isize;
            if self.effect != Effect::Moves {
                odds *= self.graph.odds_without(range);
            }
            orphans +=
                self.graph.held_by(range) * if self.effect == Effect::Moves { SHARE_FREED_BY_REWRITE } else { 1.0 };
        }
        let own_worth = gain as f32 + credit;
        if own_worth + orphans > 0.0 {
            self.proposals.push(Proposal {
                key,
                edit,
                odds,
                gain,
                own_worth,
                orphans,
                removes,
                sweeps: false,
                is_bulk: false,
                subject,
            });
        }
    }

    /// Proposes to delete all that nothing needs.
    pub fn sweep(&mut self, chance: f32) {
        let unneeded: usize = self.graph.unneeded().map(|unit| self.graph.units[unit].weight).sum();
        self.proposals.extend((unneeded > 0).then(|| Proposal {
            key: Key::new(self.pass, &[], b""),
            edit: Edit::default(),
            odds: chance / (1.0 - chance),
            gain: unneeded as isize,
            own_worth: unneeded as f32,
            orphans: 0.0,
            removes: false,
            sweeps: true,
            is_bulk: false,
            subject: None,
        }));
    }
}
