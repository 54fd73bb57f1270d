//! Files and commands as people really have them.

use std::os::unix::fs::symlink;

use crate::project::{CRASH, Project};

const SOURCE: &str = "#define TWICE(x) \\\n  ((x) + (x))\nstatic int unneeded(int a) {\n  return TWICE(a); // why\n}\n\
                      #pragma clang __debug parser_crash\n";
const RESULT: &str = "#pragma clang __debug parser_crash\n";
const COMPILE: &str = "clang-16 -fno-crash-diagnostics -fsyntax-only -x c";

#[track_caller]
fn gives_the_result(project: &Project, line: &str, name: &str) {
    let mut pith = project.pith(&["--shell", line]);
    project.delivered(&pith.env("LLVM_DISABLE_SYMBOLIZATION", "1").env("LANG", "de_DE.UTF-8").output().unwrap());
    assert_eq!(project.read(&format!("pith-out/files/{name}")), RESULT, "{line}");
}

#[test]
fn every_way_of_saving_a_file_gives_the_same_result() {
    let after = |start: &[u8]| [start, SOURCE.as_bytes()].concat();
    for bytes in [
        SOURCE.replace('\n', "\r\n").into_bytes(),
        SOURCE.replace("  ", "\t").trim_end().into(),
        after("\u{feff}".as_bytes()),
        after(b"// caf\xe9\n"),
        // In Shift-JIS, the second byte of this letter is a backslash.
        after(b"/* \x95\x5c */\n"),
        after(format!("int list[] = {{{}}};\n", "1, ".repeat(50_000)).as_bytes()),
    ] {
        let project = Project::with(&[]);
        project.write("a.c", bytes);
        gives_the_result(&project, &format!("{COMPILE} a.c"), "a.c");
    }
}

#[test]
fn python_and_ir_are_read_however_they_are_saved() {
    let installed = Project::with(&[("site-packages/backend.py", "def lower(op):\n    return {}[op]\n")]);
    let python = format!("PYTHONPATH={} python3 -S", installed.path("site-packages").display());
    let copy = "func.func @f(%a: memref<4xcomplex<f32>>) {\n  linalg.copy ins(%a : memref<4xcomplex<f32>>) \
                outs(%a : memref<4xcomplex<f32>>)\n  return\n}\n";
    let mlir = "mlir-opt-16 -convert-linalg-to-affine-loops -affine-super-vectorize=virtual-vector-size=8";
    for (name, tool, mark, source) in [
        ("A.PY", &*python, "#", "import backend\nif True:\n  backend.lower(0)\n"),
        ("A.LL", "llc-19 -mtriple=nvptx64", ";", "define void @f() {\n  ret void\n}\n@a = global ptr @a\n"),
        ("A.MLIR", mlir, "//", copy),
    ] {
        let result = |bytes: &[u8]| {
            let project = Project::with(&[]);
            project.write(name, bytes);
            let mut pith = project.pith(&["--shell", &format!("{tool} {name}")]);
            project.delivered(&pith.env("LLVM_DISABLE_SYMBOLIZATION", "1").output().unwrap());
            project.read(&format!("pith-out/files/{name}"))
        };
        // Windows's line ends, tabs, Shift-JIS, an enormous line, and no newline at the end.
        let comment =
            [mark.as_bytes(), b" coding: shift_jis \x95\x5c\r\n", mark.as_bytes(), &b" x".repeat(100_000), b"\r\n"];
        let odd = source.trim_end().replace("\n  ", "\n\t").replace('\n', "\r\n");
        assert_eq!(result(&[&comment.concat(), odd.as_bytes()].concat()), result(source.as_bytes()));
    }
}

