//! What real builds hand to a compiler besides sources: precompiled files, objects for LTO, and binary IR.

use std::process::Command;

use serde_json::Value;

use crate::project::{CRASH, GCC_CRASH, Project, title};

/// Only once `frame` is inlined across files does the back end meet a register that it cannot read.
const LTO: [(&str, &str); 3] = [
    ("main.c", "long frame(int);\nint unneeded(void);\nint main(int n, char **v) { return frame(8) + unneeded(); }\n"),
    ("other.c", "int unneeded(void) { return 3; }\n"),
    ("lib/frame.c", "register long base __asm__(\"rbp\");\nlong frame(int n) { return n == 8 ? base : 0; }\n"),
];

/// Runs a step of the user's build, which may fail.
fn build(project: &Project, script: &str) {
    let mut bash = Command::new("bash");
    bash.args(["-c", script]).current_dir(project.path("")).env("LLVM_DISABLE_SYMBOLIZATION", "1");
    project.write("build.log", bash.env("TMPDIR", project.path("")).output().unwrap().stdout);
}

fn reduce(project: &Project, args: &[&str]) -> Value {
    project.delivered(&project.pith(args).env("LLVM_DISABLE_SYMBOLIZATION", "1").output().unwrap())
}

fn cmake(files: &[(&str, &str)], compiler: &str, targets: &str) -> Project {
    let project = Project::with(files);
    project.write("CMakeLists.txt", format!("cmake_minimum_required(VERSION 3.20)\nproject(demo C)\n{targets}"));
    let settings = format!("-DCMAKE_C_COMPILER={compiler} -DCMAKE_EXPORT_COMPILE_COMMANDS=ON");
    build(&project, &format!("cmake -B b {settings} && make -C b VERBOSE=1 2>&1"));
    project
}

#[test]
fn a_precompiled_header_is_reduced_as_a_header() {
    for (compiler, crash) in [("clang-16", CRASH), ("gcc-12", GCC_CRASH)] {
        let source = format!("#include \"common.h\"\n#ifdef READY\n{crash}#endif\n");
        let files = [("a.c", &*source), ("common.h", "#pragma once\n#define READY\nstruct unneeded { int a; };\n")];
        let targets =
            "add_compile_options(-fopenmp)\nadd_library(a a.c)\ntarget_precompile_headers(a PRIVATE common.h)";
        let project = cmake(&files, compiler, targets);
        let report = reduce(&project, &["--compdb", "b", "a.c"]);
        // Your own command still names an empty `cmake_pch.h`.
        let paths = report["files"].as_array().unwrap().iter().map(|path| path.as_str().unwrap());
        let filled = paths.filter(|path| !project.read(&format!("pith-out/files/{path}")).is_empty());
        assert_eq!((Vec::from_iter(filled), report["notes"].to_string()), (vec!["a.c"], "[]".into()), "{report:#}");
        assert!(!report["command"].as_str().unwrap().contains("pch"), "{report:#}");
        let (making, own) = report["original_command"].as_str().unwrap().split_once(" && ").unwrap();
        assert!(making.contains("c-header") && own.contains("-include-pch") == (compiler == "clang-16"), "{report:#}");
    }
}

#[test]
fn a_crash_that_needs_its_header_precompiled_is_reduced_with_no_record_of_that_step() {
    let header = "struct unneeded { int a; };\nint needed;\n";
    let project = Project::with(&[("a.c", "int other;\nint f(void) { return needed; }\n"), ("inc/all.h", header)]);
    build(&project, "clang-16 -x c-header inc/all.h -o first.pch");
    let line = "clang-16 -include-pch first.pch -Xclang -error-on-deserialized-decl -Xclang needed -c a.c";
    let report = reduce(&project, &["--match", "'needed' was deserialized", "--shell", line]);
    assert!(report["original_command"].as_str().unwrap().ends_with(&format!(" -o first.pch && {line}")), "{report:#}");
    assert!(report["command"].as_str().unwrap().contains("-include-pch"), "{report:#}");
    assert_eq!(report["files"], Value::from(["a.c", "inc/all.h"]));
    assert!(!project.read("pith-out/files/inc/all.h").contains("unneeded"));
}

