//! The commands that made a build's objects and modules: from its compilation database, or as `pith watch` saw them.

use std::fs;
use std::hash::{DefaultHasher, Hasher};
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::compdb::all_compile_commands;
use crate::case::normalize;
use crate::command::arguments::Purpose;
use crate::command::mentions::{mentions, split_folder};
use crate::command::response;

/// An object that is older than this is most likely gone or rebuilt.
const KEPT: Duration = Duration::from_secs(30 * 24 * 3600);
/// One compile in this many clears out the journal, so that the others need not read it.
const CLEARING_PERIOD: u64 = 256;

#[derive(Clone, Serialize, Deserialize)]
pub struct Maker {
    /// With its response files written out.
    pub line: String,
    pub folder: PathBuf,
}

impl Maker {
    fn new(line: &str, folder: &Path) -> Option<Self> {
        Some(Self { line: response::expand_from_disk(line, folder, &mut Vec::new()).ok()?, folder: folder.into() })
    }

    /// Without `-o`, an object is named after its source.
    fn products(&self) -> Vec<PathBuf> {
        let named = mentions(&self.line, &self.folder);
        let is_named = named.iter().any(|it| it.flag == "-o");
        let outputs = named.iter().filter(|it| it.purpose == Purpose::Output).map(|it| it.joined());
        let sources = named.iter().filter(|it| it.is_source() && !is_named);
        let objects = sources.filter_map(|it| Some(it.folder.join(it.path.with_extension("o").file_name()?)));
        outputs.chain(objects).map(|path| normalize(&path)).collect()
    }
}

/// A folder with the maker of each object under a hash of its content, which an archive does not change.
#[derive(Clone)]
pub struct Journal(pub PathBuf);

impl Journal {
    /// `line` has just succeeded in `folder`.
    pub fn note(&self, line: &str, folder: &Path) -> Option<()> {
        let maker = Maker::new(line, folder)?;
        for product in maker.products().iter().filter(|path| path.is_file()) {
            let key = key_of(&fs::read(product).ok()?);
            fs::write(self.entry(key), serde_json::to_vec(&(product, &maker)).ok()?).ok()?;
            if key.is_multiple_of(CLEARING_PERIOD) {
                self.clear_out();
            }
        }
        Some(())
    }

    fn clear_out(&self) {
        for entry in fs::read_dir(&self.0).into_iter().flatten().flatten() {
            if entry.metadata().and_then(|it| it.modified()).is_ok_and(|it| it.elapsed().unwrap_or_default() > KEPT) {
                let _ = fs::remove_file(entry.path());
            }
        }
    }

    fn find(&self, bytes: &[u8]) -> Option<(PathBuf, Maker)> {
        serde_json::from_slice(&fs::read(self.entry(key_of(bytes))).ok()?).ok()
    }

    fn entry(&self, key: u64) -> PathBuf {
        self.0.join(format!("{key:016x}.json"))
    }
}

fn key_of(bytes: &[u8]) -> u64 {
    let mut hasher = DefaultHasher::new();
    hasher.write(bytes);
    hasher.finish()
}

pub struct Makers<'a> {
    listed: Vec<(PathBuf, Maker)>,
    journal: Option<&'a Journal>,
}

impl<'a> Makers<'a> {
    /// With the nearest database, for a command that runs in `start`.
    pub fn around(start: &Path, journal: Option<&'a Journal>) -> Self {
        let mut folders =
            [start.to_owned(), start.join("build")].into_iter().chain(start.ancestors().map(PathBuf::from));
        let entries = folders.find_map(|folder| all_compile_commands(&folder).ok()).unwrap_or_default();
        let makers = entries.iter().filter_map(|(_, line)| {
            let (folder, line) = split_folder(line);
            Maker::new(line, &folder.canonicalize().ok()?)
        });
        let listed = makers.flat_map(|maker| maker.products().into_iter().map(move |path| (path, maker.clone())));
        Self { listed: listed.collect(), journal }
    }

    /// Where the file with this name and content was written, and by what.
    pub fn find(&self, name: &Path, bytes: &[u8]) -> Option<(PathBuf, Maker)> {
        let is_same =
            |path: &Path| path.file_name() == name.file_name() && fs::read(path).is_ok_and(|own| own == bytes);
        self.listed.iter().find(|(path, _)| is_same(path)).cloned().or_else(|| self.journal?.find(bytes))
    }
}
