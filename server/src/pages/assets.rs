//! The files of `web/static`.

use axum::extract::Path;
use axum::http::header;
use axum::response::IntoResponse;

use crate::api::Refusal;

macro_rules! assets {
    ($($name:literal => $media_type:literal,)*) => {
        &[$(($name, $media_type, include_str!(concat!("../../../web/static/", $name))),)*]
    };
}

const ASSETS: &[(&str, &str, &str)] = assets! {
    "icon.svg" => "image/svg+xml",
    "pith.css" => "text/css; charset=utf-8",
    "upload.js" => "text/javascript; charset=utf-8",
    "watch.js" => "text/javascript; charset=utf-8",
};

pub async fn serve(Path(wanted): Path<String>) -> Result<impl IntoResponse, Refusal> {
    let asset = ASSETS.iter().find(|(name, ..)| *name == wanted);
    let &(_, media_type, content) = asset.ok_or_else(|| Refusal::not_found("file"))?;
    Ok(([(header::CONTENT_TYPE, media_type)], content))
}
