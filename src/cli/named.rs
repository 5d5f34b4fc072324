//! Finds the scenario or the campaign that an argument names.

use std::path::Path;

use anyhow::bail;
use itertools::Itertools;

use crate::campaign;
use crate::content::{self, FileSort, clean_line, looks_like_a_path, unknown};
use crate::engine::model::same_name;
use crate::store::folders::Folders;
use crate::store::library::{Library, is_built_in};

/// The built-in id or the path for a name, which may also be that of one of the player's own
/// files, or of an add-on's folder. Earlier sorts come first.
pub fn find(name: &str, sorts: &[FileSort]) -> anyhow::Result<String> {
    let path = Path::new(name);
    if sorts.iter().any(|&sort| is_built_in(name, sort)) || path.exists() && !path.is_dir() {
        return Ok(name.to_owned());
    }
    let (own, folder) = (Library::of(&Folders::find()), add_on(name));
    let called = sorts.iter().map(|&sort| own.called(name, sort));
    let inside = sorts.iter().map(|&sort| folder.iter().flat_map(|it| it.listed(sort)).collect());
    let shown = clean_line(name);
    match called.chain(inside).find(|files| !files.is_empty()).as_deref() {
        Some([file]) => Ok(file.source()?),
        Some(files) => {
            let paths = files.iter().map(|file| {
                let listed = own.files().iter().find(|it| it.path == file.path);
                clean_line(&listed.map_or(file.path.display().to_string(), |it| it.id.clone()))
            });
            bail!("`{shown}` could be any of these: {}", paths.collect_vec().join(", "))
        }
        None if looks_like_a_path(name) && folder.is_none() => Ok(name.to_owned()),
        None => bail!("{}", clean_line(&not_found(name, sorts, &own))),
    }
}

/// The add-on of this name in the player's folder, or else the folder at this path.
pub fn add_on(name: &str) -> Option<Library> {
    let own = Folders::find().scenarios().into_iter().flat_map(|it| content::paths_in(&it));
    let mut own = own.filter(|path| same_name(&content::name_of(path), name));
    let folder = own.find(|path| path.is_dir()).unwrap_or(name.into());
    folder.is_dir().then(|| Library::of_add_on(&folder))
}

fn not_found(name: &str, sorts: &[FileSort], own: &Library) -> String {
    let is_one = |sort| is_built_in(name, sort) || !own.called(name, sort).is_empty();
    if is_one(FileSort::Campaign) {
        return format!("`{name}` is a campaign; begin it with `monster-hunt campaign`");
    } else if is_one(FileSort::Scenario) {
        return format!("`{name}` is a battle; play it with `monster-hunt play`");
    }
    let mut ids = Vec::new();
    for &sort in sorts {
        match sort {
            FileSort::Campaign => ids.extend(campaign::built_in_ids().map(String::from)),
            _ => ids.extend(content::built_in_ids()),
        }
        ids.extend(own.listed(sort).map(|file| file.id.clone()));
    }
    let thing = if sorts == [FileSort::Campaign] { "campaign" } else { "built-in scenario" };
    let cause = unknown(&format!("{thing} or file"), name, ids);
    format!("{name}: {cause} (`monster-hunt list` shows them all)")
}
