//! `/solve/stream`: `/solve` as server-sent events, with the search's progress before its result.
//!
//! The search only overwrites its latest progress, and the response body samples that value when
//! the client is ready for another event. A slow client therefore neither delays the search nor
//! makes events accumulate.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use axum::body::{Body, Bytes};
use axum::extract::State;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use futures_util::future::BoxFuture;
use futures_util::{FutureExt, StreamExt, future, stream};
use tokio::sync::watch;
use tokio::time::{Instant, timeout_at};

use super::extract::Parsed;
use super::reply;
use crate::api::progress::ProgressEvents;
use crate::api::solve::SolveRequest;
use crate::api::{Operation, Problem, RequestMemory, to_json};
use crate::http::App;
use crate::http::connections::{Connection, ConnectionState};
use crate::limits::{Progress, ProgressCallback, Task};

/// The time between two progress events. It leaves a margin below the limit of ten a second.
const INTERVAL: Duration = Duration::from_millis(125);
/// The memory of the connection's write buffer, which fills up if the client does not read.
const BYTES_PER_STREAM: usize = 64 << 10;
/// The memory for each move of a path, in the latest progress and in the event being sent.
const BYTES_PER_MOVE: usize = 4;

/// The name and the data of an event.
type Event = (&'static str, Bytes);
/// The search. It resolves to the last event, or to an error that has not been encoded yet.
type Search = BoxFuture<'static, Result<Event, Problem>>;

pub(super) async fn answer(
    State(app): State<Arc<App>>,
    Parsed { operation, budget, mut memory, connection, .. }: Parsed<SolveRequest>,
) -> Result<Response, Problem> {
    let (arrived, cost) = (Instant::now(), operation.cost());
    let id = operation.id().cloned();
    let identify = move |problem: Problem| problem.with_id(id.as_ref());
    let mut stream_memory = RequestMemory::new(&app.solver.resources.memory);
    if cost.uses_budget {
        let bytes = BYTES_PER_STREAM + BYTES_PER_MOVE * operation.max_path_length();
        stream_memory.resize(bytes).map_err(&identify)?;
    }
    memory.resize(operation.footprint() + super::search_bytes(cost)).map_err(&identify)?;
    let progress_events = ProgressEvents::new(operation.notation.clone());

    let (sender, mut latest) = watch::channel(None);
    let job = move |solver: &_, task: &Task<'_>| {
        let reported = sender.subscribe();
        let store = move |progress: &Progress| drop(sender.send_replace(Some(progress.clone())));
        task.report_progress_to(ProgressCallback::new(store));
        match operation.run_with_id(solver, task) {
            Ok(reply) => Ok(("result", reply::body(&reply, memory, task)?)),
            Err(problem) if reported.borrow().is_none() => Err(problem),
            Err(problem) => Ok(("problem", reply::body(&problem.for_http(), memory, task)?)),
        }
    };
    let cancellation = connection.cancellation.clone();
    let mut search: Search =
        async move { app.pool.run(cost, budget, &cancellation, job).await.map_err(identify) }
            .boxed();

    // A request that is refused before its search starts gets an ordinary error response.
    let early_end = tokio::select! {
        biased;
        outcome = &mut search => Some(outcome?),
        Ok(()) = latest.changed() => None,
    };
    if let Some(last_event) = early_end {
        search = future::ok(last_event).boxed();
    }
    let events = Events {
        search: Some(search),
        latest,
        progress_events,
        arrived,
        last_sent: None,
        connection,
        _memory: stream_memory,
    };
    // nginx buffers a response unless it has this header.
    let headers = [(CONTENT_TYPE.as_str(), "text/event-stream"), ("x-accel-buffering", "no")];
    Ok((headers, events.into_body()).into_response())
}

/// The state of a response body. Dropping it cancels the search.
struct Events {
    /// `None` once the last event has been sent.
    search: Option<Search>,
    /// `None` until the search has started.
    latest: watch::Receiver<Option<Progress>>,
    progress_events: ProgressEvents,
    arrived: Instant,
    last_sent: Option<Instant>,
    connection: Arc<Connection>,
    _memory: RequestMemory,
}

impl Events {
    /// The data is sent as a chunk of its own, so a long reply is not copied.
    fn into_body(self) -> Body {
        let events = stream::unfold(self, async |mut events| Some((events.next().await?, events)));
        let chunks = events.flat_map(|(name, data)| {
            stream::iter([format!("event: {name}\ndata: ").into(), data, "\n\n".into()])
        });
        Body::from_stream(chunks.map(Ok::<Bytes, Infallible>))
    }

    async fn next(&mut self) -> Option<Event> {
        let (search, latest) = (self.search.as_mut()?, &mut self.latest);
        let is_first = self.last_sent.is_none();
        // The first event is sent early if there is a path.
        let first_path = async {
            let has_path = |latest: &Option<Progress>| latest.iter().any(|it| it.moves().is_some());
            if !is_first || latest.wait_for(has_path).await.is_err() {
                future::pending::<()>().await;
            }
        };
        let due = self.last_sent.unwrap_or(self.arrived) + INTERVAL;
        tokio::select! {
            biased;
            outcome = search => {
                self.search = None;
                Some(outcome.unwrap_or_else(|problem| ("problem", to_json(&problem.for_http()).into())))
            }
            _ = timeout_at(due, first_path) => {
                self.last_sent = Some(Instant::now());
                let progress = self.latest.borrow().clone().unwrap_or_default();
                let event = self.progress_events.next(&progress, self.arrived.elapsed());
                Some(("progress", to_json(&event).into()))
            }
        }
    }
}

impl Drop for Events {
    fn drop(&mut self) {
        self.connection.enter(ConnectionState::Idle);
    }
}
