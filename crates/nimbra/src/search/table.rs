//! The transposition table: shared by threads, growing on demand, and never wrong.
//!
//! An entry is a header word and the whole key. The header holds 32 bits of data, the logarithm of
//! the work that they cost, and a version that is odd while the entry is being written: a sequence
//! lock, so a reader sees a whole entry or none. A key lives in one of [`WINDOW`] neighbouring
//! entries, and if they are all full, a new key evicts the cheapest.

use std::sync::Arc;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, fence};

use nimbra_core::Budget;
use parking_lot::Mutex;

use super::image::Rows;
use super::memory::TableMemory;
use super::pages::{Pages, prefetch};

const WINDOW: usize = 4;
/// Threads report their new entries in batches, so that they seldom contend for the counter.
const BATCH: usize = 256;
/// About how much of a table the processor's caches hold.
const CACHED_BYTES: usize = 8 << 20;

/// The most words of [news](Growing::take_news) that wait to be taken.
const MAX_NEWS: usize = 1 << 22;

const COST_SHIFT: u32 = 32;
const COST_MASK: u64 = 63;
/// The lowest bit of the version, which has the header's top 26 bits.
const WRITING: u64 = 1 << 38;

/// A position: `N` words of board, and a word for whatever else the search needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Key<const N: usize> {
    pub(crate) board: [u64; N],
    pub(crate) tag: u64,
}

impl<const N: usize> Key<N> {
    /// Where to look. It is the same in every run, so node counts repeat.
    #[inline]
    pub(crate) fn hash(&self) -> u64 {
        let mix = |hash: u64, word: u64| {
            let product = u128::from(hash ^ word) * 0x9e37_79b9_7f4a_7c15;
            product as u64 ^ (product >> 64) as u64
        };
        let start = mix(0x243f_6a88_85a3_08d3, self.tag);
        self.board.into_iter().fold(start, mix)
    }
}

/// A map from keys to 32 bits that may forget. Each thread uses it through a [`View`].
pub(crate) type Table<const N: usize> = Growing<Entries<N>>;
/// One thread's access to a [`Table`].
pub(crate) type View<'a, const N: usize> = Access<'a, Entries<N>>;

/// A way to lay out entries in memory of a fixed size.
pub(crate) trait Store {
    fn new(pages: Pages) -> Self;
    fn pages(&self) -> &Pages;
    /// How many entries there is room for.
    fn capacity(&self) -> usize;
    /// Returns how many entries were new to `other`.
    fn copy_to(&self, other: &Self) -> usize;
}

/// A [`Store`] that moves to more memory as it fills.
pub(crate) struct Growing<S> {
    newest: Mutex<Option<Arc<Generation<S>>>>,
    /// Held by the thread that is copying the entries to a larger allocation.
    growing: Mutex<()>,
    memory: TableMemory,
    /// Entries that took fewer nodes do not make a large table grow.
    cheap: u64,
    /// The [rows](Rows) of the latest entries that took at least `news_from` nodes.
    news: Mutex<Vec<u64>>,
    news_from: AtomicU64,
}

struct Generation<S> {
    entries: S,
    filled: AtomicUsize,
    is_retired: AtomicBool,
}

impl<S> Generation<S> {
    fn new(entries: S, filled: usize) -> Arc<Self> {
        Arc::new(Generation {
            entries,
            filled: AtomicUsize::new(filled),
            is_retired: AtomicBool::new(false),
        })
    }
}

impl<S: Store> Growing<S> {
    pub(crate) fn new(memory: TableMemory) -> Self {
        Growing {
            newest: Mutex::new(None),
            growing: Mutex::new(()),
            memory,
            cheap: 0,
            news: Mutex::default(),
            news_from: u64::MAX.into(),
        }
    }

    /// Once it outgrows the processor's caches, entries that took fewer `nodes` evict each other
    /// and do not make it grow.
    pub(crate) fn frugal_below(self, nodes: u64) -> Self {
        Growing {
            cheap: nodes,
            ..self
        }
    }

