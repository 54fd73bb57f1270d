//! Results that a client reports, the summary for CI, and the API's description.

use std::fs;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::client::Request;
use crate::harness::{CRASH_COMMAND, CRASH_SOURCE};
use crate::team::{Team, crash_url, folder_with, shell, text, url};

/// A folder in which `pith reduce` has run, and its report.
fn reduced_here() -> (TempDir, Value) {
    let folder = folder_with(&[("crash.c", CRASH_SOURCE)]);
    let report = shell(folder.path(), &format!("\"$PITH\" reduce -- {CRASH_COMMAND} >&2 && cat pith-out/report.json"));
    (folder, serde_json::from_slice(&report).unwrap())
}

fn publish(team: &Team, folder: &TempDir, report: &Value) -> Request {
    let request =
        team.request("/reductions/published").part("report", report.to_string()).field("output", "Stack dump");
    let request = request.part("archive", shell(folder.path(), "tar -cz crash.c"));
    request.part("result", shell(folder.path(), "tar -cC pith-out/files ."))
}

#[test]
fn a_published_result_is_marked_grouped_and_never_reused() {
    let team = Team::new();
    let (folder, report) = reduced_here();
    let send = || publish(&team, &folder, &report).header("Idempotency-Key: 1").send();
    let published = send().expect(201).json();
    assert_eq!(send().expect(200).json()["id"], published["id"]);
    assert_eq!((&published["state"], &published["reported_by_client"]), (&json!("done"), &json!(true)));
    assert_eq!(team.get(&crash_url(&published))["smallest_id"], published["id"]);
    shell(team.download(&published, "repro").path(), "./repro.sh");
    let part = |name: &str| team.request(&format!("{}/{name}", url(&published))).send().expect(200).text();
    assert!(part("diff").contains("-int unneeded;") && part("log").contains("Stack dump"));
    assert!(part("summary.md").contains("Reported by the client"));

    let verified = team.reduce(team.crash(""));
    assert_eq!((&verified["crash_id"], &verified["same_as"]), (&published["crash_id"], &Value::Null));
    assert_eq!(team.get(&crash_url(&published))["smallest_id"], verified["id"]);
}

#[test]
fn a_reports_texts_stay_texts_in_the_script() {
    let team = Team::new();
    let (folder, honest) = reduced_here();
    let marker = folder.path().join("ran");
    let code = format!("touch {}", marker.display());
    let odd = format!("'; {code}; '\"$({code})`{code}`");
    let lines = format!("{odd}\n{code}\r\0\n");
    let with = |changes: &[(&str, Value)]| {
        let mut report = honest.clone();
        changes.iter().for_each(|(place, value)| *report.pointer_mut(place).unwrap() = value.clone());
        publish(&team, &folder, &report).send()
    };
    let texts = [
        ("/signature/title", json!(lines)),
        ("/signature/patterns", json!(["Stack dump", lines])),
        ("/toolchain", json!(lines)),
        ("/workdir", json!(odd)),
        ("/files", json!(["../../elsewhere"])),
    ];
    let published = with(&texts).expect(201).json();
    assert_eq!(published["report"]["files"], json!(["crash.c"]));
    shell(team.download(&published, "repro").path(), "sh -n repro.sh && { ./repro.sh; [ $? = 1 ]; }");
    assert!(!fs::exists(marker).unwrap());

    for (place, value, cause) in [
        ("/workdir", json!("../.."), "leaves its folder"),
        ("/signature/signal", json!(i32::MAX), "`report`"),
        ("/hang_seconds", json!(-1), "`report`"),
        ("/rate", json!({ "crashes": 1, "runs": u32::MAX }), "`report`"),
        ("/hang_seconds", json!(code), "not one of Pith's"),
    ] {
        with(&[(place, value)]).expect_refusal(400, "bad_input", cause);
    }
    let bare = team.request("/reductions/published").part("report", honest.to_string());
    bare.send().expect_refusal(400, "bad_input", "`archive` is missing");
}

#[test]
fn the_summary_shows_the_repro_or_why_there_is_none() {
    let team = Team::new();
    let summary = |reduction: &Value| team.request(&format!("{}/summary.md?wait=500", url(reduction))).send().text();
    let done = team.reduce(team.crash("/* pith:keep\n```\n<b>\npith:end */\n"));
    let shown = summary(&done);
    let link = format!("(<{}{}>)", team.service.origin, text(&done["page"]));
    for part in ["### Pith: `", "**New** crash", "```sh\nclang-16", "````c\n", "parser_crash\n````\n", &link] {
        assert!(shown.contains(part), "{part} is not in {shown}");
    }
    let failed = team.upload("clang-16 -c a.c").file("a.c", "int a;\n").send().json();
    assert!(summary(&failed).starts_with("### Pith: failed"));
}

#[test]
fn the_description_is_whole_and_every_operation_in_it_is_served_behind_the_guard() {
    let team = Team::new();
    let response = team.service.anonymous("/api/v1/openapi.json").send().expect(200);
    let document = response.json();
    for reference in response.text().split("\"$ref\":\"#").skip(1) {
        let pointer = reference.split('"').next().unwrap();
        assert!(document.pointer(pointer).is_some(), "{pointer}");
    }
    for (path, operations) in document["paths"].as_object().unwrap() {
        let address = path.replace(['{', '}'], "");
        let allowed = team.request(&address).method("TRACE").send().expect(405);
        for (method, operation) in operations.as_object().unwrap() {
            assert!(allowed.header("allow").unwrap().contains(&method.to_uppercase()), "{method} {path}");
            assert!(operation["summary"].is_string() && operation["responses"]["default"].is_object(), "{path}");
        }
        team.service.anonymous(&address).send().expect(401);
    }
    let form = "/paths/~1api~1v1~1reductions/post/requestBody/content/multipart~1form-data/schema/properties";
    let fields = document.pointer(form).unwrap().as_object().unwrap();
    assert!(fields.contains_key("match"));
    let blank = fields.keys().filter(|name| !["command", "file"].contains(&name.as_str()));
    blank.fold(team.crash(""), |upload, name| upload.field(name, "")).send().expect(202);
}

#[test]
fn validity_and_empty_files_show_in_the_summary_and_on_the_page() {
    let team = Team::new();
    let (folder, mut report) = reduced_here();
    report["validity"] = json!({ "state": "valid", "accepted_by": "gcc-12" });
    fs::write(folder.path().join("pith-out/files/needed.h"), "").unwrap();
    let published = publish(&team, &folder, &report).send().expect(201).json();
    let summary = team.request(&format!("{}/summary.md", url(&published))).send().text();
    assert!(summary.contains("valid: accepted by gcc-12") && summary.contains("`needed.h` is empty."), "{summary}");
    let page = team.service.with_token(&team.token, text(&published["page"])).send().text();
    assert!(page.contains("valid: accepted by gcc-12") && page.contains(r#"data-name="needed.h""#), "{page}");
}
