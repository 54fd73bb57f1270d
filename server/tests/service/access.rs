//! Tokens, sessions, and requests from other sites.

use std::process::Command;

use crate::harness::{CRASH_COMMAND, CRASH_SOURCE, Server, Service, TOKEN, serve, sql};

/// The `Cookie` header of a new session.
pub fn sign_in(server: &Server, token: &str) -> String {
    let link = format!("/sign-in?token={token}");
    let response = server.anonymous(&link).send().expect(303);
    let (cookie, attributes) = (response.header("set-cookie").unwrap().split_once(';')).unwrap();
    assert!(attributes.contains("HttpOnly") && attributes.contains("SameSite"));
    assert!(!cookie.contains(token));
    format!("Cookie: theme=é; {cookie}")
}

#[test]
fn only_health_sign_in_and_assets_are_open() {
    let service = Service::shared();
    let url = service.submit(CRASH_COMMAND, "crash.c", CRASH_SOURCE);
    let page = url.strip_prefix("/api/v1").unwrap();
    let parts = ["", "/repro.tar.gz", "/original.tar.gz", "/diff", "/log"];
    let parts = parts.map(|part| format!("{url}{part}"));
    let reads = parts.iter().map(|it| &**it).chain(["/", page, "/nowhere"]);
    let writes = [("POST", "/api/v1/reductions"), ("POST", "/sign-out")];
    for (method, path) in reads.map(|path| ("GET", path)).chain(writes) {
        for credentials in
            ["Accept: */*", "Authorization: Bearer wrong", "Authorization: Bearer ", "Cookie: pith_session=wrong"]
        {
            let request = service.anonymous(path).method(method).header(credentials);
            let response = request.send().expect(401);
            assert_eq!(response.header("www-authenticate"), Some("Bearer"));
            assert!(!response.text().contains("crash.c"));
        }
    }
    (service.anonymous(&url).send()).expect_refusal(401, "unauthorized", "token");
    for path in ["/healthz", "/sign-in", "/static/pith.css"] {
        service.anonymous(path).send().expect(200);
    }
}

#[test]
fn a_session_lasts_until_sign_out() {
    let service = Service::shared();
    let wrong = service.anonymous("/sign-in?token=wrong").send().expect(401);
    assert_eq!(wrong.header("set-cookie"), None);

    let cookie = sign_in(&service, TOKEN);
    let signed_in = |path| service.anonymous(path).header(&cookie);
    signed_in("/").send().expect(200);
    signed_in("/sign-out").method("POST").send().expect(303);
    signed_in("/").send().expect(401);
}

#[test]
fn signing_in_leads_only_to_own_pages() {
    let service = Service::shared();
    let page = "/reductions/01ARZ3NDEKTSV4RRFFQ69G5FAV";
    for (next, expected) in [(page, page), ("//elsewhere.invalid", "/")] {
        let form = format!("token={TOKEN}&next={next}");
        let response = service.anonymous("/sign-in").option("--data", &form).send();
        assert_eq!(response.expect(303).header("location"), Some(expected));
    }
}

#[test]
fn another_site_cannot_submit_through_a_browser() {
    let service = Service::shared();
    let cookie = sign_in(&service, TOKEN);
    let submit = |from: &str| {
        let request = service.anonymous("/api/v1/reductions").header(&cookie);
        let request = request.header(from).field("command", CRASH_COMMAND);
        request.file("crash.c", CRASH_SOURCE).send()
    };
    for from in
        ["Sec-Fetch-Site: cross-site", "Sec-Fetch-Site: same-site", "Origin: http://127.0.0.1:1", "Origin: null"]
    {
        submit(from).expect_refusal(403, "cross_site", "Another site");
    }
    submit("Sec-Fetch-Site: same-origin").expect(202);
    submit(&format!("Origin: {}", service.origin)).expect(202);
}

#[test]
fn the_token_is_printed_once_stored_hashed_and_can_be_replaced() {
    let data = tempfile::tempdir().unwrap();
    let start =
        |adjust: fn(&mut Command) -> &mut Command| Server::start(adjust(serve(data.path()).env_remove("PITH_TOKEN")));
    let printed = |server: &Server| Some(server.greeting.split_once("?token=")?.1.to_owned());

    let server = start(|plain| plain);
    let first = printed(&server).unwrap();
    let cookie = sign_in(&server, &first);
    let hashed = format!("SELECT digest = sha256('{first}') FROM tokens");
    assert_eq!(sql(data.path(), &hashed), "t");
    drop(server);

    let server = start(|plain| plain);
    assert_eq!(printed(&server), None);
    server.with_token(&first, "/").send().expect(200);
    server.anonymous("/").header(&cookie).send().expect(200);
    drop(server);

    let server = start(|command| command.arg("--new-token"));
    let second = printed(&server).unwrap();
    server.with_token(&second, "/").send().expect(200);
    server.with_token(&first, "/").send().expect(401);
    server.anonymous("/").header(&cookie).send().expect(401);
}
