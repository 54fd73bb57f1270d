//! What makes a case unusable before anything has run.

use std::path::PathBuf;

use bstr::ByteSlice;

use crate::case::{Case, File, Role, limits, paths};
use crate::command::arguments::Purpose;
use crate::command::mentions::{Mention, mentions};
use crate::error::{Error, ErrorKind};
use crate::syntax::sources::{END, KEEP};

impl Case {
    pub fn check(&self) -> Result<(), Error> {
        limits::check_command(self.expand()?.len())?;
        limits::check_files(self.files.len(), self.files.iter().map(|file| file.bytes.len()).sum())?;
        if self.workdir.to_str().is_none() {
            let cause = format!("The name of the folder {} is not UTF-8.", self.workdir.display());
            return Err(Error::bad_input(cause, "Rename it, or run the command from the folder above."));
        }
        // A header may be in a branch that the compiler skips.
        let named: Vec<_> = self.named_paths().collect();
        let is_read = |file: &File| file.role == Role::Reduce && (named.contains(&file.path) || self.files.len() == 1);
        if let Some(error) = self.wide_file(is_read) {
            return Err(error);
        }
        self.reducible().try_for_each(check_markers)?;
        if self.reducible().next().is_some() || !self.binary_ir().is_empty() {
            return Ok(());
        }
        Err(self.typeset_mark().or_else(|| self.absent_source()).unwrap_or_else(|| {
            Error::new(
                ErrorKind::NothingToReduce,
                "The command names no file that can be reduced.",
                "Include the build step that reads the source, as in `clang -O2 a.c && ./a.out`, or name the files to reduce. \
                 If that step is make, it may have had nothing to do: clean first, or give it -B.",
            )
        }))
    }

    pub(crate) fn has_kept_lines(&self) -> bool {
        self.reducible().any(|file| file.bytes.contains_str(KEEP))
    }

    /// Whether the command itself gives the path of a file to reduce.
    pub(crate) fn names_reducible_file(&self) -> bool {
        self.named_paths().any(|path| self.reducible().any(|file| file.path == path))
    }

    pub(crate) fn named_paths(&self) -> impl Iterator<Item = PathBuf> {
        mentions(&self.expanded_command(), &self.workdir).into_iter().map(|mention| paths::normalize(&mention.joined()))
    }

    /// The error for a word that starts with a dash or a quote that the shell does not know.
    pub(crate) fn typeset_mark(&self) -> Option<Error> {
        let found = regex::regex!(r"(?:^|\s)([–—“‘])").captures(&self.command)?;
        let cause = format!("The command holds {}, as a word processor or a chat writes it.", &found[1]);
        Some(Error::bad_input(cause, "Type its dashes and quotes again, as - and \"."))
    }

    /// The error for a shell script that Linux cannot run.
    pub(crate) fn script_with_crlf(&self) -> Option<Error> {
        let is_script = |file: &&File| {
            matches!(file.role, Role::Support { executable: true })
                || file.path.extension().is_some_and(|it| it == "sh")
        };
        let has_crlf = |file: &&File| {
            !file.bytes.contains(&0)
                && file.bytes.lines_with_terminator().next().is_some_and(|line| line.ends_with(b"\r\n"))
        };
        let file = self.files.iter().filter(is_script).find(has_crlf)?;
        let cause = format!("The script {} has CRLF line ends, with which Linux cannot run it.", file.path.display());
        Some(Error::bad_input(cause, "Save it with LF line ends, as dos2unix does."))
    }

    /// The error for a file in UTF-16 that `is_read`.
    pub(crate) fn wide_file(&self, is_read: impl Fn(&File) -> bool) -> Option<Error> {
        let is_wide = |file: &&File| {
            matches!(*file.bytes, [0xff, 0xfe, ..] | [0xfe, 0xff, ..] | [b'\t'..=b'~', 0, _, 0, _, 0, _, 0, ..])
        };
        let file = self.files.iter().filter(is_wide).find(|file| is_read(file))?;
        Some(Error::bad_input(
            format!("{} is saved as UTF-16, which compilers do not read.", file.path.display()),
            "Save it as UTF-8, for example with `iconv -f UTF-16 -t UTF-8`.",
        ))
    }

    /// Whether the command compiles other sources, and nothing in the case names a file to reduce.
    pub(crate) fn compiles_other_files(&self) -> bool {
        let line = self.expanded_command();
        let is_named = |file: &File| {
            let name = file.path.file_name().unwrap_or_default().as_encoded_bytes();
            let mut texts = self.files.iter().map(|other| &*other.bytes).chain([line.as_bytes()]);
            // An import leaves out the extension.
            name.ends_with(b".py") || texts.any(|text| text.contains_str(name))
        };
        mentions(&line, &self.workdir).iter().any(Mention::is_source) && !self.reducible().any(is_named)
    }

    pub(crate) fn not_read(&self) -> Error {
        let names: Vec<_> = self.reducible().map(|file| file.path.to_string_lossy()).collect();
        Error::new(
            ErrorKind::NothingToReduce,
            format!("The command does not read {}, or makes no use of what it finds there.", names.join(", ")),
            "Name the files that it compiles, or none. If an earlier build step reads them, include that step. \
             A script runs on copies of the files, so it must read them by relative paths.",
        )
    }

    /// The error for a source or a response file that the command names and the case lacks.
    pub(crate) fn absent_source(&self) -> Option<Error> {
        let line = self.expanded_command();
        let (absent, written) = mentions(&line, &self.workdir).into_iter().find_map(|mention| {
            let is_needed = mention.is_source() || mention.purpose == Purpose::Response;
            let name = mention.path.to_str().filter(|path| is_needed && !path.contains(['$', '*', '?']))?;
            self.file(&paths::normalize(&mention.folder.join(name)))
                .is_none()
                .then(|| (name.to_owned(), &line[mention.span]))
        })?;
        if regex::regex!(r"\\\w").is_match(written) {
            let cause = format!("The command names {written}, with the backslashes of Windows.");
            return Some(Error::bad_input(cause, "Write its paths with forward slashes."));
        }
        Some(Error::bad_input(
            format!("The command names {absent}, and there is no such file."),
            "Give the file under the path that the command uses, relative to where the command runs.",
        ))
    }
}

fn check_markers(file: &File) -> Result<(), Error> {
    let closed = file.bytes.rfind(END).unwrap_or(0);
    let Some(open) = file.bytes[closed..].find(KEEP) else { return Ok(()) };
    let line = file.bytes[..closed + open].find_iter("\n").count() + 1;
    Err(Error::bad_input(
        format!("The {KEEP} at {}:{line} is never closed.", file.path.display()),
        format!("Put a comment that says {END} after the last line to keep."),
    ))
}
