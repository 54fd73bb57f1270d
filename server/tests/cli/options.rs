//! The options, the output folder and interruption.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use rustix::process::{Pid, Signal, kill_process};

use crate::project::{CRASH, Project};

#[test]
fn match_replaces_the_signature() {
    let project = Project::with(&[("a.c", "int unneeded;\nint f(void) { return 1 / 0; }\n")]);
    let report = project.reduce(&["--match", r"division by zero", "--", "gcc-12", "-c", "a.c"]);
    assert_eq!(report["signature"]["kind"], "match");
    assert!(!project.read("pith-out/files/a.c").contains("unneeded"));
}

#[test]
fn valid_with_keeps_what_the_second_command_needs() {
    let project = Project::with(&[("a.c", &format!("{CRASH}int main(void) {{ return 0; }}\n"))]);
    project.reduce(&["--valid-with", "gcc-12 a.c", "--", "clang-16", "-c", "a.c"]);
    assert!(project.read("pith-out/files/a.c").contains("main"));
    project.refuses(&["--valid-with", "false", "--", "clang-16", "-c", "a.c"], "bad_input", "fails on the original");
}

#[test]
fn self_contained_leaves_no_include() {
    let source = "#include <stddef.h>\nsize_t f(void) { return sizeof(max_align_t) / 0; }\n";
    let project = Project::with(&[("a.c", source)]);
    let options = ["--self-contained", "--time-limit", "1h", "--match", "division by zero"];
    project.reduce(&[&options[..], &["--", "gcc-12", "-c", "a.c", "-o", "a.o"]].concat());
    assert!(!project.read("pith-out/files/a.c").contains("#include"));
}

#[test]
fn the_terminal_shows_the_crash_the_repro_and_the_stats() {
    let project = Project::with(&[("a.c", CRASH)]);
    let output = project.pith(&["--stats", "--", "clang-16", "-c", "a.c"]).output().unwrap();
    let (out, err) = (String::from_utf8_lossy(&output.stdout), String::from_utf8_lossy(&output.stderr));
    assert!(out.contains("#pragma clang __debug parser_crash") && out.contains("pith-out/repro.sh"), "{out}");
    assert!(err.contains("Crash    Illegal instruction") && err.contains("tokens removed"), "{err}");
}

#[test]
fn only_an_earlier_result_is_replaced() {
    let project = Project::with(&[("a.c", CRASH), ("b.c", CRASH), ("mine/report.json", "{}")]);
    project.refuses(&["--out", "mine", "--", "clang-16", "-c", "a.c"], "bad_input", "Pith did not write");
    project.reduce(&["--", "clang-16", "-c", "a.c"]);
    project.refuses(&["--", "clang-16", "-c", "pith-out/files/a.c"], "bad_input", "holds the input");
    project.write("pith-out/files/notes.txt", "mine");
    project.reduce(&["--", "clang-16", "-c", "b.c"]);
    assert!(!project.path("pith-out/files/a.c").exists());
    assert_eq!(project.read("pith-out/files/notes.txt"), "mine");
}

#[test]
fn an_interruption_delivers_a_verified_result() {
    // Only the original crashes at once. Any other candidate outlasts the test.
    let project = Project::with(&[("a.c", CRASH), ("original.txt", CRASH)]);
    let line = "cmp -s a.c original.txt || sleep 600; clang-16 -c a.c";
    let mut pith = project.pith(&["--shell", line]).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(pith.stderr.as_mut().unwrap()).lines();
    assert!(lines.any(|line| line.unwrap().starts_with("Input")));
    kill_process(Pid::from_child(&pith), Signal::INT).unwrap();
    assert_eq!(project.delivered(&pith.wait_with_output().unwrap())["ending"], "interrupted");
}

