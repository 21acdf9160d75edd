//! Generates `openapi.yaml` from the types, and fails when the committed file differs.
//!
//! Request schemas come from each operation's list of fields, reply schemas from the reply types,
//! and the example replies from running the example requests.

use std::{env, fs};

use serde_json::{Map, Value, json};
use utoipa::{PartialSchema, ToSchema};

use super::router::{HEALTH_PATH, METRICS_PATH};
use crate::api::batch::{MAX_PUZZLES, PUZZLE_FIELDS};
use crate::api::{self, Field, Kind, Operation, Problem, each_operation};
use crate::limits::Budget;
use crate::puzzle::{Goal, Size, names};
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
    let committed = fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    assert!(committed == generated, "run `UPDATE_OPENAPI=1 cargo test --lib openapi`");
}

const OVERVIEW: &str = "Solves sliding-tile puzzles from 2x2 to 32x32, to any goal.\n\n\
    A body is judged by its text, not by its content type: a JSON object, a form, or just the \
    board. Any field may stand in the query string instead. `null` means absent, names such as \
    `bfs` are read in any letter case, and an unknown or repeated field is an error.";

const ERRORS: [(u16, &str, &str); 7] = [
    (400, "Malformed", "`malformed_request`: broken JSON or encoding, or an empty body."),
    (408, "TooSlow", "`request_timeout`: the body arrived too slowly."),
    (
        413,
        "TooLarge",
        "`too_large`: over 2 MiB, or over 10,000 puzzles, or over the server's memory.",
    ),
    (415, "Packed", "`unsupported_media_type`: a compressed body or a multipart form."),
    (
        422,
        "Unprocessable",
        "`invalid_board`, `invalid_option`, `invalid_moves`, `unsupported` or `search_limit`.",
    ),
    (500, "Internal", "`internal`: a bug."),
    (503, "Overloaded", "`overloaded`: the queue or the memory is full. Comes with `Retry-After`."),
];

fn spec() -> Value {
    let mut schemas = Schemas::default();
    let mut paths = Map::from_iter(each_operation!(path_item(&mut schemas)));
    let pages = json!({
        HEALTH_PATH: plain_get("health", "Check that the server answers", "application/json", &json!({
            "type": "object",
            "required": ["status"],
            "properties": { "status": { "const": "ok" } },
        })),
        METRICS_PATH: text_get("metrics", "Read the Prometheus metrics", "application/openmetrics-text"),
        "/openapi.yaml": plain_get("spec", "Read this document", "application/yaml", &json!({})),
        "/docs": text_get("docs", "Open the interactive documentation", "text/html"),
        "/": text_get("playground", "Open the playground", "text/html"),
    });
    paths.extend(pages.as_object().unwrap().clone());

    schemas.add_board();
    schemas.add_request("BatchPuzzle", PUZZLE_FIELDS, &[]);
    let problem = schemas.add_type::<Problem>();
    let error = |(_, name, description): (_, &str, _)| {
        let content = json!({ "application/problem+json": { "schema": problem } });
        (name.to_owned(), json!({ "description": description, "content": content }))
    };
    schemas.0.sort_keys();
    json!({
        "openapi": "3.1.0",
        "info": {
            "title": "slidesolve",
            "version": env!("CARGO_PKG_VERSION"),
            "description": OVERVIEW,
            "license": { "name": "MIT", "identifier": "MIT" },
        },
        "servers": [{ "url": "." }],
        "security": [],
        "paths": paths,
        "components": { "responses": Map::from_iter(ERRORS.map(error)), "schemas": schemas.0 },
    })
}

fn path_item<O: Operation<Reply: ToSchema>>(schemas: &mut Schemas) -> (String, Value) {
    let post = schemas.post::<O>();
    let item = match O::TAKES_GET {
        true => json!({ "get": as_get::<O>(&post), "post": post }),
        false => json!({ "post": post }),
    };
    (O::PATH.into(), item)
}

#[derive(Default)]
struct Schemas(Map<String, Value>);

impl Schemas {
    fn post<O: Operation<Reply: ToSchema>>(&mut self) -> Value {
        let name = std::any::type_name::<O>().rsplit("::").next().unwrap();
        let example: Value = serde_json::from_str(O::EXAMPLE).unwrap();
        let (operation, timeout) =
            api::parse::<O>("", Some(O::EXAMPLE.as_bytes()), Budget::MAX).unwrap();
        let reply = operation.run(&Solver::new(), &Budget::new(Some(timeout))).unwrap();
        let reply: Value = serde_json::from_slice(&api::to_json(&reply)).unwrap();

        let request = self.add_request(name, O::FIELDS, O::REQUIRED);
        let mut content = json!({ "application/json": { "schema": request, "example": example } });
        if let [Field::Board] = O::REQUIRED {
            content["text/plain"] =
                json!({ "schema": { "type": "string" }, "example": example["board"] });
        }
        let mut responses = json!({ "200": {
            "description": "The answer.",
            "content": { "application/json": { "schema": self.add_type::<O::Reply>(), "example": reply } },
        }});
        for (status, name, _) in ERRORS {
            responses[status.to_string()] =
                json!({ "$ref": format!("#/components/responses/{name}") });
        }
        json!({
            "operationId": name.trim_end_matches("Request").to_lowercase(),
            "summary": O::SUMMARY,
            "requestBody": { "required": !O::REQUIRED.is_empty(), "content": content },
            "responses": responses,
        })
    }

