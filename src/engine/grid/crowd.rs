use super::Area;

/// Many bases, in an order that finds the nearest without measuring to them all.
pub struct Crowd {
    /// From west to east.
    bases: Vec<Area>,
    widest: i16,
}

impl FromIterator<Area> for Crowd {
    fn from_iter<I: IntoIterator<Item = Area>>(bases: I) -> Self {
        let mut bases = Vec::from_iter(bases);
        bases.sort_unstable_by_key(|base| base.from.x);
        Self { widest: bases.iter().map(|base| base.width()).max().unwrap_or(0), bases }
    }
}

impl Crowd {
    /// The least [`Area::gap_squared`] between `area` and any of them.
    pub fn gap_squared(&self, area: Area) -> Option<u32> {
        let (west, east) =
            self.bases.split_at(self.bases.partition_point(|base| base.from.x < area.from.x));
        let mut least = u32::MAX;
        // False once a base is so many columns off that neither it nor any beyond can be nearer.
        let mut measure = |base: &Area, columns: i16| {
            least = least.min(base.gap_squared(area));
            (columns.max(0) as u32).pow(2) < least
        };
        east.iter().all(|base| measure(base, base.from.x - area.to.x));
        west.iter().rev().all(|base| measure(base, area.from.x - base.from.x - self.widest));
        (!self.bases.is_empty()).then_some(least)
    }
}
