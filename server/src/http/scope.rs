//! Which project a request acts in. For all but the owner, that is their token's.

use axum::extract::Query;
use axum::http::{HeaderMap, Uri};
use serde::Deserialize;

use super::{API_ROOT, Refusal, auth};
use crate::secret::Secret;
use crate::store::{Caller, Id, Role, Store};

/// `session` is the key of a browser, which stays in the project of the last page that it opened.
pub async fn choose(
    store: &Store,
    caller: Caller,
    session: Option<&Secret>,
    address: &Uri,
    headers: &HeaderMap,
) -> Result<Caller, Refusal> {
    // All tabs of a browser share one session, so a page's scripts say which project it shows.
    if let Some(name) = auth::text(headers, "pith-project") {
        if caller.role != Role::Owner && name != caller.project_name {
            let cause =
                format!("This is meant for the project {name}, but you are now signed in to {}.", caller.project_name);
            let remedy = format!("Sign in to {name} from another tab, and try again here.");
            return Err(Refusal::conflict("other_project", cause, &remedy));
        }
        return enter(store, caller, name).await;
    }
    let is_page = !address.path().starts_with(API_ROOT);
    let wanted = match id_under("/reductions/", address).or_else(|| id_under("/crashes/", address)) {
        Some(id) if caller.role == Role::Owner && session.is_some() => store.project_name_of(id).await?,
        _ => project_in_query(address).filter(|_| is_page),
    };
    let Some(name) = wanted.filter(|name| *name != caller.project_name) else { return Ok(caller) };
    let caller = enter(store, caller, &name).await?;
    if let Some(key) = session.filter(|_| is_page) {
        store.move_session(key, caller.project).await?;
    }
    Ok(caller)
}

async fn enter(store: &Store, caller: Caller, name: &str) -> Result<Caller, Refusal> {
    if name == caller.project_name {
        return Ok(caller);
    }
    let project = store.visible_project(&caller, name).await?.ok_or_else(|| Refusal::not_found("project"))?;
    Ok(Caller { project: project.id, project_name: project.name, ..caller })
}

/// The id that follows `list` in the address of a page or of the API.
pub fn id_under(list: &str, address: &Uri) -> Option<Id> {
    let path = address.path();
    let rest = path.strip_prefix(API_ROOT).unwrap_or(path).strip_prefix(list)?;
    rest.split('/').next()?.parse().ok()
}

fn project_in_query(address: &Uri) -> Option<String> {
    #[derive(Deserialize)]
    struct Choice {
        project: String,
    }
    let Query(Choice { project }) = Query::try_from_uri(address).ok()?;
    Some(project).filter(|name| !name.is_empty())
}
