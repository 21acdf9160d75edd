//! Puzzles whose tiles have labels, or whose goal has wildcards.
//!
//! The boards are still numbered. The labels only define which tiles are interchangeable, and so
//! which boards are in the goal set.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::BoardErrorKind::NotATile;
use super::{Board, BoardError, LabelCell, LabelledBoard, Puzzle, check_sizes, quote};

#[derive(Debug, PartialEq, Eq)]
pub(super) struct Labels {
    /// The label of each tile, starting with tile 1. It is empty if the tiles only have numbers.
    pub names: Vec<String>,
    /// The class of each tile, starting with the blank. A class is identified by its lowest tile
    /// number. All tiles whose labels the goal does not mention form one class.
    pub classes: Vec<u16>,
    /// The class that the goal requires in each cell, or `None` for a wildcard.
    pub required: Vec<Option<u16>>,
    /// The cells in which the goal allows more than one tile. Wildcard cells come last.
    pub flexible: Vec<usize>,
    /// The size of the goal set, including unreachable boards. Saturates at `usize::MAX`.
    pub goal_count: usize,
}

impl Puzzle {
    /// Makes a puzzle from labelled boards. The start's tiles are numbered from 1 in reading order.
    pub(crate) fn labelled(
        start: &LabelledBoard,
        goal: &LabelledBoard,
    ) -> Result<Self, BoardError> {
        start.check_as_start()?;
        goal.check_as_goal()?;
        check_sizes(start.size, goal.size)?;
        let blank = start
            .cells
            .iter()
            .position(|label_cell| *label_cell == LabelCell::Blank)
            .expect("a start has a blank");
        let mut tiles = Vec::from_iter(1..start.size.cells() as u16);
        tiles.insert(blank, 0);
        let labels = Arc::new(Labels::new(start, goal)?);
        Ok(Self::from_labels(Board::from_permutation(start.size, tiles), labels))
    }

    /// Lets these cells of a numbered puzzle's goal hold any of the tiles that they hold now.
    pub(crate) fn with_wildcards(self, cells: &[usize]) -> Self {
        if cells.is_empty() {
            return self;
        }
        let goal = self.goal.tiles();
        let free_tiles = || cells.iter().map(|&cell| goal[cell]).filter(|&tile| tile != 0);
        let mut classes = Vec::from_iter(0..goal.len() as u16);
        let free_class = free_tiles().min().unwrap_or_default();
        free_tiles().for_each(|tile| classes[usize::from(tile)] = free_class);
        let mut required = Vec::from_iter(goal.iter().copied().map(Some));
        cells.iter().for_each(|&cell| required[cell] = None);
        Self::from_labels(self.start, Arc::new(Labels::of_classes(Vec::new(), classes, required)))
    }

    pub(super) fn from_labels(start: Board, labels: Arc<Labels>) -> Self {
        let goal = labels.matching_board(&start);
        let mut puzzle = Self { labels: Some(labels), ..Self::new_unchecked(start, goal) };
        let parity_swap =
            (!puzzle.is_solvable).then(|| puzzle.find_parity_swap(&puzzle.goal)).flatten();
        if let Some((a, b)) = parity_swap {
            puzzle.goal.swap(a, b);
            puzzle.is_solvable = true;
        }
        puzzle
    }

    /// A tile's label, if the puzzle [has labels](Self::parse_labelled). The blank has none.
    pub fn label(&self, tile: u16) -> Option<&str> {
        Some(self.labels()?.get(usize::from(tile).checked_sub(1)?)?)
    }

    /// The label of each tile, starting with tile 1.
    pub(crate) fn labels(&self) -> Option<&[String]> {
        Some(&self.labels.as_ref()?.names[..]).filter(|names| !names.is_empty())
    }

    /// Whether a number could be mistaken for a label.
    pub(crate) fn has_numbers_as_labels(&self) -> bool {
        self.labels().into_iter().flatten().any(|label| label.parse::<i32>().is_ok())
    }
}

