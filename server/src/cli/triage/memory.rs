//! What each command did in an earlier triage. That holds while every file that it read is unchanged.

use std::collections::HashMap;
use std::os::unix::fs::MetadataExt;
use std::path::Path;

use pith_reducer::intake::Finding;
use serde::{Deserialize, Serialize};

/// Size, inode and time of the last change. `None` for a file that is not there.
type Stamp = Option<(u64, u64, i64, i64)>;

#[derive(Default, Serialize, Deserialize)]
pub struct Memory {
    /// Most commands read the same headers and libraries, so each is listed once.
    files: Vec<(String, Stamp)>,
    runs: HashMap<String, Run>,
    #[serde(skip)]
    positions: HashMap<String, u32>,
}

#[derive(Serialize, Deserialize)]
struct Run {
    finding: Finding,
    /// Positions in `files`.
    read: Vec<u32>,
}

impl Memory {
    pub fn without_stale(mut self) -> Self {
        let is_unchanged: Vec<_> = self.files.iter().map(|(path, then)| stamp(path) == *then).collect();
        self.runs.retain(|_, run| run.read.iter().all(|&file| is_unchanged.get(file as usize) == Some(&true)));
        self
    }

    /// Moves a run here from a memory that has no stale ones.
    pub fn take_over(&mut self, digest: &str, earlier: &mut Self) -> Option<Finding> {
        let Run { finding, read } = earlier.runs.remove(digest)?;
        self.add(digest, &finding, read.iter().map(|&file| Path::new(&earlier.files[file as usize].0)));
        Some(finding)
    }

    pub fn add<'a>(&mut self, digest: &str, finding: &Finding, read: impl Iterator<Item = &'a Path>) {
        // These are no real files, and their stamps change all the time.
        let lasting = read.filter(|path| !path.starts_with("/proc") && !path.starts_with("/sys"));
        let mut read: Vec<_> = lasting.map(|path| self.position(&path.to_string_lossy())).collect();
        read.sort_unstable();
        read.dedup();
        read.shrink_to_fit();
        self.runs.insert(digest.into(), Run { finding: finding.clone(), read });
    }

    fn position(&mut self, path: &str) -> u32 {
        self.positions.get(path).copied().unwrap_or_else(|| {
            let next = self.files.len() as u32;
            self.files.push((path.into(), stamp(path)));
            self.positions.insert(path.into(), next);
            next
        })
    }
}

fn stamp(path: &str) -> Stamp {
    std::fs::metadata(path).ok().map(|file| (file.len(), file.ino(), file.ctime(), file.ctime_nsec()))
}
