//! What part a node plays, beyond its kind.

use super::program::Program;
use super::tree::Node;
use crate::syntax::tokens::{LINE_END, Span, span};

impl<'a> Node<'a> {
    pub fn is_expression(self) -> bool {
        match self.kind() {
            "identifier" | "qualified_identifier" | "template_function" => {
                let parent = self.parent_kind();
                !matches!(self.field(), "declarator" | "name" | "type" | "scope")
                    && (!parent.ends_with("declarator") || matches!(self.field(), "value" | "size"))
                    && !matches!(
                        parent,
                        "using_declaration"
                            | "base_class_clause"
                            | "lambda_capture_specifier"
                            | "lambda_capture_initializer"
                            | "destructor_name"
                            | "operator_name"
                            | "field_initializer"
                    )
            }
            "this" | "true" | "false" | "null" | "concatenated_string" | "initializer_list" => true,
            "parameter_pack_expansion" => true,
            kind => kind.ends_with("_expression") || kind.ends_with("_literal"),
        }
    }

    /// Whether it stands in a list of statements.
    pub fn is_in_block(self) -> bool {
        matches!(self.parent_kind(), "compound_statement" | "case_statement") && self.field().is_empty()
    }

    pub fn is_statement(self) -> bool {
        self.is_in_block() || self.kind() == "for_range_loop" || self.kind().ends_with("_statement")
    }

    /// The nearest statement around it, or itself, that can be taken out of its block.
    pub fn statement(self) -> Option<Self> {
        self.and_ancestors().find(|node| node.is_in_block())
    }

    /// The outermost parentheses that hold just this.
    pub fn with_parentheses(self) -> Self {
        self.and_ancestors()
            .skip(1)
            .take_while(|outer| outer.kind() == "parenthesized_expression")
            .last()
            .unwrap_or(self)
    }

    /// The expressions directly under it, looking through argument lists.
    pub fn operands(self) -> impl Iterator<Item = Self> {
        let lists =
            |node: &Self| matches!(node.kind(), "argument_list" | "subscript_argument_list" | "condition_clause");
        let children = self.children().flat_map(move |child| {
            let inner = lists(&child).then(|| child.children());
            inner.into_iter().flatten().chain((!lists(&child)).then_some(child))
        });
        children.filter(|child| child.is_expression())
    }

    /// Whether it can stand as any operand without parentheses.
    pub fn is_tight(self) -> bool {
        !matches!(
            self.kind(),
            "binary_expression"
                | "assignment_expression"
                | "conditional_expression"
                | "comma_expression"
                | "unary_expression"
                | "pointer_expression"
                | "cast_expression"
                | "co_await_expression"
                | "new_expression"
        )
    }

    /// Whether `other` can take its place without parentheses.
    pub fn admits(self, other: Node<'_>) -> bool {
        let is_prefixed = matches!(
            other.kind(),
            "unary_expression" | "pointer_expression" | "cast_expression" | "co_await_expression"
        );
        other.is_tight()
            || match self.parent_kind() {
                "field_expression" | "subscript_expression" | "call_expression" | "update_expression" => false,
                "binary_expression"
                | "unary_expression"
                | "pointer_expression"
                | "cast_expression"
                | "co_await_expression" => is_prefixed,
                "assignment_expression" | "conditional_expression" if matches!(self.field(), "left" | "condition") => {
                    is_prefixed
                }
                "parenthesized_expression" | "expression_statement" | "return_statement" | "condition_clause" => true,
                _ => other.kind() != "comma_expression",
            }
    }
}

impl Program<'_> {
    /// Whether an expression is assigned to, or has its address taken.
    pub fn is_written(&self, expression: Node<'_>) -> bool {
        let node = expression.with_parentheses();
        match node.parent_kind() {
            "assignment_expression" => node.field() == "left",
            "update_expression" => true,
            "pointer_expression" => self.before(node.span().start) == "&",
            _ => false,
        }
    }

    pub fn is_ever_written(&self, name: usize) -> bool {
        self.uses(name).filter_map(|token| self.tree.at(token)).any(|node| self.is_written(node))
    }

    /// Whether evaluating these tokens does nothing but give a value.
    pub fn is_pure(&self, within: Span) -> bool {
        within.iter().all(|token| match self.at(token) {
            "(" => !self.follows_name(token) && !matches!(self.before(token), ">" | ")" | "]" | "}"),
            word => !matches!(word, "++" | "--" | "=" | "co_await" | "co_yield" | "new" | "throw" | ";"),
        })
    }

    /// A statement with the pragmas that stand before it.
    pub fn with_pragmas(&self, statement: Span) -> Span {
        let mut start = statement.start;
        while let Some(line) = self.group_before(start).filter(|_| self.before(start) == LINE_END) {
            if self.at(line.start + 1) != "pragma" {
                break;
            }
            start = line.start;
        }
        span(start, statement.end)
    }
}
