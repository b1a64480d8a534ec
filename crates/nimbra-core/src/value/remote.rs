//! Shortcuts for nimbers with too many options to list.
//!
//! By the remote star theorem, all nimbers that are not positions of G compare with G alike.

use super::Value;
use super::cache::Caches;
use super::form::Form;
use super::options::Options;
use crate::Player;

/// Finding a remote star walks a whole form, which pays only from this size of heap on.
const HUGE: u64 = 2048;

#[inline]
pub(super) fn is_huge_nimber(form: Form) -> bool {
    !form.is_node() && matches!(form.clamped(), (0, HUGE..))
}

/// If `value` is a number plus a huge nimber, a smaller one that compares with `other` alike.
#[cold]
pub(super) fn stand_in(value: Value, other: Value) -> Option<Value> {
    let remote = is_huge_nimber(value.form()).then(|| other.remote_star())?;
    (!is_huge_nimber(remote.form())).then(|| remote.translate(value.offset()))
}

impl Caches {
    /// Whether `player` has a move in `game` that dominates every move in any nimber beside it.
    /// The incentives of a nimber are nimbers other than 0.
    #[cold]
    pub(super) fn outbids_nimbers(&mut self, game: Value, player: Player) -> bool {
        Options::avoiding_numbers(game, player).any(|option| {
            let incentive = self.add(option, -game).seen_by(player);
            let (_, remote) = incentive.remote_star().form().clamped();
            remote < HUGE && (1..=remote).all(|heap| self.le(Value::nimber(heap), incentive))
        })
    }
}