    fn add_type<T: ToSchema>(&mut self) -> Value {
        let mut schemas = vec![(T::name().into_owned(), <T as PartialSchema>::schema())];
        T::schemas(&mut schemas);
        self.0.extend(schemas.into_iter().map(|(name, schema)| (name, json!(schema))));
        reference(&T::name())
    }

    fn add_request(&mut self, name: &str, fields: &[Field], required: &[Field]) -> Value {
        let property = |&field: &Field| {
            let mut schema = schema(field.kind());
            if !required.contains(&field) {
                schema = json!({ "anyOf": [schema, { "type": "null" }] });
            }
            schema["description"] = field.description().into();
            (field.name().to_owned(), schema)
        };
        let schema = json!({
            "type": "object",
            "additionalProperties": false,
            "required": Vec::from_iter(required.iter().map(|field| field.name())),
            "properties": Map::from_iter(fields.iter().map(property)),
        });
        self.0.insert(name.into(), schema);
        reference(name)
    }

    fn add_board(&mut self) {
        let cell = json!({ "type": ["integer", "string", "null"] });
        let array = |items| json!({ "type": "array", "maxItems": Size::MAX_CELLS, "items": items });
        let row = json!({ "anyOf": [array(&cell), { "type": "string" }] });
        let board = json!({
            "description": "Text such as `123/456/780`, a flat array of cells, or an array of rows. \
                            The blank is 0, `x` or null.",
            "anyOf": [{ "type": "string" }, array(&cell), array(&row)],
        });
        self.0.insert("Board".into(), board);
    }
}

/// The same operation as `post`, with its fields in the query string.
fn as_get<O: Operation>(post: &Value) -> Value {
    let example = &post["requestBody"]["content"]["application/json"]["example"];
    let parameter = |&field: &Field| {
        let is_text = matches!(field.kind(), Kind::Board | Kind::Goal | Kind::Moves);
        let mut parameter = json!({
            "name": field.name(),
            "in": "query",
            "description": field.description(),
            "required": O::REQUIRED.contains(&field),
            "schema": if is_text { json!({ "type": "string" }) } else { schema(field.kind()) },
        });
        if let Some(value) = example.get(field.name()) {
            parameter["example"] = value.clone();
        }
        parameter
    };
    json!({
        "operationId": format!("{}ByLink", post["operationId"].as_str().unwrap()),
        "summary": post["summary"],
        "parameters": Vec::from_iter(O::FIELDS.iter().map(parameter)),
        "responses": post["responses"],
    })
}

fn plain_get(id: &str, summary: &str, media_type: &str, schema: &Value) -> Value {
    let ok = json!({ "description": "OK.", "content": { media_type: { "schema": schema } } });
    json!({ "get": { "operationId": id, "summary": summary, "responses": { "200": ok } } })
}

fn text_get(id: &str, summary: &str, media_type: &str) -> Value {
    plain_get(id, summary, media_type, &json!({ "type": "string" }))
}

fn reference(schema: &str) -> Value {
    json!({ "$ref": format!("#/components/schemas/{schema}") })
}

fn schema(kind: Kind) -> Value {
    let one_of = |names: Vec<&str>| json!({ "type": "string", "enum": names });
    match kind {
        Kind::Board => reference("Board"),
        Kind::Goal => json!({ "anyOf": [one_of(names::<Goal>()), reference("Board")] }),
        Kind::Puzzles => json!({
            "type": "array",
            "maxItems": MAX_PUZZLES,
            "items": { "anyOf": [reference("BatchPuzzle"), reference("Board")] },
        }),
        Kind::Moves => {
            let array = json!({ "type": "array", "items": { "type": ["string", "integer"] } });
            json!({ "anyOf": [{ "type": "string" }, array] })
        }
        Kind::MoveOrder => json!({ "type": "string", "pattern": "^[udlrUDLR]{4}$" }),
        Kind::Switch => json!({ "type": "boolean" }),
        Kind::Number { min, max } => json!({ "type": "integer", "minimum": min, "maximum": max }),
        Kind::Millis => json!({ "type": "integer", "minimum": 0 }),
        Kind::OneOf(names) => one_of(names()),
    }
}
