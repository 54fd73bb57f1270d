use crate::passes::output::read_clues;
use crate::passes::testing::{accepts, all_have_examples, case, check, check_with, results};
use crate::syntax::sources::Sources;

/// A pass, what it is given, and one thing that it must propose.
type Example = (&'static str, &'static str, &'static str);

/// Each result must also compile.
fn check_all(name: &str, language: &[&str], examples: &[Example]) {
    for &(pass, before, after) in examples {
        accepts(
            &[&["gcc-12", "-fopenmp", "-fsyntax-only", "-w"], language, &["-"]].concat(),
            &check(pass, name, before, after),
        );
    }
}

fn cpp(examples: &[Example]) {
    check_all("a.cpp", &["-xc++", "-std=c++20"], examples);
}

fn c(examples: &[Example]) {
    check_all("a.c", &["-xc"], examples);
}

#[test]
#[rustfmt::skip]
fn the_preprocessor_is_resolved() {
    c(&[
        ("comments", "\u{feff}int a; // one \\\r\n two\r\n#define B \\\r\n 1 /* three */\r\n", "int a; #define B 1"),
        ("comments", "\n\nint a;\n\n\n\nint b;", "int a; int b;"),
        ("line-markers", "# 1 \"a.c\" 3\nint a;\n", "int a;"),
        ("resolve-if", "#if A > 1\nint a;\n#elif !defined(B)\nint b;\n#else\nint c;\n#endif\n", "int b;"),
        ("expand-macros", "#define CAT(a, b) a##b\n#define S(...) #__VA_ARGS__\nchar *CAT(x, 1) = S(a, b);", "char *x1 = \"a, b\";"),
        ("expand-macros", "#define f(x) f(x + 1)\nint g() { return f(f(0)); }", "int g() { return f(f(0 + 1) + 1); }"),
        ("expand-macros", "#define P(x) _Pragma(#x)\nvoid f() { P(omp parallel) ; }", "void f() { #pragma omp parallel ; }"),
    ]);
}

#[test]
fn headers_are_inlined_once() {
    let main = ("a.c", "#include \"b.h\"\n#include <sub/c.h>\n#include <math.h>\nint a;\n");
    let headers = [("b.h", "#include \"sub/c.h\"\nint b;\n"), ("sub/c.h", "#pragma once\nint c;\n")];
    let lines = |text: &String| text.lines().filter(|line| !line.is_empty()).collect::<Vec<_>>().join("|");
    let flattened: Vec<_> = results("inline-headers", &[main, headers[0], headers[1]], "").iter().map(lines).collect();
    assert_eq!(flattened[0], "int c;|int b;|#include <math.h>|int a;");
    assert!(results("empty-file", &[main, headers[0]], "").iter().any(String::is_empty));
}

#[test]
#[rustfmt::skip]
fn what_nothing_needs_goes() {
    cpp(&[
        ("sweep", "struct A { int x, y; int n(); }; inline int n(); int f(A a) { return a.n(); }", "struct A { int n(); }; int f(A a) { return a.n(); }"),
        ("sweep", "struct A { using T = int; T x; }; struct B { using T = int; }; int f(A a, B) { return a.x; }", "struct A { using T = int; T x; }; struct B {}; int f(A a, B) { return a.x; }"),
        ("statements", "inline int g() { return 1; } void f() { int a = 2; a + g(); }", "void f() {}"),
        ("statements", "void f() { int a, b, c; b = 1; a = c = 2; }", "void f() { int a, c; a = c = 2; }"),
        ("libraries", "#include <map>\n#include <list>\n#include <cstdint>\n#include <set>\nstd::list<int> a;", "#include <list> #include <cstdint> std::list<int> a;"),
        ("includes", "#include <cstdint>\nint a;", "int a;"),
        ("declarations", "int f() { return 1; } int g() { return 2; }", "int g() { return 2; }"),
        ("with-users", "int g(); void h(); void f() { g(); h(); }", "void h(); void f() { h(); }"),
        ("bodies", "struct A { int x; A() : x(1) {} }; A a = A();", "struct A { A(); }; A a = A();"),
        ("statement-runs", "int g(int); int f() { int a = g(1); g(a); return a; }", "int f() { return 0; }"),
        ("fields", "struct A { int x, y; } ; A a[] = {{1, 2}}; int f() { return a[0].y; }", "struct A { int y; }; A a[] = {{2}}; int f() { return a[0].y; }"),
    ]);
}

#[test]
#[rustfmt::skip]
fn what_a_back_end_may_not_lower_stands_alone() {
    let wide = "typedef unsigned __int128 W; int unused(void); long g(long x, long m) { W w = (W)x * x; return w % m + unused(); }";
    c(&[
        ("alone", wide, "void f(unsigned __int128 *a) { a[0] = a[1] % a[2]; }"),
        ("alone", wide, "void f(__int128 a) {}"),
        ("alone", "struct S { short v; }; int unused(int, int); int g(struct S *s) { return unused(1, 2) + __atomic_load_n(&s->v, __ATOMIC_ACQUIRE); }", "void f(short *a, long *b) { b[0] = (long)__atomic_load_n(&a[0], __ATOMIC_ACQUIRE); }"),
        ("alone", "int g(int x, int y) { int z; __asm__(\"mov %2\" : \"=r\"(z) : \"r\"(x + y)); return z; }", "void f(int *a) { __asm__(\"mov %2\" : \"=r\"(a[0]) : \"r\"(a[1])); }"),
    ]);
    let uncompiled = "static inline long unused(float a) { return __builtin_llrintf(a); }
        #ifdef OTHER
        long other(float a) { return __builtin_lrintf(a); }
        #endif
        long used(float a) { return __builtin_lroundf(a) + 1; }";
    let all = results("alone", &[("a.c", uncompiled)], "");
    assert!(!all.is_empty() && all.iter().all(|result| result.contains("lroundf")), "{all:?}");
}

#[test]
#[rustfmt::skip]
fn statements_and_expressions_shrink() {
    c(&[
        ("control-flow", "void f(int n) { for (int i = 0; i < n; i++) { n += i; break; } }", "void f(int n) { int i = 0; n += i; ; }"),
        ("control-flow", "void f(int n) {\n#pragma omp parallel for\nfor (int i = 0; i < 9; i++) n++; }", "void f(int n) { #pragma omp parallel n++; }"),
        ("statements", "void f(int n) { if (n) goto a; while (n) { a: n--; } }", "void f(int n) { if (n) ; }"),
        ("operands", "int f(int a, int b) { return a * (a - b); }", "int f(int a, int b) { return a - b; }"),
        ("constants", "int f(int a) { return 7 / (a + 2); }", "int f(int a) { return 7 / 1; }"),
        ("fold", "enum { N = 4 }; int a[N * 2 + 1];", "enum { N = 4 }; int a[9];"),
        ("void", "int g(); int f() { return g(); }", "int g(); void f() { g(); }"),
        ("assignments", "int f(int a, int b) { a /= b; return a; }", "int f(int a, int b) { return (a / (b)); }"),
        ("indirection", "void f() { int a[2][3]; a[0][1] = 1; }", "void f() { int a[3]; a[1] = 1; }"),
        ("sinks", "void g(int); void f(int a) { g(a / 3); }", "int f(int a) { return a / 3; }"),
        ("prototypes", "int f(a, b, n) char a, *b; { return n; }", "int f(char a, char *b, int n) { return n; }"),
        ("pragmas", "void f() {\n#pragma omp parallel num_threads(2)\n; }", "void f() { #pragma omp parallel ; }"),
        ("initializers", "int g(); int f() { const int a = g(); return a; }", "int g(); int f() { int a; return a; }"),
        ("respell", "void f(int *a, int b) { a[0] = b; }", "void f(int *a, int b) { *a = b; }"),
        ("respell", "void g(); void f() { g(); }", "void g(); void f() { g; }"),
        ("list-elements", "int a[] = {1, 2, 3};", "int a[] = {1, 3};"),
        ("decorations", "static volatile int a = 1;", "volatile int a = 1;"),
        ("retype", "float f(float *p) { return *p; }", "int f(int *p) { return *p; }"),
        ("declarators", "int a; int *b;", "int a, *b;"),
        ("brackets", "void f() { int a; a = @ (1 2); a++; }", "void f() { int a; a++; }"),
        ("printing", "void f(int a) { printf(\"%s: %3d%%\\n\", \"a\", a); }", "void f(int a) { printf(\"%3d\", a); }"),
        ("printing", "int main() { printf(\"%u\\n\", 2 + 3); }", "int main() { return 2 + 3; }"),
        ("strings", "char *s = \"one two\";", "char *s = \"two\";"),
        ("literals", "int a[70000];", "int a[65536];"),
    ]);
}

#[test]
#[rustfmt::skip]
fn a_declaration_changes_with_all_its_uses() {
    cpp(&[
        ("parameters", "int g(int, int); int g(int a, int b) { return b; } int x = g(1, 2);", "int g(int); int g(int b) { return b; } int x = g(2);"),
        ("parameters", "template <int> struct A {}; template <class T, int N> int g(T, A<N>) { return N; } int x = g(0, A<2>());", "template <int N, class T> int g(T) { return N; } int x = g<2>(0);"),
        ("template-parameters", "template <class T, int N> struct A { T x; }; A<int, 4> a = {1};", "template <class T> struct A { T x; }; A<int> a = {1};"),
        ("instantiate", "template <class T> struct A { T a[2]; }; A<int[6]> b;", "struct A { int a[2][6]; }; A b;"),
        ("instantiate", "template <class T> T g(T a) { return T(a); } int x = g<unsigned long>(1);", "unsigned long g(unsigned long a) { return (unsigned long)(a); } int x = g(1);"),
        ("specialization", "template <class> struct A; template <> struct A<int> { int x; }; A<int> a;", "struct A { int x; }; A a;"),
        ("aliases", "template <class T> struct A { using P = T *; }; A<char>::P p = 0;", "char *p = 0;"),
        ("aliases", "typedef int V[3]; V v;", "int v[3];"),
        ("unevaluated", "template <class T> T &&make(); struct F { int operator()(); }; decltype(make<F &>()()) a = 0;", "struct F { int operator()(); }; decltype(F()()) a = 0;"),
        ("unevaluated", "template <class T> auto g() -> T *; decltype(g<char>()) a = 0;", "char *a = 0;"),
        ("unevaluated", "template <class> struct A {}; template <class> int v; void f() { v<A<int>>; }", "template <class> struct A {}; void f() { A<int> object1; }"),
        ("unevaluated", "template <class T> auto make() -> T; long a = sizeof(make<char>());", "long a = sizeof(char());"),
        ("fields", "struct A { int x, y; }; int f(A a) { auto [b, c] = a; return b; }", "struct A { int x; }; int f(A a) { auto [b] = a; return b; }"),
        ("methods", "struct A { long x; }; long f() { return A{}.x; }", "long x; long f() { return x; }"),
        ("enums", "enum class K { A = 2, B, }; K k = K::B;", "int k = 3;"),
        ("types", "struct A { A *next; }; A a = {&a};", "struct A { void *next; }; A a = {&a};"),
        ("statements", "struct F { int &operator()(int); }; void f(int x) { F g; g(x) = 0; }", "void f(int x) {}"),
        ("propagate", "int f(int b) { int a = b + 1; return a * 2; }", "int f(int b) { return (b + 1) * 2; }"),
        ("promote", "int g(); int f() { int a = g(); return a; }", "int f(int a) { return a; }"),
        ("merge", "void f() { int a, b; a = b; }", "void f() { int a, b; a = a; }"),
        ("namespaces", "namespace a { int x; } using namespace a; int y = a::x;", "int x; int y = x;"),
        ("types", "template <class T> struct V { T *begin(), *end(); }; V<long> v; void f() { for (auto x : v); }", "long v[1]; void f() { for (auto x : v); }"),
    ]);
}

#[test]
#[rustfmt::skip]
fn call_chains_and_classes_flatten() {
    cpp(&[
        ("inline-calls", "void h(); int g(int a) { h(); return a + 1; } int f(int y) { return 2 * g(y); }", "void h(); int f(int y) { h(); return 2 * (y + 1); }"),
        ("inline-calls", "struct A { int x; int get() { return x; } }; int f(A *a) { return a->get(); }", "struct A { int x; }; int f(A *a) { return a->x; }"),
        ("bindings", "struct P { int a, b; }; P v[4]; int f() { for (auto [k, x] : v) return x; return 0; }", "int v[1][1]; int f() { for (auto [x] : v) return x; return 0; }"),
        ("bindings", "struct P { int a, b; }; int f(P p) { auto [k, x] = p; return k + x; }", "int f(int (&p)[2]) { auto [k, x] = p; return k + x; }"),
        ("lambdas", "template <class F> void visit(F, int); void f() { visit([](auto) {}, 7); }", "void f() { [](auto) {}(7); }"),
        ("lambdas", "struct A { template <class F> A(F); }; void f(A a) { a = [](auto) {}; }", "struct A { template <class F> A(F); }; void f(A a) { [](auto) {}(1); }"),
        ("parameters", "struct A { A(int) {} }; A a(1);", "struct A { A() {} }; A a;"),
        ("sinks", "void g(int); void f(int a) { a /= 3; g(a); }", "void f(int &a) { a /= 3; }"),
        ("reroot", "static inline int g(int a) { return a / 3; } int f() { return g(1); }", "int g(int a) { return a / 3; }"),
        ("methods", "struct A { int x; void g() { x++; } }; void f(A a) { a.g(); }", "struct A { int x; }; void g(A &self1) { self1.x++; } void f(A a) { g(a); }"),
        ("classes", "template <class T> struct A { T x; }; struct B : A<long> { int y; }; int f(B b) { return b.x + b.y; }", "struct B { long x; int y; }; int f(B b) { return b.x + b.y; }"),
        ("aggregates", "struct A { long x; }; long f(A *a) { return a->x; }", "long f(long *a) { return a[0]; }"),
        ("aggregates", "struct A { int x[3], y; }; struct B { A a[5]; }; void f(B) {}", "struct A { int x[3], y; }; struct B { int a[20]; }; void f(B) {}"),
    ]);
}

#[test]
fn many_unrelated_functions_go_by_halves() {
    let functions = |count: usize| String::from_iter((0..count).map(|n| format!("void f{n}() {{}}\n")));
    check("root-runs", "a.c", &functions(200), &functions(100));
}

#[test]
fn a_device_function_becomes_the_kernel() {
    let before = "__device__ inline long g(long a) { return a / 3; } __global__ void k(long *p) { *p = g(*p); }";
    check("reroot", "a.cu", before, "__global__ void g(long a, long *result1) { *result1 = a / 3; }");
    let before = "__global__ void k(int a, int) {} void f() { k<<<1, 2>>>(3, 4); }";
    check("parameters", "a.cu", before, "__global__ void k(int a) {} void f() { k<<<1, 2>>>(3); }");
}

#[test]
fn blamed_functions_are_called_from_main() {
    let source = "struct P { virtual void run(int &) = 0; };\nstruct A : P { void run(int &) {} };\n\
                  struct B : P { void run(int &) {} };\nvoid all(int &);\nint main() { int g;\nall(g); }\n";
    let report = "==1==ERROR: AddressSanitizer: heap-use-after-free on address 0x1\nREAD of size 4 at 0x1 thread T0\n\
                  #0 0x1 in B::run(int&) a.cpp:3\n#1 0x2 in main a.cpp:6\n\nfreed by thread T0 here:\n\
                  #0 0x3 in A::run(int&) a.cpp:2\n#1 0x2 in main a.cpp:6\n";
    let results = results("direct-calls", &[("a.cpp", source)], report);
    assert!(results.iter().any(|result| result.contains("A().run(g);\nB().run(g);")), "{results:#?}");
}

#[test]
fn a_blamed_function_is_called_with_the_reported_value() {
    let source = "namespace n { class A { A(int);\nstatic int bit(int k) { return 1 << k; } }; }\nvoid all();\n\
                  int main() { all();\nall(); }\n";
    let report = "a.cpp:2:34: runtime error: shift exponent 40 is too large for 32-bit type 'int'\n\
                  #0 0x1 in n::A::bit(int) a.cpp:2\n#1 0x2 in main a.cpp:5\n";
    let results = results("direct-calls", &[("a.cpp", source)], report);
    let is_direct =
        |result: &String| result.contains("{ using namespace n; A::bit(40);\n }") && !result.contains("class");
    assert!(results.iter().any(is_direct), "{results:#?}");
}

#[test]
fn a_frame_without_a_column_points_at_its_call_or_its_statement() {
    let source = "void drop(int *p) {\nfor (; p;) { free (p); p = 0; }\n}\nint read(int *p) {\nreturn *p; // here\n}\n\
                  int main() { int *p = malloc(4 * sizeof *p); drop(p);\nprintf(\"%d\", read(p)); }\n";
    let report = "==1==ERROR: AddressSanitizer: heap-use-after-free on address 0x1\nREAD of size 4 at 0x1 thread T0\n\
                  #0 0x1 in read a.c:5\n#1 0x2 in main a.c:8\n\nfreed by thread T0 here:\n\
                  #0 0x3 in __interceptor_free asan.cpp:52\n#1 0x3 in drop a.c:2\n";
    let sources = Sources::of(&case(&[("a.c", source.as_bytes())]));
    let places = read_clues(report.as_bytes(), &sources).places;
    let texts: Vec<_> = places.iter().map(|&place| &sources.text[place..place + 4]).collect();
    assert_eq!(texts, [b"free", b"; //", b"read"]);

    let proposed = |pass| results(pass, &[("a.c", source)], report).join("");
    assert_eq!(proposed("inline-calls"), "");
    assert!(proposed("constants").contains("malloc(64)") && !proposed("constants").contains("malloc(0)"));
}

#[test]
fn a_halide_generator_becomes_a_program() {
    let before = r#"class G : public Generator<G> {
        GeneratorParam<int> n{"n", 3}; Input<Buffer<float>> in{"in", 2}; Input<int> k{"k", 1}; Output<Func> out{"out", 1};
        Expr twice(Expr e) { return e + e; }
        void schedule() { out.dim(0); natural_vector_size<int>(); }
        void generate() { out(x) = twice(in(x, n)); }
    };
    HALIDE_REGISTER_GENERATOR(G, g)"#;
    let after = r#"using namespace Halide; int main() {
        int n = 3; ImageParam in{type_of<float>(), 2, "in"}; Param<int> k{"k"}; Func out{"out"};
        auto twice = [&](Expr e) { return e + e; };
        { out(x) = twice(in(x, n)); }
        { out.output_buffer().dim(0); Target("host").natural_vector_size<int>(); }
        out.compile_to_object("o", out.infer_arguments(), "f", Target("host"));
    }"#;
    check("generators", "a.cpp", before, after);
}

