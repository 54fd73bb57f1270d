//! The upgrade of a database of release fa03885. `earlier_release.sql.gz` is its `pg_dump`, without `worker_tools`,
//! taken while that release was at work. Each file that a guest must not read holds "hunter2".

use std::fs;

use serde_json::json;

use crate::fleet::{Fleet, database_url};
use crate::guests::Guest;
use crate::harness::{CRASH_COMMAND, CRASH_SOURCE, Server, accepted, serve};
use crate::team::{folder_with, shell};

/// `cat named.rsp && clang-16 -fsyntax-only 'src/my a.c'`, whose repro has a README.md that a comment spoke of.
const FOLDER: &str = "/api/v1/reductions/01MBTH2DNY06ZTM03GCNQ8VKXX";
const FOLDER_KEY: &str = "9ae032bbaa54b886c2bfd1f85c9104bbe0ecb1629b57a013";
/// The same files under `up/`. Its command enters `src`, and names `../src/trap.h` and one of two `config.h`.
const FAILED: &str = "/api/v1/reductions/01MBTH2J71D0S22X40DT1RY3MK";
/// The small crash, sent with the idempotency key "once".
const SMALL: &str = "/api/v1/reductions/01MBTH2JKCR1PJVT4K114BCE8Y";
const RUNNING: &str = "/api/v1/reductions/01MBTH2PFTCM5CR6PW2255SQCB";
const QUEUED: &str = "/api/v1/reductions/01MBTH2PJW7YPVSKRS5V1XA1F3";

#[test]
fn stored_reductions_open_whole_and_guests_see_only_what_is_evident() {
    let postgres = Fleet::new();
    postgres.sql("CREATE DATABASE earlier");
    let database = database_url(postgres.data.path()).replace("/postgres?", "/earlier?");
    let folder = folder_with(&[("dump.gz", include_bytes!("earlier_release.sql.gz"))]);
    let silence = "UPDATE apalis.workers SET last_seen = now() - interval '1 hour';";
    shell(
        folder.path(),
        &format!("{{ zcat dump.gz; echo \"{silence}\"; }} | psql -Xq -v ON_ERROR_STOP=1 '{database}'"),
    );
    let server = Server::start(serve(folder.path()).env("DATABASE_URL", &database));

    let (repro, original) = ["repro", "original"].map(|it| server.download(&format!("{FOLDER}/{it}.tar.gz"))).into();
    shell(repro.path(), "./repro.sh && grep hunter2 files/README.md");
    assert!(fs::exists(original.path().join("notes.txt")).unwrap());
    assert!(server.request(&format!("{FOLDER}/report.md")).send().text().contains("hunter2"));

    server.anonymous(&format!("{FOLDER}?share={FOLDER_KEY}")).send().expect(200);
    let guest = Guest::of(&server, FOLDER);
    assert_eq!(guest.files(), &json!(["named.rsp", "src/my a.c"]));
    guest.never_reads(&["hunter2", "deploy.sh", "gone_header"]);
    for part in ["/repro.tar.gz", "/diff", "/report.md", "/best"] {
        assert!(guest.read("url", part).contains("parser_crash"), "{part}");
    }
    assert!(guest.read("page", "").contains("does not open 1 file of this repro"));
    let guest = Guest::of(&server, FAILED);
    assert_eq!(guest.files(), &json!(["up/src/trap.h"]));
    guest.never_reads(&["hunter2", "notes.txt"]);
    assert!(Guest::of(&server, SMALL).read("url", "/test").contains("parser_crash"));

    let small = || server.upload(CRASH_COMMAND).file("crash.c", CRASH_SOURCE);
    assert_eq!(small().header("Idempotency-Key: once").send().expect(200).json()["url"], SMALL);
    let anew = server.result(&accepted(small()));
    assert_eq!((&anew["crash_id"], &anew["same_as"]), (&server.show(SMALL)["crash_id"], &json!(null)));
    for unfinished in [RUNNING, QUEUED] {
        server.result(unfinished);
    }
}
