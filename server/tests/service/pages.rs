//! What the server renders.

use crate::harness::{CRASH_SOURCE, Server, Service};

const MARKUP: &str = "<img src=x>";

fn page_when_finished(server: &Server, url: &str) -> String {
    let outcome = server.outcome(url);
    let response = server.request(outcome["page"].as_str().unwrap()).send();
    let policy = response.header("content-security-policy").unwrap();
    assert!(policy.contains("default-src 'none'") && !policy.contains("unsafe"));
    response.expect(200).text()
}

#[test]
fn the_first_page_offers_examples_and_its_assets_exist() {
    let service = Service::shared();
    let page = service.request("/").send().expect(200).text();
    assert!(page.contains("clang++-16 -x hip") && page.contains("gcc-12 -std"));
    let assets = page.split('"').filter(|text| text.starts_with("/static/"));
    let assets = assets.map(|path| service.anonymous(path).send().expect(200));
    assert!(assets.count() >= 3);
}

#[test]
fn a_result_is_shown_and_its_names_stay_text() {
    let service = Service::shared();
    let name = format!("{MARKUP}.c");
    let command = format!("clang-16 -fsyntax-only '{name}'");
    let url = service.submit(&command, &name, CRASH_SOURCE);
    let page = page_when_finished(&service, &url);
    assert!(page.contains(&format!("{url}/repro.tar.gz")));
    assert!(page.contains("parser_crash") && page.contains("img src=x"));
    assert!(!page.contains(MARKUP) && !page.contains("data-live"));
}

#[test]
fn a_failure_is_shown_and_the_output_stays_text() {
    let service = Service::shared();
    let url = service.submit("gcc-12 -c a.c", "a.c", format!("#error {MARKUP}\n"));
    let page = page_when_finished(&service, &url);
    assert!(page.contains("failed") && page.contains("img src=x"));
    assert!(!page.contains(MARKUP) && !page.contains("repro.tar.gz"));
    assert!(!service.request("/").send().text().contains(MARKUP));
}

#[test]
fn refusals_outside_the_api_are_pages() {
    let service = Service::shared();
    let missing = service.request("/reductions/7").send().expect(404);
    assert!(missing.header("content-type").unwrap().contains("html"));
    assert!(missing.text().contains("no such reduction"));
    let signed_out = service.anonymous("/").send().expect(401);
    assert!(signed_out.text().contains("action=\"/sign-in\""));
}
