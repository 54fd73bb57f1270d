//! Finds the system's Postgres: its programs, and the account that it runs under.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use bstr::ByteSlice;
use sqlx::{Connection, PgConnection};

/// Debian keeps each major version here, off the `PATH`.
const VERSIONS: &str = "/usr/lib/postgresql";
const CONNECT_PATIENCE: Duration = Duration::from_secs(10);

/// The Postgres that `pith serve` would start, or what keeps it from doing so.
pub fn describe_installed() -> Result<String> {
    let Installation { bin, major } = Installation::newest()?;
    Account::in_place_of_root()?;
    Ok(format!("version {major} in {}", bin.display()))
}

/// The same for a Postgres that runs already. Nothing in it is changed.
pub async fn describe_given(url: &str) -> Result<String> {
    let connected = tokio::time::timeout(CONNECT_PATIENCE, PgConnection::connect(url)).await;
    let silence = sqlx::Error::Io(std::io::ErrorKind::TimedOut.into());
    let mut db = connected.unwrap_or(Err(silence)).map_err(super::connection_failure)?;
    let facts = "SELECT current_setting('server_version'), has_database_privilege(current_database(), 'CREATE'),
                        EXISTS (SELECT FROM pg_available_extensions WHERE name = 'pg_trgm')";
    let (version, may_create, has_trigrams): (String, bool, bool) = sqlx::query_as(facts).fetch_one(&mut db).await?;
    ensure!(may_create, "the user of DATABASE_URL may not create tables; make it the database's owner");
    ensure!(has_trigrams, "the pg_trgm extension is missing; install Postgres's contrib modules on that server");
    Ok(format!("version {version} at DATABASE_URL"))
}

pub struct Installation {
    bin: PathBuf,
    major: u32,
}

impl Installation {
    pub fn newest() -> Result<Self> {
        Self::all()
            .max_by_key(|found| found.major)
            .context("Postgres is not installed; install it (apt-get install postgresql) or set DATABASE_URL")
    }

    /// A database opens only under the major version that made it.
    pub fn of_version(major: &str) -> Result<Self> {
        let found = Self::all().find(|found| found.major.to_string() == major);
        found.with_context(|| format!("the data folder was made by Postgres {major}; install postgresql-{major}"))
    }

    pub fn program(&self, name: &str) -> PathBuf {
        self.bin.join(name)
    }

    fn all() -> impl Iterator<Item = Self> {
        let versions = fs::read_dir(VERSIONS).into_iter().flatten().flatten();
        let on_path: Vec<_> = env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect();
        let folders = versions.map(|version| version.path().join("bin"));
        folders.chain(on_path).filter_map(|bin| Self::at(&bin))
    }

    fn at(bin: &Path) -> Option<Self> {
        // Prints "postgres (PostgreSQL) 15.18 (Debian ...)".
        let output = Command::new(bin.join("postgres")).arg("-V").output().ok()?;
        let text = output.stdout.to_str_lossy();
        let mut numbers = text.split(|c: char| !c.is_ascii_digit());
        Some(Self { bin: bin.canonicalize().ok()?, major: numbers.find_map(|number| number.parse().ok())? })
    }
}

#[derive(Clone, Copy)]
pub struct Account {
    pub uid: u32,
    pub gid: u32,
}

impl Account {
    /// The `postgres` account if this process is root's.
    pub fn in_place_of_root() -> Result<Option<Self>> {
        if !rustix::process::geteuid().is_root() {
            return Ok(None);
        }
        // SAFETY: the name is a C string, and nothing else looks up accounts during start-up.
        let entry = unsafe { libc::getpwnam(c"postgres".as_ptr()).as_ref() };
        let account = entry.map(|entry| Self { uid: entry.pw_uid, gid: entry.pw_gid });
        ensure!(
            account.is_some(),
            "Postgres cannot run as root, and there is no `postgres` account; \
             install it (apt-get install postgresql), run Pith as another user, or set DATABASE_URL"
        );
        Ok(account)
    }
}
