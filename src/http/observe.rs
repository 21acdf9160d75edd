//! Request ids, the access log, metrics and panics, in one layer because each layer costs speed.

use std::hash::{BuildHasher, RandomState};
use std::panic::AssertUnwindSafe;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, LazyLock};
use std::time::Instant;

use axum::extract::{Request, State};
use axum::http::{HeaderName, HeaderValue};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use futures_util::FutureExt;
use tracing::Instrument;

use super::App;
use crate::api::Problem;

pub(super) const REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");
const MAX_ID_BYTES: usize = 128;

pub(super) async fn observe(State(app): State<Arc<App>>, request: Request, next: Next) -> Response {
    let started = Instant::now();
    let route = app.metrics.route(request.uri().path());
    let id = request.headers().get(REQUEST_ID).filter(|id| is_plain(id)).cloned();
    let id = id.unwrap_or_else(new_id);
    let span = tracing::error_span!("request", id = %id.to_str().unwrap_or_default());

    let handler = AssertUnwindSafe(next.run(request)).catch_unwind().instrument(span.clone());
    let mut response = handler.await.unwrap_or_else(|_| Problem::internal().into_response());

    let (status, elapsed) = (response.status().as_u16(), started.elapsed());
    tracing::debug!(parent: &span, route = route.label, status, ?elapsed, "answered");
    app.metrics.record(route, status, elapsed);
    response.headers_mut().insert(REQUEST_ID, id);
    response
}

/// Whether a caller's id is safe to repeat in a header and in the log.
fn is_plain(id: &HeaderValue) -> bool {
    (1..=MAX_ID_BYTES).contains(&id.len())
        && id.as_bytes().iter().all(|byte| byte.is_ascii_alphanumeric() || b"-_.:".contains(byte))
}

fn new_id() -> HeaderValue {
    // A random start keeps replicas apart.
    static NEXT: LazyLock<AtomicU64> = LazyLock::new(|| RandomState::new().hash_one(()).into());
    let number = NEXT.fetch_add(1, Ordering::Relaxed);
    let digit = |place| b"0123456789abcdef"[(number >> (60 - 4 * place)) as usize & 15];
    HeaderValue::from_bytes(&std::array::from_fn::<_, 16, _>(digit))
        .expect("hex digits are a valid header value")
}