    pub(crate) fn view(&self) -> Access<'_, S> {
        let mut newest = self.newest.lock();
        let first = || Generation::new(S::new(self.memory.first_pages()), 0);
        Access {
            table: self,
            current: Arc::clone(newest.get_or_insert_with(first)),
            unreported: 0,
        }
    }

    /// The size of its memory, which is 0 until it is used.
    pub(super) fn bytes(&self) -> usize {
        (self.newest.lock().as_ref()).map_or(0, |it| it.entries.pages().bytes())
    }

    /// The rows that have been noted since the last call. From now on, an entry is noted if it took
    /// `min_nodes`, so that the workers of a cluster can share it.
    pub(super) fn take_news(&self, min_nodes: u64) -> Vec<u64> {
        self.news_from.store(min_nodes, Relaxed);
        std::mem::take(&mut self.news.lock())
    }

    /// Grows to at least `bytes`, or as far as it may.
    pub(super) fn grow_to(&self, bytes: usize) {
        loop {
            let old = self.view().current.clone();
            if old.entries.pages().bytes() < bytes {
                self.grow(&old);
            }
            if !old.is_retired.load(Relaxed) {
                return;
            }
        }
    }

    /// Other threads go on meanwhile, and the little that they add to `old` is forgotten.
    #[cold]
    fn grow(&self, old: &Generation<S>) {
        let Some(_growing) = self.growing.try_lock() else {
            return;
        };
        if old.is_retired.load(Relaxed) {
            return;
        }
        let Some(pages) = self.memory.larger_pages(old.entries.pages().bytes()) else {
            // Look again later: a budget with more room may be in force by then.
            old.filled.store(0, Relaxed);
            return;
        };
        let new = S::new(pages);
        let filled = old.entries.copy_to(&new);
        *self.newest.lock() = Some(Generation::new(new, filled));
        old.is_retired.store(true, Release);
    }
}

/// One thread's access to a [`Growing`] store.
pub(crate) struct Access<'a, S> {
    table: &'a Growing<S>,
    current: Arc<Generation<S>>,
    unreported: usize,
}

impl<S: Store> Access<'_, S> {
    #[inline(always)]
    pub(crate) fn entries(&self) -> &S {
        &self.current.entries
    }

    /// Calls `write`, which returns whether it has added an entry.
    #[inline(always)]
    pub(crate) fn write(&mut self, write: impl FnOnce(&S) -> bool) {
        if self.current.is_retired.load(Acquire) {
            *self = self.table.view();
        }
        self.unreported += usize::from(write(self.entries()));
        if self.unreported == BATCH {
            self.flush();
        }
    }

    /// Has `write` add the row of an entry that took `nodes` to the [news](Growing::take_news), if
    /// it is wanted there.
    #[inline(always)]
    pub(crate) fn note(&self, nodes: u64, write: impl FnOnce(&mut Vec<u64>)) {
        if nodes >= self.table.news_from.load(Relaxed) {
            std::hint::cold_path();
            let mut news = self.table.news.lock();
            if news.len() < MAX_NEWS {
                write(&mut news);
            }
        }
    }

    /// Reports the new entries, and grows the table if it is half full. A view that stores only
    /// a few, as when a claim is learnt, must call this for the table ever to grow.
    pub(crate) fn flush(&mut self) {
        let new = std::mem::take(&mut self.unreported);
        if self.current.filled.fetch_add(new, Relaxed) > self.entries().capacity() / 2 {
            self.table.grow(&self.current);
        }
    }
}

