//! An edit in the making, in terms of tokens.

use crate::syntax::edit::{Edit, Replacement, Shift};
use crate::syntax::tokens::{Span, Tokens, span};

/// The search remembers it by its first two changes, so the main one comes first.
#[derive(Clone, Debug, Default)]
pub struct Draft {
    pub changes: Vec<(Span, String)>,
    pub credit: f32,
    pub subject: Option<usize>,
}

pub fn delete(tokens: Span) -> Draft {
    Draft::default().delete(tokens)
}

pub fn replace(tokens: Span, text: impl Into<String>) -> Draft {
    Draft::default().replace(tokens, text)
}

pub fn delete_all(spans: impl IntoIterator<Item = Span>) -> Draft {
    Draft::default().delete_all(spans)
}

pub fn replace_all(spans: impl IntoIterator<Item = Span>, text: &str) -> Draft {
    Draft::default().replace_all(spans, text)
}

/// Replaces `outer` by a part of it.
pub fn hoist(outer: Span, inner: Span) -> Draft {
    Draft::default().hoist(outer, inner)
}

impl Draft {
    pub fn delete(self, tokens: Span) -> Self {
        self.replace(tokens, "")
    }

    pub fn delete_all(self, spans: impl IntoIterator<Item = Span>) -> Self {
        spans.into_iter().fold(self, Self::delete)
    }

    pub fn replace(mut self, tokens: Span, text: impl Into<String>) -> Self {
        let text = text.into();
        if !(tokens.is_empty() && text.is_empty()) {
            self.changes.push((tokens, text));
        }
        self
    }

    pub fn replace_all(self, spans: impl IntoIterator<Item = Span>, text: &str) -> Self {
        spans.into_iter().fold(self, |draft, tokens| draft.replace(tokens, text))
    }

    pub fn insert(self, before: usize, text: impl Into<String>) -> Self {
        self.replace(span(before, before), text)
    }

    pub fn hoist(self, outer: Span, inner: Span) -> Self {
        self.delete(span(outer.start, inner.start)).delete(span(inner.end, outer.end))
    }

    /// Deletes one of a list's elements with its separator.
    pub fn delete_element(self, elements: &[Span], position: usize) -> Self {
        self.delete_elements(elements, position..position + 1)
    }

    pub fn delete_elements(self, elements: &[Span], positions: std::ops::Range<usize>) -> Self {
        let Some([first, .., last] | [first @ last]) = elements.get(positions.clone()) else {
            return self;
        };
        match elements.get(positions.end) {
            Some(next) => self.delete(span(first.start, next.start)),
            None => self.delete(span(first.start - usize::from(positions.start > 0), last.end)),
        }
    }

    /// Elements past the last mark belong to a pack, and share its fate.
    pub fn delete_marked(mut self, elements: &[Span], marked: &[bool]) -> Self {
        let marks: Vec<_> =
            (0..elements.len()).map(|position| marked.get(position).or(marked.last()) == Some(&true)).collect();
        let mut start = 0;
        for run in marks.chunk_by(|a, b| a == b) {
            if run[0] {
                self = self.delete_elements(elements, start..start + run.len());
            }
            start += run.len();
        }
        self
    }

    pub fn and(mut self, other: Self) -> Self {
        self.changes.extend(other.changes);
        self
    }

    /// The tokens that it is worth beyond those that it removes, because it makes other edits possible.
    /// Only an edit that cannot be repeated forever may claim any.
    pub fn credit(self, credit: f32) -> Self {
        Self { credit, ..self }
    }

    /// The name that the compiler will quote if this edit is what broke a batch.
    pub fn about(self, name: impl Into<Option<usize>>) -> Self {
        Self { subject: name.into(), ..self }
    }

    /// Whether it deletes or replaces `token`.
    pub fn takes(&self, token: usize) -> bool {
        self.changes.iter().any(|(tokens, _)| tokens.has(token))
    }

    pub fn into_replacements(self, tokens: &Tokens<'_>) -> Vec<Replacement> {
        let placed = self.changes.into_iter().map(|(at, mut text)| {
            if at.is_empty() && tokens.at(at.start) == "#" {
                text.push('\n');
            }
            Replacement { range: tokens.bytes(at), text }
        });
        placed.collect()
    }

    /// The text of `within` as this draft would leave it, fit to be put anywhere.
    pub fn render(&self, tokens: &Tokens<'_>, within: Span) -> String {
        let inside = Self {
            changes: self.changes.iter().filter(|(at, _)| within.contains(*at)).cloned().collect(),
            ..Self::default()
        };
        let mut text = Vec::new();
        let edit = Edit::new(inside.into_replacements(tokens)).unwrap_or_default();
        edit.apply(tokens.source(), tokens.bytes(within), &mut text, &mut Shift::default());
        tokens.movable(within, String::from_utf8_lossy(&text)).into_owned()
    }
}
