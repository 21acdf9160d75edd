//! Tests of tile costs.

use strum::VariantArray;

use super::*;
use crate::search::{Heuristic, Ties};

fn with_costs(costs: &[(u16, u32)]) -> Options {
    ample_time().metric(Metric::Costs(TileCosts::new(costs.iter().copied()).unwrap()))
}

#[test]
fn every_exact_search_agrees_with_dijkstra_for_random_costs() {
    let mut random = Random::new(1);
    for (puzzle, max_cost) in
        small_puzzles(&mut random).iter().zip([1_000_000, 9, 100].into_iter().cycle())
    {
        let costs = Vec::from_iter(
            puzzle.tile_numbers().map(|tile| (tile, 1 + random.below(max_cost) as u32)),
        );
        let cost = |tile: u16, count| (count == 1).then(|| costs[usize::from(tile) - 1].1 as usize);
        let (distances, options) = (Distances::new(puzzle, &cost), with_costs(&costs));
        for &heuristic in Heuristic::VARIANTS {
            distances.check_answers(puzzle, &options.metric, &mut random);
            let puzzle = puzzle.starting_at(random.walk(puzzle.start(), 40));
            let distance = distances.0[puzzle.start()];
            let informed = options.clone().heuristic(heuristic);
            for (algorithm, options) in [
                (Algorithm::Ucs, options.clone().ties(Ties::Last)),
                (Algorithm::AStar, informed.clone().stats()),
                (Algorithm::IdaStar, options.clone()),
                (Algorithm::IdaStar, informed.clone()),
            ] {
                let solution = solve_with(&puzzle, algorithm, &options).unwrap();
                assert_eq!(
                    (solution.length(), solution.is_optimal()),
                    (distance, true),
                    "{algorithm}"
                );
                assert!(solution.stats().is_none_or(|stats| stats.estimate(heuristic) <= distance));
            }
            for (algorithm, options) in [(Algorithm::Greedy, &informed), (Algorithm::Bfs, &options)]
            {
                assert_eq!(
                    solve_with(&puzzle, algorithm, options).unwrap().lower_bound(),
                    distance
                );
            }
        }
    }
}

/// On small boards the exact length is known in advance, which would hide a search that stops
/// early.
#[test]
fn a_star_and_ida_star_agree_with_uniform_cost_search_above_9_cells() {
    let mut random = Random::new(2);
    for (rows, cols, max_cost) in [(2, 5, 1_000_000), (3, 4, 1000), (2, 5, 9), (5, 5, 3)].repeat(3)
    {
        let goal = random.puzzle(rows, cols).goal().clone();
        let puzzle =
            Puzzle::new(random.walk(&goal, if rows == 2 { 26 } else { 11 }), goal).unwrap();
        let costs = Vec::from_iter(
            puzzle.tile_numbers().map(|tile| (tile, 1 + random.below(max_cost) as u32)),
        );
        let options = with_costs(&costs);
        let cheapest = solve_with(&puzzle, Algorithm::Ucs, &options).unwrap().length();
        for (algorithm, options) in [
            (Algorithm::Auto, options.clone()),
            (Algorithm::AStar, options.clone().ties(Ties::LowH)),
            (Algorithm::IdaStar, options.clone().heuristic(Heuristic::Misplaced)),
            (Algorithm::IdaStar, options.clone()),
        ] {
            let solution = solve_with(&puzzle, algorithm, &options).unwrap();
            assert_eq!((solution.length(), solution.is_optimal()), (cheapest, true), "{algorithm}");
        }
    }
}

#[test]
fn auto_is_exact_up_to_9_cells_without_any_budget() {
    let tile_number = Metric::Costs(TileCosts::tile_number());
    for options in [states(0), millis(0)] {
        let solution =
            SOLVER.solve(&puzzle("867/254/301"), &options.metric(tile_number.clone())).unwrap();
        assert_eq!(
            (solution.length(), solution.is_optimal(), solution.stopped_by()),
            (136, true, None)
        );
    }
}

#[test]
fn the_cheapest_path_can_have_more_moves_than_the_path_of_bfs() {
    let (puzzle, options) = (puzzle("465/203/178"), with_costs(&[(2, 20), (5, 20)]));
    let [bfs, ucs] =
        [Algorithm::Bfs, Algorithm::Ucs].map(|it| solve_with(&puzzle, it, &options).unwrap());
    assert!(bfs.moves().len() < ucs.moves().len() && bfs.length() > 98 && !bfs.is_optimal());
    assert_eq!(ucs.length(), 98);
}

#[test]
fn ida_star_gives_way_to_a_star_if_a_very_expensive_tile_must_make_a_detour() {
    let costs = with_costs(&[(5, 1_000_000)]).max_states(2_000_000);
    let [ida_star, auto] = [Algorithm::IdaStar, Algorithm::Auto]
        .map(|it| solve_with(&puzzle("213/456/870"), it, &costs).unwrap());
    assert_eq!((ida_star.length(), ida_star.algorithm()), (auto.length(), Algorithm::AStar));
}

#[test]
fn the_beam_finds_a_cheap_path_that_has_more_moves_than_the_shortest() {
    let (puzzle, options) = (puzzle("5 2 8 10/1 0 7 11/6 9 3 4"), with_costs(&[(1, 30), (3, 30)]));
    let cheapest = solve_with(&puzzle, Algorithm::Auto, &options).unwrap();
    assert!(
        cheapest.is_optimal()
            && cheapest.moves().len() > solve(&puzzle, Algorithm::Auto).moves().len()
    );
    let by_beam = solve_with(&puzzle, Algorithm::Beam, &options.max_states(500_000)).unwrap();
    // The path with the fewest moves costs 234.
    assert!(cheapest.length() == 136 && by_beam.length() <= 150);
}

#[test]
fn the_beam_ends_once_it_has_searched_a_tiny_board_exhaustively() {
    let options = with_costs(&[(1, 5), (4, 2)]).max_states(10_000_000);
    let solution = solve_with(&puzzle("450/123"), Algorithm::Beam, &options).unwrap();
    assert!(
        !solution.is_optimal() && solution.stopped_by().is_none() && solution.explored() < 100_000
    );
}

#[test]
fn the_heuristics_and_the_trace_are_weighted_by_cost() {
    // Tiles 1 and 2 are swapped within their row, and so are 7 and 8. The cheaper one makes way.
    let options =
        with_costs(&[(1, 10), (2, 100), (6, 5)]).stats().trace(3).heuristic(Heuristic::Manhattan);
    let solution = solve_with(&puzzle("213/456/870"), Algorithm::AStar, &options).unwrap();
    let estimates = Heuristic::VARIANTS.iter().map(|&it| solution.stats().unwrap().estimate(it));
    assert_eq!(Vec::from_iter(estimates), [112, 112, 112 + 2 * 10 + 2]);
    let values = solution.trace().unwrap().iter().map(|node| (node.g(), node.h()));
    assert_eq!(Vec::from_iter(values)[..2], [(0, 112), (1, 113)]);
}
