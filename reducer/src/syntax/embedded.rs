//! A kernel in a string literal, as a file of its own language at the same offsets.

use std::ops::Range;
use std::sync::{Arc, LazyLock};

use bstr::ByteSlice;
use regex::bytes::Regex;

use super::edit::{Edit, Replacement};
use super::language::Language;
use super::sources::{SourceFile, Sources};

/// What gives a kernel away, and the name of the file that it would be in.
const MARKS: &[(&str, &str)] = &[
    (r"\b(?:__)?kernel\s[^;{]*?\bvoid\b[^;{]*\(", "kernel.cl"),
    (r"(?:\b__(?:global|device)__|__attribute__\(\((?:global|device)\)\))\s[^;{]*\(", "kernel.cu"),
    (r"\b\w+\.func\s+(?:\w+\s+)?@|\bmodule\s+(?:attributes\s+)?\{", "kernel.mlir"),
    (r"\bdefine\s[^\n{]*@[\w.]+\(", "kernel.ll"),
    (r"#version\s+\d+", "kernel.glsl"),
];

static PATTERNS: LazyLock<Vec<Regex>> = LazyLock::new(|| {
    MARKS.iter().map(|(mark, _)| Regex::new(&format!("(?-u){mark}")).expect("a valid constant")).collect()
});

pub struct Kernel {
    pub file: SourceFile,
    /// The content without escapes, and padded to its length: each escape is spaces, then what it stands for.
    pub text: Vec<u8>,
    /// Escapes, and the joints between adjacent literals. No edit may end inside one.
    pub atoms: Vec<Range<usize>>,
    quoting: Quoting,
}

/// A function of the C family that a host can launch, at its offsets in the sources.
pub struct EntryPoint {
    pub name: String,
    pub place: Range<usize>,
    pub parameters: Range<usize>,
}

#[derive(Clone, PartialEq)]
struct Quoting {
    close: Vec<u8>,
    is_raw: bool,
    is_formatted: bool,
}

impl Quoting {
    /// Also returns the length of what opens `literal`, which is Python's or C++'s.
    fn of(literal: &[u8]) -> Option<(Self, usize)> {
        let (prefix, rest) = literal.split_at(literal.find_byteset("'\"")?);
        let has = |letter: u8| prefix.to_ascii_lowercase().contains(&letter);
        let delimited = rest
            .find_byte(b'(')
            .filter(|_| prefix.ends_with(b"R"))
            .map(|open| ([b")", &rest[1..open], b"\""].concat(), open + 1));
        let (close, open) = delimited.filter(|(close, _)| rest.ends_with(close)).unwrap_or_else(|| {
            let quotes = if rest.len() >= 6 && rest[..3] == [rest[0]; 3] { 3 } else { 1 };
            (rest[..quotes].into(), quotes)
        });
        let is_closed = rest.len() >= open + close.len() && rest.ends_with(&close);
        is_closed.then(|| (Self { close, is_raw: has(b'r'), is_formatted: has(b'f') }, prefix.len() + open))
    }

    fn is_one_line(&self) -> bool {
        self.close.len() == 1
    }
}

impl Kernel {
    /// The kernel in these adjacent literals, if they hold one.
    pub fn read(source: &[u8], literals: &[Range<usize>]) -> Option<Self> {
        let (quoting, open) = Quoting::of(&source[literals.first()?.clone()])?;
        let range = literals[0].start + open..literals.last()?.end.checked_sub(quoting.close.len())?;
        let file = SourceFile { path: "".into(), range, language: Language::C, in_command: true };
        let mut kernel = Self { file, text: Vec::new(), atoms: Vec::new(), quoting };
        for literal in literals {
            let (_, open) = Quoting::of(&source[literal.clone()]).filter(|(own, _)| *own == kernel.quoting)?;
            kernel.push_atom(literal.start + open - kernel.file.range.start - kernel.text.len(), b' ');
            kernel.unescape(&source[literal.start + open..literal.end - kernel.quoting.close.len()]);
        }
        let (_, name) = MARKS[PATTERNS.iter().position(|pattern| pattern.is_match(&kernel.text))?];
        (kernel.file.path, kernel.file.language) = (name.into(), Language::named_by(name.as_ref())?);
        Some(kernel)
    }

