//! Keeps valid code valid where the crash hides errors, by asking a witness: a compiler that gets through the input.
//!
//! Most searches never make the code invalid, and a witness can take seconds on the large early states. So the
//! first search runs without one. Only if its result has gained errors does Pith repair it or go back to a state
//! without them, and on from there with the witness looking at each candidate that crashes.

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use bstr::ByteSlice;

use super::checks::{Check, Demand, errors_in};
use super::first_runs::patience;
use super::lock::Locked;
use super::parallel::on_slots;
use super::session::Session;
use super::{Error, Event, Size, Validity};
use crate::case::Case;
use crate::command::invocation::Invocation;
use crate::command::language::Language;
use crate::command::toolchain::second_opinion::{self, SecondOpinion};
use crate::command::toolchain::tool_name;
use crate::crash::{Kind, Signature, message_kind};
use crate::run::{Outcome, RunOptions, WarmCheck};

/// How long witnesses may still take once the user has said stop.
const GRACE: Duration = Duration::from_secs(1);
const GIVE_ONE: &str = "give --valid-with a command that accepts the input";

pub type Errors = BTreeSet<Vec<u8>>;

enum Witness {
    /// The line of `--valid-with`.
    Given(String),
    Found(SecondOpinion),
}

pub enum Review {
    Stands(Option<Validity>),
    /// The result has gained errors. This state, an earlier or a repaired one, lacks them.
    GoBack(Case),
}

/// A state to go back to, with its own errors, by how those compare to the result's.
enum Earlier {
    Without((Case, Errors)),
    WithFewer((Case, Errors)),
}

pub struct Validator<'a> {
    session: &'a Session<'a>,
    /// The best first.
    witnesses: Vec<Witness>,
    /// What to say if no witness accepts the result.
    otherwise: Option<Validity>,
    /// The states that a search has gone through, the newest first and the original last.
    earlier: Vec<Case>,
    times_gone_back: usize,
    /// A witness that takes longer is stuck, perhaps on the same bug.
    patience: Duration,
    /// What candidates must pass from now on.
    pub check: Option<Arc<Check<'a>>>,
}

impl<'a> Validator<'a> {
    /// The search is to begin at `start`.
    pub fn new(session: &'a Session<'a>, locked: &Locked, original: &Case, start: &Case) -> Result<Self, Error> {
        let (witnesses, otherwise) = match &session.options.valid_with {
            Some(line) => (vec![Witness::Given(line.clone())], None),
            None if session.goal.is_opaque() => (Vec::new(), None),
            None => find_witnesses(locked.judge().signature(), original, &locked.output),
        };
        // The user's own check outranks `--self-contained`, and a checkpoint may have gained errors.
        let may_return = session.options.valid_with.is_some() || !session.options.self_contained;
        let earlier = Vec::from_iter((may_return && start != original).then(|| original.clone()));
        let (mut patience, mut check) = (patience(locked.baseline) * 2, None);
        if let Some(line) = &session.options.valid_with {
            patience += test_given(session, &original.with_command(line))? * 4;
            let command = Arc::new(WarmCheck::new(&session.pool, &start.with_command(line))?);
            let demand = Demand::NoErrorsBut(Errors::new());
            check = (start == original).then(|| Arc::new(Check { command, demand, patience }));
        }
        Ok(Self { session, witnesses, otherwise, earlier, times_gone_back: 0, patience, check })
    }

