//! No project keeps the others from the workers.

use serde_json::{Value, json};

use crate::fleet::{Fleet, new_source};
use crate::harness::{CRASH_COMMAND, accepted, eventually};
use crate::queue::REDUCTIONS;

/// Waiting jobs like the one that is there, which are quicker to make than to upload.
const MULTIPLY: &str = "WITH copy AS (
        INSERT INTO reductions (id, project_id, priority, command, input_digest, job)
        SELECT left(id, 10) || 'ZZZZZZZZZZZZZ' || n, project_id, priority, command, input_digest, job
        FROM reductions, generate_series(101, 599) n RETURNING id)
    INSERT INTO apalis.jobs (id, job_type, job) SELECT id, 'reductions', '' FROM copy";

#[test]
fn another_projects_job_starts_next_whatever_the_priorities() {
    let fleet = Fleet::new();
    let [flood, other] = ["flood", "other"].map(|name| fleet.project(&json!({ "name": name })));
    let submit =
        |token, priority| accepted(fleet.gate.blocked(fleet.with_token(token, REDUCTIONS)).field("priority", priority));
    let show = |token, url: &str| fleet.with_token(token, url).send().expect(200).json();
    let starts = |token, url| eventually("it starts", || show(token, url)["state"] == "running");
    let cancel = |token, url| fleet.with_token(token, &format!("{url}/cancel")).method("POST").send().expect(200);
    let first = submit(&flood, "99");
    fleet.sql(MULTIPLY);
    let _worker = fleet.hire(&["--workers=1"]);
    starts(&flood, &first);

    let (later, sooner, urgent) = (submit(&other, "-5"), submit(&other, "0"), submit(&flood, "100"));
    let places = [show(&other, &sooner), show(&flood, &urgent), show(&other, &later)].map(|it| it["place"].clone());
    assert_eq!(places, [1, 2, 3]);
    cancel(&flood, &first);
    starts(&other, &sooner);
    cancel(&other, &sooner);
    starts(&flood, &urgent);
    cancel(&flood, &urgent);
    starts(&other, &later);
    assert_eq!(fleet.sql("SELECT count(*) FROM reductions WHERE state = 'queued'"), "499");
}

#[test]
fn a_free_slot_goes_to_the_project_that_runs_the_fewest() {
    let fleet = Fleet::new();
    let other = fleet.project(&json!({ "name": "other" }));
    let _worker = fleet.hire(&["--workers=2"]);
    let [_, second] = [(); 2].map(|()| fleet.gate.submit(&fleet));
    let third = accepted(fleet.gate.blocked(fleet.request(REDUCTIONS)));
    let quick =
        || accepted(fleet.with_token(&other, REDUCTIONS).field("command", CRASH_COMMAND).file("crash.c", new_source()));
    let both = [quick(), quick()];
    fleet.post(&second, "cancel");
    fleet.reaches(&third, "running");
    let state = |url: &String| -> Value { fleet.with_token(&other, url).send().json()["state"].clone() };
    assert_eq!(both.each_ref().map(state), ["done", "done"]);
}
