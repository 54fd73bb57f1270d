//! The `pith` binary: the command line and the service.

mod api;
mod bundle;
mod choices;
mod cli;
mod client;
mod folders;
mod highlight;
mod http;
mod pages;
mod problem;
mod secret;
mod shutdown;
mod store;
mod worker;

use std::process::ExitCode;

fn main() -> ExitCode {
    cli::Cli::from_arguments().run().unwrap_or_else(|error| {
        eprintln!("pith: {}", cli::printable(&format!("{error:#}")));
        ExitCode::FAILURE
    })
}
