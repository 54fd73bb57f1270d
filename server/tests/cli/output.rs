//! Where a result goes: its folder, and the terminal.

use std::fs::File;
use std::process::{Command, Stdio};
use std::time::Duration;

use crate::project::{CRASH, Project};

const COMPILE: [&str; 4] = ["--", "clang-16", "-c", "a.c"];

fn pith(project: &Project, args: &[&str]) -> Command {
    let mut pith = Command::new(env!("CARGO_BIN_EXE_pith"));
    pith.args(args).current_dir(project.path("")).stdin(Stdio::null());
    pith.env_remove("PITH_URL").env_remove("DATABASE_URL");
    pith
}

#[test]
fn a_folder_takes_one_pith_at_a_time() {
    let project = Project::with(&[("a.c", CRASH)]);
    let mut first = project.pith(&["--shell", "sleep 600; clang-16 -c a.c"]).spawn().unwrap();
    // The kernel's list, since to try the lock would be to take it.
    let holder = format!(" WRITE {} ", first.id());
    while !std::fs::read_to_string("/proc/locks").unwrap().contains(&holder) {
        assert!(first.try_wait().unwrap().is_none());
        std::thread::sleep(Duration::from_millis(20));
    }
    let others = [project.pith(&COMPILE).output().unwrap(), pith(&project, &["export"]).output().unwrap()];
    first.kill().unwrap();
    first.wait().unwrap();
    for refused in others {
        let message = String::from_utf8_lossy(&refused.stderr);
        assert!(!refused.status.success() && message.contains("pith-out is in use by another Pith"), "{message}");
    }
    project.reduce(&COMPILE);
}

#[test]
fn a_refused_case_leaves_no_folder() {
    let project = Project::with(&[("a.c", "int a;\n")]);
    project.refuses(&[&["--out", "new/out"], &COMPILE[..]].concat(), "no_crash", "");
    assert!(!project.path("new").exists());
}

#[test]
fn a_full_standard_error_costs_only_the_messages() {
    let project = Project::with(&[("a.c", CRASH)]);
    let full = || File::options().write(true).open("/dev/full").unwrap();
    project.delivered(&project.pith(&[&["--stats"], &COMPILE[..]].concat()).stderr(full()).output().unwrap());
    for (args, status) in [
        (&["export", "nowhere"][..], 1),
        (&["reduce", "--", "clang-16", "-c", "missing.c"], 1),
        (&["signature"], 1),
        (&["submit", "--", "clang-16", "-c", "a.c"], 1),
        (&["worker"], 1),
        (&["watch", "--", "no-such-compiler"], 127),
        (&["no-such-command"], 2),
    ] {
        assert_eq!(pith(&project, args).stderr(full()).status().unwrap().code(), Some(status), "{args:?}");
    }
}

#[test]
fn the_summary_names_an_empty_file_that_the_crash_needs() {
    let project = Project::with(&[("a.c", CRASH), ("first.c", "int unneeded;\n")]);
    let output = project.pith(&["--shell", "test -e first.c && clang-16 -fsyntax-only first.c a.c"]).output().unwrap();
    project.delivered(&output);
    let summary = String::from_utf8_lossy(&output.stdout);
    assert!(summary.contains("// first.c is empty"), "{summary}");
}
