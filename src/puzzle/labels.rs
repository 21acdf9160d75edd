//! Puzzles whose tiles have labels. Where labels repeat or the goal leaves cells open, many boards
//! fit the goal, and a path may end on any of them.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::BoardErrorKind::NotATile;
use super::{Board, BoardError, Mark, Picture, Puzzle, check_sizes, quote};

#[derive(Debug, PartialEq, Eq)]
pub(super) struct Labels {
    /// By tile, from 1.
    pub names: Vec<String>,
    /// By tile, the lowest that can stand in for it. Those that no cell asks for are all alike.
    pub kinds: Vec<u16>,
    /// By cell, the kind that must end there.
    pub wanted: Vec<Option<u16>>,
    /// The cells that more than one tile could end in: those that want a kind, then the open ones.
    pub free: Vec<usize>,
    /// How many boards fit the goal, whether they can be reached or not, if that fits the type.
    pub goals: usize,
}

impl Puzzle {
    /// Numbers the start's tiles from 1 in reading order.
    pub(crate) fn labelled(start: &Picture, goal: &Picture) -> Result<Self, BoardError> {
        start.check_as_start()?;
        goal.check_as_goal()?;
        check_sizes(start.size, goal.size)?;
        let blank = start.cells.iter().position(|mark| *mark == Mark::Blank).expect("it has one");
        let mut tiles = Vec::from_iter(1..start.size.cells() as u16);
        tiles.insert(blank, 0);
        let labels = Arc::new(Labels::new(start, goal)?);
        Ok(Self::of_labels(Board::from_permutation(start.size, tiles), labels))
    }

    pub(super) fn of_labels(start: Board, labels: Arc<Labels>) -> Self {
        let goal = labels.arrangement(&start);
        let mut puzzle = Self { labels: Some(labels), ..Self::of_one_size(start, goal) };
        let flip = (!puzzle.is_solvable).then(|| puzzle.first_flip(&puzzle.goal)).flatten();
        if let Some((a, b)) = flip {
            puzzle.goal.swap(a, b);
            puzzle.is_solvable = true;
        }
        puzzle
    }

    /// A tile's label, if the puzzle [has labels](Self::parse_labelled). The blank has none.
    pub fn label(&self, tile: u16) -> Option<&str> {
        Some(self.labels()?.get(usize::from(tile).checked_sub(1)?)?)
    }

    /// The label of each tile, from 1.
    pub(crate) fn labels(&self) -> Option<&[String]> {
        Some(&self.labels.as_ref()?.names)
    }
}

impl Labels {
    fn new(start: &Picture, goal: &Picture) -> Result<Self, BoardError> {
        let stock = stock(start, goal)?;
        let spare = (1..).zip(start.labels()).find(|(_, label)| stock[label].wanted == 0);
        let kind_of = |label| match (&stock[label], spare) {
            (Stock { wanted: 0, .. }, Some((first_spare, _))) => first_spare,
            (stock, _) => stock.first,
        };
        let kinds = Vec::from_iter([0].into_iter().chain(start.labels().map(kind_of)));
        let wanted = Vec::from_iter(goal.cells.iter().map(|mark| match mark {
            Mark::Blank => Some(0),
            Mark::Any => None,
            Mark::Label(label) => Some(kind_of(label)),
        }));

        let mut tiles_of = vec![0; kinds.len()];
        kinds.iter().for_each(|&kind| tiles_of[usize::from(kind)] += 1);
        let has_choice =
            |&cell: &usize| wanted[cell].is_none_or(|it| tiles_of[usize::from(it)] > 1);
        let mut free = Vec::from_iter((0..wanted.len()).filter(has_choice));
        free.sort_by_key(|&cell| wanted[cell].is_none());

        let mut goals: usize = 1;
        for (filled, &cell) in free.iter().enumerate() {
            let mut left = free.len() - filled;
            let choices = wanted[cell].map_or(&mut left, |kind| &mut tiles_of[usize::from(kind)]);
            goals = goals.saturating_mul(*choices);
            *choices -= 1;
        }
        Ok(Self { names: start.labels().map(String::from).collect(), kinds, wanted, free, goals })
    }

    /// Any board that fits.
    fn arrangement(&self, start: &Board) -> Board {
        let mut tiles_of = vec![Vec::new(); self.kinds.len()];
        for &tile in start.tiles().iter().rev() {
            tiles_of[usize::from(self.kinds[usize::from(tile)])].push(tile);
        }
        let placed = Vec::from_iter(self.wanted.iter().map(|&it| tiles_of[usize::from(it?)].pop()));
        let mut rest = tiles_of.into_iter().flatten();
        let tiles = placed.into_iter().filter_map(|tile| tile.or_else(|| rest.next()));
        Board::from_permutation(start.size(), tiles.collect())
    }
}

/// The tiles that have one label.
struct Stock {
    first: u16,
    tiles: usize,
    /// How many of them the goal shows.
    wanted: usize,
}

fn stock<'a>(start: &'a Picture, goal: &Picture) -> Result<FxHashMap<&'a str, Stock>, BoardError> {
    let mut stock = FxHashMap::default();
    for (first, label) in (1..).zip(start.labels()) {
        stock.entry(label).or_insert(Stock { first, tiles: 0, wanted: 0 }).tiles += 1;
    }
    for label in goal.labels() {
        match stock.get_mut(label) {
            Some(stock) if stock.wanted < stock.tiles => stock.wanted += 1,
            short => {
                let has = short.map_or("none".into(), |stock| format!("only {}", stock.tiles));
                let (needs, label) =
                    (goal.labels().filter(|&it| it == label).count(), quote(label));
                let fault = format!("the goal has {needs} of {label}, but the board has {has}");
                return Err(NotATile.error(fault));
            }
        }
    }
    Ok(stock)
}
