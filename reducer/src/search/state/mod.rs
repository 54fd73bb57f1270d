//! The state of a search: its stage, the runs under way, and which run comes next.

mod verdicts;

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::background::unless_stopped;
use super::costs::Costs;
use super::job::{Job, Part};
use super::queue::{Queue, Thresholds};
use super::timeline::{Snapshot, Timeline};
use super::{PassStats, SearchResult, Start};
use crate::case::Case;
use crate::oracle::{Cancel, Oracle};
use crate::passes::{Key, Panics, Stage, Survey, SurveyInput, Surveyor};
use crate::syntax::clues::Clues;
use crate::syntax::graph::Pins;
use crate::syntax::sources::Sources;

/// A run must be expected to remove this many tokens, and this share of those in focus.
const LEAST_YIELD: f32 = 0.04;
const LEAST_SHARE: f32 = 0.0003;
/// Runs are slow while there is a library, so small edits wait until it is gone.
const LEAST_YIELD_BESIDE_LIBRARY: f32 = 1.5;
/// A library that stays the same can be precompiled, so it changes only by this share or more.
const LEAST_BULK_SHARE: f32 = 0.06;
/// After this many successes in a row without a new smallest size, only edits that shrink are tried.
/// Rewrites may grow the sources, so this is what makes every search end.
const MOST_DETOURS: usize = 60;
/// A result of up to this many tokens gets a last look that ignores what failed on larger sources.
const MOST_TO_REVIEW: usize = 500;
/// Cheap failures allow riskier batches: the odds that a batch needs follow their cost to this power.
const BOLDNESS: f32 = 0.7;
/// A stopped search has this long to lay out its result.
const TIME_TO_TIDY: Duration = Duration::from_millis(800);
/// Where a run takes longer than this, smaller numbers and shorter names get only the time of a few runs.
const COSTLY: Duration = Duration::from_millis(500);
const RUNS_TO_POLISH: u32 = 2;
/// Where runs are costly, the time of one must be expected to remove this share of the tokens in focus, or this many.
const LEAST_COSTLY_SHARE: f32 = 0.003;
const ENOUGH_FOR_A_COSTLY_RUN: f32 = 0.5;
/// In another order, the odds of an edit are up to this many times higher or lower.
const SHUFFLE: f32 = 4.0;
/// With this many slots, each merge gets a run of its own, since a bad one would waste the runs of all.
const LEAST_SLOTS_TO_CHECK_ALL: usize = 4;
/// A name or a comment may matter to any crash. If this many do, the crash is brittle.
const BRITTLE_AFTER: usize = 3;

pub struct State {
    pub is_finished: bool,
    stop: Cancel,
    /// When the search ends, once it has noticed a request to stop.
    deadline: Option<Instant>,
    stage: Stage,
    stage_began: Instant,
    order: u64,
    slots: usize,
    compares_values: bool,
    /// How often an edit that changes no meaning lost the crash.
    cosmetic_failures: usize,
    timeline: Timeline,
    best: Snapshot,
    best_case: Case,
    /// Successes since the last new smallest size.
    detours: usize,
    /// The sum of the chances of the runs that have failed since the last success. A quick one counts for less.
    disappointment: f32,
    size_at_review: usize,
    size_at_last_effort: usize,
    costs: Costs,
    surveyor: Surveyor,
    panics: Panics,
    /// Of the current sources, once it is needed.
    survey: Option<Arc<Survey>>,
    queue: Queue,
    pins: Pins,
    size_when_pinned: usize,
    running: Vec<Arc<Job>>,
    stats: BTreeMap<&'static str, PassStats>,
}

impl State {
    pub fn new(start: &Start, order: u64, oracle: &dyn Oracle, stop: &Cancel) -> Self {
        let first = Snapshot::confirmed(Arc::new(Sources::of(&start.case)), &start.output);
        let mut timeline = Timeline::new(first.clone(), 0);
        start.needed.iter().for_each(|range| timeline.memory.add_essential(vec![range.clone()]));
        Self {
            is_finished: first.sources.files.is_empty(),
            stop: stop.clone(),
            deadline: None,
            stage: Stage::Shrink { effort: 0 },
            stage_began: Instant::now(),
            order,
            slots: oracle.slots(),
            compares_values: oracle.compares_values(),
            cosmetic_failures: 0,
            best: first,
            timeline,
            best_case: start.case.clone(),
            detours: 0,
            disappointment: 0.0,
            size_at_review: usize::MAX,
            size_at_last_effort: 0,
            costs: Costs::default(),
            surveyor: Surveyor::default(),
            panics: Panics::default(),
            survey: None,
            queue: Queue::default(),
            pins: Pins::default(),
            size_when_pinned: 0,
            running: Vec::new(),
            stats: BTreeMap::new(),
        }
    }

    pub fn into_result(mut self) -> SearchResult {
        for (pass, message) in self.panics.list() {
            self.stats.entry(pass).or_default().fault = Some(message);
        }
        let passes = self.stats.into_iter().map(|(name, stats)| PassStats { name: name.into(), ..stats });
        let is_brittle = self.cosmetic_failures >= BRITTLE_AFTER;
        SearchResult { best: self.best_case, passes: passes.collect(), is_brittle }
    }

