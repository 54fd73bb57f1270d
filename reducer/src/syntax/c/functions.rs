//! Functions and lambdas, and their calls.

use rustc_hash::FxHashMap;

use super::decls::{Decl, DeclKind, declared_name};
use super::outline::{Item, ItemKind};
use super::program::Program;
use super::tree::{Node, Tree, launch_configuration};
use crate::syntax::tokens::{Span, span};

/// Comparing all functions of one name with each other takes quadratic time, so only this many are.
const MOST_NAMESAKES: usize = 32;

#[derive(Clone, Debug)]
pub struct Function {
    /// A lambda goes by the name of the variable that holds it.
    pub name: Option<usize>,
    pub whole: Span,
    pub returns: Option<Span>,
    pub parameters: Option<Span>,
    pub body: Option<Span>,
    pub is_lambda: bool,
    /// The declaration of the function, or of the variable that holds the lambda.
    pub decl: Option<usize>,
    /// The position of the function that it is written in.
    outer: Option<usize>,
}

#[derive(Clone, Copy, Debug)]
pub struct Call {
    pub whole: Span,
    pub name: Option<usize>,
    /// The object before the `.` or `->`.
    pub receiver: Option<Span>,
    pub arguments: Span,
}

/// In order of position.
pub fn collect(tree: &Tree, decls: &[Decl]) -> Vec<Function> {
    let declared =
        decls.iter().enumerate().filter(|(_, decl)| decl.kind == DeclKind::Function).filter_map(|(id, decl)| {
            let node = tree.node(decl.node)?;
            let declarator = node.children().find(|child| child.span().contains(decl.declarator))?;
            let parameters = declared_name(declarator).1.and_then(|function| function.child("parameters"));
            Some(Function {
                name: decl.name,
                whole: decl.whole,
                returns: decl.written_type,
                parameters: parameters.map(Node::span),
                body: node.child("body").map(Node::span),
                is_lambda: false,
                decl: Some(id),
                outer: None,
            })
        });
    let holders: FxHashMap<_, _> =
        decls.iter().enumerate().rev().filter_map(|(id, decl)| Some((decl.value?, id))).collect();
    let lambdas = tree.of_kind("lambda_expression").map(|node| {
        let holder = holders.get(&node.span()).copied();
        Function {
            name: holder.and_then(|holder| decls[holder].name),
            whole: node.span(),
            returns: None,
            parameters: node.child("declarator").and_then(|declarator| declarator.child("parameters")).map(Node::span),
            body: node.child("body").map(Node::span),
            is_lambda: true,
            decl: holder,
            outer: None,
        }
    });
    let mut functions: Vec<_> = declared.chain(lambdas).collect();
    functions.sort_by_key(|function| function.whole.start);
    let mut open: Vec<(usize, usize)> = Vec::new();
    for (id, function) in functions.iter_mut().enumerate() {
        while open.pop_if(|&mut (_, end)| end <= function.whole.start).is_some() {}
        function.outer = open.last().map(|&(outer, _)| outer);
        open.extend(function.body.map(|body| (id, body.end)));
    }
    functions
}

