//! What all steps of one reduction share: the sandboxes, the clock and the listener.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use super::resume::{Checkpoints, input_digest};
use super::{Checkpoint, Ending, Error, ErrorKind, Event, Options, Phase, Progress, Reduction};
use crate::case::Case;
use crate::command::invocation::Invocation;
use crate::command::set_throughout;
use crate::goal::Goal;
use crate::oracle::Cancel;
use crate::run::{self, Outcome, Pool, RunOptions, Sandbox, Status, View};

/// How often the clock is looked at and progress is told.
const TICK: Duration = Duration::from_millis(50);
/// A first run that takes this long may be one that never ends.
const LONG_WAIT: Duration = Duration::from_secs(30);
const MAX_JOBS: usize = 256;
/// A GPU makes its contexts one at a time, so more jobs would only wait for it, and take its memory.
const MOST_JOBS_ON_A_GPU: usize = 8;
const NO_EXTRAS: &str =
    r#"export LLVM_DISABLE_SYMBOLIZATION=1 CCC_OVERRIDE_OPTIONS="${CCC_OVERRIDE_OPTIONS:-#} +-fno-crash-diagnostics""#;

pub struct Session<'a> {
    pub options: &'a Options,
    pub goal: Box<dyn Goal>,
    pub pool: Pool,
    /// The runs and the time that finding the case's files took.
    before: (u64, Duration),
    /// Requested by the user's cancel or by the time limit.
    pub stop: Cancel,
    pub earlier: Option<Checkpoint>,
    pub checkpoints: Checkpoints,
    /// The most addresses that a first run reserved, where the command may use a GPU.
    reserved: Option<AtomicU64>,
    cancel: &'a Cancel,
    on_event: &'a (dyn Fn(Event) + Sync),
    started: Instant,
    standing: Mutex<Option<(Phase, usize)>>,
    notes: Mutex<Vec<String>>,
}

impl<'a> Session<'a> {
    pub fn start(
        case: &Case,
        mut earlier: Option<Checkpoint>,
        options: &'a Options,
        cancel: &'a Cancel,
        on_event: &'a (dyn Fn(Event) + Sync),
    ) -> Result<Self, Error> {
        let (started, input) = (Instant::now(), input_digest(case, options));
        let jobs = options.jobs.unwrap_or_else(|| std::thread::available_parallelism().map_or(1, usize::from));
        if !(1..=MAX_JOBS).contains(&jobs) {
            return Err(Error::bad_input(
                format!("Pith cannot run {jobs} jobs at once."),
                format!("Give a number from 1 to {MAX_JOBS}."),
            ));
        }
        let mut sandbox = Sandbox::new(View::Machine)?;
        sandbox.withheld =
            set_throughout([&case.command].into_iter().chain(&options.valid_with).chain(&options.reference));
        for device in &options.devices {
            sandbox.allow_device(device)?;
        }
        let gpus = if options.no_gpu { Vec::new() } else { run::gpu::installed() };
        sandbox.allow_gpus(&gpus);
        let may_launch = !gpus.is_empty() && Invocation::of(&case.command).may_launch_kernels();
        let jobs = if may_launch { jobs.min(MOST_JOBS_ON_A_GPU) } else { jobs };
        let (goal, head_start) = (options.goal(), options.head_start.as_ref().filter(|start| start.case == *case));
        sandbox.limits.time = sandbox.limits.time.max(goal.time_to_hang().unwrap_or_default());
        let pool = Pool::start(&sandbox, jobs)?;
        if earlier.take_if(|earlier| earlier.input != input).is_some() {
            on_event(Event::Log { line: "The earlier state is of another input, so Pith does not use it.".into() });
        }
        Ok(Self {
            earlier,
            checkpoints: Checkpoints::new(input),
            options,
            goal,
            pool,
            before: head_start.map(|start| (start.runs, start.spent)).unwrap_or_default(),
            stop: Cancel::default(),
            reserved: may_launch.then(AtomicU64::default),
            cancel,
            on_event,
            started,
            standing: Mutex::default(),
            notes: Mutex::default(),
        })
    }

    /// A reduction of `case` with other `options`, in the place of this one.
    pub fn start_over(&self, case: &Case, options: &Options) -> Result<Reduction, Error> {
        super::resume(case.clone(), self.earlier.clone(), options, self.cancel, self.on_event)
    }

