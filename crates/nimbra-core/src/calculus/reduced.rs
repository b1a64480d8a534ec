//! Reduced canonical forms, after Calistrate, and Grossman and Siegel.

use super::{Memo, keep_maximal};
use crate::{Dyadic, Player, Value};

impl Value {
    /// The simplest game that differs from this one by an infinitesimal.
    #[must_use]
    pub fn reduced(self) -> Value {
        // All stops that can arise are multiples of one power of two. So A - B is at most some
        // infinitesimal exactly when it is at most half of that power, and no sum is needed.
        let finest = self.max_over_parts(|part| part.left_stop().exponent(), &mut Memo::new());
        reduce(self, Dyadic::unit(finest + 1).into(), &mut Memo::new())
    }
}

fn reduce(value: Value, slack: Value, memo: &mut Memo<Value, Value>) -> Value {
    let form = value.untranslated();
    if value.is_numberish() {
        return value - form;
    }
    let reduced = memo.get(form, |memo| {
        Value::from_sides(|player, kept| {
            let at_most = |a: Value, b: Value| match player {
                Player::Left => a <= b + slack,
                Player::Right => b <= a + slack,
            };
            let options = form
                .options(player)
                .map(|option| reduce(option, slack, memo));
            let mut pending: Vec<Value> = options.collect();
            // Simplify as usual, but up to infinitesimals. Since the game is hot, all that could
            // come of a move in a number is dominated.
            let moves = |game: Value, mover| game.options(mover).filter(move |_| !game.is_number());
            while let Some(option) = pending.pop() {
                match moves(option, player.opponent()).find(|&reply| at_most(reply, form)) {
                    Some(reply) => pending.extend(moves(reply, player)),
                    None => keep_maximal(kept, option, at_most),
                }
            }
        })
    });
    reduced + (value - form)
}
