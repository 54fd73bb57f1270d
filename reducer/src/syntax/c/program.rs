//! Parsed sources, and where each name in them is declared and used.

use std::cell::OnceCell;
use std::ops::{Deref, Range};

use super::decls::{self, Decl, DeclKind};
use super::dialect::{Dialect, IMPLYING, implied_names};
use super::functions::{self, Function};
use super::lexer::lex;
use super::outline::{Item, ItemKind, outline};
use super::tree::{Node, Tree, TreeCache};
use crate::syntax::clues::Clues;
use crate::syntax::graph::Symbol;
use crate::syntax::index::Index;
use crate::syntax::sources::Sources;
use crate::syntax::tokens::{Span, Tokens, is_in, span};

/// How many tokens get syntax trees, counted from the end.
#[derive(Clone, Copy)]
pub enum Reach {
    All,
    /// All, of sources that follow a library that was left out.
    AfterLibrary,
    /// At most this many, and none of a library.
    UserCode(usize),
    Tokens(usize),
}

pub struct Program<'a> {
    tokens: Tokens<'a>,
    pub sources: &'a Sources,
    pub clues: &'a Clues,
    pub dialect: Dialect,
    pub follows_library: bool,
    pub items: Vec<Item>,
    /// The items that have syntax trees, in order. In a large file, not all do.
    pub focus: Vec<Span>,
    pub tree: Tree,
    pub decls: Vec<Decl>,
    pub functions: Vec<Function>,
    /// The tokens that the crash points at, in order.
    pub hot: Vec<usize>,
    /// The bytes that the user wants left alone.
    pub kept: Vec<Range<usize>>,
    symbols: Vec<Symbol>,
    is_declared_here: Vec<bool>,
    occurrences: Index,
    decls_by_symbol: Index,
    items_by_symbol: Index,
    /// Braced lists, by the start of the class that each initializes.
    pub(super) initializers: OnceCell<Vec<(usize, Span)>>,
}

impl<'a> Deref for Program<'a> {
    type Target = Tokens<'a>;

    fn deref(&self) -> &Tokens<'a> {
        &self.tokens
    }
}

impl<'a> Program<'a> {
    pub fn parse(sources: &'a Sources, clues: &'a Clues, reach: Reach, parses: &mut TreeCache) -> Self {
        let dialect = Dialect::of(sources);
        let tokens = lex(&sources.text, sources.files.iter().map(|file| file.range.clone()), dialect);
        let items = outline(&tokens);
        let hot = hot_tokens(&tokens, &items, clues);
        let focus = choose_focus(&tokens, &items, &hot, reach);
        let bodies: Vec<_> =
            items.iter().filter(|item| item.kind == ItemKind::Function).filter_map(|item| item.body).collect();
        let tree = Tree::parse(&tokens, &focus, &|token| is_in(&bodies, token), dialect, parses);
        let decls = decls::collect(&tokens, &tree);
        let symbols = bind(&tokens, &tree, &decls);
        let count = tokens.word_count() + decls.len();
        let decl_names = (0..).zip(&decls).filter_map(|(id, decl)| Some((decl.name?, id)));
        let item_names = (0..).zip(&items).flat_map(|(id, item)| item.names.iter().map(move |&name| (name, id)));
        let mut is_declared_here = vec![false; symbols.len()];
        let occurrences = Index::new(count, symbols.iter().copied().zip(0..));
        decl_names.clone().chain(item_names.clone()).for_each(|(name, _)| is_declared_here[name] = true);
        // What reads like the declaration of a macro's name is a call of it.
        let defines = tokens.find_word("define").into_iter().flat_map(|define| occurrences.get(define));
        for name in defines.filter(|&define| tokens.before(define) == "#").map(|define| define + 1) {
            occurrences.get(tokens.word(name)).for_each(|token| is_declared_here[token] = false);
        }
        Self {
            occurrences,
            decls_by_symbol: Index::new(count, decl_names.map(|(name, id)| (symbols[name], id))),
            items_by_symbol: Index::new(count, item_names.map(|(name, id)| (symbols[name], id))),
            functions: functions::collect(&tree, &decls),
            kept: sources.kept_ranges(),
            follows_library: matches!(reach, Reach::AfterLibrary),
            tokens,
            sources,
            clues,
            dialect,
            items,
            focus,
            tree,
            decls,
            hot,
            symbols,
            is_declared_here,
            initializers: OnceCell::new(),
        }
    }

