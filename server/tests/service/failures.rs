//! Uploads that are accepted, and cannot be reduced.

use serde_json::Value;

use crate::client::expect_error;
use crate::harness::Service;

fn failure(command: &str, source: &str, kind: &str, cause: &str) -> Value {
    let service = Service::shared();
    let url = service.submit(command, "a.c", source);
    let outcome = service.outcome(&url);
    assert_eq!(outcome["state"], "failed", "{outcome:#}");
    expect_error(&outcome, kind, cause);
    for result in ["repro.tar.gz", "diff"] {
        let response = service.request(&format!("{url}/{result}")).send();
        response.expect_refusal(409, "no_result", "failed");
    }
    outcome["error"].clone()
}

#[test]
fn a_command_that_does_not_crash() {
    failure("gcc-12 -c a.c", "int a;", "no_crash", "crash");
}

#[test]
fn an_ordinary_compile_error() {
    let error = failure("gcc-12 -c a.c", "int a = b;", "compile_error", "error");
    assert!(error["output"].as_str().unwrap().contains("undeclared"));
}

#[test]
fn a_compiler_that_is_not_installed() {
    let error = failure("clang-2 -c a.c", "int a;", "missing_compiler", "clang-2");
    assert!(error.to_string().contains("clang-16"), "{error:#}");
}

#[test]
fn a_missing_header() {
    let source = "#include \"gone.h\"\n";
    failure("clang-16 -c a.c", source, "missing_header", "gone.h");
}

#[test]
fn a_command_that_names_no_source() {
    let service = Service::shared();
    let outcome = service.outcome(&service.submit("./test", "test", "#!/bin/sh\n"));
    expect_error(&outcome, "nothing_to_reduce", "no file");
}

#[test]
fn output_that_postgres_cannot_hold_as_text() {
    let command = r"printf 'one\0two\377\n'; gcc-12 -c a.c";
    let error = failure(command, "int a = b;", "compile_error", "error");
    assert!(error["output"].as_str().unwrap().contains("two"));
}
