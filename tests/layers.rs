//! Each module imports only from the layers before its own.

use std::fs;
use std::path::{Path, PathBuf};

/// Modules that share a layer do not use each other. The first six are the parts of `engine`.
const LAYERS: [&[&str]; 15] = [
    &["dice", "grid"],
    &["model"],
    &["rules"],
    &["view"],
    &["forecast"],
    &["content"],
    &["narrate", "ai"],
    &["protocol"],
    &["campaign"],
    &["session", "rulebook"],
    &["lab"],
    &["store"],
    &["tui", "text"],
    &["host"],
    &["cli"],
];

fn layer_of(module: &str) -> Option<usize> {
    LAYERS.iter().position(|layer| layer.contains(&module))
}

fn rust_files(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { rust_files(&path) } else { vec![path] }).collect()
}

/// Each file's module, its path, and its text without comments.
fn sources() -> Vec<(String, PathBuf, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let engine = root.join("engine");
    let is_in_a_module = |path: &PathBuf| ![&*root, &engine].contains(&path.parent().unwrap());
    let in_a_module = rust_files(&root).into_iter().filter(is_in_a_module);
    let source = |path: PathBuf| {
        let inner = path.strip_prefix(&engine).or(path.strip_prefix(&root)).unwrap();
        let module = inner.iter().next().unwrap().to_string_lossy().into_owned();
        let code = fs::read_to_string(&path)
            .unwrap()
            .lines()
            .filter(|line| !line.trim_start().starts_with("//"))
            .collect();
        (module, path, code)
    };
    in_a_module.map(source).collect()
}

/// The top-level modules that `crate::` paths name, alone or in a group.
fn imports(code: &str) -> Vec<&str> {
    let ends_name = |letter: char| !letter.is_alphanumeric() && letter != '_';
    let paths = code.split("crate::").skip(1).flat_map(|rest| match rest.strip_prefix('{') {
        Some(group) => group.split(';').next().unwrap_or_default().split(',').collect(),
        None => vec![rest],
    });
    let paths = paths.map(|path| path.trim_start().trim_start_matches("engine::"));
    paths.filter_map(|path| path.split(ends_name).next()).collect()
}

#[test]
fn a_module_imports_only_from_earlier_layers() {
    for (module, path, code) in sources() {
        let own = layer_of(&module).unwrap_or_else(|| panic!("{module} is in no layer"));
        for import in imports(&code).into_iter().filter(|&import| import != module) {
            assert!(
                layer_of(import).is_none_or(|layer| layer < own),
                "{} imports {import}",
                path.display()
            );
        }
    }
}

/// The compiler keeps a seat's game from them. This keeps them from making one of their own.
#[test]
fn the_front_ends_of_a_battle_hold_only_a_seat() {
    for (_, path, code) in sources() {
        let path = path.to_string_lossy().replace('\\', "/");
        if path.contains("/tui/battle/") || path.contains("/text/") {
            for way in [
                "Host::",
                "Host,",
                "Host}",
                "Room",
                "Battle::new",
                "Battle::restore",
                ".imagine()",
                "store::encode",
            ] {
                assert!(!code.contains(way), "{path} uses {way}");
            }
        }
    }
}

#[test]
fn nothing_below_the_front_ends_knows_of_terminals() {
    for (module, path, code) in sources() {
        if layer_of(&module) < layer_of("tui") {
            assert!(
                !code.contains("ratatui") && !code.contains("crossterm"),
                "{} uses the terminal",
                path.display()
            );
        }
    }
}
