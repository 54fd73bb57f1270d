//! Which definition each name means, and what is needed by what.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::Flavour::{Llvm, Mlir};
use super::module::{Def, DefKind, Module, Op};
use crate::syntax::graph::{Graph, Pins, Symbol, Unit};
use crate::syntax::index::Index;
use crate::syntax::tokens::{Span, TokenKind, span};
use crate::syntax::words;

/// The defining token of each name, by region, sigil and bare name.
type Scopes<'m> = FxHashMap<(usize, u8, &'m str), usize>;

impl Module<'_> {
    pub(super) fn bind_names(&mut self) {
        let (mut scopes, mut kinds) = (Scopes::default(), BTreeMap::new());
        for (id, region) in self.regions.iter().enumerate() {
            let labels = region.blocks.iter().flat_map(|block| {
                let arguments = block.label.iter().skip(1).filter(|&token| self.at(token).starts_with('%'));
                let name = block.label.iter().take(1).map(|token| (token, DefKind::Label));
                name.chain(arguments.map(|token| (token, DefKind::Argument)))
            });
            for (token, kind) in labels.chain(self.ops_in(region).flat_map(|op| self.defined_by(op))) {
                scopes.insert(self.key(id, token), token);
                kinds.insert(token, kind);
            }
        }
        // A value in a header that names nothing yet is an argument of the regions.
        for op in &self.ops {
            let is_function = self.parameters(op).is_some();
            if is_function || !op.regions.is_empty() {
                for token in (op.name..self.header(op).end).filter(|&token| self.at(token).starts_with('%')) {
                    if self.look_up(&scopes, op.parent, token).is_none_or(|def| def >= op.span.start && !is_function) {
                        scopes.extend(op.regions.iter().map(|&region| (self.key(region, token), token)));
                        kinds.insert(token, DefKind::Argument);
                    }
                }
            }
        }
        let mut defs: Vec<_> = kinds.into_iter().map(|(token, kind)| Def { token, kind, uses: Vec::new() }).collect();
        let mut bindings = vec![None; self.all().len()];
        (0..).zip(&defs).for_each(|(id, def)| bindings[def.token] = Some(id));
        for token in self.all().iter().filter(|&token| self.is_name(token) || self.at(token) == "comdat") {
            let region = self.op_at(token).filter(|_| bindings[token].is_none()).map(|op| op.parent);
            if let Some(id) = region.and_then(|region| bindings[self.look_up(&scopes, region, token)?]) {
                defs[id as usize].uses.push(token);
                bindings[token] = Some(id);
            }
        }
        self.defs_by_word =
            Index::new(self.word_count(), defs.iter().map(|def| (self.word(def.token), def.token as u32)));
        (self.defs, self.bindings) = (defs, bindings);
    }

    fn defined_by(&self, op: &Op) -> Vec<(usize, DefKind)> {
        let is_item = self.regions[op.parent].owner.is_none();
        if let Some(symbol) = self.symbol(op) {
            return vec![(symbol, DefKind::Symbol)];
        }
        if self.flavour == Llvm && self.at(op.name) == "attributes" {
            return vec![(op.name + 1, DefKind::Alias)];
        }
        let is_value = |token: usize| self.at(token).starts_with('%') && !(is_item && self.flavour == Llvm);
        let results = (op.span.start..op.name).filter(|&token| self.is_name(token));
        results.map(|token| (token, if is_value(token) { DefKind::Result } else { DefKind::Alias })).collect()
    }

    /// A label of LLVM and a `sym_name` of MLIR have their sigils only where they are used.
    fn key(&self, region: usize, token: usize) -> (usize, u8, &str) {
        let sigil = match self.kind(token) {
            TokenKind::Name => self.at(token).as_bytes()[0],
            _ if self.flavour == Mlir => b'@',
            _ => b'%',
        };
        (region, sigil, self.bare_name(token))
    }

    fn look_up(&self, scopes: &Scopes<'_>, region: usize, token: usize) -> Option<usize> {
        let mut outwards = std::iter::successors(Some(region), |&at| Some(self.ops[self.regions[at].owner?].parent));
        if self.at(token) == "comdat" {
            // Without a name after it, it means the comdat that is named like the symbol.
            let symbol = self.symbol(self.op_at(token)?).filter(|_| self.at(token + 1) != "(")?;
            return scopes.get(&(region, b'$', self.bare_name(symbol))).copied();
        }
        if self.before(token) == "::" {
            let module = self.op_at(self.look_up(scopes, region, token.checked_sub(2)?)?)?;
            return scopes.get(&self.key(*module.regions.first()?, token)).copied();
        }
        outwards.find_map(|region| scopes.get(&self.key(region, token)).copied())
    }

    pub fn bare_name(&self, token: usize) -> &str {
        self.at(token)[usize::from(self.is_name(token))..].trim_matches('"')
    }

    /// Whether `within` defines the name at `token` in another place too.
    pub fn has_namesake(&self, token: usize, within: Span) -> bool {
        let all = self.defs_by_word.slice(self.word(token));
        let before = |end: usize| all.partition_point(|&other| (other as usize) < end);
        before(within.end) - before(within.start) > 1
    }

    /// A name for the value at `token` that nothing else has or gets.
    pub fn fresh_value(&self, token: usize) -> String {
        let mut name = format!("%p{token}");
        while self.find_word(&name).is_some() {
            name.push('_');
        }
        name
    }

    /// What a token defines or uses.
    pub fn def(&self, token: usize) -> Option<&Def> {
        Some(&self.defs[(*self.bindings.get(token)?)? as usize])
    }

    /// The same, if that is a result or an argument.
    pub fn value(&self, token: usize) -> Option<&Def> {
        self.def(token).filter(|def| matches!(def.kind, DefKind::Result | DefKind::Argument))
    }

    pub fn defs_in(&self, tokens: Span) -> &[Def] {
        let position = |token: usize| self.defs.partition_point(|def| def.token < token);
        &self.defs[position(tokens.start)..position(tokens.end)]
    }

    pub fn results(&self, op: &Op) -> &[Def] {
        self.defs_in(span(op.span.start, op.name))
    }

    /// The values that `tokens` use and do not define.
    pub fn inputs(&self, tokens: Span) -> impl Iterator<Item = &Def> {
        tokens.iter().filter_map(|token| self.value(token)).filter(move |def| !tokens.has(def.token))
    }

    /// The name of an item that does nothing unless it is used: an alias or a declaration.
    pub fn passive_name(&self, op: &Op) -> Option<&Def> {
        let def = self.defs_in(op.span).first().filter(|_| op.regions.is_empty())?;
        let name = self.at(def.token);
        let is_passive = match def.kind {
            DefKind::Symbol => self.parameters(op).is_some(),
            // Named metadata is read by the compiler.
            DefKind::Alias if self.flavour == Llvm => {
                name.starts_with(['%', '#', '$']) || name[1..].starts_with(|c: char| c.is_ascii_digit())
            }
            kind => kind == DefKind::Alias,
        };
        is_passive.then_some(def)
    }

    /// MLIR's passes work on unused results too, so there only constants go with their last use.
    fn goes_with_uses(&self, op: &Op) -> Option<&Def> {
        let [result] = self.results(op) else { return None };
        let is_constant = || op.regions.is_empty() && self.inputs(op.span).next().is_none();
        let may_go = !self.is_terminator(op) && self.name_of(op) != "landingpad";
        (result.kind == DefKind::Result && !result.uses.is_empty() && may_go && (self.flavour != Mlir || is_constant()))
            .then_some(result)
    }

    pub fn graph(&self, pins: &Pins) -> Graph {
        let symbol = |token: usize| self.bindings[token];
        let units = self.ops.iter().filter_map(|op| {
            let def = self.passive_name(op).or_else(|| self.goes_with_uses(op))?;
            Some(Unit {
                bytes: self.bytes(op.span),
                weight: self.weight(op.span),
                label: self.bare_name(def.token).into(),
                names: vec![symbol(def.token)?],
                ..Unit::default()
            })
        });
        let is_use = |&token: &usize| self.def(token).is_some_and(|def| def.token != token);
        let mentions =
            self.all().iter().filter(is_use).filter_map(|at| Some((self.bytes(Span::at(at)).start, symbol(at)?)));
        let spelling = |id: Symbol| words(self.at(self.defs[id as usize].token)).last().unwrap_or_default();
        Graph::new(units.collect(), mentions, self.defs.len(), spelling, pins)
    }
}
