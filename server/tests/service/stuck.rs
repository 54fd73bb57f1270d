//! A job that does not get on can be seen, and stopped.

use rustix::process::Signal;
use serde_json::json;

use crate::events::Stream;
use crate::fleet::Fleet;
use crate::harness::{accepted, eventually};
use crate::queue::REDUCTIONS;
use crate::team::text;

#[test]
fn a_first_run_that_hangs_shows_where_it_runs_and_offers_a_way_on() {
    let fleet = Fleet::new();
    let other = fleet.project(&json!({ "name": "other" }));
    let _worker = fleet.hire(&[]);
    let url = fleet.gate.submit(&fleet);
    fleet.sql(
        "UPDATE reductions SET created_at = now() - interval '1 day', started_at = now() - interval '5 min';
         UPDATE apalis.jobs SET lock_at = now() - interval '5 min'",
    );
    let (job, workers) = (fleet.show(&url), fleet.show("/api/v1/workers"));
    assert_eq!(text(&job["worker"]), workers["workers"][0]["name"]);
    let listed = &workers["jobs"][0];
    assert_eq!((&listed["reduction_id"], text(&listed["running_since"])), (&job["id"], text(&job["running_since"])));
    assert_eq!(fleet.with_token(&other, "/api/v1/workers").send().json()["jobs"], json!([]));

    let metrics = fleet.request("/api/v1/metrics").send().text();
    let age = metrics.split(r#"pith_oldest_reduction_seconds{project="default",state="running"} "#).nth(1).unwrap();
    assert!((300.0..80_000.0).contains(&age.lines().next().unwrap().parse::<f64>().unwrap()), "{metrics}");

    let page = |path| fleet.request(path).send().expect(200).text();
    assert!(page("/settings").contains("until test -e"));
    let live = page(text(&job["page"]));
    assert!(live.contains(" min on <a") && live.contains("again#option-hang"), "{live}");
    fleet.post(&url, "stop");
    fleet.reaches(&url, "cancelled");
    assert!(page(text(&job["page"])).contains("again#option-hang"));
    assert!(fleet.show(&url)["worker"].is_null());
}

#[test]
fn a_job_that_went_back_to_the_queue_is_stopping_until_it_has_a_result() {
    let fleet = Fleet::new();
    let mut worker = fleet.hire(&[]);
    let url = accepted(fleet.gate.crawling(fleet.request(REDUCTIONS)));
    eventually("it is reducing", || fleet.show(&url)["progress"]["phase"] == "reducing");
    assert!(worker.end(Signal::TERM));
    // As if nothing had been removed yet.
    fleet.sql("UPDATE reductions SET checkpoint = NULL, best_tokens = NULL; DELETE FROM files WHERE part = 'best'");
    let page = || fleet.request(url.trim_start_matches("/api/v1")).send().text();
    assert!(page().contains(">In the queue<"));

    assert_eq!(fleet.post(&url, "stop")["stopping"], true);
    assert!(page().contains(">Stopping<"));
    Stream::open(&fleet, &url, None).next_of("stopping");
    let _worker = fleet.hire(&[]);
    let done = fleet.result(&url);
    assert_eq!((&done["stopping"], &done["report"]["ending"]), (&json!(false), &json!("interrupted")));
}
