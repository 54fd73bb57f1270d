//! Disks that fill up and compilers that change: each ends in a clear error, with nothing lost.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use crate::project::{CRASH, Project};

const REDUCE: &str = r#""$0" reduce --jobs 2 -- clang-16 -fno-crash-diagnostics -fsyntax-only"#;

/// Runs `script` with a disk of 1 MiB at `folder`, and Pith for `$0`. Gives what it printed.
fn on_small_disk(project: &Project, folder: &str, script: &str) -> String {
    let mut bwrap = Command::new("bwrap");
    bwrap.args(["--dev-bind", "/", "/", "--size", "1048576", "--tmpfs"]).arg(project.path(folder));
    bwrap.args(["sh", "-c", &format!("exec 2>&1; {script}"), env!("CARGO_BIN_EXE_pith")]);
    let output = bwrap.current_dir(project.path("")).env("TMPDIR", project.path("tmp")).output().unwrap();
    String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into()
}

#[test]
fn a_full_output_folder_costs_neither_the_earlier_result_nor_the_new_one() {
    let project = Project::with(&[("a.c", CRASH), ("b.c", CRASH), ("tmp/.keep", "")]);
    let script = format!(
        r#"{REDUCE} a.c && cp -a pith-out before && cat /dev/zero >pith-out/filler
        {REDUCE} b.c; echo "reduce: $?"
        "$0" export; echo "export: $?"
        diff -r -x filler -x '.checkpoint*' -x extras before pith-out && tmp/pith-out-*/repro.sh 2>&1 | tail -1
        rm pith-out/filler; {REDUCE} b.c && "$0" export && ls pith-out/files"#
    );
    let said = on_small_disk(&project, "pith-out", &script);
    let parts = ["cannot write to pith-out: No space left", "The new result is in", "reduce: 1", "export: 1"];
    assert!(parts.iter().all(|part| said.contains(part)), "{said}");
    assert!(said.contains("repro.sh: the same crash") && said.ends_with("\nb.c\n"), "{said}");
}

#[test]
fn full_scratch_space_is_named() {
    let project = Project::with(&[("a.c", &format!("{CRASH}{}", "int b;\n".repeat(300_000))), ("tmp/.keep", "")]);
    let said = on_small_disk(&project, "/dev/shm", &format!(r#"PITH_SANDBOX=landlock {REDUCE} a.c; echo "status $?""#));
    assert!(said.contains("No space left on device") && said.ends_with("status 1\n"), "{said}");
}

#[test]
fn a_report_that_cannot_be_printed_is_a_failure() {
    let project = Project::with(&[("a.c", CRASH)]);
    let full = fs::OpenOptions::new().write(true).open("/dev/full").unwrap();
    let output = project.pith(&["--json", "--", "clang-16", "-c", "a.c"]).stdout(full).output().unwrap();
    assert!(!output.status.success() && String::from_utf8_lossy(&output.stderr).contains("No space left"));
    assert!(project.reproduces(&[]));
}

#[test]
fn a_compiler_that_is_replaced_or_removed_is_named() {
    for (replacement, printed) in [(Some("/bin/true"), "stopped showing the crash"), (None, "No such file")] {
        let (project, tools) = (Project::with(&[("a.c", CRASH), ("original.txt", CRASH)]), Project::with(&[]));
        project.reduce(&["--", "clang-16", "-c", "a.c"]);
        let (compiler, gate) = (tools.path("compiler"), tools.path("gate"));
        std::os::unix::fs::symlink("/usr/bin/clang-16", &compiler).unwrap();
        // Every candidate waits until the compiler has changed.
        let wait = format!("until cmp -s a.c original.txt || test -e {}; do sleep 0.05; done", gate.display());
        let line = format!("{wait}; {} -c a.c", compiler.display());
        let mut pith = project.pith(&["--shell", &line]).stderr(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(pith.stderr.take().unwrap()).lines().map(Result::unwrap);
        assert!(lines.any(|line| line.starts_with("Input")));
        fs::remove_file(&compiler).unwrap();
        replacement.iter().for_each(|program| std::os::unix::fs::symlink(program, &compiler).unwrap());
        fs::write(gate, "").unwrap();

        let said = lines.collect::<Vec<_>>().join("\n");
        assert!(
            !pith.wait().unwrap().success() && said.contains("replaced or removed") && said.contains(printed),
            "{said}"
        );
        assert!(project.reproduces(&[]));
    }
}
