//! Toolchain bundles on a worker.

use std::fs;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::PathBuf;

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::client::expect_error;
use crate::fleet::{Fleet, join, new_source};
use crate::harness::{TOKEN, accepted, eventually};
use crate::queue::REDUCTIONS;

/// Has the program `own-clang`, and a file of `size` bytes that starts with `secret`.
pub fn pack(secret: &str, size: usize) -> Vec<u8> {
    let manifest = json!({ "architecture": std::env::consts::ARCH, "libraries": ["root/lib"] }).to_string();
    let program = "#!/bin/sh\ntest -e \"$LD_LIBRARY_PATH/secret\" && exec clang-16 \"$@\"\n";
    let padded = format!("{secret}\n{}", " ".repeat(size));
    let mut archive = tar::Builder::new(Vec::new());
    for (path, text) in [("manifest.json", &manifest[..]), ("bin/own-clang", program), ("root/lib/secret", &padded)] {
        let mut header = tar::Header::new_gnu();
        header.set_size(text.len() as u64);
        header.set_mode(0o755);
        archive.append_data(&mut header, path, text.as_bytes()).unwrap();
    }
    zstd::encode_all(&archive.into_inner().unwrap()[..], 0).unwrap()
}

pub fn put(fleet: &Fleet, token: &str, bundle: &[u8]) -> String {
    let (digest, file) = (hex::encode(Sha256::digest(bundle)), tempfile::NamedTempFile::new().unwrap());
    fs::write(&file, bundle).unwrap();
    let request = fleet.with_token(token, &format!("/api/v1/bundles/{digest}"));
    request.option("--upload-file", file.path().to_str().unwrap()).send().expect(201);
    digest
}

fn outcome(fleet: &Fleet, token: &str, digest: &str, command: &str) -> Value {
    let upload = fleet.with_token(token, REDUCTIONS).field("bundle", digest).field("command", command);
    let url = accepted(upload.file("a.c", new_source()));
    fleet.with_token(token, &format!("{url}?wait=500")).send().json()
}

pub fn reduce(fleet: &Fleet, token: &str, digest: &str) -> Value {
    outcome(fleet, token, digest, "own-clang -fsyntax-only a.c")
}

/// Each cached bundle's secret file.
fn cached(fleet: &Fleet) -> Vec<PathBuf> {
    let entries = fs::read_dir(fleet.data.path().join("cache")).unwrap().flatten();
    entries.map(|entry| entry.path().join("tools/root/lib/secret")).filter(|secret| secret.exists()).collect()
}

fn a_bundle_is_fetched_once_and_seen_only_by_its_project(sandbox: &str) {
    let fleet = Fleet::new();
    // Open to all, so that it is the sandbox that hides it.
    let cache = fleet.data.path().join("cache");
    fs::create_dir(&cache).unwrap();
    for folder in [fleet.data.path(), &cache] {
        fs::set_permissions(folder, fs::Permissions::from_mode(0o755)).unwrap();
    }
    let _worker = join(fleet.worker(&[]).env("PITH_SANDBOX", sandbox));
    let digest = put(&fleet, TOKEN, &pack("first project", 0));
    let result = reduce(&fleet, TOKEN, &digest);
    assert_eq!(result["state"], "done", "{result:#}");
    let [secret] = &cached(&fleet)[..] else { panic!("not one entry") };
    let written = || secret.metadata().map(|file| (file.ctime(), file.ctime_nsec())).unwrap();
    let first_written = written();

    let look = format!(
        "cat {0}; echo >> {0}; chmod 0 {0}; ls {1}; gcc-12 -Dnumber=@ -Dunneeded=@ -c a.c",
        secret.display(),
        cache.display()
    );
    let seen = |token, digest| outcome(&fleet, token, digest, &look)["error"]["output"].as_str().unwrap().to_owned();
    assert!(seen(TOKEN, &digest).contains("first project"));
    assert_eq!(written(), first_written);
    let other = fleet.project(&json!({ "name": "other" }));
    let others = put(&fleet, &other, &pack("second project", 0));
    let seen = seen(&other, &others);
    assert!(seen.contains("cat: ") && !seen.contains("first project") && !seen.contains("salt"), "{seen}");
}

#[test]
fn under_bubblewrap() {
    a_bundle_is_fetched_once_and_seen_only_by_its_project("bubblewrap");
}

#[test]
fn under_landlock() {
    a_bundle_is_fetched_once_and_seen_only_by_its_project("landlock");
}

#[test]
fn the_cache_keeps_to_its_size_and_drops_what_was_deleted() {
    let fleet = Fleet::new();
    let _worker = fleet.hire(&["--cache-size=1"]);
    // An upload that is still arriving has no digest yet.
    fleet.sql("INSERT INTO bundles (project_id) SELECT id FROM projects");
    let run = |bundle: &[u8]| reduce(&fleet, TOKEN, &put(&fleet, TOKEN, bundle));
    expect_error(&run(&pack("huge", 2 << 20)), "bad_bundle", "more than 1 MiB");
    expect_error(&run(&zstd::encode_all(&b"no archive"[..], 0).unwrap()), "bad_bundle", "not a whole");

    let [_, newer] = ["older", "newer"].map(|secret| run(&pack(secret, 700 << 10)));
    assert_eq!(newer["state"], "done", "{newer:#}");
    let secrets = || Vec::from_iter(cached(&fleet).iter().flat_map(fs::read_to_string).map(|it| it.trim().to_owned()));
    eventually("one is left", || secrets() == ["newer"]);
    fleet.request(newer["url"].as_str().unwrap()).method("DELETE").send().expect(204);
    eventually("it goes with its reduction", || secrets().is_empty());
}
