//! Paths to values, by which a check that knows nothing of lines says where a fault is.

/// The way from the top of a file down to one value.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct FieldPath(pub(super) Vec<Segment>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Segment {
    Field(&'static str),
    Item(usize),
    Letter(usize),
}

impl FieldPath {
    /// The whole file.
    pub(crate) const TOP: Self = Self(Vec::new());

    /// A field of the file's outermost value.
    pub fn of(field: &'static str) -> Self {
        Self::TOP.field(field)
    }

    /// A field that the file leaves out is reported at the entry that lacks it.
    pub fn field(&self, name: &'static str) -> Self {
        self.then(Segment::Field(name))
    }

    pub(crate) fn item(&self, index: usize) -> Self {
        self.then(Segment::Item(index))
    }

    /// One character of a string.
    pub fn letter(&self, index: usize) -> Self {
        self.then(Segment::Letter(index))
    }

    /// Each entry of the list in `field`, with its path.
    pub(crate) fn list<'a, T>(
        &self,
        field: &'static str,
        entries: &'a [T],
    ) -> impl Iterator<Item = (Self, &'a T)> + use<'a, T> {
        let list = self.field(field);
        entries.iter().enumerate().map(move |(index, entry)| (list.item(index), entry))
    }

    pub(crate) fn is_within(&self, outer: &Self) -> bool {
        self.0.starts_with(&outer.0)
    }

    /// Where it would be if the value at `from` were at `to`, if it lies within that value.
    pub(crate) fn moved(&self, from: &Self, to: &Self) -> Option<Self> {
        self.0.strip_prefix(&*from.0).map(|rest| Self([&to.0, rest].concat()))
    }

    fn then(&self, segment: Segment) -> Self {
        Self(self.0.iter().copied().chain([segment]).collect())
    }
}
