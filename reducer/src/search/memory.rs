//! What the runs so far say about the odds of a proposal.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::passes::{Key, Proposal};
use crate::syntax::edit::{Shift, trim};

/// How far one surprise moves a pass's log-odds, and how far all of them can.
const LEARNING_RATE: f32 = 0.5;
const BIAS_LIMITS: (f32, f32) = (-3.0, 2.0);
/// The share of its first chance that a failed proposal regains as the sources change, and the most.
const REGAINED_PER_CHANGE: f32 = 0.3;
const MOST_REGAINED: f32 = 0.25;
/// A success that another one overtook nearly always holds on top of that one.
const OVERTAKEN_ODDS: f32 = 30.0;
const BARE_ODDS: f32 = 0.04;
/// What a retry without orphans is called in the statistics.
pub const BARE: &str = "keep-orphans";

#[derive(Clone, Copy, Debug)]
pub enum Record {
    /// It worked, but on sources that another success had just replaced.
    Overtaken,
    /// It was in batches that failed, which multiplied its odds by this.
    Doubted(f32),
    Failed {
        at_change: f32,
        times: u8,
        may_go_bare: bool,
    },
}

/// How a proposal stands now.
#[derive(Clone, Copy, Debug)]
pub struct Standing {
    pub odds: f32,
    /// Whether to try it without deleting what it orphans.
    pub is_bare: bool,
}

#[derive(Default)]
pub struct Memory {
    records: FxHashMap<Key, Record>,
    biases: FxHashMap<&'static str, f32>,
    /// Ranges whose removal lost the crash, each with the `change` at that time.
    essentials: Vec<(Range<usize>, f32)>,
    /// The sum of the shares of the sources that each success changed.
    pub change: f32,
}

impl Memory {
    pub fn record(&self, key: &Key) -> Option<Record> {
        self.records.get(key).copied()
    }

    pub fn set(&mut self, key: Key, record: Record) {
        self.records.insert(key, record);
    }

    pub fn forget(&mut self, key: &Key) {
        self.records.remove(key);
    }

    /// `fit` is from `essential_odds`.
    pub fn standing(&self, proposal: &Proposal, fit: f32) -> Standing {
        let fresh = proposal.odds * fit * self.bias(proposal.key.pass);
        let (odds, is_bare) = match self.record(&proposal.key) {
            None => (fresh, false),
            Some(Record::Overtaken) => (OVERTAKEN_ODDS, false),
            Some(Record::Doubted(factor)) => (fresh * factor, false),
            Some(Record::Failed {
                at_change,
                times,
                may_go_bare,
            }) => {
                let regained = (REGAINED_PER_CHANGE * (self.change - at_change)).min(MOST_REGAINED);
                let again = fresh / (1.0 + fresh) * regained / f32::from(times).powi(2);
                let bare = if may_go_bare {
                    BARE_ODDS * self.bias(BARE)
                } else {
                    0.0
                };
                (again.max(bare), bare > again)
            }
        };
        Standing { odds, is_bare }
    }

    fn bias(&self, pass: &str) -> f32 {
        self.biases.get(pass).copied().unwrap_or(1.0)
    }

    /// `surprise` is the gradient of the outcome's log-likelihood in the pass's log-odds.
    pub fn learn(&mut self, pass: &'static str, surprise: f32) {
        let log_odds = self.bias(pass).ln() + LEARNING_RATE * surprise.clamp(-1.0, 1.0);
        self.biases
            .insert(pass, log_odds.clamp(BIAS_LIMITS.0, BIAS_LIMITS.1).exp());
    }

    pub fn add_essential(&mut self, range: Range<usize>) {
        self.essentials.push((range, self.change));
    }

    pub fn essentials(&self) -> usize {
        self.essentials.len()
    }

    /// The factor on a proposal's odds from the essential ranges, leaving out the first `skipped`.
    /// To remove all of one is hopeless, and to remove most of one is not much better.
    pub fn essential_odds(&self, proposal: &Proposal, skipped: usize) -> f32 {
        let own = proposal.key.range();
        let factors = self.essentials[skipped..]
            .iter()
            .filter(|_| proposal.removes)
            .map(|(essential, at_change)| {
                if proposal.edit.covers(essential) {
                    0.005 + 0.05 * (self.change - at_change).min(1.0)
                } else if essential.start <= own.start && own.end <= essential.end {
                    1.0 - 0.9 * own.len() as f32 / essential.len() as f32
                } else {
                    1.0
                }
            });
        factors.fold(1.0, f32::min)
    }

    /// Follows an accepted edit, which made `text` and changed this share of it.
    pub fn advance(&mut self, shift: &Shift, text: &[u8], share: f32) {
        self.change += share;
        self.records = self
            .records
            .drain()
            .filter_map(|(key, record)| Some((key.shifted(shift, text)?, record)))
            .collect();
        self.essentials.retain_mut(|(range, _)| {
            *range = shift.forward(range).map_or(0..0, |moved| trim(text, moved));
            range.start < range.end
        });
    }
}
