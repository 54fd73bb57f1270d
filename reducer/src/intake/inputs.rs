//! Which of the paths in a command are the project's, and which are the machine's.

use std::fs;
use std::path::{Path, PathBuf};

use super::gather::Gathered;
use crate::case::paths::{common_ancestor, normalize};
use crate::case::{Case, Role};
use crate::command::arguments::Purpose;
use crate::command::mentions::{Mention, mentions, products};
use crate::command::places::{is_installed, is_program, is_script};
use crate::command::pytest;
use crate::command::shell;
use crate::error::Error;

/// Reads what `line` needs when it runs in `start`. `named` are relative to `here`.
pub fn gather(line: &str, start: &Path, here: &Path, named: &[PathBuf]) -> Result<Gathered, Error> {
    let mut gathered = Gathered::default();
    for path in named {
        let path = if path.is_absolute() { with_real_folder(path) } else { here.join(path) };
        gathered.add(&path, true)?;
    }
    let reduce = named.is_empty();
    let mut found = mentions(line, start);
    found.extend(found.iter().flat_map(script_mentions).collect::<Vec<_>>());
    let products = products(&found);
    found.retain(|mention| !products.contains(&normalize(&mention.joined())));
    for source in found.iter().filter(|mention| mention.is_source() && resolve(mention).is_file()) {
        gathered.add(&resolve(source), reduce)?;
    }
    let homes: Vec<_> =
        gathered.files.keys().filter_map(|path| path.parent()).chain([start]).map(Path::to_owned).collect();
    let is_searched = |mention: &&Mention| matches!(mention.purpose, Purpose::Includes | Purpose::SystemIncludes);
    gathered.library_folders =
        found.iter().filter(is_searched).filter(|mention| !is_of_project(mention, &homes)).map(resolve).collect();
    found.retain(|mention| is_of_project(mention, &homes));
    gathered.include_folders = found.iter().filter(is_searched).map(resolve).collect();
    gathered.homes = homes;
    for mention in &found {
        let path = resolve(mention);
        match mention.purpose {
            Purpose::ForcedInclude if path.is_file() => gathered.add(&path, reduce)?,
            Purpose::ForcedInclude => gathered.add_header(&mention.path, &mention.folder, reduce)?,
            Purpose::Program if is_script(&path) && !is_program(&path) => gathered.add(&path, false)?,
            Purpose::Operand | Purpose::Other | Purpose::Response if path.is_file() && !is_program(&path) => {
                gathered.add(&path, false)?
            }
            _ => {}
        }
    }
    for library in libraries(line, &found, &gathered) {
        gathered.add(&library, false)?;
    }
    gathered.module_folders = found.iter().filter(|it| it.purpose == Purpose::Modules).map(resolve).collect();
    let scripts: Vec<_> =
        gathered.files.keys().filter(|path| path.extension().is_some_and(|it| it == "py")).cloned().collect();
    gathered.module_folders.extend(scripts.iter().filter_map(|script| script.parent()).map(Path::to_owned));
    for test in scripts.iter().filter(|_| pytest::is_in(line)) {
        let around = pytest::surroundings(test, start);
        around.modules.iter().try_for_each(|path| gathered.add(path, reduce))?;
        around.settings.iter().try_for_each(|path| gathered.add(path, false))?;
        gathered.module_folders.extend(around.folders);
    }
    gathered.follow_includes(line, reduce)?;
    Ok(gathered)
}

/// What `-l` finds in a folder that is to be copied. Other folders are used where they are.
fn libraries(line: &str, found: &[Mention], gathered: &Gathered) -> Vec<PathBuf> {
    let words = shell::skim(line).into_iter().flat_map(|step| step.words);
    let starts: Vec<_> = words.filter_map(|word| Some(format!("lib{}.", word.text.strip_prefix("-l")?))).collect();
    let folders = found.iter().filter(|it| it.purpose == Purpose::Other).map(|it| normalize(&resolve(it)));
    let copied = folders.filter(|folder| !starts.is_empty() && gathered.files.keys().any(|it| it.starts_with(folder)));
    let is_linked = |name: &str| {
        let kind = starts.iter().find_map(|start| name.strip_prefix(start));
        kind.is_some_and(|kind| matches!(kind.split('.').next(), Some("a" | "so")))
    };
    let entries = copied.flat_map(fs::read_dir).flatten().flatten();
    entries.filter(|entry| is_linked(&entry.file_name().to_string_lossy())).map(|entry| entry.path()).collect()
}

/// What a wrapper script of the project mentions. It runs in the same folder.
fn script_mentions(mention: &Mention) -> Vec<Mention> {
    let path = mention.joined();
    let is_run = match mention.purpose {
        Purpose::Program => is_script(&path),
        _ => path.extension().is_some_and(|extension| extension == "sh"),
    };
    let text =
        if is_run && mention.path.is_relative() { fs::read_to_string(path).unwrap_or_default() } else { String::new() };
    mentions(&text, &mention.folder).into_iter().filter(|inner| inner.path.is_relative()).collect()
}

/// `homes` are the folders of the command and of its sources.
fn is_of_project(mention: &Mention, homes: &[PathBuf]) -> bool {
    let path = normalize(&resolve(mention));
    let is_own_kind = !matches!(mention.purpose, Purpose::SystemIncludes | Purpose::Program);
    mention.path.is_relative() || is_near(&path, homes) || (is_own_kind && !is_installed(&path))
}

pub fn is_near(path: &Path, homes: &[PathBuf]) -> bool {
    homes.iter().any(|home| {
        // Two things under /usr/local or in one home folder are not one project for that.
        let shared = common_ancestor(home, path).components().count();
        (shared > 3 || (shared == 3 && !path.starts_with("/usr") && !path.starts_with("/home")))
            && is_installed(home) == is_installed(path)
    })
}

/// The current folder is known by its real path, so an absolute path has to be too.
pub fn resolve(mention: &Mention) -> PathBuf {
    match mention.path.is_absolute() {
        true if mention.path.is_dir() => mention.path.canonicalize().unwrap_or_else(|_| mention.joined()),
        true => with_real_folder(&mention.path),
        false => mention.joined(),
    }
}

pub fn with_real_folder(path: &Path) -> PathBuf {
    let real = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
    real().unwrap_or_else(|| path.into())
}

impl Case {
    /// With no source in a known language, the text files that an installed tool is given are what it reads.
    pub(super) fn fall_back_on_text(&mut self) {
        let mentions = mentions(&self.expanded_command(), &self.workdir);
        if self.reducible().next().is_some()
            || mentions.iter().any(|it| it.purpose == Purpose::Program && it.path.is_relative())
        {
            return;
        }
        let operands: Vec<_> =
            mentions.iter().filter(|it| it.purpose == Purpose::Operand).map(|it| normalize(&it.joined())).collect();
        for file in self.files.iter_mut().filter(|file| operands.contains(&file.path)) {
            let is_script = file.bytes.starts_with(b"#!") || file.path.extension().is_some_and(|it| it == "sh");
            if !is_script && !file.bytes.contains(&0) {
                file.role = Role::Reduce;
            }
        }
    }
}
