//! How boards compare with the values that they were last searched beside.
//!
//! A valuation meets the same board beside many values, and games are partially ordered, so one
//! proof serves others. For a board G and values V and W, with Left to move in G + V:
//!
//! | known | if | then |
//! |---|---|---|
//! | Right loses G + W moving first, so G ≥ −W | V is not ≤ W | Left wins |
//! | Left loses G + W moving first, so G ≤ −W | V ≤ W | Left loses |
//! | Left wins G + W moving first | V ≥ W | Left wins |
//!
//! A board whose value is known has the first two with the same W, which settles every V. Only
//! the latest result of each kind is kept: keeping eight saves 2% more nodes.

use std::collections::VecDeque;
use std::num::NonZeroU8;

use nimbra_core::{Player, Value};
use parking_lot::Mutex;

use super::cache::Cache;
use crate::search::table::Key;

/// How many results a [`Bulletin`] holds. A thread that falls further behind misses some.
const MAX_POSTED: usize = 256;

/// A board, the value beside it, the mover, and whether she wins.
type Finding<const N: usize> = ([u64; N], Value, Player, bool);

/// What is known of one board.
#[derive(Clone, Copy)]
struct Entry {
    /// A value beside which the mover loses or wins, by [`kind`].
    values: [Value; 4],
    /// A bit for each of `values` that has been proved.
    proved: NonZeroU8,
}

#[inline(always)]
fn kind(mover: Player, wins: bool) -> usize {
    2 * mover as usize + usize::from(wins)
}

impl Entry {
    #[inline(always)]
    fn get(&self, mover: Player, wins: bool) -> Option<Value> {
        let kind = kind(mover, wins);
        (self.proved.get() >> kind & 1 == 1).then_some(self.values[kind])
    }
}

/// One thread's cache for the boards of one grid, by their [keys](super::shape::key). One that is
/// sixteen times larger saves 2% more nodes on 4x10.
#[derive(Default)]
pub(super) struct Relations<const N: usize>(Cache<[u64; N], Entry, { 1 << 18 }>);

#[inline(always)]
fn hash<const N: usize>(board: [u64; N]) -> u64 {
    Key { board, tag: 0 }.hash()
}

impl<const N: usize> Relations<N> {
    #[inline(always)]
    pub(super) fn prefetch(&self, board: [u64; N]) {
        self.0.prefetch(hash(board));
    }

    /// Whether `mover` wins `board + value` moving first, if earlier results show it.
    #[inline(always)]
    pub(super) fn wins(&self, board: [u64; N], value: Value, mover: Player) -> Option<bool> {
        infer(&self.0.get(&board, hash(board))?, value, mover)
    }

    /// Notes whether `mover` wins `board + value` moving first.
    pub(super) fn store(&mut self, board: [u64; N], value: Value, mover: Player, wins: bool) {
        let (hash, kind) = (hash(board), kind(mover, wins));
        let proved = NonZeroU8::new(1 << kind).expect("there are four kinds");
        let values = [value; 4];
        let mut entry = (self.0.get(&board, hash)).unwrap_or(Entry { values, proved });
        entry.values[kind] = value;
        entry.proved |= proved;
        self.0.put(board, hash, entry);
    }

    /// Each result that it holds, as [`Relations::store`] takes it.
    pub(super) fn results(&self) -> impl Iterator<Item = Finding<N>> {
        let all = itertools::iproduct!(self.0.iter(), Player::BOTH, [false, true]);
        all.filter_map(|((board, it), mover, wins)| {
            Some((*board, it.get(mover, wins)?, mover, wins))
        })
    }
}

/// The latest costly results of all threads, each with the stride of its grid, and how many have
/// ever been posted. One cache for all threads would need a lock at every look-up.
#[derive(Default)]
pub(super) struct Bulletin<const N: usize>(Mutex<(VecDeque<(u32, Finding<N>)>, u64)>);

impl<const N: usize> Bulletin<N> {
    /// Posts a result, and stores in `relations` those of the same `stride` that came after the
    /// first `read`. Returns how many have now been read.
    pub(super) fn exchange(
        &self,
        (stride, finding): (u32, Finding<N>),
        read: u64,
        relations: &mut Relations<N>,
    ) -> u64 {
        let (latest, posted) = &mut *self.0.lock();
        let unread = latest.iter().take((*posted - read) as usize).rev();
        for &(_, (board, value, mover, wins)) in unread.filter(|it| it.0 == stride) {
            relations.store(board, value, mover, wins);
        }
        latest.truncate(MAX_POSTED - 1);
        latest.push_front((stride, finding));
        *posted += 1;
        *posted
    }
}

#[inline(never)]
fn infer(entry: &Entry, value: Value, mover: Player) -> Option<bool> {
    let is_no_better = |a: Value, b: Value| match mover {
        Player::Left => a <= b,
        Player::Right => a >= b,
    };
    let (lost, theirs) = (entry.get(mover, false), entry.get(mover.opponent(), false));
    if lost.is_some_and(|lost| is_no_better(value, lost)) {
        return Some(false);
    }
    let wins = theirs.is_some_and(|it| lost == theirs || !is_no_better(value, it))
        || (entry.get(mover, true)).is_some_and(|won| is_no_better(won, value));
    wins.then_some(true)
}
