//! What was removed, as a unified diff.

use std::path::Path;
use std::time::{Duration, Instant};

use bstr::ByteSlice;
use similar::TextDiff;

use crate::case::Case;

/// Past this, `similar` settles for a correct diff that is not the shortest.
const PATIENCE: Duration = Duration::from_millis(300);

/// A patch that turns the files of `original` into those of `reduced`.
pub fn diff(original: &Case, reduced: &Case) -> Vec<u8> {
    let deadline = Instant::now() + PATIENCE;
    let mut patch = Vec::new();
    let added = reduced.files.iter().filter(|file| original.file(&file.path).is_none());
    for path in original.files.iter().chain(added).map(|file| &file.path) {
        let (old, new) = (Side::of(original, "a", path), Side::of(reduced, "b", path));
        if old.bytes != new.bytes {
            patch.extend(format!("--- {}\n+++ {}\n", old.name, new.name).bytes());
            let lines = TextDiff::configure().deadline(deadline).diff_lines(old.bytes, new.bytes);
            // Hunk by hunk, since the whole diff would be written as text and lose bytes that are not UTF-8.
            for hunk in lines.unified_diff().iter_hunks() {
                hunk.to_writer(&mut patch).expect("writing to memory cannot fail");
            }
        }
    }
    patch
}

struct Side<'a> {
    name: String,
    bytes: &'a [u8],
}

impl<'a> Side<'a> {
    fn of(case: &'a Case, prefix: &str, path: &Path) -> Self {
        let Some(file) = case.file(path) else {
            return Self { name: "/dev/null".into(), bytes: b"" };
        };
        let name = Path::new(prefix).join(path).display().to_string();
        // `patch` ends a name at a space unless a tab follows it.
        let end = if name.as_bytes().contains_str(" ") { "\t" } else { "" };
        Self { name: name + end, bytes: &file.bytes }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn case(files: &[(&str, &[u8])]) -> Case {
        let files = files.iter().map(|(name, bytes)| (name.to_string(), bytes.to_vec()));
        Case::from_upload("cc", files.collect()).unwrap()
    }

    #[test]
    fn shows_changed_and_dropped_files_as_bytes() {
        let original = case(&[("a b.c", b"// caf\xe9\nint x;\n"), ("h.h", b"int y;"), ("same.h", b"\n")]);
        let reduced = case(&[("a b.c", b"int x;\n"), ("same.h", b"\n")]);
        let expected = b"--- a/a b.c\t\n+++ b/a b.c\t\n@@ -1,2 +1 @@\n-// caf\xe9\n int x;\n\
            --- a/h.h\n+++ /dev/null\n@@ -1 +0,0 @@\n-int y;\n\\ No newline at end of file\n";
        assert_eq!(diff(&original, &reduced).as_bstr(), expected.as_bstr());
    }
}
