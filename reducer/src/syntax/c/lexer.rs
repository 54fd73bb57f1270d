//! Splits C-family text into tokens and pairs its brackets.
//!
//! A directive is a group from its `#` to a `LINE_END`, so that it is skipped like brackets.
//! `>>` is two tokens, as each half may close a template's arguments.

use std::ops::Range;

use bstr::ByteSlice;

use super::dialect::{Dialect, is_class_key};
use crate::syntax::tokens::{FILE_END, LINE_END, TokenKind, Tokens};
use crate::syntax::{is_space, is_word_byte};

pub const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

pub fn lex(source: &[u8], files: impl IntoIterator<Item = Range<usize>>, dialect: Dialect) -> Tokens<'_> {
    let mut tokens = Tokens::new(source);
    for file in files {
        lex_file(&mut tokens, &source[..file.end], file.start, dialect);
    }
    pair_brackets(&mut tokens, dialect);
    tokens
}

fn lex_file<'a>(tokens: &mut Tokens<'a>, text: &'a [u8], mut at: usize, dialect: Dialect) {
    if text[at..].starts_with(BYTE_ORDER_MARK) {
        at += BYTE_ORDER_MARK.len();
    }
    let (mut line_is_empty, mut directive, mut last_end) = (true, None, at);
    loop {
        let rest = &text[at..];
        if matches!(rest, [] | [b'\n' | b'\r', ..]) {
            if let Some(hash) = directive.take() {
                tokens.push(last_end..last_end, LINE_END.as_bytes(), |_| TokenKind::End);
                tokens.pair(hash, tokens.all().last());
            }
            if rest.is_empty() {
                return tokens.push(at..at, FILE_END.as_bytes(), |_| TokenKind::End);
            }
            line_is_empty = true;
        }
        if let Some(length) = trivia_length(rest) {
            at += length;
            continue;
        }
        let count = tokens.all().end;
        if rest[0] == b'#' && line_is_empty {
            directive = Some(count);
        }
        let names_header =
            directive.is_some_and(|hash| hash + 2 == count && tokens.at(hash + 1).starts_with("include"));
        let (length, kind) = match rest[0] {
            b'<' if names_header => (quoted_length(rest, b'>'), TokenKind::Text),
            _ => token_length(rest),
        };
        let classify = |word: &str| {
            if kind == TokenKind::Name { dialect.classify(word) } else { kind }
        };
        tokens.push(at..at + length, &rest[..length], classify);
        at += length;
        (line_is_empty, last_end) = (false, at);
    }
}

/// The length of the space, comment or line splice that `rest` starts with.
pub fn trivia_length(rest: &[u8]) -> Option<usize> {
    match rest {
        [byte, ..] if is_space(*byte) => Some(1),
        [b'\\', b'\r', b'\n', ..] => Some(3),
        [b'\\', b'\n' | b'\r', ..] => Some(2),
        [b'/', b'*', inner @ ..] => Some(inner.find("*/").map_or(rest.len(), |end| end + 4)),
        [b'/', b'/', ..] => {
            let is_spliced = |end: usize| rest[..end].ends_with(b"\\") || rest[..end].ends_with(b"\\\r");
            Some(memchr::memchr2_iter(b'\n', b'\r', rest).find(|&end| !is_spliced(end)).unwrap_or(rest.len()))
        }
        _ => None,
    }
}

