//! Who may ask: the holder of a token, a browser that signed in with one, or a share link.

use std::net::SocketAddr;
use std::time::Duration;

use axum::body::Body;
use axum::extract::{ConnectInfo, Extension, FromRequestParts, Query, Request, State};
use axum::http::request::Parts;
use axum::http::{HeaderMap, StatusCode, header};
use axum::middleware::Next;
use axum::response::Response;
use futures_util::StreamExt;
use serde::Deserialize;
use tokio::time::timeout;

use super::seats::{Connection, Holder};
use super::{App, Refusal, scope};
use crate::secret::Secret;
use crate::store::{Caller, Change, Id, ProjectId, Role, Store, Subscription};

const COOKIE: &str = "pith_session";
/// Nothing announces that a session has expired.
const CHECK_EVERY: Duration = Duration::from_secs(60);

/// A share link has opened the reduction that the path names, which is this project's.
#[derive(Clone)]
pub struct Shared(pub ProjectId);

/// Leaves a [`Caller`] or a [`Shared`] with the request. A read can last, as a wait or as a stream
/// of events, and ends when its credential is revoked.
pub async fn require_token(
    State(app): State<App>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    Extension(connection): Extension<Connection>,
    mut request: Request,
    next: Next,
) -> Result<Response, Refusal> {
    let credential = Credential::of(&request).ok_or_else(|| unauthorized("This needs a token."))?;
    let (Credential::Token(secret) | Credential::Session(secret) | Credential::Link(_, secret)) = &credential;
    app.rate_limit.admit(peer, secret)?;
    let changes = app.store.changes.subscribe();
    match credential.grant(&app.store).await?.ok_or_else(|| credential.refusal())? {
        Grant::Member(caller) => {
            app.seats.take(&connection, Holder::Token(caller.token_id.clone()))?;
            let session = matches!(credential, Credential::Session(_)).then_some(secret);
            let caller = scope::choose(&app.store, caller, session, request.uri(), request.headers()).await?;
            request.extensions_mut().insert(caller);
        }
        Grant::Guest(project) => {
            app.seats.take(&connection, Holder::Guests(project))?;
            request.extensions_mut().insert(Shared(project));
        }
    }
    if !request.method().is_safe() {
        return Ok(next.run(request).await);
    }
    let mut revoked = Box::pin(credential.revoked(app.store, changes));
    let response = tokio::select! {
        response = next.run(request) => response,
        refusal = &mut revoked => return Err(refusal),
    };
    Ok(match text(response.headers(), "content-type") {
        Some("text/event-stream") => {
            response.map(|body| Body::from_stream(body.into_data_stream().take_until(revoked)))
        }
        _ => response,
    })
}

enum Grant {
    Member(Caller),
    Guest(ProjectId),
}

enum Credential {
    Token(Secret),
    Session(Secret),
    Link(Id, Secret),
}

impl Credential {
    fn of(request: &Request) -> Option<Self> {
        let link = share_link(request).map(|(id, key)| Self::Link(id, key.as_str().into()));
        let headers = request.headers();
        link.or_else(|| bearer(headers).map(Self::Token)).or_else(|| session_key(headers).map(Self::Session))
    }

    /// None if it is not valid.
    async fn grant(&self, store: &Store) -> anyhow::Result<Option<Grant>> {
        Ok(match self {
            Self::Token(token) => store.token_holder(token).await?.map(Grant::Member),
            Self::Session(key) => store.session_holder(key).await?.map(Grant::Member),
            Self::Link(id, key) => store.shared_project(*id, key).await?.map(Grant::Guest),
        })
    }

    async fn revoked(self, store: Store, mut changes: Subscription) -> Refusal {
        loop {
            timeout(CHECK_EVERY, changes.any_of(&[Change::Revocation])).await.ok();
            if let Ok(None) = self.grant(&store).await {
                return self.refusal();
            }
        }
    }

