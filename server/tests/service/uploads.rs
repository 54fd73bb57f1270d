//! Requests that are refused at once.

use crate::harness::{CRASH_COMMAND, CRASH_SOURCE, Service};

const NEW: &str = "/api/v1/reductions";

#[test]
fn an_empty_upload() {
    let service = Service::shared();
    let upload = || service.upload(CRASH_COMMAND);
    for request in [upload(), upload().file("crash.c", "")] {
        request.send().expect_refusal(400, "bad_input", "empty");
    }
}

#[test]
fn a_command_that_is_missing_or_not_text() {
    let service = Service::shared();
    let upload = || service.request(NEW).file("crash.c", CRASH_SOURCE);
    for (request, cause) in [
        (upload(), "missing"),
        (upload().field("command", " \n"), "empty"),
        (upload().form_from("command=<{}", b"cc \xff"), "not text"),
        (upload().form_from("command=<{}", b"cc \0a.c"), "NUL"),
    ] {
        request.send().expect_refusal(400, "bad_input", cause);
    }
}

#[test]
fn a_path_that_leaves_its_folder() {
    let service = Service::shared();
    for name in ["../a.c", "src/../../a.c", "/tmp/a.c"] {
        let response = service.upload(CRASH_COMMAND).file(name, "int a;").send();
        response.expect_refusal(400, "bad_input", "leaves its folder");
    }
}

#[test]
fn a_path_that_is_used_twice() {
    let service = Service::shared();
    for second in ["a.c", "./a.c", "a.c/b.c"] {
        let upload = service.upload(CRASH_COMMAND).file("a.c", "int a;");
        let response = upload.file(second, "int b;").send();
        response.expect_refusal(400, "bad_input", "twice");
    }
}

#[test]
fn an_upload_past_a_limit() {
    let service = Service::shared();
    let large = || (service.upload(CRASH_COMMAND)).file("a.c", vec![b' '; 65 << 20]);
    for request in [large(), large().header("Transfer-Encoding: chunked")] {
        request.send().expect_refusal(413, "too_large", "64 MiB");
    }
    let long_command = service.upload(&"x".repeat(110 << 10)).file("a.c", "int a;");
    (long_command.send()).expect_refusal(413, "too_large", "command");

    let part = "--b\r\nContent-Disposition: form-data; name=file; filename=a.c\r\n\r\nx\r\n";
    let body = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&body, part.repeat(10_001) + "--b--\r\n").unwrap();
    let many = service.request(NEW);
    let many = many.header("Content-Type: multipart/form-data; boundary=b");
    let many = many.option("--data-binary", &format!("@{}", body.path().display()));
    many.send().expect_refusal(413, "too_large", "more files");
}

#[test]
fn a_form_of_the_wrong_shape() {
    let service = Service::shared();
    let upload = || service.upload(CRASH_COMMAND);
    let raw = |body| service.request(NEW).option("--data", body);
    let multipart = "Content-Type: multipart/form-data; boundary=b";
    for (request, cause) in [
        (raw("{}"), "not a multipart form"),
        (raw("--b\r\n").header(multipart), "cannot be read"),
        (upload().field("file", "int a;"), "no file name"),
        (upload().field("command", "cc"), "more than one"),
        (upload().field("flie", "a.c"), "\"flie\" is unknown"),
    ] {
        request.send().expect_refusal(400, "bad_input", cause);
    }
}

#[test]
fn wrong_addresses_have_the_same_error_shape() {
    let service = Service::shared();
    let unknown = format!("{NEW}/01ARZ3NDEKTSV4RRFFQ69G5FAV");
    for path in [&unknown, &format!("{NEW}/7/diff"), "/api/v2"] {
        (service.request(path).send()).expect_refusal(404, "not_found", "no such");
    }
    for wait in ["-1", "soon", "NaN"] {
        let response = service.request(&format!("{unknown}?wait={wait}")).send();
        response.expect_refusal(400, "bad_input", "wait");
    }
    let response = service.request(NEW).method("PUT").send();
    assert_eq!(response.header("allow"), Some("POST,GET,HEAD"));
    response.expect_refusal(405, "wrong_method", "PUT");
}

#[test]
fn a_field_with_a_wrong_value() {
    let service = Service::shared();
    for (field, value, cause) in [
        ("priority", "101", "`priority`"),
        ("time_limit", "-1", "`time_limit`"),
        ("time_limit", "1e19", "`time_limit`"),
        ("self_contained", "yes", "`self_contained`"),
        ("env", "NO_VALUE", "`env`"),
        ("env", "A;touch x=1", "variable"),
        ("workdir", "../up", "`workdir`"),
        ("workdir", "crash.c/build", "is a file"),
        ("match", "(", "regular expression"),
        ("hang", "0", "out of range"),
        ("reduce", "other.c", "not in the upload"),
    ] {
        let upload = service.upload(CRASH_COMMAND).file("crash.c", CRASH_SOURCE).field(field, value);
        let answer = upload.send();
        assert_eq!(answer.json()["error"]["field"], field);
        answer.expect_refusal(400, "bad_input", cause);
    }
}
