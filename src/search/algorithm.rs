use strum::{Display, EnumString, IntoStaticStr, VariantArray};

use crate::puzzle::ParseError;

/// A way to find a path. Displays as its name in lower case, and parses from that in any case.
///
/// ```
/// use slidesolve::Algorithm;
///
/// assert_eq!("BFS".parse(), Ok(Algorithm::Bfs));
/// assert_eq!(Algorithm::IdaStar.to_string(), "idastar");
/// ```
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Hash,
    Display,
    EnumString,
    IntoStaticStr,
    VariantArray,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[strum(parse_err_ty = ParseError, parse_err_fn = ParseError::not_one_of::<Self>)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
#[non_exhaustive]
pub enum Algorithm {
    /// The proven shortest path when the time allows, or else the best path found.
    #[default]
    Auto,
    /// Looks up the answer of [`Bfs`](Self::Bfs) in constant time. Up to 9 cells.
    Table,
    /// Breadth-first search: the first shortest path in the [order](crate::Options::order).
    /// Up to 16 cells and 3.5 million states.
    Bfs,
    /// Iterative-deepening A*: a shortest path on a board of any size, given the time. With a
    /// [heuristic](crate::Options::heuristic), it is the plain one of the textbooks.
    IdaStar,
    /// A short path on any board, made shorter for as long as the time lasts.
    Beam,
    /// A long path on any board, at once.
    Reduction,
    /// Marks the caller's [own path](crate::Options::known_path). It cannot be asked for.
    Given,
    /// Depth-first search, which remembers every state: a path, as a rule a very long one.
    Dfs,
    /// Iterative-deepening depth-first search: a shortest path, in hardly any memory.
    Iddfs,
    /// Uniform-cost search: a shortest path.
    Ucs,
    /// Greedy best-first search, by a [heuristic](crate::Options::heuristic) alone.
    Greedy,
    /// A*: a shortest path, unless it is given a [weight](crate::Options::weight).
    AStar,
}
