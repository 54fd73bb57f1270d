//! Faults of Python frameworks, and of the compilers inside them.

use super::{check, check_with_key, only};
use crate::crash::sightings;

/// A traceback whose innermost frame is a `raise` in `file` of an installed package.
fn raised(file: &str, exception: &str) -> String {
    format!(
        "Traceback (most recent call last):\n  File \"a.c\", line 4, in <module>\n    f(x)\n  \
         File \"/v/site-packages/{file}\", line 27, in lower\n    raise error\n{exception}\n"
    )
}

#[test]
fn a_raise_about_the_frameworks_own_code_is_an_internal_error() {
    let lowering = raised(
        "torch/_inductor/graph.py",
        "torch._inductor.exc.InductorError: LoweringException: TypeError: cannot compare: (s54 - 1)//2 > 8\n  \
         target: aten.pool.default",
    );
    check_with_key(&lowering, &[("(s54 - 1)//2 > 8", "(s0*s1)")], &[("compare", "divide"), ("aten.pool", "aten.sum")]);
    let symbol = raised("torch/sizes.py", "torch._inductor.exc.InductorError: AssertionError: no range for symbol q3");
    check_with_key(&symbol, &[("q3", "s0")], &[("range", "size")]);
    let generated = "torch._inductor.exc.InductorError: CppCompileError: C++ compile error";
    assert_eq!(only(&raised("torch/cpp.py", generated)).0, format!("{generated} in lower (cpp.py:27)"));
    let wrapped =
        raised("torch/a.py", "torch._dynamo.exc.BackendCompilerFailed: backend='x' raised:\nKeyError: stride");
    check_with_key(&wrapped, &[], &[("KeyError: stride", "TypeError: no size")]);
    let parsed =
        raised("llvmlite/module.py", "RuntimeError: LLVM IR parsing error\n<string>:26:18: error: invalid cast");
    check_with_key(&parsed, &[("26:18", "3:1")], &[("invalid cast", "expected type")]);
    assert_eq!(only(&parsed).0, "RuntimeError: invalid cast in lower (module.py:27)");
}

#[test]
fn a_raise_about_the_script_or_the_machine_is_none() {
    for exception in [
        "ValueError: the shapes differ",
        "torch._dynamo.exc.Unsupported: a graph break",
        "torch._inductor.exc.InductorError: InvalidCxxCompiler: none found",
        "torch._dynamo.exc.BackendCompilerFailed: backend='x' raised:\nModuleNotFoundError: No module named 'triton'",
    ] {
        assert_eq!(sightings(raised("torch/a.py", exception).as_bytes()), [], "{exception}");
    }
}

const PIPELINE: &str = "k.py:8:0: error: Failures have been detected while processing an MLIR pass pipeline
k.py:8:0: note: Pipeline failed while executing [`TritonGPUPipeline` on 'builtin.module' operation]: reproducer
Traceback (most recent call last):
  File \"/v/site-packages/triton/compiler.py\", line 27, in make_ttgir
    pm.run(mod)
RuntimeError: PassManager::run failed
";

#[test]
fn a_failed_pipeline_is_known_by_its_pass_or_its_diagnostic() {
    check_with_key(PIPELINE, &[("k.py:8", "k.py:2")], &[("TritonGPUPipeline", "TritonGPUCoalesce")]);
    let pallas = "loc(\"k\"(\"a.c\":3:1)): error: failed to legalize operation 'math.smooth': %38 = \"math.smooth\"(%37)\n\
                  Traceback (most recent call last):\n  File \"a.c\", line 4, in <module>\n    f(x)\n\
                  jax.errors.JaxRuntimeError: INTERNAL: Failed to compile Triton kernel. Context: []\n";
    check_with_key(pallas, &[("%38", "%2")], &[("math.smooth", "math.set")]);
    assert!(only(pallas).0.starts_with("jax.errors.JaxRuntimeError: failed to legalize operation 'math.smooth'"));
    // The exception is only how the assertion ends.
    let aborted = format!("python: /s/Token.cpp:73: void f(): Assertion `false' failed.\nmodule {{\n}}\n{PIPELINE}");
    assert_eq!(only(&aborted).0, "Assertion `false' failed at Token.cpp:73");
}