    /// `history` holds the states before `result`, the newest first. `repair` looks for an edit of it that passes a check.
    pub fn review(
        &mut self,
        result: &Case,
        history: &[Case],
        repair: &dyn Fn(Arc<Check<'a>>) -> Option<Case>,
    ) -> Result<Review, Error> {
        self.earlier.splice(..0, history.iter().cloned());
        let stopped_at = self.session.stop.is_requested().then(Instant::now);
        let mut otherwise = self.otherwise.clone();
        let (mut back_to, mut rejecting_original) = (None, Vec::new());
        for witness in &self.witnesses {
            let tool = tool_name(witness.name());
            // Another family that lacks an extension of the original lacks it in every version.
            if rejecting_original.contains(&tool) && !witness.is_related() {
                continue;
            }
            let errors_of = |slot, case: &Case| self.errors(slot, witness, None, case, stopped_at);
            let Some(errors) = errors_of(0, result) else { continue };
            if errors.is_empty() {
                return Ok(Review::Stands(Some(Validity::Valid { accepted_by: witness.name().into() })));
            }
            // It may reject the original, as another version does, or not know a flag or the language.
            let is_lost = || errors_of(0, &result.emptied()).is_none_or(|errors| !errors.is_empty());
            if matches!(witness, Witness::Found(_)) && (rejecting_original.contains(&tool) || is_lost()) {
                continue;
            }
            let command = Arc::new(WarmCheck::new(&self.session.pool, &result.with_command(witness.line(result)))?);
            let patience = self.patience;
            let check = |tolerated| {
                Arc::new(Check { command: command.clone(), demand: Demand::NoErrorsBut(tolerated), patience })
            };
            let repaired =
                (self.times_gone_back == 0 && stopped_at.is_none()).then(|| repair(check(Errors::new()))).flatten();
            let errors_of = |slot, case: &Case| self.errors(slot, witness, Some(&command), case, stopped_at);
            let way_back = |(case, tolerated)| (witness.name().to_owned(), case, check(tolerated));
            let earlier = match repaired {
                Some(case) => Some(Earlier::Without((case, Errors::new()))),
                None => self.state_without(&errors, witness, &errors_of),
            };
            // With no time left to find a later valid state, the user's own code is better than invalid code.
            let is_late = stopped_at.is_some_and(|then| then.elapsed() > GRACE) && witness.is_related();
            let oldest = self.earlier.last().filter(|oldest| is_late && *oldest != result);
            let earlier = earlier.or(oldest.map(|oldest| Earlier::Without((oldest.clone(), Errors::new()))));
            match earlier {
                Some(Earlier::Without(state)) => {
                    back_to = Some(way_back(state));
                    break;
                }
                // Another witness may yet accept the result.
                Some(Earlier::WithFewer(state)) => back_to = back_to.or(Some(way_back(state))),
                None => {}
            }
            rejecting_original.push(tool);
            if matches!(otherwise, Some(Validity::NotChecked { .. })) && otherwise == self.otherwise {
                otherwise = Some(witness.rejects_original());
            }
        }
        if let Some((name, case, check)) = back_to {
            let tokens = Size::of(&case).tokens;
            let line = format!("{name} rejects the result, so Pith goes on from {tokens} tokens with it as a witness.");
            self.session.tell(Event::Log { line });
            self.check = Some(check);
            self.times_gone_back += 1;
            self.earlier.drain(..self.earlier.iter().position(|state| *state == case).unwrap_or(0));
            return Ok(Review::GoBack(case));
        }
        match otherwise {
            None if self.session.options.valid_with.is_some() => Err(Error::bad_input(
                "The --valid-with command no longer accepts the original.",
                "Give one that always gives the same answer on the same files.",
            )),
            Some(Validity::NotChecked { .. } | Validity::InvalidFromTheStart)
                if stopped_at.is_some() && !self.witnesses.is_empty() =>
            {
                Ok(Review::Stands(Some(Validity::NotChecked { remedy: "let the reduction run to its end".into() })))
            }
            otherwise => Ok(Review::Stands(otherwise)),
        }
    }

    /// Whether the witness that accepted `case` under another command does so under its own.
    pub fn still_accepts(&self, slot: usize, case: &Case, validity: Option<&Validity>) -> bool {
        let Some(Validity::Valid { accepted_by }) = validity else { return true };
        let found = self.witnesses.iter().find(|it| matches!(it, Witness::Found(_)) && it.name() == accepted_by);
        found.is_none_or(|witness| self.errors(slot, witness, None, case, None).is_some_and(|errors| errors.is_empty()))
    }

    /// The newest state without the result's `errors`, or else the original if it lacks some of them.
    fn state_without(
        &self,
        errors: &Errors,
        witness: &Witness,
        errors_of: &(dyn Fn(usize, &Case) -> Option<Errors> + Sync),
    ) -> Option<Earlier> {
        // Errors of a library that the witness cannot read go away with the library, so the first return allows
        // any but the result's. That spares a run on the original, which is the slowest.
        let inborn = match witness {
            Witness::Given(_) if self.times_gone_back > 0 => Some(Errors::new()),
            Witness::Found(_) if self.times_gone_back > 0 => Some(errors_of(0, self.earlier.last()?)?),
            _ => None,
        };
        if inborn.as_ref().is_some_and(|inborn| errors.is_subset(inborn)) || self.times_gone_back > 2 {
            return None;
        }
        // An error is the same one after the names in it have changed.
        let kinds = |errors: &Errors| BTreeSet::from_iter(errors.iter().map(|message| message_kind(message)));
        let is_good = |own: &Errors| match &inborn {
            Some(inborn) => own.is_subset(inborn),
            None => kinds(own).is_disjoint(&kinds(errors)),
        };
        let slots = self.session.pool.slots();
        let mut states = self.earlier.chunks(slots).flat_map(|some| some.iter().zip(on_slots(slots, some, errors_of)));
        let mut last = None;
        let good = states.find(|(case, own)| {
            last = own.clone().map(|own| ((*case).clone(), own));
            own.as_ref().is_some_and(is_good)
        });
        match good {
            Some(_) => last.map(Earlier::Without),
            None => last.filter(|(_, own)| !errors.is_subset(own)).map(Earlier::WithFewer),
        }
    }

    /// `None` if the witness has no answer: it crashes too, or was stopped. The user's own is never stopped.
    fn errors(
        &self,
        slot: usize,
        witness: &Witness,
        warm: Option<&WarmCheck<'_>>,
        case: &Case,
        stopped_at: Option<Instant>,
    ) -> Option<Errors> {
        let (session, started, stop_seen) = (self.session, Instant::now(), OnceLock::new());
        let is_late = || stop_seen.get_or_init(|| stopped_at.unwrap_or_else(Instant::now)).elapsed() > GRACE;
        let is_stuck = || started.elapsed() > session.goal.time_to_hang().unwrap_or(self.patience);
        let give_up =
            || matches!(witness, Witness::Found(_)) && (is_stuck() || (session.stop.is_requested() && is_late()));
        let plainly = || {
            let case = session.without_extras(&case.with_command(witness.line(case)));
            session.pool.run(slot, &case, RunOptions { give_up: Some(&give_up), ..RunOptions::default() })
        };
        let outcome = warm.map_or_else(plainly, |warm| warm.run(slot, case, &give_up)).ok()?;
        match witness {
            Witness::Given(_) if !outcome.status.is_success() => errors_in(&outcome).or(Some([outcome.output].into())),
            _ => errors_in(&outcome),
        }
    }
}

impl Witness {
    fn name(&self) -> &str {
        match self {
            Self::Given(line) => line,
            Self::Found(opinion) => &opinion.program,
        }
    }

