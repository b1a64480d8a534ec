//! Each module imports only from those before it, as `docs/internals/architecture.md` lists them.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

const ORDER: &str = "read_error words file grid bitboard heaps coins search game kernels rules \
                     show misere universe catalogue solve census checkpoint split proof decomposition endgame expression \
                     explain company play mcgs family";

fn names(code: &str) -> impl Iterator<Item = &str> {
    let is_separator = |c: char| !c.is_alphanumeric() && c != '_';
    code.split(is_separator).filter(|it| !it.is_empty())
}

/// The source of a file without its comments and its tests, which may use any module.
fn code(file: &Path) -> String {
    let text = fs::read_to_string(file).unwrap();
    let lines = text.lines().take_while(|&line| line != "mod tests {");
    let lines = lines.filter(|line| !line.trim_start().starts_with("//"));
    lines.collect::<Vec<_>>().join(" ")
}

fn files(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(folder) => folder.flat_map(|it| files(&it.unwrap().path())).collect(),
        Err(_) => vec![path.to_owned()],
    }
}

/// The modules and the names from the crate's root that `code` refers to.
fn imports(code: &str) -> impl Iterator<Item = &str> {
    code.split("crate::").skip(1).flat_map(|path| {
        let group = path.strip_prefix('{').and_then(|it| it.split(';').next());
        names(group.unwrap_or(path)).take(group.map_or(1, str::len))
    })
}

#[test]
fn no_module_imports_a_later_one() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let root = code(&source.join("lib.rs"));
    let mut ranks: HashMap<&str, usize> = names(ORDER).zip(0..).collect();
    for export in root.split("pub use ").skip(1) {
        let mut path = names(export.split(';').next().unwrap());
        let rank = ranks.get(path.next().unwrap()).copied().unwrap_or(0);
        ranks.extend(path.map(|name| (name, rank)));
    }
    let is_checked = |it: &PathBuf| {
        !["lib.rs", "tests.rs", "testing.rs"]
            .iter()
            .any(|name| it.ends_with(name))
    };
    for file in files(&source).into_iter().filter(is_checked) {
        let path = file.strip_prefix(&source).unwrap().to_str().unwrap();
        let own = ranks.get(names(path).next().unwrap());
        assert!(own.is_some(), "{path} has no place in the order");
        for name in imports(&code(&file)) {
            assert!(ranks.get(name) <= own, "{path} imports {name}");
        }
    }
}
