//! The state of a search: its stage, the runs under way, and which run comes next.

mod verdicts;

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;
use std::time::Duration;

use super::costs::Costs;
use super::job::{Job, Part};
use super::queue::{Queue, Thresholds};
use super::timeline::{Snapshot, Timeline};
use super::{PassStats, SearchResult};
use crate::case::Case;
use crate::passes::{Key, Stage, Survey, SurveyInput, Surveyor};
use crate::syntax::graph::Pins;
use crate::syntax::sources::Sources;

/// A run must promise to remove this many tokens, and this share of those in view.
const LEAST_YIELD: f32 = 0.04;
const LEAST_SHARE: f32 = 0.0003;
/// Runs are slow while there is a library, and small change can wait until it is gone.
const LEAST_YIELD_BESIDE_LIBRARY: f32 = 1.5;
/// A library that stays the same can be precompiled, so it changes only by this share or more.
const LEAST_BULK_SHARE: f32 = 0.06;
/// After this many successes in a row that set no record, only edits that shrink are tried.
/// Rewrites may grow the sources, so this is what makes every search end.
const MOST_DETOURS: usize = 60;
/// A result of up to this many tokens gets a last look that ignores what failed on larger sources.
const MOST_TO_REVIEW: usize = 500;
/// How closely the odds that a batch needs follow the cost of a failure.
const BOLDNESS: f32 = 0.7;
/// A stopped search still lays out its result, if runs are this quick.
const QUICK_RUN: Duration = Duration::from_millis(1_500);
/// In another order, the odds of an edit are up to this many times higher or lower.
const SHUFFLE: f32 = 4.0;
/// A name or a comment may matter to any crash, but not this many of them.
const LEAST_LOSSES_OF_A_BRITTLE_CRASH: usize = 3;

pub struct State {
    pub is_finished: bool,
    stage: Stage,
    order: u64,
    /// How often an edit that changes no meaning lost the crash.
    cosmetic_failures: usize,
    timeline: Timeline,
    best: Snapshot,
    best_case: Case,
    detours: usize,
    size_at_review: usize,
    size_at_last_effort: usize,
    costs: Costs,
    surveyor: Surveyor,
    /// Of the current sources, once it is needed.
    survey: Option<Arc<Survey>>,
    queue: Queue,
    pins: Pins,
    size_when_pinned: usize,
    running: Vec<Arc<Job>>,
    stats: BTreeMap<&'static str, PassStats>,
}

impl State {
    pub fn new(start: &Case, output: &[u8], order: u64) -> Self {
        let first = Snapshot::confirmed(Arc::new(Sources::of(start)), output);
        Self {
            is_finished: first.sources.files.is_empty(),
            stage: Stage::Shrink { effort: 0 },
            order,
            cosmetic_failures: 0,
            best: first.clone(),
            timeline: Timeline::new(first, 0),
            best_case: start.clone(),
            detours: 0,
            size_at_review: usize::MAX,
            size_at_last_effort: 0,
            costs: Costs::default(),
            surveyor: Surveyor::default(),
            survey: None,
            queue: Queue::default(),
            pins: Pins::default(),
            size_when_pinned: 0,
            running: Vec::new(),
            stats: BTreeMap::new(),
        }
    }

    pub fn into_result(mut self) -> SearchResult {
        for (pass, message) in self.surveyor.panics.into_list() {
            self.stats.entry(pass).or_default().fault = Some(message);
        }
        let passes = self.stats.into_iter().map(|(name, stats)| PassStats { name: name.into(), ..stats });
        let is_brittle = self.cosmetic_failures >= LEAST_LOSSES_OF_A_BRITTLE_CRASH;
        SearchResult { best: self.best_case, passes: passes.collect(), is_brittle }
    }

