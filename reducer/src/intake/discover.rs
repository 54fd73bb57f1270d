//! A case from a command and the folder that it runs in.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use super::expand::spell_out_paths;
use super::includes::make_relative;
use super::inputs::{gather, resolve, with_real_folder};
use super::makers::Journal;
use super::project::Input;
use super::rebuild;
use super::relocate::{Place, relocate};
use super::substitute::with_substitutions;
use crate::case::paths::{common_ancestor, normalize};
use crate::case::{Case, File};
use crate::command::arguments::Purpose;
use crate::command::mentions::{Mention, mentions, split_folder};
use crate::command::places::is_toolchain;
use crate::command::toolchain::clang::CC1;
use crate::command::{lit, shell};
use crate::command::{paste, pytest, response};
use crate::engine::observe::Observer;
use crate::error::Error;

/// A case, and where its files came from.
pub struct Located {
    pub case: Case,
    pub root: PathBuf,
    pub(super) start: PathBuf,
    /// Files that a run read, and that do not travel.
    pub(super) left_behind: Vec<PathBuf>,
    pub(super) request: Request,
}

/// What a case was made from, so that it can be made again with more files.
#[derive(Clone, Default)]
pub(super) struct Request {
    /// It runs in the case's `start`.
    line: String,
    here: PathBuf,
    named: Vec<PathBuf>,
    /// The file that holds `line`, and whose name is the case's command.
    test: Option<String>,
    journal: Option<Journal>,
}

impl Located {
    /// Another line for the same folder, with its paths rewritten as the command's are.
    pub fn relocate(&self, line: &str) -> Result<String, Error> {
        let line = paste::clean(line)?;
        let (folder, rest) = split_folder(&line);
        let is_entered = self.request.here.join(folder).canonicalize().is_ok_and(|folder| folder == self.start);
        Ok(relocate(
            &spell_out_paths(if is_entered { rest } else { &line }, &self.start),
            &self.start,
            &self.case.workdir,
            &|mention| self.place(mention),
        )
        .0)
    }

    pub(super) fn with_inputs(&self, inputs: &[Input]) -> Result<Self, Error> {
        locate(self.request.clone(), self.start.clone(), inputs)
    }

    pub(super) fn with_substitutions(&self, observer: &Observer<'_>) -> Result<Self, Error> {
        let line = with_substitutions(&self.request.line, &self.start, &|line| observer.printed(line, &self.start));
        self.with_line(line)
    }

    pub(super) fn with_line(&self, line: String) -> Result<Self, Error> {
        locate(Request { line, ..self.request.clone() }, self.start.clone(), &[])
    }

    /// The objects that the command takes may be looked up in `journal`.
    pub fn with_journal(mut self, journal: Option<Journal>) -> Self {
        self.request.journal = journal;
        self
    }

    /// See [`rebuild::from_source`]. A run has `read` these files.
    pub(super) fn lines_from_source(&self, read: &[PathBuf]) -> Vec<String> {
        let Request { line, test, journal, .. } = &self.request;
        let line = response::expand_from_disk(line, &self.start, &mut Vec::new()).ok().filter(|_| test.is_none());
        line.map(|line| rebuild::from_source(&line, &self.start, read, journal.as_ref())).unwrap_or_default()
    }

    fn place(&self, mention: &Mention) -> Place {
        let path = resolve(mention);
        let inside = normalize(&path).strip_prefix(&self.root).map(Path::to_owned);
        let is_local = mention.path.is_relative();
        match inside {
            Ok(inside) if self.case.files.iter().any(|file| file.path.starts_with(&inside)) => Place::Inside(inside),
            Ok(inside) if is_local && matches!(mention.purpose, Purpose::Output | Purpose::Folder) => {
                Place::Inside(inside)
            }
            Ok(_) if is_local && !(mention.purpose == Purpose::Program || is_toolchain(mention)) => Place::Unknown,
            _ if path.exists() => Place::Outside(normalize(&path)),
            _ => Place::Unknown,
        }
    }
}

/// The case of `line` run in `here`, with the files that it names. [`Located::settle`] adds those that it reads.
/// It reduces `named`, or else all sources.
pub fn discover(line: &str, here: &Path, named: &[PathBuf]) -> Result<Located, Error> {
    let line = paste::clean(line)?;
    let (folder, line) = split_folder(&line);
    let start = here.join(folder);
    let start = start.canonicalize().map_err(|error| {
        Error::bad_input(format!("Cannot enter {}: {error}.", start.display()), "Correct the command's `cd`.")
    })?;
    let line = pytest::revealing(&spell_out_paths(line, &start));
    locate(Request { line, here: here.into(), named: named.into(), ..Request::default() }, start, &[])
}

