//! PTX and XLA's HLO: functions that are lists of statements, tied together by their names.

mod hlo;
mod ptx;

use std::ops::{Deref, Range};

use bstr::ByteSlice;
use rustc_hash::FxHashMap;

use super::graph::{Graph, Pins, Symbol, Unit};
use super::index::Index;
use super::language::Language;
use super::plain::{lex, string_length};
use super::sources::Sources;
use super::tokens::{Span, TokenKind, Tokens};
use super::{is_word_byte, words};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// Computes the values that it defines, and can go once nothing uses them.
    Value,
    /// A variable, a register or a label, which can go likewise.
    Declaration,
    /// Has a purpose even if nothing uses it.
    Effect,
    /// A module's head, a parameter or a root. The rest is malformed without it.
    Structure,
    /// Debug information.
    Remark,
}

pub struct Statement {
    pub span: Span,
    pub role: Role,
    /// The token that says what it does.
    pub op: usize,
    pub defines: Vec<usize>,
    /// The tokens among which its references are.
    pub reads: Span,
}

pub struct Function {
    pub span: Span,
    pub name: usize,
    /// With its braces.
    pub body: Span,
    pub statements: Range<usize>,
    pub is_entry: bool,
}

/// What a dialect finds in its tokens.
#[derive(Default)]
pub struct Parts {
    /// In order of position.
    pub statements: Vec<Statement>,
    pub functions: Vec<Function>,
    /// The braces of PTX's nested scopes.
    pub blocks: Vec<Span>,
}

pub struct Listing<'a> {
    pub sources: &'a Sources,
    tokens: Tokens<'a>,
    pub parts: Parts,
    /// The symbol of each token that defines one.
    defined: FxHashMap<usize, Symbol>,
    /// By symbol: the first token that defines it, and those that refer to it.
    definers: Vec<usize>,
    uses: Index,
    /// Tokens and symbols, in order of position.
    pub references: Vec<(usize, Symbol)>,
}

impl<'a> Deref for Listing<'a> {
    type Target = Tokens<'a>;

    fn deref(&self) -> &Tokens<'a> {
        &self.tokens
    }
}

/// `ld.shared::cta.u32`, `%get-tuple-element.3` and `$L__BB0_1` are one name each.
fn scan(rest: &[u8]) -> (usize, Option<TokenKind>) {
    let is_inner = |at: usize| match (rest[at], rest.get(at + 1)) {
        (b':', next) => next == Some(&b':') || rest[at - 1] == b':',
        (b'-', next) => next.is_some_and(u8::is_ascii_alphabetic),
        (byte, _) => is_word_byte(byte) || b".$".contains(&byte),
    };
    let word = || 1 + (1..rest.len()).take_while(|&at| is_inner(at)).count();
    match rest {
        [b'/', b'/', ..] => (rest.find_byteset(b"\r\n").unwrap_or(rest.len()), None),
        [b'/', b'*', inside @ ..] => (inside.find("*/").map_or(rest.len(), |end| end + 4), None),
        [b'"', ..] => (string_length(rest), Some(TokenKind::Text)),
        [b'-', b'>', ..] => (2, Some(TokenKind::Punctuation)),
        [b'.', ..] => (word(), Some(TokenKind::Keyword)),
        [b'0'..=b'9', ..] => (word(), Some(TokenKind::Number)),
        [b'%' | b'$' | b'_' | b'a'..=b'z' | b'A'..=b'Z' | 0x80.., ..] => (word(), Some(TokenKind::Name)),
        _ => (1, Some(TokenKind::Punctuation)),
    }
}

/// A name's function, its text, and whether it stands for a value or for the place that holds it.
type Key<'t> = (Option<usize>, &'t str, bool);

