//! Extracts *settings*: request fields that are written as lines of a board's text, such as
//! `Goal: snail`.

use super::metric::TILE_NUMBER;
use super::{Code, Field, FieldType, Params, Problem};
use crate::read::json;
use crate::read::setting::{self, Setting};
use crate::search::Algorithm;

/// The fields that configure the evaluation function by which a search orders or prunes its nodes.
const EVALUATION_FIELDS: [Field; 3] = [Field::Heuristic, Field::Weight, Field::Ties];
/// These fields are set by a line of text only with a valid value, because `Stats: 31 moves` is an
/// ordinary title.
const FIELDS_WITH_COMMON_NAMES: [Field; 5] =
    [Field::Labels, Field::Stats, Field::Solvable, Field::Review, Field::Path];

impl Params<'_> {
    /// Removes the settings from the text, and adds them as fields.
    pub fn extract_settings(&mut self) -> Result<(), Problem> {
        self.extract_settings_once()?;
        // The algorithm determines which other lines are settings, so look again.
        if self.came_from_setting(Field::Algorithm) { self.extract_settings_once() } else { Ok(()) }
    }

    fn extract_settings_once(&mut self) -> Result<(), Problem> {
        for text_field in [Field::Board, Field::Goal] {
            let source = self
                .explicit_value(text_field)
                .filter(|source| setting::may_be_in(source.as_str()));
            let Some(text) = source.and_then(|source| source.text()) else { continue };
            // Without a `:` or `=`, any two words could be a row of labels.
            if self.flag(Field::Labels)? && !text.contains([':', '=']) {
                continue;
            }
            let with_field = |setting| {
                Some((self.field_set_by(&setting).filter(|&field| field != text_field)?, setting))
            };
            let (fields, settings): (Vec<_>, Vec<_>) =
                setting::find(&text).into_iter().filter_map(with_field).unzip();
            if !settings.is_empty() {
                self.replace(text_field, setting::remove(&text, &settings).into_owned());
            }
            for (field, Setting { value, .. }) in fields.into_iter().zip(settings) {
                let agrees =
                    |given: &str| given.trim_matches(['"', ' ']).eq_ignore_ascii_case(&value);
                if !self.explicit_value(field).is_some_and(|given| agrees(given.as_str())) {
                    self.add_setting(field, value)?;
                }
            }
        }
        Ok(())
    }

    /// The field that a line sets, if any. `Direction: left` sets a field, although its value is
    /// refused later. `Order matters` and `Steps: 31` are ordinary titles.
    pub fn field_set_by(&self, setting: &Setting) -> Option<Field> {
        let name = &*setting.name;
        let is_set = |&field: &Field| {
            let is_named = name == field.name();
            let is_mentioned = name.split('_').any(|word| word == field.name());
            let is_valid = || {
                let mut alone = Params::new(self.accepted());
                let outcome = alone.add_text(field, &*setting.value).and_then(|()| alone.check());
                outcome.err().is_none_or(|problem| problem.code == Code::Unsupported)
            };
            match field.field_type() {
                // These words are common in the text of assignments, and most algorithms would
                // refuse them as fields.
                _ if EVALUATION_FIELDS.contains(&field) && !self.has_evaluation_function() => false,
                _ if FIELDS_WITH_COMMON_NAMES.contains(&field) => is_named && is_valid(),
                FieldType::Real { .. } => is_named && setting.value.parse::<f64>().is_ok(),
                // Above a board, these lines only say where the board came from.
                _ if field == Field::Scramble => false,
                FieldType::Board | FieldType::Puzzles | FieldType::Id => false,
                FieldType::Number { .. } | FieldType::Count | FieldType::Millis => {
                    is_named && json::whole_number(&setting.value).is_some()
                }
                // Anything other than prose after `Goal:` is a board, which the board reader finds
                // itself.
                FieldType::Goal => is_mentioned && setting.is_prose() && setting.has_assignment,
                // Any other line about costs is left for the board reader, which refuses it.
                FieldType::Costs => is_named && setting.value.eq_ignore_ascii_case(TILE_NUMBER),
                FieldType::OneOf(_)
                | FieldType::MoveOrder
                | FieldType::Switch { .. }
                | FieldType::Moves => {
                    let starts_with_non_digit =
                        !setting.value.starts_with(|c: char| c.is_ascii_digit());
                    // Text after `Moves:` that is not a path may state a rule of the puzzle, so it
                    // is left for the board reader to check.
                    let is_explicit = is_named && setting.has_assignment && field != Field::Moves;
                    is_mentioned && starts_with_non_digit && (is_explicit || is_valid())
                }
            }
        };
        self.accepted().iter().copied().find(is_set)
    }

    fn has_evaluation_function(&self) -> bool {
        use Algorithm::{AStar, Greedy, IdaStar, Ucs};
        matches!(self.algorithm(), Ok(Ucs | Greedy | AStar | IdaStar))
    }
}
