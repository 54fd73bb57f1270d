//! The current sources of a search, and the steps that led to them.
//!
//! When two runs succeed side by side, the search goes on from both edits at once, without waiting for a run
//! to confirm that they hold together. If they do not, it goes back, and merges the later successes anew.

use std::collections::BTreeMap;
use std::hash::BuildHasher;
use std::sync::Arc;

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::job::Job;
use super::memory::Memory;
use crate::passes::Key;
use crate::passes::output::read_clues;
use crate::syntax::clues::Clues;
use crate::syntax::count_tokens;
use crate::syntax::edit::{Edit, Replacement, Shift};
use crate::syntax::sources::Sources;

/// Nine merges in ten hold. So a run checks unconfirmed sources only once their failures should have held this many
/// successes, or have repeated an error.
const MOST_MISSED_SUCCESSES: f32 = 1.5;

/// The factor on the odds of an edit whose merge had to be undone.
const UNDONE_MERGE_ODDS: f32 = 0.2;

#[derive(Clone)]
pub struct Snapshot {
    pub sources: Arc<Sources>,
    pub clues: Arc<Clues>,
    pub size: usize,
    pub is_confirmed: bool,
}

impl Snapshot {
    /// Sources that crashed and printed `output`.
    pub fn confirmed(sources: Arc<Sources>, output: &[u8]) -> Self {
        Self {
            clues: Arc::new(read_clues(output, &sources)),
            size: count_tokens(&sources.text),
            sources,
            is_confirmed: true,
        }
    }
}

struct Step {
    edit: Edit,
    shift: Arc<Shift>,
    result: Arc<Sources>,
    /// The epoch that it leads to.
    next: usize,
}

/// What is needed to undo a merge that no run has confirmed.
struct Merge {
    epoch: usize,
    before: Snapshot,
    memory: Memory,
    job: Arc<Job>,
}

/// What the failures on unconfirmed sources say against those.
#[derive(Default)]
struct Suspicion {
    missed_successes: f32,
    last_error: Option<String>,
}

pub struct Timeline {
    pub current: Snapshot,
    /// What is known about `current`, whose offsets it shares.
    pub memory: Memory,
    /// Counts the changes of `current`.
    pub epoch: usize,
    /// The steps that some run under way has missed, by the epoch that each started from.
    steps: BTreeMap<usize, Step>,
    merges: Vec<Merge>,
    suspicion: Suspicion,
    visited: FxHashSet<u64>,
}

impl Timeline {
    pub fn new(start: Snapshot, epoch: usize) -> Self {
        let (memory, steps, merges, suspicion, visited) = Default::default();
        Self { current: start, memory, epoch, steps, merges, suspicion, visited }
    }

    pub fn has_seen(&self, sources: &Sources) -> bool {
        sources.text == self.current.sources.text || self.visited.contains(&FxBuildHasher.hash_one(&sources.text))
    }

    pub fn needs_check(&self) -> bool {
        !self.current.is_confirmed && self.suspicion.missed_successes >= MOST_MISSED_SUCCESSES
    }

    pub fn note_failure(&mut self, job: &Job, error: Option<&str>) {
        if self.merges.first().is_some_and(|oldest| job.epoch > oldest.epoch) {
            let Suspicion { missed_successes, last_error } = &mut self.suspicion;
            let is_repeated = error.is_some() && error == last_error.as_deref();
            *missed_successes += if is_repeated { MOST_MISSED_SUCCESSES } else { job.chance };
            *last_error = error.map(String::from);
        }
    }

    /// A success confirms the merges that it was built on.
    pub fn note_success(&mut self, job: &Job) {
        self.merges.retain(|merge| merge.epoch >= job.epoch);
        self.current.is_confirmed |= self.merges.is_empty();
        self.suspicion = Suspicion::default();
    }

    /// Forgets the steps that no run from `oldest` on has missed.
    pub fn prune(&mut self, oldest: usize) {
        let oldest = self.merges.iter().map(|merge| merge.job.epoch).fold(oldest, usize::min);
        self.steps = self.steps.split_off(&oldest);
    }

    /// Carries something from an earlier epoch through the steps since.
    fn carry<T>(&self, from: usize, value: T, through: impl Fn(T, &Step) -> Option<T>) -> Option<T> {
        let (mut epoch, mut value) = (from, value);
        while epoch < self.epoch {
            let step = self.steps.get(&epoch)?;
            (epoch, value) = (step.next, through(value, step)?);
        }
        Some(value)
    }

