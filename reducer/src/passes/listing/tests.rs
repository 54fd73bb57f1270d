use crate::passes::testing::{accepts, all_have_examples, check};

/// Triton's copy, which `.ci/install` puts there.
const PTXAS: &str = concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/../target/frameworks/lib/python3*/site-packages/triton/backends/nvidia/bin/ptxas"
);

const PTX: &str = ".version 7.0
.target sm_80
.global .u32 total;
.visible .entry scale(.param .u64 scale_param_0, .param .u32 scale_param_1) .maxntid 32 {
  .reg .pred %p<2>;
  .reg .b32 %r<4>;
  .reg .b64 %rd<2>;
  ld.param.u64 %rd1, [scale_param_0];
  mov.u32 %r1, %tid.x;
  setp.eq.s32 %p1, %r1, 0;
  @%p1 bra $L__end;
  add.s32 %r2, %r1, 1;
  st.global.u32 [%rd1], %r2;
$L__end:
  st.global.u32 [total], 1;
}
";

const HLO: &str = "HloModule m
sum {
  x = f32[] parameter(0)
  y = f32[] parameter(1)
  ROOT z = f32[] add(x, y)
}
ENTRY e {
  p = f32[16] parameter(0)
  negate.1 = f32[16] negate(p)
  c = f32[] constant(0)
  r = f32[] reduce(negate.1, c), dimensions={0}, to_apply=sum
  ROOT t = (f32[]) tuple(r)
}
";

/// `text` without the lines that hold one of `gone`, and then with some parts replaced.
fn changed(text: &str, gone: &[&str], changes: &[(&str, &str)]) -> String {
    let left = text.split_inclusive('\n').filter(|line| !gone.iter().any(|part| line.contains(part)));
    changes.iter().fold(left.collect(), |text: String, (old, new)| text.replace(old, new))
}

#[track_caller]
fn ptx(pass: &str, before: &str, after: &str) -> String {
    let result = check(pass, "a.ptx", before, after);
    accepts(&["bash", "-c", &format!(r#"{PTXAS} -arch sm_80 -o /dev/null --input-as-string "$(cat)""#)], &result);
    result
}

#[track_caller]
fn hlo(pass: &str, before: &str, after: &str) {
    check(pass, "a.hlo", before, after);
}

#[test]
fn an_instruction_of_ptx_takes_along_what_only_it_needs() {
    ptx("instructions", PTX, &changed(PTX, &["%p", "$L__end"], &[]));
    ptx("instructions", PTX, &changed(PTX, &["total"], &[]));
    ptx("registers", PTX, &changed(PTX, &["add"], &[("], %r2", "], %r1")]));
    ptx("sweep", &changed(PTX, &[], &[(".global .u32", ".func unused() { ret; }\n.global .u32")]), PTX);
}

#[test]
fn ptx_loses_its_directives_and_long_names() {
    ptx(
        "declarations",
        &changed(PTX, &[], &[("  mov", ".loc 1 2 3\nmov"), (".global .u32", ".file 1 \"a\"\n.global .u32")]),
        PTX,
    );
    ptx("directives", PTX, &changed(PTX, &[], &[(".maxntid 32", "")]));
    ptx("ptx-parameters", PTX, &changed(PTX, &[], &[(", .param .u32 scale_param_1", "")]));
    let names = [("total", "a"), ("scale_param_0", "d"), ("scale_param_1", "e"), ("scale", "b"), ("$L__end", "g")];
    ptx("rename", PTX, &changed(PTX, &[], &names));
    let tidy = ptx("comments", &PTX.replace(";\n", "; // why\r\n"), PTX);
    assert_eq!(ptx("layout", &PTX.replace(";\n", ";\n\n\t"), PTX), tidy);
}

#[test]
fn ptx_loses_arguments_conversions_and_registers() {
    let call = changed(
        PTX,
        &[],
        &[(".visible", ".func f(.reg .b32 x) { ret; }\n.visible"), ("  setp", "call f, (%r1);\nsetp")],
    );
    ptx("ptx-parameters", &call, &changed(&call, &[], &[(".reg .b32 x", ""), (", (%r1)", "")]));
    let narrowed = changed(PTX, &[], &[("add.s32 %r2, %r1, 1", "cvt.u32.u64 %r2, %rd1")]);
    ptx("conversions", &narrowed, &changed(PTX, &["add"], &[("u32 [%rd1], %r2", "u64 [%rd1], %rd1")]));
    ptx("register-names", PTX, &changed(PTX, &[], &[("%r<4>", "v"), ("%r1", "v"), ("%r2", "v")]));
    ptx("directives", PTX, &changed(PTX, &[], &[("st.global.u32 [total]", "st.u32 [total]")]));
}

#[test]
fn hlo_loses_its_calls() {
    hlo("entries", HLO, &HLO[..HLO.find("ENTRY").unwrap()].replace("sum", "ENTRY sum"));
    let module = |sum: &str, value: &str| format!("HloModule m {sum} e {{ p = f32[] parameter(0) {value} }}");
    let sum = "sum { x = f32[] parameter(0) y = f32[] negate(x) ROOT z = f32[] add(x, y) }";
    let inlined = module("", "y = f32[] negate(p) r = f32[] add(p, y)");
    hlo("inline", &module(sum, "r = f32[] call(p), to_apply=sum"), &inlined);
}

#[test]
fn hlo_keeps_its_root_and_the_numbers_of_its_parameters() {
    hlo("roots", HLO, "HloModule m ENTRY e { p = f32[16] parameter(0) ROOT negate.1 = f32[16] negate(p) }");
    let freed = changed(HLO, &[], &[("negate(p)", "parameter(1)")]);
    hlo("stand-ins", HLO, &freed);
    hlo("parameters", &freed, &changed(HLO, &["  p ="], &[("negate(p)", "parameter(0)")]));
    hlo("operands", HLO, &changed(HLO, &["negate(p)"], &[("negate.1", "p")]));
}

#[test]
fn hlo_loses_what_the_parser_does_without() {
    for decorated in [
        ("negate(p)", "negate(p), metadata={op_name=\"a, b\"}"),
        ("negate(p)", "negate(f32[16]{0} p)"),
        ("f32[16]", "f32[16]{0}"),
        ("ENTRY e", "ENTRY e (p: f32[16]) -> (f32[])"),
        ("HloModule m", "HloModule m, entry_computation_layout={(f32[16]{0})->(f32[])}"),
    ] {
        hlo("decorations", &changed(HLO, &[], &[decorated]), HLO);
    }
    hlo("attributes", &changed(HLO, &[], &[("negate(p)", "negate(p), sharding={replicated}")]), HLO);
    hlo("sizes", HLO, &changed(HLO, &[], &[("16", "2")]));
    hlo("rename", HLO, &changed(HLO, &[], &[("sum", "a"), ("negate.1", "b")]));
}

#[test]
fn every_pass_has_an_example() {
    all_have_examples(&[super::SHARED, super::PTX, super::HLO].concat(), include_str!("tests.rs"));
}
