//! Uploaded files and archives as one list of files. Nothing touches the disk, and a link becomes
//! a copy of what it points to, or is left out if that is not in the upload.

use std::collections::{BTreeMap, HashSet};
use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};

use bstr::ByteSlice;
use pith_reducer::case::limits::{self, MAX_CASE_BYTES, MAX_FILES};
use pith_reducer::case::normalize;
use pith_reducer::command::is_source;
use pith_reducer::intake::{by_path, inside_path};
use tar::EntryType;

use super::Refusal;

/// Folders and macOS's extras count too, so that an archive of nothing else ends.
const MAX_ENTRIES: usize = 5 * MAX_FILES;
/// The files, and the headers and padding of each entry.
const MAX_TAR_BYTES: usize = MAX_CASE_BYTES + MAX_ENTRIES * 2048;
/// Of a name or a link's target, before it is looked at any closer.
const MAX_NAME_BYTES: usize = 4096;
/// A link to a link needs a round for each.
const LINK_ROUNDS: usize = 8;
/// What Finder and Explorer keep for themselves, and what holds a checkout's credentials. A repro is made to be passed on.
const DROPPED: [&str; 7] = ["__MACOSX", ".DS_Store", "Icon\r", "Thumbs.db", ".git", ".hg", ".svn"];
const FORMATS: &str =
    "Send a whole tar, tar.gz, tar.zst or zip archive without a password, or each source as a `file`.";

#[derive(Default)]
pub struct Unpacked {
    files: Vec<Named>,
    /// The paths of the first `noted` files.
    given: HashSet<PathBuf>,
    noted: usize,
    /// Each with its target, both from the root.
    links: Links,
    bytes: usize,
    entries: usize,
}

impl Unpacked {
    pub fn add_file(&mut self, name: String, content: impl Read) -> Result<(), Refusal> {
        let mut bytes = Vec::new();
        content.take((MAX_CASE_BYTES - self.bytes) as u64 + 1).read_to_end(&mut bytes).map_err(unreadable)?;
        bytes.shrink_to_fit();
        self.bytes += bytes.len();
        self.files.push((name, bytes));
        Ok(limits::check_files(self.files.len(), self.bytes)?)
    }

    /// A path that was given before keeps its content, so that an edited file can go along with its project.
    /// `texts` are the command and all else that may name a file.
    pub fn add_archive(&mut self, bytes: &[u8], texts: &[&str]) -> Result<(), Refusal> {
        let (count, earlier_links) = (self.files.len(), std::mem::take(&mut self.links));
        self.unpack(bytes)?;
        if let Some(top) = project_folder(self.files.split_at(count), texts) {
            let inner = |path: &Path| path.strip_prefix(&top).unwrap_or(path).to_owned();
            for (name, _) in &mut self.files[count..] {
                *name = inner(&inside_path(name)?).display().to_string();
            }
            self.links = self.links.iter().map(|(link, target)| (inner(link), inner(target))).collect();
        }
        self.links = earlier_links.into_iter().chain(std::mem::take(&mut self.links)).collect();
        self.given.extend(self.files[self.noted..count].iter().filter_map(|(name, _)| inside_path(name).ok()));
        self.noted = count;
        let is_given = |(name, _): &mut (String, _)| inside_path(name).is_ok_and(|path| self.given.contains(&path));
        self.files.extract_if(count.., is_given).for_each(drop);
        Ok(())
    }

