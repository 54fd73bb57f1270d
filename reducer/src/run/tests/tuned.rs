use std::sync::Arc;

use bstr::ByteSlice;

use super::*;
use crate::crash::{self, Signature};
use crate::oracle::{Cancel, Oracle, Probe, Trial, Verdict};
use crate::run::{Criterion, Tester, Tuning, WarmCheck};

const CLANG: &str = "clang-19 -O1 -c a.c -o a.o";
const CLANG_CRASH: &str = "#pragma clang __debug crash\n";
const GCC: &str = "gcc-12 -std=gnu11 -O2 -fopenmp -c a.c -o a.o";
const GCC_CRASH: &str = include_str!("../../../bench/c-omp-rdf/files/rdf.c");
const GXX_CRASH: &str = include_str!("../../../bench/cxx-simd-fft/floor/simd_fft.cpp");
const LATE_START: &str = "fork after compiler set-up";

struct SameSignature(crate::goal::Judge);

impl Criterion for SameSignature {
    fn is_same_crash(&self, outcome: &Outcome) -> bool {
        self.0.shows_crash(&outcome.into())
    }

    fn is_new_error(&self, line: &[u8]) -> bool {
        self.0.is_new_error(line)
    }

    fn lacks_stack(&self) -> bool {
        self.0.signature().needs_stack
    }

    fn with_stack_of(&self, runs: &[Outcome]) -> Option<Arc<dyn Criterion>> {
        assert!(!runs.is_empty() && runs.iter().all(|run| !run.output.contains_str("pith-main")));
        None
    }
}

fn pool() -> Pool {
    Pool::start(&Sandbox::new(View::Machine).unwrap(), 1).unwrap()
}

fn tester<'a>(pool: &'a Pool, original: &Case, tuning: Tuning) -> Tester<'a> {
    let plain = pool.run(0, original, RunOptions::default()).unwrap();
    let signature = Signature::read_all(&[(&plain).into()], original).pop().expect("the original crashes");
    let criterion = Arc::new(SameSignature(crate::goal::Judge::new(signature).unwrap()));
    let tuning = Tuning { baseline: plain.elapsed, crash_output: plain.output, ..tuning };
    Tester::new(pool, original, criterion, tuning).unwrap()
}

fn test(tester: &Tester<'_>, case: &Case) -> Trial {
    let probe = Probe { case, errors_wanted: 1, cancel: &Cancel::default() };
    // A busy machine may miss the learnt timeout, which says nothing about the case.
    (0..5).map(|_| tester.test(0, probe)).find(|trial| trial.verdict != Verdict::OverLimit).unwrap()
}

fn source(command: &str, text: &str) -> Case {
    case(command, &[("a.c", text)])
}

fn takes(tester: &Tester<'_>, shortcut: &str) -> bool {
    tester.shortcuts().iter().any(|name| name == shortcut)
}

#[test]
fn gfortran_starts_warm() {
    let crash = include_str!("../../../bench/fortran-boundary-module/floor/boundary.f90");
    let (pool, source) = (pool(), |text| case("gfortran-12 -c a.f90", &[("a.f90", text)]));
    let tester = tester(&pool, &source(crash), Tuning::default());
    let verdicts = [crash, "end\n", "x = )\nend\n"].map(|text| test(&tester, &source(text)).verdict);
    assert_eq!(verdicts, [Verdict::SameCrash, Verdict::Gone, Verdict::Invalid]);
    assert!(takes(&tester, "fork server"), "{:?}", tester.shortcuts());
}

#[test]
fn one_warm_compiler_gives_every_verdict_in_each_sandbox() {
    for pool in pools(View::Machine) {
        for (command, crash) in [(CLANG, CLANG_CRASH), (GCC, GCC_CRASH)] {
            let tester = tester(&pool, &source(command, crash), Tuning::default());
            assert!(takes(&tester, LATE_START), "{command}: {:?}", tester.shortcuts());
            let verdict = |text: &str| test(&tester, &source(command, text)).verdict;
            assert_eq!(verdict("int defined_once = 1;"), Verdict::Gone);
            assert_eq!(verdict(&format!("int defined_once = 2;\n{crash}")), Verdict::SameCrash);
            let invalid = test(&tester, &source(command, "\nint b = defined_once;"));
            assert_eq!(invalid.verdict, Verdict::Invalid);
            assert!(invalid.output.starts_with(b"a.c:2:9: error: "), "{}", invalid.output.as_bstr());
        }
    }
}

#[test]
fn works_through_shell_lines_and_sees_changed_headers() {
    let pool = pool();
    for command in [
        "cd src && A=1 ccache clang-19 -c a.c 2>&1 && echo done",
        "cp src/b.h made.h; sccache clang-19 -include made.h -c -x c /dev/null",
        "clang-19 -cc1 -emit-obj src/a.c",
        "clang-19 -c src/ok.c src/a.c",
    ] {
        let with = |header| case(command, &[("src/a.c", "#include \"b.h\"\n"), ("src/ok.c", ""), ("src/b.h", header)]);
        let tester = tester(&pool, &with(CLANG_CRASH), Tuning::default());
        assert!(takes(&tester, "fork server"), "{command}");
        assert_eq!(test(&tester, &with("int a;")).verdict, Verdict::Gone);
        assert_eq!(test(&tester, &with(CLANG_CRASH)).verdict, Verdict::SameCrash);
    }
}

