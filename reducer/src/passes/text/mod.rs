//! The passes for any text. They also mop up after the grammars of other languages.
//!
//! `a\nb(c, d)\ne` → `b(d)`

#[cfg(test)]
mod tests;

use std::ops::Range;

use regex::bytes::regex;

use super::proposal::Effect::{Cosmetic, Removes};
use super::survey::When::{Always, Last, UpTo};
use super::survey::{Parsed, Pass, Visit};
use crate::passes::prelude::*;
use crate::syntax::edit::Replacement;
use crate::syntax::graph::Graph;
use crate::syntax::plain::{cut, lex, scan_text, starts_line};
use crate::syntax::sources::Sources;

type Propose = fn(&Sources, &Tokens<'_>, &mut Out<'_>);

#[rustfmt::skip]
const PASSES: &[Pass<Propose>] = &[
    Pass("line-ends", Cosmetic, Always, |sources, _, out| tidy_line_ends(sources, out)),
    Pass("lines", Removes, Always, |_, tokens, out| delete_lines(tokens, out)),
    Pass("halves", Removes, Always, |_, tokens, out| halve_long_lines(tokens, out)),
    Pass("brackets", Removes, UpTo(20_000), |_, tokens, out| shrink_groups(tokens, out)),
    Pass("list-elements", Removes, UpTo(2_000), |_, tokens, out| delete_elements(tokens, groups(tokens), POOR, out)),
    Pass("tokens", Removes, Last(200), |_, tokens, out| delete_tokens(tokens, tokens.all().iter(), out)),
];

pub fn survey(sources: &Sources, visit: &mut Visit<'_>) {
    let (tokens, _) = lex(sources, scan_text);
    let parsed =
        Parsed { tokens: &tokens, is_hot: &|_| false, graph: &|_| Graph::default(), scope: tokens.all().len() };
    visit.run_passes(parsed, PASSES, |propose, out| propose(sources, &tokens, out));
}

/// Makes each line end an LF, which the parsers rely on, and each run of blank lines a single one. It comes
/// first, so that a search that is cut short has a tidy result.
pub fn tidy_line_ends(sources: &Sources, out: &mut Out<'_>) {
    let untidy = regex!(r"\A(?:[ \t]*\r?\n)+|(\r?\n(?:[ \t]*\r?\n){2,})|(\r\n?)");
    let replacements = sources.files.iter().flat_map(|file| {
        untidy.captures_iter(&sources.text[file.range.clone()]).map(|found| Replacement {
            range: file.range.start + found.get_match().start()..file.range.start + found.get_match().end(),
            text: found.get(1).map(|_| "\n\n").or(found.get(2).map(|_| "\n")).unwrap_or_default().into(),
        })
    });
    out.add_bytes(SURE, sources.text.len() as f32, replacements.collect());
}

/// A list of this length, its halves, their halves, and so on down to single elements.
pub fn runs(length: usize) -> Vec<Range<usize>> {
    let mut found = Vec::from_iter((length > 0).then_some(0..length));
    let mut next = 0;
    while let Some(run) = found.get(next).cloned() {
        if run.len() > 1 {
            let middle = run.start.midpoint(run.end);
            found.extend([run.start..middle, middle..run.end]);
        }
        next += 1;
    }
    found
}

/// The chance that the crash needs nothing in a run, if it needs few of the whole list.
pub fn chance_of_run(run: &Range<usize>, length: usize) -> f32 {
    (1.0 - run.len() as f32 / (length as f32 + 1.0)).powf(1.5).clamp(RARE, GOOD)
}

/// Of many that open in a row, the first few stand for all.
fn groups<'t>(tokens: &'t Tokens<'_>) -> impl Iterator<Item = Span> + 't {
    let is_buried = |token: usize| (1..=4).all(|back| tokens.group(token.wrapping_sub(back)).is_some());
    tokens.all().iter().filter_map(|token| tokens.group(token)).filter(move |group| !is_buried(group.start))
}

