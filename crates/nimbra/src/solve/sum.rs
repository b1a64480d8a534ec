//! A game taken apart into regions and values, and the adding of many values.

use hashbrown::HashMap;
use nimbra_core::{Budget, Dyadic, Player, Value};

use crate::{Game, Position, Term};

/// A game as its regions and its plain values.
#[derive(Clone, Default)]
pub(super) struct Sum {
    /// Keys, smallest first. No region stands beside its negative.
    pub(super) regions: Vec<Position>,
    pub(super) values: Vec<Value>,
}

impl Sum {
    pub(super) fn of(game: &Game) -> Sum {
        let mut sum = Sum::default();
        for term in game.terms() {
            sum.push(term);
        }
        sum.tidied()
    }

    /// This sum after a move from `from`, one of its regions or values, to `to`.
    pub(super) fn after(&self, from: &Term, to: &Term) -> Sum {
        let mut sum = self.clone();
        match from {
            // Adding the negative also serves for a region that had been cancelled.
            Term::Position(region) => sum.regions.push((-region.clone()).key()),
            Term::Value(value) => {
                let index = sum.values.iter().position(|it| it == value);
                sum.values
                    .remove(index.expect("the move is in one of the values"));
            }
        }
        sum.push(to);
        sum.tidied()
    }

    fn push(&mut self, term: &Term) {
        match term {
            Term::Position(position) => {
                for region in position.regions() {
                    Budget::poll();
                    self.regions.push(region.key());
                }
            }
            Term::Value(value) => self.values.push(*value),
        }
    }

    /// G - G = 0: the second player copies each move in the other.
    fn tidied(mut self) -> Sum {
        let mut counts = HashMap::<Position, i64>::new();
        for region in &self.regions {
            *counts.entry(region.unsigned()).or_default() +=
                if region.is_negated() { -1 } else { 1 };
        }
        let mut regions = Vec::new();
        for region in self.regions.iter().map(Position::unsigned) {
            let count = counts.remove(&region).unwrap_or(0);
            let (region, count) = match region.is_impartial() {
                true => (region, count % 2),
                false if count < 0 => (-region, -count),
                false => (region, count),
            };
            regions.extend(std::iter::repeat_n(region, count as usize));
        }
        regions.sort_by_cached_key(Position::size);
        self.regions = regions;
        self
    }
}

/// The sum of `values`. Equal values meet first, since a few copies of a hot game often add
/// up to a number; then the sums go from cold to hot, which keeps the partial sums small.
pub(super) fn total(mut values: Vec<Value>) -> Value {
    if values.len() <= 2 {
        return values.into_iter().sum();
    }
    let mut number = Value::ZERO;
    let mut multiples = HashMap::<Value, Value>::new();
    for value in &mut values {
        Budget::poll();
        let mean = Value::from(value.mean());
        number += mean;
        *value -= mean;
        let form = if multiples.contains_key(&-*value) {
            -*value
        } else {
            *value
        };
        *multiples.entry(form).or_default() += *value;
    }
    let mut values: Vec<Value> = values
        .iter()
        .filter_map(|it| multiples.remove(it))
        .collect();
    values.sort_by_cached_key(|value| value.temperature());
    values.into_iter().sum::<Value>() + number
}

/// Whether `first` wins the sum of `values`, moving first. The stops of a sum lie within its
/// hottest term's temperature of its mean, which often saves adding a long list of hot games.
pub(super) fn wins(values: Vec<Value>, first: Player, by_means: bool) -> bool {
    let for_first = |value: &Value| match first {
        Player::Left => value.mean(),
        Player::Right => -value.mean(),
    };
    let mean = (values.iter().map(for_first)).fold(Dyadic::from(0), |sum, mean| sum + mean);
    let hottest = values.iter().map(|value| value.temperature()).max();
    let hottest = hottest.unwrap_or_default().max(Dyadic::from(0));
    if by_means && mean > Dyadic::from(0) {
        true
    } else if by_means && (mean + hottest).is_negative() {
        false
    } else {
        total(values).wins_moving_first(first)
    }
}
