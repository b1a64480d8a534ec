//! Col: no two neighbours may have the same colour.

use super::colouring::Colouring;

/// A stone bars its owner from the neighbouring places.
pub(super) const COL: Colouring = Colouring {
    name: "col",
    bars_owner: true,
};
