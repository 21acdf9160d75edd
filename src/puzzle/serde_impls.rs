//! Serde implementations for types that must be validated, or that are written as text.

use serde::de::Error;
use serde::ser::SerializeStruct;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Board, LabelCell, LabelledBoard, Move, MoveOrder, Puzzle, Size};

macro_rules! as_text {
    ($($name:ty),*) => {$(
        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(D::Error::custom)
            }
        }
    )*};
}

as_text!(Move, MoveOrder);

#[derive(Serialize, Deserialize)]
#[serde(rename = "Size")]
struct Sides {
    rows: usize,
    cols: usize,
}

impl Serialize for Size {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Sides { rows: self.rows(), cols: self.cols() }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Size {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Sides { rows, cols } = Sides::deserialize(deserializer)?;
        Self::new(rows, cols).map_err(D::Error::custom)
    }
}

/// A board is serialized as a list of rows, and is validated when it is deserialized.
///
/// ```
/// use slidesolve::{Board, Goal, Options, Puzzle, Solver};
///
/// let board: Board = serde_json::from_str("[[1, 2], [0, 3]]")?;
/// let puzzle = Puzzle::with_goal(board, Goal::BlankLast);
/// assert_eq!(serde_json::to_string(&puzzle)?, r#"{"start":[[1,2],[0,3]],"goal":[[1,2],[3,0]]}"#);
///
/// let solution = Solver::new().solve(&puzzle, &Options::default())?;
/// assert_eq!(serde_json::to_value(&solution)?["moves"][0], "r");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
impl Serialize for Board {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.tiles().chunks(self.size().cols()))
    }
}

impl<'de> Deserialize<'de> for Board {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let rows = Vec::<Vec<u16>>::deserialize(deserializer)?;
        let cols = rows.first().map_or(0, Vec::len);
        if rows.iter().any(|row| row.len() != cols) {
            return Err(D::Error::custom("the rows differ in length"));
        }
        let size = Size::new(rows.len(), cols);
        size.and_then(|size| Self::new(size, &rows.concat())).map_err(D::Error::custom)
    }
}

#[derive(Deserialize)]
#[serde(rename = "Puzzle")]
struct Parts {
    start: Board,
    goal: Board,
    #[serde(default)]
    labels: Option<Labelling>,
}

#[derive(Serialize, Deserialize)]
struct Labelling {
    /// The label of each tile, starting with tile 1. It is empty for a numbered puzzle.
    names: Vec<String>,
    /// The wildcard cells of the goal.
    open: Vec<usize>,
}

impl Serialize for Puzzle {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let open = (0..self.size().cells()).filter(|&cell| self.required_class(cell).is_none());
        let labels = self.labels.as_ref();
        let labels =
            labels.map(|labels| Labelling { names: labels.names.clone(), open: open.collect() });
        // A binary format identifies fields by position, so it cannot skip one.
        let writes_labels = labels.is_some() || !serializer.is_human_readable();
        let mut parts = serializer.serialize_struct("Puzzle", 2 + usize::from(writes_labels))?;
        parts.serialize_field("start", self.start())?;
        parts.serialize_field("goal", self.goal())?;
        if writes_labels {
            parts.serialize_field("labels", &labels)?;
        }
        parts.end()
    }
}

impl<'de> Deserialize<'de> for Puzzle {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Parts { start, goal, labels } = Parts::deserialize(deserializer)?;
        let numbered = Self::new(start, goal).map_err(D::Error::custom)?;
        let Some(Labelling { names, open }) = labels else { return Ok(numbered) };
        let cells = numbered.size().cells();
        if ![0, cells - 1].contains(&names.len()) || open.iter().any(|&cell| cell >= cells) {
            return Err(D::Error::custom("the labels do not fit the board"));
        } else if names.is_empty() {
            return Ok(numbered.with_wildcards(&open));
        }
        let start = LabelledBoard::of(&numbered.start, &names);
        let mut goal = LabelledBoard::of(&numbered.goal, &names);
        open.into_iter().for_each(|cell| goal.cells[cell] = LabelCell::Wildcard);
        Self::labelled(&start, &goal).map_err(D::Error::custom)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{from_str, to_string};

    use super::*;
    use crate::puzzle::Random;

    #[test]
    fn values_survive_a_round_trip() {
        let puzzle = Random::new(1).puzzle(3, 5);
        let values = (puzzle.size(), puzzle, Move::Left, "rlud".parse::<MoveOrder>().unwrap());
        assert_eq!(from_str(&to_string(&values).unwrap()).ok(), Some(values));
        let labelled = Puzzle::parse_labelled("RAT/E_R", "R?R/??A").unwrap();
        assert_eq!(from_str(&to_string(&labelled).unwrap()).ok(), Some(labelled));
        let partial = Puzzle::parse_goal("413/205".parse().unwrap(), "12?/???").unwrap();
        assert_eq!(from_str(&to_string(&partial).unwrap()).ok(), Some(partial));
    }

    #[test]
    fn invalid_values_are_refused() {
        for board in ["[[1, 1], [2, 0]]", "[[1, 2], [3], [4, 5, 0]]", "[]", "[[1, 2, 3, 0]]"] {
            assert!(from_str::<Board>(board).is_err(), "{board}");
        }
        assert!(from_str::<Size>(r#"{"rows": 1, "cols": 4}"#).is_err());
        assert!(from_str::<Move>(r#""uu""#).is_err());
        let mismatched = r#"{"start": [[1, 2], [3, 0]], "goal": [[1, 2, 3], [4, 5, 0]]}"#;
        assert!(from_str::<Puzzle>(mismatched).is_err());
        for labels in [r#"["a", "b"], "open": []"#, r#"["a", "b", "c"], "open": [4]"#] {
            let ends = r#""start": [[1, 2], [3, 0]], "goal": [[1, 2], [3, 0]]"#;
            let puzzle = format!(r#"{{{ends}, "labels": {{"names": {labels}}}}}"#);
            assert!(from_str::<Puzzle>(&puzzle).is_err(), "{puzzle}");
        }
    }
}
