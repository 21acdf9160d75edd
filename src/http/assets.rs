//! The files that are built into the binary: the spec and the pages. None loads anything from
//! another origin, and the Content-Security-Policy holds them to that.

use std::borrow::Cow;
use std::sync::Arc;

use axum::Router;
use axum::body::Body;
use axum::http::Uri;
use axum::http::header::{
    CACHE_CONTROL, CONTENT_SECURITY_POLICY, CONTENT_TYPE, X_CONTENT_TYPE_OPTIONS,
};
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::get;

use super::App;
use crate::api::Problem;

const HTML: &str = "text/html; charset=utf-8";
const CSS: &str = "text/css; charset=utf-8";
const SCRIPT: &str = "text/javascript; charset=utf-8";

const STRICT_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; \
    img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
/// Swagger UI styles some elements inline and draws its icons from `data:` URLs.
const DOCS_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; \
    img-src 'self' data:; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

/// Path, media type and contents.
const FILES: &[(&str, &str, &str)] = &[
    ("/openapi.yaml", "application/yaml", include_str!("../../openapi.yaml")),
    ("/", HTML, include_str!("web/index.html")),
    ("/assets/icon.svg", "image/svg+xml", include_str!("web/icon.svg")),
    ("/assets/style.css", CSS, include_str!("web/style.css")),
    ("/assets/main.js", SCRIPT, include_str!("web/main.js")),
    ("/assets/api.js", SCRIPT, include_str!("web/api.js")),
    ("/assets/board.js", SCRIPT, include_str!("web/board.js")),
    ("/assets/dom.js", SCRIPT, include_str!("web/dom.js")),
    ("/assets/known.js", SCRIPT, include_str!("web/known.js")),
    ("/assets/player.js", SCRIPT, include_str!("web/player.js")),
    ("/assets/share.js", SCRIPT, include_str!("web/share.js")),
    ("/docs", HTML, include_str!("web/docs.html")),
    ("/assets/docs.js", SCRIPT, include_str!("web/docs.js")),
];

pub(super) fn routes() -> Router<Arc<App>> {
    let mut routes = Router::new().route("/docs/", get(async || Redirect::permanent("../docs")));
    for &(path, media_type, contents) in FILES {
        let policy = if path == "/docs" { DOCS_POLICY } else { STRICT_POLICY };
        routes = routes.route(path, get(async move || file(media_type, policy, contents.into())));
    }
    routes
        .route("/assets/swagger-ui.css", get(async |uri| swagger_ui(&uri, CSS)))
        .route("/assets/swagger-ui-bundle.js", get(async |uri| swagger_ui(&uri, SCRIPT)))
}

fn swagger_ui(uri: &Uri, media_type: &'static str) -> Result<Response, Problem> {
    let name = uri.path().trim_start_matches("/assets/");
    let found = utoipa_swagger_ui::serve(name, Arc::default()).ok().flatten();
    let contents: Cow<'static, [u8]> = found.ok_or_else(|| Problem::not_found(uri.path()))?.bytes;
    Ok(file(media_type, STRICT_POLICY, contents.into()))
}

fn file(media_type: &'static str, policy: &'static str, contents: Body) -> Response {
    let headers = [
        (CONTENT_TYPE, media_type),
        (CONTENT_SECURITY_POLICY, policy),
        (X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (CACHE_CONTROL, "no-cache"),
    ];
    (headers, contents).into_response()
}
