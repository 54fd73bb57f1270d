//! What pytest reads besides the tests that it is given, and the flags that let a crash show.

use std::path::{Path, PathBuf};

use super::mentions::edited;
use super::shell::{self, Command};
use super::toolchain::tool_name;
use crate::case::paths::normalize;

/// Captured output is lost when the process dies, and pytest's own tracebacks are not Python's.
const REVEALING: [&str; 2] = ["-s", "--tb=native"];

/// In pytest's order, each with the section that makes it count.
const SETTINGS: [(&str, &str); 7] = [
    ("pytest.toml", ""),
    (".pytest.toml", ""),
    ("pytest.ini", ""),
    (".pytest.ini", ""),
    ("pyproject.toml", "[tool.pytest"),
    ("tox.ini", "[pytest]"),
    ("setup.cfg", "[tool:pytest]"),
];

pub struct Surroundings {
    pub modules: Vec<PathBuf>,
    pub settings: Option<PathBuf>,
    /// Where imports are looked up.
    pub folders: Vec<PathBuf>,
}

fn runs_pytest(step: &Command) -> bool {
    let is_module = step.words.windows(2).any(|pair| pair[0].text == "-m" && pair[1].text == "pytest");
    is_module || super::programs::program(step).is_some_and(|word| tool_name(&word.text) == "pytest")
}

pub fn pytest_line(arguments: &[&str]) -> String {
    format!("python3 -m pytest {}", super::line_of(arguments))
}

pub fn is_in(line: &str) -> bool {
    shell::skim(line).iter().any(runs_pytest)
}

pub fn revealing(line: &str) -> String {
    let edits = shell::skim(line).into_iter().filter(runs_pytest).filter_map(|step| {
        let missing = REVEALING.iter().filter(|flag| step.words.iter().all(|word| word.text != **flag));
        let end = step.words.last()?.span.end;
        Some((end..end, missing.map(|flag| format!(" {flag}")).collect()))
    });
    edited(line, edits)
}

/// Of the file `test`, for a command that runs in `start`.
pub fn surroundings(test: &Path, start: &Path) -> Surroundings {
    let test = normalize(test);
    let settings = test.ancestors().skip(1).find_map(|folder| {
        SETTINGS.iter().find_map(|(name, section)| {
            let text = std::fs::read_to_string(folder.join(name)).ok().filter(|text| text.contains(section))?;
            Some((folder, folder.join(name), text))
        })
    });
    let top = settings.as_ref().map_or(start, |(folder, ..)| folder);
    let above = test.ancestors().skip(2).take_while(|folder| folder.starts_with(top));
    let mut folders: Vec<_> = test.parent().into_iter().chain(above).map(Path::to_owned).collect();
    let modules = folders.iter().flat_map(|folder| ["conftest.py", "__init__.py"].map(|name| folder.join(name)));
    let modules = modules.filter(|path| path.is_file()).collect();
    let listed = settings.iter().flat_map(|(.., text)| text.lines()).filter_map(|line| line.strip_prefix("pythonpath"));
    let listed = listed.flat_map(|list| list.split(|it| " =[],\"'".contains(it))).filter(|entry| !entry.is_empty());
    folders.extend(listed.map(|entry| top.join(entry)));
    Surroundings { modules, settings: settings.map(|(_, path, _)| path), folders }
}
