//! Which expressions a proof can be about: those whose positions are all still there once they are
//! evaluated. A position that was valued on the way would be taken on trust.

use nimbra_core::descend;
use nimbra_core::syntax::{Expr, Id};

use super::evaluator::{Evaluated, MAX_COPIES};
use super::program::Program;

/// Counts the terms of the node `id`, which is in the sum if `is_term`, and otherwise among options.
pub(super) fn terms(program: &Program, id: Id, is_term: bool) -> Evaluated<usize> {
    super::loopy::refuse_in_literal(program, id)?;
    let refuse = |why: &str, help| {
        let message = format!("a proof would take this on trust, since {why}");
        Err(program.error(id, message).with_help(help))
    };
    let all = |ids: &[Id], is_term| -> Evaluated<usize> {
        (ids.iter()
            .map(|&it| descend(|| terms(program, it, is_term))))
        .sum()
    };
    match program.expr(id) {
        Expr::Atom(_) => Ok(1),
        Expr::Raw(..) if is_term => Ok(program.positions(id).terms().len()),
        Expr::Raw(..) => refuse(
            "it is replaced by its value",
            "put `form( )` round the outermost braces, which keeps the positions in them",
        ),
        Expr::Negative(inner) => all(&[*inner], is_term),
        Expr::Sum(parts) => all(parts, is_term),
        Expr::Multiple(count, inner) => {
            let count = usize::try_from(count.magnitude()).unwrap_or(usize::MAX);
            let copies = all(&[*inner], is_term)?.saturating_mul(count);
            // Among options the walk above has already found no position.
            match !is_term || copies <= MAX_COPIES || all(&[*inner], false).is_ok() {
                true => Ok(copies.min(MAX_COPIES + 1)),
                false => refuse(
                    "so many copies are replaced by their value",
                    "prove one copy",
                ),
            }
        }
        Expr::Braces(left, right) => all(left, false).and(all(right, false)).map(|_| 1),
        Expr::Set(options) | Expr::Switch(options) => all(options, false).map(|_| 1),
        Expr::Tiny(_, inner) => all(&[*inner], false).map(|_| 1),
        _ => refuse(
            "the checker has no functions, comparisons or variables",
            "write the game out in braces and sums",
        ),
    }
}
