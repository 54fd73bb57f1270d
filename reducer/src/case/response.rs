//! `@file` arguments.

use std::path::Path;

use bstr::ByteSlice;

use super::mentions::{edited, mentions};
use super::{Case, limits, line_of, paths};

/// Response files may name each other, and so may go round in a circle.
const MAX_NESTING: usize = 8;

/// `line` with the words of each response file that `read` finds in its place.
pub(super) fn expand(line: &str, start: &Path, read: &mut dyn FnMut(&Path) -> Option<Vec<u8>>) -> String {
    let mut line = line.to_owned();
    for _ in 0..MAX_NESTING {
        let edits = mentions(&line, start).into_iter().filter_map(|mention| {
            let name = mention.path.to_str()?.strip_prefix('@')?;
            let bytes = read(&mention.folder.join(name))?;
            let text = bytes.to_str().ok()?.trim_start_matches('\u{feff}').replace('\r', "");
            Some((mention.span, line_of(&shlex::split(&text)?)))
        });
        let expanded = edited(&line, edits);
        if expanded == line || expanded.len() > limits::MAX_COMMAND_BYTES {
            break;
        }
        line = expanded;
    }
    line
}

impl Case {
    /// The command with its response files written out.
    pub fn expanded_command(&self) -> String {
        expand(&self.command, &self.workdir, &mut |path| Some(self.file(&paths::normalize(path))?.bytes.to_vec()))
    }
}
