//! Tries each guard against undefined behaviour on the original, and keeps those that it passes.

use std::collections::BTreeSet;
use std::time::Duration;

use bstr::ByteSlice;

use super::{Expectation, run};
use crate::case::Case;
use crate::command::language::Language;
use crate::command::toolchain::guards::{self, ALIASING_WARNING, Guard, Guards, NO_ALIASING_RULE};
use crate::crash::{has_report, message_kind};
use crate::engine::checks::errors_in;
use crate::engine::first_runs::patience;
use crate::engine::parallel::on_slots;
use crate::engine::session::Session;
use crate::engine::{Error, ErrorKind, Validity};
use crate::outcome::Answer;
use crate::run::Outcome;

/// A sanitizer or Valgrind may slow a program down this many times.
pub const SLOWDOWN: u32 = 15;

#[derive(Default)]
pub struct Adopted {
    /// A line that only compiles, and the kinds of error that it finds in the original.
    pub warnings: Option<(String, BTreeSet<String>)>,
    /// The cheapest first.
    pub runs: Vec<GuardRun>,
    pub validity: Option<Validity>,
}

pub struct GuardRun {
    pub line: String,
    pub usual: Duration,
    /// It is a variant of the user's command, and must go on giving a wrong answer.
    pub is_wrong: bool,
}

/// What came of the builds for one kind of fault.
enum Finding {
    Clean(Guard, Outcome),
    Fault(Guard, Outcome),
    /// It runs to its end with no report, and gives another answer than the reference.
    Dissent(Guard),
    Nothing,
}

pub fn adopt(session: &Session<'_>, case: &Case, expectation: &Expectation) -> Result<Adopted, Error> {
    let Guards { warnings, optimized, invalid_operations, unset_values } =
        Guards::of(&case.with_command(&expectation.reference));
    let kinds = [invalid_operations, unset_values, optimized];
    let findings =
        on_slots(session.pool.slots(), &kinds, |slot, guards| find(session, slot, case, expectation, guards));
    let findings = findings.into_iter().collect::<Result<Vec<_>, _>>()?;
    if warnings.is_empty() && findings.iter().all(|finding| matches!(finding, Finding::Nothing)) {
        return Ok(unguarded(session, case, expectation));
    }
    let (mut adopted, mut names, mut aliasing) = (Adopted::default(), Vec::new(), None);
    let mut doubt = match &findings[..] {
        [Finding::Nothing, ..] => Some("install a gcc or clang whose ASan can build and run the program".to_owned()),
        [_, Finding::Nothing, ..] => {
            Some("install Valgrind or clang's MSan, which find reads of unset values".to_owned())
        }
        _ => None,
    };
    for finding in findings {
        match finding {
            Finding::Fault(guard, run) => {
                let remedy = format!("Fix that first, or {}", guard.remedy);
                return Err(program_bug(&format!("{} reports a fault", guard.name), remedy, &run));
            }
            Finding::Clean(Guard { name, line, .. }, run) => {
                adopted.runs.push(GuardRun { line, usual: run.elapsed, is_wrong: false });
                names.push(name);
                aliasing = aliasing.or(run.output.contains_str(ALIASING_WARNING).then_some(run));
            }
            Finding::Dissent(Guard { name, .. }) => {
                doubt = Some(format!(
                    "{name} disagrees with the reference too; look for undefined or unspecified behaviour"
                ));
            }
            Finding::Nothing => {}
        }
    }
    if let Some(line) = guards::without_aliasing_rule(case) {
        match aliasing_guard(session, case, expectation, line, aliasing)? {
            Some(guard) => adopted.runs.push(guard),
            None => doubt = Some(format!("it is right with {NO_ALIASING_RULE}; look for a value read as another type")),
        }
    }
    adopted.runs.sort_by_key(|guard| guard.usual);
    for Guard { name, line, .. } in warnings {
        let Some(errors) = errors_in(&run(session, 0, &case.with_command(&line), None)?) else { continue };
        if let Some(first) = errors.first() {
            session.note(format!("The original has warnings that the result may keep, such as: {}", first.as_bstr()));
        }
        adopted.warnings = Some((line, errors.iter().map(|message| message_kind(message)).collect()));
        names.extend(errors.is_empty().then_some(name));
    }
    adopted.validity = Some(match doubt {
        Some(remedy) => not_checked(session, remedy),
        None => Validity::Valid { accepted_by: names.join(", ") },
    });
    Ok(adopted)
}

