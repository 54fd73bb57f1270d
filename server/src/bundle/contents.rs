//! What goes into a bundle, and the archive of it.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use pith_reducer::case::paths::{normalize, relative};
use sha2::{Digest, Sha256};
use tar::{EntryType, Header};

use super::{mirrored, python};

#[derive(Debug)]
pub(super) enum Item {
    /// A file of this machine.
    Copy(PathBuf),
    Text {
        bytes: Vec<u8>,
        executable: bool,
    },
    /// To another path in the bundle.
    Link(PathBuf),
}

#[derive(Default)]
pub struct Contents {
    /// By their paths in the bundle.
    items: BTreeMap<PathBuf, Item>,
    walked: BTreeSet<PathBuf>,
    /// The files and folders that were asked for, without what is in them.
    pub origins: BTreeSet<PathBuf>,
}

impl Contents {
    pub(super) fn put(&mut self, path: PathBuf, item: Item) {
        self.items.insert(path, item);
    }

    /// Adds a file or a folder, and the links on the way to it. Returns its real path.
    pub(super) fn add(&mut self, path: &Path, skip: &dyn Fn(&Path) -> bool) -> Result<PathBuf> {
        let mut real = PathBuf::new();
        for part in path.components() {
            real = normalize(&real.join(part));
            if real.is_symlink() {
                let target = real.canonicalize().with_context(|| cannot_read(path))?;
                self.put(mirrored(&real), Item::Link(mirrored(&target)));
                real = target;
            }
        }
        if !self.origins.iter().any(|origin| real.starts_with(origin)) {
            self.origins.insert(real.clone());
        }
        self.walk(&real, skip).with_context(|| cannot_read(path))?;
        Ok(real)
    }

    fn walk(&mut self, real: &Path, skip: &dyn Fn(&Path) -> bool) -> Result<()> {
        let metadata = fs::metadata(real)?;
        if metadata.is_file() {
            self.items.entry(mirrored(real)).or_insert_with(|| Item::Copy(real.into()));
        } else if metadata.is_dir() && self.walked.insert(real.into()) {
            for entry in fs::read_dir(real)? {
                let path = entry?.path();
                if is_private(&path) || skip(&path) {
                    continue;
                }
                if !path.is_symlink() {
                    self.walk(&path, skip)?;
                } else if path.canonicalize().is_ok_and(|target| !real.starts_with(target)) {
                    // One that leads upwards would bring in all that is around the folder.
                    self.add(&path, skip)?;
                }
            }
        }
        Ok(())
    }

    /// The files of this machine that it holds.
    pub(super) fn sources(&self) -> impl Iterator<Item = &PathBuf> {
        self.items.values().filter_map(|item| if let Item::Copy(source) = item { Some(source) } else { None })
    }

    /// Files and bytes, before compression.
    pub fn size(&self) -> (usize, u64) {
        (self.sources().count(), self.sources().filter_map(|path| path.metadata().ok()).map(|it| it.len()).sum())
    }

    /// Changes when a file does, and takes no reading. Bytecode comes and goes as Python runs.
    pub fn stamp(&self) -> Result<String> {
        let mut hash = Sha256::new();
        for (path, item) in self.items.iter().filter(|(path, _)| !python::is_bytecode(path)) {
            hash.update(format!("{path:?}{item:?}"));
            if let Item::Copy(source) = item {
                let it = source.metadata().with_context(|| cannot_read(source))?;
                hash.update(format!("{:?}", (it.len(), it.ino(), it.ctime(), it.ctime_nsec())));
            }
        }
        Ok(hex::encode(hash.finalize()))
    }

    /// The same files give the same bytes: they are in order, and have no times and no owners.
    pub fn pack(&self, out: impl Write) -> Result<()> {
        let mut archive = tar::Builder::new(zstd::Encoder::new(out, zstd::DEFAULT_COMPRESSION_LEVEL)?);
        for (path, item) in &self.items {
            match item {
                Item::Text { bytes, executable } => {
                    archive.append_data(&mut file_header(bytes.len() as u64, *executable), path, &bytes[..])?;
                }
                Item::Link(target) => {
                    let mut header = file_header(0, true);
                    header.set_entry_type(EntryType::Symlink);
                    archive.append_link(&mut header, path, relative(path.parent().unwrap_or(path), target))?;
                }
                Item::Copy(source) if python::is_bytecode(source) => {
                    if let Some(bytes) = python::timeless_bytecode(source) {
                        archive.append_data(&mut file_header(bytes.len() as u64, false), path, &bytes[..])?;
                    }
                }
                Item::Copy(source) => append_file(&mut archive, path, source).with_context(|| cannot_read(source))?,
            }
        }
        Ok(archive.into_inner()?.finish()?.flush()?)
    }
}

fn append_file(archive: &mut tar::Builder<impl Write>, path: &Path, source: &Path) -> Result<()> {
    let file = File::open(source)?;
    let before = file.metadata()?;
    let mut content = io::BufReader::with_capacity(1 << 20, &file).take(before.len());
    archive.append_data(&mut file_header(before.len(), before.mode() & 0o111 != 0), path, &mut content)?;
    ensure!(content.limit() == 0 && file.metadata()?.modified()? == before.modified()?, "it changed meanwhile");
    Ok(())
}

pub fn file_header(size: u64, executable: bool) -> Header {
    let mut header = Header::new_gnu();
    header.set_entry_type(EntryType::Regular);
    header.set_size(size);
    header.set_mode(if executable { 0o755 } else { 0o644 });
    header.set_uid(0);
    header.set_gid(0);
    header
}

/// Such as `.git` and `.env`. Wheels keep shared libraries in `.libs`.
fn is_private(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b".") && name != ".libs")
}

fn cannot_read(path: &Path) -> String {
    format!("cannot bundle {}", path.display())
}
