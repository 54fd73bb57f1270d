//! Archives, and the fields that say how the command runs among their files.

use std::fs;
use std::io::{Cursor, Write};

use bstr::ByteSlice;
use serde_json::json;
use zip::write::SimpleFileOptions;

use crate::harness::{CRASH_COMMAND, CRASH_SOURCE, accepted};
use crate::team::{Team, folder_with, shell, text};

fn zip_of(fill: impl FnOnce(&mut zip::ZipWriter<Cursor<Vec<u8>>>)) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(Cursor::default());
    fill(&mut writer);
    writer.finish().unwrap().into_inner()
}

/// The paths that the service keeps of an archive.
fn stored(team: &Team, archive: &[u8]) -> String {
    let reduction = team.upload(CRASH_COMMAND).part("archive", archive).send().expect(202).json();
    let listing =
        shell(team.download(&reduction, "original").path(), "find * -type f | LC_ALL=C sort | xargs -d '\\n'");
    String::from_utf8(listing).unwrap().trim().into()
}

#[test]
fn every_format_gives_the_same_files() {
    let team = Team::new();
    let names = [
        "crash.c",
        "my src/é.h",
        "my src/._é.h",
        ".DS_Store",
        "Icon\r",
        "__MACOSX/._crash.c",
        "a/.git/config",
        "a/.env",
    ];
    let folder = folder_with(&names.map(|name| (name, CRASH_SOURCE)));
    let plain = shell(folder.path(), "tar -c --format=pax .");
    let zip = |separator| {
        zip_of(|zip| {
            zip.add_directory("my src", SimpleFileOptions::default()).unwrap();
            for name in names {
                zip.start_file(name.replace('/', separator), SimpleFileOptions::default()).unwrap();
                zip.write_all(CRASH_SOURCE.as_bytes()).unwrap();
            }
        })
    };
    for archive in
        [zstd::encode_all(&plain[..], 1).unwrap(), shell(folder.path(), "tar -cz *"), plain, zip("/"), zip("\\")]
    {
        assert_eq!(stored(&team, &archive), "crash.c my src/é.h");
    }
}

#[test]
fn a_zip_from_windows_or_macos_does_not_say_how_its_names_are_encoded() {
    let team = Team::new();
    for (stand_in, name) in [("cafX.c", &b"caf\x82.c"[..]), ("cafXX.c", "café.c".as_bytes())] {
        let archive = zip_of(|zip| {
            zip.start_file(format!("src\\{stand_in}"), SimpleFileOptions::default()).unwrap();
            zip.write_all(CRASH_SOURCE.as_bytes()).unwrap();
        });
        assert_eq!(stored(&team, &archive.replace(stand_in, name)), "src/café.c");
    }
}

#[test]
fn links_inside_the_archive_become_copies() {
    let team = Team::new();
    let folder = folder_with(&[("v1/real.c", CRASH_SOURCE)]);
    let links = "ln -s latest/real.c crash.c && ln -s v1 latest && ln v1/real.c hard.c && tar -c .";
    assert_eq!(stored(&team, &shell(folder.path(), links)), "crash.c hard.c latest/real.c v1/real.c");
}

#[test]
fn a_link_to_nothing_in_the_archive_is_left_out() {
    let team = Team::new();
    let folder = folder_with(&[("crash.c", CRASH_SOURCE)]);
    let links = "ln -s \"$PWD/crash.c\" a.c && ln -s ../b.c b.c && ln -s nothing c.c && tar -c .";
    assert_eq!(stored(&team, &shell(folder.path(), links)), "crash.c");
    let archive = zip_of(|zip| {
        zip.add_symlink("a.c", "../crash.c", SimpleFileOptions::default()).unwrap();
        zip.start_file("crash.c", SimpleFileOptions::default()).unwrap();
        zip.write_all(CRASH_SOURCE.as_bytes()).unwrap();
    });
    assert_eq!(stored(&team, &archive), "crash.c");
}

