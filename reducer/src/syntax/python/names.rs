//! What each name stands for. Variables follow Python's scopes; an attribute is known by its spelling alone.

use std::sync::LazyLock;

use rustc_hash::{FxHashMap, FxHashSet};
use tree_sitter::Node;

use super::program::{Program, children, field};
use crate::syntax::graph::Symbol;
use crate::syntax::tokens::{Span, Word};

#[rustfmt::skip]
const SCOPES: [&str; 7] = [
    "function_definition", "class_definition", "lambda",
    "list_comprehension", "set_comprehension", "dictionary_comprehension", "generator_expression",
];
const PATTERNS: [&str; 5] =
    ["pattern_list", "tuple_pattern", "list_pattern", "list_splat_pattern", "dictionary_splat_pattern"];
pub const IMPORTS: [&str; 2] = ["import_statement", "import_from_statement"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scope {
    /// All files share it.
    Global,
    Attribute,
    /// The id of a function or comprehension.
    Local(usize),
}

#[derive(Default)]
pub struct Names {
    pub symbols: Vec<(Scope, Word)>,
    ids: FxHashMap<(Scope, Word), Symbol>,
    by_token: FxHashMap<usize, Symbol>,
    /// By symbol.
    places: Vec<Places>,
    binding: FxHashSet<usize>,
}

/// The tokens of one symbol, in order.
#[derive(Default)]
struct Places {
    all: Vec<usize>,
    uses: Vec<usize>,
    bindings: Vec<usize>,
    /// An installed module provides it.
    is_imported: bool,
    /// A `from … import` names it.
    is_shared: bool,
}

impl Names {
    pub fn resolve(p: &Program<'_>) -> Self {
        let identifiers: Vec<_> = p.of_kind(&["identifier"]).map(|node| (node, p.start(node))).collect();
        let modules = local_modules(p);
        let mut names = Self::default();
        let (mut bound, mut foreign) = (FxHashSet::default(), FxHashSet::default());
        for &(node, token) in &identifiers {
            let place = scopes(p, node).next().map(|scope| (scope.id(), p.word(token)));
            if matches!(p.parent_kind(node), "global_statement" | "nonlocal_statement") {
                foreign.extend(place);
            } else if let Some(attribute) = p.holder(node, "attribute", "attribute") {
                names.binding.extend(is_target(p, attribute).then_some(token));
            } else if is_target(p, node) {
                names.binding.insert(token);
                bound.extend(place);
            }
        }
        for &(node, token) in identifiers.iter().filter(|(node, _)| is_variable_or_attribute(p, *node)) {
            let word = p.word(token);
            // A method does not see the names of its class.
            let mut visible = scopes(p, node).enumerate().filter(|(n, scope)| *n == 0 || scope.kind() != SCOPES[1]);
            let home = visible
                .find(|(_, scope)| bound.contains(&(scope.id(), word)) && !foreign.contains(&(scope.id(), word)));
            let scope = match home {
                _ if p.before(token) == "." && modules.contains(p.before(token - 1)) => Scope::Global,
                _ if p.holder(node, "attribute", "attribute").is_some() => Scope::Attribute,
                Some((_, scope)) if scope.kind() == "class_definition" => Scope::Attribute,
                Some((_, scope)) => Scope::Local(scope.id()),
                None => Scope::Global,
            };
            let binds = names.binding.contains(&token);
            let places = names.add(scope, word, token);
            if binds {
                places.bindings.push(token);
            } else if p.parent_kind(node) != "global_statement" {
                places.uses.push(token);
            }
            let import = p.import_around(node);
            let is_local = |import: Node<'_>| p.span(import).iter().any(|at| modules.contains(p.at(at)));
            places.is_imported |= binds && import.is_some_and(|import| !is_local(import));
            places.is_shared |= import.is_some_and(|import| import.kind() == "import_from_statement");
        }
        names
    }

    fn add(&mut self, scope: Scope, word: Word, token: usize) -> &mut Places {
        let symbol = *self.ids.entry((scope, word)).or_insert_with(|| {
            self.symbols.push((scope, word));
            self.places.push(Places::default());
            self.symbols.len() as Symbol - 1
        });
        self.by_token.insert(token, symbol);
        let places = &mut self.places[symbol as usize];
        places.all.push(token);
        places
    }

    pub fn find(&self, scope: Scope, word: Word) -> Option<Symbol> {
        self.ids.get(&(scope, word)).copied()
    }
}

impl<'a> Program<'a> {
    pub fn symbol(&self, token: usize) -> Option<Symbol> {
        self.names.by_token.get(&token).copied()
    }

    pub fn scope(&self, token: usize) -> Option<Scope> {
        self.symbol(token).map(|symbol| self.names.symbols[symbol as usize].0)
    }

    pub fn binds(&self, token: usize) -> bool {
        self.names.binding.contains(&token)
    }

    fn places(&self, token: usize) -> &Places {
        static NONE: LazyLock<Places> = LazyLock::new(Places::default);
        self.symbol(token).map_or(&NONE, |symbol| &self.names.places[symbol as usize])
    }

    /// All tokens that stand for the same as `token`, in order.
    pub fn occurrences(&self, token: usize) -> impl Iterator<Item = usize> + Clone {
        self.places(token).all.iter().copied()
    }

    pub fn uses(&self, token: usize) -> impl Iterator<Item = usize> + Clone {
        self.places(token).uses.iter().copied()
    }

    pub fn bindings(&self, token: usize) -> impl Iterator<Item = usize> + Clone {
        self.places(token).bindings.iter().copied()
    }

    pub fn is_used_outside(&self, name: usize, tokens: Span) -> bool {
        let uses = &self.places(name).uses;
        uses.first().into_iter().chain(uses.last()).any(|&at| !tokens.has(at))
    }

    pub fn import_around(&self, name: Node<'_>) -> Option<Node<'a>> {
        self.ancestors(name).take(3).find(|outer| IMPORTS.contains(&outer.kind()))
    }

    /// Whether `token` is a name from an installed module.
    pub fn is_imported(&self, token: usize) -> bool {
        self.places(token).is_imported
    }

    /// Whether another file imports what `statement` defines, which then cannot go alone.
    pub fn is_exported(&self, statement: Node<'_>) -> bool {
        !IMPORTS.contains(&statement.kind())
            && self.defined_by(statement).iter().any(|&name| self.places(name).is_shared)
    }

    /// Whether `node` is an imported name, or a path from one such as `tl.float32`.
    pub fn is_library_path(&self, node: Node<'_>) -> bool {
        let tokens = self.span(node);
        self.is_imported(tokens.start) && tokens.iter().all(|token| self.is_name(token) || self.at(token) == ".")
    }

    /// The names that `tokens` are the first to bind, and that other code uses.
    pub fn outliving(&self, tokens: Span) -> impl Iterator<Item = usize> {
        let first_bindings = tokens.iter().filter(|&token| self.bindings(token).next() == Some(token));
        first_bindings.filter(move |&name| self.is_own_name(name) && self.is_used_outside(name, tokens))
    }

    /// Whether `token` is a variable or an attribute of `self`, rather than a part of another object.
    pub fn is_own_name(&self, token: usize) -> bool {
        self.before(token) != "." || self.before(token - 1) == "self"
    }

    /// A name like `wanted` that the program does not have.
    pub fn fresh_name(&self, wanted: &str) -> String {
        (2..).map(|number| format!("{wanted}{number}")).find(|name| self.find_word(name).is_none()).unwrap_or_default()
    }

    /// The identifier, or the whole `a.b` if it is the `b` of one.
    pub fn reference(&self, token: usize) -> Node<'a> {
        self.holder(self.leaf(token), "attribute", "attribute").unwrap_or(self.leaf(token))
    }
}

/// The names and aliases of the files that the script imports, and of their packages.
fn local_modules<'p>(p: &'p Program<'_>) -> FxHashSet<&'p str> {
    let paths = p.sources.files.iter().filter(|file| !file.in_command).flat_map(|file| file.path.iter());
    let mut modules: FxHashSet<_> = paths.filter_map(|part| Some(part.to_str()?.trim_end_matches(".py"))).collect();
    let renamed = p.of_kind(&["aliased_import"]).map(|item| p.span(item).last());
    modules.extend(
        renamed.filter(|&alias| modules.contains(p.at(alias - 2))).map(|alias| p.at(alias)).collect::<Vec<_>>(),
    );
    modules
}

/// From the innermost outwards. A definition's name, decorators and defaults lie outside it.
fn scopes<'a>(p: &Program<'a>, node: Node<'a>) -> impl Iterator<Item = Node<'a>> {
    let is_default = p.holder(node, "default_parameter", "value").is_some();
    let around =
        p.ancestors(node).filter(move |outer| SCOPES.contains(&outer.kind()) && field(*outer, "name") != Some(node));
    around.skip(is_default.into())
}

/// Whether `node` is given a value where it stands.
pub fn is_target(p: &Program<'_>, node: Node<'_>) -> bool {
    let Some(parent) = p.parent(node) else { return false };
    let is = |name: &str| field(parent, name) == Some(node);
    match parent.kind() {
        kind if PATTERNS.contains(&kind) => true,
        "parameters" | "lambda_parameters" | "as_pattern_target" | "typed_parameter" => true,
        "assignment" | "augmented_assignment" | "for_statement" | "for_in_clause" => is("left"),
        "function_definition" | "class_definition" | "named_expression" => is("name"),
        "default_parameter" | "typed_default_parameter" => is("name"),
        "aliased_import" => is("alias"),
        "dotted_name" => {
            children(parent).next() == Some(node)
                && IMPORTS.contains(&p.parent_kind(parent))
                && p.holder(parent, "import_from_statement", "module_name").is_none()
        }
        _ => false,
    }
}

/// Keywords of arguments and the paths of modules are neither.
fn is_variable_or_attribute(p: &Program<'_>, node: Node<'_>) -> bool {
    match p.parent(node).filter(|parent| parent.kind() == "dotted_name") {
        Some(path) => {
            let is_renamed = p
                .parent(path)
                .is_some_and(|item| item.kind() == "aliased_import" && p.parent_kind(item) == "import_from_statement");
            is_renamed || is_target(p, node)
        }
        None => p.holder(node, "keyword_argument", "name").is_none(),
    }
}
