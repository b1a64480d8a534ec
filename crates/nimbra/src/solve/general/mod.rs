//! The search for any ruleset and any size of board. It knows only what [`Ruleset`] tells it.
//!
//! [`Ruleset`]: crate::Ruleset

mod regions;

use nimbra_core::{Player, Value, descend, raw};

use self::regions::{Id, Regions, Sum, cached};
use super::Settings;
use super::crew::Worker;
use super::journal::Fact;
use super::proof::{Options, Prover, value_by_all_options, value_by_proof};
use super::table::{Key, Table, View};
use crate::{Game, Position, Term};

/// Regions up to this [size](crate::Ruleset::size) are valued from all their options, and
/// replaced by their values as they break off.
const SMALL: usize = 6;
/// The words of a key, which hold two regions each but for the last, which holds the mover.
const KEY_WORDS: usize = 4;
const MOST_REGIONS: usize = 2 * KEY_WORDS - 1;

/// Winners and values of positions of any rulesets, and what has been proved about them.
pub(super) struct GeneralSearch {
    pruning: bool,
    regions: Regions,
    table: Table<KEY_WORDS>,
}

impl GeneralSearch {
    pub(super) fn new(settings: &Settings) -> GeneralSearch {
        GeneralSearch {
            pruning: settings.pruning,
            regions: Regions::default(),
            table: Table::new(settings.table_bytes),
        }
    }

    pub(super) fn value(&self, position: &Position, worker: &mut Worker) -> Value {
        self.search().value(&self.regions.split(position), worker)
    }

    /// Whether `first` wins the sum of `positions` and `value`, moving first.
    pub(super) fn wins(
        &self,
        positions: &[Position],
        value: Value,
        first: Player,
        worker: &mut Worker,
    ) -> bool {
        let sum = positions
            .iter()
            .flat_map(|it| self.regions.split(it))
            .collect();
        self.search().wins(&sum, value, first, worker)
    }

    /// Takes as proved a fact about some positions plus a value, unless it is about misère play.
    pub(super) fn learn(&self, fact: &Fact) {
        let (mut sum, mut total) = (Sum::new(), Value::ZERO);
        for term in fact.game.terms() {
            match term {
                Term::Position(position) => sum.extend(self.regions.split(position)),
                Term::Value(value) => total += *value,
            }
        }
        if !fact.misere && sum.len() <= MOST_REGIONS {
            sum.sort_unstable();
            let key = Node { sum, value: total }.key(fact.first);
            (self.table.view()).put(&key, key.hash(), fact.nodes, fact.wins.into());
        }
    }

    fn search(&self) -> Search<'_> {
        Search {
            pruning: self.pruning,
            regions: &self.regions,
            table: self.table.view(),
        }
    }
}

/// A position of the search: the large regions, and the value of everything else.
#[derive(Clone)]
struct Node {
    sum: Sum,
    value: Value,
}

impl Node {
    fn key(&self, mover: Player) -> Key<KEY_WORDS> {
        let mut board = [0; KEY_WORDS];
        for (index, id) in self.sum.iter().enumerate() {
            board[index / 2] |= id.bits() << (index % 2 * 32);
        }
        board[KEY_WORDS - 1] |= (mover as u64) << 32;
        Key {
            board,
            tag: raw::bits(self.value),
        }
    }
}

struct Search<'a> {
    pruning: bool,
    regions: &'a Regions,
    table: View<'a, KEY_WORDS>,
}

impl Prover for Search<'_> {
    type Option = Sum;

    fn wins(&mut self, sum: &Sum, value: Value, first: Player, worker: &mut Worker) -> bool {
        let node = self.node(sum.clone(), value, worker);
        self.visit(&node, first, worker)
    }

    fn value(&mut self, sum: &Sum, worker: &mut Worker) -> Value {
        sum.iter().map(|&id| self.region_value(id, worker)).sum()
    }
}

