//! Variables of the environment as part of a command, so that a repro does not depend on where it was made.

use std::collections::BTreeSet;

use super::mentions::{edited, is_search_path};
use super::programs::program;
use super::shell::{self, Command, quote};
use super::toolchain::python;
use super::{is_installed, paste};
use crate::case::Case;

/// Such a folder holds a framework that was built there, and that would miss its libraries in a copy.
const LEAST_MODULES_OF_A_FRAMEWORK: usize = 200;
const MOST_ENTRIES: usize = 20_000;

/// `line` with each variable of this process that `is_wanted` by its name and value set for its steps.
/// The files on a search path are then followed.
pub fn with_variables(line: &str, is_wanted: impl Fn(&str, &str) -> bool) -> String {
    // A prompt is no step. A line that cannot be cleaned is refused later.
    let line = &paste::clean(line).unwrap_or_else(|_| line.into());
    // What such a script sets must win.
    if shell::skim(line).iter().filter_map(program).any(|word| ["source", ".", "eval"].contains(&&*word.text)) {
        return line.into();
    }
    let assignment = |(name, value): (String, String)| {
        let is_path = is_search_path(&name);
        let is_due = !value.is_empty() && !line.contains(&name) && (!is_path || is_searched(&name, line));
        let parts = if is_path { value.split(':').collect() } else { vec![&*value] };
        let quoted = Vec::from_iter(parts.into_iter().map(|it| quote(if it.is_empty() { "." } else { it })));
        (is_due && is_wanted(&name, &value)).then(|| format!("{name}={} ", quoted.join(":")))
    };
    let variables =
        std::env::vars_os().filter_map(|(name, value)| Some((name.into_string().ok()?, value.into_string().ok()?)));
    let assignments: String = variables.filter_map(assignment).collect();
    let steps = all_steps(line).unwrap_or_else(|| shell::skim(line).into_iter().take(1).collect());
    let starts = steps.iter().filter(|step| starts_program(step));
    edited(line, starts.map(|step| (step.span.start..step.span.start, assignments.clone())))
}

/// Whether `line` would take the variable from the user's environment, and not from itself or the sandbox.
pub fn is_inherited(name: &str, line: &str) -> bool {
    let is_set_by_line = [format!("{name}="), format!("for {name} ")].iter().any(|setting| line.contains(setting));
    !["PATH", "PWD", "HOME", "TMPDIR"].contains(&name)
        && !is_set_by_line
        && !name.starts_with(|it: char| it.is_ascii_digit())
}

fn is_searched(search_path: &str, line: &str) -> bool {
    (search_path == "PYTHONPATH") == python::is_in(line)
}

/// Whether the search path `list` leads to a checkout of a Python framework.
pub fn leads_to_framework(list: &str) -> bool {
    std::env::split_paths(list).filter(|folder| folder.is_absolute() && !is_installed(folder)).any(|folder| {
        let entries = walkdir::WalkDir::new(folder).into_iter().flatten().take(MOST_ENTRIES);
        entries
            .filter(|it| it.path().extension().is_some_and(|it| it == "py"))
            .nth(LEAST_MODULES_OF_A_FRAMEWORK)
            .is_some()
    })
}

/// Those that every step of each of `lines` sets for itself. A run must not inherit them too, or a command
/// that drops one would still seem to crash.
pub(crate) fn set_throughout<'a>(lines: impl IntoIterator<Item = &'a String>) -> BTreeSet<String> {
    let steps: Option<Vec<_>> = lines.into_iter().map(|line| all_steps(line)).collect();
    let names = |step: Command| -> BTreeSet<String> {
        let names = step.assignments.iter().filter_map(|word| Some(word.text.split_once('=')?.0));
        // Pith's own helpers are found through it.
        names.filter(|name| *name != "PATH").map(String::from).collect()
    };
    let sets = steps.into_iter().flatten().flatten().filter(starts_program).map(names);
    sets.reduce(|a, b| &a & &b).unwrap_or_default()
}

/// If the line has nothing but simple commands and pipes.
fn all_steps(line: &str) -> Option<Vec<Command>> {
    shell::parse(&line.replace('|', ";"))
}

fn starts_program(step: &Command) -> bool {
    program(step).is_some_and(|word| word.text != "cd")
}

impl Case {
    /// Those that the command expands or imports by, and takes from this process.
    pub(crate) fn inherited_variables(&self) -> BTreeSet<&str> {
        let modules = Some("PYTHONPATH").filter(|name| is_searched(name, &self.command));
        let is_set = |name: &&str| is_inherited(name, &self.command) && std::env::var_os(name).is_some();
        self.expanded_variables().chain(modules).filter(is_set).collect()
    }

    /// One that the command expands, and that nothing sets.
    pub(crate) fn unset_variable(&self) -> Option<&str> {
        self.expanded_variables().find(|name| is_inherited(name, &self.command) && std::env::var_os(name).is_none())
    }

    fn expanded_variables(&self) -> impl Iterator<Item = &str> {
        regex::regex!(r"\$\{?([A-Za-z_]\w*)").captures_iter(&self.command).filter_map(|it| Some(it.get(1)?.as_str()))
    }

    /// The command's own options for UBSan would replace the sandbox's, which ask for a stack.
    pub(crate) fn with_stack_of_undefined_behaviour(&self) -> Self {
        match self.command.contains("print_stacktrace=") {
            true => self.clone(),
            false => self.with_command(self.command.replace("UBSAN_OPTIONS=", "UBSAN_OPTIONS=print_stacktrace=1:")),
        }
    }
}
