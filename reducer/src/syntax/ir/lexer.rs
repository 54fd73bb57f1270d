//! A name is one token with its sigil, and a bare word is a keyword.

use bstr::ByteSlice;

use super::Flavour;
use crate::syntax::is_word_byte;
use crate::syntax::plain::{Scan, string_length};
use crate::syntax::tokens::TokenKind;

/// Divides a file for `--split-input-file`.
pub const SEPARATOR: &str = "// -----";

impl Flavour {
    pub fn scanner(self) -> Scan {
        match self {
            Self::Llvm => |rest| match rest {
                [b';', ..] => (line_length(rest), None),
                _ => scan(rest, b".$-"),
            },
            Self::Mlir => |rest| match rest {
                [b'/', b'/', ..] if rest[..line_length(rest)].trim_end() == SEPARATOR.as_bytes() => {
                    (SEPARATOR.len(), Some(TokenKind::Punctuation))
                }
                [b'/', b'/', ..] => (line_length(rest), None),
                [b'{', b'-', b'#', ..] | [b'#', b'-', b'}', ..] => (3, Some(TokenKind::Punctuation)),
                [b'-', b'>', ..] | [b'>' | b'<' | b'=', b'=', ..] | [b':', b':', ..] => {
                    (2, Some(TokenKind::Punctuation))
                }
                _ => scan(rest, b".$"),
            },
        }
    }
}

fn line_length(rest: &[u8]) -> usize {
    rest.find_byteset(b"\r\n").unwrap_or(rest.len())
}

/// `marks` may be part of a word.
fn scan(rest: &[u8], marks: &[u8]) -> (usize, Option<TokenKind>) {
    let is_letter = |byte: u8| is_word_byte(byte) || marks.contains(&byte) || !byte.is_ascii();
    let word_end = |from: usize| from + rest[from..].iter().take_while(|&&byte| is_letter(byte)).count();
    let (length, kind) = match *rest {
        [b'"', ..] => (string_length(rest), TokenKind::Text),
        [b'%' | b'@' | b'$', b'"', ..] => (1 + string_length(&rest[1..]), TokenKind::Name),
        [b'%' | b'@' | b'$' | b'!' | b'#' | b'^', next, ..] if is_letter(next) => (word_end(1), TokenKind::Name),
        [b'0'..=b'9', ..] | [b'-', b'0'..=b'9', ..] => match word_end(1) {
            end if matches!(rest[end - 1..], [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..]) => {
                (word_end(end + 1), TokenKind::Number)
            }
            end => (end, TokenKind::Number),
        },
        [first, ..] if is_letter(first) => (word_end(1), TokenKind::Keyword),
        _ => (1, TokenKind::Punctuation),
    };
    (length, Some(kind))
}
