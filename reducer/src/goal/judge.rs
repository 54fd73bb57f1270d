//! Is this the same crash? Asked once for every candidate.

use std::sync::Arc;

use bstr::ByteSlice;
use regex::bytes::Regex;

use super::Goal;
use crate::crash::{Observation, Signature, error_kind};

#[derive(Clone)]
pub struct Judge {
    goal: Arc<dyn Goal>,
    signature: Signature,
    patterns: Vec<Regex>,
}

impl Judge {
    /// Fails only on a regular expression that the user wrote.
    pub fn new(signature: Signature) -> Result<Self, regex::Error> {
        let goal = super::of_signature(&signature, None);
        let patterns = signature.patterns.iter().map(|text| goal.compile(text)).collect::<Result<_, _>>()?;
        Ok(Self { goal: goal.into(), signature, patterns })
    }

    pub fn signature(&self) -> &Signature {
        &self.signature
    }

    pub fn finds(&self, pattern: &str, output: &[u8]) -> bool {
        self.goal.compile(pattern).is_ok_and(|pattern| pattern.is_match(output))
    }

    /// The same crash, and no new kind of error.
    pub fn accepts(&self, run: &Observation<'_>) -> bool {
        self.shows_crash(run) && !run.output.lines().any(|line| self.is_new_error(line))
    }

    pub fn shows_crash(&self, run: &Observation<'_>) -> bool {
        let Signature { signal, stack, fault, .. } = &self.signature;
        self.goal.ends_like_the_bug(run)
            && signal.is_none_or(|signal| run.signal == Some(signal))
            && fault.as_ref().is_none_or(|fault| fault.is_in(run))
            && self.patterns.iter().all(|pattern| pattern.is_match(run.output))
            && stack.as_ref().is_none_or(|stack| stack.are_in(run))
    }

    /// Whether `line` reports a kind of compile error that the original did not have.
    pub fn is_new_error(&self, line: &[u8]) -> bool {
        self.goal.minds_errors() && error_kind(line).is_some_and(|kind| !self.signature.errors.contains(&kind))
    }
}
