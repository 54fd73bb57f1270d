//! From an upload to a download that reproduces.

use std::fs;
use std::process::Command;

use serde_json::Value;

use crate::fleet::new_source;
use crate::harness::{CRASH_COMMAND, CRASH_SOURCE, Service, accepted, benchmark_case};

fn reduces(case: &str, file: &str, compiler: &str, message: &str) {
    let service = Service::shared();
    let (command, path) = benchmark_case(case, file);
    let source = fs::read(&path).unwrap();
    let url = service.submit(&command, file, &source);

    let result = service.result(&url);
    let title = result["signature"]["title"].as_str().unwrap();
    assert!(title.contains(message), "{title}");
    assert!(result["toolchain"].as_str().unwrap().contains(compiler));
    let tokens = |size: &str| result[size]["tokens"].as_u64().unwrap();
    assert!(tokens("reduced") * 5 < tokens("original"), "{result:#}");
    assert_ne!(result["report"]["shortcuts"], serde_json::json!([]));

    let repro = service.download(&format!("{url}/repro.tar.gz"));
    let mut script = Command::new(repro.path().join("repro.sh"));
    let run = script.current_dir("/").output().unwrap();
    assert!(run.status.success(), "{run:?}");
    let report = fs::read(repro.path().join("report.json")).unwrap();
    let report: Value = serde_json::from_slice(&report).unwrap();
    assert_eq!(report["runs"], result["report"]["runs"]);

    let original = service.download(&format!("{url}/original.tar.gz"));
    assert_eq!(fs::read(original.path().join(file)).unwrap(), source);
    let diff = service.request(&format!("{url}/diff")).send().expect(200);
    fs::write(original.path().join("diff"), diff.body).unwrap();
    let mut patch = Command::new("patch");
    patch.args(["-sp1", "-idiff"]).current_dir(&original);
    assert!(patch.status().unwrap().success());
    assert_eq!(fs::read(original.path().join(file)).unwrap(), fs::read(repro.path().join("files").join(file)).unwrap());

    let log = service.request(&format!("{url}/log")).send().expect(200);
    assert!(log.text().contains(message));
}

#[test]
fn a_clang_crash_is_reduced() {
    reduces("hip-ntt", "ntt.hip", "clang", "unsupported libcall");
}

#[test]
fn a_gcc_crash_is_reduced() {
    reduces("c-omp-rdf", "rdf.c", "gcc", "lower_rec_input_clauses");
}

#[test]
fn an_upload_is_answered_with_where_to_look() {
    let service = Service::shared();
    let upload = service.upload(CRASH_COMMAND).file("crash.c", new_source());
    let response = upload.send().expect(202);
    let answer = response.json();
    let url = format!("/api/v1/reductions/{}", answer["id"].as_str().unwrap());
    assert_eq!(answer["state"], "queued");
    assert_eq!(answer["url"], url);
    assert_eq!(response.header("location"), Some(&*url));
    assert_eq!(service.result(&url)["command"], CRASH_COMMAND);
}

#[test]
fn files_keep_their_folders_names_and_bytes() {
    let service = Service::shared();
    let latin1 = b"\xef\xbb\xbf// caf\xe9\r\n#include <trap.h>\r\nint unneeded;";
    let upload = service.upload("clang-16 -fsyntax-only \\\r\n -Iinc 'my src/é.c'\r\n");
    let upload = upload.file("my src/é.c", latin1);
    let url = accepted(upload.file("inc/trap.h", CRASH_SOURCE));
    service.result(&url);

    let original = service.download(&format!("{url}/original.tar.gz"));
    assert_eq!(fs::read(original.path().join("my src/é.c")).unwrap(), latin1);
    let repro = service.download(&format!("{url}/repro.tar.gz"));
    let run = Command::new(repro.path().join("repro.sh")).output().unwrap();
    assert!(run.status.success(), "{run:?}");
}

#[test]
fn a_command_may_keep_the_senders_absolute_paths() {
    let service = Service::shared();
    let command = "cd /home/me/app/build && clang-16 -c /home/me/app/src/crash.c -o obj/crash.o";
    let url = service.submit(command, "src/crash.c", CRASH_SOURCE);
    let result = service.result(&url);
    assert_eq!(result["command"], command);
    assert_eq!(result["report"]["workdir"], "build");
    let original = service.download(&format!("{url}/original.tar.gz"));
    assert_eq!(fs::read_dir(&original).unwrap().count(), 1);
}

#[test]
fn optional_fields_say_what_the_crash_is() {
    let service = Service::shared();
    let source =
        "int f(int n) { return 1 << n; }\nint g(int n) { return n + n; }\nint main(void) { f(40); g(2000000000); }\n";
    let upload = || service.upload("gcc-12 -fsanitize=undefined a.c && ./a.out").file("a.c", source);
    upload().field("hang", "soon").send().expect_refusal(400, "bad_input", "`hang`");
    upload().field("hang", "1").field("test", "true").send().expect_refusal(400, "bad_input", "each say");
    let answer = upload().field("crash", "2").field("match", "").send().expect(202).json();
    let result = service.result(answer["url"].as_str().unwrap());
    assert!(result["signature"]["title"].as_str().unwrap().contains("signed integer overflow"), "{result:#}");
}

#[test]
fn a_lit_test_is_its_own_command_and_gets_a_second_repro() {
    let test = "// RUN: mlir-opt-16 %s -convert-linalg-to-affine-loops \\
// RUN: -affine-super-vectorize=virtual-vector-size=8 | FileCheck %s
func.func @copy(%m: memref<8xcomplex<f32>>) {
  linalg.copy ins(%m : memref<8xcomplex<f32>>) outs(%m : memref<8xcomplex<f32>>)
  return
}";
    let service = Service::shared();
    let url = service.submit("copy.mlir", "copy.mlir", test);
    service.result(&url);
    let repro = service.download(&format!("{url}/repro.tar.gz"));
    assert!(fs::read_to_string(repro.path().join("isolated/files/copy.mlir")).unwrap().contains("affine.for"));
    assert!(Command::new(repro.path().join("isolated/repro.sh")).output().unwrap().status.success());
}

#[test]
fn clangs_crash_pair_is_enough() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.c"), "int unneeded;\n#pragma clang __debug parser_crash\n").unwrap();
    let arguments = ["-c", "a.c", "-fcrash-diagnostics-dir=crash"];
    assert!(!Command::new("clang-16").args(arguments).current_dir(&folder).output().unwrap().status.success());
    let mut pair: Vec<_> = fs::read_dir(folder.path().join("crash")).unwrap().map(Result::unwrap).collect();
    pair.sort_by_key(fs::DirEntry::file_name);
    let name = |file: &fs::DirEntry| file.file_name().into_string().unwrap();

    let service = Service::shared();
    let upload = service.upload(&name(&pair[1]));
    let url =
        accepted(pair.iter().fold(upload, |upload, file| upload.file(&name(file), fs::read(file.path()).unwrap())));
    assert!(service.result(&url)["report"]["command"].as_str().unwrap().contains("-cc1"));
}
