//! The library as a program uses it. One executable, so that each generic search compiles once.

mod board_text;
mod catalogue;
mod damaged_text;
mod declarations;
mod expressions;
mod impartial_tables;
mod impartial_terms;
mod import_order;
mod long_jobs;
mod own_ruleset;
mod proofs;
mod rulesets;
mod solver;
