//! The sizes of heaps, as text.

use crate::ReadError;
use crate::words::offset;

/// Reads whole numbers with spaces, commas, semicolons or plus signs between them. A comma that
/// could mark thousands is an error.
///
/// ```
/// assert_eq!(nimbra::heaps::read_heaps("3, 4 + 5")?, [3, 4, 5]);
/// assert!(nimbra::heaps::read_heaps("92,679").is_err());
/// # Ok::<(), nimbra::ReadError>(())
/// ```
pub fn read_heaps(text: &str) -> Result<Vec<u64>, ReadError> {
    let is_separator = |c: char| c.is_whitespace() || ",;+".contains(c);
    let parts = text.split(is_separator);
    let size = |part: &str| {
        let start = offset(text, part);
        let error = |message: String, help| {
            Err(ReadError::new(message, start..start + part.len()).with_help(help))
        };
        if !part.bytes().all(|byte| byte.is_ascii_digit()) {
            return error(
                format!("`{part}` is not the size of a heap"),
                "write a whole number, 0 or more",
            );
        }
        let group = text[..start]
            .strip_suffix(',')
            .and_then(|rest| rest.split(is_separator).next_back());
        if part.len() == 3 && group.is_some_and(|group| (1..=3).contains(&group.len())) {
            let help = "put spaces between heaps, and no commas within a number";
            return error(
                format!("`{part}` could be a heap, or the end of a larger number"),
                help,
            );
        }
        if part.len() > 1 && part.starts_with('0') {
            return error(
                format!("`{part}` starts with a zero, so it could be the end of a larger number"),
                "a comma separates heaps: write 1000, not 1,000, and no zero before a size",
            );
        }
        part.parse().or_else(|_| {
            error(
                format!("a heap has at most {} counters", u64::MAX),
                "a Nim heap of any size is *n",
            )
        })
    };
    parts.filter(|part| !part.is_empty()).map(size).collect()
}
