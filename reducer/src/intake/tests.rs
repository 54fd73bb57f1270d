use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::Path;

use tempfile::TempDir;

use super::*;
use crate::case::{Case, File, Role};
use crate::engine::Options;
use crate::oracle::Cancel;

fn folder(files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, text).unwrap();
        if text.starts_with("#!") {
            fs::set_permissions(path, PermissionsExt::from_mode(0o755)).unwrap();
        }
    }
    folder
}

/// `ROOT` in `line` stands for the folder.
fn found(folder: &TempDir, here: &str, line: &str) -> Case {
    let root = folder.path().canonicalize().unwrap();
    let located = discover(&line.replace("ROOT", root.to_str().unwrap()), &root.join(here), &[]).unwrap();
    located.settle(Site::Worker, Options::default(), &Cancel::default(), &|_| {}).unwrap().0.case
}

/// Support files are in parentheses.
fn listing(case: &Case) -> String {
    let name = |file: &File| match file.role {
        Role::Reduce => file.path.display().to_string(),
        Role::Support { .. } => format!("({})", file.path.display()),
    };
    case.files.iter().map(name).collect::<Vec<_>>().join(" ")
}

#[test]
fn follows_project_includes_only() {
    let project = folder(&[
        ("src/a.c", "\u{feff}#include <stdio.h>\r\n # include \"../common/b.h\"\r\n#include <c.h>"),
        ("common/b.h", ""),
        ("include/c.h", ""),
        ("include/unused.h", ""),
    ]);
    let case = found(&project, "src", "cc -I ../include -I/usr/include -c a.c");
    assert_eq!(listing(&case), "common/b.h include/c.h src/a.c");
    assert_eq!(case.workdir, Path::new("src"));
    assert_eq!(case.command, "cc -I ../include -I/usr/include -c a.c");
}

const CRASH: &str = "\n#pragma clang __debug parser_crash\n";

#[test]
fn only_what_the_run_opens_travels() {
    let source = format!("// see README.md\n#if 0\n#include \"secret.h\"\n#endif\n#include <b.h>{CRASH}");
    let files = [("a.c", &*source), ("README.md", "x"), ("secret.h", "x"), ("one/b.h", ""), ("two/b.h", "x")];
    assert_eq!(listing(&found(&folder(&files), "", "clang-16 -Ione -Itwo -c a.c")), "a.c one/b.h");
    let upload =
        Case::from_upload("clang-16 -Ione -Itwo -c a.c", files.map(|(name, text)| (name.into(), text.into())).into());
    let (case, options) = narrow(upload.unwrap(), Options::default(), &Cancel::default(), &|_| {}).unwrap();
    assert_eq!((listing(&case).as_str(), options.unopened.len()), ("a.c one/b.h", 0));
}

#[test]
fn hidden_files_and_those_outside_the_project_travel_only_by_name() {
    let script = "for name in ['.env', '../notes.txt', '.cache/a.h', 'table.csv']: open(name)";
    let files = [("p/a.py", script), ("p/.env", "x"), ("notes.txt", "x"), ("p/.cache/a.h", "x"), ("p/table.csv", "x")];
    let project = folder(&files);
    assert_eq!(listing(&found(&project, "p", "python3 a.py")), "a.py (table.csv)");
    assert_eq!(listing(&found(&project, "p", "python3 a.py .env -I.cache")), ".cache/a.h (.env) a.py (table.csv)");
    let upload = Case::from_upload("cd p && python3 a.py", files.map(|(name, text)| (name.into(), text.into())).into());
    let (case, options) = narrow(upload.unwrap(), Options::default(), &Cancel::default(), &|_| {}).unwrap();
    assert_eq!(listing(&case), "(notes.txt) p/a.py (p/table.csv)");
    assert_eq!(options.left_behind, [".cache/a.h", ".env"].map(Path::new));
}

