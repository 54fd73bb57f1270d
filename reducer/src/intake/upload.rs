//! A case from files that came with their names, not from a folder.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Component, Path, PathBuf};

use bstr::ByteSlice;
use serde::{Deserialize, Serialize};

use super::discover::cc1_line;
use super::includes::make_relative;
use super::relocate::{Place, relocate};
use crate::case::paths::{common_ancestor, is_below, normalize};
use crate::case::{Case, File, Role, limits};
use crate::command::arguments::Purpose;
use crate::command::is_installed;
use crate::command::mentions::{Mention, edited, mentions, split_folder};
use crate::command::paste;
use crate::command::shell;
use crate::command::toolchain::built::is_built;
use crate::command::toolchain::launcher;
use crate::error::Error;

/// Linux's NAME_MAX, and a length that leaves room under PATH_MAX for the scratch folder.
const MAX_NAME_BYTES: usize = 255;
const MAX_PATH_BYTES: usize = 1024;

/// A command, and how it is to run among uploaded files.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Setup {
    pub command: String,
    /// Relative to the root of the files.
    pub workdir: String,
    pub env: BTreeMap<String, String>,
    /// The files to reduce. If none is named, every source is.
    pub reduce: Vec<String>,
}

impl Setup {
    /// `files` are relative paths with their contents. Runs nothing and parses no source.
    pub fn into_case(self, files: Vec<(String, Vec<u8>)>) -> Result<Case, Error> {
        let files = self.check(files)?.into_iter().map(|(path, bytes)| {
            let role = if crate::syntax::is_source(&path) { Role::Reduce } else { support(&bytes) };
            File { path, bytes: bytes.into(), role }
        });
        let mut case = Case { command: String::new(), workdir: self.folder()?, files: files.collect() };
        let line = paste::clean(&self.command)?;
        let line = case.take_crash_script(&line).unwrap_or(line);
        // A worker may lack the sender's compiler cache, and no candidate would be in it.
        let caches = shell::skim(&line).into_iter().filter_map(|step| launcher::cache(&step.words));
        let line = edited(&line, caches.map(|span| (span, String::new())));
        case.enter_top_folder(&line);
        case.adopt(&self.with_variables(&line));
        case.adopt_includes();
        case.spare_sysroots();
        case.fall_back_on_text();
        let chosen = self.chosen()?;
        for file in case.files.iter_mut().filter(|_| !chosen.is_empty()) {
            file.role =
                if chosen.contains(&file.path) && !is_built(&file.bytes) { Role::Reduce } else { support(&file.bytes) };
        }
        case.check()?;
        if !self.env.is_empty() && case.with_command(line).own_commands().is_some() {
            let cause = "A test that carries its own command cannot be given variables.";
            return Err(Error::bad_input(cause, "Set them in its RUN: line, or give that line as the command."));
        }
        Ok(case)
    }

    /// The files by their paths, if the upload is within the limits and stays in its folder.
    pub fn check(&self, files: Vec<(String, Vec<u8>)>) -> Result<BTreeMap<PathBuf, Vec<u8>>, Error> {
        paste::clean(&self.command).map_err(|error| error.about("command"))?;
        self.env
            .iter()
            .try_for_each(|(name, value)| check_variable(name, value))
            .map_err(|error| error.about("env"))?;
        limits::check_command(self.with_variables(&self.command).len()).map_err(|error| error.about("command"))?;
        if files.iter().all(|(_, bytes)| bytes.is_empty()) {
            return Err(Error::bad_input("The upload is empty.", "Attach the source file that crashes the compiler."));
        }
        let files = by_path(files)?;
        if let Some(file) = self.folder()?.ancestors().find(|folder| files.contains_key(*folder)) {
            return Err(Error::bad_input(format!("{file:?} is a file, not a working folder."), "Name a folder.")
                .about("workdir"));
        }
        match self.chosen()?.iter().find(|path| !files.contains_key(*path)) {
            Some(path) => Err(Error::bad_input(
                format!("The file to reduce {path:?} is not in the upload."),
                "Give its path from the root of the upload, not from the working folder.",
            )
            .about("reduce")),
            None => Ok(files),
        }
    }

    /// The working folder, if it stays inside.
    pub fn folder(&self) -> Result<PathBuf, Error> {
        let is_root = Path::new(&self.workdir).components().all(|part| part == Component::CurDir);
        if is_root { Ok(PathBuf::new()) } else { inside_path(&self.workdir) }
    }

