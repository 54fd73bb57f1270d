//! `pith reduce` on real compilers, as a user runs it.

mod bad_input;
mod builds;
mod cause;
mod commands;
mod crashes;
mod environment;
mod export;
mod export_runners;
mod faults;
mod files;
mod ir;
mod logs;
mod options;
mod output;
mod programs;
mod project;
mod python;
mod releases;
mod replays;
mod setup;
mod shortcuts;
mod triage;
mod trust;
mod validity;
mod wrong;
