//! What several runs of one crash share.

use serde::{Deserialize, Serialize};

use super::diagnostics::{error_kind, error_messages};
use super::readers;
use super::{Landmarks, Observation, pattern};
use crate::case::Case;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Signature {
    pub kind: Kind,
    /// One line for people.
    pub title: String,
    /// Regular expressions that the output must all match.
    pub patterns: Vec<String>,
    /// Set where the output does not show the crash.
    pub signal: Option<i32>,
    /// The message could come from many bugs, so a stack is wanted to tell them apart.
    #[serde(skip)]
    pub needs_stack: bool,
    pub stack: Option<Landmarks>,
    /// The kinds of compile error that came before the crash. No other kind may appear.
    pub errors: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Assertion,
    Unreachable,
    /// LLVM's "error in backend" and "LLVM ERROR".
    FatalError,
    InternalError,
    Signal,
    StackOverflow,
    /// The user's own regular expression.
    Match,
}

impl Signature {
    /// The crash of the first of `runs`, less the details that the other runs do not repeat.
    /// All are runs of `case`.
    pub fn read(runs: &[Observation<'_>], case: &Case) -> Option<Self> {
        let first = runs.first()?;
        let reading = readers::read(first, case)?;
        let in_all =
            |text: &String| pattern::compile(text).is_ok_and(|regex| runs.iter().all(|run| regex.is_match(run.output)));
        let mut patterns = reading.patterns.into_iter();
        let patterns: Vec<_> = patterns.next().into_iter().chain(patterns.filter(in_all)).collect();
        let stack = reading.needs_stack.then(|| Landmarks::shared_by(runs, false)).flatten();
        let signature = Self {
            kind: reading.kind,
            title: reading.title,
            signal: first.signal.filter(|_| patterns.is_empty()),
            needs_stack: reading.needs_stack,
            patterns,
            stack: None,
            errors: error_kinds(runs),
        };
        Some(signature.with_stack(stack))
    }

    pub fn with_stack(mut self, stack: Option<Landmarks>) -> Self {
        if self.kind == Kind::Signal && stack.as_ref().is_some_and(|stack| stack.recursion) {
            (self.kind, self.title) = (Kind::StackOverflow, "Stack overflow".into());
        }
        if let (Kind::Signal | Kind::StackOverflow | Kind::InternalError, Some(function)) =
            (self.kind, stack.as_ref().and_then(Landmarks::function))
        {
            self.title += &format!(" in {function}");
        }
        Self { stack, ..self }
    }

    /// Any output that matches `regex` counts, unless it has a kind of error that `runs` lack.
    pub fn matching(regex: &str, runs: &[Observation<'_>]) -> Self {
        Self {
            kind: Kind::Match,
            title: format!("output matches /{regex}/"),
            patterns: vec![regex.into()],
            signal: None,
            needs_stack: false,
            stack: None,
            errors: error_kinds(runs),
        }
    }
}

fn error_kinds(runs: &[Observation<'_>]) -> Vec<String> {
    let mut kinds: Vec<_> = runs.iter().flat_map(|run| error_messages(run.output)).map(error_kind).collect();
    kinds.sort();
    kinds.dedup();
    kinds
}
