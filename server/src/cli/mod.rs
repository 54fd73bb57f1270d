//! The commands. Each has a module with its `Args` and a `run`.

mod daemon;
mod doctor;
mod export;
mod manual;
mod reduce;
mod serve;
mod signature;
mod submit;
mod suite;
mod target;
mod triage;
mod watch;
mod worker;

use std::process::ExitCode;

use clap::error::{ContextKind, ContextValue, ErrorKind};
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
    Triage(triage::Args),
    Export(export::Args),
    Submit(submit::Args),
    Watch(watch::Args),
    /// Sends one crash for `pith watch`, which does not wait for it
    #[command(hide = true)]
    Deliver {
        slot: std::path::PathBuf,
    },
    /// Print the signature of each crash in a log
    Signature(signature::Args),
    /// Start the service: the API, the pages and a worker
    Serve(serve::Args),
    /// Do the jobs of a service, whose Postgres DATABASE_URL names
    Worker(worker::Args),
    /// Check the sandbox, Postgres and the compilers, and say how to fix what is wrong
    Doctor,
    /// Print the completions for a shell
    Completions {
        shell: clap_complete::Shell,
    },
    /// Write the man pages into a folder
    Man {
        folder: std::path::PathBuf,
    },
    /// One reduction for a worker, which starts this in a sandbox
    #[command(hide = true)]
    Job,
}

impl Cli {
    /// Exits on a mistake. An unknown option of `reduce` or `submit` is most often the compiler's.
    pub fn from_arguments() -> Self {
        Self::try_parse().unwrap_or_else(|mut error| {
            let words: Vec<_> = std::env::args_os().skip(1).collect();
            let lacks_dashes =
                words.first().is_some_and(|word| word == "reduce" || word == "submit") && !words.contains(&"--".into());
            if lacks_dashes && error.kind() == ErrorKind::UnknownArgument {
                let tip = "put `--` before the crashing command, as in: pith reduce -- clang++ -O2 -c kernel.cu";
                error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
            }
            if let Some(word) =
                words.iter().find(|word| error.kind() == ErrorKind::InvalidUtf8 && word.to_str().is_none())
            {
                let message = format!("{word:?} is not UTF-8, as a command must be. If it is a file, rename it.\n");
                error = clap::Error::raw(ErrorKind::InvalidUtf8, message);
            }
            error.exit()
        })
    }

    pub fn run(self) -> anyhow::Result<ExitCode> {
        match self.command {
            Command::Reduce(args) => reduce::run(args),
            Command::Triage(args) => triage::run(&args),
            Command::Export(args) => export::run(args),
            Command::Submit(args) => submit::run(&args),
            Command::Watch(args) => Ok(watch::run(&args)),
            Command::Deliver { slot } => watch::deliver(slot),
            Command::Signature(args) => signature::run(&args),
            Command::Serve(args) => serve::run(&args),
            Command::Worker(args) => worker::run(&args),
            Command::Doctor => doctor::run(),
            Command::Completions { shell } => Ok(manual::completions(shell)),
            Command::Man { folder } => manual::pages(&folder),
            Command::Job => crate::worker::job::run().map(|()| ExitCode::SUCCESS),
        }
    }
}