    fn chosen(&self) -> Result<BTreeSet<PathBuf>, Error> {
        self.reduce.iter().map(|name| inside_path(name).map_err(|error| error.about("reduce"))).collect()
    }

    /// As part of the command, they reach `repro.sh` too.
    /// Another line, to run as the command does: with its variables, and in the folder that it has entered.
    pub fn beside(&self, line: &str) -> String {
        let (folder, rest) = split_folder(line);
        self.with_variables(if folder == split_folder(&self.command).0 { rest } else { line })
    }

    fn with_variables(&self, line: &str) -> String {
        if self.env.is_empty() {
            return line.into();
        }
        let settings: String =
            self.env.iter().map(|(name, value)| format!("{name}={} ", shell::quote(value))).collect();
        let rest = split_folder(line).1;
        let entering = &line[..line.len() - rest.len()];
        match shell::parse(rest).as_deref() {
            Some([_]) => format!("{entering}{settings}{rest}"),
            _ => format!("{entering}export {settings}&& {rest}"),
        }
    }
}

fn support(bytes: &[u8]) -> Role {
    Role::Support { executable: crate::case::has_shebang(bytes) || bytes.starts_with(b"\x7fELF") }
}

fn check_variable(name: &str, value: &str) -> Result<(), Error> {
    let is_name = name.starts_with(|letter: char| !letter.is_ascii_digit())
        && name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_');
    if is_name && !value.contains('\0') {
        return Ok(());
    }
    let remedy = "Write NAME=value, with letters, digits and _ in the name and no NUL in the value.";
    Err(Error::bad_input(format!("The variable {name:?} is not valid."), remedy))
}

impl Case {
    pub fn from_upload(command: &str, files: Vec<(String, Vec<u8>)>) -> Result<Self, Error> {
        Setup { command: command.into(), ..Setup::default() }.into_case(files)
    }

    /// Only the files, as they are: for writing out a result that was reduced elsewhere.
    pub fn verbatim(files: BTreeMap<PathBuf, Vec<u8>>) -> Self {
        let files = files.into_iter().map(|(path, bytes)| File { path, role: support(&bytes), bytes: bytes.into() });
        Self { command: String::new(), workdir: PathBuf::new(), files: files.collect() }
    }

    /// If `line` only names the script that clang wrote when it crashed, that script's command.
    fn take_crash_script(&mut self, line: &str) -> Option<String> {
        let [step] = &shell::parse(line)?[..] else { return None };
        let (name, before) = step.words.split_last()?;
        let is_run = before.iter().all(|word| word.text == "sh" || word.text == "bash");
        let path = normalize(&self.workdir.join(&name.text));
        let script = self.file(&path).filter(|file| is_run && file.bytes.contains_str("# Crash reproducer for "))?;
        let folder = Path::new(".").join(Path::new(&name.text).parent()?);
        let line = format!("cd {} && {}", shell::quote(folder.to_str()?), cc1_line(&script.bytes)?.trim());
        self.files.retain(|file| file.path != path);
        Some(line)
    }

    /// An archive of a folder has all files under that folder's name, which the command may not know of.
    fn enter_top_folder(&mut self, line: &str) {
        let folders = self.files.iter().filter_map(|file| Some(file.path.parent()?.to_owned()));
        let shared = folders.reduce(|a, b| common_ancestor(&a, &b)).unwrap_or_default();
        let top = PathBuf::from_iter(shared.iter().take(1));
        let finds_file =
            |folder: &Path| mentions(line, folder).iter().any(|it| self.file(&normalize(&it.joined())).is_some());
        if self.workdir.as_os_str().is_empty() && !finds_file(&self.workdir) && finds_file(&top) {
            self.workdir = top;
        }
    }

    /// An absolute include means the uploaded file that has most of its path.
    fn adopt_includes(&mut self) {
        let paths: Vec<_> = self.files.iter().map(|file| file.path.clone()).collect();
        for file in &mut self.files {
            let own = file.path.clone();
            make_relative(file, |name| {
                let name = Some(normalize(name)).filter(|name| !(is_installed(name) && name.exists()))?;
                let found = paths.iter().filter(|path| **path != own && name.ends_with(path));
                found.max_by_key(|path| path.components().count()).cloned()
            });
        }
    }

