use crate::passes::testing::{accepts, all_have_examples, check};

#[track_caller]
fn llvm(pass: &str, before: &str, after: &str) {
    accepts(&["opt-19", "-passes=verify", "-disable-output"], &check(pass, "a.ll", before, after));
}

#[track_caller]
fn mlir(pass: &str, before: &str, after: &str) {
    let result = check(pass, "a.mlir", before, after);
    accepts(&["mlir-opt-16", "--allow-unregistered-dialect"], result.trim_start_matches('\u{feff}'));
}

#[test]
fn numbered_values_get_names_and_so_does_the_entry() {
    llvm(
        "name-values",
        "define i8 @f(i8 %0) {\n br label %2\n2:\n %3 = phi i8 [ %0, %1 ]\n ret i8 %3\n}",
        "define i8 @f(i8 %v0) { v1: br label %v2 v2: %v3 = phi i8 [ %v0, %v1 ] ret i8 %v3 }",
    );
}

#[test]
fn an_erased_result_gets_a_stand_in() {
    let before = "define i8 @f(i8 %x) {\n %a = mul i8 %x, 3\n %b = add i8 %x, %a\n ret i8 %b\n}";
    llvm("operations", before, "define i8 @f(i8 %a, i8 %x) { %b = add i8 %x, %a ret i8 %b }");
    llvm("operations", before, "define i8 @f(i8 %x) { %b = add i8 %x, %x ret i8 %b }");
    llvm("operations", before, "define i8 @f(i8 %x) { %b = add i8 %x, 0 ret i8 %b }");
    mlir(
        "operations",
        "func.func @f(%m: memref<f32>) {\n %a = memref.load %m[] : memref<f32>\n math.absf %a : f32\n return\n}",
        "func.func @f(%a: f32, %m: memref<f32>) { math.absf %a : f32 return }",
    );
}

#[test]
fn a_used_function_becomes_a_declaration() {
    let caller = "define void @f() {\n call void @g()\n ret void\n}";
    let before = format!("define internal void @g() #0 {{\n ret void\n}}\n{caller}");
    llvm("declarations", &before, &format!("declare void @g() {caller}"));
}

#[test]
fn a_branch_takes_its_blocks_and_phi_entries_along() {
    let before = "define i8 @f(i1 %c) {\ne:\n br i1 %c, label %a, label %b\na:\n br label %b\nb:\n \
                  %p = phi i8 [ 1, %e ], [ 2, %a ]\n ret i8 %p\n}";
    llvm("branches", before, "define i8 @f(i1 %c) { e: br label %b b: %p = phi i8 [ 1, %e ] ret i8 %p }");
    llvm(
        "blocks",
        before,
        "define i8 @f(i1 %c) { e: br i1 %c, label %b, label %b b: %p = phi i8 [ 1, %e ], [ 1, %e ] ret i8 %p }",
    );
}

#[test]
fn attributes_and_metadata_go_but_structure_stays() {
    llvm(
        "decorations",
        "%t = type opaque\ndefine dso_local i1 @f(ptr future(1) %p, ...) #0 {\n %a = load i8, ptr %p, align 1, !dbg !1\n \
         #dbg_value(i8 %a, !1)\n %b = icmp samesign ult i8 %a, 1\n ret i1 %b\n}\n!1 = !{}",
        "%t = type opaque define i1 @f(ptr %p, ...) { %a = load i8, ptr %p %b = icmp ult i8 %a, 1 ret i1 %b } !1 = !{}",
    );
}

#[test]
fn an_initializer_gives_way_to_a_part() {
    llvm("constants", "@g = global { ptr, i8 } { ptr @g, i8 7 }", "@g = global ptr @g");
}

#[test]
fn a_parameter_goes_with_its_arguments() {
    mlir(
        "parameters",
        "func.func private @g(i8)\nfunc.func @f(%a: i8) {\n call @g(%a) : (i8) -> ()\n return\n}",
        "func.func private @g() func.func @f(%a: i8) { call @g() : () -> () return }",
    );
}

#[test]
fn a_call_is_inlined() {
    llvm(
        "inline-calls",
        "define i8 @g(i8 %x) {\n ret i8 %x\n}\ndefine i8 @f() {\n %r = call i8 @g(i8 4)\n ret i8 %r\n}",
        "define i8 @f() { ret i8 4 }",
    );
}

#[test]
fn regions_are_unwrapped_or_lose_their_results() {
    let before = "func.func @f(%n: index, %z: f32) {\n %r = scf.for %i = %n to %n step %n iter_args(%s = %z) -> f32 {\n \
                  %t = \"a.b\"(%s, %i) : (f32, index) -> f32\n scf.yield %t : f32\n }\n return\n}";
    mlir("regions", before, "func.func @f(%n: index, %z: f32) { %t = \"a.b\"(%z, %n) : (f32, index) -> f32 return }");
    mlir(
        "region-results",
        before,
        "func.func @f(%n: index, %z: f32) { scf.for %i = %n to %n step %n { %t = \"a.b\"(%z, %i) : (f32, index) -> f32 scf.yield } return }",
    );
}

