//! The router, and the one handler that runs every operation.

mod assets;
pub(super) mod cors;
pub(super) mod extract;
mod reply;
mod static_file;
mod stream;

use std::sync::Arc;

use axum::Router;
use axum::extract::State;
use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE};
use axum::http::{HeaderValue, Method, Uri};
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodRouter, get};
use tower_http::catch_panic::CatchPanicLayer;
use tower_http::set_header::SetResponseHeaderLayer;

use self::extract::Parsed;
use self::reply::JSON;
use super::App;
use super::paths::{HEALTH_PATH, METRICS_PATH, READY_PATH, STREAM_PATH};
use crate::api::{Code, Operation, Problem, each_operation};
use crate::limits::Task;
use crate::puzzle::quote;
use crate::solver::{CostClass, CostEstimate};

/// The `Cache-Control` values: the default, and the value for replies that never change.
const NO_STORE: HeaderValue = HeaderValue::from_static("no-store");
const CACHE_ONE_DAY: HeaderValue = HeaderValue::from_static("max-age=86400");

pub(super) fn router(app: &Arc<App>) -> Router {
    let other_routes = Router::new()
        .route(HEALTH_PATH, get(async || ok()))
        .route(
            READY_PATH,
            get(async |State(app): State<Arc<App>>| app.check_ready().map(|()| ok())),
        )
        .route(METRICS_PATH, get(async |State(app): State<Arc<App>>| app.metrics.scrape()))
        .route(STREAM_PATH, get(stream::answer).post(stream::answer))
        .merge(assets::routes());
    with_layers(each_operation!(route()).into_iter().fold(other_routes, Router::merge), app)
}

fn ok() -> impl IntoResponse {
    ([(CONTENT_TYPE, JSON)], r#"{"status":"ok"}"#)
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
        // The first layer is the outermost. Errors need CORS headers too, or a browser cannot read
        // them.
        .layer((
            SetResponseHeaderLayer::if_not_present(CACHE_CONTROL, NO_STORE),
            cors::layer(&app.config.cors_origins),
            CatchPanicLayer::custom(|_| Problem::internal().into_response()),
        ))
        .with_state(Arc::clone(app))
}

async fn answer<O: Operation>(
    State(app): State<Arc<App>>,
    Parsed { operation, budget, mut memory, connection, is_url_only }: Parsed<O>,
) -> Result<Response, Problem> {
    let (cost, id) = (operation.cost(), operation.id().cloned());
    let identify = |problem: Problem| problem.with_id(id.as_ref());
    memory.resize(operation.footprint() + search_bytes(cost)).map_err(identify)?;
    let job = move |solver: &_, task: &Task<'_>| {
        let outcome = operation.run_with_id(solver, task);
        let is_cacheable =
            is_url_only && outcome.as_ref().is_ok_and(|reply| operation.is_cacheable(reply));
        drop(operation);
        let mut response = reply::encode(outcome, memory, task)?;
        let cache_control = if is_cacheable { CACHE_ONE_DAY } else { NO_STORE };
        response.headers_mut().insert(CACHE_CONTROL, cache_control);
        Ok(response)
    };
    app.pool.run(cost, budget, &connection.cancellation, job).await.map_err(identify)
}

/// The memory that a search uses without reserving it: its stack and the buffers of a narrow beam.
fn search_bytes(cost: CostEstimate) -> usize {
    if cost.class() == CostClass::Search { 768 << 10 } else { 0 }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use axum::body::{Body, to_bytes};
    use axum::extract::Request;
    use axum::http::StatusCode;
    use tokio::net::{TcpListener, TcpStream};
    use tokio_util::sync::CancellationToken;
    use tower_service::Service;

    use super::*;
    use crate::api::solve::SolveRequest;
    use crate::http::connections::Connection;
    use crate::http::{Config, Timeouts};
    use crate::limits::Budget;
    use crate::solver::Solver;

    /// No known input makes a real route panic, so this test adds two routes that do.
    #[tokio::test]
    async fn a_panic_is_a_500_and_the_next_request_works() {
        let minute = Duration::from_secs(60);
        let config = Config {
            workers: 1,
            queue: 0,
            max_connections: 1,
            max_timeout: minute,
            timeouts: Timeouts { read: minute, idle: minute },
            cors_origins: vec!["*".parse().unwrap()],
        };
        let in_worker = async |State(app): State<Arc<App>>| {
            let (budget, cancellation) =
                (Budget::new(Some(app.config.max_timeout)), CancellationToken::new());
            let cost = CostEstimate { uses_budget: true, ..CostEstimate::default() };
            app.pool.run::<()>(cost, budget, &cancellation, |_, _| panic!("secret")).await
        };
        let routes = Router::new()
            .route("/inline", get(async || -> StatusCode { panic!("secret") }))
            .route("/worker", get(in_worker))
            .route("/solve", get(answer::<SolveRequest>));
        let mut router = with_layers(routes, &App::new(config, Solver::new(), Vec::new()));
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
