//! Values of games in which no move splits a heap.

use super::rule::Digits;

/// The values found so far, from heap 0.
#[derive(Clone, Debug)]
pub(super) struct Subtraction {
    digits: Digits,
    pub(super) values: Vec<u32>,
    /// For each value, the last heap that had it as an option.
    option_of: Vec<usize>,
}

impl Subtraction {
    pub(super) fn new(digits: Digits) -> Subtraction {
        // A mex is at most the number of options.
        let option_of = vec![0; digits.leave_one.len() + 2];
        Subtraction {
            digits,
            values: vec![0],
            option_of,
        }
    }

    /// Values the next heap.
    pub(super) fn push(&mut self) {
        let heap = self.values.len();
        for left in self.digits.remainders(heap) {
            self.option_of[self.values[left] as usize] = heap;
        }
        let options = self.option_of.iter().take_while(|&&last| last == heap);
        self.values.push(options.count() as u32);
    }
}
