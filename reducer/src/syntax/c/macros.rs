//! Macro definitions and their expansion. It need not be exact: a run checks every result.

use rustc_hash::FxHashMap;

use super::lexer::lex;
use super::program::Program;
use crate::syntax::tokens::{Span, Tokens, span};

/// Bounds on one expansion, as a few lines of macros can stand for billions of tokens.
const MOST_STEPS: usize = 200_000;
const DEEPEST: usize = 64;

#[derive(Clone, Debug)]
pub struct Macro {
    pub parameters: Option<Vec<String>>,
    is_variadic: bool,
    pub body: Vec<Piece>,
}

#[derive(Clone, Debug)]
pub struct Piece {
    pub text: String,
    spaced: bool,
    /// It came out of the macro that it names, so it is never expanded.
    is_spent: bool,
}

pub fn pieces(tokens: &Tokens<'_>, within: Span) -> Vec<Piece> {
    within
        .iter()
        .map(|at| Piece { text: tokens.at(at).into(), spaced: !tokens.is_attached(at), is_spent: false })
        .collect()
}

pub fn join(pieces: &[Piece]) -> String {
    let mut text = String::new();
    for piece in pieces {
        if !text.is_empty() && (piece.spaced || crate::syntax::edit::would_fuse(text.as_bytes(), piece.text.as_bytes()))
        {
            text.push(' ');
        }
        text.push_str(&piece.text);
    }
    text
}

/// The macros that are defined at some place.
#[derive(Clone, Default)]
pub struct Macros(FxHashMap<String, Macro>);

impl Macros {
    /// Those that the command defines with `-D`.
    pub fn of_command(program: &Program<'_>) -> Self {
        let mut macros = Self::default();
        let mut words = shlex::Shlex::new(&program.sources.command);
        while let Some(word) = words.next() {
            let Some(attached) = word.strip_prefix("-D") else { continue };
            let definition = if attached.is_empty() { words.next().unwrap_or_default() } else { attached.into() };
            let (name, value) = definition.split_once('=').unwrap_or((&definition, "1"));
            let line = format!("#define {name} {value}");
            let tokens = lex(line.as_bytes(), std::iter::once(0..line.len()), program.dialect);
            macros.obey(&tokens, span(0, tokens.skip(0)));
        }
        macros
    }

    /// Takes note of a `#define` or `#undef`.
    pub fn obey(&mut self, tokens: &Tokens<'_>, directive: Span) {
        let name = directive.start + 2;
        match tokens.before(name) {
            "undef" => drop(self.0.remove(tokens.at(name))),
            "define" => {
                let list = tokens.group_of("(", name + 1).filter(|list| tokens.is_attached(list.start));
                let spelled = |parameter: Span| tokens.at(parameter.start).replace("...", "__VA_ARGS__");
                let definition = Macro {
                    parameters: list.map(|list| tokens.elements(list).into_iter().map(spelled).collect()),
                    is_variadic: list.is_some_and(|list| tokens.before(list.last()) == "..."),
                    body: pieces(tokens, span(list.map_or(name + 1, |list| list.end), directive.last())),
                };
                self.0.insert(tokens.at(name).into(), definition);
            }
            _ => {}
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn get(&self, name: &str) -> Option<&Macro> {
        self.0.get(name)
    }

    /// Expands every macro, or only the one named.
    pub fn expand(&self, input: Vec<Piece>, only: Option<&str>) -> Option<Vec<Piece>> {
        Expander { macros: self, only, active: Vec::new(), steps: 0 }.expand(input)
    }
}

struct Expander<'a> {
    macros: &'a Macros,
    only: Option<&'a str>,
    /// The macros whose output is being read.
    active: Vec<String>,
    steps: usize,
}

impl Expander<'_> {
    fn expand(&mut self, input: Vec<Piece>) -> Option<Vec<Piece>> {
        // What is left to read, last first. Nothing marks the end of a macro's output.
        let mut pending: Vec<Option<Piece>> = input.into_iter().rev().map(Some).collect();
        let mut output = Vec::new();
        while let Some(mut piece) = self.next(&mut pending) {
            piece.is_spent |= self.active.contains(&piece.text);
            let opens = pending.iter().rev().flatten().next().is_some_and(|next| next.text == "(");
            let wanted = !piece.is_spent && self.only.is_none_or(|only| only == piece.text);
            let Some(definition) =
                self.macros.get(&piece.text).filter(|found| wanted && (opens || found.parameters.is_none()))
            else {
                output.push(piece);
                continue;
            };
            let arguments = self.arguments(definition, &mut pending)?;
            let mut replaced = self.substitute(definition, &arguments)?;
            if let Some(first) = replaced.first_mut() {
                first.spaced = piece.spaced;
            }
            self.steps += replaced.len() + 1;
            if self.steps > MOST_STEPS {
                return None;
            }
            self.active.push(piece.text);
            pending.push(None);
            pending.extend(replaced.into_iter().rev().map(Some));
        }
        Some(output)
    }

