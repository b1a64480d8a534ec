//! The two simplifications that lead from a position's options to its canonical form
//! (Conway, *On Numbers and Games*, chapter 10), taken one at a time.

use nimbra::{Budget, Player, Value};

pub(super) enum Step {
    /// The option is dropped, since the same player has one that is better.
    Dominated { option: Value, by: Value },
    /// The opponent has a `reply` that is at least as good for him as the position itself, so
    /// the option gives way to the mover's options from there.
    Reversible {
        option: Value,
        reply: Value,
        replacements: Vec<Value>,
    },
}

/// Whether `a` is at least as good as `b` for `player`.
pub(super) fn is_as_good(a: Value, b: Value, player: Player) -> bool {
    Budget::poll();
    match player {
        Player::Left => a >= b,
        Player::Right => a <= b,
    }
}

/// The different `values`, in an order that depends on nothing else.
pub(super) fn distinct(values: impl IntoIterator<Item = Value>) -> Vec<Value> {
    let mut values: Vec<Value> = values.into_iter().inspect(|_| Budget::poll()).collect();
    Value::sort(&mut values);
    values.dedup();
    values
}

/// The steps for `player`'s `options` from a position worth `whole`, and the options left.
pub(super) fn simplify(options: &[Value], whole: Value, player: Player) -> (Vec<Step>, Vec<Value>) {
    let (mut steps, mut options) = (Vec::new(), options.to_vec());
    loop {
        let all = distinct(options);
        let better_in = |list: &[Value], option: Value| {
            (list.iter().copied()).find(|&it| it != option && is_as_good(it, option, player))
        };
        options = all
            .iter()
            .copied()
            .filter(|&it| better_in(&all, it).is_none())
            .collect();
        steps.extend(all.iter().filter_map(|&option| {
            better_in(&options, option).map(|by| Step::Dominated { option, by })
        }));
        let reversible = options.iter().enumerate().find_map(|(index, option)| {
            let replies = distinct(option.options(player.opponent()));
            let reply = replies
                .into_iter()
                .find(|&it| is_as_good(whole, it, player))?;
            Some((index, reply))
        });
        let Some((index, reply)) = reversible else {
            return (steps, options);
        };
        let (option, replacements) = (options.remove(index), distinct(reply.options(player)));
        options.extend(&replacements);
        steps.push(Step::Reversible {
            option,
            reply,
            replacements,
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_steps_end_in_the_canonical_form() {
        let pool = "0 * *2 ^ v* 1 -1 1/2 -3/4 +-1 {2|0} {0|-1} {1|*} Tiny(1) 3 1*";
        let pool: Vec<Value> = pool.split(' ').map(|it| it.parse().unwrap()).collect();
        for seed in 0..2000u64 {
            let bits = seed.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 16;
            let sides = [bits, bits >> 24].map(|bits| {
                let option = |index| pool[(bits >> (4 * index + 2)) as usize % pool.len()];
                (0..bits % 4).map(option).collect::<Vec<Value>>()
            });
            let whole = Value::from_options(&sides[0], &sides[1]);
            for (side, player) in sides.iter().zip(Player::BOTH) {
                assert_eq!(
                    simplify(side, whole, player).1,
                    distinct(whole.options(player))
                );
            }
        }
    }
}
