//! Files that carry their own command: lit tests and MLIR's crash reproducers.
//!
//! Such a case has the file's path for its command, until the engine has found the line that crashes.

use std::collections::BTreeSet;
use std::path::Path;

use regex::regex;

use super::mentions::edited;
use super::shell::{self, quote};
use super::toolchain::llvm::{REPRODUCING, reads_ir};
use super::toolchain::{clang, tool_name};
use crate::case::paths::normalize;
use crate::case::{Case, File, limits};
use crate::error::Error;

/// What `%t` stands for.
pub const SCRATCH: &str = "lit.tmp";
/// How many bytes of earlier lines may come before one. Each line repeats them.
const LONGEST_CHAIN: usize = 16 << 10;
/// These only judge what a tool printed.
const CHECKERS: [&str; 3] = ["FileCheck", "count", "grep"];

impl Case {
    /// The lines to choose from, if the command is only the path of a file to reduce.
    pub(crate) fn own_commands(&self) -> Option<Result<Vec<String>, Error>> {
        let [step] = &shell::parse(&self.command)?[..] else { return None };
        let [word] = &step.words[..] else { return None };
        let is_named = |file: &&File| file.path == normalize(&self.workdir.join(&word.text));
        let file = self.reducible().find(is_named).filter(|file| !crate::case::has_shebang(&file.bytes))?;
        Some(commands_in(&file.bytes, &word.text))
    }
}

pub fn commands_in(bytes: &[u8], path: &str) -> Result<Vec<String>, Error> {
    let text = encoding_rs::UTF_8.decode(bytes).0;
    let lines = reproducer_lines(&text, path).map_or_else(|| run_lines(&text, path), Ok)?;
    if lines.is_empty() {
        return Err(Error::bad_input(
            format!("No command was given, and {path} has no RUN: line and is no MLIR crash reproducer."),
            "Put the crashing command after `--`, as in: pith reduce -- clang++ -O2 -c kernel.cu",
        ));
    }
    Ok(lines)
}

