//! What a reader returns: the facts of a crash, and templates that turn them into a title and patterns.

use regex::{Captures, regex};

use super::pattern::{WORD_END, literal};
use super::phrase::Phrase;
use super::{Facts, Kind, Place};

pub struct Reading {
    pub kind: Kind,
    /// Wants the stack to be compared too, and captured if the tool prints none.
    pub needs_stack: bool,
    facts: Facts,
    message: Phrase,
    title: String,
    lines: Vec<Line>,
}

/// A line of the output that a result must keep, and the fact that only this line gives.
struct Line {
    pattern: String,
    pass: Option<String>,
    detail: Option<String>,
}

impl Reading {
    pub fn new(kind: Kind, tool: &str, message: Phrase) -> Self {
        let facts = Facts { tool: tool.into(), message: message.fixed.clone(), ..Facts::default() };
        Self { kind, needs_stack: false, facts, title: message.printed.clone(), message, lines: Vec::new() }
    }

    pub fn at(mut self, file: &str, line: &str, function: &str) -> Self {
        self.facts.place = Some(Place { file: file.into(), line: line.into(), function: function.into() });
        self
    }

    /// `template` may hold `{message}`, `{file}`, `{line}` and `{function}`. Without one, the title is the message.
    pub fn titled(mut self, template: &str) -> Self {
        self.title = self.fill(template, &self.message.printed, str::to_owned).trim_end_matches([':', ' ']).into();
        self
    }

    /// Adds to the title.
    pub fn remarking(mut self, remark: &str) -> Self {
        self.title += remark;
        self
    }

    /// `template` is a pattern with the same placeholders as a title, and `{end}` for the end of a word.
    pub fn with_line(mut self, template: &str) -> Self {
        let pattern = self.fill(template, &self.message.pattern, literal);
        self.lines.push(Line { pattern, pass: None, detail: None });
        self
    }

    /// `template` is the pattern of the line that names the pass, with `{}` for the name.
    pub fn in_pass(mut self, pass: &str, template: &str) -> Self {
        self.lines.push(Line {
            pattern: template.replace("{}", &literal(pass)),
            pass: Some(pass.into()),
            detail: None,
        });
        self
    }

    /// Another line that tells this bug from others with the same message.
    pub fn with_detail(mut self, detail: Phrase) -> Self {
        self.lines.push(Line { pattern: detail.pattern, pass: None, detail: Some(detail.fixed) });
        self
    }

    pub fn with_stack(self) -> Self {
        Self { needs_stack: true, ..self }
    }

    /// Many bugs share the message and the place. See [`Facts::is_generic`].
    pub fn generic(mut self, is_generic: bool) -> Self {
        self.facts.is_generic = is_generic;
        self
    }

    /// The facts, the title and the patterns. The first line always counts, and the others if `is_steady`.
    pub fn finish(self, is_steady: impl Fn(&str) -> bool) -> (Facts, String, Vec<String>) {
        let Self { mut facts, title, lines, .. } = self;
        let mut patterns = Vec::new();
        for line in lines {
            if patterns.is_empty() || is_steady(&line.pattern) {
                patterns.push(line.pattern);
                facts.pass = line.pass.or(facts.pass);
                facts.details.extend(line.detail);
            }
        }
        (facts, title, patterns)
    }

    fn fill(&self, template: &str, message: &str, write: fn(&str) -> String) -> String {
        let place = self.facts.place.clone().unwrap_or_default();
        let filled = regex!(r"\\.|\{[a-z]+\}").replace_all(template, |found: &Captures<'_>| match &found[0] {
            "{message}" => message.into(),
            "{file}" => write(&place.file),
            "{line}" => write(&place.line),
            "{function}" => write(&place.function),
            "{end}" => WORD_END.into(),
            other => other.to_owned(),
        });
        filled.into()
    }
}
