//! Snort: no two neighbours may have opposite colours.

use super::colouring::Colouring;

/// A stone bars the opponent from the neighbouring places.
pub(super) const SNORT: Colouring = Colouring {
    name: "snort",
    bars_owner: false,
};
