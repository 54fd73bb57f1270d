//! Tokens and paired brackets for languages whose tokens need no context.

use std::ops::Range;

use super::c::lexer::BYTE_ORDER_MARK;
use super::sources::Sources;
use super::tokens::{FILE_END, Span, TokenKind, Tokens, span};
use super::{is_space, is_word_byte};

/// The length of what a text starts with, and its kind unless it is a comment.
pub type Scan = fn(&[u8]) -> (usize, Option<TokenKind>);

/// The tokens of all files, and those of each without its end.
pub fn lex(sources: &Sources, scan: Scan) -> (Tokens<'_>, Vec<Span>) {
    let mut tokens = Tokens::new(&sources.text);
    let mut files = Vec::new();
    for Range { start: mut at, end } in sources.files.iter().map(|file| file.range.clone()) {
        let first = tokens.all().end;
        if sources.text[at..end].starts_with(BYTE_ORDER_MARK) {
            at += BYTE_ORDER_MARK.len();
        }
        while at < end {
            let rest = &sources.text[at..end];
            let (length, kind) = if is_space(rest[0]) { (1, None) } else { scan(rest) };
            if let Some(kind) = kind {
                tokens.push(at..at + length, &rest[..length], |_| kind);
            }
            at += length;
        }
        let file = span(first, tokens.all().end);
        tokens.push(end..end, FILE_END.as_bytes(), |_| TokenKind::End);
        pair_brackets(&mut tokens, file);
        files.push(file);
    }
    (tokens, files)
}

/// For text in no known language: words, strings and single marks.
pub fn scan_text(rest: &[u8]) -> (usize, Option<TokenKind>) {
    let is_letter = |byte: &&u8| is_word_byte(**byte) || !byte.is_ascii();
    match (rest[0], rest.iter().take_while(is_letter).count()) {
        (b'"', _) => (string_length(rest), Some(TokenKind::Text)),
        (_, 0) => (1, Some(TokenKind::Punctuation)),
        (b'0'..=b'9', length) => (length, Some(TokenKind::Number)),
        (_, length) => (length, Some(TokenKind::Name)),
    }
}

/// A string that is never closed ends with its line.
pub fn string_length(rest: &[u8]) -> usize {
    super::c::lexer::quoted_length(rest, b'"')
}

/// A `<` that is still open when another bracket closes was a comparison.
pub fn pair_brackets(tokens: &mut Tokens<'_>, file: Span) {
    let mut open: Vec<usize> = Vec::new();
    for token in file.iter() {
        let opener = match tokens.at(token) {
            "(" | "[" | "{" | "<" | "{-#" => {
                open.push(token);
                continue;
            }
            ")" => "(",
            "]" => "[",
            "}" => "{",
            ">" => "<",
            "#-}" => "{-#",
            _ => continue,
        };
        while open.pop_if(|top| opener != "<" && tokens.at(*top) == "<").is_some() {}
        if let Some(top) = open.pop_if(|top| tokens.at(*top) == opener) {
            tokens.pair(top, token);
        }
    }
}

/// The space and comments between a token and the one before it in its file.
pub fn gap_before(tokens: &Tokens<'_>, token: usize, file_start: usize) -> Range<usize> {
    let start = token.checked_sub(1).map_or(0, |previous| tokens.bytes(Span::at(previous)).end);
    start.max(file_start)..tokens.bytes(Span::at(token)).start
}

pub fn starts_line(tokens: &Tokens<'_>, token: usize) -> bool {
    token == 0 || tokens.source()[gap_before(tokens, token, 0)].iter().any(|byte| matches!(byte, b'\n' | b'\r'))
}

/// Cuts `within` before each top-level token for which `is_start` holds.
pub fn cut(tokens: &Tokens<'_>, within: Span, is_start: impl Fn(usize) -> bool) -> Vec<Span> {
    let starts: Vec<_> = tokens.top_level(within).filter(|&token| token == within.start || is_start(token)).collect();
    starts.iter().zip(starts.iter().skip(1).chain([&within.end])).map(|(&start, &end)| span(start, end)).collect()
}