#[test]
fn results_get_short_names_and_a_plain_layout() {
    let before = "template<class T>struct A{T*p;int g()const{return-p[0]>>1;}};void f(int&n){\n#pragma omp for\n\
                  for(int i=0;i<n;++i)if(i)n=A<int>{&n}.g();else{f(n);}}";
    let after = "template <class T> struct A {\n  T *p;\n  int g() const { return -p[0] >> 1; }\n};\nvoid f(int &n) {\n\
                 #pragma omp for\n  for (int i = 0; i < n; ++i)\n    if (i)\n      n = A<int>{&n}.g();\n    else {\n      f(n);\n    }\n}\n";
    assert_eq!(results("layout", &[("a.cpp", before)], "")[0], after);
    cpp(&[("rename", "int count(int a) { return count(a); }", "int f(int a) { return f(a); }")]);
}

#[test]
fn the_lines_of_a_kernel_in_literals_stay_lines() {
    let before = r#"char *k = "__attribute__((global)) void k(int a) {\n" "a++; a--;\n" "}";"#;
    check("statements", "a.c", before, &before.replace("a++;", ""));
    let after = "char *k = \"__attribute__((global)) void k(int a) {\\n\"\n    \"a++; a--;\\n\"\n    \"}\";\n";
    assert_eq!(results("layout", &[("a.c", before)], "")[0], after);
}

