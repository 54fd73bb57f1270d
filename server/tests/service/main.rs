//! The service through HTTP: the real binary, its own Postgres, real compilers, and curl.

mod access;
mod client;
mod failures;
mod harness;
mod isolation;
mod lifecycle;
mod pages;
mod reductions;
mod uploads;
