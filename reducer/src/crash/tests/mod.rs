mod corpus;
mod errors;
mod forms;
mod frameworks;
mod gpu;

use super::*;
use crate::case::Case;

fn run(output: &str) -> Observation<'_> {
    Observation { output: output.as_bytes(), ..Observation::default() }
}

fn case() -> Case {
    Case::from_upload("cc a.c", vec![("a.c".into(), b"void smooth(void); // a global set".to_vec())]).unwrap()
}

fn judge(output: &str) -> Judge {
    Judge::new(Signature::read_all(&[run(output)], &case()).pop().expect("a crash")).unwrap()
}

/// The title and the key of the one crash in `log`.
#[track_caller]
fn only(log: &str) -> (String, String) {
    let [only] = &sightings(log.as_bytes())[..] else { panic!("not one crash: {:?}", sightings(log.as_bytes())) };
    (only.title.clone(), only.id.clone())
}

/// As [`check`], and the key of the log changes just where the signature does.
#[track_caller]
fn check_with_key(log: &str, same: &[(&str, &str)], other: &[(&str, &str)]) {
    check(log, same, other);
    for (expected, changes) in [(true, same), (false, other)] {
        for (from, to) in changes {
            assert_eq!(only(&log.replace(from, to)).1 == only(log).1, expected, "the key, {from} -> {to}");
        }
    }
}

/// Changing `from` to `to` in `output` keeps the crash for each pair in `same`, and for none in `other`.
#[track_caller]
fn check(output: &str, same: &[(&str, &str)], other: &[(&str, &str)]) {
    let judge = judge(output);
    assert!(judge.accepts(&run(output)));
    for (expected, changes) in [(true, same), (false, other)] {
        for (from, to) in changes {
            assert!(output.contains(from), "{from}");
            assert_eq!(judge.accepts(&run(&output.replace(from, to))), expected, "{from} -> {to}");
        }
    }
}

#[test]
fn assertions_and_unreachables_are_known_by_their_place() {
    let assertion =
        "clang: /src/llvm/Casting.h:109: static bool llvm::isa(T *): Assertion `Val && \"isa<> on null\"' failed.\n";
    check(assertion, &[("/src", "/build")], &[(":109", ":120"), ("Val &&", "N &&")]);
    let unreachable = "bad kind\nUNREACHABLE executed at /src/Expr.cpp:42!\n";
    check(unreachable, &[("/src", "/build")], &[(":42", ":421")]);
    assert_eq!(judge(unreachable).signature().title, "UNREACHABLE executed at Expr.cpp:42: bad kind");
}

#[test]
fn a_fatal_error_loses_names_and_numbers_but_not_its_words() {
    check(
        "LLVM ERROR: 12 cycles in global set of function smooth (_Z1fv)\n4.\tRunning pass \"sroa<a>\" on function \"smooth\"\n",
        &[("smooth", "a"), ("12", "3"), ("_Z1fv", "_Z1gi"), ("<a>", "<b>")],
        &[("global", "local"), ("sroa", "gvn")],
    );
}

#[test]
fn a_broken_module_keeps_the_verifiers_complaint() {
    let output =
        "Instruction does not dominate all uses!\n  %1 = add\nLLVM ERROR: Broken module found, compilation aborted!\n";
    check(output, &[("%1 = add", "%2 = mul")], &[("does not dominate", "has no")]);
    assert!(judge(output).signature().title.ends_with("does not dominate all uses!"));
}

#[test]
fn quoted_code_is_free_to_change() {
    let output = "a.c:1:2: internal compiler error: unexpected expression ‘smooth() + 1’ of kind plus_expr\n";
    check(output, &[("‘smooth() + 1’", "'a'")], &[("plus_expr", "call_expr")]);
}

#[test]
fn an_unselectable_node_keeps_its_opcode_and_types() {
    check(
        "fatal error: error in backend: Cannot select: 0x20de: i32 = sign_extend_inreg 0x2029, ValueType:ch:i1\n",
        &[("0x20de", "t7"), ("0x2029", "0x1:1")],
        &[("i32", "i64"), ("ch:i1", "ch:i16"), ("_inreg", "")],
    );
    check(
        "LLVM ERROR: Cannot select: t5: i32,ch = load<(s16) @a, zext from i16> t0\n",
        &[("@a", "@b")],
        &[("zext", "sext")],
    );
    check("LLVM ERROR: Cannot select: intrinsic %llvm.nvvm.tex.1d\n", &[], &[("1d", "2d")]);
}

