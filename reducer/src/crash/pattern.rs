//! Line patterns in the syntax that the regex crate and `grep -E` share, so that `repro.sh` judges
//! a run by the same patterns as the search.

use bstr::ByteSlice;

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
