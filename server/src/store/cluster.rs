//! The private Postgres's folder.
//!
//! Postgres reaches it through an inherited descriptor, as `/proc/self/fd/N`. That works below a
//! folder that only root may enter, and keeps the socket's path under the kernel's limit.

use std::fs::{self, DirBuilder, File, TryLockError};
use std::os::fd::{AsRawFd, BorrowedFd};
use std::os::unix::fs::{DirBuilderExt, fchown};
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use bstr::ByteSlice;
use rustix::io::{FdFlags, fcntl_setfd};
use rustix::process::{Signal, set_parent_process_death_signal};
use sqlx::postgres::{PgConnectOptions, PgSslMode};
use tokio::process::{Child, Command};
use tokio::time::sleep;

use super::installation::{Account, Installation};
use crate::secret::Secret;

const USER: &str = "pith";
const PORT: u16 = 5432;
/// Long enough for crash recovery on a slow disk.
pub const PATIENCE: Duration = Duration::from_secs(120);
pub const POLL: Duration = Duration::from_millis(10);
/// What Postgres takes at a time for its write-ahead log.
const SEGMENT_BYTES: u64 = 16 << 20;

fn lock_data_dir(data_dir: &Path) -> Result<File> {
    let folder = open_private_folder(data_dir)?;
    match folder.try_lock() {
        Err(TryLockError::WouldBlock) => {
            bail!("another `pith serve` is using {}; stop it, or choose another --data-dir", data_dir.display())
        }
        other => other.context("cannot lock the data folder")?,
    }
    Ok(folder)
}

fn open_private_folder(path: &Path) -> Result<File> {
    let created = DirBuilder::new().recursive(true).mode(0o700).create(path);
    created
        .and_then(|()| File::open(path))
        .with_context(|| format!("cannot use {} for data; see --data-dir", path.display()))
}

/// The folder with the database's files, socket and password.
pub struct Cluster {
    /// Locked. Every Postgres process inherits the lock, so it is free only when all have ended.
    folder: File,
    log: PathBuf,
    /// Postgres refuses to run as root.
    account: Option<Account>,
    _only_server: File,
}

impl Cluster {
    /// Creates the database on first use.
    pub async fn open(data_dir: &Path) -> Result<Self> {
        let cluster = Self {
            _only_server: lock_data_dir(data_dir)?,
            folder: open_private_folder(&data_dir.join("postgres"))?,
            log: data_dir.join("postgres.log"),
            account: Account::in_place_of_root()?,
        };
        // After `kill -9` of a server, its Postgres takes a moment to shut down.
        let deadline = Instant::now() + PATIENCE;
        while cluster.folder.try_lock().is_err() {
            ensure!(
                Instant::now() < deadline,
                "an earlier Postgres still runs in {}; stop it first",
                data_dir.display()
            );
            sleep(POLL).await;
        }
        // Left by a power cut, these may name a process id that is in use again.
        for stale in ["data/postmaster.pid", &format!(".s.PGSQL.{PORT}.lock")] {
            fs::remove_file(cluster.path(stale)).ok();
        }
        cluster.hand_over(&cluster.folder)?;
        if !cluster.path("data").exists() {
            cluster.create().await.with_context(|| format!("cannot make a database in {}", data_dir.display()))?;
        }
        Ok(cluster)
    }

    pub fn connect_options(&self) -> Result<PgConnectOptions> {
        let password = fs::read_to_string(self.path("password"));
        let password = password.context("cannot read the database's password from the data folder")?;
        let socket = PgConnectOptions::new_without_pgpass().socket(self.path("")).port(PORT);
        Ok(socket.ssl_mode(PgSslMode::Disable).username(USER).password(&password).database("postgres"))
    }

    /// For when Postgres has failed. On a full disk, its log cannot say so.
    pub fn advice(&self) -> String {
        match rustix::fs::fstatvfs(&self.folder) {
            Ok(disk) if disk.f_bavail * disk.f_frsize < SEGMENT_BYTES => {
                "the data folder's disk is full; make room on it".into()
            }
            _ => format!("see {}", self.log.display()),
        }
    }

    fn path(&self, name: &str) -> PathBuf {
        format!("/proc/self/fd/{}/{name}", self.folder.as_raw_fd()).into()
    }

    fn hand_over(&self, file: &File) -> std::io::Result<()> {
        self.account.map_or(Ok(()), |to| fchown(file, Some(to.uid), Some(to.gid)))
    }

    /// Works under another name, so that an interrupted first start leaves no half-made database.
    async fn create(&self) -> Result<()> {
        let (unfinished, password) = (self.path("data.new"), self.path("password"));
        fs::remove_dir_all(&unfinished).ok();
        fs::write(&password, Secret::generate().reveal())?;
        let password_file = File::open(&password)?;
        self.hand_over(&password_file)?;
        password_file.sync_all()?;
        let output = self
            .command(&Installation::newest()?, "initdb")
            .args(["--auth=scram-sha-256", "--encoding=UTF8", "--locale=C"])
            .args(["--username", USER, "--pwfile"])
            .arg(password)
            .arg(&unfinished)
            .output()
            .await
            .context("cannot run initdb")?;
        let complaint = output.stderr.trim().as_bstr();
        ensure!(output.status.success(), "initdb failed: {complaint}");
        fs::rename(unfinished, self.path("data"))?;
        Ok(self.folder.sync_all()?)
    }

    pub fn spawn(&self) -> Result<Child> {
        let version =
            fs::read_to_string(self.path("data/PG_VERSION")).context("the data folder holds no usable database")?;
        let log = File::options().create(true).append(true).open(&self.log).with_context(|| self.advice())?;
        self.command(&Installation::of_version(version.trim())?, "postgres")
            .arg("-D")
            .arg(self.path("data"))
            .arg("-k")
            .arg(self.path(""))
            .args(["-p", &PORT.to_string()])
            .args(["--listen_addresses=", "--fsync=on"])
            .stdout(Stdio::null())
            .stderr(log)
            .spawn()
            .context("cannot run postgres")
    }

    fn command(&self, installation: &Installation, program: &str) -> Command {
        let mut command = Command::new(installation.program(program));
        // In a group of its own it misses Ctrl-C, and stays up while jobs are handed back.
        command.process_group(0);
        command.env_clear().current_dir("/").stdin(Stdio::null());
        if let Some(account) = self.account {
            command.uid(account.uid).gid(account.gid);
        }
        let folder = self.folder.as_raw_fd();
        // SAFETY: the closure makes two system calls, and `self` keeps the descriptor open.
        unsafe {
            command.pre_exec(move || {
                fcntl_setfd(BorrowedFd::borrow_raw(folder), FdFlags::empty())?;
                // SIGINT is Postgres's fast, clean shutdown.
                Ok(set_parent_process_death_signal(Some(Signal::INT))?)
            });
        }
        command
    }
}
