//! A first run that is watched, to learn which files the command needs.

use std::path::Path;
use std::time::Duration;

use super::first_runs::while_not_stuck;
use super::parallel::on_slots;
use super::session::Session;
use super::{Error, Event, Options};
use crate::case::Case;
use crate::command::shell::quote;
use crate::oracle::Cancel;
use crate::run::{Opened, Outcome, RunOptions};

/// What a reduction can take over from the runs that found its files.
#[derive(Clone, Debug)]
pub struct HeadStart {
    /// It counts only for this case.
    pub case: Case,
    /// Runs of that very case, a plain one first. Empty if they were of other files.
    pub outcomes: Vec<Outcome>,
    pub runs: u64,
    pub spent: Duration,
}

pub struct Observer<'a> {
    session: &'a Session<'a>,
}

pub struct Observed {
    /// `None` where the kernel does not let Pith watch.
    pub opened: Option<Opened>,
    pub shows_bug: bool,
    /// Of that bug.
    pub title: Option<String>,
    pub outcomes: Vec<Outcome>,
}

/// Lends `work` a sandbox. Besides its result, gives the runs and the time that it took.
pub fn with_observer<T>(
    case: &Case,
    options: &Options,
    cancel: &Cancel,
    on_event: &(dyn Fn(Event) + Sync),
    work: impl FnOnce(&Observer<'_>) -> Result<T, Error>,
) -> Result<(T, u64, Duration), Error> {
    options.check()?;
    let session = Session::start(case, None, options, cancel, on_event)?;
    let result = session.watched(|| work(&Observer { session: &session }))?;
    Ok((result, session.runs(), Duration::from_secs_f64(session.seconds())))
}

impl Observer<'_> {
    /// Runs `case` as `Pool::run_traced` does. Beside that goes a plain run of `likely`, the case with the files
    /// that it is expected to open. If it needs no others, the two are the reduction's first runs.
    pub fn observe(&self, case: &Case, root: Option<&Path>, likely: Option<&Case>) -> Result<Observed, Error> {
        let session = self.session;
        // Any of the lines of a lit test may be the one that crashes.
        let lines = case.own_commands().transpose()?;
        let also_plainly = likely.is_some() && lines.is_none();
        let case =
            lines.map_or_else(|| case.with_stack_of_undefined_behaviour(), |lines| case.with_command(lines.join("\n")));
        let (lean, pace) = (session.without_extras(&case), Default::default());
        let plain = Case { files: likely.map_or_else(Vec::new, |likely| likely.files.clone()), ..lean.clone() };
        let kinds = &[true, false][..1 + usize::from(also_plainly)];
        let runs = on_slots(session.pool.slots(), kinds, |slot, &is_traced| match is_traced {
            // The plain run may fail at once for want of a file, so it sets no pace.
            true => while_not_stuck(session, &Default::default(), |options| {
                session.pool.run_traced(slot, &lean, root, options)
            })
            .inspect(|(outcome, _)| _ = std::sync::OnceLock::set(&pace, outcome.elapsed)),
            false => while_not_stuck(session, &pace, |options| Ok((session.pool.run(slot, &plain, options)?, None))),
        });
        let (mut outcomes, mut opened): (Vec<_>, Vec<_>) = runs.into_iter().collect::<Result<_, _>>()?;
        let shows_bug = session.goal.is_shown_by(&(&outcomes[0]).into(), &case);
        let title = self.title(&outcomes[0], &case);
        outcomes.reverse();
        outcomes.retain(|_| also_plainly);
        Ok(Observed { opened: opened.swap_remove(0), shows_bug, title, outcomes })
    }

    /// What `line` prints on standard output, if it succeeds in the user's `folder`.
    pub fn printed(&self, line: &str, folder: &Path) -> Option<String> {
        let command = format!("cd {} && {{ {line}\n}} 2>/dev/null", quote(folder.to_str()?));
        let outcome =
            self.session.run_until_cancelled(&Case { command, workdir: "".into(), files: Vec::new() }).ok()?;
        String::from_utf8(outcome.output).ok().filter(|_| outcome.status.is_success())
    }

    /// The file at `path` that `case` writes, if it succeeds.
    pub fn product(&self, case: &Case, path: &Path) -> Result<Option<Vec<u8>>, Error> {
        let options = RunOptions { read_back: Some(path), cancel: Some(&self.session.stop), ..RunOptions::default() };
        let outcome = self.session.pool.run(0, case, options)?;
        Ok(outcome.read_back.filter(|_| outcome.status.is_success()))
    }

    /// The title of the bug that `case` shows.
    pub fn bug_of(&self, case: &Case) -> Result<Option<String>, Error> {
        Ok(self.title(&self.session.run_to_its_end(&self.session.without_extras(case))?, case))
    }

    fn title(&self, outcome: &Outcome, case: &Case) -> Option<String> {
        let goal = &self.session.goal;
        let signature = goal.read(&[outcome.into()], case).into_iter().next();
        signature.filter(|_| goal.is_shown_by(&outcome.into(), case)).map(|signature| signature.title)
    }

    pub fn shows_bug(&self, case: &Case) -> Result<bool, Error> {
        let outcome = self.session.run_to_its_end(&self.session.without_extras(case))?;
        Ok(self.session.goal.is_shown_by(&(&outcome).into(), case))
    }
}
