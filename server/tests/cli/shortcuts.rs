//! Reductions that must take a shortcut, and that it must not mislead.

use serde_json::{Value, json};

use crate::export::installed;
use crate::project::{CRASH, Project};

const LATE_START: &str = "fork after compiler set-up";

#[track_caller]
pub fn assert_takes(report: &Value, shortcuts: &[&str]) {
    for shortcut in shortcuts {
        assert!(report["shortcuts"].as_array().unwrap().contains(&json!(shortcut)), "{report:#}");
    }
    assert!(!report["notes"].to_string().contains("went back"), "{}", report["notes"]);
}

#[test]
fn of_nvccs_steps_only_the_one_that_crashes_runs() {
    let source = "#include <cstdint>\n#define WIDE std::uint32_t\nint unneeded() { return 1; }\n\
                  __global__ void f(WIDE *out) { asm(\"mov.b32 %0, %1;\" : \"=r\"(*out)); }\n";
    let project = Project::with(&[("src/a b.cu", source)]);
    let nvcc = format!("{}/lib/python3*/site-packages/nvidia/cu13/bin/nvcc", installed("cuda"));
    let report = project.reduce(&["--shell", &format!("cd src && {nvcc} -c 'a b.cu'")]);
    assert_takes(&report, &["no driver", LATE_START]);
    let result = project.read("pith-out/files/src/a b.cu");
    assert!(result.contains("%1") && !result.contains("unneeded") && !result.contains("#include"), "{result}");
}

#[test]
fn a_line_with_variables_needs_no_shell() {
    let line = "CC=$(echo clang-16); $CC -fsyntax-only *.c";
    let report = Project::with(&[("a.c", CRASH)]).reduce(&["--shell", line]);
    assert_takes(&report, &["no shell", LATE_START]);
}

#[test]
fn statements_are_switched_off_in_one_build() {
    let filler: String =
        (0..12).map(|at| format!("  names[{at}] = std::to_string(numbers.size() + {at});\n")).collect();
    let source = format!(
        "#include <map>\n#include <string>\n#include <vector>\nint main() {{\n  std::map<int, std::string> names;\n  \
         std::vector<int> numbers{{1}};\n  int &first = numbers[0];\n{filler}  numbers.push_back(2);\n  if (first) return 1;\n}}\n"
    );
    let project = Project::with(&[("a.cpp", &source)]);
    let report = project.reduce(&["--shell", "g++ -g -fsanitize=address a.cpp && ./a.out"]);
    assert_takes(&report, &["cheap build"]);
    let seen = report["stats"]["passes"].as_array().unwrap().iter().find(|pass| pass["name"] == "seen").unwrap();
    // They all ran, so coverage alone would have kept them.
    assert!(seen["tokens_removed"].as_i64().unwrap() > 12 * 15, "{seen}");
    assert!(!project.read("pith-out/files/a.cpp").contains("map"));
}
