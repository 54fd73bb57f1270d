//! A case from files that came with their names, not from a folder.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};

use bstr::ByteSlice;

use super::discover::cc1_line;
use super::includes::make_relative;
use super::inputs::is_installed;
use super::mentions::{Mention, mentions, split_folder};
use super::paths::normalize;
use super::relocate::{Place, relocate};
use super::{Case, File, Role, limits, paste};
use crate::engine::Error;
use crate::shell;

/// Linux's NAME_MAX, and a length that leaves room under PATH_MAX for the scratch folder.
const MAX_NAME_BYTES: usize = 255;
const MAX_PATH_BYTES: usize = 1024;

impl Case {
    /// `files` are relative paths with their contents. Runs nothing and parses no source.
    pub fn from_upload(command: &str, files: Vec<(String, Vec<u8>)>) -> Result<Self, Error> {
        let files = check_upload(command, files)?.into_iter().map(|(path, bytes)| {
            let executable = bytes.starts_with(b"#!") || bytes.starts_with(b"\x7fELF");
            let role = if crate::syntax::is_source(&path) { Role::Reduce } else { Role::Support { executable } };
            File { path, bytes: bytes.into(), role }
        });
        let mut case = Self { command: String::new(), workdir: PathBuf::new(), files: files.collect() };
        let line = paste::clean(command)?;
        let line = case.take_crash_script(&line).unwrap_or(line);
        case.adopt(&line);
        case.adopt_includes();
        case.fall_back_on_text();
        case.check()?;
        Ok(case)
    }

    /// If `line` only names the script that clang wrote when it crashed, that script's command.
    fn take_crash_script(&mut self, line: &str) -> Option<String> {
        let [step] = &shell::parse(line)?[..] else { return None };
        let (name, before) = step.words.split_last()?;
        let is_run = before.iter().all(|word| word.text == "sh" || word.text == "bash");
        let path = normalize(name.text.as_ref());
        let script = self.file(&path).filter(|file| is_run && file.bytes.contains_str("# Crash reproducer for "))?;
        let folder = Path::new(".").join(path.parent()?);
        let line = format!("cd {} && {}", shell::quote(folder.to_str()?), cc1_line(&script.bytes)?.trim());
        self.files.retain(|file| file.path != path);
        Some(line)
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
        let start = normalize(&start);
        let root = self.senders_root(&mentions(line, &start));
        let inside = |path: &Path| {
            let path = normalize(path);
            let under_root = path.strip_prefix(&root).ok().filter(|_| root.parent().is_some());
            let path = under_root.unwrap_or(&path);
            path.components().all(|part| matches!(part, Component::Normal(_))).then(|| path.to_owned())
        };
        self.command = line.into();
        self.workdir = inside(&start).unwrap_or_default();
        let expanded = self.expanded_command();
        let place = |mention: &Mention| inside(&mention.joined()).map_or(Place::Unknown, Place::Inside);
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

/// The files by their paths, if the upload is within the limits and stays in its folder.
pub fn check_upload(command: &str, files: Vec<(String, Vec<u8>)>) -> Result<BTreeMap<PathBuf, Vec<u8>>, Error> {
    paste::clean(command)?;
    limits::check_files(files.len(), files.iter().map(|(_, bytes)| bytes.len()).sum())?;
    if files.iter().all(|(_, bytes)| bytes.is_empty()) {
        return Err(Error::bad_input("The upload is empty.", "Attach the source file that crashes the compiler."));
    }
    by_path(files)
}

fn by_path(files: Vec<(String, Vec<u8>)>) -> Result<BTreeMap<PathBuf, Vec<u8>>, Error> {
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

fn inside_path(name: &str) -> Result<PathBuf, Error> {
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
