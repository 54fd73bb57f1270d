//! pytest's command line, with the flags that let a crash show.

use std::path::Path;

use super::mentions::edited;
use super::shell::{self, Command};
use super::toolchain::tool_name;

/// Captured output is lost when the process dies, and pytest's own tracebacks are not Python's.
const REVEALING: [&str; 2] = ["-s", "--tb=native"];

const SETTINGS: [&str; 5] = ["pytest.toml", "pytest.ini", "pyproject.toml", "tox.ini", "setup.cfg"];

/// pytest looks for these in all folders above its tests.
pub fn is_settings(path: &Path) -> bool {
    SETTINGS.iter().any(|name| path.ends_with(name))
}

fn runs_pytest(step: &Command) -> bool {
    let is_module = step.words.windows(2).any(|pair| pair[0].text == "-m" && pair[1].text == "pytest");
    is_module || super::programs::program(step).is_some_and(|word| tool_name(&word.text) == "pytest")
}

pub fn pytest_line(arguments: &[&str]) -> String {
    format!("python3 -m pytest {}", super::line_of(arguments))
}

pub fn revealing(line: &str) -> String {
    let edits = shell::skim(line).into_iter().filter(runs_pytest).filter_map(|step| {
        let missing = REVEALING.iter().filter(|flag| step.words.iter().all(|word| word.text != **flag));
        let end = step.words.last()?.span.end;
        Some((end..end, missing.map(|flag| format!(" {flag}")).collect()))
    });
    edited(line, edits)
}
