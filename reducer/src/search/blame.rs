//! Reads a failed run's errors: what to put back, which edit of a batch to doubt, what else to delete.

use std::ops::Range;

use bstr::ByteSlice;
use rustc_hash::FxHashSet;

use super::job::{Job, Part};
use crate::passes::{Key, Proposal};
use crate::syntax::clues::{Complaint, complaints};
use crate::syntax::edit::{Edit, Replacement};
use crate::syntax::graph::Pins;
use crate::syntax::{count_tokens, words};

const REPAIR: &str = "repair";
const REPAIR_ODDS: f32 = 0.1;

pub struct Blame<'a> {
    job: &'a Job,
    complaints: Vec<Complaint<'a>>,
}

impl<'a> Blame<'a> {
    pub fn new(job: &'a Job, output: &'a [u8]) -> Self {
        Self { job, complaints: complaints(output, &job.result) }
    }

    fn quoted(&self) -> FxHashSet<&str> {
        let quotations =
            self.complaints.iter().flat_map(|complaint| complaint.message.split(['\'', '"']).skip(1).step_by(2));
        quotations.flat_map(words).collect()
    }

    /// Pins the orphans that the errors name, failing that those that their lines name, and failing
    /// that the members of the classes that they name. Returns whether it found any.
    pub fn put_back(&self, pins: &mut Pins) -> bool {
        let (orphans, result) = (&self.job.orphans, &self.job.result);
        let labels = || orphans.iter().map(|orphan| &orphan.label);
        let pin = |into: &mut FxHashSet<String>, labels: &mut dyn Iterator<Item = &String>, named: &FxHashSet<&str>| {
            labels.filter(|label| named.contains(label.as_str()) && into.insert((*label).clone())).count() > 0
        };
        let lines = self
            .complaints
            .iter()
            .filter_map(|complaint| result.text[result.line_around(complaint.place?)].to_str().ok());
        let mut on_lines: FxHashSet<_> = lines.flat_map(words).collect();
        if self.complaints.iter().any(|complaint| complaint.message.contains("operand")) {
            on_lines.insert("operator");
        }
        let quoted = self.quoted();
        // A single edit is more often at fault than what it orphans.
        let digs = self.job.errors_wanted() > 1 || self.job.parts[0].proposal.sweeps;
        pin(&mut pins.units, &mut labels(), &quoted)
            || (digs && pin(&mut pins.units, &mut labels(), &on_lines))
            || (digs
                && pin(
                    &mut pins.members_of,
                    &mut orphans.iter().filter_map(|orphan| orphan.owner.as_ref()),
                    &(&quoted | &on_lines),
                ))
    }

    /// For each part of the batch, whether an error names it or stands on a line that it changed.
    pub fn suspects(&self) -> Vec<bool> {
        let quoted = self.quoted();
        let lines: Vec<_> = self.places().map(|place| self.job.base.line_around(place)).collect();
        let is_suspect = |proposal: &Proposal| {
            proposal.subject.as_deref().is_some_and(|name| quoted.contains(name))
                || lines.iter().any(|line| proposal.edit.touches(line))
        };
        self.job.parts.iter().map(|part| is_suspect(&part.proposal)).collect()
    }

    /// Where the errors stand in the sources before the edit.
    fn places(&self) -> impl Iterator<Item = usize> {
        let last = self.job.base.text.len() - 1;
        self.complaints.iter().filter_map(move |complaint| Some(self.job.shift.backward(complaint.place?).min(last)))
    }

    /// The line of the first error, in the sources before the edit.
    pub fn obstacle(&self) -> Option<Range<usize>> {
        self.places().next().map(|place| self.job.base.line_around(place))
    }

    /// The same edit again, with the statement or declaration that complained deleted too.
    pub fn repair(&self) -> Option<Proposal> {
        let (job, place) = (self.job, self.places().next()?);
        let [Part { proposal: failed, .. }] = &job.parts[..] else {
            return None;
        };
        let around = job.survey.deletable.iter().filter(|range| range.contains(&place));
        let complainer: &Range<usize> = around.min_by_key(|range| range.len())?;
        let own = failed.edit.replacements();
        let is_elsewhere = own.iter().any(|r| r.range.end <= complainer.start || complainer.end <= r.range.start);
        let is_kept = job.survey.kept.iter().any(|kept| kept.start < complainer.end && complainer.start < kept.end);
        if !is_elsewhere || is_kept || failed.edit.covers(complainer) {
            return None;
        }
        let replacements: Vec<_> =
            [Replacement::deletion(complainer.clone())].into_iter().chain(own.iter().cloned()).collect();
        let extra = count_tokens(&job.base.text[complainer.clone()]);
        Some(Proposal {
            key: Key::new(REPAIR, &replacements, &job.base.text),
            edit: Edit::new(replacements)?,
            // The compiler complains about what it works on, which is often the way to the crash.
            odds: REPAIR_ODDS * failed.odds.min(1.0) * job.survey.odds_without(complainer),
            gain: failed.gain + extra as isize,
            own_worth: failed.own_worth + extra as f32,
            orphans: failed.orphans + job.survey.held_by(complainer),
            removes: true,
            sweeps: false,
            subject: None,
        })
    }
}
