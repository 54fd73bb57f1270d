//! Grouping, triage, search, and results that are already there.

use std::fs;

use serde_json::{Value, json};

use crate::harness::benchmark_case;
use crate::team::{Team, crash_url, shell, text, url};

/// The signature is locked first, so grouping needs no search.
fn glance(team: &Team, command: &str, name: &str, source: &str) -> Value {
    team.reduce(team.upload(command).file(name, source).field("time_limit", "0"))
}

#[test]
fn one_bug_in_two_clang_versions_is_one_crash_and_two_bugs_with_one_stack_are_two() {
    let team = Team::new();
    let (command, path) = benchmark_case("slippage-cuda-beamformer", "beamformer.cu");
    let source = fs::read_to_string(&path).unwrap();
    let without_alloca = source.replace("__builtin_alloca(sizeof(type) * (count))", "(void *)(long)(count)");
    let alloca = glance(&team, &command, "beamformer.cu", &source);
    let older = glance(&team, &command.replace("++-16", "++-14"), "beamformer.cu", &source);
    let sine = glance(&team, &command, "beamformer.cu", &without_alloca);
    assert!(text(&sine["signature"]["title"]).ends_with("fsin"), "{sine:#}");
    assert_ne!(alloca["toolchain"], older["toolchain"]);
    assert_eq!(alloca["crash_id"], older["crash_id"]);
    assert_ne!(alloca["crash_id"], sine["crash_id"]);

    let crash = team.get(&crash_url(&alloca));
    assert_eq!((&crash["count"], &crash["tools"]), (&json!(2), &json!(["clang++-16", "clang++-14"])));
    assert_eq!((&crash["first_seen"], &crash["last_seen"]), (&alloca["created_at"], &older["created_at"]));
    let printed =
        shell(path.parent().unwrap(), &format!("{command} -fno-crash-diagnostics 2>&1 | \"$PITH\" signature"));
    assert!(printed.starts_with(text(&crash["key"]).as_bytes()), "{}", String::from_utf8_lossy(&printed));

    for (query, expected) in [
        ("q=Cannot+SELECT".into(), vec![&sine, &alloca]),
        ("q=select+dynamic_stackalloc".into(), vec![&alloca]),
        ("q=clang%2B%2B-14".into(), vec![&alloca]),
        ("q=nvptx+fsin".into(), vec![&sine]),
        (format!("key={}", text(&crash["key"])), vec![&alloca]),
        ("q=%22cannot+select%22+fsin".into(), vec![&sine]),
        ("q=select+-14+%2B".into(), vec![&alloca]),
        ("q=zq".into(), vec![]),
        ("q=%25".into(), vec![]),
        ("q=f_in'%00%5C".into(), vec![]),
    ] {
        let found: Vec<_> = team.items(&format!("/crashes?{query}")).iter().map(|crash| crash["id"].clone()).collect();
        assert_eq!(found, Vec::from_iter(expected.iter().map(|it| it["crash_id"].clone())), "{query}");
    }
}

#[test]
fn segfaults_group_by_their_functions_in_any_build() {
    let team = Team::new();
    let crash_of = |padding: &str, callee: &str| {
        let source = format!(
            "{padding}\nint fold(int *p) {{ return *p; }}\nint lower(int *p) {{ return *p + 1; }}\n\
             int main(void) {{ return {callee}(0); }}\n"
        );
        team.reduce(team.upload("gcc-12 a.c -o tool && ./tool").file("a.c", source))["crash_id"].clone()
    };
    let fold = crash_of("", "fold");
    assert_eq!(fold, crash_of("int moves_the_offsets(int n) { return n * n + 3; }\n\n", "fold"));
    assert_ne!(fold, crash_of("", "lower"));
    assert_eq!(team.items("/crashes?q=fold")[0]["id"], fold);
}

#[test]
fn a_known_crash_shows_its_repro_and_keeps_the_smallest() {
    let team = Team::new();
    let kept = "// pith:keep\nint a, b, c;\n// pith:end\n";
    let large = team.reduce(team.crash(kept));
    let small = team.reduce(team.crash(""));
    let middle = team.reduce(team.crash("// pith:keep\nint a;\n// pith:end\n"));
    assert_eq!((&middle["known_repro"], &small["known_repro"]), (&small["id"], &Value::Null));
    let crash = team.get(&crash_url(&large));
    assert_eq!((&crash["smallest_id"], &crash["smallest_size"]), (&small["id"], &small["reduced"]));

    team.delete(url(&small));
    assert_eq!(team.get(&crash_url(&large))["smallest_id"], middle["id"]);
}