impl<const N: usize> View<'_, N> {
    /// Starts loading the entries for `hash`, so that several misses overlap.
    #[inline]
    pub(crate) fn prefetch(&self, hash: u64) {
        let window = self.entries().window(hash);
        prefetch(&window[0]);
        prefetch(&window[2 * (N + 2) - 1]);
    }

    /// The data stored for `key`, whose [`Key::hash`] is `hash`.
    #[inline(always)]
    pub(crate) fn get(&self, key: &Key<N>, hash: u64) -> Option<u32> {
        for entry in self.entries().window(hash).chunks_exact(N + 2) {
            let (header, stored) = read::<N>(entry)?;
            if stored == *key {
                return Some(header as u32);
            }
        }
        None
    }

    /// Stores `data`, which took `nodes` to find, in place of any earlier data for `key`.
    #[inline]
    pub(crate) fn put(&mut self, key: &Key<N>, hash: u64, nodes: u64, data: u32) {
        let cost = u64::from(nodes.max(1).ilog2() + 1).min(COST_MASK);
        let counts = nodes >= self.table.cheap || self.entries().pages.bytes() < CACHED_BYTES;
        self.write(|entries| entries.put(key, hash, cost, data) && counts);
        let start = [cost << COST_SHIFT | u64::from(data), key.tag];
        self.note(nodes, |news| news.extend(start.iter().chain(&key.board)));
    }
}

impl<S> Drop for Access<'_, S> {
    fn drop(&mut self) {
        self.current.filled.fetch_add(self.unreported, Relaxed);
    }
}

/// The entries of a [`Table`].
pub(crate) struct Entries<const N: usize> {
    pages: Pages,
    /// How many entries a window may start at.
    starts: usize,
}

impl<const N: usize> Store for Entries<N> {
    fn new(pages: Pages) -> Entries<N> {
        let starts = pages.words().len() / (N + 2) - (WINDOW - 1);
        Entries { pages, starts }
    }

    fn pages(&self) -> &Pages {
        &self.pages
    }

    fn capacity(&self) -> usize {
        self.starts
    }

    fn copy_to(&self, new: &Self) -> usize {
        let mut filled = 0;
        for entry in self.pages.words().chunks_exact(N + 2) {
            Budget::poll();
            if let Some((header, key)) = read::<N>(entry) {
                filled += usize::from(new.put(&key, key.hash(), cost_of(header), header as u32));
            }
        }
        filled
    }
}

impl<const N: usize> Entries<N> {
    #[inline]
    fn window(&self, hash: u64) -> &[AtomicU64] {
        let start = ((u128::from(hash) * self.starts as u128) >> 64) as usize;
        &self.pages.words()[start * (N + 2)..][..WINDOW * (N + 2)]
    }

    /// Returns whether the key is new. A write that meets another thread's is dropped.
    #[inline]
    fn put(&self, key: &Key<N>, hash: u64, mut cost: u64, data: u32) -> bool {
        let window = self.window(hash);
        let (mut target, mut seen, mut is_new) = (window, u64::MAX, true);
        for entry in window.chunks_exact(N + 2) {
            let header = entry[0].load(Relaxed);
            if cost_of(header) != 0 && key_of::<N>(entry) == *key {
                (target, seen, is_new) = (entry, header, false);
                cost = cost.max(cost_of(header));
                break;
            }
            if cost_of(header) < cost_of(seen) {
                (target, seen) = (entry, header);
            }
        }
        let lock = || target[0].compare_exchange(seen, seen | WRITING, Acquire, Relaxed);
        if seen & WRITING != 0 || lock().is_err() {
            return false;
        }
        fence(Release);
        target[1].store(key.tag, Relaxed);
        for (word, &bits) in target[2..].iter().zip(&key.board) {
            word.store(bits, Relaxed);
        }
        let version = (seen & !(WRITING - 1)).wrapping_add(2 * WRITING);
        target[0].store(version | cost << COST_SHIFT | u64::from(data), Release);
        is_new
    }
}

/// A row is an entry without its version.
impl<const N: usize> Rows for Entries<N> {
    const WIDTH: usize = N + 2;

