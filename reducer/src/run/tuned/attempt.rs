//! Carries out a plan on one candidate.

use std::io;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use bstr::ByteSlice;
use regex::bytes::Regex;

use super::plan::{MainFile, Plan, normalize};
use super::prefix::Prefix;
use super::recipe::Shortcut;
use crate::case::{Case, File, Role};
use crate::run::program::{Berth, Program, Start};
use crate::run::slot::{Route, Slot, Watch};
use crate::run::{Outcome, Status};

/// A compiler opens its main file before it sets itself up, but an included one after. So the
/// main file is a fixed one that includes the candidate, and the checkpoint comes that much later.
const WRAPPER: &str = ".pith-main";

static WRAPPER_TRACES: LazyLock<Regex> = LazyLock::new(|| {
    let included = r"(?m)^In file included from (?:\./)?\.pith-main:1:\n|,\n +from \.pith-main:1";
    Regex::new(&format!(r"{included}|(^|[\t=]|from )\./")).expect("the pattern is valid")
});

#[derive(Clone, Copy)]
pub enum Lane<'a> {
    /// For a command that may never come again, which does not merit a warm process of its own.
    Passing,
    Resident,
    /// The main file starts with this, in as many bytes.
    AfterPrefix(&'a Prefix, usize),
}

pub struct Attempt<'a> {
    pub plan: &'a Plan,
    pub case: &'a Case,
    pub lane: Lane<'a>,
    pub timeout: Duration,
    /// Added to the timeout of a program that has to start first.
    pub start_allowance: Duration,
}

impl Attempt<'_> {
    pub fn run(&self, slot: &mut Slot, watch: Watch<'_>) -> io::Result<Outcome> {
        let main = self.plan.main.as_ref().filter(|_| !matches!(self.lane, Lane::Passing));
        let mut program = self.plan.last.program.clone();
        match main {
            Some(main) => slot.load(Route::Tuned, &self.wrap(main, &mut program)),
            None => slot.load(Route::Tuned, self.case),
        }
        slot.usage.runs += 1;
        let mut outcome = self.run_steps(slot, &program, watch)?;
        if let (Status::Signalled(signal), Some(tool)) = (outcome.status, self.plan.tool)
            && self.plan.has(Shortcut::NoDriver)
        {
            outcome.output.extend(tool.drivers_remark(signal).bytes());
        }
        if let Some(main) = main {
            let output = WRAPPER_TRACES.replace_all(&outcome.output, b"$1");
            outcome.output = output.replace(WRAPPER, &main.argument);
            if let Lane::AfterPrefix(prefix, _) = self.lane {
                outcome.output = slot.make_portable(&outcome.output).replace(prefix.header(), &main.argument);
            }
        }
        Ok(outcome)
    }

    fn wrap(&self, main: &MainFile, program: &mut Program) -> Case {
        let mut case = self.case.clone();
        program.arguments[main.position] = WRAPPER.into();
        if let Lane::AfterPrefix(prefix, length) = self.lane {
            program.arguments.extend(["-include".into(), prefix.header()]);
            for file in case.files.iter_mut().filter(|file| file.path == main.path) {
                let (head, rest) = file.bytes.split_at(length);
                let lines = vec![b'\n'; memchr::memchr_iter(b'\n', head).count()];
                file.bytes = [&lines, rest].concat().into();
            }
        }
        case.files.push(File {
            path: normalize(&program.folder.join(WRAPPER)),
            bytes: Arc::from(format!("#include \"{}\"\n", main.argument).as_bytes()),
            role: Role::Support { executable: false },
        });
        case
    }

    fn run_steps(&self, slot: &mut Slot, last: &Program, watch: Watch<'_>) -> io::Result<Outcome> {
        let fresh = Start::Fresh;
        let start = self.start();
        let before = self.plan.before.iter().map(|step| (&step.program, &fresh, step.needs_success));
        let mut so_far: Option<Outcome> = None;
        for (program, start, needs_success) in before.chain([(last, &start, self.plan.last.needs_success)]) {
            match so_far.as_ref().map(|outcome| outcome.status) {
                Some(Status::Stopped | Status::OverLimit(_)) => break,
                Some(status) if needs_success && !status.is_success() => continue,
                _ => {}
            }
            let is_ready = matches!(start, Start::Warm(berth) if slot.is_warm(*berth, program));
            let allowance = if is_ready { Duration::ZERO } else { self.start_allowance };
            let mut outcome = slot.execute(program, start, self.timeout + allowance, watch)?;
            if let Some(earlier) = so_far {
                outcome.output.splice(..0, earlier.output);
                outcome.elapsed += earlier.elapsed;
            }
            so_far = Some(outcome);
        }
        Ok(so_far.expect("the first step always runs"))
    }

    fn start(&self) -> Start {
        let plan = self.plan;
        match self.lane {
            _ if !plan.has(Shortcut::Shim) => Start::Fresh,
            _ if !plan.has(Shortcut::WarmStart) => Start::Shimmed,
            _ if plan.serves_itself => Start::Warm(Berth::Crash),
            Lane::Resident => Start::Warm(Berth::Crash),
            Lane::AfterPrefix(..) => Start::Warm(Berth::Prefix),
            Lane::Passing if plan.tool.is_some_and(|tool| tool.is_own_driver()) => {
                Start::AtMain(plan.last.program.arguments[0].clone())
            }
            Lane::Passing => Start::Shimmed,
        }
    }
}
