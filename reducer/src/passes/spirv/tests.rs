use crate::passes::testing::{accepts, all_have_examples, check};

const MODULE: &str = r#"OpCapability Shader
OpMemoryModel Logical GLSL450
OpEntryPoint Fragment %main "main" %out
OpExecutionMode %main OriginUpperLeft
OpDecorate %out Location 0
%void = OpTypeVoid
%float = OpTypeFloat 32
%bool = OpTypeBool
%pair = OpTypeStruct %float %float
%pointer = OpTypePointer Output %float
%out = OpVariable %pointer Output
%yes = OpConstantTrue %bool
%plain = OpTypeFunction %void
%takes = OpTypeFunction %void %pair
%main = OpFunction %void None %plain
%1 = OpLabel
%2 = OpUndef %pair
%3 = OpFunctionCall %void %f %2
OpSelectionMerge %5 None
OpBranchConditional %yes %4 %5
%4 = OpLabel
%x = OpLoad %float %out Volatile
%y = OpFNegate %float %x
OpStore %out %y
OpBranch %5
%5 = OpLabel
OpReturn
OpFunctionEnd
%f = OpFunction %void None %takes
%p = OpFunctionParameter %pair
%6 = OpLabel
OpBranch %7
%7 = OpLabel
OpReturn
OpFunctionEnd
"#;

/// `MODULE`, without the lines that hold one of `gone`, and then with some texts replaced.
fn changed(gone: &[&str], changes: &[(&str, &str)]) -> String {
    let left = MODULE.split_inclusive('\n').filter(|line| !gone.iter().any(|part| line.contains(part)));
    changes.iter().fold(left.collect(), |text: String, (old, new)| text.replace(old, new))
}

#[track_caller]
fn valid(pass: &str, before: &str, after: &str) -> String {
    let result = check(pass, "a.spvasm", before, after);
    accepts(&["bash", "-o", "pipefail", "-c", "spirv-as - -o - | spirv-val -"], &result);
    result
}

#[test]
fn an_id_goes_with_its_annotations_and_its_place_in_the_entry_point() {
    let gone = ["OpStore", "%x", "OpVariable", "OpTypePointer", "OpDecorate"];
    valid("instructions", MODULE, &changed(&gone, &[(" %out", "")]));
    valid("sweep", &changed(&[], &[("%yes =", "%int = OpTypeInt 32 0\n%yes =")]), MODULE);
}

#[test]
fn values_become_plainer() {
    valid("undefined", MODULE, &changed(&["OpLoad"], &[("OpFNegate %float %x", "OpUndef %float")]));
    valid("operands", MODULE, &changed(&["OpFNegate"], &[("%out %y", "%out %x")]));
    valid("literals", MODULE, &changed(&[], &[(" Volatile", "")]));
    valid("stages", MODULE, &changed(&["OpExecutionMode"], &[("Fragment", "Vertex")]));
}

#[test]
fn branches_are_cut_and_blocks_joined() {
    valid("branches", MODULE, &changed(&["OpSelectionMerge", "%bool"], &[("Conditional %yes %4 %5", " %4")]));
    valid("blocks", MODULE, &changed(&["%7"], &[]));
}

#[test]
fn types_become_plainer() {
    let gone = ["OpFunctionParameter", "%takes =", "%pair"];
    valid("parameters", MODULE, &changed(&gone, &[("%f %2", "%f"), ("%takes", "%plain")]));
    valid("types", MODULE, &changed(&["OpTypeStruct"], &[("%pair", "%float")]));
}

#[test]
fn results_get_short_ids_and_a_plain_layout() {
    valid("rename", MODULE, &changed(&[], &[("%pointer", "%a")]));
    assert_eq!(valid("comments", &format!("; SPIR-V\r\n{}", MODULE.replace('\n', " ; a\r\n")), MODULE), MODULE);
    assert_eq!(valid("layout", &MODULE.replace("\nOp", "\n\n\tOp"), MODULE), MODULE);
}

#[test]
fn every_pass_has_an_example() {
    all_have_examples(super::PASSES, include_str!("tests.rs"));
}
