//! `pith serve`: the API, the pages, a worker and, unless one is given, the database.

mod admin_token;

use std::net::SocketAddr;
use std::num::NonZeroU32;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result};
use axum::http::uri::Authority;
use tokio::net::TcpListener;

use super::daemon::{self, Daemon, variable};
use super::reduce::terminal::print;
use super::worker::{self, require_hidden};
use crate::folders;
use crate::http::{self, App, RateLimit, Seats};
use crate::router::router;
use crate::store::{Postgres, Store};
use crate::webhooks::{self, Destinations};
use crate::worker::Launcher;
use admin_token::AdminToken;

const CONNECTIONS: u32 = 10;

#[derive(clap::Args)]
#[command(after_help = "Environment:
  DATABASE_URL  Use this Postgres, and not a private one in the data folder
  PITH_TOKEN    Make this the admin token, in place of any earlier one

With --workers 0, all jobs are left to `pith worker`.")]
pub struct Args {
    /// The address to listen on; port 0 takes any free port
    #[arg(long, value_name = "ADDR", default_value = "127.0.0.1:7484")]
    listen: String,
    /// Where the private Postgres lives [default: ~/.local/share/pith]
    #[arg(long, value_name = "DIR")]
    data_dir: Option<PathBuf>,
    /// Replace the admin token and print a new sign-in link
    #[arg(long)]
    new_token: bool,
    /// Requests a minute that each token, browser session and share link may make
    #[arg(long, value_name = "N", default_value = "30000")]
    rate_limit: NonZeroU32,
    /// Connections that each token may keep open, and the share links of each project
    #[arg(long, value_name = "N", default_value = "256")]
    connection_limit: NonZeroU32,
    /// Let webhooks reach this host although its address is not public; may be repeated
    #[arg(long = "webhook-host", value_name = "HOST[:PORT]")]
    webhook_hosts: Vec<Authority>,
    /// Drop a client that is silent for this long in the middle of a request
    #[arg(long, value_name = "SECONDS", default_value_t = 75, value_parser = clap::value_parser!(u16).range(1..=3600))]
    client_timeout: u16,
    #[command(flatten)]
    work: worker::Args,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    daemon::run(&args.work.logging, start(args))
}

async fn start(args: &Args) -> Result<()> {
    let service = Service::prepare(args).await?;
    if let Some(store) = daemon::given_database(CONNECTIONS).await? {
        return service.run(store).await;
    }
    let data_dir = args.data_dir.clone().or_else(folders::data);
    let data_dir = data_dir.context("there is no home folder to keep data in; give --data-dir")?;
    service.launcher.iter().try_for_each(|it| require_hidden(&data_dir, "--data-dir", &it.sandbox.view))?;
    let mut postgres = Postgres::start(&data_dir).await?;
    let store = Store::open(postgres.connect_options(), CONNECTIONS).await?;
    // The database has only just started, so whoever holds a job in it is from before.
    store.free_jobs(Duration::ZERO).await?;
    store.forget_workers(Duration::ZERO).await?;
    let result = tokio::select! {
        result = service.run(store) => result,
        result = postgres.supervise() => result,
    };
    result.and(postgres.stop().await)
}

/// All that can be checked before the database is touched.
struct Service<'a> {
    listener: TcpListener,
    launcher: Option<Launcher>,
    admin_token: AdminToken,
    args: &'a Args,
}

impl<'a> Service<'a> {
    async fn prepare(args: &'a Args) -> Result<Self> {
        let address = &args.listen;
        Ok(Self {
            admin_token: AdminToken::choose(args.new_token)?,
            launcher: args.work.launcher()?,
            listener: (TcpListener::bind(address).await)
                .with_context(|| format!("cannot listen on {address}; give another --listen"))?,
            args,
        })
    }

    async fn run(self, store: Store) -> Result<()> {
        let mut daemon = Daemon::new(store.clone())?;
        let origin = origin(self.listener.local_addr()?);
        let greeting = self.admin_token.install(&store, &origin).await?;
        self.args.work.start(&mut daemon, &store, self.launcher).await?;
        daemon.spawn(store.clone().update_crash_keys(daemon.shutdown.clone()));
        daemon.spawn(store.clone().keep_applying_retention(daemon.shutdown.clone()));
        let destinations = Destinations::new(&self.args.webhook_hosts);
        daemon.spawn(webhooks::keep_sending(store.clone(), destinations.clone(), daemon.shutdown.clone()));
        let (rate_limit, seats) = (RateLimit::new(self.args.rate_limit), Seats::new(self.args.connection_limit));
        let app = App { store, shutdown: daemon.shutdown.clone(), rate_limit, seats, destinations };
        let patience = Duration::from_secs(self.args.client_timeout.into());
        daemon.spawn(http::serve(self.listener, router(app), patience, daemon.shutdown.clone()));
        print(format!("Pith is listening on {origin}\n{greeting}\n").as_bytes());
        daemon.until_stopped().await
    }
}

/// Where a browser on this machine finds the service.
fn origin(address: SocketAddr) -> String {
    if address.ip().is_unspecified() {
        format!("http://localhost:{}", address.port())
    } else {
        format!("http://{address}")
    }
}
