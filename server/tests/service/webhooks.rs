//! Webhooks. Every address here is that of a receiver of the test's own.

use serde_json::{Value, json};

use crate::extras::add_clang;
use crate::fleet::{Fleet, Gate, join, new_source};
use crate::harness::{CRASH_COMMAND, accepted, eventually};
use crate::queue::REDUCTIONS;
use crate::receiver::Receiver;
use crate::team::{Team, folder_with, shell, text};

const WEBHOOKS: &str = "/api/v1/projects/default/webhooks";

/// A service that may reach the receiver, and its webhook.
fn hooked() -> (Fleet, Receiver, Value) {
    let receiver = Receiver::new();
    let fleet = Fleet::with(&["--webhook-host", &receiver.address().to_string()]);
    let webhook = add(&fleet, &receiver.url());
    (fleet, receiver, webhook)
}

fn add(fleet: &Fleet, url: &str) -> Value {
    fleet.request(WEBHOOKS).json("POST", json!({ "url": url })).send().expect(201).json()
}

fn ping(fleet: &Fleet, webhook: &Value) {
    fleet.request(&format!("{WEBHOOKS}/{}/ping", text(&webhook["id"]))).method("POST").send().expect(202);
}

#[track_caller]
fn fails_with(fleet: &Fleet, words: &str) {
    eventually(words, || fleet.show(WEBHOOKS)["items"][0]["last_error"].to_string().contains(words));
}

#[test]
fn a_crash_is_announced_once_when_it_is_new_reopened_and_seems_fixed() {
    let ((fleet, receiver, webhook), newer) = (hooked(), Gate::closed());
    let _worker = fleet.hire(&[]);
    let other = fleet.project(&json!({ "name": "other" }));
    let foreign = fleet.with_token(&other, REDUCTIONS).field("command", CRASH_COMMAND).file("crash.c", new_source());
    fleet.with_token(&other, &format!("{}?wait=500", accepted(foreign))).send().expect(200);

    let url = fleet.submit(CRASH_COMMAND, "crash.c", new_source());
    let post = receiver.next();
    let signed = folder_with(&[("signed", format!("{}.{}", post.headers["pith-timestamp"], post.body))]);
    let signature = post.headers["pith-signature"].clone();
    let new = post.answer("200 OK");
    let digest = shell(signed.path(), &format!("openssl dgst -r -sha256 -hmac {} signed", text(&webhook["secret"])));
    assert_eq!(signature, format!("sha256={}", String::from_utf8_lossy(&digest[..64])));
    let id = fleet.result(&url)["crash_id"].clone();
    assert_eq!((text(&new["event"]), &new["crash"]["id"]), ("new", &id));
    assert_eq!(new["page"], format!("{}/crashes/{}", fleet.origin, text(&id)));

    let occur = || fleet.result(&fleet.submit(CRASH_COMMAND, "crash.c", new_source()));
    occur();
    let crash = format!("/api/v1/crashes/{}", text(&id));
    fleet.request(&crash).json("PATCH", json!({ "state": "fixed" })).send().expect(200);
    let reopened = std::thread::scope(|scope| {
        scope.spawn(occur);
        receiver.next().answer("204 No Content")
    });
    assert_eq!((text(&reopened["event"]), &reopened["crash"]["count"]), ("reopened", &json!(3)));

    // A worker that joins looks only at the tables that are finished by then.
    fleet.show(&format!("{url}/versions?wait=500"));
    add_clang(&newer, 99, "exit 0");
    let _new = join(fleet.worker(&[]).arg("--toolchain").arg(newer.folder()));
    let fixed = receiver.next().answer("200 OK");
    assert_eq!(fixed["event"], "seems_fixed");
    assert!(text(&fixed["text"]).contains("seems fixed in clang version 99.0.0"), "{fixed}");
    eventually("nothing else waits", || fleet.show(WEBHOOKS)["items"][0]["waiting"] == 0);
    assert!(!receiver.has_caller() && !fleet.show(WEBHOOKS).to_string().contains(text(&webhook["secret"])));
}

