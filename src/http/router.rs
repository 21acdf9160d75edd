//! Routes, and the one handler that runs every operation.

use std::sync::Arc;

use axum::Router;
use axum::extract::State;
use axum::http::header::{ACCEPT_ENCODING, CACHE_CONTROL, CONNECTION, CONTENT_TYPE, RETRY_AFTER};
use axum::http::{HeaderValue, Method, StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodRouter, get};
use tower_http::catch_panic::CatchPanicLayer;
use tower_http::set_header::SetResponseHeaderLayer;

use super::extract::Parsed;
use super::memory::Allowance;
use super::pool::BYTES_A_SEARCH;
use super::{App, assets, cors};
use crate::api::{Code, Operation, Problem, each_operation, to_json};
use crate::puzzle::quote;
use crate::solver::Effort;

const JSON: HeaderValue = HeaderValue::from_static("application/json");
/// What a cache may do with a reply, unless the reply says otherwise.
const NEVER_KEEP: HeaderValue = HeaderValue::from_static("no-store");
const KEEP_A_DAY: HeaderValue = HeaderValue::from_static("max-age=86400");
const REPLY_HEADERS: usize = 8;

pub(crate) const HEALTH_PATH: &str = "/healthz";
pub(super) const METRICS_PATH: &str = "/metrics";

pub(super) fn router(app: &Arc<App>) -> Router {
    let own = Router::new()
        .route(HEALTH_PATH, get(async || ([(CONTENT_TYPE, JSON)], r#"{"status":"ok"}"#)))
        .route(METRICS_PATH, get(async |State(app): State<Arc<App>>| app.metrics.scrape()))
        .merge(assets::routes());
    with_layers(each_operation!(route()).into_iter().fold(own, Router::merge), app)
}

fn route<O: Operation>() -> Router<Arc<App>> {
    let methods = if O::TAKES_GET { get(answer::<O>) } else { MethodRouter::new() };
    Router::new().route(O::PATH, methods.post(answer::<O>))
}

fn with_layers(routes: Router<Arc<App>>, app: &Arc<App>) -> Router {
    routes
        .fallback(async |uri: Uri| Problem::not_found(uri.path()))
        .method_not_allowed_fallback(async |method: Method| {
            let detail =
                format!("{} is not allowed here; see the Allow header", quote(method.as_str()));
            Problem::new(Code::MethodNotAllowed, detail)
        })
        // The first is outermost. Without CORS headers, an error is unreadable in a browser.
        .layer((
            SetResponseHeaderLayer::if_not_present(CACHE_CONTROL, NEVER_KEEP),
            cors::layer(&app.config.cors_origins),
            CatchPanicLayer::custom(|_| Problem::internal().into_response()),
        ))
        .with_state(Arc::clone(app))
}

async fn answer<O: Operation>(
    State(app): State<Arc<App>>,
    Parsed { operation, budget, connection, is_link }: Parsed<O>,
) -> Result<Response, Problem> {
    let effort = operation.effort();
    // What a search finds depends on the time that it gets.
    let is_lasting = is_link && effort != Effort::Search && !operation.is_random();
    let caching = if is_lasting { KEEP_A_DAY } else { NEVER_KEEP };
    let mut allowance = Allowance::new(app.solver.memory());
    allowance.fit(match effort {
        Effort::Instant => 0,
        Effort::Brief => operation.footprint(),
        Effort::Search => operation.footprint() + BYTES_A_SEARCH,
    })?;
    let solver = Arc::clone(&app.solver);
    let job = move |budget: &_| operation.run(&solver, budget).map(|reply| to_json(&reply));
    let json = match effort {
        // Handing over to a thread would cost several times the answer.
        Effort::Instant => job(&budget),
        Effort::Brief => app.pool.briefly(move || job(&budget)).await,
        Effort::Search => app.pool.search(budget, &connection.hurry, job).await,
    }?;

    let mut response = Response::new(allowance.hold(json)?.into());
    // Growing it for each layer's headers would cost twice as much as a table's look-up.
    response.headers_mut().reserve(REPLY_HEADERS);
    response.headers_mut().insert(CONTENT_TYPE, JSON);
    response.headers_mut().insert(CACHE_CONTROL, caching);
    Ok(response)
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        let status = StatusCode::from_u16(self.status).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR);
        let advice = match self.code {
            Code::Overloaded => Some([(RETRY_AFTER, "1")]),
            // The rest of the body is still on its way, so the connection cannot be used again.
            Code::OriginNotAllowed | Code::RequestTimeout | Code::TooLarge => {
                Some([(CONNECTION, "close")])
            }
            // RFC 9110, section 12.5.3, forbids this header on a 415 with any other cause.
            _ if self.is_compressed() => Some([(ACCEPT_ENCODING, "identity")]),
            _ => None,
        };
        (status, [(CONTENT_TYPE, "application/problem+json")], advice, to_json(&self.for_http()))
            .into_response()
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use axum::body::{Body, to_bytes};
    use axum::extract::Request;
    use tokio::net::{TcpListener, TcpStream};
    use tokio_util::sync::CancellationToken;
    use tower_service::Service;

    use super::*;
    use crate::api::solve::SolveRequest;
    use crate::http::connection::Connection;
    use crate::http::{Config, Patience};
    use crate::limits::Budget;
    use crate::solver::Solver;

    /// No input is known to make the real routes panic, so this adds two that do.
    #[tokio::test]
    async fn a_panic_is_a_500_and_the_next_request_works() {
        let minute = Duration::from_secs(60);
        let config = Config {
            workers: 1,
            queue: 0,
            max_connections: 1,
            max_timeout: minute,
            patience: Patience { read: minute, idle: minute },
            cors_origins: vec!["*".parse().unwrap()],
        };
        let in_worker = async |State(app): State<Arc<App>>| {
            let (budget, hurry) =
                (Budget::new(Some(app.config.max_timeout)), CancellationToken::new());
            app.pool.search::<()>(budget, &hurry, |_| panic!("secret")).await
        };
        let routes = Router::new()
            .route("/inline", get(async || -> StatusCode { panic!("secret") }))
            .route("/worker", get(in_worker))
            .route("/solve", get(answer::<SolveRequest>));
        let mut router = with_layers(routes, &App::new(config, Solver::new()));
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let socket = TcpStream::connect(listener.local_addr().unwrap()).await.unwrap();
        let connection = Arc::new(Connection::new(socket, CancellationToken::new()));
        let mut call = |uri| {
            let request = Request::get(uri).extension(Arc::clone(&connection));
            router.call(request.body(Body::empty()).unwrap())
        };

        for uri in ["/inline", "/worker"] {
            let reply = call(uri).await.unwrap();
            assert_eq!(reply.status(), 500);
            assert_eq!(reply.headers()["access-control-allow-origin"], "*");
            let body = to_bytes(reply.into_body(), 1000).await.unwrap();
            let body = str::from_utf8(&body).unwrap();
            assert!(body.contains(r#""code":"internal""#) && !body.contains("secret"), "{body}");
            assert_eq!(call("/solve?board=1203&algorithm=bfs").await.unwrap().status(), 200);
        }
    }
}