#[test]
#[cfg(target_arch = "x86_64")]
fn the_log_of_an_lto_link_leads_to_its_sources_and_one_merged_module() {
    let targets = "add_compile_options(-O2 -flto)\nadd_link_options(-flto -fuse-ld=lld)\nadd_subdirectory(lib)\n\
                   add_executable(app main.c other.c)\ntarget_link_libraries(app frame)";
    let library = "add_library(frame frame.c)\ntarget_compile_options(frame PRIVATE -fno-omit-frame-pointer)";
    let project = cmake(&[&LTO[..], &[("lib/CMakeLists.txt", library)]].concat(), "clang-16", targets);
    let report = reduce(&project, &["--export", "--log", "build.log"]);
    assert!(title(&report).contains("register rbp is allocatable"), "{report:#}");
    assert!(
        report["files"].as_array().unwrap().iter().all(|path| path.as_str().unwrap().ends_with(".c")),
        "{report:#}"
    );
    assert!(!project.read("pith-out/files/main.c").contains("unneeded"));
    assert!(project.read("pith-out/extras/ir/merged.ll").contains("llvm.read_register"));
    let link = report["original_command"].as_str().unwrap().rsplit(" && ").next().unwrap();
    assert!(link.ends_with(" lib/libframe.a") && !report["command"].as_str().unwrap().contains(".a"), "{report:#}");
}

/// Builds `files` with `compile` into `main.o` and a library, which `link` takes. A database has each compile.
fn library(files: &[(&str, &str)], compile: &str, archive: &str) -> Project {
    let project = Project::with(files);
    let line = |(name, _): &(&str, &str)| {
        let own = if name.starts_with("lib/") { "-fno-omit-frame-pointer" } else { "" };
        format!("{compile} {own} -c {name} -o {}o", name.trim_end_matches('c'))
    };
    let lines = Vec::from_iter(files.iter().map(line));
    let entry = |((name, _), line)| serde_json::json!({"directory": project.path(""), "file": name, "command": line});
    project.write("compile_commands.json", Value::from_iter(files.iter().copied().zip(&lines).map(entry)).to_string());
    build(&project, &format!("{} && mkdir out && {archive}", lines.join(" && ")));
    project
}

#[test]
fn a_link_by_gcc_is_verified_with_its_archive_made_again() {
    let frame = "long frame(int n) { if (n == 8) __builtin_init_trampoline(0, 0, 0); return 0; }\n";
    let files = [LTO[0], LTO[1], ("lib/frame.c", frame)];
    let project = library(&files, "gcc-12 -O2 -flto", "gcc-ar-12 rcT out/libframe.a lib/frame.o other.o");
    let link = "gcc-12 -O2 -flto main.o -Lout -lframe -o app";
    let report = reduce(&project, &["--shell", link]);
    assert!(title(&report).contains("in expand_builtin_init_trampoline"), "{report:#}");
    assert!(report["original_command"].as_str().unwrap().ends_with(&format!(" && {link}")), "{report:#}");
    assert!(report["files"].as_array().unwrap().iter().all(|it| it.as_str().unwrap().ends_with(".c")), "{report:#}");
    assert!(report["reduced"]["tokens"].as_u64() < Some(40), "{report:#}");
}

#[test]
#[cfg(target_arch = "x86_64")]
fn a_thin_lto_link_keeps_an_archives_other_members() {
    let archive =
        "echo 'int plain;' | clang-16 -x c -c - -o plain.o && llvm-ar-16 rc out/all.a lib/frame.o other.o plain.o";
    let project = library(&LTO, "clang-16 -O2 -flto=thin", archive);
    let link = "clang-16 -O2 -flto=thin -fuse-ld=lld main.o out/all.a -o app";
    let report = reduce(&project, &["--export", "--shell", link]);
    assert!(title(&report).contains("register rbp is allocatable"), "{report:#}");
    assert!(report["original_command"].as_str().unwrap().ends_with(&format!(" && {link}")), "{report:#}");
    assert!(!project.read("pith-out/files/main.c").contains("unneeded"));
    assert!(project.read("pith-out/extras/ir/merged.ll").contains("llvm.read_register"));
}

