//! The passes and parsers that panicked. One of them must not cost the user a reduction.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, MutexGuard};

use crate::syntax::language::Language;

type Entries = Vec<(Language, &'static str, String)>;

/// Clones share one list.
#[derive(Clone, Default)]
pub struct Panics(Arc<Mutex<Entries>>);

impl Panics {
    /// Does `work`, unless it has panicked before in this language. Returns whether it was done.
    pub(super) fn guard(&self, language: Language, name: &'static str, work: impl FnOnce()) -> bool {
        if self.entries().iter().any(|entry| (entry.0, entry.1) == (language, name)) {
            return false;
        }
        let Err(panic) = catch_unwind(AssertUnwindSafe(work)) else { return true };
        let message = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        self.entries().push((language, name, message.unwrap_or("it panicked").into()));
        false
    }

    /// Each name with what its panic said.
    pub fn list(&self) -> Vec<(&'static str, String)> {
        self.entries().iter().map(|(_, name, message)| (*name, message.clone())).collect()
    }

    fn entries(&self) -> MutexGuard<'_, Entries> {
        self.0.lock().expect("no holder panics")
    }
}
