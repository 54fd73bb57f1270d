//! What each name means. The locals of one scope that are spelled alike count as one; all else goes by its spelling.

use rustc_hash::FxHashMap;

use super::Role::{self, Bound, Directive, Field, Global, Local, Member, Name, Opaque, Repeat, Root, Scope};
use super::program::{Id, Program};
use crate::syntax::graph::Symbol;
use crate::syntax::index::Index;
use crate::syntax::tokens::{Span, Word};

const DECLARING: &[Role] = &[Local, Bound, Global, Root];

#[derive(Default)]
pub struct Names {
    /// By token.
    symbols: Vec<Option<Symbol>>,
    /// By symbol. Those of globals come first, one for each spelling.
    pub words: Vec<Word>,
    declarations: Index,
    uses: Index,
    repeats: Index,
}

impl Names {
    pub fn resolve(p: &Program<'_>) -> Self {
        let is_name = |&token: &usize| p.is_name(token) && p.is_any(p.leaf(token), &[Name, Directive, Opaque]);
        let tokens = Vec::from_iter(p.all().iter().filter(is_name));
        let scopes = |token: usize| p.outwards(p.leaf(token)).filter(|&node| p.is(node, Scope));
        let mut words = Vec::from_iter(0..p.word_count() as Word);
        let mut locals: FxHashMap<(Id, Word), Symbol> = FxHashMap::default();
        let is_global = |token: usize| p.is_any(p.leaf(token), &[Global, Root, Member]) || p.declares_field(token);
        // A function's own name comes first, so where its body declares that again, it is still the function.
        for &token in tokens.iter().filter(|&&token| p.is_any(p.leaf(token), &[Local, Bound, Root])) {
            let Some(scope) = scopes(token).next().filter(|_| !p.declares_field(token)) else { continue };
            locals.entry((scope, p.word(token))).or_insert_with(|| {
                if is_global(token) {
                    return p.word(token);
                }
                words.push(p.word(token));
                words.len() as Symbol - 1
            });
        }
        let mut symbols = vec![None; p.all().end];
        for &token in &tokens {
            let local = scopes(token).find_map(|scope| locals.get(&(scope, p.word(token))).copied());
            symbols[token] = Some(local.filter(|_| !is_global(token)).unwrap_or(p.word(token)));
        }
        let index = |is_wanted: &dyn Fn(Id) -> bool| {
            let wanted = tokens.iter().filter(|&&token| is_wanted(p.leaf(token)));
            Index::new(words.len(), wanted.filter_map(|&token| Some((symbols[token]?, token as u32))))
        };
        let declarations = index(&|leaf| p.is_any(leaf, DECLARING));
        let uses = index(&|leaf| !p.is_any(leaf, DECLARING) && !p.is(leaf, Repeat));
        let repeats = index(&|leaf| p.is(leaf, Repeat));
        Self { symbols, words, declarations, uses, repeats }
    }
}

/// A name is given by any of its tokens.
impl Program<'_> {
    pub fn symbol(&self, name: usize) -> Option<Symbol> {
        self.names.symbols[name]
    }

    pub fn declares(&self, token: usize) -> bool {
        self.symbol(token).is_some() && self.is_any(self.leaf(token), DECLARING)
    }

    fn declares_field(&self, token: usize) -> bool {
        let owner = || self.around(self.leaf(token), &[Field, Role::Item]);
        self.is(self.leaf(token), Local) && owner().is_some_and(|owner| self.is(owner, Field))
    }

    pub fn is_local(&self, name: usize) -> bool {
        self.symbol(name).is_some_and(|symbol| symbol as usize >= self.word_count())
    }

    fn look_up<'s>(&self, index: &'s Index, name: usize) -> Places<'s> {
        self.symbol(name).map_or(&[][..], |symbol| index.slice(symbol)).iter().map(|&token| token as usize)
    }

    pub fn declarations(&self, name: usize) -> Places<'_> {
        self.look_up(&self.names.declarations, name)
    }

    pub fn uses(&self, name: usize) -> Places<'_> {
        self.look_up(&self.names.uses, name)
    }

    pub fn repeats_in(&self, name: usize, tokens: Span) -> impl Iterator<Item = usize> {
        let all = self.symbol(name).map_or(&[][..], |symbol| self.names.repeats.slice(symbol));
        let later = &all[all.partition_point(|&token| (token as usize) < tokens.start)..];
        later.iter().map(|&token| token as usize).take_while(move |&token| token < tokens.end)
    }

    pub fn is_used_outside(&self, name: usize, tokens: Span) -> bool {
        let mut uses = self.uses(name);
        [uses.next(), uses.next_back()].into_iter().flatten().any(|token| !tokens.has(token))
    }

    /// The first name that a node declares.
    pub fn name_of(&self, node: Id) -> Option<usize> {
        self.span(node).iter().find(|&token| self.declares(token))
    }
}

/// In order of position.
type Places<'s> = std::iter::Map<std::slice::Iter<'s, u32>, fn(&u32) -> usize>;