#[test]
fn a_sysroot_travels_if_the_crash_needs_it_but_is_not_reduced() {
    let header = "typedef int unneeded;\n#define READY\n";
    let source = format!("#include <stdio.h>\n#include <other.h>\n#ifdef READY\n{CRASH}#endif\n");
    let project =
        Project::with(&[("a.c", &source), ("sdk/usr/include/stdio.h", header), ("sdk/usr/include/other.h", "int b;")]);
    for flag in ["--sysroot=sdk", "-isysroot sdk", "-isystem sdk/usr/include"] {
        let report = reduce(&project, &["--shell", &format!("clang-16 --target=arm64-apple-macos {flag} -c a.c")]);
        assert_eq!(report["original"]["files"], 1, "{report:#}");
        let kept = std::fs::read_to_string(project.path("pith-out/files/sdk/usr/include/stdio.h"));
        assert!(kept.ok().is_none_or(|kept| kept == header) && !report["files"].to_string().contains("other.h"));
    }
}

#[test]
fn an_included_file_that_ends_empty_is_in_no_export() {
    let source = format!("enum {{ first,\n#include OPS\n}};\n{CRASH}");
    let project = Project::with(&[("a.c", &source), ("gen/ops.def", "add, subtract,\n"), ("obj/old", "")]);
    reduce(&project, &["--export", "--shell", r#"clang-16 -Igen '-DOPS="ops.def"' -c a.c -o obj/a.o"#]);
    let report = project.read("pith-out/extras/bug-report.md");
    assert!(!report.contains("ops.def") && !report.contains(".keep"), "{report}");
}

#[test]
#[cfg(target_arch = "x86_64")]
fn objects_that_no_command_is_known_for_are_reduced_as_ir() {
    let project = Project::with(&LTO);
    build(&project, "clang-16 -O2 -flto -c main.c other.c; clang-16 -O2 -flto -fno-omit-frame-pointer -c lib/frame.c");
    reduce(&project, &["--shell", "clang-16 -flto -fuse-ld=lld main.o other.o frame.o"]);
    assert!(project.read("pith-out/files/frame.ll").contains("rbp"));
    assert!(!project.read("pith-out/files/main.ll").contains("unneeded"));
}

#[test]
fn a_module_is_made_again_from_its_source_or_else_travels() {
    let module = "export module m;\nexport int needed();\nexport int unneeded();\n";
    let source = format!("// pith:keep\nimport m;\nint a = needed();\n// pith:end\n{CRASH}");
    let project = Project::with(&[("m.cppm", module), ("a.cpp", &source), ("b/m.modmap", "-fmodule-output=b/m.pcm")]);
    let precompile = "clang++-16 -std=c++20 @b/m.modmap -c m.cppm -o b/m.o";
    build(&project, precompile);
    let line = format!("clang++-16 -std=c++20 -fmodule-file=m={} -c a.cpp", project.path("b/m.pcm").display());
    assert_eq!(reduce(&project, &["--shell", &line])["files"], Value::from(["a.cpp", "b/m.pcm"]));

    let entry = serde_json::json!([{"directory": project.path(""), "file": "m.cppm", "command": precompile}]);
    project.write("compile_commands.json", entry.to_string());
    assert_eq!(reduce(&project, &["--shell", &line])["files"], Value::from(["a.cpp", "m.cppm"]));
    assert!(!project.read("pith-out/files/m.cppm").contains("unneeded"));
}

#[test]
fn a_fortran_module_travels_unchanged_even_if_it_is_named() {
    let source = "use m\ncomplex :: z(2)\nx = 1\ncall s(z%im)\nend\n";
    let module = "module m\ncontains\nsubroutine s(a)\nreal a(..)\nend\nend\n";
    let project = Project::with(&[("a.f90", source), ("m.f90", module)]);
    build(&project, "mkdir mod; gfortran-12 -Jmod -c m.f90");
    let report = reduce(&project, &["--shell", "gfortran-12 -Imod -c a.f90", "a.f90", "mod/m.mod"]);
    assert_eq!(report["original"]["files"], 1);
    assert_eq!(report["files"], Value::from(["a.f90", "mod/m.mod"]));
}

#[test]
fn bitcode_and_bytecode_are_reduced_as_text() {
    let llvm = "define void @unneeded() {\n  ret void\n}\n@a = global ptr @a\n";
    let mlir = "func.func private @unneeded()\nfunc.func @f(%a: memref<4xcomplex<f32>>) {\n  \
                linalg.copy ins(%a : memref<4xcomplex<f32>>) outs(%a : memref<4xcomplex<f32>>)\n  return\n}\n";
    let passes = "mlir-opt-16 -convert-linalg-to-affine-loops -affine-super-vectorize=virtual-vector-size=8";
    for (text, assembler, tool, result) in [
        (llvm, "llvm-as-19", "llc-19 -mtriple=nvptx64", "a.ll"),
        (mlir, "mlir-opt-16 --emit-bytecode", passes, "a.mlir"),
    ] {
        let project = Project::with(&[("text", text)]);
        build(&project, &format!("{assembler} text -o a.bin"));
        let report = reduce(&project, &["--shell", &format!("{tool} a.bin")]);
        assert_eq!(report["command"], format!("{tool} {result}"));
        assert!(report["original_command"].as_str().unwrap().ends_with(&format!(" && {tool} a.bin")));
        assert!(!project.read(&format!("pith-out/files/{result}")).contains("unneeded"));
    }
}

#[test]
fn a_spirv_binary_is_reduced_as_assembly_and_stays_valid() {
    let project =
        Project::with(&[("text", include_str!("../../../reducer/bench/spvasm-bvh-pointer/files/refit.spvasm"))]);
    build(&project, "spirv-as text -o a.spv");
    let report = reduce(&project, &["--shell", "spirv-opt --eliminate-dead-code-aggressive a.spv -o /dev/null"]);
    assert!(report["reduced"]["tokens"].as_u64().unwrap() < 120, "{report:#}");
    build(&project, "spirv-as pith-out/files/a.spvasm -o - | spirv-val - && echo valid");
    assert_eq!(project.read("build.log"), "valid\n");
}

#[test]
fn a_database_entry_is_no_shell_line() {
    let project = Project::with(&[("a.c", &format!("#if N == 3\n{CRASH}#endif\n"))]);
    let command = r#"clang-16 -DN=(1+2) -DT=a<b>;$c -DS=\"x\" -c a.c"#;
    let entry = serde_json::json!([{"directory": project.path(""), "file": "a.c", "command": command}]);
    project.write("compile_commands.json", entry.to_string());
    let report = reduce(&project, &["--compdb", ".", "a.c"]);
    assert_eq!(report["original_command"], r#"clang-16 '-DN=(1+2)' '-DT=a<b>;$c' '-DS="x"' -c a.c"#);
}

#[test]
fn a_log_without_the_compilers_line_says_how_to_get_it() {
    let project = Project::with(&[("a.c", GCC_CRASH), ("Makefile", "all:\n\t@gcc-12 -fopenmp -c a.c\n")]);
    build(&project, "echo '$ make'; make 2>&1");
    project.refuses(&["--log", "build.log"], "bad_input", "shows no compiler line");
    project.refuses(&["--log", "Makefile"], "bad_input", "shows no crash");
}

#[test]
fn a_refusal_shows_how_a_long_failure_ends_and_how_to_keep_it() {
    let calls: String = (1..40).map(|n| format!("def f{n}(): f{}()\n", n - 1)).collect();
    let project = Project::with(&[("a.py", &format!("def f0(): raise ValueError('tile of 48 rows')\n{calls}f39()\n"))]);
    let regex = "ValueError: tile of.*rows";
    project.refuses(&["--", "python3", "-S", "a.py"], "compile_error", "\nValueError: tile of 48 rows");
    project.refuses(&["--", "python3", "-S", "a.py"], "compile_error", &format!("--match '{regex}'"));
    reduce(&project, &["--match", regex, "--", "python3", "-S", "a.py"]);
}

#[test]
fn a_module_that_an_earlier_build_left_behind_does_not_replace_its_source() {
    let user = "subroutine s\nuse Shapes\ncall missing(sides)\nprint *, sides(1)\nend\n";
    let project = Project::with(&[("shapes.f90", "MODULE Shapes\ninteger :: sides(2)\nend\n"), ("user.f90", user)]);
    let line = "gfortran-12 -c shapes.f90 user.f90 && nm user.o";
    assert!(
        std::process::Command::new("sh")
            .args(["-c", line])
            .current_dir(project.path(""))
            .output()
            .unwrap()
            .status
            .success()
    );
    let report = project.reduce(&["--match", "U __shapes_MOD_sides", "--shell", line]);
    assert!(!report["files"].to_string().contains(".mod"), "{report}");
}
