//! `pith export`: the version table, the report, other forms of the repro, and its folder.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::{Command, Output};

use serde_json::Value;

use crate::programs::USE_AFTER_FREE;
use crate::project::{CRASH, Project};

pub const HIP: &str = "__attribute__((global)) void f(int m, __uint128_t &a) { a /= m; }\n";
pub const HIP_COMMAND: &str = "clang++-16 --cuda-device-only -nogpulib -nogpuinc -S ntt.hip";

/// The second launch overflows the stack of PoCL's work-group compiler.
const OPENCL: &str = r#"import numpy, pyopencl as cl
context = cl.create_some_context(False)
queue = cl.CommandQueue(context)
program = cl.Program(context, """
kernel void harmless(global int *p) { *p = 7; }
kernel void relax(global int *p, local int *q, int n) {
  barrier(1); if (*p > n) goto black;
  for (;;) { barrier(1); if (n > LIMIT) break; black: barrier(1); }
}""").build(["-DLIMIT=1"])
buffer = cl.Buffer(context, cl.mem_flags.READ_WRITE, 8)
program.harmless(queue, (1,), None, buffer)
program.relax(queue, (2,), (2,), buffer, cl.LocalMemory(16), numpy.int32(3)).wait()
"#;

const TRITON: &str = r#"import triton, triton.language as tl
@triton.jit
def k(P):
    b = tl.make_block_ptr(P, [1], [1], [0], [1], [0])
    while tl.load(P) > 0:
        tl.store(b, 0)
        b = b.advance([1])
triton.compile(triton.compiler.ASTSource(k, {"P": "*i32"}), triton.backends.compiler.GPUTarget("cuda", 80, 32))
"#;

/// What `.ci/install` puts there.
pub fn installed(path: &str) -> String {
    format!("{}/../target/{path}", env!("CARGO_MANIFEST_DIR"))
}

/// By the program's name, which is the versioned one where Debian has two.
pub fn verdicts(extras: &Value) -> Vec<(String, &str)> {
    let rows = extras["versions"]["made"].as_array().unwrap().iter();
    let name = |row: &Value| row["program"].as_str().unwrap().rsplit('/').next().unwrap().into();
    rows.map(|row| (name(row), row["verdict"].as_str().unwrap())).collect()
}

impl Project {
    fn try_export(&self, args: &[&str]) -> Output {
        Command::new(env!("CARGO_BIN_EXE_pith")).current_dir(self.path("")).arg("export").args(args).output().unwrap()
    }

    pub fn export(&self, args: &[&str]) -> Value {
        let output = self.try_export(&[args, &["--json"]].concat());
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        serde_json::from_slice(&output.stdout).unwrap()
    }

    /// The extras of `pith reduce --export`.
    pub fn exported(&self, args: &[&str]) -> Value {
        self.reduce(&[&["--export"], args].concat());
        serde_json::from_str(&self.read("pith-out/extras/extras.json")).unwrap()
    }

    #[track_caller]
    fn refuses_export(&self, args: &[&str], text: &str) {
        let output = self.try_export(args);
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(!output.status.success() && message.contains(text), "{message}");
    }

    /// A compiler of that version, which runs `body` on a source and is clang 19 otherwise.
    fn fake_clang(&self, version: u32, body: &str) -> String {
        let name = format!("tools/clang-{version}");
        self.write(
            &name,
            format!("#!/bin/sh\ncase $* in\n--version) echo clang version {version}.0.0 ;;\n*a.c*) {body} ;;\n*) exec clang-19 \"$@\" ;;\nesac\n"),
        );
        fs::set_permissions(self.path(&name), fs::Permissions::from_mode(0o755)).unwrap();
        self.path(&name).to_str().unwrap().into()
    }
}

