//! A program that dies only when it is optimized has undefined behaviour, or is miscompiled. A search for its crash
//! alone would lose either cause, and leave a plain fault of its own in their place.

use std::time::Duration;

use bstr::ByteSlice;

use super::checks::{Check, Demand};
use super::first_runs::patience;
use super::lock::Locked;
use super::parallel::on_slots;
use super::session::Session;
use super::validity::Errors;
use super::{Error, Options, Reduction, wrong};
use crate::case::Case;
use crate::command::toolchain::driver::may_have_failed;
use crate::command::toolchain::guards::{Guards, with_flag};
use crate::crash::{Kind, has_report};
use crate::run::{RunOptions, WarmCheck};

pub struct OnlyOptimized<'a> {
    session: &'a Session<'a>,
    baseline: Duration,
    /// The original under the command with `-O0`, which succeeds.
    unoptimized: Case,
}

impl<'a> OnlyOptimized<'a> {
    pub fn of(session: &'a Session<'a>, locked: &Locked, original: &Case) -> Option<Self> {
        let Options { reference, crash, self_contained, .. } = session.options;
        let may_be = matches!(locked.judge().signature().kind, Kind::Signal | Kind::Assertion)
            && locked.is_settled_by_one_run()
            && (reference.is_none() && crash.is_none() && !self_contained)
            && (with_flag(&original.command, "").is_some() && !may_have_failed(&locked.output));
        let line = may_be.then(|| wrong::reference_for(session, original, locked.baseline))??;
        Some(Self { session, baseline: locked.baseline, unoptimized: original.with_command(line) })
    }

    /// The original under a sanitizer that finds a fault in it, and that fault.
    pub fn own_fault(&self) -> Option<(Case, Locked)> {
        let (session, Guards { invalid_operations, unset_values, .. }) = (self.session, Guards::of(&self.unoptimized));
        // MSan may raise a false alarm in a library, and a leak is no undefined behaviour.
        let guards = Vec::from_iter(invalid_operations.first().into_iter().chain(unset_values.last()));
        let has_fault = |output: &[u8]| has_report(output) && !output.contains_str("LeakSanitizer");
        let timeout = Some(patience(self.baseline * wrong::SLOWDOWN));
        let options = RunOptions { timeout, cancel: Some(&session.stop), ..RunOptions::default() };
        let faulting = on_slots(session.pool.slots(), &guards, |slot, guard| {
            let case = self.unoptimized.with_command(&guard.line);
            session.pool.run(slot, &case, options).is_ok_and(|run| has_fault(&run.output)).then_some(case)
        });
        let case = faulting.into_iter().flatten().next()?.with_stack_of_undefined_behaviour();
        let fault = Locked::new(session, &case).ok()?;
        session.note(
            "The program succeeds with -O0, and a sanitizer finds a bug in it. Pith keeps both that and the crash. \
             The short command runs under the sanitizer.",
        );
        Some((case, fault))
    }

    /// `None` if the guards find fault with the program after all.
    pub fn reduce_as_wrong_result(&self, original: &Case) -> Option<Reduction> {
        let (session, reference) = (self.session, Some(self.unoptimized.command.clone()));
        session.note("The program succeeds with -O0, so Pith compares it with that, as for a wrong result.");
        let options = Options { reference, is_reference_implied: true, ..session.options.clone() };
        let outcome = session.start_over(original, &options);
        let mut reduction =
            outcome.inspect_err(|error| session.note(format!("{} So Pith keeps the crash.", error.cause))).ok()?;
        reduction.report.notes.splice(..0, session.notes());
        Some(reduction)
    }

    /// That a candidate still succeeds with `-O0`.
    pub fn check(&self) -> Result<Check<'a>, Error> {
        let command = WarmCheck::of_program(&self.session.pool, &self.unoptimized)?.into();
        Ok(Check { command, demand: Demand::NoErrorsBut(Errors::new()), patience: patience(self.baseline) })
    }
}
