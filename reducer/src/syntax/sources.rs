//! All the files under reduction in one buffer, so that one offset names a place in any of them.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use bstr::ByteSlice;
use memchr::memmem;
use rustc_hash::FxHashSet;

use super::c::lexer::BYTE_ORDER_MARK;
use super::edit::{Edit, Shift};
use super::language::Language;
use crate::case::{Case, File, Role};

/// The markers around lines that are left alone.
pub const KEEP: &str = "pith:keep";
pub const END: &str = "pith:end";

#[derive(Clone, Debug)]
pub struct Sources {
    /// Each file is followed by a newline that belongs to none.
    pub text: Arc<Vec<u8>>,
    /// Headers come before the files that the command names.
    pub files: Vec<SourceFile>,
    pub command: Arc<str>,
}

#[derive(Clone, Debug)]
pub struct SourceFile {
    pub path: PathBuf,
    pub range: Range<usize>,
    pub language: Language,
    pub in_command: bool,
}

impl Sources {
    pub fn of(case: &Case) -> Self {
        let in_command = |file: &File| case.command.as_bytes().contains_str(file_name(&file.path));
        let mut reduced: Vec<_> = case.files.iter().filter(|file| file.role == Role::Reduce).collect();
        reduced.sort_by_key(|file| in_command(file));
        let mut text = Vec::new();
        let placed = reduced.into_iter().map(|file| SourceFile {
            path: file.path.clone(),
            range: append_file(&mut text, |text| text.extend_from_slice(&file.bytes)),
            language: Language::of(&file.path, case),
            in_command: in_command(file),
        });
        let files = placed.collect();
        Self { text: Arc::new(text), files, command: case.command.as_str().into() }
    }

    /// The same text, of which only some files are of interest.
    pub fn with_files(&self, is_wanted: impl Fn(&SourceFile) -> bool) -> Self {
        Self { files: self.files.iter().filter(|file| is_wanted(file)).cloned().collect(), ..self.clone() }
    }

    pub fn apply(&self, edit: &Edit) -> (Self, Shift) {
        let (mut text, mut shift) = (Vec::with_capacity(self.text.len()), Shift::default());
        let edited = self.files.iter().map(|file| SourceFile {
            range: append_file(&mut text, |text| edit.apply(&self.text, file.range.clone(), text, &mut shift)),
            ..file.clone()
        });
        let files = edited.collect();
        (Self { text: Arc::new(text), files, command: self.command.clone() }, shift)
    }

    /// `original` with these texts. An empty file that nothing names any more is left out.
    pub fn to_case(&self, original: &Case) -> Case {
        let support = || original.files.iter().filter(|file| file.role != Role::Reduce);
        let is_spare = |file: &&SourceFile| !file.in_command && self.text[file.range.clone()].trim().is_empty();
        let mut unnamed: FxHashSet<_> = self.files.iter().filter(is_spare).map(|file| file_name(&file.path)).collect();
        // One that was empty from the start may be there for a system header, whose text is not known.
        for file in original.reducible().filter(|file| file.bytes.trim().is_empty()) {
            unnamed.remove(file_name(&file.path));
        }
        for text in std::iter::once(&self.text[..]).chain(support().map(|file| &file.bytes[..])) {
            let mut quoted = text.split(|byte| b"\"'<>/\\".contains(byte));
            while let Some(name) = quoted.next().filter(|_| !unnamed.is_empty()) {
                unnamed.remove(name);
            }
        }
        let is_needed = |file: &&SourceFile| !(is_spare(file) && unnamed.contains(file_name(&file.path)));
        let reduced = self.files.iter().filter(is_needed).map(|file| File {
            path: file.path.clone(),
            bytes: self.text[file.range.clone()].into(),
            role: Role::Reduce,
        });
        Case {
            command: original.command.clone(),
            workdir: original.workdir.clone(),
            files: reduced.chain(support().cloned()).collect(),
        }
    }

    /// The file that a compiler or an `#include` line means: the one whose path ends most like `written`.
    pub fn find(&self, written: &Path) -> Option<&SourceFile> {
        let likeness =
            |file: &SourceFile| file.path.iter().rev().zip(written.iter().rev()).take_while(|(a, b)| a == b).count();
        let is_whole = |file: &SourceFile| written.is_relative() || written.ends_with(&file.path);
        self.files.iter().filter(|file| likeness(file) > 0 && is_whole(file)).max_by_key(|file| likeness(file))
    }

    /// Where the text of `file` starts, past any byte order mark.
    pub fn start_of(&self, file: &SourceFile) -> usize {
        let has_mark = self.text[file.range.clone()].starts_with(BYTE_ORDER_MARK);
        file.range.start + if has_mark { BYTE_ORDER_MARK.len() } else { 0 }
    }

    /// The offset of a line and column that count from one.
    pub fn offset(&self, file: &SourceFile, line: usize, column: usize) -> Option<usize> {
        let text = &self.text[file.range.clone()];
        let start = match line.checked_sub(2) {
            Some(skipped) => memchr::memchr_iter(b'\n', text).nth(skipped)? + 1,
            None => 0,
        };
        let length = text[start..].find_byte(b'\n').unwrap_or(text.len() - start);
        Some(file.range.start + start + column.clamp(1, length.max(1)) - 1)
    }

    pub fn line_around(&self, offset: usize) -> Range<usize> {
        let start = self.text[..offset].rfind_byte(b'\n').map_or(0, |newline| newline + 1);
        start..offset + self.text[offset..].find_byte(b'\n').unwrap_or(0)
    }

    /// The lines from each `pith:keep` to its `pith:end`, or to the end of the file.
    pub fn kept_ranges(&self) -> Vec<Range<usize>> {
        let mut kept: Vec<Range<usize>> = Vec::new();
        for found in memmem::find_iter(&self.text, KEEP) {
            if kept.last().is_some_and(|last| last.contains(&found)) {
                continue;
            }
            let Some(file_end) =
                self.files.iter().map(|file| &file.range).find(|range| range.contains(&found)).map(|range| range.end)
            else {
                continue;
            };
            let close = self.text[found..file_end].find(END);
            kept.push(self.line_around(found).start..close.map_or(file_end, |at| self.line_around(found + at).end));
        }
        kept
    }
}

fn append_file(text: &mut Vec<u8>, write: impl FnOnce(&mut Vec<u8>)) -> Range<usize> {
    let start = text.len();
    write(text);
    text.push(b'\n');
    start..text.len() - 1
}

fn file_name(path: &Path) -> &[u8] {
    path.file_name().unwrap_or_default().as_encoded_bytes()
}
