//! A program that is miscompiled, as the suites of compilers want it: one source, which exits 0 if all is well.

use regex::regex;

use super::{Rerun, Subject, with_final_newline};
use crate::command::arguments::{Purpose, arguments};
use crate::command::invocation::Invocation;
use crate::command::shell::{self, Command, quote};
use crate::extras::tool::VARIABLE;
use crate::outcome::Answer;

pub struct Program {
    pub text: String,
    pub is_cxx: bool,
    pub flags: String,
    /// What it prints if it is compiled correctly.
    pub output: String,
    /// Under the bug it fails, and does not merely print something else.
    pub fails: bool,
}

impl Program {
    /// `None` unless one step builds it, and the next runs it with no arguments to its end.
    pub fn of(subject: &Subject<'_>) -> Option<Self> {
        let repro = subject.lab.repro;
        let comparison = repro.report.comparison.as_ref().filter(|_| repro.report.hang_seconds.is_none())?;
        let (steps, texts) = (shell::parse(&repro.case.command)?, subject.texts()?);
        let ([build, run], [(path, text)]) = (&steps[..], &texts[..]) else { return None };
        let is_plain = run.words.len() == 1 && steps.iter().all(|step| step.assignments.is_empty());
        if !is_plain || !Invocation::of(&repro.case.command).runs_built_program() {
            return None;
        }
        let (flags, is_cxx) = flags_of(build, path, &subject.lab.tool.as_ref()?.name)?;
        let Answer { status, output } = comparison.expected.clone();
        let text = if status == 0 { with_final_newline(text) } else { checking_status(text, status)? };
        let flags = [&flags[..], &["-w"]].concat().join(" ");
        Some(Self { text, is_cxx, flags, output, fails: comparison.actual.status != status })
    }

    /// How a runner builds and runs the test `name`, with `more` flags.
    pub fn replay(&self, name: &str, more: &str) -> Rerun {
        let line = format!("\"${VARIABLE}\" {name} {} {more} -o test.exe && ./test.exe", self.flags);
        Rerun::Answer(line, Answer { status: 0, output: self.output.clone() })
    }
}

/// The flags with which `tool` compiles `path` in `step`, and whether it takes that for C++.
pub fn flags_of<'s>(step: &'s Command, path: &str, tool: &str) -> Option<(Vec<&'s str>, bool)> {
    let mut flags = Vec::new();
    let mut is_cxx = tool.ends_with("++") || !(path.ends_with(".c") || path.ends_with(".i"));
    for one in arguments(&step.words[1..]) {
        match one.flag {
            "-x" => is_cxx = one.value.starts_with("c++"),
            "-c" | "-S" | "-w" => {}
            _ if one.purpose == Purpose::Output
                || (one.purpose == Purpose::Operand && path.ends_with(one.value.rsplit('/').next()?)) => {}
            _ => flags
                .extend(step.words.iter().filter(|word| one.span.contains(&word.span.start)).map(|word| &*word.text)),
        }
    }
    // A runner would take a flag apart that the shell needs quotes for.
    flags.iter().all(|flag| quote(flag) == *flag).then_some((flags, is_cxx))
}

/// `text` with a new `main`, which fails unless the old one returns `status`.
fn checking_status(text: &str, status: i32) -> Option<String> {
    let (main, exit) = (regex!(r"\bmain(\s*\(\s*(?:void)?\s*\))"), regex!(r"(?i)(?:\b|_)exit\b"));
    (main.find_iter(text).count() == 1 && !exit.is_match(text)).then(|| {
        // Inlined, it would be optimized in another way.
        let old = with_final_newline(&main.replace(text, "__attribute__((noinline)) answer$1"));
        format!("{old}\nint main() {{ return (unsigned char)answer() != {status}; }}\n")
    })
}