#[test]
fn a_title_makes_no_mention_or_link_in_slack() {
    let (fleet, receiver, _) = hooked();
    let _worker = fleet.hire(&[]);
    fleet.submit("cat a.c && false", "a.c", "LLVM ERROR: <!channel> & *bold* <@here|me>\n");
    let message = receiver.next().answer("200 OK");
    assert!(text(&message["crash"]["title"]).contains("<!channel>"), "{message}");
    assert!(text(&message["text"]).contains("&lt;!channel&gt; &amp; *bold*") && message["mrkdwn"] == false);
    assert_eq!(message["blocks"][0]["text"], json!({ "type": "plain_text", "text": message["text"], "emoji": false }));
}

#[test]
fn a_message_is_tried_again_and_at_last_given_up() {
    let (fleet, receiver, webhook) = hooked();
    ping(&fleet, &webhook);
    let first = receiver.next().answer("500 Oops");
    fails_with(&fleet, "answered 500");
    assert_eq!(receiver.next().answer("200 OK"), first);
    let stored = || fleet.show(WEBHOOKS)["items"][0].clone();
    eventually("it is delivered", || stored()["waiting"] == 0 && stored()["last_error"].is_null());

    ping(&fleet, &webhook);
    for status in 401..=408 {
        receiver.next().answer(&format!("{status} No"));
        fails_with(&fleet, &format!("answered {status}"));
        fleet.sql("UPDATE apalis.jobs SET run_at = now()");
    }
    assert_eq!((&stored()["waiting"], &*fleet.sql("SELECT count(*) FROM apalis.jobs")), (&json!(0), "0"));
}

#[test]
fn a_host_that_the_operator_did_not_name_is_reached_in_no_way() {
    let ((fleet, receiver, webhook), unnamed) = (hooked(), Receiver::new());
    ping(&fleet, &webhook);
    receiver.next().answer(&format!("302 Found\r\nLocation: {}", unnamed.url()));
    fails_with(&fleet, "redirects are not followed");

    let refused = fleet.request(WEBHOOKS).json("POST", json!({ "url": unnamed.url() })).send();
    refused.expect_refusal(400, "bad_input", "--webhook-host");
    let by_name = add(&fleet, &format!("http://localhost:{}", unnamed.address().port()));
    ping(&fleet, &by_name);
    fails_with(&fleet, "localhost is not a public address");
    assert!(!unnamed.has_caller());

    for webhook in [webhook, by_name] {
        fleet.request(&format!("{WEBHOOKS}/{}", text(&webhook["id"]))).method("DELETE").send().expect(204);
    }
    assert_eq!(fleet.sql("SELECT count(*) FROM apalis.jobs"), "0");
}

#[test]
fn webhooks_are_for_their_projects_admins() {
    let (team, other, receiver) = (Team::new(), Team::new(), Receiver::new());
    let [ours, theirs] = [&team, &other].map(|team| format!("/projects/{}/webhooks", team.name));
    let url = format!("http://localhost:{}", receiver.address().port());
    let add = |team: &Team, url: &str| team.request(&ours).json("POST", json!({ "url": url })).send();
    let id = add(&team, &format!(" {url} ")).expect(201).json()["id"].clone();
    for wrong in ["", "hook", "ftp://localhost/a", "http://"] {
        add(&team, wrong).expect_refusal(400, "bad_input", "`url`");
    }
    let submitter = team.with_role("submit");
    add(&submitter, &url).expect(403);
    submitter.request(&ours).send().expect(403);
    assert!(!team.service.with_token(&submitter.token, "/settings/webhooks").send().expect(200).text().contains(&url));
    for (method, action) in [("DELETE", ""), ("POST", "/ping")] {
        let ask =
            |team: &Team, list| team.request(&format!("{list}/{}{action}", text(&id))).method(method).send().status;
        assert_eq!([ask(&submitter, &ours), ask(&other, &ours), ask(&other, &theirs)], [403, 404, 404]);
    }
    (1..10).for_each(|_| drop(add(&team, &url).expect(201)));
    add(&team, &url).expect_refusal(400, "bad_input", "10 webhooks");
}
