//! One sandbox and the runner in it.

use std::collections::BTreeMap;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use bstr::ByteSlice;
use pith_runner::faults;
use pith_runner::protocol::{LASTING, Launch, Reply, Request, Run, RunEnd, Tracing};

use super::environment::{ARGUMENTS_PATH, Environment, SHIM_PATH, STDOUT, TEMPORARY};
use super::output::separate_stack;
use super::program::{Program, SCRATCH, Server, Start};
use super::trace;
use super::tree::{self, Tree, bytes};
use super::wire::{Wire, out_of_turn};
use super::{Backend, Confined, Error, Opened, Outcome, Result, Sandbox, Status, Usage};
use crate::case::Case;
use crate::crash::Observation;
use crate::outcome::without_colour;

const SHIM: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/shim"));

/// Where a traced run lists its inputs, in scratch space.
const OPENED: &str = ".pith-opened";

/// How often a run is asked whether it should stop.
const WATCH_INTERVAL: Duration = Duration::from_millis(2);

/// A runner that is this late has been stopped by the command, along with its keeper.
const PATIENCE: Duration = Duration::from_secs(30);

/// Which of a slot's two copies of the case is in use.
#[derive(Clone, Copy, Default)]
pub enum Folder {
    #[default]
    Plain,
    Tuned,
}

/// Sees the output so far, at short intervals, and returns true to stop the run.
pub type Watch<'a> = &'a mut dyn FnMut(&[u8]) -> bool;

pub struct Slot {
    wire: Wire,
    runner: Confined,
    environment: Environment,
    trees: [Tree; 2],
    folder: Folder,
    warm: BTreeMap<Server, Program>,
    sweep_pending: bool,
    runner_cpu: Duration,
    /// What the pool has not collected yet.
    pub usage: Usage,
    /// The header that is installed for the start of the main file.
    pub prefix: String,
    /// The same for the compiler that checks candidates.
    pub check_prefix: String,
    /// The same for a compiler that takes it preprocessed.
    pub preamble: String,
    /// The headers that builds have tried to precompile here, and whether that worked.
    pub headers: BTreeMap<String, bool>,
}

impl Slot {
    pub fn start(sandbox: &Sandbox, backend: Backend) -> Result<Self> {
        let mut runner = sandbox.launch(backend, None)?;
        let mut slot = Self {
            wire: Wire::to(&mut runner),
            runner,
            environment: Environment::default(),
            trees: [Tree::new("case", true), Tree::new("fast", false)],
            folder: Folder::Plain,
            warm: BTreeMap::new(),
            sweep_pending: false,
            runner_cpu: Duration::ZERO,
            usage: Usage::default(),
            prefix: String::new(),
            check_prefix: String::new(),
            preamble: String::new(),
            headers: BTreeMap::new(),
        };
        match slot.wire.receive() {
            Ok(Reply::Ready(scratch)) => slot.environment = Environment::new(sandbox, scratch.into()),
            Ok(_) => return Err(out_of_turn().into()),
            Err(error) => return Err(slot.explain(error)),
        }
        for folder in [TEMPORARY, LASTING] {
            tree::make_folder(&mut slot.wire, Path::new(folder));
        }
        slot.write(Path::new(SHIM_PATH), SHIM);
        Ok(slot)
    }

    /// Turns a broken pipe into what the runner had to say.
    pub fn explain(mut self, error: io::Error) -> Error {
        self.runner.kill();
        let mut complaint = Vec::new();
        if let Some(mut stderr) = self.runner.child.stderr.take() {
            // Whatever was read is still the best explanation.
            let _ = stderr.read_to_end(&mut complaint);
        }
        Error::Stopped(match complaint.trim() {
            b"" => error.to_string(),
            text => text.to_str_lossy().into_owned(),
        })
    }

    /// False if the last run changed the files that Pith wrote, or broke the runner.
    pub fn is_intact(&mut self) -> bool {
        !std::mem::take(&mut self.sweep_pending)
            || matches!(self.wire.receive_within(PATIENCE), Ok(Some(Reply::Swept { intact: true })))
    }

    /// Writes a file that stays, at a path relative to scratch space. Only before [`Self::load`].
    pub fn write(&mut self, path: &Path, content: &[u8]) {
        tree::write(&mut self.wire, path, content, false);
    }

    pub fn remove(&mut self, path: &Path) {
        self.wire.queue(Request::Remove(path.into()));
    }

    pub fn load(&mut self, folder: Folder, case: &Case) {
        self.folder = folder;
        self.trees[folder as usize].update(&mut self.wire, case);
        self.wire.queue(Request::Seal);
    }

    /// Removes the outputs of the programs since [`Self::load`], while Pith gets on.
    pub fn sweep(&mut self) -> io::Result<()> {
        self.wire.queue(Request::Sweep);
        self.sweep_pending = true;
        self.wire.flush()
    }

    /// `path` is relative to the case's root.
    pub fn read(&mut self, path: &Path) -> io::Result<Option<Vec<u8>>> {
        self.wire.queue(Request::Read(self.root().join(path).into()));
        self.wire.flush()?;
        match self.wire.receive()? {
            Reply::Content(content) => Ok(content),
            _ => Err(out_of_turn()),
        }
    }

    /// Of the last run, which sent it to a file.
    pub fn stdout(&mut self) -> io::Result<Option<Vec<u8>>> {
        self.read(&self.environment.scratch.join(STDOUT))
    }

    /// Of the last run, which was traced.
    pub fn opened(&mut self) -> io::Result<Option<Opened>> {
        let log = self.read(&self.environment.scratch.join(OPENED))?;
        Ok(log.map(|log| Opened::from_log(&log, &self.environment.scratch, &self.root())))
    }