#[test]
#[rustfmt::skip]
fn a_wrong_value_is_cut_loose_from_the_code_around_it() {
    let examples: &[Example] = &[
        ("answers", "int n; int f() { int a = n + 1; return a > 9; } int main() { printf(\"%d\", f()); puts(\"\"); }",
            "int n; int f() { int a = n + 1; printf(\"%d\", a); return 0; } int main() { (\"%d\", f()); }"),
        ("answers", "long a[2]; int main() { check(a[1], 2); end(); }", "long a[2]; int main() { __builtin_printf(\"%ld\", (long)(a[1])); }"),
        ("answers", "int a; int main() { puts(a > 1 ? \"x\" : \"y\"); }", "int a; int main() { __builtin_printf(\"%d\", a > 1); }"),
        ("fold", "struct A { int a, b; }; const struct A c = {1, 2}; int f() { return c.b; }",
            "struct A { int a, b; }; const struct A c = {1, 2}; int f() { return 2; }"),
        ("propagate", "int f(int a) { int b = a, c = 2; return b + c; }", "int f(int a) { int c = 2; return a + c; }"),
        ("returns", "int f(int a) { if (a) { return 1; } return 2; }", "int f(int a) { return (a) ? 1 : 2; }"),
        ("returns", "void f(int a) { if (a) return; f(1); }", "void f(int a) { if (!(a)) { f(1); } }"),
        ("inputs", "int a; int main() { a = 7; return a; }", "int a = 7; int main() { return a; }"),
        ("inputs", "int a = 7; int main() { return a + 1; }", "int a = 8; int main() { return a; }"),
        ("inputs", "int a[] = {1, 2, 4};", "int a[] = {7};"),
        ("parameters", "int f(int a) { return a++; } int main() { return f(8); }", "int a = 8; int f() { return a++; } int main() { return f(); }"),
        ("control-flow", "int main() { for (int i = 0; i < 4; i++) f(i); }", "int main() { f(3); }"),
        ("control-flow", "int i; int main() { for (i = 2; f(); i++) f(); }", "int i; int main() { i = 2; f(); }"),
        ("printing", "int main() { printf(\"\"); }", "int main() { __builtin_printf(\"\"); }"),
        ("printing", "void f(int a) { printf(\"%ld\", (long)a); }", "void f(int a) { printf(\"%d\", a); }"),
        ("respell", "struct { int b; } a; int f() { return (&a)->b; }", "struct { int b; } a; int f() { return a.b; }"),
    ];
    let output = str::from_utf8(crate::oracle::WRONG_ANSWER).unwrap();
    for &(pass, before, after) in examples {
        accepts(&["gcc-12", "-fsyntax-only", "-w", "-xc", "-"], &check_with(pass, "a.c", output, before, after));
    }
    assert_eq!(results("answers", &[("a.c", examples[0].1)], ""), [""; 0]);
}

