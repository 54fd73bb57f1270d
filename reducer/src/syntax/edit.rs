//! A change to a text, as byte-range replacements.

use std::cmp::Reverse;
use std::ops::Range;

use super::{is_space, is_word_byte};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Replacement {
    pub range: Range<usize>,
    pub text: String,
}

impl Replacement {
    pub fn deletion(range: Range<usize>) -> Self {
        Self { range, text: String::new() }
    }
}

/// Replacements in order of position, none overlapping another.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Edit(Vec<Replacement>);

impl Edit {
    /// A replacement that lies inside another is dropped, and overlapping deletions are joined.
    /// Any other overlap has no meaning.
    pub fn new(mut replacements: Vec<Replacement>) -> Option<Self> {
        replacements.sort_by_key(|r| (r.range.start, !r.range.is_empty(), Reverse(r.range.end)));
        let mut clash = false;
        replacements.dedup_by(|next, last| {
            if next.range.start >= last.range.end {
                return false;
            }
            if next.range.end > last.range.end {
                clash |= !(next.text.is_empty() && last.text.is_empty());
                last.range.end = next.range.end;
            }
            true
        });
        (!clash).then_some(Self(replacements))
    }

    pub fn replacements(&self) -> &[Replacement] {
        &self.0
    }

    /// Whether one replacement takes away all of `range`.
    pub fn covers(&self, range: &Range<usize>) -> bool {
        self.covering(range).is_some()
    }

    /// The position of the replacement that does.
    pub fn covering(&self, range: &Range<usize>) -> Option<usize> {
        let after = self.0.partition_point(|r| r.range.start <= range.start);
        after.checked_sub(1).filter(|&at| self.0[at].range.end >= range.end)
    }

    /// The replacements that change anything inside `range`.
    pub fn overlapping(&self, range: &Range<usize>) -> impl Iterator<Item = &Replacement> {
        let later = &self.0[self.0.partition_point(|r| r.range.end <= range.start)..];
        later.iter().take_while(|r| r.range.start < range.end)
    }

    /// How many bytes of `range` it takes away.
    pub fn bytes_in(&self, range: &Range<usize>) -> usize {
        self.overlapping(range).map(|r| r.range.end.min(range.end) - r.range.start.max(range.start)).sum()
    }

    pub fn touches(&self, range: &Range<usize>) -> bool {
        self.overlapping(range).next().is_some()
    }

    /// Appends `text[within]`, edited, to `out`. Tokens that become neighbours stay apart, and a
    /// line that loses all its content goes, without leaving blank lines in a row.
    pub fn apply(&self, text: &[u8], within: Range<usize>, out: &mut Vec<u8>, shift: &mut Shift) {
        let base = out.len();
        let first = self.0.partition_point(|r| r.range.start < within.start);
        let mut pending = self.0[first..].iter().take_while(|r| r.range.start <= within.end).peekable();
        let mut at = within.start;
        while let Some(replacement) = pending.next() {
            let mut old = replacement.range.start..replacement.range.end.min(within.end);
            append(out, base, &text[at..old.start.max(at)]);
            let mut new_start = out.len();
            if replacement.text.is_empty() {
                let limit = pending.peek().map_or(within.end, |next| next.range.start.max(old.end));
                let indent = out[base..].iter().rev().take_while(|b| matches!(b, b' ' | b'\t')).count();
                let line_start = out.len() - indent;
                let rest = text[old.end..limit].iter().take_while(|b| matches!(b, b' ' | b'\t')).count();
                let starts_line = line_start == base || out[line_start - 1] == b'\n';
                let replaced_end =
                    pending.next_if(|next| starts_line && next.range.start == old.end && next.text == "\n");
                let own_end = text[old.end + rest..limit].starts_with(b"\n").then_some(old.end + rest + 1);
                if let Some(line_end) = replaced_end.map(|next| next.range.end).or(own_end).filter(|_| starts_line) {
                    out.truncate(line_start);
                    old = old.start - indent.min(old.start - at)..line_end;
                    new_start = line_start;
                    if matches!(out[base..], [] | [b'\n'] | [.., b'\n', b'\n']) {
                        old.end += text[old.end..limit.max(old.end)].iter().take_while(|&&b| b == b'\n').count();
                    }
                } else if starts_line || indent > 0 {
                    old.end += rest;
                }
            }
            append(out, base, replacement.text.as_bytes());
            at = old.end;
            if would_fuse(&out[base..], &text[at..within.end]) {
                out.push(b' ');
            }
            shift.record(old, new_start..out.len());
        }
        out.extend_from_slice(&text[at..within.end]);
    }
}

fn append(out: &mut Vec<u8>, base: usize, text: &[u8]) {
    if would_fuse(&out[base..], text) {
        out.push(b' ');
    }
    out.extend_from_slice(text);
}

