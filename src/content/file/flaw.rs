//! Faults of meaning, found in a value that knows nothing of lines.

use super::Severity;

/// The way from the top of a file down to one value.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Place(pub(super) Vec<Step>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Step {
    Field(&'static str),
    Item(usize),
    Letter(usize),
}

impl Place {
    /// The whole file.
    pub const TOP: Self = Self(Vec::new());

    /// A field of the file's outermost value.
    pub fn of(field: &'static str) -> Self {
        Self::TOP.field(field)
    }

    /// A field that the file leaves out is reported at the entry that lacks it.
    pub fn field(&self, name: &'static str) -> Self {
        self.then(Step::Field(name))
    }

    pub fn item(&self, index: usize) -> Self {
        self.then(Step::Item(index))
    }

    /// One character of a string.
    pub fn letter(&self, index: usize) -> Self {
        self.then(Step::Letter(index))
    }

    /// Each entry of the list in `field`, with its place.
    pub fn list<'a, T>(
        &self,
        field: &'static str,
        entries: &'a [T],
    ) -> impl Iterator<Item = (Self, &'a T)> + use<'a, T> {
        let list = self.field(field);
        entries.iter().enumerate().map(move |(index, entry)| (list.item(index), entry))
    }

    fn then(&self, step: Step) -> Self {
        Self(self.0.iter().copied().chain([step]).collect())
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Flaw {
    pub severity: Severity,
    pub place: Place,
    pub cause: String,
}

/// Collects all that is wrong with a value, up to as much as anyone would read.
#[derive(Clone, Debug, Default)]
pub struct Flaws {
    found: Vec<Flaw>,
    errors: usize,
}

impl Flaws {
    pub const MOST: usize = 50;

    pub fn error(&mut self, place: Place, cause: impl Into<String>) {
        if !self.is_full() {
            self.errors += 1;
            self.found.push(Flaw { severity: Severity::Error, place, cause: cause.into() });
        }
    }

    pub fn warn(&mut self, place: Place, cause: impl Into<String>) {
        if self.found.len() < Self::MOST {
            self.found.push(Flaw { severity: Severity::Warning, place, cause: cause.into() });
        }
    }

    /// The value, or nothing once its error is noted.
    pub fn accept<T>(&mut self, place: Place, result: Result<T, impl ToString>) -> Option<T> {
        result.map_err(|cause| self.error(place, cause.to_string())).ok()
    }

    pub fn has_errors(&self) -> bool {
        self.errors > 0
    }

    /// Whether further errors would be dropped, so that a costly check may as well stop.
    pub fn is_full(&self) -> bool {
        self.errors >= Self::MOST
    }

    pub fn iter(&self) -> impl Iterator<Item = &Flaw> {
        self.found.iter()
    }
}
