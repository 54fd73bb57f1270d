//! Faults of programs that the command builds and runs, hangs, and test scripts.

use std::fs;
use std::io::Write;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::project::{CRASH, Project, title};

pub const USE_AFTER_FREE: &str = "#include <stdlib.h>
int *cell, unneeded;
void release(void) { free(cell); }
int peek(void) { return *cell; }
int main(void) { cell = malloc(4); release(); return peek(); }
";

const TWO_FAULTS: &str = "int shifted(int n) { return 1 << n; }
int doubled(int n) { return n + n; }
int main(void) { shifted(40); doubled(2000000000); }
";

/// Checks the title, that `kept` are still in the result, and that the search was not misled.
#[track_caller]
fn reduces(source: &str, args: &[&str], expected: &str, kept: &[&str]) -> (Value, String) {
    let project = Project::with(&[("a.c", source)]);
    let report = project.reduce(args);
    let result = project.read("pith-out/files/a.c");
    assert!(title(&report).contains(expected), "{}", title(&report));
    assert!(kept.iter().all(|name| result.contains(name)) && !result.contains("unneeded"), "{result}");
    assert!(!report["notes"].to_string().contains("went back"), "{}", report["notes"]);
    (report, result)
}

#[test]
fn the_functions_that_free_and_read_keep_their_names() {
    let line = "gcc -g -fsanitize=address a.c && ./a.out";
    let title = "AddressSanitizer: heap-use-after-free in peek";
    let (report, _) = reduces(USE_AFTER_FREE, &["--shell", line], title, &["release", "peek"]);
    for shortcut in ["cheap build", "lean reports"] {
        assert!(report["shortcuts"].as_array().unwrap().contains(&json!(shortcut)), "{report:#}");
    }
}

#[test]
fn valgrind_reports_are_read() {
    let line = "gcc -g a.c && valgrind -q ./a.out";
    reduces(USE_AFTER_FREE, &["--shell", line], "Valgrind: Invalid read in peek", &["release"]);
}

#[test]
fn several_reports_are_listed_and_one_is_chosen() {
    let line = "gcc -fsanitize=undefined a.c && ./a.out";
    let (report, result) =
        reduces(TWO_FAULTS, &["--crash", "2", "--shell", line], "signed integer overflow", &["doubled"]);
    assert!(report["notes"].to_string().contains("1. UndefinedBehaviorSanitizer: shift exponent"));
    assert!(!result.contains("shifted"), "{result}");
    Project::with(&[("a.c", TWO_FAULTS)]).refuses(&["--crash", "3", "--shell", line], "bad_input", "no crash 3");
}

#[test]
fn a_leak_keeps_the_function_that_allocates() {
    let source =
        "#include <stdlib.h>\nint unneeded;\nvoid grab(void) { malloc(9); }\nint main(void) { grab(); grab(); }\n";
    reduces(
        source,
        &["--shell", "gcc -g -fsanitize=address a.c && ./a.out"],
        "LeakSanitizer: Direct leak in grab",
        &["grab"],
    );
}

#[test]
fn a_race_keeps_both_sides() {
    let source = "#include <pthread.h>\n#include <unistd.h>\nint shared, unneeded;
        void *produce(void *data) { shared = 1; return data; }
        int consume(void) { usleep(9000); return shared; }
        int main(void) { pthread_t t; pthread_create(&t, 0, produce, 0); consume(); pthread_join(t, 0); }\n";
    let line = "gcc -g -fsanitize=thread -pthread a.c && ./a.out";
    let project = Project::with(&[("a.c", source)]);
    let report = project.reduce(&["--time-limit", "8", "--shell", line]);
    assert!(title(&report).starts_with("ThreadSanitizer: data race"));
    let result = project.read("pith-out/files/a.c");
    assert!(result.contains("produce") && result.contains("consume"), "{result}");
}

#[test]
fn a_silent_overflow_on_a_thread_is_not_swapped_for_another_segfault() {
    let source = "#include <pthread.h>\nint *null, unneeded;
        void *descend(void *data) { descend(data); return data; }
        int main(void) { pthread_t t; pthread_create(&t, 0, descend, 0); pthread_join(t, 0); return *null; }\n";
    reduces(source, &["--shell", "gcc a.c && ./a.out"], "Stack overflow in descend", &["descend"]);
}

