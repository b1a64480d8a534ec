//! Each thread's memory of recent sums and comparisons.

use std::cell::RefCell;

use hashbrown::HashTable;

use super::Value;
use super::form::Form;
use crate::Budget;

/// A cache forgets everything when it has this many entries.
const MAX_ENTRIES: usize = 7 << 20;
/// A cache of fewer entries grows without asking the budget.
const SMALL: usize = 1 << 14;

thread_local! {
    static CACHES: RefCell<Caches> = const { RefCell::new(Caches::new()) };
}

/// The caches of one thread. Sums, comparisons and simplification are its methods, so that a
/// whole recursion looks them up once.
pub(super) struct Caches {
    pub(super) sums: Cache<(Form, Form), Value>,
    /// Whether a form is at most a value.
    pub(super) orders: Cache<(Form, Value), bool>,
    /// Whether a value is at most, or at least, the game that is being simplified.
    pub(super) draft_orders: Cache<(Form, Value), bool>,
}

impl Caches {
    const fn new() -> Caches {
        Caches {
            sums: Cache::new(),
            orders: Cache::new(),
            draft_orders: Cache::new(),
        }
    }

    /// Lends this thread's caches. `work` must not call this again.
    #[inline]
    pub(super) fn with<T>(work: impl FnOnce(&mut Caches) -> T) -> T {
        CACHES.with_borrow_mut(work)
    }
}

/// Spreads every bit of `word` over the result.
#[inline]
pub(super) fn mix(word: u64) -> u64 {
    let product = u128::from(word ^ 0x243f_6a88_85a3_08d3) * 0x9e37_79b9_7f4a_7c15;
    (product >> 64) as u64 ^ product as u64
}

pub(super) trait Key: Copy + Eq {
    fn hash(self) -> u64;
}

impl Key for (Form, Form) {
    #[inline]
    fn hash(self) -> u64 {
        mix(u64::from(self.0.0) << 32 | u64::from(self.1.0))
    }
}

impl Key for (Form, Value) {
    #[inline]
    fn hash(self) -> u64 {
        mix(u64::from(self.0.0).wrapping_mul(0xd6e8_feb8_6659_fd93) ^ self.1.0)
    }
}

/// A map with whole keys that grows while memory allows, and otherwise starts afresh.
pub(super) struct Cache<K, V>(HashTable<(K, V)>);

impl<K: Key, V: Copy> Cache<K, V> {
    const fn new() -> Cache<K, V> {
        Cache(HashTable::new())
    }

    #[inline]
    pub(super) fn get(&self, key: K) -> Option<V> {
        let entry = self.0.find(key.hash(), |entry| entry.0 == key);
        entry.map(|entry| entry.1)
    }

    /// Records an answer for a key that is absent.
    #[inline]
    pub(super) fn insert(&mut self, key: K, answer: V) {
        if self.0.len() == self.0.capacity() && !self.may_grow() {
            self.0.clear();
        }
        (self.0).insert_unique(key.hash(), (key, answer), |entry| entry.0.hash());
    }

    /// Forgets everything, in time proportional to what was known.
    #[inline]
    pub(super) fn clear(&mut self) {
        if self.0.capacity() > 16 * self.0.len().max(16) {
            *self = Cache::new();
        }
        self.0.clear();
    }

    /// A doubled cache may take a quarter of the memory that is left.
    #[cold]
    fn may_grow(&self) -> bool {
        let needed = 8 * self.0.allocation_size() as u64;
        let affordable = || Budget::spare_memory().is_none_or(|spare| spare >= needed);
        self.0.len() < SMALL || (self.0.len() < MAX_ENTRIES && affordable())
    }
}
