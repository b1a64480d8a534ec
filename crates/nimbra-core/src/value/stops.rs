//! Adorned stops, which settle most comparisons without recursion.

use super::offset::Offset;

/// Where play ends in a form whose left stop is 0, and who is then to move.
#[derive(Clone, Copy)]
pub(super) struct Stops {
    /// The right stop, which is never positive.
    pub(super) right: Offset,
    /// Whether Left, moving first, wins the game minus its left stop.
    pub(super) left_wins: bool,
    /// Whether Right, moving first, wins the game minus its right stop.
    pub(super) right_wins: bool,
}

impl Stops {
    /// The two ends of the confusion interval, each a number and a nudge to one side of it.
    #[inline]
    fn ends<T, N>(self, left: N, right: N, end: impl Fn(N, i8) -> T) -> (T, T) {
        let left = end(left, self.left_wins.into());
        (left, end(right, -i8::from(self.right_wins)))
    }
}

/// Whether A <= B, if their stops can tell. Each game is given by its left stop and its form's
/// stops. A comparison with a number is always settled.
#[inline(always)]
pub(super) fn settle(a: (Offset, Stops), b: (Offset, Stops)) -> Option<bool> {
    let small = |(left, stops): (Offset, Stops)| {
        let (left, right) = (i64::from(left.units()?), i64::from(stops.right.units()?));
        Some(stops.ends(left, left + right, |x, nudge| 2 * x + i64::from(nudge)))
    };
    match (small(a), small(b)) {
        (Some(a), Some(b)) => compare_intervals(a, b),
        _ => settle_big(a, b),
    }
}

#[cold]
fn settle_big(a: (Offset, Stops), b: (Offset, Stops)) -> Option<bool> {
    let big = |(left, stops): (Offset, Stops)| {
        let right = left.to_dyadic() + stops.right.to_dyadic();
        stops.ends(left.to_dyadic(), right, |x, nudge| (x, nudge))
    };
    compare_intervals(big(a), big(b))
}

/// Both stops are monotone, and a number between two games orders them.
#[inline]
fn compare_intervals<T: Ord>((a_left, a_right): (T, T), (b_left, b_right): (T, T)) -> Option<bool> {
    if a_left > b_left || a_right > b_right {
        Some(false)
    } else if a_left <= b_right {
        Some(true)
    } else {
        None
    }
}