fn token_length(rest: &[u8]) -> (usize, TokenKind) {
    let is_letter = |byte: u8| is_word_byte(byte) || byte == b'$' || !byte.is_ascii();
    let with_suffix = |length: usize| length + rest[length..].iter().take_while(|&&byte| is_letter(byte)).count();
    match rest {
        [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => (number_length(rest), TokenKind::Number),
        [quote @ (b'"' | b'\''), ..] => (with_suffix(quoted_length(rest, *quote)), TokenKind::Text),
        [first, ..] if is_letter(*first) => {
            let (word, after) = rest.split_at(with_suffix(0));
            match (word, after) {
                (b"R" | b"LR" | b"uR" | b"UR" | b"u8R", [b'"', ..]) => {
                    (word.len() + raw_length(after), TokenKind::Text)
                }
                (b"L" | b"u" | b"U" | b"u8", [quote @ (b'"' | b'\''), ..]) => {
                    (with_suffix(word.len() + quoted_length(after, *quote)), TokenKind::Text)
                }
                _ => (word.len(), TokenKind::Name),
            }
        }
        _ => (punctuation_length(rest), TokenKind::Punctuation),
    }
}

fn number_length(rest: &[u8]) -> usize {
    let continues = |at: &usize| match rest[*at] {
        b'+' | b'-' => b"eEpP".contains(&rest[at - 1]),
        b'\'' => rest.get(at + 1).is_some_and(|&next| is_word_byte(next)),
        byte => is_word_byte(byte) || byte == b'.',
    };
    1 + (1..rest.len()).take_while(continues).count()
}

/// A literal that is never closed ends with its line.
pub fn quoted_length(rest: &[u8], close: u8) -> usize {
    let mut at = 1;
    loop {
        match rest[at..] {
            [] | [b'\n' | b'\r', ..] => return at,
            [b'\\', b'\r', b'\n', ..] => at += 3,
            [b'\\', _, ..] => at += 2,
            [byte, ..] if byte == close => return at + 1,
            _ => at += 1,
        }
    }
}

fn raw_length(rest: &[u8]) -> usize {
    const LONGEST_DELIMITER: usize = 16;
    let Some(open) = rest.iter().take(LONGEST_DELIMITER + 2).position(|&byte| byte == b'(') else {
        return quoted_length(rest, b'"');
    };
    let close = [b")", &rest[1..open], b"\""].concat();
    rest.find(&close).map_or(rest.len(), |at| at + close.len())
}

fn punctuation_length(rest: &[u8]) -> usize {
    match rest {
        [b'.', b'.', b'.', ..] | [b'-', b'>', b'*', ..] | [b'<', b'=', b'>', ..] => 3,
        [b'<', b'<', b'=', ..] | [b'>', b'>', b'=', ..] => 3,
        [a, b'=', ..] if b"+-*/%&|^<>=!".contains(a) => 2,
        [a, b, ..] if a == b && b"+-&|<:#".contains(a) => 2,
        [b'-', b'>', ..] | [b'.', b'*', ..] => 2,
        _ => 1,
    }
}

fn pair_brackets(tokens: &mut Tokens<'_>, dialect: Dialect) {
    let compared = if dialect.cpp { value_words(tokens) } else { Vec::new() };
    let mut open: Vec<usize> = Vec::new();
    // Brackets inside a directive pair only with each other.
    let mut floor = 0;
    for token in tokens.all().iter() {
        let opener = match tokens.at(token).as_bytes() {
            b"(" | b"[" | b"{" => {
                open.push(token);
                continue;
            }
            b"<" if dialect.cpp && opens_arguments(tokens, token, &compared) => {
                open.push(token);
                continue;
            }
            b"#" if tokens.group(token).is_some() => {
                floor = open.len();
                continue;
            }
            b"\n" => {
                open.truncate(std::mem::take(&mut floor));
                continue;
            }
            b"" => {
                open.clear();
                continue;
            }
            b">" if tokens.before(token) != "operator" => "<",
            b")" => "(",
            b"]" => "[",
            b"}" => "{",
            b";" => ";",
            _ => continue,
        };
        let top_is = |open: &[usize], bracket: &str| open[floor..].last().is_some_and(|&top| tokens.at(top) == bracket);
        while opener != "<" && top_is(&open, "<") {
            open.pop();
        }
        if top_is(&open, opener)
            && let Some(top) = open.pop()
        {
            tokens.pair(top, token);
        }
    }
}

fn opens_arguments(tokens: &Tokens<'_>, less: usize, compared: &[bool]) -> bool {
    match tokens.kind_before(less) {
        TokenKind::Name => !compared[tokens.word(less - 1) as usize] || tokens.before(less - 1) == "template",
        TokenKind::Keyword => tokens.before(less) == "template" || tokens.before(less).ends_with("_cast"),
        // A lambda's template parameters.
        _ => tokens.group_before(less).is_some_and(|captures| {
            tokens.at(captures.start) == "["
                && !tokens.follows_name(captures.start)
                && tokens.group_before(captures.start).is_none()
        }),
    }
}

/// For each word: whether it is seen to be a value, so that a `<` after it compares.
fn value_words(tokens: &Tokens<'_>) -> Vec<bool> {
    let (mut value, mut template) = (vec![false; tokens.word_count()], vec![false; tokens.word_count()]);
    for token in tokens.all().iter().filter(|&token| tokens.is_name(token)) {
        let (word, before) = (tokens.word(token) as usize, tokens.before(token));
        match tokens.at(token + 1) {
            "+" | "-" | "/" | "%" | "==" | "!=" | "<=" | "+=" | "-=" | "++" | "--" | "?" => value[word] = true,
            "," | ">" | ")" => value[word] |= tokens.kind_before(token) == TokenKind::Type || before == "size_t",
            "<" => {
                let argument = token + 2;
                template[word] |= matches!(tokens.kind(argument), TokenKind::Type | TokenKind::Specifier)
                    || tokens.at(argument + 1) == ">"
                    || is_class_key(before);
            }
            _ => template[word] |= is_class_key(before) || before == "using",
        }
    }
    value.iter().zip(template).map(|(&value, template)| value && !template).collect()
}