    fn next(&mut self, pending: &mut Vec<Option<Piece>>) -> Option<Piece> {
        loop {
            match pending.pop()? {
                Some(piece) => return Some(piece),
                None => drop(self.active.pop()),
            }
        }
    }

    fn arguments(&mut self, definition: &Macro, pending: &mut Vec<Option<Piece>>) -> Option<Vec<Vec<Piece>>> {
        let Some(parameters) = &definition.parameters else {
            return Some(Vec::new());
        };
        self.next(pending);
        let (mut arguments, mut depth) = (vec![Vec::new()], 0);
        loop {
            let piece = self.next(pending)?;
            match piece.text.as_str() {
                ")" if depth == 0 => break,
                "," if depth == 0 && !(definition.is_variadic && arguments.len() == parameters.len()) => {
                    arguments.push(Vec::new());
                    continue;
                }
                "(" if depth == DEEPEST => return None,
                "(" => depth += 1,
                ")" => depth -= 1,
                _ => {}
            }
            arguments.last_mut()?.push(piece);
        }
        arguments.resize(parameters.len(), Vec::new());
        Some(arguments)
    }

    fn substitute(&mut self, definition: &Macro, arguments: &[Vec<Piece>]) -> Option<Vec<Piece>> {
        let body = &definition.body;
        let text = |at: usize| body.get(at).map_or("", |piece| piece.text.as_str());
        let argument =
            |at: usize| Some(&arguments[definition.parameters.as_ref()?.iter().position(|name| name == text(at))?]);
        let mut output: Vec<Piece> = Vec::new();
        // Where the output of the previous piece starts: an empty argument pastes to nothing.
        let mut previous = 0;
        for (at, piece) in body.iter().enumerate() {
            let before = text(at.wrapping_sub(1));
            let mut made = match argument(at) {
                _ if piece.text == "##" || (piece.text == "#" && argument(at + 1).is_some()) => {
                    continue;
                }
                Some(given) if before == "#" => {
                    let quoted = join(given).replace('\\', "\\\\").replace('"', "\\\"");
                    vec![Piece { text: format!("\"{quoted}\""), ..piece.clone() }]
                }
                Some(given) if before == "##" || text(at + 1) == "##" => given.clone(),
                Some(given) => self.expand(given.clone())?,
                None => vec![piece.clone()],
            };
            if let Some(first) = made.first_mut() {
                first.spaced = piece.spaced;
            }
            if before != "##" {
                previous = output.len();
            } else if let Some(last) = output[previous..].last_mut() {
                match (last.text == ",", made.is_empty()) {
                    (true, true) => drop(output.pop()),
                    (false, false) => last.text += &made.remove(0).text,
                    _ => {}
                }
            }
            output.extend(made);
        }
        Some(output)
    }
}
