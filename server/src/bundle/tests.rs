use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use tar::EntryType;
use tempfile::TempDir;

use super::*;

fn packed(name: &str, program: &Path) -> Vec<u8> {
    let mut bytes = Vec::new();
    collect(&[(name.into(), program.into())].into(), &[], &[]).unwrap().pack(&mut bytes).unwrap();
    bytes
}

/// What `line` prints with the bundle unpacked in a new folder, which reads as `BUNDLE`.
fn output_with(bundle: &[u8], line: &str) -> String {
    let folder = TempDir::new().unwrap();
    unpack(bundle, folder.path(), u64::MAX).unwrap();
    let mut bash = Command::new("bash");
    bash.args(["-c", &format!("exec 2>&1; {line}")]).env_clear().current_dir(&folder);
    bash.env("PATH", format!("{}/bin:/usr/bin", folder.path().display()));
    let output = bash.envs(Manifest::read(folder.path()).unwrap().environment(folder.path())).output().unwrap();
    let text = String::from_utf8_lossy(&output.stdout).replace(folder.path().to_str().unwrap(), "BUNDLE");
    assert!(output.status.success(), "{text}");
    text
}

#[test]
fn a_program_runs_without_its_build_folder_and_packs_the_same_after_a_touch() {
    let build = TempDir::new().unwrap();
    let run = |line| assert!(Command::new("bash").args(["-ec", line]).current_dir(&build).status().unwrap().success());
    run(r#"deep="$PWD/my libs/$(printf %0120d 0)"; mkdir -p "$deep"
           echo 'const char *word() { return "hello"; }' | gcc-12 -xc - -shared -fPIC -o "$deep/libw.so.1.0"
           ln -s libw.so.1.0 "$deep/libw.so"
           echo 'int puts(); char *word(); int main() { puts(word()); }' | gcc-12 -xc - -L"$deep" -lw -Wl,-rpath,"$deep" -o tool"#);
    let tool = build.path().join("tool");
    let stamp = || collect(&[("tool".into(), tool.clone())].into(), &[], &[]).unwrap().stamp().unwrap();
    let (bundle, first_stamp) = (packed("tool", &tool), stamp());
    assert_eq!(stamp(), first_stamp);
    run("cp tool new; touch -d 2001-01-01 new; mv new tool");
    assert!(packed("tool", &tool) == bundle);
    assert_ne!(stamp(), first_stamp);
    drop(build);
    assert_eq!(output_with(&bundle, "tool"), "hello\n");
}

#[test]
fn a_script_finds_its_neighbours_but_hidden_files_stay_behind() {
    let sdk = TempDir::with_prefix("an sdk").unwrap();
    let tool = sdk.path().join("tool");
    fs::write(&tool, "#!/bin/sh\nls -A \"$(dirname \"$0\")\"\n").unwrap();
    fs::set_permissions(&tool, std::os::unix::fs::PermissionsExt::from_mode(0o755)).unwrap();
    for name in ["data", ".env"] {
        fs::write(sdk.path().join(name), "").unwrap();
    }
    let mut bundle = Vec::new();
    collect(&[("tool".into(), tool)].into(), &[sdk.path().into()], &[]).unwrap().pack(&mut bundle).unwrap();
    assert_eq!(output_with(&bundle, "tool"), "data\ntool\n");
}

#[test]
fn compilers_use_their_bundled_parts() {
    for (name, parts) in [("g++-12", &["cc1plus", "/vector", "/stddef.h"][..]), ("clang++-14", &["/stddef.h"])] {
        let bundle = packed(name, &find_program(name, Path::new("/")).unwrap());
        let source = r"printf '#include <stddef.h>\n#include <vector>\n'";
        let output = output_with(&bundle, &format!("{source} | {name} -v -H -xc++ -c - -o a.o"));
        for part in parts {
            let line = output.lines().find(|line| line.contains(part)).unwrap();
            assert!(line.contains("BUNDLE/root/"), "{name} takes {part} from elsewhere: {line}");
        }
    }
}

#[test]
fn python_imports_from_the_bundle_with_its_bytecode() {
    let python = PathBuf::from(concat!(env!("CARGO_MANIFEST_DIR"), "/../target/frameworks/bin/python"));
    let line = "python -v -c 'import ssl, colorama, sys; print(\"PATH\", *sys.path)'";
    let output = output_with(&packed("python", &python), line);
    let search_path = output.lines().find_map(|line| line.strip_prefix("PATH ")).unwrap();
    assert!(search_path.split_whitespace().all(|folder| folder.starts_with("BUNDLE/root/")), "{search_path}");
    assert!(
        output.lines().any(|line| line.contains("code object from 'BUNDLE") && line.contains("colorama/__pycache__"))
    );
}

#[test]
fn nothing_is_unpacked_outside_the_folder_or_past_the_limit() {
    use EntryType::{Fifo, GNULongName, Link, Regular, Symlink};
    let large = "x".repeat(2 << 20);
    type Entries<'a> = &'a [(EntryType, &'a str, &'a str)];
    let cases: [(Entries<'_>, &str); 11] = [
        (&[(Regular, "../escaped", "")], "leaves its folder"),
        (&[(Symlink, "a", "/")], "leaves its folder"),
        (&[(Symlink, "a/b", "../..")], "leaves its folder"),
        (&[(Symlink, "a/b", ".."), (Symlink, "c", "a/b/..")], "leaves its folder"),
        (&[(Symlink, "a/b", ".."), (Symlink, "a/b/c", "../..")], "cannot unpack"),
        (&[(Link, "a", "../escaped")], "no file, folder or symbolic link"),
        (&[(Fifo, "a", "")], "no file, folder or symbolic link"),
        (&[(Regular, "a", &large)], "more than 1 MiB"),
        (&[(GNULongName, "a", &large)], "a path of more than"),
        (&[(Regular, "a", "")], "no manifest"),
        (&[(Regular, MANIFEST, r#"{"architecture": "", "libraries": ["a:/tmp"]}"#)], "cannot be searched"),
    ];
    for (entries, complaint) in cases {
        let mut archive = tar::Builder::new(Vec::new());
        for &(kind, path, text) in entries {
            let (target, content) = if matches!(kind, Symlink | Link) { (text, "") } else { ("", text) };
            let mut header = file_header(content.len() as u64, false);
            header.set_entry_type(kind);
            header.as_old_mut().name[..path.len()].copy_from_slice(path.as_bytes());
            header.set_link_name_literal(target).unwrap();
            header.set_cksum();
            archive.append(&header, content.as_bytes()).unwrap();
        }
        let bundle = zstd::encode_all(&archive.into_inner().unwrap()[..], 1).unwrap();
        let around = TempDir::new().unwrap();
        let folder = TempDir::new_in(&around).unwrap();
        let error = unpack(&bundle[..], folder.path(), 1 << 20).unwrap_err();
        assert!(error.to_string().contains(complaint), "{complaint}: {error:#}");
        assert_eq!(fs::read_dir(&around).unwrap().count(), 1);
    }
}
