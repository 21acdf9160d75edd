/// Every field that some request has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Field {
    Board,
    Goal,
    Rows,
    Cols,
    Blank,
    Algorithm,
    Direction,
    Order,
    Steps,
    Moves,
    Limit,
    Length,
    Seed,
    Puzzles,
    TimeoutMs,
}

impl Field {
    pub const COUNT: usize = Self::TimeoutMs as usize + 1;

    pub fn name(self) -> &'static str {
        match self {
            Self::Board => "board",
            Self::Goal => "goal",
            Self::Rows => "rows",
            Self::Cols => "cols",
            Self::Blank => "blank",
            Self::Algorithm => "algorithm",
            Self::Direction => "direction",
            Self::Order => "order",
            Self::Steps => "steps",
            Self::Moves => "moves",
            Self::Limit => "limit",
            Self::Length => "length",
            Self::Seed => "seed",
            Self::Puzzles => "puzzles",
            Self::TimeoutMs => "timeout_ms",
        }
    }
}
