//! What the browser tests in `web/tests` cannot see or send.

use crate::fleet::new_source;
use crate::harness::{CRASH_COMMAND, Service, TOKEN};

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
