//! A shell line as the programs that it runs.

use std::path::Path;

use super::build::Build;
use crate::command::shell::{self, Command, Redirection};
use crate::command::toolchain::is_compiler;
use crate::command::toolchain::launcher::launched;
use crate::run::program::Program;

/// These change the shell that runs them, or mean nothing outside one.
const BUILTINS: &[&str] = &[
    ".", ":", "alias", "builtin", "command", "declare", "eval", "exec", "exit", "popd", "pushd", "read", "set",
    "shopt", "source", "trap", "ulimit", "umask", "unset",
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlannedStep {
    pub program: Program,
    /// Whether it is skipped if the one before it failed.
    pub needs_success: bool,
    /// A cheaper way to what `program` makes.
    pub build: Option<Build>,
    /// The same build as `program` with fewer headers, which is enough for most small candidates.
    pub lean: Option<Program>,
    /// It is served by a warm process.
    pub is_warm: bool,
}

impl PlannedStep {
    pub fn new(program: Program, needs_success: bool) -> Self {
        Self { program, needs_success, build: None, lean: None, is_warm: false }
    }

    pub fn compiles(&self) -> bool {
        self.program.arguments.first().is_some_and(|program| is_compiler(program))
    }

    pub fn whole_line(line: &str, workdir: &Path) -> Self {
        Self::new(Program::bash(line, workdir), false)
    }
}

/// `None` if the line needs a shell that lasts from one command to the next.
pub fn split(line: &str, workdir: &Path) -> Option<Vec<PlannedStep>> {
    let mut shell = Program { folder: workdir.into(), ..Program::default() };
    let mut steps: Vec<PlannedStep> = Vec::new();
    // After `a; cd b && c`, whether `c` runs does not depend on `a`.
    let mut needs_success = true;
    for command in shell::parse(line)? {
        needs_success &= command.needs_success;
        let words: Vec<&str> = command.words.iter().map(|word| &*word.text).collect();
        match words[..] {
            ["cd", folder] if !folder.starts_with('-') => shell.folder.push(folder),
            ["export", ref assignments @ ..] => {
                for assignment in assignments {
                    shell.variables.push(variable(assignment)?);
                }
            }
            [] | ["cd", ..] => return None,
            [name, ..] if BUILTINS.contains(&name) => return None,
            _ => {
                steps.push(PlannedStep::new(program(line, &command, shell.clone()), needs_success));
                needs_success = true;
            }
        }
    }
    (!steps.is_empty()).then_some(steps)
}

fn program(line: &str, command: &Command, mut program: Program) -> Program {
    if !command.redirections.iter().all(is_harmless) {
        program.arguments = Program::bash(&line[command.span.clone()], &program.folder).arguments;
        return program;
    }
    program.variables.extend(command.assignments.iter().filter_map(|word| variable(&word.text)));
    let mut words = &command.words[..];
    while let [first, _, ..] = words {
        if let Some(variable) = variable(&first.text) {
            program.variables.push(variable);
            words = &words[1..];
        } else if let Some(rest) = launched(words) {
            words = rest;
        } else {
            break;
        }
    }
    program.arguments = words.iter().map(|word| word.text.clone()).collect();
    program
}

/// Whether leaving it out only adds to the output, in which both streams end up anyway.
fn is_harmless(redirection: &Redirection) -> bool {
    let pair = (&*redirection.operator.text, &*redirection.target.text);
    matches!(pair, ("2>&", "1") | (">" | "1>" | "<", "/dev/null"))
}

fn variable(word: &str) -> Option<(String, String)> {
    let (name, value) = word.split_once('=').filter(|(name, _)| !name.contains('/'))?;
    Some((name.into(), value.into()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn folds_the_shell_into_each_program() {
        let line = "export A=1; gen >x.h; cd b && time nice -n 5 env B=2 C=3 timeout -k 1 9 stdbuf -oL ccache cc a.c 2>&1 && ./a.out";
        let steps = split(line, Path::new("w")).unwrap();
        let [generate, compile, run] = &steps[..] else { panic!("{steps:?}") };
        assert_eq!(generate.program.arguments, ["bash", "-c", "gen >x.h"]);
        assert_eq!(compile.program.arguments, ["cc", "a.c"]);
        assert_eq!(compile.program.folder, Path::new("w/b"));
        assert_eq!(compile.program.variables.len(), 3);
        assert_eq!(run.program.variables, [("A".into(), "1".into())]);
        assert_eq!((compile.needs_success, run.needs_success), (false, true));
    }

    #[test]
    fn keeps_a_shell_that_has_state() {
        assert_eq!(split("ulimit -s 64; cc a.c", Path::new("")), None);
    }
}