    /// Its first bytes say what it is, whatever its name.
    fn unpack(&mut self, bytes: &[u8]) -> Result<(), Refusal> {
        match bytes {
            [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => self.add_zip(bytes),
            [0x1f, 0x8b, ..] => self.add_tar(flate2::read::MultiGzDecoder::new(bytes)),
            [0xfd, b'7', b'z', b'X', b'Z', ..] => Err(unreadable("it is compressed with xz")),
            [b'B', b'Z', b'h', _, b'1', b'A', b'Y', ..] => Err(unreadable("it is compressed with bzip2")),
            _ if is_zstd(bytes) => self.add_tar(zstd::Decoder::new(bytes).map_err(unreadable)?),
            _ => self.add_tar(bytes),
        }
    }

    pub fn into_files(mut self) -> Result<Vec<Named>, Refusal> {
        if self.links.is_empty() {
            return Ok(self.files);
        }
        let mut files = by_path(std::mem::take(&mut self.files))?;
        let links = std::mem::take(&mut self.links);
        let mut rounds = 0..LINK_ROUNDS;
        while let Some(link) = self.copy_links(&links, &mut files)? {
            rounds.next().ok_or_else(|| bad_link(link, "leads in a circle"))?;
        }
        Ok(files.into_iter().map(|(path, bytes)| (path.to_string_lossy().into(), bytes)).collect())
    }

    /// Returns one of the links that had something new to copy.
    fn copy_links<'a>(&mut self, links: &'a Links, files: &mut Files) -> Result<Option<&'a Path>, Refusal> {
        let mut grown = None;
        for (link, target) in links {
            let sources: Vec<_> = under(files, target).cloned().collect();
            for source in sources {
                let copy = normalize(&link.join(source.strip_prefix(target).unwrap_or(&source)));
                if !files.contains_key(&copy) {
                    self.bytes += files[&source].len();
                    limits::check_files(files.len() + 1, self.bytes)?;
                    files.insert(copy, files[&source].clone());
                    grown = Some(link.as_path());
                }
            }
        }
        Ok(grown)
    }

    fn add_tar(&mut self, stream: impl Read) -> Result<(), Refusal> {
        // The library reads a long name whole, however long it claims to be.
        let mut stream = stream.take(MAX_TAR_BYTES as u64);
        let mut start = Vec::new();
        stream.by_ref().take(512).read_to_end(&mut start).map_err(unreadable)?;
        if !is_tar(&start) {
            return Err(unreadable("it is neither tar nor zip"));
        }
        let mut archive = tar::Archive::new(start.chain(stream));
        for entry in archive.entries().map_err(unreadable)? {
            let entry = entry.map_err(unreadable)?;
            let Some(name) = self.wanted(&entry.path_bytes())? else { continue };
            let target = text(&entry.link_name_bytes().unwrap_or_default())?.to_owned();
            match entry.header().entry_type() {
                EntryType::Directory | EntryType::XGlobalHeader => {}
                EntryType::Regular | EntryType::Continuous | EntryType::GNUSparse => {
                    let (size, before) = (entry.size(), self.bytes);
                    limits::check_files(0, before.saturating_add(size as usize))?;
                    self.add_file(name, entry)?;
                    if ((self.bytes - before) as u64) < size {
                        return Err(unreadable(io::Error::from(io::ErrorKind::UnexpectedEof)));
                    }
                }
                EntryType::Symlink => self.add_link(&name, &target, true)?,
                EntryType::Link => self.add_link(&name, &target, false)?,
                _ => return Err(Refusal::bad_input(format!("{name:?} is not a plain file."), "Leave it out.")),
            }
        }
        // A checksum comes at the end of the stream.
        io::copy(&mut archive.into_inner(), &mut io::sink()).map(drop).map_err(unreadable)
    }

    fn add_zip(&mut self, bytes: &[u8]) -> Result<(), Refusal> {
        let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?;
        for index in 0..archive.len() {
            let entry = archive.by_index(index).map_err(unreadable)?;
            // macOS writes UTF-8 without saying so. Windows writes its code page.
            let decoded = entry.name().map_err(unreadable)?;
            let name = str::from_utf8(entry.name_raw()).unwrap_or(&decoded);
            let Some(name) = self.wanted(name.as_bytes())? else { continue };
            if entry.is_symlink() {
                let target = io::read_to_string(entry.take(MAX_NAME_BYTES as u64)).map_err(unreadable)?;
                self.add_link(&name, &target, true)?;
            } else {
                limits::check_files(0, self.bytes.saturating_add(entry.size() as usize))?;
                self.add_file(name, entry)?;
            }
        }
        Ok(())
    }

    /// The entry's name, unless it is a folder or is dropped.
    fn wanted(&mut self, name: &[u8]) -> Result<Option<String>, Refusal> {
        self.entries += 1;
        if self.entries > MAX_ENTRIES {
            limits::check_files(self.entries, 0)?;
        }
        let name = text(name)?;
        let last = name.rsplit(['/', '\\']).next().unwrap_or_default();
        let is_noise = last.is_empty() || last.starts_with("._") || is_dropped(name);
        Ok((!is_noise).then(|| name.into()))
    }

    /// A symbolic link's target starts at its folder, and a hard link's at the root.
    fn add_link(&mut self, name: &str, target: &str, is_symbolic: bool) -> Result<(), Refusal> {
        let link = inside_path(name)?;
        let start = link.parent().filter(|_| is_symbolic).unwrap_or(Path::new(""));
        let target = normalize(&start.join(target));
        if target.is_absolute() || target.starts_with("..") {
            return Ok(());
        }
        if link.starts_with(&target) {
            return Err(bad_link(&link, "leads in a circle"));
        }
        self.links.insert(link, target);
        Ok(limits::check_files(self.files.len() + self.links.len(), 0)?)
    }
}

