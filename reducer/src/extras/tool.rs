//! The program whose version matters to a crash, and its other installed versions.

use std::ops::Range;
use std::path::PathBuf;

use rustc_hash::FxHashSet;

use super::lab::Lab;
use crate::command::invocation::{Invocation, Step};
use crate::command::line_of;
use crate::command::mentions::edited;
use crate::command::shell::{Word, quote};
use crate::command::toolchain::{python, tool_name};
use crate::engine::version::version_line;

/// Names the program in a line that may run with any version of it.
pub const VARIABLE: &str = "TEST_TOOL";
const PACKAGES: &str = include_str!("python/packages.py");

pub struct Tool {
    /// Without folder and version.
    pub name: String,
    /// As the command spells it.
    pub written: String,
    /// Whether a program that the command built runs after it.
    pub builds: bool,
    /// The other installed programs of the command.
    pub earlier: Vec<String>,
    /// The flags of its last step.
    pub flags: Vec<String>,
    /// The program and the arguments of its last step.
    pub words: Vec<String>,
    places: Vec<Range<usize>>,
    /// Where the arguments of each of its steps end.
    ends: Vec<usize>,
}

pub struct Installed {
    /// A shell word.
    pub program: String,
    pub version: String,
}

impl Tool {
    pub fn of(line: &str) -> Option<Self> {
        let invocation = Invocation::of(line);
        let step = invocation.blamed()?;
        let (own, programs) = (step.program(), Vec::from_iter(invocation.working().map(Step::program)));
        let installed = Vec::from_iter(invocation.working().filter(|step| step.is_installed()).map(Step::program));
        let is_flag = |word: &&Word| word.text.starts_with('-') && !["-o", "-c", "-S"].contains(&&*word.text);
        let spelled = |word: &&Word| line[word.span.clone()].to_owned();
        let own_steps = invocation.working().filter(|step| step.program().text == own.text);
        Some(Self {
            name: if python::is_interpreter(&own.text) { python::NAMES[0] } else { tool_name(&own.text) }.into(),
            written: spelled(&own),
            builds: programs.last() != installed.last(),
            earlier: installed.iter().filter(|word| word.text != own.text).map(spelled).collect(),
            flags: step.words().iter().filter(is_flag).map(|word| word.text.clone()).collect(),
            words: step.words().iter().map(|word| word.text.clone()).collect(),
            ends: own_steps.filter_map(|step| Some(step.words().last()?.span.end)).collect(),
            places: programs.iter().filter(|word| word.text == own.text).map(|word| word.span.clone()).collect(),
        })
    }

    pub fn is_python(&self) -> bool {
        python::is_interpreter(&self.name)
    }

    /// `line`, which this tool was found in, with [`VARIABLE`] in its place.
    pub fn left_open(&self, line: &str) -> String {
        edited(line, self.places.iter().map(|place| (place.clone(), format!("\"${VARIABLE}\""))))
    }

    /// `line`, which this tool was found in, with `flags` after its own.
    pub fn with_flags(&self, line: &str, flags: &[impl AsRef<str>]) -> String {
        edited(line, self.ends.iter().map(|&end| (end..end, format!(" {}", line_of(flags)))))
    }

    /// The command's own comes first.
    pub fn installed(&self, lab: &Lab<'_>, folders: &[PathBuf]) -> Vec<Installed> {
        let name = quote(&self.name);
        let names = if self.is_python() { python::NAMES.map(String::from) } else { [name.clone(), name + "-[0-9]*"] };
        let folders: Vec<_> = folders.iter().map(|folder| quote(&folder.to_string_lossy())).collect();
        // A sandbox may show one file under two real paths, so it goes by its inode and name.
        let listing = lab.ask(&format!(
            r#"show() {{ if [ -f "$1" ] && [ -x "$1" ]; then printf '%s\t%s/%s\n' "$1" "$(stat -Lc %d:%i "$1")" "$(basename "$(readlink -f "$1")")"; fi; }}
            show "$(command -v {own})"
            IFS=:
            for folder in $PATH {folders}; do for file in "$folder"/{{,bin/}}{{{names}}}; do show "$file"; done; done"#,
            own = self.written,
            folders = folders.join(" "),
            names = names.join(","),
        ));
        let (mut seen, mut found) = (FxHashSet::default(), Vec::<Installed>::new());
        for (path, real) in listing.iter().flat_map(|text| text.lines()).filter_map(|line| line.split_once('\t')) {
            // Each virtual environment links to the same interpreter, and each of ccache's names to ccache.
            let identity =
                if self.is_python() { path.rsplit_once('/').map_or(path, |(folder, _)| folder) } else { real };
            let is_kin = self.is_python() || (tool_name(path) == self.name && tool_name(real) != "ccache");
            if (seen.is_empty() || is_kin)
                && seen.insert(identity)
                && let Some(version) = self.version(lab, &quote(path))
                && !(self.is_python() && found.iter().any(|known| known.version == version))
            {
                found.push(Installed { program: quote(path), version });
            }
        }
        found
    }

    /// For Python, that of the packages which the repro imports. `None` if it lacks one.
    pub fn version(&self, lab: &Lab<'_>, program: &str) -> Option<String> {
        if !self.is_python() {
            return version_line(lab.ask(&format!("{program} --version"))?.as_bytes());
        }
        let case = &lab.repro.case;
        let scripts = lab.repro.scripts().map(|file| crate::case::paths::relative(&case.workdir, &file.path));
        let scripts: Vec<_> = scripts.map(|path| quote(&path.to_string_lossy())).collect();
        let title = quote(&lab.repro.report.signature.title);
        lab.ask(&format!("{program} -c {} {title} {} 2>/dev/null", quote(PACKAGES), scripts.join(" ")))
    }
}

/// Runs `line`, which has [`VARIABLE`] in it, with `program`.
pub fn using(program: &str, line: &str) -> String {
    format!("{VARIABLE}={program}; export {VARIABLE}; {line}")
}