/// Whether the last token of `left` and the first of `right` would read as one.
pub fn would_fuse(left: &[u8], right: &[u8]) -> bool {
    match (left.last(), right.first()) {
        (Some(&a), Some(&b)) if is_word_byte(a) => is_word_byte(b),
        (Some(&a), Some(&b)) => {
            (a == b && b"+-&|<:/#".contains(&a))
                || (b == b'=' && b"+-*/%&|^<>=!".contains(&a))
                || matches!([a, b], [b'/', b'*'] | [b'-', b'>'] | [b'<', b':'])
        }
        _ => false,
    }
}

/// How an applied edit moved offsets: each changed range, before and after.
#[derive(Debug, Default)]
pub struct Shift(Vec<(Range<usize>, Range<usize>)>);

impl Shift {
    fn record(&mut self, old: Range<usize>, new: Range<usize>) {
        // Dropping a line takes back the indentation that earlier changes on it had kept.
        for (_, earlier) in self.0.iter_mut().rev().take_while(|(_, earlier)| earlier.end > new.start) {
            *earlier = earlier.start.min(new.start)..new.start;
        }
        self.0.push((old, new));
    }

    /// What became of `range`, unless it was swallowed by a larger change.
    pub fn forward(&self, range: &Range<usize>) -> Option<Range<usize>> {
        let translate = |offset: usize, passed: usize| {
            self.0[..passed].last().map_or(offset, |(old, new)| new.end + (offset - old.end))
        };
        let first = self.0.partition_point(|(old, _)| old.end <= range.start);
        let start = match self.0.get(first) {
            Some((old, new)) if old.start <= range.start => {
                if old.end >= range.end && old != range && !(range.is_empty() && old.start == range.start) {
                    return None;
                }
                new.start
            }
            _ => translate(range.start, first),
        };
        if range.is_empty() {
            return Some(start..start);
        }
        let last = self.0.partition_point(|(old, _)| old.start < range.end);
        let end = match self.0[..last].last() {
            Some((old, new)) if old.end >= range.end => new.end,
            _ => translate(range.end, last),
        };
        (start < end).then_some(start..end)
    }

    /// The new parts of the edited text.
    pub fn written(&self) -> impl Iterator<Item = &Range<usize>> {
        self.0.iter().map(|(_, new)| new).filter(|new| !new.is_empty())
    }

    /// Where an offset in the edited text came from. New text comes from what it replaced.
    pub fn backward(&self, offset: usize) -> usize {
        let passed = self.0.partition_point(|(_, new)| new.start <= offset);
        match self.0[..passed].last() {
            Some((old, new)) if offset < new.end => old.start,
            Some((old, new)) => old.end + (offset - new.end),
            None => offset,
        }
    }
}

/// `range` without the space at its ends.
pub fn trim(text: &[u8], range: Range<usize>) -> Range<usize> {
    let start = range.start + text[range.start..].iter().take_while(|&&b| is_space(b)).count();
    let end = range.end.max(start);
    start..end - text[start..end].iter().rev().take_while(|&&b| is_space(b)).count()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn replacing(text: &str, changes: &[(&str, &str)]) -> (String, Shift) {
        let replacement = |&(old, new): &(&str, &str)| {
            let start = text.find(old).unwrap();
            Replacement { range: start..start + old.len(), text: new.into() }
        };
        let edit = Edit::new(changes.iter().map(replacement).collect()).unwrap();
        let (mut out, mut shift) = (Vec::new(), Shift::default());
        edit.apply(text.as_bytes(), 0..text.len(), &mut out, &mut shift);
        (String::from_utf8(out).unwrap(), shift)
    }

    #[test]
    fn neighbours_stay_apart() {
        assert_eq!(replacing("int*p=a-(-b);", &[("*", ""), ("(", ""), (")", "")]).0, "int p=a- -b;");
    }

    #[test]
    fn an_emptied_line_goes() {
        assert_eq!(replacing("{\n  a; b;\n  c;\n}", &[("a;", ""), ("b;", "")]).0, "{\n  c;\n}");
    }

    #[test]
    fn deletions_leave_no_run_of_blank_lines() {
        assert_eq!(replacing("a\n\nb\n\nc\nd\n\ne\n", &[("a", ""), ("c", ""), ("d", "")]).0, "b\n\ne\n");
    }

    #[test]
    fn ranges_follow_their_text() {
        let (text, shift) = replacing("one two three", &[("one", "1"), ("two", "")]);
        assert_eq!(&text[shift.forward(&(8..13)).unwrap()], "three");
        assert_eq!(shift.forward(&(4..7)), None);
        assert_eq!(shift.backward(text.find("three").unwrap()), 8);
    }
}
