//! The first runs, which settle what "the same crash" means.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use super::diagnose::diagnose;
use super::first_runs::FirstRuns;
use super::method::{Method, OneRun};
use super::session::Session;
use super::{Error, ErrorKind, withheld};
use crate::case::Case;
use crate::command::invocation::Invocation;
use crate::command::shell::quote;
use crate::crash::{Kind, Landmarks, Observation, Rate, Signature, has_mismatch, has_report, is_cut_short};
use crate::goal::Goal;
use crate::goal::Judge;
use crate::run::{self, Outcome};

/// How long a command that succeeds is retried: a compiler, and a program that may have a race.
const RETRY_BUDGETS: [Duration; 2] = [Duration::from_secs(1), Duration::from_secs(20)];
const MOST_RETRIES: usize = 20;
/// Where threads are involved, two crashes in two runs may be luck.
const RUNS_WITH_THREADS: usize = 8;
const RUNS_FOR_RATE: usize = 16;
const MOST_RUNS_FOR_RATE: usize = 60;
const LEAST_CRASHES: u32 = 3;
const RATE_BUDGET: Duration = Duration::from_secs(120);
const MOST_LISTED: usize = 20;

pub struct Locked {
    first: Judge,
    /// With a stack that only the tuned path can capture.
    sharpened: OnceLock<Judge>,
    /// What the command printed on the original.
    pub output: Vec<u8>,
    pub baseline: Duration,
    rate: OnceLock<Rate>,
    pub method: Box<dyn Method>,
}

impl Locked {
    pub fn new(session: &Session<'_>, case: &Case) -> Result<Self, Error> {
        match session.goal.reference() {
            Some(reference) => super::wrong::lock(session, case, reference),
            None => {
                let mut locked = Self::by_signature(session, case)?;
                locked.method = super::arrays::method(session, &locked, case).unwrap_or(Box::new(OneRun));
                Ok(locked)
            }
        }
    }

    /// For a bug that `shown`, a run of the original, has.
    pub fn on(first: Judge, shown: &Outcome, method: Box<dyn Method>) -> Self {
        let (sharpened, rate) = Default::default();
        Self { first, sharpened, output: shown.output.clone(), baseline: shown.elapsed, rate, method }
    }

    fn by_signature(session: &Session<'_>, case: &Case) -> Result<Self, Error> {
        let mut runs = FirstRuns::new(session, case)?;
        let (goal, invocation) = (&*session.goal, Invocation::of(&case.command));
        let is_unlucky = |runs: &FirstRuns<'_>| {
            let (cut, whole): (Vec<_>, Vec<_>) = runs.outcomes.iter().partition(|run| is_cut_short(&run.output));
            whole.iter().all(|run| run.status.is_success() && !has_report(&run.output))
                && (!cut.is_empty() || crashes(goal, case, runs).is_empty())
        };
        let has_threads = ["-pthread", "-lpthread", "-fopenmp"].iter().any(|flag| case.command.contains(flag));
        let runs_program = invocation.runs_built_program();
        runs.extend(MOST_RETRIES, RETRY_BUDGETS[usize::from(invocation.steps.len() > 1)], is_unlucky)?;
        let all = crashes(goal, case, &runs);
        let mut first = choose(session, case, &runs, &all)?;
        let shown = runs.outcomes.iter().find(|&run| first.accepts(&run.into()));
        if let Some(error) = shown.and_then(|run| withheld::as_cause_of(session, first.signature(), run)) {
            return Err(error);
        }
        list(session, &all, &first);