#[test]
fn a_killed_reduction_goes_on_from_its_output_folder() {
    let declarations: String = (0..2000).map(|number| format!("int v{number};\n")).collect();
    let project = Project::with(&[("a.c", &(declarations + CRASH))]);
    // Unless it is told to hurry, it takes minutes to find that half of the file has to stay.
    let line = "{ printenv HURRY || { sleep 0.3; test $(wc -w < a.c) -ge 2000; }; } && clang-16 -c a.c";
    let mut pith = project.pith(&["--shell", line]).stderr(Stdio::null()).spawn().unwrap();
    let checkpoint = project.path("pith-out/.checkpoint.json");
    while !checkpoint.exists() {
        assert!(pith.try_wait().unwrap().is_none());
        std::thread::sleep(std::time::Duration::from_millis(25));
    }
    pith.kill().and_then(|()| pith.wait()).unwrap();
    project.write("pith-out/notes.txt", "mine");

    let output = project.pith(&["--shell", line]).env("HURRY", "1").output().unwrap();
    assert!(output.status.success(), "{output:?}");
    let report: serde_json::Value = serde_json::from_str(&project.read("pith-out/report.json")).unwrap();
    assert!(report["notes"].to_string().contains("went on from an earlier state"), "{report:#}");
    assert_eq!(report["original"]["lines"], 2002);
    assert!(!checkpoint.exists());
    assert_eq!(project.read("pith-out/notes.txt"), "mine");
}

#[test]
fn a_shortcut_that_misleads_is_undone() {
    // With a symbolizer, which only the plain command has, the crash needs more of the file.
    let script = "[ -n \"$LLVM_DISABLE_SYMBOLIZATION\" ] || grep -q unneeded $1 && clang-16 -c $1";
    let project = Project::with(&[("a.c", CRASH), ("build.sh", script)]);
    project.reduce(&["--", "sh", "build.sh", "a.c"]);
    assert!(project.read("pith-out/files/a.c").contains("unneeded"));
}

#[test]
fn a_crash_that_survives_no_change_of_layout_is_searched_again() {
    let source = format!("char text[] = \"{}\"  ;", "word ".repeat(200));
    let script = "cmp -s $1 - <<< \"$TEXT\" && kill -SEGV $$";
    let project = Project::with(&[("a.c", &format!("{source}\n")), ("tool.sh", &format!("TEXT='{source}'\n{script}"))]);
    let report = project.reduce(&["--", "bash", "tool.sh", "a.c"]);
    assert!(report["notes"].to_string().contains("depends on the layout of memory"), "{report}");
}

#[test]
fn a_small_library_header_is_reduced_too_if_that_is_shorter() {
    let project = Project::with(&[("a.c", "#include <stdint.h>\nchar a = INT32_MAX;\n")]);
    project.reduce(&["--match", "overflow.*2147483647", "--", "gcc-12", "-c", "a.c"]);
    let result = project.read("pith-out/files/a.c");
    assert!(result.contains("2147483647") && !result.contains("#include"), "{result}");
}

#[test]
fn an_edited_result_is_not_replaced() {
    let project = Project::with(&[("a.c", CRASH), ("b.c", CRASH)]);
    project.reduce(&["--", "clang-16", "-c", "a.c"]);
    project.write("pith-out/files/a.c", "mine");
    project.refuses(&["--", "clang-16", "-c", "b.c"], "bad_input", "pith-out/files/a.c was edited");
    assert_eq!(project.read("pith-out/files/a.c"), "mine");
}

#[test]
fn the_script_rejects_compile_errors_and_unknown_options() {
    let project = Project::with(&[("my a.c", CRASH)]);
    project.reduce(&["--", "clang-16", "-c", "my a.c"]);
    assert!(!project.reproduces(&["--orignal"]));
    project.write("pith-out/files/my a.c", format!("int x = y;\n{CRASH}"));
    assert!(!project.reproduces(&[]));
}

#[test]
fn a_copy_of_a_result_is_not_replaced() {
    let project = Project::with(&[("a.c", CRASH)]);
    project.reduce(&["--", "clang-16", "-c", "a.c"]);
    std::fs::remove_file(project.path("pith-out/.checksums.json")).unwrap();
    project.refuses(&["--", "clang-16", "-c", "a.c"], "bad_input", "may hold your work");
}

#[test]
fn a_validity_script_must_read_the_copies() {
    let project = Project::with(&[("a.c", CRASH)]);
    project.write("ok.sh", format!("gcc-12 -fsyntax-only {}", project.path("a.c").display()));
    let line = format!("sh {}", project.path("ok.sh").display());
    project.refuses(&["--valid-with", &line, "--", "clang-16", "-c", "a.c"], "bad_input", "accepts nonsense");
    project.write("ok.sh", "gcc-12 -fsyntax-only a.c");
    project.reduce(&["--valid-with", &line, "--", "clang-16", "-c", "a.c"]);
}