#[test]
fn sources_are_built_one_by_one_and_the_programs_options_are_reduced() {
    let project = Project::with(&[
        ("a.c", "#include <stdlib.h>\nvoid check(int n) { if (n > 1) abort(); }\n"),
        ("b.c", "void check(int);\nint main(int argc, char **argv) { check(argc); }\n"),
    ]);
    // What an earlier build left behind must not stand in for the new one.
    for stale in ["a.o", "run"] {
        fs::copy("/bin/true", project.path(stale)).unwrap();
    }
    let report = project.reduce(&["--shell", "gcc -c a.c && gcc b.c a.o -o run && ./run mode=fast size=9 --verbose"]);
    assert_eq!(title(&report), "Aborted in check");
    assert!(report["shortcuts"].as_array().unwrap().contains(&json!("cheap build")));
    let options = report["command"].as_str().unwrap().split("./run").nth(1).unwrap();
    assert!(options.split_whitespace().count() <= 1, "{options}");
}

/// A pipe with a line for each run, which is the only state that outlasts one. It lasts as long as the value.
fn luck(pattern: &str) -> (PathBuf, impl Sized + use<>) {
    let outside = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let path = outside.path().join("luck");
    assert!(Command::new("mkfifo").arg(&path).status().unwrap().success());
    let mut pipe = fs::File::options().read(true).write(true).open(&path).unwrap();
    pipe.write_all(pattern.as_bytes()).unwrap();
    (path, (pipe, outside))
}

#[test]
fn a_report_that_was_cut_short_is_not_the_signature() {
    let (luck, _alive) = luck(&format!("2\n2\n{}", "99\n".repeat(10_000)));
    let project = Project::with(&[("a.c", USE_AFTER_FREE)]);
    let line = r#"read < "$LUCK"; gcc -g -fsanitize=address a.c && ./a.out 2>&1 | sed -n "1,$REPLY"p"#;
    let output =
        project.pith(&["--json", "--time-limit", "0.001", "--shell", line]).env("LUCK", luck).output().unwrap();
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert!(title(&report).contains("heap-use-after-free in "), "{report}");
}

#[test]
fn a_flaky_crash_is_measured_and_retried() {
    // The second pattern lets the first runs all crash.
    for pattern in ["0\n1\n", "1\n1\n0\n0\n"] {
        let (luck, _alive) = luck(&pattern.repeat(1000));
        let project = Project::with(&[("a.c", CRASH)]);
        let line = r#"read < "$LUCK"; [ $REPLY = 0 ] || clang-16 -fno-crash-diagnostics -fsyntax-only a.c"#;
        let succeeds = |program: &Path, args: &[&str]| {
            let mut command = Command::new(program);
            command.args(args).current_dir(project.path("")).env("LUCK", &luck).env("LLVM_DISABLE_SYMBOLIZATION", "1");
            command.output().unwrap().status.success()
        };
        assert!(succeeds(env!("CARGO_BIN_EXE_pith").as_ref(), &["reduce", "--jobs", "1", "--shell", line]));
        assert!(!project.read("pith-out/files/a.c").contains("unneeded"));
        let report: Value = serde_json::from_str(&project.read("pith-out/report.json")).unwrap();
        assert_eq!(report["rate"], json!({"crashes": 10, "runs": 20}), "{pattern:?}");
        assert!(pattern.lines().all(|_| succeeds(&project.path("pith-out/repro.sh"), &[])));
    }
}

#[test]
fn a_steady_crash_does_not_drift_into_a_flaky_one() {
    let (luck, _alive) = luck(&"1\n0\n".repeat(5_000));
    let project = Project::with(&[("a.c", &format!("int steadies;\n{CRASH}"))]);
    let line =
        r#"read < "$LUCK"; if grep -q steadies a.c || [ $REPLY = 1 ]; then clang-16 -fno-crash-diagnostics -c a.c; fi"#;
    let mut pith = Command::new(env!("CARGO_BIN_EXE_pith"));
    pith.args(["reduce", "--json", "--jobs", "1", "--shell", line]).current_dir(project.path(""));
    let output = pith.env("LUCK", luck).env("LLVM_DISABLE_SYMBOLIZATION", "1").output().unwrap();
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert!(report["notes"].to_string().contains("went back") && report["rate"].is_null(), "{report}");
    let result = project.read("pith-out/files/a.c");
    assert!(result.contains("steadies") && !result.contains("unneeded"), "{result}");
}

