//! Which of the paths in a command are the project's, and which are the machine's.

use std::fs;
use std::path::{Path, PathBuf};

use super::gather::Gathered;
use super::project::Project;
use crate::case::paths::{common_ancestor, normalize};
use crate::case::{Case, Role, has_shebang};
use crate::command::arguments::Purpose;
use crate::command::mentions::{Mention, mentions, products};
use crate::command::places::{is_installed, is_program, is_script};
use crate::error::Error;

/// Reads the files that `line` names when it runs in `start`. `named` are relative to `here`.
pub fn gather(line: &str, start: &Path, here: &Path, named: &[PathBuf]) -> Result<(Gathered, Project), Error> {
    let mut gathered = Gathered::default();
    for path in named {
        let path = if path.is_absolute() { with_real_folder(path) } else { here.join(path) };
        gathered.add(&path, true)?;
    }
    let reduce = named.is_empty();
    let mut found = mentions(line, start);
    let products = products(&found);
    found.retain(|mention| !products.contains(&normalize(&mention.joined())));
    for source in found.iter().filter(|mention| mention.is_source() && resolve(mention).is_file()) {
        gathered.add(&resolve(source), reduce)?;
    }
    let mut homes: Vec<_> =
        gathered.files.keys().filter_map(|path| path.parent()).chain([start]).map(Path::to_owned).collect();
    let mut folders = Vec::new();
    for mention in found.iter().filter(|mention| is_of_project(mention, &homes)) {
        let path = resolve(mention);
        match mention.purpose {
            Purpose::Includes | Purpose::SystemIncludes | Purpose::Modules => folders.push(normalize(&path)),
            Purpose::Operand | Purpose::Other if is_plain_folder(&path) && is_near(&normalize(&path), &homes) => {
                folders.push(normalize(&path))
            }
            Purpose::ForcedInclude if path.is_file() => gathered.add(&path, reduce)?,
            Purpose::Program if is_script(&path) && !is_program(&path) => gathered.add(&path, false)?,
            Purpose::Operand | Purpose::Other | Purpose::Response if path.is_file() && !is_program(&path) => {
                gathered.add(&path, false)?
            }
            _ => {}
        }
    }
    homes.push(here.into());
    Ok((gathered, Project { homes, named: folders }))
}

/// One of modules or data, as opposed to an SDK or a library's, which is used where it is.
fn is_plain_folder(path: &Path) -> bool {
    let is_of_toolchain = |name: &str| ["bin", "usr", "lib"].contains(&name) || name.contains(".so");
    fs::read_dir(path)
        .is_ok_and(|entries| !entries.flatten().any(|it| is_of_toolchain(&it.file_name().to_string_lossy())))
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
            let is_script = has_shebang(&file.bytes) || file.path.extension().is_some_and(|it| it == "sh");
            if !is_script && !file.bytes.contains(&0) {
                file.role = Role::Reduce;
            }
        }
    }
}
