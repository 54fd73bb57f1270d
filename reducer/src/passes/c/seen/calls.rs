//! A `main` that only calls one function, with the arguments that it had, and prints what comes of that.

use std::ops::Range;

use super::{Change, initializer};
use crate::passes::c::answers::{is_print, printing, set_in, typed};
use crate::passes::c::prelude::*;
use crate::syntax::edit::Replacement;

pub const MOST_PARTS: usize = 8;
/// These stand for the call, and for its number in a name.
const CALL: &str = "\u{1}";
const NUMBER: &str = "\u{2}";

pub struct LoneCall {
    /// For each parameter: a global's declaration, its name, and whether it is an array.
    inputs: Vec<(String, String, bool)>,
    /// The statements for one call.
    statements: String,
    main_start: usize,
    main_body: Range<usize>,
}

impl LoneCall {
    /// With the text that reports the arguments. `None` unless all are numbers, or arrays of them with a known size.
    pub fn of(p: &Program<'_>, function: &Function) -> Option<(Self, String)> {
        let main =
            p.functions.iter().find(|it| it.body.is_some() && it.name.is_some_and(|name| p.at(name) == "main"))?;
        let body = p.tree.spanning(function.body?).filter(|_| function.whole.end <= main.whole.start)?;
        let (mut inputs, mut parts, mut shown) = (Vec::new(), Vec::new(), String::new());
        for written in p.parameter_list(function) {
            let decl = p.parameter_decl(written)?;
            let (own, of) = (decl.name?, p.declared_type(decl)?);
            let element = Type { bounds: Vec::new(), ..of.clone() };
            let is_sized = |bound: &Span| bound.len() > 2 && bound.iter().all(|token| p.local(token).is_none());
            if of.pointers > 0 || p.is_scalar(&element) == Some(false) || !of.bounds.iter().all(is_sized) {
                return None;
            }
            let (name, first) = (p.fresh_name(&format!("{}_", p.at(own))) + NUMBER, "[0]".repeat(of.bounds.len()));
            parts.push(format!("PITH_PART({}{first}, sizeof({}))", p.at(own), p.declare(&of, "")));
            if is_filled(p, own) {
                let (pointer, size) = (p.declare(&element, "*"), format!("sizeof {name} / sizeof {name}{first}"));
                let print = printing(p, [(format!("(({pointer}){name})[i]"), element)])?;
                shown += &format!("for (unsigned i = 0; i < {size}; i++) {print}\n");
            }
            inputs.push((p.declare(&of, &name), name, !of.bounds.is_empty()));
        }
        let globals = set_in(p, body).into_iter().filter(|&name| p.decls_of(name).all(|it| it.place == Place::Global));
        shown.extend(printing(p, globals.filter_map(|name| typed(p, name))));
        let returned = printing(p, [(CALL.into(), p.declared_type(&p.decls[function.decl?])?)]);
        let is_seen = returned.is_some() || !shown.is_empty() || body.descendants().any(|node| is_print(p, node));
        let call = format!("{}({})", p.at(function.name?), Vec::from_iter(inputs.iter().map(|it| &*it.1)).join(", "));
        let replay = Self {
            statements: returned.unwrap_or(format!("{CALL};")).replace(CALL, &call) + "\n" + &shown,
            inputs,
            main_start: p.bytes(main.whole).start,
            main_body: p.bytes(main.body?.inside()),
        };
        let report = match parts.is_empty() {
            true => "pith_truth(#, 1);".into(),
            false => format!("PITH_SEE(#, {});", parts.join(", ")),
        };
        (is_seen && parts.len() <= MOST_PARTS).then_some((replay, report))
    }

    /// As globals, the arguments stay unknown to the optimizer.
    pub fn with(&self, calls: &[Vec<Vec<String>>]) -> Change {
        let (mut globals, mut body) = (String::new(), String::new());
        for (call, number) in calls.iter().zip(1..) {
            let numbered = |text: &str| text.replace(NUMBER, &number.to_string());
            for ((declaration, _, is_array), value) in self.inputs.iter().zip(call) {
                globals += &format!("{} = {};\n", numbered(declaration), initializer(value, *is_array));
            }
            body += &numbered(&self.statements);
        }
        let changes = [(self.main_start..self.main_start, globals), (self.main_body.clone(), body)];
        changes
            .into_iter()
            .filter(|(_, text)| !text.is_empty())
            .map(|(range, text)| Replacement { range, text })
            .collect()
    }
}

/// Whether an element of this array is assigned to.
fn is_filled(p: &Program<'_>, array: usize) -> bool {
    p.uses(array).filter_map(|token| p.tree.at(token)).any(|name| {
        let indexed = name.and_ancestors().skip(1).take_while(|node| node.kind() == "subscript_expression");
        indexed.last().is_some_and(|element| p.is_written(element))
    })
}
