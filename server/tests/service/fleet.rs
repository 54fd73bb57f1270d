//! A server with workers in processes of their own, and jobs that a test can hold up.

use std::fs;
use std::io::{BufRead, BufReader};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicU32, Ordering};

use rustix::process::Pid;
use serde_json::Value;
use tempfile::TempDir;

use crate::client::Request;
use crate::harness::{
    CRASH_COMMAND, CRASH_SOURCE, PITH, Process, Server, accepted, data_folder, eventually, password, serve, sql,
};

pub struct Fleet {
    server: Server,
    pub data: TempDir,
    pub gate: Gate,
}

impl Fleet {
    /// With no worker yet.
    pub fn new() -> Self {
        Self::with(&[])
    }

    /// `options` are the server's.
    pub fn with(options: &[&str]) -> Self {
        let data = data_folder();
        let server = Server::start(serve(data.path()).args(["--workers=0", "--lease=600"]).args(options));
        Self { server, data, gate: Gate::closed() }
    }

    /// Unless `arguments` give a short lease, no job is ever taken from a worker that is only slow.
    pub fn worker(&self, arguments: &[&str]) -> Command {
        let mut pith = Command::new(PITH);
        pith.arg("worker").args(arguments).arg("--toolchain").arg(self.gate.folder());
        if !arguments.iter().any(|argument| argument.starts_with("--lease")) {
            pith.arg("--lease=600");
        }
        pith.arg("--cache-dir").arg(self.data.path().join("cache")).env("DATABASE_URL", database_url(self.data.path()));
        pith
    }

    pub fn hire(&self, arguments: &[&str]) -> Process {
        join(&mut self.worker(arguments))
    }

    pub fn sql(&self, query: &str) -> String {
        sql(self.data.path(), query)
    }

    #[track_caller]
    pub fn reaches(&self, url: &str, state: &str) {
        eventually(&format!("{url} is {state}"), || self.show(url)["state"] == state);
    }

    pub fn post(&self, url: &str, action: &str) -> Value {
        self.request(&format!("{url}/{action}")).method("POST").send().expect(200).json()
    }
}

impl std::ops::Deref for Fleet {
    type Target = Server;

    fn deref(&self) -> &Server {
        &self.server
    }
}

/// Returns once the worker takes jobs.
pub fn join(worker: &mut Command) -> Process {
    let mut process = Process(worker.stdout(Stdio::piped()).spawn().unwrap());
    let ready = BufReader::new(process.0.stdout.as_mut().unwrap()).lines().next();
    ready.expect("the worker did not start").unwrap();
    process
}

pub fn database_url(data_dir: &Path) -> String {
    let socket = data_dir.join("postgres");
    format!("postgres://pith:{}@localhost:5432/postgres?host={}", password(data_dir), socket.display())
}

pub fn postgres_pid(data_dir: &Path) -> Option<Pid> {
    let file = fs::read_to_string(data_dir.join("postgres/data/postmaster.pid")).ok()?;
    Pid::from_raw(file.lines().next()?.parse().ok()?)
}

/// The `pith job` among the descendants of `ancestor`.
pub fn reducer_of(ancestor: u32) -> Option<Pid> {
    let arguments = fs::read(format!("/proc/{ancestor}/cmdline")).ok()?;
    if arguments == b"/proc/self/exe\0job\0" {
        return Pid::from_raw(ancestor as i32);
    }
    let threads = fs::read_dir(format!("/proc/{ancestor}/task")).ok()?;
    threads.flatten().find_map(|thread| {
        let children = fs::read_to_string(thread.path().join("children")).ok()?;
        let mut children = children.split_whitespace();
        children.find_map(|child| reducer_of(child.parse().ok()?))
    })
}

/// A crash that no stored result is good for.
pub fn new_source() -> String {
    static COUNT: AtomicU32 = AtomicU32::new(0);
    format!("int number_{};\n{CRASH_SOURCE}", COUNT.fetch_add(1, Ordering::Relaxed))
}

/// Holds jobs up until the test lets them go on.
pub struct Gate(TempDir);

impl Gate {
    pub fn closed() -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::set_permissions(&folder, fs::Permissions::from_mode(0o755)).unwrap();
        let gate = Self(folder);
        fs::create_dir_all(gate.sign().parent().unwrap()).unwrap();
        gate
    }

    /// Is there once the gate is open. It lies so deep that a worker does not take it for a change of its tools.
    pub fn sign(&self) -> PathBuf {
        self.folder().join("a/b/c/d/open")
    }

    pub fn folder(&self) -> &Path {
        self.0.path()
    }

    pub fn start(&self, command: &mut Command) -> Server {
        Server::start(command.arg("--toolchain").arg(self.folder()))
    }

    /// A job that waits in its first run.
    pub fn blocked(&self, upload: Request) -> Request {
        let wait = format!("until test -e {}; do sleep 0.05; done; {CRASH_COMMAND}", self.sign().display());
        upload.field("command", &wait).file("crash.c", new_source())
    }

    /// A job that soon loses a part of its 2,000 declarations, and then takes minutes to find that it needs the rest.
    pub fn crawling(&self, upload: Request) -> Request {
        let resist = "{ sleep 0.3; test $(wc -w < crash.c) -ge 2000; }";
        let command = format!("{{ test -e {} || {resist}; }} && {CRASH_COMMAND}", self.sign().display());
        let declarations: String = (0..2000).map(|number| format!("int v{number};\n")).collect();
        upload.field("command", &command).file("crash.c", declarations + &new_source())
    }

    /// Returns once the job runs.
    pub fn submit(&self, server: &Server) -> String {
        let url = accepted(self.blocked(server.request("/api/v1/reductions")));
        eventually("the job runs", || server.show(&url)["state"] == "running");
        url
    }

    pub fn open(&self) {
        fs::write(self.sign(), "").unwrap();
    }
}
