//! The stream of a reduction's events, and what else a live page reads.

use std::io::{BufRead, BufReader, Lines};
use std::process::{ChildStdout, Command, Stdio};

use serde_json::{Value, json};

use crate::fleet::new_source;
use crate::harness::{CRASH_COMMAND, Process, Server, Service, TOKEN};

#[derive(Debug, Default, PartialEq)]
pub struct Event {
    pub id: Option<String>,
    pub kind: String,
    pub data: Value,
}

pub struct Stream {
    lines: Lines<BufReader<ChildStdout>>,
    _curl: Process,
}

impl Stream {
    pub fn open(server: &Server, url: &str, last_id: Option<&str>) -> Self {
        let headers =
            [Some(format!("Authorization: Bearer {TOKEN}")), last_id.map(|id| format!("Last-Event-ID: {id}"))];
        Self::at(&format!("{}{url}/events", server.origin), headers.into_iter().flatten())
    }

    pub fn at(address: &str, headers: impl IntoIterator<Item = String>) -> Self {
        let mut curl = Command::new("curl");
        curl.args(["-q", "-sSN", "--noproxy", "*", "--max-time", "600", address]);
        curl.args(headers.into_iter().map(|line| format!("-H{line}")));
        let mut curl = curl.stdout(Stdio::piped()).spawn().unwrap();
        Self { lines: BufReader::new(curl.stdout.take().unwrap()).lines(), _curl: Process(curl) }
    }

    #[track_caller]
    pub fn next_of(&mut self, kind: &str) -> Value {
        self.find(|event| event.kind == kind).unwrap_or_else(|| panic!("the stream ended without `{kind}`")).data
    }

    /// The stored events, up to the stream's end.
    pub fn rest(self) -> Vec<Event> {
        self.filter(|event| event.id.is_some()).collect()
    }
}

impl Iterator for Stream {
    type Item = Event;

    fn next(&mut self) -> Option<Event> {
        let mut event = Event::default();
        loop {
            match self.lines.next()?.unwrap().split_once(": ") {
                Some(("id", id)) => event.id = Some(id.into()),
                Some(("event", kind)) => event.kind = kind.into(),
                Some(("data", data)) => event.data = serde_json::from_str(data).unwrap(),
                _ if event.kind.is_empty() => {}
                _ => return Some(event),
            }
        }
    }
}

#[test]
fn a_client_that_reconnects_after_every_event_misses_none() {
    let service = Service::shared();
    let url = service.submit(CRASH_COMMAND, "crash.c", new_source());
    let mut events: Vec<Event> = Vec::new();
    let after = |last: Option<&Event>| Stream::open(&service, &url, last.and_then(|last| last.id.as_deref()));
    while let Some(event) = after(events.last()).find(|event| event.id.is_some()) {
        events.push(event);
    }
    assert_eq!(events, after(None).rest());

    let result = service.result(&url);
    let all = |kind| Vec::from_iter(events.iter().filter(|event| event.kind == kind).map(|event| &event.data));
    assert_eq!(all("state")[..2], [&json!({ "state": "queued" }), &json!({ "state": "running" })]);
    assert_eq!(events.last().unwrap().data, json!({ "state": "done" }));
    assert_eq!(all("signature")[0]["signature"], result["signature"]);
    assert_eq!(all("signature")[0]["crash_id"], result["crash_id"]);
    let points = all("progress");
    assert_eq!(points[0]["tokens"], result["original"]["tokens"]);
    assert_eq!(points.last().unwrap()["tokens"], result["reduced"]["tokens"]);
    assert_eq!(service.show(&format!("{url}/history")), json!({ "points": points }));

    let text =
        std::fs::read_to_string(service.download(&format!("{url}/repro.tar.gz")).path().join("files/crash.c")).unwrap();
    let file = json!({ "path": "crash.c", "bytes": text.len(), "text": text, "truncated": false });
    assert_eq!(service.show(&format!("{url}/best")), json!({ "tokens": result["reduced"]["tokens"], "files": [file] }));
}

#[test]
fn the_shown_source_is_cut_short() {
    let service = Service::shared();
    let upload =
        service.upload("no-such-compiler big.c").file("big.c", "x".repeat(1 << 20)).file("small.h", b"caf\xe9");
    let files = &service.show(&format!("{}/best", crate::harness::accepted(upload)))["files"];
    assert_eq!((files[0]["text"].as_str().unwrap().len(), &files[0]["truncated"]), ((256 << 10) - 4, &json!(true)));
    assert_eq!(files[1], json!({ "path": "small.h", "text": "caf\u{fffd}", "bytes": 4, "truncated": false }));
}
