//! pyopencl's launches: `program.k(queue, (n,), None, buffer)`.

use crate::passes::python::prelude::*;

/// The queue, and the global and local sizes.
const FIXED_ARGUMENTS: usize = 3;

/// A kernel is compiled on another thread while the script goes on. With `.wait()` the traceback
/// names the launch, and the crash does not race with the script's end.
pub fn wait(p: &Program<'_>, out: &mut Out<'_>) {
    let unwaited = launches(p).filter(|&call| p.parent_kind(call) == "expression_statement");
    let ends = unwaited.map(|call| Span::at(p.span(call).last()));
    out.add(LIKELY, replace_all(ends, ").wait()").credit(p.weight(p.all()) as f32));
}

/// A compiler's crash needs no data, and `None` is a null pointer.
pub fn drop_buffers(p: &Program<'_>, out: &mut Out<'_>) {
    let passed = launches(p).flat_map(|call| arguments(call).into_iter().skip(FIXED_ARGUMENTS - 1));
    for argument in passed.filter(|one| !matches!(one.kind(), "none" | "keyword_argument" | "list_splat")) {
        out.add(EVEN, replace(p.span(argument), "None"));
    }
}

fn launches<'a>(p: &Program<'a>) -> impl Iterator<Item = Node<'a>> {
    p.of_kind(&["call"]).filter(|_| p.find_word("pyopencl").is_some()).filter(|&call| {
        let Some(callee) = field(call, "function") else { return false };
        let is_own = p.bindings(p.span(callee).last()).any(|name| p.before(name) == "def");
        let passed = arguments(call);
        let is_size = |size: &Node<'_>| {
            matches!(size.kind(), "tuple" | "list") || p.code(*size).contains("shape") || p.code(*size).contains("size")
        };
        !is_own
            && !p.is_library_path(callee)
            && passed.get(FIXED_ARGUMENTS - 1).is_some_and(|&local| value_of(local) == local)
            && is_size(&passed[1])
    })
}
