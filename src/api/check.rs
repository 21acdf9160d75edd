use super::{Field, Params, Problem, method};
use crate::limits::Budget;
use crate::read::{self, moves};

impl Params<'_> {
    /// Refuses whatever is wrong no matter what the board will be.
    pub fn check(&self) -> Result<(), Problem> {
        let declared = self.declared()?;
        if !self.has_labels()?
            && let Some(goal) = self.written_goal()?
        {
            read::check_goal(goal, declared)
                .map_err(|error| self.bad_numbers(Field::Goal, error))?;
        }
        if let Some(source) = self.get(Field::Moves) {
            moves::read(source, |_, _| Ok(()))
                .map_err(|cause| Problem::invalid(Field::Moves, cause))?;
        }
        method::checked(self.method()?)?;
        self.direction()?;
        self.flag(Field::Steps).and(self.flag(Field::Solvable))?;
        self.number::<usize>(Field::Limit)?;
        self.timeout(Budget::MAX).map(drop)
    }
}
