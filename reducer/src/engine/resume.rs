//! Checkpoints: telling of the best state so far, and going on from one that an earlier reduction told of.

use std::hash::BuildHasher;
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

use rustc_hash::FxBuildHasher;

use super::lock::{Locked, compile};
use super::session::Session;
use super::verify::Verifier;
use super::{Checkpoint, Error, Options};
use crate::case::{Case, Role};
use crate::crash::Signature;

const LEAST_GAP: Duration = Duration::from_millis(250);
/// A listener stores each checkpoint, so large ones come less often.
const BYTES_PER_SECOND: f64 = 2e6;

/// Stands for all that decides which states are acceptable.
pub fn input_digest(case: &Case, options: &Options) -> u64 {
    let Options { match_regex, valid_with, self_contained, crash, hang, test, reference, .. } = options;
    let reference = reference.as_ref().filter(|_| !options.is_reference_implied);
    FxBuildHasher.hash_one((case, match_regex, valid_with, self_contained, crash, hang, test, reference))
}

impl Checkpoint {
    pub(super) fn case(&self, original: &Case) -> Case {
        let support = original.files.iter().filter(|file| file.role != Role::Reduce);
        Case { files: self.files.iter().chain(support).cloned().collect(), ..original.clone() }
    }
}

/// The case to go on from and what it prints, if it still shows the earlier crash, which then stays locked.
pub fn earlier_case(
    session: &Session<'_>,
    locked: &mut Locked,
    original: &Case,
) -> Result<Option<(Case, Vec<u8>)>, Error> {
    let Some(earlier) = &session.earlier else { return Ok(None) };
    let case = earlier.case(original);
    locked.insist_on(Some(compile(earlier.signature.clone())?));
    let verifier = Verifier::new(session, locked, &case);
    if let Some(output) = verifier.confirm(0)?
        && verifier.has_same_stack(0)?
    {
        session.note(format!("Pith went on from an earlier state of {} tokens.", earlier.tokens));
        return Ok(Some((case, output)));
    }
    locked.insist_on(None);
    session.note("The earlier state does not show its crash here, so Pith started again from the original.");
    Ok(None)
}

/// The search leaves its successes here, and the session's clock takes the latest when one is due.
pub struct Checkpoints {
    input: u64,
    state: Mutex<State>,
}

struct State {
    signature: Option<Signature>,
    untold: Option<(Case, usize)>,
    due: Instant,
}

impl Checkpoints {
    pub fn new(input: u64) -> Self {
        Self { input, state: Mutex::new(State { signature: None, untold: None, due: Instant::now() }) }
    }

    pub fn lock_on(&self, signature: &Signature) {
        self.state().signature = Some(signature.clone());
    }

    pub fn offer(&self, case: &Case, tokens: usize) {
        self.state().untold = Some((case.clone(), tokens));
    }

    pub fn take_due(&self, runs: u64, seconds: f64) -> Option<Checkpoint> {
        let mut state = self.state();
        let is_due = Instant::now() >= state.due;
        let (case, tokens) = state.untold.take_if(|_| is_due)?;
        let files: Vec<_> = case.reducible().cloned().collect();
        let bytes: usize = files.iter().map(|file| file.bytes.len()).sum();
        state.due = Instant::now() + LEAST_GAP.max(Duration::from_secs_f64(bytes as f64 / BYTES_PER_SECOND));
        Some(Checkpoint { input: self.input, signature: state.signature.clone()?, files, tokens, runs, seconds })
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().expect("no holder panics")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::{Reduction, resume};
    use crate::oracle::Cancel;

    const CRASH: &str = "#pragma clang __debug parser_crash\n";

    fn case(source: &str) -> Case {
        Case::from_upload("clang-16 -fsyntax-only a.c", vec![("a.c".into(), source.into())]).unwrap()
    }

    #[test]
    fn a_checkpoint_counts_only_for_its_own_input_and_crash() {
        let (original, options) = (case(&format!("int a, b, c;\n{CRASH}")), Options::default());
        let go_on = |earlier| resume(original.clone(), earlier, &options, &Cancel::default(), &|_| {}).unwrap();
        let first = go_on(None).report;
        let at = |source: &str| Checkpoint {
            input: input_digest(&original, &options),
            signature: first.signature.clone(),
            files: case(source).files,
            tokens: 5,
            runs: 1_000_000,
            seconds: 1e6,
        };
        let says = |reduction: &Reduction, text| reduction.report.notes.iter().any(|note| note.contains(text));

        // The original has no such line, so the result can only have it from the checkpoint.
        let resumed = go_on(Some(at(&format!("// pith:keep\nint mark;\n// pith:end\n{CRASH}"))));
        assert!(String::from_utf8_lossy(&resumed.reduced.files[0].bytes).contains("int mark;"));
        assert_eq!((&resumed.original, resumed.report.original), (&original, first.original));
        assert!(resumed.report.runs > 1_000_000 && resumed.report.seconds > 1e6);

        let other_crash = go_on(Some(at("#pragma clang __debug llvm_fatal_error\n")));
        assert!(says(&other_crash, "started again"));
        assert_eq!(other_crash.report.signature, first.signature);

        let other_input = go_on(Some(Checkpoint { input: 0, ..at(CRASH) }));
        assert!(!says(&other_input, "went on") && other_input.report.runs < 1_000_000);
    }
}
