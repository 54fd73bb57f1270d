//! The files of `web/static`.

use std::sync::LazyLock;

use axum::extract::Path;
use axum::http::header;
use axum::response::IntoResponse;
use sha2::{Digest, Sha256};

use crate::http::Refusal;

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
    "edit.js" => SCRIPT,
    "editors.js" => SCRIPT,
    "files.js" => SCRIPT,
    "form.js" => SCRIPT,
    "live.js" => SCRIPT,
    "melt.js" => SCRIPT,
    "page.js" => SCRIPT,
    "picking.js" => SCRIPT,
    "pith.js" => SCRIPT,
    "result.js" => SCRIPT,
};

/// Changes with any of the files, so a browser may keep what it got from there.
static FOLDER: LazyLock<String> = LazyLock::new(|| {
    let digest = ASSETS.iter().fold(Sha256::new(), |digest, (.., content)| digest.chain_update(content));
    hex::encode(&digest.finalize()[..6])
});

pub fn address(name: &str) -> String {
    format!("/static/{}/{name}", *FOLDER)
}

pub fn scripts() -> impl Iterator<Item = String> {
    ASSETS.iter().filter(|(_, media_type, _)| *media_type == SCRIPT).map(|(name, ..)| address(name))
}

/// Another version's folder is served too, as servers of two versions may answer for one page.
pub async fn serve(Path(path): Path<String>) -> Result<impl IntoResponse, Refusal> {
    let (folder, wanted) = path.rsplit_once('/').unwrap_or(("", &path));
    let asset = ASSETS.iter().find(|(name, ..)| *name == wanted);
    let &(_, media_type, content) = asset.ok_or_else(|| Refusal::not_found("file"))?;
    let keeping = if folder == *FOLDER { "max-age=31536000, immutable" } else { "no-store" };
    Ok(([(header::CONTENT_TYPE, media_type), (header::CACHE_CONTROL, keeping)], content))
}
