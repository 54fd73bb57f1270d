//! A CI job: a checkout, a cache of its own, and `pith` on the `PATH`.

use std::fs;
use std::net::{Shutdown, TcpStream};
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

use crate::harness::{PITH, Server, TOKEN};

/// With lit, pytest and Taichi. `.ci/install` makes it.
const FRAMEWORKS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../target/frameworks/bin");

pub struct Job {
    home: TempDir,
    url: String,
}

impl Job {
    pub fn new(url: &str, files: &[(&str, &str)]) -> Self {
        let job = Self { home: TempDir::new().unwrap(), url: url.into() };
        fs::create_dir(job.path("")).unwrap();
        for (name, text) in files {
            fs::create_dir_all(job.path(name).parent().unwrap()).unwrap();
            fs::write(job.path(name), text).unwrap();
        }
        job
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.home.path().join("my checkout").join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn bash(&self, script: &str) -> Command {
        let mut bash = Command::new("bash");
        bash.args(["-c", script]).current_dir(self.path("")).env_clear();
        bash.env("PATH", format!("{}:{FRAMEWORKS}:/usr/bin:/bin", Path::new(PITH).parent().unwrap().display()));
        bash.env("HOME", self.home.path()).env("PITH_URL", &self.url).env("PITH_TOKEN", TOKEN);
        bash
    }

    /// What a step that succeeds prints: on standard output, and on standard error.
    #[track_caller]
    pub fn step(&self, script: &str) -> (String, String) {
        let output = self.bash(script).output().unwrap();
        assert!(output.status.success(), "{script}\n{:#?}", texts(&output));
        texts(&output)
    }

    #[track_caller]
    pub fn fails(&self, script: &str, complaint: &str) {
        let output = self.bash(script).output().unwrap();
        assert!(!output.status.success() && texts(&output).1.contains(complaint), "{script}\n{:#?}", texts(&output));
    }
}

pub fn texts(output: &Output) -> (String, String) {
    (String::from_utf8_lossy(&output.stdout).into(), String::from_utf8_lossy(&output.stderr).into())
}

/// The reductions that the printed links lead to.
pub fn linked(server: &Server, text: &str) -> Vec<Value> {
    let links = text.split_whitespace().filter(|word| word.starts_with(&server.origin));
    links.map(|link| server.show(&format!("/api/v1/reductions/{}", link.rsplit('/').next().unwrap()))).collect()
}

/// Passes what `client` sends on to the service, and returns the stream with its answers.
pub fn forward(client: &TcpStream, origin: &str) -> TcpStream {
    let server = TcpStream::connect(origin.trim_start_matches("http://")).unwrap();
    let (mut from, mut to) = (client.try_clone().unwrap(), server.try_clone().unwrap());
    std::thread::spawn(move || {
        let _ = std::io::copy(&mut from, &mut to);
        to.shutdown(Shutdown::Both)
    });
    server
}

pub fn title(reduction: &Value) -> &str {
    reduction["signature"]["title"].as_str().unwrap()
}
