//! The regions of a game, valued from the smallest up so that a stop leaves the most known.

use std::collections::HashMap;

use nimbra::{Budget, Dyadic, Game, Position, Solver, Square, Term, Value};
use serde_json::{Value as Json, json};

use crate::output::{show_game, show_value};
use crate::picture::Place;
use crate::units::counted;
use crate::{Context, json};

/// How many finished regions the message of a stop lists for people.
const MOST_KNOWN: usize = 10;

#[derive(Default)]
pub(super) struct Regions {
    /// Term by term, and in reading order on each board.
    list: Vec<Region>,
    /// Regions that are written alike share a shape, which is valued once.
    shapes: Vec<Shape>,
    /// The terms that are values already.
    plus: Vec<Value>,
    /// The mean of a sum. Means add, so it is known before the sum's canonical form.
    mean: Option<Dyadic>,
}

pub(super) struct Region {
    /// The index of the term that it is part of.
    pub(super) term: usize,
    /// The top left of its bounding box on the term's board.
    corner: Option<Place>,
    shape: usize,
}

pub(super) struct Shape {
    pub(super) position: Position,
    /// How many squares are not blocked, if it is a board.
    pub(super) squares: Option<usize>,
    /// `None` until it is found.
    value: Option<Value>,
    copies: usize,
}

impl Regions {
    pub(super) fn of(game: &Game) -> Regions {
        let mut regions = Regions::default();
        let mut shapes = HashMap::new();
        for (index, term) in game.terms().iter().enumerate() {
            match term {
                Term::Position(position) => {
                    for region in position.regions() {
                        regions.add(index, region, &mut shapes);
                    }
                }
                Term::Value(value) => regions.plus.push(*value),
                _ => unreachable!("a term is a position or a value"),
            }
        }
        regions
    }

    fn add(&mut self, term: usize, position: Position, shapes: &mut HashMap<Position, usize>) {
        Budget::poll();
        let corner = position.board().map(|board| board.corner());
        let shape = *shapes.entry(position).or_insert_with_key(|position| {
            self.shapes.push(Shape::new(position.clone()));
            self.shapes.len() - 1
        });
        self.shapes[shape].copies += 1;
        self.list.push(Region {
            term,
            corner,
            shape,
        });
    }

    /// Values every region, and returns the value of the game.
    pub(super) fn value(&mut self, solver: &Solver, context: &Context) -> Value {
        let all = self.len();
        let mut shapes: Vec<&mut Shape> = self.shapes.iter_mut().collect();
        shapes.sort_by_key(|shape| shape.squares);
        let mut done = 0;
        for shape in shapes {
            context.stage(|| format!("valuing region {} of {all}", done + 1));
            shape.value = Some(solver.value(&shape.position.clone().into()));
            done += shape.copies;
        }
        context.stage(|| "adding the regions".to_owned());
        if all + self.plus.len() > 1 {
            self.mean = Some(self.summands().map(Value::mean).sum());
        }
        self.summands().sum()
    }

    fn summands(&self) -> impl Iterator<Item = Value> {
        let values = self.iter().filter_map(|(_, shape)| shape.value);
        (values.chain(self.plus.iter().copied())).inspect(|_| Budget::poll())
    }

    /// The mean of a sum whose parts all have their values.
    pub(super) fn mean(&self) -> Option<&Dyadic> {
        self.mean.as_ref()
    }

    pub(super) fn len(&self) -> usize {
        self.list.len()
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (&Region, &Shape)> {
        (self.list.iter()).map(|region| (region, &self.shapes[region.shape]))
    }

    pub(super) fn json(&self) -> impl Iterator<Item = json::Object> {
        self.iter().map(|(region, shape)| {
            let corner = region.corner.map(|(row, column)| [row + 1, column + 1]);
            json::joined(
                shape.json(),
                json!({"term": region.term + 1, "corner": corner}),
            )
        })
    }

    /// How many regions have their values.
    pub(super) fn finished(&self) -> usize {
        self.valued().map(|shape| shape.copies).sum()
    }

    pub(super) fn known_lines(&self) -> impl Iterator<Item = String> {
        self.valued().take(MOST_KNOWN).map(|shape| {
            let name = show_game(&shape.position.clone().into());
            let copies = counted(shape.copies as u64, "region");
            format!("{name} = {} ({copies})", shape.show_value())
        })
    }

    pub(super) fn known_json(&self) -> Json {
        let json = |shape: &Shape| json::joined(shape.json(), json!({"copies": shape.copies}));
        self.valued().map(json).collect()
    }

    fn valued(&self) -> impl Iterator<Item = &Shape> {
        self.shapes.iter().filter(|shape| shape.value.is_some())
    }
}

impl Region {
    /// Where the free squares of this region, which has `shape`, lie on its term's board.
    pub(super) fn places(&self, shape: &Shape) -> impl Iterator<Item = Place> {
        (shape.position.board().zip(self.corner).into_iter()).flat_map(|(board, (top, left))| {
            (board.places().filter(|&place| board[place] == Square::Free))
                .map(move |(row, column)| (top + row, left + column))
        })
    }
}

impl Shape {
    fn new(position: Position) -> Shape {
        let board = position.board();
        Shape {
            squares: board.map(|it| it.rows() * it.columns() - it.count(Square::Blocked)),
            position,
            value: None,
            copies: 0,
        }
    }

    pub(super) fn show_value(&self) -> String {
        self.value.map_or_else(|| "?".to_owned(), show_value)
    }

    fn json(&self) -> json::Object {
        let position = json!({
            "ruleset": self.position.ruleset(),
            "position": self.position.text(),
            "negated": self.position.is_negated(),
            "squares": self.squares,
        });
        json::joined(position, self.value.map(json::value_fields))
    }
}
