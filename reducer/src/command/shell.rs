//! Reads the plain part of bash: simple commands joined by `&&`, `;` or newlines.

use std::ops::Range;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Word {
    /// Without its quotes and escapes.
    pub text: String,
    /// Where it is in the line, quotes included.
    pub span: Range<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Redirection {
    /// With its descriptor, as in `>`, `2>>` or `2>&`.
    pub operator: Word,
    pub target: Word,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Command {
    /// The leading `NAME=value` words.
    pub assignments: Vec<Word>,
    /// The program and its arguments. `cd` is a command like any other.
    pub words: Vec<Word>,
    pub redirections: Vec<Redirection>,
    /// Whether `&&` comes before it.
    pub needs_success: bool,
    pub span: Range<usize>,
}

const KEYWORDS: &[&str] = &["!", "[[", "case", "coproc", "for", "function", "if", "select", "until", "while"];

/// Returns `None` for a line that needs bash itself: expansions, globs, pipes, control flow.
pub fn parse(line: &str) -> Option<Vec<Command>> {
    let (commands, exact) = read(line);
    exact.then_some(commands)
}

/// The best reading of any line, for finding the programs and paths in it. Pipes, `||`, `&` and
/// parentheses separate commands, and expansions stay in a word's text as they were written.
pub fn skim(line: &str) -> Vec<Command> {
    read(line).0
}

/// `false` too where bash has ways to quote that this reader does not know.
pub fn has_open_quote(line: &str) -> bool {
    let mut reader = Reader::new(line);
    while !reader.rest().is_empty() {
        reader.command(false);
        reader.next();
    }
    reader.has_open_quote && !["<<", "$'", "$(", "${", "`"].iter().any(|form| line.contains(form))
}

/// Writes `text` as one word, with quotes only where bash needs them.
pub fn quote(text: &str) -> String {
    let is_plain = |letter: char| letter.is_alphanumeric() || "%+,-./:=@_".contains(letter);
    if !text.is_empty() && text.chars().all(is_plain) {
        text.into()
    } else {
        format!("'{}'", text.replace('\'', r"'\''"))
    }
}

fn read(line: &str) -> (Vec<Command>, bool) {
    let mut reader = Reader::new(line);
    let mut commands = Vec::new();
    let mut needs_success = false;
    loop {
        let command = reader.command(needs_success);
        let is_empty = command.span.is_empty();
        if !is_empty {
            needs_success = false;
            commands.push(command);
        }
        if reader.eat("\n") {
            continue;
        }
        if reader.eat("&&") {
            needs_success = true;
        } else if !reader.eat(";") {
            if reader.next().is_none() {
                return (commands, reader.exact && !needs_success);
            }
            reader.exact = false;
        }
        reader.exact &= !is_empty;
    }
}

struct Reader<'a> {
    line: &'a str,
    at: usize,
    exact: bool,
    has_open_quote: bool,
}

impl<'a> Reader<'a> {
    fn new(line: &'a str) -> Self {
        Self { line, at: 0, exact: true, has_open_quote: false }
    }

    fn rest(&self) -> &'a str {
        &self.line[self.at..]
    }

    fn next(&mut self) -> Option<char> {
        let letter = self.rest().chars().next()?;
        self.at += letter.len_utf8();
        Some(letter)
    }

    fn eat(&mut self, text: &str) -> bool {
        let found = self.rest().starts_with(text);
        if found {
            self.at += text.len();
        }
        found
    }

    fn skip_blanks(&mut self) {
        while self.eat(" ") || self.eat("\t") || self.eat("\\\n") {}
        if self.rest().starts_with('#') {
            self.at += self.rest().find('\n').unwrap_or(self.rest().len());
        }
    }

    fn command(&mut self, needs_success: bool) -> Command {
        self.skip_blanks();
        let mut command = Command { needs_success, span: self.at..self.at, ..Command::default() };
        loop {
            if let Some(operator) = self.redirection_operator() {
                self.skip_blanks();
                match self.word() {
                    Some(target) => command.redirections.push(Redirection { operator, target }),
                    None => self.exact = false,
                }
            } else if let Some(word) = self.word() {
                let written = &self.line[word.span.clone()];
                if command.words.is_empty() && is_assignment(written) {
                    self.exact &= !written.contains('~');
                    command.assignments.push(word);
                } else {
                    self.exact &= !(command.words.is_empty() && KEYWORDS.contains(&written));
                    command.words.push(word);
                }
            } else {
                return command;
            }
            command.span.end = self.at;
            self.skip_blanks();
        }
    }

    fn redirection_operator(&mut self) -> Option<Word> {
        let after_descriptor = self.rest().trim_start_matches(|letter: char| letter.is_ascii_digit());
        let operator = ["&>>", "&>", ">>", ">&", ">|", ">", "<<<", "<<", "<&", "<>", "<"]
            .into_iter()
            .find(|operator| after_descriptor.starts_with(operator))?;
        let descriptor = self.rest().len() - after_descriptor.len();
        if descriptor > 0 && operator.starts_with('&') {
            return None;
        }
        self.exact &= !operator.starts_with("<<");
        let span = self.at..self.at + descriptor + operator.len();
        self.at = span.end;
        Some(Word { text: self.line[span.clone()].into(), span })
    }

    fn word(&mut self) -> Option<Word> {
        let start = self.at;
        let mut text = String::new();
        self.exact &= !self.rest().starts_with('~');
        while !self.rest().starts_with([' ', '\t', '\n', ';', '&', '|', '(', ')', '<', '>']) {
            match self.next() {
                None => break,
                Some('\\') => text.extend(self.next().filter(|&letter| letter != '\n')),
                Some(quote @ ('\'' | '"')) => self.quoted(quote, &mut text),
                Some(letter) => {
                    self.exact &= !"$`*?[{".contains(letter);
                    text.push(letter);
                }
            }
        }
        (self.at > start).then_some(Word { text, span: start..self.at })
    }

    fn quoted(&mut self, quote: char, text: &mut String) {
        while let Some(letter) = self.next() {
            match letter {
                _ if letter == quote => return,
                _ if quote == '\'' => text.push(letter),
                '\\' if self.eat("\n") => {}
                '\\' if self.rest().starts_with(['$', '`', '"', '\\']) => text.extend(self.next()),
                _ => {
                    self.exact &= !"$`".contains(letter);
                    text.push(letter);
                }
            }
        }
        (self.exact, self.has_open_quote) = (false, true);
    }
}

