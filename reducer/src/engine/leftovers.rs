//! Takes out of a result the files that came along and that the crash does without.

use std::path::PathBuf;

use bstr::ByteSlice;

use crate::case::{Case, File, Role};
use crate::command::shell::quote;

/// One is the rule. This many find two or three needed files among thousands.
const MOST_TRIES: usize = 64;

/// The search leaves support files alone, and keeps an empty source while anything has its name.
pub fn without_needless_files(mut case: Case, crashes: impl Fn(&Case) -> bool) -> Case {
    let is_sole_source = case.reducible().count() == 1;
    let may_go = |file: &&File| file.role != Role::Reduce || (file.bytes.trim().is_empty() && !is_sole_source);
    let spare: Vec<_> = case.files.iter().filter(may_go).map(|file| file.path.clone()).collect();
    let mut groups = Vec::from_iter((!spare.is_empty()).then_some(&spare[..]));
    for _ in 0..MOST_TRIES {
        let Some(group) = groups.pop() else { break };
        let mut smaller = case.clone();
        smaller.files.retain(|file| !group.contains(&file.path));
        if smaller.reducible().next().is_some() && crashes(&smaller) {
            case = smaller;
        } else if group.len() > 1 {
            groups.extend(<[_; 2]>::from(group.split_at(group.len() / 2)));
        }
    }
    case
}

/// Takes out the empty files that stand for folders, and returns those folders. If the command needs them, it now
/// makes them itself.
pub fn without_placeholders(case: &mut Case, crashes: impl Fn(&Case) -> bool) -> Vec<PathBuf> {
    let placeholders = case.files.extract_if(.., |file| file.is_placeholder());
    let folders: Vec<PathBuf> = placeholders.filter_map(|file| Some(file.path.parent()?.into())).collect();
    if !folders.is_empty() && !crashes(case) {
        let word = |folder: &PathBuf| quote(&crate::case::paths::relative(&case.workdir, folder).to_string_lossy());
        case.command =
            format!("mkdir -p -- {} && {}", Vec::from_iter(folders.iter().map(word)).join(" "), case.command);
    }
    folders
}
