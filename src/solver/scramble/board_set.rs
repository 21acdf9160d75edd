//! Decides which boards belong to a set of scrambles.
//!
//! A set is made in rounds of [`PendingBoard`]s. Each of those depends only on the seed and on
//! its index, so they can be completed on any threads. They give the same set as long as their
//! results are added in order.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::iter;

use rustc_hash::FxHashSet;

use super::sampler::{PendingBoard, Sample, SampleResult, Sampler};
use super::{Recipe, Sampling, Scramble, level, max_distance};
use crate::limits::{Limit, Task};
use crate::puzzle::{Board, Metric, Puzzle, Random};
use crate::search::bfs;
use crate::solver::plan::{ScramblePlan, WalkPlan};
use crate::solver::{SolveError, Solver};
use crate::tables::boards_at_multi_tile_distance;

type Round = Box<dyn Iterator<Item = PendingBoard> + Send>;

pub(crate) struct BoardSet {
    pub sampler: Sampler,
    /// The method of the next walks. `None` allows a constructed walk if a measured walk is too
    /// slow.
    walk_sampling: Option<Sampling>,
    seen: SeenBoards,
    found: usize,
    /// The number of walks that ended on a board of the set.
    repeats: usize,
    /// The number of measured walks that exceeded their budget.
    slow_walks: usize,
    /// The number of walks whose results have been added.
    walks: usize,
    has_constructed_boards: bool,
    /// Whether the boards at the distance are too many to list in memory.
    is_level_too_large: bool,
    is_last_round: bool,
    is_round_over: bool,
}

impl BoardSet {
    /// `task` has the budget of one board. The caller limits the recipe's count.
    pub fn new(recipe: &Recipe, solver: &Solver, task: &Task<'_>) -> Result<Self, SolveError> {
        recipe.check()?;
        let (sampler, mut walk_sampling) = (Sampler::new(recipe), None);
        if let ScramblePlan::Search(walk_plan) = sampler.plan {
            let at_most = max_distance(&recipe.goal, &recipe.metric);
            if walk_plan.length > at_most {
                return Err(SolveError::NoSuchBoard { at_most });
            }
            walk_sampling = walk_plan.first_sampling(&solver.new_run(&sampler.solved, None, task));
        }
        let (found, repeats, slow_walks, walks) = Default::default();
        Ok(Self {
            sampler,
            walk_sampling,
            seen: SeenBoards::default(),
            found,
            repeats,
            slow_walks,
            walks,
            has_constructed_boards: false,
            is_level_too_large: false,
            is_last_round: false,
            is_round_over: false,
        })
    }

    pub fn found(&self) -> usize {
        self.found
    }

    pub fn slow_walks(&self) -> usize {
        self.slow_walks
    }

    pub fn sampling(&self) -> Sampling {
        match self.sampler.plan {
            ScramblePlan::Uniform { .. } | ScramblePlan::Pick(_) => Sampling::Uniform,
            ScramblePlan::Search(_) if self.has_constructed_boards => Sampling::Constructed,
            ScramblePlan::Search(_) => Sampling::Walk,
        }
    }

    /// The pending boards that would complete the set, or `None` if it is complete.
    pub fn next_round(
        &mut self,
        solver: &Solver,
        task: &Task<'_>,
    ) -> Result<Option<Round>, SolveError> {
        let count = self.sampler.recipe.board_count();
        if self.is_last_round || self.found == count {
            return Ok(None);
        }
        self.is_round_over = false;
        let random = &mut self.sampler.random(self.walks);
        let boards: Box<dyn Iterator<Item = Board> + Send> = match self.sampler.plan {
            ScramblePlan::Uniform { .. } => Box::new(uniform_boards(&self.sampler)),
            ScramblePlan::Pick(length) => {
                let boards = pick_at_distance(&self.sampler.solved, length, count, random);
                Box::new(boards.map_err(|at_most| SolveError::NoSuchBoard { at_most })?.into_iter())
            }
            ScramblePlan::Search(WalkPlan { length, .. }) if self.has_many_repeats() => {
                task.start_next_board();
                let mut run = solver.new_run(&self.sampler.solved, None, task);
                match level::pick_from_level(count, length, random, &mut run) {
                    Ok(boards) => Box::new(boards),
                    Err(Limit::Memory)
                        if !self.is_level_too_large && task.other_limit().is_none() =>
                    {
                        self.is_level_too_large = true;
                        drop(run);
                        return self.next_round(solver, task);
                    }
                    Err(limit) => {
                        return Err(SolveError::without_bound(Some(length), run.explored(), limit));
                    }
                }
            }
            ScramblePlan::Search(_) => {
                let (indices, sampling) =
                    ((self.walks..).take(count - self.found), self.walk_sampling);
                return Ok(Some(Box::new(
                    indices.map(move |index| PendingBoard::Walk { index, sampling }),
                )));
            }
        };
        self.is_last_round = true;
        Ok(Some(Box::new(boards.map(PendingBoard::Board))))
    }

