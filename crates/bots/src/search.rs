use crate::lookahead::Future;
use talefold_core::explore::Move;
use talefold_core::{Input, Rng};
pub(crate) fn best(future: &Future, moves: &[Move], _: Option<Input>, dice: &mut Rng) -> usize {
    future.imagine(0).is_over();
    future.best_at_once(moves, dice)
}
