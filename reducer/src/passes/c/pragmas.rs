//! `#pragma omp parallel for schedule(static)` → `#pragma omp for`

use super::prelude::*;

pub fn shrink(p: &Program<'_>, out: &mut Out<'_>) {
    let pragmas = p.directives().filter(|line| p.at(line.start + 1) == "pragma");
    for line in pragmas.filter(|line| p.at(line.start + 2) != "GCC" || p.in_focus(line.start)) {
        if p.in_focus(line.start) {
            out.add(EVEN, delete(line));
        }
        // The first word says whose pragma it is.
        for word in p.top_level(span(line.start + 3, line.last())).filter(|&token| p.group(token).is_none()) {
            let arguments = p.group_of("(", word + 1);
            out.add(
                if arguments.is_some() { EVEN } else { SLIM },
                delete(span(word, arguments.map_or(word + 1, |group| group.end))),
            );
        }
    }
}
