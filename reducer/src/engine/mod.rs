//! A whole reduction: first runs, signature, search, a shorter command, final verification.

mod caveats;
mod check;
mod command;
mod diagnose;
mod first_runs;
mod history;
mod interface;
mod isolate;
pub(crate) mod lock;
mod measure;
mod own_command;
pub(crate) mod parallel;
mod preprocess;
mod resume;
mod retry;
mod round;
pub(crate) mod session;
mod strays;
mod verify;
pub mod version;

use std::sync::Arc;

use bstr::ByteSlice;

pub use interface::{Checkpoint, Ending, Event, Options, Phase, Progress, Reduction, Report, Size, Stats, Validity};

use crate::case::Case;
use crate::crash::Signature;
use crate::error::{Error, ErrorKind};
use crate::oracle::Cancel;
use crate::search::PassStats;
use lock::Locked;
use retry::Retry;
use round::{Finish, Round};
use session::Session;

const HANG_SECONDS: std::ops::RangeInclusive<f64> = 0.1..=3600.0;

/// Reduces `case`. Once the crash is confirmed, `cancel` delivers the best verified result so far.
pub fn reduce(
    case: Case,
    options: &Options,
    cancel: &Cancel,
    on_event: &(dyn Fn(Event) + Sync),
) -> Result<Reduction, Error> {
    resume(case, None, options, cancel, on_event)
}

/// [`reduce`], going on from a checkpoint of an earlier reduction of the same `case`. One that does
/// not fit is ignored with a note.
pub fn resume(
    case: Case,
    earlier: Option<Checkpoint>,
    options: &Options,
    cancel: &Cancel,
    on_event: &(dyn Fn(Event) + Sync),
) -> Result<Reduction, Error> {
    case.check()?;
    options.check()?;
    if options.self_contained && case.has_kept_lines() {
        return Err(Error::bad_input(
            "--self-contained preprocesses the source, which would change the lines after pith:keep.",
            "Leave out the option or the markers. Or preprocess the source with -E, and mark the lines in that.",
        ));
    }
    let session = Session::start(&case, earlier, options, cancel, on_event)?;
    session.watched(|| run(&session, own_command::choose(&session, case)?.with_stack_of_undefined_behaviour()))
}

impl Options {
    pub fn check(&self) -> Result<(), Error> {
        let chosen = [self.match_regex.is_some(), self.crash.is_some(), self.hang.is_some(), self.test];
        if chosen.into_iter().filter(|&is_set| is_set).count() > 1 {
            let cause = "The options match, crash, hang and test each say what the crash is.";
            return Err(Error::bad_input(cause, "Give only one of them.").about("match"));
        }
        if self.hang.is_some_and(|limit| !HANG_SECONDS.contains(&limit.as_secs_f64())) {
            let remedy = format!("Give {} to {} seconds.", HANG_SECONDS.start(), HANG_SECONDS.end());
            return Err(Error::bad_input("The time for a hang is out of range.", remedy).about("hang"));
        }
        self.match_regex.iter().try_for_each(|regex| lock::compile(Signature::matching(regex, &[])).map(drop))
    }
}

fn run(session: &Session<'_>, original: Case) -> Result<Reduction, Error> {
    let mut locked = Locked::new(session, &original)?;
    let original = strays::leave_out(session, &locked, original)?;
    let (case, output) = match resume::earlier_case(session, &mut locked, &original)? {
        Some(earlier) => earlier,
        None if session.options.self_contained => preprocess::self_contained(session, &locked, &original)?,
        None => (original.clone(), locked.output.clone()),
    };
    let locked = Arc::new(locked);
    let (round, toolchain) = parallel::both(
        || Round::new(session, &locked, &case, false),
        || version::toolchain(&session.pool, session.pool.slots() - 1, &case),
    );
    let mut round = round?;
    round.check_validity(&case)?;
    let (signature, size) = (locked.judge().signature().clone(), Size::of(&original));
    session.checkpoints.lock_on(&signature);
    let opened = original.files.iter().map(|file| file.path.clone()).collect();
    session.tell(Event::Locked { signature: signature.clone(), toolchain: toolchain.clone(), original: size, opened });

    let mut passes = Vec::new();
    let (mut result, retry) = round.best_of_several_starts(&case, &output, &mut passes)?;
    if let Some(retry) = retry {
        retry.announce(session, &locked);
        round = Round::new(session, &locked, &result.case, true)?;
        result = round.run(&result.case, &result.output, &mut passes)?;
    } else if let Ok(Some(smaller)) = reduce_headers(session, &locked, &result.case, &mut passes) {
        result = smaller;
    }
    if result.was_misled {
        session.note("The crash does not show on every run, so this result is from early in the search.");
    }
    let reduced = result.case.with_command(result.command);
    caveats::note(session, &round, &original, &reduced, &passes);
    let rate = locked.rate().map(|_| verify::Verifier::measure(session, &locked, &reduced)).transpose()?;
    // A crash that was only kept from drifting is as steady as any other.
    let rate = rate.filter(|rate| rate.is_flaky() || !matches!(retry, Some(Retry::Flaky(kept)) if !kept.is_flaky()));
    let usage = session.pool.usage();
    let isolated = isolate::reduce_last_pass(session, &locked, &reduced);
    let report = Report {
        pith_version: env!("CARGO_PKG_VERSION").into(),
        signature,
        command: reduced.command.clone(),
        original_command: original.command.clone(),
        workdir: reduced.workdir.clone(),
        files: reduced.files.iter().map(|file| file.path.display().to_string()).collect(),
        toolchain,
        original: size,
        reduced: Size::of(&reduced),
        runs: session.runs() + isolated.as_ref().map_or(0, |second| second.report.runs),
        seconds: session.seconds(),
        ending: result.ending,
        rate,
        hang_seconds: session.options.hang.map(|limit| limit.as_secs_f64()),
        validity: None,
        shortcuts: round.tester.shortcuts(),
        notes: session.notes(),
        stats: Stats::new(passes, usage),
    };
    Ok(Reduction { original, reduced, output: result.output.to_str_lossy().into(), report, isolated })
}

/// Another round, on `result` with its headers written into it. The first result stands whatever becomes of it.
fn reduce_headers(
    session: &Session<'_>,
    locked: &Arc<Locked>,
    result: &Case,
    passes: &mut Vec<PassStats>,
) -> Result<Option<Finish>, Error> {
    let Some((flat, output)) = preprocess::with_small_headers(session, locked, result)? else {
        return Ok(None);
    };
    let round = Round { to_beat: Size::of(result).tokens, ..Round::new(session, locked, &flat, false)? };
    let mut second = round.run(&flat, &output, passes)?;
    let is_better = Size::of(&second.case).tokens < round.to_beat && round.reason_to_retry(&mut second)?.is_none();
    Ok(is_better.then_some(second))
}
