//! C++'s standard library, whose headers take most of the time of a small build.

use std::collections::BTreeMap;

use crate::passes::prelude::*;
use crate::syntax::c::decls::{Decl, Place};
use crate::syntax::c::program::Program;
use crate::syntax::c::tree::Node;

const SMART_POINTERS: [&str; 3] = ["unique_ptr", "shared_ptr", "weak_ptr"];
const MAKERS: [&str; 2] = ["make_unique", "make_shared"];
const SEQUENCES: [&str; 9] = ["vector", "list", "deque", "array", "span", "queue", "stack", "set", "unordered_set"];
const ADDERS: [&str; 7] = ["push_back", "push_front", "push", "emplace_back", "emplace_front", "emplace", "insert"];

/// A template of the library, with its arguments.
#[derive(Clone, Copy)]
pub(super) struct Instance {
    pub whole: Span,
    pub first: Span,
}

/// By the text of their first argument.
pub(super) fn instances(p: &Program<'_>, names: &[&str]) -> BTreeMap<String, Vec<Instance>> {
    let mut all = BTreeMap::<_, Vec<_>>::new();
    for name in names.iter().flat_map(|name| p.spelled(name)) {
        let Some(arguments) = p.template_arguments(name).filter(|_| p.items_of(name).len() == 0) else { continue };
        if let Some(&first) = p.elements(arguments).first() {
            let instance = Instance { whole: span(p.qualified(name).start, arguments.end), first };
            all.entry(p.text(first).replace(' ', "")).or_default().push(instance);
        }
    }
    all
}

/// `std::unique_ptr<B> b = std::make_unique<D>(1); f(b.get());` → `B* b = new D(1); f(b);`
pub fn plain_pointers(p: &Program<'_>, out: &mut Out<'_>) {
    let (pointers, makers) = (instances(p, &SMART_POINTERS), instances(p, &MAKERS));
    let convert = |is_chosen: &dyn Fn(&str) -> bool| {
        let mut draft = Draft::default();
        for it in pointers.iter().filter(|(pointee, _)| is_chosen(pointee)).flat_map(|(_, all)| all) {
            draft = draft.delete(span(it.whole.start, it.first.start)).replace(span(it.first.end, it.whole.end), "*");
        }
        // One that no pointer is declared for makes a derived class.
        for it in makers.iter().filter(|(made, _)| is_chosen(made) || !pointers.contains_key(*made)).flat_map(|it| it.1)
        {
            draft =
                draft.replace(span(it.whole.start, it.first.start), "new ").delete(span(it.first.end, it.whole.end));
        }
        draft
    };
    let calls = |method: &str| {
        let names = p.spelled(method).filter(|&name| matches!(p.before(name), "." | "->") && p.at(name + 2) == ")");
        Vec::from_iter(names.filter_map(|name| Some((p.tree.at(name)?.inside(&["call_expression"])?.span(), name))))
    };
    let without_methods = |mut draft: Draft| {
        for (call, name) in calls("get") {
            draft = draft.delete(span(name - 1, call.end));
            if p.before(name) == "->" {
                draft = draft.insert(call.start, "*");
            }
        }
        let reset = |draft: Draft, (call, name): (Span, usize)| {
            draft.insert(call.start, "delete ").delete(span(name - 1, call.end))
        };
        calls("reset").into_iter().fold(draft, reset)
    };
    if !pointers.is_empty() || !makers.is_empty() {
        out.add(POOR, without_methods(convert(&|_| true)).credit(FREES_A_BLOCK));
    }
    for pointee in pointers.keys().filter(|_| pointers.len() > 1) {
        out.add(EVEN, convert(&|other| other == pointee).credit(FREES_A_LINE));
    }
}

/// `f(std::move(a))` → `f(a)`
pub fn drop_moves(p: &Program<'_>, out: &mut Out<'_>) {
    for name in ["move", "forward"].iter().flat_map(|name| p.spelled(name)).filter(|&name| p.before(name) == "::") {
        let arguments = p.group_of("(", p.template_arguments(name).map_or(name + 1, |list| list.end));
        if let Some(arguments) = arguments.filter(|&list| p.elements(list).len() == 1 && p.items_of(name).len() == 0) {
            out.add(GOOD, hoist(span(p.qualified(name).start, arguments.end), arguments.inside()));
        }
    }
}