    /// Takes on a line whose paths may be those of the sender's machine.
    fn adopt(&mut self, line: &str) {
        let (start, line) = split_folder(line);
        let start = normalize(&self.workdir.join(start));
        let root = self.senders_root(&mentions(line, &start));
        let inside = |path: &Path| {
            let path = normalize(path);
            let under_root = path.strip_prefix(&root).ok().filter(|_| root.parent().is_some());
            let path = under_root.unwrap_or(&path);
            is_below(path).then(|| path.to_owned())
        };
        self.command = line.into();
        self.workdir = inside(&start).unwrap_or_default();
        let expanded = self.expanded_command();
        let place = |mention: &Mention| {
            inside(&mention.joined()).or_else(|| self.header_folder(mention)).map_or(Place::Unknown, Place::Inside)
        };
        let (command, folders) = relocate(&expanded, &start, &self.workdir, &place);
        let sources = mentions(&command, &self.workdir).into_iter().filter(Mention::is_source);
        let sources: Vec<_> = sources.map(|source| normalize(&source.joined())).collect();
        for file in self.files.iter_mut().filter(|file| sources.contains(&file.path)) {
            file.role = Role::Reduce;
        }
        if command != expanded {
            self.command = command;
        }
        self.keep_folders(folders);
    }

    /// The uploaded folder that has most of the path of a header folder on the sender's machine.
    fn header_folder(&self, mention: &Mention) -> Option<PathBuf> {
        let is_searched = matches!(mention.purpose, Purpose::Includes | Purpose::SystemIncludes);
        let path = Some(normalize(&mention.joined())).filter(|path| is_searched && !is_installed(path))?;
        let ends = (1..path.components().count()).map(|skipped| PathBuf::from_iter(path.components().skip(skipped)));
        ends.filter(|end| is_below(end)).find(|end| self.has_folder(end))
    }

    /// What the command puts before the path of an uploaded source.
    fn senders_root(&self, mentions: &[Mention]) -> PathBuf {
        let roots = mentions.iter().filter(|mention| mention.is_source()).flat_map(|mention| {
            let path = normalize(&mention.joined());
            let files = self.files.iter().filter(|file| path.ends_with(&file.path));
            let roots = files.filter_map(|file| path.ancestors().nth(file.path.components().count()));
            roots.map(Path::to_owned).collect::<Vec<_>>()
        });
        roots.min_by_key(|root| root.components().count()).unwrap_or_default()
    }
}

/// The files by their paths, if they are within the limits and stay in their folder.
pub fn by_path(files: Vec<(String, Vec<u8>)>) -> Result<BTreeMap<PathBuf, Vec<u8>>, Error> {
    limits::check_files(files.len(), files.iter().map(|(_, bytes)| bytes.len()).sum())?;
    let clash = |path: &Path| {
        Error::bad_input(format!("The upload uses the path {path:?} twice."), "Give each file its own relative path.")
    };
    let mut checked = BTreeMap::new();
    for (name, bytes) in files {
        let path = inside_path(&name)?;
        if checked.insert(path.clone(), bytes).is_some() {
            return Err(clash(&path));
        }
    }
    let mut folders = checked.keys().flat_map(|path| path.ancestors().skip(1));
    match folders.find(|folder| checked.contains_key(*folder)) {
        Some(path) => Err(clash(path)),
        None => Ok(checked),
    }
}

/// `name` as a path that cannot leave the folder that it is relative to.
pub fn inside_path(name: &str) -> Result<PathBuf, Error> {
    let refuse = |problem: &str| {
        let shown: String = name.chars().take(200).collect();
        Error::bad_input(
            format!("The file name {shown:?} {problem}."),
            "Name each file by its path under the project's folder, such as src/kernel.cu.",
        )
    };
    let slashed = name.replace('\\', "/");
    let mut path = PathBuf::new();
    for component in Path::new(&slashed).components() {
        match component {
            Component::Normal(part) if part.len() > MAX_NAME_BYTES => {
                return Err(refuse("is too long"));
            }
            Component::Normal(part) => path.push(part),
            Component::CurDir => {}
            _ => return Err(refuse("leaves its folder")),
        }
    }
    match path.as_os_str().len() {
        0 => Err(refuse("is empty")),
        length if length > MAX_PATH_BYTES => Err(refuse("is too long")),
        _ if name.contains(char::is_control) => Err(refuse("holds a control character")),
        _ => Ok(path),
    }
}
