//! Starts and stops `pith serve`.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, LazyLock, Mutex, Weak};
use std::thread::sleep;
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;
use tempfile::TempDir;

use crate::client::Request;

pub const PITH: &str = env!("CARGO_BIN_EXE_pith");
pub const TOKEN: &str = "a-token-that-only-the-tests-know";

/// The smallest of real crashes, for tests that are about something else.
pub const CRASH_COMMAND: &str = "clang-16 -fsyntax-only crash.c";
pub const CRASH_SOURCE: &str = "int unneeded;\n#pragma clang __debug parser_crash\n";

pub fn serve(data_dir: &Path) -> Command {
    serve_with(Command::new(PITH), data_dir)
}

pub fn serve_with(mut pith: Command, data_dir: &Path) -> Command {
    pith.args(["serve", "--listen", "127.0.0.1:0", "--data-dir"]);
    pith.arg(data_dir).env_remove("DATABASE_URL");
    pith.env("PITH_TOKEN", TOKEN).env("XDG_CACHE_HOME", data_dir);
    pith
}

/// A copy of a folder that a server has started in once, which saves each test a second.
pub fn data_folder() -> TempDir {
    static PACKED: LazyLock<Vec<u8>> = LazyLock::new(|| {
        let first = tempfile::tempdir().unwrap();
        assert!(Server::start(serve(first.path()).arg("--workers=0")).end(Signal::TERM));
        crate::team::shell(first.path(), "tar -c postgres")
    });
    let copy = tempfile::tempdir().unwrap();
    let mut archive = tar::Archive::new(&PACKED[..]);
    archive.set_preserve_ownerships(rustix::process::geteuid().is_root());
    archive.unpack(&copy).unwrap();
    copy
}

/// What a server that must not start says.
pub fn refusal(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(!output.status.success());
    String::from_utf8(output.stderr).unwrap()
}

/// Is told to end when it is dropped.
pub struct Process(pub Child);

impl Process {
    pub fn signal(&self, signal: Signal) {
        kill_process(Pid::from_child(&self.0), signal).unwrap();
    }

    pub fn end(&mut self, signal: Signal) -> bool {
        self.signal(signal);
        self.0.wait().unwrap().success()
    }

    pub fn pid(&self) -> u32 {
        self.0.id()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if self.0.try_wait().unwrap().is_none() {
            self.signal(Signal::CONT);
            self.end(Signal::TERM);
        }
    }
}

pub struct Server {
    pub process: Process,
    pub origin: String,
    /// The line that says how to sign in.
    pub greeting: String,
}

impl Server {
    pub fn start(command: &mut Command) -> Self {
        let mut process = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(process.stdout.as_mut().unwrap()).lines();
        let mut line = || lines.next().expect("the server did not start").unwrap();
        Self { origin: line().rsplit(' ').next().unwrap().into(), greeting: line(), process: Process(process) }
    }

    pub fn end(&mut self, signal: Signal) -> bool {
        self.process.end(signal)
    }

    pub fn anonymous(&self, path: &str) -> Request {
        Request::to(&format!("{}{path}", self.origin))
    }

    pub fn with_token(&self, token: &str, path: &str) -> Request {
        let header = format!("Authorization: Bearer {token}");
        self.anonymous(path).header(&header)
    }

    pub fn request(&self, path: &str) -> Request {
        self.with_token(TOKEN, path)
    }

    pub fn upload(&self, command: &str) -> Request {
        self.request("/api/v1/reductions").field("command", command)
    }

    /// Returns the reduction's URL.
    pub fn submit(&self, command: &str, name: &str, source: impl AsRef<[u8]>) -> String {
        accepted(self.upload(command).file(name, source))
    }

    pub fn show(&self, url: &str) -> Value {
        self.request(url).send().expect(200).json()
    }

    pub fn outcome(&self, url: &str) -> Value {
        self.show(&format!("{url}?wait=500"))
    }

    #[track_caller]
    pub fn result(&self, url: &str) -> Value {
        let outcome = self.outcome(url);
        assert_eq!(outcome["state"], "done", "{outcome:#}");
        outcome
    }

    /// Unpacked with the system's tar.
    pub fn download(&self, url: &str) -> TempDir {
        let folder = tempfile::tempdir().unwrap();
        let archive = tempfile::NamedTempFile::new().unwrap();
        fs::write(&archive, self.request(url).send().expect(200).body).unwrap();
        let mut tar = Command::new("tar");
        tar.arg("-xzf").arg(archive.path()).current_dir(&folder);
        assert!(tar.status().unwrap().success());
        folder
    }
}

pub fn accepted(upload: Request) -> String {
    let answer = upload.send().expect(202).json();
    answer["url"].as_str().unwrap().into()
}

/// A server with its data folder.
pub struct Service {
    server: Server,
    pub data_dir: TempDir,
}

impl Service {
    /// One for all the tests that overlap, and none once they have ended.
    pub fn shared() -> Arc<Self> {
        static SHARED: Mutex<Weak<Service>> = Mutex::new(Weak::new());
        let mut shared = SHARED.lock().unwrap_or_else(|poison| poison.into_inner());
        let service = shared.upgrade().unwrap_or_else(|| {
            let data_dir = data_folder();
            let server = Server::start(&mut serve(data_dir.path()));
            Arc::new(Self { server, data_dir })
        });
        *shared = Arc::downgrade(&service);
        service
    }
}

impl std::ops::Deref for Service {
    type Target = Server;

    fn deref(&self) -> &Server {
        &self.server
    }
}

/// psql on a private database, with nothing but the socket's folder and the account's name.
pub fn psql(data_dir: &Path) -> Command {
    let mut psql = Command::new("psql");
    psql.args(["-XAtw", "-p5432", "-Upith", "-dpostgres", "-h"]);
    psql.arg(data_dir.join("postgres")).env_remove("PGPASSWORD");
    psql
}

pub fn password(data_dir: &Path) -> String {
    fs::read_to_string(data_dir.join("postgres/password")).unwrap()
}

pub fn sql(data_dir: &Path, query: &str) -> String {
    let mut psql = psql(data_dir);
    psql.env("PGPASSWORD", password(data_dir));
    let output = psql.args(["-c", query]).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap().trim().into()
}

/// A case of the benchmark, as its command and the path of its one file.
pub fn benchmark_case(name: &str, file: &str) -> (String, PathBuf) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../reducer/bench");
    let description = fs::read_to_string(folder.join(name).join("case.toml")).unwrap();
    let mut lines = description.lines();
    let command = lines.find_map(|line| line.strip_prefix("command = "));
    let command = command.unwrap().trim_matches('"').into();
    (command, folder.join(name).join("files").join(file))
}

#[track_caller]
pub fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(120);
    while !holds() {
        assert!(Instant::now() < deadline, "never happened: {what}");
        sleep(Duration::from_millis(25));
    }
}
