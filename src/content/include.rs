//! Reads the files of shared kinds that a scenario or a campaign includes.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::spec::KindsFile;
use super::{
    Bestiary, Checked, Diagnostics, FieldPath, FileSort, MOST_BYTES, ScenarioFile, Source,
    file_within,
};

const MOST_FILES: usize = 16;

/// The kinds that have been included so far. Each file is read once, and can build on those before.
#[derive(Clone, Debug, Default)]
pub struct Includes {
    pub files: Vec<Arc<KindsFile>>,
    /// The real path of each file that has been begun, and whether it is finished.
    begun: Vec<(PathBuf, bool)>,
    bytes: usize,
}

impl Includes {
    /// Reads what a file lists in its `include`. Gives nothing if one of them has an error.
    pub(crate) fn read(
        &mut self,
        from: Option<&Path>,
        names: &[String],
        faults: &mut Diagnostics,
    ) -> Option<()> {
        for (place, name) in FieldPath::TOP.list("include", names) {
            let Some(source) = faults.accept(place.clone(), self.begin(from, name))? else {
                continue;
            };
            let index = self.begun.len() - 1;
            match source.and_then(|source| self.take_in(&source)) {
                Ok(warnings) => faults.add_all(warnings),
                Err(errors) => {
                    faults.error(place, format!("`{name}` has faults of its own"));
                    faults.add_all(errors);
                    return None;
                }
            }
            self.begun[index].1 = true;
        }
        Some(())
    }

    /// The text of a file, or nothing if it has been included already.
    fn begin(
        &mut self,
        from: Option<&Path>,
        name: &str,
    ) -> Result<Option<Result<Source, Diagnostics>>, String> {
        let folder = from.and_then(Path::parent).ok_or("only a file can include another")?;
        let path = file_within(folder, name, "file")?;
        let real = path.canonicalize().map_err(|error| error.to_string())?;
        match self.begun.iter().find(|(other, _)| *other == real) {
            Some((_, true)) => return Ok(None),
            Some(_) => return Err(format!("`{name}` includes itself, by way of this line")),
            None if self.begun.len() == MOST_FILES => {
                return Err(format!("the limit is {MOST_FILES} included files"));
            }
            None => self.begun.push((real, false)),
        }
        let source = Source::read(&path, MOST_BYTES);
        if let Ok(source) = &source {
            self.bytes += source.text().len();
            if self.bytes > MOST_BYTES {
                return Err(format!("the limit is {} MB for all included files", MOST_BYTES >> 20));
            } else if FileSort::of(source) != FileSort::Kinds {
                return Err(format!("`{name}` must begin with `Kinds(` to be included"));
            }
        }
        Ok(Some(source))
    }

    /// Checks a file of kinds, and adds it after any that it includes. Gives its warnings.
    pub fn take_in(&mut self, source: &Source) -> Result<Diagnostics, Diagnostics> {
        let checked = source.check(|kinds, faults| self.add(source.path(), kinds, faults));
        checked.map(|((), warnings)| warnings)
    }

    /// As [`Self::take_in`], for kinds that have been read from the file at `from`.
    pub(crate) fn add(
        &mut self,
        from: Option<&Path>,
        kinds: KindsFile,
        faults: &mut Diagnostics,
    ) -> Option<()> {
        self.read(from, &kinds.include, faults)?;
        let kinds = KindsFile { include: Vec::new(), ..kinds };
        if kinds != KindsFile::default() {
            Bestiary::with(&self.files, &mut Diagnostics::default()).include(&kinds, faults);
            self.files.push(kinds.into());
        }
        (!faults.has_errors()).then_some(())
    }

    /// Gives a scenario these kinds and those that it includes itself, and checks it.
    pub(crate) fn check(
        mut self,
        source: &Source,
        spec: &mut ScenarioFile,
        faults: &mut Diagnostics,
    ) -> Option<Checked> {
        self.read(source.path(), &spec.include, faults)?;
        spec.included = self.files;
        spec.check(faults)
    }
}
