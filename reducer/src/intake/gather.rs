//! Reads the files that a command needs from the disk, following their includes.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use bstr::ByteSlice;

use super::includes::{Include, includes};
use super::inputs::{is_near, with_real_folder};
use crate::case::paths::{normalize, relative};
use crate::case::{File, Role, limits};
use crate::command::is_installed;
use crate::error::{Error, ErrorKind};
use crate::syntax;
use crate::syntax::imports::{imports, module_files};
use crate::syntax::language::Language;

/// How many folder entries are looked at for the target of an `#include MACRO`.
const MAX_GUESSED_ENTRIES: usize = 20_000;

#[derive(Default)]
pub struct Gathered {
    /// By their normal absolute paths.
    pub files: BTreeMap<PathBuf, File>,
    /// Those that a path passes through on its way to `..`.
    pub folders: BTreeSet<PathBuf>,
    pub include_folders: Vec<PathBuf>,
    /// Those outside the project. Their headers stay where they are, but may include the project's.
    pub library_folders: Vec<PathBuf>,
    /// Those of the command and of its sources.
    pub homes: Vec<PathBuf>,
    /// Python's search path: that of the command, and the script's folder.
    pub module_folders: Vec<PathBuf>,
    /// Whether each package that was met has compiled modules.
    is_native: BTreeMap<PathBuf, bool>,
    library_headers: BTreeSet<PathBuf>,
    /// The headers that the command's folders were searched for.
    searched: BTreeSet<PathBuf>,
    first_path_of: BTreeMap<PathBuf, PathBuf>,
    unscanned: Vec<(PathBuf, Arc<[u8]>)>,
    bytes: usize,
}

impl Gathered {
    /// Adds a file unless it is there. `path` is absolute, and may pass through links.
    pub fn add(&mut self, path: &Path, reduce: bool) -> Result<(), Error> {
        let key = normalize(path);
        let unreadable = |error: std::io::Error| {
            let cause = format!("Cannot read {}: {error}.", key.display());
            Error::new(ErrorKind::BadInput, cause, "Check the path, and run Pith in the folder where the command runs.")
        };
        self.folders
            .extend(path.ancestors().filter(|part| part.ends_with("..")).filter_map(Path::parent).map(normalize));
        if self.files.contains_key(&key) {
            return Ok(());
        }
        let metadata = fs::metadata(path).map_err(unreadable)?;
        if !metadata.is_file() {
            return Err(unreadable(std::io::Error::other("not a regular file")));
        }
        self.bytes = self.bytes.saturating_add(metadata.len().try_into().unwrap_or(usize::MAX));
        limits::check_files(self.files.len() + 1, self.bytes)?;
        let first = self.first_path_of.entry(path.canonicalize().map_err(unreadable)?).or_insert(key.clone());
        let mut bytes: Arc<[u8]> = fs::read(path).map_err(unreadable)?.into();
        if *first != key && bytes.contains_str("pragma once") {
            // Two copies of a linked header would each be included once.
            let target = relative(key.parent().unwrap_or(&key), first);
            bytes = format!("#include \"{}\"\n", target.display()).into_bytes().into();
        }
        let executable = metadata.permissions().mode() & 0o111 != 0;
        let role = if reduce { Role::Reduce } else { Role::Support { executable } };
        self.unscanned.push((path.into(), bytes.clone()));
        self.files.insert(key.clone(), File { path: key, bytes, role });
        Ok(())
    }

    /// Adds each header that `name` could mean to a file in `folder`.
    pub fn add_header(&mut self, name: &Path, folder: &Path, reduce: bool) -> Result<(), Error> {
        if name.is_absolute() {
            let path = with_real_folder(name);
            let is_own = path.is_file() && (is_near(&path, &self.homes) || !is_installed(&path));
            return if is_own { self.add(&path, reduce) } else { Ok(()) };
        }
        let is_new = self.searched.insert(name.into());
        let is_library = self.library_folders.iter().any(|library| folder.starts_with(library));
        let places = |has_folder: bool, folders: &[PathBuf]| -> Vec<_> {
            let folders = folders.iter().map(PathBuf::as_path).filter(|_| is_new);
            let paths = has_folder.then_some(folder).into_iter().chain(folders).map(|folder| folder.join(name));
            paths.filter(|path| path.is_file()).collect()
        };
        let in_libraries =
            if self.include_folders.is_empty() { Vec::new() } else { places(is_library, &self.library_folders) };
        let found = places(!is_library, &self.include_folders);
        for path in in_libraries.iter().map(|path| normalize(path)) {
            if self.library_headers.insert(path.clone())
                && let Ok(bytes) = fs::read(&path)
            {
                self.unscanned.push((path, bytes.into()));
            }
        }
        found.iter().try_for_each(|path| self.add(path, reduce))
    }