/// The lines of each file and of each group. A line goes on to the end of the groups that it opens.
fn lines(tokens: &Tokens<'_>) -> Vec<Vec<Span>> {
    let files = tokens.split(tokens.all(), "");
    let insides = groups(tokens).map(Span::inside).filter(|inside| starts_line(tokens, inside.start));
    let is_start = |token: usize| starts_line(tokens, token) && tokens.at(token) != "{";
    files.into_iter().chain(insides).map(|within| cut(tokens, within, is_start)).collect()
}

pub fn delete_lines(tokens: &Tokens<'_>, out: &mut Out<'_>) {
    for lines in lines(tokens) {
        for run in runs(lines.len()) {
            out.add(chance_of_run(&run, lines.len()), delete(span(lines[run.start].start, lines[run.end - 1].end)));
        }
    }
}

fn shrink_groups(tokens: &Tokens<'_>, out: &mut Out<'_>) {
    for group in groups(tokens) {
        out.add(SLIM, delete(group.inside()));
        out.add(RARE, delete(group));
        let line = || (0..=group.start).rev().find(|&token| starts_line(tokens, token)).unwrap_or(0);
        let start = if starts_line(tokens, group.start + 1) { line() } else { group.start };
        out.add(SLIM, hoist(span(start, group.end), group.inside()));
    }
}

/// Deletes halves, quarters and so on of a long run of tokens, or of the levels of a deep nest.
pub fn halve(tokens: &Tokens<'_>, within: Span, out: &mut Out<'_>) {
    const MOST_PARTS: usize = 32;
    let starts: Vec<_> = tokens.top_level(within).chain([within.end]).collect();
    let largest_inside = |outer: &Span| {
        tokens.top_level(outer.inside()).filter_map(|token| tokens.group(token)).max_by_key(|inner| inner.len())
    };
    let nest: Vec<_> =
        std::iter::successors(Some(span(within.start.saturating_sub(1), within.end + 1)), largest_inside)
            .skip(1)
            .collect();
    for parts in (1..=MOST_PARTS.ilog2()).map(|level| 1 << level) {
        // Even steps keep operands and operators in turn.
        let step = (starts.len() / parts) & !1;
        for first in (0..starts.len()).step_by(step.max(1)).take_while(|first| step > 0 && first + step < starts.len())
        {
            out.add(SLIM, delete(span(starts[first], starts[first + step])));
        }
        if let Some(&inner) = nest.get(nest.len() / parts).filter(|_| nest.len() >= parts) {
            out.add(POOR, hoist(nest[0], inner));
        }
    }
}

/// For a line that is too long for the passes that take a token or a group at a time.
pub fn halve_long_lines(tokens: &Tokens<'_>, out: &mut Out<'_>) {
    const LONG: usize = 500;
    let all: Vec<_> = tokens.all().iter().filter(|&token| tokens.kind(token) != TokenKind::End).collect();
    for line in all.chunk_by(|_, &next| !starts_line(tokens, next)).filter(|line| line.len() > LONG) {
        halve(tokens, span(line[0], line[0] + line.len()), out);
    }
}

pub fn delete_elements(tokens: &Tokens<'_>, lists: impl Iterator<Item = Span>, chance: f32, out: &mut Out<'_>) {
    for elements in lists.map(|group| tokens.elements(group)) {
        for run in runs(elements.len()) {
            out.add(chance, Draft::default().delete_elements(&elements, run));
        }
    }
}

/// Deletes up to three neighbours, where a group counts as one.
pub fn delete_tokens(tokens: &Tokens<'_>, starts: impl Iterator<Item = usize>, out: &mut Out<'_>) {
    for start in starts {
        let is_inside =
            |&token: &usize| tokens.kind(token) != TokenKind::End && tokens.group_before(token + 1).is_none();
        let neighbours = tokens.top_level(span(start, tokens.all().end)).take_while(is_inside);
        for (length, last) in (1..=3u8).zip(neighbours) {
            out.add(RARE / f32::from(length), delete(span(start, tokens.skip(last))));
        }
    }
}
