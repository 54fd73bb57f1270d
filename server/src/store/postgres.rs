//! The service's own Postgres, run from the system's binaries inside the data folder.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use rustix::process::{Pid, Signal, kill_process};
use sqlx::postgres::PgConnectOptions;
use sqlx::{ConnectOptions, Connection};
use tokio::process::Child;
use tokio::time::sleep;

use super::cluster::{Cluster, PATIENCE, POLL};

/// Its futures must run on the main thread: Postgres shuts down when the thread that started it ends.
pub struct Postgres {
    cluster: Cluster,
    process: Child,
    options: PgConnectOptions,
}

impl Postgres {
    /// Creates the database on first use, and returns once it takes connections.
    pub async fn start(data_dir: &Path) -> Result<Self> {
        let cluster = Cluster::open(data_dir).await?;
        let mut postgres = Self { options: cluster.connect_options()?, process: cluster.spawn()?, cluster };
        postgres.wait_until_ready().await?;
        Ok(postgres)
    }

    pub fn connect_options(&self) -> PgConnectOptions {
        self.options.clone()
    }

    /// Starts Postgres again whenever it ends. Returns only if that is impossible.
    pub async fn supervise(&mut self) -> Result<()> {
        loop {
            let status = self.process.wait().await?;
            tracing::error!("Postgres ended ({status}) and is started again; {}", self.cluster.advice());
            sleep(Duration::from_secs(1)).await;
            self.process = self.cluster.spawn()?;
        }
    }

    pub async fn stop(mut self) -> Result<()> {
        if let Some(pid) = self.process.id().and_then(|id| Pid::from_raw(id as i32)) {
            kill_process(pid, Signal::INT)?;
            self.process.wait().await?;
        }
        Ok(())
    }

    async fn wait_until_ready(&mut self) -> Result<()> {
        let deadline = Instant::now() + PATIENCE;
        loop {
            let refusal = match self.options.connect().await {
                Ok(connection) => return Ok(connection.close().await?),
                Err(refusal) => refusal,
            };
            let wrong_password =
                refusal.as_database_error().is_some_and(|error| error.code().as_deref() == Some("28P01"));
            if wrong_password || self.process.try_wait()?.is_some() || Instant::now() > deadline {
                bail!("Postgres did not start ({refusal}); {}", self.cluster.advice());
            }
            sleep(POLL).await;
        }
    }
}