    pub fn symbol(&self, token: usize) -> Symbol {
        self.symbols[token]
    }

    pub fn symbol_count(&self) -> usize {
        self.word_count() + self.decls.len()
    }

    /// The local variable, parameter or template parameter that a token names.
    pub fn local(&self, token: usize) -> Option<&Decl> {
        self.local_of(self.symbol(token))
    }

    pub fn local_of(&self, symbol: Symbol) -> Option<&Decl> {
        self.decls.get((symbol as usize).checked_sub(self.word_count())?)
    }

    pub fn is_declared_here(&self, token: usize) -> bool {
        self.is_declared_here[token]
    }

    /// Every token that means what this one does, itself included.
    pub fn occurrences(&self, token: usize) -> impl DoubleEndedIterator<Item = usize> + Clone {
        self.occurrences.get(self.symbol(token))
    }

    pub fn occurrences_in(&self, token: usize, within: Span) -> impl Iterator<Item = usize> {
        let all = self.occurrences.slice(self.symbol(token));
        let later = &all[all.partition_point(|&other| (other as usize) < within.start)..];
        later.iter().map(|&other| other as usize).take_while(move |&other| other < within.end)
    }

    pub fn is_used_in(&self, name: usize, within: Span) -> bool {
        self.occurrences_in(name, within).any(|token| !self.is_declared_here[token])
    }

    /// The tokens with this spelling that name nothing local.
    pub fn spelled(&self, word: &str) -> impl Iterator<Item = usize> + use<'_, 'a> {
        self.find_word(word).into_iter().flat_map(|word| self.occurrences.get(word))
    }

    /// The occurrences of a name that do not declare it.
    pub fn uses(&self, name: usize) -> impl DoubleEndedIterator<Item = usize> + Clone {
        self.occurrences(name).filter(|&token| !self.is_declared_here[token])
    }

    pub fn is_used(&self, name: usize) -> bool {
        self.uses(name).next().is_some()
    }

    pub fn is_used_outside(&self, name: usize, within: Span) -> bool {
        let mut uses = self.uses(name);
        [uses.next(), uses.next_back()].into_iter().flatten().any(|token| !within.has(token))
    }

    pub fn decls_of(&self, token: usize) -> impl Iterator<Item = &Decl> {
        self.decls_by_symbol.get(self.symbol(token)).map(|id| &self.decls[id])
    }

    pub fn items_of(&self, token: usize) -> impl ExactSizeIterator<Item = &Item> + Clone {
        self.items_by_symbol.get(self.symbol(token)).map(|id| &self.items[id])
    }

    pub fn named_decls(&self, kind: DeclKind) -> impl Iterator<Item = (&Decl, usize)> {
        self.decls.iter().filter(move |decl| decl.kind == kind).filter_map(|decl| Some((decl, decl.name?)))
    }

    /// The declarations that start in `within`, leaving out those inside others.
    pub fn decls_in(&self, within: Span) -> impl Iterator<Item = &Decl> {
        let first = self.decls.partition_point(|decl| self.node(decl).span().start < within.start);
        let mut outer = span(0, 0);
        self.decls[first..].iter().take_while(move |decl| self.node(decl).span().start < within.end).filter(
            move |decl| {
                let is_inner = outer != decl.whole && outer.contains(decl.whole);
                outer = if is_inner { outer } else { decl.whole };
                !is_inner && within.contains(decl.whole)
            },
        )
    }

