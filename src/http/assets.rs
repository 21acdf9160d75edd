//! The files that are built into the binary: the spec and the pages. None loads anything from
//! another origin, and the Content-Security-Policy holds them to that.

use std::sync::Arc;

use axum::Router;
use axum::body::Bytes;
use axum::extract::State;
use axum::http::HeaderMap;
use axum::http::header::{CONTENT_SECURITY_POLICY, X_CONTENT_TYPE_OPTIONS};
use axum::response::Redirect;
use axum::routing::get;

use super::App;
use super::file::File;

const HTML: &str = "text/html; charset=utf-8";
const CSS: &str = "text/css; charset=utf-8";
const SCRIPT: &str = "text/javascript; charset=utf-8";

const STRICT_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; \
    img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
/// Swagger UI styles some elements inline and draws its icons from `data:` URLs.
const DOCS_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; \
    img-src 'self' data:; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

/// The path, media type and contents of each of these files in `web/`.
macro_rules! assets {
    ($media_type:expr, $($name:literal),+ $(,)?) => {
        &[$((concat!("/assets/", $name), $media_type, include_str!(concat!("web/", $name)))),+]
    };
}

const FILES: &[&[(&str, &str, &str)]] = &[
    &[
        ("/openapi.yaml", "application/yaml", include_str!("../../openapi.yaml")),
        ("/", HTML, include_str!("web/index.html")),
        ("/docs", HTML, include_str!("web/docs.html")),
    ],
    assets!("image/svg+xml", "icon.svg"),
    assets!(CSS, "style.css", "views/comparison.css", "views/panels.css", "views/play.css"),
    assets!(
        SCRIPT,
        "address.js",
        "api.js",
        "docs.js",
        "goals.js",
        "main.js",
        "puzzle.js",
        "state.js"
    ),
    assets!(
        SCRIPT,
        "actions/compare.js",
        "actions/copy.js",
        "actions/faults.js",
        "actions/play.js",
        "actions/reading.js",
        "actions/settle.js",
        "actions/setup.js",
        "actions/task.js"
    ),
    assets!(
        SCRIPT,
        "views/board.js",
        "views/comparison.js",
        "views/controls.js",
        "views/dom.js",
        "views/form.js",
        "views/picture.js",
        "views/share.js",
        "views/solution.js",
        "views/status.js",
        "views/tree.js",
        "views/trouble.js"
    ),
];

const SWAGGER_UI_FILES: [(&str, &str); 2] =
    [("/assets/swagger-ui.css", CSS), ("/assets/swagger-ui-bundle.js", SCRIPT)];

pub(super) fn routes() -> Router<Arc<App>> {
    let own = FILES
        .concat()
        .into_iter()
        .map(|(path, media_type, text)| (path, File::new(media_type, text.into())));
    let swagger_ui = SWAGGER_UI_FILES
        .into_iter()
        .filter_map(|(path, media_type)| Some((path, File::new(media_type, swagger_ui(path)?))));

    let mut routes = Router::new().route("/docs/", get(async || Redirect::permanent("../docs")));
    for (path, file) in own.chain(swagger_ui) {
        let policy = if path == "/docs" { DOCS_POLICY } else { STRICT_POLICY };
        let guards = [(CONTENT_SECURITY_POLICY, policy), (X_CONTENT_TYPE_OPTIONS, "nosniff")];
        let file = Arc::new(file);
        let handler = async move |State(app): State<Arc<App>>, request: HeaderMap| {
            (guards, file.reply(&request, &app.pool).await)
        };
        routes = routes.route(path, get(handler));
    }
    routes
}

fn swagger_ui(path: &str) -> Option<Bytes> {
    let file = utoipa_swagger_ui::serve(path.trim_start_matches("/assets/"), Arc::default());
    Some(Bytes::from_owner(file.ok()??.bytes))
}
