//! A back end mostly crashes on one thing that it cannot lower. This writes each unusual thing as a program of its own:
//! `… u128 wide = (u128)a * b % m; …` → `void f(__int128 *a) { a[0] = a[1] % a[2]; }`

use rustc_hash::FxHashSet;

use super::headers::file_tokens;
use super::prelude::*;
use super::reroot::kernel_mark;

/// Each costs a run, though a quick one.
const MOST_PROGRAMS: usize = 8;
/// In the names of built-in functions.
const SELDOM_LOWERED: [&str; 3] = ["atomic", "__sync_", "alloca"];
const RARE_TYPES: [&str; 7] = ["__int128", "__int128_t", "__uint128_t", "_Float16", "__fp16", "__bf16", "__float128"];

pub fn write_alone(p: &Program<'_>, out: &mut Out<'_>) {
    let files = file_tokens(p);
    let Some(main) = p.sources.files.iter().position(|file| file.in_command).filter(|_| !p.clues.is_from_running)
    else {
        return;
    };
    let program = |node: Node<'_>| Some((node.span(), function_for(p, node)?, chance(p, node)));
    let (mut found, mut seen) = (Vec::from_iter(p.tree.nodes().filter_map(program)), FxHashSet::default());
    // Code that is never compiled may have another bug with the same message.
    let unneeded = Vec::from_iter(out.graph.unneeded().map(|unit| out.graph.units[unit].bytes.clone()));
    let conditional = conditional_parts(p);
    found.retain(|(origin, ..)| {
        !is_in(&conditional, origin.start) && !unneeded.iter().any(|unit| unit.contains(&p.bytes(*origin).start))
    });
    found.sort_by(|(.., a), (.., b)| b.total_cmp(a));
    found.retain(|(_, function, _)| seen.insert(function.clone()));
    // At most one of them is the cause.
    for ((origin, function, chance), rank) in found.into_iter().zip(1..=MOST_PROGRAMS) {
        let others = files.iter().copied().filter(|&file| file != files[main]);
        // The first deletion tells the proposals apart.
        let draft = delete(origin).replace(files[main], head(p) + &function).delete_all(others);
        out.add(chance / rank as f32, draft);
    }
}

/// From each outermost `#if` to its `#endif`. An `#ifndef` at the top is taken for an include guard.
fn conditional_parts(p: &Program<'_>) -> Vec<Span> {
    let (mut open, mut parts) = (Vec::new(), Vec::new());
    for line in p.directives() {
        match p.at(line.start + 1) {
            "ifndef" if open.is_empty() && p.at(line.end + 1) == "define" => {}
            "if" | "ifdef" | "ifndef" => open.push(line.start),
            "endif" => parts.extend(open.pop().filter(|_| open.is_empty()).map(|start| span(start, line.end))),
            _ => {}
        }
    }
    parts
}

fn chance(p: &Program<'_>, node: Node<'_>) -> f32 {
    let whole = node.span();
    match node.kind() {
        _ if p.is_hot(p.top_item(whole.start).map_or(whole, |item| item.span)) => EVEN,
        "call_expression" if !SELDOM_LOWERED.iter().any(|part| p.at(whole.start).contains(part)) => RARE,
        _ => POOR,
    }
}

/// Device code that no kernel calls may never reach the back end.
fn head(p: &Program<'_>) -> String {
    let is_own_macro =
        ["__global__", "__device__"].iter().flat_map(|it| p.spelled(it)).any(|it| p.before(it) == "define");
    match kernel_mark(p) {
        _ if is_own_macro => "__attribute__((global)) ".into(),
        Some(mark) => format!("{} ", p.text(mark)),
        None if p.spelled("__device__").next().is_some() => "__global__ ".into(),
        None => String::new(),
    }
}