#[test]
fn one_stack_is_recognised_in_every_format() {
    let numbered = "Stack dump:
0  libLLVM.so 0x00007f0000001ce6 llvm::sys::PrintStackTrace(llvm::raw_ostream&, int) + 54
1  libc.so.6  0x00007f0000002050
2  libLLVM.so 0x00007f0000003110 llvm::Value::getName() const + 0
3  libLLVM.so 0x00007f00000049ae
4  libLLVM.so 0x00007f0000005777
5  libLLVM.so 0x00007f00000060ad llvm::run(int) + 12
";
    let glibc = "Stack dump:
/lib/libc.so.6(+0x3c050)[0x7e0000002050]
/lib/libLLVM.so(_ZNK4llvm5Value7getNameEv+0x8)[0x7e0000003118]
/lib/libLLVM.so(+0x49ae)[0x7e00000049ae]
/lib/libLLVM.so(_ZN4llvm3runEi+0x40)[0x7e00000060ff]
";
    let with_debug_info = "Stack dump:
 #0 0x00007d0000002050 __restore_rt (/lib/libc.so.6+0x3c050)
 #1 0x00007d0000003110 inlined() /src/a.h:1:2
 #2 0x00007d0000003110 llvm::Value::getName() const /src/Value.cpp:3:4
 #3 0x00007d00000049ae (anonymous namespace)::helper() /src/b.cpp:5:6
 #4 0x00007d00000060ad llvm::run(int) /src/c.cpp:7:8
";
    assert!(judge(numbered).accepts(&run(glibc)) && judge(numbered).accepts(&run(with_debug_info)));
    check(
        numbered,
        &[("5777", "5888")],
        &[("3110 llvm::Value::getName", "3220 llvm::Value::getType"), ("49ae", "4123")],
    );
}

#[test]
fn gcc_errors_keep_their_place_pass_and_instruction() {
    check(
        "a.c:3:1: error: unrecognizable insn:\n(insn 5 2 6 (set (reg:SI 1) (mult:SI (reg:SI 2)\nduring RTL pass: vregs\n\
         a.c:3:1: internal compiler error: in extract_insn, at recog.cc:2791\n",
        &[("a.c:3:1", "b.c:1:9"), ("insn 5", "insn 8")],
        &[("2791", "27910"), ("vregs", "reload"), ("mult", "div")],
    );
    check(
        "a.c:1:2: error: ‘smooth’ undeclared\na.c:4: confused by earlier errors, bailing out\n",
        &[("‘smooth’", "'a'")],
        &[("undeclared", "redefined")],
    );
}

#[test]
fn nvcc_names_the_tool_that_died() {
    let died = "nvcc error   : 'cicc' died due to signal 11 (Invalid memory reference)\n";
    check(died, &[], &[("cicc", "ptxas"), ("11", "6"), ("nvcc", "a.cu(3): error: expected a \";\"\nnvcc")]);
}

#[test]
fn a_saved_signature_still_needs_its_stack() {
    let signature = judge("a.c:1:2: internal compiler error: Segmentation fault\n").signature().clone();
    let mut saved = serde_json::to_value(&signature).unwrap();
    assert!(signature.needs_stack);
    assert_eq!(serde_json::from_value::<Signature>(saved.clone()).unwrap(), signature);
    // Earlier releases did not write the field.
    saved.as_object_mut().unwrap().remove("needs_stack").unwrap();
    assert_eq!(serde_json::from_value::<Signature>(saved).unwrap().patterns, signature.patterns);
}

#[test]
fn a_top_frame_that_varies_leaves_those_below_it() {
    let dump = |top: &str, below: &str| {
        format!(
            "Stack dump:\n0  libc.so.6  0x00007f0000002050\n{top}\
             2  libLLVM.so 0x00007f0000003110 llvm::{below}() + 0\n3  libLLVM.so 0x00007f00000060ad llvm::run(int) + 12\n"
        )
    };
    let (deep, shallow) =
        (dump("1  libLLVM.so 0x00007f0000004777 llvm::update() + 3\n", "replace"), dump("", "replace"));
    let case = Case::from_upload("cc a.c", vec![("a.c".into(), b"int a;".to_vec())]).unwrap();
    let judge = Judge::new(Signature::read_all(&[run(&deep), run(&shallow)], &case).pop().unwrap()).unwrap();
    assert!(judge.accepts(&run(&deep)) && judge.accepts(&run(&shallow)));
    assert!(!judge.accepts(&run(&dump("", "other").replace("3110", "3220"))));
}

#[test]
fn a_crash_that_overflows_the_stack_only_at_times_is_no_overflow() {
    let captured = |offsets: &[u32]| String::from_iter(offsets.iter().map(|it| format!("/t(+{it:#x})[{it:#x}]\n")));
    let (usual, other) = (captured(&[0x10, 0x20, 0x30, 0x40]), captured(&[0x10, 0x25, 0x26, 0x30, 0x40]));
    let endless = captured(&[0x50; 64]);
    let runs = |stacks: &[&'static str]| {
        Vec::from_iter(stacks.iter().map(|stack| Observation { stack: stack.as_bytes(), ..Observation::default() }))
    };
    let [usual, other, endless] = [usual, other, endless].map(|stack| &*stack.leak());
    let locked = |stacks: &[&'static str]| Landmarks::shared_by(&runs(stacks), true).unwrap();
    assert!(locked(&[endless, endless]).recursion && !locked(&[endless, usual]).recursion);
    assert_eq!(locked(&[endless, other, usual, usual]), locked(&[usual, usual, other]));

    let is_settled = |stacks: &[&'static str]| Landmarks::are_settled_by(&runs(stacks), false);
    assert!(is_settled(&[usual, usual]) && is_settled(&[endless; 6]));
    assert!(!is_settled(&[usual]) && !is_settled(&[endless, endless]) && !is_settled(&[usual, other]));
}
