//! Steps that make a precompiled header or an archive for a later step, and the line that does without them.

use std::path::Path;

use super::arguments::Purpose;
use super::invocation::{Invocation, Step};
use super::line_of;
use super::mentions::{LineEdit, Mention, edited, mentions};
use super::shell::{Command, Word};
use super::toolchain::tool_name;
use crate::case::normalize;

/// The part of `path` that names a precompiled header. gcc also takes a folder of them.
pub fn precompiled(path: &Path) -> Option<&Path> {
    path.ancestors().take(2).find(|path| path.extension().is_some_and(|it| it == "gch" || it == "pch"))
}

/// What becomes of an archive that is there already.
#[derive(Clone, Copy)]
pub enum Old {
    Removed,
    /// It has members that no step makes.
    Updated {
        is_thin: bool,
    },
}

pub fn archiving(archiver: &str, archive: &str, members: &[String], old: Old) -> String {
    let key = match old {
        Old::Removed => "qcs",
        Old::Updated { is_thin: false } => "rs",
        Old::Updated { is_thin: true } => "rsT",
    };
    let step = format!("{} {}", line_of(&[archiver, key, archive]), line_of(members));
    if matches!(old, Old::Removed) { format!("{} && {step}", line_of(&["rm", "-f", archive])) } else { step }
}

pub struct Archiving<'a> {
    pub archive: &'a Word,
    members: &'a [Word],
    /// Nothing of an earlier archive is needed.
    pub is_new: bool,
}

impl<'a> Archiving<'a> {
    pub fn of(step: &'a Command) -> Option<Self> {
        let [program, key, archive, members @ ..] = &step.words[..] else { return None };
        let is_archiver = tool_name(&program.text).rsplit('-').next() == Some("ar");
        let key = key.text.trim_start_matches('-');
        let is_new = key.starts_with("qc");
        (is_archiver && (is_new || key.starts_with('r'))).then_some(Self { archive, members, is_new })
    }
}

/// `line` with all of its [`detours`] taken out.
pub fn direct(line: &str) -> String {
    edited(line, detours(line).concat())
}

/// For each such step, the edits that hand its inputs straight to those that take its product.
///
/// `cc a.h -o a.pch && cc -include-pch a.pch b.c` → `cc -include a.h b.c`
///
/// `ar qcs liba.a a.o && cc -L. -la` → `cc -L. a.o`
pub fn detours(line: &str) -> Vec<Vec<LineEdit>> {
    let (steps, named) = (Invocation::of(line).steps, mentions(line, "".as_ref()));
    let of = |at: usize| {
        let (step, next) = (&steps[at], steps.get(at + 1).filter(|next| next.command.needs_success)?);
        let (mut start, later) = (step.command.span.start, &steps[at + 1..]);
        let mut edits = match Archiving::of(&step.command) {
            Some(archiving) => {
                let removes =
                    |it: &&Step| it.words().iter().map(|word| &*word.text).eq(["rm", "-f", &archiving.archive.text]);
                start = steps[..at].last().filter(removes).map_or(start, |removal| removal.command.span.start);
                with_members(line, &archiving, later)?
            }
            None => with_header(line, step, later, &named)?,
        };
        edits.push((start..next.command.span.start, String::new()));
        Some(edits)
    };
    (0..steps.len()).filter_map(of).collect()
}

fn with_members(line: &str, archiving: &Archiving<'_>, later: &[Step]) -> Option<Vec<LineEdit>> {
    let Archiving { archive, members, is_new } = *archiving;
    let path = normalize(archive.text.as_ref());
    let flag = path.file_stem()?.to_str()?.strip_prefix("lib").map(|name| format!("-l{name}"));
    let words = later.iter().filter(|step| step.compiles()).flat_map(Step::words);
    let uses = words.filter(|word| normalize(word.text.as_ref()) == path || Some(&word.text) == flag.as_ref());
    let members = &line[members.first()?.span.start..members.last()?.span.end];
    // A link may name an archive twice, but not an object.
    let edit = |(count, word): (usize, &Word)| match (count, is_new) {
        (0, true) => (word.span.clone(), members.into()),
        (0, false) => (word.span.start..word.span.start, format!("{members} ")),
        (_, true) => (word.span.start - 1..word.span.end, String::new()),
        (_, false) => (word.span.start..word.span.start, String::new()),
    };
    Some(Vec::from_iter(uses.enumerate().map(edit))).filter(|edits| !edits.is_empty())
}

/// A compiler that is not told of a precompiled header looks for it beside the header, and else reads that.
fn with_header(line: &str, step: &Step, later: &[Step], named: &[Mention]) -> Option<Vec<LineEdit>> {
    fn within<'a>(named: &'a [Mention], step: &'a Step) -> impl Iterator<Item = &'a Mention> {
        named.iter().filter(|it| step.command.span.contains(&it.span.start))
    }
    let is_product = |it: &&Mention| it.flag == "-o" && precompiled(&it.path).is_some();
    let product = normalize(&within(named, step).find(is_product)?.joined());
    let header = &line[within(named, step).find(|it| it.is_source())?.span.clone()];
    let edit = |step| {
        let taken = within(named, step).find(|it| it.flag == "-include-pch" && normalize(&it.joined()) == product)?;
        let is_header = |it: &Mention| {
            it.purpose == Purpose::ForcedInclude && normalize(&it.joined()) == product.with_extension("")
        };
        let flag = if within(named, step).any(is_header) { String::new() } else { format!(" -include {header}") };
        Some((taken.whole.start - 1..taken.whole.end, flag))
    };
    Some(later.iter().filter_map(edit).collect())
}

#[test]
fn a_line_does_without_the_steps_that_precompile_and_archive() {
    for (line, expected) in [
        ("cc a.h -o b/p.pch && cc -include-pch ./b/p.pch a.c", "cc -include a.h a.c"),
        ("cc x.c -o a.h.pch && cc -Xclang -include-pch -Xclang a.h.pch -include a.h a.c", "cc -include a.h a.c"),
        ("cc a.h -o a.h.gch && cc a.c", "cc a.c"),
        ("rm -f l/liba.a && gcc-ar-12 qcs l/liba.a a.o b.o && cc -Ll -la m.o l/liba.a", "cc -Ll a.o b.o m.o"),
        ("ar rs x.a a.o && cc m.o x.a", "cc m.o a.o x.a"),
        ("ar qcs x.a a.o && nm x.a", "ar qcs x.a a.o && nm x.a"),
    ] {
        assert_eq!(direct(line), expected);
    }
}
