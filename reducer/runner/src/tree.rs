//! Scratch space. What Pith put there has the sticky bit; everything else is a run's output.

use std::cell::Cell;
use std::ffi::{CStr, CString};
use std::fs::{self, DirBuilder, File, FileTimes};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, Read, Write};
use std::os::fd::BorrowedFd;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{DirBuilderExt, OpenOptionsExt};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use rustix::fs::{AtFlags, CWD, Dir, FileType, Mode, OFlags, Stat, chmodat, openat, renameat, statat, unlinkat};

use crate::protocol::LASTING;

pub const OWN: Mode = Mode::SVTX;
/// With an old date on Pith's files, a change within the same clock tick shows too.
const WRITTEN_AT: Duration = Duration::from_secs(1_000_000_000);
/// Each level takes a descriptor and some stack, so folders are not followed further down.
const DEEPEST: usize = 256;

pub struct Scratch {
    pub path: PathBuf,
    /// The folder that holds all that a command can write: `path`, or one around it.
    pub writable: PathBuf,
    /// In bytes.
    pub limit: u64,
}

struct Entry<'a> {
    folder: BorrowedFd<'a>,
    name: &'a CStr,
    status: Stat,
    depth: usize,
    /// Set once a folder was moved up, which calls for another walk.
    has_lifted: &'a Cell<bool>,
}

type Visit = fn(&Scratch, &Entry<'_>) -> u64;

impl Scratch {
    pub fn remove(&self, path: &Path) {
        self.walk(path, Self::remove_entry);
    }

    /// Removes all outputs, and returns a fingerprint of what is left.
    pub fn sweep(&self) -> u64 {
        self.walk(&self.writable, |scratch, top| hash((top.status.st_mode, scratch.sum_inside(top, Self::sweep_entry))))
    }

    pub fn is_full(&self) -> bool {
        self.walk(&self.writable, Self::size_of) >= self.limit
    }

    fn walk(&self, top: &Path, visit: Visit) -> u64 {
        let Ok(name) = CString::new(top.as_os_str().as_bytes()) else { return 0 };
        loop {
            let has_lifted = Cell::new(false);
            let result = Entry::at(CWD, &name, 0, &has_lifted).map_or(0, |entry| visit(self, &entry));
            if !has_lifted.get() {
                return result;
            }
        }
    }

    /// Adds up `visit` over the entries of `parent`. Never follows a link.
    fn sum_inside(&self, parent: &Entry<'_>, visit: Visit) -> u64 {
        if parent.depth == DEEPEST {
            return self.limit;
        }
        let flags = OFlags::RDONLY | OFlags::DIRECTORY | OFlags::NOFOLLOW | OFlags::CLOEXEC;
        let Ok(mut folder) = openat(parent.folder, parent.name, flags, Mode::empty()).and_then(Dir::new) else {
            return 0;
        };
        let mut sum = 0_u64;
        while let Some(Ok(listed)) = folder.read() {
            let name = listed.file_name();
            let fd = folder.fd().ok().filter(|_| name != c"." && name != c"..");
            let entry = fd.and_then(|fd| Entry::at(fd, name, parent.depth + 1, parent.has_lifted));
            sum = sum.wrapping_add(entry.map_or(0, |entry| visit(self, &entry)));
        }
        sum
    }

    /// Returns 1 if the entry is still there.
    fn remove_entry(&self, entry: &Entry<'_>) -> u64 {
        if entry.is_folder() {
            entry.open_up(Mode::RWXU);
            if entry.depth < DEEPEST {
                self.sum_inside(entry, Self::remove_entry);
            } else if renameat(entry.folder, entry.name, CWD, self.path.join(format!("deep-{}", entry.status.st_ino)))
                .is_ok()
            {
                entry.has_lifted.set(true);
            }
        }
        let kind = if entry.is_folder() { AtFlags::REMOVEDIR } else { AtFlags::empty() };
        unlinkat(entry.folder, entry.name, kind).is_err().into()
    }

    fn sweep_entry(&self, entry: &Entry<'_>) -> u64 {
        let Stat { st_ino, st_mode, st_size, st_mtime, st_mtime_nsec, .. } = entry.status;
        match entry.is_folder() {
            true if entry.name.to_bytes() == LASTING.as_bytes() => 0,
            _ if !Mode::from_raw_mode(st_mode).contains(OWN) => self.remove_entry(entry),
            true => hash((st_ino, st_mode, entry.name, self.sum_inside(entry, Self::sweep_entry))),
            false => hash((st_ino, st_mode, entry.name, st_size, st_mtime, st_mtime_nsec)),
        }
    }

    fn size_of(&self, entry: &Entry<'_>) -> u64 {
        // Empty files are not free either.
        let own = (entry.status.st_blocks as u64 + 1) * 512;
        match entry.is_folder() {
            false => own,
            true if entry.open_up(Mode::RUSR | Mode::XUSR) => own + self.sum_inside(entry, Self::size_of),
            // What cannot be counted may be any amount.
            true => self.limit,
        }
    }
}

impl<'a> Entry<'a> {
    fn at(folder: BorrowedFd<'a>, name: &'a CStr, depth: usize, has_lifted: &'a Cell<bool>) -> Option<Self> {
        Some(Self { folder, name, status: statat(folder, name, AtFlags::SYMLINK_NOFOLLOW).ok()?, depth, has_lifted })
    }

    fn is_folder(&self) -> bool {
        FileType::from_raw_mode(self.status.st_mode).is_dir()
    }

    fn open_up(&self, rights: Mode) -> bool {
        let mode = Mode::from_raw_mode(self.status.st_mode);
        mode.contains(rights) || chmodat(self.folder, self.name, mode | rights, AtFlags::empty()).is_ok()
    }
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

pub fn make_folders(path: &Path) -> io::Result<()> {
    DirBuilder::new().recursive(true).mode(OWN.bits() | 0o755).create(path)
}

pub fn write_file(path: &Path, content: &[u8], executable: bool) -> io::Result<()> {
    if fs::remove_file(path).is_err() {
        path.parent().map_or(Ok(()), make_folders)?;
    }
    let mode = OWN.bits() | if executable { 0o755 } else { 0o644 };
    let mut file = File::options().write(true).create_new(true).mode(mode).open(path)?;
    file.write_all(content)?;
    let date = SystemTime::UNIX_EPOCH + WRITTEN_AT;
    file.set_times(FileTimes::new().set_accessed(date).set_modified(date))
}

/// `None` for anything but a regular file.
pub fn read_file(path: &Path) -> Option<Vec<u8>> {
    let mut file = File::options().read(true).custom_flags(libc::O_NOFOLLOW | libc::O_NONBLOCK).open(path).ok()?;
    let mut content = Vec::new();
    (file.metadata().ok()?.is_file() && file.read_to_end(&mut content).is_ok()).then_some(content)
}
