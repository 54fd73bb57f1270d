use crate::passes::testing::{accepts, all_have_examples, check, results};

/// A pass, a text, and what the pass makes of it.
type Example<'a> = (&'a str, &'a str, &'a str);

/// In these texts, `|` ends a line.
#[track_caller]
fn fortran_as(name: &str, form: &str, examples: &[Example<'_>]) {
    for (pass, before, after) in examples {
        let result = check(pass, name, &before.replace('|', "\n"), &after.replace('|', "\n"));
        let folder = tempfile::tempdir().unwrap();
        let modules = format!("-J{}", folder.path().display());
        accepts(&["gfortran-12", "-fsyntax-only", "-fopenmp", "-fopenacc", &modules, "-xf95", form, "-"], &result);
    }
}

#[track_caller]
fn fortran(examples: &[Example<'_>]) {
    fortran_as("a.f90", "-ffree-form", examples);
}

#[track_caller]
fn rust(examples: &[Example<'_>]) {
    for (pass, before, after) in examples {
        let folder = tempfile::tempdir().unwrap();
        let out = format!("--out-dir={}", folder.path().display());
        let rustc = ["rustc", "--edition=2021", "--crate-type=lib", "--emit=metadata", "-Awarnings", &out, "-"];
        accepts(&rustc, &check(pass, "a.rs", before, after));
    }
}

#[track_caller]
fn wgsl(examples: &[Example<'_>]) {
    for (pass, before, after) in examples {
        check(pass, "a.wgsl", before, after);
    }
}

#[test]
#[rustfmt::skip]
fn a_declaration_goes_with_all_that_only_repeats_its_name() {
    fortran(&[
        ("items",
         "module m|public :: f, g|type t|contains|procedure, nopass :: g|end type|contains|subroutine f|type(t) a|a = a|end|subroutine g|end subroutine g|end",
         "module m|public :: f|type t|contains|end type|contains|subroutine f|type(t) a|a = a|end|end"),
        ("items",
         "module m|public f|contains|subroutine f|end|end|module n|public f|contains|subroutine f|end|end",
         "module m|contains|end|module n|public f|contains|subroutine f|end|end"),
        ("items", "integer :: i, J, k|real x|i = 1|x = j + K|end", "integer :: i|i = 1|end"),
        ("sweep", "use iso_c_binding, only: c_int, c_char, &|c_long|integer(c_int) i, j|i = 1|end", "use iso_c_binding, only: c_int|integer(c_int) i|i = 1|end"),
    ]);
    rust(&[
        ("items", "#[derive(Clone)] struct A; impl A { fn f() {} } fn main() { A::f(); }", "fn main() {}"),
        ("sweep", "fn f() { let a = 1; let b = 2; print!(\"{a}\"); }", "fn f() { let a = 1; print!(\"{a}\"); }"),
        ("sweep", "struct A { x: u8, y: u8 } fn f() -> u8 { A { x: 1, y: 2 }.x }", "struct A { x: u8 } fn f() -> u8 { A { x: 1 }.x }"),
    ]);
    wgsl(&[("items", "@group(0) @binding(0) var<storage, read_write> a: f32; fn f() { let b = 1.0; a = b; }", "fn f() {}")]);
}

#[test]
#[rustfmt::skip]
fn a_block_takes_the_place_of_what_is_around_it() {
    fortran(&[
        ("unwrap", "outer: do i = 1, 2|x = i|y = i|end do outer|end", "x = i|y = i|end"),
        ("unwrap", "if (x > 0) then|x = 1|else|x = 2|end if|end", "x = 2|end"),
        ("unwrap", "if (x > 0) x = 1|end", "x = 1|end"),
        ("unwrap", "select case (i)|case (1)|x = 1|case default|x = 2|end select|end", "x = 1|end"),
        ("unwrap", "module m|real x|contains|subroutine f|x = 1|end|end", "real x|x = 1|end"),
        ("unwrap", "type t|end type|contains|subroutine f|type(t) a|end|end", "type t|end type|type(t) a|end"),
    ]);
    rust(&[("unwrap", "fn f() { for i in 0..2 { drop::<u8>(i); } }", "fn f() { drop::<u8>(loop {}); }")]);
    wgsl(&[("unwrap", "fn f(a: bool) { if a { g(); } else { h(); } }", "fn f(a: bool) { h(); }")]);
}

#[test]
#[rustfmt::skip]
fn a_directive_changes_together_with_its_end() {
    let before = "!$omp parallel do private(a, &|!$omp& b)|do i = 1, 2|end do|!$omp end parallel do|end";
    fortran(&[
        ("directives", before, "do i = 1, 2|end do|end"),
        ("directives", before, "!$omp do private(a, &|!$omp& b)|do i = 1, 2|end do|!$omp end do|end"),
        ("directives", before, "!$omp parallel do private(a)|do i = 1, 2|end do|!$omp end parallel do|end"),
        ("directives", "!$acc parallel loop gang|do i = 1, 2|end do|end", "end"),
        ("comments", "! a|!$omp barrier|x = 1 ! b|end", "!$omp barrier|x = 1|end"),
    ]);
}

#[test]
#[rustfmt::skip]
fn fixed_form_keeps_its_columns() {
    let before = "C     A remark|      DO 10 I = 1, 2|   20 X = Y +|C     Another|     1    Z|   10 CONTINUE|      END|";
    fortran_as("a.f", "-ffixed-form", &[
        ("comments", before, "DO 10 I = 1, 2|20 X = Y +|1 Z|10 CONTINUE|END"),
        ("continuations", before, "C A remark|DO 10 I = 1, 2|20 X = Y + Z|10 CONTINUE|END"),
        ("optional", before, &before.replace("20", "")),
        ("unwrap", before, "C A remark|20 X = Y +|C Another|1 Z|END"),
        ("directives", "C$OMP PARALLEL|C$OMP+ PRIVATE(X)|      X = 1|C$OMP END PARALLEL|      END", "X = 1|END"),
    ]);
}

#[test]
#[rustfmt::skip]
fn parts_of_statements_go() {
    fortran(&[
        ("noise", "module m|end module m", "module m|end module"),
        ("optional", "real, target :: a|end", "real :: a|end"),
        ("list-elements", "print *, 1, 2|end", "print *, 1|end"),
        ("continuations", "x = 1 + &|  & 2|end", "x = 1 + 2|end"),
    ]);
    rust(&[
        ("optional", "fn f() { let a: u8 = 1; }", "fn f() { let a = 1; }"),
        ("commas", "struct A { x: u8, }", "struct A { x: u8 }"),
        ("opaque", "fn f() { vec![1, 2]; }", "fn f() { vec![2]; }"),
        ("tokens", "fn f() { vec![1 + 2]; }", "fn f() { vec![1]; }"),
    ]);
    wgsl(&[("lines", "fn f() {\n? ?\ng();\n}", "fn f() { g(); }")]);
}

#[test]
#[rustfmt::skip]
fn a_parameter_goes_with_its_arguments() {
    fortran(&[
        ("parameters", "call f(b=1., a=2.)|contains|subroutine f(a, b)|real a, b|end|end", "call f(a=2.)|contains|subroutine f(a)|real a|end|end"),
        ("parameters", "type t|real x, y|end type|print *, t(1, 2)|end", "type t|real x|end type|print *, t(1)|end"),
    ]);
    rust(&[
        ("parameters", "struct A; impl A { fn f(&self, a: u8, b: u8) {} } fn g() { A.f(1, 2) }", "struct A; impl A { fn f(&self, a: u8) {} } fn g() { A.f(1) }"),
        ("parameters", "struct A<T>(T); fn f(_: A<i8>) {}", "struct A(i8); fn f(_: A) {}"),
    ]);
    wgsl(&[("parameters", "fn f(a: f32, b: f32) -> f32 { return b; } fn g() { f(1, 2); }", "fn f(a: f32) -> f32 { return 2; } fn g() { f(1); }")]);
}

#[test]
#[rustfmt::skip]
fn values_become_plainer() {
    fortran(&[
        ("constants", "if (x > y + 1) stop|end", "if (.true.) stop|end"),
        ("operands", "x = sqrt(y + 1)|end", "x = y + 1|end"),
        ("propagate", "integer, parameter :: n = 2|real a(n)|a = 1|end", "real a(2)|a = 1|end"),
        ("merge-names", "real a|real b|a = b|end", "real a|a = a|end"),
    ]);
    rust(&[
        ("bodies", "fn f() -> String { String::new() }", "fn f() -> String { loop {} }"),
        ("operands", "fn f(_: Vec<u8>) {}", "fn f(_: u8) {}"),
        ("propagate", "fn f() -> u8 { let a = 1 + 2; a * 3 }", "fn f() -> u8 { (1 + 2) * 3 }"),
        ("propagate", "struct A { x: u8 } fn f() -> A { let x = 1; A { x } }", "struct A { x: u8 } fn f() -> A { A { x: 1 } }"),
        ("discard", "fn f(a: u8) { if a > 1 { f(2); } }", "fn f(a: u8) { a > 1; }"),
        ("variables", "fn f(a: u8) -> u8 { a + 1 }", "fn f(a: u8) -> u8 { a }"),
    ]);
    wgsl(&[("constants", "fn f() -> vec3f { return g(1) * 2; }", "fn f() -> vec3f { return vec3f(); }")]);
}

#[test]
#[rustfmt::skip]
fn functions_and_records_dissolve() {
    fortran(&[
        ("inline-calls", "call f(x)|contains|subroutine f(a)|real a|a = 1|end|end", "x = 1|contains|end"),
        ("records", "type t|real, allocatable :: x(:)|end type|type(t) a|allocate(a%x(1))|end", "real, allocatable :: a(:)|allocate(a(1))|end"),
    ]);
    rust(&[
        ("inline-calls", "fn f(a: u8) -> u8 { a * 2 } fn g() -> u8 { 1 + f(3) }", "fn g() -> u8 { 1 + (3 * 2) }"),
        ("records", "struct A<T> { x: [T; 1] } fn f(a: A<u8>) -> A<u8> { A { x: a.x } }", "fn f(a: [u8; 1]) -> [u8; 1] { a }"),
        ("methods", "struct A<T>(T); impl<T> A<T> { fn f(&self, _: Self) {} } fn g(a: A<u8>) { a.f(A(1)) }",
         "struct A<T>(T); fn f<T>(this: &A<T>, _: A<T>) {} fn g(a: A<u8>) { f(&a, A(1)) }"),
    ]);
}

#[test]
fn results_get_short_names_and_a_plain_layout() {
    fortran(&[("rename", "integer, parameter :: wp = 8|x = 1.0_WP|end", "integer, parameter :: a = 8|x = 1.0_a|end")]);
    rust(&[("rename", "struct Pair; fn main() { Pair; }", "struct A; fn main() { A; }")]);
    let layout = |name: &str, text: &str| results("layout", &[(name, text)], "").remove(0);
    assert_eq!(
        layout("a.f90", "\n   if (x  > 0) then\n\nx = 1\n    else\n x = 2\n end if \nend"),
        "if (x > 0) then\n  x = 1\nelse\n  x = 2\nend if\nend\n"
    );
    assert_eq!(
        layout("a.rs", "fn f( ) { g(\n1\n); if a { h(); }\n\n}"),
        "fn f() {\n    g(1);\n    if a {\n        h();\n    }\n}\n"
    );
    assert_eq!(
        layout("a.f", "         DO 10 I = 1, 2\n              X =  1\n   10    CONTINUE\n      END\n"),
        "      DO 10 I = 1, 2\n        X = 1\n   10 CONTINUE\n      END\n"
    );
    assert_eq!(check("line-ends", "a.rs", "fn f() {}\r\n", "fn f() {}"), "fn f() {}\n");
}

#[test]
fn wgsl_may_have_any_number_of_angle_brackets() {
    let many =
        "fn f(a: vec2<f32>) -> vec2<f32> { var<function> b = a; if b.x <= 1 { b <<= 1; } return b; }\n".repeat(20);
    wgsl(&[("unwrap", &format!("{many}fn g() {{ if a < b {{ h(); }} }}"), &format!("{many}fn g() {{ h(); }}"))]);
    assert_eq!(results("lines", &[("a.wgsl", &many)], ""), [""; 0], "the grammar rejects something");
    wgsl(&[("lines", &format!("fn f() {{\n{}}}", "let a = b<c ? >;\n".repeat(200)), "fn f() {}")]);
}

#[test]
fn a_byte_order_mark_or_latin_1_changes_nothing() {
    use crate::passes::testing::case;
    use crate::syntax::grammar::{Grammar, Role, program::Masked, program::Program};
    use crate::syntax::sources::Sources;
    let items = |text: &[u8]| {
        let sources = Sources::of(&case(&[("a.f90", text)]));
        let grammar = Grammar::of(sources.files[0].language).unwrap();
        let masked = Masked::new(&sources, grammar);
        let p = Program::new(&sources, &masked, grammar, &Default::default()).unwrap();
        (p.has_errors, Vec::from_iter(p.with(Role::Item).map(|item| p.span(item))))
    };
    assert_eq!(items(b"\xef\xbb\xbfx = 1 ! \xe9\r\n\ty = &\r\n2\r\nend"), items(b"x = 1\ny = 2\nend\n"));
}

#[test]
fn every_pass_has_an_example() {
    all_have_examples(super::PASSES, include_str!("tests.rs"));
}
