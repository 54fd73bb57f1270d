//! Tells a member from a free name of the same spelling, so that `v.size()` does not keep
//! `std::size` alive, nor one class's `value_type` that of every other.

use rustc_hash::FxHashMap;

use super::outline::{Item, ItemKind};
use super::program::Program;
use crate::syntax::graph::Symbol;
use crate::syntax::tokens::{Span, Word};

/// After the program's own symbols come one for each word as any class's member, then one for
/// each member of each class.
pub struct Lookup<'a> {
    p: &'a Program<'a>,
    /// By the start of the class and the member's word.
    own: FxHashMap<(usize, Word), Symbol>,
    own_words: Vec<Word>,
    own_by_word: FxHashMap<Word, Vec<Symbol>>,
}

impl<'a> Lookup<'a> {
    pub fn new(p: &'a Program<'a>) -> Self {
        let mut lookup =
            Self { p, own: FxHashMap::default(), own_words: Vec::new(), own_by_word: FxHashMap::default() };
        for (item, class) in p.items.iter().filter_map(|item| Some((item, p.class_of(item)?))) {
            for word in item.names.iter().filter(|&&name| is_member(p, item, class, name)).map(|&name| p.word(name)) {
                let next = lookup.symbol_count() as Symbol;
                lookup.own.entry((class.span.start, word)).or_insert_with(|| {
                    lookup.own_words.push(word);
                    lookup.own_by_word.entry(word).or_default().push(next);
                    next
                });
            }
        }
        lookup
    }

    pub fn symbol_count(&self) -> usize {
        self.p.symbol_count() + self.p.word_count() + self.own_words.len()
    }

    /// A symbol that nothing mentions.
    pub fn never(&self) -> Symbol {
        self.as_member(self.p.word(self.p.all().last()))
    }

    fn as_member(&self, word: Word) -> Symbol {
        self.p.symbol_count() as Symbol + word
    }

    pub fn spelling(&self, symbol: Symbol) -> &'a str {
        let p = self.p;
        match (symbol as usize).checked_sub(p.symbol_count()) {
            None => {
                p.local_of(symbol).map_or_else(|| p.spelling(symbol), |decl| decl.name.map_or("", |name| p.at(name)))
            }
            Some(word) => p.spelling(word.checked_sub(p.word_count()).map_or(word as Word, |own| self.own_words[own])),
        }
    }

    /// The symbols by which a name that `item` declares can be mentioned.
    pub fn declared(&self, item: &Item, name: usize) -> Vec<Symbol> {
        let (p, word) = (self.p, self.p.word(name));
        match p.class_of(item) {
            Some(class) if is_member(p, item, class, name) => {
                vec![self.as_member(word), self.own[&(class.span.start, word)]]
            }
            // A constructor lives as long as its class.
            Some(class) if class.name().is_some_and(|own| p.word(own) == word) && item.kind == ItemKind::Function => {
                Vec::new()
            }
            None if p.before(name) == "::" => [word, self.as_member(word)]
                .into_iter()
                .chain(self.own_by_word.get(&word).into_iter().flatten().copied())
                .collect(),
            _ => vec![word],
        }
    }

    /// Each name that the compiler looks up by itself is mostly a member.
    pub fn implied(&self, word: Word) -> [Symbol; 2] {
        let is_free_too = !matches!(self.p.spelling(word), "begin" | "end");
        [self.as_member(word), if is_free_too { word } else { self.as_member(word) }]
    }

    /// Every token from the first on, with what it may mean.
    pub fn meanings(&self) -> impl Iterator<Item = (usize, [Option<Symbol>; 2])> {
        let p = self.p;
        let mut items = p.items.iter().peekable();
        let mut around: Vec<(Span, bool)> = Vec::new();
        p.all().iter().map(move |token| {
            while around.pop_if(|(item, _)| item.end <= token).is_some() {}
            while let Some(item) = items.next_if(|item| item.span.start <= token) {
                around.push((item.span, sees_other_members(p, item)));
            }
            (token, self.meaning(token, &around))
        })
    }

    fn meaning(&self, token: usize, around: &[(Span, bool)]) -> [Option<Symbol>; 2] {
        let (p, symbol) = (self.p, self.p.symbol(token));
        if symbol != p.word(token) || !self.own_by_word.contains_key(&symbol) {
            return [Some(symbol), None];
        }
        let (free, member) = (Some(symbol), Some(self.as_member(symbol)));
        if p.is_member_access(token) {
            return [member, None];
        }
        if p.before(token - usize::from(p.before(token) == "template")) == "::" {
            let scope = token.saturating_sub(2);
            let is_namespace =
                p.is_name(scope) && p.items_of(scope).next().is_some_and(|item| item.kind == ItemKind::Namespace);
            return [free, member.filter(|_| !is_namespace)];
        }
        let mut may_inherit = false;
        for &(item, sees_others) in around.iter().rev() {
            if let Some(&own) = self.own.get(&(item.start, symbol)) {
                // `using Base::Base;` hides no class.
                let is_class_too = p.names_class(token);
                return [Some(own), if is_class_too { free } else { member.filter(|_| may_inherit) }];
            }
            may_inherit |= sees_others;
        }
        [free, member.filter(|_| may_inherit)]
    }
}

/// Whether a bare name in an item may be a member that is declared elsewhere.
fn sees_other_members(p: &Program<'_>, item: &Item) -> bool {
    match item.kind {
        ItemKind::Class => {
            item.colon.is_some()
                || p.members(item).any(|member| member.kind == ItemKind::Class && member.name().is_none())
        }
        ItemKind::Directive => true,
        _ => item.name().is_some_and(|name| p.is_out_of_line(name)),
    }
}

/// Constructors, operators and friends go by free names.
fn is_member(p: &Program<'_>, item: &Item, class: &Item, name: usize) -> bool {
    p.is_name(name)
        && !p.is_operator(name)
        && class.name().is_none_or(|own| p.word(own) != p.word(name))
        && p.find(item.specifiers(), "friend").is_none()
}
