use crate::passes::testing::{all_have_examples, check};

#[test]
fn any_text_loses_lines_brackets_and_tokens() {
    check("lines", "a.txt", "a\nfn b {\n c\n}\nd", "a d");
    check("brackets", "a.txt", "loop (x) {\n c\n}", "c");
    check("list-elements", "a.txt", "f(a, b, c)", "f(a, c)");
    check("tokens", "a.txt", "let a = b + c;", "let a = c;");
    check("halves", "a.txt", &"a ".repeat(1000), &"a ".repeat(500));
    assert_eq!(check("line-ends", "a.txt", "a\r\n\r\n\r\nb\r\n", "a b"), "a\n\nb\n");
}

#[test]
fn every_pass_has_an_example() {
    all_have_examples(super::PASSES, include_str!("tests.rs"));
}
