//! A command whose standard output matters, run as cheaply as its kind allows.

use std::io;
use std::sync::Mutex;
use std::time::Duration;

use super::attempt::{Attempt, Startup};
use super::builder::Builder;
use super::generous_timeout;
use super::jobs::Jobs;
use super::memory::Pace;
use super::plan::Plan;
use super::recipe::{Recipe, Shortcut};
use super::trial::{PROGRAM_ALLOWANCE, START_ALLOWANCE};
use crate::case::Case;
use crate::run::environment::STDOUT;
use crate::run::pool::lock;
use crate::run::program::{SCRATCH, Server};
use crate::run::slot::{Folder, Slot};
use crate::run::{Outcome, Pool, Result, RunOptions};

pub struct WarmRun<'a> {
    pool: &'a Pool,
    line: String,
    /// `None` runs the line as it is.
    plan: Option<Plan>,
    builder: Builder,
    server: Server,
    pace: Mutex<Pace>,
}

impl<'a> WarmRun<'a> {
    /// The command of `case` took `usual`. It gets `server` if it is a Python script, and no shortcut without one.
    pub fn new(pool: &'a Pool, case: &Case, usual: Duration, server: Option<Server>) -> Result<Self> {
        Ok(Self {
            pool,
            line: case.command.clone(),
            plan: server.map(|_| pool.with_slot(0, |slot| plan(slot, case))).transpose()?,
            builder: Builder::new(case, generous_timeout(pool, usual)),
            server: server.unwrap_or(Server::Crash),
            pace: Mutex::new(Pace::starting_at(usual)),
        })
    }

    /// The outcome has the standard output as its `read_back`.
    pub fn run(&self, slot: usize, case: &Case, give_up: &(dyn Fn() -> bool + Sync)) -> Result<Outcome> {
        let (case, timeout) = (&case.with_command(&self.line), lock(&self.pace).timeout());
        let Some(plan) = &self.plan else {
            let (timeout, give_up) = (Some(timeout + START_ALLOWANCE), Some(give_up));
            return self.pool.run(slot, case, RunOptions { timeout, give_up, splits_stdout: true, ..<_>::default() });
        };
        let is_new = self.builder.needs_proof(case);
        let attempt = Attempt {
            plan,
            case,
            startup: if is_new { Startup::Unaided } else { Startup::Resident },
            server: Some(self.server),
            builder: &self.builder,
            timeout,
            samples: false,
            start_allowance: if plan.has(Shortcut::CheapBuild) { PROGRAM_ALLOWANCE } else { self.builder.timeout() },
        };
        self.pool.with_slot(slot, |slot| {
            let outcome = attempt.run(slot, &mut |_| give_up(), &mut |_| false)?;
            Ok(Outcome { read_back: slot.stdout()?, ..outcome })
        })
    }

    /// `case` shows the bug, and its run should take about as long as `like`.
    pub fn learn(&self, case: &Case, like: &Outcome) {
        self.builder.record_proof(case);
        lock(&self.pace).record(like.last_step);
    }

    pub fn shortcuts(&self) -> Vec<String> {
        self.plan.iter().flat_map(|plan| &plan.taken).map(ToString::to_string).collect()
    }
}

fn plan(slot: &mut Slot, case: &Case) -> io::Result<Plan> {
    use Shortcut::{CheapBuild, FastLink, NoShell, Shim, WarmStart};
    slot.load(Folder::Tuned, case);
    let mut with =
        |shortcuts: &[Shortcut]| Plan::new(slot, case, &Recipe::for_whole_line(shortcuts, case), &Jobs::default());
    let (mut plan, stdout) = (with(&[NoShell, Shim, WarmStart])?, format!("{SCRATCH}/{STDOUT}"));
    if plan.serves_itself {
        plan.last.program.variables.push(("PITH_STDOUT".into(), stdout));
    } else {
        plan = with(&[NoShell, CheapBuild, FastLink])?;
        plan.last.program.arguments.splice(..0, ["sh".into(), "-c".into(), r#"exec "$@" >"$0""#.into(), stdout]);
    }
    Ok(plan)
}
