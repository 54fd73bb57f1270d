//! A Python interpreter with its standard library and the packages that it can import.

use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use pith_reducer::case::paths::relative;
use serde::Deserialize;

use super::contents::Item;
use super::{Contents, mirrored};

const DESCRIBE: &str = include_str!("describe.py");

#[derive(Deserialize)]
struct Description {
    executable: PathBuf,
    standard: Vec<PathBuf>,
    packages: Vec<PathBuf>,
    search_path: Vec<PathBuf>,
}

/// Returns the real interpreter, which finds its standard library from where it is.
pub fn add(contents: &mut Contents, interpreter: &Path) -> Result<PathBuf> {
    let cannot = || format!("cannot ask {} for its packages", interpreter.display());
    let answer = Command::new(interpreter).args(["-B", "-c", DESCRIBE]).output().with_context(cannot)?;
    ensure!(answer.status.success(), "{}: {}", cannot(), String::from_utf8_lossy(&answer.stderr));
    let line = answer.stdout.rsplit(|&byte| byte == b'\n').nth(1).unwrap_or_default();
    let Description { executable, standard, packages, search_path } =
        serde_json::from_slice(line).with_context(cannot)?;
    let library = standard.first().with_context(cannot)?;
    let is_unused = |path: &Path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let is_extra =
            ["test", "idlelib", "ensurepip", "site-packages", "dist-packages", "sitecustomize.py"].contains(&&*name);
        (path.parent() == Some(library) && (is_extra || name.starts_with("config-")))
            || name.starts_with("sitecustomize.")
            // Where a package came from may be an address with a password.
            || name == "direct_url.json"
            || (is_bytecode(path) && (name.contains(".opt-") || name.contains("-pytest")))
    };
    for folder in standard.iter().chain(&packages) {
        contents.add(folder, &is_unused)?;
    }
    // A virtual environment and `.pth` files hold absolute paths. This stands in for both.
    let folders: Vec<_> = search_path.iter().map(|folder| relative(library, folder)).collect();
    let text = format!(
        "import os, sys\nhere = os.path.dirname(__file__)\nsys.path += [os.path.normpath(os.path.join(here, it)) for it in {}]\n",
        serde_json::to_string(&folders)?
    );
    contents.put(mirrored(&library.join("sitecustomize.py")), Item::Text { bytes: text.into(), executable: false });
    contents.add(&executable, &|_| false)
}

pub fn is_bytecode(path: &Path) -> bool {
    path.parent().is_some_and(|folder| folder.ends_with("__pycache__"))
}

/// Cached bytecode is checked against its source's time, which a bundle does not keep, and a worker
/// cannot write a new one. So what is current gets the header of an unchecked file (PEP 552).
pub fn timeless_bytecode(path: &Path) -> Option<Vec<u8>> {
    let module = path.file_name()?.to_str()?.split('.').next()?;
    let source = path.parent()?.with_file_name(format!("{module}.py")).metadata().ok()?;
    let mut bytes = fs::read(path).ok()?;
    let header = bytes.get_mut(4..16)?;
    let is_by_hash = header[0] & 1 != 0;
    if !is_by_hash {
        let current = [source.mtime() as u32, source.len() as u32].map(u32::to_le_bytes).concat();
        (header[4..] == current).then_some(())?;
        header.fill(0);
        header[0] = 1;
    }
    Some(bytes)
}
