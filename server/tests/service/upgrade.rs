//! Crashes that release fa03885 stored, whose keys were made by another recipe.

use std::fs;
use std::path::Path;

use rustix::process::Signal;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::harness::{Server, data_folder, eventually, serve, sql};
use crate::team::{folder_with, shell, text};

/// The words in each crash's notes, its state, and a command and source that show it again.
const CRASHES: [(&str, &str, &str, &str); 4] = [
    ("parser", "ignored", "clang-16 -fsyntax-only a.c", "int more;\n#pragma clang __debug parser_crash\n"),
    ("fatal", "fixed", "clang-16 -fsyntax-only a.c", "#pragma clang __debug llvm_fatal_error\n"),
    ("fold", "open", "gcc-12 a.c -o tool && ./tool", "int fold(int *q) { return *q; }\nint main() { return fold(0); }"),
    // That release took the streamed shape for a part of the condition.
    (
        "check",
        "ignored",
        "cat a.c && false",
        "F0202 11:00:00.000000 9 shape.cc:85] Check failed: is_tuple Got f32[7]\n",
    ),
];

/// Leaves only the job queue, which the first migrations refer to.
const EMPTY: &str = "DROP EXTENSION pg_trgm CASCADE; DO $$ DECLARE statement text; BEGIN FOR statement IN
    SELECT format('DROP TABLE IF EXISTS %I CASCADE', tablename) FROM pg_tables
    WHERE schemaname = 'public' AND tablename <> '_sqlx_migrations'
    UNION ALL SELECT format('DROP ROUTINE IF EXISTS %s CASCADE', oid::regprocedure) FROM pg_proc
    WHERE pronamespace = 'public'::regnamespace AND oid NOT IN (SELECT objid FROM pg_depend WHERE deptype = 'e')
    LOOP EXECUTE statement; END LOOP; END $$; DELETE FROM _sqlx_migrations";

fn old_database() -> TempDir {
    let data = data_folder();
    let mut server = Server::start(serve(data.path()).arg("--workers=0"));
    sql(data.path(), EMPTY);
    let migrations = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../migrations")).unwrap();
    let mut migrations: Vec<_> = migrations.map(|entry| entry.unwrap().path()).collect();
    migrations.sort();
    for path in &migrations[..4] {
        sql(data.path(), &fs::read_to_string(path).unwrap());
    }
    // Crashes and reductions refer to each other, so their rows go in with the checks off.
    sql(data.path(), &format!("SET session_replication_role = replica; {}", include_str!("upgrade.sql")));
    assert!(server.end(Signal::TERM));
    data
}

#[test]
fn a_stored_crash_keeps_its_triage_and_later_occurrences_join_it() {
    let data = old_database();
    let server = Server::start(&mut serve(data.path()));
    let crashes = |query: &str| server.show(&format!("/api/v1/crashes?{query}"))["items"].as_array().unwrap().clone();
    let stored = crashes("");
    let stored_as = |word: &str| stored.iter().find(|crash| text(&crash["notes"]).ends_with(word)).unwrap();

    // Today's key of a log finds a crash that has not occurred since.
    let folder = folder_with(&[("a.c", CRASHES[3].3)]);
    let printed = String::from_utf8(shell(folder.path(), "\"$PITH\" signature a.c")).unwrap();
    eventually("the repros are read again", || {
        sql(data.path(), "SELECT count(DISTINCT crash_id) FROM crash_keys") == "3"
    });
    assert_eq!(crashes(&format!("key={}", printed.split(' ').next().unwrap())), [stored_as("check").clone()]);

    for (word, state, command, source) in CRASHES {
        let before = stored_as(word);
        assert_eq!(before["state"], state);
        assert_eq!(server.result(&server.submit(command, "a.c", source))["crash_id"], before["id"], "{word}");
        let [after] = &crashes(&format!("key={}", text(&before["key"])))[..] else { panic!("{word}") };
        assert_eq!((&after["link"], &after["count"]), (&json!(format!("https://bugs.example/{word}")), &json!(2)));
        assert_eq!(after["notes"], before["notes"]);
        assert_eq!(after["state"], if state == "fixed" { "open" } else { state });
    }
    assert_eq!(crashes("").len(), CRASHES.len());

    // An older client's result has no facts. It joins a crash that is filed under a new key too.
    let publish = |report: &str| -> Value {
        let archive = shell(folder.path(), "tar -c a.c");
        let request = server.request("/api/v1/reductions/published").part("report", report);
        request.part("archive", &archive).part("result", &archive).send().expect(201).json()
    };
    let report = sql(data.path(), "SELECT report FROM reductions WHERE command LIKE '%parser.c'");
    assert_eq!(publish(&report)["crash_id"], stored_as("parser")["id"]);
    let new = server.result(&server.submit("cat a.c && false", "a.c", "LLVM ERROR: out of registers\n"));
    let query = format!("SELECT report #- '{{signature,facts}}' FROM reductions WHERE id = '{}'", text(&new["id"]));
    assert_eq!(publish(&sql(data.path(), &query))["crash_id"], new["crash_id"]);
}
