//! Every declaration in the syntax trees, with its parts.

use super::tree::{Node, Tree};
use crate::syntax::tokens::{Span, Tokens, span};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DeclKind {
    Value,
    Function,
    Alias,
    Class,
    Enumerator,
    TypeParameter,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Global,
    Member,
    Local,
    Parameter,
    Template,
}

#[derive(Clone, Debug)]
pub struct Decl {
    pub kind: DeclKind,
    pub place: Place,
    pub name: Option<usize>,
    pub node: u32,
    /// With its template header and its other declarators.
    pub whole: Span,
    pub written_type: Option<Span>,
    /// The name with its `*`, `&`, `[]` and `()`. Empty, and just after the type, if there is none.
    pub declarator: Span,
    /// What follows its `=`, or its initializer's brackets.
    pub value: Option<Span>,
    /// Whether it is the only thing that `whole` declares.
    pub alone: bool,
    /// Where a name that is not visible everywhere stops being visible.
    pub scope_end: Option<usize>,
}

impl Decl {
    /// The declarator with its initializer.
    pub fn initialized(&self) -> Span {
        span(self.declarator.start, self.value.map_or(self.declarator.end, |value| value.end))
    }

    pub fn is_variable(&self) -> bool {
        self.kind == DeclKind::Value && self.place != Place::Template
    }
}

const BLOCKS: &[&str] =
    &["compound_statement", "for_statement", "for_range_loop", "if_statement", "while_statement", "switch_statement"];

pub fn collect(tokens: &Tokens<'_>, tree: &Tree) -> Vec<Decl> {
    let mut decls = Vec::new();
    for node in tree.nodes() {
        let (kind, name, value) = match node.kind() {
            "declaration"
            | "field_declaration"
            | "function_definition"
            | "type_definition"
            | "for_range_loop"
            | "parameter_declaration"
            | "optional_parameter_declaration"
            | "variadic_parameter_declaration" => {
                collect_declarators(tokens, node, &mut decls);
                continue;
            }
            "alias_declaration" => (DeclKind::Alias, node.child("name"), None),
            "enumerator" => (DeclKind::Enumerator, node.child("name"), node.child("value")),
            "lambda_capture_initializer" => (DeclKind::Value, node.child("left"), node.child("right")),
            "type_parameter_declaration" | "variadic_type_parameter_declaration" => {
                (DeclKind::TypeParameter, node.child_of_kind("type_identifier"), None)
            }
            "optional_type_parameter_declaration" => {
                (DeclKind::TypeParameter, node.child("name"), node.child("default_type"))
            }
            "struct_specifier" | "class_specifier" | "union_specifier" if node.child("body").is_some() => {
                (DeclKind::Class, node.child("name"), None)
            }
            _ => continue,
        };
        let mut decl = blank(node, kind);
        decl.name = name.and_then(|name| declared_name(name).0);
        decl.declarator = decl.name.map_or(decl.declarator, Span::at);
        decl.value = value.map(Node::span);
        decls.push(decl);
    }
    decls
}

fn blank(node: Node<'_>, kind: DeclKind) -> Decl {
    let (place, scope_end) = locate(node);
    let whole = node.and_ancestors().take_while(|outer| *outer == node || outer.kind() == "template_declaration");
    let written_type = node.child("type").map(Node::span);
    let after_type = written_type.map_or(node.span().end, |written| written.end);
    Decl {
        kind,
        place,
        name: None,
        node: node.id,
        whole: whole.last().unwrap_or(node).span(),
        written_type,
        declarator: span(after_type, after_type),
        value: None,
        alone: true,
        scope_end,
    }
}

fn locate(node: Node<'_>) -> (Place, Option<usize>) {
    let end = |scope: Option<Node<'_>>| scope.map(|scope| scope.span().end);
    if node.kind() == "for_range_loop" {
        return (Place::Local, Some(node.span().end));
    }
    for outer in node.and_ancestors().skip(1) {
        match outer.kind() {
            "template_parameter_list" => return (Place::Template, end(outer.parent())),
            "parameter_list" => {
                let owners = [
                    "function_definition",
                    "lambda_expression",
                    "catch_clause",
                    "requires_expression",
                    "declaration",
                    "field_declaration",
                    "type_definition",
                    "parameter_declaration",
                    "type_descriptor",
                ];
                return (Place::Parameter, end(outer.inside(&owners).or(Some(outer))));
            }
            "lambda_capture_specifier" => return (Place::Local, end(outer.parent())),
            "field_declaration_list" => return (Place::Member, None),
            kind if BLOCKS.contains(&kind) => return (Place::Local, end(Some(outer))),
            _ => {}
        }
    }
    (Place::Global, None)
}

fn collect_declarators(tokens: &Tokens<'_>, node: Node<'_>, decls: &mut Vec<Decl>) {
    let first = decls.len();
    let template = blank(node, if node.kind() == "type_definition" { DeclKind::Alias } else { DeclKind::Value });
    for child in node.children() {
        match child.field() {
            "declarator" => {
                let declarator =
                    child.child("declarator").filter(|_| child.kind() == "init_declarator").unwrap_or(child);
                let value = child.child("value").map(Node::span);
                let mut decl = Decl { declarator: declarator.span(), value, ..template.clone() };
                let function;
                (decl.name, function) = declared_name(declarator);
                if function.is_some() && decl.kind == DeclKind::Value && decl.place != Place::Parameter {
                    decl.kind = DeclKind::Function;
                }
                let bound =
                    declarator.descendants().chain([declarator]).find(|d| d.kind() == "structured_binding_declarator");
                let names = bound.into_iter().flat_map(Node::children).map(|name| name.span().start);
                decls.extend(names.map(|name| Decl { name: Some(name), alone: false, ..decl.clone() }));
                if bound.is_none() {
                    decls.push(decl);
                }
            }
            "default_value" | "value" => {
                if decls.len() == first {
                    decls.push(template.clone());
                }
                let last = decls.len() - 1;
                decls[last].value = Some(child.span());
            }
            _ => {}
        }
    }
    if decls.len() == first && node.parent_kind().ends_with("parameter_list") && tokens.at(node.span().start) != "void"
    {
        decls.push(template);
    }
    let alone = decls.len() == first + 1;
    decls[first..].iter_mut().for_each(|decl| decl.alone &= alone);
}

/// The name that a declarator declares, and the function declarator if it is a function's.
pub fn declared_name(declarator: Node<'_>) -> (Option<usize>, Option<Node<'_>>) {
    let (mut node, mut function) = (declarator, None);
    loop {
        let inner = match node.kind() {
            "identifier" | "field_identifier" | "type_identifier" | "primitive_type" => {
                return (Some(node.span().start), function);
            }
            "operator_name" | "destructor_name" => return (Some(node.span().start + 1), function),
            "operator_cast" => return (Some(node.span().start + 1), node.child("declarator")),
            "qualified_identifier" | "template_function" | "template_method" | "template_type" => node.child("name"),
            "parenthesized_declarator" | "attributed_declarator" | "variadic_declarator" => node.children().next(),
            "function_declarator" => {
                function = Some(node);
                node.child("declarator")
            }
            "reference_declarator" | "pointer_declarator" | "pointer_type_declarator" | "array_declarator" => {
                function = None;
                node.child("declarator").or_else(|| node.children().last())
            }
            _ => None,
        };
        let Some(inner) = inner else {
            return (None, function);
        };
        node = inner;
    }
}
