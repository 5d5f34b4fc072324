//! The player's own scenarios and campaigns: loose files, and add-ons, which are folders of them.

use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::folders::Folders;
use crate::campaign::{self, Blueprint};
use crate::content::catalogue::Listing;
use crate::content::{
    self, Diagnostics, FileSort, MOST_BYTES, Source, file_within, name_of, paths_in, ron_files,
};
use crate::engine::model::name_key;

/// One of the player's files.
#[derive(Clone, Debug)]
pub struct OwnFile {
    /// The shortest name that leads to it and to nothing built in, or else its path.
    pub id: String,
    pub path: PathBuf,
    pub sort: FileSort,
    /// The name of its folder, unless it lies loose.
    pub add_on: Option<String>,
    /// Whether it is a battle of a campaign beside it, and so not listed.
    pub is_set_piece: bool,
    /// Why it must not be read.
    refusal: Option<String>,
    /// The keys of the names that it answers to. Of two files with one name, the lesser claim wins.
    names: Vec<(String, Claim)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Claim {
    LooseFile,
    Folder,
    FileInFolder,
    SetPiece,
}

/// Loose files in order of name, and then each add-on's.
#[derive(Clone, Debug, Default)]
pub struct Library(Vec<OwnFile>);

fn by_name(paths: impl Iterator<Item = PathBuf>) -> impl Iterator<Item = PathBuf> {
    let is_hidden = |path: &PathBuf| name_of(path).starts_with('.');
    paths.filter(move |it| !is_hidden(it)).sorted_by_cached_key(|it| name_of(it).to_lowercase())
}

/// The files of one folder. `add_on` is its name, if it is one.
fn files_in(folder: &Path, add_on: Option<String>) -> Vec<OwnFile> {
    let (mut files, mut set_pieces) = (Vec::new(), Vec::new());
    for path in by_name(ron_files(folder)) {
        let refusal = add_on.as_ref().and_then(|_| file_within(folder, &name_of(&path), "").err());
        let source = refusal.is_none().then(|| Source::read(&path, MOST_BYTES).ok()).flatten();
        let sort = source.as_ref().map(FileSort::of).unwrap_or_default();
        if let Some(source) = source.filter(|_| sort == FileSort::Campaign) {
            set_pieces.extend(campaign::files_of(&source));
        }
        let (id, add_on, names) = (String::new(), add_on.clone(), Vec::new());
        files.push(OwnFile { id, path, sort, add_on, is_set_piece: false, refusal, names });
    }
    files.iter_mut().for_each(|file| file.is_set_piece = set_pieces.contains(&file.path));
    let listed = Vec::from_iter(files.iter().filter(|it| !it.is_set_piece).map(|it| it.sort));
    for file in &mut files {
        let is_alone =
            !file.is_set_piece && listed.iter().filter(|&&it| it == file.sort).count() == 1;
        let stem = file.path.file_stem().unwrap_or_default().display().to_string();
        let claim = match &add_on {
            _ if file.is_set_piece => Claim::SetPiece,
            Some(_) => Claim::FileInFolder,
            None => Claim::LooseFile,
        };
        let mut names = vec![(stem.clone(), claim)];
        if let Some(folder) = &add_on {
            // A campaign goes by its folder first, since most are in a `campaign.ron`.
            let place = usize::from(file.sort != FileSort::Campaign);
            names.splice(place..place, is_alone.then(|| (folder.clone(), Claim::Folder)));
            names.push((format!("{folder}/{stem}"), claim));
        }
        file.names = names;
    }
    files
}

impl Library {
    pub fn of(folders: &Folders) -> Self {
        let Some(folder) = folders.scenarios() else { return Self::default() };
        let add_ons = by_name(paths_in(&folder).filter(|path| path.is_dir()));
        let in_add_ons = add_ons.flat_map(|path| files_in(&path, Some(name_of(&path))));
        Self::named(files_in(&folder, None).into_iter().chain(in_add_ons).collect())
    }

    /// One add-on, wherever it is.
    pub fn of_add_on(folder: &Path) -> Self {
        Self::named(files_in(folder, Some(name_of(folder))))
    }

    /// Gives each file its id, and turns its names into keys.
    fn named(mut files: Vec<OwnFile>) -> Self {
        let as_written = Vec::from_iter(files.iter().map(|file| file.names.clone()));
        files.iter_mut().flat_map(|file| &mut file.names).for_each(|it| it.0 = name_key(&it.0));
        let mut library = Self(files);
        for (index, names) in as_written.into_iter().enumerate() {
            let OwnFile { path, sort, .. } = &library.0[index];
            let leads_here = |name: &String| {
                !is_built_in(name, *sort)
                    && matches!(library.called(name, *sort)[..], [only] if only.path == *path)
            };
            let name = names.into_iter().map(|(name, _)| name).find(leads_here);
            library.0[index].id = name.unwrap_or_else(|| path.display().to_string());
        }
        library
    }

    pub fn files(&self) -> &[OwnFile] {
        &self.0
    }

    /// The files of a sort that the menus offer.
    pub fn listed(&self, sort: FileSort) -> impl Iterator<Item = &OwnFile> {
        self.0.iter().filter(move |file| file.sort == sort && !file.is_set_piece)
    }

    /// The files of a sort that have the best claim to a name.
    pub fn called(&self, name: &str, sort: FileSort) -> Vec<&OwnFile> {
        let key = name_key(&name.replace('\\', "/"));
        let claims = self.0.iter().filter(|file| file.sort == sort).filter_map(|file| {
            Some((file.names.iter().filter(|it| it.0 == key).map(|it| it.1).min()?, file))
        });
        claims.min_set_by_key(|&(claim, _)| claim).into_iter().map(|(_, file)| file).collect()
    }
}

pub fn is_built_in(id: &str, sort: FileSort) -> bool {
    match sort {
        FileSort::Scenario => content::is_built_in(id),
        FileSort::Campaign => campaign::is_built_in(id),
        FileSort::Kinds | FileSort::Stories => false,
    }
}

impl OwnFile {
    /// Its path, as `content::open` and `campaign::open` take it.
    pub fn source(&self) -> Result<String, Diagnostics> {
        let path = self.path.display().to_string();
        match &self.refusal {
            Some(cause) => Err(Diagnostics::of_file(&path, cause)),
            None => Ok(path),
        }
    }

    /// Its name in the player's folder.
    pub fn shown(&self) -> String {
        let folder = self.add_on.iter().map(|folder| format!("{folder}/"));
        content::clean_line(&String::from_iter(folder.chain([name_of(&self.path)])))
    }

    pub fn listing(&self) -> Listing {
        let scenario = self.source().and_then(|path| content::open(&path));
        Listing { id: self.id.clone(), scenario, measure: None }
    }

    pub fn campaign(&self) -> Result<Blueprint, Diagnostics> {
        campaign::open(&self.source()?)
    }
}