impl Labels {
    fn new(start: &LabelledBoard, goal: &LabelledBoard) -> Result<Self, BoardError> {
        let counts = count_labels(start, goal)?;
        let unconstrained =
            (1..).zip(start.labels()).find(|(_, label)| counts[label].required == 0);
        let class_of = |label| match (&counts[label], unconstrained) {
            (LabelCount { required: 0, .. }, Some((first_unconstrained, _))) => first_unconstrained,
            (counts, _) => counts.first_tile,
        };
        let classes = Vec::from_iter([0].into_iter().chain(start.labels().map(class_of)));
        let required = Vec::from_iter(goal.cells.iter().map(|label_cell| match label_cell {
            LabelCell::Blank => Some(0),
            LabelCell::Wildcard => None,
            LabelCell::Label(label) => Some(class_of(label)),
        }));
        Ok(Self::of_classes(start.labels().map(String::from).collect(), classes, required))
    }

    fn of_classes(names: Vec<String>, classes: Vec<u16>, required: Vec<Option<u16>>) -> Self {
        let mut class_sizes = vec![0; classes.len()];
        classes.iter().for_each(|&class| class_sizes[usize::from(class)] += 1);
        let has_choice =
            |&cell: &usize| required[cell].is_none_or(|class| class_sizes[usize::from(class)] > 1);
        let mut flexible = Vec::from_iter((0..required.len()).filter(has_choice));
        flexible.sort_by_key(|&cell| required[cell].is_none());

        // Multiply the numbers of tiles that remain for each flexible cell. Wildcards come last, so
        // they choose among all remaining tiles.
        let mut goal_count: usize = 1;
        for (filled, &cell) in flexible.iter().enumerate() {
            let mut unfilled = flexible.len() - filled;
            let choices =
                required[cell].map_or(&mut unfilled, |class| &mut class_sizes[usize::from(class)]);
            goal_count = goal_count.saturating_mul(*choices);
            *choices -= 1;
        }
        Self { names, classes, required, flexible, goal_count }
    }

    /// Some board of the goal set, which may have either parity.
    fn matching_board(&self, start: &Board) -> Board {
        let mut tiles_of = vec![Vec::new(); self.classes.len()];
        for &tile in start.tiles().iter().rev() {
            tiles_of[usize::from(self.classes[usize::from(tile)])].push(tile);
        }
        let placed =
            Vec::from_iter(self.required.iter().map(|&class| tiles_of[usize::from(class?)].pop()));
        let mut rest = tiles_of.into_iter().flatten();
        let tiles = placed.into_iter().filter_map(|tile| tile.or_else(|| rest.next()));
        Board::from_permutation(start.size(), tiles.collect())
    }
}

/// How often one label occurs.
struct LabelCount {
    first_tile: u16,
    tiles: usize,
    /// How many tiles with this label the goal requires.
    required: usize,
}

fn count_labels<'a>(
    start: &'a LabelledBoard,
    goal: &LabelledBoard,
) -> Result<FxHashMap<&'a str, LabelCount>, BoardError> {
    let mut counts = FxHashMap::default();
    for (first_tile, label) in (1..).zip(start.labels()) {
        counts.entry(label).or_insert(LabelCount { first_tile, tiles: 0, required: 0 }).tiles += 1;
    }
    for label in goal.labels() {
        match counts.get_mut(label) {
            Some(counts) if counts.required < counts.tiles => counts.required += 1,
            available => {
                let has =
                    available.map_or("none".into(), |counts| format!("only {}", counts.tiles));
                let (needs, label) =
                    (goal.labels().filter(|&other| other == label).count(), quote(label));
                let message = format!("the goal has {needs} of {label}, but the board has {has}");
                return Err(NotATile.error(message));
            }
        }
    }
    Ok(counts)
}
