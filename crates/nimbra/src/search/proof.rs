//! Values by proof search: most options are proved irrelevant, and never valued.
//!
//! Let H be the game whose options are those chosen so far. By the gift horse principle, a
//! Left option that is not >= H could be added without changing H, and likewise a Right
//! option that is not <= H. When that holds for every other option, the position equals H.
//! Each test is one win-or-lose search, which a single good reply settles.

use nimbra_core::{Player, Value};

use super::stops::best_number;
use super::threads::Worker;

/// How often H itself may be added in place of an option. In a loopy game that could go on for
/// ever, and the loop is only noticed when the option is valued.
const MAX_STAND_INS: usize = 1024;

/// A search that can compare positions with values.
pub(crate) trait Prover {
    /// What a move leads to.
    type Option;

    /// Whether `first` wins `option + value`, moving first.
    fn wins(
        &mut self,
        option: &Self::Option,
        value: Value,
        first: Player,
        worker: &mut Worker,
    ) -> bool;

    fn value(&mut self, option: &Self::Option, worker: &mut Worker) -> Value;

    /// Whether `option` is so large that it pays to find its parent's stops before valuing it.
    fn is_costly(&self, _option: &Self::Option) -> bool {
        false
    }
}

/// The options of a position, each player's likeliest first.
pub(crate) enum Options<O> {
    /// Left's, then Right's.
    Both([Vec<O>; 2]),
    /// Left's, in a position where Right's are their negatives.
    Mirrored(Vec<O>),
}

/// The value of the position with these options, from the values of them all.
pub(crate) fn value_by_all_options<P: Prover>(
    prover: &mut P,
    options: &Options<P::Option>,
    worker: &mut Worker,
) -> Value {
    let mut chosen = Chosen::new(options);
    for player in Player::BOTH {
        for option in options.of(player) {
            chosen.add(player, prover.value(option, worker));
        }
    }
    chosen.value()
}

/// The value of the position with these options, from the values of those that matter.
pub(crate) fn value_by_proof<P: Prover>(
    prover: &mut P,
    options: &Options<P::Option>,
    worker: &mut Worker,
) -> Value {
    let mut chosen = Chosen::new(options);
    let mut value = Value::ZERO;
    let mut unchosen = Player::BOTH.map(|player| options.of(player).iter().collect::<Vec<_>>());
    // How many unchosen options are known to be gift horses. A new Left option only raises H,
    // so Left's gift horses stay so, and Right's must be tested again.
    let mut cleared = [0, 0];
    let (mut player, mut stand_ins, mut has_stops) = (Player::Left, 0, false);
    while (0..2).any(|side| cleared[side] < unchosen[side].len()) {
        let (side, opponent) = (player as usize, player.opponent());
        let negative = -value;
        let is_helper = worker.number() > 0;
        let mut matters = |option: &&P::Option| !prover.wins(option, negative, opponent, worker);
        // If the likeliest option is a gift horse then nearly all are, so a helper clears them from
        // the other end. Before that, H is likely to change: the young brothers wait (Feldmann).
        if is_helper
            && let [eldest, younger @ ..] = &unchosen[side][cleared[side]..]
            && !matters(eldest)
        {
            _ = younger.iter().rposition(&mut matters);
        }
        if let Some(skipped) = unchosen[side][cleared[side]..].iter().position(matters) {
            cleared[side] += skipped;
            if stand_ins < MAX_STAND_INS && value.as_number().is_some_and(|x| x.exponent() <= 1) {
                stand_ins += 1;
                // Any game below a Left option is a gift horse too, so H itself may stand in
                // for the option. That finds a position that is a simple number with no option
                // valued, and for any other shows which options are worth valuing first.
                chosen.add(player, value);
            } else if !has_stops && prover.is_costly(unchosen[side][cleared[side]]) {
                has_stops = true;
                choose_stops(prover, &mut chosen, &mut unchosen, worker);
                cleared = [0, 0];
            } else {
                let option = unchosen[side].remove(cleared[side]);
                chosen.add(player, prover.value(option, worker));
            }
            value = chosen.value();
            cleared[if chosen.is_mirrored { side } else { 1 - side }] = 0;
        } else {
            cleared[side] = unchosen[side].len();
        }
        player = opponent;
    }
    value
}

/// Chooses each player's best number, and puts the option that reaches it first.
fn choose_stops<P: Prover>(
    prover: &mut P,
    chosen: &mut Chosen,
    unchosen: &mut [Vec<&P::Option>; 2],
    worker: &mut Worker,
) {
    for (player, options) in Player::BOTH.into_iter().zip(unchosen) {
        // Each stand-in is better for its player than the one before.
        let known = chosen.values[player as usize].last().copied();
        let best = known.and_then(|known| best_number(prover, options, player, known, worker));
        if let Some((number, index)) = best {
            options[..=index].rotate_right(1);
            chosen.add(player, number);
        }
    }
}

impl<O> Options<O> {
    /// The options that must be looked at.
    fn of(&self, player: Player) -> &[O] {
        match (self, player) {
            (Options::Both(both), _) => &both[player as usize],
            (Options::Mirrored(left), Player::Left) => left,
            (Options::Mirrored(_), Player::Right) => &[],
        }
    }
}

/// The values of the options chosen so far. The whole list is kept: extending H's own
/// simplified options would lose an option that was reversible only for the time being.
struct Chosen {
    values: [Vec<Value>; 2],
    is_mirrored: bool,
}

impl Chosen {
    fn new<O>(options: &Options<O>) -> Chosen {
        Chosen {
            values: Default::default(),
            is_mirrored: matches!(options, Options::Mirrored(_)),
        }
    }

    fn add(&mut self, player: Player, value: Value) {
        self.values[player as usize].push(value);
        if self.is_mirrored {
            self.values[player.opponent() as usize].push(-value);
        }
    }

    fn value(&self) -> Value {
        Value::from_options(&self.values[0], &self.values[1])
    }
}

/// Whether `first` wins `a + b` moving first, by a comparison, which is cheaper than the sum.
pub(crate) fn beats(a: Value, b: Value, first: Player) -> bool {
    match first {
        Player::Left => !a.le(&-b),
        Player::Right => !a.ge(&-b),
    }
}
