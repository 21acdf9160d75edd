//! Turns any shortest path into the first shortest path in a move order, which is the path that a
//! breadth-first search finds.
//!
//! At each board of the path, IDA* tests whether an earlier move also leads one move nearer to the
//! goal. Each test is an ordinary proof, so it can use move pruning and several threads, which
//! would not preserve a custom order in a single search.

use super::Solver;
use super::plan::MAX_UNBUDGETED_MOVES;
use crate::limits::{Activity, Limit};
use crate::puzzle::{Move, MoveOrder, Puzzle};
use crate::search::{Algorithm, Run};

impl Solver {
    /// The run's path must be proven.
    pub(super) fn order_path(&self, run: &mut Run<'_>, order: MoveOrder) -> Result<(), Limit> {
        run.begin_search(Algorithm::IdaStar, Activity::Proving);
        let mut path = run.path().expect("a proven run has a path").to_vec();
        let mut board = run.puzzle().start().clone();
        for index in 0..path.len() {
            let (current, undo) = (path[index], path[..index].last().map(|last| last.opposite()));
            let earlier = order.moves().into_iter().take_while(|&step| step != current);
            for step in earlier.filter(|&step| Some(step) != undo) {
                let Some(next) = board.after(&[step]) else { continue };
                let neighbour = run.puzzle().starting_at(next);
                if let Some(rest) = self.shorter_path_from(&neighbour, step, &path[index..], run)? {
                    path.splice(index.., [step].into_iter().chain(rest));
                    break;
                }
            }
            board.slide(path[index]);
        }
        run.set_ordered_path(path);
        Ok(())
    }

    /// `step` leads to `neighbour` from a board with the shortest path `path`. Returns a path from
    /// `neighbour` that is one move shorter, if there is one.
    fn shorter_path_from(
        &self,
        neighbour: &Puzzle,
        step: Move,
        path: &[Move],
        run: &mut Run<'_>,
    ) -> Result<Option<Vec<Move>>, Limit> {
        // Most tests are too short to poll the run. Nearly solved boards need no budget at all.
        if path.len() > MAX_UNBUDGETED_MOVES {
            run.poll()?;
        }
        run.with_sub_run(neighbour, |sub_run| {
            let by_stepping_back = [&[step.opposite()], path].concat();
            self.prove_within_bounds(sub_run, Some(by_stepping_back), path.len() - 1)?;
            Ok(sub_run.path().filter(|rest| rest.len() < path.len()).map(<[_]>::to_vec))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::limits::Budget;
    use crate::puzzle::{Goal, Random, Size};
    use crate::solver::tests::{SOLVER, ample_time, states};
    use crate::solver::{Method, SolveError};

    fn orders() -> [MoveOrder; 4] {
        ["udlr", "dlru", "rlud", "lurd"].map(|order| order.parse().unwrap())
    }

    fn path(puzzle: &Puzzle, algorithm: Algorithm, order: MoveOrder) -> Vec<Move> {
        let options = ample_time().algorithm(algorithm).order(order);
        SOLVER.solve(puzzle, &options).unwrap().moves().to_vec()
    }

    fn near_goal(rows: usize, cols: usize, moves: usize, random: &mut Random) -> Puzzle {
        let goal = Goal::BlankLast.board(Size::new(rows, cols).unwrap());
        Puzzle::new(random.walk(&goal, moves), goal).unwrap()
    }

    #[test]
    fn ida_star_finds_the_path_of_bfs() {
        let mut random = Random::new(1);
        let shapes = [(3, 3, 60), (2, 5, 40), (3, 4, 20), (4, 4, 14)].repeat(5);
        let numbered =
            shapes.into_iter().map(|(rows, cols, moves)| near_goal(rows, cols, moves, &mut random));
        let labelled = Puzzle::parse_labelled("ABAB/B_AA/BABA", "AAAA/AABB/BBB_").unwrap();
        let partial =
            Puzzle::parse_goal("5 6 2 3/9 1 7 4/10 11 0 8".parse().unwrap(), "1???/????/???4");
        for puzzle in numbered.chain([labelled, partial.unwrap()]) {
            for order in orders() {
                let by_bfs = path(&puzzle, Algorithm::Bfs, order);
                assert_eq!(path(&puzzle, Algorithm::Auto, order), by_bfs, "{puzzle:?}");
                assert_eq!(path(&puzzle, Algorithm::IdaStar, order), by_bfs, "{puzzle:?}");
            }
        }
    }

    #[test]
    fn a_long_path_is_the_first_of_all_shortest_paths_alone_and_in_a_batch() {
        let mut random = Random::new(2);
        let puzzles = Vec::from_iter((0..10).map(|_| near_goal(4, 4, 150, &mut random)));
        for order in orders() {
            let method = Method { order: Some(order), ..Method::default() };
            let task = SOLVER.task(Budget::new(Some(Budget::MAX)));
            let batch = SOLVER.solve_all(puzzles.iter().map(|it| (it, &method)), usize::MAX, &task);
            for (puzzle, in_batch) in puzzles.iter().zip(batch) {
                let all = SOLVER.shortest_paths(puzzle, 1, &ample_time().order(order)).unwrap();
                assert_eq!(path(puzzle, Algorithm::Auto, order), all.first()[0]);
                assert_eq!(in_batch.unwrap().moves(), all.first()[0]);
            }
        }
    }

    #[test]
    fn a_proven_path_that_may_not_be_the_first_is_not_an_answer() {
        let puzzle = near_goal(4, 4, 150, &mut Random::new(3));
        let solve = |budget, order| SOLVER.solve(&puzzle, &states(budget).order(order));
        let first = solve(u64::MAX, orders()[1]).unwrap();
        let mut stopped_after_proof = 0;
        for budget in (1..=40).map(|part| first.explored() * part / 40) {
            match solve(budget, orders()[1]) {
                Ok(solution) => assert_eq!(solution.moves(), first.moves()),
                Err(SolveError::SearchLimit { lower_bound, .. }) => {
                    stopped_after_proof += usize::from(lower_bound == first.moves().len());
                }
                Err(error) => panic!("{error}"),
            }
        }
        assert!(stopped_after_proof > 0);
        // With the default order, `auto` still gives a path for any budget.
        assert_eq!(solve(0, orders()[0]).unwrap().stopped_by(), Some(Limit::States));
    }
}
