//! Starts a search from the failing call alone, where one watched run shows that it fails by itself too.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use super::Size;
use super::lock::Locked;
use super::parallel::on_slots;
use super::session::Session;
use crate::case::Case;
use crate::oracle::{Cancel, Oracle, Probe, Verdict};
use crate::passes::output::faulting_lines;
use crate::passes::replay::{Failure, replays};
use crate::run::RunOptions;
use crate::search::{PassStats, Start, trace};
use crate::syntax::sources::Sources;

/// The search deals with a smaller program in less time than it takes to watch it.
const LEAST_TOKENS: usize = 250;
const MOST_PERCENT_LEFT: usize = 75;
const MOST_TRIES: usize = 12;

/// Watches `start` in `slot`. The most promising replay comes first.
pub fn record(session: &Session<'_>, locked: &Locked, slot: usize, start: &Case, asks_for_errors: bool) -> Vec<Case> {
    let tokens = Size::of(start).tokens;
    // A replay has other values, and only one side.
    let is_mismatch = locked.judge().signature().is_mismatch();
    if tokens < LEAST_TOKENS || is_mismatch || !locked.is_settled_by_one_run() || session.goal.is_opaque() {
        return Vec::new();
    }
    let run = |watched: &Case, slack| {
        let timeout = Some(locked.baseline * 2 + slack);
        let options = RunOptions { timeout, cancel: Some(&session.stop), ..RunOptions::default() };
        Some(session.pool.run(slot, watched, options).ok()?.output)
    };
    let all = replays(start, Failure { output: &locked.output, asks_for_errors }, run).unwrap_or_default();
    all.into_iter().filter(|it| Size::of(it).tokens * 100 <= tokens * MOST_PERCENT_LEFT).take(MOST_TRIES).collect()
}

/// The first of `replays` that fails as `start` did.
pub fn first_that_fails(
    replays: &[Case],
    (start, output): (&Case, &[u8]),
    oracle: &dyn Oracle,
    stop: &Cancel,
    passes: &mut Vec<PassStats>,
) -> Option<Start> {
    let lines = |case: &Case, output: &[u8]| {
        let sources = Sources::of(case);
        Vec::from_iter(faulting_lines(output, &sources).into_iter().map(|line| sources.text[line].to_vec()))
    };
    let (first, original) = (AtomicUsize::new(usize::MAX), lines(start, output));
    let numbered = Vec::from_iter(replays.iter().map(|case| (case, stop.or_own())).enumerate());
    let trials = on_slots(oracle.slots(), &numbered, |slot, (number, (case, cancel))| {
        let is_wanted = *number < first.load(Ordering::Relaxed) && !cancel.is_requested();
        let trial = is_wanted.then(|| oracle.test(slot, Probe { case, errors_wanted: 1, cancel }))?;
        trace::note_other("replay", &Sources::of(case).text, &trial);
        let is_in_place = original.is_empty() || lines(case, &trial.output).iter().all(|it| original.contains(it));
        if trial.verdict == Verdict::SameCrash && is_in_place {
            first.fetch_min(*number, Ordering::Relaxed);
            numbered[number + 1..].iter().for_each(|(_, (_, later))| later.request());
        }
        Some(trial)
    });
    let first = first.into_inner();
    let taken = replays.get(first).zip(trials.get(first).and_then(Option::as_ref));
    passes.extend((!replays.is_empty()).then(|| PassStats {
        name: "replay".into(),
        runs: trials.iter().flatten().count() as u64,
        successes: taken.iter().count() as u64,
        tokens_removed: taken.map_or(0, |(case, _)| (Size::of(start).tokens - Size::of(case).tokens) as i64),
        seconds: trials.iter().flatten().map(|trial| trial.elapsed).sum::<Duration>().as_secs_f64(),
        fault: None,
    }));
    taken.map(|(case, trial)| Start::new(case, &trial.output))
}
