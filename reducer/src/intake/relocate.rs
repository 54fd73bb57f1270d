//! Rewrites a command so that it runs on a copy of its files, wherever that is.

use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};

use crate::case::paths::{normalize, relative};
use crate::case::{Case, File};
use crate::command::arguments::Purpose;
use crate::command::mentions::{Mention, edited, mentions, products};

pub(super) enum Place {
    /// Relative to the case's root.
    Inside(PathBuf),
    /// A toolchain or a library, by its absolute path.
    Outside(PathBuf),
    /// Nothing that exists, or no path at all.
    Unknown,
}

/// `line` ran in `start`, and is to run in the case's `workdir`. Also returns the folders that it
/// needs to find there.
pub(super) fn relocate(
    line: &str,
    start: &Path,
    workdir: &Path,
    place: &dyn Fn(&Mention) -> Place,
) -> (String, BTreeSet<PathBuf>) {
    let (mut edits, mut folders, mut moved_outputs) = (Vec::new(), BTreeSet::new(), BTreeSet::new());
    let mentions = mentions(line, start);
    let products = products(&mentions);
    let has_library = |folder: &Path| {
        products.iter().any(|path| path.parent() == Some(folder) && path.extension().is_some_and(|it| it == "a"))
    };
    for mention in mentions {
        let here = normalize(&workdir.join(relative(start, &mention.folder)));
        let target = normalize(&mention.joined());
        let path = match place(&mention) {
            _ if target.starts_with("/dev") => continue,
            // An earlier step makes a library there.
            _ if mention.flag == "-L" && mention.path.is_relative() && has_library(&target) => continue,
            Place::Inside(inside) if !moved_outputs.contains(&target) => {
                match mention.purpose {
                    Purpose::Output => folders.extend(inside.parent().map(Path::to_owned)),
                    Purpose::Folder => folders.extend([inside.clone()]),
                    _ => {}
                }
                relative(&here, &inside)
            }
            _ if mention.purpose == Purpose::Output || moved_outputs.contains(&target) => {
                let name = target.file_name().unwrap_or("out".as_ref()).into();
                moved_outputs.insert(target);
                name
            }
            Place::Outside(absolute) if mention.path.is_relative() && !products.contains(&target) => absolute,
            _ => continue,
        };
        let written = mention.path.components().filter(|part| *part != Component::CurDir);
        if !written.eq(normalize(&path).components()) {
            edits.push(mention.replaced_by(&path));
        }
    }
    (edited(line, edits), folders)
}

/// Those that `path` passes through on its way to `..`. They must exist, though nothing in them is read.
pub(super) fn folders_passed(path: &Path) -> impl Iterator<Item = PathBuf> {
    path.ancestors().filter(|part| part.ends_with("..")).filter_map(Path::parent).map(normalize)
}

impl Case {
    pub(super) fn has_folder(&self, folder: &Path) -> bool {
        self.files.iter().any(|file| file.path.starts_with(folder))
    }

    /// Makes sure that each of `folders` exists when the command runs.
    pub(super) fn keep_folders(&mut self, folders: impl IntoIterator<Item = PathBuf>) {
        for folder in folders {
            let is_there = |file: &File| file.path.starts_with(&folder) || folder.starts_with(&file.path);
            if !self.workdir.starts_with(&folder) && !self.files.iter().any(is_there) {
                self.files.push(File::placeholder(&folder));
            }
        }
    }
}
