//! Printing values.

use std::fmt::{self, Write};

use num_traits::Signed;

use crate::structure::Structure;
use crate::value::UpStar;
use crate::{Dyadic, Value, descend};

/// A value ready to print, from [`Value::short`] or [`Value::braces`]. The text reads back as
/// the same value, and is the same in every run.
///
/// Positions recur within a form, so its text can be exponentially long. [`Notation::within`]
/// and [`Notation::cut`] take time only for the part that they return.
#[derive(Clone, Copy, Debug)]
pub struct Notation {
    value: Value,
    short: bool,
}

impl Value {
    /// The short form for people, with the names that books use. `Display` prints this.
    pub fn short(self) -> Notation {
        Notation {
            value: self,
            short: true,
        }
    }

    /// The plain notation: nested `{a,b|c}`, with each number-up-star written like `1^2*3`.
    pub fn braces(self) -> Notation {
        Notation {
            value: self,
            short: false,
        }
    }
}

impl Notation {
    /// The text, unless it is longer than `limit` bytes.
    pub fn within(self, limit: usize) -> Option<String> {
        let (text, whole) = self.cut(limit);
        whole.then_some(text)
    }

    /// The first `limit` bytes of the text, which is ASCII, and whether they are all of it.
    pub fn cut(self, limit: usize) -> (String, bool) {
        let mut prefix = Prefix {
            text: String::new(),
            limit,
        };
        let whole = self.write(&mut prefix).is_ok();
        (prefix.text, whole)
    }

    fn write(self, out: &mut dyn Write) -> fmt::Result {
        let mut printer = Printer {
            out,
            short: self.short,
            structure: Structure::default(),
        };
        printer.value(self.value)
    }
}

/// A sink that fails when it is full.
struct Prefix {
    text: String,
    limit: usize,
}

impl Write for Prefix {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let room = self.limit - self.text.len();
        self.text.push_str(&text[..room.min(text.len())]);
        if text.len() <= room {
            Ok(())
        } else {
            Err(fmt::Error)
        }
    }
}

struct Printer<'a> {
    out: &'a mut dyn Write,
    short: bool,
    structure: Structure,
}

impl Printer<'_> {
    fn value(&mut self, value: Value) -> fmt::Result {
        let Some(node) = value.form().node() else {
            let up_star = value.form().up_star().expect("it is not a node");
            return self.number_up_star(&value.left_stop(), &up_star);
        };
        let [left, right] = self.structure.options(value.form(), node);
        descend(|| {
            self.out.write_char('{')?;
            self.list(&left, value)?;
            self.out.write_char('|')?;
            self.list(&right, value)?;
            self.out.write_char('}')
        })
    }

    /// Prints options of the form of `parent`.
    fn list(&mut self, options: &[Value], parent: Value) -> fmt::Result {
        for (index, option) in options.iter().enumerate() {
            if index > 0 {
                self.out.write_char(',')?;
            }
            self.value(option.translate(parent.offset()))?;
        }
        Ok(())
    }

    fn number_up_star(&mut self, number: &Dyadic, up_star: &UpStar) -> fmt::Result {
        let UpStar { ups, nimber } = up_star;
        if !number.is_zero() || (up_star.is_nimber() && nimber.is_zero()) {
            write!(self.out, "{number}")?;
        }
        let arrow = if ups.is_negative() { 'v' } else { '^' };
        match u8::try_from(ups.magnitude()) {
            Ok(0) => {}
            Ok(1) => self.out.write_char(arrow)?,
            Ok(2) if self.short => write!(self.out, "{arrow}{arrow}")?,
            _ => write!(self.out, "{arrow}{}", ups.magnitude())?,
        }
        if !nimber.is_zero() {
            write!(self.out, "{nimber}")?;
        }
        Ok(())
    }
}

impl fmt::Display for Notation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match f.width() {
            Some(_) => f.pad(&self.cut(usize::MAX).0),
            None => self.write(f),
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.short().fmt(f)
    }
}

impl fmt::Debug for Value {
    /// The short form, cut if it is very long.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (text, whole) = self.short().cut(10_000);
        write!(f, "{text}{}", if whole { "" } else { "..." })
    }
}
