//! A process that runs until it is told to stop: its log, its tasks and its signals.

use std::env;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result};
use tokio::signal::unix::{Signal, SignalKind, signal};
use tokio::task::JoinSet;
use tracing_subscriber::{filter::Targets, prelude::*};

use crate::shutdown::Shutdown;
use crate::store::Store;

/// For open requests to end and jobs to be handed back. Docker kills after 10 s.
const SHUTDOWN_GRACE: Duration = Duration::from_secs(8);

#[derive(clap::Args)]
pub struct Logging {
    /// What goes to the log, by module
    #[arg(long = "log", env = "PITH_LOG", value_name = "LEVELS", default_value = "warn,pith=info")]
    levels: Targets,
    /// Write the log as one JSON object per line
    #[arg(long, env = "PITH_LOG_JSON")]
    log_json: bool,
}

pub fn run(logging: &Logging, main: impl Future<Output = Result<()>>) -> Result<ExitCode> {
    let lines = tracing_subscriber::fmt::layer().with_writer(std::io::stderr).with_target(false);
    let lines =
        if logging.log_json { lines.json().flatten_event(true).with_span_list(false).boxed() } else { lines.boxed() };
    // Postgres warns of the needless rollback that follows a cancelled commit.
    let levels = logging.levels.clone().with_target("sqlx::postgres::notice", tracing::Level::ERROR);
    tracing_subscriber::registry().with(lines).with(levels).init();
    let runtime = tokio::runtime::Runtime::new()?;
    let result = runtime.block_on(main);
    runtime.shutdown_timeout(Duration::from_secs(1));
    result.map(|()| ExitCode::SUCCESS)
}

pub async fn given_database(connections: u32) -> Result<Option<Store>> {
    let Some(url) = variable("DATABASE_URL") else { return Ok(None) };
    Ok(Some(Store::open(url.parse().context("DATABASE_URL is not a Postgres URL")?, connections).await?))
}

pub fn variable(name: &str) -> Option<String> {
    let value = env::var_os(name).filter(|value| !value.is_empty())?;
    Some(value.to_string_lossy().into_owned())
}

pub struct Daemon {
    pub shutdown: Shutdown,
    store: Store,
    tasks: JoinSet<()>,
    interrupt: Signal,
    terminate: Signal,
}

impl Daemon {
    pub fn new(store: Store) -> Result<Self> {
        let (interrupt, terminate) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
        Ok(Self { shutdown: Shutdown::default(), store, tasks: JoinSet::new(), interrupt, terminate })
    }

    /// `task` ends after the shutdown has begun, and not before.
    pub fn spawn(&mut self, task: impl Future<Output = ()> + Send + 'static) {
        self.tasks.spawn(task);
    }

    pub async fn until_stopped(mut self) -> Result<()> {
        let ended_early = tokio::select! {
            _ = self.interrupt.recv() => None,
            _ = self.terminate.recv() => None,
            ended = self.tasks.join_next() => ended,
        };
        self.shutdown.begin();
        let wind_down = async {
            while self.tasks.join_next().await.is_some() {}
            self.store.close().await;
        };
        tokio::time::timeout(SHUTDOWN_GRACE, wind_down).await.ok();
        ended_early.transpose().context("the service broke down")?;
        Ok(())
    }
}
