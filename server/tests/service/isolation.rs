//! What a job can and cannot see, under each sandbox.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};

use crate::harness::{CRASH_SOURCE, Server, TOKEN, password, refusal, serve};

fn a_job_sees_only_the_system_and_toolchains(sandbox: &str) {
    let home = tempfile::tempdir().unwrap();
    let (data, toolchain) = (home.path().join("data"), home.path().join("toolchain"));
    fs::create_dir_all(toolchain.join("bin")).unwrap();
    symlink("/usr/bin/clang-16", toolchain.join("bin/own-clang")).unwrap();
    fs::write(toolchain.join("note"), "in the toolchain\n").unwrap();
    // Open to all, so that it is the sandbox that hides it.
    fs::set_permissions(&home, fs::Permissions::from_mode(0o755)).unwrap();
    fs::write(home.path().join("note"), "beside the toolchain\n").unwrap();
    let mut command = serve(&data);
    command.env("PITH_SANDBOX", sandbox);
    let server = Server::start(command.arg("--toolchain").arg(&toolchain));

    let (home, pid) = (home.path().display(), server.process.pid());
    let look_around = format!(
        "{{ echo uid=$(id -u).; cat {home}/toolchain/note {home}/note {home}/data/postgres/password
           ls {home}/data; env | grep PITH_T; grep -ao 'PITH_T[[:print:]]*' /proc/{pid}/environ
         }} 2> /dev/null; gcc-12 -c a.c"
    );
    let outcome = server.outcome(&server.submit(&look_around, "a.c", "int a = b;"));
    let seen = outcome["error"]["output"].as_str();
    let seen = seen.unwrap_or_else(|| panic!("{outcome:#}"));
    assert!(seen.contains("in the toolchain") && seen.contains("undeclared"));
    for hidden in ["uid=0.", "beside the", "postgres", TOKEN, &password(&data)] {
        assert!(!seen.contains(hidden), "{seen}");
    }

    server.result(&server.submit("own-clang -fsyntax-only a.c", "a.c", CRASH_SOURCE));
}

#[test]
fn under_bubblewrap() {
    a_job_sees_only_the_system_and_toolchains("bubblewrap");
}

#[test]
fn under_landlock() {
    a_job_sees_only_the_system_and_toolchains("landlock");
}

#[test]
fn a_data_folder_that_jobs_could_read_is_refused() {
    let toolchain = tempfile::tempdir().unwrap();
    let mut command = serve(&toolchain.path().join("data"));
    let said = refusal(command.arg("--toolchain").arg(toolchain.path()));
    assert!(said.contains("jobs could read"), "{said}");
}
