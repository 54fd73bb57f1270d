//! A text as tokens with paired brackets. Positions are token indices.

use std::borrow::Cow;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::count_tokens;

/// A run of tokens.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Span {
    pub start: usize,
    pub end: usize,
}

pub fn span(start: usize, end: usize) -> Span {
    Span { start, end: end.max(start) }
}

/// Neighbours as one span.
pub fn joined(sorted: &[Span]) -> impl Iterator<Item = Span> {
    sorted.chunk_by(|a, b| a.end == b.start).map(|run| span(run[0].start, run[run.len() - 1].end))
}

pub fn is_in(sorted: &[Span], token: usize) -> bool {
    sorted[..sorted.partition_point(|one| one.start <= token)].last().is_some_and(|one| one.has(token))
}

impl Span {
    pub fn at(token: usize) -> Self {
        span(token, token + 1)
    }

    pub fn len(self) -> usize {
        self.end - self.start
    }

    pub fn is_empty(self) -> bool {
        self.start == self.end
    }

    pub fn last(self) -> usize {
        self.end.saturating_sub(1)
    }

    pub fn has(self, token: usize) -> bool {
        #[cfg(test)]
        super::work::look();
        self.start <= token && token < self.end
    }

    pub fn contains(self, other: Self) -> bool {
        #[cfg(test)]
        super::work::look();
        self.start <= other.start && other.end <= self.end
    }

    /// Without the brackets at its ends.
    pub fn inside(self) -> Self {
        span(self.start + 1, self.last())
    }

    pub fn iter(self) -> Range<usize> {
        self.start..self.end
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    Name,
    /// A built-in type.
    Type,
    /// A word that qualifies a declaration, such as `static` or `const`.
    Specifier,
    Keyword,
    Number,
    Text,
    Punctuation,
    /// Takes no room: the end of a directive or of a file.
    End,
}

/// A spelling, by its number.
pub type Word = u32;

/// The spellings of the two tokens that take no room.
pub const LINE_END: &str = "\n";
pub const FILE_END: &str = "";

#[derive(Clone, Copy)]
struct Token {
    start: u32,
    end: u32,
    word: Word,
    /// The other bracket of its pair, or itself.
    partner: u32,
    /// The size of all tokens before it.
    weight_before: u32,
}

struct Spelling<'a> {
    text: Cow<'a, str>,
    kind: TokenKind,
    weight: u32,
}

pub struct Tokens<'a> {
    source: &'a [u8],
    tokens: Vec<Token>,
    spellings: Vec<Spelling<'a>>,
    words: FxHashMap<&'a [u8], Word>,
    weight: u32,
}

impl<'a> Tokens<'a> {
    pub fn new(source: &'a [u8]) -> Self {
        Self { source, tokens: Vec::new(), spellings: Vec::new(), words: FxHashMap::default(), weight: 0 }
    }

    /// `classify` is asked once for each spelling.
    pub fn push(&mut self, range: Range<usize>, spelled: &'a [u8], classify: impl FnOnce(&str) -> TokenKind) {
        let word = *self.words.entry(spelled).or_insert_with(|| {
            let text = String::from_utf8_lossy(spelled);
            self.spellings.push(Spelling { kind: classify(&text), text, weight: count_tokens(spelled) as u32 });
            self.spellings.len() as Word - 1
        });
        let (start, end, partner) = (range.start as u32, range.end as u32, self.tokens.len() as u32);
        self.tokens.push(Token { start, end, word, partner, weight_before: self.weight });
        self.weight += self.spellings[word as usize].weight;
    }

    pub fn pair(&mut self, open: usize, close: usize) {
        self.tokens[open].partner = close as u32;
        self.tokens[close].partner = open as u32;
    }