impl Program<'_> {
    /// The functions whose bodies hold a token, innermost first.
    pub fn functions_around(&self, token: usize) -> impl Iterator<Item = &Function> {
        let latest = self.functions.partition_point(|function| function.whole.start <= token).checked_sub(1);
        let near = std::iter::successors(latest, |&id| self.functions[id].outer).map(|id| &self.functions[id]);
        near.filter(move |function| function.body.is_some_and(|body| body.has(token)))
    }

    /// The functions that a name may mean.
    pub fn functions_named(&self, token: usize) -> impl Iterator<Item = &Function> {
        self.decls_of(token).take(MOST_NAMESAKES).filter_map(|decl| {
            let later =
                &self.functions[self.functions.partition_point(|function| function.whole.start < decl.whole.start)..];
            later
                .iter()
                .take_while(|function| function.whole.start < decl.whole.end)
                .find(|function| function.name == decl.name)
        })
    }

    /// Whether calls of this name may go to any of several methods.
    pub fn is_dispatched(&self, name: usize) -> bool {
        let is_virtual = |item: &Item| self.find(item.specifiers(), "virtual").is_some();
        self.items_of(name).take(MOST_NAMESAKES).any(is_virtual)
            && self.items_of(name).filter(|item| item.body.is_some()).nth(1).is_some()
    }

    /// Whether a class that lacks a method of this name may be abstract.
    pub fn is_pure_virtual(&self, name: usize) -> bool {
        let is_pure = |item: &Item| item.body.is_none() && self.at(item.span.last() - 1) == "0";
        self.items_of(name).take(MOST_NAMESAKES).any(|item| item.kind == ItemKind::Function && is_pure(item))
    }

    pub fn item_of(&self, function: &Function) -> Option<&Item> {
        self.items_around(function.whole.start)
            .next()
            .filter(|item| !function.is_lambda && item.name() == function.name)
    }

    /// The parameters as written; `(void)` has none.
    pub fn parameter_list(&self, function: &Function) -> Vec<Span> {
        let listed = function.parameters.map(|list| self.elements(list)).unwrap_or_default();
        listed.into_iter().filter(|&one| one.len() > 1 || (one.len() == 1 && self.at(one.start) != "void")).collect()
    }

    /// The declaration of one parameter or template parameter.
    pub fn parameter_decl(&self, written: Span) -> Option<&Decl> {
        self.decls_in(written).next()
    }

    pub fn is_pack(&self, parameter: Span) -> bool {
        self.find(parameter, "...").is_some()
    }

    /// Whether leaving the function without a `return` is fine.
    pub fn returns_nothing(&self, function: &Function) -> bool {
        let (Some(returns), Some(name)) = (function.returns, function.name) else {
            return true;
        };
        self.at(name) == "main" || (matches!(self.at(returns.start), "void" | "auto") && self.at(returns.end) != "*")
    }

    /// The `return` statements of a function, without those of the functions inside it.
    pub fn returns_in(&self, function: &Function) -> Vec<Span> {
        let keywords = function.body.into_iter().flat_map(Span::iter).filter(|&token| self.at(token) == "return");
        let own =
            keywords.filter(|&token| self.functions_around(token).next().is_some_and(|f| f.whole == function.whole));
        own.filter_map(|token| self.tree.at(token))
            .filter(|node| node.kind() == "return_statement")
            .map(Node::span)
            .collect()
    }

    /// The calls that may be of this function, and its other declarations that look like calls.
    pub fn calls(&self, function: &Function) -> Vec<Call> {
        let parameters = self.parameter_list(function);
        let is_optional = |&one: &Span| self.is_pack(one) || self.find(one, "=").is_some();
        let fewest = parameters.iter().take_while(|one| !is_optional(one)).count();
        let most =
            if parameters.last().is_some_and(|&last| self.is_pack(last)) { usize::MAX } else { parameters.len() };
        let others = function.name.into_iter().flat_map(|name| {
            let is_common = self.decls_of(name).nth(MOST_NAMESAKES).is_some();
            let own_item = self.top_item(name).filter(|_| is_common).map(|item| item.span);
            self.occurrences_in(name, own_item.unwrap_or(self.all())).filter(move |&token| token != name)
        });
        let immediate = self.call_of(function.whole, None).filter(|_| function.is_lambda);
        let mut calls: Vec<_> = others.filter_map(|token| self.call_at(token)).chain(immediate).collect();
        calls.retain(|call| (fewest..=most).contains(&self.elements(call.arguments).len()));
        calls
    }

    /// The call whose callee is this name. A class's name is called where an object of it is made.
    pub fn call_at(&self, name: usize) -> Option<Call> {
        let callee = self.qualified(name);
        let access = callee.start - usize::from(self.before(callee.start) == "template");
        if matches!(self.before(access), "." | "->") {
            let object = self.tree.at(access - 1).and_then(|member| member.child("argument"))?;
            let call = self.call_of(span(object.span().start, callee.end), Some(name))?;
            return Some(Call { receiver: Some(object.span()), ..call });
        }
        self.call_of(callee, Some(name)).or_else(|| {
            self.decls_of(name).find(|decl| decl.kind == DeclKind::Class)?;
            let open = callee.end + usize::from(self.is_name(callee.end));
            let arguments =
                self.group(open).filter(|_| matches!(self.at(open), "(" | "{") && !self.is_declared_here(name))?;
            Some(Call { whole: span(callee.start, arguments.end), name: Some(name), receiver: None, arguments })
        })
    }

    fn call_of(&self, callee: Span, name: Option<usize>) -> Option<Call> {
        let wrapped = self.group_of("(", callee.start.wrapping_sub(1)).filter(|group| group.inside() == callee);
        let callee = wrapped.filter(|group| !self.follows_name(group.start)).unwrap_or(callee);
        let arguments =
            self.group_of("(", launch_configuration(self, callee.end).map_or(callee.end, |launch| launch.end))?;
        Some(Call { whole: span(callee.start, arguments.end), name, receiver: None, arguments })
    }
}