#[test]
fn a_dimension_goes_with_its_subscripts() {
    let text = |shape: &str, subscripts: &str| {
        format!(
            "func.func @f(%i: index, %m: memref<{shape}>) {{\n affine.load %m[{subscripts}] : memref<{shape}>\n return\n}}"
        )
    };
    mlir("shapes", &text("64x8xf32", "%i, 1"), &text("8xf32", "1"));
    mlir("sizes", &text("64x8xf32", "%i, 1"), &text("2x8xf32", "%i, 1"));
}

#[test]
fn a_structured_operation_loses_an_input_or_a_loop() {
    let text = |loops: &str, shape: &str, has_input: bool| {
        let (map, of) = (format!("affine_map<({loops}) -> ({loops})>"), format!("memref<{shape}xf32>"));
        let iterators = vec!["\"parallel\""; loops.split(',').count()].join(", ");
        let [maps, ins, argument] = match has_input {
            true => [format!("{map}, {map}"), format!("ins(%x : {of})"), "%p: f32,".into()],
            false => [map, String::new(), String::new()],
        };
        format!(
            "func.func @f(%x: {of}) {{\n linalg.generic {{indexing_maps = [{maps}], iterator_types = [{iterators}]}}\n \
             {ins} outs(%x : {of}) {{\n^b({argument} %q: f32):\n linalg.yield %q : f32\n}}\n return\n}}"
        )
    };
    mlir("linalg-inputs", &text("i", "4", true), &text("i", "4", false));
    mlir("linalg-loops", &text("i, j", "4x8", true), &text("j", "8", true));
}

#[test]
#[rustfmt::skip]
fn a_function_of_llvm_shrinks() {
    let before = "define i8 @f(i8 %x, i8 %y) {\n %a = mul i8 %x, 3\n %b = add i8 %y, %a\n ret i8 %b\n}";
    llvm("bodies", before, "declare i8 @f(i8 %x, i8 %y)");
    llvm("extract", before, "define i8 @f(i8 %y, i8 %a) { %b = add i8 %y, %a ret i8 %b }");
    llvm("operands", before, "define i8 @f(i8 %x, i8 %y) { %a = mul i8 %x, 3 %b = add i8 0, %a ret i8 %b }");
    llvm("returns", before, "define i8 @f(i8 %x, i8 %y) { %a = mul i8 %x, 3 ret i8 %a }");
    llvm("void", before, "define void @f(i8 %x, i8 %y) { %a = mul i8 %x, 3 %b = add i8 %y, %a ret void }");
    llvm("dead-code", &before.replace("ret i8 %b", "ret i8 0"), "define i8 @f(i8 %x, i8 %y) { ret i8 0 }");
}

#[test]
#[rustfmt::skip]
fn the_items_of_a_module_shrink() {
    llvm("sweep", "%t = type { i8 }\ndeclare void @g(%t)\n@a = global i8 0", "@a = global i8 0");
    llvm("aliases", "%t = type { i8 }\n@a = external global %t", "@a = external global { i8 }");
    llvm("types", "@a = external global [4 x i8]", "@a = external global i8");
    llvm("list-elements", "!a = !{!0}\n!0 = !{i8 1, i8 2}", "!a = !{!0} !0 = !{i8 2}");
    llvm("rename", "@count = global ptr @count", "@f = global ptr @f");
    llvm("comments", "; one\n@a = global i8 0 ; two", "@a = global i8 0");
    let attributes = |count: usize| format!("declare void @f() {}", "cold ".repeat(count));
    llvm("halves", &attributes(1020), &attributes(508));
}

#[test]
#[rustfmt::skip]
fn subscripts_and_generic_functions_shrink() {
    let load = |at: &str| format!("func.func @f(%i: index, %m: memref<4xi8>) {{\n affine.load %m[{at}] : memref<4xi8>\n return\n}}");
    mlir("subscripts", &load("%i + 1"), &load("%i"));
    let function = |label: &str, of: &str| {
        format!("\"func.func\"() ({{\n{label}\n \"func.return\"() : () -> ()\n}}) {{function_type = ({of}) -> (), sym_name = \"f\"}} : () -> ()")
    };
    mlir("generic-functions", &function("^bb0(%a: i8):", "i8"), &function("", ""));
}

#[test]
fn layout_indents_each_region() {
    let after = "func.func @f(%a: i8) {\n  return\n}\n";
    assert_eq!(check("layout", "a.mlir", "\nfunc.func  @f( %a: i8 ){\nreturn\n    }", after), after);
}

#[test]
fn sections_go_with_their_separators() {
    mlir("sections", "\u{feff}module {}\r\n// -----\r\nmodule @b {}\r\n", "\u{feff}module @b {}");
}

#[test]
fn no_prefix_of_a_module_makes_a_pass_panic() {
    let modules = [
        ("a.ll", include_str!("../../../bench/llvm-loop-exits/floor/layout.ll")),
        ("a.mlir", include_str!("../../../bench/mlir-lit-split/floor/vectorize.mlir")),
    ];
    for (name, text) in modules {
        for cut in (0..text.len()).step_by(3) {
            for part in [&text[..cut], &text[cut..]] {
                let comment = if name == "a.ll" { ";" } else { "//" };
                check("comments", name, &format!("{comment} x\n{part}"), part);
            }
        }
    }
}

#[test]
fn every_pass_has_an_example() {
    all_have_examples(&[super::SHARED, super::MLIR, super::LLVM].concat(), include_str!("tests.rs"));
}
