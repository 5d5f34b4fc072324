use crate::engine::dice::Seeded;
use crate::engine::grid::Cell;

/// A smooth, random rise and fall over the map, from 0 to about 1,000.
#[derive(Clone, Copy)]
pub(super) struct Noise {
    seed: u64,
    /// About how many cells lie between a peak and the next trough.
    grain: i32,
}

impl Noise {
    const FULL: i32 = 1_000;

    pub(super) fn new(dice: &mut Seeded, grain: i32) -> Self {
        Self { seed: dice.word(), grain }
    }

    pub(super) fn at(self, cell: Cell) -> i32 {
        // The finer layers are sheared, so that no outline follows the grid.
        let (x, y) = (i32::from(cell.x), i32::from(cell.y));
        let broad = self.layer(4 * x + y, 4 * y - x, 4 * self.grain);
        let middling = self.layer(3 * x - 2 * y + 999, 3 * y + 2 * x, 2 * self.grain);
        let fine = self.layer(x, y + 999, 2);
        (10 * broad + 5 * middling + fine) / 16
    }

    fn layer(self, x: i32, y: i32, spacing: i32) -> i32 {
        let (column, row) = (x.div_euclid(spacing), y.div_euclid(spacing));
        let corner = |dx: i32, dy: i32| {
            let place = u64::from((column + dx) as u32) << 32 | u64::from((row + dy) as u32);
            Seeded::new(self.seed ^ place).below(Self::FULL as usize) as i32
        };
        let blend = |from: i32, to: i32, along: i32| {
            let share = along.rem_euclid(spacing) * Self::FULL / spacing;
            let eased = share * share / Self::FULL * (3 * Self::FULL - 2 * share) / Self::FULL;
            from + (to - from) * eased / Self::FULL
        };
        blend(blend(corner(0, 0), corner(1, 0), x), blend(corner(0, 1), corner(1, 1), x), y)
    }
}
