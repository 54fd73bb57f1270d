//! A whole reduction: first runs, signature, search, a shorter command, final verification.

mod arrays;
mod caveats;
mod check;
mod checks;
mod closer_look;
mod command;
mod diagnose;
mod first_runs;
mod history;
mod interface;
mod isolate;
mod jump;
mod leftovers;
pub(crate) mod lock;
mod measure;
mod method;
mod next;
pub(crate) mod observe;
mod optimized;
mod own_command;
pub(crate) mod parallel;
mod preprocess;
mod repair;
mod replay;
mod resume;
mod round;
mod rounds;
pub(crate) mod session;
mod spot_checks;
mod steadiness;
mod suggest;
mod switches;
mod validity;
mod verify;
pub mod version;
mod withheld;
mod wrong;

use std::sync::Arc;

use bstr::ByteSlice;

pub use interface::{
    Checkpoint, Comparison, Ending, Event, Options, Phase, Progress, Reduction, Report, Size, Stats, Validity,
};
pub use observe::HeadStart;

use crate::case::Case;
use crate::crash::Signature;
use crate::error::{Error, ErrorKind};
use crate::oracle::Cancel;
use lock::Locked;
use optimized::OnlyOptimized;
use round::{Doubt, Round};
use rounds::Rounds;
use session::Session;
use spot_checks::SpotChecks;
use validity::Validator;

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
        if self.reference.is_some()
            && (self.match_regex.is_some() || self.crash.is_some() || self.test || self.self_contained)
        {
            let cause = "With a reference, the bug is that the two commands disagree.";
            return Err(Error::bad_input(cause, "Leave out match, crash, test and self-contained.").about("reference"));
        }
        if self.hang.is_some_and(|limit| !HANG_SECONDS.contains(&limit.as_secs_f64())) {
            let remedy = format!("Give {} to {} seconds.", HANG_SECONDS.start(), HANG_SECONDS.end());
            return Err(Error::bad_input("The time for a hang is out of range.", remedy).about("hang"));
        }
        self.match_regex.iter().try_for_each(|regex| lock::compile(Signature::matching(regex, &[])).map(drop))
    }
}

fn run(session: &Session<'_>, original: Case) -> Result<Reduction, Error> {
    let own = Locked::new(session, &original)?;
    let optimized = OnlyOptimized::of(session, &own, &original);
    let closer = match &optimized {
        Some(optimized) => optimized.own_fault(),
        None => closer_look::closer(session, &own, &original),
    };
    let may_be_miscompiled = optimized.as_ref().filter(|_| closer.is_none());
    if let Some(reduction) = may_be_miscompiled.and_then(|it| it.reduce_as_wrong_result(&original)) {
        return Ok(reduction);
    }
    let (subject, mut locked, own) = match closer {
        Some((case, closer)) => (case, closer, Some(own)),
        None => (original.clone(), own, None),
    };
    closer_look::note_line(session, &locked, &subject);
    let (start, output) = match resume::earlier_case(session, &mut locked, &subject)? {
        Some(earlier) => earlier,
        None if session.options.self_contained => preprocess::self_contained(session, &locked, &subject)?,
        None => (subject.clone(), locked.output.clone()),
    };
    let locked = Arc::new(locked);
    let last_slot = session.pool.slots() - 1;
    let asks_for_errors = own.as_ref().unwrap_or(&locked).judge().signature().is_late_gpu_error();
    let (first, (replays, toolchain)) = parallel::both(
        || Round::new(session, &locked, &start, false),
        || {
            let replays = replay::record(session, &locked, last_slot, &start, asks_for_errors);
            (replays, version::toolchain(&session.pool, last_slot, &start))
        },
    );
    let (signature, size) = (locked.judge().signature().clone(), Size::of(&original));
    let validator = Validator::new(session, &locked, &subject, &start)?;
    let own_check = own.as_ref().map(|own| closer_look::check(session, own, &original)).transpose()?;
    let unoptimized = optimized.as_ref().map(OnlyOptimized::check).transpose()?;
    let memcheck = closer_look::memcheck(session, &locked, &start)?;
    let spot_checks = SpotChecks::new([own_check, unoptimized, memcheck].into_iter().flatten().collect());
    session.checkpoints.lock_on(&signature);
    let mut opened = Vec::from_iter(original.files.iter().filter(|it| !it.is_placeholder()).map(|it| it.path.clone()));
    opened.retain(|path| !session.options.unopened.contains(path));
    session.tell(Event::Locked { signature: signature.clone(), toolchain: toolchain.clone(), original: size, opened });

    let mut rounds =
        Rounds { session, locked: &locked, validator, spot_checks: &spot_checks, replays, passes: Vec::new() };
    let (mut result, round) = rounds.run(first?, &start, &output)?;
    if result.doubt == Some(Doubt::Misled) && !session.stop.is_requested() {
        session.note("The crash does not show on every run, so this result is from early in the search.");
    }
    if let Some(own) = &own {
        let case = result.case.with_command(&original.command);
        result.output =
            verify::Verifier::new(session, own, &case).confirm(0)?.ok_or_else(|| lock::unstable(&own.output))?;
    }
    let mut reduced = result.case.with_command(result.command);
    let folders = leftovers::without_placeholders(&mut reduced, |case| round.crashes_plainly(0, case));
    let passes = rounds.passes;
    caveats::note(session, &round, &original, &reduced, &passes);
    let rate = locked.rate().map(|_| verify::Verifier::measure(session, &locked, &reduced)).transpose()?;
    let rate = rate.filter(|rate| rate.is_flaky() || !result.kept_steady);
    let usage = session.pool.usage();
    let isolated = isolate::reduce_last_pass(session, &locked, &reduced);
    let mut report = Report {
        pith_version: env!("CARGO_PKG_VERSION").into(),
        signature,
        command: reduced.command.clone(),
        original_command: original.command.clone(),
        original_signature: own.map(|own| own.judge().signature().clone()),
        folders,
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
        validity: result.validity,
        comparison: None,
        shortcuts: round.examiner.shortcuts(),
        notes: session.notes(),
        stats: Stats::new(passes, usage),
    };
    locked.method.complete(&mut report, &reduced);
    let files = original.files.iter().filter(|file| !file.is_placeholder()).cloned().collect();
    let original = Case { files, ..original };
    Ok(Reduction { original, reduced, output: result.output.to_str_lossy().into(), report, isolated })
}
