//! Short names, for any language.

/// Each letter, then each with a 1, and so on.
pub fn short_names(letters: &str) -> impl Iterator<Item = String> {
    let numbers = std::iter::once(String::new()).chain((1..).map(|number: usize| number.to_string()));
    numbers.flat_map(|number| letters.chars().map(move |letter| format!("{letter}{number}")))
}

/// The first that is free, unless `old` is as short as that.
pub fn short_name(letters: &str, old: &str, is_taken: impl Fn(&String) -> bool) -> Option<String> {
    let is_short = old.len() == 1 || (old.len() == 2 && old.ends_with(|c: char| c.is_ascii_digit()));
    short_names(letters).take_while(|new| !is_short && new.len() < old.len()).find(|new| !is_taken(new))
}
