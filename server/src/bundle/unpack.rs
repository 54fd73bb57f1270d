//! Unpacks a bundle that anybody may have made.

use std::fs::{self, File, Permissions};
use std::io::{self, Read};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use tar::EntryType;

use super::{Manifest, is_below};

const MAX_ENTRIES: u64 = 1_000_000;
/// What a folder or a link counts as, and the least for a file. Also the longest path.
const BLOCK: u64 = 4096;

/// Fills the empty `folder`, and returns how many bytes that took.
pub fn unpack(packed: impl Read, folder: &Path, max_bytes: u64) -> Result<u64> {
    const DAMAGED: &str = "the bundle is not a whole tar.zst archive";
    let mut archive = tar::Archive::new(zstd::Decoder::new(packed)?);
    let (mut bytes, mut links) = (0, Vec::new());
    let mut spend = |size: u64| {
        bytes = size.max(BLOCK).saturating_add(bytes);
        ensure!(bytes <= max_bytes, "the bundle unpacks to more than {} MiB", max_bytes >> 20);
        Ok(())
    };
    let (mut long_path, mut long_target) = (None, None);
    // Left to itself, `tar` would read a long name of any size into memory.
    for (entry, count) in archive.entries()?.raw(true).zip(1..) {
        ensure!(count <= MAX_ENTRIES, "the bundle has more than {MAX_ENTRIES} entries");
        let mut entry = entry.context(DAMAGED)?;
        let kind = entry.header().entry_type();
        if kind.is_gnu_longname() || kind.is_gnu_longlink() {
            *(if kind.is_gnu_longname() { &mut long_path } else { &mut long_target }) = Some(long_name(&mut entry)?);
            continue;
        }
        spend(entry.size())?;
        let path = long_path.take().unwrap_or(entry.path()?.into());
        let target = long_target.take().or(entry.link_name()?.map(PathBuf::from)).unwrap_or_default();
        ensure!(is_below(&path), "the bundle's path {path:?} leaves its folder");
        let folders = path.ancestors().skip(usize::from(!kind.is_dir()));
        let missing: Vec<_> = folders.map(|path| folder.join(path)).take_while(|path| !path.exists()).collect();
        for new in missing.iter().rev() {
            spend(0)?;
            fs::create_dir(new).and_then(|()| open_to_all(new, true)).with_context(|| cannot_unpack(&path))?;
        }
        match kind {
            EntryType::Directory => {}
            EntryType::Regular => write(&mut entry, &folder.join(&path)).with_context(|| cannot_unpack(&path))?,
            EntryType::Symlink if stays_inside(&path, &target) => links.push((path, target)),
            EntryType::Symlink => bail!("the bundle's link {path:?} leaves its folder"),
            _ => bail!("the bundle's {path:?} is no file, folder or symbolic link"),
        }
    }
    // Last, so that nothing is written through a link and each link is in a real folder.
    for (path, target) in links {
        symlink(target, folder.join(&path)).with_context(|| cannot_unpack(&path))?;
    }
    open_to_all(folder, true)?;
    Manifest::read(folder)?;
    Ok(bytes)
}

fn cannot_unpack(path: &Path) -> String {
    format!("cannot unpack the bundle's {path:?}")
}

fn long_name(entry: &mut tar::Entry<impl Read>) -> Result<PathBuf> {
    use bstr::ByteSlice;
    ensure!(entry.size() <= BLOCK, "the bundle has a path of more than {BLOCK} bytes");
    let mut name = Vec::new();
    entry.read_to_end(&mut name)?;
    Ok(name.strip_suffix(b"\0").unwrap_or(&name).to_path()?.into())
}

fn write(entry: &mut tar::Entry<impl Read>, path: &Path) -> io::Result<()> {
    if io::copy(entry, &mut File::create_new(path)?)? != entry.size() {
        return Err(io::ErrorKind::UnexpectedEof.into());
    }
    open_to_all(path, entry.header().mode()? & 0o111 != 0)
}

/// Whatever the umask is: jobs run as another user.
fn open_to_all(path: &Path, executable: bool) -> io::Result<()> {
    fs::set_permissions(path, Permissions::from_mode(if executable { 0o755 } else { 0o644 }))
}

/// A `..` after a name could climb out of wherever another link leads.
fn stays_inside(link: &Path, target: &Path) -> bool {
    let ups = target.components().take_while(|part| matches!(part, Component::ParentDir)).count();
    let rest: PathBuf = target.components().skip(ups).collect();
    ups < link.components().count() && (is_below(&rest) || rest == Path::new("."))
}
