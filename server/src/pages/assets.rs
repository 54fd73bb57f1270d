//! The files of `web/static`.

use axum::extract::Path;
use axum::http::header;
use axum::response::IntoResponse;

use crate::api::Refusal;

macro_rules! assets {
    ($($name:literal => $media_type:expr,)*) => {
        &[$(($name, $media_type, include_str!(concat!("../../../web/static/", $name))),)*]
    };
}

const SCRIPT: &str = "text/javascript; charset=utf-8";
const ASSETS: &[(&str, &str, &str)] = assets! {
    "icon.svg" => "image/svg+xml",
    "pith.css" => "text/css; charset=utf-8",
    "actions.js" => SCRIPT,
    "api.js" => SCRIPT,
    "chart.js" => SCRIPT,
    "chosen.js" => SCRIPT,
    "dom.js" => SCRIPT,
    "form.js" => SCRIPT,
    "live.js" => SCRIPT,
    "melt.js" => SCRIPT,
    "page.js" => SCRIPT,
    "pith.js" => SCRIPT,
    "result.js" => SCRIPT,
};

pub async fn serve(Path(wanted): Path<String>) -> Result<impl IntoResponse, Refusal> {
    let asset = ASSETS.iter().find(|(name, ..)| *name == wanted);
    let &(_, media_type, content) = asset.ok_or_else(|| Refusal::not_found("file"))?;
    Ok(([(header::CONTENT_TYPE, media_type)], content))
}