    /// Whether the remaining pending boards of the current round must be dropped.
    pub fn is_round_over(&self) -> bool {
        self.is_round_over
    }

    /// Adds the result of the next pending board, and returns its board if that is part of the set.
    ///
    /// A few walks that exceed their budget are replaced by other walks. If many do, the set fails,
    /// or continues with constructed walks if those are allowed.
    pub fn add(&mut self, outcome: SampleResult) -> Result<Option<Sample>, SolveError> {
        self.walks += 1;
        if outcome.exceeded_budget {
            self.slow_walks += 1;
            if self.found > 0 && self.slow_walks <= self.tolerated_walks() {
                return Ok(None);
            }
            (self.walk_sampling, self.is_round_over) = (Some(Sampling::Constructed), true);
        }
        let sample = outcome.result?;
        let may_repeat = matches!(self.sampler.plan, ScramblePlan::Search(_));
        let is_new = !may_repeat || self.seen.insert(&sample.board);
        self.found += usize::from(is_new);
        self.repeats += usize::from(!is_new);
        self.has_constructed_boards |= is_new && sample.is_constructed;
        self.is_round_over |= self.found == self.sampler.recipe.board_count()
            || (!self.is_last_round && self.has_many_repeats());
        Ok(is_new.then_some(sample))
    }

    /// How many walks may repeat a board, or exceed their budget, before the method changes.
    fn tolerated_walks(&self) -> usize {
        4 + self.found / 4
    }

    /// Whether the walks repeat boards so often that listing all boards at the distance is faster.
    /// If that listing has run out of memory, the walks continue until nearly all of them repeat.
    fn has_many_repeats(&self) -> bool {
        self.repeats > self.tolerated_walks() * if self.is_level_too_large { 64 } else { 1 }
    }

    /// Collects the samples that [`Self::add`] has returned.
    pub fn finish(&self, samples: Vec<Sample>, solver: &Solver) -> Scramble {
        let length = match self.sampler.plan {
            ScramblePlan::Uniform { reports_length: true } => {
                let puzzle = self.sampler.solved.starting_at(samples[0].board.clone());
                Some(solver.full.distance(&puzzle))
            }
            _ => self.sampler.recipe.length,
        };
        Scramble::new(&self.sampler.recipe, samples, length, self.sampling())
    }
}

/// Picks up to `count` boards uniformly from those at `distance` from a goal of up to 9 cells. If
/// there is none, the error is the greatest distance of any board.
fn pick_at_distance(
    solved: &Puzzle,
    distance: usize,
    count: usize,
    random: &mut Random,
) -> Result<Vec<Board>, usize> {
    if *solved.metric() == Metric::SingleTile {
        return bfs::pick_at_distance(solved.goal(), distance, count, random);
    }
    let mut level = boards_at_multi_tile_distance(solved.goal(), distance)?;
    Ok(random.shuffled(&mut level).take(count).map(|board| board.to_board(solved.size())).collect())
}

/// Distinct, uniformly random boards.
fn uniform_boards(sampler: &Sampler) -> impl Iterator<Item = Board> + use<> {
    let recipe = sampler.recipe.clone();
    // The goal itself does not count as a scramble.
    let existing = sampler.solved.state_count() - usize::from(recipe.is_solvable);
    let count = recipe.board_count().min(existing);
    let (mut random, mut seen) = (Random::new(recipe.seed), SeenBoards::default());
    let any_board = move || match recipe.is_solvable {
        true => random.scramble(&recipe.goal),
        false => random.with_parity(recipe.goal.size(), !recipe.goal.parity()),
    };
    iter::repeat_with(any_board).filter(move |board| seen.insert(board)).take(count)
}

/// The hashes of boards, because a million large boards would take gigabytes. The chance that two
/// of a million hashes collide is 1 in 36 million, and a collision only skips a board.
#[derive(Default)]
struct SeenBoards(FxHashSet<u64>);

impl SeenBoards {
    /// Returns whether the board is new.
    fn insert(&mut self, board: &Board) -> bool {
        self.0.insert(BuildHasherDefault::<DefaultHasher>::default().hash_one(board.tiles()))
    }
}