#[test]
fn drops_a_shortcut_that_hides_the_crash() {
    let pool = pool();
    let original = source(CLANG, &format!("#if __INCLUDE_LEVEL__ == 0\n{CLANG_CRASH}#endif\n"));
    let tester = tester(&pool, &original, Tuning::default());
    assert!(takes(&tester, "fork server") && !takes(&tester, LATE_START));
    assert_eq!(test(&tester, &original).verdict, Verdict::SameCrash);
}

#[test]
fn forbids_only_the_sloppiness_that_the_original_lacks() {
    let pool = pool();
    for (command, crash) in [("clang-14 -w -c a.c", CLANG_CRASH), (GCC, GCC_CRASH)] {
        let after = |text: &str| source(command, &format!("{text}\n{crash}"));
        let tester = tester(&pool, &after("static untyped;"), Tuning::default());
        assert_eq!(test(&tester, &after("static another;")).verdict, Verdict::SameCrash);
        assert_eq!(test(&tester, &after("int *pointer = 1;")).verdict, Verdict::Invalid);
    }
}

#[test]
fn takes_other_commands() {
    let pool = pool();
    let with = |flags: &str| source(&format!("clang-19 {flags} a.c"), &format!("#ifdef NEEDED\n{CLANG_CRASH}#endif\n"));
    let tester = tester(&pool, &with("-O2 -DNEEDED -c"), Tuning::default());
    assert_eq!(test(&tester, &with("-DNEEDED")).verdict, Verdict::SameCrash);
    assert_eq!(test(&tester, &with("-O2 -c")).verdict, Verdict::Gone);
    assert_eq!(test(&tester, &with("-DNEEDED --no-such-flag")).verdict, Verdict::Invalid);
}

#[test]
fn a_warm_check_answers_as_a_plain_one_and_verdicts_are_remembered() {
    let pool = pool();
    let with = |text: &str| source(CLANG, &format!("#include <stddef.h>\n{text}\n"));
    for line in ["clang-19 -fsyntax-only a.c", "gcc-12 -fsyntax-only a.c", "gcc-12 -c a.c && true"] {
        let check = WarmCheck::new(&pool, &with("").with_command(line)).unwrap();
        let accepts = |text| check.run(0, &with(text), &|| false).unwrap().status.is_success();
        assert_eq!(["size_t a;", "unknown a;", "size_t b;"].map(accepts), [true, false, true], "{line}");
    }
    let tester = tester(&pool, &source(CLANG, CLANG_CRASH), Tuning::default());
    let smaller = source(CLANG, &format!("int a;\n{CLANG_CRASH}"));
    assert_eq!(test(&tester, &smaller).verdict, Verdict::SameCrash);
    let runs = pool.usage().runs;
    assert_eq!((test(&tester, &smaller).verdict, pool.usage().runs), (Verdict::SameCrash, runs));
}

#[test]
fn compiles_leading_includes_once() {
    let pool = pool();
    for (command, crash) in
        [("g++-12 -x c++ -std=c++17 -O2 -c a.c", GXX_CRASH), ("clang++-19 -x c++ -c a.c", CLANG_CRASH)]
    {
        let with = |header: &str, name: u8| {
            source(command, &format!("#include <{header}>\nstd::vector<int> v{name};\n{crash}"))
        };
        let tester = tester(&pool, &with("vector", 0), Tuning::default());
        for name in 1..8 {
            tester.prepare(0, &Cancel::default());
            assert_eq!(test(&tester, &with("vector", name)).verdict, Verdict::SameCrash);
        }
        assert!(takes(&tester, "precompiled prefix"), "{command}");
        assert_eq!(test(&tester, &with("cstddef", 0)).verdict, Verdict::Invalid);
        let broken = test(&tester, &source(command, "#include <vector>\n\nint a = b;"));
        assert!(broken.output.starts_with(b"a.c:3:9: error: "), "{}", broken.output.as_bstr());
    }
}

#[test]
fn a_candidate_that_hangs_costs_only_its_own_run() {
    let pool = pool();
    let tester = tester(&pool, &source(CLANG, CLANG_CRASH), Tuning::default());
    let doublings: String = (1..60).map(|n| format!("#define A{n} A{0}+A{0}\n", n - 1)).collect();
    let case = &source(CLANG, &format!("{doublings}#if A59\n#endif\n"));
    let trial = tester.test(0, Probe { case, errors_wanted: 1, cancel: &Cancel::default() });
    assert_eq!(trial.verdict, Verdict::OverLimit);
    assert_eq!(test(&tester, &source(CLANG, CLANG_CRASH)).verdict, Verdict::SameCrash);
}

#[test]
fn captures_the_stack_of_a_silent_fault() {
    use crate::run::program::{Program, Start};
    use crate::run::slot::Folder;
    let case = source("gcc-12 a.c && ./a.out", "int main() { return *(volatile int *)0; }");
    let outcome = pool().with_slot(0, |slot| {
        slot.load(Folder::Tuned, &case);
        let timeout = crate::run::Limits::default().time;
        slot.execute(&Program::bash(&case.command, &case.workdir), &Start::Shimmed, timeout, &mut |_| false)
    });
    let outcome = outcome.unwrap();
    assert!(outcome.stack.starts_with(b"fault\na.out(+0x"), "{}", outcome.stack.as_bstr());
    assert_eq!(crash::Observation::from(&outcome).signal, Some(libc::SIGSEGV));
}
