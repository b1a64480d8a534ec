//! Wythoff's game, whose positions are pairs of heaps.

use nimbra::heaps::Wythoff;
use serde_json::json;

use super::sum::Sum;
use crate::{Context, Failure, json, listing, output};

const DEFAULT_LAST: u64 = 15;

pub(super) fn list(last: Option<u64>, summary: bool, context: &Context) -> Result<(), Failure> {
    let last = last.unwrap_or(DEFAULT_LAST);
    let table = context.run(|_| Wythoff::table(last, last))??;
    let value = |a, b| table.get([a, b]).expect("the table holds the pair");
    let cold: Vec<[u64; 2]> = (0..)
        .map_while(Wythoff::cold_pair)
        .take_while(|pair| pair[1] <= last)
        .collect();
    if context.options.json {
        let fields = json!({
            "game": "wythoff",
            "period": null,
            "preperiod": null,
            "first_index": 0,
            "to": last,
            "cold_pairs": cold,
        });
        if summary {
            return output::print_json(fields);
        }
        return listing::print_json_with(context, &fields, "values", |out| {
            listing::array(out, 0..=last, |out, a| {
                listing::numbers(out, (0..=last).map(|b| json::count(value(a, b))))
            })
        });
    }
    listing::print(context, |out| {
        writeln!(
            out,
            "wythoff: the Grundy values of pairs of heaps, each from 0 to {last}\n"
        )?;
        if !summary {
            let (shape, width) = ([last as usize + 1; 2], (2 * last).to_string().len());
            listing::table(out, shape, [0, 0], width, |a, b| value(a as u64, b as u64))?;
            writeln!(out)?;
        }
        let pairs: Vec<String> = cold.iter().map(|[a, b]| format!("({a}, {b})")).collect();
        writeln!(
            out,
            "The pairs of value 0, in either order: {}",
            pairs.join(" ")
        )
    })
}

pub(super) fn play(heaps: &[u64], context: &Context) -> Result<(), Failure> {
    let (pairs, []) = heaps.as_chunks::<2>() else {
        let message = "Wythoff's game is played on pairs of heaps, but one heap has no partner";
        return Err(Failure::input(message)
            .with_help("give an even number of heaps, as in `wythoff 12 17`"));
    };
    let (winner, parts) =
        context.run(|_| (Wythoff::winning_move(pairs), Wythoff::values(pairs)))?;
    let winner = winner?.map(|winner| {
        let ([a, b], [c, d]) = (pairs[winner.index], winner.leaves);
        let mut after = pairs.to_vec();
        after[winner.index] = winner.leaves;
        (
            format!("leave ({c}, {d}) of the pair ({a}, {b})"),
            after.concat(),
        )
    });
    let parts = parts.unwrap_or_default();
    let total = parts.iter().copied().reduce(|sum, value| sum ^ value);
    let sum = Sum {
        heaps,
        moves: pairs
            .iter()
            .flat_map(|&[a, b]| [a, b, a.min(b)])
            .map(u128::from)
            .sum(),
        grundy: total.or(winner.is_none().then_some(0)),
        winner,
    };
    sum.print(json!({"game": "wythoff"}), &parts, context)
}
