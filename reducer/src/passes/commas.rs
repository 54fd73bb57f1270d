//! Keeps a list well formed, whichever of its elements an edit and its orphans take.

use std::ops::Range;

use crate::syntax::edit::{Edit, Replacement};

pub struct List {
    /// Each with the comma after it, which goes with it. The last may have none.
    pub elements: Vec<(Range<usize>, Range<usize>)>,
    /// What cannot stay once all of them are gone.
    pub holder: Option<Range<usize>>,
}

/// `edit`, without the commas and holders that it would leave over.
pub fn mend(lists: &[List], edit: Edit) -> Edit {
    let is_deleted =
        |range: &Range<usize>| edit.covering(range).is_some_and(|at| edit.replacements()[at].text.is_empty());
    let left_over = lists.iter().filter_map(|list| {
        let (last, last_comma) = list.elements.last().filter(|(last, _)| is_deleted(last))?;
        match list.elements.iter().rfind(|(element, _)| !is_deleted(element)) {
            // With all between them, such as Fortran's `&`.
            Some((_, comma)) => (last_comma.is_empty() && !comma.is_empty()).then_some(comma.start..last.end),
            None => list.holder.clone(),
        }
    });
    let extra = Vec::from_iter(left_over.filter(|range| !edit.covers(range)).map(Replacement::deletion));
    if extra.is_empty() {
        return edit;
    }
    Edit::new(edit.replacements().iter().cloned().chain(extra).collect()).unwrap_or(edit)
}
