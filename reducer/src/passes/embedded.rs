//! Reduces a kernel in a string with the passes of its own language.

use std::ops::Range;
use std::sync::LazyLock;

use bstr::ByteSlice;
use regex::bytes::Regex;

use super::proposal::Effect::Moves;
use super::survey::{Stage, SurveyInput, Visit};
use crate::passes::prelude::*;
use crate::syntax::c::dialect::Dialect;
use crate::syntax::c::lexer::lex;
use crate::syntax::clues::Clues;
use crate::syntax::edit::Replacement;
use crate::syntax::embedded::Kernel;
use crate::syntax::graph::Graph;
use crate::syntax::sources::Sources;
use crate::syntax::words;

/// Larger C sources are mostly library, and lexing them twice would show.
const MOST_HOST_BYTES: usize = 200_000;

pub fn kernels_in_c(sources: &Sources) -> Vec<Kernel> {
    static MARK: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"(?-u)R"|"[^"\n]*(?:kernel|__(?:global|device)__|\(\((?:global|device)|\.func |define |#version)"#)
            .expect("a valid constant")
    });
    if sources.text.len() > MOST_HOST_BYTES || !MARK.is_match(&sources.text) {
        return Vec::new();
    }
    let tokens = lex(&sources.text, sources.files.iter().map(|file| file.range.clone()), Dialect::of(sources));
    let all: Vec<_> = tokens.all().iter().collect();
    let runs =
        all.chunk_by(|&a, &b| tokens.kind(a) == tokens.kind(b)).filter(|run| tokens.kind(run[0]) == TokenKind::Text);
    let literals = |run: &[usize]| run.iter().map(|&token| tokens.bytes(Span::at(token))).collect::<Vec<_>>();
    runs.filter_map(|run| Kernel::read(&sources.text, &literals(run))).collect()
}

/// `survey` takes the kernel for a file, and its proposals are made to fit the literal.
pub fn survey(kernel: &Kernel, visit: &mut Visit<'_>, survey: impl FnOnce(&Sources, &mut Visit<'_>)) {
    let (host, stage) = (visit.input.sources, visit.input.stage);
    if kernel.is_one_line() && stage == Stage::Layout {
        return;
    }
    let words_in = |range: Range<usize>| words(&host.text[range].to_str_lossy()).map(String::from).collect::<Vec<_>>();
    // The line of the host that crashes names the kernel that it launches.
    let launched = visit.input.clues.places.iter().flat_map(|&place| words_in(host.line_around(place)));
    let clues = Clues { functions: launched.collect(), ..Clues::default() };
    let view = kernel.view(host);
    let input = SurveyInput { sources: &view, clues: &clues, ..*visit.input };
    let language = kernel.file.language;
    let earlier = visit.survey.proposals.len();
    survey(&view, &mut Visit { input: &input, survey: visit.survey, panics: visit.panics, language });

    let outside = [words_in(0..kernel.file.range.start), words_in(kernel.file.range.end..host.text.len())].concat();
    let entry_points: Vec<_> = kernel.entry_points().filter(|entry| outside.contains(&entry.name)).collect();
    for mut proposal in visit.survey.proposals.split_off(earlier) {
        let breaks_host = entry_points.iter().any(|entry| {
            let recounts = |Replacement { range, text }: &Replacement| {
                (entry.parameters.start..=entry.parameters.end).contains(&range.start)
                    && (text.contains(',') || view.text[range.clone()].contains(&b',') || *range == entry.parameters)
            };
            proposal.edit.touches(&entry.place) || proposal.edit.replacements().iter().any(recounts)
        });
        if let Some(edit) = kernel.escape(&proposal.edit).filter(|_| !breaks_host) {
            proposal.edit = edit;
            visit.survey.proposals.push(proposal);
        }
    }
    if stage == Stage::Polish {
        join_lines(kernel, host, visit);
    }
}

/// `"int a;\n" "int b;"` → `"int a; int b;"`
fn join_lines(kernel: &Kernel, host: &Sources, visit: &mut Visit<'_>) {
    let needs_lines = kernel.text.contains(&b'#') || kernel.text.contains_str("//");
    let joined = kernel.atoms.iter().filter_map(|atom| {
        let text = match host.text[atom.clone()] {
            [b'\\', b'n'] if !needs_lines => " ",
            [b'"' | b'\'', ..] => "",
            _ => return None,
        };
        Some(Replacement { range: atom.clone(), text: text.into() })
    });
    let mut tokens = Tokens::new(&host.text);
    tokens.push(0..0, b"", |_| TokenKind::End);
    let graph = Graph::default();
    let mut out = Out::new("join-literals", Moves, &tokens, &graph);
    out.add_bytes(LIKELY, 0.0, joined.collect());
    visit.survey.proposals.append(&mut out.proposals);
}