#[test]
fn a_fixed_crash_that_comes_back_is_reopened_and_an_ignored_one_is_not() {
    let team = Team::new();
    let crash = crash_url(&team.reduce(team.crash("")));
    let triage = |body| team.request(&crash).json("PATCH", body).send();
    triage(json!({ "link": "javascript:alert(1)" })).expect_refusal(400, "bad_input", "`link`");
    triage(json!({ "notes": "a\0b" })).expect_refusal(400, "bad_input", "`notes`");
    triage(json!({ "state": "closed" })).expect_refusal(400, "bad_input", "closed");
    triage(json!({ "state": "fixed", "link": "https://bugs.invalid/7", "notes": "it's <fixed>" })).expect(200);
    assert_eq!((team.items("/crashes?state=open").len(), team.items("/crashes?state=fixed").len()), (0, 1));

    let again = team.reduce(team.crash("int again;\n"));
    let back = team.get(&crash);
    assert_eq!((&back["state"], &back["notes"]), (&json!("open"), &json!("it's <fixed>")));
    assert!(back["reopened_at"].is_string());
    assert!(team.request(&format!("{}/summary.md", url(&again))).send().text().contains("**Reopened**"));

    assert!(triage(json!({ "state": "ignored" })).json()["reopened_at"].is_null());
    team.reduce(team.crash("int once_more;\n"));
    let ignored = team.get(&crash);
    assert_eq!((&ignored["state"], &ignored["count"]), (&json!("ignored"), &json!(3)));
}

#[test]
fn the_same_input_gets_the_stored_result_at_once() {
    let team = Team::new();
    let first = team.reduce(team.crash(""));
    let second = team.crash("").field("priority", "5").send().expect(202).json();
    assert_eq!((&second["state"], &second["same_as"]), (&json!("done"), &first["id"]));
    assert_eq!(team.get(&crash_url(&second))["count"], 2);
    team.delete(url(&first));
    shell(team.download(&second, "repro").path(), "./repro.sh");

    for other in [team.crash(" "), team.crash("").field("env", "A=1"), team.crash("").field("match", "Stack dump")] {
        assert!(team.reduce(other)["same_as"].is_null());
    }
}

#[test]
fn lists_come_in_pages_without_gaps_or_repeats() {
    let team = Team::new();
    for word in ["one", "two", "three"] {
        let upload = team.upload("gcc-12 -fsyntax-only a.c").file("a.c", format!("#warning {word}\n"));
        team.reduce(upload.field("match", word).field("time_limit", "0"));
    }
    for list in ["/reductions", "/crashes"] {
        let first = team.get(&format!("{list}?limit=2"));
        let last = team.get(&format!("{list}?limit=2&after={}", text(&first["next"])));
        assert!(last["next"].is_null());
        let paged = [&first, &last].map(|page| page["items"].as_array().unwrap().clone()).concat();
        assert_eq!((paged.len(), &paged), (3, &team.items(list)));
        for query in ["after=x", "limit=many", "state=odd"] {
            team.request(&format!("{list}?{query}")).send().expect_refusal(400, "bad_input", &query[..5]);
        }
    }
    let newest = &team.items("/reductions?state=done")[0];
    assert_eq!(newest["options"]["match"], "three");
    assert_eq!(team.items(&format!("/reductions?crash={}", text(&newest["crash_id"]))), std::slice::from_ref(newest));
    assert!(team.items("/reductions?state=failed").is_empty());
}

#[test]
fn a_message_from_another_build_finds_its_crash() {
    let team = Team::new();
    let (command, path) = benchmark_case("c-vla-records", "runsort.c");
    let done =
        team.reduce(team.upload(&command).file("runsort.c", std::fs::read(path).unwrap()).field("time_limit", "0"));
    assert_eq!(team.items("/crashes?q=in+force_constant_size,+at+gimplify.cc:9999")[0]["id"], done["crash_id"]);
    assert_eq!(team.items("/crashes?q=RunSort.c:12")[0]["id"], done["crash_id"]);
    assert!(team.request(&format!("{}/summary.md", url(&done))).send().text().contains("may not be minimal"));
}

#[test]
fn a_misspelt_parameter_is_refused() {
    let team = Team::new();
    for (path, name) in [("/reductions?status=failed", "status"), ("/crashes?limit=5&query=a", "query"), ("/me?a", "a")]
    {
        team.request(path).send().expect_refusal(400, "bad_input", &format!("{name:?} is unknown"));
    }
}

#[test]
fn a_summary_shows_the_folder_and_only_the_reduced_sources() {
    let team = Team::new();
    let upload = team.upload("clang-16 -c ../z.c").field("workdir", "build").file("z.c", crate::fleet::new_source());
    let done = team.reduce((0..6).fold(upload, |upload, n| upload.file(&format!("a{n}.json"), "hunter2")));
    let summary = team.request(&format!("{}/summary.md", url(&done))).send().text();
    assert!(summary.contains("In `build`") && summary.contains("`z.c`:") && !summary.contains("hunter2"), "{summary}");
}

