//! Generates `openapi.yaml` from the Rust types. The test here fails if the committed file differs.
//!
//! Request schemas come from each operation's list of fields, and reply schemas from the reply
//! types. The example replies come from running the example requests.

mod errors;
mod schemas;

use std::time::Instant;
use std::{env, fs};

use serde_json::{Map, Value, json};
use utoipa::ToSchema;

use self::schemas::{Fields, Schemas};
use super::paths::{HEALTH_PATH, METRICS_PATH, READY_PATH, STREAM_PATH};
use super::still_preloading;
use crate::api::progress::ProgressEvent;
use crate::api::solve::{SolveReply, SolveRequest};
use crate::api::{self, Field, Operation, Problem, each_operation};
use crate::limits::Budget;
use crate::solver::Solver;

#[test]
fn openapi_yaml_is_current() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/openapi.yaml");
    let generated = format!(
        "# Generated from the Rust types by `UPDATE_OPENAPI=1 cargo test --lib openapi`.\n{}",
        yaml_serde::to_string(&spec()).unwrap()
    );
    if env::var_os("UPDATE_OPENAPI").is_some() {
        fs::write(path, &generated).unwrap();
    }
    let committed = fs::read_to_string(path).unwrap();
    assert!(committed == generated, "run `UPDATE_OPENAPI=1 cargo test --lib openapi`");
}

const OVERVIEW: &str = "Solves sliding-tile puzzles from 2x2 to 32x32, to any goal.\n\n\
    A request body is a JSON object, a form, or only the board. The server detects the format \
    from the text and ignores the content type. Any field may be sent in the query string \
    instead. A `null` field counts as absent, names such as `bfs` are case-insensitive, and an \
    unknown or repeated field is an error.";

// A generated client has a class for each tag.
const PUZZLES: &str = "puzzles";
const SERVICE: &str = "service";

fn spec() -> Value {
    let mut schemas = Schemas::default();
    let mut paths = Map::from_iter(each_operation!(path_item(&mut schemas)));
    paths.insert(STREAM_PATH.into(), stream_path_item(&mut schemas));
    let status = json!({ "type": "string", "description": "Always `ok`.", "pattern": "^ok$" });
    let health =
        json!({ "type": "object", "required": ["status"], "properties": { "status": status } });
    let (health, text) = (schemas.add("Health", health), json!({ "type": "string" }));
    for (path, id, summary, media_type, schema) in [
        (HEALTH_PATH, "health", "Check that the server answers", "application/json", &health),
        (
            READY_PATH,
            "ready",
            "Check that the server is ready for traffic",
            "application/json",
            &health,
        ),
        (
            METRICS_PATH,
            "metrics",
            "Read the Prometheus metrics",
            "application/openmetrics-text",
            &text,
        ),
        ("/openapi.yaml", "spec", "Read this document", "application/yaml", &json!({})),
        ("/docs", "docs", "Open the interactive documentation", "text/html", &text),
        ("/", "playground", "Open the playground", "text/html", &text),
    ] {
        let ok = response("OK.", media_type, &json!({ "schema": schema }));
        let get = json!({ "operationId": id, "tags": [SERVICE], "summary": summary, "responses": { "200": ok } });
        paths.insert(path.into(), json!({ "get": get }));
    }
    paths[READY_PATH]["get"]["responses"]["503"] = response(
        "`not_ready`: the `--preload` tables are not ready yet, or the server is stopping.",
        "application/problem+json",
        &json!({ "schema": schemas.add_type::<Problem>(), "example": still_preloading() }),
    );

    json!({
        "openapi": "3.1.0",
        "info": {
            "title": "slidesolve",
            "version": env!("CARGO_PKG_VERSION"),
            "description": OVERVIEW,
            "license": { "name": "MIT", "identifier": "MIT" },
        },
        // Client generators would mistake a relative URL for a host name. `/docs` replaces this
        // with its own origin.
        "servers": [{ "url": "http://localhost:8080", "description": "A server with the default flags." }],
        "security": [],
        "tags": [
            { "name": PUZZLES, "description": "Solve puzzles, check answers and generate boards." },
            { "name": SERVICE, "description": "The server's health, metrics and pages." },
        ],
        "paths": paths,
        "components": {
            "headers": {
                "RequestId": {
                    "description": "The id of this request in the log. The caller's own id is kept if it is 1 to 128 letters, digits and `-_.:`.",
                    "required": true,
                    "schema": { "type": "string" },
                },
            },
            "responses": errors::responses(&mut schemas),
            "schemas": schemas.into_sorted(),
        },
    })
}

fn path_item<O: Operation<Reply: ToSchema>>(schemas: &mut Schemas) -> (String, Value) {
    let name = std::any::type_name::<O>().rsplit("::").next().unwrap().trim_end_matches("Request");
    let post = post::<O>(name, schemas);
    let item = match O::TAKES_GET {
        true => json!({ "get": as_get::<O>(&post, schemas), "post": post }),
        false => json!({ "post": post }),
    };
    (O::PATH.into(), item)
}

