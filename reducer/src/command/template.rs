//! A command with `{}` where a file goes. Whatever the file is called, its name stays one word of plain text.

use super::mentions::edited;
use super::paste;
use super::shell::{self, Word, quote};
use crate::error::Error;

const MARK: &str = "{}";

pub struct Template {
    line: String,
    /// Those with a mark.
    words: Vec<Word>,
}

impl Template {
    pub fn new(line: &str) -> Result<Self, Error> {
        let line = paste::clean(line)?;
        if !line.contains(MARK) {
            return Err(Error::bad_input(
                "The command has no {}.",
                "Put {} where each file goes, as in: clang -O2 -c {}",
            ));
        }
        let mut words = Vec::new();
        for step in shell::skim(&line) {
            // An assignment cannot be quoted as a whole.
            words.extend(step.assignments.into_iter().filter(|word| is_bare(&line, word)));
            let others = step.words.into_iter().chain(step.redirections.into_iter().map(|it| it.target));
            // A quoted word with blanks may be a line for another shell, which would read the name as code.
            words.extend(others.filter(|word| is_bare(&line, word) || !word.text.contains([' ', '\n', '$', '`'])));
        }
        words.retain(|word| word.text.contains(MARK));
        words.sort_by_key(|word| word.span.start);
        if words.iter().map(|word| word.text.matches(MARK).count()).sum::<usize>() != line.matches(MARK).count() {
            let cause = "The command has {} inside quoted text, where a file's name could be read as code.";
            return Err(Error::bad_input(cause, "Keep {} outside quotes, as in: --shell 'gcc {} && ./a.out'"));
        }
        Ok(Self { line, words })
    }

    pub fn fill(&self, path: &str) -> String {
        let path = if path.starts_with(['-', '@']) { &format!("./{path}") } else { path };
        let filled = |word: &Word| match is_bare(&self.line, word) {
            true => word.text.replace(MARK, &quote(path)),
            false => quote(&word.text.replace(MARK, path)),
        };
        edited(&self.line, self.words.iter().map(|word| (word.span.clone(), filled(word))))
    }
}

/// Whether it is written without quotes and escapes.
fn is_bare(line: &str, word: &Word) -> bool {
    line[word.span.clone()] == word.text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_stays_one_word() {
        let name = "a b'; $(c) {}.c";
        for line in ["cc {} -o {}.o", "cc '{}' -o \"{}.o\"", "sh -c 'cc {} -o {}.o'"] {
            let steps = shell::parse(&Template::new(line).unwrap().fill(name)).unwrap();
            let words: Vec<_> = steps.iter().flat_map(|step| &step.words).map(|word| &*word.text).collect();
            assert_eq!(words, ["cc", name, "-o", &format!("{name}.o")], "{line}");
        }
        assert_eq!(Template::new("A={} cc $B <{}").unwrap().fill("-a.c"), "A=./-a.c cc $B <./-a.c");
    }

    #[test]
    fn a_mark_that_cannot_be_filled_safely_is_refused() {
        for line in ["cc a.c", "timeout 5 sh -c 'cc {}'", "cc \"$DIR/{}\"", "A='{}' cc"] {
            assert!(Template::new(line).is_err(), "{line}");
        }
    }
}
