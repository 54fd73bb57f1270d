//! What the extras are made from: a result as it was handed over.

use std::path::{Path, PathBuf};

use bstr::ByteSlice;

use super::Made;
use super::tool::Tool;
use crate::case::paths::is_below;
use crate::case::{Case, File, Role};
use crate::command::shell::quote;
use crate::crash::Kind;
use crate::export::{Entry, FILES, ISOLATED, REPORT};
use crate::syntax::is_source;
use crate::syntax::language::Language;
use crate::{Error, Reduction, Report};

/// More than anyone would put in a test or a report.
pub const MOST_BYTES: usize = 256 << 10;

#[derive(Clone, Debug)]
pub struct Repro {
    /// With the short command.
    pub case: Case,
    pub report: Report,
    pub isolated: Option<Box<Repro>>,
}

impl Repro {
    /// The reverse of `export::bundle`. `read` gives the file at a path in the bundle.
    pub fn from_bundle(read: &dyn Fn(&Path) -> Option<Entry>) -> Result<Self, Error> {
        let broken = |cause: String| Error::bad_input(cause, "Name a folder that `pith reduce` wrote.");
        let report = read(REPORT.as_ref()).ok_or_else(|| broken(format!("There is no {REPORT} to read.")))?;
        let report: Report = serde_json::from_slice(&report.bytes)
            .map_err(|error| broken(format!("{REPORT} is not a report of Pith's: {error}.")))?;
        let mut files = Vec::new();
        for path in report.files.iter().map(PathBuf::from) {
            let Entry { bytes, mode, .. } = (is_below(&path).then(|| read(&Path::new(FILES).join(&path))).flatten())
                .ok_or_else(|| broken(format!("{FILES}/{} is missing.", path.display())))?;
            let executable = mode & 0o100 != 0;
            let is_text = !executable && !bytes.contains(&0);
            let role = if is_source(&path) || is_text { Role::Reduce } else { Role::Support { executable } };
            files.push(File { path, bytes, role });
        }
        let case = Case { command: report.command.clone(), workdir: report.workdir.clone(), files };
        case.check()?;
        let isolated =
            Self::from_bundle(&|path| read(&Path::new(ISOLATED).join(path)).filter(|_| !path.starts_with(ISOLATED)));
        Ok(Self { case, report, isolated: isolated.ok().map(Box::new) })
    }

    /// The same crash from other files.
    pub(super) fn with_case(&self, case: Case) -> Self {
        let files = case.files.iter().map(|file| file.path.display().to_string()).collect();
        let report =
            Report { command: case.command.clone(), workdir: case.workdir.clone(), files, ..self.report.clone() };
        Self { case, report, isolated: None }
    }

    /// The command for someone who stands at the root of the files.
    pub fn typed_command(&self) -> String {
        self.typed(&self.case.command)
    }

    pub(super) fn typed(&self, line: &str) -> String {
        match self.case.workdir.to_string_lossy().as_ref() {
            "" => line.into(),
            folder => format!("mkdir -p {0} && cd {0} && {line}", quote(folder)),
        }
    }

    /// The installed tool whose bug this is.
    pub(super) fn tool_at_fault(&self) -> Made<Tool> {
        let tool = Tool::of(&self.case.command).filter(|_| self.report.signature.kind != Kind::Test);
        let tool = tool.ok_or("The command runs only the repro's own programs, or a test script.")?;
        match tool.builds && self.report.comparison.is_none() && !self.is_compilers_crash() {
            true => Err("The fault is in the program that the command builds.".into()),
            false => Ok(tool),
        }
    }

    /// As opposed to one of a program that it went on to build.
    fn is_compilers_crash(&self) -> bool {
        self.report.signature.facts.as_ref().is_some_and(|facts| facts.tool == "gcc" || facts.pass.is_some())
    }

    pub(super) fn check_size(&self) -> Made<()> {
        match self.case.files.iter().map(|file| file.bytes.len()).sum() {
            ..=MOST_BYTES => Ok(()),
            _ => Err(format!("The repro is larger than {} KiB.", MOST_BYTES >> 10).into()),
        }
    }

    /// What to call the files that are made from this one.
    pub(super) fn stem(&self) -> String {
        let is_named =
            |file: &&File| self.case.command.contains(&*file.path.file_name().unwrap_or_default().to_string_lossy());
        let main = self.case.reducible().find(is_named).or(self.case.reducible().next());
        let stem = main.and_then(|file| file.path.file_stem()).unwrap_or("crash".as_ref());
        stem.to_string_lossy().replace(|letter: char| !letter.is_ascii_alphanumeric(), "_")
    }

    pub(super) fn scripts(&self) -> impl Iterator<Item = &File> {
        self.case.files.iter().filter(|file| Language::named_by(&file.path) == Some(Language::Python))
    }

    /// Whether a Python script imports a package whose name has `word` in it.
    pub(super) fn imports(&self, word: &str) -> bool {
        let mut lines = self.scripts().flat_map(|file| file.bytes.lines());
        lines.any(|line| line.contains_str("import") && line.contains_str(word))
    }

    pub(super) fn is_in_gcc_pass(&self) -> bool {
        self.report.signature.patterns.iter().any(|pattern| pattern.starts_with("during "))
    }

    /// The input is wrong, so a fixed tool reports an error. In a hang, in one of gcc's passes or in Python,
    /// an error is part of the bug.
    pub(super) fn is_invalid(&self) -> bool {
        let is_bugs_own = self.report.hang_seconds.is_some()
            || self.report.comparison.is_some()
            || self.is_in_gcc_pass()
            || self.scripts().next().is_some();
        !self.report.signature.errors.is_empty() && !is_bugs_own
    }
}

impl From<Reduction> for Repro {
    fn from(Reduction { reduced, report, isolated, .. }: Reduction) -> Self {
        Self { case: reduced, report, isolated: isolated.map(|second| Box::new((*second).into())) }
    }
}

pub fn source(path: impl Into<PathBuf>, bytes: impl AsRef<[u8]>) -> File {
    File { path: path.into(), bytes: bytes.as_ref().into(), role: Role::Reduce }
}

pub fn comment_mark(path: &Path) -> &'static str {
    match path.extension().and_then(|ending| ending.to_str()) {
        Some("ll") => ";",
        Some("mir") => "#",
        _ => "//",
    }
}
