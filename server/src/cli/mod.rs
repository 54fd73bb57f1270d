//! The commands. Each has a module with its `Args` and a `run`.

mod reduce;
mod serve;
mod signature;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

#[derive(Parser)]
#[command(version, about)]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Reduce(reduce::Args),
    /// Print the signature of each crash in a log on standard input
    Signature(signature::Args),
    /// Start the service: the API, the pages and a worker
    Serve(serve::Args),
    /// One reduction for a worker, which starts this in a sandbox
    #[command(hide = true)]
    Job,
}

impl Cli {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        match self.command {
            Command::Reduce(args) => reduce::run(args),
            Command::Signature(args) => signature::run(&args),
            Command::Serve(args) => serve::run(args),
            Command::Job => crate::worker::job::run().map(|()| ExitCode::SUCCESS),
        }
    }
}
