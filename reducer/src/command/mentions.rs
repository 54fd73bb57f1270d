//! The paths that a command line mentions, and the line with some of them replaced.

use std::ops::Range;
use std::path::{Path, PathBuf};

use super::arguments::{Argument, Purpose, arguments};
use super::made::Archiving;
use super::shell::{self, Command};
use super::toolchain::{nvcc, tool_name};
use crate::case::paths::normalize;

const SEARCH_PATHS: [(&str, Purpose); 4] = [
    ("CPATH", Purpose::Includes),
    ("C_INCLUDE_PATH", Purpose::Includes),
    ("CPLUS_INCLUDE_PATH", Purpose::Includes),
    ("PYTHONPATH", Purpose::Modules),
];

pub fn is_search_path(variable: &str) -> bool {
    SEARCH_PATHS.iter().any(|(name, _)| *name == variable)
}

#[derive(Clone, Debug)]
pub struct Mention {
    pub purpose: Purpose,
    /// Empty for an operand.
    pub flag: String,
    /// As written.
    pub path: PathBuf,
    /// Where its step runs.
    pub folder: PathBuf,
    /// An operand after `-x`, which is a source whatever its name.
    pub has_language: bool,
    /// What comes before the path in its word.
    prefix: String,
    /// What follows it: the test's name in a pytest node id.
    suffix: String,
    pub span: Range<usize>,
    /// With its flag, where that is a word of its own.
    pub whole: Range<usize>,
}

impl Mention {
    pub fn joined(&self) -> PathBuf {
        self.folder.join(&self.path)
    }

    pub fn is_source(&self) -> bool {
        self.purpose == Purpose::Operand && (self.has_language || crate::command::is_source(&self.path))
    }

    /// One for each folder of an assignment such as `CPATH=a:b`, or of nvcc's `-I a,b`, unless a separator is quoted.
    fn entries(&self, line: &str, separator: char) -> Option<Vec<Self>> {
        let mut start = self.span.start + self.prefix.len();
        let entry = |written: &str| {
            let span = start..start + written.len();
            start = span.end + 1;
            Some(Self { path: shlex::split(written)?.pop()?.into(), prefix: String::new(), span, ..self.clone() })
        };
        line[self.span.clone()].strip_prefix(&self.prefix)?.split(separator).map(entry).collect()
    }

    pub fn replaced_by(&self, path: &Path) -> LineEdit {
        let path = path.to_string_lossy();
        let needs_dot = path.starts_with('-') || (self.purpose == Purpose::Program && !path.contains('/'));
        let word = format!("{}{}{path}{}", self.prefix, if needs_dot { "./" } else { "" }, self.suffix);
        // Bash takes `NAME=value` for an assignment only while the name is unquoted.
        let (name, rest) = word.split_at(if self.prefix.starts_with('-') { 0 } else { self.prefix.len() });
        (self.span.clone(), format!("{name}{}", shell::quote(rest)))
    }
}

pub type LineEdit = (Range<usize>, String);

/// The edits must not overlap.
pub fn edited(line: &str, edits: impl IntoIterator<Item = LineEdit>) -> String {
    let mut edits: Vec<_> = edits.into_iter().collect();
    edits.sort_by_key(|(span, _)| std::cmp::Reverse(span.start));
    let mut line = line.to_owned();
    for (span, text) in edits {
        line.replace_range(span, &text);
    }
    line
}

/// Splits off the `cd FOLDER &&` that build systems put first.
pub fn split_folder(line: &str) -> (PathBuf, &str) {
    let (mut folder, mut start) = (PathBuf::new(), 0);
    for [step, next] in shell::skim(line).array_windows() {
        let is_first = step.span.start == start && !line[step.span.end..next.span.start].contains(['(', '|']);
        let Some(entered) = entered_folder(step).filter(|it| is_first && !it.contains(['$', '~', '`'])) else { break };
        folder.push(entered);
        start = next.span.start;
    }
    (folder, &line[start..])
}