#[test]
fn a_bad_archive_is_refused() {
    let team = Team::new();
    let packed = |line: &str| shell(folder_with(&[("in/crash.c", CRASH_SOURCE.repeat(40))]).path(), line);
    for (archive, cause) in [
        (packed("ln -s .. in/up && tar -c ."), "circle"),
        (packed("mkdir out && ln -s ../out in/a && ln -s ../in out/b && tar -c ."), "circle"),
        (packed("mkfifo pipe && tar -c ."), "not a plain file"),
        (packed("cd in && tar -cP ../in/crash.c"), "leaves its folder"),
        (packed("touch $'caf\\xe9.c' && tar -c ."), "not UTF-8"),
        (packed("tar -c in/crash.c | head -c 1000"), "cannot be read"),
        (packed("tar -cz . | head -c -6"), "cannot be read"),
        (packed("tar -cJ ."), "compressed with xz"),
        (CRASH_SOURCE.into(), "neither tar nor zip"),
        (packed("gzip -c in/crash.c"), "neither tar nor zip"),
    ] {
        team.upload(CRASH_COMMAND).part("archive", archive).send().expect_refusal(400, "bad_input", cause);
    }
    let bomb = zstd::encode_all(&packed("truncate -s 1T big.c && tar -c big.c | head -c 4096")[..], 1).unwrap();
    team.upload(CRASH_COMMAND).part("archive", bomb).send().expect_refusal(413, "too_large", "256 MiB");
    let many = packed("seq 10001 | xargs touch && tar -cz .");
    team.upload(CRASH_COMMAND).part("archive", many).send().expect_refusal(413, "too_large", "more files");
    assert!(team.items("/reductions").is_empty());
}

#[test]
fn the_folder_variables_and_files_to_reduce_reach_the_repro() {
    let team = Team::new();
    let header = "int stays;\n#define TRAP _Pragma(\"clang __debug parser_crash\")\n";
    let folder = folder_with(&[("my inc/trap.h", header)]);
    for command in ["clang-16 -c ../src/a.c", "true && clang-16 -c ../src/a.c"] {
        let upload = team.upload(command).part("archive", shell(folder.path(), "tar -cz ."));
        let upload = upload
            .file("src/a.c", "// pith:keep\n#include <trap.h>\n// pith:end\nint unneeded;\nTRAP\n")
            .field("reduce", "src/a.c");
        let upload = upload.field("workdir", "build").field("env", "CPATH=../my inc").field("env", "ODD='$(exit 1)");
        let done = team.reduce(upload);
        assert_eq!(done["report"]["workdir"], "build");
        let repro = team.download(&done, "repro");
        assert_eq!(fs::read_to_string(repro.path().join("files/my inc/trap.h")).unwrap(), header);
        shell(repro.path(), "./repro.sh && ./repro.sh --original && ! grep unneeded files/src/a.c");
    }
}

#[test]
fn options_reach_the_engine() {
    let team = Team::new();
    let linked = team.reduce(team.crash("int main(void) { return 0; }\n").field("valid_with", "gcc-12 crash.c"));
    shell(team.download(&linked, "repro").path(), "grep main files/crash.c");
    assert_eq!(team.reduce(team.crash("").field("time_limit", "0"))["report"]["ending"], "time_limit");
    let upload = team.upload("gcc-12 -c a.c").file("a.c", "#include <stddef.h>\nint a = sizeof(max_align_t) / 0;\n");
    let inlined = team.reduce(upload.field("match", "division by zero").field("self_contained", "true"));
    assert_eq!(inlined["options"]["self_contained"], json!(true));
    shell(team.download(&inlined, "repro").path(), "! grep include files/*");
}

#[test]
fn a_reference_runs_with_the_commands_folder_and_variables() {
    let team = Team::new();
    let source = "#include <a.h>\nint unneeded;\nint main() { return (char)VALUE < 0; }\n";
    let upload = team.upload("cd src && gcc-12 -funsigned-char a.c && ./a.out").file("src/a.c", source);
    let upload = upload.file("inc/a.h", "#define VALUE 200\n").field("env", "CPATH=../inc");
    let done = team.reduce(upload.field("reference", "cd src && gcc-12 -fsigned-char a.c && ./a.out"));
    assert_eq!(done["report"]["comparison"]["expected"]["status"], 1, "{done}");
    shell(team.download(&done, "repro").path(), "./repro.sh && ! grep -r unneeded files");
}