#[test]
fn a_search_takes_a_printed_line_a_key_or_a_word_of_the_notes() {
    let team = Team::new();
    let cases = [("c-vla-records", "runsort.c"), ("c-omp-rdf", "rdf.c")].map(|(name, file)| {
        let (command, path) = benchmark_case(name, file);
        let done = team.reduce(team.upload(&command).file(file, std::fs::read(path).unwrap()).field("time_limit", "0"));
        let log = team.request(&format!("{}/log", url(&done))).send().text();
        let line = log.lines().rfind(|line| line.contains(": internal compiler error: ")).unwrap();
        (done, format!("/home/someone/else/{line}"))
    });
    let found = |words: &str| {
        let search = team.request("/crashes").option("--url-query", &format!("q={words}")).send().expect(200).json();
        Vec::from_iter(search["items"].as_array().unwrap().iter().map(|crash| text(&crash["id"]).to_owned()))
    };
    for (done, line) in &cases {
        assert_eq!(found(line), [text(&done["crash_id"])], "{line}");
    }
    assert!(found("a.c:1:2: internal compiler error: in never_seen, at other.cc:3").is_empty());
    let crash =
        team.request(&crash_url(&cases[0].0)).json("PATCH", json!({ "notes": "Ask Ingrid (Q3)." })).send().json();
    for words in [text(&crash["key"]), "ingrid q3"] {
        assert_eq!(found(words), [text(&crash["id"])], "{words}");
    }
}

#[test]
fn a_search_takes_the_printed_line_of_a_pass_or_a_frame() {
    let team = Team::new();
    team.sql(&format!(
        "INSERT INTO crashes (id, project_id, key, kind, title, frames, tools, search, first_seen, last_seen)
         SELECT name || title, id, title, '', title, '{{}}', '{{}}', lower(title), now(), now()
         FROM projects, unnest(ARRAY['omplower', 'AMDGPU DAG->DAG', 'llvm::Folder::fold', 'tsubst_copy']) title
         WHERE name = '{}'",
        team.name
    ));
    for (line, expected) in [
        ("during GIMPLE pass: omplower", "omplower"),
        ("2030-01-31T08:00:00.1Z during GIMPLE pass: omplower", "omplower"),
        ("4.\tRunning pass 'AMDGPU DAG->DAG' on function '@_Z3nttPm'", "AMDGPU DAG->DAG"),
        (
            " #9 0x00007fadcb743ea1 llvm::Folder<int>::fold(llvm::Value&) const (/lib/libLLVM.so+0x43ea1)",
            "llvm::Folder::fold",
        ),
        ("0x8a21c4 tsubst_copy(tree_node*, int)", "tsubst_copy"),
        ("during RTL pass: reload", ""),
        ("#2 0x00007fadcaf0314e (/lib/libLLVM.so+0xf0314e)", ""),
    ] {
        let found = team.request("/crashes").option("--url-query", &format!("q={line}")).send().expect(200).json();
        let titles = found["items"].as_array().unwrap().iter().map(|crash| text(&crash["title"]));
        assert_eq!(String::from_iter(titles), expected, "{line}");
    }
}

#[test]
fn crashes_are_listed_since_a_time_and_in_the_order_that_is_asked_for() {
    let team = Team::new();
    team.sql(&format!(
        "INSERT INTO crashes (id, project_id, key, kind, title, frames, tools, search, first_seen, last_seen, count)
         SELECT name || title, id, title, '', title, '{{}}', '{{}}', '', first::timestamptz, last::timestamptz, count
         FROM projects, (VALUES ('a', '2020-01-03Z', '2020-02-01Z', 5), ('b', '2020-01-01Z', '2020-02-02Z', 9),
                                ('c', '2020-01-02Z', '2020-02-03Z', 5)) AS made (title, first, last, count)
         WHERE name = '{}'",
        team.name
    ));
    for (query, expected) in [
        ("sort=last_seen", "cba"),
        ("sort=first_seen", "acb"),
        ("sort=count", "bca"),
        ("sort=count&since=2020-02-02T00:00:00Z", "bc"),
        ("since=2020-02-02", "cb"),
        ("since=2020-02-02T01:00:00+01:00", "cb"),
    ] {
        let page = |after: &str| team.get(&format!("/crashes?limit=1&{query}{after}"));
        let pages =
            std::iter::successors(Some(page("")), |last| Some(page(&format!("&after={}", last["next"].as_str()?))));
        assert_eq!(String::from_iter(pages.map(|page| text(&page["items"][0]["title"]).to_owned())), expected);
    }
    for since in ["yesterday", "-9999-01-01T00:00:00Z", "-9999-01-01"] {
        let refusal = "`since` is not valid: give a time such as 2030-01-31T08:00:00Z";
        team.request(&format!("/crashes?since={since}")).send().expect_refusal(400, "bad_input", refusal);
    }
}
