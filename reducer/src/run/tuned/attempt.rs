//! Carries out a plan on one candidate.

use std::io;
use std::sync::LazyLock;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use bstr::ByteSlice;
use regex::bytes::Regex;

use super::builder::{Builder, Unit, outside_headers};
use super::plan::{MainFile, Plan};
use super::preamble::{including, without_start};
use super::prefix::Prefix;
use super::recipe::Shortcut;
use super::steps::PlannedStep;
use crate::case::Case;
use crate::command::toolchain::nvcc;
use crate::crash::error_message;
use crate::run::names::name_frames;
use crate::run::program::{Program, Server, Start};
use crate::run::slot::{Folder, Slot, Watch};
use crate::run::{Limit, Outcome, SAMPLE, Status};

/// A compiler opens its main file before it sets itself up, but an included one after. So the
/// main file is a fixed one that includes the candidate, and the fork point comes that much later.
const WRAPPER: &str = ".pith-main";

/// The most that the shim may need to sample a program that hangs.
const SAMPLING_TIME: Duration = Duration::from_millis(500);

static WRAPPER_TRACES: LazyLock<Regex> = LazyLock::new(|| {
    let included = r"(?m)^In file included from (?:\./)?\.pith-main:1:\n|,\n +from \.pith-main:1";
    Regex::new(&format!(r"{included}|(^|[\t=]|from )\./")).expect("the pattern is valid")
});

#[derive(Clone, Copy)]
pub enum Startup<'a> {
    /// For a command that may never come again, which does not merit a warm process of its own.
    Passing,
    Resident,
    /// In a new process, whose memory has a new layout.
    Cold,
    /// As `Resident`, but builds get no precompiled header.
    Unaided,
    /// The main file starts with this, in as many bytes.
    AfterPrefix(&'a Prefix, usize),
}

pub struct Attempt<'a> {
    pub plan: &'a Plan,
    pub case: &'a Case,
    pub startup: Startup<'a>,
    /// In place of the one that goes with the startup.
    pub server: Option<Server>,
    pub builder: &'a Builder,
    /// For the last step.
    pub timeout: Duration,
    /// Takes stacks of the last step if it times out.
    pub samples: bool,
    /// Added to the timeout of a program that has to start first.
    pub start_allowance: Duration,
}