#[test]
fn every_pass_has_an_example() {
    all_have_examples(super::PASSES, include_str!("tests.rs"));
}

#[test]
fn a_race_keeps_its_barriers() {
    let source = "__global__ void k(int *a) {\n a[threadIdx.x] = 0;\n __syncthreads();\n f(a[0]);\n g();\n}";
    let report = "========= Error: Race reported between Read access at k(int *)+0x940 in a.cu:4
=========     and Write access at k(int *)+0x1510 in a.cu:2 [164 hazards]\n";
    let keeps_barrier =
        |report| results("statements", &[("a.cu", source)], report).iter().all(|it| it.contains("__sync"));
    assert!(keeps_barrier(report) && !keeps_barrier(""));
}

#[test]
fn a_fault_in_shared_memory_keeps_the_size_that_its_launch_gives() {
    let source = "__global__ void k() {\n extern __shared__ int a[];\n a[9] = 0;\n}\nint main() { k<<<1, 1, 8>>>(); }";
    let report = "========= Invalid __shared__ write of size 4 bytes\n=========     at k()+0x70 in a.cu:3\n";
    let keeps_size = |report| results("list-elements", &[("a.cu", source)], report).iter().all(|it| it.contains(", 8"));
    assert!(keeps_size(report) && !keeps_size(""));
}

