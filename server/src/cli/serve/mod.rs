//! `pith serve`: the API, the pages, the workers and, unless one is given, the database.

mod admin_token;

use std::env;
use std::net::SocketAddr;
use std::num::NonZeroUsize;
use std::path::{self, Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use axum::serve::ListenerExt;
use pith_reducer::Options;
use pith_reducer::run::{Sandbox, View};
use tokio::net::TcpListener;
use tokio::signal::unix::{SignalKind, signal};
use tokio::task::JoinSet;
use tracing::Level;
use tracing_subscriber::{filter::Targets, prelude::*};

use crate::http::{self, App};
use crate::shutdown::Shutdown;
use crate::store::{Postgres, Store};
use crate::worker::{Launcher, Worker};
use admin_token::AdminToken;

/// For open requests to end and jobs to be handed back.
const SHUTDOWN_GRACE: Duration = Duration::from_secs(5);

#[derive(clap::Args)]
#[command(after_help = "Environment:
  DATABASE_URL  Use this Postgres, and not a private one in the data folder
  PITH_TOKEN    Make this the admin token, in place of any earlier one")]
pub struct Args {
    /// The address to listen on; port 0 takes any free port
    #[arg(long, value_name = "ADDR", default_value = "127.0.0.1:7484")]
    listen: String,
    /// Where the private Postgres lives [default: ~/.local/share/pith]
    #[arg(long, value_name = "DIR")]
    data_dir: Option<PathBuf>,
    /// A folder that jobs may read besides the system's; may be repeated
    #[arg(long = "toolchain", value_name = "DIR")]
    toolchains: Vec<PathBuf>,
    /// How many reductions run at once
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = clap::value_parser!(u8).range(1..))]
    workers: u8,
    /// How many candidates each reduction runs at once [default: one per core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Deliver a reduction's best result so far after this long
    #[arg(long, value_name = "SECONDS", default_value_t = 1800, value_parser = clap::value_parser!(u32).range(1..))]
    time_limit: u32,
    /// Replace the admin token and print a new sign-in link
    #[arg(long)]
    new_token: bool,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let levels = Targets::new().with_default(Level::WARN).with_target("pith", Level::INFO);
    let logger = tracing_subscriber::fmt().with_writer(std::io::stderr);
    logger.with_target(false).finish().with(levels).init();
    tokio::runtime::Runtime::new()?.block_on(start(args))?;
    Ok(ExitCode::SUCCESS)
}

async fn start(args: Args) -> Result<()> {
    let service = Service::prepare(&args).await?;
    if let Some(url) = variable("DATABASE_URL") {
        let options = url.parse().context("DATABASE_URL is not a Postgres URL")?;
        return service.run(Store::open(options).await?).await;
    }
    let data_dir = args.data_dir()?;
    require_hidden(&data_dir, &service.launcher.sandbox.view)?;
    let mut postgres = Postgres::start(&data_dir).await?;
    let store = Store::open(postgres.connect_options()).await?;
    // The database is this process's alone, so whoever holds a job in it is gone.
    store.free_jobs(Duration::ZERO).await?;
    let result = tokio::select! {
        result = service.run(store) => result,
        result = postgres.supervise() => result,
    };
    result.and(postgres.stop().await)
}

/// Jobs may run under the service's own account, so only their view keeps them from the database.
fn require_hidden(data_dir: &Path, view: &View) -> Result<()> {
    let absolute = path::absolute(data_dir)?;
    let real = absolute.ancestors().find_map(|it| it.canonicalize().ok());
    let real = real.context("the data folder cannot be reached")?;
    for visible in view.readable() {
        if visible.canonicalize().is_ok_and(|it| real.starts_with(it)) {
            bail!(
                "jobs could read {}, as it is under {}; choose another --data-dir",
                data_dir.display(),
                visible.display()
            );
        }
    }
    Ok(())
}

impl Args {
    fn data_dir(&self) -> Result<PathBuf> {
        let shared = variable("XDG_DATA_HOME").map(PathBuf::from);
        let shared = shared.or_else(|| Some(env::home_dir()?.join(".local/share")));
        let chosen = self.data_dir.clone().or(shared.map(|it| it.join("pith")));
        chosen.context("there is no home folder to keep data in; give --data-dir")
    }

    fn launcher(&self) -> Result<Launcher> {
        let toolchains = self.toolchains.clone();
        let mut sandbox = Sandbox::new(View::System { toolchains })?;
        sandbox.backend = Some(sandbox.check()?);
        let options = Options {
            jobs: self.jobs.map(usize::from),
            time_limit: Some(Duration::from_secs(self.time_limit.into())),
            ..Options::default()
        };
        Ok(Launcher { sandbox, options })
    }
}

/// All that can be checked before the database is touched.
struct Service {
    listener: TcpListener,
    launcher: Launcher,
    admin_token: AdminToken,
    workers: u8,
}

impl Service {
    async fn prepare(args: &Args) -> Result<Self> {
        let address = &args.listen;
        Ok(Self {
            admin_token: AdminToken::choose(args.new_token)?,
            launcher: args.launcher()?,
            listener: (TcpListener::bind(address).await)
                .with_context(|| format!("cannot listen on {address}; give another --listen"))?,
            workers: args.workers,
        })
    }

    async fn run(self, store: Store) -> Result<()> {
        let mut interrupt = signal(SignalKind::interrupt())?;
        let mut terminate = signal(SignalKind::terminate())?;
        let origin = origin(self.listener.local_addr()?);
        let greeting = self.admin_token.install(&store, &origin).await?;
        let shutdown = Shutdown::default();
        let mut tasks = JoinSet::new();
        let worker = Worker { store: store.clone(), launcher: self.launcher, shutdown: shutdown.clone() };
        for _ in 0..self.workers {
            tasks.spawn(worker.clone().run());
        }
        let app = App { store: store.clone(), shutdown: shutdown.clone() };
        tasks.spawn(answer_requests(self.listener, app));
        println!("Pith is listening on {origin}\n{greeting}");
        let ended_early = tokio::select! {
            _ = interrupt.recv() => None,
            _ = terminate.recv() => None,
            ended = tasks.join_next() => ended,
        };
        shutdown.begin();
        let wind_down = async {
            while tasks.join_next().await.is_some() {}
            store.close().await;
        };
        tokio::time::timeout(SHUTDOWN_GRACE, wind_down).await.ok();
        ended_early.transpose().context("the service broke down")?;
        Ok(())
    }
}

async fn answer_requests(listener: TcpListener, app: App) {
    let shutdown = app.shutdown.clone();
    let listener = listener.tap_io(|connection| drop(connection.set_nodelay(true)));
    let server = axum::serve(listener, http::router(app));
    let server = server.with_graceful_shutdown(async move { shutdown.begun().await });
    server.await.expect("axum retries every error itself");
}

/// Where a browser on this machine finds the service.
fn origin(address: SocketAddr) -> String {
    if address.ip().is_unspecified() {
        format!("http://localhost:{}", address.port())
    } else {
        format!("http://{address}")
    }
}

fn variable(name: &str) -> Option<String> {
    let value = env::var_os(name).filter(|value| !value.is_empty())?;
    Some(value.to_string_lossy().into_owned())
}