#[test]
fn retries_with_one_key_make_one_reduction() {
    let team = Team::new();
    let send = |more| team.crash(more).header("Idempotency-Key: job 7").send();
    let answers = std::thread::scope(|scope| [(); 4].map(|()| scope.spawn(|| send(""))).map(|it| it.join().unwrap()));
    let only = team.items("/reductions");
    assert_eq!(only.len(), 1);
    assert!(answers.iter().all(|answer| answer.json()["id"] == only[0]["id"]));
    assert_eq!(answers.iter().filter(|answer| answer.status == 202).count(), 1);
    send("int other;").expect_refusal(409, "key_reused", "another input");
    assert!(!accepted(team.crash("")).ends_with(text(&only[0]["id"])));
}

#[test]
fn a_quote_in_a_file_name_comes_back_as_one() {
    let team = Team::new();
    let upload = team.crash("").form_from(r#"file=@{};filename="a\"b 5%.h""#, b"int a;");
    shell(team.download(&upload.send().expect(202).json(), "original").path(), r#"test -f 'a"b 5%.h'"#);
}

#[test]
fn a_name_from_macos_gets_the_spelling_that_the_command_uses() {
    let team = Team::new();
    let archive = shell(folder_with(&[("e\u{301}.c", CRASH_SOURCE)]).path(), "tar -c .");
    for name in ["\u{e9}.c", "e\u{301}.c"] {
        let done = team.reduce(team.upload(&format!("clang-16 -c {name}")).part("archive", &archive));
        assert_eq!(done["report"]["files"], json!([name]));
    }
}

#[test]
fn a_file_that_is_not_found_is_answered_with_what_arrived() {
    let team = Team::new();
    let archive = shell(folder_with(&[("home/top/src/a.c", CRASH_SOURCE)]).path(), "tar -c .");
    let url = accepted(team.upload("clang-16 -c src/a.c").part("archive", archive));
    let failed = team.get(&format!("{url}?wait=500"));
    assert!(text(&failed["error"]["remedy"]).contains(r#"holds "home/top/src/a.c"; its `workdir`"#), "{failed:#}");
    team.crash("").field("workdir", "/build").send().expect_refusal(400, "bad_input", "`workdir`");
}

#[test]
fn a_file_takes_the_place_of_an_archives() {
    let team = Team::new();
    let folder = folder_with(&[("crash.c", "int fine;"), ("crash.h", CRASH_SOURCE)]);
    let upload = team.upload(CRASH_COMMAND).part("archive", shell(folder.path(), "tar -c ."));
    team.reduce(upload.file("crash.c", "#include \"crash.h\"\n"));
}

#[test]
fn a_missing_header_comes_with_its_projects_archive_or_is_told_its_place() {
    let team = Team::new();
    let (source, command) = ("#include <lib/crash.h>\n", "clang-16 -Iinclude -c src/a.c");
    let folder = folder_with(&[("top/src/a.c", source), ("top/real/crash.h", CRASH_SOURCE)]);
    let archive = shell(folder.path(), "mkdir top/include && ln -s ../real top/include/lib && tar -c top");
    let upload = |command, source| team.upload(command).file("src/a.c", source).field("time_limit", "0");
    team.reduce(upload(command, source).part("archive", &archive));
    team.reduce(upload("clang-16 -Itop/include -c src/a.c", source).part("archive", &archive));

    let of_another_project = upload(command, "int a;\n#include <lib/crash.h>\n").part("archive", &archive);
    for misplaced in [of_another_project, upload(command, source).file("crash.h", CRASH_SOURCE)] {
        let failed = team.get(&format!("{}?wait=500", accepted(misplaced)));
        assert!(text(&failed["error"]["remedy"]).contains("looks for it at include/lib/crash.h."), "{failed:#}");
    }
}
