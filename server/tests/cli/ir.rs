//! Real crashes on MLIR, LLVM IR, GLSL and other text.

use serde_json::Value;

use crate::project::{Project, title};

const COPY: &str = "func.func @copy(%in: memref<64xcomplex<f32>>, %out: memref<64xcomplex<f32>>, %n: i32) -> i32 {
  %twice = arith.addi %n, %n : i32
  linalg.copy ins(%in : memref<64xcomplex<f32>>) outs(%out : memref<64xcomplex<f32>>)
  return %twice : i32
}
";
const PIPELINE: &str = "builtin.module(cse,func.func(convert-linalg-to-affine-loops,canonicalize,\
                        affine-super-vectorize{virtual-vector-size=8 vectorize-reductions=false}),symbol-dce)";

fn tokens(report: &Value) -> u64 {
    report["reduced"]["tokens"].as_u64().unwrap()
}

#[test]
fn a_pipeline_is_reduced_and_its_last_pass_gets_a_repro() {
    let project = Project::with(&[("a.mlir", COPY)]);
    let report = project.reduce(&["--", "mlir-opt-16", "a.mlir", &format!("--pass-pipeline={PIPELINE}")]);
    let passes = "func.func(convert-linalg-to-affine-loops,affine-super-vectorize{virtual-vector-size=8})";
    assert_eq!(report["command"], format!("mlir-opt-16 a.mlir --pass-pipeline='builtin.module({passes})'"));
    assert!(!project.read("pith-out/files/a.mlir").contains("arith"));

    assert!(project.read("pith-out/isolated/files/a.mlir").contains("affine.for"));
    assert!(!project.read("pith-out/isolated/report.json").contains("convert-linalg"));
    let script = std::process::Command::new(project.path("pith-out/isolated/repro.sh")).output().unwrap();
    assert!(script.status.success());

    project.write("b.c", crate::project::CRASH);
    project.reduce(&["--", "clang-16", "-c", "b.c"]);
    assert!(!project.path("pith-out/isolated").exists());
}

#[test]
fn a_lit_test_gives_the_line_that_crashes() {
    let header = "// RUN: mlir-opt-16 %s --cse | FileCheck %s\n\
                  // RUN: mlir-opt-16 %s -split-input-file -convert-linalg-to-affine-loops \\\n\
                  // RUN:   -affine-super-vectorize=virtual-vector-size=8 2>&1 | FileCheck %s\n\
                  func.func private @first()\n// -----\n";
    let project = Project::with(&[("test dir/a.mlir", &format!("{header}{COPY}").replace('\n', "\r\n"))]);
    let report = project.reduce(&["test dir/a.mlir"]);
    assert!(report["command"].as_str().unwrap().ends_with("loops -affine-super-vectorize=virtual-vector-size=8"));
    assert!(tokens(&report) < 60, "{report}");
}

#[test]
fn a_crash_reproducer_gives_its_pipeline() {
    let project = Project::with(&[("a.mlir", COPY)]);
    let flags = [&format!("--pass-pipeline={PIPELINE}"), "--mlir-pass-pipeline-crash-reproducer=repro.mlir"];
    let mut compiler = std::process::Command::new("mlir-opt-16");
    compiler.current_dir(project.path("")).arg("a.mlir").args(flags).output().unwrap();
    let report = project.reduce(&["repro.mlir"]);
    assert!(report["command"].as_str().unwrap().contains("affine-super-vectorize"));
    assert!(tokens(&report) < 60, "{report}");
    project.refuses(&["a.mlir"], "bad_input", "no RUN: line");
}

#[test]
fn llvm_ir_keeps_the_control_flow_that_the_crash_needs() {
    let project = Project::with(&[("a.ll", include_str!("../../../reducer/bench/llvm-loop-exits/files/layout.ll"))]);
    let report = project.reduce(&["--", "opt-14", "-passes=verify,unify-loop-exits", "-disable-output", "a.ll"]);
    assert!(title(&report).contains("Broken module"));
    assert_eq!(report["command"], "opt-14 -passes=unify-loop-exits a.ll");
    assert!(project.read("pith-out/files/a.ll").contains("invoke") && tokens(&report) < 130, "{report}");
}

#[test]
fn a_shader_crashes_the_second_step() {
    let shader = "#version 460\n#extension GL_NV_cooperative_matrix : require\n\
                  layout(binding = 0) buffer Data { float unused[]; } data;\nshared float o[1];\n\
                  vec2 twice(in vec2 v) { return v * 2.0; }\nvoid main() {\n  data.unused[0] = twice(vec2(1)).x;\n  \
                  fcoopmatNV<32, 3, 16, 16> m = fcoopmatNV<32, 3, 16, 16>(1);\n  o[0] = (m + m)[0];\n}\n";
    let project = Project::with(&[("a.comp", shader)]);
    let report = project.reduce(&["--shell", "glslangValidator -V a.comp -o a.spv && spirv-opt -O a.spv -o /dev/null"]);
    crate::shortcuts::assert_takes(&report, &["fork after compiler set-up"]);
    let result = project.read("pith-out/files/a.comp");
    assert!(result.contains("fcoopmatNV<") && !result.contains("buffer") && !result.contains("vec2"), "{result}");
}

#[test]
fn text_in_an_unknown_language_is_reduced_by_lines() {
    let project = Project::with(&[("rules.cfg", "first\ngroup {\n  set(a, needle, b)\n  other\n}\nlast\n")]);
    project.reduce(&["--match", "needle", "--", "cat", "rules.cfg"]);
    assert_eq!(project.read("pith-out/files/rules.cfg").trim(), "needle");
}
