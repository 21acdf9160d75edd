//! Generates `openapi.yaml` from the types, and fails when the committed file differs.
//!
//! Request schemas come from each operation's list of fields, reply schemas from the reply types,
//! and the example replies from running the example requests.

use std::{env, fs};

use serde_json::{Map, Value, json};
use utoipa::{PartialSchema, ToSchema};

use crate::api::batch::{BatchRequest, MAX_PUZZLES, PUZZLE_FIELDS};
use crate::api::hint::HintRequest;
use crate::api::scramble::{MAX_LENGTH, MAX_SEED, ScrambleRequest};
use crate::api::solutions::{DEFAULT_LIMIT, MAX_LIMIT, SolutionsRequest};
use crate::api::solve::SolveRequest;
use crate::api::verify::VerifyRequest;
use crate::api::{self, Direction, Field, Operation, Problem};
use crate::puzzle::{Goal, Size};
use crate::search::Budget;
use crate::solver::{Algorithm, Solver};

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

const ERRORS: [(u16, &str, &str); 6] = [
    (400, "Malformed", "`malformed_request`: broken JSON or encoding, or an empty body."),
    (408, "TooSlow", "`request_timeout`: the body arrived too slowly."),
    (413, "TooLarge", "`too_large`: over 2 MiB, or over 10,000 puzzles."),
    (
        422,
        "Unprocessable",
        "`invalid_board`, `invalid_option`, `invalid_moves`, `unsupported` or `search_limit`.",
    ),
    (500, "Internal", "`internal`: a bug."),
    (503, "Overloaded", "`overloaded`: the queue is full. Comes with `Retry-After`."),
];

