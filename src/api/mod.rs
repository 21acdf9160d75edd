//! Requests, replies and errors, which HTTP and the command line share. Nothing here depends on
//! axum.
//!
//! However a request is sent, it is first collected into [`Params`]. Each [`Operation`] is parsed
//! from those parameters, so a request is validated in only one place. The operation then runs on a
//! solver.

pub(crate) mod batch;
mod body;
mod check;
mod decode;
mod field;
pub(crate) mod hint;
mod id;
mod labels;
mod memory;
mod method;
pub(crate) mod metric;
mod notation;
mod operation;
mod params;
mod problem;
pub(crate) mod progress;
mod puzzle;
pub(crate) mod scramble;
mod settings;
pub(crate) mod solutions;
pub(crate) mod solve;
pub(crate) mod stats;
pub(crate) mod verify;

use std::time::{Duration, Instant};

use serde::Serialize;

pub(crate) use self::decode::{MAX_BODY_BYTES, decode};
pub(crate) use self::field::{Field, FieldType};
pub(crate) use self::id::Id;
#[cfg(test)]
pub(crate) use self::id::MAX_ID_BYTES;
pub(crate) use self::memory::RequestMemory;
pub(crate) use self::notation::{Notation, Step, WhichBoard};
pub(crate) use self::operation::{Operation, each_operation};
pub(crate) use self::params::Params;
pub(crate) use self::problem::{Code, Problem};
use crate::limits::{Budget, BudgetOptions};

/// Parses an operation and its budget from a query string and a body. The budget starts at
/// `arrived`.
pub(crate) fn parse<O: Operation>(
    query: &str,
    body: Option<&[u8]>,
    arrived: Instant,
    max_timeout: Duration,
    memory: &mut RequestMemory,
) -> Result<(O, Budget), Problem> {
    let body = body.map(decode).transpose()?;
    let mut params = Params::new(O::FIELDS);
    // The body is added even if the query is invalid, because the body may have the id.
    let from_query = params.add_form(query);
    let from_body =
        body.iter().try_for_each(|body| params.add_body(body, O::REQUIRED.first().copied()));
    from_query
        .and(from_body)
        .and_then(|()| from_params(&mut params, arrived, max_timeout, memory))
        .map_err(|problem| params.identify(problem))
}

fn from_params<O: Operation>(
    params: &mut Params<'_>,
    arrived: Instant,
    max_timeout: Duration,
    memory: &mut RequestMemory,
) -> Result<(O, Budget), Problem> {
    params.extract_settings()?;
    let BudgetOptions { timeout, max_states } = params.budget(max_timeout)?;
    let default_timeout = if max_states.is_some() { max_timeout } else { Budget::DEFAULT };
    let deadline = arrived + timeout.unwrap_or(default_timeout).min(max_timeout);
    params.deadline = Some(deadline);
    Ok((O::parse(params, memory)?, Budget::until(deadline).with_max_states(max_states)))
}

/// Serializes a reply or an error.
pub(crate) fn to_json(value: &impl Serialize) -> Vec<u8> {
    let mut json = Vec::with_capacity(512);
    serde_json::to_writer(&mut json, value).expect("replies are plain data");
    json
}
