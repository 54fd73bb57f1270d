//! Python frameworks, and kernels in strings.

use crate::project::{Project, title};

/// `.ci/install` makes it.
pub const PYTHON: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../target/frameworks/bin/python");

const KERNELS: &str = "import taichi as ti\r
@ti.kernel\r
def pick(index: ti.i64) -> int:\r
\tvalues = ti.Vector([4, 5])\r
\treturn values[index]\r
def unneeded():\r
\treturn 1\r
";

#[test]
fn a_taichi_assertion_is_reduced_across_modules() {
    let script = "import taichi as ti\nfrom kernels import pick\nti.init()\nprint(pick(1))\nprint('done')\n";
    let project = Project::with(&[("main.py", script), ("kernels.py", KERNELS)]);
    let report = project.reduce(&["--", PYTHON, "main.py"]);
    assert!(title(&report).starts_with("Taichi [type_check.cpp:visit@161] Assertion failure"));
    assert!(report["shortcuts"].to_string().contains("fork server"), "{report}");
    assert!(report["reduced"]["tokens"].as_u64() < Some(55), "{}", project.read("pith-out/files/main.py"));
    assert!(!project.path("pith-out/files/kernels.py").exists());
    assert!(!project.path("__pycache__").exists());
}

#[test]
fn a_mistake_in_the_script_is_no_crash() {
    for (script, complaint) in [
        ("print(missing)\n", "NameError"),
        ("import json\njson.loads('{')\n", "JSONDecodeError"),
        ("import taichi as ti\nti.init()\n@ti.kernel\ndef f():\n  missing()\nf()\n", "TaichiNameError"),
    ] {
        let output = Project::with(&[("a.py", script)]).pith(&["--", PYTHON, "a.py"]).output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(
            !output.status.success() && message.contains(complaint) && message.contains("not a crash"),
            "{message}"
        );
    }
}

#[test]
fn an_exception_from_inside_a_library_is_known_by_its_frame() {
    let library = "def lower(ops):\n    return {'add': 1}[ops[-1]]\n";
    let installed = Project::with(&[("site-packages/backend.py", library)]);
    let project =
        Project::with(&[("a.py", "import backend\nops = ['add', 'add', 'mul']\nprint(backend.lower(ops))\n")]);
    let output = project.pith(&["--", PYTHON, "a.py"]).env("PYTHONPATH", installed.path("site-packages")).output();
    assert!(String::from_utf8_lossy(&output.unwrap().stderr).contains("KeyError: 'mul' in lower (backend.py:2)"));
    assert_eq!(project.read("pith-out/files/a.py"), "import backend\nbackend.lower(['mul'])\n");
}

#[test]
fn a_kernel_in_a_string_is_reduced_in_place() {
    let script = r#"import subprocess
SOURCE = (
    "int other(int x) { printf(\"%d\\n\", x); return x + 1; }\n"
    "kernel void f(global int *out) {\n"
    "  void (^b)() = ^{};\n"
    "  *out = other(3); (b)();\n"
    "}\n"
)
subprocess.run("clang-19 -cl-std=CL2.0 -c -xcl - -o /dev/null", input=SOURCE, text=True, shell=True)
"#;
    let project = Project::with(&[("a.py", script)]);
    let report = project.reduce(&["--", PYTHON, "a.py"]);
    let reduced = project.read("pith-out/files/a.py");
    assert!(title(&report).contains("llvm::Value::getName"));
    assert!(reduced.contains('^') && !reduced.contains("printf") && !reduced.contains("global"), "{reduced}");
}
