//! A reduction as it goes: its events, its size over time, and its best source so far.

use std::collections::HashMap;
use std::convert::Infallible;
use std::time::Duration;

use axum::Json;
use axum::extract::State;
use axum::http::HeaderMap;
use axum::response::IntoResponse;
use axum::response::sse::{Event, KeepAlive, Sse};
use futures_util::{StreamExt, stream};
use serde::Serialize;
use serde_json::{Value, json};
use tokio::time::{sleep, timeout};
use utoipa::ToSchema;

use super::Refusal;
use super::lookup::{Found, ReductionPath, ReductionQuery};
use crate::http::App;
use crate::store::{self, Change, Subscription};

/// A busy queue changes far more often than anyone can read.
const LEAST_GAP: Duration = Duration::from_millis(100);
/// In case a notification was lost.
const LONGEST_GAP: Duration = Duration::from_secs(10);
const MAX_SHOWN_BYTES: i32 = 256 << 10;

/// Follow a reduction, as server-sent events
///
/// `state`, `signature` and the `progress` events that have an id are stored, and are replayed from the start or after
/// `Last-Event-ID`. `queue`, `stopping`, `best` and the other `progress` events tell how it stands now. A final state
/// ends the stream.
#[utoipa::path(get, path = "/reductions/{id}/events", tag = "Reductions", params(ReductionPath, ReductionQuery),
    responses((status = 200, content_type = "text/event-stream")))]
pub async fn follow(State(app): State<App>, headers: HeaderMap, found: Found) -> impl IntoResponse {
    let seen = headers.get("last-event-id").and_then(|id| id.to_str().ok()?.parse().ok()).unwrap_or(0);
    let changes = app.store.changes.subscribe();
    let follower = Follower { app, found, changes, seen, state: None, told: HashMap::new() };
    let batches = stream::unfold(follower, async |mut follower| Some((follower.next().await?, follower)));
    let events = batches.flat_map(stream::iter).map(Ok::<_, Infallible>);
    // Or nginx holds the events back.
    ([("x-accel-buffering", "no")], Sse::new(events).keep_alive(KeepAlive::default()))
}

struct Follower {
    app: App,
    found: Found,
    changes: Subscription,
    seen: i32,
    state: Option<store::State>,
    /// The latest data of each kind.
    told: HashMap<String, Value>,
}

impl Follower {
    /// After an error the stream ends too, and the client comes back with its last id.
    async fn next(&mut self) -> Option<Vec<Event>> {
        if let Some(state) = self.state {
            self.wait(state).await?;
        }
        let now = self.app.store.live_state(self.found.id, self.seen).await.ok()??;
        self.state = Some(now.state);
        let mut events = Vec::new();
        for (number, kind, mut data) in now.events {
            if let (Some(_), Some(crash)) = (&self.found.share, data.get_mut("crash_id")) {
                crash.take();
            }
            events.push(Event::default().id(number.to_string()).event(&kind).data(data.to_string()));
            self.seen = number;
            // A reduction that is queued again is told its place again.
            self.told.retain(|told, _| told != "queue" || kind != "state");
            self.told.insert(kind, data);
        }
        let live = [
            ("queue", now.place.map(|place| json!({ "place": place }))),
            ("stopping", now.stopping.then(|| json!({}))),
            ("best", now.best_tokens.map(|tokens| json!({ "tokens": tokens }))),
            ("progress", now.progress),
        ];
        for (kind, data) in live.into_iter().filter(|_| !now.state.is_final()) {
            if let Some(data) = data.filter(|data| self.told.get(kind) != Some(data)) {
                events.push(Event::default().event(kind).data(data.to_string()));
                self.told.insert(kind.into(), data);
            }
        }
        Some(events)
    }

    async fn wait(&mut self, state: store::State) -> Option<()> {
        let wanted = [Change::Reduction(self.found.id), Change::Queue];
        let (wanted, patience) = match state {
            store::State::Queued => (&wanted[..], LONGEST_GAP),
            // Nothing announces progress, which changes all the time.
            store::State::Running => (&wanted[..1], LEAST_GAP / 2),
            _ => return None,
        };
        sleep(LEAST_GAP).await;
        tokio::select! {
            _ = timeout(patience, self.changes.any_of(wanted)) => Some(()),
            () = self.app.shutdown.begun() => None,
        }
    }
}

#[derive(Serialize, ToSchema)]
pub struct History {
    /// Each has `seconds`, `tokens`, `runs` and `phase`.
    points: Vec<Value>,
}

/// A reduction's size over time
#[utoipa::path(get, path = "/reductions/{id}/history", tag = "Reductions", params(ReductionPath, ReductionQuery),
    responses((status = 200, body = History)))]
pub async fn history(State(app): State<App>, found: Found) -> Result<Json<History>, Refusal> {
    Ok(Json(History { points: app.store.history(found.id).await? }))
}

#[derive(Serialize, ToSchema)]
pub struct BestSource {
    tokens: Option<i64>,
    files: Vec<ShownFile>,
}

#[derive(Serialize, ToSchema)]
pub struct ShownFile {
    path: String,
    /// All files share 256 KiB. Bytes that are not UTF-8 are replaced.
    text: String,
    bytes: i32,
    truncated: bool,
}

/// A reduction's smallest confirmed source so far
///
/// It is the upload before the first success, and the result once there is one.
#[utoipa::path(get, path = "/reductions/{id}/best", tag = "Reductions", params(ReductionPath, ReductionQuery),
    responses((status = 200, body = BestSource)))]
pub async fn best(State(app): State<App>, found: Found) -> Result<Json<BestSource>, Refusal> {
    let excerpts = app.store.best_excerpts(found.id, MAX_SHOWN_BYTES, found.reader()).await?;
    let tokens = excerpts.first().and_then(|excerpt| excerpt.tokens);
    let files = excerpts.into_iter().filter(|excerpt| !excerpt.start.contains(&0)).map(|excerpt| ShownFile {
        path: String::from_utf8_lossy(&excerpt.path).into(),
        text: String::from_utf8_lossy(&excerpt.start).into(),
        bytes: excerpt.length,
        truncated: excerpt.start.len() < excerpt.length as usize,
    });
    Ok(Json(BestSource { tokens, files: files.collect() }))
}
