//! A case from files that came with their names, not from a folder.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};

use super::{Case, File, Role, limits};
use crate::engine::Error;

/// Linux's NAME_MAX, and a length that leaves room under PATH_MAX for the scratch folder.
const MAX_NAME_BYTES: usize = 255;
const MAX_PATH_BYTES: usize = 1024;

impl Case {
    /// `files` are relative paths with their contents. Runs nothing and parses no source.
    pub fn from_upload(command: &str, files: Vec<(String, Vec<u8>)>) -> Result<Self, Error> {
        limits::check_command(command)?;
        limits::check_files(
            files.len(),
            files.iter().map(|(_, bytes)| bytes.len()).sum(),
        )?;
        if files.iter().all(|(_, bytes)| bytes.is_empty()) {
            return Err(Error::bad_input(
                "The upload is empty.",
                "Attach the source file that crashes the compiler.",
            ));
        }
        let files = by_path(files)?.into_iter().map(|(path, bytes)| File {
            path,
            bytes: bytes.into(),
            role: Role::Reduce,
        });
        Ok(Self {
            command: command.into(),
            workdir: PathBuf::new(),
            files: files.collect(),
        })
    }
}

fn by_path(files: Vec<(String, Vec<u8>)>) -> Result<BTreeMap<PathBuf, Vec<u8>>, Error> {
    let clash = |path: &Path| {
        Error::bad_input(
            format!("The upload uses the path {path:?} twice."),
            "Give each file its own relative path.",
        )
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