#[test]
fn every_way_of_naming_it_gives_the_same_result() {
    for (name, word) in [
        ("it's \"a\" file.c", r#""it's \"a\" file.c""#),
        ("-größe.c", "./-größe.c"),
        ("A.CPP", "A.CPP"),
        ("A.C", "A.C"),
        ("A.CU", "A.CU"),
    ] {
        let line = format!("$ ccache {COMPILE} \\\r\n  -fcolor-diagnostics {word}");
        gives_the_result(&Project::with(&[(name, SOURCE)]), &line, name);
    }
}

#[test]
fn a_name_that_a_shell_would_expand_costs_no_shortcut() {
    let project = Project::with(&[("$(pwd)`b.c", SOURCE)]);
    let report = project.reduce(&["--", "clang-16", "-fno-crash-diagnostics", "-c", "$(pwd)`b.c"]);
    assert!(report["shortcuts"].to_string().contains("no driver"), "{report}");
}

#[test]
fn a_linked_header_above_the_source_is_reduced() {
    let project = Project::with(&[("src/a.c", "#include \"../include/link.h\"\n"), ("include/real.h", SOURCE)]);
    symlink("real.h", project.path("include/link.h")).unwrap();
    gives_the_result(&project, &format!("cd src && {COMPILE} a.c"), "src/a.c");
}

#[test]
fn a_mark_that_the_tool_rejects_is_named() {
    let project = Project::with(&[("a.mlir", "\u{feff}module {}\n")]);
    project.refuses(&["--", "mlir-opt-16", "a.mlir"], "bad_input", "byte order mark");
}

#[test]
fn utf16_is_named_wherever_it_is_read() {
    let wide = |text: &str| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let project = Project::with(&[
        ("a.c", &format!("#ifdef _WIN32\n#include \"resource.h\"\n#endif\n{SOURCE}")),
        ("b.c", "#include \"resource.h\""),
    ]);
    for name in ["resource.h", "a.py", "a.mlir", "a.ll"] {
        project.write(name, wide("; RUN: llc-16 %s\n"));
    }
    for args in
        [&["--", "gcc-12", "-c", "b.c"][..], &["--", "python3", "a.py"], &["--", "mlir-opt-16", "a.mlir"], &["a.ll"]]
    {
        project.refuses(args, "bad_input", "is saved as UTF-16");
    }
    gives_the_result(&project, &format!("{COMPILE} a.c"), "a.c");
}

#[test]
fn a_test_whose_name_starts_with_a_dash_is_no_flag() {
    let project = Project::with(&[("-a.c", &format!("// RUN: {COMPILE} %s\n{SOURCE}"))]);
    project.reduce(&["./-a.c"]);
    assert_eq!(project.read("pith-out/files/-a.c"), RESULT);
}

#[test]
fn headers_and_libraries_come_along_however_they_are_named() {
    let source = "#include /* first */ \"k.h\"\n# include \\\n <l.h>\nint main() { return half(K - L); }\n";
    let headers = [("k.h", "enum { K = 1 };\nint half(int);\n"), ("inc/l.h", "enum { L = 1 };\n")];
    let project =
        Project::with(&[("a.c", source), ("z.c", "int half(int n) { return 2 / n; }"), headers[0], headers[1]]);
    let mut build = std::process::Command::new("gcc-12");
    assert!(
        build
            .args(["-shared", "-fPIC", "z.c", "-o", "libz1.so"])
            .current_dir(project.path(""))
            .status()
            .unwrap()
            .success()
    );
    project.reduce(&["--", "bash", "-c", "gcc-12 -Wp,-Iinc a.c -L. -lz1 && LD_LIBRARY_PATH=. ./a.out"]);
    assert!(project.path("pith-out/files/libz1.so").is_file());
}

#[test]
fn an_empty_header_that_only_a_system_header_includes_stays_in_each_candidate() {
    let kept = format!("// pith:keep\n#include <memory.h>\n// pith:end\n{CRASH}");
    let project = Project::with(&[("a.c", &kept), ("libc/features.h", ""), ("libc/string.h", "")]);
    project.reduce(&["--shell", "clang-16 -nostdinc -Ilibc -isystem /usr/include -c a.c"]);
    assert!(!project.read("pith-out/files/a.c").contains("unneeded"));
}
