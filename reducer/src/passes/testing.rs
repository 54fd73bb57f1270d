//! Before-and-after tests of passes.

use std::io::Write;
use std::process::{Command, Stdio};

use bstr::ByteSlice;

use super::output::read_clues;
use super::survey::Pass;
use super::{Panics, Stage, SurveyInput, Surveyor};
use crate::case::{Case, File, Role};
use crate::oracle::WRONG_ANSWER;
use crate::syntax::clues::Clues;
use crate::syntax::graph::Pins;
use crate::syntax::sources::Sources;

pub const STAGES: [Stage; 3] = [Stage::Shrink { effort: 1 }, Stage::Polish, Stage::Layout];

/// The command names the first file.
pub fn case(files: &[(&str, &[u8])]) -> Case {
    let file = |&(name, bytes): &(&str, &[u8])| File { path: name.into(), bytes: bytes.into(), role: Role::Reduce };
    Case { command: format!("run {}", files[0].0), workdir: "".into(), files: files.iter().map(file).collect() }
}

/// What each proposal of `pass` makes of the first of `files`, with and without its orphans.
pub fn results(pass: &str, files: &[(&str, &str)], crash: &str) -> Vec<String> {
    let mut case = case(&files.iter().map(|&(name, text)| (name, text.as_bytes())).collect::<Vec<_>>());
    if crash.as_bytes() == WRONG_ANSWER {
        case.command = format!("gcc {} && ./a.out", files[0].0);
    }
    let sources = Sources::of(&case);
    let clues = &Clues { compares_values: crash.as_bytes() == WRONG_ANSWER, ..read_clues(crash.as_bytes(), &sources) };
    let pins = &Pins::default();
    let (mut surveyor, panics) = (Surveyor::default(), Panics::default());
    let mut results = Vec::new();
    for stage in STAGES {
        let survey = surveyor.survey(&SurveyInput { sources: &sources, clues, pins, stage }, &panics);
        for proposal in survey.proposals.iter().filter(|proposal| proposal.key.pass == pass) {
            let orphans = survey.orphans(&proposal.edit, pins, proposal.sweeps, |_| false);
            for orphans in [&orphans[..], &[]] {
                let (after, _) = sources.apply(&survey.complete(proposal.edit.clone(), orphans));
                results.push(after.text[after.files.last().unwrap().range.clone()].to_str_lossy().into_owned());
            }
        }
    }
    assert_eq!(panics.list(), []);
    results
}

/// Checks that `pass` proposes to make `after` of `before`, whatever the spacing, and returns its text.
#[track_caller]
pub fn check(pass: &str, name: &str, before: &str, after: &str) -> String {
    check_with(pass, name, "", before, after)
}

#[track_caller]
pub fn check_with(pass: &str, name: &str, crash: &str, before: &str, after: &str) -> String {
    let results = results(pass, &[(name, before)], crash);
    let squeezed = |text: &str| text.split_whitespace().collect::<String>();
    let found = results.iter().find(|result| squeezed(result) == squeezed(after));
    found.unwrap_or_else(|| panic!("{pass} should give:\n{after}\nbut gives:\n{}", results.join("\n---\n"))).clone()
}

/// Checks that a real tool takes `text` on its standard input without an error.
#[track_caller]
pub fn accepts(tool: &[&str], text: &str) {
    let mut child = Command::new(tool[0]).args(&tool[1..]).stdin(Stdio::piped()).stdout(Stdio::null()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(text.as_bytes()).unwrap();
    assert!(child.wait().unwrap().success(), "{} rejects:\n{text}", tool[0]);
}

/// Checks that `tests`, the source of a file of tests, has an example for each pass. An example is a call or
/// a row of a table that starts with the name of the pass.
#[track_caller]
pub fn all_have_examples<F>(passes: &[Pass<F>], tests: &str) {
    let squeezed: String = tests.split_whitespace().collect();
    let lacking = passes.iter().map(|pass| pass.0).filter(|name| !squeezed.contains(&format!("(\"{name}\",")));
    assert_eq!(Vec::from_iter(lacking), [""; 0], "these passes have no example");
}
