//! Crashes that need much of a long input, or the end of a long chain.

use rustc_hash::FxHashSet;

use super::{crash_if, reduce_counting};
use crate::syntax::{count_tokens, words};

/// `needed` lines that the crash needs, each before four that it does not. Returns the result and the runs.
fn scattered(name: &str, frame: &str, line: &str, needed: usize) -> (String, u64) {
    let names = (0..5 * needed).map(|n| if n % 5 == 0 { format!("keep{n}") } else { format!("junk{n}") });
    let text = frame.replace('§', &String::from_iter(names.map(|name| line.replace('§', &name))));
    reduce_counting(name, &text, |text| {
        crash_if(words(text).filter(|word| word.starts_with("keep")).collect::<FxHashSet<_>>().len() == needed)
    })
}

#[test]
fn needless_declarations_among_many_needed_ones_go_in_few_runs() {
    let (result, runs) = scattered("a.c", "§", "int §;\n", 200);
    assert_eq!(count_tokens(result.as_bytes()), 2 * 200 + 1, "{result}");
    assert!(runs < 2 * 200, "{runs}");
}

#[test]
fn no_needless_text_is_left_among_much_that_is_needed() {
    for (name, frame, line) in [
        ("a.c", "int a[] = {§0};", "§, "),
        ("a.c", "void f() {\n§}", "§();\n"),
        ("a.py", "§", "§()\n"),
        ("a.ll", "define void @f() {\n§ret void\n}", "call void @§()\n"),
        ("a.td", "§", "§\n"),
    ] {
        let (result, runs) = scattered(name, frame, line, 60);
        assert!(!result.contains("junk") && runs < 2_000, "{name}, {runs} runs: {result}");
    }
}

#[test]
fn a_long_chain_of_assignments_goes_in_few_runs() {
    let links = String::from_iter((1..=2_000).map(|n| format!("v{n} = v{} * {n}\n", n - 1)));
    let text = format!("import ctypes\nv0 = 0\n{links}ctypes.string_at(v2000)\n");
    let (result, runs) =
        reduce_counting("a.py", &text, |text| crash_if(text.contains("import ctypes") && text.contains("string_at(")));
    assert!(count_tokens(result.as_bytes()) < 10 && runs < 40, "{runs} runs: {result}");
}

#[test]
fn python_reduces_alike_with_any_line_ends() {
    let text = "# a\nimport os\ndef f(x):\n    y = x + 1\n    if y:\n        os.abort()\nname = 'a'\nf(1)\n";
    for end in ["\n", "\r\n", "\r"] {
        let judge = |text: &str| crash_if(text.contains("import os") && text.contains("os.abort()"));
        assert_eq!(reduce_counting("a.py", &text.replace('\n', end), judge).0, "import os\nos.abort()\n");
    }
}

#[test]
fn uses_go_although_the_crash_needs_what_they_name() {
    let each = |form: &str| String::from_iter((0..170).map(|n| form.replace('§', &format!("keep{n}"))));
    let text = format!("{}void f() {{\n{}}}\n", each("int §;\n"), each("§;\n"));
    let (result, _) = reduce_counting("a.c", &text, |text| {
        let declarations = text.split("void").next().unwrap();
        crash_if(declarations.matches("keep").count() == 170 && text.contains("void f"))
    });
    assert_eq!(result.matches("keep").count(), 170, "{result}");
}