    /// Does `work` while another thread minds the time limit and tells of progress.
    pub fn watched<T>(&self, work: impl FnOnce() -> T) -> T {
        std::thread::scope(|scope| {
            let (_running, done) = mpsc::channel::<()>();
            scope.spawn(move || {
                let mut may_suggest_hang = self.goal.time_to_hang().is_none();
                while done.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                    if self.started.elapsed() > LONG_WAIT && std::mem::take(&mut may_suggest_hang) && self.runs() == 0 {
                        let line = "The command is still running. If it never ends, stop Pith and give --hang SECONDS.";
                        self.tell(Event::Log { line: line.into() });
                    }
                    self.tick();
                }
            });
            work()
        })
    }

    fn tick(&self) {
        let (runs, seconds) = (self.runs(), self.seconds());
        if self.cancel.is_requested() || self.options.time_limit.is_some_and(|limit| seconds >= limit.as_secs_f64()) {
            self.stop.request();
        }
        if let Some(checkpoint) = self.checkpoints.take_due(runs, seconds) {
            self.tell(Event::Checkpoint(checkpoint));
        }
        let standing = *self.standing.lock().expect("no holder panics");
        if let Some((phase, tokens)) = standing {
            self.tell(Event::Progress(Progress { phase, tokens, runs, seconds }));
        }
    }

    pub fn learn_from_first_run(&self, outcome: &Outcome) {
        self.reserved.iter().for_each(|most| _ = most.fetch_max(outcome.address_space, Ordering::Relaxed));
    }

    pub fn address_limit(&self) -> Option<u64> {
        run::gpu::address_limit(self.reserved.as_ref()?.load(Ordering::Relaxed))
    }

    pub fn ending(&self) -> Ending {
        match self.stop.is_requested() {
            false => Ending::Finished,
            true if self.cancel.is_requested() => Ending::Interrupted,
            true => Ending::TimeLimit,
        }
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancel.is_requested()
    }

    pub fn seconds(&self) -> f64 {
        (self.before.1 + self.started.elapsed()).as_secs_f64()
            + self.earlier.as_ref().map_or(0.0, |earlier| earlier.seconds)
    }

    pub fn runs(&self) -> u64 {
        self.before.0 + self.pool.usage().runs + self.earlier.as_ref().map_or(0, |earlier| earlier.runs)
    }

    pub fn tell(&self, event: Event) {
        (self.on_event)(event);
    }

    pub fn advance(&self, phase: Phase, tokens: usize) {
        *self.standing.lock().expect("no holder panics") = Some((phase, tokens));
    }

    /// Tells the user now, and again in the report.
    pub fn note(&self, line: impl Into<String>) {
        let line = line.into();
        self.notes.lock().expect("no holder panics").push(line.clone());
        self.tell(Event::Log { line });
    }

    pub fn notes(&self) -> Vec<String> {
        self.notes.lock().expect("no holder panics").clone()
    }

    /// `case` without the extras of a clang crash, which take most of its time: names for the
    /// stack, and a rerun for the bug report. The user's own pattern may need them.
    pub fn without_extras(&self, case: &Case) -> Case {
        match self.goal.needs_whole_output() {
            true => case.clone(),
            false => case.with_command(format!("{NO_EXTRAS}; {}", case.command)),
        }
    }

    /// The time limit does not cut this short.
    pub fn run_until_cancelled(&self, case: &Case) -> Result<Outcome, Error> {
        let options =
            RunOptions { timeout: self.goal.time_to_hang(), cancel: Some(self.cancel), ..RunOptions::default() };
        Ok(self.pool.run(0, case, options)?)
    }

    /// For a run without which there is nothing to deliver.
    pub fn run_to_its_end(&self, case: &Case) -> Result<Outcome, Error> {
        let outcome = self.run_until_cancelled(case)?;
        if outcome.status == Status::Stopped { Err(stopped_early()) } else { Ok(outcome) }
    }
}

pub fn stopped_early() -> Error {
    let remedy = "Let the command run to its end once. If it never ends, give --hang SECONDS.";
    Error::new(ErrorKind::Cancelled, "Stopped before the crash was confirmed.", remedy)
}

impl From<run::Error> for Error {
    fn from(error: run::Error) -> Self {
        let text = error.to_string();
        let (cause, remedy) = match error {
            run::Error::NoSandbox(_) => text.rsplit_once('\n').unwrap_or((&text, "")),
            _ => (text.as_str(), "Correct that, and run Pith again."),
        };
        Self::new(ErrorKind::Sandbox, cause, remedy)
    }
}
