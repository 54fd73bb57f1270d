//! Replays of the calls in a Python script. The watcher writes them, since only Python can tell what a value is.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use bstr::ByteSlice;
use regex::bytes::regex;
use serde::Deserialize;

use super::{Failure, Recorder, record_in};
use crate::case::{Case, normalize};
use crate::command::shell::Word;
use crate::command::toolchain::python;
use crate::crash::{blamed_functions, faulting_element, has_report};
use crate::syntax::count_tokens;
use crate::syntax::edit::{Edit, Replacement};
use crate::syntax::language::Language;
use crate::syntax::sources::{SourceFile, Sources};

pub const VALUES: &str = include_str!("python/pith_values.py");
const SCRIPTS: &str = include_str!("python/pith_scripts.py");
const WATCHER: &str = include_str!("python/pith_watcher.py");

pub struct Calls<'a> {
    case: &'a Case,
    sources: &'a Sources,
    failure: Failure<'a>,
    argument: Word,
    script: &'a SourceFile,
}

#[derive(Deserialize)]
struct Replay {
    /// Where the call is, and which lines of that file the script has kept.
    file: PathBuf,
    lines: Vec<(usize, usize)>,
    script: String,
    imports_project: bool,
}

impl<'a> Calls<'a> {
    pub fn of(case: &'a Case, sources: &'a Sources, failure: Failure<'a>) -> Option<Self> {
        let (_, argument) = python::script_step(&case.command)?;
        let path = normalize(&case.workdir.join(&argument.text));
        let script = sources.files.iter().find(|file| file.path == path)?;
        let names_a_line = sources.files.iter().any(|file| !named_lines(failure.output, &file.path).is_empty());
        (names_a_line || has_report(failure.output)).then_some(Self { case, sources, failure, argument, script })
    }

    fn case_of(&self, replay: Replay) -> Option<Case> {
        let is_unused = |file: &&SourceFile| {
            file.language == Language::Python && file.path != self.script.path && !replay.imports_project
        };
        let unused = self.sources.files.iter().filter(is_unused).map(|file| Replacement::deletion(file.range.clone()));
        let mut changes = Vec::from_iter(unused);
        changes.push(Replacement { range: self.script.range.clone(), text: replay.script });
        Some(self.sources.apply(&Edit::new(changes)?).0.to_case(self.case))
    }
}

impl Recorder for Calls<'_> {
    fn watched(&self) -> Case {
        let modules = [("pith_values", VALUES), ("pith_scripts", SCRIPTS), ("pith_watcher", WATCHER)];
        let python_files = self.sources.files.iter().filter(|file| file.language == Language::Python);
        let names = Vec::from_iter(python_files.filter_map(|file| file.path.to_str()));
        // JSON's lists and strings are Python's too.
        let [modules, names] = [serde_json::json!(modules), serde_json::json!(names)];
        let code = format!(
            "import sys, types\n\
             for name, code in {modules}:\n    \
                 sys.modules[name] = module = types.ModuleType(name)\n    \
                 exec(code, vars(module))\n\
             module.watch({names}, {}, {})",
            u8::from(self.failure.asks_for_errors),
            u8::from(faulting_element(self.failure.output).is_some())
        );
        self.case.with_command(python::after_code(&self.case.command, &self.argument, &code))
    }

    /// A watched script may get past its crash, and go on for hours.
    fn slack(&self) -> Duration {
        Duration::from_secs(3)
    }

    fn replays(&self, output: &[u8]) -> Vec<Case> {
        let outputs = [self.failure.output, output];
        let lines_of = |file: &SourceFile| outputs.map(|output| named_lines(output, &file.path)).concat();
        let named: BTreeMap<_, _> = self.sources.files.iter().map(|file| (&file.path, lines_of(file))).collect();
        let mut blamed = blamed_functions(self.failure.output);
        // Inductor names the operator that it was lowering, but not always its line.
        let operator = regex!(r"target: \w+\._?(\w+)").captures(self.failure.output);
        blamed.extend(operator.map(|found| format!("{}(", found[1].to_str_lossy())));
        let is_suspect = |replay: &Replay| {
            let is_kept = |line: &usize| replay.lines.iter().any(|(first, last)| (first..=last).contains(&line));
            named.get(&replay.file).is_some_and(|lines| lines.iter().any(is_kept))
                || blamed.iter().any(|function| replay.script.contains(function))
        };
        let all = record_in(output).filter_map(|line| serde_json::from_slice(line).ok());
        let mut replays = Vec::from_iter(all.filter(is_suspect));
        let size = |replay: &Replay| {
            count_tokens(replay.script.as_bytes()) + if replay.imports_project { self.sources.text.len() } else { 0 }
        };
        replays.sort_by_cached_key(size);
        replays.into_iter().filter_map(|replay| self.case_of(replay)).collect()
    }
}

/// In tracebacks, and in the locations that compilers and sanitizers print.
fn named_lines(output: &[u8], file: &Path) -> Vec<usize> {
    let after_name = output.split_str(file.file_name().unwrap_or_default().as_encoded_bytes()).skip(1);
    let numbers = after_name.filter_map(|rest| regex!(r#"^(?:", line |"?:)(\d+)"#).captures(rest));
    numbers.filter_map(|found| found[1].to_str().ok()?.parse().ok()).collect()
}