fn locate(request: Request, start: PathBuf, inputs: &[Input]) -> Result<Located, Error> {
    let (line, here, named) = (&request.line, &*request.here, &request.named);
    let mut response_files = Vec::new();
    let expanded = response::expand_from_disk(line, &start, &mut response_files)?;
    let (mut gathered, project) = gather(&expanded, &start, here, named)?;
    let keeps_response_files = !mentions(line, &start)
        .iter()
        .any(|mention| mention.purpose == Purpose::Response && mention.path.is_absolute());
    if keeps_response_files {
        for path in response_files.iter().filter(|path| path.is_file()) {
            gathered.add(path, false)?;
        }
    }

    let left_behind = project.add_inputs(&mut gathered, inputs, named.is_empty())?;

    let paths: BTreeSet<_> = gathered.files.keys().cloned().collect();
    for file in gathered.files.values_mut() {
        make_relative(file, |name| paths.get(&normalize(&with_real_folder(name))).cloned());
    }

    let is_project =
        |folder: &Path| folder.parent().is_some() && gathered.files.keys().any(|path| path.starts_with(folder));
    let is_relative =
        mentions(&expanded, &start).iter().any(|mention| mention.path.is_relative() && mention.joined().exists());
    // A folder that has nothing to do with the files would only lengthen their paths.
    let anchored = is_relative || is_project(&start);
    let anchors = [anchored.then_some(start.as_path()), is_project(here).then_some(here)];
    let folders =
        gathered.files.keys().filter_map(|path| path.parent()).chain(gathered.folders.iter().map(PathBuf::as_path));
    let root = folders.chain(anchors.into_iter().flatten()).map(Path::to_owned).reduce(|a, b| common_ancestor(&a, &b));
    let root = root.unwrap_or_else(|| start.clone());
    let inside = |path: &Path| path.strip_prefix(&root).unwrap_or("".as_ref()).to_owned();
    let workdir = inside(&start);
    let files = gathered.files.into_values().map(|file| File { path: inside(&file.path), ..file }).collect();
    let passed_folders: Vec<_> = gathered.folders.iter().map(|folder| inside(folder)).collect();

    let mut located = Located {
        case: Case { command: line.into(), workdir, files },
        root,
        start,
        left_behind,
        request: request.clone(),
    };
    let (command, folders) =
        relocate(&expanded, &located.start, &located.case.workdir, &|mention| located.place(mention));
    if command != expanded || !keeps_response_files {
        located.case.command = command;
    }
    if named.is_empty() {
        located.case.spare_sysroots();
    }
    located.case.fall_back_on_text();
    located.case.keep_folders(folders.into_iter().chain(passed_folders));
    located.case.command = request.test.unwrap_or(located.case.command);
    Ok(located)
}

/// The case of the script that clang writes next to the preprocessed source when it crashes.
pub fn from_crash_script(script: &Path) -> Result<Located, Error> {
    let refuse = |cause: String| {
        Error::bad_input(cause, "Give the .sh file that clang named when it crashed, or the command itself after `--`.")
    };
    let bytes = fs::read(script).map_err(|error| refuse(format!("Cannot read {}: {error}.", script.display())))?;
    let line = cc1_line(&bytes).ok_or_else(|| refuse(format!("{} holds no clang -cc1 command.", script.display())))?;
    discover(&line, script.parent().unwrap_or(script), &[])
}

pub(super) fn cc1_line(script: &[u8]) -> Option<String> {
    let text = encoding_rs::UTF_8.decode(script).0;
    text.lines().rfind(|line| line.contains(CC1) && !line.trim_start().starts_with('#')).map(String::from)
}

/// The case of a file that is given without a command.
pub fn from_test(test: &Path) -> Result<Located, Error> {
    let bytes = std::fs::read(test)
        .map_err(|error| Error::bad_input(format!("Cannot read {}: {error}.", test.display()), "Check the path."))?;
    let name = test.file_name().unwrap_or_default().to_string_lossy();
    let name = if name.starts_with('-') { format!("./{name}").into() } else { name };
    let lines = lit::commands_in(&bytes, &name)?;
    let mut located = discover(&lines.join("\n"), test.parent().unwrap_or(test), &[name.as_ref().into()])?;
    located.case.command = shell::quote(&name);
    located.request.test = Some(located.case.command.clone());
    Ok(located)
}
