//! Where the bug is a wrong value, tolerances and the masks of kernels stay. Without the first, any rounding would
//! look like the bug. Without the second, a kernel may get the same values from memory that is not its own.

use std::ops::Range;

use super::prelude::*;
use super::proposal::{Effect, Proposal};

const TOLERANCES: [&str; 9] = ["rtol", "atol", "abs_tol", "rel_tol", "abs", "rel", "decimal", "places", "delta"];
/// Triton's, by the number of arguments before the mask.
pub const ACCESSES: [&str; 2] = ["load", "store"];
const ORDERS: [&str; 4] = ["<", "<=", ">", ">="];
const LARGEST_TOLERANCE: f64 = 0.1;

/// Text that only an edit which takes its owner away may touch.
pub struct Limit {
    text: Range<usize>,
    owner: Range<usize>,
}

impl Limit {
    fn new(p: &Tokens<'_>, text: Span, owner: Span) -> Self {
        Self { text: p.bytes(text), owner: p.bytes(owner) }
    }

    pub fn forbids(&self, proposal: &Proposal) -> bool {
        let keeps_values = match proposal.key.pass {
            "keywords" | "literals" => false,
            "used-parameters" => true,
            // The others that move code write the same values elsewhere.
            _ => matches!(proposal.effect, Effect::Cosmetic | Effect::Moves),
        };
        !keeps_values && proposal.edit.touches(&self.text) && !proposal.edit.covers(&self.owner)
    }
}

/// What a language's parser has found.
#[derive(Default)]
pub struct Shapes {
    /// The two operands of each binary operator.
    pub operations: Vec<[Span; 2]>,
    /// The last token of each callee, and its arguments.
    pub calls: Vec<(usize, Vec<Span>)>,
}

/// `rtol=1e-3`, the `> 1e-5` of `fabs(a - b) > 1e-5`, and the numbers that reach such a place through a name.
pub fn tolerances(p: &Tokens<'_>, shapes: &Shapes) -> Vec<Limit> {
    let arguments = || shapes.calls.iter().flat_map(|(name, all)| all.iter().map(|&one| (one, Span::at(*name))));
    let is_bare_number = |one: Span| one.len() == 1 && is_small(p, one.start);
    let mut found = Vec::from_iter(arguments().filter(|&(one, callee)| {
        let is_check = regex::regex!("(?i)close|near|approx").is_match(p.at(callee.start));
        (TOLERANCES.contains(&p.at(one.start)) && p.at(one.start + 1) == "=") || (is_check && is_bare_number(one))
    }));
    for &[left, right] in shapes.operations.iter().filter(|[left, _]| ORDERS.contains(&p.at(left.end))) {
        let is_named =
            |token| p.is_name(token) && regex::regex!("(?i)tol(\\b|_|er)|eps(\\b|_|il)").is_match(p.at(token));
        let is_bound = |side: Span| side.iter().any(|token| is_small(p, token) || is_named(token));
        let is_distance =
            |side: Span| side.iter().any(|token| regex::regex!("^(f?abs[fl]?|norm)$").is_match(p.at(token)));
        if is_bound(right) || (is_distance(left) && !is_bound(left)) {
            found.push((span(left.end, right.end), span(left.start, right.end)));
        } else if is_bound(left) || is_distance(right) {
            found.push((span(left.start, right.start), span(left.start, right.end)));
        }
    }
    let is_variable = |&token: &usize| p.is_name(token) && !["=", "("].contains(&p.at(token + 1));
    let names = found.iter().flat_map(|(text, _)| text.iter().filter(is_variable)).map(|token| p.word(token));
    let names: rustc_hash::FxHashSet<_> = names.collect();
    for name in p.all().iter().filter(|&token| names.contains(&p.word(token))) {
        let value = name + 1 + usize::from(p.at(name + 1) == "=");
        found.extend((p.kind(value) == TokenKind::Number).then(|| (span(name + 1, value + 1), Span::at(name))));
    }
    // Such a name may be a parameter.
    found.extend(arguments().filter(|&(one, _)| !names.is_empty() && is_bare_number(one)));
    found.into_iter().map(|(text, owner)| Limit::new(p, text, owner)).collect()
}

fn is_small(p: &Tokens<'_>, token: usize) -> bool {
    let number = p.at(token).trim_end_matches(['f', 'F', 'l', 'L']).parse::<f64>();
    number.is_ok_and(|number| number > 0.0 && number <= LARGEST_TOLERANCE)
}

/// The mask of each `tl.load` and `tl.store`, and each comparison in `kernels` that a mask may be made of.
pub fn masks(p: &Tokens<'_>, shapes: &Shapes, kernels: &[Span]) -> Vec<Limit> {
    let mut found = Vec::new();
    for (name, arguments) in shapes.calls.iter().filter(|(name, _)| is_in(kernels, *name)) {
        let Some(position) = ACCESSES.iter().position(|access| *access == p.at(*name)) else { continue };
        found.extend(arguments.iter().skip(position + 1).map(|&argument| Limit::new(p, argument, Span::at(*name))));
    }
    for &[left, right] in shapes.operations.iter().filter(|[left, _]| is_in(kernels, left.start)) {
        let whole = span(left.start, right.end);
        if ORDERS.contains(&p.at(left.end)) || p.at(left.end) == "&" {
            // With the token before it, which stays if the comparison only makes way for something else.
            found.push(Limit::new(p, whole, span(whole.start - 1, whole.end)));
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use crate::oracle::WRONG_ANSWER;
    use crate::passes::testing::results;

    /// Checks that `pass` can take `part` away and leave `rest` after a crash, but not after a wrong value.
    #[track_caller]
    fn stays(pass: &str, file: (&str, &str), part: &str, rest: &str) {
        let goes = |output| results(pass, &[file], output).iter().any(|it| it.contains(rest) && !it.contains(part));
        assert!(goes(""), "no edit to forbid");
        assert!(!goes(str::from_utf8(WRONG_ANSWER).unwrap()));
    }

    #[test]
    fn tolerances_stay() {
        let script = ("a.py", "print(m.allclose(a, b, atol=1e-3))\n");
        stays("list-elements", script, "1e-3", "allclose");
        stays("keywords", script, "atol", "allclose");
        stays("constants", ("a.py", "limit = 2e-3\nprint(abs(a - b) < limit)\n"), "2e-3", "< limit");
        let program = ("a.c", "double fabs(double), a, b; int main() { return fabs(a - b) > 1e-5; }");
        stays("operands", program, "1e-5", "fabs(a - b)");
    }

    #[test]
    fn masks_stay() {
        let kernel = ("a.py", "@t.jit\ndef k(p, n):\n  i = t.arange(0, 4)\n  m = i < n\n  t.store(p + i, 2, mask=m)\n");
        stays("list-elements", kernel, "mask", "store");
        stays("constants", kernel, "i < n", "mask=m");
    }
}