fn entered_folder(step: &Command) -> Option<&str> {
    match &step.words[..] {
        [program, folder] if program.text == "cd" => Some(&folder.text),
        _ => None,
    }
}

/// Every word of `line` that may be a path, for a line that starts in `start`.
pub fn mentions(line: &str, start: &Path) -> Vec<Mention> {
    let mut found = Vec::new();
    let mut folder = start.to_owned();
    for step in shell::skim(line) {
        let mut has_language = false;
        let is_nvcc = super::programs::program(&step).is_some_and(|word| tool_name(&word.text) == nvcc::COMPILER);
        for Argument { flag, value, purpose, word, span: whole } in step_arguments(&step) {
            if flag == "-x" {
                has_language = value != "none";
            }
            if purpose != Purpose::NoPath && !value.is_empty() {
                let (path, suffix) = value.split_at(value.find(".py::").map_or(value.len(), |at| at + ".py".len()));
                let mention = Mention {
                    purpose,
                    flag: flag.into(),
                    path: path.into(),
                    suffix: suffix.into(),
                    folder: folder.clone(),
                    has_language,
                    prefix: word.text[..word.text.len() - value.len()].into(),
                    span: word.span.clone(),
                    whole,
                };
                let is_list =
                    is_nvcc && matches!(purpose, Purpose::Includes | Purpose::SystemIncludes) && value.contains(',');
                let separator = if is_search_path(flag) { Some(':') } else { is_list.then_some(',') };
                let entries = separator.and_then(|separator| mention.entries(line, separator));
                found.extend(entries.unwrap_or_else(|| vec![mention]));
            }
        }
        if let Some(entered) = entered_folder(&step) {
            folder = normalize(&folder.join(entered));
        }
    }
    found
}

/// What the steps may write for each other, by name or by a compiler's default. Copies of these
/// that an earlier build left behind are no inputs.
pub fn products(mentions: &[Mention]) -> Vec<PathBuf> {
    let of = |mention: &Mention| match mention.purpose {
        Purpose::Output => vec![mention.joined()],
        _ if mention.is_source() => {
            let object = mention.path.with_extension("o");
            vec![mention.folder.join("a.out"), mention.folder.join(object.file_name().unwrap_or_default())]
        }
        _ => Vec::new(),
    };
    mentions.iter().flat_map(of).map(|path| normalize(&path)).collect()
}

fn step_arguments(step: &Command) -> Vec<Argument<'_>> {
    let mut found = Vec::new();
    for word in &step.assignments {
        let name = word.text.split('=').next().unwrap_or_default();
        let purpose = SEARCH_PATHS.iter().find(|(known, _)| *known == name).map_or(Purpose::Other, |(_, it)| *it);
        found.push(Argument::of_word(word, name.len(), purpose));
    }
    match &step.words[..] {
        [_, folder] if entered_folder(step).is_some() => found.push(Argument::of_word(folder, 0, Purpose::Folder)),
        [program, rest @ ..] => {
            found.extend(program.text.contains('/').then(|| Argument::of_word(program, 0, Purpose::Program)));
            let launched = super::programs::program(step).filter(|word| word.text.contains('/'));
            let archive = Archiving::of(step).filter(|it| it.is_new).map(|it| it.archive);
            found.extend(arguments(rest).into_iter().map(|argument| match launched {
                Some(word) if word == argument.word => Argument { purpose: Purpose::Program, ..argument },
                _ if archive == Some(argument.word) => Argument { purpose: Purpose::Output, ..argument },
                _ => argument,
            }));
        }
        [] => {}
    }
    for redirection in &step.redirections {
        let purpose = match &redirection.operator.text {
            operator if operator.ends_with('&') || operator.contains("<<") => Purpose::NoPath,
            operator if operator.contains('>') => Purpose::Output,
            _ => Purpose::Operand,
        };
        found.push(Argument::of_word(&redirection.target, 0, purpose));
    }
    found
}
