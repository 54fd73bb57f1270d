//! One reduction into one folder, with its progress on the terminal.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::Result;
use pith_reducer::engine::Ending;
use pith_reducer::intake::{Located, Site};
use pith_reducer::oracle::Cancel;
use pith_reducer::{Event, Options, Reduction, export};

use super::checkpoint::CheckpointFile;
use super::folder::OutFolder;
use super::lock::FolderLock;
use super::summary;
use super::terminal::{Terminal, printable};
use crate::cli::submit::JobPage;
use crate::client::{Access, Service, Upload};

pub struct Delivered {
    pub reduction: Reduction,
    /// With their paths rewritten as the command's are.
    pub options: Options,
    /// The files that the command opened.
    opened: Vec<PathBuf>,
    /// Stays locked, so that the extras can follow.
    _folder: OutFolder,
}

pub fn reduce_into(out: &Path, located: Located, options: Options, cancel: &Cancel) -> Result<Delivered> {
    let lock = FolderLock::take(out)?;
    let (located, options) = located.settle(Site::Here, options, cancel, &|event| Terminal::new().show(event))?;
    let folder = OutFolder::claim_locked(lock, out, Some(&located))?;
    let (terminal, checkpoint) = (Terminal::new(), CheckpointFile::new(out));
    let opened_files = OnceLock::new();
    let reduction = pith_reducer::resume(located.case, checkpoint.read(), &options, cancel, &|event| {
        if let Event::Locked { opened, .. } = &event {
            opened_files.get_or_init(|| opened.clone());
        }
        checkpoint.hear(&event);
        terminal.show(event);
    });
    drop(terminal);
    let written = reduction.map_err(anyhow::Error::from).and_then(|reduction| {
        // The terminal may be the only place left for it.
        folder.write(export::bundle(&reduction)).inspect_err(|_| eprint!("{}", summary::repro(&reduction)))?;
        Ok(reduction)
    });
    checkpoint.close(written.as_ref().is_ok_and(|reduction| reduction.report.ending != Ending::Interrupted));
    Ok(Delivered {
        reduction: written?,
        options,
        opened: opened_files.into_inner().unwrap_or_default(),
        _folder: folder,
    })
}

impl Delivered {
    /// Gives the link to its page.
    pub fn publish(&self, service: &Service, access: &Access, job_page: &JobPage) -> Result<String> {
        let receipt = Upload::of_result(&self.reduction, &self.opened, access)?.send(service)?;
        let link = service.link(&receipt);
        eprintln!("Published at {}", printable(&link));
        job_page.add(service, &receipt)?;
        Ok(link)
    }
}
