//! Wrong results, on a real miscompile of gcc 12.

use std::process::Command;

use crate::project::{Project, title};
use crate::python::PYTHON;

/// At `-O2`, gcc 12 gets the two sums wrong.
pub const SUMS: &str = "#include <stdio.h>
unsigned z[6][2] = {2};
int unneeded(int a) { return a * 3; }
int main() {
  int a = 0, b = 0;
  if (z[1][1]) printf(\"never %d\\n\", unneeded(a));
  for (int i = 0; i < 6; i++) { a += z[i][0]; b += z[i][1]; }
  printf(\"result: %u\\n\", a - 2u | b);
}
";
pub const COMMANDS: [&str; 4] = ["--reference", "gcc-12 -O0 a.c && ./a.out", "--shell", "gcc-12 -O2 a.c && ./a.out"];

#[test]
fn a_miscompile_is_reduced_and_its_test_passes_on_a_good_compiler() {
    let project = Project::with(&[("a.c", SUMS)]);
    let report = project.reduce(&[&["--export"], &COMMANDS[..]].concat());
    assert_eq!(title(&report), "Wrong result");
    assert_ne!(report["comparison"]["expected"], report["comparison"]["actual"]);
    assert!(report["validity"]["accepted_by"].as_str().unwrap().contains("ASan and UBSan"), "{report}");
    assert!(!project.read("pith-out/files/a.c").contains("unneeded"));
    assert!(project.read("pith-out/extras/bug-report.md").contains("## Expected"));

    let extras: serde_json::Value = serde_json::from_str(&project.read("pith-out/extras/extras.json")).unwrap();
    assert!(extras["test"]["made"]["passes_on"].is_string() && extras["cause"]["made"]["key"].is_string(), "{extras}");
    let [xfail, fixed] = project.dejagnu("a.c", "gcc", "gcc-12");
    assert!(xfail.ends_with(" XFAIL") && fixed.ends_with(" FAIL"), "{xfail}, {fixed}");
    assert_eq!(project.dejagnu("a.c", "gcc", "gcc-11")[1], "PASS PASS PASS");
    project.write("pith-out/files/a.c", "int main() {}");
    assert!(!project.reproduces(&[]));
}

#[test]
fn what_a_program_should_print_is_checked_by_lit_and_by_dejagnu() {
    let stale = "int printf(const char *, ...); long s, n, *p = &s; int c, t, b;
        int main() { long q[6] = {3};
          for (; b > -7; b--) { for (t = 0; t < 6; t++) n = q[t] += c > *p; c = 1; }
          for (; b < -5; b++) printf(\"{{%ld}} [[*/\\n\", n); }";
    let [right, wrong] = ["-O0", "-O2"].map(|level| format!("clang-16 {level} a.c && ./a.out"));
    let project = Project::with(&[("a.c", stale)]);
    project.exported(&["--time-limit", "0.1", "--reference", &right, "--shell", &wrong]);
    assert_eq!(project.lit("test", 16), ["XFAIL", "FAIL"]);
    assert_eq!(project.lit("test", 14), ["XPASS", "PASS"]);

    let project = Project::with(&[("a.c", &SUMS.replace("result: ", "{\\\"*\\n$"))]);
    project.exported(&[&["--time-limit", "0.1"], &COMMANDS[..]].concat());
    assert_eq!(project.dejagnu("a.c", "gcc", "gcc-12"), ["PASS PASS XFAIL", "PASS PASS FAIL"]);
    assert_eq!(project.dejagnu("a.c", "gcc", "gcc-11"), ["PASS PASS XPASS", "PASS PASS PASS"]);
}

#[test]
fn a_bug_in_the_program_is_not_blamed_on_the_compiler() {
    let overflow = "int big = 2147483647; int main() { int sum = big + 1; return sum > big; }";
    Project::with(&[("a.c", overflow)]).refuses(&COMMANDS, "no_crash", "This is a bug in the program");
    let punned = "__attribute__((noipa)) int f(int *a, float *b) { *a = 1; *b = 0; return *a; }
        int main() { int a; return f(&a, (float *)&a); }";
    Project::with(&[("a.c", punned)]).refuses(&COMMANDS, "no_crash", "reads a value as another type");
}

#[test]
fn commands_that_cannot_be_compared_are_refused_with_the_cause() {
    let refuses = |source, kind, text| Project::with(&[("a.c", source)]).refuses(&COMMANDS, kind, text);
    refuses("int main() {}", "no_crash", "agrees with the reference");
    refuses("int main() { return nothing; }", "bad_input", "The reference fails");
    let random =
        "#include <stdio.h>\n#include <sys/random.h>\nint main() { long a; getentropy(&a, 8); printf(\"%ld\", a); }";
    refuses(random, "unstable", "differs from itself");
}

#[test]
fn a_failure_that_needs_optimization_gets_the_line_to_reduce_it() {
    let project = Project::with(&[("a.c", &SUMS.replace("printf(\"result: %u\\n\", ", "return !!("))]);
    project.refuses(&COMMANDS[2..], "no_crash", "pith reduce --reference 'gcc-12 -O0 a.c && ./a.out' --shell");
}

#[test]
fn a_large_difference_in_python_stays_large() {
    let library = "import os\ndef scale(a):\n    fast = 'FAST' in os.environ\n    \
        return a * (1 + 1e-7 * fast) + (fast and a > 100)\n";
    let script = "import library\nunneeded = 1\nprint(library.scale(0.5))\nprint(library.scale(12.5 * 9) - 112)\n";
    let project = Project::with(&[("a.py", script), ("lib/site-packages/library.py", library)]);
    let line = format!("PYTHONPATH={} python3 a.py", project.path("lib/site-packages").display());
    let report = project.reduce(&["--export", "--reference", &line, "--shell", &format!("FAST=1 {line}")]);
    let number = |side: &str| report["comparison"][side]["output"].as_str().unwrap().trim().parse::<f64>().unwrap();
    assert!(number("actual") - number("expected") > 0.9, "{report}");
    assert!(report["shortcuts"].to_string().contains("fork server"), "{report}");
    assert!(!project.read("pith-out/files/a.py").contains("unneeded"));
    assert_eq!(project.pytest("frameworks"), ["1 xfailed", "1 failed"]);
    project.write("lib/site-packages/library.py", library.replace("'FAST' in os.environ", "False"));
    assert_eq!(project.pytest("frameworks"), ["1 failed", "1 passed"]);
}

#[test]
fn code_is_not_called_valid_if_another_compiler_disagrees_with_the_reference() {
    let writes_constant = "int main() { const int c = 1; *(int *)&c = 2; return c; }";
    let unordered =
        "int n; int next() { return ++n; } int f(int a, int b) { return a; } int main() { return f(next(), next()); }";
    let of_clang = ["--reference", "clang-16 a.c && ./a.out", COMMANDS[2], COMMANDS[3]];
    for (source, commands) in [(writes_constant, COMMANDS), (unordered, of_clang)] {
        let report = Project::with(&[("a.c", source)]).reduce(&[&["--time-limit", "0.1"], &commands[..]].concat());
        assert!(report["validity"]["remedy"].as_str().unwrap().contains("disagrees with the reference"), "{report}");
    }
}

#[test]
fn a_tolerance_in_a_script_stays() {
    let library = "import os\ndef scale(a):\n    return a * (1 + 1e-3 * ('FAST' in os.environ))\n";
    let script = "import library, math\nunneeded = 1\nprint(math.isclose(library.scale(2), 2, rel_tol=1e-4))\n";
    let project = Project::with(&[("a.py", script), ("lib/site-packages/library.py", library)]);
    let line = format!("PYTHONPATH={} python3 a.py", project.path("lib/site-packages").display());
    project.reduce(&["--reference", &line, "--shell", &format!("FAST=1 {line}")]);
    let reduced = project.read("pith-out/files/a.py");
    assert!(reduced.contains("rel_tol=1e-4") && !reduced.contains("unneeded"), "{reduced}");
}

/// The padding enters the mean. Each side has its own code for a stage before that, and for one after it.
const BLOCKED_MEAN: &str = "import numpy as np
def fast(x, gain, shift):
    padded = np.pad(np.einsum('ij,j->ij', np.sinh(x), gain) + shift, [(0, 0), (0, 2)])
    mean = padded.mean(1)
    return np.expm1(mean) + 1
def plain(x, gain, shift):
    return np.exp((np.sinh(x) * gain + shift).mean(1))
rng = np.random.default_rng(0)
x = rng.random((5, 10))
gain = rng.random(10)
shift = rng.random(10)
np.testing.assert_allclose(fast(x, gain, shift), plain(x, gain, shift), rtol=1e-3)
";

#[test]
fn arrays_that_differ_in_one_script_lose_the_stages_around_the_bug() {
    let project = Project::with(&[("a.py", BLOCKED_MEAN)]);
    assert!(title(&project.reduce(&["--", PYTHON, "a.py"])).starts_with("Arrays differ"));
    let reduced = project.read("pith-out/files/a.py");
    assert!(["pad(", "rtol=1e-3"].iter().all(|part| reduced.contains(part)), "{reduced}");
    assert!(!["sinh", "einsum", "exp"].iter().any(|part| reduced.contains(part)), "{reduced}");
    assert!(project.reproduces(&[]));
    project.write("fixed.py", reduced.replace("(0, 2)", "(0, 0)"));
    assert!(Command::new(PYTHON).arg(project.path("fixed.py")).status().unwrap().success(), "{reduced}");

    let unseeded = Project::with(&[("a.py", &BLOCKED_MEAN.replace("rng(0)", "rng()"))]);
    let refusal = unseeded.pith(&["--", PYTHON, "a.py"]).output().unwrap();
    assert!(String::from_utf8_lossy(&refusal.stderr).contains("Seed the script's random numbers"));
}

#[test]
fn a_nan_that_only_one_array_has_is_a_mismatch() {
    let script = "import numpy as np
x = np.random.default_rng(0).normal(size=(4, 8)).astype(np.float32) * 100
def softmax(a):
    e = np.exp(a)
    return e / e.sum(1, keepdims=True)
unneeded = np.sinh(x / 100)
np.testing.assert_allclose(softmax(x), softmax(x - x.max(1, keepdims=True)), rtol=1e-4, atol=1e-6)
";
    let project = Project::with(&[("a.py", script)]);
    assert!(title(&project.reduce(&["--", PYTHON, "a.py"])).starts_with("Arrays differ"));
    let reduced = project.read("pith-out/files/a.py");
    assert!(reduced.contains("exp(") && reduced.contains(".max(") && !reduced.contains("sinh"), "{reduced}");
}

#[test]
fn a_value_that_must_fit_another_input_does_not_become_random() {
    let script = "import numpy as np
x = np.random.default_rng(0).random((5, 10)) * 3
total = x.sum(1)
squares = (x * x).sum(1) - total * total / 10
np.testing.assert_allclose(squares / 4, ((x.T - np.add.reduce(x, 1) / 10) ** 2).mean(0))
";
    let project = Project::with(&[("a.py", script)]);
    project.reduce(&["--", PYTHON, "a.py"]);
    let reduced = project.read("pith-out/files/a.py");
    project.write("fixed.py", reduced.replace("/ 4", "/ 10"));
    assert!(Command::new(PYTHON).arg(project.path("fixed.py")).status().unwrap().success(), "{reduced}");
}

#[test]
fn a_compiler_that_make_starts_is_guarded_too() {
    let makefile = ("Makefile", "app: a.c\n\tgcc-12 $(OPT) a.c -o app\n");
    let commands = ["--reference", "make -s OPT=-O0 && ./app", "--shell", "make -s OPT=-O2 && ./app", "a.c"];
    let unset = "int main() { int never_set[1]; if (never_set[0] > 0) __builtin_printf(\"set\"); return OPTIMIZED; }";
    let unset = format!("#ifdef __OPTIMIZE__\n#define OPTIMIZED 5\n#else\n#define OPTIMIZED 0\n#endif\n{unset}");
    Project::with(&[makefile, ("a.c", &unset)]).refuses(&commands, "no_crash", "This is a bug in the program");

    let project = Project::with(&[makefile, ("a.c", SUMS)]);
    let report = project.reduce(&[&["--time-limit", "5"], &commands[..]].concat());
    let guards = report["validity"]["accepted_by"].as_str().unwrap();
    assert!(["ASan and UBSan", "MSan", "warnings"].iter().all(|guard| guards.contains(guard)), "{guards}");

    let project = Project::with(&[("Makefile", &makefile.1.replace("gcc-12", "/usr/bin/gcc-12")), ("a.c", SUMS)]);
    let report = project.reduce(&[&["--time-limit", "0.1"], &commands[..]].concat());
    assert_eq!(report["validity"]["state"], "not_checked", "{report}");
}

#[test]
fn a_program_that_dies_only_when_optimized_is_a_wrong_result() {
    let checked = SUMS.replace("printf(\"result: %u\\n\", a - 2u | b);", "if (a - 2u | b) __builtin_abort();");
    let report = Project::with(&[("a.c", &checked)]).reduce(&[&["--time-limit", "5"], &COMMANDS[2..]].concat());
    assert_eq!(report["comparison"]["reference"], COMMANDS[1], "{report}");

    let overflow = "#include <assert.h>
        int big = 2147483647, spare;
        int main() { int refused = 0; if ((spare = big + 1) < big) refused = 1; spare = 2; assert(refused); }";
    let project = Project::with(&[("a.c", overflow)]);
    let report = project.reduce(&COMMANDS[2..]);
    assert!(title(&report).contains("overflow") && report["comparison"].is_null(), "{report}");
    let unoptimized = Command::new("sh").args(["-c", COMMANDS[1]]).current_dir(project.path("pith-out/files")).status();
    assert!(unoptimized.unwrap().success(), "{}", project.read("pith-out/files/a.c"));
}
