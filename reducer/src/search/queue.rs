//! Chooses what to run next: the most tokens that one run can be expected to remove.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::costs::Costs;
use super::job::{Job, Part};
use super::memory::Memory;
use super::timeline::Timeline;
use crate::passes::{Effect, Proposal};
use crate::syntax::edit::{Edit, Replacement};

/// The odds that a proposal needs to join a batch, and that the batch must keep, if failures cost as much as crashes.
const LEAST_ODDS_TO_JOIN: f32 = 1.5;
const LEAST_BATCH_ODDS: f32 = 0.67;
/// A batch grows while it keeps this share of its best expected yield, which saves the runs of small edits.
const SLACK: f32 = 0.85;

pub struct Thresholds<'a> {
    /// The tokens that a run must be expected to remove.
    pub least: f32,
    /// The same for a run that changes a library.
    pub least_bulk: f32,
    /// The same for a removal that has had no run of its own. Where a result is too large for a last look,
    /// this is what leaves no needless text in it.
    pub least_untried: f32,
    pub may_grow: bool,
    /// The tokens that the time of one success must be expected to remove.
    pub least_rate: f32,
    pub costs: &'a Costs,
    /// The factor on the odds that a batch needs.
    pub boldness: f32,
}

/// The tokens to expect for the time of one success, of which a failure takes the share `failure_cost`.
fn rate(chance: f32, worth: f32, failure_cost: f32) -> f32 {
    chance * worth / (chance + (1.0 - chance) * failure_cost)
}

impl Thresholds<'_> {
    fn rate(&self, chance: f32, worth: f32) -> f32 {
        rate(chance, worth, self.costs.of_failure())
    }

    fn allows(&self, chance: f32, least_odds: f32) -> bool {
        chance >= (1.0 - chance) * least_odds * self.boldness
    }
}

struct Entry {
    proposal: Arc<Proposal>,
    /// The factor on its odds from the essential ranges.
    fit: f32,
}

#[derive(Default)]
pub struct Queue {
    entries: Vec<Entry>,
    /// How many essential ranges `fit` accounts for.
    essentials: usize,
}

impl Queue {
    pub fn push(&mut self, proposal: Proposal, memory: &Memory) {
        if self.entries.is_empty() {
            self.essentials = memory.essentials();
        }
        self.entries.push(Entry { fit: memory.essential_odds(&proposal, 0), proposal: Arc::new(proposal) });
    }

    /// The best proposal, with all others that raise the run's expected yield. Nothing if no
    /// proposal promises `least` tokens.
    pub fn pick(&mut self, timeline: &Timeline, running: &[Arc<Job>], thresholds: &Thresholds<'_>) -> Vec<Part> {
        let memory = &timeline.memory;
        if self.essentials < memory.essentials() {
            for entry in &mut self.entries {
                entry.fit = entry.fit.min(memory.essential_odds(&entry.proposal, self.essentials));
            }
            self.essentials = memory.essentials();
        }
        let keys = running.iter().flat_map(|job| timeline.keys_now(job));
        let busy: FxHashSet<_> = keys.collect();
        let rivals: Vec<_> = running.iter().map(|job| (footprint(job, timeline), job.chance)).collect();
        let mut best: Option<(f32, Part)> = None;
        let (mut likely, mut bulk) = (Vec::new(), Vec::new());
        for Entry { proposal, fit } in
            self.entries.iter().filter(|entry| thresholds.may_grow || entry.proposal.gain > 0)
        {
            let estimate = memory.estimate(proposal, *fit);
            let chance = estimate.odds / (1.0 + estimate.odds);
            let worth = proposal.own_worth + if estimate.keeps_orphans { 0.0 } else { proposal.orphans };
            let rate = rate(chance, worth, thresholds.costs.of_failure_in(proposal.key.pass));
            let to_beat = best.as_ref().map_or(0.0, |(rate, _)| *rate);
            let least = if proposal.is_bulk { thresholds.least_bulk } else { thresholds.least };
            let is_owed = proposal.effect == Effect::Removes
                && !proposal.is_bulk
                && worth * estimate.untried_odds >= thresholds.least_untried * (1.0 + estimate.untried_odds);
            let is_due = ((chance * worth >= least && rate >= thresholds.least_rate) || is_owed) && rate > to_beat;
            if !(is_due || thresholds.allows(chance, LEAST_ODDS_TO_JOIN)) || busy.contains(&proposal.key) {
                continue;
            }
            // A run is wasted if another one under way, a rival, changes the same text and succeeds.
            let clashing =
                rivals.iter().filter(|(rival, _)| proposal.edit.replacements().iter().any(|r| rival.touches(&r.range)));
            let useful: f32 = clashing.map(|(_, chance)| 1.0 - chance).product();
            let part = || Part { proposal: proposal.clone(), chance, worth, keeps_orphans: estimate.keeps_orphans };
            if thresholds.allows(chance * useful, LEAST_ODDS_TO_JOIN) && !proposal.sweeps {
                if proposal.is_bulk { &mut bulk } else { &mut likely }.push(part());
            }
            if is_due && rate * useful > to_beat {
                best = Some((rate * useful, part()));
            }
        }
        let bulk = batch(None, bulk, thresholds);
        let (chance, worth) =
            bulk.iter().fold((1.0, 0.0), |(chance, worth), part| (chance * part.chance, worth + part.worth));
        match best {
            _ if chance * worth >= thresholds.least_bulk
                && best.as_ref().is_none_or(|(rate, _)| *rate < thresholds.rate(chance, worth)) =>
            {
                bulk
            }
            Some((_, first)) if first.proposal.sweeps || !thresholds.allows(first.chance, LEAST_ODDS_TO_JOIN) => {
                vec![first]
            }
            Some((_, first)) => batch(Some(first), likely, thresholds),
            None => Vec::new(),
        }
    }
}

/// The text that a run under way changes, as it stands now.
fn footprint(job: &Job, timeline: &Timeline) -> Edit {
    let ranges = job.edit.replacements().iter().filter_map(|r| timeline.range_now(job.epoch, r.range.clone()));
    Edit::new(ranges.map(Replacement::deletion).collect()).unwrap_or_default()
}

fn batch(first: Option<Part>, mut likely: Vec<Part>, thresholds: &Thresholds<'_>) -> Vec<Part> {
    // The most yield for the least risk comes first.
    likely.sort_by(|a, b| (b.worth / (1.0 - b.chance)).total_cmp(&(a.worth / (1.0 - a.chance))));
    let (mut chance, mut worth, mut peak) = (1.0, 0.0, 0.0f32);
    let mut taken = BTreeMap::new();
    let mut parts = Vec::new();
    for part in first.into_iter().chain(likely) {
        // An insertion claims the byte after it, so that two never meet.
        let claims =
            || part.proposal.edit.replacements().iter().map(|r| r.range.start..r.range.end.max(r.range.start + 1));
        let is_taken =
            |claim: Range<usize>| taken.range(..claim.end).next_back().is_some_and(|(_, &end)| end > claim.start);
        let (joint_chance, joint_worth) = (chance * part.chance, worth + part.worth);
        let rate = thresholds.rate(joint_chance, joint_worth);
        if rate > SLACK * peak && thresholds.allows(joint_chance, LEAST_BATCH_ODDS) && !claims().any(is_taken) {
            taken.extend(claims().map(|claim| (claim.start, claim.end)));
            (chance, worth, peak) = (joint_chance, joint_worth, peak.max(rate));
            parts.push(part);
        }
    }
    parts
}
