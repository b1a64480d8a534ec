//! Answers as lines of text or JSON.

use nimbra::{Answer, Player, Thermograph};
use serde_json::{Value as Json, json};

use crate::json::value_fields;
use crate::{Context, Failure, batch, output};

/// The one line that stands for `answer`.
pub(super) fn line(answer: &Answer, json: bool) -> String {
    match answer {
        _ if json => object(answer).to_string(),
        Answer::Value(value) => output::show_value(*value),
        Answer::Values(values) => {
            let texts: Vec<String> = values.iter().copied().map(output::show_value).collect();
            format!("[{}]", texts.join(", "))
        }
        _ => answer.to_string(),
    }
}

fn object(answer: &Answer) -> Json {
    match answer {
        Answer::Value(value) => value_fields(*value).into(),
        Answer::Values(values) => {
            json!({"values": values.iter().copied().map(value_fields).collect::<Json>()})
        }
        Answer::Uptimal(uptimal) => {
            let mut object = value_fields(uptimal.value());
            object.insert("uptimal".to_owned(), uptimal.to_string().into());
            object.into()
        }
        Answer::Thermograph(graph) => thermograph(graph),
        _ => json!({"value": answer.to_string(), "braces": answer.to_string()}),
    }
}

fn thermograph(graph: &Thermograph) -> Json {
    let [left, right] = Player::BOTH.map(|player| -> Json {
        let corners = graph.wall(player).iter();
        corners
            .map(|(t, x)| json!({"temperature": t.to_string(), "stop": x.to_string()}))
            .collect()
    });
    let (mean, temperature) = (graph.mean().to_string(), graph.temperature().to_string());
    json!({"left_wall": left, "right_wall": right, "mean": mean, "temperature": temperature})
}

/// Prints words for people, which in JSON stand in the field `text`.
pub(super) fn text(text: &str, context: &Context) -> Result<(), Failure> {
    if context.options.json {
        return output::print_json(json!({"text": text}));
    }
    output::print_line(text)
}

/// Reports a failure after which the session goes on.
pub(super) fn failure(failure: &Failure, context: &Context) -> Result<(), Failure> {
    if context.options.json {
        return batch::print_failure(failure);
    }
    failure.report();
    Ok(())
}
