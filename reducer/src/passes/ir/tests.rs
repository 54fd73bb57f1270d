use crate::passes::testing::check;

#[test]
fn numbered_values_get_names_and_so_does_the_entry() {
    check(
        "a.ll",
        "name-values",
        "define i8 @f(i8 %0) {\n br label %2\n2:\n %3 = phi i8 [ %0, %1 ]\n ret i8 %3\n}",
        "define i8 @f(i8 %v0) { v1: br label %v2 v2: %v3 = phi i8 [ %v0, %v1 ] ret i8 %v3 }",
    );
}

#[test]
fn an_erased_result_gets_a_stand_in() {
    let before = "define i8 @f(i8 %x) {\n %a = mul i8 %x, 3\n %b = add i8 %x, %a\n ret i8 %b\n}";
    check("a.ll", "operations", before, "define i8 @f(i8 %a, i8 %x) { %b = add i8 %x, %a ret i8 %b }");
    check("a.ll", "operations", before, "define i8 @f(i8 %x) { %b = add i8 %x, %x ret i8 %b }");
    check("a.ll", "operations", before, "define i8 @f(i8 %x) { %b = add i8 %x, 0 ret i8 %b }");
    check(
        "a.mlir",
        "operations",
        "func.func @f(%m: memref<f32>) {\n %a = memref.load %m[] : memref<f32>\n any.op %a\n return\n}",
        "func.func @f(%a: f32, %m: memref<f32>) { any.op %a return }",
    );
}

#[test]
fn a_used_function_becomes_a_declaration() {
    let caller = "define void @f() {\n call void @g()\n ret void\n}";
    let before = format!("define internal void @g() #0 {{\n ret void\n}}\n{caller}");
    check("a.ll", "declarations", &before, &format!("declare void @g() {caller}"));
}

#[test]
fn a_branch_takes_its_blocks_and_phi_entries_along() {
    let before = "define i8 @f(i1 %c) {\ne:\n br i1 %c, label %a, label %b\na:\n br label %b\nb:\n \
                  %p = phi i8 [ 1, %e ], [ 2, %a ]\n ret i8 %p\n}";
    check("a.ll", "branches", before, "define i8 @f(i1 %c) { e: br label %b b: %p = phi i8 [ 1, %e ] ret i8 %p }");
    check(
        "a.ll",
        "blocks",
        before,
        "define i8 @f(i1 %c) { e: br i1 %c, label %b, label %b b: %p = phi i8 [ 1, %e ], [ 1, %e ] ret i8 %p }",
    );
}

#[test]
fn attributes_and_metadata_go_but_structure_stays() {
    check(
        "a.ll",
        "decorations",
        "%t = type opaque\ndefine dso_local i1 @f(ptr future(1) %p, ...) #0 {\n %a = load i8, ptr %p, align 1, !dbg !1\n \
         #dbg_value(i8 %a, !1)\n %b = icmp samesign ult i8 %a, 1\n ret i1 %b\n}\n!1 = !{}",
        "%t = type opaque define i1 @f(ptr %p, ...) { %a = load i8, ptr %p %b = icmp ult i8 %a, 1 ret i1 %b } !1 = !{}",
    );
}

#[test]
fn an_initializer_gives_way_to_a_part() {
    check("a.ll", "constants", "@g = global { ptr, i8 } { ptr @g, i8 7 }", "@g = global ptr @g");
}

#[test]
fn a_parameter_goes_with_its_arguments() {
    check(
        "a.mlir",
        "parameters",
        "func.func private @g(i8)\nfunc.func @f(%a: i8) {\n call @g(%a) : (i8) -> ()\n return\n}",
        "func.func private @g() func.func @f(%a: i8) { call @g() : () -> () return }",
    );
}

#[test]
fn a_call_is_inlined() {
    check(
        "a.ll",
        "inline-calls",
        "define i8 @g(i8 %x) {\n ret i8 %x\n}\ndefine i8 @f() {\n %r = call i8 @g(i8 4)\n ret i8 %r\n}",
        "define i8 @f() { ret i8 4 }",
    );
}

#[test]
fn regions_are_unwrapped_or_lose_their_results() {
    let before = "func.func @f(%n: index, %z: f32) {\n %r = scf.for %i = %n to %n step %n iter_args(%s = %z) -> f32 {\n \
                  %t = any.op %s, %i : f32\n scf.yield %t : f32\n }\n return\n}";
    check("a.mlir", "regions", before, "func.func @f(%n: index, %z: f32) { %t = any.op %z, %n : f32 return }");
    check(
        "a.mlir",
        "region-results",
        before,
        "func.func @f(%n: index, %z: f32) { scf.for %i = %n to %n step %n { %t = any.op %z, %i : f32 scf.yield } return }",
    );
}

#[test]
fn a_dimension_goes_with_its_subscripts() {
    let text = |shape: &str, subscripts: &str| {
        format!("func.func @f(%m: memref<{shape}>) {{\n affine.load %m[{subscripts}] : memref<{shape}>\n return\n}}")
    };
    check("a.mlir", "shapes", &text("64x8xf32", "0, 1"), &text("8xf32", "1"));
    check("a.mlir", "sizes", &text("64x8xf32", "0, 1"), &text("2x8xf32", "0, 1"));
}

#[test]
fn a_structured_operation_loses_an_input() {
    check(
        "a.mlir",
        "linalg-inputs",
        "linalg.generic {indexing_maps = [#a, #b]}\n ins(%x : f32) outs(%y : f32) {\n^b(%p: f32, %q: f32):\n linalg.yield %q\n}",
        "linalg.generic {indexing_maps = [#b]} outs(%y : f32) { ^b(%q: f32): linalg.yield %q }",
    );
}

#[test]
fn sections_go_with_their_separators() {
    check("a.mlir", "sections", "\u{feff}a.b\r\n// -----\r\nc.d\r\n", "\u{feff}c.d");
}

#[test]
fn other_text_loses_lines_and_brackets() {
    check("a.wgsl", "lines", "a\nfn b {\n c\n}\nd", "a d");
    check("a.wgsl", "brackets", "loop (x) {\n c\n}", "c");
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
                check(name, "comments", &format!("{comment} x\n{part}"), part);
            }
        }
    }
}
