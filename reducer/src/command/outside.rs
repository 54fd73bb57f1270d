//! What a case still takes from the user's own folders, and so lacks on another machine.

use std::collections::BTreeSet;
use std::path::PathBuf;

use bstr::ByteSlice;
use regex::bytes::regex;

use super::arguments::Purpose;
use super::mentions::mentions;
use super::places::{is_installed, is_toolchain};
use crate::case::Case;

impl Case {
    /// Those that the command searches by absolute path.
    pub fn header_folders(&self) -> Vec<PathBuf> {
        let searched = mentions(&self.expanded_command(), &self.workdir).into_iter();
        let searched = searched.filter(|it| matches!(it.purpose, Purpose::Includes | Purpose::SystemIncludes));
        searched.map(|it| it.path).filter(|path| path.is_absolute() && path.is_dir()).collect()
    }

    /// The files and header folders that it names by absolute path, and that are not installed software.
    pub fn outside_paths(&self) -> BTreeSet<PathBuf> {
        let line = self.expanded_command();
        let named = mentions(&line, &self.workdir).into_iter().filter(|mention| {
            let is_read = !matches!(mention.purpose, Purpose::Program | Purpose::Output);
            is_read && mention.path.is_absolute() && mention.path.is_file() && !is_toolchain(mention)
        });
        let texts = self.files.iter().map(|file| &*file.bytes).filter(|bytes| !bytes.contains(&0));
        // A line marker names a file that is not read.
        let texts = texts.flat_map(ByteSlice::lines).filter(|line| !regex!(r"^#(?:line)? [0-9]").is_match(line));
        let words: Vec<_> = crate::command::shell::skim(&line).into_iter().flat_map(|step| step.words).collect();
        let quoted = texts
            .chain(words.iter().map(|word| word.text.as_bytes()))
            .flat_map(|text| regex!(r#"(?-u)["'<](/[^"'<>\r\n]+)"#).captures_iter(text));
        let quoted = quoted.map(|found| found[1].to_path_lossy().into_owned()).filter(|path| path.is_file());
        named
            .map(|mention| mention.path)
            .chain(self.header_folders())
            .chain(quoted)
            .filter(|path| !is_installed(path))
            .collect()
    }
}
