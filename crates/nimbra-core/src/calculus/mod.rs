//! Operations on values that are defined by recursion over canonical forms.

mod birthday;
mod thermal;

use std::hash::Hash;

use hashbrown::HashMap;

use crate::{Player, Value, descend};

/// The results of one recursion so far. A form is a graph in which positions recur, so a
/// recursion without memory takes exponential time.
struct Memo<K, V>(HashMap<K, V>);

impl<K: Hash + Eq, V: Clone> Memo<K, V> {
    fn new() -> Memo<K, V> {
        Memo(HashMap::new())
    }

    /// The result for `key`, from `compute` if it is new.
    fn get(&mut self, key: K, compute: impl FnOnce(&mut Self) -> V) -> V {
        if let Some(known) = self.0.get(&key) {
            return known.clone();
        }
        let result = descend(|| compute(self));
        self.0.insert(key, result.clone());
        result
    }
}

impl Value {
    /// The game whose options are the images of this one's.
    fn map_options(self, mut image: impl FnMut(Value, Player) -> Value) -> Value {
        let [left, right] = Player::BOTH.map(|player| {
            let mut images = Vec::new();
            for option in self.options(player) {
                images.push(image(option, player));
            }
            images
        });
        Value::from_options(&left, &right)
    }

    /// This value for Left, and its negative for Right.
    pub(crate) fn seen_by(self, player: Player) -> Value {
        match player {
            Player::Left => self,
            Player::Right => -self,
        }
    }
}