#[test]
fn the_table_tells_a_fix_from_a_build_that_cannot_show_the_crash() {
    let project = Project::with(&[("a.c", "int a;\n")]);
    let assertion = |line| format!("echo \"clang: Sema.cpp:{line}: void f(): Assertion \\`a | b' failed.\"; exit 134");
    let own = project.fake_clang(90, &assertion(10));
    project.fake_clang(91, &assertion(25));
    project.fake_clang(92, "echo 'LLVM ERROR: out of <b>|registers'; exit 1");
    project.fake_clang(93, "echo 'clang: error: unknown argument'; exit 1");
    project.reduce(&["--shell", &format!("PATH=$PATH:{} clang-90 -c a.c", own.trim_end_matches("/clang-90"))]);
    let extras = project.export(&["--toolchain", "tools"]);
    let expected = [("19", "inconclusive"), ("91", "same_crash"), ("92", "other_crash"), ("93", "inconclusive")];
    for (version, verdict) in expected {
        assert!(verdicts(&extras).contains(&(format!("clang-{version}"), verdict)), "{version}: {extras}");
    }
    let table = project.read("pith-out/extras/versions.md");
    assert!(table.contains("inconclusive: `this build has no assertions`"), "{table}");
    assert!(table.contains(r"other crash: `LLVM ERROR: out of <b>\|registers` |"), "{table}");
}

#[test]
fn the_report_is_complete_and_has_no_home_path() {
    let kept = "// pith:keep\n// ``` from /home/ada/src/a.c\n// pith:end\n";
    let project = Project::with(&[("ntt.hip", &format!("{HIP}{kept}"))]);
    project.exported(&["--shell", HIP_COMMAND]);
    let report = project.read("pith-out/extras/bug-report.md");
    assert!(report.starts_with("# clang++ 16.0.6: `error in backend: unsupported libcall legalization`\n"), "{report}");
    let parts = ["````cuda\n", "from ~/src/a.c", HIP_COMMAND, "llvm::report_fatal_error", "` | fine |", "```llvm\n"];
    for part in parts {
        assert!(report.contains(part), "{part}: {report}");
    }
    assert!(!report.contains("/home/") && !report.contains("PLEASE"), "{report}");
}

#[test]
fn the_test_of_a_programs_own_fault_passes_on_its_fixed_sources() {
    let project = Project::with(&[("a.c", USE_AFTER_FREE)]);
    project.exported(&["--time-limit", "0", "--shell", "gcc-12 -fsanitize=address -g a.c && ./a.out"]);
    let passes = |folder: &str| {
        let mut test = Command::new(project.path("pith-out/extras/test/fixed/test_a.sh"));
        test.env("TEST_PROJECT", folder).current_dir(project.path("")).output().unwrap().status.success()
    };
    assert!(!passes("."));
    project.write("a.c", USE_AFTER_FREE.replace("release(); return peek();", "peek(); release();"));
    assert_eq!([".", "", "nowhere"].map(passes), [true, false, false]);
    assert!(project.read("a.c").contains("peek(); release();"));
}

#[test]
fn the_report_of_a_test_script_holds_the_script() {
    let script = "#!/bin/sh\necho checker 1.0\ngrep -q wrong a.c\n";
    let project = Project::with(&[("a.c", "int wrong;\n"), ("t.sh", script)]);
    fs::set_permissions(project.path("t.sh"), fs::Permissions::from_mode(0o755)).unwrap();
    let extras = project.exported(&["--test", "t.sh", "a.c"]);
    assert!(extras["versions"]["missing"].is_string(), "{extras}");
    let report = project.read("pith-out/extras/bug-report.md");
    assert!(report.contains(&format!("```sh\n{script}```\n\n```sh\n./t.sh\n```")), "{report}");
    assert!(!report.contains("- `checker"), "{report}");
}

#[test]
fn the_report_blames_the_tool_that_a_script_starts() {
    let script = "import subprocess\nsubprocess.run(['llc-19', '-mtriple=nvptx64'], input=b'@a = global ptr @a')\n";
    let project = Project::with(&[("jit.py", script)]);
    let extras = project.exported(&["--time-limit", "0", "--", "python3", "jit.py"]);
    assert!(extras["versions"]["missing"].as_str().unwrap().contains("llc-19"), "{extras}");
    assert!(extras["report"].as_str().unwrap().starts_with("# llc 19."), "{extras}");
}

