//! A small result that has gained an error is often one rewrite away from a valid one.

use std::sync::OnceLock;
use std::time::{Duration, Instant};

use crate::case::Case;
use crate::oracle::{Cancel, Oracle, Probe, Trial, Verdict};
use crate::search::{Start, search};

/// The first edit of `case` that `oracle` accepts within `budget`, even if it makes the case larger.
pub fn first_accepted(case: &Case, oracle: &dyn Oracle, budget: Duration) -> Option<Case> {
    let first = First { oracle, found: OnceLock::new(), stop: Cancel::default(), deadline: Instant::now() + budget };
    search(&Start::new(case, b""), 0, &first, &first.stop, &|_, _| {});
    first.found.into_inner()
}

struct First<'a> {
    oracle: &'a dyn Oracle,
    found: OnceLock<Case>,
    stop: Cancel,
    deadline: Instant,
}

impl Oracle for First<'_> {
    fn slots(&self) -> usize {
        self.oracle.slots()
    }

    fn test(&self, slot: usize, probe: Probe<'_>) -> Trial {
        let trial = self.oracle.test(slot, probe);
        if trial.verdict == Verdict::SameCrash {
            self.found.get_or_init(|| probe.case.clone());
        }
        if self.found.get().is_some() || Instant::now() > self.deadline {
            self.stop.request();
        }
        trial
    }
}
