//! The start of the main file, where it is library code that candidates leave alone. It is
//! compiled once: before the fork point, or into a precompiled header.

use std::hash::BuildHasher;
use std::io;
use std::path::Path;
use std::sync::LazyLock;
use std::time::Duration;

use bstr::ByteSlice;
use regex::bytes::Regex;
use rustc_hash::FxBuildHasher;

use super::header::Header;
use super::plan::Plan;
use crate::case::Case;
use crate::run::program::SCRATCH;
use crate::run::slot::{Slot, Watch};

/// A file this large is taken to be preprocessed, with the user's own code in the last part.
const LARGE: usize = 128 << 10;
const USERS_PART: usize = 32 << 10;

/// The shim never stops at a path with this in it.
pub const FOLDER: &str = ".pith-prefix";

pub struct Prefix {
    text: Vec<u8>,
    /// The lines of `text` that matter, if it is nothing but directives and comments.
    directives: Option<Vec<u8>>,
    /// Relative to scratch space.
    path: String,
}

impl Prefix {
    /// Its header is to go into `folder` of scratch space.
    pub fn of(source: &[u8], case: &Case, folder: &str) -> Option<Self> {
        let (length, directives) = match leading_includes(source, case) {
            Some((length, directives)) => (length, Some(directives)),
            None => (library_part(source)?, None),
        };
        let text = source[..length].to_vec();
        let path = format!("{folder}/{:x}.h", FxBuildHasher.hash_one((&text, &case.command)));
        Some(Self { text, directives, path })
    }

    /// How many bytes at the start of `source` amount to this prefix.
    pub fn length_in(&self, source: &[u8], case: &Case) -> Option<usize> {
        let Some(own) = &self.directives else {
            return source.starts_with(&self.text).then_some(self.text.len());
        };
        let (length, directives) = leading_includes(source, case)?;
        (*own == directives).then_some(length)
    }

    pub fn header(&self) -> String {
        format!("{SCRATCH}/{}", self.path)
    }

    pub fn write(&self, slot: &mut Slot) {
        slot.write(Path::new(&self.path), &self.text);
    }

    pub fn is_directives(&self) -> bool {
        self.directives.is_some()
    }

    pub fn is_in(&self, slot: &Slot) -> bool {
        slot.prefix == self.path
    }

    /// Makes [`Self::header`] ready in `slot`, if it compiles on its own.
    pub fn install(
        &self,
        slot: &mut Slot,
        plan: &Plan,
        case: &Case,
        timeout: Duration,
        watch: Watch<'_>,
    ) -> io::Result<()> {
        let (Some(main), Some(front_end), false) = (&plan.main, plan.front_end(), self.is_in(slot)) else {
            return Ok(());
        };
        slot.prefix.clear();
        slot.remove(Path::new(FOLDER));
        self.write(slot);
        let mut is_ready = front_end.precompile_flags().is_empty();
        for &flag in front_end.precompile_flags() {
            let mut program = plan.last.program.clone();
            program.arguments[main.position] = self.header();
            program.arguments.extend([flag.into(), format!("{}.gch", self.header())]);
            slot.usage.runs += 1;
            let header = Header { path: &self.path, text: &self.text };
            is_ready = header.precompile(slot, case, &program, timeout, watch)?;
            if is_ready || watch(b"") {
                break;
            }
        }
        if is_ready {
            slot.prefix.clone_from(&self.path);
        }
        Ok(())
    }
}

/// Up to the last of the leading lines that include a header from outside the case.
pub fn leading_includes(source: &[u8], case: &Case) -> Option<(usize, Vec<u8>)> {
    static LINE: LazyLock<Regex> = LazyLock::new(|| {
        let comments = r"(?:[ \t\r]|/\*(?s:[^*]|\*+[^*/])*\*+/)*";
        let directive = r#"#[ \t]*(?:include[ \t]*[<"]([^>"\n]+)[>"]|(?:define|undef)\b[^\n\\/]*)"#;
        let line = format!(r"(?-u)\A{comments}({directive})?{comments}(?://[^\n\\]*)?\n");
        Regex::new(&line).expect("the pattern is valid")
    });
    let (mut at, mut directives, mut found) = (0, Vec::new(), None);
    while let Some(line) = LINE.captures(&source[at..]) {
        at += line[0].len();
        if let Some(directive) = line.get(1) {
            directives.extend([directive.as_bytes().trim_end(), b"\n"].concat());
        }
        if let Some(header) = line.get(2) {
            let name = header.as_bytes().to_path().ok()?.file_name();
            if case.files.iter().any(|file| file.path.file_name() == name) {
                break;
            }
            found = Some((at, directives.len()));
        }
    }
    let (length, kept) = found?;
    directives.truncate(kept);
    Some((length, directives))
}

/// Up to the last declaration that ends a line and is clear of the user's part.
fn library_part(source: &[u8]) -> Option<usize> {
    static LANDMARK: LazyLock<Regex> = LazyLock::new(|| {
        let skipped = r#""(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|//.*|/\*(?s:.*?)\*/"#;
        let landmark = format!(r"(?m-u){skipped}|^[ \t]*#[ \t]*\w*|\bnamespace\b|[;}}]\r?\n|[;{{}}()]");
        Regex::new(&landmark).expect("the pattern is valid")
    });
    if source.len() < LARGE {
        return None;
    }
    let (mut depth, mut in_namespace, mut end) = (0, false, None);
    for landmark in LANDMARK.find_iter(&source[..source.len() - USERS_PART]) {
        let text = landmark.as_bytes().trim_start();
        match text[0] {
            b'{' | b'(' => depth += 1,
            b'}' | b')' => depth -= 1,
            b'n' | b';' if depth == 0 => in_namespace = text[0] == b'n',
            // Conditions and line markers have a state that a header's end would lose.
            b'#' if !text.ends_with(b"pragma") => break,
            _ => {}
        }
        // Any other brace may still have declarators after it.
        if depth == 0 && text.ends_with(b"\n") && (text[0] == b';' || in_namespace) {
            in_namespace = false;
            end = Some(landmark.end());
        }
    }
    end.filter(|&end| end >= USERS_PART)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::case::{File, Role};

    fn case_with(header: &str) -> Case {
        let file = File { path: header.into(), bytes: [].into(), role: Role::Reduce };
        Case { command: String::new(), workdir: "".into(), files: vec![file] }
    }

    #[test]
    fn ends_before_the_cases_own_header_and_ignores_comments() {
        let case = case_with("include/own.h");
        let source = b"/* a\n b */\n#define N 1\r\n#include <vector> // c\n#include <own.h>\n#include <map>\n";
        let prefix = Prefix::of(source, &case, FOLDER).unwrap();
        assert!(prefix.text.ends_with(b"// c\n"));
        assert_eq!(prefix.length_in(b"#define N 1\n#include <vector>\nint a;", &case), Some(30));
        assert_eq!(prefix.length_in(b"#include <vector>\nint a;", &case), None);
    }

    #[test]
    fn cuts_a_large_file_between_declarations() {
        let library = "struct a {\nchar b = '{';\n};\n".repeat(LARGE / 16) + "namespace b {\n}\n";
        let source = format!("{library}struct user {{\n{}}};\n", "int c;\n".repeat(USERS_PART));
        assert_eq!(library_part(source.as_bytes()), Some(library.len()));
    }
}
