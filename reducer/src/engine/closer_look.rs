//! "An illegal memory access" names no kernel, and surfaces in a later call. Any fault would do for it, so Pith
//! finds the kernel with the sanitizer and locks on that report. The user's own command must go on failing too.

use super::Error;
use super::checks::{Check, Demand};
use super::first_runs::patience;
use super::lock::Locked;
use super::session::Session;
use crate::case::Case;
use crate::command::invocation::{Invocation, StepRole};
use crate::command::mentions::edited;
use crate::command::toolchain::nvcc::SANITIZER;
use crate::command::toolchain::python::UNPOOLED_MEMORY;
use crate::crash::reported_gpu_error;
use crate::run::WarmCheck;

/// `original` under the sanitizer, and what that shows. `None` if it shows no more than the command did.
pub fn under_sanitizer(
    session: &Session<'_>,
    locked: &Locked,
    original: &Case,
) -> Result<Option<(Case, Locked)>, Error> {
    if !locked.judge().signature().is_late_gpu_error() {
        return Ok(None);
    }
    let invocation = Invocation::of(&original.command);
    let step =
        invocation.working().rfind(|step| step.role == StepRole::Run).filter(|_| !original.command.contains(SANITIZER));
    let case = step.map(|step| {
        let (start, program) = (step.command.span.start, step.program().span.start);
        let settings = if step.family.is_some() { UNPOOLED_MEMORY } else { "" };
        let edits = [(program..program, format!("{SANITIZER} ")), (start..start, settings.into())];
        original.with_command(edited(&original.command, edits))
    });
    let closer = case.and_then(|case| Some((Locked::new(session, &case).ok()?, case)));
    let mut closer = closer.filter(|(closer, _)| closer.judge().signature().fault.is_some());
    if let Some((closer, _)) = &mut closer {
        // The user's own command shows the bug only for as long as the program reports its errors.
        closer.also_demand(reported_gpu_error());
    }
    session.note(match closer {
        Some(_) => format!("The error names no kernel, so Pith found it with {SANITIZER}. The short command runs under that."),
        None => format!("The error names no kernel, and {SANITIZER} is missing or found none. So the result may have another fault with the same message."),
    });
    Ok(closer.map(|(closer, case)| (case, closer)))
}

/// That the command of `original` still shows what `own` has locked.
pub fn check<'a>(session: &'a Session<'_>, own: &Locked, original: &Case) -> Result<Check<'a>, Error> {
    let (demand, patience) = (Demand::Crash(Box::new(own.judge().clone())), patience(own.baseline));
    Ok(Check { command: WarmCheck::of_program(&session.pool, original)?.into(), demand, patience })
}