        let rate_of = |judge: &Judge, runs: &FirstRuns<'_>| {
            let crashes = runs.observations().filter(|run| judge.accepts(run)).count();
            Rate { crashes: crashes as u32, runs: runs.outcomes.len() as u32 }
        };
        let may_race =
            first.signature().fault.as_ref().map_or(has_threads && runs_program, |fault| fault.on_worker_thread);
        let may_hide_race = may_race && goal.time_to_hang().is_none();
        runs.extend(RUNS_WITH_THREADS, RATE_BUDGET, |runs| may_hide_race && !rate_of(&first, runs).is_flaky())?;
        if rate_of(&first, &runs).is_flaky() && !has_mismatch(&runs.outcomes[0].output) {
            runs.extend(MOST_RUNS_FOR_RATE, RATE_BUDGET, |runs| {
                runs.outcomes.len() < RUNS_FOR_RATE || rate_of(&first, runs).crashes < LEAST_CRASHES
            })?;
            // More runs tell better which details are chance.
            first = choose(session, case, &runs, &crashes(goal, case, &runs))?;
        }
        let rate = rate_of(&first, &runs);
        let Some(shown) = runs.outcomes.iter().find(|&run| first.accepts(&run.into())).filter(|_| rate.crashes > 1)
        else {
            return Err(unstable(&runs.outcomes[0].output));
        };
        if rate.is_flaky() {
            note_rate(session, rate);
        }
        let rate = (rate.is_flaky() || may_hide_race).then_some(rate);
        let rate = rate.map_or_else(OnceLock::new, OnceLock::from);
        Ok(Self { rate, ..Self::on(first, shown, Box::new(OneRun)) })
    }

    /// `None` if one run tells whether a case crashes.
    pub fn rate(&self) -> Option<Rate> {
        self.rate.get().copied()
    }

    /// Neither flaky nor a hang.
    pub fn is_settled_by_one_run(&self) -> bool {
        self.rate().is_none() && self.first.signature().kind != Kind::Hang
    }

    /// For a crash that the first runs all showed, and later ones did not.
    pub fn learn_rate(&self, session: &Session<'_>, rate: Rate) {
        note_rate(session, *self.rate.get_or_init(|| rate));
    }

    /// A signal may, unlike a check of the tool's own.
    pub fn may_depend_on_memory(&self) -> bool {
        let signature = self.judge().signature();
        signature.kind == Kind::Signal || signature.needs_stack
    }

    /// Whether the signature holds a faulting stack that the command does not print.
    pub fn needs_capture(&self) -> bool {
        self.judge().signature().stack.as_ref().is_some_and(|stack| stack.captured && !stack.sampled)
    }

    /// Locks the crash of an earlier reduction in place of the one that the first runs showed.
    pub fn insist_on(&mut self, earlier: Option<Judge>) {
        self.sharpened = earlier.map_or_else(OnceLock::new, OnceLock::from);
    }

    /// Makes `pattern` a part of the signature, if the original's output has it.
    pub fn also_demand(&mut self, pattern: String) {
        if self.first.finds(&pattern, &self.output) {
            let mut signature = self.first.signature().clone();
            signature.patterns.push(pattern);
            self.first = Judge::new(signature).unwrap_or(self.first.clone());
        }
    }

    pub fn judge(&self) -> &Judge {
        self.sharpened.get().unwrap_or(&self.first)
    }
}

/// The lock as the tester sees it.
pub struct Guard(pub Arc<Locked>);

impl run::Criterion for Guard {
    fn is_same_crash(&self, outcome: &Outcome) -> bool {
        self.0.judge().shows_crash(&outcome.into())
    }

    fn is_new_error(&self, line: &[u8]) -> bool {
        self.0.judge().is_new_error(line)
    }

    fn lacks_stack(&self) -> bool {
        let first = self.0.first.signature();
        first.needs_stack && first.stack.is_none()
    }

    fn with_stack_of(&self, runs: &[Outcome]) -> Option<Arc<dyn run::Criterion>> {
        let signature = Some(self.0.first.signature()).filter(|_| self.lacks_stack())?;
        let runs: Vec<_> = runs.iter().map(Observation::from).collect();
        let stack =
            if signature.kind == Kind::Hang { Landmarks::stuck_in(&runs) } else { Landmarks::shared_by(&runs, true) }?;
        let judge = Judge::new(signature.clone().with_stack(Some(stack))).ok()?;
        self.0.sharpened.get_or_init(|| judge);
        Some(Arc::new(Self(self.0.clone())))
    }
}

