use std::process::Command;

use bstr::ByteSlice;

use super::{Change, Findings, Watched};
use crate::passes::testing::case;

/// Builds and runs the watched program, and applies the changes that `choose` takes from what that showed.
fn after(name: &str, source: &str, choose: impl Fn(&Watched, Findings) -> Vec<Change>) -> String {
    let (original, folder) = (case(&[(name, source.as_bytes())]), tempfile::tempdir().unwrap());
    let watched = Watched::of(&original).unwrap();
    std::fs::write(folder.path().join(name), &watched.case.files[0].bytes).unwrap();
    let outputs = ["gcc-12", "clang-16"].map(|compiler| {
        let line = format!("{compiler} -w {name} && ./a.out");
        Command::new("sh").args(["-c", &line]).current_dir(&folder).output().unwrap().stderr
    });
    assert_eq!(outputs[0].as_bstr(), outputs[1].as_bstr());
    let result = watched.changed(&original, &choose(&watched, watched.findings(&outputs[0]))).unwrap();
    result.files[0].bytes.to_str_lossy().split_whitespace().collect()
}

#[test]
fn what_never_ran_goes_even_if_the_program_crashes() {
    let source = "int n; int f(int a) { if (a > 5) { n = 1; } else n = a ? 2 : 3; if (n++ < 0) n = 4; return n; }
        int main() { f(1); f(2); __builtin_trap(); n = 9; return 0; }";
    for name in ["a.c", "a.cpp"] {
        let expected = "intn;intf(inta){n=2;n++<0;returnn;}intmain(){f(1);f(2);__builtin_trap();}";
        assert_eq!(
            after(name, source, |watched, found| found.unused.iter().map(|it| watched.change(*it).clone()).collect()),
            expected
        );
    }
}

#[test]
fn a_value_takes_the_place_of_what_always_computed_it() {
    let source = "struct { int b; } s = {-2}; float half(float a) { return a / 2; }
        int main() { for (int i = 0; i < 2; i++) { int a = s.b * 1, b = i + 1; float c = half(3); } }";
    let expected =
        "struct{intb;}s={-2};floathalf(floata){returna/2;}intmain(){for(inti=0;i<2;i++){inta=-2,b=i+1;floatc=1.5;}}";
    assert_eq!(after("a.c", source, |_, found| found.constants), expected);
}

#[test]
fn an_array_becomes_a_global_with_each_value_that_it_had() {
    let source = "void f(long *a) {} int main() { for (int i = 1; i < 3; i++) {
        long a[3]; for (int j = 0; j < 3; j++) a[j] = j < 2 ? i + j : 0; f(a); } }";
    let expected = "voidf(long*a){}longa[3]={2,3};intmain(){for(inti=1;i<3;i++){f(a);}}";
    assert_eq!(after("a.c", source, |_, found| vec![found.variables[0][1].clone()]), expected);
}

#[test]
fn main_calls_one_function_with_the_arguments_that_it_had() {
    let source = "int f(short a[2], float b) { return a[0] * b; }
        int main() { for (short i = 1; i < 3; i++) f((short[]){i, 0}, i / 2.f); }";
    let expected = "intf(shorta[2],floatb){returna[0]*b;}shorta_11[2]={1};floatb_11=0.5;shorta_12[2]={2};floatb_12=1.0;\
        intmain(){__builtin_printf(\"%d\",f(a_11,b_11));__builtin_printf(\"%d\",f(a_12,b_12));}";
    assert_eq!(after("a.c", source, |_, found| found.calls), expected);
}
