//! A user's folder, and what Pith leaves in it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

/// The quickest of real crashes, for tests that are about something else.
pub const CRASH: &str = "int unneeded;\n#pragma clang __debug parser_crash\n";

/// An internal error of gcc 12 under `-fopenmp`.
pub const GCC_CRASH: &str = "void f(int n){int a[n];void g(){*a=0;}\n#pragma omp parallel reduction(+:a)\ng();}\n";

pub struct Project(TempDir);

impl Project {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let project = Self(TempDir::new().unwrap());
        for (name, text) in files {
            project.write(name, text);
        }
        project
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn pith(&self, args: &[&str]) -> Command {
        let mut pith = Command::new(env!("CARGO_BIN_EXE_pith"));
        pith.current_dir(self.0.path()).args(["reduce", "--jobs", "2"]).args(args);
        pith
    }

    /// The report of a reduction that delivered a working repro.
    pub fn reduce(&self, args: &[&str]) -> Value {
        self.delivered(&self.pith(args).output().unwrap())
    }

    pub fn delivered(&self, output: &Output) -> Value {
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        assert!(self.reproduces(&[]) && self.reproduces(&["--original"]));
        serde_json::from_str(&self.read("pith-out/report.json")).unwrap()
    }

    pub fn reproduces(&self, args: &[&str]) -> bool {
        let mut script = Command::new(self.path("pith-out/repro.sh"));
        script.args(args).current_dir(Path::new("/")).output().unwrap().status.success()
    }

    /// Checks that Pith fails with this kind of error, and with `text` in its message.
    #[track_caller]
    pub fn refuses(&self, args: &[&str], kind: &str, text: &str) {
        let output = self.pith(&[&["--json"], args].concat()).output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(1), "{message}");
        assert!(message.contains(text), "{message}");
        let json: Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!(json["error"]["kind"], kind, "{message}");
    }
}

pub fn title(report: &Value) -> &str {
    report["signature"]["title"].as_str().unwrap()
}