/// The stream takes the requests of `/solve`, and differs only in its successful response.
fn stream_path_item(schemas: &mut Schemas) -> Value {
    const EVENTS: &str = "Server-sent events, each with JSON as its data. A `progress` event has a \
        `ProgressEvent`, and is sent between one and ten times a second. The last event is a \
        `result` with a `SolveReply`, or a `problem` with a `Problem`.";
    let data = [
        schemas.add_type::<ProgressEvent>(),
        schemas.add_type::<SolveReply>(),
        schemas.add_type::<Problem>(),
    ];
    // OpenAPI 3.1 cannot describe a stream, so tools apply the response's schema to each event.
    let event = json!({
        "type": "object",
        "description": "One server-sent event.",
        "required": ["event", "data"],
        "properties": {
            "event": { "type": "string", "enum": ["progress", "result", "problem"] },
            "data": { "type": "string", "contentMediaType": "application/json", "contentSchema": { "anyOf": data } },
        },
    });
    let mut post = post::<SolveRequest>("Stream", schemas);
    let content = json!({ "schema": schemas.add("StreamEvent", event) });
    post["responses"]["200"] = response(EVENTS, "text/event-stream", &content);
    post["summary"] = "Find a path, and report the progress of the search".into();
    json!({ "get": as_get::<SolveRequest>(&post, schemas), "post": post })
}

fn post<O: Operation<Reply: ToSchema>>(name: &str, schemas: &mut Schemas) -> Value {
    let example: Map<_, _> = serde_json::from_str(O::EXAMPLE).unwrap();
    let ((operation, budget), solver) = (parse::<O>(O::EXAMPLE).unwrap(), Solver::new());
    let reply = operation.run(&solver, &solver.task(budget)).unwrap();
    let reply: Value = serde_json::from_slice(&api::to_json(&reply)).unwrap();

    let fields = fields::<O>();
    let request = schemas.add_request(&format!("{name}Request"), fields);
    let form = schemas.form(fields);
    let flatten = |(name, value): (&String, &Value)| {
        (name.clone(), if value.is_array() { value.to_string().into() } else { value.clone() })
    };
    // Client generators use the first content type.
    let mut content = json!({
        "application/json": { "schema": request, "example": example },
        "application/x-www-form-urlencoded":
            { "schema": form, "example": Map::from_iter(example.iter().map(flatten)) },
    });
    if let [Field::Board] = O::REQUIRED {
        content["text/plain"] =
            json!({ "schema": { "type": "string" }, "example": example["board"] });
    }

    let answer = json!({ "schema": schemas.add_type::<O::Reply>(), "example": reply });
    let answer = ("200".into(), response("The answer.", "application/json", &answer));
    json!({
        "operationId": name.to_lowercase(),
        "tags": [PUZZLES],
        "summary": O::SUMMARY,
        "requestBody": { "required": !O::REQUIRED.is_empty(), "content": content },
        "responses": Map::from_iter([answer].into_iter().chain(errors::references())),
    })
}

/// The same operation as `post`, with its fields in the query string.
fn as_get<O: Operation>(post: &Value, schemas: &mut Schemas) -> Value {
    let example = &post["requestBody"]["content"]["application/json"]["example"];
    let parameter = |&field: &Field| {
        let mut parameter = json!({
            "name": field.name(),
            "in": "query",
            "description": field.description(O::FIELD_SUMMARIES),
            "required": fields::<O>().requires(field),
            "schema": schemas.in_form(field),
        });
        if let Some(value) = example.get(field.name()) {
            parameter["example"] = value.clone();
        }
        parameter
    };
    json!({
        "operationId": format!("{}ByLink", post["operationId"].as_str().unwrap()),
        "tags": post["tags"],
        "summary": post["summary"],
        "parameters": Vec::from_iter(O::FIELDS.iter().map(parameter)),
        "responses": post["responses"],
    })
}

fn fields<O: Operation>() -> Fields {
    Fields { all: O::FIELDS, required: O::REQUIRED, summaries: O::FIELD_SUMMARIES }
}

fn parse<O: Operation>(body: &str) -> Result<(O, Budget), Problem> {
    api::parse("", Some(body.as_bytes()), Instant::now(), Budget::MAX, &mut Default::default())
}

fn response(description: &str, media_type: &str, content: &Value) -> Value {
    json!({
        "description": description,
        "headers": { "X-Request-Id": reference("headers", "RequestId") },
        "content": { media_type: content },
    })
}

fn reference(section: &str, name: &str) -> Value {
    json!({ "$ref": format!("#/components/{section}/{name}") })
}
