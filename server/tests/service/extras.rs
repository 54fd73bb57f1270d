//! The test, the report and the version table of a stored repro.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use serde_json::{Value, json};

use crate::fleet::{Fleet, Gate, join, new_source};
use crate::harness::{CRASH_COMMAND, Service, eventually};

const HIP: &str = "__attribute__((global)) void f(int m, __uint128_t &a) { a /= m; }\n";

/// A clang of that version, which does `body` with anything but `--version`.
pub fn add_clang(toolchain: &Gate, version: u32, body: &str) {
    let path = toolchain.folder().join(format!("clang-{version}"));
    fs::write(&path, format!("#!/bin/sh\n[ \"$1\" = --version ] && exec echo clang version {version}.0.0\n{body}\n"))
        .unwrap();
    fs::set_permissions(path, fs::Permissions::from_mode(0o755)).unwrap();
}

fn verdict(table: &Value, version: &str) -> Value {
    let mut rows = table["versions"].as_array().unwrap().iter();
    rows.find(|row| row["version"].as_str().unwrap().contains(version))
        .map_or(Value::Null, |row| row["verdict"].clone())
}

#[test]
fn a_stored_repro_gets_its_extras_unasked() {
    let service = Service::shared();
    let url = service.submit("clang++-16 --cuda-device-only -nogpulib -nogpuinc -S 'my ntt.hip'", "my ntt.hip", HIP);
    let get = |path: &str| service.request(&format!("{url}/{path}")).send();

    let test = get("test?wait=500").expect(200);
    assert_eq!(test.header("content-disposition"), Some("attachment; filename=\"my_ntt.hip\""));
    assert!(test.text().starts_with("// RUN: %clangxx ") && test.text().contains("XFAIL: *"), "{}", test.text());
    assert!(!get("test?form=fixed").expect(200).text().contains("XFAIL"));
    assert!(get("test?of=ir").expect(200).text().starts_with("; RUN: llc "));
    assert!(get("report.md").expect(200).text().starts_with("# clang++ 16.0.6: `error in backend"));

    let table = get("versions").expect(200).json();
    assert_eq!([verdict(&table, "version 16"), verdict(&table, "version 19")], ["same_crash", "fine"]);
    assert_eq!(table["versions"].to_string().matches("version 16").count(), 1, "{table}");

    let (ir, folder) = (get("ir").expect(200).text(), service.download(&format!("{url}/extras.tar.gz")));
    assert_eq!(fs::read_to_string(folder.path().join("ir/my_ntt.ll")).unwrap(), ir);
    let command = ir.lines().next().unwrap().trim_start_matches("; ");
    let output = Command::new("sh").args(["-c", command]).current_dir(folder.path().join("ir")).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("unsupported libcall legalization"), "{output:?}");

    get("host").expect_refusal(404, "no_extra", "does not use pyopencl");
    get("test?of=host").expect_refusal(404, "no_extra", "does not use pyopencl");
    get("ir?file=other").expect_refusal(404, "not_found", "file");
    get("test?form=other").expect(400);
    assert_eq!(get("extras").expect(200).json()["test"]["made"]["runner"], "lit");
    service.anonymous(&format!("{url}/test")).send().expect(401);
}

#[test]
fn extras_delay_neither_their_own_repro_nor_the_next() {
    let fleet = Fleet::new();
    // Only the version table runs this one.
    add_clang(&fleet.gate, 98, &format!("until test -e {}; do sleep 0.05; done", fleet.gate.sign().display()));
    let first = fleet.submit(CRASH_COMMAND, "crash.c", new_source());
    fleet.request(&format!("{first}/test")).send().expect_refusal(409, "no_result", "queued");
    let _worker = fleet.hire(&["--workers=1"]);
    fleet.result(&first);
    let running = "SELECT count(*) FROM held_jobs WHERE job = 'extras'";
    eventually("the extras take the only slot", || fleet.sql(running) == "1");
    fleet.request(&format!("{first}/repro.tar.gz")).send().expect(200);
    fleet.request(&format!("{first}/test")).send().expect_refusal(409, "extras_pending", "still being made");

    fleet.result(&fleet.submit(CRASH_COMMAND, "crash.c", new_source()));
    fleet.gate.open();
    assert_eq!(verdict(&fleet.show(&format!("{first}/versions?wait=500")), "version 98"), "fine");
}

#[test]
fn a_new_toolchain_suggests_which_crashes_are_fixed() {
    let (fleet, newer) = (Fleet::new(), Gate::closed());
    let _old = fleet.hire(&[]);
    let url = fleet.submit(CRASH_COMMAND, "crash.c", new_source());
    let crash = format!("/api/v1/crashes/{}", fleet.result(&url)["crash_id"].as_str().unwrap());
    let table = fleet.show(&format!("{url}/versions?wait=500"));
    assert_eq!((verdict(&table, "version 19"), &table["fixed_in"]), (json!("same_crash"), &Value::Null));
    let suggested =
        |wanted| fleet.show(&format!("/api/v1/crashes?seems_fixed={wanted}")).to_string().contains("smallest_id");
    assert!(!suggested(true) && suggested(false));

    add_clang(&newer, 99, "exit 0");
    let _new = join(fleet.worker(&[]).arg("--toolchain").arg(newer.folder()));
    eventually("the fix is suggested", || fleet.show(&crash)["fixed_in"] == "clang version 99.0.0");
    assert!(suggested(true) && !suggested(false));
    assert_eq!(fleet.show(&crash)["state"], "open");
    let report = fleet.request(&format!("{url}/report.md")).send().expect(200).text();
    assert!(report.contains("Version 99.0.0 is fine.") && report.contains("16.0.6"), "{report}");

    // As when another input shows the crash with that very version.
    let other = fleet.result(&fleet.submit(CRASH_COMMAND, "crash.c", new_source()));
    let id = other["id"].as_str().unwrap();
    assert_ne!(fleet.show(&crash)["smallest_id"], id);
    fleet.sql(&format!("UPDATE reductions SET toolchain = 'clang version 99.0.0' WHERE id = '{id}'"));
    assert!(fleet.show(&crash)["fixed_in"].is_null() && !suggested(true));
}

#[test]
fn a_repro_that_no_longer_crashes_says_so() {
    let fleet = Fleet::new();

    add_clang(&fleet.gate, 97, "exec clang-16 \"$@\"");
    // This keeps the first worker from ending the extras.
    add_clang(&fleet.gate, 98, "sleep 600");
    let worker = fleet.hire(&[]);
    let url = fleet.submit("clang-97 -fsyntax-only crash.c", "crash.c", new_source());
    fleet.result(&url);
    drop(worker);
    add_clang(&fleet.gate, 97, "exit 0");
    let _worker = fleet.hire(&[]);
    let answer = fleet.request(&format!("{url}/test?wait=500")).send();
    answer.expect_refusal(404, "no_extra", "does not show its crash here");
}