fn spec() -> Value {
    let mut schemas = Schemas::default();
    let board = "2 3 4 1 5 x 7 6 8";
    let solve = schemas.post::<SolveRequest>(
        "Solve",
        "Find a path to the goal",
        &json!({ "board": board }),
    );
    let batch =
        json!({ "puzzles": ["123456708", { "board": [[1, 2], [0, 3]], "direction": "tile" }] });
    let verify = json!({ "board": "123405786", "moves": "RD" });
    let scramble = json!({ "rows": 3, "length": 20, "seed": 7 });
    let scramble = schemas.post::<ScrambleRequest>("Scramble", "Make a solvable board", &scramble);
    let paths = json!({
        "/solve": { "get": as_get::<SolveRequest>(&solve), "post": solve },
        "/solve/batch": { "post": schemas.post::<BatchRequest>("Batch", "Solve many puzzles at once", &batch) },
        "/hint": { "post": schemas.post::<HintRequest>("Hint", "Rate each legal move", &json!({ "board": "123405786" })) },
        "/verify": { "post": schemas.post::<VerifyRequest>("Verify", "Check someone's moves", &verify) },
        "/solutions": {
            "post": schemas.post::<SolutionsRequest>("Solutions", "List all shortest paths", &json!({ "board": board })),
        },
        "/scramble": { "get": as_get::<ScrambleRequest>(&scramble), "post": scramble },
        "/healthz": plain_get("health", "Check that the server answers", "application/json", &json!({
            "type": "object",
            "required": ["status"],
            "properties": { "status": { "const": "ok" } },
        })),
        "/metrics": text_get("metrics", "Read the Prometheus metrics", "application/openmetrics-text"),
        "/openapi.yaml": plain_get("spec", "Read this document", "application/yaml", &json!({})),
        "/docs": text_get("docs", "Open the interactive documentation", "text/html"),
        "/": text_get("playground", "Open the playground", "text/html"),
    });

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

#[derive(Default)]
struct Schemas(Map<String, Value>);

impl Schemas {
    fn post<O: Operation<Reply: ToSchema>>(
        &mut self,
        name: &str,
        summary: &str,
        example: &Value,
    ) -> Value {
        let (operation, timeout) =
            api::parse::<O>("", Some(&api::to_json(example)), Budget::MAX).unwrap();
        let reply = operation.run(&Solver::new(), &Budget::new(timeout)).unwrap();
        let reply: Value = serde_json::from_slice(&api::to_json(&reply)).unwrap();

        let request = self.add_request(&format!("{name}Request"), O::FIELDS, &required::<O>());
        let mut content = json!({ "application/json": { "schema": request, "example": example } });
        if let [Field::Board] = required::<O>()[..] {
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
            "operationId": name.to_lowercase(),
            "summary": summary,
            "requestBody": { "required": O::BARE_BODY.is_some(), "content": content },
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
            let (description, mut schema) = describe(field);
            if !required.contains(&field) {
                schema = json!({ "anyOf": [schema, { "type": "null" }] });
            }
            schema["description"] = description.into();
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

fn required<O: Operation>() -> Vec<Field> {
    let is_required = |&field: &Field| Some(field) == O::BARE_BODY || field == Field::Moves;
    O::FIELDS.iter().copied().filter(is_required).collect()
}

/// The same operation as `post`, with its fields in the query string.
fn as_get<O: Operation>(post: &Value) -> Value {
    let example = &post["requestBody"]["content"]["application/json"]["example"];
    let parameter = |&field: &Field| {
        let (description, schema) = describe(field);
        let is_board = matches!(field, Field::Board | Field::Goal);
        let mut parameter = json!({
            "name": field.name(),
            "in": "query",
            "description": description,
            "required": required::<O>().contains(&field),
            "schema": if is_board { json!({ "type": "string" }) } else { schema },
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

fn describe(field: Field) -> (String, Value) {
    let integer = |min: i64, max: u64| json!({ "type": "integer", "minimum": min, "maximum": max });
    let one_of = |names: &[&str]| json!({ "type": "string", "enum": names });
    let side = integer(*Size::SIDES.start() as i64, *Size::SIDES.end() as u64);
    let (description, schema) = match field {
        Field::Board => (
            "The board to start from. A text may hold its goal too, as a second board.",
            reference("Board"),
        ),
        Field::Goal => (
            "A board with the same tiles, or `blank-last` (the default), `blank-first` or `snail`.",
            json!({ "anyOf": [one_of(&Goal::ALL.map(Goal::name)), reference("Board")] }),
        ),
        Field::Rows => ("The height, if no board shows it. For a scramble, 3 or `cols`.", side),
        Field::Cols => ("The width, if no board shows it. For a scramble, 3 or `rows`.", side),
        Field::Blank => (
            "The number that stands for the blank: any that is not a tile's.",
            integer(i32::MIN.into(), i32::MAX as u64),
        ),
        Field::Algorithm => (
            "`auto` (the default) proves a shortest path if it can, or else gives the best it found. \
             `table` takes up to 9 cells and `bfs` up to 16.",
            one_of(&Algorithm::ALL.map(Algorithm::name)),
        ),
        Field::Direction => (
            "Whose movement the letters name; by default the blank's.",
            one_of(&Direction::ALL.map(Direction::name)),
        ),
        Field::Order => (
            "The order in which the blank's moves are tried; by default `udlr`.",
            json!({ "type": "string", "pattern": "^[udlrUDLR]{4}$" }),
        ),
        Field::Steps => ("Whether to spell out each move.", json!({ "type": "boolean" })),
        Field::Moves => (
            "Letters, with optional separators and run lengths (`R2U`), or an array of words \
             (`\"Up\"`) or of tile numbers.",
            json!({ "anyOf": [{ "type": "string" }, { "type": "array", "items": { "type": ["string", "integer"] } }] }),
        ),
        Field::Limit => {
            let description = format!("How many paths to list; by default {DEFAULT_LIMIT}.");
            return (description, integer(0, MAX_LIMIT as u64));
        }
        Field::Length => (
            "The exact length of the board's shortest path, for up to 16 cells.",
            integer(0, MAX_LENGTH as u64),
        ),
        Field::Seed => ("Picks the board; by default a random one.", integer(0, MAX_SEED)),
        Field::Puzzles => (
            "Requests or bare boards. The other top-level fields are their defaults.",
            json!({
                "type": "array",
                "maxItems": MAX_PUZZLES,
                "items": { "anyOf": [reference("BatchPuzzle"), reference("Board")] },
            }),
        ),
        Field::TimeoutMs => (
            "The search budget, queueing included; by default 1000. The server's maximum is 30000 \
             unless it is configured otherwise.",
            json!({ "type": "integer", "minimum": 0 }),
        ),
    };
    (description.into(), schema)
}
