//! Collects the fields of one request from all sources, and gives typed access to them.

use std::borrow::Cow;
use std::str::FromStr;
use std::time::{Duration, Instant};

use strum::EnumCount;

use super::decode::{for_each_member, form_pairs};
use super::{Code, Field, FieldType, Problem};
use crate::limits::BudgetOptions;
use crate::puzzle::quote;
use crate::read::{Source, json};

enum Value<'a> {
    Text(Cow<'a, str>),
    Json(&'a str),
    /// A value from a line of the board's text, such as `rows=3`.
    Setting(String),
}

pub(crate) struct Params<'a> {
    accepted: &'static [Field],
    values: [Option<Value<'a>>; Field::COUNT],
    defaults: Option<&'a Params<'a>>,
    /// Lines that were skipped before the board was added, as in a file of cases.
    pub ignored: Vec<String>,
    /// The request's deadline, if its budget is already running during parsing.
    pub(super) deadline: Option<Instant>,
}

impl<'a> Params<'a> {
    pub fn new(accepted: &'static [Field]) -> Self {
        let (values, ignored) = Default::default();
        Self { accepted, values, defaults: None, ignored, deadline: None }
    }

    /// Uses `defaults` for any field that is absent here.
    pub(super) fn with_defaults(self, defaults: &'a Self) -> Self {
        Self { defaults: Some(defaults), ..self }
    }

    pub(super) fn accepted(&self) -> &'static [Field] {
        self.accepted
    }

    pub fn add_text(&mut self, field: Field, text: impl Into<Cow<'a, str>>) -> Result<(), Problem> {
        self.add(field, Value::Text(text.into()))
    }

    pub(super) fn add_setting(&mut self, field: Field, text: String) -> Result<(), Problem> {
        self.add(field, Value::Setting(text))
    }

    pub(super) fn came_from_setting(&self, field: Field) -> bool {
        matches!(self.values[field as usize], Some(Value::Setting(_)))
    }

    pub(super) fn replace(&mut self, field: Field, text: String) {
        self.values[field as usize] = Some(Value::Text(text.into()));
    }

    pub(super) fn add_json(&mut self, field: Field, value: &'a str) -> Result<(), Problem> {
        if value == "null" { Ok(()) } else { self.add(field, Value::Json(value)) }
    }

    /// Adds a query string or a form. As in HTML forms, an empty value counts as absent. The
    /// exception is `moves`, where an empty path is a valid value.
    pub fn add_form(&mut self, form: &'a str) -> Result<(), Problem> {
        let mut outcome = Ok(());
        for pair in form_pairs(form) {
            let (name, value) = pair?;
            let is_absent = value.is_empty() && name != Field::Moves.name();
            self.add_named(&name, (!is_absent).then_some(Value::Text(value)), &mut outcome);
        }
        outcome
    }

    /// A JSON syntax error takes precedence over an invalid field.
    pub(super) fn add_object(&mut self, object: &'a str) -> Result<(), Problem> {
        let mut outcome = Ok(());
        for_each_member(object, |name, value| {
            self.add_named(name, (value != "null").then_some(Value::Json(value)), &mut outcome);
        })?;
        outcome
    }

    /// Records the first error in `outcome`. After an error, only the id is still added, so that
    /// the error can repeat it.
    fn add_named(
        &mut self,
        name: &str,
        value: Option<Value<'a>>,
        outcome: &mut Result<(), Problem>,
    ) {
        if outcome.is_ok() {
            let field = self.field_named(name);
            *outcome = field.and_then(|field| value.map_or(Ok(()), |value| self.add(field, value)));
        } else if name == Field::Id.name() {
            self.values[Field::Id as usize] = value;
        }
    }

    pub(super) fn field_named(&self, name: &str) -> Result<Field, Problem> {
        self.accepted.iter().copied().find(|field| field.name() == name).ok_or_else(|| {
            let known = Vec::from_iter(self.accepted.iter().map(|field| field.name())).join(", ");
            let detail =
                format!("{} is not a field of this request; the fields are {known}", quote(name));
            Problem::new(Code::InvalidOption, detail).with_field(name)
        })
    }

    fn add(&mut self, field: Field, value: Value<'a>) -> Result<(), Problem> {
        if self.values[field as usize].replace(value).is_some() {
            let detail = format!("`{}` is given twice", field.name());
            return Err(Problem::new(Code::InvalidOption, detail).with_field(field.name()));
        }
        Ok(())
    }

    /// The field's value, ignoring the defaults.
    pub(super) fn explicit_value(&self, field: Field) -> Option<Source<'_>> {
        self.values[field as usize].as_ref().map(|value| match value {
            Value::Text(text) => Source::Text(text),
            Value::Json(value) => Source::Json(value),
            Value::Setting(text) => Source::Text(text),
        })
    }

    pub(super) fn get(&self, field: Field) -> Option<Source<'_>> {
        self.explicit_value(field).or_else(|| self.defaults?.get(field))
    }

    pub(super) fn require(&self, field: Field) -> Result<Source<'_>, Problem> {
        self.get(field).ok_or_else(|| Problem::required(field))
    }

    /// Parses the field's value with `read`. If that fails, the error says what was `expected`.
    pub(super) fn read<T>(
        &self,
        field: Field,
        read: impl FnOnce(Source<'_>) -> Option<T>,
        expected: impl FnOnce() -> String,
    ) -> Result<Option<T>, Problem> {
        let Some(source) = self.get(field) else { return Ok(None) };
        read(source).map(Some).ok_or_else(|| {
            let found = quote(source.as_str());
            Problem::invalid(field, format!("expected {}, but found {found}", expected()))
        })
    }

    /// Parses a [`FieldType::Number`], whose range must fit in `T`.
    pub(super) fn number<T: TryFrom<i64>>(&self, field: Field) -> Result<Option<T>, Problem> {
        if self.get(field).is_none() {
            return Ok(None);
        }
        let FieldType::Number { min, max } = field.field_type() else {
            unreachable!("{field:?} is not a whole-number field")
        };
        self.number_between(field, min, max)
    }

    pub(super) fn number_between<T: TryFrom<i64>>(
        &self,
        field: Field,
        min: i64,
        max: i64,
    ) -> Result<Option<T>, Problem> {
        let read = |source: Source<'_>| {
            let number = json::whole_number(source.as_str().trim());
            number.filter(|number| (min..=max).contains(number))?.try_into().ok()
        };
        self.read(field, read, || format!("a whole number from {min} to {max}"))
    }

    /// Parses a [`FieldType::Real`].
    pub(super) fn real(&self, field: Field) -> Result<Option<f64>, Problem> {
        if self.get(field).is_none() {
            return Ok(None);
        }
        let FieldType::Real { min, max } = field.field_type() else {
            unreachable!("{field:?} is not a real-number field")
        };
        let read = |source: Source<'_>| {
            source.as_str().trim().parse().ok().filter(|number| (min..=max).contains(number))
        };
        self.read(field, read, || format!("a number from {min} to {max}"))
    }

    /// Parses a [`FieldType::OneOf`].
    pub(super) fn one_of<T: FromStr>(
        &self,
        field: Field,
        is_allowed: fn(&T) -> bool,
    ) -> Result<Option<T>, Problem> {
        let expected = || {
            let FieldType::OneOf(names) = field.field_type() else {
                unreachable!("{field:?} is not a field with named values")
            };
            format!("one of {}", names().join(", "))
        };
        self.read(field, |source| named(source).filter(is_allowed), expected)
    }

    pub(super) fn flag(&self, field: Field) -> Result<bool, Problem> {
        let read = |source: Source<'_>| match source {
            Source::Json(value) => value.parse().ok(),
            Source::Text(text) => match &*text.trim().to_ascii_lowercase() {
                "true" | "1" | "on" => Some(true),
                "false" | "0" | "off" => Some(false),
                _ => None,
            },
        };
        let default = || matches!(field.field_type(), FieldType::Switch { default: true });
        Ok(self.read(field, read, || "true or false".into())?.unwrap_or_else(default))
    }

    /// The limits that the request sets on its search.
    pub fn budget(&self, max_timeout: Duration) -> Result<BudgetOptions, Problem> {
        let millis = self.number_between(Field::TimeoutMs, 0, max_timeout.as_millis() as i64)?;
        let max_states = self.number(Field::MaxStates)?;
        Ok(BudgetOptions { timeout: millis.map(Duration::from_millis), max_states })
    }
}

/// Parses `source` as a name.
pub(super) fn named<T: FromStr>(source: Source<'_>) -> Option<T> {
    source.text()?.trim().parse().ok()
}
