//! What the runs so far say about the odds of a proposal.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::essential::Essential;
use crate::passes::{Effect, Key, Proposal};
use crate::syntax::edit::{Edit, Shift};

/// The share of its first chance that a failed proposal regains as the sources change, and the most.
const REGAINED_PER_CHANGE: f32 = 0.25;
const MOST_REGAINED: f32 = 0.25;
/// A compile error mostly lasts until its own line changes, so changes elsewhere count less.
const CHANGE_ON_ERROR_LINE: f32 = 0.2;
const WEIGHT_OF_CHANGE_ELSEWHERE: f32 = 0.1;
/// After this much change, a failure says little.
const STALE: f32 = 0.02;
const STALE_IF_COSTLY: f32 = 0.25;
/// An edit that worked on slightly older sources nearly always works again.
const OVERTAKEN_ODDS: f32 = 12.0;
/// The factor on the chance of a failed edit when it is tried again without deleting its orphans.
const KEEP_ORPHANS_ODDS: f32 = 0.02;
/// What a retry without orphans is called in the statistics.
pub const KEEP_ORPHANS: &str = "keep-orphans";
/// Each is compared with every proposal of a survey, so only the latest outlast a success.
const MOST_ESSENTIALS: usize = 256;

/// In a larger text, the search works on a small part, and measures change against that.
const MOST_BYTES_IN_VIEW: usize = 8_000;

/// Proposals whose odds are corrected together.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Group {
    /// Some crashes survive far more than others.
    All,
    Pass(&'static str),
    /// See `Proposal::pattern`.
    Pattern(u64),
    /// The same where few have it: the same edit, after its text has been moved or copied.
    Text(u64),
    /// See `Proposal::shape`.
    Shape(u64),
}

impl Group {
    /// Those of the proposals that look like `proposal`.
    pub fn alike(proposal: &Proposal) -> [Option<Self>; 2] {
        const LEAST_TELLING_BYTES: usize = 12;
        let text = (proposal.key.range().len() >= LEAST_TELLING_BYTES).then_some(Self::Text(proposal.pattern));
        match proposal.is_repeated {
            true => [Some(Self::Pattern(proposal.pattern)), None],
            false => [text, proposal.shape.map(Self::Shape)],
        }
    }

    /// How far its log-odds can fall and rise. The more alike its proposals are, the more one says of the others.
    fn limits(self) -> (f32, f32) {
        match self {
            Self::All => (0.0, 1.5),
            Self::Pass(_) => (-3.5, 1.5),
            Self::Pattern(_) => (-7.0, 5.0),
            Self::Text(_) => (-3.0, 0.0),
            Self::Shape(_) => (-0.8, 2.5),
        }
    }

    /// The most that one run moves its log-odds. A text or a shape has too few proposals to learn from slowly.
    fn learning_rate(self) -> f32 {
        match self {
            Self::Shape(_) => 2.5,
            Self::Text(_) => 3.0,
            _ => 0.35,
        }
    }
}

#[derive(Clone, Debug)]
enum Record {
    /// It worked, but on sources that another success had just replaced.
    Overtaken,
    /// It was in batches that failed, which multiplied its odds by this.
    Doubted(f32),
    Failed(Failure),
}

#[derive(Clone, Debug)]
struct Failure {
    /// The sum of the shares of the sources that changed since.
    change: f32,
    times: u8,
    may_keep_orphans: bool,
    was_invalid: bool,
    /// The line that the compiler complained about.
    error_line: Option<Range<usize>>,
}

/// What is known of a proposal now.
#[derive(Clone, Copy, Debug)]
pub struct Estimate {
    pub odds: f32,
    /// Unless it has had a run of its own: its odds without the guesses from batches and from its pattern.
    pub untried_odds: f32,
    /// Whether to try it without deleting what it orphans.
    pub keeps_orphans: bool,
}

#[derive(Clone, Default)]
pub struct Memory {
    records: FxHashMap<Key, Record>,
    /// The factor on the odds of each group.
    biases: FxHashMap<Group, f32>,
    essentials: Vec<Essential>,
}

impl Memory {
    pub fn overtaken(&mut self, key: Key) {
        self.records.insert(key, Record::Overtaken);
    }

    pub fn doubt(&mut self, key: Key, factor: f32) {
        let earlier = match self.records.get(&key) {
            Some(Record::Doubted(earlier)) => *earlier,
            Some(Record::Failed(_)) => return self.fail(key, false, None),
            _ => 1.0,
        };
        self.records.insert(key, Record::Doubted(earlier * factor.max(f32::EPSILON)));
    }

    pub fn fail(&mut self, key: Key, had_orphans: bool, error_line: Option<Range<usize>>) {
        let times = match self.records.get(&key) {
            Some(Record::Failed(earlier)) => earlier.times.saturating_add(1),
            _ => 1,
        };
        let (may_keep_orphans, was_invalid) = (had_orphans, error_line.is_some());
        self.records
            .insert(key, Record::Failed(Failure { change: 0.0, times, may_keep_orphans, was_invalid, error_line }));
    }

    pub fn forget(&mut self, key: &Key) {
        self.records.remove(key);
    }

