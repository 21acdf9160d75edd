//! The one extractor. axum's `Json` would refuse plain `curl -d` and overlook misspelt fields.

use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::body::{Body, HttpBody};
use axum::extract::{FromRequest, Request};
use http_body_util::{BodyExt, LengthLimitError, Limited};
use tokio::time::timeout;

use super::App;
use super::connection::Connection;
use super::memory::Allowance;
use super::stage::Stage;
use crate::api::{self, Code, MAX_BODY_BYTES, Operation, Problem};
use crate::limits::Budget;

/// A request that is ready to run, with its budget already ticking.
pub(super) struct Parsed<O> {
    pub operation: O,
    pub budget: Budget,
    pub connection: Arc<Connection>,
}

impl<O: Operation> FromRequest<Arc<App>> for Parsed<O> {
    type Rejection = Problem;

    async fn from_request(request: Request, app: &Arc<App>) -> Result<Self, Problem> {
        let (mut head, body) = request.into_parts();
        let connection: Arc<Connection> = head.extensions.remove().ok_or_else(Problem::internal)?;
        let patience = app.config.patience.read;
        let mut allowance = Allowance::new(app.solver.memory());
        let body = timeout(patience, receive(body, &mut allowance))
            .await
            .map_err(|_| too_slow(patience))??;
        connection.enter(Stage::Work);

        let arrived = Instant::now();
        let is_short = body.len() + head.uri.query().map_or(0, str::len) <= O::MAX_INLINE_BYTES;
        let max_timeout = app.config.max_timeout;
        let parse = move || {
            // A GET has no body to be empty, so there a missing board is just a missing field.
            let body = (head.method == "POST" || !body.is_empty()).then_some(&body[..]);
            let query = head.uri.query().unwrap_or_default();
            let (operation, timeout) = api::parse(query, body, max_timeout)?;
            Ok(Self { operation, budget: Budget::until(arrived + timeout), connection })
        };
        if is_short { parse() } else { app.pool.briefly(parse).await }
    }
}

async fn receive(body: Body, allowance: &mut Allowance<'_>) -> Result<Vec<u8>, Problem> {
    if body.size_hint().lower() > MAX_BODY_BYTES as u64 {
        return Err(Problem::body_too_large());
    }
    let (mut body, mut bytes) = (Limited::new(body, MAX_BODY_BYTES), Vec::new());
    while let Some(frame) = body.frame().await {
        let frame = frame.map_err(|error| match error.is::<LengthLimitError>() {
            true => Problem::body_too_large(),
            false => {
                Problem::new(Code::MalformedRequest, "the body broke off or is wrongly chunked")
            }
        })?;
        if let Some(chunk) = frame.data_ref() {
            allowance.fit(bytes.len() + chunk.len())?;
            bytes.extend_from_slice(chunk);
        }
    }
    Ok(bytes)
}

fn too_slow(limit: Duration) -> Problem {
    let detail = format!("the body did not arrive within {} ms", limit.as_millis());
    Problem::new(Code::RequestTimeout, detail)
}
