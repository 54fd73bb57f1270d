//! Reads that are still open when their token or link is revoked.

use serde_json::json;

use crate::events::Stream;
use crate::fleet::{Fleet, new_source};
use crate::harness::CRASH_COMMAND;
use crate::team::text;

#[test]
fn a_revocation_ends_its_own_streams_and_waits() {
    let fleet = Fleet::new();
    let url = fleet.submit(CRASH_COMMAND, "crash.c", new_source());
    let (tokens, links) = ("/api/v1/projects/default/tokens", format!("{url}/shares"));
    let token = fleet.request(tokens).json("POST", json!({ "name": "a", "role": "read" })).send().expect(201).json();
    let link = fleet.request(&links).method("POST").send().expect(201).json();
    let mut kept = Stream::open(&fleet, &url, None);
    assert_eq!(kept.next_of("state")["state"], "queued");
    for (query, header, address, status) in [
        (
            String::new(),
            format!("Authorization: Bearer {}", text(&token["token"])),
            format!("{tokens}/{}", text(&token["id"])),
            401,
        ),
        (format!("share={}", text(&link["key"])), "Accept: */*".into(), format!("{links}/{}", text(&link["id"])), 404),
    ] {
        let wait = fleet.anonymous(&format!("{url}/best?wait=500&{query}")).header(&header);
        let wait = std::thread::spawn(|| wait.send());
        let mut stream = Stream::at(&format!("{}{url}/events?{query}", fleet.origin), [header]);
        stream.next_of("queue");
        fleet.request(&address).method("DELETE").send().expect(204);
        assert_eq!(stream.rest(), []);
        wait.join().unwrap().expect(status);
    }
    fleet.post(&url, "cancel");
    assert_eq!(kept.next_of("state")["state"], "cancelled");
}
