//! A guess at the types of declarations and expressions, from how they are written.

use super::decls::{Decl, DeclKind, Place};
use super::outline::{Item, ItemKind};
use super::program::Program;
use super::tree::Node;
use crate::syntax::graph::Symbol;
use crate::syntax::tokens::{Span, TokenKind, span};

/// How far aliases and `auto` are followed.
const DEEPEST: usize = 8;

#[derive(Clone, Debug, PartialEq)]
pub struct Type {
    /// Nothing stands for `int`.
    pub base: Option<Span>,
    pub pointers: usize,
    /// Each with its brackets.
    pub bounds: Vec<Span>,
}

impl Type {
    pub const INT: Self = Self { base: None, pointers: 0, bounds: Vec::new() };

    pub fn element(mut self) -> Option<Self> {
        if self.bounds.is_empty() {
            self.pointers = self.pointers.checked_sub(1)?;
        } else {
            self.bounds.remove(0);
        }
        Some(self)
    }

    pub fn is_plain(&self) -> bool {
        self.pointers == 0 && self.bounds.is_empty()
    }
}

/// Template parameters and what they stand for.
pub type Bindings = Vec<(Symbol, Span)>;

impl Program<'_> {
    /// A declaration of `name` with this type.
    pub fn declare(&self, of: &Type, name: &str) -> String {
        let bounds: String = of.bounds.iter().map(|&bound| self.text(bound)).collect();
        let base = of.base.map_or("int".into(), |base| self.text(base));
        format!("{base} {}{name}{bounds}", "*".repeat(of.pointers)).trim_end().into()
    }

    pub fn same_type(&self, a: &Type, b: &Type) -> bool {
        let same_base = match (a.base, b.base) {
            (Some(a), Some(b)) => self.same(a, b),
            (one, other) => one.or(other).is_none_or(|base| self.at(base.start) == "int"),
        };
        same_base && (a.pointers, a.bounds.len()) == (b.pointers, b.bounds.len())
    }

    /// The declared type, references aside. A function's is what it returns.
    pub fn declared_type(&self, decl: &Decl) -> Option<Type> {
        self.decl_type(decl, DEEPEST)
    }

    fn decl_type(&self, decl: &Decl, depth: usize) -> Option<Type> {
        let base = decl.written_type?;
        if self.at(base.last()) == "auto" {
            return self.expression_type(self.tree.spanning(decl.value?)?, depth.checked_sub(1)?);
        }
        let name = decl.name.filter(|&name| decl.declarator.has(name)).unwrap_or(decl.declarator.end);
        let after = self.top_level(span(name, decl.declarator.end));
        Some(Type {
            base: Some(base),
            pointers: (decl.declarator.start..name).filter(|&token| self.at(token) == "*").count(),
            bounds: after.filter_map(|token| self.group_of("[", token)).collect(),
        })
    }

    pub fn type_of(&self, expression: Node<'_>) -> Option<Type> {
        self.expression_type(expression, DEEPEST)
    }

    fn expression_type(&self, node: Node<'_>, depth: usize) -> Option<Type> {
        let of = |inner: Option<Node<'_>>| self.expression_type(inner?, depth.checked_sub(1)?);
        let written = |descriptor: Node<'_>| {
            let pointers = self.top_level(descriptor.span()).filter(|&token| self.at(token) == "*").count();
            Some(Type {
                base: Some(descriptor.child("type").unwrap_or(descriptor).span()),
                pointers,
                bounds: Vec::new(),
            })
        };
        match node.kind() {
            "identifier" | "field_identifier" => {
                let decl = self.decls_of(node.span().start).find(|decl| decl.kind != DeclKind::Class)?;
                if decl.kind == DeclKind::Enumerator { Some(Type::INT) } else { self.decl_type(decl, depth) }
            }
            "qualified_identifier" | "template_function" | "template_method" => of(node.child("name")),
            "field_expression" => of(node.child("field")),
            "call_expression" => {
                let callee = node.child("function")?;
                match self.template_arguments(callee.span().start) {
                    Some(target) if self.before(target.start).ends_with("_cast") => {
                        written(self.tree.spanning(target.inside())?)
                    }
                    _ if self.class_named(callee.span()).is_some() || callee.kind() == "primitive_type" => {
                        written(callee)
                    }
                    _ => of(Some(callee)),
                }
            }
            "subscript_expression" => self.without_alias(of(node.child("argument"))?).element(),
            "pointer_expression" if self.at(node.span().start) == "*" => {
                self.without_alias(of(node.child("argument"))?).element()
            }
            "pointer_expression" => {
                of(node.child("argument")).map(|inner| Type { pointers: inner.pointers + 1, ..inner })
            }
            "cast_expression" | "compound_literal_expression" => written(node.child("type")?),
            "number_literal" | "char_literal" | "true" | "false" | "sizeof_expression" => Some(Type::INT),
            "conditional_expression" => of(node.child("alternative")),
            "comma_expression" => of(node.child("right")),
            "binary_expression"
                if matches!(self.at(node.child("left")?.span().end), "==" | "!=" | "<" | "<=" | ">=" | "&&" | "||") =>
            {
                Some(Type::INT)
            }
            "binary_expression"
            | "assignment_expression"
            | "unary_expression"
            | "update_expression"
            | "parenthesized_expression" => of(node.operands().next()),
            _ => None,
        }
    }

    /// The last name of a written type: `vector` in `std::vector<int>`.
    pub fn type_name(&self, written: Span) -> Option<usize> {
        self.top_level(written).filter(|&token| self.is_name(token)).last()
    }

    /// The definition of the class that a written type names.
    pub fn class_named(&self, written: Span) -> Option<&Item> {
        self.items_of(self.type_name(written)?).find(|item| item.kind == ItemKind::Class && item.body.is_some())
    }

    pub fn without_alias(&self, mut of: Type) -> Type {
        for _ in 0..DEEPEST {
            let name = of.base.and_then(|base| self.type_name(base));
            let alias = name.and_then(|name| self.decls_of(name).find(|decl| decl.kind == DeclKind::Alias));
            let Some(target) = alias.and_then(|alias| self.declared_type(alias)) else { break };
            of.base = target.base;
            of.pointers += target.pointers;
            of.bounds.extend(target.bounds);
        }
        of
    }

    /// Whether `0` is a value of the type, if that can be told.
    pub fn is_scalar(&self, of: &Type) -> Option<bool> {
        let of = self.without_alias(of.clone());
        match of.base.filter(|_| of.is_plain()) {
            Some(base) if self.class_named(base).is_some() || self.at(base.last()) == ">" => Some(false),
            Some(base) if self.kind(base.last()) != TokenKind::Type => None,
            _ => Some(true),
        }
    }

    /// The template parameters of an item's innermost header.
    pub fn template_header(&self, item: &Item) -> Option<Span> {
        self.group_before(item.head).filter(|_| item.is_template())
    }

    /// Binds the template parameters in `pattern` to the parts of `actual` in their places.
    pub fn unify(&self, mut pattern: Span, mut actual: Span, bindings: &mut Bindings) -> bool {
        // `const T *` and `const int *`
        while pattern.len() > 1
            && actual.len() > 1
            && self.at(pattern.start) == "const"
            && self.at(actual.start) == "const"
        {
            (pattern.start, actual.start) = (pattern.start + 1, actual.start + 1);
        }
        while pattern.len() > 1
            && actual.len() > 1
            && matches!(self.at(pattern.last()), "*" | "&")
            && self.same(Span::at(pattern.last()), Span::at(actual.last()))
        {
            (pattern.end, actual.end) = (pattern.last(), actual.last());
        }
        if pattern.len() == 1 && self.local(pattern.start).is_some_and(|decl| decl.place == Place::Template) {
            bindings.push((self.symbol(pattern.start), actual));
            return true;
        }
        let split =
            |written: Span| self.type_name(written).and_then(|name| Some((name, self.template_arguments(name)?)));
        match (split(pattern), split(actual)) {
            (Some((a, wanted)), Some((b, given))) if self.word(a) == self.word(b) => {
                self.unify_lists(wanted, given, bindings)
            }
            _ => self.same(pattern, actual),
        }
    }

    /// `wanted` is a list of patterns, or of template parameters as they are declared.
    pub fn unify_lists(&self, wanted: Span, given: Span, bindings: &mut Bindings) -> bool {
        let arguments = self.elements(given);
        self.elements(wanted).into_iter().enumerate().all(|(position, element)| {
            let declared = self.parameter_decl(element).filter(|decl| decl.place == Place::Template);
            let actual = match arguments.get(position) {
                Some(first) if self.is_pack(element) => Some(span(first.start, given.last())),
                argument => argument.copied().or_else(|| declared?.value),
            };
            let pattern = match declared {
                Some(decl) => decl.name.map(Span::at),
                None => Some(span(element.start, element.end - usize::from(self.at(element.last()) == "..."))),
            };
            pattern.zip(actual).is_none_or(|(pattern, actual)| self.unify(pattern, actual, bindings))
        })
    }

    /// What the template parameters of `item` stand for where it is named at `name`.
    pub fn bindings_at(&self, item: &Item, name: usize) -> Option<Bindings> {
        let mut bindings = Bindings::new();
        let wanted = item.name().and_then(|own| self.template_arguments(own)).or_else(|| self.template_header(item));
        let matches = wanted
            .zip(self.template_arguments(name))
            .is_none_or(|(wanted, given)| self.unify_lists(wanted, given, &mut bindings));
        if let (Some(parameters), Some(call)) = (item.parameters, self.call_at(name)) {
            for (parameter, argument) in self.elements(parameters).into_iter().zip(self.elements(call.arguments)) {
                let pattern = self.parameter_decl(parameter).and_then(|decl| decl.written_type);
                let actual = self.tree.spanning(argument).and_then(|node| self.type_of(node)?.base);
                if let (Some(pattern), Some(actual)) = (pattern, actual) {
                    self.unify(pattern, actual, &mut bindings);
                }
            }
        }
        matches.then_some(bindings)
    }
}
