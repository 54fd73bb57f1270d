//! What makes a case unusable before anything has run.

use super::arguments::Purpose;
use super::mentions::mentions;
use super::{Case, Role, limits, paths};
use crate::engine::{Error, ErrorKind};

const UTF16_MARKS: [&[u8]; 2] = [b"\xff\xfe", b"\xfe\xff"];

impl Case {
    pub fn check(&self) -> Result<(), Error> {
        limits::check_command(&self.command)?;
        limits::check_files(self.files.len(), self.files.iter().map(|file| file.bytes.len()).sum())?;
        if self.workdir.to_str().is_none() {
            let cause = format!("The name of the folder {} is not UTF-8.", self.workdir.display());
            return Err(Error::bad_input(cause, "Rename it, or run the command from the folder above."));
        }
        if let Some(file) = self.reducible().find(|file| UTF16_MARKS.iter().any(|mark| file.bytes.starts_with(mark))) {
            return Err(Error::bad_input(
                format!("{} is saved as UTF-16, which clang and gcc do not read.", file.path.display()),
                "Save it as UTF-8, for example with: iconv -f UTF-16 -t UTF-8",
            ));
        }
        if self.reducible().next().is_some() {
            return Ok(());
        }
        Err(self.absent_source().unwrap_or_else(|| {
            Error::new(
                ErrorKind::NothingToReduce,
                "The command names no file that can be reduced.",
                "Include the build step that reads the source, as in `clang -O2 a.c && ./a.out`, or name the files to reduce.",
            )
        }))
    }

    /// With no source in a known language, the text files that an installed tool is given are what it reads.
    pub(super) fn fall_back_on_text(&mut self) {
        let mentions = mentions(&self.expanded_command(), &self.workdir);
        if self.reducible().next().is_some()
            || mentions.iter().any(|it| it.purpose == Purpose::Program && it.path.is_relative())
        {
            return;
        }
        let operands: Vec<_> = mentions
            .iter()
            .filter(|it| it.purpose == Purpose::Operand)
            .map(|it| paths::normalize(&it.joined()))
            .collect();
        for file in self.files.iter_mut().filter(|file| operands.contains(&file.path)) {
            let is_script = file.bytes.starts_with(b"#!") || file.path.extension().is_some_and(|it| it == "sh");
            if !is_script && !file.bytes.contains(&0) {
                file.role = Role::Reduce;
            }
        }
    }

    /// Whether the command itself gives the path of a file to reduce.
    pub(crate) fn names_reducible_file(&self) -> bool {
        let mentions = mentions(&self.expanded_command(), &self.workdir);
        let mut named = mentions.iter().map(|mention| paths::normalize(&mention.joined()));
        named.any(|path| self.reducible().any(|file| file.path == path))
    }

    /// The error for a source that the command names and the case lacks.
    pub(crate) fn absent_source(&self) -> Option<Error> {
        let mentions = mentions(&self.expanded_command(), &self.workdir);
        let mut sources = mentions
            .iter()
            .filter(|mention| mention.is_source() && !mention.path.to_string_lossy().contains(['$', '*', '?']));
        let absent = sources.find(|source| self.file(&paths::normalize(&source.joined())).is_none())?;
        Some(Error::bad_input(
            format!("The command names {}, and there is no such file.", absent.path.display()),
            "Give the file under the path that the command uses, relative to where the command runs.",
        ))
    }
}