    fn refusal(&self) -> Refusal {
        match self {
            Self::Token(_) => {
                let remedy = "It is mistyped, revoked or another service's. A project's admin can make a new one.";
                Refusal::new(StatusCode::UNAUTHORIZED, "unauthorized", "The token is not valid.", remedy)
            }
            Self::Session(_) => unauthorized("The session has ended."),
            Self::Link(..) => {
                let cause = "This share link is not valid, or has been revoked.";
                Refusal::new(StatusCode::NOT_FOUND, "not_found", cause, "Ask its sender for a new one.")
            }
        }
    }
}

/// A link only reads, and only under its own reduction's address.
fn share_link(request: &Request) -> Option<(Id, String)> {
    #[derive(Deserialize)]
    struct Link {
        share: String,
    }
    let id = scope::id_under("/reductions/", request.uri())?;
    let Query(Link { share }) = Query::try_from_uri(request.uri()).ok()?;
    request.method().is_safe().then_some((id, share))
}

fn unauthorized(cause: &str) -> Refusal {
    Refusal::new(StatusCode::UNAUTHORIZED, "unauthorized", cause, "Send `Authorization: Bearer TOKEN`, or sign in.")
}

impl<S: Sync> FromRequestParts<S> for Caller {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Refusal> {
        parts.extensions.get().cloned().ok_or_else(|| unauthorized("A share link does not open this."))
    }
}

impl Caller {
    pub fn require(&self, role: Role) -> Result<(), Refusal> {
        if self.role >= role {
            return Ok(());
        }
        let cause = format!("This needs the role `{}`, and the token has `{}`.", role.name(), self.role.name());
        Err(Refusal::new(StatusCode::FORBIDDEN, "forbidden", cause, "Use a token with that role."))
    }
}

/// `SameSite` alone is not enough: another port of the same host counts as the same site.
pub async fn refuse_other_sites(request: Request, next: Next) -> Result<Response, Refusal> {
    if request.method().is_safe() || !is_from_another_origin(request.headers()) {
        return Ok(next.run(request).await);
    }
    Err(Refusal::new(
        StatusCode::FORBIDDEN,
        "cross_site",
        "Another site's page sent this request.",
        "Use Pith's own pages, or a client that is not a browser.",
    ))
}

/// Browsers send `Sec-Fetch-Site` only over HTTPS and to loopback, but `Origin` with every POST.
fn is_from_another_origin(headers: &HeaderMap) -> bool {
    match (text(headers, "sec-fetch-site"), text(headers, "origin")) {
        (Some(site), _) => site != "same-origin",
        (_, Some(origin)) => origin.split_once("://").map(|it| it.1) != text(headers, "host"),
        _ => false,
    }
}

fn bearer(headers: &HeaderMap) -> Option<Secret> {
    let (scheme, token) = text(headers, "authorization")?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then(|| token.into())
}

pub fn session_key(headers: &HeaderMap) -> Option<Secret> {
    let lines = headers.get_all(header::COOKIE).iter();
    // Bytes, because other programs on this host may have set cookies that are not ASCII.
    let mut cookies = lines.flat_map(|line| line.as_bytes().split(|&byte| byte == b';'));
    cookies.find_map(|cookie| {
        let (name, key) = str::from_utf8(cookie).ok()?.trim().split_once('=')?;
        (name == COOKIE).then(|| key.into())
    })
}

/// A `Set-Cookie` value. `Lax` lets a link from elsewhere open a reduction.
pub fn session_cookie(request: &HeaderMap, key: &str, lifetime: Duration) -> String {
    let secure = if is_over_https(request) { "; Secure" } else { "" };
    let seconds = lifetime.as_secs();
    format!("{COOKIE}={key}; Path=/; Max-Age={seconds}; HttpOnly; SameSite=Lax{secure}")
}

pub fn is_over_https(request: &HeaderMap) -> bool {
    text(request, "x-forwarded-proto") == Some("https")
}

pub(super) fn text<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    headers.get(name)?.to_str().ok()
}
