//! Programs that only start another, and change nothing about what it computes.

use super::nvcc::SANITIZER;
use super::tool_name;
use crate::command::shell::Word;

/// Each with its options whose value is the next word.
const LAUNCHERS: [(&str, &[&str]); 9] = [
    ("ccache", &[]),
    ("sccache", &[]),
    ("env", &[]),
    ("nohup", &[]),
    ("nice", &["-n", "--adjustment"]),
    ("ionice", &["-c", "--class", "-n", "--classdata"]),
    ("stdbuf", &["-i", "--input", "-o", "--output", "-e", "--error"]),
    ("time", &["-f", "--format", "-o", "--output"]),
    ("timeout", &["-k", "--kill-after", "-s", "--signal"]),
];

/// The program that `words` start in the end, with its arguments.
pub fn past_launchers(mut words: &[Word]) -> &[Word] {
    while let Some(inner) = launched(words) {
        words = without_variables(inner);
    }
    words
}

/// A compiler cache before a step's program, with the space after it.
pub fn cache(words: &[Word]) -> Option<std::ops::Range<usize>> {
    let (first, next) = (words.first()?, launched(words)?.first()?);
    ["ccache", "sccache"].contains(&tool_name(&first.text)).then_some(first.span.start..next.span.start)
}

/// `env` takes variables before the program.
pub fn without_variables(words: &[Word]) -> &[Word] {
    &words[words.iter().take_while(|word| word.text.contains('=')).count()..]
}

/// What the launcher at the start of `words` runs. `None` if there is no launcher.
pub fn launched(words: &[Word]) -> Option<&[Word]> {
    let (first, mut rest) = words.split_first()?;
    let (name, with_value) = LAUNCHERS.into_iter().find(|(name, _)| *name == tool_name(&first.text))?;
    while rest.first()?.text.starts_with('-') {
        // Such as `env -i`, which does change something.
        if with_value.is_empty() {
            return None;
        }
        rest = rest.get(1 + usize::from(with_value.contains(&&*rest[0].text))..)?;
    }
    rest.get(usize::from(name == "timeout")..).filter(|rest| !rest.is_empty())
}

pub fn is_observer(program: &str) -> bool {
    [super::valgrind::PROGRAM, SANITIZER].contains(&tool_name(program))
}

/// The program that Valgrind or NVIDIA's sanitizer runs, or else all of `words`.
pub fn past_observer(words: &[Word]) -> &[Word] {
    let Some((first, mut rest)) = words.split_first().filter(|(first, _)| is_observer(&first.text)) else {
        return words;
    };
    let takes_values = tool_name(&first.text) == SANITIZER;
    while let Some(option) = rest.first().filter(|word| word.text.starts_with('-')) {
        let has_value = takes_values && !option.text.contains('=') && !["-q", "--quiet"].contains(&&*option.text);
        rest = rest.get(1 + usize::from(has_value)..).unwrap_or_default();
    }
    if rest.is_empty() { words } else { rest }
}
