//! Converts replies and errors into HTTP responses, whose memory stays reserved until they are
//! sent.

use std::io::{self, BufWriter, Write};

use axum::body::Bytes;
use axum::http::header::{ACCEPT_ENCODING, CONNECTION, CONTENT_TYPE, RETRY_AFTER};
use axum::http::{HeaderValue, StatusCode};
use axum::response::{IntoResponse, Response};
use serde::Serialize;

use crate::api::{Code, Problem, RequestMemory, to_json};
use crate::limits::{Activity, Task};

pub(super) const JSON: HeaderValue = HeaderValue::from_static("application/json");
const REPLY_HEADERS: usize = 8;

/// The response for an operation's result. This fails only if memory is short.
pub(super) fn encode(
    outcome: Result<impl Serialize, Problem>,
    memory: RequestMemory,
    task: &Task<'_>,
) -> Result<Response, Problem> {
    match outcome.map_err(Problem::for_http) {
        Ok(reply) => {
            let mut response = Response::new(body(&reply, memory, task)?.into());
            // Growing the header map in each layer would take twice as long as a table lookup.
            response.headers_mut().reserve(REPLY_HEADERS);
            response.headers_mut().insert(CONTENT_TYPE, JSON);
            Ok(response)
        }
        Err(problem) => Ok(error(&problem, body(&problem, memory, task)?)),
    }
}

impl IntoResponse for Problem {
    /// For errors that occur outside an operation. They are always small, so they need no
    /// reservation.
    fn into_response(self) -> Response {
        let problem = self.for_http();
        error(&problem, to_json(&problem).into())
    }
}

fn error(problem: &Problem, body: Bytes) -> Response {
    let status = StatusCode::from_u16(problem.status).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR);
    let advice = match problem.code {
        Code::Overloaded | Code::NotReady => Some([(RETRY_AFTER, "1")]),
        // Part of the body may be unread, so the connection cannot be reused.
        Code::OriginNotAllowed | Code::RequestTimeout | Code::TooLarge => {
            Some([(CONNECTION, "close")])
        }
        // RFC 9110, section 12.5.3, forbids this header on a 415 with any other cause.
        _ if problem.is_compressed() => Some([(ACCEPT_ENCODING, "identity")]),
        _ => None,
    };
    (status, [(CONTENT_TYPE, "application/problem+json")], advice, body).into_response()
}

/// The JSON of a reply or an error, which keeps `memory` reserved until it is dropped.
pub(super) fn body(
    value: &impl Serialize,
    mut memory: RequestMemory,
    task: &Task<'_>,
) -> Result<Bytes, Problem> {
    if !memory.is_counted() {
        return Ok(to_json(value).into());
    }
    let mut json = Vec::new();
    let writer = BufWriter::new(Yielding { json: &mut json, task });
    serde_json::to_writer(writer, value).expect("replies are plain data");
    json.shrink_to_fit();
    memory.resize(json.len())?;
    Ok(Bytes::from_owner(Reserved { json, _memory: memory }))
}

/// A writer that yields to other tasks while a large reply is serialized.
struct Yielding<'a> {
    json: &'a mut Vec<u8>,
    task: &'a Task<'a>,
}

impl Write for Yielding<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.task.yield_now(Activity::Required);
        self.json.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

struct Reserved {
    json: Vec<u8>,
    _memory: RequestMemory,
}

impl AsRef<[u8]> for Reserved {
    fn as_ref(&self) -> &[u8] {
        &self.json
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::limits::{Budget, Memory, Purpose};

    #[test]
    fn an_unsent_reply_or_error_keeps_its_memory_reserved() {
        let (memory, task) = (Memory::new(10 << 20), Task::new(Budget::new(None), None));
        let text = "x".repeat(100_000);
        for outcome in [Ok(&text), Err(Problem::new(Code::SearchLimit, &*text))] {
            let mut request = RequestMemory::new(&memory);
            request.resize(1 << 20).unwrap();
            let unsent = encode(outcome, request, &task).unwrap();
            assert!((100_000..101_000).contains(&memory.reserved(Purpose::Requests)));
            drop(unsent);
            assert_eq!(memory.reserved(Purpose::Requests), 0);
        }
    }
}
