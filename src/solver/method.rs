use super::SolveError;
use crate::puzzle::{Move, MoveOrder};
use crate::search::Algorithm;

/// The part of the options that does not concern time.
#[derive(Clone, Debug, Default)]
pub(crate) struct Method {
    pub algorithm: Algorithm,
    pub order: MoveOrder,
    pub known_path: Option<Vec<Move>>,
}

impl Method {
    /// Refuses options that do not go together, whatever the puzzle.
    pub fn check(&self) -> Result<(), SolveError> {
        let (follows_order, takes_path) = match self.algorithm {
            Algorithm::Auto => (true, self.order == MoveOrder::default()),
            Algorithm::Bfs => (true, false),
            Algorithm::Beam => (false, true),
            Algorithm::Table | Algorithm::IdaStar | Algorithm::Reduction | Algorithm::Given => {
                (false, false)
            }
        };
        if self.order != MoveOrder::default() && !follows_order {
            Err(SolveError::OrderUnsupported { algorithm: self.algorithm })
        } else if self.known_path.is_some() && !takes_path {
            Err(SolveError::PathUnsupported)
        } else {
            Ok(())
        }
    }
}
