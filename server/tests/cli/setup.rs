//! What helps with installing Pith: the doctor, completions and man pages.

use std::fs;
use std::process::Command;

/// Whether it succeeded, and what it printed.
fn pith(args: &[&str], variables: &[(&str, &str)]) -> (bool, String) {
    let mut pith = Command::new(env!("CARGO_BIN_EXE_pith"));
    let output = pith.args(args).env_remove("DATABASE_URL").envs(variables.iter().copied()).output().unwrap();
    (output.status.success(), String::from_utf8(output.stdout).unwrap())
}

#[test]
fn the_doctor_finds_the_parts_and_names_each_fix() {
    let (is_well, text) = pith(&["doctor"], &[]);
    assert!(is_well && text.contains("clang version 16") && !text.contains("PROBLEM"), "{text}");

    let empty = tempfile::tempdir().unwrap();
    let database = format!("postgres:///pith?host={}", empty.path().display());
    let (is_well, text) = pith(&["doctor"], &[("PITH_SANDBOX", "chroot"), ("DATABASE_URL", &database)]);
    assert!(!is_well && text.contains("set it to bubblewrap or landlock"), "{text}");
    assert!(text.contains("PROBLEM Postgres, for the service: cannot connect"), "{text}");
    assert!(text.contains("; start that Postgres"), "{text}");
}

#[test]
fn completions_and_man_pages_know_the_options() {
    let (_, script) = pith(&["completions", "bash"], &[]);
    let ask = r#"COMP_WORDS=(pith reduce --self); COMP_CWORD=2; _pith pith --self reduce; echo "${COMPREPLY[@]}""#;
    let answer = Command::new("bash").args(["-c", &format!("{script}\n{ask}")]).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&answer.stdout), "--self-contained\n");

    let folder = tempfile::tempdir().unwrap();
    assert!(pith(&["man", folder.path().to_str().unwrap()], &[]).0);
    assert!(fs::read_to_string(folder.path().join("pith-reduce.1")).unwrap().contains(r"self\-contained"));
    assert!(!folder.path().join("pith-job.1").exists());
}
