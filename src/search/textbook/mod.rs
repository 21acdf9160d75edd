//! The searches as they are taught. All are the one loop in [`search`], and differ only in their
//! frontier and their estimate. `docs/classroom.md` gives the conventions that they count by.

mod deepening;
mod estimate;
mod priority;
mod queues;
mod ranked;
mod record;
mod seen;
mod settings;
mod space;

use self::deepening::Deepening;
pub(crate) use self::estimate::lower_bound;
use self::priority::Priority;
use self::ranked::Ranked;
use self::record::Record;
pub use self::record::{Expansion, Stats};
pub(crate) use self::settings::Settings;
pub use self::settings::{Heuristic, Ties};
use self::space::{Node, Space, State};
use super::Run;
use super::state_memory::{StateMemory, Stop, with_state_memory};
use crate::limits::Limit;
use crate::puzzle::{Move, MoveOrder, Size};
use crate::tables::Packed;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Strategy {
    Bfs,
    Dfs,
    Ucs,
    Greedy,
    AStar,
    Iddfs,
    IdaStar,
}

/// The states that wait to be expanded, and whatever is remembered of the others.
trait Frontier<S> {
    /// Whether a move that undoes the last one makes a child at all.
    const UNDOES_MOVES: bool;

    /// Lets the node in, or drops it.
    fn push(&mut self, node: Node<S>);

    fn pop(&mut self) -> Option<Node<S>>;

    /// Whether the node that was just popped lies too far out to be expanded.
    fn cuts_off(&mut self, _node: &Node<S>) -> bool {
        false
    }

    /// A length that no path is shorter than, now that this node has been popped.
    fn lower_bound(&self, node: &Node<S>) -> usize;

    /// The moves to the node that was just popped.
    fn path(&self) -> Vec<Move>;

    /// How many states wait.
    fn len(&self) -> usize;

    /// How many states are in memory.
    fn kept(&self) -> usize;
}

fn search<S: State, F: Frontier<S>>(
    space: &Space<S>,
    mut frontier: F,
    record: &mut Record<'_>,
    run: &mut Run<'_>,
    memory: &mut StateMemory,
) -> Result<(), Stop> {
    let size = run.puzzle().size();
    frontier.push(space.start());
    while let Some(node) = frontier.pop() {
        run.raise_bound(frontier.lower_bound(&node));
        if space.is_goal(&node) {
            run.offer(frontier.path());
            break;
        } else if run.is_proven() {
            break;
        } else if frontier.cuts_off(&node) {
            continue;
        }

        let number = record.expand(&node);
        let (exits, before) = (space.exits(&node), frontier.kept());
        // The parent is a child too, but one that no frontier would let in.
        record.generated += exits.len() as u64 + u64::from(F::UNDOES_MOVES && node.step.is_some());
        for &exit in exits {
            frontier.push(space.child(&node, number, exit));
        }
        if frontier.kept() > before {
            record.max_depth = record.max_depth.max(node.g + 1);
        }
        record.max_frontier = record.max_frontier.max(frontier.len());

        memory.reserve(frontier.kept(), Space::<S>::bytes_for(size, frontier.kept()))?;
        run.expand(1)?;
        if S::IS_SLOW {
            run.check()?;
        }
    }
    Ok(())
}

/// Offers the first path that the strategy finds.
pub(crate) fn solve(
    run: &mut Run<'_>,
    strategy: Strategy,
    order: MoveOrder,
    settings: Settings,
) -> Result<(), Limit> {
    // A state of fixed size needs no allocation, so each board gets the smallest that holds it.
    let solve = match run.puzzle().size().cells() {
        ..=Packed::MAX_CELLS => solve_as::<Packed>,
        17..=25 => solve_as::<[u16; 25]>,
        26..=100 => solve_as::<[u16; 100]>,
        _ => solve_as::<[u16; Size::MAX_CELLS]>,
    };
    solve(run, strategy, order, settings)
}

fn solve_as<S: State>(
    run: &mut Run<'_>,
    strategy: Strategy,
    order: MoveOrder,
    settings: Settings,
) -> Result<(), Limit> {
    use Strategy::{AStar, Bfs, Dfs, Greedy, IdaStar, Iddfs, Ucs};

    let (weight, ties) = (settings.weight.unwrap_or(1.0), settings.ties.unwrap_or_default());
    let priority = match strategy {
        Bfs => Some(Priority::new(1.0, 0.0, Ties::First)),
        Dfs => Some(Priority::new(0.0, 0.0, Ties::Last)),
        Ucs => Some(Priority::new(1.0, 0.0, ties)),
        Greedy => Some(Priority::new(0.0, 1.0, ties)),
        AStar => Some(Priority::new(1.0, weight, ties)),
        Iddfs | IdaStar => None,
    };
    let is_informed = matches!(strategy, Greedy | AStar | IdaStar);
    let heuristic = is_informed.then(|| settings.heuristic.unwrap_or_default());
    let mut moves = order.moves();
    if matches!(strategy, Dfs | Iddfs | IdaStar) {
        // A stack gives back first what went in last.
        moves.reverse();
    }

    let puzzle = run.puzzle();
    let mut record = None;
    let outcome = with_state_memory(run, |run, memory| {
        let record = record.insert(Record::new(puzzle, settings));
        memory.reserve(0, Space::<S>::bytes_for(puzzle.size(), 0))?;
        let space = Space::<S>::new(puzzle, moves, heuristic);
        match priority {
            Some(priority) => search(&space, Ranked::new(priority), record, run, memory),
            None => search(&space, Deepening::new(), record, run, memory),
        }
    });
    record.expect("the search has begun").report_to(run);
    outcome
}
