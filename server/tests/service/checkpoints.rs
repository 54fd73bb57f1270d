//! A reduction that is interrupted keeps what it had reached.

use rustix::process::Signal;
use serde_json::Value;

use crate::events::Stream;
use crate::fleet::{Fleet, join, reducer_of};
use crate::harness::{accepted, eventually};
use crate::queue::REDUCTIONS;

/// Returns a job that has a checkpoint, and how it stood then.
fn under_way(fleet: &Fleet) -> (String, Value) {
    let url = accepted(fleet.gate.crawling(fleet.request(REDUCTIONS)));
    let tokens = Stream::open(fleet, &url, None).next_of("best")["tokens"].as_u64().unwrap();
    let (before, best) = (fleet.show(&url), fleet.show(&format!("{url}/best")));
    assert!(tokens < before["original"]["tokens"].as_u64().unwrap());
    assert!(best["files"][0]["bytes"].as_u64() < before["original"]["bytes"].as_u64());
    assert!(best["files"][0]["text"].as_str().unwrap().contains("parser_crash"));
    (url, before)
}

#[track_caller]
fn expect_resumed(result: &Value, before: &Value) {
    let report = &result["report"];
    assert!(report["notes"].to_string().contains("went on from an earlier state"), "{report:#}");
    assert_eq!((&report["signature"], &report["original"]), (&before["signature"], &before["original"]));
}

#[test]
fn another_worker_goes_on_after_one_is_killed() {
    let fleet = Fleet::new();
    let mut first = fleet.hire(&[]);
    let (url, before) = under_way(&fleet);
    first.end(Signal::KILL);
    fleet.gate.open();
    let _second = fleet.hire(&["--lease=5"]);
    let result = fleet.result(&url);
    expect_resumed(&result, &before);
    assert!(result["reduced"]["tokens"].as_u64() < Some(20));
    let diff = fleet.request(&format!("{url}/diff")).send().text();
    assert_eq!(diff.matches("\n-int v").count(), 2000);
}

#[test]
fn a_stalled_worker_can_no_longer_write() {
    let fleet = Fleet::new();
    let first = fleet.hire(&[]);
    let (url, before) = under_way(&fleet);
    // Its child goes on, and has a result of its own by the time that it wakes.
    first.signal(Signal::STOP);
    fleet.gate.open();
    let _second = fleet.hire(&["--lease=5"]);
    let result = fleet.result(&url);
    expect_resumed(&result, &before);
    let events = Stream::open(&fleet, &url, None).rest();

    let mut first = first;
    first.signal(Signal::CONT);
    eventually("the old attempt ends", || reducer_of(first.pid()).is_none());
    assert!(first.end(Signal::TERM));
    assert_eq!(fleet.show(&url), result);
    assert_eq!(Stream::open(&fleet, &url, None).rest(), events);
}

#[test]
fn a_job_that_was_handed_back_can_be_stopped_with_its_best_result() {
    let fleet = Fleet::new();
    let log = tempfile::NamedTempFile::new().unwrap();
    let mut first = join(fleet.worker(&["--log-json"]).stderr(log.reopen().unwrap()));
    let (url, before) = under_way(&fleet);
    assert!(first.end(Signal::TERM));
    let mut lines = serde_json::Deserializer::from_reader(log).into_iter::<Value>().map(Result::unwrap);
    assert!(lines.any(|line| line["ending"] == "handed back" && line["span"]["id"] == before["id"]));
    assert_eq!(fleet.post(&url, "stop")["state"], "queued");
    let kept = fleet.show(&format!("{url}/best"))["tokens"].as_u64();
    let _second = fleet.hire(&[]);
    let result = fleet.result(&url);
    expect_resumed(&result, &before);
    assert_eq!(result["report"]["ending"], "interrupted");
    assert!(result["reduced"]["tokens"].as_u64() <= kept);
    assert_eq!(fleet.sql("SELECT lost_attempts FROM reductions"), "0");
}

#[test]
fn stopping_and_the_time_limit_deliver_the_best_so_far() {
    let fleet = Fleet::new();
    let _worker = fleet.hire(&[]);
    let (url, before) = under_way(&fleet);
    fleet.post(&url, "stop");
    let stopped = fleet.result(&url);
    assert_eq!(stopped["report"]["ending"], "interrupted");
    assert!(stopped["reduced"]["tokens"].as_u64() < before["original"]["tokens"].as_u64());
    assert_eq!(fleet.post(&url, "cancel"), stopped);

    let limited = accepted(fleet.gate.crawling(fleet.request(REDUCTIONS)).field("time_limit", "1"));
    assert_eq!(fleet.result(&limited)["report"]["ending"], "time_limit");
}
