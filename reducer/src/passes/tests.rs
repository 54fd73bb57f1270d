//! What holds for the surveys of all languages.

use super::prelude::*;
use super::survey::{Parsed, Pass, Visit, When};
use super::testing::case;
use super::{Effect, Panics, Stage, Survey, SurveyInput, Surveyor};
use crate::syntax::clues::Clues;
use crate::syntax::graph::{Graph, Pins};
use crate::syntax::language::Language;
use crate::syntax::plain::{lex, scan_text};
use crate::syntax::sources::Sources;
use crate::syntax::work;

fn survey(files: &[(&str, &[u8])], stage: Stage, panics: &Panics) -> Survey {
    let sources = &Sources::of(&case(files));
    Surveyor::default()
        .survey(&SurveyInput { sources, clues: &Clues::default(), pins: &Pins::default(), stage }, panics)
}

#[test]
fn a_pass_that_panics_is_reported_once_and_the_others_go_on() {
    let sources = &Sources::of(&case(&[("a.txt", b"a b")]));
    let (tokens, _) = lex(sources, scan_text);
    let input = &SurveyInput { sources, clues: &Clues::default(), pins: &Pins::default(), stage: Stage::Polish };
    let passes = ["faulty", "sound"].map(|name| Pass(name, Effect::Removes, When::Polish, name));
    let (panics, mut survey) = (Panics::default(), Survey::default());
    for _ in 0..2 {
        let graph = &|_: &Pins| Graph::default();
        let parsed = Parsed { tokens: &tokens, is_hot: &|_| false, graph, scope: 2 };
        let mut visit = Visit { input, survey: &mut survey, panics: &panics, language: Language::Text };
        visit.run_passes(parsed, &passes, |name, out| {
            out.add(EVEN, delete(Span::at(0)));
            assert!(*name == "sound", "it broke");
        });
    }
    assert_eq!(Vec::from_iter(survey.proposals.iter().map(|proposal| proposal.key.pass)), ["sound"; 2]);
    assert_eq!(panics.list(), [("faulty", "it broke".into())]);
}

#[test]
fn only_the_language_whose_parser_panicked_is_read_as_plain_text() {
    let panics = Panics::default();
    assert!(!panics.guard(Language::C, "parser", || panic!("it broke")));
    let c = b"void f() { g(); }\n";
    let survey = survey(&[("a.c", c), ("a.py", b"f()\ng()\n")], Stage::Shrink { effort: 0 }, &panics);
    // The command names `a.c`, so that comes last.
    let proposes = |pass: &str, in_c: bool| {
        survey.proposals.iter().any(|one| one.key.pass == pass && (one.key.range().start > 8) == in_c)
    };
    assert!(proposes("lines", true) && !proposes("statements", true));
    assert!(proposes("statements", false) && !proposes("lines", false));
}

