//! `pith signature`, on logs as people have them.

use std::process::Command;

use crate::project::{GCC_CRASH, Project};

/// Whether it succeeded, and what it printed.
fn signature(project: &Project, name: &str) -> (bool, String) {
    let output = Command::new(env!("CARGO_BIN_EXE_pith")).arg("signature").arg(project.path(name)).output().unwrap();
    (output.status.success(), String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into())
}

#[test]
fn a_log_from_powershell_gives_the_same_line() {
    let project = Project::with(&[("a.c", GCC_CRASH)]);
    let mut gcc = Command::new("gcc-12");
    gcc.args(["-fopenmp", "-fdiagnostics-color=always", "-c", "a.c"]).current_dir(project.path(""));
    let log = String::from_utf8(gcc.output().unwrap().stderr).unwrap();
    let wide = format!("\u{feff}{}", log.replace('\n', "\r\n"));
    project.write("plain.log", log);
    project.write("wide.log", wide.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    let (is_found, line) = signature(&project, "plain.log");
    assert!(
        is_found && line.contains("  internal_error  internal compiler error: in lower_rec_input_clauses"),
        "{line}"
    );
    assert_eq!(signature(&project, "wide.log"), (true, line));
}

#[test]
fn a_log_that_is_of_no_use_says_why() {
    let project = Project::with(&[("fine.log", "a.c:1:1: error: expected ';'\n")]);
    std::fs::File::create(project.path("huge.log")).unwrap().set_len(2 << 30).unwrap();
    for (name, cause) in
        [("fine.log", "shows no crash"), ("huge.log", "larger than 1 GiB"), ("none.log", "cannot read")]
    {
        let (is_found, message) = signature(&project, name);
        assert!(!is_found && message.contains(cause), "{message}");
    }
}
