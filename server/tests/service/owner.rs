//! The owner moves between projects, and nobody else does.

use serde_json::json;

use crate::access::sign_in;
use crate::harness::TOKEN;
use crate::team::{Team, crash_url, text, url};

#[test]
fn the_owners_browser_follows_a_link_into_its_project_and_stays() {
    let team = Team::new();
    let done = team.reduce(team.crash(""));
    let cookie = sign_in(&team.service, TOKEN);
    let visit = |path: &str| team.service.anonymous(path).header(&cookie);
    let open = |path: &str| visit(path).send().expect(200).text();
    let project = || visit("/api/v1/me").send().json()["project"].clone();

    // A download from a tab that is still open does not move the others.
    open(&format!("{}/diff", url(&done)));
    assert_eq!(project(), "default");
    for link in [text(&done["page"]), &crash_url(&done), &format!("/?project={}", team.name)] {
        assert!(open(link).contains(&format!("data-project=\"{}\"", team.name)), "{link}");
        assert!(open("/reductions").contains(text(&done["id"])));
        assert_eq!(visit("/api/v1/me").header("Pith-Project: default").send().json()["project"], "default");
        assert_eq!(project(), team.name);
        assert!(!open("/reductions?project=default").contains(text(&done["id"])));
    }

    open(text(&done["page"]));
    visit("/api/v1/projects/default").method("DELETE").send().expect_refusal(409, "in_use", "token");
    visit(&format!("/api/v1/projects/{}", team.name)).method("DELETE").send().expect(204);
    assert_eq!(project(), "default");
}

#[test]
fn only_the_installations_token_can_name_another_project() {
    let (team, other) = (Team::new(), Team::new());
    let done = team.reduce(team.crash(""));
    let named = format!("Pith-Project: {}", team.name);
    team.service.request(url(&done)).send().expect(404);
    let me = team.service.request("/api/v1/me").header(&named).send().json();
    assert_eq!(me, json!({ "project": team.name, "role": "owner" }));
    team.service.request(url(&done)).header(&named).send().expect(200);
    team.service.request("/api/v1/me").header("Pith-Project: none").send().expect_refusal(404, "not_found", "project");

    other.request(url(&done)).header(&named).send().expect(409);
    let cookie = sign_in(&other.service, &other.token);
    for link in [text(&done["page"]), &crash_url(&done), &format!("/reductions?project={}", team.name)] {
        other.service.anonymous(link).header(&cookie).send().expect(404);
    }
}
