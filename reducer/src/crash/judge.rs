//! Is this the same crash? Asked once for every candidate.

use bstr::ByteSlice;
use regex::bytes::{Regex, RegexBuilder};

use super::diagnostics::error_kind;
use super::{Kind, Observation, Signature, pattern};

#[derive(Clone, Debug)]
pub struct Judge {
    signature: Signature,
    patterns: Vec<Regex>,
}

impl Judge {
    /// Fails only on a regular expression that the user wrote.
    pub fn new(signature: Signature) -> Result<Self, regex::Error> {
        let compile = |text: &String| match signature.kind {
            Kind::Match => RegexBuilder::new(text).multi_line(true).build(),
            _ => pattern::compile(text),
        };
        let patterns = signature.patterns.iter().map(compile).collect::<Result<_, _>>()?;
        Ok(Self { signature, patterns })
    }

    pub fn signature(&self) -> &Signature {
        &self.signature
    }

    /// The same crash, and no new kind of error.
    pub fn accepts(&self, run: &Observation<'_>) -> bool {
        self.shows_crash(run) && !run.output.lines().any(|line| self.is_new_error(line))
    }

    pub fn shows_crash(&self, run: &Observation<'_>) -> bool {
        let Signature { kind, signal, stack, fault, .. } = &self.signature;
        run.timed_out == (*kind == Kind::Hang)
            && (run.succeeded || *kind != Kind::Test)
            && signal.is_none_or(|signal| run.signal == Some(signal))
            && fault.as_ref().is_none_or(|fault| fault.is_in(run))
            && self.patterns.iter().all(|pattern| pattern.is_match(run.output))
            && stack.as_ref().is_none_or(|stack| stack.are_in(run))
    }

    /// Whether `line` reports a kind of compile error that the original did not have.
    pub fn is_new_error(&self, line: &[u8]) -> bool {
        if self.signature.kind == Kind::Test {
            return false;
        }
        error_kind(line).is_some_and(|kind| !self.signature.errors.contains(&kind))
    }
}