    pub fn source(&self) -> &'a [u8] {
        self.source
    }

    pub fn all(&self) -> Span {
        span(0, self.tokens.len())
    }

    pub fn word_count(&self) -> usize {
        self.spellings.len()
    }

    pub fn word(&self, token: usize) -> Word {
        #[cfg(test)]
        super::work::look();
        self.tokens[token].word
    }

    pub fn find_word(&self, spelled: &str) -> Option<Word> {
        self.words.get(spelled.as_bytes()).copied()
    }

    pub fn spelling(&self, word: Word) -> &str {
        &self.spellings[word as usize].text
    }

    /// How a token is spelled. Past either end it is empty, so that looking around needs no checks.
    pub fn at(&self, token: usize) -> &str {
        #[cfg(test)]
        super::work::look();
        self.tokens.get(token).map_or(FILE_END, |token| self.spelling(token.word))
    }

    pub fn before(&self, token: usize) -> &str {
        self.at(token.wrapping_sub(1))
    }

    pub fn kind(&self, token: usize) -> TokenKind {
        self.tokens.get(token).map_or(TokenKind::End, |token| self.spellings[token.word as usize].kind)
    }

    pub fn kind_before(&self, token: usize) -> TokenKind {
        self.kind(token.wrapping_sub(1))
    }

    pub fn is_name(&self, token: usize) -> bool {
        self.kind(token) == TokenKind::Name
    }

    pub fn follows_name(&self, token: usize) -> bool {
        self.kind_before(token) == TokenKind::Name
    }

    /// The brackets that open at `token`, with what they hold.
    pub fn group(&self, token: usize) -> Option<Span> {
        let partner = self.tokens.get(token)?.partner as usize;
        (partner > token).then(|| span(token, partner + 1))
    }

    /// The group at `token`, if it opens with `bracket`.
    pub fn group_of(&self, bracket: &str, token: usize) -> Option<Span> {
        self.group(token).filter(|_| self.at(token) == bracket)
    }

    /// The brackets that close just before `token`.
    pub fn group_before(&self, token: usize) -> Option<Span> {
        let partner = self.tokens.get(token.checked_sub(1)?)?.partner as usize;
        (partner + 1 < token).then(|| span(partner, token))
    }

    /// The token after this one and any group that it opens.
    pub fn skip(&self, token: usize) -> usize {
        self.group(token).map_or(token + 1, |group| group.end)
    }

    /// The tokens of `within` that are in no inner group; a group counts by its opening bracket.
    pub fn top_level(&self, within: Span) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(within.start), |&token| Some(self.skip(token)))
            .take_while(move |&token| token < within.end)
    }

    pub fn find(&self, within: Span, spelled: &str) -> Option<usize> {
        self.top_level(within).find(|&token| self.at(token) == spelled)
    }

    /// Whether any token of `within`, at any depth, is one of these.
    pub fn mentions(&self, within: Span, spellings: &[&str]) -> bool {
        within.iter().any(|token| spellings.contains(&self.at(token)))
    }

    /// The parts of `within` between its top-level `separator`s.
    pub fn split(&self, within: Span, separator: &str) -> Vec<Span> {
        if within.is_empty() {
            return Vec::new();
        }
        let ends = self.top_level(within).filter(|&token| self.at(token) == separator).chain([within.end]);
        let mut start = within.start;
        ends.map(|end| span(std::mem::replace(&mut start, end + 1), end)).collect()
    }

    /// The comma-separated elements of a group.
    pub fn elements(&self, group: Span) -> Vec<Span> {
        self.split(group.inside(), ",")
    }

    /// An empty span is the place just before its first token.
    pub fn bytes(&self, of: Span) -> Range<usize> {
        let last = self.tokens.len() - 1;
        let start = self.tokens[of.start.min(last)].start as usize;
        start..if of.is_empty() { start } else { self.tokens[of.last().min(last)].end as usize }
    }

    /// The token at or after a byte offset.
    pub fn token_at(&self, offset: usize) -> usize {
        #[cfg(test)]
        super::work::look();
        self.tokens.partition_point(|token| token.end as usize <= offset)
    }

    /// Whether no space stands before `token`.
    pub fn is_attached(&self, token: usize) -> bool {
        token > 0 && self.tokens.get(token).is_some_and(|this| this.start == self.tokens[token - 1].end)
    }

    /// The source of a span, fit to be put anywhere.
    pub fn text(&self, of: Span) -> Cow<'a, str> {
        self.movable(of, String::from_utf8_lossy(&self.source[self.bytes(of)]))
    }

    /// `text`, made from `of`, such that a directive at either end keeps a line of its own.
    pub fn movable<'t>(&self, of: Span, text: Cow<'t, str>) -> Cow<'t, str> {
        if !of.is_empty() && (self.at(of.start) == "#" || self.at(of.last()) == LINE_END) {
            return format!("\n{text}\n").into();
        }
        text
    }

    pub fn same(&self, a: Span, b: Span) -> bool {
        a.len() == b.len() && a.iter().zip(b.iter()).all(|(x, y)| self.word(x) == self.word(y))
    }

    /// The size of a span, as `count_tokens` has it.
    pub fn weight(&self, of: Span) -> usize {
        let before = |token: usize| self.tokens.get(token).map_or(self.weight, |token| token.weight_before);
        (before(of.end) - before(of.start)) as usize
    }

    /// The size of some bytes. Comments in a long run of tokens are not counted.
    pub fn weight_of_bytes(&self, range: &Range<usize>) -> usize {
        const QUICKER_TO_COUNT: usize = 64;
        let covered = || span(self.token_at(range.start), self.token_at(range.end));
        if range.len() < QUICKER_TO_COUNT || covered().is_empty() {
            count_tokens(&self.source[range.clone()])
        } else {
            self.weight(covered())
        }
    }
}
