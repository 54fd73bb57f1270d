//! What a message says: fields for programs, and `text` and `blocks` for Slack.

use serde_json::{Value, json};

use crate::store::crashes::Crash;
use crate::store::{Event, Message};
use crate::text::{counted, printable};

/// Slack takes 3,000 characters in a block, and an escape makes five of one.
const MOST_CHARS: usize = 400;

pub fn of(message: &Message, crash: Option<&Crash>) -> Value {
    let Message { id, event, project, origin, .. } = message;
    let news = match (event, crash.and_then(|crash| crash.fixed_in.as_ref())) {
        (Event::New, _) => format!("New crash in {project}"),
        (Event::Reopened, _) => format!("A fixed crash is back in {project}"),
        (Event::SeemsFixed, Some(version)) => format!("A crash in {project} seems fixed in {version}"),
        (Event::SeemsFixed, None) => format!("A crash in {project} seemed fixed"),
        (Event::Ping, _) => format!("The webhook of {project} works"),
    };
    let text = for_slack(&crash.map_or(news.clone(), |crash| format!("{news}: {}", crash.title)));
    let page = match crash {
        Some(crash) => format!("{origin}/crashes/{}", crash.id),
        None => format!("{origin}/crashes?project={project}"),
    };
    let link = json!({ "type": "mrkdwn", "text": format!("<{}|Open in Pith>", for_slack(&page)) });
    let seen =
        crash.map(|crash| format!("Seen {} with {}", counted(crash.count as u64, "time"), crash.tools.join(", ")));
    let details = Vec::from_iter([link].into_iter().chain(seen.map(|seen| plain(&for_slack(&seen)))));
    json!({
        "id": id, "event": event, "project": project, "crash": crash, "page": page,
        "text": text, "mrkdwn": false,
        "blocks": [{ "type": "section", "text": plain(&text) }, { "type": "context", "elements": details }],
    })
}

/// Slack finds no markup in this.
fn plain(text: &str) -> Value {
    json!({ "type": "plain_text", "text": text, "emoji": false })
}

/// Without the characters that make a link or a mention.
fn for_slack(text: &str) -> String {
    let start: String = printable(text).chars().take(MOST_CHARS).collect();
    start.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
