//! rustc, and the other toolchains of rustup.

use std::path::PathBuf;

use crate::command::invocation::Step;
use crate::command::shell::quote;

/// These choose what is written, and how errors look. Each takes a value.
const OF_OUTPUT: [&str; 5] = ["-o", "--emit", "--error-format", "--json", "--color"];
const CRATE_TYPE: &str = "--crate-type";
const RUSTUP: &str = "rustup run ";

/// Shell words that start each. None if `step` takes other crates, which only the rustc that built them reads.
pub fn other_toolchains(step: &Step) -> Vec<String> {
    if step.words().iter().any(|word| word.text.starts_with("--extern")) {
        return Vec::new();
    }
    let home = std::env::var_os("RUSTUP_HOME").map(PathBuf::from);
    let home = home.or_else(|| Some(std::env::home_dir()?.join(".rustup")));
    let entries = home.iter().flat_map(|home| home.join("toolchains").read_dir()).flatten().flatten();
    let mut names = Vec::from_iter(entries.filter_map(|entry| entry.file_name().into_string().ok()));
    // So `stable` and `nightly` come before the numbered releases.
    names.sort_by(|a, b| b.cmp(a));
    names.iter().map(|name| format!("{RUSTUP}{} rustc", quote(name))).collect()
}

/// `step` with `program` in the place of its own, and without code generation.
pub fn check(program: &str, line: &str, step: &Step) -> String {
    let (mut kept, mut is_library) = (program.to_owned(), false);
    let mut words = step.words()[1..].iter();
    while let Some(word) = words.next() {
        let (flag, joined) = word.text.split_once('=').map_or((&*word.text, None), |(flag, it)| (flag, Some(it)));
        let value = joined.or(words.as_slice().first().map(|next| &*next.text));
        if OF_OUTPUT.contains(&flag) || (flag == CRATE_TYPE && value == Some("bin")) {
            joined.is_none().then(|| words.next());
        } else if !(flag.starts_with('+') && program.starts_with(RUSTUP)) {
            is_library |= flag == CRATE_TYPE;
            kept += &format!(" {}", &line[word.span.clone()]);
        }
    }
    // A witness must accept an empty file, which has no `main`.
    kept + if is_library { "" } else { " --crate-type=lib" } + " --emit=metadata -Awarnings"
}