/// `std::vector<A> v; v.push_back(a); f(v[0]);` → `A v; v = a; f(v);`, or an array with a place for each `push_back`.
pub fn plain_values(p: &Program<'_>, out: &mut Out<'_>) {
    for alike in instances(p, &SEQUENCES).values() {
        let is_container = |decl: &&Decl| alike.iter().any(|it| decl.written_type == Some(it.whole));
        let decls = Vec::from_iter(p.decls.iter().filter(is_container).filter(|decl| decl.is_variable()));
        let mut uses = Vec::from_iter(decls.iter().filter_map(|decl| decl.name).flat_map(|name| p.uses(name)));
        uses.sort_unstable();
        uses.dedup();
        let added = uses.iter().filter(|&&name| p.at(name + 1) == "." && ADDERS.contains(&p.at(name + 2))).count();
        let element = p.text(alike[0].first);
        let types = alike.iter().fold(Draft::default(), |draft, it| draft.hoist(it.whole, it.first));
        for length in [None].into_iter().chain((added > 1).then_some(Some(added))) {
            let mut plain =
                Plain { p, length, next: 0, is_pointer: element.ends_with('*') || element.contains("_ptr") };
            let draft = decls.iter().fold(types.clone(), |draft, decl| plain.declare(draft, decl));
            let rewrite = |draft: Draft, &name: &usize| match draft.takes(name) {
                true => Some(draft),
                false => plain.rewrite(draft, name),
            };
            if let Some(draft) = uses.iter().try_fold(draft, rewrite) {
                out.add(if added > 1 && length.is_none() { SLIM } else { EVEN }, draft.credit(FREES_A_LINE));
            }
        }
    }
}

/// What a container becomes: an array of this `length`, or else its one element.
struct Plain<'p> {
    p: &'p Program<'p>,
    length: Option<usize>,
    /// The place of the next element that is added.
    next: usize,
    is_pointer: bool,
}

impl Plain<'_> {
    fn declare(&self, draft: Draft, decl: &Decl) -> Draft {
        let (p, Some(name)) = (self.p, decl.name) else { return draft };
        // What is in round brackets is a size.
        let size = p.group_of("(", name + 1).unwrap_or(span(name + 1, name + 1));
        let is_unset = decl.place != Place::Parameter && (!size.is_empty() || p.at(name + 1) == ";");
        let value = if is_unset { "{}" } else { "" };
        match self.length {
            Some(length) if decl.place == Place::Parameter => {
                draft.replace(decl.declarator, format!("(&{})[{length}]", p.at(name)))
            }
            Some(length) => draft.replace(span(name, size.end), format!("{}[{length}]{value}", p.at(name))),
            None => draft.replace(span(name, size.end), format!("{}{value}", p.at(name))),
        }
    }

    /// `None` for a method that has no plain form.
    fn rewrite(&mut self, draft: Draft, name: usize) -> Option<Draft> {
        let p = self.p;
        let container = p.tree.at(name)?.and_ancestors().take_while(|node| node.span().end == name + 1).last()?;
        match p.at(name + 1) {
            "." => self.call(draft, container.span(), p.group_of("(", name + 3)?),
            "[" if self.length.is_none() => Some(draft.delete(p.group(name + 1)?)),
            ")" if self.length.is_none() && container.field() == "right" => {
                Some(draft.and(self.one_turn(container).unwrap_or_default()))
            }
            _ => Some(draft),
        }
    }

    fn call(&mut self, draft: Draft, container: Span, arguments: Span) -> Option<Draft> {
        let (p, method) = (self.p, self.p.at(container.end + 1));
        let (call, length) = (span(container.end, arguments.end), self.length.unwrap_or(1));
        let at = |index: &dyn std::fmt::Display| self.length.map_or(String::new(), |_| format!("[{index}]"));
        let constant = |value: usize| replace(span(container.start, arguments.end), value.to_string());
        let address = |index: usize| replace(call, format!("{} + {index})", at(&0))).insert(container.start, "(&");
        Some(draft.and(match method {
            _ if ADDERS.contains(&method) => {
                self.next += 1;
                let values = p.elements(arguments);
                let (open, close) = if values.len() == 1 || method == "insert" { ("", "") } else { ("{", "}") };
                let start = values.last().filter(|_| method == "insert").map_or(arguments.start + 1, |it| it.start);
                // What comes back from `insert` points at the new element.
                let (address, end) = if p.at(call.end) == "->" { ("(&(", "))") } else { ("", "") };
                replace(span(call.start, start), format!("{} = {open}", at(&(self.next - 1))))
                    .replace(Span::at(arguments.last()), format!("{close}{end}"))
                    .insert(container.start, address)
            }
            "front" => replace(call, at(&0)),
            "back" | "top" => replace(call, at(&(length - 1))),
            "at" => replace(call, at(&p.text(arguments.inside()))),
            "begin" | "data" => address(0),
            "end" => address(length),
            "size" => constant(length),
            "empty" | "reserve" | "resize" => constant(0),
            "erase" | "remove" | "remove_if" => replace(call, format!("{} = {{}}", at(&0))),
            "clear" | "pop" | "pop_back" | "pop_front" => replace(call, format!("{} = {{}}", at(&(length - 1)))),
            _ => return None,
        }))
    }

    /// `for (A a : v) f(a);` → `{ A a = v; f(a); }`. A null pointer stands for an empty container.
    fn one_turn(&self, container: Node<'_>) -> Option<Draft> {
        let whole = container.parent().filter(|parent| parent.kind() == "for_range_loop")?.span();
        let (colon, close) = (Span::at(container.span().start - 1), Span::at(container.span().end));
        Some(match self.is_pointer {
            true => replace(Span::at(whole.start), "if").replace(colon, "="),
            false => replace(span(whole.start, whole.start + 2), "{")
                .replace(colon, "=")
                .replace(close, ";")
                .insert(whole.end, "}"),
        })
    }
}
