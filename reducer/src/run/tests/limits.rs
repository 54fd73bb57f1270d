use std::time::Duration;

use super::*;
use crate::oracle::Cancel;
use crate::run::{Limit, Limits, Status};

#[test]
fn names_the_limit_that_a_run_exceeds_and_carries_on() {
    let limits = Limits { memory: 64 << 20, processes: 16, disk: 4 << 20, output: 1 << 16, ..Limits::default() };
    for sandbox in sandboxes(View::Machine) {
        let pool = Pool::start(&Sandbox { limits, ..sandbox }, 1).unwrap();
        for (command, limit) in [
            ("perl -e '$a = q(x) x shift; sleep 60' 90000000", Limit::Memory),
            ("for i in {1..30}; do sleep 60 & done; wait", Limit::Processes),
            ("for i in {1..9}; do head -c 1M /dev/zero >$i; done", Limit::Disk),
            ("yes", Limit::Output),
        ] {
            let outcome = run(&pool, command, &[]);
            assert_eq!(outcome.status, Status::OverLimit(limit), "under {}", pool.backend());
            assert!(outcome.output.len() as u64 <= limits.output);
        }
        assert_eq!(printed(&pool, "ls; echo well", &[]), "well\n");
    }
}

#[test]
fn stops_on_timeout_and_on_request() {
    let (endless, cancel) = (case("sleep 600", &[]), Cancel::default());
    cancel.request();
    for pool in pools(View::Machine) {
        let status = |options| pool.run(0, &endless, options).unwrap().status;
        let timeout = Some(Duration::from_millis(20));
        assert_eq!(status(RunOptions { timeout, ..RunOptions::default() }), Status::OverLimit(Limit::Time));
        assert_eq!(status(RunOptions { cancel: Some(&cancel), ..RunOptions::default() }), Status::Stopped);
    }
}

#[test]
fn a_background_process_ends_with_its_run() {
    let mark = format!("800.{}", std::process::id());
    let line = format!("setsid sleep {mark} & until [ $(cat /proc/$!/comm) = sleep ]; do :; done");
    for pool in pools(View::Machine) {
        assert!(run(&pool, &line, &[]).status.is_success());
        assert!(!is_running(&mark));
    }
}