    pub fn execute(
        &mut self,
        program: &Program,
        start: &Start,
        timeout: Duration,
        watch: Watch<'_>,
    ) -> io::Result<Outcome> {
        let mut outcome = self.execute_verbatim(program, start, timeout, watch)?;
        let output = without_colour(&outcome.output).replace(bytes(&self.root().join("")), b"");
        (outcome.output, outcome.stack) = separate_stack(&output);
        let has_faulted = Observation::from(&outcome).signal.is_some_and(|signal| faults::SIGNALS.contains(&signal));
        if *start == Start::Shimmed && has_faulted && outcome.stack.is_empty() {
            // The shim could not enter the program.
            outcome.stack = self.execute(program, &Start::Traced { mirrors: false }, timeout, watch)?.stack;
        }
        Ok(outcome)
    }

    /// Leaves the output as it was printed.
    pub fn execute_verbatim(
        &mut self,
        program: &Program,
        start: &Start,
        timeout: Duration,
        watch: Watch<'_>,
    ) -> io::Result<Outcome> {
        let started = Instant::now();
        let asked = program;
        let program = match start {
            Start::AtMain(executable) => &self.pass_arguments(program, executable),
            _ => program,
        };
        let was_warm = start.server().is_some_and(|server| self.is_warm(server, program));
        self.request_run(program, start, timeout)?;
        let (ending, output) = self.follow_run(started + timeout + PATIENCE, watch)?;
        if let Some(server) = start.server() {
            if !ending.still_warm {
                self.warm.remove(&server);
            } else if !self.is_warm(server, program) {
                self.warm.insert(server, program.clone());
            }
        }
        self.usage.command_cpu += ending.cpu;
        self.usage.runner_cpu += ending.runner_cpu.saturating_sub(self.runner_cpu);
        self.runner_cpu = ending.runner_cpu;
        if !ending.still_warm && matches!(ending.status, Status::Exited(_) | Status::Signalled(_)) {
            match start {
                // The warm process ended, which says nothing about this run.
                _ if was_warm => return self.execute_verbatim(asked, start, timeout, watch),
                // The shim cannot enter a static executable, so the arguments never arrived.
                Start::AtMain(_) => {
                    return self.execute_verbatim(asked, &Start::Shimmed, timeout, watch);
                }
                _ => {}
            }
        }
        let elapsed = started.elapsed();
        trace::note_program(asked, start, elapsed);
        Ok(Outcome {
            status: ending.status,
            output,
            stack: Vec::new(),
            was_watched: start.has_shim(),
            elapsed,
            last_step: elapsed,
            last_cpu: ending.cpu,
            address_space: ending.address_space,
            read_back: None,
        })
    }

    /// Leaves the arguments where the shim reads them, and returns the program without.
    fn pass_arguments(&mut self, program: &Program, executable: &str) -> Program {
        let words = program.arguments.iter().map(|word| self.environment.localize(word));
        let content: Vec<u8> = words.flat_map(|word| word.into_iter().chain([0])).collect();
        self.write(Path::new(ARGUMENTS_PATH), &content);
        self.wire.queue(Request::Seal);
        Program { arguments: vec![executable.into()], ..program.clone() }
    }

    pub fn is_serving(&self, server: Server) -> bool {
        self.warm.contains_key(&server)
    }

    pub fn is_warm(&self, server: Server, program: &Program) -> bool {
        self.warm.get(&server) == Some(program)
    }

    /// The inverse of what happens to [`SCRATCH`].
    pub fn make_portable(&self, text: &[u8]) -> Vec<u8> {
        text.replace(bytes(&self.environment.scratch), SCRATCH)
    }

    fn root(&self) -> PathBuf {
        self.environment.scratch.join(self.trees[self.folder as usize].root)
    }

    fn request_run(&mut self, program: &Program, start: &Start, timeout: Duration) -> io::Result<()> {
        let launch = || {
            let folder = self.root().join(&program.folder);
            let arguments = program.arguments.iter().map(|word| self.environment.localize(word).into()).collect();
            let environment =
                self.environment.for_program(program, start, &folder).into_iter().map(Into::into).collect();
            Launch { folder: folder.into(), arguments, environment, address_space: program.address_space }
        };
        let run = match (start, start.server()) {
            (Start::Traced { mirrors }, _) => {
                let mirror = mirrors.then(|| self.root().into());
                Run::Traced(launch(), Tracing { log: OPENED.into(), mirror })
            }
            (_, Some(server)) if self.is_warm(server, program) => Run::Resume(server as u8),
            (_, Some(server)) => Run::WarmUp(server as u8, launch()),
            (_, None) => Run::Fresh(launch()),
        };
        self.wire.queue(Request::Run(run, timeout));
        self.wire.flush()
    }

    fn follow_run(&mut self, deadline: Instant, watch: Watch<'_>) -> io::Result<(RunEnd, Vec<u8>)> {
        let mut output = Vec::new();
        let mut stopping = false;
        loop {
            match self.wire.receive_within(WATCH_INTERVAL)? {
                Some(Reply::Ended(ending)) => return Ok((ending, output)),
                Some(Reply::Output(more)) => output.extend(more),
                Some(_) => return Err(out_of_turn()),
                None if Instant::now() > deadline => return Err(io::ErrorKind::TimedOut.into()),
                None => {}
            }
            if !stopping && watch(&output) {
                stopping = true;
                self.wire.queue(Request::Stop);
                self.wire.flush()?;
            }
        }
    }
}
