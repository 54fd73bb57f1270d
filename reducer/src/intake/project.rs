//! Which of the files that a run read are the project's, and so travel with its case.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::gather::Gathered;
use super::includes::includes;
use super::inputs::{is_near, with_real_folder};
use crate::case::paths::{common_ancestor, is_hidden, normalize};
use crate::command::language::Language;
use crate::command::{is_installed, is_source, pytest};
use crate::error::Error;

/// A file that a run read.
#[derive(Clone)]
pub struct Input {
    /// Absolute, and may hold `..`.
    pub path: PathBuf,
    /// The run came to it from its own folder, and so will miss it in a copy that lacks it.
    pub is_relative: bool,
}

pub struct Project {
    /// The folders of the user, of the command and of its sources.
    pub homes: Vec<PathBuf>,
    /// The folders of the project that the command names.
    pub named: Vec<PathBuf>,
}

impl Project {
    /// Adds the inputs that travel. Returns those that do not, and that a copy will miss.
    pub fn add_inputs(
        mut self,
        gathered: &mut Gathered,
        inputs: &[Input],
        reduce: bool,
    ) -> Result<Vec<PathBuf>, Error> {
        let frameworks = built_packages(inputs);
        let mut waiting =
            Vec::from_iter(inputs.iter().filter(|it| !frameworks.iter().any(|top| it.path.starts_with(top))));
        let checkout = self.checkout();
        let (mut included, mut included_folders) = (BTreeSet::new(), Vec::new());
        self.named.extend(Vec::from_iter(self.named.iter().filter_map(|folder| folder.canonicalize().ok())));
        loop {
            let is_own = |input: &mut &Input| {
                // A link gives its target no way around the rules.
                let real = Input { path: input.path.canonicalize().unwrap_or(input.path.clone()), ..**input };
                [input, &real].iter().all(|it| self.holds(it, checkout.as_deref(), &included_folders))
            };
            for input in Vec::from_iter(waiting.extract_if(.., is_own)) {
                gathered.add(&input.path, reduce && is_source(&input.path) && !is_installed_package(&input.path))?;
            }
            // An absolute `#include` is to become relative, so it leads to a folder as `-I` does.
            let names =
                Vec::from_iter(gathered.files.values().flat_map(|file| includes(&file.bytes)).map(PathBuf::from));
            let new = names.into_iter().filter(|name| included.insert(name.clone()) && name.is_absolute());
            let folders = new.filter_map(|name| Some(normalize(&with_real_folder(&name)).parent()?.to_owned()));
            let folders = Vec::from_iter(folders.filter(|folder| self.is_around(folder, checkout.as_deref())));
            if folders.is_empty() {
                break;
            }
            included_folders.extend(folders);
        }
        if reduce {
            gathered.reduce_headers(&included);
        }
        let missed = waiting.into_iter().filter(|input| input.is_relative || included.contains(&input.path));
        let missed = missed.map(|input| normalize(&input.path));
        Ok(missed.filter(|path| !gathered.files.contains_key(path)).collect())
    }

    /// Absolute includes lead to the `included` folders.
    fn holds(&self, input: &Input, checkout: Option<&Path>, included: &[PathBuf]) -> bool {
        let path = normalize(&input.path);
        let is_under = |folders: &[PathBuf]| folders.iter().any(|folder| path.starts_with(folder) && is_narrow(folder));
        // A checkout says where the project ends. Without one, only code counts beyond its folders.
        let is_code = is_source(&path) || pytest::is_settings(&path);
        let is_reached = is_under(&self.homes)
            || self.homes.iter().any(|home| path.parent() == Some(home))
            || checkout.map_or(is_code && is_near(&path, &self.homes), |top| path.starts_with(top));
        let known = self.homes.iter().chain(&self.named).map(|folder| common_ancestor(folder, &path));
        let rest = known.filter_map(|folder| path.strip_prefix(folder).ok()).min_by_key(|rest| rest.as_os_str().len());
        let is_named = self.named.iter().chain(included).any(|folder| path.starts_with(folder));
        ((input.is_relative && (is_reached || is_code && checkout.is_none()))
            || (is_named && (input.is_relative || !is_installed_package(&path))))
            && !rest.is_some_and(is_hidden)
    }

    fn is_around(&self, folder: &Path, checkout: Option<&Path>) -> bool {
        let is_at_home = self.homes.iter().any(|home| folder.starts_with(home) && is_narrow(home));
        is_at_home || checkout.map_or(is_near(folder, &self.homes), |top| folder.starts_with(top))
    }

    /// The top of the outermost one that a home is in.
    fn checkout(&self) -> Option<PathBuf> {
        let is_top =
            |folder: &&Path| is_narrow(folder) && [".git", ".hg", ".jj"].iter().any(|name| folder.join(name).exists());
        self.homes.iter().flat_map(|home| home.ancestors().filter(is_top)).min().map(PathBuf::from)
    }
}

/// Not `/`, `/tmp` or the user's home, which hold much besides a project.
fn is_narrow(folder: &Path) -> bool {
    folder.components().count() > 2 && std::env::home_dir().is_none_or(|home| home != folder)
        || folder.components().count() == 2
            && !["/tmp", "/home", "/root"].iter().any(|wide| folder == *wide)
            && !is_installed(folder)
}

fn is_installed_package(path: &Path) -> bool {
    Language::named_by(path) != Some(Language::C) && path.iter().any(|part| part == "site-packages")
}

/// Python packages with compiled modules are frameworks that were built here. They are used where they are installed.
fn built_packages(inputs: &[Input]) -> BTreeSet<&Path> {
    let libraries = inputs.iter().map(|input| &input.path).filter(|path| path.extension().is_some_and(|it| it == "so"));
    libraries.filter_map(|path| path.ancestors().filter(|folder| folder.join("__init__.py").is_file()).last()).collect()
}
