//! Each kind of crash is recognised, kept, and told from its neighbours.

use crate::project::{CRASH, Project, title};

const CUDA: &str =
    "clang++-16 -x cuda --cuda-device-only -nocudainc -nocudalib --cuda-gpu-arch=sm_70 -Wall -O2 -S k.cu -o /dev/null";
const ALLOCA: &str = "__attribute__((device)) void use(void *);
__attribute__((device)) void stack(int n) { use(__builtin_alloca(n)); }
";
const SINE: &str = "__attribute__((device)) float wave(float x) { return __builtin_sinf(x); }\n";

#[test]
fn a_backend_error_does_not_slip_to_another_node() {
    let source = format!("{ALLOCA}{SINE}");
    let project = Project::with(&[("k.cu", &source)]);
    let report = project.reduce(&["--shell", CUDA]);
    assert_eq!(title(&report), "error in backend: Cannot select: i64,ch = dynamic_stackalloc");
    assert!(!project.read("pith-out/files/k.cu").contains("sinf"));
    assert_eq!(project.read("k.cu"), source);

    project.write("pith-out/files/k.cu", SINE);
    assert!(!project.reproduces(&[]));
}

#[test]
fn a_clang_segfault_is_known_by_its_frames() {
    let source = "int other(int x) { return x + 1; }\nvoid f() { void (^b)() = ^{}; (b)(); }\n";
    let project = Project::with(&[("k.cl", source)]);
    let report = project.reduce(&["--", "clang-19", "-cl-std=CL2.0", "-O2", "-DUNUSED=3", "-c", "k.cl"]);
    assert_eq!(title(&report), "Segmentation fault in llvm::Value::getName");
    assert_eq!(report["command"], "clang-19 -cl-std=CL2.0 -c k.cl");
    assert!(!project.read("pith-out/files/k.cl").contains("+ 1"));
    assert!(!project.path("k.o").exists());

    project.write("pith-out/files/k.cl", CRASH);
    assert!(!project.reproduces(&[]));
}

#[test]
fn a_gcc_internal_error_is_reduced() {
    let source = "int other(int x) { return x + 1; }
template <int... I, class T> auto g(T t) -> decltype(__builtin_shufflevector(t, t, I...)) { return t; }
int v __attribute__((vector_size(4)));
auto x = g<0>(v);
";
    let project = Project::with(&[("a.cpp", source)]);
    let report = project.reduce(&["--", "g++-12", "-O2", "-c", "a.cpp"]);
    assert!(title(&report).starts_with("internal compiler error: Segmentation fault"));
    assert!(report["reduced"]["tokens"].as_u64() < report["original"]["tokens"].as_u64());
}

#[test]
fn a_stack_overflow_is_known_by_its_cycle() {
    let project = Project::with(&[("a.c", &format!("int x = {}1;", "!".repeat(100_000)))]);
    let report = project.reduce(&["--time-limit", "0", "--", "clang-16", "-cc1", "a.c"]);
    assert_eq!(report["signature"]["kind"], "stack_overflow");
    assert!(title(&report).contains("clang::Parser::"), "{report}");
}

#[test]
fn a_bare_signal_is_a_crash() {
    let project = Project::with(&[("a.c", "int unneeded;\nint main(void) { __builtin_abort(); }\n")]);
    let report = project.reduce(&["--shell", "gcc-12 a.c -o a && ./a"]);
    assert_eq!(report["signature"]["signal"], 6);
    assert!(project.read("pith-out/files/a.c").contains("abort"));
}

#[test]
fn a_crash_after_an_error_may_keep_that_kind_only() {
    let project = Project::with(&[("a.c", &format!("int a = missing;\n{CRASH}"))]);
    let report = project.reduce(&["--", "clang-16", "-c", "a.c"]);
    assert_eq!(report["signature"]["errors"], serde_json::json!(["use of undeclared identifier"]));
}

#[test]
fn a_crash_without_input_is_said_to_be_one() {
    let project = Project::with(&[("a.c", "int x;\n")]);
    let line = "clang-16 -O2 -c a.c -Xclang -mregparm -Xclang 0 -mllvm -start-after=no-such-pass";
    let report = project.reduce(&["--shell", line]);
    assert_eq!(report["ending"], "crashes_without_input");
    assert_eq!(report["command"], "clang-16 -c a.c -mllvm -start-after=no-such-pass");
    assert_eq!(project.read("pith-out/files/a.c"), "");
}