impl<'a> Listing<'a> {
    pub fn parse(sources: &'a Sources, language: Language) -> Self {
        let (tokens, files) = lex(sources, scan);
        let mut parts = Parts::default();
        let read = if language == Language::Hlo { hlo::read } else { ptx::read };
        files.into_iter().for_each(|file| read(&tokens, file, &mut parts));

        let mut scopes = vec![None; parts.statements.len()];
        for (at, function) in parts.functions.iter().enumerate() {
            scopes[function.statements.clone()].fill(Some(at));
        }
        let statements = || parts.statements.iter().zip(scopes.iter().copied());
        let text = |token: usize| tokens.at(token).trim_start_matches('%');
        let (mut symbols, mut definers, mut defined) =
            (FxHashMap::<Key<'_>, _>::default(), Vec::new(), FxHashMap::default());
        let of_functions = parts.functions.iter().map(|function| (function.name, None, false));
        let of_statements = statements().flat_map(|(one, scope)| {
            let is_value = language == Language::Hlo || one.role == Role::Value;
            one.defines.iter().map(move |&token| (token, scope, is_value))
        });
        for (token, scope, is_value) in of_functions.chain(of_statements) {
            let symbol = symbols.entry((scope, text(token), is_value)).or_insert_with(|| {
                definers.push(token);
                definers.len() as Symbol - 1
            });
            defined.insert(token, *symbol);
        }

        let mut references = Vec::new();
        for (one, scope) in statements() {
            // In HLO, a name before `=` is an attribute's.
            for token in one.reads.iter().filter(|&token| tokens.is_name(token) && tokens.at(token + 1) != "=") {
                // PTX declares `%r0` to `%r9` as `%r<10>`.
                let (name, family) = (text(token), text(token).trim_end_matches(|it: char| it.is_ascii_digit()));
                let value = (!defined.contains_key(&token)).then_some((scope, name, true));
                let places = [(scope, name, false), (scope, family, false), (None, name, false)];
                let place = places.iter().find_map(|key| symbols.get(key));
                let found = value.and_then(|key| symbols.get(&key)).into_iter().chain(place);
                references
                    .extend(found.filter(|symbol| defined.get(&token) != Some(symbol)).map(|&symbol| (token, symbol)));
            }
        }
        let uses = Index::new(definers.len(), references.iter().map(|&(token, symbol)| (symbol, token as u32)));
        drop(symbols);
        Self { sources, tokens, parts, defined, definers, uses, references }
    }

    pub fn statements(&self, function: &Function) -> &[Statement] {
        &self.parts.statements[function.statements.clone()]
    }

    /// The tokens that refer to what `name` defines.
    pub fn uses(&self, name: usize) -> impl Iterator<Item = usize> {
        self.defined.get(&name).into_iter().flat_map(|&symbol| self.uses.get(symbol))
    }

    /// The statement that defines what `token` refers to.
    pub fn definition(&self, token: usize) -> Option<&Statement> {
        let at = self.references.partition_point(|reference| reference.0 < token);
        let definer = self.definers[self.references.get(at).filter(|reference| reference.0 == token)?.1 as usize];
        self.statement_at(definer)
    }

    pub fn statement_at(&self, token: usize) -> Option<&Statement> {
        let statements = &self.parts.statements;
        statements.get(statements.partition_point(|one| one.span.end <= token)).filter(|one| one.span.has(token))
    }

    pub fn graph(&self, pins: &Pins) -> Graph {
        let unit = |tokens: Span, names: &[usize], is_root| Unit {
            bytes: self.bytes(tokens),
            weight: self.weight(tokens),
            label: self.at(names[0]).into(),
            names: names.iter().map(|name| self.defined[name]).collect(),
            is_root,
            ..Unit::default()
        };
        let functions = self.parts.functions.iter().map(|one| unit(one.span, &[one.name], one.is_entry));
        let may_go = |one: &&Statement| matches!(one.role, Role::Value | Role::Declaration) && !one.defines.is_empty();
        let statements = self.parts.statements.iter().filter(may_go).map(|one| unit(one.span, &one.defines, false));
        let mentions = self.references.iter().map(|&(token, symbol)| (self.bytes(Span::at(token)).start, symbol));
        // New text is searched for single words, and the last tells `add.3` from `add.4`.
        let spelling = |symbol: Symbol| words(self.at(self.definers[symbol as usize])).last().unwrap_or_default();
        Graph::new(functions.chain(statements).collect(), mentions, self.definers.len(), spelling, pins)
    }
}
