//! The learned cost: an evaluation function for beam search, trained by self-play.
//!
//! The cost is not admissible and only ranks boards. It is a sum of local terms, which [`weights`]
//! defines. Most terms depend on a tile's *displacement*: the rows and columns from the tile to its
//! goal cell.
//!
//! For example, take the row `2 1 _` with the goal `1 2 _`. Tile 2 has the displacement (0, +1),
//! and tile 1 has (0, -1). Each displacement selects a learned vector, its *embedding*. The two
//! tiles are neighbours, so a bilinear form of their embeddings is added to the cost. Training can
//! make that term large for tiles that block each other, as these do, and small for tiles that can
//! travel together. Manhattan distance cannot tell those cases apart.
//!
//! | Module | Job |
//! |---|---|
//! | [`weights`] | Defines the terms and their floating-point weights. |
//! | [`model`](mod@model) | Precomputes what one slide changes, in 16-bit fixed point. |
//! | [`cost`] | Evaluates a slide on a board, with 25 dot products and 12 lookups. |
//! | [`potential`] | Keeps the blank from staying in one corner of a large board. |
//! | `train` | Produces the weights, as `docs/training.md` describes. |

mod cost;
mod dot_products;
mod family;
mod model;
mod potential;
#[cfg(any(test, feature = "train"))]
pub(crate) mod train;
mod weights;

pub(super) use self::cost::{COST_SCALE, LearnedCost};
pub(super) use self::family::{model, orientations};