/// An archive's one top folder, if that is the project of a source which was given before: it has a copy at the same
/// path. The command knows that path, and not the folder.
fn project_folder((given, archive): (&[Named], &[Named]), texts: &[&str]) -> Option<PathBuf> {
    let named =
        given.iter().find(|(name, _)| is_source(Path::new(name)) && texts.iter().any(|it| it.contains(name)))?;
    let paths: Vec<_> = archive.iter().map(|(name, _)| inside_path(name).ok()).collect::<Option<_>>()?;
    let top = paths.first()?.iter().next()?.to_str()?;
    let copy = paths.iter().position(|path| *path == Path::new(top).join(&named.0))?;
    let mut words = texts.iter().flat_map(|text| text.split(|letter: char| " \t\n/'\";:,".contains(letter)));
    // A text area changes the line breaks.
    let is_project = paths.iter().all(|path| path.starts_with(top))
        && archive[copy].1.lines().eq(named.1.lines())
        && !words.any(|word| word.ends_with(top));
    is_project.then(|| top.into())
}

fn text(name: &[u8]) -> Result<&str, Refusal> {
    let problem = match name.to_str() {
        _ if name.len() > MAX_NAME_BYTES => "is too long",
        Ok(name) => return Ok(name),
        Err(_) => "is not UTF-8",
    };
    let cause = format!("The file name {:?} {problem}.", name[..name.len().min(200)].as_bstr());
    Err(Refusal::bad_input(cause, "Rename the file."))
}

fn is_dropped(path: &str) -> bool {
    path.split(['/', '\\']).any(|name| DROPPED.contains(&name))
}

/// It starts with a header, whose checksum is a number, or with the zeros that end an archive.
fn is_tar(start: &[u8]) -> bool {
    start.iter().all(|&byte| byte == 0) || (start.len() == 512 && tar::Header::from_byte_slice(start).cksum().is_ok())
}

/// A frame of data, or the kind that pzstd starts with.
pub fn is_zstd(bytes: &[u8]) -> bool {
    matches!(bytes, [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..])
}

type Named = (String, Vec<u8>);
type Links = BTreeMap<PathBuf, PathBuf>;
type Files = BTreeMap<PathBuf, Vec<u8>>;

/// The file of this path, or those in the folder of this path.
fn under<'a>(files: &'a Files, path: &'a Path) -> impl Iterator<Item = &'a PathBuf> {
    files.range(path.to_owned()..).map(|(file, _)| file).take_while(move |file| file.starts_with(path))
}

fn bad_link(link: &Path, problem: &str) -> Refusal {
    Refusal::bad_input(
        format!("The link {link:?} {problem}."),
        "Leave it out, or pack what it points to, as `tar -h` does.",
    )
}

fn unreadable(error: impl std::fmt::Display) -> Refusal {
    let reason: String = error.to_string().chars().filter(|letter| !letter.is_control()).take(120).collect();
    Refusal::bad_input(format!("The archive cannot be read: {reason}."), FORMATS)
}
