//! What the search makes of compile errors. Each toy is also run with its messages hidden, to compare.

use super::{crash_if, reduce_counting};
use crate::oracle::Verdict;

/// The result and the runs with the messages of `error`, then without. The crash needs `crash()`.
fn with_and_without_messages(text: &str, error: impl Fn(&str) -> Option<String> + Sync) -> [(String, u64); 2] {
    [true, false].map(|is_shown| {
        reduce_counting("a.c", text, |text| match error(text) {
            Some(message) => (Verdict::Invalid, if is_shown { message } else { String::new() }),
            None => crash_if(text.contains("crash()")),
        })
    })
}

/// Forty names that differ in more than digits.
fn names() -> impl Iterator<Item = String> {
    ('a'..='h').flat_map(|first| ('a'..='e').map(move |second| format!("name_{first}{second}")))
}

fn missing(text: &str, name: &str) -> Option<String> {
    (!text.contains(name)).then(|| format!("cc: error: '{name}' is missing"))
}

#[test]
fn an_orphan_that_an_error_names_is_put_back() {
    let text = String::from_iter(names().map(|name| format!("int {name};\n"))) + "void f() { crash(); }\n";
    let [(result, runs), (_, blind_runs)] = with_and_without_messages(&text, |text| missing(text, "name_dc"));
    assert_eq!(result, "int name_dc;\nvoid f() { crash(); }\n");
    assert!(runs + 5 < blind_runs, "{runs} and {blind_runs}");
}

#[test]
fn an_error_names_the_edit_that_broke_a_batch() {
    let text = String::from_iter(names().map(|name| format!("int {name} = 1;\n"))) + "void f() { crash(); }\n";
    let error = |text: &str| ["name_bb", "name_dc", "name_gd"].iter().find_map(|name| missing(text, name));
    let [(result, runs), (_, blind_runs)] = with_and_without_messages(&text, error);
    assert_eq!(result.matches("name_").count(), 3, "{result}");
    assert!(runs + 5 < blind_runs, "{runs} and {blind_runs}");
}