/// A reproducer does not say which tool wrote it, so each that is installed gets a line.
fn reproducer_lines(text: &str, path: &str) -> Option<Vec<String>> {
    let pipeline = regex!(r#"mlir_reproducer: \{[^"]*pipeline: "(.*)""#);
    let flags = match pipeline.captures(text) {
        Some(found) => {
            let pipeline = found[1].replace("\\22", "\"").replace("\\\"", "\"");
            let settings =
                [("disable_threading: true", " --mlir-disable-threading"), ("verify_each: false", " --verify-each=0")];
            let chosen: String = settings.iter().filter(|(key, _)| text.contains(key)).map(|(_, flag)| *flag).collect();
            format!("--pass-pipeline={}{chosen}", quote(&pipeline))
        }
        None => text.lines().next()?.split_once("// configuration: ")?.1.trim().into(),
    };
    let folders = std::env::var_os("PATH").unwrap_or_default();
    let entries = std::env::split_paths(&folders).filter_map(|folder| folder.read_dir().ok()).flatten().flatten();
    let names = entries.filter_map(|entry| entry.file_name().into_string().ok());
    let mut tools: BTreeSet<_> = names.filter(|name| REPRODUCING.contains(&tool_name(name))).collect();
    if tools.is_empty() {
        tools.insert(REPRODUCING[0].into());
    }
    Some(tools.iter().rev().map(|tool| format!("{tool} {} {flags}", quote(path))).collect())
}

fn run_lines(text: &str, path: &str) -> Result<Vec<String>, Error> {
    let folder = Path::new(path).parent().and_then(Path::to_str).filter(|folder| !folder.is_empty()).unwrap_or(".");
    let (path, folder) = (quote(path), quote(folder));
    let own = [("%s", &*path), ("%S", &*folder), ("%p", &*folder), ("%t", SCRATCH), ("%T", ".")];
    let mut substitutions: Vec<(String, String)> =
        clang::IN_LIT.into_iter().chain(own).map(|(name, value)| (name.into(), value.into())).collect();
    let (mut lines, directives) = (Vec::new(), directives(text));
    let mut length = directives.iter().map(|(_, body)| body.len() + 1).sum();
    limits::check_command(length)?;
    for (keyword, body) in directives {
        if let Some((name, value)) = body.split_once('=').filter(|_| keyword != "RUN:") {
            match substitutions.iter_mut().find(|(known, _)| known == name.trim()) {
                Some((_, old)) => *old = value.trim().into(),
                None => substitutions.insert(0, (name.trim().into(), value.trim().into())),
            }
            continue;
        }
        // `%%` is set aside, so that it starts no substitution.
        let mut line = body.replace("%%", "\0");
        for (name, value) in &substitutions {
            // Definitions can multiply each other.
            length += line.matches(name).count() * value.len();
            limits::check_command(length)?;
            line = line.replace(name, value);
        }
        lines.push(line.replace('\0', "%"));
    }
    Ok(standing_alone(lines))
}

/// Each of a test's lines without its checks, after the earlier ones if it may read what they wrote.
pub fn standing_alone(script: Vec<String>) -> Vec<String> {
    let (mut lines, mut writers) = (Vec::new(), String::new());
    for line in script.iter().map(|line| without_checks(line)) {
        if line.contains(SCRATCH) && writers.len() < LONGEST_CHAIN {
            lines.push(format!("{writers}{line}"));
            writers += &format!("{line} && ");
        } else if !line.is_empty() {
            lines.push(line);
        }
    }
    lines
}

/// The keywords with their text. A backslash continues it at the next keyword.
fn directives(text: &str) -> Vec<(&'static str, String)> {
    let mut found: Vec<(&str, String)> = Vec::new();
    for line in text.split(['\n', '\r']) {
        let mut keywords = ["RUN:", "REDEFINE:", "DEFINE:"].into_iter();
        let Some((keyword, body)) = keywords.find_map(|keyword| Some((keyword, line.split_once(keyword)?.1.trim())))
        else {
            continue;
        };
        match found.last_mut().filter(|(_, earlier)| earlier.ends_with('\\')) {
            Some((_, earlier)) => {
                earlier.replace_range(earlier.trim_end_matches('\\').trim_end().len().., &format!(" {body}"))
            }
            None => found.push((keyword, body.into())),
        }
    }
    found
}

/// Without `| FileCheck`, `not` and `2>&1`, which would hide the crash, and with `<` spelled as an
/// operand where that means the same.
fn without_checks(line: &str) -> String {
    let (mut edits, mut previous_end) = (Vec::new(), 0);
    for step in shell::skim(line) {
        let words: Vec<_> = step.words.iter().skip_while(|word| matches!(&*word.text, "not" | "--crash")).collect();
        let Some(program) = words.first() else { continue };
        if CHECKERS.contains(&tool_name(&program.text)) {
            edits.push((previous_end..step.span.end, String::new()));
        } else {
            edits.push((step.words[0].span.start..program.span.start, String::new()));
            for redirection in &step.redirections {
                let (operator, target) = (&redirection.operator, &redirection.target);
                match &*operator.text {
                    "2>&" | "2>" => {
                        edits.push((line[..operator.span.start].trim_end().len()..target.span.end, String::new()))
                    }
                    "<" if reads_ir(tool_name(&program.text)) => {
                        edits.push((operator.span.start..target.span.start, String::new()));
                    }
                    _ => {}
                }
            }
        }
        previous_end = step.span.end;
    }
    edits.retain(|(span, _)| !span.is_empty());
    edited(line, edits).trim().into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn run_lines_become_plain_commands() {
        let test = "; DEFINE: %{llc} = llc -O2\r\n; RUN: not --crash %{llc} < %s \\\r\n; RUN:   -a=5%% 2>&1 | FileCheck %s\r\n\
                    ; RUN: opt %s -o %t\n; RUN: FileCheck %s < %t\n; RUN: llc %t | count 0\n";
        assert_eq!(
            run_lines(test, "my test.ll").unwrap(),
            ["llc -O2 'my test.ll' -a=5%", "opt 'my test.ll' -o lit.tmp", "opt 'my test.ll' -o lit.tmp && llc lit.tmp"]
        );
    }
}