    /// Adds the headers of all files so far, and theirs in turn.
    pub fn follow_includes(&mut self, command: &str, reduce: bool) -> Result<(), Error> {
        let mut guessed_from = BTreeSet::new();
        while let Some((path, bytes)) = self.unscanned.pop() {
            let folder = path.parent().unwrap_or(&path);
            if Language::named_by(&path) == Some(Language::Python) {
                self.add_modules(&bytes, folder, reduce)?;
            }
            for include in includes(&bytes) {
                match include {
                    Include::Named(name) => self.add_header(name, folder, reduce && !is_data(name))?,
                    Include::Computed
                        if !self.library_headers.contains(&path) && guessed_from.insert(folder.to_owned()) =>
                    {
                        self.guess_headers(folder, command, reduce)?;
                    }
                    Include::Computed => {}
                }
            }
        }
        Ok(())
    }

    /// Adds the local modules that a Python source in `folder` imports.
    fn add_modules(&mut self, source: &[u8], folder: &Path, reduce: bool) -> Result<(), Error> {
        let folders: Vec<_> = self.module_folders.iter().cloned().chain([folder.into()]).collect();
        for name in imports(source).iter().flat_map(|module| module_files(module)) {
            for folder in folders.iter().filter(|folder| folder.join(&name).is_file()) {
                let package = name.iter().next().filter(|first| *first != "..").map(|first| folder.join(first));
                if !package.is_some_and(|package| self.is_native(package)) {
                    self.add(&folder.join(&name), reduce)?;
                }
            }
        }
        Ok(())
    }

    /// Such a package is a framework that was built here. A copy of its sources alone would not load.
    fn is_native(&mut self, package: PathBuf) -> bool {
        *self.is_native.entry(package).or_insert_with_key(|package| {
            let mut entries = walkdir::WalkDir::new(package).into_iter().flatten().take(MAX_GUESSED_ENTRIES);
            entries.any(|entry| entry.path().extension().is_some_and(|extension| extension == "so"))
        })
    }

    /// A macro can only name a header whose stem the command or some `#define` spells.
    fn guess_headers(&mut self, folder: &Path, command: &str, reduce: bool) -> Result<(), Error> {
        let lines =
            self.files.values().flat_map(|file| file.bytes.lines()).filter(|line| line.trim_start().starts_with(b"#"));
        let spelled: BTreeSet<Vec<u8>> = (lines.chain([command.as_bytes()]))
            .flat_map(|line| line.split(|&byte| !syntax::is_word_byte(byte)))
            .map(<[u8]>::to_vec)
            .collect();
        let roots = [folder].into_iter().chain(self.include_folders.iter().map(PathBuf::as_path));
        let entries =
            roots.flat_map(|root| walkdir::WalkDir::new(root).into_iter().flatten().take(MAX_GUESSED_ENTRIES));
        let is_spelled = |path: &Path| {
            let stem = path.file_stem().unwrap_or_default().as_encoded_bytes();
            stem.split(|&byte| !syntax::is_word_byte(byte)).all(|word| spelled.contains(word))
        };
        let headers: Vec<_> = (entries.map(walkdir::DirEntry::into_path))
            .filter(|path| syntax::is_source(path) && is_spelled(path) && path.is_file())
            .collect();
        headers.iter().try_for_each(|path| self.add(path, reduce))
    }
}

/// What `#embed` takes in.
fn is_data(name: &Path) -> bool {
    name.extension().is_some_and(|extension| ["bin", "dat", "png", "spv"].iter().any(|data| extension == *data))
}