#[test]
fn neither_a_link_nor_an_absolute_path_takes_a_private_file_along() {
    let files = [("own/.git/HEAD", ""), ("own/.hidden/a.h", ""), ("own/inc/b.h", ""), ("outside/c.h", "")];
    let project = folder(&files);
    let root = project.path().canonicalize().unwrap();
    symlink(".hidden/a.h", root.join("own/link.h")).unwrap();
    symlink("../outside", root.join("own/vendor")).unwrap();
    symlink("inc/b.h", root.join("own/fair.h")).unwrap();
    let absolute = files[1..].iter().map(|(name, _)| root.join(name).display().to_string());
    let names = absolute.chain(["link.h", "vendor/c.h", "fair.h"].map(String::from));
    fs::write(root.join("own/a.c"), names.map(|name| format!("#include \"{name}\"\n")).collect::<String>() + CRASH)
        .unwrap();
    assert_eq!(listing(&found(&project, "own", "clang-16 -c a.c")), "a.c fair.h inc/b.h");
}

#[test]
fn an_inner_attribute_of_rust_is_no_shebang() {
    assert_eq!(listing(&found(&folder(&[("a.rs", "#![no_std]\n")]), "", "rustc a.rs")), "a.rs");
}

#[test]
fn precompiled_headers_and_the_folders_of_a_substitution_travel() {
    let source = format!("#include <lib.h>{CRASH}");
    let project = folder(&[("a.c", &source), ("third/lib.h", ""), ("p.h", "int a;"), ("flags", "-Ithird")]);
    let mut precompile = std::process::Command::new("gcc-12");
    assert!(precompile.args(["-x", "c-header", "p.h"]).current_dir(&project).status().unwrap().success());
    let case = found(&project, "", "gcc-12 $(cat flags) -include p.h -c a.c");
    assert_eq!(case.command, "gcc-12 -Ithird -include p.h -c a.c");
    assert_eq!(listing(&case), "a.c p.h (p.h.gch) third/lib.h");
}

#[test]
fn a_file_that_only_has_to_exist_travels_empty() {
    let files = [("Makefile", "all: stamp\n\tclang-16 -c a.c\n"), ("a.c", CRASH), ("stamp", "private"), ("b.c", "")];
    let case = found(&folder(&files), "", "make");
    assert_eq!((listing(&case).as_str(), &*case.files[2].bytes), ("(Makefile) a.c (stamp)", &b""[..]));
}

#[test]
fn rewrites_absolute_paths_and_outputs() {
    let project = folder(&[("a b/k.cu", "#include <h.h>"), ("inc/h.h", ""), ("p.so", ""), ("out/x", "")]);
    let line = "cd ROOT/out && cc -IROOT/inc -fplugin=ROOT/p.so -main-file-name k.cu -MF d/k.d -o /var/k.o 'ROOT/a b/k.cu' && ld /var/k.o 2>/dev/null";
    let case = found(&project, "", line);
    assert_eq!(
        case.command,
        "cc -I../inc -fplugin=../p.so -main-file-name k.cu -MF d/k.d -o k.o '../a b/k.cu' && ld k.o 2>/dev/null"
    );
    assert_eq!(listing(&case), "a b/k.cu inc/h.h (p.so) (out/d/.keep)");
}

#[test]
fn an_unrelated_current_folder_is_left_out() {
    let project = folder(&[("far/away/a.c", ""), ("here/x", "")]);
    let case = found(&project, "here", "cc -c ROOT/far/away/a.c");
    assert_eq!((case.command.as_str(), listing(&case).as_str()), ("cc -c a.c", "a.c"));
}

#[test]
fn a_toolchain_stays_where_it_is() {
    let project = folder(&[("llvm/bin/clang", "\x7fELF"), ("work/a.c", "")]);
    let case = found(&project, "work", "../llvm/bin/clang -c a.c");
    assert!(case.command.starts_with('/') && case.command.ends_with("/llvm/bin/clang -c a.c"));
    assert_eq!(listing(&case), "a.c");
}

