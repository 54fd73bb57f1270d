//! Which class each braced list initializes.

use super::decls::{Decl, DeclKind};
use super::outline::Item;
use super::program::Program;
use super::tree::Node;
use super::types::Type;
use crate::syntax::tokens::Span;

impl Program<'_> {
    /// A class's data members, in the order that a braced list fills them.
    pub fn fields(&self, class: &Item) -> Vec<&Decl> {
        let members = class.body.into_iter().flat_map(|body| self.decls_in(body.inside()));
        members.filter(|decl| decl.kind == DeclKind::Value && !self.mentions(decl.whole, &["static"])).collect()
    }

    /// The braced lists that give values to the fields of a class.
    pub fn initializers_of(&self, class: &Item) -> impl Iterator<Item = Span> + use<'_> {
        let all = self.initializers.get_or_init(|| {
            let lists = self.tree.of_kind("initializer_list").filter(|list| list.span().len() > 2);
            let typed = lists.filter_map(|list| {
                Some((self.initialized_class(&self.initialized_type(list)?)?.span.start, list.span()))
            });
            let mut all: Vec<_> = typed.collect();
            all.sort_unstable();
            all
        });
        let start = class.span.start;
        all[all.partition_point(|&(owner, _)| owner < start)..]
            .iter()
            .take_while(move |&&(owner, _)| owner == start)
            .map(|&(_, list)| list)
    }

    fn initialized_class(&self, of: &Type) -> Option<&Item> {
        let class = self.class_named(of.base.filter(|_| of.is_plain())?).or_else(|| {
            // `typedef struct { … } name;`
            self.items_around(of.base?.start)
                .next()
                .filter(|item| item.body.is_some_and(|body| body.end == of.base.map_or(0, |base| base.end)))
        })?;
        let is_constructor = |member: &Item| {
            member
                .name()
                .zip(class.name())
                .is_some_and(|(name, own)| self.word(name) == self.word(own) && self.before(name) != "~")
        };
        (!self.members(class).any(is_constructor)).then_some(class)
    }

    fn initialized_type(&self, list: Node<'_>) -> Option<Type> {
        let (parent, whole) = (list.parent()?, list.span());
        let position = || parent.children().position(|child| child == list);
        let of = match parent.kind() {
            "compound_literal_expression" => self.type_of(parent)?,
            "assignment_expression" => self.type_of(parent.child("left")?)?,
            "return_statement" => self.declared_type(&self.decls[self.functions_around(whole.start).next()?.decl?])?,
            "argument_list" => {
                let callee =
                    self.functions_named(self.type_name(parent.parent()?.child("function")?.span())?).next()?;
                self.declared_type(self.parameter_decl(*self.parameter_list(callee).get(position()?)?)?)?
            }
            "initializer_list" => {
                let outer = self.initialized_type(parent)?;
                match self.initialized_class(&outer) {
                    Some(class) => self.declared_type(self.fields(class).get(position()?)?)?,
                    None => outer.element()?,
                }
            }
            _ => {
                let declaration = list.inside(&["declaration", "field_declaration"])?.span();
                self.declared_type(self.decls_in(declaration).find(|decl| decl.value == Some(whole))?)?
            }
        };
        Some(self.without_alias(of))
    }
}
