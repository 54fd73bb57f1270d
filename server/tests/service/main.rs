//! The service through HTTP: the real binary, its own Postgres, real compilers, and curl.

mod access;
mod bundle_cache;
mod chaos;
mod checkpoints;
mod client;
mod client_job;
mod client_submit;
mod client_suites;
mod client_watch;
mod events;
mod extras;
mod failures;
mod fleet;
mod harness;
mod isolation;
mod lifecycle;
mod pages;
mod queue;
mod reductions;
mod uploads;
