//! Which jobs get a GPU, and when. A terminal stands in for the card: it is a device that any user can make.

use std::fs;
use std::os::fd::OwnedFd;
use std::os::unix::fs::PermissionsExt;

use rustix::pty::{OpenptFlags, openpt, ptsname, unlockpt};
use serde_json::json;

use crate::client::{Request, expect_error};
use crate::fleet::{Fleet, join, new_source, reducer_of};
use crate::harness::{CRASH_COMMAND, Process, accepted, eventually, refusal};
use crate::queue::REDUCTIONS;

struct Card {
    path: String,
    _other_end: OwnedFd,
}

impl Card {
    fn new() -> Self {
        let other_end = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC).unwrap();
        unlockpt(&other_end).unwrap();
        let path = ptsname(&other_end, Vec::new()).unwrap().into_string().unwrap();
        fs::set_permissions(&path, fs::Permissions::from_mode(0o666)).unwrap();
        Self { path, _other_end: other_end }
    }

    /// Under Landlock, since bubblewrap gives a job terminals of its own.
    fn worker(&self, fleet: &Fleet) -> Process {
        join(fleet.worker(&[&format!("--gpu={}", self.path), "--jobs=1"]).env("PITH_SANDBOX", "landlock"))
    }

    /// A job that fails without the card, and with it waits at the gate.
    fn job(&self, fleet: &Fleet, upload: Request) -> String {
        let open = format!("true < {} || {{ echo no CUDA-capable device is detected; exit 1; }}", self.path);
        let wait = format!("until test -e {}; do sleep 0.05; done", fleet.gate.sign().display());
        accepted(upload.field("command", &format!("{open}; {wait}; {CRASH_COMMAND}")).file("crash.c", new_source()))
    }
}

fn needs_gpu_and_is(fleet: &Fleet, url: &str, state: &str) {
    let row = format!("SELECT state FROM reductions WHERE '<gpu>' = ANY (needs) AND '{url}' LIKE '%' || id");
    eventually(&format!("it needs a GPU and is {state}"), || fleet.sql(&row) == state);
}

#[test]
fn a_job_that_needs_a_gpu_goes_to_a_worker_that_offers_one() {
    let (fleet, card) = (Fleet::new(), Card::new());
    fleet.gate.open();
    let _plain = fleet.hire(&[]);
    let refused = fleet.outcome(&card.job(&fleet, fleet.request(REDUCTIONS)));
    expect_error(&refused, "needs_gpu", "no worker that has its programs offers one");
    assert!(refusal(&mut fleet.worker(&["--gpu=/etc/passwd"])).contains("/etc/passwd"));

    // It is known, though it cannot take the job first.
    assert!(card.worker(&fleet).end(rustix::process::Signal::TERM));
    let url = card.job(&fleet, fleet.request(REDUCTIONS));
    needs_gpu_and_is(&fleet, &url, "queued");
    fleet.result(&fleet.submit(CRASH_COMMAND, "crash.c", new_source()));
    assert_eq!(fleet.show(&url)["state"], "queued");

    let _offering = card.worker(&fleet);
    assert_eq!(fleet.show("/api/v1/workers")["workers"][1]["gpus"], json!([card.path.strip_prefix("/dev/")]));
    assert_eq!(fleet.result(&url)["needs_gpu"], true);
    fleet.request(&format!("{url}/report.md?wait=500")).send().expect(200);

    let other_card = Card::new();
    expect_error(&fleet.outcome(&other_card.job(&fleet, fleet.request(REDUCTIONS))), "needs_gpu", "could not use it");
}

#[test]
fn a_gpu_serves_one_job_at_a_time() {
    let (fleet, card) = (Fleet::new(), Card::new());
    let token = fleet.project(&json!({ "name": "other" }));
    let worker = card.worker(&fleet);
    let first = card.job(&fleet, fleet.request(REDUCTIONS));
    needs_gpu_and_is(&fleet, &first, "running");
    let second = card.job(&fleet, fleet.with_token(&token, REDUCTIONS));
    needs_gpu_and_is(&fleet, &second, "queued");
    // The worker's other slot is free, and goes to a later job.
    let plain = fleet.submit(CRASH_COMMAND, "crash.c", new_source());
    fleet.show(&format!("{plain}/extras?wait=500"));
    needs_gpu_and_is(&fleet, &second, "queued");

    // Another worker on the machine takes the job, and has to wait for the card.
    let neighbour = card.worker(&fleet);
    needs_gpu_and_is(&fleet, &second, "running");
    let heartbeat = || fleet.sql("SELECT last_seen FROM live_workers ORDER BY id DESC LIMIT 1");
    for _ in 0..2 {
        let before = heartbeat();
        eventually("it has had time to start", || heartbeat() != before);
    }
    assert!(reducer_of(worker.pid()).is_some() && reducer_of(neighbour.pid()).is_none());

    fleet.post(&first, "cancel");
    eventually("it gets the card", || reducer_of(neighbour.pid()).is_some());
    fleet.gate.open();
    needs_gpu_and_is(&fleet, &second, "done");
}
