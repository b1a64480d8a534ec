//! Game trees with no shortcuts: the slow twin of `Value`, written from the definitions.

use std::collections::HashMap;

use nimbra_core::{Player, Value};

/// A place in [`Literals`]. Equal places hold identical trees.
pub(crate) type Literal = usize;

#[derive(Default)]
pub(crate) struct Literals {
    forms: Vec<[Vec<Literal>; 2]>,
    places: HashMap<[Vec<Literal>; 2], Literal>,
    orders: HashMap<(Literal, Literal), bool>,
    sums: HashMap<(Literal, Literal), Literal>,
    trees: HashMap<Value, Literal>,
}

impl Literals {
    pub(crate) fn form(&mut self, mut sides: [Vec<Literal>; 2]) -> Literal {
        for side in &mut sides {
            side.sort_unstable();
            side.dedup();
        }
        *self.places.entry(sides.clone()).or_insert_with(|| {
            self.forms.push(sides);
            self.forms.len() - 1
        })
    }

    /// The tree that `options` spells out.
    pub(crate) fn tree(&mut self, value: Value) -> Literal {
        if let Some(&known) = self.trees.get(&value) {
            return known;
        }
        let sides = Player::BOTH.map(|p| value.options(p).map(|x| self.tree(x)).collect());
        let tree = self.form(sides);
        self.trees.insert(value, tree);
        tree
    }

    pub(crate) fn le(&mut self, a: Literal, b: Literal) -> bool {
        if let Some(&known) = self.orders.get(&(a, b)) {
            return known;
        }
        let answer = !self.forms[a][0].clone().into_iter().any(|x| self.le(b, x))
            && !self.forms[b][1].clone().into_iter().any(|x| self.le(x, a));
        self.orders.insert((a, b), answer);
        answer
    }

    pub(crate) fn equal(&mut self, a: Literal, b: Literal) -> bool {
        self.le(a, b) && self.le(b, a)
    }

    pub(crate) fn add(&mut self, a: Literal, b: Literal) -> Literal {
        if let Some(&known) = self.sums.get(&(a, b)) {
            return known;
        }
        let sides = [0, 1].map(|side| {
            let mut moves: Vec<_> = self.forms[a][side].iter().map(|&x| (x, b)).collect();
            moves.extend(self.forms[b][side].iter().map(|&y| (a, y)));
            moves.into_iter().map(|(x, y)| self.add(x, y)).collect()
        });
        let sum = self.form(sides);
        self.sums.insert((a, b), sum);
        sum
    }

    pub(crate) fn height(&self, game: Literal) -> u32 {
        let options = self.forms[game].iter().flatten();
        options.map(|&x| self.height(x) + 1).max().unwrap_or(0)
    }

    /// Whether no option is dominated or reversible, here or below.
    pub(crate) fn is_canonical(&mut self, game: Literal) -> bool {
        let mut seen = vec![game];
        let mut next = 0;
        while let Some(&game) = seen.get(next) {
            next += 1;
            for side in [0, 1] {
                let options = self.forms[game][side].clone();
                for &option in &options {
                    let replies = self.forms[option][1 - side].clone();
                    let mut no_better = |a, b| {
                        if side == 0 {
                            self.le(a, b)
                        } else {
                            self.le(b, a)
                        }
                    };
                    if options
                        .iter()
                        .any(|&other| other != option && no_better(option, other))
                        || replies.iter().any(|&reply| no_better(reply, game))
                    {
                        return false;
                    }
                    if !seen.contains(&option) {
                        seen.push(option);
                    }
                }
            }
        }
        true
    }
}
