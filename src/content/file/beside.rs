//! Finds a file that another names, and only in that file's own folder.

use std::path::{Path, PathBuf};

use super::{is_ron, paths_in, unknown};

/// The file that `name` leads to from `folder`. `what` is what it should be, for the error.
///
/// Either slash and any letter case will do, so that a folder works on every system.
pub fn file_within(folder: &Path, name: &str, what: &str) -> Result<PathBuf, String> {
    const RULE: &str = "a file can name only one in its own folder, or under it";
    let steps = name.split(['/', '\\']);
    if name.starts_with(['/', '\\']) || name.contains(':') {
        return Err(format!("`{name}` is a full path, and {RULE}"));
    } else if steps.clone().any(|step| step == "..") {
        return Err(format!("`{name}` has `..` in it, and {RULE}"));
    }
    let real = |path: &Path| or_here(path).canonicalize().map_err(|it| format!("`{name}`: {it}"));
    let (root, mut path) = (real(folder)?, folder.to_owned());
    for step in steps.filter(|step| !["", "."].contains(step)) {
        let names = || paths_in(or_here(&path)).map(|it| name_of(&it));
        let found = Some(step.to_owned())
            .filter(|it| path.join(it).exists())
            .or_else(|| names().filter(|other| other.to_lowercase() == step.to_lowercase()).min());
        let others = || names().filter(|other| is_ron(Path::new(other)));
        path.push(found.ok_or_else(|| unknown(what, name, others()))?);
        if !real(&path)?.starts_with(&root) {
            return Err(format!("`{name}` is a link that leads out of the folder, and {RULE}"));
        }
    }
    if path.is_file() { Ok(path) } else { Err(format!("`{name}` is not a file")) }
}

/// The last part of a path.
pub fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().display().to_string()
}

fn or_here(folder: &Path) -> &Path {
    if folder.as_os_str().is_empty() { Path::new(".") } else { folder }
}
