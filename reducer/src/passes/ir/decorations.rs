//! Drops attributes, flags, locations and metadata: all at once, each kind, and at last each one.
//!
//! `%a = load volatile i32, ptr %p, align 4, !dbg !7` → `%a = load i32, ptr %p`

use std::collections::BTreeMap;

use super::prelude::*;
use crate::passes::text::delete_elements;

/// In a module of up to this many tokens, each decoration gets a try of its own.
const SMALL: usize = 400;
const DEBUG_INFO: &str = "!dbg";

/// The words of LLVM that an instruction or a global cannot do without. Any other is taken for an
/// attribute, so that those of later versions need no list.
#[rustfmt::skip]
const STRUCTURE: &[&str] = &[
    "to", "label", "unwind", "within", "from", "caller", "catch", "cleanup", "filter", "metadata", "asm", "c", "x",
    "global", "constant", "external", "alias", "ifunc", "null", "undef", "poison", "none", "true", "false",
    "zeroinitializer", "splat", "unordered", "monotonic", "acquire", "release", "acq_rel", "seq_cst", "atomic",
    "getelementptr", "bitcast", "addrspacecast", "ptrtoint", "inttoptr", "blockaddress", "trunc", "add", "sub",
    "mul", "xor", "call", "personality", "immarg", "elementtype", "appending", "...",
];
/// These often decide what a back end does, or whether the module is valid.
#[rustfmt::skip]
const WEIGHTY: &[&str] = &[
    "addrspace", "volatile", "syncscope", "byval", "thread_local", "\"target-cpu\"", "\"target-features\"",
    "private", "personality", "{}", "step",
];

pub fn strip(m: &Module<'_>, out: &mut Out<'_>) {
    let mut kinds: BTreeMap<&str, Vec<Span>> = BTreeMap::new();
    let mut note = |kind, tokens| kinds.entry(kind).or_default().push(tokens);
    match m.flavour {
        Llvm => m.ops.iter().for_each(|op| find_in_llvm(m, op, &mut note)),
        Mlir => find_in_mlir(m, &mut note),
    }
    // An attribute of MLIR without a dialect in its name is part of its operation.
    let is_inherent =
        |kind: &str| m.flavour == Mlir && !kind.contains('.') && !matches!(kind, "loc" | "fastmath" | "overflow");
    let is_weighty = |kind: &str| WEIGHTY.contains(&kind) || kind.ends_with("_kernel") || is_inherent(kind);
    let light = kinds.iter().filter(|(kind, _)| !is_weighty(kind)).flat_map(|(_, found)| found.iter().copied());
    // Reversed, so that its `Key` differs from those of the smaller edits.
    out.add(LIKELY, delete_all(light.rev()));
    for (kind, found) in kinds {
        let chance = match kind {
            _ if WEIGHTY.contains(&kind) => EVEN,
            _ if is_weighty(kind) => SLIM,
            _ => LIKELY,
        };
        out.add(chance, delete_all(found.iter().copied()));
        for &one in found.iter().rev().filter(|_| found.len() > 1 && m.all().len() <= SMALL) {
            out.add(POOR, delete(one).delete(Span::at(one.last())));
        }
    }
}

/// For the lists of metadata, and those whose meaning only a dialect knows.
pub fn shorten_lists(m: &Module<'_>, out: &mut Out<'_>) {
    let is_open = |list: &Span| match (m.flavour, m.op_at(list.start)) {
        (Llvm, Some(op)) => {
            m.at(op.span.start).starts_with('!')
                || m.group_before(list.start.saturating_sub(1)).is_some() && m.before(list.start).starts_with('@')
        }
        (Mlir, Some(op)) => {
            m.at(list.start) != "{"
                && m.parameters(op).is_none()
                && m.shape(span(list.start.saturating_sub(1), list.end)).is_none()
        }
        (_, None) => false,
    };
    delete_elements(m, m.all().iter().filter_map(|token| m.group(token)).filter(is_open), RARE, out);
}

