//! Positions taken apart into regions, with what the table knows of them.

use super::batch::Batch;
use super::grid::Grid;
use super::known::Known;
use super::reduce::Theorems;
use super::shape::Shape;
use super::word::Word;
use crate::solve::table::{Key, View};

/// A position as its largest region, plus its other regions, plus a nimber.
#[derive(Clone, Copy)]
pub(super) struct Sum<W> {
    pub(super) largest: Shape<W>,
    /// Emptied into `nimber` once their value is known.
    pub(super) others: Shape<W>,
    pub(super) nimber: u32,
    /// The squares of the move that led here.
    pub(super) covered: W,
    /// The rest is about the largest region: its least image, and that key's hash.
    pub(super) image: Shape<W>,
    pub(super) hash: u64,
    pub(super) known: Known,
    pub(super) cost: i32,
}

impl<W: Word> Sum<W> {
    /// The value of the whole, if it is known.
    #[inline(always)]
    pub(super) fn value(&self) -> Option<u32> {
        let value = self
            .known
            .value()
            .filter(|_| self.others.squares.is_empty());
        value.map(|value| value ^ self.nimber)
    }

    /// Whether the value of the whole is known not to be `n`.
    #[inline(always)]
    pub(super) fn is_not(&self, n: u32) -> bool {
        self.others.squares.is_empty() && self.known.is(n ^ self.nimber) == Some(false)
    }

    #[inline(always)]
    pub(super) fn replace_others(&mut self, value: u32) {
        self.nimber ^= value;
        self.others = Shape::new(W::EMPTY);
    }
}

/// Takes the positions of one grid apart, and keeps what is known of their regions.
pub(super) struct Regions<'a, W, const N: usize> {
    pub(super) grid: Grid<W>,
    pub(super) theorems: Theorems,
    table: View<'a, N>,
    moves: Vec<W>,
}

impl<'a, W: Word, const N: usize> Regions<'a, W, N> {
    pub(super) fn new(grid: Grid<W>, theorems: Theorems, table: View<'a, N>) -> Self {
        Regions {
            grid,
            theorems,
            table,
            moves: Vec::new(),
        }
    }

    /// The key of an aligned shape. With the stride, its bits give its graph.
    #[inline(always)]
    pub(super) fn key(&self, aligned: Shape<W>) -> Key<N> {
        aligned.key(u64::from(self.grid.stride()))
    }

    #[inline(always)]
    pub(super) fn look_up(&self, key: &Key<N>, hash: u64) -> Known {
        Known(self.table.get(key, hash).unwrap_or(0))
    }

    /// Adds to what is stored, which another thread may have done meanwhile.
    #[inline]
    pub(super) fn store(&mut self, key: &Key<N>, nodes: u64, known: Known) {
        let hash = key.hash();
        let known = known.and(self.look_up(key, hash));
        self.table.put(key, hash, nodes, known.0);
    }

    /// Takes `shape` apart without looking in the table.
    #[inline(never)]
    pub(super) fn split(&self, shape: Shape<W>) -> Sum<W> {
        let batch = Batch::new(shape, &[W::EMPTY], &self.grid, self.theorems);
        self.sum(&batch, 0, W::EMPTY)
    }

    #[inline(always)]
    fn sum<const K: usize>(&self, batch: &Batch<W, K>, lane: usize, covered: W) -> Sum<W> {
        let (largest, image) = (batch.largest.get(lane), batch.image.get(lane));
        let hash = self.key(image).hash();
        self.table.prefetch(hash);
        let is_zero = batch.symmetric[lane] != 0
            && (largest.squares.is_empty()
                || self.theorems.mirror && largest.is_mirrored(&self.grid));
        Sum {
            largest,
            others: batch.reduced.get(lane).within(!largest.squares),
            nimber: batch.stars[lane] as u32 % 2,
            covered,
            image,
            hash,
            known: if is_zero {
                Known::exactly(0)
            } else {
                Known::default()
            },
            cost: batch.cost[lane] as i32,
        }
    }

    /// Appends the options of `region`, working on `K` at a time, and looks them all up.
    /// Returns `known` less the values that they turn out to have.
    #[inline(always)]
    pub(super) fn list<const K: usize>(
        &mut self,
        region: Shape<W>,
        mut known: Known,
        options: &mut Vec<Sum<W>>,
    ) -> Known {
        self.moves.clear();
        region.for_each_move(&self.grid, |covered| self.moves.push(covered));
        let (base, count) = (options.len(), self.moves.len());
        self.moves.extend([!W::EMPTY; K]);
        for (index, moves) in self.moves[..self.moves.len() - 1]
            .as_chunks::<K>()
            .0
            .iter()
            .enumerate()
        {
            let batch = Batch::new(region, moves, &self.grid, self.theorems);
            for (lane, &covered) in moves.iter().enumerate().take(count - index * K) {
                options.push(self.sum(&batch, lane, covered));
            }
        }
        for option in &mut options[base..] {
            option.known = (option.known).and(self.look_up(&self.key(option.image), option.hash));
            if !option.others.squares.is_empty() {
                self.look_up_others(option);
            }
            if let Some(value) = option.value() {
                known = known.without(value);
            }
        }
        known
    }

    /// The pieces that break off are few and small, so they are stored just as they lie.
    #[inline(always)]
    fn look_up_others(&self, sum: &mut Sum<W>) {
        let key = self.key(sum.others.aligned());
        if let Some(value) = self.look_up(&key, key.hash()).value() {
            sum.replace_others(value);
        } else if self.theorems.mirror
            && sum.others.squares.len() == sum.largest.squares.len()
            && self.split(sum.others).image == sum.image
        {
            *sum = Sum {
                nimber: sum.nimber,
                ..self.split(Shape::new(W::EMPTY))
            };
        }
    }
}
