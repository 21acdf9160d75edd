//! Parses the fields `metric` and `costs`.

use rustc_hash::{FxHashMap, FxHashSet};
use strum::{Display, EnumString, IntoStaticStr, VariantArray};

use super::decode::for_each_member;
use super::{Field, Notation, Params, Problem};
use crate::puzzle::{Metric, Numbering, Puzzle, Size, TileCosts, quote};
use crate::read::{Source, json};

pub(crate) const TILE_NUMBER: &str = "tile-number";

/// The values of the field `metric`.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString, IntoStaticStr, VariantArray,
)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub(crate) enum MetricName {
    #[default]
    SingleTile,
    MultiTile,
}

/// The field `costs`, before its tiles are looked up on a board.
enum WrittenCosts {
    TileNumber,
    /// The cost for each tile's number or label.
    ByName(FxHashMap<String, u32>),
}

impl From<MetricName> for Metric {
    fn from(name: MetricName) -> Self {
        if name == MetricName::MultiTile { Self::MultiTile } else { Self::SingleTile }
    }
}

impl Params<'_> {
    pub(super) fn has_metric(&self) -> bool {
        self.get(Field::Metric).is_some() || self.get(Field::Costs).is_some()
    }

    /// Gives a puzzle the request's metric. The notation says how `costs` numbers the tiles.
    pub(super) fn apply_metric(
        &self,
        (puzzle, notation): (Puzzle, Notation),
    ) -> Result<(Puzzle, Notation), Problem> {
        let metric = match self.written_costs()? {
            None => self.named_metric()?,
            Some(costs) => Metric::Costs(costs.for_tiles(&puzzle, notation.numbering)?),
        };
        Ok((puzzle.with_metric(metric), notation))
    }

    /// The metric without any costs.
    pub(super) fn named_metric(&self) -> Result<Metric, Problem> {
        Ok(self.one_of::<MetricName>(Field::Metric, |_| true)?.unwrap_or_default().into())
    }

    /// Refuses a metric or costs that would be invalid with any board.
    pub(super) fn check_metric(&self) -> Result<(), Problem> {
        self.named_metric().and(self.written_costs()).map(drop)
    }

    fn written_costs(&self) -> Result<Option<WrittenCosts>, Problem> {
        let Some(source) = self.get(Field::Costs) else { return Ok(None) };
        if self.named_metric()? == Metric::MultiTile {
            return Err(Problem::unsupported(
                Field::Costs,
                "this is not supported with the multi-tile metric",
            ));
        }
        WrittenCosts::parse(source).map(Some).map_err(|cause| Problem::invalid(Field::Costs, cause))
    }
}

impl WrittenCosts {
    fn parse(source: Source<'_>) -> Result<Self, String> {
        let text = source.text().unwrap_or(source.as_str().into());
        let text = text.trim();
        if text.eq_ignore_ascii_case(TILE_NUMBER) {
            return Ok(Self::TileNumber);
        }
        let unknown_form = || {
            format!(
                "expected a list such as 1:30,3:30, a JSON object or {TILE_NUMBER}, but found {}",
                quote(text)
            )
        };
        let (mut costs, mut outcome) = (FxHashMap::default(), Ok(()));
        if text.starts_with('{') {
            let add_member = |name: &str, cost| {
                if outcome.is_ok() {
                    outcome =
                        add_cost(&mut costs, name, &json::string(cost).unwrap_or(cost.into()));
                }
            };
            for_each_member(text, add_member).map_err(|_| unknown_form())?;
        } else {
            outcome = text.split_terminator(',').try_for_each(|item| {
                let (name, cost) = item.rsplit_once(':').ok_or_else(unknown_form)?;
                add_cost(&mut costs, name, cost)
            });
        }
        outcome.map(|()| Self::ByName(costs))
    }

    /// With labels, a name is a label and stands for all tiles that have it.
    fn for_tiles(&self, puzzle: &Puzzle, numbering: Numbering) -> Result<TileCosts, Problem> {
        let invalid = |cause: String| Problem::invalid(Field::Costs, cause);
        let name_of = |tile| {
            puzzle.label(tile).map_or_else(|| numbering.number(tile).to_string(), String::from)
        };
        match self {
            Self::TileNumber if puzzle.labels().is_some() => Err(Problem::unsupported(
                Field::Costs,
                "tile-number is not supported with labels; give each label a cost",
            )),
            Self::TileNumber => TileCosts::new(
                puzzle.tile_numbers().map(|tile| (tile, numbering.number(tile) as u32)),
            )
            .ok_or_else(|| {
                invalid("tile-number would let tile 0 move for free; give each tile a cost".into())
            }),
            Self::ByName(costs) => {
                let names = Vec::from_iter(puzzle.tile_numbers().map(name_of));
                let known = FxHashSet::from_iter(&names);
                if let Some(unknown) = costs.keys().filter(|name| !known.contains(name)).min() {
                    let kind = if puzzle.labels().is_some() { "label" } else { "tile" };
                    return Err(invalid(format!(
                        "{} is not a {kind} of this board",
                        quote(unknown)
                    )));
                }
                let listed = puzzle
                    .tile_numbers()
                    .zip(&names)
                    .filter_map(|(tile, name)| Some((tile, *costs.get(name)?)));
                Ok(TileCosts::new(listed).expect("the costs were checked when they were parsed"))
            }
        }
    }
}

fn add_cost(costs: &mut FxHashMap<String, u32>, name: &str, cost: &str) -> Result<(), String> {
    let (name, cost) = (name.trim(), cost.trim());
    let number = json::whole_number(cost).and_then(|number| number.try_into().ok());
    let Some(number) = number.filter(|number| TileCosts::RANGE.contains(number)) else {
        let (min, max) = TileCosts::RANGE.into_inner();
        let (name, cost) = (quote(name), quote(cost));
        return Err(format!(
            "the cost of {name} must be a whole number from {min} to {max}, but is {cost}"
        ));
    };
    if costs.insert(name.into(), number).is_some() {
        Err(format!("{} is given twice", quote(name)))
    } else if costs.len() >= Size::MAX_CELLS {
        Err("there are more costs than any board has tiles".into())
    } else {
        Ok(())
    }
}