fn find_in_llvm<'m>(m: &'m Module<'_>, op: &Op, note: &mut impl FnMut(&'m str, Span)) {
    let (first, header) = (m.at(op.span.start), m.header(op));
    let calls_debug = || m.name_of(op) == "call" && m.top_level(header).any(|at| m.at(at).starts_with("@llvm.dbg."));
    if first.starts_with("#dbg_") || first == "!llvm.dbg.cu" || calls_debug() {
        return note(DEBUG_INFO, op.span);
    }
    let start = match m.name_of(op) {
        _ if first.starts_with(['!', '$']) || matches!(first, "target" | "source_filename" | "module") => return,
        "type" => return,
        _ if first.starts_with('@') => op.name,
        // The predicate or the operation is the word before the type.
        "icmp" | "fcmp" | "atomicrmw" => m.first_type(m.operands(op)).map_or(header.end, |of| {
            (op.name + 1..of.start - 1).for_each(|flag| note(m.at(flag), Span::at(flag)));
            of.start
        }),
        _ => op.name + 1,
    };
    if m.before(op.name).ends_with("tail") && op.name > op.span.start {
        note("tail", Span::at(op.name - 1));
    }
    let mut token = start;
    while token < header.end {
        let Some(end) = decoration_end(m, token, first == "attributes") else {
            token += 1;
            continue;
        };
        let has_comma = m.before(token) == "," && (end == header.end || m.at(end) == ",");
        let kind = if m.at(token).starts_with('#') { "#" } else { m.at(token) };
        note(kind, span(token - usize::from(has_comma), end));
        token = end;
    }
}

fn decoration_end(m: &Module<'_>, token: usize, is_group: bool) -> Option<usize> {
    let (word, next) = (m.at(token), token + 1);
    match m.kind(token) {
        TokenKind::Name if word.starts_with('#') => (!is_group).then_some(next),
        TokenKind::Name if word.starts_with('!') && m.def(token).is_none() && m.at(next).starts_with('!') => {
            Some(if m.at(next) == "!" { m.skip(next + 1) } else { next + 1 })
        }
        TokenKind::Text if m.at(next) == "=" => Some(next + 2),
        TokenKind::Text if is_group => Some(next),
        TokenKind::Keyword if word == "personality" => {
            Some(m.type_at(next)?.end).map(|at| match m.group_of("(", at + 1) {
                Some(operands) if m.kind(at) == TokenKind::Keyword => operands.end,
                _ => at + 1,
            })
        }
        TokenKind::Keyword if STRUCTURE.contains(&word) || word == "vscale" || m.type_at(token).is_some() => None,
        TokenKind::Keyword if matches!(word, "align" | "section" | "partition" | "gc" | "cc") => Some(next + 1),
        TokenKind::Keyword if m.at(next) == "=" => Some(next + 2),
        TokenKind::Keyword => {
            Some(m.group_of("(", next).filter(|_| m.is_attached(next)).map_or(next, |group| group.end))
        }
        _ => None,
    }
}

fn find_in_mlir<'m>(m: &'m Module<'_>, note: &mut impl FnMut(&'m str, Span)) {
    let is_region = |braces: Span| m.regions.binary_search_by_key(&braces.start, |region| region.span.start).is_ok();
    for token in m.all().iter() {
        let after = |bracket: &str| m.group_of(bracket, token + 1).map(|group| span(token, group.end));
        let found = match m.at(token) {
            "loc" if m.before(token) != "=" => after("("),
            "fastmath" | "overflow" => after("<"),
            "private" | "public" | "nested" if m.at(token + 1).starts_with('@') => {
                m.op_at(token).filter(|op| !op.regions.is_empty()).map(|_| Span::at(token))
            }
            "step" if m.kind(token + 1) == TokenKind::Number => Some(span(token, token + 2)),
            "{" => {
                let Some(braces) = m.group(token).filter(|&braces| !is_region(braces)) else { continue };
                // Properties, in `<{}>`, are part of the operation.
                if m.before(token) != "<" {
                    let is_discardable = m.elements(braces).iter().all(|entry| m.at(entry.start).contains('.'));
                    note(
                        if is_discardable { "{}" } else { "inherent" },
                        span(token - usize::from(m.before(token) == "attributes"), braces.end),
                    );
                }
                let entries = m.elements(braces);
                for (position, entry) in entries.iter().enumerate().filter(|_| entries.len() > 1) {
                    let with_comma = Draft::default().delete_element(&entries, position).changes;
                    with_comma.into_iter().for_each(|(tokens, _)| note(m.at(entry.start), tokens));
                }
                None
            }
            _ => None,
        };
        found.into_iter().for_each(|tokens| note(m.at(token), tokens));
    }
}
