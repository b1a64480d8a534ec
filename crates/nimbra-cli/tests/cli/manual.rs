//! The `console` examples of the manual are run, a page in a folder. `...` in the expected
//! output stands for anything.

use std::fs;
use std::path::Path;

use crate::shell::Shell;

#[test]
fn the_examples_print_what_the_manual_says() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let pages = fs::read_dir(root.join("docs"))
        .unwrap()
        .map(|it| it.unwrap().path());
    let mut examples = 0;
    for page in pages.chain([root.join("README.md")]) {
        let (text, shell) = (fs::read_to_string(&page).unwrap_or_default(), Shell::new());
        for block in text.split("```console").skip(1) {
            let (block, _) = block.split_once("\n```").unwrap();
            for example in block.split("\n$ ").skip(1) {
                let (line, expected) = example.split_once('\n').unwrap_or((example, ""));
                let found = shell.run(&format!("exec 2>&1; {line}")).out;
                let is_right = matches(expected.trim_end(), found.trim_end());
                assert!(is_right, "{}: {line}\n{found}", page.display());
                examples += 1;
            }
        }
    }
    assert!(examples >= 10);
}

/// Dots are a gap only at the end of a line, since pictures of boards have them too.
fn matches(expected: &str, found: &str) -> bool {
    let gap = (expected.split_once("...\n")).or_else(|| Some((expected.strip_suffix("...")?, "")));
    let Some((start, rest)) = gap else {
        return expected == found;
    };
    found.strip_prefix(start).is_some_and(|found| {
        rest.is_empty()
            || (found.match_indices('\n')).any(|(at, _)| matches(rest, &found[at + 1..]))
    })
}
