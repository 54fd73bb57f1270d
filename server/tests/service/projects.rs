//! Projects, roles, and share links.

use serde_json::json;

use crate::team::{Team, crash_url, text, url};

const NO_ID: &str = "01ARZ3NDEKTSV4RRFFQ69G5FAV";

#[test]
fn another_projects_data_looks_like_none() {
    let (ours, theirs) = (Team::new(), Team::new());
    let secret = theirs.reduce(theirs.crash("").header("Idempotency-Key: nightly"));
    let link = theirs.request(&format!("{}/shares", url(&secret))).method("POST").send().expect(201).json();
    let token = &theirs.items(&format!("/projects/{}/tokens", theirs.name))[0];
    let (id, crash) = (text(&secret["id"]), text(&secret["crash_id"]));
    let own_tokens = format!("/projects/{}/tokens/{{}}", ours.name);
    let revoke = format!("/reductions/{{}}/shares/{}", text(&link["id"]));
    for (method, path, name) in [
        ("GET", "/reductions/{}", id),
        ("GET", "/reductions/{}/original.tar.gz", id),
        ("GET", "/reductions/{}/summary.md", id),
        ("GET", "/reductions?crash={}", crash),
        ("POST", "/reductions/{}/shares", id),
        ("DELETE", &revoke, id),
        ("DELETE", "/reductions/{}", id),
        ("GET", "/crashes/{}", crash),
        ("PATCH", "/crashes/{}", crash),
        ("DELETE", "/crashes/{}", crash),
        ("GET", "/projects/{}", &theirs.name),
        ("GET", "/projects/{}/tokens", &theirs.name),
        ("DELETE", &own_tokens, text(&token["id"])),
    ] {
        let ask = |name| ours.request(&path.replace("{}", name)).json(method, json!({ "state": "fixed" })).send();
        let (real, absent) = (ask(name), ask(NO_ID));
        assert_eq!((real.status, real.text()), (absent.status, absent.text()), "{method} {path}");
    }
    assert_eq!((ours.items("/reductions").len(), ours.items("/crashes?q=clang").len()), (0, 0));
    assert_eq!(ours.items("/projects").len(), 1);

    let same = ours.reduce(ours.crash("").header("Idempotency-Key: nightly"));
    assert!(same["same_as"].is_null() && same["known_repro"].is_null(), "{same:#}");
    assert_ne!(same["crash_id"], secret["crash_id"]);
    for (team, reduction) in [(&ours, &same), (&theirs, &secret)] {
        let crash = team.get(&crash_url(reduction));
        assert_eq!((&crash["count"], &crash["state"]), (&json!(1), &json!("open")));
    }
}

#[test]
fn each_role_may_do_only_its_part() {
    let admin = Team::new();
    let (reader, submitter) = (admin.with_role("read"), admin.with_role("submit"));
    assert_eq!(reader.get("/me"), json!({ "project": admin.name, "role": "read" }));
    let done = submitter.reduce(submitter.crash(""));
    assert_eq!(reader.get(url(&done))["state"], "done");
    reader.crash("").send().expect_refusal(403, "forbidden", "`submit`");

    let project = format!("/projects/{}", admin.name);
    let (tokens, shares, crash) = (format!("{project}/tokens"), format!("{}/shares", url(&done)), crash_url(&done));
    let bundle = format!("/bundles/{}", "0".repeat(64));
    for (team, method, path, body, needed) in [
        (&reader, "POST", "/reductions/published", json!({}), "submit"),
        (&reader, "POST", &shares, json!({}), "submit"),
        (&reader, "PATCH", &crash, json!({ "state": "fixed" }), "submit"),
        (&reader, "PUT", &bundle, json!({}), "submit"),
        (&submitter, "DELETE", url(&done), json!({}), "admin"),
        (&submitter, "DELETE", &crash, json!({}), "admin"),
        (&submitter, "GET", &tokens, json!({}), "admin"),
        (&submitter, "POST", &tokens, json!({ "name": "mine", "role": "admin" }), "admin"),
        (&submitter, "PATCH", &project, json!({ "retention_days": 1 }), "admin"),
        (&admin, "PATCH", &project, json!({ "max_running": 99 }), "owner"),
        (&admin, "POST", "/projects", json!({ "name": "default" }), "owner"),
        (&admin, "DELETE", &project, json!({}), "owner"),
    ] {
        team.request(path).json(method, body).send().expect_refusal(403, "forbidden", &format!("role `{needed}`"));
    }
    let owner = admin.request(&tokens).json("POST", json!({ "name": "mine", "role": "owner" }));
    owner.send().expect_refusal(400, "bad_input", "`role`");
}