#[test]
fn reads_response_files_scripts_and_computed_includes() {
    let project = folder(&[
        ("build.sh", "#!/bin/sh\ncc -Iinc \"$@\" a.c\n"),
        ("flags", "-DCONFIG='\"fast.h\"'\r\n-O2"),
        ("a.c", "#include CONFIG"),
        ("inc/fast.h", ""),
        ("inc/slow.h", ""),
    ]);
    let case = found(&project, "", "./build.sh @flags");
    assert_eq!(listing(&case), "a.c (build.sh) (flags) inc/fast.h");
    assert_eq!(case.command, "./build.sh @flags");
    assert_eq!(case.expanded_command(), "./build.sh '-DCONFIG=\"fast.h\"' -O2");
}

#[test]
fn response_files_are_split_as_compilers_do() {
    let flags = "-I\"my inc\" #x '-DA=it\\'s' -DB=\"\\n\" \"-DC";
    let project = folder(&[("flags", flags), ("a.cu", "#include <h.h>"), ("my inc/h.h", "")]);
    for line in ["clang @flags a.cu", "nvcc --options-file flags a.cu", "nvcc -optf=flags a.cu"] {
        let case = found(&project, "", line);
        assert_eq!((listing(&case).as_str(), case.command.as_str()), ("a.cu (flags) my inc/h.h", line));
        assert!(case.expanded_command().ends_with(r" '-Imy inc' '#x' '-DA=it'\''s' -DB=n -DC a.cu"), "{line}");
    }
}

#[test]
fn the_value_of_a_flag_is_no_source() {
    let project = folder(&[("a.txt", ""), ("spir64", ""), ("b.o", "")]);
    let case = found(&project, "", "clang -x cl -target spir64 -Wp,-MMD,deps/a.d a.txt -x none b.o");
    assert_eq!(listing(&case), "a.txt (b.o) (deps/.keep)");
}

#[test]
fn expands_what_the_shell_would_in_paths() {
    let project = folder(&[("src/a.c", "#include <h.h>"), ("src/b.c", ""), ("inc/h.h", "")]);
    let case = found(&project, "", "cc -I$PWD/inc -c src/*.c");
    assert_eq!(listing(&case), "inc/h.h src/a.c src/b.c");
}

#[test]
fn a_header_linked_twice_is_still_included_once() {
    let project = folder(&[("a.c", "#include \"real/h.h\"\n#include \"link/h.h\""), ("real/h.h", "#pragma once")]);
    symlink("real", project.path().join("link")).unwrap();
    let case = found(&project, "", "cc -c a.c");
    assert_eq!(*case.file("link/h.h".as_ref()).unwrap().bytes, *b"#include \"../real/h.h\"\n");
}

fn upload(line: &str, names: &[&str]) -> Result<Case, crate::Error> {
    Case::from_upload(line, names.iter().map(|name| (name.to_string(), b"x".to_vec())).collect())
}

#[test]
fn an_upload_takes_the_senders_paths() {
    let line = "cd /home/u/p/build && cc -I/home/u/p/inc -I/usr/include -o /tmp/a.o -x c /home/u/p/src/a.txt";
    let case = upload(line, &["src\\a.txt", "inc/h.h", "data.bin"]).unwrap();
    assert_eq!(case.command, "cc -I../inc -I/usr/include -o a.o -x c ../src/a.txt");
    assert_eq!(listing(&case), "(data.bin) inc/h.h src/a.txt");
    assert_eq!(upload("cc -c ../src/a.c", &["a.c"]).unwrap().command, "cc -c a.c");
}

#[test]
fn an_upload_stays_in_its_folder() {
    for names in
        [&["../a.c"][..], &["/a.c"], &["b/../../a.c"], &["..\\a.c"], &[""], &["a.c", "./a.c"], &["a.c", "a.c/b.c"], &[]]
    {
        assert!(upload("cc -c a.c", names).is_err(), "{names:?}");
    }
}

