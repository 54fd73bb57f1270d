//! Takes out of a reduction's texts what a share link must not open. The store leaves out the files themselves.

use std::collections::HashSet;

use bstr::ByteSlice;
use pith_reducer::extras::{Extra, Extras, code};
use serde_json::Value;

use crate::store::{PrivateFiles, Reduction};

const NOT_SHARED: &str = "This holds files that the link does not open.";

/// A guest learns nothing of the project's other reductions either, nor of its machines.
pub fn reduction(reduction: &mut Reduction, private: &PrivateFiles) {
    (reduction.crash_id, reduction.known_repro, reduction.same_as) = (None, None, None);
    reduction.worker = None;
    reduction.reduce.retain(|path| !private.of_upload.contains(path));
    reduction.report.iter_mut().for_each(|it| report(it, private));
    reduction.error.iter_mut().for_each(|problem| problem.hide_upload());
}

pub fn report(report: &mut Value, private: &PrivateFiles) {
    if let Some(Value::Array(files)) = report.get_mut("files") {
        files.retain(|path| path.as_str().is_some_and(|path| !private.of_result.contains(path)));
    }
}

pub fn extras(extras: &mut Extras, private: &PrivateFiles) {
    if private.of_result.is_empty() {
        return;
    }
    // Every field is named, so that a new one cannot reach a guest unnoticed.
    let Extras { test, bisect, links, ir, host, report, versions: _, cause: _, releases: _, transcript: _ } = extras;
    // Each of these has all the files of its repro, in a form of its own.
    (*test, *bisect) = (Extra::Missing(NOT_SHARED.into()), Extra::Missing(NOT_SHARED.into()));
    (links.compiler_explorer, links.new_issue) = (None, None);
    for variant in [ir, host] {
        if let Extra::Made(made) = variant {
            made.files.retain(|file| !private.of_result.contains(&file.name));
            made.test = Extra::Missing(NOT_SHARED.into());
        }
    }
    *report = bug_report(report, &private.of_result).unwrap_or_else(|| format!("{NOT_SHARED}\n"));
}

/// Without the listings of these files. None unless each was found, as the report may have another form.
fn bug_report(markdown: &str, paths: &HashSet<String>) -> Option<String> {
    let names: HashSet<_> = paths.iter().map(|path| code(path)).collect();
    let (mut kept, mut found) = (String::new(), HashSet::new());
    let mut blocks = blocks(markdown);
    while let Some(block) = blocks.next() {
        let named = |ending| names.get(block.trim_end().strip_suffix(ending)?);
        if let Some(name) = named(":") {
            blocks.next().filter(|listing| listing.starts_with("```"))?;
            found.insert(name);
        } else if let Some(name) = named(" is attached.") {
            found.insert(name);
        } else {
            kept += block;
        }
    }
    (found.len() == names.len()).then_some(kept)
}

/// Paragraphs and fenced listings, each with the blank line after it.
fn blocks(mut rest: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let fence = &rest[..rest.len() - rest.trim_start_matches('`').len()];
        let is_listing = fence.len() >= 3 && !rest[fence.len()..].lines().next()?.contains('`');
        let ending = if is_listing { format!("\n{fence}\n\n") } else { "\n\n".into() };
        let block;
        (block, rest) = rest.split_at(rest.find(&ending).map_or(rest.len(), |at| at + ending.len()));
        (!block.is_empty()).then_some(block)
    })
}

/// Without the private files' parts. A removed line may read like a header, so each hunk's lines are counted.
pub fn diff(patch: Vec<u8>, private: &PrivateFiles) -> Vec<u8> {
    if private.of_upload.is_empty() {
        return patch;
    }
    let (mut kept, mut is_shown, mut lines_left) = (Vec::new(), false, 0_usize);
    for line in patch.lines_with_terminator().flat_map(split_at_lone_returns) {
        match line {
            [b' ', ..] => lines_left = lines_left.saturating_sub(2),
            [b'-' | b'+', ..] if lines_left > 0 => lines_left -= 1,
            [b'-', ..] => {
                let path = line.strip_prefix(b"--- a/").map(|path| path.trim_end_with(|end| "\t\n".contains(end)));
                is_shown = path.is_none_or(|path| !private.of_upload.contains(&*path.to_str_lossy()));
            }
            [b'@', ..] => lines_left = line.fields().skip(1).take(2).map(line_count).sum(),
            _ => {}
        }
        if is_shown {
            kept.extend(line);
        }
    }
    kept
}

/// The diff takes those for line breaks too.
fn split_at_lone_returns(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    line.chunk_by(|&byte, &next| byte != b'\r' || next == b'\n')
}

/// Of `-3,2` or `+3`.
fn line_count(side: &[u8]) -> usize {
    side.split_once_str(",").and_then(|(_, count)| count.to_str().ok()?.parse().ok()).unwrap_or(1)
}

#[cfg(test)]
mod tests {
    use pith_reducer::case::Case;
    use pith_reducer::extras::listing;

    use super::*;

    #[test]
    fn a_private_file_leaves_the_diff_whatever_its_lines_look_like() {
        let case = |files: &[(&str, &str)]| {
            Case::verbatim(files.iter().map(|&(path, text)| (path.into(), text.into())).collect())
        };
        let (shared, secret) = (("b.c", "x\r\n-- a/a b.h\ny\n"), "-- a/b.c\rkey\r-- a/b.c\n++ b/b.c\n@@ -1 +1 @@\nkey");
        let reduced = case(&[("b.c", "y\n"), ("new.i", "z\n")]);
        let patch = pith_reducer::export::diff(&case(&[("a b.h", secret), shared, ("c.h", secret)]), &reduced);
        let private = PrivateFiles { of_upload: ["a b.h".into(), "c.h".into()].into(), ..PrivateFiles::default() };
        assert_eq!(diff(patch, &private).as_bstr(), pith_reducer::export::diff(&case(&[shared]), &reduced).as_bstr());
    }

    #[test]
    fn a_bug_report_loses_a_private_listing_or_is_withheld() {
        let (source, secret) = (listing("a.c", "x\n\n`key`:\n\ny"), listing("key", "one\n\n```\n\ntwo"));
        let report = format!("# Title\n\n{source}\n\n{secret}\n\n`blob` is attached.\n\nThe end\n");
        let without = |paths: &[&str]| bug_report(&report, &paths.iter().map(|&path| path.into()).collect());
        assert_eq!(without(&["key", "blob"]).unwrap(), format!("# Title\n\n{source}\n\nThe end\n"));
        assert_eq!(without(&["key", "unlisted"]), None);
    }
}