    /// Nothing means: wait for a run under way, unless the search is finished.
    pub fn next_job(&mut self) -> Option<Arc<Job>> {
        while !self.is_finished {
            let Some(survey) = self.survey().filter(|_| !self.must_stop()) else {
                self.heed_stop();
                continue;
            };
            let current = &self.timeline.current;
            let checks_all = self.slots >= LEAST_SLOTS_TO_CHECK_ALL;
            let is_check =
                |job: &Arc<Job>| job.parts.is_empty() && (!checks_all || Arc::ptr_eq(&job.base, &current.sources));
            let may_check = !current.is_confirmed && !self.running.iter().any(is_check);
            let must_check = may_check && (checks_all || self.timeline.needs_check());
            let parts = if must_check { Vec::new() } else { self.pick(&survey) };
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
        // A row of failures that should have held some successes raises the bar.
        let impatience = if self.costs.are_high() { (1.0 + self.disappointment).powi(2) } else { 0.0 };
        let least = least.max(LEAST_YIELD * impatience);
        let least_rate = match self.stage {
            Stage::Shrink { .. } if self.costs.are_high() => {
                ENOUGH_FOR_A_COSTLY_RUN.min(LEAST_COSTLY_SHARE * survey.scope as f32)
            }
            _ => 0.0,
        };
        let is_late = |run: Duration| run > COSTLY && self.stage_began.elapsed() > run * RUNS_TO_POLISH;
        let is_polished = self.stage == Stage::Polish && self.costs.of_success().is_some_and(is_late);
        let may_grow = (self.detours < MOST_DETOURS && !is_polished) || self.stage == Stage::Layout;
        self.queue.pick(
            &self.timeline,
            &self.running,
            &Thresholds {
                least,
                least_untried: if survey.has_library || survey.scope <= MOST_TO_REVIEW {
                    f32::INFINITY
                } else {
                    LEAST_YIELD
                },
                may_grow,
                least_rate,
                costs: &self.costs,
                boldness: self.costs.of_failure().powf(BOLDNESS),
                least_bulk: LEAST_BULK_SHARE * self.timeline.current.size as f32,
            },
        )
    }

    /// Nothing if the search has to stop first.
    fn survey(&mut self) -> Option<Arc<Survey>> {
        if self.survey.is_some() || self.must_stop() {
            return self.survey.clone();
        }
        let Snapshot { sources, clues, size, .. } = &self.timeline.current;
        // After a large gain, the cheaper passes have work again.
        if size * 2 < self.size_at_last_effort && matches!(self.stage, Stage::Shrink { .. }) {
            (self.stage, self.size_at_last_effort) = (Stage::Shrink { effort: 0 }, 0);
        }
        // What a much larger file needed may not be needed now.
        if size * 4 < self.size_when_pinned {
            self.pins.relax();
            self.size_when_pinned = 0;
        }
        let clues = Clues { compares_values: self.compares_values, ..Clues::clone(clues) };
        let (sources, pins, stage) = (sources.clone(), self.pins.clone(), self.stage);
        let (mut surveyor, panics) = (std::mem::take(&mut self.surveyor), self.panics.clone());
        let old_queue = std::mem::take(&mut self.queue);
        let work = move || {
            drop(old_queue);
            (surveyor.survey(&SurveyInput { sources: &sources, clues: &clues, pins: &pins, stage }, &panics), surveyor)
        };
        let mut survey;
        (survey, self.surveyor) = unless_stopped(|| self.must_stop(), work)?;
        for mut proposal in std::mem::take(&mut survey.proposals) {
            if self.order != 0 {
                proposal.odds *= shuffle(self.order, &proposal.key);
            }
            self.queue.push(proposal, &self.timeline.memory);
        }
        Some(self.survey.insert(Arc::new(survey)).clone())
    }

    fn next_stage(&mut self, has_more: bool) {
        (self.survey, self.stage_began) = (None, Instant::now());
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
                self.timeline.memory.forget_stale(self.costs.are_high());
                self.stage
            }
            Stage::Shrink { .. } => {
                (self.detours, self.disappointment) = (0, 0.0);
                Stage::Polish
            }
            Stage::Polish => {
                self.disappointment = 0.0;
                Stage::Layout
            }
            Stage::Layout => return self.is_finished = true,
        };
    }

    fn return_to_best(&mut self) {
        self.timeline = Timeline::new(self.best.clone(), self.timeline.epoch + 1);
        self.survey = None;
    }

    fn must_stop(&self) -> bool {
        self.deadline.map_or_else(|| self.stop.is_requested(), |deadline| Instant::now() >= deadline)
    }

    /// After a request to stop, goes straight to the layout of the best result, if there is time for a run.
    pub fn heed_stop(&mut self) {
        if self.must_stop() {
            self.cancel_runs();
            self.return_to_best();
            self.stage = Stage::Layout;
            let is_too_slow = self.costs.of_success().is_none_or(|took| took > TIME_TO_TIDY);
            self.is_finished |= self.deadline.replace(Instant::now() + TIME_TO_TIDY).is_some() || is_too_slow;
        }
    }

    pub fn cancel_runs(&self) {
        self.running.iter().for_each(|job| job.cancel.request());
    }
}

fn shuffle(order: u64, key: &Key) -> f32 {
    let mut hasher = DefaultHasher::new();
    (order, key).hash(&mut hasher);
    SHUFFLE.powf(hasher.finish() as i64 as f32 / i64::MAX as f32)
}