    pub fn node(&self, decl: &Decl) -> Node<'_> {
        self.tree.node(decl.node).expect("declarations come from this tree")
    }

    pub fn in_focus(&self, token: usize) -> bool {
        is_in(&self.focus, token)
    }

    pub fn is_hot(&self, within: Span) -> bool {
        has_any(&self.hot, within)
    }

    pub fn focused_items(&self) -> impl Iterator<Item = &Item> {
        self.items.iter().filter(|item| self.in_focus(item.span.start))
    }

    /// The tokens of the items that have syntax trees.
    pub fn focused_tokens(&self) -> impl Iterator<Item = usize> {
        self.focus.iter().flat_map(|item| item.iter())
    }

    pub fn parent_of(&self, item: &Item) -> Option<&Item> {
        Some(&self.items[item.parent?])
    }

    /// The class that an item is a member of.
    pub fn class_of(&self, item: &Item) -> Option<&Item> {
        self.parent_of(item).filter(|parent| parent.kind == ItemKind::Class)
    }

    /// The items around a token, innermost first.
    pub fn items_around(&self, token: usize) -> impl Iterator<Item = &Item> {
        let last = self.items[..self.items.partition_point(|item| item.span.start <= token)].last();
        std::iter::successors(last, |item| self.parent_of(item)).filter(move |item| item.span.has(token))
    }

    /// The outermost item around a token that is no namespace.
    pub fn top_item(&self, token: usize) -> Option<&Item> {
        self.items_around(token).take_while(|item| item.kind != ItemKind::Namespace).last()
    }

    pub fn members<'p>(&'p self, owner: &'p Item) -> impl Iterator<Item = &'p Item> {
        let after = |token: usize| self.items.get(self.items.partition_point(|item| item.span.start < token));
        std::iter::successors(after(owner.span.start + 1), move |member| after(member.span.end))
            .take_while(|member| member.span.start < owner.span.end)
    }

    /// Each directive, from its `#`.
    pub fn directives(&self) -> impl Iterator<Item = Span> {
        self.spelled("#").filter_map(|hash| self.group(hash))
    }

    /// A name with the qualifiers before it and the template arguments after it.
    pub fn qualified(&self, name: usize) -> Span {
        let mut start = name;
        loop {
            start -= usize::from(self.before(start) == "template" && self.before(start - 1) == "::");
            if self.before(start) != "::" {
                break;
            }
            start -= 1;
            let arguments = self
                .group_before(start)
                .filter(|group| self.at(group.start) == "<" || self.before(group.start) == "decltype");
            match arguments.map_or(start, |group| group.start).checked_sub(1) {
                Some(scope) if arguments.is_some() || self.is_name(scope) => start = scope,
                _ => break,
            }
        }
        start -= usize::from(start < name && self.before(start) == "typename");
        span(start, self.template_arguments(name).map_or(name + 1, |arguments| arguments.end))
    }

    /// The same with a `struct`, `union` or `enum` before it.
    pub fn elaborated(&self, name: usize) -> Span {
        let written = self.qualified(name);
        span(
            written.start - usize::from(matches!(self.before(written.start), "struct" | "union" | "enum")),
            written.end,
        )
    }

    /// Where a declared name starts: a destructor's at its `~`, an operator's at the keyword.
    pub fn name_start(&self, name: usize) -> usize {
        name - usize::from(matches!(self.before(name), "~" | "operator"))
    }

    /// Whether a name is declared with a qualifier, outside its class or namespace.
    pub fn is_out_of_line(&self, name: usize) -> bool {
        self.before(self.name_start(name)) == "::"
    }

    pub fn template_arguments(&self, name: usize) -> Option<Span> {
        self.group_of("<", name + 1)
    }

    /// Whether a token follows `.` or `->`.
    pub fn is_member_access(&self, token: usize) -> bool {
        follows_access(self, &self.tree, token - usize::from(self.before(token) == "template"))
    }

    /// Whether the compiler looks this name up for something that the program does.
    pub fn is_implied(&self, name: usize) -> bool {
        let mut triggers = IMPLYING.iter().filter(|trigger| implied_names(trigger).contains(&self.at(name)));
        self.local(name).is_none() && triggers.any(|trigger| self.spelled(trigger).any(|token| self.implies(token)))
    }

    /// Only `auto [` binds a structure, and only `for (… : …)` needs an iterator.
    pub fn implies(&self, token: usize) -> bool {
        match self.at(token) {
            "[" => matches!(self.before(token), "auto" | "&" | "&&"),
            "for" => self.group(token + 1).is_some_and(|header| self.find(header.inside(), ":").is_some()),
            _ => true,
        }
    }

    /// A name that nothing has yet.
    pub fn fresh_name(&self, stem: &str) -> String {
        (1..).map(|number| format!("{stem}{number}")).find(|name| self.find_word(name).is_none()).unwrap_or_default()
    }
}

/// Whether more than one token in `one_in` is a name such as `__first` or `_Tp`, which only the
/// implementation may use.
pub fn has_reserved_names(tokens: &Tokens<'_>, within: Span, one_in: usize) -> bool {
    let is_reserved =
        |word: &str| matches!(word.as_bytes(), [b'_', b'_' | b'A'..=b'Z', ..]) && !word.starts_with("__builtin");
    within.iter().filter(|&token| tokens.is_name(token) && is_reserved(tokens.at(token))).count() * one_in
        > within.len()
}