fn function_for(p: &Program<'_>, node: Node<'_>) -> Option<String> {
    let (whole, mut values) = (node.span(), Values { p, arrays: Vec::new() });
    let body = match node.kind() {
        "gnu_asm_expression" => values.assembly(whole),
        "call_expression" if is_built_in(p, node.child("function")?.span()) => values.call(node)?,
        "binary_expression" | "assignment_expression" => {
            let rare = node.operands().find_map(|operand| plain_type(p, operand).filter(|name| is_rare(name)))?;
            let sign = p.at(node.child("left")?.span().end).trim_end_matches('=');
            let sign = Some(sign).filter(|sign| ["*", "/", "%", "+", "<<", ">>"].contains(sign))?;
            format!("{} = {} {sign} {}", values.next(&rare), values.next(&rare), values.next(&rare))
        }
        "cast_expression" => {
            let types = [plain_type(p, node)?, plain_type(p, node.child("value")?)?];
            let [to, from] = Some(types).filter(|types| types.iter().any(|name| is_rare(name)))?;
            format!("{} = {}", values.next(&to), values.next(&from))
        }
        _ if whole.len() == 1 && is_rare(p.at(whole.start)) => {
            return Some(format!("void f({} a) {{}}", p.text(whole)));
        }
        _ => return None,
    };
    let space = if p.dialect.opencl { "global " } else { "" };
    let parameters = values.arrays.iter().zip('a'..).map(|((of, _), name)| format!("{space}{of} *{name}"));
    Some(format!("void f({}) {{ {body}; }}", Vec::from_iter(parameters).join(", ")))
}

fn is_rare(written: &str) -> bool {
    written == "long double" || written.split(' ').any(|word| RARE_TYPES.contains(&word))
}

fn is_built_in(p: &Program<'_>, callee: Span) -> bool {
    callee.len() == 1 && p.at(callee.start).starts_with("__") && p.items_of(callee.start).len() == 0
}

/// The type of a value, or of what it points at, if that needs no declaration.
fn plain_type(p: &Program<'_>, value: Node<'_>) -> Option<String> {
    let base = p.without_alias(p.type_of(value)?).base?;
    base.iter().all(|token| p.kind(token) == TokenKind::Type && p.at(token) != "void").then(|| p.text(base).into())
}

/// Hands out values that the optimizer knows nothing of: the elements of one parameter for each type.
struct Values<'a, 'b> {
    p: &'a Program<'b>,
    /// Each type, and how many of its elements are taken.
    arrays: Vec<(String, usize)>,
}

impl Values<'_, '_> {
    fn next(&mut self, of: &str) -> String {
        let at = self.arrays.iter().position(|(other, _)| other == of).unwrap_or(self.arrays.len());
        if at == self.arrays.len() {
            self.arrays.push((of.into(), 0));
        }
        self.arrays[at].1 += 1;
        format!("{}[{}]", ('a'..).nth(at).unwrap_or('a'), self.arrays[at].1 - 1)
    }

    /// The last letter of an operand's constraint tells its type.
    fn assembly(&mut self, whole: Span) -> String {
        let (p, mut draft) = (self.p, Draft::default());
        for constraint in whole.iter().filter(|&token| p.kind(token) == TokenKind::Text) {
            let Some(operand) = p.group_of("(", constraint + 1) else { continue };
            let value = match p.at(constraint).trim_end_matches('"').chars().next_back() {
                Some('n' | 'i') => "1".into(),
                Some('l') => self.next("long"),
                Some('h') => self.next("short"),
                Some('f') => self.next("float"),
                Some('d') => self.next("double"),
                _ => self.next("int"),
            };
            draft = draft.replace(operand.inside(), value);
        }
        draft.render(p, whole)
    }

    fn call(&mut self, call: Node<'_>) -> Option<String> {
        let (p, mut draft) = (self.p, Draft::default());
        let is_variable = |token: usize| p.is_name(token) && !p.at(token).starts_with("__");
        for argument in call.child("arguments")?.children().filter(|it| it.span().iter().any(is_variable)) {
            let is_address = p.at(argument.span().start) == "&"
                || p.type_of(argument).is_some_and(|of| !p.without_alias(of).is_plain());
            let value = self.next(&plain_type(p, argument).unwrap_or("int".into()));
            draft = draft.replace(argument.span(), if is_address { format!("&{value}") } else { value });
        }
        let text = draft.render(p, call.span());
        let is_statement = call.parent_kind() == "expression_statement";
        Some(if is_statement { text } else { format!("{} = (long){text}", self.next("long")) })
    }
}
