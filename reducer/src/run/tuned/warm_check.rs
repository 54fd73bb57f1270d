//! A second compiler that only checks candidates, kept warm beside the one that crashes.

use std::io;
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::attempt::{Attempt, Startup};
use super::builder::Builder;
use super::jobs::Jobs;
use super::plan::Plan;
use super::prefix::Prefix;
use super::recipe::{Recipe, Shortcut};
use crate::case::Case;
use crate::run::pool::lock;
use crate::run::program::Server;
use crate::run::slot::{Folder, Slot};
use crate::run::{Outcome, Pool, Result, RunOptions};

/// Relative to scratch space. The shim never stops at a path with this in it.
const FOLDER: &str = ".pith-check";

pub struct WarmCheck<'a> {
    pool: &'a Pool,
    line: String,
    /// `None` for a line that does more than check one source. That runs as it is.
    plan: Option<Plan>,
    /// The includes at the start of the latest candidate, which the warm process has read already.
    prefix: Mutex<Option<Arc<Prefix>>>,
}

impl<'a> WarmCheck<'a> {
    /// The command of `case` is the check.
    pub fn new(pool: &'a Pool, case: &Case) -> Result<Self> {
        Self::with(pool, case, &Recipe { shortcuts: Shortcut::ALL.into(), ..Recipe::default() }, |plan| {
            let only_checks = plan.last.program.arguments.iter().any(|word| word == "-fsyntax-only");
            only_checks && (plan.commands, plan.jobs) == (1, 1) && plan.main.is_some()
        })
    }

    /// For a command that builds a program or loads a framework, and runs that.
    pub fn of_program(pool: &'a Pool, case: &Case) -> Result<Self> {
        use Shortcut::{LeanCuda, NoShell, OneGpuQueue, Shim, WarmStart};
        let recipe = Recipe::for_whole_line(&[NoShell, LeanCuda, OneGpuQueue, Shim, WarmStart], case);
        Self::with(pool, case, &recipe, |plan| plan.serves_itself || plan.has(LeanCuda))
    }

    fn with(pool: &'a Pool, case: &Case, recipe: &Recipe, is_usable: fn(&Plan) -> bool) -> Result<Self> {
        let plan = pool.with_slot(0, |slot| {
            slot.load(Folder::Tuned, case);
            Plan::new(slot, case, recipe, &Jobs::default())
        })?;
        Ok(Self { pool, line: case.command.clone(), plan: Some(plan).filter(is_usable), prefix: Mutex::default() })
    }

    pub fn run(&self, slot: usize, case: &Case, give_up: &(dyn Fn() -> bool + Sync)) -> Result<Outcome> {
        let case = &case.with_command(&self.line);
        let Some(plan) = &self.plan else {
            return self.pool.run(slot, case, RunOptions { give_up: Some(give_up), ..RunOptions::default() });
        };
        self.pool.with_slot(slot, |slot| self.run_warm(slot, plan, case, give_up))
    }

    fn run_warm(&self, slot: &mut Slot, plan: &Plan, case: &Case, give_up: &dyn Fn() -> bool) -> io::Result<Outcome> {
        let (prefix, timeout) = (self.prefix_of(plan, case), self.pool.limits().time);
        if let Some((prefix, _)) = prefix.as_ref().filter(|(prefix, _)| slot.check_prefix != prefix.header()) {
            slot.remove(Path::new(FOLDER));
            prefix.write(slot);
            slot.check_prefix = prefix.header();
        }
        let attempt = Attempt {
            plan,
            case,
            startup: prefix
                .as_ref()
                .map_or(Startup::Resident, |(prefix, length)| Startup::AfterPrefix(prefix, *length)),
            server: Some(Server::Check),
            builder: &Builder::new(case, timeout),
            timeout,
            samples: false,
            start_allowance: Duration::ZERO,
        };
        attempt.run(slot, &mut |_| give_up(), &mut |_| false)
    }

    fn prefix_of(&self, plan: &Plan, case: &Case) -> Option<(Arc<Prefix>, usize)> {
        plan.front_end().filter(|front_end| front_end.precompile_flags().is_empty())?;
        let (source, mut held) = (&case.file(&plan.main.as_ref()?.path)?.bytes, lock(&self.prefix));
        if held.as_ref().is_none_or(|prefix| prefix.length_in(source, case).is_none()) {
            *held = Prefix::of(source, case, FOLDER).map(Arc::new);
        }
        let prefix = held.clone()?;
        prefix.length_in(source, case).map(|length| (prefix, length))
    }
}