#[test]
fn a_pyopencl_crash_gives_a_host_program() {
    let project = Project::with(&[("sor.py", OPENCL)]);
    project.reduce(&["--time-limit", "0", "--", &installed("frameworks/bin/python"), "sor.py"]);
    let extras = project.export(&[]);
    assert!(extras["host"]["made"].is_object(), "{extras}");
    let host = project.read("pith-out/extras/host/host.cpp");
    assert!(host.contains(r#"clCreateKernel(program, "relax""#) && host.contains("-DLIMIT=1"), "{host}");
    assert_eq!(project.script("host", "test_host.sh", ""), [true, false]);
    assert_eq!(project.pytest("frameworks"), ["1 xfailed", "1 failed"]);
}

#[test]
fn a_crash_that_needs_python_gives_no_host_program() {
    let script = format!("{}import ctypes\nctypes.string_at(1)\n", OPENCL.split("program.relax").next().unwrap());
    let project = Project::with(&[("a.py", &script)]);
    project.reduce(&["--time-limit", "0", "--", &installed("frameworks/bin/python"), "a.py"]);
    let extras = project.export(&[]);
    assert!(extras["host"]["missing"].as_str().unwrap().contains("does not show the same crash"), "{extras}");
    assert!(!project.path("pith-out/extras/host").exists());
}

#[test]
fn a_triton_crash_gives_the_mlir_and_the_pass() {
    let project = Project::with(&[("attention.py", TRITON)]);
    let python = installed("frameworks/bin/python");
    project.reduce(&["--time-limit", "0", "--", &python, "attention.py"]);
    project.export(&[]);
    assert!(project.read("pith-out/extras/ir/attention.mlir").contains("scf.while"));
    let mut pass = Command::new(python);
    let output = pass.args(["run_pass.py", "attention.mlir"]).current_dir(project.path("pith-out/extras/ir")).output();
    assert!(String::from_utf8_lossy(&output.unwrap().stderr).contains("RewriteTensorPointer.cpp:518"));
}

#[test]
fn extras_go_with_their_result_unless_they_were_edited() {
    let project = Project::with(&[("a.c", CRASH)]);
    let args = ["--", "clang-16", "-c", "a.c"];
    let plain = project.pith(&args).output().unwrap();
    assert!(String::from_utf8_lossy(&plain.stdout).contains("run pith export pith-out\n"));
    assert!(!project.path("pith-out/extras").exists());
    let extras = project.export(&[]);
    assert!(extras["ir"]["missing"].as_str().unwrap().contains("not in clang's optimizer or back end"), "{extras}");
    project.export(&[]);

    project.write("pith-out/extras/bug-report.md", "mine");
    project.refuses_export(&[], "bug-report.md was edited");
    project.refuses(&args, "bad_input", "bug-report.md was edited");
    assert_eq!(project.read("pith-out/extras/bug-report.md"), "mine");
    fs::remove_file(project.path("pith-out/extras/bug-report.md")).unwrap();
    project.reduce(&args);
    assert!(!project.path("pith-out/extras").exists());

    project.write("pith-out/extras/notes.txt", "mine");
    project.refuses_export(&[], "holds files that Pith did not write");
}

#[test]
fn nothing_is_exported_from_what_is_no_working_repro() {
    let project = Project::with(&[("a.c", CRASH), ("other/report.json", "{}")]);
    project.refuses_export(&[], "pith-out: There is no report.json");
    project.refuses_export(&["other"], "is not a report of Pith's");
    project.reduce(&["--", "clang-16", "-c", "a.c"]);
    project.refuses_export(&["--toolchain", "nowhere"], "nowhere");
    project.write("pith-out/files/a.c", "int fine;\n");
    project.refuses_export(&[], "does not show its crash here");
    fs::remove_file(project.path("pith-out/files/a.c")).unwrap();
    project.refuses_export(&[], "files/a.c is missing");
    assert!(!project.path("pith-out/extras").exists());
}
