//! Updates the odds of proposals, and of their passes and patterns, after a run.

use rustc_hash::FxHashMap;

use super::blame::Blame;
use super::job::Job;
use super::memory::Group;
use super::timeline::Timeline;
use crate::oracle::Verdict;
use crate::passes::Effect;
use crate::syntax::edit::trim;

/// When an error points at a batched edit, its odds fall to this, and at least by this factor.
const SUSPECT_ODDS: f32 = 0.3;

/// The share of a correction to one pass that applies to all passes.
const SHARED: f32 = 0.3;

impl Timeline {
    pub fn learn_from_success(&mut self, job: &Job) {
        self.adjust_groups(job, 1.0);
    }

    pub fn learn_from_failure(&mut self, job: &Job, verdict: Verdict, blame: Option<&Blame<'_>>) {
        let [part] = &job.parts[..] else {
            return self.doubt_batch(job, blame.and_then(Blame::suspects));
        };
        self.adjust_groups(job, -job.chance / (1.0 - job.chance));
        let proposal = &part.proposal;
        let Some(key) = self.key_now(job.epoch, &proposal.key) else { return };
        if matches!(verdict, Verdict::Gone | Verdict::OverLimit) && proposal.effect == Effect::Removes {
            let ranges = proposal.edit.replacements().iter().filter_map(|r| self.range_now(job.epoch, r.range.clone()));
            let ranges = ranges.map(|range| trim(&self.current.sources.text, range)).collect();
            self.memory.add_essential(ranges);
        }
        let error_line = blame.and_then(Blame::error_line).and_then(|line| self.range_now(job.epoch, line));
        self.memory.fail(key, !job.orphans.is_empty() && !proposal.sweeps, error_line);
    }

    /// Lowers the odds of the suspects, or with none, of every part by Bayes' rule.
    fn doubt_batch(&mut self, job: &Job, suspects: Option<Vec<bool>>) {
        if suspects.is_none() {
            self.adjust_groups(job, -job.chance / (1.0 - job.chance));
        }
        for (position, part) in job.parts.iter().enumerate() {
            let factor = match &suspects {
                Some(suspects) if !suspects[position] => continue,
                Some(_) => (SUSPECT_ODDS * (1.0 - part.chance) / part.chance).min(SUSPECT_ODDS),
                None => 1.0 - job.chance / part.chance,
            };
            if let Some(key) = self.key_now(job.epoch, &part.proposal.key) {
                self.memory.doubt(key, factor);
            }
        }
    }

    /// Moves the odds of each pass and pattern by `weight` times the risk that it brought to the job.
    fn adjust_groups(&mut self, job: &Job, weight: f32) {
        let mut risks: FxHashMap<Group, f32> = FxHashMap::default();
        for part in &job.parts {
            let alike = Group::alike(&part.proposal).into_iter().flatten().map(|group| (group, 1.0));
            for (group, share) in [(Group::All, SHARED), (Group::Pass(part.pass()), 1.0)].into_iter().chain(alike) {
                *risks.entry(group).or_default() += share * (1.0 - part.chance);
            }
        }
        risks.into_iter().for_each(|(group, risk)| self.memory.learn(group, weight * risk));
    }
}
