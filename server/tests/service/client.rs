//! Requests, made with curl as a user would.

use std::fs;
use std::process::Command;

use serde_json::Value;

pub struct Request {
    curl: Command,
    scratch: tempfile::TempDir,
    files: usize,
}

pub struct Response {
    pub status: u16,
    head: String,
    pub body: Vec<u8>,
}

impl Request {
    pub fn to(url: &str) -> Self {
        let mut curl = Command::new("curl");
        curl.args(["-q", "-sS", "--noproxy", "*", "--max-time", "600", url]);
        Self { curl, scratch: tempfile::tempdir().unwrap(), files: 0 }
    }

    pub fn option(mut self, name: &str, value: &str) -> Self {
        self.curl.args([name, value]);
        self
    }

    pub fn header(self, line: &str) -> Self {
        self.option("--header", line)
    }

    pub fn method(self, method: &str) -> Self {
        self.option("--request", method)
    }

    pub fn json(self, method: &str, body: Value) -> Self {
        self.method(method).option("--data-raw", &body.to_string())
    }

    /// With PUT, as `curl -T` sends it.
    pub fn put(self, bytes: &[u8]) -> Self {
        let path = self.scratch.path().join("body");
        fs::write(&path, bytes).unwrap();
        self.option("--upload-file", path.to_str().unwrap())
    }

    pub fn part(self, name: &str, bytes: impl AsRef<[u8]>) -> Self {
        self.form_from(&format!("{name}=@{{}}"), bytes.as_ref())
    }

    pub fn field(self, name: &str, value: &str) -> Self {
        self.option("--form-string", &format!("{name}={value}"))
    }

    /// `form` is a `--form` argument with `{}` where the path of a file with `bytes` goes.
    pub fn form_from(mut self, form: &str, bytes: &[u8]) -> Self {
        self.files += 1;
        let path = self.scratch.path().join(self.files.to_string());
        fs::write(&path, bytes).unwrap();
        self.option("--form", &form.replacen("{}", path.to_str().unwrap(), 1))
    }

    pub fn file(self, name: &str, bytes: impl AsRef<[u8]>) -> Self {
        self.form_from(&format!("file=@{{}};filename=\"{name}\""), bytes.as_ref())
    }

    pub fn send(mut self) -> Response {
        let head = self.scratch.path().join("head");
        let output = self.curl.arg("--dump-header").arg(&head).output().unwrap();
        let head = fs::read_to_string(head).unwrap_or_default();
        // The last, since "100 Continue" may come first.
        let status = head.lines().rfind(|line| line.starts_with("HTTP/"));
        let status = status.unwrap_or_else(|| panic!("curl got no answer: {output:?}"));
        Response { status: status.split(' ').nth(1).unwrap().parse().unwrap(), head, body: output.stdout }
    }
}

impl Response {
    pub fn header(&self, name: &str) -> Option<&str> {
        let mut lines = self.head.lines();
        lines.find_map(|line| line.strip_prefix(name)?.strip_prefix(": "))
    }

    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.body).into_owned()
    }

    pub fn json(&self) -> Value {
        serde_json::from_slice(&self.body).unwrap_or_else(|_| panic!("not JSON: {}", self.text()))
    }

    #[track_caller]
    pub fn expect(self, status: u16) -> Self {
        assert_eq!(self.status, status, "{}", self.text());
        self
    }

    #[track_caller]
    pub fn expect_refusal(self, status: u16, kind: &str, cause: &str) {
        expect_error(&self.expect(status).json(), kind, cause);
    }
}

/// Refusals and failed reductions share this shape.
#[track_caller]
pub fn expect_error(answer: &Value, kind: &str, cause: &str) {
    let error = &answer["error"];
    assert_eq!(error["kind"], kind, "{answer:#}");
    assert!(error["cause"].as_str().unwrap().contains(cause), "{error:#}");
    assert!(!error["remedy"].as_str().unwrap().is_empty());
}
