//! Before-and-after tests of passes.

use bstr::ByteSlice;

use super::output::read_clues;
use super::{Stage, SurveyInput, Surveyor};
use crate::case::{Case, File, Role};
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
    let sources = Sources::of(&case(&files.iter().map(|&(name, text)| (name, text.as_bytes())).collect::<Vec<_>>()));
    let (clues, pins) = (&read_clues(crash.as_bytes(), &sources), &Pins::default());
    let mut surveyor = Surveyor::default();
    let mut results = Vec::new();
    for stage in STAGES {
        let survey = surveyor.survey(&SurveyInput { sources: &sources, clues, pins, stage });
        for proposal in survey.proposals.iter().filter(|proposal| proposal.key.pass == pass) {
            let orphans = survey.orphans(&proposal.edit, pins, proposal.sweeps, |_| false);
            for orphans in [&orphans[..], &[]] {
                let (after, _) = sources.apply(&survey.complete(proposal.edit.clone(), orphans));
                results.push(after.text[after.files.last().unwrap().range.clone()].to_str_lossy().into_owned());
            }
        }
    }
    assert_eq!(surveyor.panics.into_list(), []);
    results
}

/// Checks that `pass` proposes to make `after` of `before`, whatever the spacing, and returns its text.
#[track_caller]
pub fn check(name: &str, pass: &str, before: &str, after: &str) -> String {
    let results = results(pass, &[(name, before)], "");
    let squeezed = |text: &str| text.split_whitespace().collect::<String>();
    let found = results.iter().find(|result| squeezed(result) == squeezed(after));
    found.unwrap_or_else(|| panic!("{pass} should give:\n{after}\nbut gives:\n{}", results.join("\n---\n"))).clone()
}
