//! Lines run one after another, from a script or a prompt.

use std::path::Path;

use nimbra::Scope;

use super::{help, show};
use crate::source::Source;
use crate::{Context, Failure, output};

pub(super) struct Session<'a> {
    context: &'a Context,
    /// The script, or none at a prompt.
    file: Option<&'a Path>,
    lines_read: usize,
    pub(super) scope: Scope,
    unfinished: Option<Unfinished>,
}

/// A statement that stops too soon.
struct Unfinished {
    text: String,
    first_line: usize,
    /// What is wrong with it if nothing follows.
    failure: Failure,
}

/// What came of a line.
pub(super) enum Step {
    Done,
    /// The statement goes on in the next line.
    Unfinished,
    Quit,
}

impl<'a> Session<'a> {
    pub(super) fn new(context: &'a Context, file: Option<&'a Path>) -> Session<'a> {
        Session {
            context,
            file,
            lines_read: 0,
            scope: Scope::new(),
            unfinished: None,
        }
    }

    /// Runs one more line, and prints its answers.
    pub(super) fn feed(&mut self, line: &str) -> Result<Step, Failure> {
        self.lines_read += 1;
        if let Some(earlier) = self.unfinished.take() {
            return self.execute(earlier.text + "\n" + line, earlier.first_line);
        }
        if let Some(topic) = help::request(line) {
            return help::print(topic, self.context).map(|()| Step::Done);
        }
        match line.trim() {
            "quit" | "exit" | "quit()" | "exit()" => Ok(Step::Quit),
            "vars" => {
                let names: Vec<&str> = self.scope.variables().collect();
                show::text(&names.join(" "), self.context).map(|()| Step::Done)
            }
            _ => self.execute(line.to_owned(), self.file.map_or(1, |_| self.lines_read)),
        }
    }

    pub(super) fn is_unfinished(&self) -> bool {
        self.unfinished.is_some()
    }

    /// Drops the unfinished statement, if there is one, and says what it lacked.
    pub(super) fn abandon(&mut self) -> Option<Failure> {
        self.unfinished.take().map(|unfinished| unfinished.failure)
    }

    fn execute(&mut self, text: String, first_line: usize) -> Result<Step, Failure> {
        let json = self.context.options.json;
        let lines = self.context.run(|solver| {
            let answers = self.scope.run(&text, solver);
            answers.map(|answers| Vec::from_iter(answers.iter().map(|it| show::line(it, json))))
        })?;
        let error = match lines {
            Ok(lines) => {
                return lines
                    .into_iter()
                    .try_for_each(output::print_line)
                    .map(|()| Step::Done);
            }
            Err(error) => error,
        };
        let incomplete = error.is_incomplete();
        let failure = Source::line(text.clone(), self.file, first_line).read_error(&error.into());
        if !incomplete {
            return Err(failure);
        }
        self.unfinished = Some(Unfinished {
            text,
            first_line,
            failure,
        });
        Ok(Step::Unfinished)
    }
}
