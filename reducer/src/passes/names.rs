//! Short names, for any language.

/// The first free name of a letter, or of a letter and a number, unless `old` is as short as that.
pub fn short_name(letters: &str, old: &str, is_taken: impl Fn(&String) -> bool) -> Option<String> {
    let is_short = old.len() == 1 || (old.len() == 2 && old.ends_with(|c: char| c.is_ascii_digit()));
    if is_short {
        return None;
    }
    let numbers = std::iter::once(String::new()).chain((1..).map(|number: usize| number.to_string()));
    let mut names = numbers.flat_map(|number| letters.chars().map(move |letter| format!("{letter}{number}")));
    names.find(|new| !is_taken(new)).filter(|new| new.len() < old.len())
}