fn is_assignment(word: &str) -> bool {
    word.split_once('=').is_some_and(|(name, _)| {
        name.starts_with(|letter: char| !letter.is_ascii_digit())
            && name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_')
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn texts(words: &[Word]) -> Vec<&str> {
        words.iter().map(|word| &*word.text).collect()
    }

    #[test]
    fn reads_a_build_line() {
        let line = "cd 'a b' &&\n A=1 cc -DX=\"\\\"é\\n\" \\\n a\\ b.c 2>&1 >log; true # done";
        let commands = parse(line).unwrap();
        let [cd, cc, last] = &commands[..] else { panic!("{commands:?}") };
        assert_eq!(texts(&cd.words), ["cd", "a b"]);
        assert_eq!(&line[cd.words[1].span.clone()], "'a b'");
        assert_eq!(texts(&cc.assignments), ["A=1"]);
        assert_eq!(texts(&cc.words), ["cc", "-DX=\"é\\n", "a b.c"]);
        assert_eq!(cc.redirections[0].operator.text, "2>&");
        assert_eq!(cc.redirections[1].target.text, "log");
        assert_eq!((cc.needs_success, last.needs_success), (true, false));
        assert_eq!(&line[last.span.clone()], "true");
    }

    #[test]
    fn leaves_the_rest_to_bash() {
        for line in [
            "a | b",
            "a || b",
            "a &",
            "(a)",
            "a $X",
            "a \"$(b)\"",
            "a *.c",
            "a ~/b",
            "a {b,c}",
            "a 'b",
            "a &&",
            "; a",
            "a >",
            "a <<E",
            "if a; then b; fi",
            "A=~/b c",
        ] {
            assert_eq!(parse(line), None, "{line}");
        }
    }

    #[test]
    fn skims_what_it_cannot_parse() {
        let commands = skim("(cc $FLAGS a.c || true) | tee log");
        let words: Vec<_> = commands.iter().map(|command| texts(&command.words)).collect();
        assert_eq!(words, [vec!["cc", "$FLAGS", "a.c"], vec!["true"], vec!["tee", "log"]]);
    }

    #[test]
    fn quoted_words_read_back() {
        for text in ["", "-DA=1", "it's $HOME", "a\nb", "~", "#"] {
            let commands = parse(&format!("echo {}", quote(text))).unwrap();
            assert_eq!(texts(&commands[0].words), ["echo", text]);
        }
    }
}