    fn line(&self, case: &Case) -> String {
        match self {
            Self::Given(line) => line.clone(),
            Self::Found(opinion) => opinion.line(&case.expanded_command()),
        }
    }

    fn is_related(&self) -> bool {
        matches!(self, Self::Found(SecondOpinion { is_related: true, .. }))
    }

    /// A compiler of another family may just lack an extension.
    fn rejects_original(&self) -> Validity {
        match self.is_related() {
            true => Validity::InvalidFromTheStart,
            false => Validity::NotChecked { remedy: format!("{} rejects the original too; {GIVE_ONE}", self.name()) },
        }
    }
}

/// Also gives what can be said without them.
fn find_witnesses(signature: &Signature, original: &Case, output: &[u8]) -> (Vec<Witness>, Option<Validity>) {
    let invocation = Invocation::of(&original.expanded_command());
    let is_code = |language| !matches!(language, Language::Python | Language::Llvm | Language::Mlir);
    let compile =
        invocation.working().rfind(|step| step.compiles() && step.sources().iter().any(|(_, it)| is_code(*it)));
    let Some(step) = compile else {
        let has_code = original.reducible().any(|file| is_code(Language::of(&file.path, original)));
        return (Vec::new(), has_code.then(|| Validity::NotChecked { remedy: GIVE_ONE.into() }));
    };
    let (name, family) =
        (step.program().text.rsplit('/').next().unwrap_or_default(), step.family.expect("it compiles"));
    let has_compiled = match signature.kind {
        Kind::Sanitizer | Kind::Valgrind => true,
        _ => invocation.runs_built_program() && !crate::command::toolchain::driver::may_have_failed(output),
    };
    let is_accepted = has_compiled || family.has_accepted_source(output);
    let otherwise = match () {
        () if has_compiled => Validity::Valid { accepted_by: name.into() },
        () if is_accepted => Validity::Valid { accepted_by: format!("the front end of {name}") },
        () if !signature.errors.is_empty() => return (Vec::new(), Some(Validity::InvalidFromTheStart)),
        () if family.is_driver() => {
            Validity::NotChecked { remedy: format!("install a newer {}, or {GIVE_ONE}", tool_name(name)) }
        }
        () => Validity::NotChecked { remedy: GIVE_ONE.into() },
    };
    let is_settled = has_compiled || (is_accepted && family.is_strict());
    let witnesses = if is_settled { Vec::new() } else { second_opinion::installed(step) };
    (witnesses.into_iter().map(Witness::Found).collect(), Some(otherwise))
}

/// A check that rejects the original would reject every candidate. A script that reads the user's own files, and
/// not their copies, would accept every one. Returns how long the check takes.
fn test_given(session: &Session<'_>, case: &Case) -> Result<Duration, Error> {
    let Outcome { status, output, elapsed, .. } = session.run_to_its_end(case)?;
    if !status.is_success() {
        let remedy = "Give a command that accepts the original, with the file's name and the flags that it needs.";
        return Err(
            Error::bad_input("The --valid-with command fails on the original.", remedy).with_output(output.trim())
        );
    }
    let nonsense = case.filled_with(b"#error nonsense\n)\n");
    if !case.names_reducible_file() && session.run_to_its_end(&nonsense)?.status.is_success() {
        return Err(Error::bad_input(
            "The --valid-with command accepts nonsense too, so it does not check the files to reduce.",
            "It runs on copies of them. Have it read them by relative paths, or give them to it as arguments.",
        ));
    }
    Ok(elapsed)
}
