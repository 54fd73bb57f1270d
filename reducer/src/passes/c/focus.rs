//! The *focus*: the part of the sources that gets syntax trees, and so all passes.
//!
//! A large file is mostly library, and is reduced in this order:
//! 1. a first cut of the library;
//! 2. the user's code alone, while the library stays precompiled;
//! 3. all of the library that this code no longer needs;
//! 4. the rest of the library, more with each step of effort.

use std::hash::BuildHasher;
use std::ops::Range;

use rustc_hash::FxBuildHasher;

use crate::syntax::c::outline::ItemKind;
use crate::syntax::c::program::{Program, Reach, has_reserved_names};
use crate::syntax::c::tree::TreeCache;
use crate::syntax::clues::Clues;
use crate::syntax::count_tokens;
use crate::syntax::sources::Sources;
use crate::syntax::tokens::{TokenKind, span};

/// Sources up to this many bytes are looked at whole; once they were larger, up to the second size.
const WHOLE_BYTES: usize = 100_000;
const SHRUNK_BYTES: usize = 12_000;
const MOST_USER_TOKENS: usize = 4_000;

/// What lasts from one survey to the next.
#[derive(Default)]
pub struct Cache {
    parses: TreeCache,
    /// In tokens. It only falls, so the focus does not creep into the library as the user's code shrinks.
    user_code: Option<usize>,
    /// How large the sources were at first, and how many surveys there have been.
    first_cut: Option<(usize, usize)>,
    /// The bytes of the library, and their hash.
    library: Option<(Range<usize>, u64)>,
}

pub enum Focus {
    Whole,
    /// All of it is known by name, and this much has syntax trees.
    Partial(Reach),
    /// The sources without their library.
    UserCode(Sources),
}

impl Cache {
    pub fn view(&mut self, sources: &Sources, clues: &Clues, widening: usize) -> Focus {
        let bytes: usize = sources.files.iter().map(|file| file.range.len()).sum();
        if bytes <= self.user_code.map_or(WHOLE_BYTES, |_| SHRUNK_BYTES).saturating_mul(widening) {
            return Focus::Whole;
        }
        let reach = Reach::UserCode(*self.user_code.get_or_insert(MOST_USER_TOKENS));
        match widening {
            1 if self.is_first_cut_due(bytes) => Focus::Partial(reach),
            1 => self.without_library(sources, clues, reach).map_or(Focus::Partial(reach), Focus::UserCode),
            2..=4 => Focus::Partial(reach),
            _ => Focus::Partial(Reach::Tokens(MOST_USER_TOKENS.saturating_mul(widening / 8))),
        }
    }

    pub fn parse<'a>(&mut self, sources: &'a Sources, clues: &'a Clues, view: &'a Focus) -> Program<'a> {
        let p = match view {
            Focus::Whole => Program::parse(sources, clues, Reach::All, &mut self.parses),
            Focus::Partial(reach) => Program::parse(sources, clues, *reach, &mut self.parses),
            Focus::UserCode(rest) => Program::parse(rest, clues, Reach::AfterLibrary, &mut self.parses),
        };
        if let (Some(most), Focus::UserCode(_) | Focus::Partial(Reach::UserCode(_))) = (&mut self.user_code, view) {
            let tokens = p.focused_tokens().count();
            // Inlining may grow it a little.
            *most = (*most).min(tokens + tokens / 4 + 40);
        }
        p
    }

    /// A smaller library is precompiled sooner, which is worth a few surveys of all of it.
    fn is_first_cut_due(&mut self, bytes: usize) -> bool {
        const MOST_SURVEYS: usize = 4;
        let (first_bytes, surveys) = self.first_cut.get_or_insert((bytes, 0));
        *surveys += 1;
        *surveys <= MOST_SURVEYS && bytes * 4 > *first_bytes
    }

    fn without_library(&mut self, sources: &Sources, clues: &Clues, reach: Reach) -> Option<Sources> {
        let [file] = &sources.files[..] else { return None };
        let hash = |bytes: &Range<usize>| sources.text.get(bytes.clone()).map(|text| FxBuildHasher.hash_one(text));
        if self.library.as_ref().is_none_or(|(bytes, known)| hash(bytes) != Some(*known)) {
            let bytes =
                library_end(&Program::parse(sources, clues, reach, &mut self.parses)).map(|end| file.range.start..end);
            self.library = bytes.and_then(|bytes| Some((bytes.clone(), hash(&bytes)?)));
        }
        let mut rest = sources.clone();
        rest.files[0].range.start = self.library.as_ref()?.0.end;
        Some(rest)
    }
}

/// Where the user's code starts, if a library stands before it that is ready to be left alone.
fn library_end(p: &Program<'_>) -> Option<usize> {
    let outermost = p.items_around(p.focus.first()?.start).last()?;
    let starts_namespace =
        outermost.kind != ItemKind::Namespace || p.all().end - outermost.span.start <= 2 * MOST_USER_TOKENS;
    let start = if starts_namespace { outermost.span.start } else { outermost.span.end };
    let has_markers = p
        .directives()
        .any(|line| p.kind(line.start + 1) == TokenKind::Number || matches!(p.at(line.start + 1), "line" | "define"));
    let has_comments = count_tokens(&p.source()[p.bytes(p.all())]) > p.weight(p.all());
    let is_ready = has_reserved_names(p, span(0, start), 50) && !has_markers && !has_comments && start < p.all().last();
    is_ready.then(|| {
        p.sources.line_around(p.bytes(span(start, start)).start).start.max(p.bytes(span(start - 1, start)).end)
    })
}