fn unguarded(session: &Session<'_>, case: &Case, expectation: &Expectation) -> Adopted {
    // An edit can make the answer a matter of chance, as by taking away a seed.
    let again = GuardRun { line: expectation.reference.clone(), usual: expectation.expected.elapsed, is_wrong: false };
    let is_script = case.reducible().all(|file| Language::of(&file.path, case) == Language::Python);
    let remedy = "Pith's guards need C or C++ that a gcc or clang from the PATH builds";
    let validity = (!is_script).then(|| not_checked(session, remedy.into()));
    Adopted { warnings: None, runs: vec![again], validity }
}

/// The user hears of it before the search, which may then not be worth the wait.
fn not_checked(session: &Session<'_>, remedy: String) -> Validity {
    session.note(format!("The program may have undefined behaviour, and then so may the result: {remedy}."));
    Validity::NotChecked { remedy }
}

/// A build may fail, or raise a false alarm, as MSan does in libraries. Then the next has its turn.
fn find(
    session: &Session<'_>,
    slot: usize,
    case: &Case,
    expectation: &Expectation,
    guards: &[Guard],
) -> Result<Finding, Error> {
    let (mut finding, limit) = (Finding::Nothing, patience(expectation.expected.elapsed * SLOWDOWN));
    for guard in guards {
        let run = run(session, slot, &case.with_command(&guard.line), Some(limit))?;
        if expectation.agrees(&expectation.expected, &run) {
            return Ok(Finding::Clean(guard.clone(), run));
        }
        if expectation.is_sound(&run) {
            return Ok(if matches!(finding, Finding::Nothing) { Finding::Dissent(guard.clone()) } else { finding });
        }
        if has_report(&run.output) && !run.output.contains_str("LeakSanitizer") && matches!(finding, Finding::Nothing) {
            finding = Finding::Fault(guard.clone(), run);
        }
    }
    Ok(finding)
}

/// No sanitizer sees a value read as another type. But a wrong answer that stays without the rule does not come
/// from breaking it. `line` builds without it, and `warned` is a build that has warned of that.
fn aliasing_guard(
    session: &Session<'_>,
    case: &Case,
    expectation: &Expectation,
    line: String,
    warned: Option<Outcome>,
) -> Result<Option<GuardRun>, Error> {
    let limit = expectation.time_for_command(session);
    let lenient = run(session, 0, &case.with_command(&line), Some(limit))?;
    if expectation.is_wrong(case, &expectation.expected, &lenient) {
        return Ok(Some(GuardRun { line, usual: lenient.elapsed, is_wrong: true }));
    }
    if let Some(warned) = warned {
        let remedy = format!("Copy the value with memcpy, or build with {NO_ALIASING_RULE}.");
        let fault = format!("it reads a value as another type, and is right with {NO_ALIASING_RULE}");
        return Err(program_bug(&fault, remedy, &warned));
    }
    Ok(None)
}

fn program_bug(fault: &str, remedy: String, run: &Outcome) -> Error {
    Error::new(ErrorKind::NoCrash, format!("This is a bug in the program: {fault}."), remedy).with_output(&run.output)
}

impl Expectation {
    pub(super) fn agrees(&self, expected: &Outcome, guard: &Outcome) -> bool {
        self.is_sound(guard) && self.difference.is_absent_from(&Answer::of(expected), &Answer::of(guard))
    }
}
