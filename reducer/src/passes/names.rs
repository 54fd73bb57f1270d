//! Short names, for any language.

use rustc_hash::FxHashMap;

use crate::syntax::tokens::Tokens;

/// For each set of letters, how many of its names are used up: each letter, then each with a 1, and so on.
/// No two sets may share a letter.
#[derive(Default)]
pub struct ShortNames(FxHashMap<&'static str, usize>);

impl ShortNames {
    /// The next that `tokens` lack, with or without a sigil, unless `old` is as short as that.
    pub fn take(&mut self, letters: &'static str, old: &str, tokens: &Tokens<'_>) -> Option<String> {
        let nth = |n: usize| match (&letters[n % letters.len()..][..1], n / letters.len()) {
            (letter, 0) => letter.into(),
            (letter, number) => format!("{letter}{number}"),
        };
        let is_taken = |name: String| {
            ["", "%", "@", "^", "#", "!"].iter().any(|sigil| tokens.find_word(&format!("{sigil}{name}")).is_some())
        };
        let next = self.0.entry(letters).or_default();
        *next = (*next..).find(|&n| !is_taken(nth(n)))?;
        Some(nth(*next)).filter(|new| new.len() < old.len()).inspect(|_| *next += 1)
    }
}

/// Whether it is a letter, with at most a digit.
pub fn is_short(name: &str) -> bool {
    name.len() == 1 || (name.len() == 2 && name.ends_with(|c: char| c.is_ascii_digit()))
}
