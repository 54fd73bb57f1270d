//! Compiled modules that an earlier build left behind. gfortran reads one before it writes it anew, and a repro that
//! kept it would lose the module's source.

use bstr::ByteSlice;

use crate::case::{Case, File, Role};
use crate::engine::observe::Observer;
use crate::error::Error;

/// Drops those that the sources of `case` define, if the bug shows without them.
pub fn drop_stale_modules(observer: &Observer<'_>, case: &mut Case) -> Result<(), Error> {
    let definition = regex::bytes::regex!(r"(?im-u)^[ \t]*(?:export +)?module[ \t]+(\w+)");
    let is_stale = |file: &File| {
        let is_compiled =
            file.role != Role::Reduce && file.path.extension().is_some_and(|it| it == "mod" || it == "gcm");
        let mut defined = case.reducible().flat_map(|source| definition.captures_iter(&source.bytes));
        let stem = file.path.file_stem().unwrap_or_default();
        is_compiled && defined.any(|found| stem.eq_ignore_ascii_case(&*found[1].to_str_lossy()))
    };
    let fresh = Case { files: case.files.iter().filter(|file| !is_stale(file)).cloned().collect(), ..case.clone() };
    if fresh.files.len() < case.files.len() && observer.shows_bug(&fresh)? {
        *case = fresh;
    }
    Ok(())
}
