//! The output folder: the summary, what the next triage remembers, and a result for each bug.

use std::fs::{self, File};
use std::io::{BufReader, BufWriter};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use pith_reducer::export::Entry;
use pith_reducer::extras::Repro;
use serde::de::DeserializeOwned;

use super::memory::Memory;
use super::summary::Summary;
use super::text;
use crate::cli::export::read_repro;
use crate::cli::reduce::folder::OutFolder;
use crate::cli::reduce::lock::FolderLock;

pub const MARKDOWN: &str = "summary.md";
const JSON: &str = "summary.json";
const MEMORY: &str = ".runs.json";

pub struct TriageFolder {
    path: PathBuf,
    _lock: FolderLock,
}

impl TriageFolder {
    pub fn claim(path: &Path) -> Result<Self> {
        let _lock = FolderLock::take(path)?;
        let folder = Self { path: if path.is_symlink() { fs::canonicalize(path)? } else { path.into() }, _lock };
        folder.writable()?;
        Ok(folder)
    }

    /// Checked before each write, since a triage is long enough for someone to edit its summary.
    fn writable(&self) -> Result<OutFolder> {
        let remedy = "Or name another folder with --out.";
        let out = OutFolder::claim_listed(self.path.clone()).map_err(|error| anyhow::anyhow!("{error} {remedy}"))?;
        let path = self.path.display();
        ensure!(!out.is_for_other_than(JSON), "{path} holds a result that is no triage.\nMove it away. {remedy}");
        Ok(out)
    }

    pub fn of_bug(&self, id: &str) -> PathBuf {
        self.path.join(id)
    }

    pub fn repro(&self, id: &str) -> Option<Repro> {
        read_repro(&self.of_bug(id)).ok()
    }

    pub fn summary(&self) -> Summary {
        self.read(JSON)
    }

    pub fn memory(&self) -> Memory {
        self.read(MEMORY)
    }

    /// What cannot be read only makes the work start afresh.
    fn read<T: DeserializeOwned + Default>(&self, name: &str) -> T {
        let file = File::open(self.path.join(name)).ok();
        file.and_then(|file| serde_json::from_reader(BufReader::new(file)).ok()).unwrap_or_default()
    }

    pub fn save(&self, summary: &Summary) -> Result<()> {
        let files = [(JSON, summary.to_json()), (MARKDOWN, text::markdown(summary, |id| self.repro(id)))];
        self.writable()?.replace(&files.map(|(name, text)| Entry::new(name, text.into_bytes(), false)))
    }

    pub fn remember(&self, memory: &Memory) -> Result<()> {
        let write = || -> Result<()> {
            let mut writer = BufWriter::new(tempfile::NamedTempFile::new_in(&self.path)?);
            serde_json::to_writer(&mut writer, memory)?;
            writer.into_inner().map_err(|error| error.into_error())?.persist(self.path.join(MEMORY))?;
            Ok(())
        };
        write().with_context(|| format!("cannot write to {}", self.path.display()))
    }
}
