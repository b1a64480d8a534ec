//! Coin-turning games (*Winning Ways*, chapter 14).
//!
//! A move turns over a set of coins that the rule allows, and the last of them must go from
//! heads to tails. So a row is the sum of its heads. In a product of rules a move turns every
//! coin where chosen rows and columns cross, and by the tartan theorem a head is worth the nim
//! product of its row's value and its column's.
//!
//! The library counts coins from 0, whatever [`CoinRule::first_index`] says of listings.
//!
//! ```
//! use nimbra::Nimber;
//! use nimbra::coins::{Arrangement, CoinGame};
//!
//! let game: CoinGame = "turtles by ruler".parse()?;
//! let coins = Arrangement::read("HTTH|TTHT|THTH", 2)?;
//! let table = game.table(coins.shape())?;
//! assert_eq!(table.grundy(&coins), Nimber::from(10u64));
//!
//! let winner = table.winning_move(&coins).expect("the value is not 0");
//! assert_eq!(table.grundy(&coins.after(&winner)), Nimber::ZERO);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod arrangement;
mod error;
mod game;
mod lexicode;
mod notation;
mod picture;
mod rule;
mod table;
#[cfg(test)]
mod tests;
mod turns;

pub use arrangement::{Arrangement, CoinMove};
pub use error::CoinError;
pub use game::CoinGame;
pub use rule::CoinRule;
pub use table::CoinTable;
pub use turns::Turns;
