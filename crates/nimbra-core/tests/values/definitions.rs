//! The fast operations against literal recursion.

use std::collections::HashSet;

use nimbra_core::{Dyadic, Outcome, Player, Value, raw};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::literal::Literals;
use crate::{cases, games, v};

/// The stop of `player` under a tax of `t`, by the definition of the walls: the scaffold, unless
/// the scaffolds met at some multiple of `step` up to `t`.
fn taxed_stop(game: Value, player: Player, t: &Dyadic, step: &Dyadic) -> Dyadic {
    if let Some(number) = game.as_number() {
        return number;
    }
    let scaffolds = |t: &Dyadic| {
        let stops = |p: Player| {
            game.options(p)
                .map(move |x| taxed_stop(x, p.opponent(), t, step))
        };
        [
            stops(Player::Left).max().unwrap() - t,
            stops(Player::Right).min().unwrap() + t,
        ]
    };
    let open = scaffolds(t);
    if open[0] >= open[1] {
        return open[player as usize].clone();
    }
    let (mut low, mut high) = (Dyadic::ZERO, Dyadic::from(8));
    while &high - &low > *step {
        let middle = (&low + &high).half();
        let [left, right] = scaffolds(&middle);
        *(if left >= right { &mut low } else { &mut high }) = middle;
    }
    scaffolds(&low)[0].clone()
}

proptest! {
    #![proptest_config(cases(1500))]

    #[test]
    fn braces_simplify_to_an_equal_canonical_form(left in vec(games(2), 0..4), right in vec(games(2), 0..4)) {
        let mut slow = Literals::default();
        let sides = [&left, &right].map(|side| side.iter().map(|&x| slow.tree(x)).collect());
        let written = slow.form(sides);
        let value = Value::from_options(&left, &right);
        let simplified = slow.tree(value);
        prop_assert!(slow.equal(written, simplified));
        prop_assert!(slow.is_canonical(simplified));
        prop_assert_eq!(value.birthday(), slow.height(simplified).into());
    }

    #[test]
    fn sums_and_comparisons_follow_their_definitions(a in games(2), b in games(2)) {
        let mut slow = Literals::default();
        let [x, y, sum, zero] = [a, b, a + b, Value::ZERO].map(|value| slow.tree(value));
        let written = slow.add(x, y);
        prop_assert!(slow.equal(written, sum));
        prop_assert!(slow.is_canonical(sum));
        prop_assert_eq!((a <= b, a >= b, a == b), (slow.le(x, y), slow.le(y, x), x == y));
        let outcome = Outcome::from_first_moves(!slow.le(written, zero), !slow.le(zero, written));
        prop_assert_eq!((a + b).outcome(), outcome);
    }

    #[test]
    fn walls_are_the_stops_of_the_cooled_game(a in games(3), b in games(1), sixteenths in 0..48) {
        let (game, t) = (a + b, Dyadic::new(sixteenths, 4));
        let (graph, cooled) = (game.thermograph(), game.cool(t.clone()).unwrap());
        prop_assert_eq!(graph.stop(Player::Left, &t), cooled.left_stop());
        prop_assert_eq!(graph.stop(Player::Right, &t), cooled.right_stop());
        let frozen = game.freeze();
        prop_assert!(frozen.is_numberish() && frozen.is_number() == game.is_number());
        prop_assert_eq!(frozen.left_stop(), game.mean());
    }

    #[test]
    fn the_raw_summary_is_the_public_one(game in games(2)) {
        let summary = raw::summary(game).unwrap();
        let number = |units| raw::from_fixed(units).as_number().unwrap();
        prop_assert_eq!(number(summary.left_stop), game.left_stop());
        prop_assert_eq!(number(summary.right_stop), game.right_stop());
        prop_assert_eq!([number(summary.mean_floor), number(summary.mean_ceil)], [game.mean(), game.mean()]);
        prop_assert_eq!(number(summary.temperature_ceil), game.temperature().max(Dyadic::ZERO));
        let (offset, form) = raw::split(game).unwrap();
        prop_assert_eq!(form + raw::from_fixed(offset), game);
    }
}

proptest! {
    #![proptest_config(cases(300))]

    #[test]
    fn thermographs_follow_their_definition(game in games(2), sixteenths in 0..64) {
        let (t, step) = (Dyadic::new(sixteenths, 4), Dyadic::new(1, 6));
        let graph = game.thermograph();
        for player in Player::BOTH {
            prop_assert_eq!(graph.stop(player, &t), taxed_stop(game, player, &t, &step));
        }
    }
}

#[test]
fn up_stars_are_canonical_and_are_recognised() {
    let mut slow = Literals::default();
    for (ups, nimber) in (-4..=4).flat_map(|ups| (0..5u32).map(move |nimber| (ups, nimber))) {
        let value = Value::up_star(ups, nimber) + v("-3/4");
        let [left, right] = Player::BOTH.map(|p| value.options(p).collect::<Vec<_>>());
        assert_eq!(Value::from_options(&left, &right), value);
        let tree = slow.tree(value);
        assert!(slow.is_canonical(tree));
        assert_eq!(value.birthday(), slow.height(tree).into());
    }
}

fn born_next(games: &[Value]) -> Vec<Value> {
    let mut antichains = vec![Vec::new()];
    for game in games {
        let confused = |set: &&Vec<Value>| set.iter().all(|x| x.partial_cmp(game).is_none());
        let larger = antichains.iter().filter(confused);
        antichains.extend(
            larger
                .map(|set| [&set[..], &[*game]].concat())
                .collect::<Vec<_>>(),
        );
    }
    let pairs = antichains
        .iter()
        .flat_map(|left| antichains.iter().map(move |right| (left, right)));
    let born: HashSet<_> = pairs
        .map(|(left, right)| Value::from_options(left, right))
        .collect();
    born.into_iter().collect()
}

#[test]
fn there_are_4_22_and_1474_games_born_by_days_1_2_and_3() {
    let mut games = vec![Value::ZERO];
    for (day, count) in [(1, 4), (2, 22), (3, 1474)] {
        games = born_next(&games);
        assert_eq!(games.len(), count);
        assert!(games.iter().all(|game| game.birthday() <= day.into()));
    }
}
