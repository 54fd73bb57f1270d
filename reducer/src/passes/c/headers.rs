//! `#include "local.h"` → the text of `local.h`, which is left empty.

use std::ffi::OsStr;
use std::path::{Component, Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};

use super::prelude::*;
use crate::passes::frameworks::standard_headers;
use crate::syntax::words;

/// gcc's own limit.
const DEEPEST: usize = 200;

/// A file's tokens, and its `#include` lines that name other files under reduction.
struct File {
    tokens: Span,
    includes: Vec<(Span, usize)>,
    is_included: bool,
}

pub fn file_tokens(p: &Program<'_>) -> Vec<Span> {
    let mut start = 0;
    p.spelled("").map(|end| span(std::mem::replace(&mut start, end + 1), end)).collect()
}

fn files(p: &Program<'_>) -> Vec<File> {
    let (sources, spans) = (&p.sources.files, file_tokens(p).into_iter());
    let mut files: Vec<_> = spans.map(|tokens| File { tokens, includes: Vec::new(), is_included: false }).collect();
    let mut by_name: FxHashMap<Option<&OsStr>, Vec<usize>> = FxHashMap::default();
    sources.iter().enumerate().for_each(|(id, file)| by_name.entry(file.path.file_name()).or_default().push(id));
    for line in p.directives().filter(|line| p.at(line.start + 1) == "include") {
        let includer = files.partition_point(|file| file.tokens.end < line.start);
        let written = Path::new(p.at(line.start + 2).trim_matches(['"', '<', '>'])).components();
        let tail: PathBuf = written.filter(|part| matches!(part, Component::Normal(_))).collect();
        let beside = sources[includer].path.with_file_name(&tail);
        let candidates =
            by_name.get(&tail.file_name()).into_iter().flatten().filter(|&&id| sources[id].path.ends_with(&tail));
        if let Some(&header) = candidates.max_by_key(|&&id| sources[id].path == beside) {
            files[includer].includes.push((line, header));
            files[header].is_included = true;
        }
    }
    files
}

pub fn inline(p: &Program<'_>, out: &mut Out<'_>) {
    let files = files(p);
    let mut flattener = Flattener { p, files: &files, seen: Vec::new(), room: 4 * p.source().len() };
    let (mut everything, mut emptied) = (Draft::default(), Draft::default());
    for (file, source) in files.iter().zip(&p.sources.files) {
        if source.in_command {
            flattener.seen = vec![false; files.len()];
            everything = everything.and(flattener.fill(file, DEEPEST));
        } else if file.is_included {
            emptied = emptied.delete(file.tokens);
        }
    }
    if !everything.changes.is_empty() {
        out.add(LIKELY, everything.and(emptied).credit(p.all().len() as f32));
    }
    // One at a time, for when `#if` decides which inclusion comes first.
    let mut sites = vec![Vec::new(); files.len()];
    files.iter().flat_map(|file| &file.includes).for_each(|&(line, header)| sites[header].push(line));
    for (header, lines) in files.iter().zip(sites) {
        let text = once_pragma(p, header).map(delete).unwrap_or_default().render(p, header.tokens);
        for &line in lines.iter().take(3) {
            let others = lines.iter().copied().filter(|&other| other != line);
            out.add(
                EVEN / lines.len() as f32,
                replace(line, text.clone()).delete(header.tokens).delete_all(others).credit(FREES_A_LINE),
            );
        }
    }
}

fn once_pragma(p: &Program<'_>, file: &File) -> Option<Span> {
    p.spelled("once")
        .find(|&token| file.tokens.has(token) && p.before(token) == "pragma")
        .and_then(|token| p.group(token - 2))
}

struct Flattener<'a, 'b> {
    p: &'a Program<'b>,
    files: &'a [File],
    seen: Vec<bool>,
    /// How many more bytes may be copied: headers without guards can multiply.
    room: usize,
}

impl Flattener<'_, '_> {
    fn fill(&mut self, file: &File, depth: usize) -> Draft {
        let p = self.p;
        let mut draft = Draft::default();
        for &(line, id) in file.includes.iter().filter(|_| depth > 0) {
            let header = &self.files[id];
            let once = once_pragma(p, header);
            let is_guarded = once.is_some() || matches!(p.at(header.tokens.start + 1), "ifndef" | "if");
            if std::mem::replace(&mut self.seen[id], true) && is_guarded {
                draft = draft.delete(line);
            } else if let Some(room) = self.room.checked_sub(p.bytes(header.tokens).len() + 1) {
                self.room = room;
                draft = draft.replace(line, self.fill(header, depth - 1).delete_all(once).render(p, header.tokens));
            }
        }
        draft
    }
}

/// The `#include` lines that name no file under reduction.
pub fn of_libraries(p: &Program<'_>) -> Vec<Span> {
    let own = FxHashSet::from_iter(files(p).iter().flat_map(|file| &file.includes).map(|&(line, _)| line));
    p.directives().filter(|line| p.at(line.start + 1) == "include" && !own.contains(line)).collect()
}

/// Each new set of a library's headers has to be compiled anew, so at first they only go together.
pub fn drop_unnamed(p: &Program<'_>, out: &mut Out<'_>) {
    // These cost next to nothing, and are mostly needed.
    let is_light = |line: Span| ["<cstd", "<std"].iter().any(|start| p.at(line.start + 2).starts_with(start));
    let lines = of_libraries(p).into_iter().filter(|&line| chance_without(p, line) > RARE && !is_light(line));
    out.add(POOR, delete_all(lines).credit(FREES_A_BLOCK));
}

pub fn drop_each(p: &Program<'_>, out: &mut Out<'_>) {
    for line in of_libraries(p) {
        out.add(chance_without(p, line), delete(line));
    }
}

/// By whether the code uses a name from the header, or like that of the header.
fn chance_without(p: &Program<'_>, line: Span) -> f32 {
    let stem = p.at(line.start + 2).rsplit('/').next().and_then(|file| words(file).next()).unwrap_or_default();
    let is_used = |name: &str| p.spelled(name).next().is_some();
    match standard_headers::names_of(stem).map(|mut names| names.any(is_used)) {
        Some(false) => LIKELY,
        None if stem.is_empty() || !is_used(stem) => FAIR,
        _ => RARE,
    }
}

/// Deletes all of one file among several.
pub fn empty(p: &Program<'_>, out: &mut Out<'_>) {
    if p.sources.files.len() > 1 {
        for (file, source) in files(p).iter().zip(&p.sources.files) {
            out.add(if file.is_included || source.in_command { SLIM } else { SAFE }, delete(file.tokens));
        }
    }
}