#[test]
fn an_upload_takes_absolute_includes_of_its_own_files() {
    let unity = b"#include \"/home/u/p/src/a.c\"\n#include </usr/include/stdio.h>\n".to_vec();
    let others = ["a.c", "src/a.c", "stdio.h"].map(|name| (name.to_string(), b"x".to_vec()));
    let case = Case::from_upload("cc -c b/u.c", others.into_iter().chain([("b/u.c".into(), unity)]).collect()).unwrap();
    let expected = b"#include \"../src/a.c\"\n#include </usr/include/stdio.h>\n";
    assert_eq!(*case.file("b/u.c".as_ref()).unwrap().bytes, *expected);
}

#[test]
fn an_upload_may_be_clangs_crash_pair() {
    let script = "# Crash reproducer for clang version 16\n \"clang\" \"-cc1\" \"-x\" \"c\" \"a-1f.c\"\n";
    for (line, folder) in [("a-1f.sh", ""), ("bash ./tmp/a-1f.sh", "tmp/")] {
        let files = [("a-1f.sh", script), ("a-1f.c", "x")].map(|(name, text)| (format!("{folder}{name}"), text.into()));
        let case = Case::from_upload(line, files.into()).unwrap();
        assert_eq!(case.command, r#""clang" "-cc1" "-x" "c" "a-1f.c""#);
        assert_eq!((listing(&case), &*case.workdir), (format!("{folder}a-1f.c"), Path::new(folder)));
    }
}

#[test]
fn an_archive_of_a_folder_runs_in_that_folder() {
    let workdir = |line| upload(line, &["p/a.c", "p/inc/a.h"]).unwrap().workdir;
    assert_eq!(["cc -c a.c", "cc -c p/a.c"].map(workdir), ["p", ""].map(Path::new));
}

#[test]
fn a_module_may_have_any_letters_in_its_name() {
    assert_eq!(crate::syntax::imports::imports("from é import hélper".as_bytes()), ["é", "é.hélper"]);
}

#[test]
fn an_upload_finds_its_header_folder_and_needs_no_compiler_cache() {
    let line = "ccache cc -I/home/ci/md/include -I/usr/include -c /home/ci/md/src/a.c";
    assert_eq!(upload(line, &["a.c", "include/md/a.h"]).unwrap().command, "cc -Iinclude -I/usr/include -c a.c");
}

#[test]
fn nvcc_takes_a_list_of_header_folders() {
    let project = folder(&[("a.cu", "#include <a.h>\n#include <b.h>"), ("one/a.h", ""), ("two/b.h", "")]);
    let case = found(&project, "", "/nowhere/nvcc -I ROOT/one,ROOT/two -c a.cu");
    assert_eq!((&*case.command, &*listing(&case)), ("/nowhere/nvcc -I one,two -c a.cu", "a.cu one/a.h two/b.h"));
}

#[test]
fn uploaded_bitcode_becomes_text() {
    let project = folder(&[("a.ll", "@a = global ptr @a")]);
    let bitcode = std::process::Command::new("llvm-as-19").args(["a.ll", "-o", "-"]).current_dir(&project).output();
    let upload = Case::from_upload("llc-19 -mtriple=nvptx64 a.bc", vec![("a.bc".into(), bitcode.unwrap().stdout)]);
    let (case, _) = narrow(upload.unwrap(), Options::default(), &Cancel::default(), &|_| {}).unwrap();
    assert_eq!(listing(&case), "a.ll");
    assert_eq!(case.command, "llvm-as-19 a.ll -o a.bc && llc-19 -mtriple=nvptx64 a.bc");
}

#[test]
fn an_uploaded_sysroot_is_not_reduced() {
    let files = ["a.c", "sdk/usr/include/a.h", "own/b.h"].map(|name| (name.into(), b"int a;".into()));
    let case = Case::from_upload("cc --sysroot sdk -isystem own -c a.c", files.into()).unwrap();
    assert_eq!(listing(&case), "a.c own/b.h (sdk/usr/include/a.h)");
}
