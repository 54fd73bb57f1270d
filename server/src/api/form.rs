//! A multipart request, read into memory within its limits.

use anyhow::Context;
use axum::body::Bytes;
use axum::extract::multipart::MultipartError;
use axum::extract::{FromRequest, Multipart, Request};
use axum::http::{StatusCode, header};
use pith_reducer::case::limits;
use utoipa::IntoParams;

use super::Refusal;
use super::input::invalid;
use super::memory::{RECEIVED, Room, UNPACKED};

/// The whole request.
pub const MAX_BYTES: usize = 64 << 20;
/// Each file, each path to reduce, and the rest.
const MAX_PARTS: usize = 2 * limits::MAX_FILES + 1000;
const MAX_KEY_BYTES: usize = 255;

#[derive(IntoParams)]
#[into_params(parameter_in = Header)]
pub struct Retry {
    /// A request that repeats an earlier one's key gets that one's reduction.
    #[param(rename = "Idempotency-Key")]
    pub key: Option<String>,
}

pub struct Form {
    pub retry: Retry,
    parts: Vec<Part>,
    /// The remedy for a form of the wrong shape.
    usage: &'static str,
    _room: Room,
}

pub struct Part {
    pub name: String,
    pub file_name: Option<String>,
    pub bytes: Bytes,
}

impl Form {
    pub async fn read(request: Request, usage: &'static str) -> Result<Self, Refusal> {
        let length = announced_length(&request).map_or(MAX_BYTES, |length| length as usize);
        if length > MAX_BYTES {
            return Err(too_large());
        }
        let retry = Retry::of(&request)?;
        let mut form = Self { retry, parts: Vec::new(), usage, _room: RECEIVED.reserve(length).await };
        let unreadable = |error: MultipartError| match error.status() {
            StatusCode::PAYLOAD_TOO_LARGE => too_large(),
            StatusCode::INTERNAL_SERVER_ERROR => Refusal::broke_off(),
            _ => Refusal::bad_input(format!("The form cannot be read: {}.", error.body_text()), usage),
        };
        let stream = Multipart::from_request(request, &()).await;
        let mut stream = stream.map_err(|_| form.misuse("The request is not a multipart form."))?;
        while let Some(field) = stream.next_field().await.map_err(unreadable)? {
            if form.parts.len() == MAX_PARTS {
                limits::check_files(MAX_PARTS, 0)?;
            }
            let name = field.name().unwrap_or_default().into();
            // Browsers and curl escape a quote so, and leave a percent sign as it is.
            let file_name = field.file_name().map(|name| name.replace("%22", "\""));
            form.parts.push(Part { name, file_name, bytes: field.bytes().await.map_err(unreadable)? });
        }
        Ok(form)
    }

    /// Has `read` unpack it, away from the threads that answer requests. A small archive can fill much
    /// memory, so there is room for the largest case until the `size` of this one is known.
    pub async fn unpack<T: Send + 'static>(
        self,
        read: fn(Self) -> Result<T, Refusal>,
        size: fn(&T) -> usize,
    ) -> Result<(T, Room), Refusal> {
        let mut room = UNPACKED.reserve(limits::MAX_CASE_BYTES).await;
        let work = move || {
            let unpacked = read(self)?;
            room.shrink_to(size(&unpacked));
            Ok((unpacked, room))
        };
        tokio::task::spawn_blocking(work).await.context("cannot read an upload")?
    }

    /// Takes out the parts of this name.
    pub fn all(&mut self, name: &str) -> Vec<Part> {
        self.parts.extract_if(.., |part| part.name == name).collect()
    }

    pub fn one(&mut self, name: &str) -> Result<Option<Part>, Refusal> {
        let mut parts = self.all(name);
        if parts.len() > 1 {
            return Err(self.misuse(format!("The form has more than one `{name}`.")));
        }
        Ok(parts.pop())
    }

    pub fn required(&mut self, name: &str) -> Result<Part, Refusal> {
        self.one(name)?.ok_or_else(|| self.misuse(format!("The field `{name}` is missing.")))
    }

    /// Those that are not blank: a browser sends the others too.
    pub fn texts(&mut self, name: &str) -> Result<Vec<String>, Refusal> {
        let parts = self.all(name);
        parts.iter().filter(|part| !part.bytes.is_empty()).map(|part| part.text().map(String::from)).collect()
    }

    pub fn text(&mut self, name: &str) -> Result<Option<String>, Refusal> {
        let part = self.one(name)?.filter(|part| !part.bytes.is_empty());
        part.map(|part| part.text().map(String::from)).transpose()
    }

    /// Offers the remaining parts to `take`, and refuses one that it does not know.
    pub fn finish(self, mut take: impl FnMut(&Part) -> Result<bool, Refusal>) -> Result<Retry, Refusal> {
        for part in &self.parts {
            if !take(part)? {
                return Err(self.misuse(format!("The field {:?} is unknown.", part.name)));
            }
        }
        Ok(self.retry)
    }

    pub fn misuse(&self, cause: impl Into<String>) -> Refusal {
        Refusal::bad_input(cause, self.usage)
    }
}

impl Part {
    pub fn text(&self) -> Result<&str, Refusal> {
        let problem = match str::from_utf8(&self.bytes) {
            Ok(text) if text.contains('\0') => "holds a NUL byte",
            Ok(text) if text.len() > limits::MAX_COMMAND_BYTES => {
                let cause =
                    format!("The field `{}` is longer than {} KiB.", self.name, limits::MAX_COMMAND_BYTES >> 10);
                return Err(Refusal::too_large(cause, "Leave out what the crash does not need.").about(&self.name));
            }
            Ok(text) => return Ok(text),
            Err(_) => "is not text",
        };
        let cause = format!("The field `{}` {problem}.", self.name);
        Err(Refusal::bad_input(cause, "Give it as plain text in UTF-8.").about(&self.name))
    }
}

impl Retry {
    fn of(request: &Request) -> Result<Self, Refusal> {
        let Some(key) = request.headers().get("idempotency-key") else { return Ok(Self { key: None }) };
        let key = key.to_str().ok().filter(|key| (1..=MAX_KEY_BYTES).contains(&key.len()));
        let key = key.ok_or_else(|| invalid("Idempotency-Key", "1 to 255 ASCII characters"))?;
        Ok(Self { key: Some(key.into()) })
    }
}

pub fn announced_length(request: &Request) -> Option<u64> {
    request.headers().get(header::CONTENT_LENGTH)?.to_str().ok()?.parse().ok()
}

fn too_large() -> Refusal {
    Refusal::too_large(
        format!("The upload is larger than the limit of {} MiB.", MAX_BYTES >> 20),
        "Send only the files that the command reads, compress them, or run `pith reduce` on your own machine.",
    )
    .about("file")
}
