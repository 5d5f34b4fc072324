/// How often something happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rate {
    pub count: u64,
    pub of: u64,
}

impl Rate {
    /// The rate from 0 to 1, or 0 if there were no games.
    pub fn share(self) -> f64 {
        self.count as f64 / self.of.max(1) as f64
    }

    /// Wilson's 95% interval, which holds near 0 and 1 too.
    ///
    /// ```
    /// let (low, high) = monster_hunt::lab::Rate { count: 50, of: 100 }.interval();
    /// assert_eq!(format!("{low:.3} {high:.3}"), "0.404 0.596");
    /// ```
    pub fn interval(self) -> (f64, f64) {
        const Z: f64 = 1.96;
        let (count, of) = (self.count as f64, self.of as f64);
        let centre = count + Z * Z / 2.0;
        let margin = Z * (count * (1.0 - self.share()) + Z * Z / 4.0).sqrt();
        let share = |games: f64| (games / (of + Z * Z)).clamp(0.0, 1.0);
        (share(centre - margin), share(centre + margin))
    }
}
