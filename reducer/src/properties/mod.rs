//! What must hold for any input. The seeded tests and the targets in `fuzz/` call these, and each panics on a breach.

#[cfg(test)]
mod tests;

use std::path::Component;

use bstr::ByteSlice;

use crate::case::Case;
use crate::command::mentions;
use crate::command::shell;
use crate::command::toolchain::pipeline::Pipeline;
use crate::crash::{Group, Observation, Signature, sightings};
use crate::goal::Judge;
use crate::passes::output::{compile_errors, read_clues};
use crate::passes::testing::{STAGES, case};
use crate::passes::{Panics, SurveyInput, Surveyor};
use crate::syntax::clues::Clues;
use crate::syntax::graph::Pins;
use crate::syntax::sources::Sources;

/// Applying an edit takes as long as the text is, so only about this many are.
const MOST_APPLIED: usize = 16;

/// No pass panics on a file of this name, and every edit lies within it.
pub fn source(name: &str, text: &[u8]) {
    let sources = &Sources::of(&case(&[(name, text)]));
    let (clues, pins) = (&Clues::default(), &Pins::default());
    let (mut surveyor, panics) = (Surveyor::default(), Panics::default());
    for stage in STAGES {
        let survey = surveyor.survey(&SurveyInput { sources, clues, pins, stage }, &panics);
        for proposal in &survey.proposals {
            let mut ranges = proposal.edit.replacements().iter().map(|replacement| &replacement.range);
            assert!(ranges.all(|range| text.get(range.clone()).is_some()), "{proposal:?}");
        }
        for proposal in survey.proposals.iter().step_by(1 + survey.proposals.len() / MOST_APPLIED) {
            let orphans = survey.orphans(&proposal.edit, pins, proposal.sweeps, |_| false);
            let (after, shift) = sources.apply(&survey.complete(proposal.edit.clone(), &orphans));
            let moved = shift.forward(proposal.key.range());
            assert!(moved.is_none_or(|range| after.text.get(range).is_some()), "{proposal:?}");
        }
    }
    assert_eq!(panics.list(), []);
}

/// A run shows each crash that is read from it, storing the crash keeps its key, and whatever the output
/// points at is in the sources.
pub fn log(output: &[u8]) {
    let case = case(&[("a.c", b"int main() {\n  return f();\n}\n"), ("a.py", b"def f():\n  g()\n")]);
    let run = Observation { output, ..Observation::default() };
    for signature in Signature::read_all(&[run], &case) {
        let stored: Signature = serde_json::from_value(serde_json::json!(signature)).expect("it can be read back");
        assert_eq!(Group::of(&stored, &case.command, "a.c").key, Group::of(&signature, &case.command, "a.c").key);
        let judge = Judge::new(signature).expect("its patterns compile");
        assert!(judge.accepts(&run), "{:?}", judge.signature());
    }
    let sources = Sources::of(&case);
    let complained = compile_errors(output, &sources).into_iter().filter_map(|error| error.place);
    assert!(complained.chain(read_clues(output, &sources).places).all(|place| place <= sources.text.len()));
    sightings(output);
    crate::intake::pasted(&output.to_str_lossy());
}

/// Each word of a line knows its place, any text can be quoted, and no upload leads out of its folder.
pub fn command(line: &str) {
    for word in shell::skim(line).iter().flat_map(|step| &step.words) {
        assert!(line.get(word.span.clone()).is_some(), "{word:?}");
    }
    let echo = shell::parse(&format!("echo {}", shell::quote(line))).expect("a quoted word is plain");
    assert_eq!(echo[0].words[1].text, line);
    let files = ["a.c", "lib/a.h"].map(|name| (name.into(), b"int a;".into()));
    if let Ok(case) = Case::from_upload(line, files.into()) {
        let mut parts =
            case.files.iter().map(|file| &file.path).chain([&case.workdir]).flat_map(|path| path.components());
        assert!(parts.all(|part| matches!(part, Component::Normal(_) | Component::CurDir)), "{case:?}");
    }
}

/// Leaving out one pass of a pipeline leaves a pipeline with no more passes than it had.
pub fn pipeline(text: &str) {
    let read = |line: &str| Pipeline::of(&shell::skim(line)[0]);
    let line = format!("opt -passes={}", shell::quote(text));
    let Some(pipeline) = read(&line) else { return };
    let passes = pipeline.passes();
    for part in passes.iter().copied().chain(pipeline.details()).take(MOST_APPLIED) {
        let after = read(&mentions::edited(&line, [pipeline.without(&[part])]));
        assert!(after.is_none_or(|after| after.passes().len() <= passes.len()));
    }
}
