//! Suggestions of crashes that are one bug, and merges and splits by people.

use serde_json::{Value, json};

use crate::client::Response;
use crate::harness::CRASH_SOURCE;
use crate::team::{Team, crash_url, text, url};

fn post(team: &Team, reduction: &Value, action: &str, body: Value) -> Response {
    team.request(&format!("{}/{action}", crash_url(reduction))).json("POST", body).send()
}

/// clang has a crash for each of several such pragmas. `number` makes it another input.
fn occur(team: &Team, pragma: &str, number: u32) -> Value {
    let source = format!("int v{number};\n#pragma clang __debug {pragma}\n");
    team.reduce(team.upload("clang-16 -fsyntax-only a.c").file("a.c", source).field("time_limit", "0"))
}

fn counts(team: &Team) -> Value {
    team.items("/crashes?sort=count").iter().map(|crash| crash["count"].clone()).collect()
}

#[test]
fn stores_of_other_types_are_suggested_and_never_merged() {
    let team = Team::new();
    let store = |kind: &str| {
        let upload = team.upload("clang-14 --target=m68k-linux-gnu -S a.c").field("time_limit", "0");
        team.reduce(upload.file("a.c", format!("{kind} a[7];\nvoid g() {{ a[5] = 1; }}\n")))
    };
    let (short, byte, unrelated) = (store("short"), store("char"), occur(&team, "parser_crash", 0));
    let suggested = |reduction| team.get(&crash_url(reduction))["probably_same"].clone();
    team.get(&format!("{}/extras?wait=500", url(&short)));
    assert_eq!(suggested(&short)[0]["id"], byte["crash_id"]);
    assert_eq!(
        [&suggested(&byte)[0]["id"], &suggested(&byte)[0]["reason"]],
        [&short["crash_id"], &json!("other_type")]
    );
    assert_eq!((suggested(&unrelated), counts(&team)), (json!([]), json!([1, 1, 1])));

    let suggestion = format!("{}/suggestions/{}", crash_url(&short), text(&byte["crash_id"]));
    team.with_role("read").request(&suggestion).method("DELETE").send().expect(403);
    team.delete(&suggestion);
    assert_eq!([suggested(&short), suggested(&byte)], [json!([]), json!([])]);
    team.request(&suggestion).method("DELETE").send().expect(404);
}