impl Attempt<'_> {
    /// Runs the last step anew for as long as `again` asks for it.
    pub fn run(
        &self,
        slot: &mut Slot,
        watch: Watch<'_>,
        again: &mut dyn FnMut(&Outcome) -> bool,
    ) -> io::Result<Outcome> {
        if matches!(self.startup, Startup::Resident) {
            if let Some(preamble) = &self.plan.preamble
                && let Some((plan, case)) =
                    preamble.set_up(slot, self.plan, self.case, self.builder.timeout(), watch)?
            {
                return Attempt { plan: &plan, case: &case, ..*self }.run(slot, watch, again);
            }
            self.builder.precompile(slot, self.plan, self.case, &mut |_| watch(b""))?;
        }
        let units = self.builder.stage(slot, self.plan, self.case, !matches!(self.startup, Startup::Unaided));
        let main = self.plan.main.as_ref().filter(|_| !matches!(self.startup, Startup::Passing | Startup::Cold));
        let mut program = self.plan.last.program.clone();
        match main {
            Some(main) => slot.load(Folder::Tuned, &self.wrap(main, &mut program)),
            None => slot.load(Folder::Tuned, self.case),
        }
        slot.usage.runs += 1;
        let earlier = match self.run_earlier_steps(slot, &units, watch)? {
            Some(mut failure) if skips(&self.plan.last, &failure) => {
                // The same signal, or a hang, in an earlier step is another crash.
                if matches!(failure.status, Status::Signalled(_) | Status::Exited(129..))
                    || (self.samples && failure.status == Status::OverLimit(Limit::Time))
                {
                    failure.status = Status::Exited(1);
                }
                return Ok(failure);
            }
            earlier => earlier,
        };
        loop {
            let outcome = self.run_last_step(slot, program.clone(), watch)?.after(earlier.clone());
            let outcome = self.as_if_plain(slot, main, outcome);
            if !again(&outcome) {
                return Ok(outcome);
            }
            slot.usage.runs += 1;
        }
    }

    fn as_if_plain(&self, slot: &Slot, main: Option<&MainFile>, mut outcome: Outcome) -> Outcome {
        if let (Status::Signalled(signal), Some(tool)) = (outcome.status, self.plan.tool)
            && self.plan.has(Shortcut::NoDriver)
        {
            outcome.output.extend(tool.drivers_remark(signal).bytes());
        }
        // The sanitizer outlives its program, but a server that runs under it tells how each run ended.
        if matches!(outcome.status, Status::Signalled(_)) && nvcc::is_sanitizer(&self.plan.last.program.arguments) {
            outcome.status = Status::Exited(1);
        }
        if let Some(main) = main {
            let output = WRAPPER_TRACES.replace_all(&outcome.output, b"$1");
            outcome.output = output.replace(WRAPPER, &main.argument);
            if let Startup::AfterPrefix(prefix, _) = self.startup {
                outcome.output = slot.make_portable(&outcome.output).replace(prefix.header(), &main.argument);
            }
        }
        outcome
    }

    fn wrap(&self, main: &MainFile, program: &mut Program) -> Case {
        program.arguments[main.position] = WRAPPER.into();
        let mut case = if let Startup::AfterPrefix(prefix, length) = self.startup {
            program.arguments.extend(["-include".into(), prefix.header()]);
            without_start(self.case, &main.path, length)
        } else {
            self.case.clone()
        };
        case.files.push(including(&program.folder.join(WRAPPER), "", &main.argument));
        case
    }

    fn run_earlier_steps(&self, slot: &mut Slot, units: &[Vec<Unit>], watch: Watch<'_>) -> io::Result<Option<Outcome>> {
        let (mut so_far, mut units) = (None, units.iter());
        for step in &self.plan.before {
            let build = step.build.as_ref().and_then(|build| Some((build, units.next()?)));
            let outcome = match build {
                _ if so_far.as_ref().is_some_and(|earlier| skips(step, earlier)) => continue,
                Some((build, units)) => self.builder.run(slot, build, units, watch)?,
                None if step.is_warm => {
                    slot.execute(&step.program, &Start::Warm(Server::Earlier), self.builder.timeout(), watch)?
                }
                None => match self.run_lean(slot, step, watch)? {
                    Some(outcome) => outcome,
                    None => slot.execute(&step.program, &Start::Fresh, self.builder.timeout(), watch)?,
                },
            };
            so_far = Some(outcome.after(so_far));
        }
        Ok(so_far)
    }

    /// `None` if the step has to run with all its headers.
    fn run_lean(&self, slot: &mut Slot, step: &PlannedStep, watch: Watch<'_>) -> io::Result<Option<Outcome>> {
        let is_plain = |header: &[u8]| nvcc::PLAIN_HEADERS.iter().any(|plain| header == plain.as_bytes());
        let Some(lean) = step.lean.as_ref().filter(|_| outside_headers(self.case).all(is_plain)) else {
            return Ok(None);
        };
        let outcome = slot.execute(lean, &Start::Fresh, self.builder.timeout(), &mut |_| watch(b""))?;
        let may_lack_header = |line: &[u8]| {
            line.contains_str(": error") && error_message(line).is_some_and(|it| !it.ends_with(b"its value is set"))
        };
        Ok(Some(outcome).filter(|outcome| !outcome.output.lines().any(may_lack_header)))
    }

    fn run_last_step(&self, slot: &mut Slot, mut program: Program, watch: Watch<'_>) -> io::Result<Outcome> {
        let start = self.start();
        let allowance = match start {
            Start::Warm(server) if slot.is_warm(server, &program) => Duration::ZERO,
            Start::Shimmed if self.samples => {
                let due = (SystemTime::now() + self.timeout).duration_since(UNIX_EPOCH).unwrap_or_default();
                program.variables.push(("PITH_SAMPLE_AT".into(), due.as_millis().to_string()));
                SAMPLING_TIME
            }
            _ => self.start_allowance,
        };
        let mut outcome = slot.execute(&program, &start, self.timeout + allowance, watch)?;
        if outcome.stack.starts_with_str(SAMPLE) && outcome.status != Status::Stopped {
            outcome.status = Status::OverLimit(Limit::Time);
        }
        if self.plan.tool.is_none() {
            name_frames(slot, self.case, &mut outcome.stack)?;
        }
        if self.plan.has(Shortcut::LeanReports) {
            name_frames(slot, self.case, &mut outcome.output)?;
        }
        Ok(outcome)
    }

    fn start(&self) -> Start {
        let plan = self.plan;
        match self.startup {
            _ if !plan.has(Shortcut::Shim) => Start::Fresh,
            _ if plan.last.is_warm => Start::Warm(self.server.unwrap_or(Server::Crash)),
            _ if !plan.has(Shortcut::WarmStart) => Start::Shimmed,
            _ if plan.serves_itself => Start::Warm(self.server.unwrap_or(Server::Crash)),
            Startup::Resident | Startup::Unaided => Start::Warm(self.server.unwrap_or(Server::Crash)),
            Startup::AfterPrefix(..) => Start::Warm(self.server.unwrap_or(Server::Prefix)),
            Startup::Passing if plan.tool.is_some_and(|tool| tool.is_own_driver()) => {
                Start::AtMain(plan.last.program.arguments[0].clone())
            }
            Startup::Passing | Startup::Cold => Start::Shimmed,
        }
    }
}

fn skips(step: &PlannedStep, earlier: &Outcome) -> bool {
    matches!(earlier.status, Status::Stopped | Status::OverLimit(_))
        || (step.needs_success && !earlier.status.is_success())
}
