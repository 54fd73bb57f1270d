//! Deletion and retention, as the database shows them.

use serde_json::{Value, json};

use crate::bundles::{bundle_of, put};
use crate::harness::eventually;
use crate::team::{Team, crash_url, text, url};

/// The tables in which a row mentions `needle`, whichever tables there are.
fn tables_with(team: &Team, needle: &str) -> String {
    team.sql(&format!(
        "SELECT string_agg(table_name, ' ' ORDER BY table_name) FROM information_schema.tables
         WHERE table_schema IN ('public', 'apalis') AND table_type = 'BASE TABLE' AND table_name <> 'bundle_chunks'
         AND query_to_xml(format('SELECT 1 FROM %I.%I t WHERE strpos(t::text, %L) > 0', table_schema, table_name, '{needle}'),
                          false, true, '')::text <> ''"
    ))
}

#[track_caller]
fn assert_gone(team: &Team, id: &Value) {
    assert_eq!(tables_with(team, text(id)), "");
}

#[test]
fn a_deleted_reduction_leaves_no_row_and_takes_its_crash_along() {
    let team = Team::new();
    let done = team.reduce(team.crash(""));
    team.request(&format!("{}/shares", url(&done))).method("POST").send().expect(201);
    let before = tables_with(&team, text(&done["id"]));
    assert!(["crashes", "files", "reductions", "shares"].iter().all(|table| before.contains(table)), "{before}");
    team.delete(url(&done));
    team.request(url(&done)).send().expect(404);
    assert_gone(&team, &done["id"]);
    assert_gone(&team, &done["crash_id"]);
}

#[test]
fn a_running_reduction_can_be_deleted() {
    let team = Team::new();
    let upload = team.upload("sleep 400; clang-16 -c a.c").file("a.c", "int a;\n");
    let slow = upload.send().expect(202).json();
    eventually("it runs", || team.get(url(&slow))["state"] == "running");
    std::thread::scope(|scope| {
        let waiter = scope.spawn(|| team.request(&format!("{}?wait=300", url(&slow))).send());
        team.delete(url(&slow));
        waiter.join().unwrap().expect(404);
    });
    assert_gone(&team, &slow["id"]);
}

#[test]
fn retention_removes_what_is_old_and_keeps_what_people_wrote() {
    let team = Team::new();
    let (old, recent) = (team.reduce(team.crash("")), team.reduce(team.crash("int recent;\n")));
    team.request(&crash_url(&old)).json("PATCH", json!({ "notes": "reported" })).send().expect(200);
    let keep_for = |days: u32| {
        let project = team.request(&format!("/projects/{}", team.name));
        project.json("PATCH", json!({ "retention_days": days })).send().expect(200);
        team.get(&crash_url(&old))
    };
    for (reduction, days) in [(&old, 40), (&recent, 20)] {
        let id = text(&reduction["id"]);
        team.sql(&format!("UPDATE reductions SET finished_at = now() - interval '{days} days' WHERE id = '{id}'"));
    }
    assert_eq!(keep_for(30)["smallest_id"], recent["id"]);
    assert_gone(&team, &old["id"]);
    let crash = keep_for(10);
    assert_eq!(
        (&crash["smallest_id"], &crash["notes"], &crash["count"]),
        (&json!(null), &json!("reported"), &json!(2))
    );
    assert_gone(&team, &recent["id"]);
}

#[test]
fn a_crash_and_a_project_go_with_all_that_is_theirs() {
    let team = Team::new();
    let first = team.reduce(team.crash(""));
    team.request(&crash_url(&first)).json("PATCH", json!({ "state": "fixed" })).send().expect(200);
    team.delete(&crash_url(&first));
    assert_gone(&team, &first["id"]);
    assert_gone(&team, &first["crash_id"]);

    let (bytes, digest) = bundle_of(100);
    put(&team, &digest, &bytes).expect(201);
    let second = team.reduce(team.crash(""));
    team.service.request(&format!("/api/v1/projects/{}", team.name)).method("DELETE").send().expect(204);
    team.request("/me").send().expect(401);
    for id in [&second["id"], &second["crash_id"], &json!(digest)] {
        assert_gone(&team, id);
    }
}