#[test]
fn wrong_results_of_one_pass_are_suggested() {
    let team = Team::new();
    let [a, b] = [6, 8].map(|rows| {
        let source = format!(
            "unsigned z[{rows}][2] = {{2}};
             int main() {{
               int a = 0, b = 0;
               for (int i = 0; i < {rows}; i++) {{ a += z[i][0]; b += z[i][1]; }}
               __builtin_printf(\"%u\\n\", a - 2u | b);
             }}\n"
        );
        let upload = team.upload("gcc-12 -O2 a.c && ./a.out").field("reference", "gcc-12 -O0 a.c && ./a.out");
        let done = team.reduce(upload.file("a.c", source).field("time_limit", "0"));
        team.get(&format!("{}/extras?wait=500", url(&done)));
        done
    });
    let suggested = &team.get(&crash_url(&a))["probably_same"][0];
    assert_eq!([&suggested["id"], &suggested["reason"]], [&b["crash_id"], &json!("same_pass")]);
}

#[test]
fn later_occurrences_follow_a_merge_and_its_undoing() {
    let team = Team::new();
    let [a, b, c] = ["parser_crash", "llvm_fatal_error", "crash"].map(|pragma| occur(&team, pragma, 0));
    let key = team.request(&crash_url(&b)).json("PATCH", json!({ "notes": "Zebra" })).send().json()["key"].clone();
    post(&team, &b, "merge", json!({ "crash": format!("http://pith{}?after=x", crash_url(&c)) })).expect(200);
    let merged = post(&team, &a, "merge", json!({ "crash": key })).expect(200).json();
    assert_eq!((merged["merged"].as_array().unwrap().len(), counts(&team)), (2, json!([3])));
    assert_eq!(team.get(&crash_url(&c))["merged_into"], a["crash_id"]);
    for query in [format!("key={}", text(&key)), "q=llvm_fatal_error".into(), "q=zebra".into()] {
        assert_eq!(team.items(&format!("/crashes?{query}"))[0]["id"], a["crash_id"]);
    }
    let page = team.service.with_token(&team.token, &format!("/crashes/{}", text(&a["crash_id"])));
    assert!(page.send().expect(200).text().contains("Delete this crash and the 2 merged into it"));
    post(&team, &b, "merge", json!({ "crash": a["crash_id"] })).expect_refusal(409, "merged", "merged into");
    team.request(&crash_url(&b)).json("PATCH", json!({ "notes": "" })).send().expect(409);

    team.request(&crash_url(&a)).json("PATCH", json!({ "state": "fixed" })).send().expect(200);
    let later = occur(&team, "llvm_fatal_error", 1);
    assert_eq!((&later["crash_id"], counts(&team)), (&a["crash_id"], json!([4])));
    assert!(team.get(&crash_url(&a))["reopened_at"].is_string());

    let back = post(&team, &a, "split", json!({ "crash": b["crash_id"] })).expect(200).json();
    assert_eq!([&back["notes"], &back["smallest_id"], &counts(&team)], [&json!("Zebra"), &b["id"], &json!([3, 1])]);
    assert_eq!([&team.get(&crash_url(&c))["merged_into"], &team.get(url(&c))["crash_id"]], [&b["crash_id"]; 2]);
    let left = team.get(&crash_url(&a));
    assert_eq!([&left["state"], &left["reopened_at"], &left["merged"]], [&json!("fixed"), &Value::Null, &json!([])]);
    assert_eq!(team.items("/crashes?q=zebra").len(), 1);
    assert_eq!(team.get(url(&later))["crash_id"], b["crash_id"]);
    assert_eq!(occur(&team, "llvm_fatal_error", 2)["crash_id"], b["crash_id"]);
    assert_eq!(team.items("/crashes?q=llvm_fatal_error").len(), 1);
    post(&team, &a, "split", json!({ "crash": b["crash_id"] })).expect_refusal(400, "bad_input", "not merged");

    post(&team, &a, "merge", json!({ "crash": b["crash_id"] })).expect(200);
    post(&team, &a, "split", json!({ "crash": c["crash_id"] })).expect(200);
    assert_eq!(counts(&team), json!([4, 1]));
    post(&team, &c, "merge", json!({ "crash": a["crash_id"] })).expect(200);
    let b_again = post(&team, &c, "split", json!({ "crash": a["crash_id"] })).expect(200).json()["merged"][0].clone();
    assert_eq!([&b_again["id"], &b_again["count"]], [&b["crash_id"], &json!(3)]);

    // The merge outlasts the reductions.
    team.items(&format!("/reductions?crash={}", text(&a["crash_id"]))).iter().for_each(|it| team.delete(url(it)));
    assert_eq!(occur(&team, "llvm_fatal_error", 3)["crash_id"], a["crash_id"]);
}

#[test]
fn later_occurrences_follow_a_split_by_the_command() {
    let team = Team::new();
    let occur = |command: &str| team.reduce(team.upload(command).file("a.c", CRASH_SOURCE).field("time_limit", "0"));
    let (plain, marked) = (occur("clang-16 -c a.c"), occur("clang-16 -c -D'%_' a.c"));
    for text in ["", "a.c", "nowhere"] {
        post(&team, &plain, "split", json!({ "command_has": text })).expect_refusal(400, "bad_input", "apart");
    }
    post(&team, &plain, "split", json!({})).expect(400);
    let new = post(&team, &plain, "split", json!({ "command_has": "'%_" })).expect(200).json();
    assert_eq!([&new["smallest_id"], &counts(&team)], [&marked["id"], &json!([1, 1])]);
    assert_eq!(occur("clang-16 -S -D'%_' a.c")["crash_id"], new["id"]);
    assert_eq!(occur("clang-16 -S a.c")["crash_id"], plain["crash_id"]);

    post(&team, &plain, "merge", json!({ "crash": new["id"] })).expect(200);
    assert_eq!(occur("clang-16 -O1 -S -D'%_' a.c")["crash_id"], plain["crash_id"]);
    assert_eq!(counts(&team), json!([5]));
    let again = post(&team, &plain, "split", json!({ "command_has": "'%_" })).expect(200).json();
    assert_eq!([&again["id"], &counts(&team)], [&new["id"], &json!([3, 2])]);
}

#[test]
fn only_a_projects_own_crashes_are_merged_and_only_by_who_may_submit() {
    let (team, other) = (Team::new(), Team::new());
    let (own, foreign) = (occur(&team, "parser_crash", 0), occur(&other, "llvm_fatal_error", 0));
    for crash in [&foreign["crash_id"], &own["crash_id"], &json!("\0")] {
        post(&team, &own, "merge", json!({ "crash": crash })).expect_refusal(400, "bad_input", "`crash`");
    }
    post(&team, &foreign, "merge", json!({ "crash": own["crash_id"] })).expect(404);
    post(&team, &foreign, "split", json!({ "command_has": "-c" })).expect(404);
    for action in ["merge", "split"] {
        post(&team.with_role("read"), &own, action, json!({ "crash": own["crash_id"] })).expect(403);
    }
}

#[test]
fn of_many_alike_crashes_twenty_are_suggested_until_all_are_merged() {
    let team = Team::new();
    let first = occur(&team, "parser_crash", 0);
    let id = text(&first["crash_id"]);
    team.sql(&format!(
        r#"INSERT INTO crashes (id, project_id, key, kind, title, frames, tools, search, first_seen, last_seen)
           SELECT left(id, 20) || 'ZZZ' || n, project_id, n, kind, n, frames, tools, '', now(), now()
           FROM crashes, generate_series(101, 200) n WHERE id = '{id}';
           INSERT INTO likenesses SELECT id, project_id, 'one', '{{"reason": "same_repro"}}' FROM crashes
           WHERE left(id, 20) = left('{id}', 20)"#
    ));
    let suggested = || team.get(&crash_url(&first))["probably_same"].as_array().unwrap().clone();
    assert_eq!(suggested().len(), 20);
    team.sql(&format!("UPDATE crashes SET merged_into = '{id}' WHERE id ^@ (left('{id}', 20) || 'ZZZ1')"));
    assert_eq!(Vec::from_iter(suggested().iter().map(|it| it["title"].clone())), ["200"]);
}
