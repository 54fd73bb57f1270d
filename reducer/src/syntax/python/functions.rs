//! Functions, their parameters, and the calls that pass them.

use tree_sitter::Node;

use super::program::{Program, children, field};

pub struct Function<'a> {
    pub node: Node<'a>,
    /// With its decorators.
    pub statement: Node<'a>,
    pub name: usize,
    pub body: Node<'a>,
    pub class: Option<Node<'a>>,
    /// `self`
    pub receiver: Option<Parameter<'a>>,
    pub parameters: Vec<Parameter<'a>>,
}

#[derive(Clone, Copy)]
pub struct Parameter<'a> {
    pub node: Node<'a>,
    pub name: usize,
    /// 1 for `*args` and 2 for `**options`.
    pub stars: usize,
}

impl<'a> Program<'a> {
    pub fn functions(&self) -> impl Iterator<Item = Function<'a>> {
        self.of_kind(&["function_definition"]).filter_map(|node| self.function(node))
    }

    pub fn function(&self, node: Node<'a>) -> Option<Function<'a>> {
        let statement = self.statement_around(node)?;
        let parameters = children(field(node, "parameters")?).filter_map(|node| {
            let name = self.span(node).iter().find(|&token| self.binds(token))?;
            let stars = ["*", "**"].iter().position(|&stars| stars == self.before(name)).map_or(0, |n| n + 1);
            Some(Parameter { node, name, stars })
        });
        let mut parameters: Vec<_> = parameters.collect();
        let class = self.ancestors(statement).nth(1).filter(|outer| outer.kind() == "class_definition");
        let is_bound = class.is_some() && !parameters.is_empty() && !self.has_decorator(statement, "staticmethod");
        let receiver = is_bound.then(|| parameters.remove(0));
        let (name, body) = (self.start(field(node, "name")?), field(node, "body")?);
        Some(Function { node, statement, name, body, class, receiver, parameters })
    }

    pub fn has_decorator(&self, statement: Node<'_>, name: &str) -> bool {
        children(statement).any(|part| part.kind() == "decorator" && self.mentions(self.span(part), &[name]))
    }

    /// The decorated function that `node` is in, whose body a framework compiles rather than runs.
    pub fn kernel_around(&self, node: Node<'_>) -> Option<Node<'a>> {
        self.ancestors(node).find(|&outer| {
            outer.kind() == "function_definition"
                && self.parent(outer).is_some_and(|statement| {
                    statement.kind() == "decorated_definition"
                        && !["property", "staticmethod", "classmethod"]
                            .iter()
                            .any(|name| self.has_decorator(statement, name))
                })
        })
    }

    pub fn names_kernel(&self, token: usize) -> bool {
        let is_kernel = |name: usize| self.before(name) == "def" && self.kernel_around(self.leaf(name)).is_some();
        self.bindings(token).next().is_some_and(is_kernel)
    }

    /// The call of the name at `token`, also as `kernel[grid](...)` or `kernel.grad(...)`.
    pub fn call_of(&self, token: usize) -> Option<Node<'a>> {
        let is_gradient = self.at(token + 1) == "." && self.at(token + 2) == "grad";
        let callee = self.reference(if is_gradient { token + 2 } else { token });
        self.holder(self.holder(callee, "subscript", "value").unwrap_or(callee), "call", "function")
    }

    /// The tokens that name `function` outside its definition.
    pub fn references(&self, function: &Function<'a>) -> Vec<usize> {
        let class_name = function.class.and_then(|class| field(class, "name")).map(|name| self.start(name));
        let name = class_name.filter(|_| self.at(function.name) == "__init__").unwrap_or(function.name);
        self.uses(name).filter(|&token| function.class.is_none() || !self.is_of_library(token)).collect()
    }

    /// Whether `token` is the `b` of an `a.b` where `a` is imported.
    pub fn is_of_library(&self, token: usize) -> bool {
        self.before(token) == "." && self.is_library_path(self.reference(token))
    }

    /// The argument of `call` that is spelled like the token `name`, or else the one at `position`.
    pub fn argument(&self, call: Node<'a>, name: usize, position: usize) -> Option<Node<'a>> {
        let (named, positional): (Vec<_>, Vec<_>) = arguments(call).into_iter().partition(|&one| value_of(one) != one);
        named.into_iter().find(|&one| self.at(self.start(one)) == self.at(name)).or(positional.get(position).copied())
    }

    /// The arguments that `call` passes for a parameter. `None` if the call unpacks some.
    pub fn arguments_for(&self, function: &Function<'a>, position: usize, call: Node<'a>) -> Option<Vec<Node<'a>>> {
        let all = arguments(call);
        if all.iter().any(|argument| argument.kind().ends_with("_splat")) {
            return None;
        }
        let (named, positional): (Vec<_>, Vec<_>) = all.into_iter().partition(|one| one.kind() == "keyword_argument");
        let names = |one: &Node<'_>, parameter: &Parameter<'_>| self.at(self.start(*one)) == self.at(parameter.name);
        let parameter = &function.parameters[position];
        let is_positional = function.parameters[..position].iter().all(|earlier| earlier.stars == 0);
        Some(match parameter.stars {
            0 => Vec::from_iter(self.argument(call, parameter.name, if is_positional { position } else { usize::MAX })),
            1 => positional.into_iter().skip(position).collect(),
            _ => named.into_iter().filter(|one| !function.parameters.iter().any(|other| names(one, other))).collect(),
        })
    }
}

pub fn arguments(call: Node<'_>) -> Vec<Node<'_>> {
    match field(call, "arguments") {
        Some(list) if list.kind() == "argument_list" => children(list).collect(),
        generator => generator.into_iter().collect(),
    }
}

/// An argument or a dictionary's entry without its key.
pub fn value_of(element: Node<'_>) -> Node<'_> {
    field(element, "value").filter(|_| matches!(element.kind(), "keyword_argument" | "pair")).unwrap_or(element)
}
