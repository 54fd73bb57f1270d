//! A piece of a tool's output, and how much of it belongs to the bug rather than to the input.

use bstr::ByteSlice;
use regex::regex;

use super::pattern::{LONGEST_MESSAGE, literal};
use crate::case::Case;

/// Words after which a message gives a name.
const INTRODUCERS: [&str; 9] =
    ["function ", "symbol ", "variable ", "kernel ", "label ", "section ", "name ", "type ", ": "];

#[derive(Clone, Debug, Default)]
pub struct Phrase {
    /// For titles.
    pub printed: String,
    /// For keys: `…` stands for what may change.
    pub fixed: String,
    /// For judging runs.
    pub pattern: String,
}

impl Phrase {
    /// Nothing in `text` may change.
    pub fn exact(text: &str) -> Self {
        Self { printed: text.into(), fixed: text.into(), pattern: literal(text) }
    }

    /// The numbers of `message` may change, and so may the names that it took from `case`.
    pub fn general(message: &str, case: &Case) -> Self {
        let mut phrase = Self { printed: message.into(), ..Self::default() };
        let mut done = 0;
        // A quotation counts as one word.
        for word in regex!(r#"(?-u:\B)'[^']*'|‘[^’]*’|[A-Za-z0-9_$]+"#).find_iter(message) {
            if word.start() > LONGEST_MESSAGE {
                phrase.pattern += ".*";
                return phrase;
            }
            phrase.keep(&message[done..word.start()]);
            done = word.end();
            // MLIR quotes the names of its operations, which the source often has too.
            let is_operation = message[..word.start()].ends_with("operation ") || message[done..].starts_with(" op ");
            if (is_operation && word.as_str().contains('.'))
                || !is_incidental(word.as_str(), &message[..word.start()], case)
            {
                phrase.keep(word.as_str());
            } else {
                phrase.fixed += "…";
                phrase.pattern += if word.as_str().starts_with(['\'', '‘']) { ".*" } else { "[^ ]*" };
            }
        }
        phrase.keep(&message[done..]);
        phrase
    }

    /// Like [`Self::general`], for a message that may go on to print an expression, a shape or a piece of IR.
    /// Those change their whole form with the input, so nothing counts from the first one on.
    pub fn up_to_values(message: &str, case: &Case) -> Self {
        // A bracket or a number after a colon, one of PyTorch's numbered symbols, or a Rust structure.
        let value =
            regex!(r#"[^:]: [-(\[{<%"0-9]|.[ =]\(*(?:[suqdx]|tmp|buf|op|arg)[0-9]+(?-u:\b)|. [A-Z]\w+(?:\(| \{)"#);
        // What follows an exception's class is the message itself, however it starts.
        let start = regex!(r"^[\w.]+:").find(message).map_or(0, |class| class.end() - 1);
        let first_char =
            |found: regex::Match<'_>| found.start() + found.as_str().chars().next().map_or(0, char::len_utf8);
        let end = value.find_at(message, start).map_or(message.len(), first_char);
        Self { printed: message.into(), ..Self::general(&message[..end], case) }
    }

    fn keep(&mut self, text: &str) {
        self.fixed += text;
        self.pattern += &literal(text);
    }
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