#[test]
fn a_token_is_stored_hashed_and_its_sessions_end_with_it() {
    let admin = Team::new();
    let reader = admin.with_role("read");
    let id = admin.sql(&format!("SELECT id FROM tokens WHERE digest = sha256('{}')", reader.token));
    let tokens = format!("/projects/{}/tokens", admin.name);
    assert!(!admin.get(&tokens).to_string().contains(&reader.token));
    let signed_in = admin.service.anonymous(&format!("/sign-in?token={}", reader.token)).send();
    let cookie = format!("Cookie: {}", signed_in.header("set-cookie").unwrap().split(';').next().unwrap());
    let in_browser = || admin.service.anonymous("/api/v1/me").header(&cookie).send();
    assert_eq!(in_browser().json()["role"], "read");

    admin.delete(&format!("{tokens}/{id}"));
    reader.request("/me").send().expect_refusal(401, "unauthorized", "not valid");
    in_browser().expect(401);
}

#[test]
fn the_installations_token_manages_projects() {
    let team = Team::new();
    let ask = |method, path: &str, body| team.service.request(&format!("/api/v1{path}")).json(method, body).send();
    assert_eq!(team.service.show("/api/v1/me"), json!({ "project": "default", "role": "owner" }));
    ask("POST", "/projects", json!({ "name": team.name })).expect_refusal(409, "name_taken", "already");
    ask("POST", "/projects", json!({ "name": "a/b" })).expect_refusal(400, "bad_input", "`name`");
    ask("POST", "/projects", json!({ "nmae": "a" })).expect_refusal(400, "bad_input", "nmae");
    ask("DELETE", "/projects/default", json!({})).expect_refusal(409, "in_use", "token");

    let project = format!("/projects/{}", team.name);
    ask("PATCH", &project, json!({ "max_running": 0 })).expect_refusal(400, "bad_input", "`max_running`");
    ask("PATCH", &project, json!({ "max_running": 2, "retention_days": 7 })).expect(200);
    ask("PATCH", &project, json!({ "retention_days": null })).expect(200);
    let stored = team.get(&project);
    assert_eq!((&stored["max_running"], &stored["retention_days"]), (&json!(2), &json!(null)));
}

#[test]
fn a_share_link_reads_one_reduction_until_it_is_revoked() {
    let team = Team::new();
    let (other, shared) = (team.reduce(team.crash("")), team.reduce(team.crash("int more;\n")));
    let shares = format!("{}/shares", url(&shared));
    let link = team.request(&shares).method("POST").send().expect(201).json();
    let visit = |path: &str| team.service.anonymous(&format!("{path}?share={}", text(&link["key"])));

    assert!(team.service.anonymous(text(&link["page"])).send().expect(200).text().contains("parser_crash"));
    for part in ["", "/repro.tar.gz", "/original.tar.gz", "/diff", "/log", "/summary.md"] {
        let seen = visit(&format!("{}{part}", url(&shared))).send().expect(200).text();
        assert!(!seen.contains(text(&other["id"])) && !seen.contains(text(&other["crash_id"])), "{seen}");
    }
    visit(url(&other)).send().expect_refusal(404, "not_found", "share link");
    for (method, path) in [("GET", "/api/v1/crashes"), ("GET", &shares), ("POST", &shares), ("DELETE", url(&shared))] {
        visit(path).method(method).send().expect(401);
    }

    assert_eq!(team.items(&shares), [json!({ "id": link["id"], "name": "", "created_at": link["created_at"] })]);
    team.delete(&format!("{shares}/{}", text(&link["id"])));
    visit(url(&shared)).send().expect_refusal(404, "not_found", "revoked");
    team.service.anonymous(text(&link["page"])).send().expect(404);
}

#[test]
fn a_change_from_an_outdated_value_is_refused_whole() {
    let team = Team::new();
    let address = format!("/api/v1/projects/{}", team.name);
    let change = |fields| team.service.request(&address).json("PATCH", fields).send();
    change(json!({ "retention_days": 30, "was": { "retention_days": null } })).expect(200);
    let late = json!({ "max_running": 2, "retention_days": 7, "was": { "retention_days": null } });
    change(late).expect_refusal(409, "changed_meanwhile", "`retention_days`");
    // As when a request is sent again.
    let stored = change(json!({ "retention_days": 30, "was": { "retention_days": null } })).expect(200).json();
    assert_eq!((&stored["max_running"], &stored["retention_days"]), (&json!(null), &json!(30)));
    team.request("/me").header("Pith-Project: default").send().expect_refusal(409, "other_project", &team.name);
}