/// The arrow before a return type accesses nothing.
fn follows_access(tokens: &Tokens<'_>, tree: &Tree, token: usize) -> bool {
    match tokens.before(token) {
        "->" => tree.at(token - 1).is_none_or(|node| node.kind() != "trailing_return_type"),
        other => other == ".",
    }
}

fn has_any(sorted: &[usize], within: Span) -> bool {
    sorted.get(sorted.partition_point(|&token| token < within.start)).is_some_and(|&token| within.has(token))
}

fn hot_tokens(tokens: &Tokens<'_>, items: &[Item], clues: &Clues) -> Vec<usize> {
    let named: Vec<_> = clues.functions.iter().filter_map(|name| tokens.find_word(name)).collect();
    let defined = items.iter().filter(|item| item.kind == ItemKind::Function && item.body.is_some());
    let functions = defined.filter_map(Item::name).filter(|&name| named.contains(&tokens.word(name)));
    let mut hot: Vec<_> = clues
        .places
        .iter()
        .filter(|&&offset| offset >= tokens.bytes(tokens.all()).start)
        .map(|&offset| tokens.token_at(offset))
        .chain(functions)
        .collect();
    hot.sort_unstable();
    hot
}

/// Items from the end backwards, as the user's code follows the library's. Half as much again goes
/// to what the crash points at.
fn choose_focus(tokens: &Tokens<'_>, items: &[Item], hot: &[usize], reach: Reach) -> Vec<Span> {
    let is_top = |item: &&Item| {
        !matches!(item.kind, ItemKind::Namespace | ItemKind::Directive)
            && item.parent.is_none_or(|parent| items[parent].kind == ItemKind::Namespace)
    };
    const LEAST_TELLING: usize = 12;
    // A library opens its namespace again in each of its headers.
    const MOST_BLOCKS_OF_USER: usize = 8;
    let outermost = |item: &Item| {
        std::iter::successors(item.parent, |&parent| items[parent].parent)
            .last()
            .and_then(|block| items[block].name())
            .map(|name| tokens.word(name))
    };
    let mut blocks = vec![0; tokens.word_count()];
    let top_blocks = items.iter().filter(|item| item.kind == ItemKind::Namespace && item.parent.is_none());
    top_blocks.filter_map(Item::name).for_each(|name| blocks[tokens.word(name) as usize] += 1);
    let last_namespace = items.iter().rfind(is_top).and_then(outermost);
    let is_foreign = |item: &Item| {
        outermost(item).is_some_and(|name| Some(name) != last_namespace && blocks[name as usize] > MOST_BLOCKS_OF_USER)
    };
    let mut spent = 0usize;
    let chosen = items.iter().rev().filter(is_top).filter(|&whole| {
        let item = whole.span;
        let is_chosen = match reach {
            Reach::All | Reach::AfterLibrary => true,
            Reach::UserCode(budget) => {
                let ends_user_code = spent + item.len() > budget
                    || is_foreign(whole)
                    || (item.len() > LEAST_TELLING && has_reserved_names(tokens, item, 12));
                spent = if spent > 0 && ends_user_code { budget + 1 } else { spent };
                spent <= budget
            }
            Reach::Tokens(budget) => {
                spent < if has_any(hot, item) { budget.saturating_add(budget / 2) } else { budget }
            }
        };
        spent += if is_chosen { item.len() } else { 0 };
        is_chosen
    });
    let mut focus: Vec<_> = chosen.map(|item| item.span).collect();
    focus.reverse();
    focus
}

/// Gives each local declaration a symbol of its own. All else goes by its spelling.
fn bind(tokens: &Tokens<'_>, tree: &Tree, decls: &[Decl]) -> Vec<Symbol> {
    let mut symbols: Vec<Symbol> = tokens.all().iter().map(|token| tokens.word(token)).collect();
    let by_word = Index::new(tokens.word_count(), symbols.iter().copied().zip(0..));
    for (id, decl) in decls.iter().enumerate() {
        let (Some(name), Some(end)) = (decl.name.filter(|&name| tokens.is_name(name)), decl.scope_end) else {
            continue;
        };
        let same = by_word.slice(tokens.word(name));
        let visible =
            same[same.partition_point(|&token| (token as usize) < name)..].iter().map(|&token| token as usize);
        for token in visible.take_while(|&token| token < end) {
            if tokens.before(token) != "::" && !follows_access(tokens, tree, token) {
                symbols[token] = (tokens.word_count() + id) as Symbol;
            }
        }
    }
    symbols
}
