//! Trying the likeliest lines first, by iterative broadening (Ginsberg and Harvey).
//!
//! Near the root, refuting a wrong choice costs as much as the whole proof. So the search backs one
//! player, the *prover*, and lets her try only the moves with a good
//! [outlook](super::outlook). If she wins even so, that is a proof. If they fail, the position
//! is *in doubt*: she drops the move that led to it without refuting it, and turns to her next.
//! When the root is in doubt, the other player is backed, and then the search is made wider. A doubt
//! steers the search, and is never an answer.

use nimbra_core::Player;

use super::outlook::UNIT;

/// On a board with fewer squares, the prover tries every move.
const MIN_SQUARES: u32 = 28;
/// The level at which she tries every move on any board.
const UNLIMITED: u32 = 7;

/// Which moves the prover tries in each position.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Breadth {
    pub(super) prover: Player,
    level: u32,
    /// Whether their number is limited too.
    is_hasty: bool,
}

impl Breadth {
    /// Both players try every move, so nothing is in doubt.
    pub(super) const FULL: Breadth = Breadth {
        prover: Player::Left,
        level: UNLIMITED + 1,
        is_hasty: false,
    };

    pub(super) fn narrowest(prover: Player) -> Breadth {
        Breadth {
            prover,
            level: 0,
            is_hasty: false,
        }
    }

    /// The searches of a cut, which should fail quickly if they fail: of two moves in each
    /// position, then four, then eight, and then any number. They ask less of a move's outlook,
    /// which is less sure beside the value of the other parts.
    pub(super) fn of_cut(prover: Player) -> [Breadth; 4] {
        [2, 3, 4, 5].map(|level| Breadth {
            prover,
            level,
            is_hasty: level < 5,
        })
    }

    /// The next level, up to the one that has no limit.
    pub(super) fn wider(self) -> Breadth {
        Breadth {
            level: UNLIMITED.min(self.level + 1),
            ..self
        }
    }

    /// Whether a board of so many squares can be in doubt.
    #[inline(always)]
    pub(super) fn limits(self, squares: u32) -> bool {
        self.level < UNLIMITED && squares >= MIN_SQUARES
    }

    /// The least outlook of a move that `mover` tries on a board of so many squares, if there is one.
    #[inline(always)]
    pub(super) fn least_outlook(self, mover: Player, squares: u32) -> Option<i32> {
        (mover == self.prover && self.limits(squares))
            .then_some(UNIT - UNIT * 3 / 2 * self.level as i32)
    }

    /// The most moves that `mover` tries on a board of so many squares.
    #[inline(always)]
    pub(super) fn moves(self, mover: Player, squares: u32) -> u32 {
        match self.is_hasty && mover == self.prover && self.limits(squares) {
            true => 1 << (self.level - 1),
            false => u32::MAX,
        }
    }

    /// Whether a doubt about a move of this `outlook` is more likely the fault of the breadth.
    #[inline(always)]
    pub(super) fn is_too_narrow_for(self, outlook: i32) -> bool {
        outlook > UNIT * (2 + self.level as i32)
    }

    /// Whether `mover` is expected to lose, so that all her moves will need an answer.
    #[inline(always)]
    pub(super) fn is_against(self, mover: Player) -> bool {
        self != Breadth::FULL && mover != self.prover
    }

    /// A number from 2 to 255, by which the doubts of different breadths are kept apart.
    #[inline(always)]
    pub(super) fn code(self) -> u64 {
        u64::from(4 * (self.level + 1) + 2 * u32::from(self.is_hasty) + self.prover as u32)
    }
}
