//! Earlier results of the search, to go back to if a shortcut misled it.

use crate::case::Case;

/// A case is kept once it is this many percent of the last kept one, so all of them together
/// take a few times the memory of the first.
const KEPT_PERCENT: usize = 75;

pub struct History {
    cases: Vec<Case>,
    last_tokens: usize,
}

impl History {
    pub fn new(start: &Case, tokens: usize) -> Self {
        Self { cases: vec![start.clone()], last_tokens: tokens }
    }

    pub fn record(&mut self, case: &Case, tokens: usize) {
        if tokens * 100 < self.last_tokens * KEPT_PERCENT {
            self.cases.push(case.clone());
            self.last_tokens = tokens;
        }
    }

    pub fn newest_first(self) -> impl Iterator<Item = Case> {
        self.cases.into_iter().rev()
    }
}
