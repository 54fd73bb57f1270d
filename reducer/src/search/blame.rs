//! Reads a failed run's errors: what to put back, and which edit of a batch to doubt.

use std::ops::Range;

use bstr::ByteSlice;
use rustc_hash::FxHashSet;

use super::job::Job;
use crate::passes::Proposal;
use crate::passes::output::{CompileError, compile_errors};
use crate::syntax::graph::Pins;
use crate::syntax::words;

/// A longer line is a whole file without line breaks, and points at nothing.
const LONGEST_LINE: usize = 2_000;

pub struct Blame<'a> {
    job: &'a Job,
    errors: Vec<CompileError<'a>>,
}

impl<'a> Blame<'a> {
    pub fn new(job: &'a Job, output: &'a [u8]) -> Self {
        Self { job, errors: compile_errors(output, &job.result) }
    }

    /// What each error is about: the last name of its first quotation, as in `'A<T>::f(int)'`.
    fn subjects(&self) -> FxHashSet<&str> {
        let subjects = self.errors.iter().filter_map(|error| subject(quotations(&error.message).next()?));
        // C++20 derives these comparisons from others.
        let source = |subject| match subject {
            "operator!=" => "operator==",
            "operator<" | "operator>" | "operator<=" | "operator>=" => "operator<=>",
            other => other,
        };
        subjects.flat_map(|subject| [subject, source(subject)]).collect()
    }

    fn quoted(&self) -> FxHashSet<&str> {
        self.errors.iter().flat_map(|error| quotations(&error.message)).flat_map(words).collect()
    }

    /// Makes deleted orphans stay next time. It takes the first that exist of: those that the errors are about,
    /// those that the errors or their lines name, and the members of such classes. Returns whether it found any.
    pub fn put_back(&self, pins: &mut Pins) -> bool {
        let (orphans, result) = (&self.job.orphans, &self.job.result);
        let labels: FxHashSet<_> = orphans.iter().map(|orphan| orphan.label.as_str()).collect();
        let mut pin = |named: &FxHashSet<&str>| labels.intersection(named).filter(|label| pins.miss(label)).count() > 0;
        if pin(&self.subjects()) {
            return true;
        }
        // A single edit is more often at fault than what it orphans.
        if self.job.errors_wanted() == 1 && !self.job.sweeps() {
            return false;
        }
        let lines = self.errors.iter().filter_map(|error| result.text[result.line_around(error.place?)].to_str().ok());
        let lines: Vec<_> = lines.filter(|line| line.len() <= LONGEST_LINE).collect();
        let operators = labels.iter().copied().filter(|label| {
            label.strip_prefix("operator").is_some_and(|sign| lines.iter().any(|line| line.contains(sign)))
        });
        let mut named: FxHashSet<_> = lines.iter().copied().flat_map(words).chain(self.quoted()).collect();
        named.extend(operators.filter(|_| self.errors.iter().any(|error| error.message.contains("operand"))));
        if pin(&named) {
            return true;
        }
        let owners =
            orphans.iter().filter_map(|orphan| orphan.owner.as_ref()).filter(|owner| named.contains(owner.as_str()));
        owners.filter(|&owner| pins.members_of.insert(owner.clone())).count() > 0
    }

    /// For each part of the batch, whether an error is about it or stands on a line that it changed.
    /// Failing that, whether an error names it at all.
    pub fn suspects(&self) -> Option<Vec<bool>> {
        // A declaration's head may take several lines before the part that changed.
        let text = &self.job.base.text;
        let head = |place: usize| {
            self.job.base.line_around(place).start
                ..text[place..].find_byteset(";{").map_or(text.len(), |end| place + end + 1)
        };
        let lines: Vec<_> = self.places().map(head).filter(|line| line.len() <= LONGEST_LINE).collect();
        [self.subjects(), self.quoted()].into_iter().find_map(|names| {
            let is_suspect = |proposal: &Proposal| {
                proposal.subject.as_deref().is_some_and(|name| names.contains(name))
                    || lines.iter().any(|line| proposal.edit.touches(line))
            };
            Some(self.job.parts.iter().map(|part| is_suspect(&part.proposal)).collect::<Vec<_>>())
                .filter(|marks| marks.contains(&true))
        })
    }

    /// Where the errors stand in the sources before the edit.
    fn places(&self) -> impl Iterator<Item = usize> {
        let last = self.job.base.text.len() - 1;
        self.errors.iter().filter_map(move |error| Some(self.job.shift.backward(error.place?).min(last)))
    }

    pub fn first_message(&self) -> Option<&str> {
        Some(&self.errors.first()?.message)
    }

    /// The line of the first error, in the sources before the edit.
    pub fn error_line(&self) -> Option<Range<usize>> {
        self.places().next().map(|place| self.job.base.line_around(place))
    }
}

fn quotations(message: &str) -> impl Iterator<Item = &str> {
    message.split(['`', '\''].into_iter().find(|&mark| message.contains(mark)).unwrap_or('"')).skip(1).step_by(2)
}

fn subject(quotation: &str) -> Option<&str> {
    if let Some(start) = quotation.find("operator").filter(|&start| !quotation[..start].contains('(')) {
        let sign = quotation[start..]
            .find(['(', '['])
            .map_or(quotation.len(), |bracket| start + bracket.max("operator(".len()));
        return quotation.get(start..sign);
    }
    let mut depth = 0;
    let outside_arguments = quotation.split(|c| {
        depth += i32::from(c == '<');
        let is_inside = depth > 0;
        depth -= i32::from(c == '>');
        is_inside
    });
    let mut last = None;
    for part in outside_arguments {
        let (name, call) = part.split_once('(').map_or((part, false), |(name, _)| (name, true));
        last = words(name).last().or(last);
        if call {
            break;
        }
    }
    last
}

#[cfg(test)]
mod tests {
    use super::subject;

    #[test]
    fn an_error_is_about_the_last_name_outside_arguments() {
        assert_eq!(subject("std::variant<A<int>, B>::emplace<0>(C&)"), Some("emplace"));
        assert_eq!(subject("struct traits<Matrix<int, 3> >"), Some("traits"));
        assert_eq!(subject("operator<"), Some("operator<"));
        assert_eq!(subject("void A<T>::operator()(int)"), Some("operator("));
    }
}
