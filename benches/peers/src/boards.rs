//! Provides the boards for the benchmarks, either generated from a fixed seed or read from a file.

use std::error::Error;
use std::path::PathBuf;

use slidesolve::{Board, Goal, Move, Puzzle, Size, Solution};

pub struct Case {
    pub id: String,
    pub puzzle: Puzzle,
    pub published_length: Option<usize>,
}

impl Case {
    /// Returns the solution's length. Panics if the published optimal length is not between the
    /// solution's lower bound and its length.
    pub fn checked_length(&self, solution: &Solution) -> usize {
        let length = solution.length();
        if let Some(shortest) = self.published_length {
            assert!((solution.lower_bound()..=length).contains(&shortest), "{:?}", self.puzzle);
        }
        length
    }
}

#[derive(clap::Args)]
pub struct File {
    /// File with one board per line, or with tab-separated columns under a header line: `board`,
    /// and optionally `id`, `length` (the optimal length) and `multi_tile` (the same in that
    /// metric)
    path: PathBuf,
    /// Use the goal with the blank in the first cell instead of the last
    #[arg(long)]
    blank_first: bool,
}

impl File {
    pub fn read(&self) -> Result<Vec<Case>, Box<dyn Error>> {
        self.read_with_lengths_from("length")
    }

    pub fn read_with_lengths_from(&self, length_column: &str) -> Result<Vec<Case>, Box<dyn Error>> {
        let goal = if self.blank_first { Goal::BlankFirst } else { Goal::BlankLast };
        let text = std::fs::read_to_string(&self.path)?;
        let mut lines = text.lines().filter(|line| !line.is_empty()).peekable();
        let header = lines.next_if(|line| line.contains("board")).unwrap_or("board");
        let case = |(number, line): (usize, &str)| {
            let columns = || header.split('\t').zip(line.split('\t'));
            let column = |name| columns().find(|column| column.0 == name).map(|column| column.1);
            Ok(Case {
                id: column("id").map_or(number.to_string(), String::from),
                puzzle: Puzzle::with_goal(column("board").unwrap_or_default().parse()?, goal),
                published_length: column(length_column).map(str::parse).transpose()?,
            })
        };
        (1..).zip(lines).map(case).collect()
    }
}

pub fn random(rows: usize, cols: usize, count: usize) -> Vec<Case> {
    random_with_blank_at(rows, cols, rows * cols - 1, count)
}

pub fn random_with_blank_at(rows: usize, cols: usize, blank: usize, count: usize) -> Vec<Case> {
    let mut tiles: Vec<_> = (1..(rows * cols) as u16).collect();
    tiles.insert(blank, 0);
    shuffles(Board::new(Size::new(rows, cols).unwrap(), &tiles).unwrap()).take(count).collect()
}

pub fn shuffles(goal: Board) -> impl Iterator<Item = Case> {
    let mut rng = fastrand::Rng::with_seed(2024);
    let mut tiles = goal.tiles().to_vec();
    let shuffle = move || {
        rng.shuffle(&mut tiles);
        Puzzle::new(Board::new(goal.size(), &tiles).unwrap(), goal.clone()).unwrap()
    };
    let solvable = std::iter::repeat_with(shuffle).filter(Puzzle::is_solvable);
    numbered(solvable)
}

/// Generates boards by random walks of `moves` moves from the goal. A walk never undoes its
/// previous move.
pub fn walks(goal: Board, moves: usize) -> impl Iterator<Item = Case> {
    let mut rng = fastrand::Rng::with_seed(2024);
    numbered(std::iter::repeat_with(move || {
        let (mut board, mut last) = (goal.clone(), None);
        for _ in 0..moves {
            let candidates = [Move::Up, Move::Down, Move::Left, Move::Right]
                .into_iter()
                .filter(|step| Some(step.opposite()) != last);
            let legal = candidates.filter_map(|step| Some((board.after(&[step])?, Some(step))));
            (board, last) = rng
                .choice(legal.collect::<Vec<_>>())
                .expect("every cell has at least two neighbors");
        }
        Puzzle::new(board, goal.clone()).unwrap()
    }))
}

fn numbered(puzzles: impl Iterator<Item = Puzzle>) -> impl Iterator<Item = Case> {
    (1..).zip(puzzles).map(|(id, puzzle)| Case {
        id: format!("{id}"),
        puzzle,
        published_length: None,
    })
}
