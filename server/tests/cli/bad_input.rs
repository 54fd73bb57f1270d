//! Each mistake gets its own message.

use crate::project::{CRASH, GCC_CRASH, Project};

#[test]
fn commands_that_do_not_crash() {
    let project = Project::with(&[("good.c", "int x;"), ("bad.c", "int x = y;"), ("lost.c", "#include \"gone.h\"")]);
    for compiler in ["clang-16", "gcc-12"] {
        project.refuses(&["--", compiler, "-c", "good.c"], "no_crash", "does not crash");
        project.refuses(&["--", compiler, "-c", "bad.c"], "compile_error", "undeclared");
        project.refuses(&["--", compiler, "-c", "lost.c"], "missing_header", "The header gone.h is missing");
    }
    project.refuses(&["--match", "boom", "--", "gcc-12", "-c", "good.c"], "no_crash", "does not match");
    assert!(!project.path("pith-out").exists());
}

#[test]
fn a_missing_compiler_names_the_installed_ones() {
    let project = Project::with(&[("a.c", CRASH)]);
    project.refuses(&["--", "clang-3", "-c", "a.c"], "missing_compiler", "clang-16");
    project.refuses(&["--", "mlir-opt-3", "a.c"], "missing_compiler", "mlir-opt-16");
    project.refuses(&["--", "/opt/none/clang", "-c", "a.c"], "missing_compiler", "/opt/none/clang is not installed");
}

#[test]
fn nothing_to_reduce() {
    let project = Project::with(&[]);
    project.refuses(&["--", "./a.out"], "nothing_to_reduce", "Include the build step");
    project.refuses(&["--", "clang-16", "-c", "typo.c"], "bad_input", "typo.c, and there is no such file");
    project.refuses(&["--shell", "clang-16 -c typo.c", "typo.c"], "bad_input", "Cannot read");
    project.refuses(&["--shell", " "], "bad_input", "The command is empty");
    project.refuses(&[], "bad_input", "No command");
    project.write("a.c", CRASH);
    project.refuses(&["--shell", "kill -SEGV $$", "a.c"], "nothing_to_reduce", "does not read a.c");
    project.write("ok.c", "int x;");
    for compiler in ["clang-16", "gcc-12"] {
        project.refuses(&["ok.c", "--", compiler, "-c", "a.c"], "nothing_to_reduce", "does not read ok.c");
    }
}

#[test]
fn a_command_that_needs_more_than_the_sandbox_gives() {
    let (project, elsewhere) = (Project::with(&[("a.c", CRASH)]), Project::with(&[]));
    let line = format!("mkdir {} && clang-16 -c a.c", elsewhere.path("cache").display());
    project.refuses(&["--shell", &line], "sandbox", "may work outside");
    assert!(!elsewhere.path("cache").exists());
}

#[test]
fn unusable_files_and_options() {
    let project = Project::with(&[("a.c", CRASH)]);
    project.write("wide.c", b"\xff\xfei\0n\0t\0");
    project.refuses(&["--", "clang-16", "-c", "wide.c"], "bad_input", "UTF-16");
    std::fs::File::create(project.path("huge.c")).unwrap().set_len(1 << 30).unwrap();
    project.refuses(&["--", "clang-16", "-c", "huge.c"], "too_large", "256 MiB");
    project.refuses(&["--match", "(", "--", "clang-16", "-c", "a.c"], "bad_input", "regular expression");
}

#[test]
fn what_is_past_a_limit_is_refused() {
    let includes: String = (0..10_000).map(|number| format!("#include \"h/{number}.h\"\n")).collect();
    let doubling: String = (1..40).map(|at| format!("; DEFINE: %{{a{at}}} = %{{a{0}}} %{{a{0}}}\n", at - 1)).collect();
    let project = Project::with(&[
        ("a.c", &includes),
        ("long.rsp", &"-Wall ".repeat(20_000)),
        ("circle.rsp", "@circle.rsp"),
        ("a.ll", &format!("{doubling}; RUN: llc %{{a39}}\n")),
    ]);
    (0..10_000).for_each(|number| project.write(&format!("h/{number}.h"), ""));
    project.refuses(&["--", "cc", "a.c"], "too_large", "more files than the limit of 10000");
    project.refuses(&["--", "cc", "@long.rsp", "a.c"], "too_large", "100 KiB");
    project.refuses(&["--", "cc", "@circle.rsp", "a.c"], "bad_input", "nest deeper than the limit of 8");
    project.refuses(&["a.ll"], "too_large", "100 KiB");
}

