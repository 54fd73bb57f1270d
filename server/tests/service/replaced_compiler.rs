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
