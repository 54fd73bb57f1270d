//! Each place that Pith writes to runs out of room.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

use rustix::process::geteuid;

use crate::bundle_cache;
use crate::client::expect_error;
use crate::client_job::{Job, texts};
use crate::fleet::{Fleet, join, new_source};
use crate::harness::{CRASH_COMMAND, Process, Server, Service, TOKEN, refusal, serve};

/// `command`, with a disk of this size at `folder` that only it sees.
fn on_small_disk(command: &Command, folder: &Path, size: &str) -> Command {
    let mut unshare = Command::new("unshare");
    if !geteuid().is_root() {
        unshare.args(["--map-current-user", "--keep-caps"]);
    }
    let script = format!(r#"mount -t tmpfs -o size={size} small "$0" && exec setpriv --ambient-caps=-all "$@""#);
    unshare.args(["--mount", "sh", "-c", &script]).arg(folder).arg(command.get_program()).args(command.get_args());
    for (name, value) in command.get_envs() {
        match value {
            Some(value) => unshare.env(name, value),
            None => unshare.env_remove(name),
        };
    }
    unshare.current_dir(command.get_current_dir().unwrap_or(Path::new("/")));
    unshare
}

/// Takes all the room that `process` has left at `folder`, and returns the file that does so.
fn fill(process: &Process, folder: &Path) -> PathBuf {
    let filler = PathBuf::from(format!("/proc/{}/root{}/filler", process.pid(), folder.display()));
    let error = io::copy(&mut io::repeat(0), &mut File::create(&filler).unwrap()).unwrap_err();
    assert_eq!(error.kind(), io::ErrorKind::StorageFull);
    filler
}

fn noise(bytes: usize) -> String {
    let mut random = fastrand::Rng::with_seed(1);
    format!("// {}\n", String::from_iter((0..bytes).map(|_| random.alphanumeric())))
}

#[test]
fn under_postgres_uploads_are_refused_until_there_is_room() {
    let data = tempfile::tempdir().unwrap();
    let server = Server::start(&mut on_small_disk(serve(data.path()).arg("--workers=0"), data.path(), "128m"));
    let earlier = server.submit(CRASH_COMMAND, "crash.c", new_source());
    let filler = fill(&server.process, data.path());
    let upload = || server.upload(CRASH_COMMAND).file("crash.c", noise(500_000)).send();
    upload().expect_refusal(507, "disk_full", "disk is full");
    server.download(&format!("{earlier}/original.tar.gz"));

    fs::remove_file(filler).unwrap();
    upload().expect(202);
    assert_eq!(server.show("/api/v1/reductions")["items"].as_array().unwrap().len(), 2);
}

#[test]
fn a_result_waits_for_room_in_postgres() {
    let fleet = Fleet::new();
    // More refusals than any other error gets. A sequence does not roll back.
    fleet.sql(
        "CREATE SEQUENCE tries;
         CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql AS
             'BEGIN IF nextval(''tries'') <= 5 THEN RAISE disk_full; END IF; RETURN NULL; END';
         CREATE TRIGGER refuse AFTER UPDATE OF report ON reductions FOR EACH ROW EXECUTE FUNCTION refuse()",
    );
    let _worker = fleet.hire(&[]);
    fleet.result(&fleet.submit(CRASH_COMMAND, "crash.c", new_source()));
    assert_eq!(fleet.sql("SELECT lost_attempts, last_value FROM reductions, tries"), "0|6");
}

#[test]
fn a_first_start_names_the_cause() {
    let data = tempfile::tempdir().unwrap();
    let said = refusal(&mut on_small_disk(serve(data.path()).arg("--workers=0"), data.path(), "1m"));
    assert!(said.contains("No space left") && said.contains(data.path().to_str().unwrap()), "{said}");
}

#[test]
fn on_a_worker_only_the_job_that_needs_the_room_fails() {
    let (fleet, scratch) = (Fleet::new(), Path::new("/dev/shm"));
    let cache = fleet.data.path().join("cache");
    fs::create_dir(&cache).unwrap();
    let worker = on_small_disk(fleet.worker(&["--workers=1"]).env("PITH_SANDBOX", "landlock"), &cache, "1m");
    let _worker = join(&mut on_small_disk(&worker, scratch, "4m"));

    let large = fleet.submit(CRASH_COMMAND, "crash.c", noise(5 << 20) + &new_source());
    let failed = fleet.outcome(&large);
    assert!(failed["error"]["cause"].to_string().contains("No space left"), "{failed:#}");
    let [large, small] = [2 << 20, 0].map(|size| bundle_cache::put(&fleet, TOKEN, &bundle_cache::pack("", size)));
    expect_error(&bundle_cache::reduce(&fleet, TOKEN, &large), "disk_full", "no room");
    assert_eq!(bundle_cache::reduce(&fleet, TOKEN, &small)["state"], "done");
}

#[test]
fn under_a_watched_build_the_crash_is_reported_as_lost() {
    let service = Service::shared();
    let job = Job::new(&service.origin, &[("crash.c", &(noise(200_000) + &new_source())), ("cache/here", "")]);
    let quiet = format!("{CRASH_COMMAND} -fno-crash-diagnostics");
    let mut steps =
        job.bash(&format!("pith watch -- {quiet}; echo $?; {quiet} 2> /dev/null; echo $?; pith submit --watched"));
    steps.env("XDG_CACHE_HOME", job.path("cache"));
    let output = on_small_disk(&steps, &job.path("cache"), "64k").output().unwrap();
    let (statuses, said) = texts(&output);
    assert!(matches!(Vec::from_iter(statuses.lines())[..], [watched, plain] if watched == plain), "{statuses}");
    assert!(said.contains("not submitted") && said.contains("No space left") && said.contains("not saved"), "{said}");
    assert!(!output.status.success());
}
