//! Line patterns in the syntax that the regex crate and `grep -E` share, so that `repro.sh` judges
//! a run by the same patterns as the search.

use bstr::ByteSlice;
use regex::regex;

use crate::case::Case;

/// Declares a regular expression on bytes that is compiled on first use.
macro_rules! byte_regex {
    ($pattern:expr) => {{
        static REGEX: std::sync::LazyLock<regex::bytes::Regex> =
            std::sync::LazyLock::new(|| $crate::crash::pattern::compile($pattern).expect("a valid constant"));
        &*REGEX
    }};
}
pub(super) use byte_regex;

/// Ends a word. `\b` is not POSIX.
pub const WORD_END: &str = "([^A-Za-z0-9_]|$)";

/// A message may quote a whole type or tensor. Only this much of it counts.
pub const LONGEST_MESSAGE: usize = 400;

/// Words after which a message gives a name.
const INTRODUCERS: [&str; 9] =
    ["function ", "symbol ", "variable ", "kernel ", "label ", "section ", "name ", "type ", ": "];

pub fn compile(pattern: &str) -> Result<regex::bytes::Regex, regex::Error> {
    regex::bytes::RegexBuilder::new(pattern).multi_line(true).unicode(false).build()
}

/// Matches `text`. Quotes depend on the locale, so they match anything.
pub fn literal(text: &str) -> String {
    let mut pattern = String::new();
    for c in text.chars() {
        match c {
            '\\' | '.' | '[' | '(' | ')' | '*' | '+' | '?' | '{' | '|' | '^' | '$' => pattern.extend(['\\', c]),
            '\'' | '`' => pattern.push_str(".*"),
            _ if !c.is_ascii() => pattern.push_str(".*"),
            _ => pattern.push(c),
        }
    }
    pattern
}

/// Matches `code` with or without spaces between its tokens.
pub fn in_any_layout(code: &str) -> String {
    let tokens = byte_regex!(r"\w+|[^\s\x80-\xff]|[\x80-\xff]+").find_iter(code.as_bytes());
    tokens.map(|token| literal(&token.as_bytes().to_str_lossy())).collect::<Vec<_>>().join(" ?")
}

/// Matches `message` whatever becomes of its numbers and of the names that it took from `case`.
pub fn general(message: &str, case: &Case) -> String {
    // A quotation counts as one word.
    let words = regex!(r#"(?-u:\B)'[^']*'|‘[^’]*’|[A-Za-z0-9_$]+"#);
    let mut pattern = String::new();
    let mut done = 0;
    for word in words.find_iter(message) {
        if word.start() > LONGEST_MESSAGE {
            return pattern + ".*";
        }
        pattern += &literal(&message[done..word.start()]);
        pattern += &match is_incidental(word.as_str(), &message[..word.start()], case) {
            true if word.as_str().starts_with(['\'', '‘']) => ".*".into(),
            true => "[^ ]*".into(),
            false => literal(word.as_str()),
        };
        done = word.end();
    }
    pattern + &literal(&message[done..])
}

fn is_incidental(word: &str, before: &str, case: &Case) -> bool {
    let is_numbered = word.trim_start_matches(['t', 'r', 'R']).starts_with(|c: char| c.is_ascii_digit());
    if is_numbered || word.starts_with("_Z") || before.ends_with(['%', '$']) {
        return true;
    }
    let is_from_case = |word: &str| {
        let mut texts = case.reducible().flat_map(|file| [&file.bytes, file.path.as_os_str().as_encoded_bytes()]);
        texts.any(|text| has_word(text, word))
    };
    if word.starts_with(['\'', '‘']) {
        let mut parts = word.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').filter(|part| !part.is_empty());
        return parts.any(|part| is_from_case(part) || is_incidental(part, "", case));
    }
    // An English word of the message may well be a name in the source too.
    let reads_as_name = before.ends_with(['"', '`', '@', ':', '/', '.'])
        || INTRODUCERS.iter().any(|introducer| before.ends_with(introducer))
        || word.contains('_');
    reads_as_name && is_from_case(word)
}

fn has_word(text: &[u8], word: &str) -> bool {
    let in_word = |byte: Option<&u8>| byte.is_some_and(|&byte| crate::syntax::is_word_byte(byte));
    text.find_iter(word).any(|at| !in_word(text[..at].last()) && !in_word(text.get(at + word.len())))
}
