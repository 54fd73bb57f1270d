//! Storing toolchain bundles.

use sha2::{Digest, Sha256};

use crate::client::Response;
use crate::team::{Team, url};

/// A zstd stream that does not shrink, and its digest. The service does not look further into it.
pub fn bundle_of(bytes: usize) -> (Vec<u8>, String) {
    let mut noise = vec![0; bytes];
    getrandom::fill(&mut noise).unwrap();
    let packed = zstd::encode_all(&noise[..], 1).unwrap();
    let digest = hex::encode(Sha256::digest(&packed));
    (packed, digest)
}

pub fn put(team: &Team, digest: &str, bytes: &[u8]) -> Response {
    team.request(&format!("/bundles/{digest}")).put(bytes).send()
}

fn has(team: &Team, digest: &str) -> bool {
    team.request(&format!("/bundles/{digest}")).option("--head", "--silent").send().status == 200
}

#[test]
fn a_bundle_is_stored_once_in_chunks_for_its_project_alone() {
    let (team, other) = (Team::new(), Team::new());
    let (bytes, digest) = bundle_of(9 << 20);
    assert!(!has(&team, &digest));
    let twice = std::thread::scope(|scope| {
        [(); 2].map(|()| scope.spawn(|| put(&team, &digest, &bytes).status)).map(|it| it.join().unwrap())
    });
    assert!(twice == [200, 201] || twice == [201, 200], "{twice:?}");
    team.request(&format!("/bundles/{digest}")).header("Expect:").put(&bytes).send().expect(200);
    assert!(has(&team, &digest));
    assert_eq!(team.items("/bundles")[0]["size"], bytes.len());
    let chunks = team.sql(&format!(
        "SELECT count(*) > 1, encode(sha256(string_agg(bytes, '' ORDER BY number)), 'hex') FROM bundle_chunks
         JOIN bundles b ON b.id = bundle_id JOIN projects p ON p.id = project_id WHERE name = '{}'",
        team.name
    ));
    assert_eq!(chunks, format!("t|{digest}"));

    assert!(!has(&other, &digest) && other.items("/bundles").is_empty());
    other.crash("").field("bundle", &digest).send().expect_refusal(400, "unknown_bundle", "no such");
    put(&other, &digest, &bytes).expect(201);
}

#[test]
fn a_wrong_body_leaves_nothing() {
    let team = Team::new();
    let (bytes, digest) = bundle_of(1000);
    put(&team, &digest, &bytes[..900]).expect_refusal(400, "wrong_digest", "SHA-256");
    put(&team, &digest, b"").expect_refusal(400, "bad_input", "tar.zst");
    put(&team, "latest", &bytes).expect_refusal(400, "bad_input", "digest");
    let huge = team.request(&format!("/bundles/{digest}")).header("Content-Length: 20000000000").put(&bytes);
    huge.send().expect_refusal(413, "too_large", "16 GiB");
    let rows =
        format!("SELECT count(*) FROM bundles JOIN projects p ON p.id = project_id WHERE name = '{}'", team.name);
    assert_eq!(team.sql(&rows), "0");
}

#[test]
fn a_bundle_goes_when_nothing_needs_it() {
    let team = Team::new();
    let [used, waiting, forgotten] = [(); 3].map(|()| {
        let (bytes, digest) = bundle_of(100);
        put(&team, &digest, &bytes).expect(201);
        digest
    });
    let [first, second] = ["", " "].map(|more| team.crash(more).field("bundle", &used).send().expect(202).json());
    team.request(&format!("/bundles/{used}")).method("DELETE").send().expect_refusal(409, "in_use", "reduction");
    team.sql(&format!("UPDATE bundles SET wanted_at = now() - interval '25 hours' WHERE digest = '{forgotten}'"));
    let digests = || Vec::from_iter(team.items("/bundles").iter().map(|bundle| bundle["digest"].clone()));
    team.delete(url(&first));
    assert_eq!(digests(), [&*waiting, &used]);
    team.delete(url(&second));
    assert_eq!(digests(), [&*waiting]);
    team.delete(&format!("/bundles/{waiting}"));
    assert!(digests().is_empty());
}
