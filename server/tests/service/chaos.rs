//! The arrangement of docker-compose.yml as processes, with all that can go wrong.

use rustix::process::{Signal, kill_process};

use crate::fleet::{Fleet, join, new_source, postgres_pid};
use crate::harness::eventually;

const JOBS: usize = 100;
const JOBS_PER_FAULT: usize = 5;
const SEED: u64 = 7484;
/// It lasts long enough for faults to hit it. A compiler would take most of the test's time.
const COMMAND: &str = "sleep 0.02 && cat a.c";

#[derive(Clone, Copy, Debug)]
enum Fault {
    Restart(Signal),
    Stall,
    Postgres(Signal),
}

/// Sends it again until it is accepted, as a client does.
fn submit(fleet: &Fleet, number: usize) -> String {
    let (source, key, mut id) = (new_source(), format!("Idempotency-Key: job-number-{number:010}"), None);
    eventually("the job is accepted", || {
        let answer = fleet.upload(COMMAND).field("match", "parser_crash").file("a.c", &source).header(&key).send();
        id = answer.json()["id"].as_str().map(String::from);
        id.is_some()
    });
    id.unwrap()
}

#[test]
fn every_accepted_job_ends_exactly_once() {
    let fleet = Fleet::new();
    let hire = || join(fleet.worker(&["--jobs=1", "--lease=5", "--log=warn"]).env("PITH_SANDBOX", "landlock"));
    let mut workers = [(); 3].map(|()| hire());
    let mut random = fastrand::Rng::with_seed(SEED);
    let mut faults = [Fault::Restart(Signal::KILL), Fault::Restart(Signal::TERM), Fault::Stall].repeat(6);
    faults.extend([Signal::INT, Signal::KILL].map(Fault::Postgres));
    random.shuffle(&mut faults);
    assert_eq!(faults.len() * JOBS_PER_FAULT, JOBS);

    let (mut accepted, mut stalled) = (Vec::new(), None);
    let count = |condition: &str| -> usize {
        fleet.sql(&format!("SELECT count(*) FROM reductions WHERE {condition}")).parse().unwrap()
    };
    for fault in faults {
        for _ in 0..JOBS_PER_FAULT {
            accepted.push(submit(&fleet, accepted.len()));
        }
        // Faults follow the work and not the clock, so that a slow machine gets no more of them.
        eventually("the workers keep up", || count("finished_at IS NULL") <= 2 * JOBS_PER_FAULT);
        let victim = random.usize(..workers.len());
        match fault {
            Fault::Restart(signal) => {
                workers[victim].signal(Signal::CONT);
                workers[victim].end(signal);
                workers[victim] = hire();
            }
            Fault::Stall => {
                stalled.replace(victim).inspect(|&earlier| workers[earlier].signal(Signal::CONT));
                workers[victim].signal(Signal::STOP);
            }
            Fault::Postgres(signal) => {
                let old = postgres_pid(fleet.data.path());
                kill_process(old.unwrap(), signal).unwrap();
                eventually("Postgres is back", || {
                    postgres_pid(fleet.data.path()).is_some_and(|new| Some(new) != old)
                        && fleet.anonymous("/healthz").send().status == 200
                });
            }
        }
    }
    workers.iter().for_each(|worker| worker.signal(Signal::CONT));
    for left in (0..=3 * JOBS_PER_FAULT).rev() {
        eventually("the rest ends", || count("finished_at IS NULL") <= left);
    }

    accepted.sort();
    let endings =
        "SELECT reduction_id FROM events WHERE data ->> 'state' IN ('done', 'failed', 'cancelled') ORDER BY 1";
    assert_eq!(Vec::from_iter(fleet.sql(endings).lines()), accepted);
    let has_repro = "EXISTS (SELECT FROM files WHERE reduction_id = id AND part = 'result' AND path = 'files/a.c'
        AND position('parser_crash' IN bytes) > 0 AND position('number' IN bytes) = 0)";
    // Chance may pick the worker of one job three times.
    let unlucky = "lost_attempts >= 3 AND error ->> 'kind' = 'worker_lost'";
    let others = format!("SELECT state, error FROM reductions WHERE ({has_repro} OR {unlucky}) IS NOT TRUE");
    assert_eq!(fleet.sql(&others), "");
    assert!(count("state = 'done' AND lost_attempts > 0") > 0);
    assert_eq!(fleet.sql("SELECT sum(count) FROM crashes"), count("crash_id IS NOT NULL").to_string());
}
