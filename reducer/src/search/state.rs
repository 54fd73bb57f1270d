//! The state of a search: the current sources, the runs under way, and what each outcome changes.

use std::collections::BTreeMap;
use std::hash::BuildHasher;
use std::sync::Arc;
use std::time::Duration;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::blame::Blame;
use super::job::Job;
use super::memory::{Memory, Record};
use super::queue::Queue;
use super::{Outcome, PassStats};
use crate::case::Case;
use crate::oracle::{Trial, Verdict};
use crate::passes::{Key, Request, Stage, Survey, Surveyor};
use crate::syntax::clues::Clues;
use crate::syntax::count_tokens;
use crate::syntax::edit::Shift;
use crate::syntax::graph::Pins;
use crate::syntax::sources::Sources;

/// A run must promise to remove this many tokens, and this share of those in view.
const LEAST_YIELD: f32 = 0.03;
const LEAST_SHARE: f32 = 0.0003;
/// After this many successes in a row that set no record, only edits that shrink are tried.
/// Rewrites may grow the sources, so this is what makes every search end.
const MOST_DETOURS: usize = 60;
/// The factor on the odds of a batched edit that an error points at.
const SUSPECT_ODDS: f32 = 0.3;
/// A stopped search still lays out its result, if runs are this quick.
const QUICK_RUN: Duration = Duration::from_millis(500);

/// Sources that a run confirmed, and what that run printed.
#[derive(Clone)]
struct Confirmed {
    sources: Arc<Sources>,
    output: Arc<[u8]>,
    size: usize,
}

pub struct State {
    pub is_finished: bool,
    stage: Stage,
    current: Confirmed,
    best: Confirmed,
    best_case: Case,
    detours: usize,
    last_success_took: Duration,
    /// How many successes were accepted.
    epoch: usize,
    /// The accepted edits that some run under way has missed, each with the sources that it made.
    missed: BTreeMap<usize, (Arc<Shift>, Arc<Sources>)>,
    visited: FxHashSet<u64>,
    surveyor: Surveyor,
    survey: Option<Arc<Survey>>,
    queue: Queue,
    memory: Memory,
    pins: Pins,
    size_when_pinned: usize,
    running: Vec<Arc<Job>>,
    stats: BTreeMap<&'static str, PassStats>,
}

impl State {
    pub fn new(start: &Case, output: &[u8]) -> Self {
        let sources = Arc::new(Sources::of(start));
        let current = Confirmed {
            size: count_tokens(&sources.text),
            sources,
            output: output.into(),
        };
        Self {
            is_finished: current.sources.files.is_empty(),
            stage: Stage::Shrink { effort: 0 },
            best: current.clone(),
            current,
            best_case: start.clone(),
            detours: 0,
            last_success_took: Duration::MAX,
            epoch: 0,
            missed: BTreeMap::new(),
            visited: FxHashSet::default(),
            surveyor: Surveyor::default(),
            survey: None,
            queue: Queue::default(),
            memory: Memory::default(),
            pins: Pins::default(),
            size_when_pinned: 0,
            running: Vec::new(),
            stats: BTreeMap::new(),
        }
    }

    pub fn into_outcome(mut self) -> Outcome {
        for (pass, message) in self.surveyor.faults {
            self.stats.entry(pass).or_default().fault = Some(message);
        }
        let passes = self.stats.into_iter().map(|(name, stats)| PassStats {
            name: name.into(),
            ..stats
        });
        Outcome {
            best: self.best_case,
            passes: passes.collect(),
        }
    }

    /// Nothing means: wait for a run under way, unless the search is finished.
    pub fn next_job(&mut self) -> Option<Arc<Job>> {
        while !self.is_finished {
            let survey = self.survey();
            let rivals: Vec<_> = self
                .running
                .iter()
                .map(Arc::as_ref)
                .filter(|job| job.epoch == self.epoch)
                .collect();
            let busy = self.running.iter().flat_map(|job| {
                job.parts
                    .iter()
                    .filter_map(|part| self.key_now(job, &part.proposal.key))
            });
            self.queue.mark(&busy.collect());
            let least = match self.stage {
                Stage::Shrink { .. } => LEAST_YIELD.max(LEAST_SHARE * survey.scope as f32),
                Stage::Polish | Stage::Layout => LEAST_YIELD,
            };
            let may_grow = self.detours < MOST_DETOURS || self.stage == Stage::Layout;
            let parts = self.queue.pick(&self.memory, &rivals, least, may_grow);
            if parts.is_empty() {
                if !self.running.is_empty() {
                    return None;
                }
                self.next_stage(survey.has_more);
                continue;
            }
            let job = Arc::new(Job::new(
                parts,
                self.epoch,
                &self.current.sources,
                &survey,
                &self.pins,
            ));
            if job.result.text == job.base.text
                || self
                    .visited
                    .contains(&FxBuildHasher.hash_one(&job.result.text))
            {
                job.parts
                    .iter()
                    .for_each(|part| self.fail(part.proposal.key.clone(), false));
                continue;
            }
            self.running.push(job.clone());
            return Some(job);
        }
        None
    }

