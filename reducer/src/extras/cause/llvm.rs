//! LLVM has a verifier, and can stop running its optional passes after any number of them.

use bstr::ByteSlice;
use regex::regex;

use super::{Effect, Findings, Trials};
use crate::case::Case;
use crate::command::line_of;
use crate::command::toolchain::clang::{CC1, is_clang};
use crate::crash::error_message;
use crate::extras::lab::Lab;
use crate::extras::llvm::{NO_PASSES, emit, emitting, jobs_of};
use crate::extras::report::code;
use crate::extras::repro::source;
use crate::extras::{Culprit, Made};

/// More passes than any repro runs. With no limit, they would not be listed.
const ALL: usize = 1_000_000_000;
const IR: &str = "front-end.ll";

pub fn search(trials: &Trials<'_>, named: Option<&str>, found: &mut Findings) {
    // Releases of clang skip the verifier, so invalid IR crashes whichever pass meets it first.
    if is_clang(&trials.tool.name)
        && let Ok(Some(evidence)) = against_front_end(trials)
    {
        return found.blame(Culprit::FrontEnd, evidence);
    }
    match bisect(trials) {
        Some(Needs::NoPass) => found
            .evidence
            .push(format!("It needs no optional pass: it shows with {} too.", code(&line_of(&limit(trials, 0))))),
        Some(Needs::Pass { number, name }) => {
            let flags = line_of(&limit(trials, number - 1));
            found.evidence.push(format!(
                "It is gone with {}, and shows once the next pass runs, {}.",
                code(&flags),
                code(&name)
            ));
            found.avoided_by.push(flags);
            // The pass that crashes is at fault, unless it only checks the work of others.
            if named.is_none_or(|pass| pass.to_lowercase().contains("verif")) {
                found.culprit = Some(Culprit::Pass(name));
            }
        }
        None => {}
    }
}

fn against_front_end(trials: &Trials<'_>) -> Made<Option<String>> {
    let lab = trials.lab;
    let is_crash = lab.repro.report.comparison.is_none();
    for job in jobs_of(lab, &trials.tool.words).unwrap_or_default() {
        let alone = lab.repro.case.with_command(emitting(&job, &[NO_PASSES]));
        if is_crash && lab.crash(&alone)?.is_ok() {
            return Ok(Some(format!("It shows before any pass has run, with `-emit-llvm -Xclang {NO_PASSES}` too.")));
        }
        let Some(ir) = emit(lab, &job, &[NO_PASSES])? else { continue };
        // If this clang cannot even check an empty module, its complaint is not about the IR.
        if let Some(complaint) = complaint(lab, &job[0], &ir)?
            && self::complaint(lab, &job[0], b"")?.is_none()
        {
            return Ok(Some(format!("LLVM rejects the IR that the front end makes: {}", code(&complaint))));
        }
    }
    Ok(None)
}

/// What `clang` says if it cannot parse and verify `ir`.
fn complaint(lab: &Lab<'_>, clang: &str, ir: &[u8]) -> Made<Option<String>> {
    let command = line_of(&[clang, CC1, "-w", "-emit-llvm", NO_PASSES, "-o", "/dev/null", IR]);
    let case = Case { command, workdir: "".into(), files: vec![source(IR, ir)] };
    let outcome = lab.run_until(0, &case, false, |_| true)?;
    let first = outcome.output.lines().next().filter(|_| !outcome.status.is_success());
    Ok(first.map(|line| error_message(line).unwrap_or(line).to_str_lossy().into()))
}

enum Needs {
    NoPass,
    Pass { number: usize, name: String },
}

fn bisect(trials: &Trials<'_>) -> Option<Needs> {
    let shows = |effect| matches!(effect, Effect::Stays | Effect::Changes);
    let (_, all) = trials.run(&limit(trials, ALL)).filter(|(effect, _)| shows(*effect))?;
    let listing = all.output.to_str_lossy();
    let pass = regex!(r"(?m)^BISECT: running pass \((\d+)\) (.*?) on ");
    let passes: Vec<(usize, String)> =
        pass.captures_iter(&listing).filter_map(|found| Some((found[1].parse().ok()?, found[2].into()))).collect();
    let (mut without, mut with) = (0, passes.iter().map(|(number, _)| *number).max()?);
    let mut last_without = trials.effect(&limit(trials, 0));
    if shows(last_without) {
        return Some(Needs::NoPass);
    }
    while with - without > 1 {
        let middle = without.midpoint(with);
        match trials.run(&limit(trials, middle))?.0 {
            effect if shows(effect) => with = middle,
            effect => (without, last_without) = (middle, effect),
        }
    }
    // Each source of the command counts its passes from 1.
    let mut names = passes.into_iter().filter(|(number, _)| *number == with).map(|(_, name)| name);
    let name = names.next().filter(|first| names.all(|other| other == *first))?;
    (last_without == Effect::Gone).then_some(Needs::Pass { number: with, name })
}

fn limit(trials: &Trials<'_>, passes: usize) -> Vec<String> {
    let to_llvm = is_clang(&trials.tool.name).then(|| "-mllvm".into());
    to_llvm.into_iter().chain([format!("-opt-bisect-limit={passes}")]).collect()
}
