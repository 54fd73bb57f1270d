//! The messages of versions, systems and tools that the corpus lacks, and logs as people have them.

use super::{check, check_with_key, judge, only, run};
use crate::case::Case;
use crate::crash::{Observation, Signature, sightings};

fn titles(log: &str) -> Vec<String> {
    sightings(log.as_bytes()).into_iter().map(|crash| crash.title).collect()
}

#[test]
fn each_failed_check_is_known_by_its_place() {
    let assertion = "Assertion `n < 4' failed at fold.cc:71";
    let internal = "Internal error at fold.cc:71: in lane 3";
    for (output, title) in [
        ("Assertion failed: n < 4, function f, file /src/fold.cc, line 71.", assertion),
        (r"Assertion failed: n < 4, file C:\my src\fold.cc, line 71", assertion),
        ("Assertion failed: n < 4 (/src/fold.cc: f: 71)", assertion),
        ("/src/fold.cc:71: void f(): Assertion 'n < 4' failed.", assertion),
        ("F0000 00:00:17.45 382 fold.cc:71] Check failed: n < 4 (9 vs. 4) in smooth", assertion),
        ("[12:42:06] /src/fold.cc:71: InternalError: Check failed: n < 4 is false: smooth", assertion),
        (r#"RuntimeError: n < 4 INTERNAL ASSERT FAILED at "../src/fold.cc":71, please report"#, assertion),
        ("fatal internal error: CHECK(n < 4) failed at /src/fold.cc(71)", assertion),
        (
            "E0122 15:40:43.8 12 macros.cc:57] INTERNAL: RET_CHECK failure (xla/fold.cc:71) n < 4 \"abs.0\" is bad",
            assertion,
        ),
        (
            "terminate called after throwing an instance of 'tvm::InternalError'\n  \
             what():  [14:56:47] /src/fold.cc:71: InternalError: Check failed: n < 4 is false",
            assertion,
        ),
        ("/src/fold.cc:71: Assertion failed: \"n < 4\".", assertion),
        ("a.ispc:6:3: Error: Assertion failed (/src/fold.cc:71): \"n < 4\". ", assertion),
        ("Error: assert(n < 4)\nFile:\n/src/fold.cc(71)\nFunc:\tf\nIllegal instruction (core dumped)", assertion),
        ("/src/fold.cc(71): FATAL ERROR: in lane 3", internal),
        ("fatal internal error: in lane 3 at /src/fold.cc(71)", internal),
        ("thread 'main' (24) panicked at /src/fold.cc:71:9:\nin lane 3", internal),
        ("thread 'main' panicked at 'in lane 3', src/fold.cc:71:9", internal),
        ("ld: BFD 2.40 internal error, aborting at ../fold.cc:71 in lane 3", internal),
        ("a.s:2: Internal error in lane at /src/fold.cc:71.", "Internal error at fold.cc:71: in lane"),
    ] {
        assert_eq!(titles(output), [title]);
        check(output, &[], &[("71", "712"), ("fold", "fill")]);
    }
}

#[test]
fn an_assertion_in_the_users_file_may_move() {
    let output = "a.out: a.c:71: main: Assertion `n<4' failed.";
    check(output, &[("71", "3"), ("n<4", "n < 4")], &[("n<4", "0"), ("a.c", "b.c")]);
}

#[test]
fn an_internal_error_may_have_no_frame_but_the_scripts() {
    let output = "Traceback (most recent call last):\n  File \"a.c\", line 71, in <module>\n    f(x)\n\
                  jaxlib.xla_extension.XlaRuntimeError: INTERNAL: Failed to lower the dot";
    check(output, &[("71", "2")], &[("the dot", "a loop"), ("INTERNAL", "NOT_FOUND")]);
}

#[test]
fn an_instruction_of_global_isel_keeps_its_opcode_and_type() {
    let output = "LLVM ERROR: unable to legalize instruction: %2:_(<4 x s32>) = G_FADD %0:_, %1:_ (in function: f)\n";
    check(output, &[("%0:_, %1:_", "nnan %7:_(s8)"), ("n: f", "n: g")], &[("G_FADD", "G_FADDX"), ("s32", "s64")]);
    assert_eq!(titles(output), ["LLVM ERROR: unable to legalize instruction: (<4 x s32>) G_FADD"]);
    let output = "LLVM ERROR: cannot select: %2:gpr(p0) = G_INTRINSIC intrinsic(@llvm.returnaddress), 0\n";
    check(output, &[(", 0", ", 1")], &[("returnaddress", "frameaddress")]);
}

#[test]
fn other_ways_to_die_are_seen() {
    for (log, title) in [
        ("internal compiler error: error reporting routines re-entered.", "internal compiler error: error reporting"),
        ("a.cu(2): internal error : assertion failed at: \"types.c\", line 7", "internal error : assertion failed"),
        ("subprocess.CalledProcessError: Command 'x' died with <Signals.SIGSEGV: 11>.", "died with <Signals.SIGSEGV"),
        ("run.sh: line 3:  98 Segmentation fault      (core dumped) spirv-opt a.spv", "Segmentation fault"),
        ("make[2]: *** [Makefile:3: a.o] Bus error (core dumped)", "Bus error"),
        ("Fatal Python error: Aborted", "Aborted"),
        (
            "Stack dump:\nException Code: 0xC0000005\n #0 0x00007ff6f64211fe fold(int) (clang.exe+0x11fe)",
            "Crash in fold",
        ),
        (
            "a.c:1:1: internal compiler error: Segmentation fault\n0x1f internal_error(char const*, ...)\n\t???:0\n\
             0x2f crash_signal\n\t../toplev.cc:3\n0x3f layout_decl(tree_node*)\n\t../layout.cc:7",
            "internal compiler error: Segmentation fault in layout_decl",
        ),
        (
            "==1==ERROR: LeakSanitizer: detected memory leaks\n\nIndirect leak of 8 byte(s) in 1 object(s):\n    \
             #0 0x7f in malloc\n    #1 0x56 in link /src/a.c:5",
            "LeakSanitizer: Indirect leak in link",
        ),
        (
            "==00:00:00:00.286 25== Invalid read of size 4\n==00:00:00:00.286 25==    at 0x1091E9: peek (a.c:6)",
            "Valgrind: Invalid read in peek",
        ),
    ] {
        assert!(matches!(&titles(log)[..], [only] if only.starts_with(title)), "{log}: {:?}", titles(log));
    }
}

#[test]
fn what_only_looks_like_a_crash_is_none() {
    for output in [
        "c++: internal compiler error: Killed (program cc1plus)",
        "nvcc error   : 'cicc' died due to signal 9 (Kill signal)",
        "a.c:3:5: warning: unused result\n    3 |   log(\"parser: internal error: bad state\");",
        "Aborted by the user",
        "Traceback (most recent call last):\n  File \"/home/me/a.py\", line 1, in <module>\nNameError: name 'x'",
    ] {
        assert_eq!(titles(output), [""; 0]);
        let case = Case::from_upload("python3 a.py", vec![("a.py".into(), b"x".to_vec())]).unwrap();
        assert_eq!(Signature::read_all(&[run(output)], &case), []);
    }
}

#[test]
fn shader_compilers_report_their_own_faults_as_errors() {
    let slang = "(0): error 99999: Slang compilation aborted due to an exception of class Slang::InternalError: \
                 assert failure: type != nullptr";
    assert_eq!(only(slang).0, "Slang: assert failure: type != nullptr");
    let spellings = [
        ("class Slang::InternalError", "N5Slang13InternalErrorE"),
        ("(0): error 99999", "error[E99997]"),
        ("of class", "of\n  class"),
    ];
    check_with_key(slang, &spellings, &[("type !=", "inst !="), ("assert failure", "unimplemented")]);
    let dxc = "fatal error: generated SPIR-V is invalid: Expected int type as operand: IAdd operand index 3\n";
    check_with_key(dxc, &[("index 3", "index 2")], &[("IAdd", "IMul")]);
    assert!(judge(dxc).signature().errors.is_empty());
}

#[test]
fn rustc_says_what_is_wrong_before_it_panics() {
    let log = "error: internal compiler error: /rustc/9f/consts.rs:32:25: no layout for DefId(0:7 ~ a[5e]::f)\n\n\
               thread 'rustc' (12) panicked at /rustc/9f/consts.rs:32:25:\nBox<dyn Any>\n\
               error: aborting due to 1 previous error\n";
    check_with_key(log, &[("/9f/", "/0a/"), ("a[5e]::f", "b[11]::{impl#0}")], &[("layout", "type"), ("consts", "mir")]);
    assert_eq!(only("rustc-LLVM ERROR: out of registers\n"), only("LLVM ERROR: out of registers\n"));
}

#[test]
fn a_generic_fatal_error_has_its_cause_on_the_line_before() {
    let log = "error: loc(\"a.f90\":4:3): /src/Lower.cpp:30: not yet implemented: coarrays\nLLVM ERROR: aborting\n";
    assert_eq!(only(log).0, "LLVM ERROR: aborting not yet implemented: coarrays");
    check_with_key(log, &[(":4:3", ":1:1")], &[("coarrays", "teams")]);
    let log = "ASR verify pass error: no table for `smooth`\nInternal Compiler Error: Unhandled exception\n\
               Traceback (most recent call last):\n  File \"/s/pass.h\", line 10\nLCompilersException: Verify failed\n";
    check_with_key(log, &[("line 10", "line 12")], &[("no table", "no type")]);
}

#[test]
fn a_stack_dump_is_read_in_todays_forms() {
    let frames = " #0 0x00007f00000013d8 llvm::sys::PrintStackTrace(llvm::raw_ostream&, int) (/l/a.so+0x13d8)
 #1 0x00007f0000002520 (/lib/libc.so.6+0x2520)
 #2 0x00007f00000029f9 _nl_load_domain.cold loadmsgcat.c:0:0
 #3 0x00007f0000003a88 mlir::tile() (/l/a.so+0x3a88)\n";
    for start in ["Please report issues to us and include the crash backtrace.\n", "Stack dump:\n", ""] {
        assert_eq!(only(&format!("{start}{frames}")), only(&format!("Stack dump:\n{frames}")));
    }
    assert_eq!(only(frames).0, "Crash in mlir::tile");
    // The driver aborts after its front end has died of another signal.
    let driven = format!("Stack dump:\n{frames}clang: error: unable to execute command: Illegal instruction\n");
    let aborted = Observation { signal: Some(libc::SIGABRT), ..run(&driven) };
    assert_eq!(Signature::read_all(&[aborted], &super::case())[0].title, "Illegal instruction in mlir::tile");
}

#[test]
fn an_enormous_message_still_gives_a_signature() {
    let output = format!("LLVM ERROR: cannot lower {}\n", "tensor<a, b> ".repeat(100_000));
    let judge = judge(&output);
    assert!(judge.accepts(&run(&output)) && judge.signature().title.len() < 1000);
}

#[test]
fn gcc_is_understood_in_other_languages() {
    let english = sightings(b"a.c:2:9: internal compiler error: in lower_rec, at omp-low.cc:5189");
    for message in [
        "interner Compiler-Fehler: in lower_rec, bei omp-low.cc:5189",
        "erreur interne du compilateur: dans lower_rec, à omp-low.cc:5189",
        "コンパイラ内部エラー: lower_rec 内、位置 omp-low.cc:5189",
        "编译器内部错误：在 lower_rec 中，于 omp-low.cc:5189",
    ] {
        assert_eq!(sightings(format!("a.c:2:9: {message}").as_bytes()), english, "{message}");
    }
}
