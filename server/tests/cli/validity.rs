//! Valid code stays valid.

use std::process::Command;

use crate::project::{CRASH, GCC_CRASH, Project};

const HIDES_ERRORS: &str = include_str!("../../../reducer/bench/cxx-concept-lambda/files/columns.cpp");

#[test]
fn a_witness_is_found_and_accepts_the_result() {
    let project = Project::with(&[("a.cpp", HIDES_ERRORS)]);
    let report = project.reduce(&["--export", "--", "clang++-16", "-std=c++20", "-c", "a.cpp"]);
    assert_eq!(report["validity"]["state"], "valid");
    let witness = report["validity"]["accepted_by"].as_str().unwrap();
    let mut check = Command::new(witness);
    assert!(
        check
            .args(["-std=c++20", "-fsyntax-only"])
            .arg(project.path("pith-out/files/a.cpp"))
            .status()
            .unwrap()
            .success()
    );
    assert!(report["reduced"]["tokens"].as_u64() < Some(150), "{report}");
    assert!(project.read("pith-out/extras/bug-report.md").contains(&format!("valid: accepted by `{witness}`")));
}

#[test]
fn a_compiler_that_lacks_an_extension_of_the_original_does_not_send_the_search_back() {
    let source = include_str!("../../../reducer/bench/c-omp-rdf/files/rdf.c");
    let project = Project::with(&[("a.c", source)]);
    let run = project.pith(&["--", "gcc-12", "-fopenmp", "-c", "a.c"]).output().unwrap();
    let (said, logged) = (String::from_utf8_lossy(&run.stdout), String::from_utf8_lossy(&run.stderr));
    assert!(said.contains("valid: accepted by gcc") && !logged.contains("rejects the result"), "{said}{logged}");
}

#[test]
fn the_report_says_when_code_was_invalid_or_could_not_be_checked() {
    let project =
        Project::with(&[("a.c", &format!("int a = b;\n{CRASH}")), ("b.c", CRASH), ("cc.sh", "clang-16 -c b.c")]);
    assert_eq!(project.reduce(&["--", "clang-16", "-c", "a.c"])["validity"]["state"], "invalid_from_the_start");
    let unchecked = &project.reduce(&["--", "sh", "cc.sh"])["validity"];
    assert!(unchecked["state"] == "not_checked" && unchecked["remedy"].as_str().unwrap().contains("--valid-with"));
}

#[test]
fn the_users_check_is_run_on_the_original_whatever_else_is_asked() {
    let project = Project::with(&[("a.c", &format!("#include <stdlib.h>\n{GCC_CRASH}")), ("b.c", CRASH)]);
    let command = ["--", "gcc-12", "-fopenmp", "-c", "a.c"];
    let slow_no = [&["--time-limit", "0.01", "--valid-with", "sleep 0.2; false"][..], &command].concat();
    project.refuses(&slow_no, "bad_input", "fails on the original");

    // clang cannot read what gcc makes of the C library's headers.
    let source = "#include <stdlib.h>\nint f(int a) { return abs(a) + 1234; }\n";
    project.write("c.c", source);
    let check = "clang-19 -fsyntax-only c.c";
    let report = project.reduce(&[
        "--self-contained",
        "--valid-with",
        check,
        "--match",
        "1234",
        "--",
        "gcc-12",
        "-S",
        "-o",
        "-",
        "c.c",
    ]);
    assert_eq!(report["validity"]["accepted_by"], check);
    assert!(!project.read("pith-out/files/c.c").contains("#include"));
}

#[test]
fn gfortran_checks_a_source_that_it_cannot_translate() {
    let source =
        "module m\ncontains\nsubroutine s(a)\nreal a(..)\nend\nend\nuse m\ncomplex :: z(2)\ncall s(z%im)\nend\n";
    let project = Project::with(&[("a.f90", source)]);
    let report = project.reduce(&["--", "gfortran-12", "-Wall", "-c", "a.f90"]);
    assert_eq!(report["validity"]["accepted_by"], "gfortran-12", "{report:#}");

    // The preprocessor alone reports nothing, so only the witness can keep the program whole.
    project.write("b.F90", "implicit none\ninteger :: a, unneeded\na = 1234\nend\n");
    project.reduce(&["--match", "none[^$]*= 1234", "--", "gfortran-12", "-E", "b.F90"]);
    let result = project.read("pith-out/files/b.F90");
    assert!(result.contains("integer") && !result.contains("unneeded"), "{result}");
}

#[test]
#[cfg(target_arch = "x86_64")]
fn rustc_checks_a_source_that_its_back_end_fails_on() {
    let source = "#![feature(link_llvm_intrinsics)]\nunsafe extern \"C\" {\n#[link_name = \"llvm.x86.sse42.crc32.32.32\"]\n\
                  fn crc(a: u32, b: u32) -> u32;\n}\npub fn f() -> u32 { unsafe { crc(1, 2) } }\n";
    let report =
        Project::with(&[("a.rs", source)]).reduce(&["--shell", "RUSTC_BOOTSTRAP=1 rustc --crate-type lib a.rs"]);
    assert_eq!(report["validity"]["accepted_by"], "rustc", "{report:#}");
}