    /// What a proposal of an earlier epoch is called now.
    pub fn key_now(&self, epoch: usize, key: &Key) -> Option<Key> {
        self.carry(epoch, key.clone(), |key, step| key.shifted(&step.shift, &step.result.text))
    }

    /// The same for each of a job's proposals that still has a place.
    pub fn keys_now(&self, job: &Job) -> Vec<Key> {
        job.parts.iter().filter_map(|part| self.key_now(job.epoch, &part.proposal.key)).collect()
    }

    pub fn range_now(&self, epoch: usize, range: std::ops::Range<usize>) -> Option<std::ops::Range<usize>> {
        self.carry(epoch, range, |range, step| step.shift.forward(&range))
    }

    /// Goes on from a job of this epoch that succeeded.
    pub fn advance(&mut self, job: &Job, result: Snapshot) {
        job.parts.iter().for_each(|part| self.memory.forget(&part.proposal.key));
        self.step(job, job.edit.clone(), job.shift.clone(), result);
    }

    /// Adds the edit of a success on older sources, unless it clashes with the steps since.
    pub fn merge(&mut self, job: &Arc<Job>) -> bool {
        let Some(edit) = self.carry(job.epoch, job.edit.clone(), rebase).filter(|edit| !edit.replacements().is_empty())
        else {
            return false;
        };
        let (before, memory) = (self.current.clone(), self.memory.clone());
        let mut merge = Merge { epoch: self.epoch, before, memory, job: job.clone() };
        for key in self.keys_now(job) {
            merge.memory.doubt(key, UNDONE_MERGE_ODDS);
        }
        self.merges.push(merge);
        let (sources, shift) = self.current.sources.apply(&edit);
        let clues = Arc::new(self.current.clues.shifted(&shift));
        let merged =
            Snapshot { size: count_tokens(&sources.text), sources: Arc::new(sources), clues, is_confirmed: false };
        self.step(job, edit, Arc::new(shift), merged);
        true
    }

    fn step(&mut self, job: &Job, edit: Edit, shift: Arc<Shift>, result: Snapshot) {
        let before = &self.current.sources.text;
        self.memory.advance(&edit, job.only_moves(), &shift, before, &result.sources.text);
        self.visited.insert(FxBuildHasher.hash_one(before));
        self.steps.insert(self.epoch, Step { edit, shift, result: result.sources.clone(), next: self.epoch + 1 });
        self.epoch += 1;
        self.current = result;
    }

    /// Undoes the last merge that the sources of `epoch` hold, unless a later success has confirmed it.
    pub fn roll_back(&mut self, epoch: usize) {
        let Some(position) = self.merges.iter().rposition(|merge| merge.epoch < epoch) else { return };
        let later = self.merges.split_off(position + 1);
        let Merge { epoch, before, memory, .. } = self.merges.remove(position);
        (self.current, self.memory) = (Snapshot { is_confirmed: self.merges.is_empty(), ..before }, memory);
        self.suspicion = Suspicion::default();
        self.visited.clear();
        // The runs that began before the merge still count.
        self.epoch += 1;
        self.steps.split_off(&epoch);
        let (edit, shift) = Default::default();
        self.steps.insert(epoch, Step { edit, shift, result: self.current.sources.clone(), next: self.epoch });
        later.iter().for_each(|merge| _ = self.merge(&merge.job));
    }

    /// Whether the sources of `epoch` led to the current ones.
    pub fn descends_from(&self, epoch: usize) -> bool {
        self.carry(epoch, (), |(), _| Some(())).is_some()
    }
}

/// The same edit on the text that `step` made.
fn rebase(edit: Edit, step: &Step) -> Option<Edit> {
    // One may have copied a name that the other takes away.
    let copies =
        |edit: &Edit| edit.replacements().iter().any(|r| r.text.len() > 4 && r.text.contains(char::is_alphabetic));
    let (mine_copies, other_copies) = (copies(&edit), copies(&step.edit));
    if mine_copies && other_copies {
        return None;
    }
    let mut moved = Vec::new();
    for Replacement { range, text } in edit.replacements() {
        if step.edit.touches(range) {
            let is_swallowed = step.edit.covers(range) && !other_copies;
            let swallows = step
                .edit
                .overlapping(range)
                .all(|other| range.start <= other.range.start && other.range.end <= range.end);
            match (is_swallowed, swallows && !mine_copies) {
                (true, _) => continue,
                (_, true) => {}
                _ => return None,
            }
        }
        moved.push(Replacement { range: step.shift.forward(range)?, text: text.clone() });
    }
    Edit::new(moved)
}
