//! A multipart request, checked but not yet understood: that is for the job.

use axum::extract::multipart::MultipartError;
use axum::extract::{FromRequest, Multipart, Request};
use axum::http::{StatusCode, header};
use pith_reducer::case::{check_upload, limits};

use super::Refusal;
use crate::choices::Choices;
use crate::store::StoredFile;
use pith_reducer::Options;

/// The whole request. It is held in memory.
pub const MAX_BYTES: usize = 64 << 20;
const USAGE: &str = "Send multipart/form-data with one `command` and one or more `file`, \
    as in: curl --form-string 'command=clang -c a.c' -F file=@a.c";

pub struct Upload {
    pub command: String,
    pub choices: Choices,
    pub files: Vec<StoredFile>,
}

impl<S: Send + Sync> FromRequest<S> for Upload {
    type Rejection = Refusal;

    async fn from_request(request: Request, state: &S) -> Result<Self, Refusal> {
        if announced_length(&request).is_some_and(|length| length > MAX_BYTES) {
            return Err(too_large());
        }
        let form = Multipart::from_request(request, state).await;
        let mut form = form.map_err(|_| misuse("The request is not a multipart form."))?;
        let (mut command, mut files, mut choices) = (None, Vec::new(), Choices::default());
        while let Some(field) = form.next_field().await? {
            match (field.name().unwrap_or_default(), field.file_name()) {
                ("command", _) if command.is_some() => {
                    return Err(misuse("The form has more than one `command`."));
                }
                ("command", _) => command = Some(field.bytes().await?),
                ("file", Some(name)) => files.push((name.to_owned(), field.bytes().await?.into())),
                ("file", None) => return Err(misuse("A `file` has no file name in UTF-8.")),
                (name, _) if Choices::FIELDS.contains(&name) => {
                    let name = name.to_owned();
                    let set = choices.set(&name, &field.bytes().await?);
                    set.map_err(|wanted| {
                        Refusal::bad_input(format!("The field `{name}` is not valid."), &format!("Give {wanted}."))
                    })?;
                }
                (other, _) => return Err(misuse(format!("The field {other:?} is unknown."))),
            }
            limits::check_files(files.len(), 0)?;
        }
        choices.over(Options::default()).check()?;
        let command = command_line(&command.unwrap_or_default())?;
        let files = check_upload(&command, files)?.into_iter();
        let files = files.map(|(path, bytes)| StoredFile::new(&path, bytes, false)).collect();
        Ok(Self { command, choices, files })
    }
}

fn announced_length(request: &Request) -> Option<usize> {
    let length = request.headers().get(header::CONTENT_LENGTH)?;
    length.to_str().ok()?.parse().ok()
}

fn command_line(bytes: &[u8]) -> Result<String, Refusal> {
    let remedy = "Give the command line that crashes, in UTF-8, as the field `command`.";
    match str::from_utf8(bytes) {
        Ok("") => Err(Refusal::bad_input("The command is missing.", remedy)),
        Ok(text) => Ok(text.into()),
        Err(_) => Err(Refusal::bad_input("The command is not text.", remedy)),
    }
}

fn misuse(cause: impl Into<String>) -> Refusal {
    Refusal::bad_input(cause, USAGE)
}

fn too_large() -> Refusal {
    Refusal::new(
        StatusCode::PAYLOAD_TOO_LARGE,
        "too_large",
        format!("The upload is larger than the limit of {} MiB.", MAX_BYTES >> 20),
        "Send only the files that the command reads, or run `pith reduce` on your own machine.",
    )
}

impl From<MultipartError> for Refusal {
    fn from(error: MultipartError) -> Self {
        match error.status() {
            StatusCode::PAYLOAD_TOO_LARGE => too_large(),
            _ => misuse(format!("The form cannot be read: {}.", error.body_text())),
        }
    }
}