    fn each_row(&self, mut each: impl FnMut(&mut [u64])) {
        let mut row = vec![0; N + 2];
        for (header, key) in self.pages.words().chunks_exact(N + 2).filter_map(read::<N>) {
            row[0] = header % WRITING;
            key.fill_row(&mut row);
            each(&mut row);
        }
    }

    fn put_row(&self, row: &[u64]) -> bool {
        let key = Key::of_row(row);
        self.put(&key, key.hash(), cost_of(row[0]), row[0] as u32)
    }
}

impl<const N: usize> Key<N> {
    pub(super) fn of_row(row: &[u64]) -> Key<N> {
        let (board, tag) = (std::array::from_fn(|word| row[2 + word]), row[1]);
        Key { board, tag }
    }

    pub(super) fn fill_row(&self, row: &mut [u64]) {
        row[1] = self.tag;
        row[2..].copy_from_slice(&self.board);
    }
}

/// Zero only in an empty entry.
#[inline]
fn cost_of(header: u64) -> u64 {
    header >> COST_SHIFT & COST_MASK
}

#[inline]
fn key_of<const N: usize>(entry: &[AtomicU64]) -> Key<N> {
    Key {
        tag: entry[1].load(Relaxed),
        board: std::array::from_fn(|word| entry[2 + word].load(Relaxed)),
    }
}

/// The header and key of an entry, unless it is empty or being written.
#[inline]
fn read<const N: usize>(entry: &[AtomicU64]) -> Option<(u64, Key<N>)> {
    let header = entry[0].load(Acquire);
    if cost_of(header) == 0 || header & WRITING != 0 {
        return None;
    }
    let key = key_of(entry);
    fence(Acquire);
    (entry[0].load(Relaxed) == header).then_some((header, key))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn key(n: u32) -> Key<2> {
        Key {
            board: [u64::from(n), u64::from(!n)],
            tag: u64::from(n % 7),
        }
    }

    #[test]
    fn growing_keeps_nearly_everything() {
        let table = Table::new(TableMemory(None));
        let mut view = table.view();
        (0..50_000).for_each(|n| view.put(&key(n), key(n).hash(), 1, n));
        for n in 50_000..200_000 {
            view = table.view();
            view.put(&key(n), key(n).hash(), 1, n);
            view.flush();
        }
        let kept = (0..200_000).filter(|&n| view.get(&key(n), key(n).hash()) == Some(n));
        assert!(kept.count() > 180_000);
    }

    #[test]
    fn a_frugal_table_grows_only_for_costly_entries() {
        let table = Table::new(TableMemory(None)).frugal_below(8);
        let mut view = table.view();
        table.grow_to(CACHED_BYTES);
        let bytes = table.bytes();
        for (nodes, grows) in [(7, false), (8, true)] {
            let keys = (0..bytes as u32 / 32).map(|n| key(n * 2 + u32::from(grows)));
            keys.for_each(|key| view.put(&key, key.hash(), nodes, 0));
            assert_eq!(table.bytes() > bytes, grows);
        }
    }

    #[test]
    fn a_full_table_keeps_what_cost_most() {
        let table = Table::new(TableMemory(Some(4096)));
        let mut view = table.view();
        view.put(&key(0), key(0).hash(), 1 << 20, 42);
        (1..10_000).for_each(|n| view.put(&key(n), key(n).hash(), 9, n));
        assert_eq!(view.get(&key(0), key(0).hash()), Some(42));
    }

    #[test]
    fn threads_that_fight_over_entries_never_read_a_wrong_one() {
        let table = Table::new(TableMemory(Some(1024)));
        std::thread::scope(|scope| {
            for thread in 1..4 {
                let mut view = table.view();
                scope.spawn(move || {
                    for n in (0..300_000).map(|n| n * thread % 61) {
                        assert!(view.get(&key(n), key(n).hash()).is_none_or(|it| it == n));
                        view.put(&key(n), key(n).hash(), 1, n);
                    }
                });
            }
        });
    }
}
