//! Chooses what to run next: the most tokens that one run can be expected to remove.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::job::{Job, Part};
use super::memory::Memory;
use crate::passes::Proposal;

/// A proposal joins a batch only if it is this likely, and the batch stays this likely.
const LEAST_CHANCE_TO_JOIN: f32 = 0.6;
const LEAST_BATCH_CHANCE: f32 = 0.4;

struct Entry {
    proposal: Arc<Proposal>,
    /// The factor on its odds from the essential ranges.
    fit: f32,
    is_running: bool,
}

#[derive(Default)]
pub struct Queue {
    entries: Vec<Entry>,
    /// How many essential ranges `fit` accounts for.
    essentials: usize,
}

impl Queue {
    pub fn push(&mut self, proposal: Proposal, memory: &Memory) {
        let fit = memory.essential_odds(&proposal, 0);
        self.essentials = if self.entries.is_empty() {
            memory.essentials()
        } else {
            self.essentials
        };
        self.entries.push(Entry {
            proposal: Arc::new(proposal),
            fit,
            is_running: false,
        });
    }

    /// Marks the proposals of `job` as under way, or as free again.
    pub fn mark(&mut self, keys: &rustc_hash::FxHashSet<crate::passes::Key>) {
        for entry in &mut self.entries {
            entry.is_running = keys.contains(&entry.proposal.key);
        }
    }

    /// The best proposal, with all others that raise the run's expected yield. Nothing if no
    /// proposal promises `least` tokens. `rivals` are the runs under way on the same sources.
    pub fn pick(
        &mut self,
        memory: &Memory,
        rivals: &[&Job],
        least: f32,
        may_grow: bool,
    ) -> Vec<Part> {
        if self.essentials < memory.essentials() {
            for entry in &mut self.entries {
                entry.fit = entry
                    .fit
                    .min(memory.essential_odds(&entry.proposal, self.essentials));
            }
            self.essentials = memory.essentials();
        }
        let mut best: Option<(f32, Part)> = None;
        let mut likely = Vec::new();
        for entry in self
            .entries
            .iter()
            .filter(|entry| !entry.is_running && (may_grow || entry.proposal.gain > 0))
        {
            let proposal = &entry.proposal;
            let standing = memory.standing(proposal, entry.fit);
            let chance = standing.odds / (1.0 + standing.odds);
            let worth = proposal.own_worth
                + if standing.is_bare {
                    0.0
                } else {
                    proposal.orphans
                };
            let to_beat = best.as_ref().map_or(least, |(score, _)| *score);
            if chance * worth <= to_beat && chance < LEAST_CHANCE_TO_JOIN {
                continue;
            }
            // A run is wasted if a rival that changes the same text succeeds.
            let clashing = rivals.iter().filter(|rival| {
                proposal
                    .edit
                    .replacements()
                    .iter()
                    .any(|r| rival.edit.touches(&r.range))
            });
            let useful: f32 = clashing.map(|rival| 1.0 - rival.chance).product();
            let part = || Part {
                proposal: proposal.clone(),
                chance,
                worth,
                is_bare: standing.is_bare,
            };
            if chance * useful >= LEAST_CHANCE_TO_JOIN && !proposal.sweeps {
                likely.push(part());
            }
            if chance * worth * useful > to_beat {
                best = Some((chance * worth * useful, part()));
            }
        }
        best.map_or_else(Vec::new, |(_, first)| batch(first, likely))
    }
}

fn batch(first: Part, mut likely: Vec<Part>) -> Vec<Part> {
    if first.chance < LEAST_CHANCE_TO_JOIN || first.proposal.sweeps {
        return vec![first];
    }
    // The most yield for the least risk comes first.
    likely.sort_by(|a, b| (b.worth / (1.0 - b.chance)).total_cmp(&(a.worth / (1.0 - a.chance))));
    let (mut chance, mut worth) = (1.0, 0.0);
    let mut taken = BTreeMap::new();
    let mut parts = Vec::new();
    for part in std::iter::once(first).chain(likely) {
        let ranges = || {
            part.proposal
                .edit
                .replacements()
                .iter()
                .map(|replacement| &replacement.range)
        };
        // Edits that only touch are fine, unless one inserts there.
        let clashes = ranges().any(|range| {
            let reach = range.end.max(range.start + 1);
            taken
                .range(..reach)
                .next_back()
                .is_some_and(|(_, &end)| end > range.start)
        });
        let pays = part.chance * (worth + part.worth) > worth
            && chance * part.chance >= LEAST_BATCH_CHANCE;
        if pays && !clashes {
            taken.extend(ranges().map(|range| (range.start, range.end.max(range.start + 1))));
            (chance, worth) = (chance * part.chance, worth + part.worth);
            parts.push(part);
        }
    }
    parts
}