    /// Nothing means: wait for a run under way, unless the search is finished.
    pub fn next_job(&mut self) -> Option<Arc<Job>> {
        while !self.is_finished {
            let survey = self.survey();
            let current = &self.timeline.current;
            let may_check = !current.is_confirmed && !self.running.iter().any(|job| job.parts.is_empty());
            let parts = if may_check && self.timeline.needs_check() { Vec::new() } else { self.pick(&survey) };
            if parts.is_empty() && !may_check {
                if !self.running.is_empty() {
                    return None;
                }
                self.next_stage(survey.has_more);
                continue;
            }
            let job = Arc::new(Job::new(parts, &self.timeline, &survey, &self.pins));
            if job.parts.is_empty() || !self.timeline.has_seen(&job.result) {
                self.running.push(job.clone());
                return Some(job);
            }
            job.parts.iter().for_each(|part| self.timeline.memory.fail(part.proposal.key.clone(), false, None));
        }
        None
    }

    fn pick(&mut self, survey: &Survey) -> Vec<Part> {
        let least = match self.stage {
            Stage::Shrink { .. } if survey.has_library => {
                LEAST_YIELD_BESIDE_LIBRARY.max(LEAST_SHARE * survey.scope as f32)
            }
            Stage::Shrink { .. } => LEAST_YIELD.max(LEAST_SHARE * survey.scope as f32),
            Stage::Polish | Stage::Layout => LEAST_YIELD,
        };
        let may_grow = self.detours < MOST_DETOURS || self.stage == Stage::Layout;
        self.queue.pick(
            &self.timeline,
            &self.running,
            &Thresholds {
                least,
                may_grow,
                failure_cost: self.costs.of_failure(),
                boldness: self.costs.of_failure().powf(BOLDNESS),
                least_bulk: LEAST_BULK_SHARE * self.timeline.current.size as f32,
            },
        )
    }

    fn survey(&mut self) -> Arc<Survey> {
        if let Some(survey) = &self.survey {
            return survey.clone();
        }
        let Snapshot { sources, clues, size, .. } = &self.timeline.current;
        // What the last step of effort found may have left room for cheaper steps.
        if size * 2 < self.size_at_last_effort && matches!(self.stage, Stage::Shrink { .. }) {
            (self.stage, self.size_at_last_effort) = (Stage::Shrink { effort: 0 }, 0);
        }
        // What a much larger file needed may not be needed now.
        if size * 4 < self.size_when_pinned {
            self.pins.relax();
            self.size_when_pinned = 0;
        }
        let mut survey = self.surveyor.survey(&SurveyInput { sources, clues, pins: &self.pins, stage: self.stage });
        self.queue = Queue::default();
        for mut proposal in std::mem::take(&mut survey.proposals) {
            if self.order != 0 {
                proposal.odds *= shuffle(self.order, &proposal.key);
            }
            self.queue.push(proposal, &self.timeline.memory);
        }
        self.survey.insert(Arc::new(survey)).clone()
    }

    fn next_stage(&mut self, has_more: bool) {
        self.survey = None;
        self.stage = match self.stage {
            Stage::Shrink { effort } if has_more => {
                self.size_at_last_effort = self.timeline.current.size;
                Stage::Shrink { effort: effort + 1 }
            }
            Stage::Shrink { .. } if self.timeline.current.size > self.best.size => {
                self.return_to_best();
                self.detours = MOST_DETOURS;
                self.stage
            }
            Stage::Shrink { .. } if self.best.size < self.size_at_review.min(MOST_TO_REVIEW) => {
                self.size_at_review = self.best.size;
                self.pins = Pins::default();
                self.timeline.memory.forget_stale();
                self.stage
            }
            Stage::Shrink { .. } => {
                self.detours = 0;
                Stage::Polish
            }
            Stage::Polish => Stage::Layout,
            Stage::Layout => return self.is_finished = true,
        };
    }

    fn return_to_best(&mut self) {
        self.timeline = Timeline::new(self.best.clone(), self.timeline.epoch + 1);
        self.survey = None;
    }

    /// Ends the search as soon as it can.
    pub fn wind_up(&mut self) {
        if self.stage != Stage::Layout {
            self.running.iter().for_each(|job| job.cancel.request());
            self.return_to_best();
            self.stage = Stage::Layout;
            self.is_finished = self.costs.of_success().is_none_or(|took| took > QUICK_RUN);
        }
    }
}

fn shuffle(order: u64, key: &Key) -> f32 {
    let mut hasher = DefaultHasher::new();
    (order, key).hash(&mut hasher);
    SHUFFLE.powf(hasher.finish() as i64 as f32 / i64::MAX as f32)
}
