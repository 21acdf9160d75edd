//! The spec's named schemas. A client generator invents a name for every anonymous `anyOf`, so each
//! one is given a name here.

use serde_json::{Map, Value, json};
use utoipa::openapi::schema::{AnyOfBuilder, ObjectBuilder, Type};
use utoipa::openapi::{RefOr, Schema};
use utoipa::{PartialSchema, ToSchema};

use super::reference;
use crate::api::batch::{MAX_PUZZLES, PUZZLE_FIELDS};
use crate::api::{Field, FieldType, Id, MAX_ID_BYTES};
use crate::puzzle::{Goal, Size, TileCosts, names};
use crate::solver::Recipe;

/// The fields of one request object.
#[derive(Clone, Copy)]
pub(super) struct Fields {
    pub all: &'static [Field],
    pub required: &'static [Field],
    pub summaries: &'static [(Field, &'static str)],
}

impl Fields {
    /// Neither `board` nor `scramble` is required on its own.
    pub fn requires(self, field: Field) -> bool {
        self.required.contains(&field)
            && !(field == Field::Board && self.all.contains(&Field::Scramble))
    }
}

impl PartialSchema for Id {
    fn schema() -> RefOr<Schema> {
        let of_type = |name| ObjectBuilder::new().schema_type(name);
        let forms = AnyOfBuilder::new()
            .item(of_type(Type::String).max_length(Some(MAX_ID_BYTES)))
            .item(of_type(Type::Number))
            .description(Some("A string or a number that identifies a request."));
        Schema::AnyOf(forms.build()).into()
    }
}

impl ToSchema for Id {}

#[derive(Default)]
pub(super) struct Schemas(Map<String, Value>);

impl Schemas {
    /// Adds a schema, and returns a reference to it.
    pub fn add(&mut self, name: &str, schema: Value) -> Value {
        self.0.insert(name.into(), schema);
        reference("schemas", name)
    }

    pub fn add_type<T: ToSchema>(&mut self) -> Value {
        let mut parts = Vec::new();
        T::schemas(&mut parts);
        self.0.extend(parts.into_iter().map(|(name, schema)| (name, json!(schema))));
        self.add(&T::name(), json!(<T as PartialSchema>::schema()))
    }

    pub fn add_request(&mut self, name: &str, fields: Fields) -> Value {
        let schema = object(fields, |field| match self.in_json(field) {
            schema if fields.requires(field) => schema,
            schema => json!({ "anyOf": [schema, { "type": "null" }] }),
        });
        self.add(name, schema)
    }

    /// The schema of a form. It has no name, because openapi-generator would skip the model but
    /// still import it.
    pub fn form(&mut self, fields: Fields) -> Value {
        object(fields, |field| self.in_form(field))
    }

    /// The schema of a field in a form or a query string, where an array is sent as text.
    pub fn in_form(&mut self, field: Field) -> Value {
        match field.field_type() {
            FieldType::Board
            | FieldType::Goal
            | FieldType::Moves
            | FieldType::Costs
            | FieldType::Puzzles
            | FieldType::Id => of_type("string"),
            _ => self.in_json(field),
        }
    }

    pub fn into_sorted(mut self) -> Map<String, Value> {
        self.0.sort_keys();
        self.0
    }

    fn in_json(&mut self, field: Field) -> Value {
        match field.field_type() {
            FieldType::Board => {
                let about = "Text such as `123/456/780`, a flat array of cells, or an array of \
                             rows. The blank is 0, `x` or null.";
                self.add("Board", json!({ "description": about, "anyOf": board_forms() }))
            }
            FieldType::Goal => {
                let name = self.add("GoalName", one_of(&names::<Goal>()));
                let forms = [vec![name], board_forms()].concat();
                let about = "The name of a goal, or a board in any format.";
                self.add("Goal", json!({ "description": about, "anyOf": forms }))
            }
            FieldType::Puzzles => {
                let fields = Fields { all: PUZZLE_FIELDS, required: &[], summaries: &[] };
                let request = self.add_request("BatchPuzzle", fields);
                let forms = [vec![request], board_forms()].concat();
                let item = json!({ "description": "A request or a board.", "anyOf": forms });
                let item = self.add("BatchItem", item);
                json!({ "type": "array", "maxItems": MAX_PUZZLES, "items": item })
            }
            FieldType::Moves => {
                let array = |items| json!({ "type": "array", "items": items });
                let forms = [of_type("string"), array(of_type("integer")), array(json!({}))];
                let about = "Text such as `ulld`, or an array of tiles or of directions.";
                self.add("Moves", json!({ "description": about, "anyOf": forms }))
            }
            FieldType::Costs => {
                let (min, max) = TileCosts::RANGE.into_inner();
                let cost = json!({ "type": "integer", "minimum": min, "maximum": max });
                let forms =
                    [of_type("string"), json!({ "type": "object", "additionalProperties": cost })];
                let about = "An object with the cost for each tile's number or label, text such as \
                             `1:30,3:30`, or `tile-number`.";
                self.add("Costs", json!({ "description": about, "anyOf": forms }))
            }
            FieldType::MoveOrder => json!({ "type": "string", "pattern": "^[udlrUDLR]{4}$" }),
            FieldType::Id => self.add_type::<Id>(),
            FieldType::Count => {
                json!({ "type": "integer", "minimum": 1, "maximum": Recipe::MAX_COUNT })
            }
            FieldType::Switch { .. } => of_type("boolean"),
            FieldType::Number { min, max } => {
                json!({ "type": "integer", "minimum": min, "maximum": max })
            }
            FieldType::Real { min, max } => {
                json!({ "type": "number", "minimum": min, "maximum": max })
            }
            FieldType::Millis => json!({ "type": "integer", "minimum": 0 }),
            FieldType::OneOf(names) => self.add(&format!("{field:?}"), one_of(&names())),
        }
    }
}

/// A generated Python client cannot fill an array whose items are an `anyOf`. So the usual arrays
/// are listed separately, and the last form, for arrays with text or null, accepts any items.
fn board_forms() -> Vec<Value> {
    let cells = |items| json!({ "type": "array", "maxItems": Size::MAX_CELLS, "items": items });
    let numbers = cells(of_type("integer"));
    vec![of_type("string"), numbers.clone(), cells(numbers), cells(json!({}))]
}

fn object(fields: Fields, mut schema: impl FnMut(Field) -> Value) -> Value {
    let property = |&field: &Field| {
        let mut schema = schema(field);
        schema["description"] = field.description(fields.summaries).into();
        (field.name().to_owned(), schema)
    };
    let required = fields.all.iter().filter(|&&field| fields.requires(field));
    json!({
        "type": "object",
        "additionalProperties": false,
        "required": Vec::from_iter(required.map(|field| field.name())),
        "properties": Map::from_iter(fields.all.iter().map(property)),
    })
}

fn of_type(name: &str) -> Value {
    json!({ "type": name })
}

fn one_of(names: &[&str]) -> Value {
    json!({ "type": "string", "enum": names })
}
