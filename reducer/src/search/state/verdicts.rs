//! What the outcome of a run changes in the search.

use std::sync::Arc;

use super::{BRITTLE_AFTER, MOST_DETOURS, State};
use crate::case::Case;
use crate::oracle::{Trial, Verdict};
use crate::passes::Stage;
use crate::search::blame::Blame;
use crate::search::job::Job;
use crate::search::timeline::Snapshot;
use crate::search::trace;
use crate::syntax::graph::Caution;

impl State {
    /// Returns the size of `case` if it is the new best.
    pub fn finish(&mut self, job: &Arc<Job>, trial: &Trial, case: &Case) -> Option<usize> {
        self.running.retain(|other| !Arc::ptr_eq(other, job));
        let stats = self.stats.entry(job.pass()).or_default();
        stats.runs += 1;
        stats.seconds += trial.elapsed.as_secs_f64();
        trace::note(job, trial, self.timeline.current.size);
        self.costs.note(job.pass(), trial);
        let is_relevant = self.timeline.descends_from(job.epoch);
        let mut best = None;
        match trial.verdict {
            _ if !is_relevant => {}
            Verdict::SameCrash => best = self.succeed(job, trial, case),
            Verdict::Cancelled if job.cancel.is_requested() => {}
            _ if job.parts.is_empty() => {
                self.survey = None;
                self.timeline.roll_back(job.epoch);
                let is_pointless = |other: &&Arc<Job>| !self.timeline.descends_from(other.epoch);
                self.running.iter().filter(is_pointless).for_each(|other| other.cancel.request());
            }
            _ => self.fail(job, trial),
        }
        let oldest = self.running.iter().map(|job| job.epoch).min();
        self.timeline.prune(oldest.unwrap_or(self.timeline.epoch));
        best
    }

    fn succeed(&mut self, job: &Arc<Job>, trial: &Trial, case: &Case) -> Option<usize> {
        let result = Snapshot::confirmed(job.result.clone(), &trial.output);

        self.timeline.learn_from_success(job);
        self.timeline.note_success(job);
        let (epoch, size) = (self.timeline.epoch, self.timeline.current.size);
        if job.epoch == epoch && job.parts.is_empty() {
            self.timeline.current = result.clone();
        } else if job.epoch == epoch {
            self.cancel_rivals(job);
            self.timeline.advance(job, result.clone());
        } else if !self.timeline.merge(job) {
            self.timeline.keys_now(job).into_iter().for_each(|key| self.timeline.memory.overtaken(key));
        }
        if self.timeline.epoch != epoch {
            let stats = self.stats.entry(job.pass()).or_default();
            stats.successes += 1;
            stats.tokens_removed += size as i64 - self.timeline.current.size as i64;
            self.survey = None;
            self.is_finished |= self.stage == Stage::Layout;
            self.detours += 1;
            self.disappointment = 0.0;
        }
        if result.size < self.best.size && self.detours <= MOST_DETOURS {
            self.detours = 0;
        }
        (result.size < self.best.size || (result.size == self.best.size && job.epoch == epoch)).then(|| {
            (self.best, self.best_case) = (result, case.clone());
            self.best.size
        })
    }

    /// Stops the runs whose edits a success has made pointless.
    fn cancel_rivals(&self, winner: &Job) {
        for rival in self.running.iter().filter(|rival| rival.epoch == winner.epoch) {
            if rival.edit.replacements().iter().all(|replacement| winner.edit.covers(&replacement.range)) {
                rival.cancel.request();
            }
        }
    }

    fn fail(&mut self, job: &Job, trial: &Trial) {
        self.disappointment += job.chance * self.costs.share_of_success(trial);
        if trial.verdict == Verdict::Gone && job.is_cosmetic() {
            self.cosmetic_failures += if self.stage == Stage::Layout { BRITTLE_AFTER } else { 1 };
        }
        let blame = (trial.verdict == Verdict::Invalid).then(|| Blame::new(job, &trial.output));
        self.timeline.note_failure(job, blame.as_ref().and_then(Blame::first_message));
        if blame.as_ref().is_some_and(|blame| blame.put_back(&mut self.pins)) {
            self.size_when_pinned = self.size_when_pinned.max(self.timeline.current.size);
            return;
        }

        // Some compilers get far slower when a class loses its fields, so after one such run the fields stay.
        let is_slow =
            trial.verdict == Verdict::OverLimit || (trial.verdict == Verdict::Gone && self.costs.is_slow(trial));
        let blames_fields =
            is_slow && self.pins.caution == Caution::None && job.orphans.iter().any(|orphan| orphan.owner.is_some());
        if let Some(caution) =
            self.pins.caution.next().filter(|_| blames_fields || (job.sweeps() && job.orphans.len() > 1))
        {
            (self.pins.caution, self.survey) = (caution, None);
            self.size_when_pinned = self.size_when_pinned.max(self.timeline.current.size);
            return;
        }
        self.timeline.learn_from_failure(job, trial.verdict, blame.as_ref());
    }
}
