//! The headers and modules that a case may need, by the text of its sources. This stands in for a watched run where
//! there can be none: when the compiler is only on the workers, or the kernel forbids `ptrace`.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::includes::includes;
use crate::case::{Case, normalize};
use crate::command::arguments::Purpose;
use crate::command::language::Language;
use crate::command::mentions::mentions;
use crate::syntax::imports::{imports, module_files};

/// The files that `case` names, and all that they lead to. `read` gives the file at a path from the case's root.
pub fn guess(case: &Case, read: &dyn Fn(&Path) -> Option<Vec<u8>>) -> Vec<PathBuf> {
    let named = mentions(&case.expanded_command(), &case.workdir);
    let of = |wanted: &[Purpose]| Vec::from_iter(named.iter().filter(|it| wanted.contains(&it.purpose)));
    let mut searched = Vec::from_iter(
        of(&[Purpose::Includes, Purpose::SystemIncludes, Purpose::Modules]).iter().map(|it| it.joined()),
    );
    searched.extend(named.iter().filter(|it| it.is_source()).filter_map(|it| Some(it.joined().parent()?.into())));
    let mut waiting = Vec::from_iter(named.iter().map(|mention| mention.joined()));
    waiting.extend(
        of(&[Purpose::ForcedInclude]).iter().flat_map(|it| searched.iter().map(|folder| folder.join(&it.path))),
    );
    let (mut found, mut seen) = (Vec::new(), BTreeSet::new());
    while let Some(path) = waiting.pop() {
        let Some(bytes) = seen.insert(normalize(&path)).then(|| read(&path)).flatten() else { continue };
        let names: Vec<PathBuf> = match Language::named_by(&path) {
            Some(Language::Python) => {
                imports(&bytes).iter().flat_map(|module| module_files(module)).chain(["conftest.py".into()]).collect()
            }
            _ => includes(&bytes).map(PathBuf::from).collect(),
        };
        let folders = Vec::from_iter(path.parent().into_iter().chain(searched.iter().map(PathBuf::as_path)));
        waiting.extend(names.iter().flat_map(|name| folders.iter().map(move |folder| folder.join(name))));
        found.push(path);
    }
    found
}
