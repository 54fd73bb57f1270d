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
    let added = reduced
        .files
        .iter()
        .filter(|file| original.file(&file.path).is_none());
    for path in original.files.iter().chain(added).map(|file| &file.path) {
        let (old, new) = (Side::of(original, "a", path), Side::of(reduced, "b", path));
        if old.bytes != new.bytes {
            TextDiff::configure()
                .deadline(deadline)
                .diff_lines(old.bytes, new.bytes)
                .unified_diff()
                .header(&old.name, &new.name)
                .to_writer(&mut patch)
                .expect("writing to memory cannot fail");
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
            return Self {
                name: "/dev/null".into(),
                bytes: b"",
            };
        };
        let name = Path::new(prefix).join(path).display().to_string();
        // `patch` ends a name at a space unless a tab follows it.
        let end = if name.as_bytes().contains_str(" ") {
            "\t"
        } else {
            ""
        };
        Self {
            name: name + end,
            bytes: &file.bytes,
        }
    }
}