#[test]
fn mistakes_in_the_command() {
    let project = Project::with(&[("a.c", GCC_CRASH)]);
    let output = project.pith(&["gcc-12", "-fopenmp", "-c", "a.c"]).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("put `--` before"), "{output:?}");
    for line in ["gcc-12 -c 'a.c", "gcc-12 -c a.c \"-DA", "(gcc-12 -c a.c"] {
        project.refuses(&["--shell", line], "bad_input", "shell syntax error");
    }
    for compiler in ["clang-16", "gcc-12"] {
        project.refuses(&["--", compiler, "@no.rsp", "-c", "a.c"], "bad_input", "no.rsp, and there is no such file");
    }
    let line = "gcc-12 -fopenmp -fdiagnostics-format=json -c a.c";
    project.refuses(&["--shell", line], "bad_input", "-fdiagnostics-format=json hides");
}

#[test]
fn a_crash_that_another_program_retells_is_named() {
    let project = Project::with(&[("a.c", GCC_CRASH)]);
    let line = "gcc-12 -fopenmp -c a.c 2>&1 | sed 's/internal compiler error/erreur interne du compilateur/'; false";
    project.refuses(&["--shell", line], "no_crash", "in translation or through another program");
}

#[test]
fn what_the_command_printed_does_not_steer_the_terminal() {
    let project = Project::with(&[("a.c", "\x1b]0;title\x07")]);
    project.refuses(&["--shell", "cat a.c; false"], "no_crash", "\u{fffd}]0;title\u{fffd}");
}

#[test]
fn markers_that_cannot_be_honoured() {
    let closed = format!("// pith:keep\n{CRASH}// pith:end\n");
    let project = Project::with(&[("a.c", &closed), ("open.c", &format!("{closed}// pith:keep\n"))]);
    project.refuses(&["--", "clang-16", "-c", "open.c"], "bad_input", "open.c:5 is never closed");
    project.refuses(&["--self-contained", "--", "clang-16", "-c", "a.c"], "bad_input", "would change the lines");
}

#[test]
fn a_forgotten_run_and_a_missing_module() {
    let project = Project::with(&[("a.c", "int main(void) {}\n"), ("a.py", "import helpers\n")]);
    project.refuses(&["--", "gcc-12", "-fsanitize=address", "a.c"], "no_crash", "&& ./a.out");
    project.refuses(&["--", "python3", "a.py"], "missing_header", "module 'helpers' is missing");
}

#[test]
fn slips_of_copying_and_saving_are_named() {
    let project = Project::with(&[("src/a.c", CRASH), ("t.sh", "#!/bin/sh\r\ntrue\r\n")]);
    project.write("a.bc", b"BC\xc0\xde\0\0");
    project.write("wide.c", Vec::from_iter(CRASH.bytes().flat_map(|byte| [byte, 0])));
    std::fs::set_permissions(project.path("t.sh"), std::os::unix::fs::PermissionsExt::from_mode(0o755)).unwrap();
    project.refuses(&["--shell", "gcc-12 –O2 -c src/a.c"], "bad_input", "holds –");
    project.refuses(&["--shell", "gcc-12 -c “src/a.c”"], "bad_input", "holds “");
    project.refuses(&["--shell", r"gcc-12 -c src\a.c"], "bad_input", "backslashes");
    project.refuses(&["--", "opt-14", "a.bc"], "no_crash", "Invalid bitcode signature");
    project.refuses(&["--match", "signature", "--", "opt-14", "a.bc"], "nothing_to_reduce", "llvm-dis");
    project.refuses(&["--", "gcc-12", "-c", "wide.c"], "bad_input", "UTF-16");
    project.refuses(&["--test", "./t.sh", "src/a.c"], "bad_input", "CRLF");
}