    fn unescape(&mut self, mut rest: &[u8]) {
        let Quoting { is_raw, is_formatted, .. } = self.quoting;
        while !rest.is_empty() {
            let (length, meaning) = match *rest {
                [b'\\', b'n', ..] if !is_raw => (2, b'\n'),
                [b'\\', b't' | b'r' | b'\n', ..] if !is_raw => (2, b' '),
                [b'\\', b'\r', b'\n', ..] if !is_raw => (3, b' '),
                [b'\\', plain @ (b'\\' | b'"' | b'\''), ..] if !is_raw => (2, plain),
                [brace @ (b'{' | b'}'), second, ..] if is_formatted && brace == second => (2, brace),
                // The value of a field is unknown, and most are numbers.
                [b'{', ..] if is_formatted => (rest.find_byte(b'}').map_or(1, |end| end + 1), b'1'),
                _ => (1, rest[0]),
            };
            self.push_atom(length, meaning);
            rest = &rest[length..];
        }
    }

    fn push_atom(&mut self, length: usize, meaning: u8) {
        let start = self.file.range.start + self.text.len();
        self.atoms.extend((length > 1).then_some(start..start + length));
        self.text.extend((1..=length).map(|at| if at == length { meaning } else { b' ' }));
    }

    pub fn entry_points(&self) -> impl Iterator<Item = EntryPoint> {
        static HEAD: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r"(?-u)(?:kernel|__global__)\s[^;{]*?\b(\w+)\s*\(([^()]*)\)\s*\{").expect("a valid constant")
        });
        HEAD.captures_iter(&self.text).filter_map(|head| {
            let start = self.file.range.start;
            let placed = |group| head.get(group).map(|found| start + found.start()..start + found.end());
            Some(EntryPoint { name: head[1].to_str_lossy().into(), place: placed(1)?, parameters: placed(2)? })
        })
    }

    /// `sources` with this kernel as their only file.
    pub fn view(&self, sources: &Sources) -> Sources {
        let mut text = sources.text.to_vec();
        text[self.file.range.clone()].copy_from_slice(&self.text);
        text[self.file.range.end] = b'\n';
        Sources { text: Arc::new(text), files: vec![self.file.clone()], command: sources.command.clone() }
    }

    /// Whether a line break costs an escape.
    pub fn is_one_line(&self) -> bool {
        self.quoting.is_one_line()
    }

    /// An edit of the view as an edit of the literal, if the literal can hold it.
    pub fn escape(&self, edit: &Edit) -> Option<Edit> {
        let snap = |offset: usize| {
            let next = self.atoms.get(self.atoms.partition_point(|atom| atom.end <= offset));
            next.map_or(offset, |atom| atom.start.min(offset))
        };
        let escaped = edit.replacements().iter().map(|Replacement { range, text }| {
            Some(Replacement { range: snap(range.start)..snap(range.end), text: self.quote(text)? })
        });
        Edit::new(escaped.collect::<Option<_>>()?)
    }

    fn quote(&self, text: &str) -> Option<String> {
        let Quoting { close, is_raw, is_formatted } = &self.quoting;
        if *is_raw && (text.as_bytes().contains_str(close) || (self.is_one_line() && text.contains('\n'))) {
            return None;
        }
        let mut quoted = String::new();
        for c in text.chars() {
            match c {
                '{' | '}' if *is_formatted => quoted.extend([c, c]),
                _ if *is_raw => quoted.push(c),
                '\n' if self.is_one_line() => quoted.push_str("\\n"),
                _ if c == '\\' || c == char::from(close[0]) => quoted.extend(['\\', c]),
                _ => quoted.push(c),
            }
        }
        Some(quoted)
    }
}
