//! Commands as build systems and compilers write them.

use std::process::Command;

use crate::project::{CRASH, GCC_CRASH, Project};

#[test]
fn a_build_system_line_runs_from_anywhere_afterwards() {
    let project = Project::with(&[
        ("my src/a.c", "#include <lib/b.h>\n"),
        ("include/lib/b.h", "#include \"../c.h\"\n"),
        ("include/c.h", &format!("#if LEVEL > 2\n{CRASH}#endif\n")),
        ("build/flags.rsp", "-DLEVEL=900 -Wall"),
    ]);
    let root = project.path("");
    let root = root.display();
    let line = format!(
        "$ cd {root}build && LANG=C clang-16 @flags.rsp -I{root}include \\\n  -MD -MF obj/a.d -o {root}build/obj/a.o -c '{root}my src/a.c'"
    );
    let report = project.reduce(&["--shell", &line]);
    assert_eq!(report["workdir"], "build");
    assert!(!report["original_command"].as_str().unwrap().contains(&root.to_string()));
    assert!(!report["command"].as_str().unwrap().contains("-Wall"));
    assert!(!project.path("build/obj").exists());

    std::fs::remove_dir_all(project.path("include")).unwrap();
    assert!(project.reproduces(&["--original"]));
}

#[test]
fn the_compiler_of_the_last_step_is_the_one_reported() {
    let project = Project::with(&[("a.c", CRASH)]);
    let report = project.reduce(&["--", "$", "gcc-12 -w -fsyntax-only a.c && clang-16 -fno-crash-diagnostics -c a.c"]);
    assert!(report["toolchain"].as_str().unwrap().contains("clang version 16"), "{report}");
}

#[test]
fn a_numeric_definition_shrinks() {
    let source = format!("// pith:keep\n#if LEVEL > 2\n{CRASH}#endif\n// pith:end\n");
    let project = Project::with(&[("a.c", &source)]);
    let report = project.reduce(&["--", "clang-16", "-D", "LEVEL=900", "-O3", "-c", "a.c"]);
    assert_eq!(report["command"], "clang-16 -D LEVEL=3 -c a.c");
}

#[test]
fn clangs_own_crash_script_is_enough() {
    let project = Project::with(&[("a.c", CRASH)]);
    let mut clang = Command::new("clang-16");
    clang.args(["-O2", "-c", "a.c", "-fcrash-diagnostics-dir=crash"]).current_dir(project.path(""));
    assert!(!clang.output().unwrap().status.success());
    let mut pair = std::fs::read_dir(project.path("crash")).unwrap().map(|entry| entry.unwrap().path());
    let script = pair.find(|path| path.extension().unwrap() == "sh").unwrap();

    let report = project.reduce(&[script.to_str().unwrap()]);
    let words: Vec<_> = report["command"].as_str().unwrap().split(' ').collect();
    assert!(words.contains(&"-cc1") && words.len() == 3, "{words:?}");
}

#[test]
fn files_that_are_not_named_travel_unchanged() {
    let header = format!("int kept; /* as it is */\n{CRASH}");
    let project =
        Project::with(&[("a.c", "// pith:keep\n#include \"b.h\"\n// pith:end\nint unneeded;\n"), ("b.h", &header)]);
    project.reduce(&["--shell", "clang-16 -c a.c", "a.c"]);
    assert_eq!(project.read("pith-out/files/b.h"), header);
}

#[test]
fn a_unity_build_brings_its_sources() {
    let project = Project::with(&[("src/a.c", CRASH)]);
    project.write("build/unity.c", format!("#include \"{}\"\n", project.path("src/a.c").display()));
    let report = project.reduce(&["--shell", "cd build && clang-16 -c unity.c"]);
    assert_eq!(report["notes"], serde_json::json!([]));
    std::fs::remove_dir_all(project.path("src")).unwrap();
    assert!(project.reproduces(&[]));
}

#[test]
fn a_result_that_reads_an_outside_file_says_so() {
    let (project, elsewhere) = (Project::with(&[("a.c", "#include BODY\n")]), Project::with(&[("b.h", CRASH)]));
    let body = elsewhere.path("b.h").display().to_string();
    let report = project.reduce(&["--", "clang-16", &format!("-DBODY=\"{body}\""), "-c", "a.c"]);
    assert!(report["notes"].to_string().contains(&body), "{report}");
}

#[test]
fn launchers_and_a_tee_cost_nothing() {
    let project = Project::with(&[("a.c", GCC_CRASH)]);
    let line = "time nice -n 5 env A=1 timeout 600 stdbuf -oL gcc-12 -fopenmp -c a.c 2>&1 | tee build.log";
    let report = project.reduce(&["--shell", line]);
    assert_eq!(report["command"], "gcc-12 -fopenmp -c a.c 2>&1");
    assert!(report["shortcuts"].to_string().contains("no driver") && report["rate"].is_null(), "{report}");
    assert_eq!(report["notes"], serde_json::json!([]));
}

#[test]
fn a_filter_is_no_race_but_turns_the_guard_off() {
    let project = Project::with(&[("a.c", CRASH)]);
    let report = project.reduce(&["--shell", "clang-16 -fno-crash-diagnostics -c a.c 2>&1 | cat"]);
    assert!(report["notes"].to_string().contains("guard was off") && report["rate"].is_null(), "{report}");
}

#[test]
fn a_standard_that_the_result_needs_stays() {
    let source = "// pith:keep\nauto f = []<class T>(T) {};\n// pith:end\n";
    let project = Project::with(&[("a.cpp", &format!("{source}{CRASH}"))]);
    let report = project.reduce(&["--", "clang++-16", "-std=c++20", "-Wall", "-c", "a.cpp"]);
    assert_eq!(report["command"], "clang++-16 -std=c++20 -c a.cpp");
}