    fn survey(&mut self) -> Arc<Survey> {
        if let Some(survey) = &self.survey {
            return survey.clone();
        }
        // What was needed by a file twice the size may not be needed now.
        if self.current.size * 2 < self.size_when_pinned {
            (self.pins, self.size_when_pinned) = (Pins::default(), 0);
        }
        let sources = &self.current.sources;
        let clues = Clues::read(&self.current.output, sources);
        let mut survey = self.surveyor.survey(&Request {
            sources,
            clues: &clues,
            pins: &self.pins,
            stage: self.stage,
        });
        self.queue = Queue::default();
        for proposal in std::mem::take(&mut survey.proposals) {
            if !survey.kept.iter().any(|kept| proposal.edit.touches(kept)) {
                self.queue.push(proposal, &self.memory);
            }
        }
        self.survey.insert(Arc::new(survey)).clone()
    }

    fn next_stage(&mut self, has_more: bool) {
        self.survey = None;
        self.stage = match self.stage {
            Stage::Shrink { effort } if has_more => Stage::Shrink { effort: effort + 1 },
            Stage::Shrink { .. } if self.current.size > self.best.size => {
                self.return_to_best();
                self.detours = MOST_DETOURS;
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

    /// Gives up on a detour through larger sources.
    fn return_to_best(&mut self) {
        (self.current, self.memory, self.survey) = (self.best.clone(), Memory::default(), None);
        self.visited.clear();
        self.epoch += 1;
    }

    /// Ends the search as soon as it can.
    pub fn wind_up(&mut self) {
        if self.stage != Stage::Layout {
            self.running.iter().for_each(|job| job.cancel.request());
            self.return_to_best();
            self.stage = Stage::Layout;
            self.is_finished = self.last_success_took > QUICK_RUN;
        }
    }

    /// What a proposal of an earlier epoch is called now.
    fn key_now(&self, job: &Job, key: &Key) -> Option<Key> {
        (job.epoch..self.epoch).try_fold(key.clone(), |key, epoch| {
            let (shift, sources) = self.missed.get(&epoch)?;
            key.shifted(shift, &sources.text)
        })
    }

    /// Returns the size of `case` if it is the new best.
    pub fn finish(&mut self, job: &Arc<Job>, trial: &Trial, case: &Case) -> Option<usize> {
        self.running.retain(|other| !Arc::ptr_eq(other, job));
        let stats = self.stats.entry(job.parts[0].pass()).or_default();
        stats.runs += 1;
        stats.seconds += trial.elapsed.as_secs_f64();
        trace(job, trial, self.current.size);
        let best = match trial.verdict {
            Verdict::SameCrash => self.succeed(job, trial, case),
            Verdict::Cancelled if job.cancel.is_requested() => None,
            _ => {
                self.learn_from_failure(job, trial);
                None
            }
        };
        let oldest = self
            .running
            .iter()
            .map(|job| job.epoch)
            .min()
            .unwrap_or(self.epoch);
        self.missed = self.missed.split_off(&oldest);
        best
    }

    fn succeed(&mut self, job: &Job, trial: &Trial, case: &Case) -> Option<usize> {
        let result = Confirmed {
            sources: job.result.clone(),
            output: trial.output.clone(),
            size: count_tokens(&job.result.text),
        };
        self.teach(job, 1.0);
        self.last_success_took = trial.elapsed;
        if job.epoch != self.epoch {
            for part in &job.parts {
                if let Some(key) = self.key_now(job, &part.proposal.key) {
                    self.memory.set(key, Record::Overtaken);
                }
            }
            return None;
        }
        let removed = self.current.size as i64 - result.size as i64;
        let stats = self.stats.entry(job.parts[0].pass()).or_default();
        stats.successes += 1;
        stats.tokens_removed += removed;
        self.cancel_rivals(job);
        job.parts
            .iter()
            .for_each(|part| self.memory.forget(&part.proposal.key));
        let changed: usize = job
            .edit
            .replacements()
            .iter()
            .map(|r| r.range.len().max(r.text.len()))
            .sum();
        self.memory.advance(
            &job.shift,
            &result.sources.text,
            changed as f32 / job.base.text.len() as f32,
        );
        self.missed
            .insert(self.epoch, (job.shift.clone(), result.sources.clone()));
        self.visited.insert(FxBuildHasher.hash_one(&job.base.text));
        self.epoch += 1;
        self.survey = None;
        self.is_finished |= self.stage == Stage::Layout;
        self.detours += 1;
        if result.size < self.best.size && self.detours <= MOST_DETOURS {
            self.detours = 0;
        }
        self.current = result;
        (self.current.size <= self.best.size).then(|| {
            (self.best, self.best_case) = (self.current.clone(), case.clone());
            self.best.size
        })
    }

    /// Stops the runs whose edits a success has made pointless.
    fn cancel_rivals(&self, winner: &Job) {
        for rival in self
            .running
            .iter()
            .filter(|rival| rival.epoch == winner.epoch)
        {
            if rival
                .parts
                .iter()
                .all(|part| !part.proposal.sweeps && winner.edit.covers(part.proposal.key.range()))
            {
                rival.cancel.request();
            }
        }
    }

    fn learn_from_failure(&mut self, job: &Job, trial: &Trial) {
        let blame = (trial.verdict == Verdict::Invalid).then(|| Blame::new(job, &trial.output));
        if blame
            .as_ref()
            .is_some_and(|blame| blame.put_back(&mut self.pins))
        {
            self.size_when_pinned = self.size_when_pinned.max(self.current.size);
            return;
        }
        let [part] = &job.parts[..] else {
            return self.doubt_batch(
                job,
                blame
                    .map(|blame| blame.suspects())
                    .filter(|suspects| suspects.contains(&true)),
            );
        };
        self.teach(job, -job.chance / (1.0 - job.chance));
        let proposal = &part.proposal;
        let Some(key) = self.key_now(job, &proposal.key) else {
            return;
        };
        if trial.verdict == Verdict::Gone
            && proposal.removes
            && proposal.edit.replacements().len() == 1
        {
            self.memory.add_essential(key.range().clone());
        }
        self.fail(key, !job.orphans.is_empty() && !proposal.sweeps);
        let is_current = self
            .survey
            .as_ref()
            .is_some_and(|survey| Arc::ptr_eq(survey, &job.survey));
        if let Some(repair) = blame
            .filter(|_| is_current)
            .and_then(|blame| blame.repair())
        {
            self.queue.push(repair, &self.memory);
        }
    }

    fn fail(&mut self, key: Key, may_go_bare: bool) {
        let times = match self.memory.record(&key) {
            Some(Record::Failed { times, .. }) => times.saturating_add(1),
            _ => 1,
        };
        self.memory.set(
            key,
            Record::Failed {
                at_change: self.memory.change,
                times,
                may_go_bare: may_go_bare && times == 1,
            },
        );
    }

    /// Lowers the odds of the suspects, or with none, of every part by Bayes' rule.
    fn doubt_batch(&mut self, job: &Job, suspects: Option<Vec<bool>>) {
        if suspects.is_none() {
            self.teach(job, -job.chance / (1.0 - job.chance));
        }
        for (position, part) in job.parts.iter().enumerate() {
            let factor = match &suspects {
                Some(suspects) if !suspects[position] => continue,
                Some(_) => SUSPECT_ODDS * (1.0 - part.chance) / part.chance,
                None => 1.0 - job.chance / part.chance,
            };
            if let Some(key) = self.key_now(job, &part.proposal.key) {
                let earlier = match self.memory.record(&key) {
                    Some(Record::Doubted(earlier)) => earlier,
                    _ => 1.0,
                };
                self.memory
                    .set(key, Record::Doubted(earlier * factor.max(f32::EPSILON)));
            }
        }
    }

    /// Moves each pass's odds by `weight` times the risk that it brought to the job.
    fn teach(&mut self, job: &Job, weight: f32) {
        let mut risks: FxHashMap<&'static str, f32> = FxHashMap::default();
        job.parts
            .iter()
            .for_each(|part| *risks.entry(part.pass()).or_default() += 1.0 - part.chance);
        risks
            .into_iter()
            .for_each(|(pass, risk)| self.memory.learn(pass, weight * risk));
    }
}

fn trace(job: &Job, trial: &Trial, size: usize) {
    static LEVEL: std::sync::LazyLock<Option<String>> =
        std::sync::LazyLock::new(|| std::env::var("PITH_TRACE").ok());
    use bstr::ByteSlice;
    let Some(level) = &*LEVEL else { return };
    let p = &job.parts[0];
    let short = |t: &[u8]| {
        t.to_str_lossy()
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ")
            .chars()
            .take(50)
            .collect::<String>()
    };
    let key = p.proposal.key.range();
    let text = p
        .proposal
        .edit
        .replacements()
        .iter()
        .find(|r| !r.text.is_empty())
        .map_or("", |r| &r.text);
    let error = trial
        .output
        .lines()
        .find_map(|l| l.split_once_str("error: "))
        .filter(|_| trial.verdict == Verdict::Invalid)
        .map_or(String::new(), |e| {
            e.1.to_str_lossy().chars().take(110).collect()
        });
    eprintln!(
        "T {size} {:?} {}ms {} x{} o{} p{:.2} w{:.1} `{}`->`{}` {error}",
        trial.verdict,
        trial.elapsed.as_millis(),
        p.pass(),
        job.parts.len(),
        job.orphans.len(),
        job.chance,
        p.worth,
        short(&job.base.text[key.start.min(job.base.text.len())..key.end.min(job.base.text.len())]),
        short(text.as_bytes())
    );
    if level == "2" && trial.verdict == Verdict::SameCrash && job.result.text.len() < 3000 {
        eprintln!("{}", job.result.text.as_bstr());
    }
}