#[test]
fn a_crash_is_seen_behind_the_prefixes_of_launchers() {
    for prefix in ["[rank3]: ", "# | ", "(Worker_TP0 pid=71) "] {
        assert_eq!(only(&PIPELINE.lines().map(|line| format!("{prefix}{line}\n")).collect::<String>()), only(PIPELINE));
    }
    let (diagnostics, traceback) = PIPELINE.split_at(PIPELINE.find("Traceback").unwrap());
    let ranked =
        diagnostics.to_owned() + &traceback.lines().map(|line| format!("[rank0]: {line}\n")).collect::<String>();
    check(&ranked, &[("rank0", "rank1")], &[("PassManager", "Other")]);
    assert_eq!(only("test_a.py ..Fatal Python error: Segmentation fault\n").0, "Segmentation fault");
}

#[test]
fn a_check_of_tvm_has_its_place_in_a_frame() {
    let check_line = "InternalError: Check failed: (slot->ready) is false: n has no value";
    let nested = format!(
        "tvm.error.InternalError: Traceback (most recent call last):\n  0: tvm::Emit()\n  File \"/s/vm.cc\", line 31\n{check_line}"
    );
    let frames = format!(
        "  File \"/s/vm.cc\", line 31, in void tvm::Emit(int)\n  File \"/s/logging.h\", line 3, in tvm::LogFatal()\n\
         tvm.error.{check_line}"
    );
    for exception in [nested, frames] {
        let log = raised("tvm/base.py", &exception);
        assert_eq!(only(&log).0, "Assertion `(slot->ready)' failed at vm.cc:31");
        check_with_key(&log, &[("n has", "m + 1 has")], &[("vm.cc", "ir.cc"), ("ready", "size")]);
    }
}

#[test]
fn what_is_streamed_after_a_check_of_abseil_may_change() {
    let fatal = |text: &str| format!("F0104 18:02:56.166649   16620 shape.cc:80] {text}\n");
    let state = fatal("Check failed: f(a, \"b c\") && !g Expected a tuple. Got f32[2,3]");
    assert_eq!(only(&state).0, "Assertion `f(a, \"b c\") && !g' failed at shape.cc:80");
    check_with_key(&state, &[("f32[2,3]", "pred[]")], &[("shape.cc", "layout.cc")]);
    check_with_key(&fatal("Check failed: false Unknown type f8[2]"), &[("f8[2]", "c64")], &[("type", "layout")]);
    check_with_key(&fatal("Unhandled opcode: add"), &[("add", "sort")], &[("shape.cc", "layout.cc")]);
    let status =
        "2025-04-23 20:35:34.618070: F external/xla/tuner.cc:10] Non-OK-status: built.status()\nStatus: INTERNAL: x";
    assert_eq!(only(status).0, "Assertion `built.status()' failed at tuner.cc:10");
    assert_eq!(sightings(state.replace("Check failed: ", "").replace("F0104", "W0104").as_bytes()), []);
}

#[test]
fn a_check_in_a_header_is_known_by_the_frames_below_the_logging() {
    let log = "F0104 18:02:55.8   166 shape.h:84] Check failed: rank > 0 (0 vs. 0)\n*** Check failure stack trace: ***
    @     0x7f0000001634  absl::lts_20260107::log_internal::LogMessage::SendToLog()
    @     0x7f0000002c4c  xla::Shape::dimensions()
    @     0x7f0000003243  xla::Fuse()\n";
    check_with_key(log, &[("1634  absl::lts_2026", "1777  absl::lts_2024")], &[("3243  xla::Fuse", "3999  xla::Tile")]);
    check(log, &[], &[(":84", ":85")]);
}
