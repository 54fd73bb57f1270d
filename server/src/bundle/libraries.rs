//! The shared libraries that a bundle's programs and modules load.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use bstr::ByteSlice;

use super::{Contents, mirrored};

/// glibc has to match the worker's loader, and a GPU's library its kernel.
const OF_THE_MACHINE: [&str; 11] = [
    "libc",
    "libm",
    "libmvec",
    "libdl",
    "libpthread",
    "librt",
    "libutil",
    "libresolv",
    "libanl",
    "libcuda",
    "libnvidia-ml",
];
/// Keeps a command line far below the kernel's limit.
const FILES_PER_CALL: usize = 500;

/// Adds them, and returns their folders in the bundle.
pub fn add(contents: &mut Contents) -> Result<Vec<PathBuf>> {
    let loaders: Vec<_> = contents.sources().filter(|path| loads_libraries(path)).cloned().collect();
    let mut folders = Vec::new();
    for files in loaders.chunks(FILES_PER_CALL) {
        // It fails on a static program, and goes on to the next.
        let listing = Command::new("ldd").args(files).output().context("cannot run ldd to find shared libraries")?;
        let mut found: Vec<_> = listing.stdout.lines().filter_map(library).collect();
        found.sort();
        found.dedup();
        for path in found {
            contents.add(path, &|_| false)?;
            folders.push(path.parent().unwrap_or(path).canonicalize()?);
        }
    }
    // A toolchain's own copy of a library comes before the system's.
    folders.sort_by_key(|folder| (folder.starts_with("/usr") || folder.starts_with("/lib"), folder.clone()));
    folders.dedup();
    Ok(folders.iter().map(|folder| mirrored(folder)).collect())
}

/// The path in `libz.so.1 => /lib/libz.so.1 (0x7f00)`.
fn library(line: &[u8]) -> Option<&Path> {
    let (name, rest) = line.trim().split_once_str(" => ")?;
    let stem = name.split_once_str(".so")?.0;
    let is_machines = OF_THE_MACHINE.iter().any(|it| it.as_bytes() == stem) || stem.contains_str("ld-linux");
    rest.rsplit_once_str(" (0x")?.0.to_path().ok().filter(|path| path.is_absolute() && !is_machines)
}

fn loads_libraries(path: &Path) -> bool {
    let is_candidate = path.as_os_str().as_encoded_bytes().contains_str(".so") || super::programs::is_executable(path);
    let mut magic = [0; 4];
    is_candidate && File::open(path).and_then(|mut file| file.read_exact(&mut magic)).is_ok() && magic == *b"\x7fELF"
}
