//! A project of its own for each test, on the shared service.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::client::Request;
use crate::harness::{CRASH_COMMAND, CRASH_SOURCE, Server, Service, accepted, sql};

pub struct Team {
    pub service: Arc<Service>,
    pub name: String,
    /// An admin's.
    pub token: String,
}

impl Server {
    /// Makes a project, and returns its admin's token.
    pub fn project(&self, settings: &Value) -> String {
        let post = |path: &str, body: Value| self.request(path).json("POST", body).send().expect(201).json();
        post("/api/v1/projects", settings.clone());
        let tokens = format!("/api/v1/projects/{}/tokens", text(&settings["name"]));
        text(&post(&tokens, json!({ "name": "tests", "role": "admin" }))["token"]).into()
    }
}

impl Team {
    pub fn new() -> Self {
        static COUNT: AtomicUsize = AtomicUsize::new(0);
        let (service, name) = (Service::shared(), format!("team-{}", COUNT.fetch_add(1, Ordering::Relaxed)));
        Self { token: service.project(&json!({ "name": name })), service, name }
    }

    /// The same project, under a new token.
    pub fn with_role(&self, role: &str) -> Self {
        let tokens = self.request(&format!("/projects/{}/tokens", self.name));
        let issued = tokens.json("POST", json!({ "name": role, "role": role })).send().expect(201).json();
        Self { service: self.service.clone(), name: self.name.clone(), token: text(&issued["token"]).into() }
    }

    /// `path` may leave out `/api/v1`.
    pub fn request(&self, path: &str) -> Request {
        self.service.with_token(&self.token, &format!("/api/v1{}", path.trim_start_matches("/api/v1")))
    }

    #[track_caller]
    pub fn get(&self, path: &str) -> Value {
        self.request(path).send().expect(200).json()
    }

    #[track_caller]
    pub fn items(&self, path: &str) -> Vec<Value> {
        self.get(path)["items"].as_array().unwrap().clone()
    }

    #[track_caller]
    pub fn delete(&self, path: &str) {
        self.request(path).method("DELETE").send().expect(204);
    }

    pub fn upload(&self, command: &str) -> Request {
        self.request("/reductions").field("command", command)
    }

    /// The small crash, with `more` ahead of it to make it another input.
    pub fn crash(&self, more: &str) -> Request {
        self.upload(CRASH_COMMAND).file("crash.c", format!("{more}{CRASH_SOURCE}"))
    }

    /// Sends it, and returns the reduction when it is done.
    #[track_caller]
    pub fn reduce(&self, upload: Request) -> Value {
        let outcome = self.get(&format!("{}?wait=500", accepted(upload)));
        assert_eq!(outcome["state"], "done", "{outcome:#}");
        outcome
    }

    pub fn download(&self, reduction: &Value, name: &str) -> TempDir {
        let archive = self.request(&format!("{}/{name}.tar.gz", url(reduction))).send().expect(200).body;
        let folder = folder_with(&[("download", archive)]);
        shell(folder.path(), "tar -xzf download && rm download");
        folder
    }

    pub fn sql(&self, query: &str) -> String {
        sql(self.service.data_dir.path(), query)
    }
}

#[track_caller]
pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_else(|| panic!("not text: {value}"))
}

pub fn url(reduction: &Value) -> &str {
    text(&reduction["url"])
}

pub fn crash_url(reduction: &Value) -> String {
    format!("/crashes/{}", text(&reduction["crash_id"]))
}

pub fn folder_with(files: &[(&str, impl AsRef<[u8]>)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    folder
}

/// What a bash line that must succeed prints. `$PITH` is the program.
#[track_caller]
pub fn shell(folder: &Path, line: &str) -> Vec<u8> {
    let mut bash = Command::new("bash");
    let output = bash.args(["-c", line]).env("PITH", crate::harness::PITH).current_dir(folder).output().unwrap();
    assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}
