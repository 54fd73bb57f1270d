//! Long-lived sandboxes, one for each case that can run at a time.

use std::io;
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::environment::STDOUT;
use super::names::name_frames;
use super::program::{Program, SCRATCH, Start};
use super::slot::{Folder, Slot};
use super::{Backend, Limits, Opened, Outcome, Result, Sandbox, Usage};
use crate::case::{Case, File};
use crate::oracle::Cancel;

pub struct Pool {
    sandbox: Sandbox,
    backend: Backend,
    /// Each starts when it is first used, on the thread that uses it.
    slots: Vec<Mutex<Option<Slot>>>,
    usage: Mutex<Usage>,
}

#[derive(Clone, Copy, Default)]
pub struct RunOptions<'a> {
    /// Instead of the sandbox's limit.
    pub timeout: Option<Duration>,
    pub cancel: Option<&'a Cancel>,
    /// Stops the run too, once it returns true.
    pub give_up: Option<&'a (dyn Fn() -> bool + Sync)>,
    /// Preloads the shim, which only reports where the command faults.
    pub captures_stack: bool,
    /// A file that the command writes, relative to the case's root.
    pub read_back: Option<&'a Path>,
    /// Standard output is read back, and the rest of the output is standard error.
    pub splits_stdout: bool,
    /// See [`Program`].
    pub address_space: Option<u64>,
}

impl Pool {
    /// Fails where no sandbox holds.
    pub fn start(sandbox: &Sandbox, slots: usize) -> Result<Self> {
        let (backend, first) = sandbox.with_first_backend(|backend| Slot::start(sandbox, backend))?;
        let rest = (1..slots).map(|_| None);
        Ok(Self {
            sandbox: sandbox.clone(),
            backend,
            slots: [Some(first)].into_iter().chain(rest).map(Mutex::new).collect(),
            usage: Mutex::default(),
        })
    }

    pub fn slots(&self) -> usize {
        self.slots.len()
    }

    pub fn backend(&self) -> Backend {
        self.backend
    }

    pub fn has_gpu(&self) -> bool {
        self.sandbox.has_gpu
    }

    pub fn limits(&self) -> Limits {
        self.sandbox.limits
    }

    pub fn usage(&self) -> Usage {
        *lock(&self.usage)
    }

    /// Takes runs out of the count, for those that only helped to judge another.
    pub fn discount(&self, runs: u64) {
        let mut usage = lock(&self.usage);
        usage.runs = usage.runs.saturating_sub(runs);
    }

    /// Runs the case's command under `bash -c`, with no shortcut, on nothing but its files.
    pub fn run(&self, slot: usize, case: &Case, options: RunOptions<'_>) -> Result<Outcome> {
        self.with_slot(slot, |slot| {
            let start = if options.captures_stack { Start::Shimmed } else { Start::Fresh };
            let mut outcome = self.run_in(slot, case, &start, options)?;
            name_frames(slot, case, &mut outcome.stack)?;
            if let Some(path) = options.read_back {
                outcome.read_back = slot.read(path)?;
            } else if options.splits_stdout {
                outcome.read_back = slot.stdout()?;
            }
            Ok(outcome)
        })
    }

    /// As [`Self::run`], and lists the files that the command opened, unless the kernel forbids `ptrace`.
    ///
    /// Where the case was taken from the folder `root`, the command finds all files around that too. The case's
    /// paths then start at `/`.
    pub fn run_traced(
        &self,
        slot: usize,
        case: &Case,
        root: Option<&Path>,
        options: RunOptions<'_>,
    ) -> Result<(Outcome, Option<Opened>)> {
        let top = root.map_or("".as_ref(), |root| root.strip_prefix("/").unwrap_or(root));
        let files = case.files.iter().map(|file| File { path: top.join(&file.path), ..file.clone() }).collect();
        let case = Case { command: case.command.clone(), workdir: top.join(&case.workdir), files };
        self.with_slot(slot, |slot| {
            Ok((self.run_in(slot, &case, &Start::Traced { mirrors: root.is_some() }, options)?, slot.opened()?))
        })
    }

    fn run_in(&self, slot: &mut Slot, case: &Case, start: &Start, options: RunOptions<'_>) -> io::Result<Outcome> {
        slot.load(Folder::Plain, case);
        slot.usage.runs += 1;
        let split = if options.splits_stdout { &format!("exec >'{SCRATCH}/{STDOUT}'; ") } else { "" };
        let mut program = Program::bash(&format!("{split}{}", case.command), &case.workdir);
        program.address_space = options.address_space;
        let timeout = options.timeout.unwrap_or(self.limits().time);
        slot.execute(&program, start, timeout, &mut |_| {
            options.cancel.is_some_and(Cancel::is_requested) || options.give_up.is_some_and(|give_up| give_up())
        })
    }

    /// Lends a clean slot, and replaces one that a command has damaged.
    pub(super) fn with_slot<T>(&self, index: usize, work: impl FnOnce(&mut Slot) -> io::Result<T>) -> Result<T> {
        let mut place = lock(&self.slots[index]);
        let intact = place.take().and_then(|mut slot| slot.is_intact().then_some(slot));
        let mut slot = intact.map_or_else(|| Slot::start(&self.sandbox, self.backend), Ok)?;
        let result = work(&mut slot).and_then(|value| slot.sweep().map(|()| value));
        let spent = std::mem::take(&mut slot.usage);
        {
            let mut usage = lock(&self.usage);
            usage.runs += spent.runs;
            usage.command_cpu += spent.command_cpu;
            usage.runner_cpu += spent.runner_cpu;
        }
        match result {
            Ok(value) => {
                *place = Some(slot);
                Ok(value)
            }
            Err(error) => Err(slot.explain(error)),
        }
    }
}

/// Nothing behind these locks is left half-changed by a panic.
pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
