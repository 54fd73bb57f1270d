//! Toolchain bundles, unpacked once on each machine.
//!
//! Several workers may share the cache. A job holds a shared lock on its entry's folder, and only
//! who gets the exclusive one removes an entry.

use std::collections::HashSet;
use std::fs::{self, DirBuilder, File};
use std::io::{self, ErrorKind, Write};
use std::os::unix::fs::{DirBuilderExt, MetadataExt};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result};
use sha2::{Digest, Sha256};
use tokio::io::AsyncWriteExt;
use tokio::net::unix::pipe;
use tokio::task::spawn_blocking;

use super::retry::with_retries;
use crate::bundle;
use crate::problem::Problem;
use crate::secret::Secret;
use crate::store::{Attempt, ProjectId, Store};

const SALT: &str = "salt";
const TOOLS: &str = "tools";
/// Written last, so it also says that the entry is whole.
const SIZE: &str = "size";

#[derive(Clone)]
pub struct BundleCache {
    pub folder: PathBuf,
    pub max_bytes: u64,
}

/// Stays in the cache while this lives.
pub struct Unpacked {
    pub folder: PathBuf,
    _in_use: File,
}

impl BundleCache {
    pub async fn fetch(&self, store: &Store, attempt: &Attempt) -> Result<Option<Unpacked>, Problem> {
        let Some(digest) = &attempt.bundle else { return Ok(None) };
        self.fetch_by_digest(store, attempt.project_id, digest).await.map(Some).map_err(|error| {
            let is_full = |cause: &io::Error| matches!(cause.kind(), ErrorKind::StorageFull | ErrorKind::QuotaExceeded);
            if error.chain().filter_map(|cause| cause.downcast_ref()).any(is_full) {
                let cause = "The worker's disk has no room for the toolchain bundle.";
                return Problem::new("disk_full", cause, "Make room under its --cache-dir, and submit the case again.");
            }
            let remedy = "Make it with `pith submit --bundle`. If it is too large, raise the workers' --cache-size.";
            Problem::new("bad_bundle", format!("The toolchain bundle cannot be used: {error:#}."), remedy)
        })
    }

    async fn fetch_by_digest(&self, store: &Store, project: ProjectId, digest: &str) -> Result<Unpacked> {
        let (mut sender, receiver) = pipe::pipe()?;
        let (packed, (wanted, is_wanted)) = (File::from(receiver.into_blocking_fd()?), tokio::sync::oneshot::channel());
        let (cache, own_digest) = (self.clone(), digest.to_owned());
        let open = move || {
            wanted.send(()).ok();
            packed
        };
        let unpacking = spawn_blocking(move || cache.find_or_unpack(project, &own_digest, open));
        if is_wanted.await.is_ok() {
            tracing::info!(digest, "fetching a bundle");
            for number in 0.. {
                match with_retries(store, || store.bundle_chunk(project, digest, number)).await? {
                    Some(chunk) if sender.write_all(&chunk).await.is_ok() => {}
                    _ => break,
                }
            }
        }
        drop(sender);
        unpacking.await?
    }

    fn find_or_unpack(&self, project: ProjectId, digest: &str, open: impl FnOnce() -> File) -> Result<Unpacked> {
        let salt = self.salt().with_context(|| format!("the worker cannot use {}", self.folder.display()))?;
        let entry = self.entry(&salt, project, digest);
        let enter = |_| fs::create_dir_all(&entry).ok().and_then(|()| locked(&entry, File::lock_shared));
        // It may be removed between the two steps.
        let in_use = (0..3).find_map(enter).with_context(|| format!("the worker cannot use {}", entry.display()))?;
        let (folder, only_unpacker) = (entry.join(TOOLS), File::create(entry.join("lock"))?);
        only_unpacker.lock()?;
        if !entry.join(SIZE).exists() {
            fs::remove_dir_all(&folder).ok();
            fs::create_dir(&folder)?;
            let size =
                bundle::unpack(open(), &folder, self.max_bytes).inspect_err(|_| drop(fs::remove_dir_all(&folder)))?;
            fs::write(entry.join(SIZE), size.to_string())?;
        }
        in_use.set_modified(SystemTime::now())?;
        self.trim(|_| true)?;
        Ok(Unpacked { folder, _in_use: in_use })
    }

    /// Removes the bundles that the database no longer has.
    pub fn keep_only(&self, stored: &[(ProjectId, String)]) -> Result<()> {
        let Ok(salt) = fs::read(self.folder.join(SALT)) else { return Ok(()) };
        let kept: HashSet<_> = stored.iter().map(|(project, digest)| self.entry(&salt, *project, digest)).collect();
        Ok(self.trim(|entry| kept.contains(entry))?)
    }

    /// Keeps the wanted entries that were used last and fit, and any that is in use.
    fn trim(&self, is_wanted: impl Fn(&Path) -> bool) -> io::Result<()> {
        let is_entry = |path: &PathBuf| path.extension().is_some_and(|it| it == "bundle");
        let mut entries: Vec<_> = fs::read_dir(&self.folder)?.flatten().map(|it| it.path()).filter(is_entry).collect();
        entries.sort_by_cached_key(|entry| entry.metadata().and_then(|it| it.modified()).ok());
        let mut total = 0;
        for entry in entries.iter().rev() {
            let size: u64 = fs::read_to_string(entry.join(SIZE)).ok().and_then(|it| it.parse().ok()).unwrap_or(0);
            if (total + size > self.max_bytes || !is_wanted(entry))
                && let Some(_unused) = locked(entry, File::try_lock)
            {
                fs::remove_file(entry.join(SIZE)).ok();
                fs::remove_dir_all(entry)?;
            } else {
                total += size;
            }
        }
        Ok(())
    }

    /// Under Landlock a job can see whether a path exists, so it must not be able to guess another project's.
    fn entry(&self, salt: &[u8], project: ProjectId, digest: &str) -> PathBuf {
        let name = Sha256::new().chain_update(salt).chain_update(format!("{project}/{digest}")).finalize();
        self.folder.join(hex::encode(&name[..16]) + ".bundle")
    }

    fn salt(&self) -> io::Result<Vec<u8>> {
        let path = self.folder.join(SALT);
        if !path.exists() {
            DirBuilder::new().recursive(true).mode(0o700).create(&self.folder)?;
            let mut new = tempfile::NamedTempFile::new_in(&self.folder)?;
            new.write_all(Secret::generate().reveal().as_bytes())?;
            // Another worker may have been first.
            new.persist_noclobber(&path).ok();
        }
        fs::read(path)
    }
}

/// None if the lock was refused, or the entry was removed before it was granted.
fn locked<E>(entry: &Path, lock: impl Fn(&File) -> Result<(), E>) -> Option<File> {
    let folder = File::open(entry).ok()?;
    lock(&folder).ok()?;
    (folder.metadata().ok()?.ino() == entry.metadata().ok()?.ino()).then_some(folder)
}