/// A file name, and a text whose part between two `§` is repeated. In it `¤` is the number of the
/// repeat, and `^` that of the one before.
#[rustfmt::skip]
const SHAPES: &[(&str, &str)] = &[
    ("a.c", "int f(int v0) {\n§int v¤ = v^ * ¤;\n§return v$;\n}"),
    ("a.c", "void f(int *p, int n) {\n§p[¤] += n * p[^];\n§}"),
    ("a.c", "void f(int n) {\n§l¤: if (n--) goto l^;\n§l0:;\n}"),
    ("a.c", "void f(int n) {\nswitch (n) {\n§case ¤: { int i = n; g(i); break; }\n§}\n}"),
    ("a.c", "§static int f¤(int a) { return f^(a) + 1; }\n§int g() { return f$(0); }"),
    ("a.c", "§int count¤;\n§int a[] = {§¤, §};"),
    ("a.c", "struct A {\n§int x¤;\n§} a = {1};"),
    ("a.c", "void f(§int a¤, §int b) {}"),
    ("a.c", "§#define M¤ M^\n§int a = M$;"),
    ("a.cpp", "§template <class T> struct A¤ : A^<T> { using U = T; T get() { return x; } };\n§A$<int> a;"),
    ("a.cpp", "struct A {\n§int m¤() { return m^(); }\n§};"),
    ("a.cpp", "void f() {\n§auto l¤ = [&](int a) { return l^(a); };\n§}"),
    ("a.cpp", "§namespace n { enum E¤ { e¤ }; void g(E¤); }\n§"),
    ("a.py", "v0 = 0\n§value¤ = value^ * ¤\n§f(value$)"),
    ("a.py", "@jit\ndef k(a):\n§    a = g(a, a + ¤)\n§    return a"),
    ("a.py", "§def f¤(count):\n    return f^(count) + 1\n§f$(0)"),
    ("a.py", "§class A¤(A^):\n    def m(self):\n        self.x = ¤\n§A$().m()"),
    ("a.py", "f({§'k¤': [¤, 2], §}, §k¤=1, §)"),
    ("a.mlir", "func.func @f(%v0: i32) -> i32 {\n§%v¤ = arith.addi %v^, %v^ : i32\n§return %v$ : i32\n}"),
    ("a.mlir", "func.func @f(%m: memref<4xf32>) {\n§affine.for %i = 0 to ¤ {\n%a = affine.load %m[%i] : memref<¤xf32>\n}\n§return\n}"),
    ("a.mlir", "§func.func @f¤(%a: i8) {\ncall @f^(%a) : (i8) -> ()\nreturn\n}\n§"),
    ("a.ll", "§define void @f¤(i8 %a) {\n%b = add i8 %a, ¤\nret void\n}\n§declare void @g(§i8 %a¤, §i8)"),
    ("a.ll", "define i8 @f(i8 %v0) {\n§%v¤ = add i8 %v^, ¤\n§ret i8 %v$\n}"),
    ("a.ll", "define void @f(i1 %c) {\n§b^:\n%p¤ = phi i8 [ 0, %b0 ]\nbr i1 %c, label %b¤, label %b0\n§b$:\nret void\n}"),
    ("a.ll", "§@g¤ = global ptr @g^\ndefine void @f¤() {\ncall void @f^()\nret void\n}\n§"),
    ("a.wgsl", "fn f() {\n§let a¤ = g(a^, ¤);\n§}"),
    ("a.wgsl", "struct A {§x¤: f32, §}\nfn f(§a¤: f32, §) { A(§a¤, §); }"),
    ("a.rs", "§struct A¤ { x: A^ }\nimpl T for A¤ { fn m(&self, a: u8) -> u8 { self.x.m(a) } }\n§"),
    ("a.rs", "§fn f¤<T>(a: T) { let b = f^(a); m!(b, ¤); }\n§fn main() { let v = 0;\n§let v = v + ¤;\n§}"),
    ("a.f90", "module m\npublic §f¤, §g\ncontains\n§subroutine f¤(a)\nreal a\ncall f^(a)\nend\n§end"),
    ("a.f90", "real §v¤, §x\n§!$omp do\ndo i = 1, ¤\nv¤ = v^ + &\nx\nx = v¤\nend do\n§end"),
    ("a.f", "§C     ¤\n      V¤ = V^ +\n     & 1\n§      END"),
    ("a.spvasm", "%t = OpTypeInt 32 0\n%f = OpFunction %t None %u\n§%b^ = OpLabel\n%v¤ = OpIAdd %t %v^ %v^\nOpStore %p %v¤\nOpBranch %b¤\n§OpFunctionEnd"),
    ("a.ptx", ".version 7.0\n.entry f(§.param .u32 a¤, §.param .u32 b) {\n.reg .b32 %r<9>;\n§l¤: add.s32 %r¤, %r^, %r0;\n{ mov.b32 %r0, %r¤; }\n@%p bra l^;\n§}"),
    ("a.ptx", "§.global .u32 g¤;\n.entry f¤() {\nst.u32 [g^], 1;\n}\n§"),
    ("a.hlo", "HloModule m\nENTRY e {\n§p.¤ = f32[¤] parameter(^)\nv.¤ = f32[8]{0} add(v.^, p.¤), metadata={}\n§}"),
    ("a.hlo", "HloModule m\n§f.¤ {\np = f32[] parameter(0)\nROOT c = f32[] call(p), to_apply=f.^\n}\n§"),
    ("a.txt", "fn f() {\n§let a¤ = g(a^, ¤);\n§}"),
    ("a.txt", "f(§a¤, §)"),
];

/// `$` stands for the last number.
fn repeated(shape: &str, times: usize) -> String {
    let parts = shape.split('§').enumerate().map(|(position, part)| match position % 2 {
        0 => part.replace('$', &times.to_string()),
        _ => (1..=times).map(|n| part.replace('¤', &n.to_string()).replace('^', &(n - 1).to_string())).collect(),
    });
    parts.collect()
}

#[test]
fn work_grows_with_the_input_and_not_with_its_square() {
    let work = |name: &str, text: String| {
        let stages = [Stage::Shrink { effort: 12 }, Stage::Polish, Stage::Layout];
        work::of(|| {
            stages.into_iter().for_each(|stage| drop(survey(&[(name, text.as_bytes())], stage, &Panics::default())))
        })
    };
    let mut too_steep = Vec::new();
    for &(name, shape) in SHAPES {
        let [small, large] = [150, 600].map(|times| work(name, repeated(shape, times)));
        too_steep.extend((large > 7 * small).then(|| format!("{shape:?}: {small}, then {large}")));
    }
    assert!(too_steep.is_empty(), "{too_steep:#?}");
}

#[test]
fn small_edits_in_a_huge_function_wait_for_more_effort() {
    let text = repeated(SHAPES[1].1, 10_000);
    let survey = survey(&[("a.c", text.as_bytes())], Stage::Shrink { effort: 0 }, &Panics::default());
    // Without the wait, each statement has a dozen.
    assert!(survey.has_more && (100..25_000).contains(&survey.proposals.len()), "{}", survey.proposals.len());
}

#[test]
fn an_error_has_its_place_where_that_stands_on_another_line() {
    let sources = Sources::of(&case(&[("a.rs", b"a\nb c\n")]));
    let rustc = "warning: unused\n --> a.rs:1:1\n\nerror[E0425]: cannot find value `c`\n --> a.rs:2:3\n";
    for output in [rustc, "a.rs:2:3:\n\n    2 | b c\n      |   1\nError: Syntax error at (1)\n"] {
        let errors = super::output::compile_errors(output.as_bytes(), &sources);
        assert_eq!(Vec::from_iter(errors.iter().map(|error| error.place)), [Some(4)]);
        assert_eq!(super::output::read_clues(output.as_bytes(), &sources).places, [4]);
    }
}
