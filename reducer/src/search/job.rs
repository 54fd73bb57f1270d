//! One run's candidate: a batch of proposals, applied together with the deletion of their orphans.

use std::ops::Range;
use std::sync::Arc;

use super::memory::KEEP_ORPHANS;
use super::timeline::Timeline;
use crate::oracle::Cancel;
use crate::passes::output::faulting_lines;
use crate::passes::{Effect, Orphan, Proposal, Survey};
use crate::syntax::clues::Clues;
use crate::syntax::edit::{Edit, Shift};
use crate::syntax::graph::Pins;
use crate::syntax::sources::Sources;

pub struct Part {
    pub proposal: Arc<Proposal>,
    pub chance: f32,
    pub worth: f32,
    pub keeps_orphans: bool,
}

impl Part {
    /// The pass that its result counts for.
    pub fn pass(&self) -> &'static str {
        if self.keeps_orphans { KEEP_ORPHANS } else { self.proposal.key.pass }
    }
}

pub struct Job {
    /// With none, it checks the sources as they are.
    pub parts: Vec<Part>,
    pub chance: f32,
    /// See `Timeline::epoch`.
    pub epoch: usize,
    pub base: Arc<Sources>,
    /// What the crash says about `base`.
    clues: Arc<Clues>,
    pub orphans: Vec<Orphan>,
    pub edit: Edit,
    pub result: Arc<Sources>,
    pub shift: Arc<Shift>,
    pub cancel: Cancel,
}

impl Job {
    pub fn new(parts: Vec<Part>, timeline: &Timeline, survey: &Survey, pins: &Pins) -> Self {
        let (epoch, base) = (timeline.epoch, &timeline.current.sources);
        let own = parts.iter().flat_map(|part| part.proposal.edit.replacements()).cloned();
        let edit = Edit::new(own.collect()).unwrap_or_default();
        let sweeps = parts.iter().any(|part| part.proposal.sweeps);
        let mut orphans = Vec::new();
        if sweeps || parts.iter().any(|part| !part.keeps_orphans && part.proposal.orphans > 0.0) {
            orphans = survey.orphans(&edit, pins, sweeps, |unit| timeline.memory.is_essential(unit));
        }
        let edit = survey.complete(edit, &orphans);
        let (result, shift) = base.apply(&edit);
        Self {
            chance: parts.iter().map(|part| part.chance).product(),
            parts,
            epoch,
            base: base.clone(),
            clues: timeline.current.clues.clone(),
            orphans,
            edit,
            result: Arc::new(result),
            shift: Arc::new(shift),
            cancel: Cancel::default(),
        }
    }

    /// Whether a kernel now faults at a line that did not before. That is another bug with the same report.
    pub fn has_moved_fault(&self, output: &[u8]) -> bool {
        let before = &self.clues.faulting_lines;
        // A race is between two statements, so neither may be rewritten into the other.
        let rewrites = |part: &Part| match part.proposal.effect {
            Effect::Moves => !self.clues.is_race && before.iter().any(|line| part.proposal.edit.covers(line)),
            effect => effect == Effect::Cosmetic && before.iter().any(|line| part.proposal.edit.touches(line)),
        };
        if before.is_empty() || self.parts.iter().any(rewrites) {
            return false;
        }
        let (kept, now) = (self.clues.shifted(&self.shift).faulting_lines, faulting_lines(output, &self.result));
        let is_kept = |line: &Range<usize>| kept.iter().any(|old| old.start < line.end && line.start < old.end);
        !now.iter().all(is_kept) || (self.clues.is_race && now.len() < before.len().min(2))
    }

    pub fn sweeps(&self) -> bool {
        self.parts.iter().any(|part| part.proposal.sweeps)
    }

    /// Whether it changes only how the sources look.
    pub fn is_cosmetic(&self) -> bool {
        self.parts.iter().all(|part| part.proposal.effect == Effect::Cosmetic)
    }

    /// Whether all that it changes lives on.
    pub fn only_moves(&self) -> bool {
        self.parts.iter().all(|part| matches!(part.proposal.effect, Effect::Moves | Effect::Cosmetic))
    }

    /// The pass that its result counts for.
    pub fn pass(&self) -> &'static str {
        self.parts.first().map_or("check-merge", Part::pass)
    }

    /// A large deletion can be wrong in several places, and one run can name them all.
    pub fn errors_wanted(&self) -> usize {
        const DELETIONS_PER_ERROR: usize = 20;
        const MOST_ERRORS: usize = 30;
        (1 + (self.parts.len() + self.orphans.len()) / DELETIONS_PER_ERROR).min(MOST_ERRORS)
    }
}
