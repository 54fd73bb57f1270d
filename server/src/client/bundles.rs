//! The programs that go along with a command. A build of them is packed once and uploaded once.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{Read, Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use pith_reducer::case::paths::normalize;
use pith_reducer::command::is_installed;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::{Service, cache_folder};
use crate::bundle::{self, Contents};

/// Every worker has its own, and Valgrind works only where it was installed.
const OF_THE_SYSTEM: &str = "[ awk bash cat cd chmod cmp cp cut diff echo env export false find grep head ln ls mkdir mv \
    printf rm sed set sh sort tail tee test touch tr true ulimit valgrind wc xargs";

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Tools {
    programs: BTreeMap<String, PathBuf>,
    extras: Vec<PathBuf>,
    headers: Vec<PathBuf>,
}

impl Tools {
    /// `path` is a program, or else a file or a folder that the programs need.
    pub fn add(&mut self, path: &Path) -> Result<()> {
        let here = std::env::current_dir()?;
        let word = if path.is_file() { here.join(path) } else { path.into() };
        if path.is_dir() || word.to_str().and_then(|word| self.adopt(word, &here)).is_none() {
            ensure!(path.exists(), "{} is no file, folder or program.\nCorrect the value of --bundle.", path.display());
            let path = normalize(&here.join(path));
            self.headers.extend(path.ancestors().find(|folder| folder.ends_with("include")).map(PathBuf::from));
            self.extras.push(path);
        }
        Ok(())
    }

    /// Takes in the program that `word` starts in `folder`, and returns its name on a worker.
    pub fn adopt(&mut self, word: &str, folder: &Path) -> Option<String> {
        let name = word.rsplit('/').next().filter(|name| OF_THE_SYSTEM.split(' ').all(|listed| listed != *name))?;
        if name == word && self.programs.contains_key(name) {
            return Some(name.into());
        }
        let path = bundle::find_program(word, folder)?;
        // Two builds of one tool, as in a comparison.
        let names = std::iter::once(name.to_owned()).chain((2..).map(|number| format!("{name}-{number}")));
        names.into_iter().find(|name| *self.programs.entry(name.clone()).or_insert(path.clone()) == path)
    }

    /// Takes in a folder that the command searches, if it is an installed library's or was asked for.
    pub fn adopt_headers(&mut self, folder: &Path) {
        let folder = normalize(folder);
        let is_library =
            is_installed(&folder) && folder.iter().any(|part| part == "include") && folder != Path::new("/usr/include");
        if !self.headers.contains(&folder) && (is_library || self.holds(&folder)) {
            self.extras.push(folder.clone());
            self.headers.push(folder);
        }
    }

    pub fn holds(&self, path: &Path) -> bool {
        self.extras.iter().any(|extra| path.starts_with(extra))
    }

    pub fn is_empty(&self) -> bool {
        self.programs.is_empty() && self.extras.is_empty()
    }

    pub fn contents(&self) -> Result<Contents> {
        bundle::collect(&self.programs, &self.extras, &self.headers)
    }

    /// Makes sure that the service has the bundle, and returns its digest.
    pub fn upload(&self, service: &Service) -> Result<String> {
        let contents = self.contents()?;
        let folder = cache_folder("bundles")?;
        let path = folder.join(contents.stamp()?);
        let note = File::options().create(true).append(true).open(&path)?;
        // Crashes of one build come together, and all but one wait here.
        note.lock()?;
        let known = fs::read_to_string(&path)?;
        if !known.is_empty() && service.has_bundle(&known)? {
            return Ok(known);
        }
        // Not in /tmp, which may be memory.
        let mut packed = tempfile::tempfile_in(&folder)?;
        contents.pack(&packed)?;
        let digest = digest(&mut packed)?;
        if !service.has_bundle(&digest)? {
            eprintln!("Uploading the toolchain: {}", indicatif::HumanBytes(packed.metadata()?.len()));
            service.put_bundle(&digest, &packed).context("cannot upload the toolchain")?;
        }
        note.set_len(0)?;
        (&note).write_all(digest.as_bytes())?;
        Ok(digest)
    }
}

fn digest(file: &mut File) -> Result<String> {
    file.rewind()?;
    let (mut hash, mut buffer) = (Sha256::new(), vec![0; 1 << 20]);
    while let length @ 1.. = file.read(&mut buffer)? {
        hash.update(&buffer[..length]);
    }
    Ok(hex::encode(hash.finalize()))
}
