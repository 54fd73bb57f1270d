//! The limits on each token's requests and connections.

use serde_json::json;

use crate::access::sign_in;
use crate::client_job::Job;
use crate::events::Stream;
use crate::fleet::Fleet;
use crate::harness::{CRASH_COMMAND, CRASH_SOURCE, Server, TOKEN, data_folder, eventually, serve};

#[test]
fn a_token_past_the_limit_is_told_when_to_come_back() {
    let data = data_folder();
    let server = Server::start(serve(data.path()).args(["--workers=0", "--rate-limit=6"]));
    let other = server.project(&json!({ "name": "other" }));
    let refused = (0..100).map(|_| server.request("/api/v1/me").send()).find(|answer| answer.status != 200).unwrap();
    let seconds: u32 = refused.header("retry-after").unwrap().parse().unwrap();
    assert!((1..=10).contains(&seconds), "{seconds}");
    refused.expect_refusal(429, "rate_limited", "6 requests a minute");
    server.with_token(&other, "/api/v1/me").send().expect(200);

    // The client's own pauses add up to less than it has to wait.
    let job = Job::new(&server.origin, &[("crash.c", CRASH_SOURCE)]);
    assert!(job.step(&format!("pith submit -- {CRASH_COMMAND}")).0.contains("/reductions/"));
}

#[test]
fn guessing_is_limited_and_a_token_in_use_goes_on_working() {
    let data = data_folder();
    let server = Server::start(serve(data.path()).args(["--workers=0", "--rate-limit=3"]));
    server.request("/api/v1/me").send().expect(200);
    let by_header = |guess: u32| server.with_token(&format!("wrong-{guess}"), "/api/v1/me").send();
    let refused = (0..100).map(by_header).find(|answer| answer.status != 401).unwrap();
    refused.expect_refusal(429, "rate_limited", "3 new tokens");
    let by_form = |guess: u32| server.anonymous("/sign-in").option("--data", &format!("token=other-{guess}")).send();
    assert!((0..100).map(by_form).any(|answer| answer.status == 429));
    server.request("/api/v1/me").send().expect(200);
}

#[test]
fn a_token_with_its_browsers_keeps_only_so_many_connections() {
    let fleet = Fleet::with(&["--connection-limit=3"]);
    let other = fleet.project(&json!({ "name": "other" }));
    let cookie = sign_in(&fleet, TOKEN);
    let url = fleet.submit(CRASH_COMMAND, "crash.c", CRASH_SOURCE);
    let events = format!("{}{url}/events", fleet.origin);
    let follow = |credential: &str| {
        // The server may not have seen the end of an earlier connection yet.
        let mut streams = (0..100).map(|_| Stream::at(&events, [credential.into()]));
        streams.find_map(|mut stream| stream.next().map(|_| stream)).unwrap()
    };
    let bearer = format!("Authorization: Bearer {TOKEN}");
    let open = [follow(&bearer), follow(&cookie), follow(&bearer)];

    let refused = fleet.request("/api/v1/me").send();
    assert_eq!(refused.header("connection"), Some("close"));
    refused.expect_refusal(429, "too_many_connections", "3 connections");
    fleet.anonymous("/").header(&cookie).send().expect(429);
    fleet.with_token(&other, "/api/v1/me").send().expect(200);
    fleet.anonymous("/healthz").send().expect(200);
    drop(open);
    eventually("its connections are free again", || fleet.request("/api/v1/me").send().status == 200);
}
