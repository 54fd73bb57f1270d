//! Paths that only the shell would spell out: `~`, variables and globs.

use std::path::{Path, PathBuf};

use crate::command::mentions::{Mention, edited, mentions};

/// `line` with each such word replaced by the paths that it stands for, where they exist.
pub fn spell_out_paths(line: &str, start: &Path) -> String {
    let is_literal = crate::command::shell::parse(line).is_some();
    let line = if is_literal { line.into() } else { line.replace("$(pwd)", "${PWD}").replace("`pwd`", "${PWD}") };
    let edits = mentions(&line, start).into_iter().filter_map(|mention| {
        let written = &line[mention.span.clone()];
        if !written.contains(['$', '~', '*', '?']) || written.contains(['\'', '\\']) {
            return None;
        }
        let words: Vec<_> = paths_of(&mention, &line)?.iter().map(|path| mention.replaced_by(path).1).collect();
        (!words.is_empty()).then(|| (mention.span, words.join(" ")))
    });
    edited(&line, edits)
}

fn paths_of(mention: &Mention, line: &str) -> Option<Vec<PathBuf>> {
    let variable = |name: &str| match name {
        "PWD" => mention.folder.to_str().map(String::from),
        _ if line.contains(&format!("{name}=")) => None,
        _ => std::env::var(name).ok(),
    };
    let text = shellexpand::full_with_context_no_errors(mention.path.to_str()?, || variable("HOME"), variable);
    let pattern = Path::new(&glob::Pattern::escape(mention.folder.to_str()?)).join(&*text);
    let paths = glob::glob(pattern.to_str()?).ok()?.flatten();
    Some(paths.filter(|_| !text.is_empty()).collect())
}
