//! Toolchain bundles: programs with all that they need, in an archive that works from any folder.
//!
//! `root/` mirrors the part of the sender's file system that the programs use, so whatever they find
//! relative to themselves is still there. `bin/` links to the programs.

mod contents;
mod libraries;
mod programs;
mod python;
#[cfg(test)]
mod tests;
mod unpack;

use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use pith_reducer::case::paths::is_below;
use serde::{Deserialize, Serialize};

pub use contents::{Contents, file_header};
pub use programs::{collect, find_program};
pub use unpack::unpack;

const MANIFEST: &str = "manifest.json";
const BIN: &str = "bin";
const ROOT: &str = "root";
const MAX_MANIFEST_BYTES: u64 = 64 << 10;

#[derive(Serialize, Deserialize)]
pub struct Manifest {
    architecture: String,
    /// The folders with shared libraries, in the order of search.
    libraries: Vec<PathBuf>,
    /// A compiler ignores an `-I` folder that a worker lacks, and then finds its headers in these.
    #[serde(default)]
    headers: Vec<PathBuf>,
}

impl Manifest {
    pub fn read(folder: &Path) -> Result<Self> {
        let file = std::fs::File::open(folder.join(MANIFEST)).context("the bundle has no manifest")?;
        let manifest: Self = serde_json::from_reader(std::io::BufReader::new(file.take(MAX_MANIFEST_BYTES)))
            .context("the bundle's manifest is not valid")?;
        let is_usable = |path: &PathBuf| is_below(path) && !path.to_string_lossy().contains([':', ';', '$', '\0']);
        ensure!(
            manifest.libraries.iter().chain(&manifest.headers).all(is_usable),
            "the bundle names a folder that cannot be searched"
        );
        let (theirs, ours) = (&manifest.architecture, std::env::consts::ARCH);
        ensure!(theirs == ours, "the bundle is for {theirs:?} processors, and this machine has {ours}");
        Ok(manifest)
    }

    /// What the programs in `folder` need besides its `bin` on the `PATH`. It makes any program
    /// load the sender's code, so it belongs inside the sandbox.
    pub fn environment(&self, folder: &Path) -> Vec<(String, String)> {
        let lists = [
            ("LD_LIBRARY_PATH", &self.libraries),
            ("C_INCLUDE_PATH", &self.headers),
            ("CPLUS_INCLUDE_PATH", &self.headers),
        ];
        let joined = |list: &[PathBuf]| {
            list.iter().map(|it| folder.join(it).display().to_string()).collect::<Vec<_>>().join(":")
        };
        lists.into_iter().filter(|(_, list)| !list.is_empty()).map(|(name, list)| (name.into(), joined(list))).collect()
    }
}

/// Where an absolute path of the sender's is in the bundle.
fn mirrored(path: &Path) -> PathBuf {
    Path::new(ROOT).join(path.strip_prefix("/").unwrap_or(path))
}