#[test]
fn a_kernel_is_left_with_the_access_that_faults() {
    let source = "__global__ void k(const int *from, char *to, int n) {
        float *row = (float *)(to + n * blockIdx.x);
        for (int i = 0; i <= n; ++i) row[i] = from[i];
    }";
    let report = "========= Invalid __global__ write of size 4 bytes
=========     at k(const int *, char *, int)+0x70 in a.cu:3
=========     Access to 0x7f2d10820820 is out of bounds
=========     and is 1 bytes after the nearest allocation at 0x7f2d10820800 of size 32 bytes\n";
    let halves = "#include <cuda_fp16.h>\n__global__ void k(half *a) {\n *(__half2 *)a = {}; }";
    assert_eq!(
        results("small-floats", &[("a.cu", halves)], report)[0].trim(),
        "__global__ void k(short *a) {\n *(int *)a = {}; }"
    );
    let bounded = "__global__ void k(int *a, int n) {\n for (int i = 0; i < n; i++)\n a[i] = 1; }";
    for pass in ["constants", "operands"] {
        let all = results(pass, &[("a.cu", bounded)], report);
        assert!(!all.is_empty() && all.iter().all(|result| result.contains('<')), "{all:?}");
    }
    let results = results("faulting-access", &[("a.cu", source)], report).join("\n");
    assert!(results.contains("((float *)to)[8] = {};") && !results.contains("row"), "{results}");
    assert!(results.contains("((volatile int *)from)[8];"), "{results}");
}

