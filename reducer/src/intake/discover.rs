//! A case from a command and the folder that it runs in.

use std::collections::BTreeSet;
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::expand::spell_out_paths;
use super::includes::make_relative;
use super::inputs::{gather, resolve, with_real_folder};
use super::relocate::{Place, relocate};
use crate::case::paths::{common_ancestor, normalize};
use crate::case::{Case, File, limits};
use crate::command::arguments::Purpose;
use crate::command::mentions::{Mention, mentions, split_folder};
use crate::command::places::is_toolchain;
use crate::command::{lit, shell};
use crate::command::{paste, pytest, response};
use crate::error::Error;

/// A case, and where its files came from.
pub struct Located {
    pub case: Case,
    pub root: PathBuf,
    pub(super) start: PathBuf,
}

impl Located {
    /// Another line for the same folder, with its paths rewritten as the command's are.
    pub fn relocate(&self, line: &str) -> Result<String, Error> {
        Ok(relocate(&spell_out_paths(&paste::clean(line)?, &self.start), &self.start, &self.case.workdir, &|mention| {
            self.place(mention)
        })
        .0)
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

/// The case of `line` run in `here`. It reduces `named`, or else the sources and their project headers.
pub fn discover(line: &str, here: &Path, named: &[PathBuf]) -> Result<Located, Error> {
    let line = paste::clean(line)?;
    let (folder, line) = split_folder(&line);
    let start = here.join(folder);
    let start = start.canonicalize().map_err(|error| {
        Error::bad_input(format!("Cannot enter {}: {error}.", start.display()), "Correct the command's `cd`.")
    })?;
    let line = &pytest::revealing(&spell_out_paths(line, &start));
    let mut response_files = Vec::new();
    let expanded = response::expand(line, &start, &mut |path| {
        response_files.push(path.to_owned());
        let (file, mut bytes) = (fs::File::open(Some(path).filter(|path| path.is_file())?).ok()?, Vec::new());
        file.take(limits::MAX_COMMAND_BYTES as u64 + 1).read_to_end(&mut bytes).ok().map(|_| bytes)
    })?;
    let mut gathered = gather(&expanded, &start, here, named)?;
    let keeps_response_files = !mentions(line, &start)
        .iter()
        .any(|mention| mention.purpose == Purpose::Response && mention.path.is_absolute());
    if keeps_response_files {
        for path in response_files.iter().filter(|path| path.is_file()) {
            gathered.add(path, false)?;
        }
    }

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

    let mut located = Located { case: Case { command: line.into(), workdir, files }, root, start };
    let (command, folders) =
        relocate(&expanded, &located.start, &located.case.workdir, &|mention| located.place(mention));
    if command != expanded || !keeps_response_files {
        located.case.command = command;
    }
    located.case.fall_back_on_text();
    located.case.keep_folders(folders.into_iter().chain(passed_folders));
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
    text.lines().rfind(|line| line.contains("-cc1") && !line.trim_start().starts_with('#')).map(String::from)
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
    Ok(located)
}
