//! What is called verified or finished is so.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::{Command, Stdio};

use crate::project::{CRASH, Project, title};

fn write_script(project: &Project, name: &str, text: &str) {
    project.write(name, text);
    fs::set_permissions(project.path(name), PermissionsExt::from_mode(0o755)).unwrap();
}

#[test]
fn a_repro_holds_only_files_that_the_crash_needs() {
    let source = format!("// see README.md\n#include \"table.def\"\n{CRASH}");
    let files = [("a.c", &*source), ("table.def", "int a;"), ("README.md", "x"), ("setting", "x"), ("out/old", "x")];
    let project = Project::with(&files);
    let report = project.reduce(&["--shell", "cat setting; cd . && clang-16 -c a.c -MD -MF out/a.d >out/log"]);
    assert_eq!((&report["files"], &report["folders"]), (&serde_json::json!(["a.c"]), &serde_json::json!(["out"])));
    assert!(report["command"].as_str().unwrap().starts_with("mkdir -p -- out && "));
}

#[test]
fn a_hidden_file_stays_behind_and_the_refusal_says_so() {
    let project =
        Project::with(&[("a.c", CRASH), (".flags", "-c"), ("cc.sh", "set -e; f=$(cat .flags); clang-16 $f a.c")]);
    project.refuses(&["--", "sh", "cc.sh"], "no_crash", "It read .flags, which is hidden");
    let report = project.reduce(&["--shell", "test -f .flags && sh cc.sh"]);
    assert_eq!(report["files"].as_array().unwrap().len(), 3);
}

#[test]
fn a_small_signal_stack_does_not_hide_where_a_tool_faults() {
    let tool = r#"#include <signal.h>
        #include <stdio.h>
        #include <string.h>
        #include <sys/mman.h>
        #include <sys/syscall.h>
        #include <unistd.h>
        void first(void) { *(volatile int *)0 = 1; }
        void second(void) { *(volatile int *)8 = 2; }
        int main(int count, char **words) {
            char *area = mmap(0, 1 << 20, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
            stack_t small = {.ss_sp = area + 65536, .ss_size = SIZE};
            mprotect(small.ss_sp, SIZE, PROT_READ | PROT_WRITE);
            INSTALL;
            static char text[999];
            fread(text, 1, 998, fopen(words[1], "r"));
            if (strstr(text, "one") && strstr(text, "two")) first();
            if (strstr(text, "one")) second();
        }"#;
    for flags in [
        ["-DSIZE=8192", "-DINSTALL=sigaltstack(&small,0)"],
        ["-DSIZE=20480", "-DINSTALL=syscall(SYS_sigaltstack,&small,0)"],
    ] {
        let project = Project::with(&[("tool.c", tool), ("a.c", "int x;\nint one;\nint y;\nint two;\n")]);
        let built = Command::new("gcc-12")
            .args(flags)
            .args(["-w", "tool.c", "-o", "tool"])
            .current_dir(project.path(""))
            .status();
        assert!(built.unwrap().success());
        project.reduce(&["--", "./tool", "a.c"]);
        assert!(project.read("pith-out/files/a.c").contains("two"), "{flags:?}");
    }
}

#[test]
fn a_segfault_under_pythons_own_handler_reduces() {
    let project = Project::with(&[("a.py", "import ctypes\nunneeded = 1\nx = 0\nctypes.string_at(x)\n")]);
    let output = project.pith(&["--", "/usr/bin/python3", "a.py"]).env_clear().env("PATH", "/usr/bin:/bin").output();
    assert!(project.delivered(&output.unwrap())["signature"]["stack"].is_object());
    assert!(!project.read("pith-out/files/a.py").contains("unneeded"));
}

#[cfg(target_arch = "x86_64")]
#[test]
fn a_32_bit_or_static_program_keeps_its_crash() {
    let source = "int unneeded, *p;\nint first() { return unneeded; }\nint second() { return *p; }\n\
        int main() { return first() + second(); }\n";
    for flags in ["-m32", "-static"] {
        let project = Project::with(&[("a.c", source)]);
        let report = project.reduce(&["--shell", &format!("gcc-12 {flags} a.c && ./a.out")]);
        assert_eq!(title(&report), "Segmentation fault in second");
        let result = project.read("pith-out/files/a.c");
        assert!(result.contains("second") && !result.contains("first"), "{result}");
    }
}

#[test]
fn what_the_sandbox_withholds_is_no_crash() {
    let socket = "#include <stdio.h>\n#include <stdlib.h>\n#include <sys/socket.h>\n\
        int main() { if (socket(AF_INET, SOCK_STREAM, 0) < 0) { perror(\"socket\"); abort(); } }";
    let project = Project::with(&[
        ("a.c", socket),
        ("a.py", "import framework\nframework.start()\n"),
        ("lib/site-packages/framework.py", "def start():\n    assert False, \"Unable to initialize backend 'cuda'\"\n"),
    ]);
    project.refuses(&["--shell", "gcc-12 a.c && ./a.out"], "sandbox", "Operation not permitted");
    let line = format!("PYTHONPATH={} python3 a.py", project.path("lib/site-packages").display());
    project.refuses(&["--no-gpu", "--shell", &line], "needs_gpu", "Pith's sandbox");
}

#[test]
fn a_machine_that_slows_down_gives_the_usual_result() {
    let functions: String = (0..4).map(|n| format!("int f{n}(int x) {{ return x + {n}; }}\n")).collect();
    let (project, machine) = (Project::with(&[("a.c", &(functions + "int BUG;\n"))]), Project::with(&[]));
    // It runs slowly on all but the original, until the test sees that the search has begun. Then on that too.
    let tool = format!(
        "#!/bin/sh\nif [ -e {}/busy ] || {{ [ -s $1 ] && [ $(wc -l <$1) != 5 ]; }}; then sleep 1.5; fi\n\
         if grep -q BUG $1; then echo 'LLVM ERROR: boom'; exit 1; fi\n",
        machine.path("").display()
    );
    write_script(&project, "cc.sh", &tool);
    let mut pith =
        project.pith(&["--", "./cc.sh", "a.c"]).stderr(Stdio::piped()).stdout(Stdio::null()).spawn().unwrap();
    let mut lines = std::io::BufRead::lines(std::io::BufReader::new(pith.stderr.take().unwrap()));
    assert!(lines.any(|line| line.unwrap().starts_with("Crash")));
    machine.write("busy", "");
    lines.for_each(drop);
    assert!(pith.wait().unwrap().success());
    assert!(!project.read("pith-out/files/a.c").contains("return"));
}

#[test]
fn a_match_may_span_lines_in_the_script_too() {
    let project = Project::with(&[("a.c", CRASH)]);
    project.reduce(&["--match", r"^Stack dump:\n0\.", "--", "clang-16", "-fsyntax-only", "a.c"]);
}

#[test]
fn a_wrapper_with_crlf_is_named() {
    let project = Project::with(&[("a.c", CRASH)]);
    write_script(&project, "cc.sh", "#!/bin/sh\r\nclang-16 -c $1\r\n");
    project.refuses(&["--", "./cc.sh", "a.c"], "bad_input", "CRLF");
}