#[test]
fn the_standard_library_gives_way_to_plain_types() {
    let example = |pass, before: &str, after: &str| {
        let around = |body| format!("struct B {{ int n; }}; struct D : B {{}}; void f(B *); void g() {{ {body} }}");
        accepts(
            &["g++-12", "-fsyntax-only", "-xc++", "-"],
            &check(pass, "a.cpp", &around(before.to_owned()), &around(after.to_owned())),
        );
    };
    example(
        "smart-pointers",
        "std::unique_ptr<B> b = std::make_unique<D>(); f(b.get()); b.reset();",
        "B *b = new D(); f(b); delete b;",
    );
    example("smart-pointers", "std::unique_ptr<B> *b; f(b->get());", "B **b; f(*b);");
    example("moves", "B b; f(std::move(&b));", "B b; f(&b);");
    example(
        "maps",
        "std::map<int, B *> m; m[1] = 0; m.emplace(2, nullptr); if (m.find(1) != m.end()) f(m.find(1)->second); m.erase(1);",
        "B *m{}; m = 0; m = nullptr; if (1) f(m); m = {};",
    );
    example(
        "containers",
        "std::list<B> v; v.insert(v.end(), B())->n = 1; v.erase(v.begin());",
        "B v{}; (&(v = B()))->n = 1; v = {};",
    );
    let twice = "std::vector<B> v; v.push_back({1}); v.emplace_back(); for (B &b : v) f(&b); f(v.data() + v.size());";
    example("containers", twice, "B v{}; v = {1}; v = {}; { B &b = v; f(&b); } f((&v + 0) + 1);");
    example("containers", twice, "B v[2]{}; v[0] = {1}; v[1] = {}; for (B &b : v) f(&b); f((&v[0] + 0) + 2);");
    example(
        "containers",
        "struct { std::list<B *> all; } s; for (B *b : s.all) f(b); f(s.all.back());",
        "struct { B *all{}; } s; if (B *b = s.all) f(b); f(s.all);",
    );
}

#[test]
fn relatives_of_c_have_their_own_words() {
    let ispc = "export void f(uniform float a[]) { foreach (i = 0 ... 4) { a[i] = 1; } }";
    check("control-flow", "a.ispc", ispc, "export void f(uniform float a[]) { int i = 0; a[i] = 1; }");
    check("decorations", "a.ispc", ispc, &ispc.replace("export", ""));
    let hlsl = "[numthreads(1, 1, 1)] void main(uint3 id : SV_GroupID) { [unroll] for (;;) { float4 a = 1; } }";
    check("decorations", "a.hlsl", hlsl, &hlsl.replace("[unroll]", ""));
    let result = check("parameters", "a.hlsl", hlsl, &hlsl.replace("uint3 id : SV_GroupID", ""));
    accepts(&["glslangValidator", "--stdin", "-D", "-V", "-S", "comp", "-e", "main", "-o", "/dev/null"], &result);
    let metal = "kernel void f(device float *a [[buffer(0)]]) { a[0] = 1; a[1] = 2; }";
    check("statements", "a.metal", metal, &metal.replace("a[1] = 2;", ""));
}
