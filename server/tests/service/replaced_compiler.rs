//! A result is only ever that of the compiler which the worker has at that moment.

use std::fs;
use std::os::unix::fs::symlink;

use crate::client::expect_error;
use crate::fleet::{Fleet, new_source};
use crate::harness::{CRASH_COMMAND, accepted, eventually};
use crate::queue::REDUCTIONS;

/// From now on, this is what the jobs get for `clang-16`.
fn install(fleet: &Fleet, program: &str) {
    let folder = fleet.gate.folder();
    symlink(format!("/usr/bin/{program}"), folder.join("new")).unwrap();
    fs::rename(folder.join("new"), folder.join("clang-16")).unwrap();
}

#[test]
fn it_gets_no_stored_result() {
    let (fleet, source) = (Fleet::new(), new_source());
    let _worker = fleet.hire(&[]);
    let submit = || fleet.outcome(&fleet.submit(CRASH_COMMAND, "crash.c", &source));
    let first = submit();
    assert_eq!(submit()["same_as"], first["id"]);
    install(&fleet, "true");
    expect_error(&submit(), "no_crash", "");
}

#[test]
fn a_running_job_goes_on_with_it_and_under_its_name() {
    let fleet = Fleet::new();
    let _worker = fleet.hire(&[]);
    let url = accepted(fleet.gate.crawling(fleet.request(REDUCTIONS)));
    eventually("the crash is locked", || fleet.show(&url)["toolchain"].to_string().contains("version 16"));
    install(&fleet, "clang-14");
    // Or it would look only after 10 s.
    fleet.sql("UPDATE workers SET asked = 1 RETURNING pg_notify('worker', id)");
    fleet.gate.open();
    let result = fleet.result(&url);
    assert!(result["report"]["toolchain"].to_string().contains("version 14"), "{result:#}");
    assert_eq!(result["toolchain"], result["report"]["toolchain"]);
    assert_eq!(fleet.sql("SELECT toolchain_digest FROM reductions"), fleet.sql("SELECT toolchain_digest FROM workers"));
}

#[test]
fn a_job_whose_tools_keep_changing_fails() {
    let fleet = Fleet::new();
    let _worker = fleet.hire(&[]);
    let url = fleet.gate.submit(&fleet);
    fleet.sql("UPDATE reductions SET tool_changes = 3");
    // The next attempt then also ends with other tools than it began with.
    fleet.sql(
        "CREATE RULE unsettled AS ON INSERT TO worker_tools DO ALSO UPDATE workers SET toolchain_digest = 'other'",
    );
    install(&fleet, "clang-14");
    fleet.gate.open();
    expect_error(&fleet.outcome(&url), "tools_changed", "5 times");
}

#[test]
fn one_that_was_just_installed_is_found() {
    let fleet = Fleet::new();
    let _worker = fleet.hire(&[]);
    symlink("/usr/bin/clang-16", fleet.gate.folder().join("clang-99")).unwrap();
    fleet.result(&fleet.submit("clang-99 -fsyntax-only a.c", "a.c", new_source()));
}

#[test]
fn a_job_waits_while_it_is_rebuilt() {
    let fleet = Fleet::new();
    let link = fleet.gate.folder().join("clang-99");
    let url = fleet.submit("clang-99 -fsyntax-only a.c", "a.c", new_source());
    let hopeless = fleet.submit("clang-2 -fsyntax-only a.c", "a.c", new_source());
    let _worker = fleet.hire(&[]);
    let look = || fleet.sql("UPDATE workers SET asked = asked + 1 RETURNING pg_notify('worker', id)");
    fs::write(fleet.gate.folder().join("build.ninja"), "").unwrap();
    look();
    let is_seen = || fleet.sql("SELECT count(tools_changed_at) FROM workers") == "1";
    eventually("the build is seen", is_seen);
    fleet.sql("UPDATE workers SET started_at = now() - interval '1 hour'");
    // The queue is searched for such jobs every 10 s.
    std::thread::sleep(std::time::Duration::from_secs(13));
    symlink("/usr/bin/clang-16", link).unwrap();
    look();
    fleet.result(&url);
    fleet.sql("UPDATE workers SET tools_changed_at = now() - interval '1 hour'");
    expect_error(&fleet.outcome(&hopeless), "missing_compiler", "lacks clang-2.");
}

#[test]
fn a_new_cc1_counts_as_a_new_compiler() {
    let (fleet, source) = (Fleet::new(), new_source());
    let parts = fleet.gate.folder().join("libexec/gcc/x86_64-linux-gnu/12");
    fs::create_dir_all(&parts).unwrap();
    fs::write(parts.join("cc1"), "old").unwrap();
    let _worker = fleet.hire(&[]);
    let submit = || fleet.outcome(&fleet.submit(CRASH_COMMAND, "crash.c", &source));
    submit();
    fs::write(parts.join("cc1"), "newer").unwrap();
    assert!(submit()["same_as"].is_null());
}
