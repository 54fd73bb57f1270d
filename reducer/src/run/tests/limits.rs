use std::path::Path;
use std::time::Duration;

use super::*;
use crate::oracle::Cancel;
use crate::run::gpu::address_limit;
use crate::run::program::{Program, Server, Start};
use crate::run::slot::Folder;
use crate::run::{Error, Limit, Limits, Status};

/// Each command here is bounded, so that a broken guard fails its test and spares the machine.
fn tight_pools() -> [Pool; 3] {
    let limits = Limits { memory: 64 << 20, processes: 16, disk: 4 << 20, output: 1 << 16, ..Limits::default() };
    sandboxes(View::Machine).map(|sandbox| Pool::start(&Sandbox { limits, ..sandbox }, 1).unwrap())
}

#[test]
fn names_the_limit_that_a_run_exceeds_and_carries_on() {
    let fill = "for i in {1..9}; do head -c 1M /dev/zero >$i; done";
    for pool in tight_pools() {
        for (command, limit) in [
            ("perl -e '$a = q(x) x shift; sleep 60' 90000000", Limit::Memory),
            ("for i in {1..30}; do sleep 60 & done; wait", Limit::Processes),
            (fill, Limit::Disk),
            (&format!("mkdir x; cd x; chmod 300 .; {fill}"), Limit::Disk),
            (&format!("mkdir -m 300 x; cd x; {fill}"), Limit::Disk),
            (&format!("cd /dev/shm; touch x || cd -; {fill}"), Limit::Disk),
            ("yes | head -c 1G", Limit::Output),
        ] {
            let outcome = run(&pool, command, &[]);
            assert_eq!(outcome.status, Status::OverLimit(limit), "{command} under {}", pool.backend());
            assert!(outcome.output.len() as u64 <= pool.limits().output);
            assert_eq!(printed(&pool, "head -c 2M /dev/zero >a && ls", &[]), "a\n");
        }
    }
}

#[test]
fn a_tree_of_processes_ends_whole() {
    let mark = format!("700.{}", std::process::id());
    let line = format!("perl -MPOSIX -e 'for (1..7) {{ fork or setsid }} sleep 60' {mark}");
    for pool in tight_pools() {
        assert!(matches!(run(&pool, &line, &[]).status, Status::OverLimit(Limit::Processes | Limit::Memory)));
        assert!(!is_running(&mark));
    }
}

#[test]
fn folders_too_deep_to_count_end_their_run_and_are_removed() {
    for pool in tight_pools() {
        let scratch = printed(&pool, "printf %s $TMPDIR", &[]);
        let outcome = run(&pool, "perl -e 'for (1..3000) { mkdir q(d); chdir q(d) }'", &[]);
        assert_eq!(outcome.status, Status::OverLimit(Limit::Disk));
        assert_eq!(printed(&pool, "find $TMPDIR/.. -name d", &[]), "");
        drop(pool);
        assert!(!Path::new(&scratch).exists());
    }
}

#[test]
fn a_command_that_turns_on_its_runner_ends_only_its_own_sandbox() {
    for pool in pools(View::Machine) {
        for signal in ["KILL", "STOP"] {
            let stopped = pool.run(0, &case(&format!("kill -{signal} $PPID; sleep 60"), &[]), RunOptions::default());
            assert!(matches!(stopped, Err(Error::Stopped(reason)) if !reason.contains("timed out")));
            assert_eq!(printed(&pool, "echo well", &[]), "well\n");
        }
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

#[test]
fn a_warm_process_outlives_its_run_but_what_the_run_started_does_not() {
    let mark = format!("600.{}", std::process::id());
    let script = format!("import subprocess\nsubprocess.Popen(['sleep', '{mark}'], start_new_session=True)\n");
    let arguments = ["python3", "-c", include_str!("../tuned/python/serve.py"), "subprocess", "a.py"];
    let program = Program { arguments: arguments.map(String::from).into(), ..Program::default() };
    for pool in pools(View::Machine) {
        let ran = pool.with_slot(0, |slot| {
            slot.load(Folder::Tuned, &case("", &[("a.py", &script)]));
            let outcome = slot.execute(&program, &Start::Warm(Server::Crash), pool.limits().time, &mut |_| false)?;
            Ok((outcome.status, slot.is_serving(Server::Crash)))
        });
        assert_eq!(ran.unwrap(), (Status::Exited(0), true));
        assert!(!is_running(&mark));
    }
}

#[test]
fn a_run_can_be_held_to_the_addresses_that_an_earlier_one_reserved() {
    // As a GPU's driver does. The pause is for the runner to see it.
    let reserve = |gigabytes: u32| {
        let code =
            format!("import mmap, time; kept = mmap.mmap(-1, {gigabytes} << 30, mmap.MAP_PRIVATE, 0); time.sleep(1)");
        case(&format!("python3 -c '{code}'"), &[])
    };
    for pool in pools(View::Machine) {
        let original = pool.run(0, &reserve(5), RunOptions::default()).unwrap();
        let options = RunOptions { address_space: address_limit(original.address_space), ..RunOptions::default() };
        let succeeds = |gigabytes| pool.run(0, &reserve(gigabytes), options).unwrap().status.is_success();
        assert_eq!([5, 8].map(succeeds), [true, false], "{}", pool.backend());
    }
}