    /// Keeps only the failures of the sources as they are now, or nearly so if it would be costly to repeat them.
    pub fn forget_stale(&mut self, runs_are_costly: bool) {
        let stale = if runs_are_costly { STALE_IF_COSTLY } else { STALE };
        let stays = |failure: &Failure| failure.change < if failure.was_invalid { STALE } else { stale };
        self.records.retain(|_, record| matches!(record, Record::Failed(failure) if stays(failure)));
        self.essentials.retain(|essential| essential.change < stale);
        self.biases.clear();
    }

    /// `fit` is from `essential_odds`.
    pub fn estimate(&self, proposal: &Proposal, fit: f32) -> Estimate {
        let own = proposal.odds * fit * self.bias(Group::Pass(proposal.key.pass)) * self.bias(Group::All);
        let record = self.records.get(&proposal.key);
        // Its own failure is in its record already.
        let is_news = |group: &Group| !matches!(record, Some(Record::Failed(_))) || matches!(group, Group::Pattern(_));
        let alike = Group::alike(proposal).into_iter().flatten().filter(is_news);
        let fresh = own * alike.map(|group| self.bias(group)).product::<f32>();
        let (odds, keeps_orphans) = match record {
            None => (fresh, false),
            Some(Record::Overtaken) => (OVERTAKEN_ODDS, false),
            Some(Record::Doubted(factor)) => (fresh * factor, false),
            Some(Record::Failed(failure)) => {
                let chance = fresh / (1.0 + fresh);
                let regained = (REGAINED_PER_CHANGE * failure.change).min(MOST_REGAINED);
                let again = chance * regained / f32::from(failure.times).powi(2);
                let retry = if failure.may_keep_orphans {
                    chance * KEEP_ORPHANS_ODDS * self.bias(Group::Pass(KEEP_ORPHANS))
                } else {
                    0.0
                };
                (again.max(retry), retry > again)
            }
        };
        let is_tried = matches!(record, Some(Record::Failed(failure)) if !failure.may_keep_orphans);
        Estimate { odds, keeps_orphans, untried_odds: if is_tried { 0.0 } else { own } }
    }

    fn bias(&self, group: Group) -> f32 {
        self.biases.get(&group).copied().unwrap_or(1.0)
    }

    /// `surprise` is positive if the group did better than its odds said, and negative if worse.
    pub fn learn(&mut self, group: Group, surprise: f32) {
        let (log_odds, (least, most)) =
            (self.bias(group).ln() + group.learning_rate() * surprise.clamp(-1.0, 1.0), group.limits());
        self.biases.insert(group, log_odds.clamp(least, most).exp());
    }

    pub fn add_essential(&mut self, pieces: Vec<Range<usize>>) {
        self.essentials.extend(Essential::new(pieces));
    }

    /// Whether the crash was lost when just this range was removed.
    pub fn is_essential(&self, range: &Range<usize>) -> bool {
        self.essentials.iter().any(|essential| essential.is(range))
    }

    pub fn essentials(&self) -> usize {
        self.essentials.len()
    }

    /// The factor on a proposal's odds from the essential ranges, leaving out the first `skipped`.
    pub fn essential_odds(&self, proposal: &Proposal, skipped: usize) -> f32 {
        let essentials = self.essentials[skipped..].iter().filter(|_| proposal.effect == Effect::Removes);
        essentials.map(|essential| essential.odds_of(&proposal.edit)).fold(1.0, f32::min)
    }

    /// Follows an accepted edit, which made `text` out of `old`. Text stays essential through one that `only_moves`.
    pub fn advance(&mut self, edit: &Edit, only_moves: bool, shift: &Shift, old: &[u8], text: &[u8]) {
        let changed: usize = edit.replacements().iter().map(|r| r.range.len().max(r.text.len())).sum();
        let share = (changed as f32 / old.len().min(MOST_BYTES_IN_VIEW) as f32).min(1.0);
        let records = self.records.drain().filter_map(|(key, mut record)| {
            if let Record::Failed(failure) = &mut record {
                if edit.touches(key.range()) {
                    failure.change += share;
                }
                failure.change += match failure.error_line.take() {
                    Some(line) if edit.touches(&line) => share + CHANGE_ON_ERROR_LINE,
                    Some(line) => {
                        failure.error_line = shift.forward(&line);
                        share * WEIGHT_OF_CHANGE_ELSEWHERE
                    }
                    None => share,
                };
            }
            Some((key.shifted(shift, text)?, record))
        });
        self.records = records.collect();
        let oldest = self.essentials.len().saturating_sub(MOST_ESSENTIALS);
        let follow = |one: Essential| one.shifted(shift, if only_moves { 0.0 } else { share }, old, text);
        self.essentials = self.essentials.drain(..).skip(oldest).filter_map(follow).collect();
        // What a pass yields depends on what is left, so old evidence fades with the text.
        let fading = self.biases.iter_mut().filter(|(group, _)| !matches!(group, Group::Pattern(_) | Group::Text(_)));
        fading.for_each(|(_, bias)| *bias = bias.powf(1.0 - share));
    }
}
