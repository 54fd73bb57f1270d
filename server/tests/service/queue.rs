//! Which job runs where, and when.

use std::os::unix::fs::symlink;

use rustix::process::Signal;
use serde_json::{Value, json};

use crate::client::expect_error;
use crate::events::Stream;
use crate::fleet::{Fleet, Gate, join, new_source, reducer_of};
use crate::harness::{CRASH_COMMAND, accepted, eventually};

pub const REDUCTIONS: &str = "/api/v1/reductions";

#[test]
fn a_job_goes_to_a_worker_that_has_its_tools() {
    let (fleet, toolchain) = (Fleet::new(), Gate::closed());
    symlink("/usr/bin/clang-16", toolchain.folder().join("clang-99")).unwrap();
    let submit = |compiler: &str| fleet.submit(&format!("{compiler} -fsyntax-only a.c"), "a.c", new_source());
    let (early, hopeless) = (submit("clang-99"), submit("clang-2"));
    let _plain = fleet.hire(&[]);
    // Queued jobs fail only once a worker has been up for a while.
    let started = |when: &str| fleet.sql(&format!("UPDATE workers SET started_at = now() {when}"));
    started("+ interval '1 hour'");
    // It is behind the two in the queue, so the worker has passed them over.
    fleet.result(&submit("clang-16"));
    assert_eq!(fleet.show(&early)["state"], "queued");
    let refused = fleet.show(&submit("gcc-12 -c a.c && clang-99"));
    expect_error(&refused, "missing_compiler", "lacks clang-99.");
    expect_error(&fleet.show(&submit("/opt/nowhere/cc")), "missing_compiler", "/opt/nowhere/cc");

    let _special = join(fleet.worker(&[]).arg("--toolchain").arg(toolchain.folder()));
    fleet.result(&early);
    let tool = |worker: usize, name: &str| -> Value {
        let workers = fleet.show("/api/v1/workers");
        let tools = workers["workers"][worker]["tools"].as_array().cloned().unwrap_or_default();
        tools.into_iter().find(|tool| tool["name"] == name).unwrap_or_default()
    };
    eventually("it tells the version", || tool(1, "clang-99")["version"].to_string().contains("clang version 16"));
    eventually("both are listed", || tool(1, "clang-99") != Value::Null && tool(0, "clang-99") == Value::Null);
    eventually("one file has one fingerprint", || {
        tool(0, "clang-16")["fingerprint"] == tool(1, "clang-99")["fingerprint"]
            && tool(0, "clang-16")["fingerprint"] != tool(0, "gcc-12")["fingerprint"]
    });

    started("- interval '1 hour'");
    expect_error(&fleet.outcome(&hopeless), "missing_compiler", "lacks clang-2.");
}

#[test]
fn jobs_wait_in_order_of_priority_and_can_be_cancelled() {
    let fleet = Fleet::new();
    let submit = |priority| accepted(fleet.gate.blocked(fleet.request(REDUCTIONS)).field("priority", priority));
    let [last, second, third, first] = ["-5", "0", "0", "7"].map(submit);
    let places =
        [&first, &second, &third, &last].map(|url| Stream::open(&fleet, url, None).next_of("queue")["place"].clone());
    assert_eq!(places, [1, 2, 3, 4]);
    let mut stream = Stream::open(&fleet, &last, None);

    assert_eq!(fleet.post(&second, "cancel")["state"], "cancelled");
    assert_eq!(fleet.post(&third, "stop")["state"], "cancelled");
    let worker = fleet.hire(&["--workers=1"]);
    while stream.next_of("queue")["place"] != 1 {}
    assert_eq!(fleet.show(&first)["state"], "running");
    eventually("the reducer starts", || reducer_of(worker.pid()).is_some());
    let reducer = reducer_of(worker.pid());
    assert_eq!(fleet.post(&first, "cancel")["state"], "cancelled");
    eventually("the reducer ends", || reducer_of(worker.pid()) != reducer);

    fleet.reaches(&last, "running");
    fleet.post(&last, "stop");
    fleet.reaches(&last, "cancelled");
    assert_eq!(fleet.sql("SELECT count(*) FROM apalis.jobs"), "0");

    // As after a long silence.
    fleet.sql("DELETE FROM apalis.workers");
    fleet.gate.submit(&fleet);
}

#[test]
fn a_project_never_runs_more_jobs_than_its_cap() {
    let fleet = Fleet::new();
    let token = fleet.project(&json!({ "name": "capped", "max_running": 2 }));
    // Claims overlap in this pause unless they take turns.
    fleet.sql(
        "CREATE FUNCTION pause() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN PERFORM pg_sleep(0.5); RETURN NULL; END';
         CREATE TRIGGER pause AFTER UPDATE OF attempt ON reductions FOR EACH ROW EXECUTE FUNCTION pause()",
    );
    let _workers = [(); 3].map(|()| fleet.hire(&["--workers=2"]));
    let capped = [(); 5].map(|()| accepted(fleet.gate.blocked(fleet.with_token(&token, REDUCTIONS))));
    // Later in the queue, and yet not held up.
    fleet.gate.submit(&fleet);
    let state = |url: &String| fleet.with_token(&token, url).send().json()["state"].clone();
    let running = || capped.iter().filter(|url| state(url) == "running").count();
    eventually("the cap is reached", || running() >= 2);
    fleet.gate.submit(&fleet);
    assert_eq!(running(), 2);

    let metrics = fleet.with_token(&token, "/api/v1/metrics").send().expect(200).text();
    assert!(metrics.contains(r#"pith_reductions{project="capped",state="queued"} 3"#), "{metrics}");
    assert!(metrics.contains(r#"pith_reductions{project="capped",state="running"} 2"#), "{metrics}");
    assert!(!metrics.contains("default"), "{metrics}");
    fleet.anonymous("/api/v1/metrics").send().expect(401);
    for action in ["cancel", "stop"] {
        fleet.request(&format!("{}/{action}", capped[0])).method("POST").send().expect(404);
    }

    fleet.gate.open();
    eventually("all are reduced", || capped.iter().all(|url| state(url) == "done"));
}

#[test]
fn a_known_crash_makes_way_and_is_still_reduced() {
    let fleet = Fleet::new();
    let mut worker = fleet.hire(&["--workers=1"]);
    let first = fleet.result(&fleet.submit(CRASH_COMMAND, "crash.c", new_source()));
    assert_eq!(first["priority"], 0);
    let known = accepted(fleet.gate.crawling(fleet.request(REDUCTIONS)));
    eventually("it drops", || fleet.show(&known)["priority"] == -50);

    fleet.result(&fleet.submit(CRASH_COMMAND, "crash.c", "int a;\n#pragma clang __debug llvm_fatal_error\n"));
    assert!(fleet.show(&known)["finished_at"].is_null());
    fleet.gate.open();
    assert_eq!(fleet.result(&known)["crash_id"], first["crash_id"]);
    assert_eq!(fleet.sql("SELECT max(count), sum(lost_attempts) FROM crashes, reductions"), "2|0");

    assert!(worker.end(Signal::TERM));
    assert_eq!(fleet.show("/api/v1/workers")["workers"], json!([]));
}
