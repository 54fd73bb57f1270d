//! A repro does not depend on the shell that it was made in.

use crate::project::{CRASH, GCC_CRASH, Project, title};

#[test]
fn exported_search_paths_are_followed() {
    let project = Project::with(&[("a.c", "#include <k.h>\n"), ("inc/k.h", GCC_CRASH)]);
    let mut pith = project.pith(&["--", "gcc-12", "-fopenmp", "-c", "a.c"]);
    let report = project.delivered(&pith.env("CPATH", project.path("inc")).output().unwrap());
    assert_eq!(report["original_command"], "CPATH=inc gcc-12 -fopenmp -c a.c");
}

#[test]
fn an_exported_setting_is_in_the_command_if_the_crash_needs_it() {
    let project = Project::with(&[("a.c", &format!("#if BUG\n{CRASH}#endif\n"))]);
    let mut pith = project.pith(&["--match", "parser_crash.*|Stack dump", "--shell", "clang-16 -c a.c 2>&1 | cat"]);
    pith.env("CCC_OVERRIDE_OPTIONS", "#+-DBUG").env("OMP_NUM_THREADS", "3");
    let report = project.delivered(&pith.output().unwrap());
    assert!(report["original_command"].to_string().contains("OMP_NUM_THREADS=3"), "{report}");
    assert!(!report["command"].to_string().contains("OMP_NUM_THREADS"), "{report}");

    let project = Project::with(&[("a.c", GCC_CRASH), ("cc.sh", "test $TI_DEBUG && gcc-12 -fopenmp -c $1")]);
    let report = project.delivered(&project.pith(&["--", "sh", "cc.sh", "a.c"]).env("TI_DEBUG", "1").output().unwrap());
    assert_eq!(report["command"], "TI_DEBUG=1 sh cc.sh a.c");
}

#[test]
fn a_variable_that_the_command_expands_is_written_out_unless_it_may_be_a_secret() {
    let project = Project::with(&[("a.c", GCC_CRASH)]);
    let line = ["--shell", "$CC ${FLAGS} -c a.c"];
    let output = project.pith(&line).env("CC", "gcc-12").env("FLAGS", "-fopenmp -O1").output().unwrap();
    assert_eq!(project.delivered(&output)["original_command"], "gcc-12 -fopenmp -O1 -c a.c");
    project.refuses(&["--shell", "$PITH_TEST_UNSET a.c"], "bad_input", "$PITH_TEST_UNSET, which is not set");

    let output = project.pith(&["--shell", "gcc-12 -f$WORD -c a.c"]).env("WORD", "openmp").output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("takes $WORD from your environment"));
}

#[test]
fn options_for_ubsan_in_the_command_keep_its_stack() {
    let project = Project::with(&[("a.c", "int shift(int n) { return 1 << n; }\nint main() { shift(40); }\n")]);
    let line = "gcc-12 -g -fsanitize=undefined a.c && UBSAN_OPTIONS=halt_on_error=1 ./a.out";
    assert!(title(&project.reduce(&["--shell", line])).ends_with("in shift"));
}

#[test]
fn modules_on_the_python_path_come_along_unless_they_are_a_framework() {
    let project = Project::with(&[("k.py", "import helper\n"), ("lib/helper.py", "import os\nos.abort()\n")]);
    let reduce = || project.pith(&["--", "python3", "k.py"]).env("PYTHONPATH", project.path("lib")).output().unwrap();
    project.delivered(&reduce());
    (0..250).for_each(|number| project.write(&format!("lib/m{number}.py"), ""));
    assert!(String::from_utf8_lossy(&reduce().stderr).contains("takes $PYTHONPATH from your environment"));
    assert_eq!(project.read("pith-out/files/k.py").trim(), "import helper");
}

#[test]
fn a_sourced_script_has_the_last_word() {
    let project = Project::with(&[("a.c", GCC_CRASH), ("env.sh", "export OMP_NUM_THREADS=2")]);
    let line = "source ./env.sh && printenv OMP_NUM_THREADS | grep -x 2 && gcc-12 -fopenmp -c a.c";
    project.delivered(&project.pith(&["--shell", line]).env("OMP_NUM_THREADS", "3").output().unwrap());
}

#[test]
fn a_pasted_command_is_cleaned_before_it_gets_variables() {
    for line in ["$ gcc-12 -fopenmp -c a.c", "bash -c 'gcc-12 -fopenmp -c a.c'"] {
        let project = Project::with(&[("a.c", GCC_CRASH)]);
        let output = project.pith(&["--shell", line]).env("OMP_NUM_THREADS", "3").output().unwrap();
        assert_eq!(project.delivered(&output)["original_command"], "OMP_NUM_THREADS=3 gcc-12 -fopenmp -c a.c");
    }
}