impl Search<'_> {
    fn region_value(&mut self, id: Id, worker: &mut Worker) -> Value {
        if id.is_negated() {
            return -self.region_value(-id, worker);
        }
        worker.count(1);
        let regions = self.regions;
        let region = regions.get(id);
        *cached(&region.value, || {
            let is_small = region.size <= SMALL || !self.pruning;
            let options = |player| {
                let mut options: Vec<Sum> = regions.options(id, player).collect();
                if !is_small {
                    options.sort_by_cached_key(|sum| self.rank(sum, Value::ZERO, player));
                }
                options
            };
            let options = match region.position.is_impartial() {
                true => Options::Mirrored(options(Player::Left)),
                false => Options::Both(Player::BOTH.map(options)),
            };
            descend(|| match is_small {
                true => value_by_all_options(self, &options, worker),
                false => value_by_proof(self, &options, worker),
            })
        })
    }

    /// `sum + value`, less any region beside its negative, and with the small regions moved
    /// into the value, as well as any for which a key has no room.
    fn node(&mut self, mut sum: Sum, mut value: Value, worker: &mut Worker) -> Node {
        sum.sort_unstable_by_key(|&id| (std::cmp::Reverse(self.regions.get(id).size), id));
        let mut large = Sum::new();
        for id in sum {
            let (region, negative) = (self.regions.get(id), self.regions.negative(id));
            let is_easy = region.size <= SMALL || region.is_known;
            if self.pruning && large.last() == Some(&negative) {
                large.pop();
            } else if is_easy || large.len() == MOST_REGIONS {
                value += self.region_value(id, worker);
            } else {
                large.push(id);
            }
        }
        large.sort_unstable();
        Node { sum: large, value }
    }

    /// Whether `mover` wins, if that takes no search.
    fn known(&self, node: &Node, mover: Player) -> Option<bool> {
        let region_value = |&id: &Id| {
            let value = *self.regions.get(id).value.get()?;
            Some(if id.is_negated() { -value } else { value })
        };
        let total = match &node.sum[..] {
            [] => Some(Value::ZERO),
            [id] => region_value(id),
            _ => None,
        };
        if let Some(total) = total {
            return Some(match mover {
                Player::Left => !total.le(&-node.value),
                Player::Right => !total.ge(&-node.value),
            });
        }
        let key = node.key(mover);
        self.table.get(&key, key.hash()).map(|wins| wins == 1)
    }

    fn visit(&mut self, node: &Node, mover: Player, worker: &mut Worker) -> bool {
        let key = node.key(mover);
        loop {
            worker.count(1);
            if let Some(wins) = self.known(node, mover) {
                return wins;
            }
            let search = |worker: &mut Worker| {
                let start = worker.nodes();
                let wins = descend(|| self.any_option_wins(node, mover, worker));
                let nodes = worker.nodes() - start;
                self.table.put(&key, key.hash(), nodes, wins.into());
                worker.record(nodes, || self.fact(node, mover, wins, nodes));
                wins
            };
            if let Some(wins) = worker.attempt(key.hash(), search) {
                return wins;
            }
        }
    }

    fn any_option_wins(&mut self, node: &Node, mover: Player, worker: &mut Worker) -> bool {
        let (regions, opponent) = (self.regions, mover.opponent());
        let on_boards = (0..node.sum.len()).flat_map(|index| {
            regions.options(node.sum[index], mover).map(move |mut sum| {
                sum.extend_from_slice(&node.sum[..index]);
                sum.extend_from_slice(&node.sum[index + 1..]);
                (sum, node.value)
            })
        });
        let in_value = (node.value.options(mover)).map(|value| (node.sum.clone(), value));
        let mut open = Vec::new();
        for (sum, value) in on_boards.chain(in_value) {
            worker.count(1);
            let option = self.node(sum, value, worker);
            match self.known(&option, opponent) {
                Some(false) => return true,
                Some(true) => {}
                None => open.push(option),
            }
        }
        open.sort_by_cached_key(|option| self.rank(&option.sum, option.value, mover));
        let (mut index, end) = (0, open.len());
        while let Some(option) = open.get(index) {
            if (1..end).contains(&index) && worker.is_busy(option.key(opponent).hash()) {
                open.push(option.clone());
            } else if !self.visit(option, opponent, worker) {
                return true;
            }
            index += 1;
        }
        false
    }

    /// Low for the options to try first: those that leave `mover` many moves more than her
    /// opponent, and among equals those whose largest region is smallest.
    fn rank(&self, sum: &Sum, value: Value, mover: Player) -> (i64, usize) {
        let mobility: i64 = sum.iter().map(|&id| self.regions.mobility(id)).sum();
        let stops = raw::stops(value).map_or(0, |(left, right)| i64::from(left) + i64::from(right));
        let for_left = (mobility << 16) + stops;
        let largest = sum.iter().map(|&id| self.regions.get(id).size).max();
        let rank = if mover == Player::Left {
            -for_left
        } else {
            for_left
        };
        (rank, largest.unwrap_or(0))
    }

    #[cold]
    fn fact(&self, node: &Node, mover: Player, wins: bool, nodes: u64) -> Fact {
        let positions = node
            .sum
            .iter()
            .map(|&id| Term::Position(self.regions.position(id)));
        Fact {
            game: Game::from_iter(positions.chain([Term::Value(node.value)])),
            misere: false,
            first: mover,
            wins,
            nodes,
        }
    }
}
