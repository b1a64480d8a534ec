//! Every region that the general search has met, numbered, with its options.

use std::ops::Neg;
use std::sync::OnceLock;

use hashbrown::HashMap;
use nimbra_core::{Budget, Player, Stop, Value};
use parking_lot::Mutex;
use smallvec::SmallVec;

use crate::Position;

/// A region's number, times two, plus one if the players have exchanged roles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Id(u32);

impl Id {
    pub(super) fn is_negated(self) -> bool {
        self.0 & 1 == 1
    }

    /// Never zero.
    pub(super) fn bits(self) -> u64 {
        u64::from(self.0) + 1
    }
}

impl Neg for Id {
    type Output = Id;

    fn neg(self) -> Id {
        Id(self.0 ^ 1)
    }
}

/// A sum of regions, in order of number.
pub(super) type Sum = SmallVec<[Id; 4]>;

pub(super) struct Region {
    /// With no sign.
    pub(super) position: Position,
    pub(super) size: usize,
    /// Whether the ruleset gave its value.
    pub(super) is_known: bool,
    pub(super) value: OnceLock<Value>,
    /// How many moves Left has, less how many Right has.
    mobility: OnceLock<i64>,
    options: [OnceLock<Box<[Sum]>>; 2],
}

/// Regions are never forgotten, so a number stays good for as long as the solver lives.
#[derive(Default)]
pub(super) struct Regions {
    list: boxcar::Vec<Region>,
    numbers: Mutex<HashMap<Position, u32>>,
}

impl Regions {
    pub(super) fn get(&self, id: Id) -> &Region {
        &self.list[id.0 as usize / 2]
    }

    /// The region as a position, with its sign.
    pub(super) fn position(&self, id: Id) -> Position {
        let position = self.get(id).position.clone();
        if id.is_negated() { -position } else { position }
    }

    /// The regions of `position`.
    pub(super) fn split(&self, position: &Position) -> Sum {
        let mut sum: Sum = position.regions().iter().map(|it| self.id(it)).collect();
        sum.sort_unstable();
        sum
    }

    fn id(&self, region: &Position) -> Id {
        Budget::poll();
        let key = region.key();
        let position = key.unsigned();
        let known = self.numbers.lock().get(&position).copied();
        let number = known.unwrap_or_else(|| {
            let value = position.known_value();
            let region = Region {
                is_known: value.is_some(),
                size: position.size(),
                position: position.clone(),
                value: value.map_or_else(OnceLock::new, OnceLock::from),
                mobility: OnceLock::new(),
                options: Default::default(),
            };
            if self.list.count() >= 1 << 30 {
                Budget::give_up(Stop::Memory);
            }
            let mut numbers = self.numbers.lock();
            *(numbers.entry(position)).or_insert_with(|| self.list.push(region) as u32)
        });
        Id(2 * number + u32::from(key.is_negated()))
    }

    /// What `player` can leave of the region, with no two options alike.
    pub(super) fn options(&self, id: Id, player: Player) -> impl Iterator<Item = Sum> {
        let region = self.get(id);
        let role = match (region.position.is_impartial(), id.is_negated()) {
            (true, _) => Player::Left,
            (false, true) => player.opponent(),
            (false, false) => player,
        };
        let options = cached(&region.options[role as usize], || {
            let mut seen = std::collections::BTreeSet::new();
            let options = region.position.moves(role).into_iter();
            let sums = options.map(|option| self.split(&option));
            sums.filter(|sum| seen.insert(sum.clone())).collect()
        });
        options.iter().map(move |sum| match id.is_negated() {
            true => sum.iter().map(|&id| self.negative(id)).collect(),
            false => sum.clone(),
        })
    }

    /// An impartial region is its own negative, and never has a sign.
    pub(super) fn negative(&self, id: Id) -> Id {
        match self.get(id).position.is_impartial() {
            true => id,
            false => -id,
        }
    }

    /// How many moves Left has in the region, less how many Right has.
    pub(super) fn mobility(&self, id: Id) -> i64 {
        let Region {
            position, mobility, ..
        } = self.get(id);
        let moves = |player| position.moves(player).len() as i64;
        let mobility = *cached(mobility, || match position.is_impartial() {
            true => 0,
            false => moves(Player::Left) - moves(Player::Right),
        });
        if id.is_negated() { -mobility } else { mobility }
    }
}

/// Unlike `get_or_init`, this never waits for another thread, so it always obeys the budget.
pub(super) fn cached<T>(cell: &OnceLock<T>, make: impl FnOnce() -> T) -> &T {
    cell.get().unwrap_or_else(|| {
        let made = make();
        cell.get_or_init(|| made)
    })
}
