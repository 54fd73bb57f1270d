//! What testing needs to know about the crash.

use std::sync::Arc;

use super::Outcome;

pub trait Criterion: Send + Sync {
    /// Whether a run that went to its end shows the crash. On the tuned path, stack frames have
    /// no symbols, and the compiler's driver may not be there to add its remarks and exit status.
    fn is_same_crash(&self, outcome: &Outcome) -> bool;

    /// Whether this line reports a compile error that rules a candidate out: one that the
    /// original did not have, and not the crash's own message.
    fn is_new_error(&self, line: &[u8]) -> bool;

    /// Whether only the stack of a tuned run can tell this crash from others.
    fn lacks_stack(&self) -> bool;

    /// A stricter criterion that also holds candidates to the `stack` that these tuned runs of the
    /// original share. `None` if it would add nothing.
    fn with_stack_of(&self, runs: &[Outcome]) -> Option<Arc<dyn Criterion>>;
}