fn note_rate(session: &Session<'_>, rate @ Rate { crashes, runs }: Rate) {
    let finding = match rate.is_flaky() {
        true => format!("The crash is flaky: {crashes} of {runs} runs show it."),
        false => "A result crashed only now and then, so Pith went back to a state that always does.".into(),
    };
    session.note(finding + " Candidates run several times.");
}

/// The distinct crashes of the first run that has any, and that shows them whole.
fn crashes(goal: &dyn Goal, case: &Case, runs: &FirstRuns<'_>) -> Vec<Signature> {
    let mut crashing: Vec<_> = runs.observations().filter(|run| goal.is_shown_by(run, case)).collect();
    crashing.sort_by_key(|run| is_cut_short(run.output));
    if crashing.is_empty() { Vec::new() } else { goal.read(&crashing, case) }
}

fn choose(session: &Session<'_>, case: &Case, runs: &FirstRuns<'_>, all: &[Signature]) -> Result<Judge, Error> {
    let number = session.options.crash.map_or(1, usize::from);
    match all.get(number - 1) {
        Some(signature) => compile(signature.clone()),
        None if all.is_empty() => Err(absent(session, case, &runs.outcomes[0])),
        None => Err(Error::bad_input(
            format!("There is no crash {number}."),
            format!("Choose one of these:\n{}", numbered(all)),
        )),
    }
}

fn list(session: &Session<'_>, all: &[Signature], chosen: &Judge) {
    if all.len() > 1 {
        let (count, title) = (all.len(), &chosen.signature().title);
        session
            .note(format!("The command shows {count} crashes. Pith keeps \"{title}\"; `--crash N` chooses another:"));
        numbered(all).lines().for_each(|line| session.note(line));
    }
}

fn numbered(all: &[Signature]) -> String {
    let lines = all.iter().zip(1..=MOST_LISTED).map(|(signature, number)| format!("  {number}. {}", signature.title));
    lines.collect::<Vec<_>>().join("\n")
}

pub fn compile(signature: Signature) -> Result<Judge, Error> {
    Judge::new(signature).map_err(|error| {
        Error::bad_input(
            format!("The regular expression cannot be used: {error}"),
            "Put a backslash before each of ()[]{}*+?.| that stands for itself.",
        )
        .about("match")
    })
}

pub fn unstable(output: &[u8]) -> Error {
    let (cause, remedy) = match has_mismatch(output) {
        true => ("The arrays differ by another amount in each run.", "Seed the script's random numbers."),
        false => (
            "The command hardly ever crashes in the same way twice.",
            "If most runs print some part of the crash, keep that with `pith reduce --match REGEX`.",
        ),
    };
    Error::new(ErrorKind::Unstable, cause, remedy).with_output(output)
}

/// Why `outcome` is not what the user said it would be.
fn absent(session: &Session<'_>, case: &Case, outcome: &Outcome) -> Error {
    let error = diagnose(session, case, outcome);
    let has_run_well = matches!(error.kind, ErrorKind::NoCrash | ErrorKind::CompileError);
    let mut error = match session.goal.why_absent(outcome).filter(|_| has_run_well) {
        Some((cause, remedy)) => Error::new(ErrorKind::NoCrash, cause, remedy).with_output(&outcome.output),
        None => error,
    };
    if has_run_well
        && matches!(outcome.status, run::Status::Exited(1..))
        && let Some(line) = super::wrong::reference_for(session, case, outcome.elapsed)
    {
        error.remedy = format!(
            "It succeeds with -O0, so this may be a wrong result. Reduce it with: pith reduce --reference {} --shell {}",
            quote(&line),
            quote(&case.command)
        );
    }
    if let Some(path) = session.options.left_behind.first() {
        error.remedy += &format!(
            "\nIt read {0}, which is hidden or outside the project, and so was left behind. If it needs that file, \
             name it in the command, as in: --shell 'test -f {0} && ...'",
            path.display()
        );
    }
    error
}
