//! What the browser tests in `web/tests` cannot see or send.

use serde_json::json;

use crate::fleet::{Fleet, new_source};
use crate::harness::{CRASH_COMMAND, Service, TOKEN, accepted};
use crate::team::{Team, text};

#[test]
fn pages_and_refusals_allow_no_inline_code() {
    let service = Service::shared();
    for (path, status) in [("/", 200), ("/reductions/7", 404), ("/crashes?state=odd", 400)] {
        let response = service.request(path).send().expect(status);
        let policy = response.header("content-security-policy").unwrap();
        assert!(policy.contains("default-src 'none'") && !policy.contains("unsafe"));
        assert!(response.header("content-type").unwrap().contains("html"));
    }
}

#[test]
fn only_this_version_of_the_assets_is_cached() {
    let service = Service::shared();
    let page = service.request("/").send().expect(200);
    assert_eq!(page.header("cache-control").unwrap(), "no-store");
    let html = page.text();
    let styles = html.split('"').find(|text| text.ends_with("/pith.css")).unwrap();
    for (path, is_kept) in [(styles, true), ("/static/older/pith.css", false)] {
        let response = service.anonymous(path).send().expect(200);
        assert_eq!(response.header("cache-control").unwrap().contains("immutable"), is_kept);
    }
}

#[test]
fn signing_in_never_leads_to_another_site() {
    let service = Service::shared();
    for next in ["https://a.invalid", "/%5Ca.invalid", "/%09/a.invalid"] {
        let response = service.anonymous(&format!("/sign-in?token={TOKEN}&next={next}")).send().expect(303);
        assert_eq!(response.header("location").unwrap(), "/");
    }
}

#[test]
fn a_share_link_opens_the_parts_of_its_page_and_not_the_form() {
    let service = Service::shared();
    let url = service.submit(CRASH_COMMAND, "crash.c", new_source());
    service.result(&url);
    let share = service.request(&format!("{url}/shares")).method("POST").send().expect(201).json();
    let (page, key) = share["page"].as_str().unwrap().split_once('?').unwrap();
    let open = |part: &str| service.anonymous(&format!("{page}/{part}{key}")).send();
    let file = open("file?path=crash.c&").expect(200);
    assert!(file.text().contains("parser_crash") && file.header("content-disposition").unwrap() == "attachment");
    assert!(open("fold?start=0&end=3&").expect(200).text().contains("unneeded"));
    for (part, status) in [("fold?start=0&end=99&", 404), ("file?path=../repro.sh&", 404), ("again?", 401)] {
        open(part).expect(status);
    }
}

#[test]
fn projects_and_links_go_on_past_the_first_fifty() {
    let fleet = Fleet::new();
    let url = fleet.submit(CRASH_COMMAND, "crash.c", new_source());
    fleet.post(&url, "cancel");
    for name in (0..51).map(|number| json!({ "name": format!("listed-{number}-end") }).to_string()) {
        for list in ["/api/v1/projects", &format!("{url}/shares")] {
            fleet.request(list).option("--data", &name).send().expect(201);
        }
    }
    for path in ["/settings/projects", url.trim_start_matches("/api/v1")] {
        let page = |address: &str| fleet.request(address).send().expect(200).text();
        let first = page(path);
        let next = first.split_once("\">Next page").unwrap().0.rsplit('"').next().unwrap();
        let both = page(next) + &first;
        assert!((0..51).all(|number| both.contains(&format!("listed-{number}-end"))), "{path}");
    }
}

#[test]
fn of_many_files_with_one_name_the_commands_own_is_opened_and_found() {
    let team = Team::new();
    let others = (0..6).map(|number| format!("lib{number}/main.c"));
    let upload = others.fold(team.upload("clang-16 -c zlib/main.c"), |upload, path| upload.file(&path, "int a;"));
    let done = team.reduce(upload.file("zlib/main.c", new_source()));
    let form = format!("{}/again?from=original", text(&done["page"]));
    let form = team.service.with_token(&team.token, &form).send().expect(200).text();
    let opened = form.split("data-path value=\"").skip(1).map(|rest| rest.split('"').next().unwrap());
    assert_eq!(Vec::from_iter(opened), ["zlib/main.c"]);
    assert_eq!(team.items("/crashes?q=zlib/main.c")[0]["id"], done["crash_id"]);
}

#[test]
fn a_result_is_reduced_again_without_its_choice_of_report() {
    let service = Service::shared();
    let url = accepted(service.upload(CRASH_COMMAND).field("crash", "1").file("crash.c", new_source()));
    service.result(&url);
    let is_chosen = |from: &str| {
        let form = service.request(&format!("{}/again?from={from}", url.trim_start_matches("/api/v1"))).send().text();
        form.split('<').find(|tag| tag.contains(r#"name="crash""#)).unwrap().contains(r#"value="1""#)
    };
    assert!(is_chosen("original") && !is_chosen("result"));
}