#[test]
fn a_hang_stays_in_its_place() {
    let source = "int unneeded;\nvolatile int ready;\nvoid spin(void) { while (!ready); }
        int main(void) { spin(); for (;;); }\n";
    let line = "gcc a.c && ./a.out";
    reduces(source, &["--hang", "1", "--shell", line], "Still running after 1 s in spin", &["spin"]);
    Project::with(&[("a.c", "int main(void) {}\n")]).refuses(
        &["--hang", "60", "--shell", line],
        "no_crash",
        "does not hang",
    );
}

#[test]
fn an_interestingness_script_runs_unchanged() {
    let script = "#!/bin/sh\ngcc -w a.c && ./a.out\n[ $? = 7 ]\n";
    let project = Project::with(&[("a.c", "int unneeded;\nint main(void) { return 7; }\n"), ("my test.sh", script)]);
    let args = ["--test", "my test.sh", "a.c"];
    project.refuses(&args, "bad_input", "chmod +x");
    fs::set_permissions(project.path("my test.sh"), fs::Permissions::from_mode(0o755)).unwrap();
    assert_eq!(project.reduce(&args)["signature"]["kind"], "test");
    assert!(!project.read("pith-out/files/a.c").contains("unneeded"));
    project.write("a.c", "int main(void) {}\n");
    project.refuses(&args, "no_crash", "does not exit 0");
}

#[test]
fn a_missing_gpu_is_named_and_only_devices_are_let_in() {
    let source = "#include <stdio.h>\nint main(void) { puts(\"no CUDA-capable device is detected\"); return 1; }\n";
    let project = Project::with(&[("a.c", source), ("b.c", CRASH)]);
    project.refuses(&["--shell", "gcc a.c && ./a.out"], "needs_gpu", "needs a GPU");
    project.refuses(&["--allow-device", "a.c", "--", "clang-16", "-c", "b.c"], "sandbox", "character device");
    for backend in ["bubblewrap", "landlock"] {
        let mut pith = project.pith(&["--allow-device", "/dev/zero", "--", "clang-16", "-c", "b.c"]);
        project.delivered(&pith.env("PITH_SANDBOX", backend).output().unwrap());
    }
}

fn signatures(log: &str) -> Vec<Value> {
    let mut pith = Command::new(env!("CARGO_BIN_EXE_pith"));
    let mut pith = pith.args(["signature", "--json"]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    pith.stdin.take().unwrap().write_all(log.as_bytes()).unwrap();
    serde_json::from_slice(&pith.wait_with_output().unwrap().stdout).unwrap()
}

#[test]
fn a_pasted_log_has_one_signature_for_each_distinct_crash() {
    let moved = format!("\n\n{USE_AFTER_FREE}");
    let project = Project::with(&[("a.c", USE_AFTER_FREE), ("b.c", &moved), ("c.c", CRASH), ("d.c", TWO_FAULTS)]);
    let printed = |line: &str| {
        let output = Command::new("bash").args(["-c", line]).current_dir(project.path("")).output().unwrap();
        String::from_utf8(output.stderr).unwrap()
    };
    let log = [
        "Hello, it crashes:\n",
        &printed("gcc -g -fsanitize=address a.c && ./a.out"),
        "and again after my change\n",
        &printed("gcc -g -fsanitize=address b.c && ./a.out"),
        &printed("clang-16 -fno-crash-diagnostics -c c.c"),
    ]
    .concat();
    let found = signatures(&log);
    assert_eq!(found.iter().map(|crash| &crash["kind"]).collect::<Vec<_>>(), ["sanitizer", "signal"]);
    assert_eq!(signatures(&log.replace('\n', "\r\n")), found);
    let undefined = printed("gcc -g -fsanitize=undefined d.c && UBSAN_OPTIONS=print_stacktrace=1 ./a.out");
    assert_eq!(signatures(&undefined.replace("\n    #", " #")), signatures(&undefined));
    assert_eq!(signatures(&undefined).len(), 2);
    assert!(signatures("It works for me.").is_empty());
}
