use super::{Dice, Face, Pool, Reading, Roll, Throw};

/// Dice that fall every way in turn, which is how the rules give their own odds.
///
/// ```
/// # use monster_hunt::engine::dice::{Dice, Enumerating, Pool, Throw};
/// let mut sevens = 0.0;
/// Enumerating::default().each(
///     |dice| dice.throw(Throw::new(Pool::d6(2), "to hit")).total(),
///     |total, chance| if total == 7 { sevens += chance },
/// );
/// assert!((sevens - 1.0 / 6.0).abs() < 1e-12);
/// ```
#[derive(Default)]
pub struct Enumerating {
    tables: Vec<Table>,
    trail: Vec<Fork>,
    depth: usize,
    chance: f64,
}

/// One roll for each distinct reading of a pool, with the chance of that reading.
struct Table {
    pool: Pool,
    reading: Reading,
    branches: Vec<(Roll, f64)>,
}

struct Fork {
    table: usize,
    branch: usize,
}

impl Enumerating {
    /// Calls `run` once for each way that its throws can fall, and gives `outcome` each result
    /// with its chance. `run` must depend on nothing but the dice.
    pub fn each<T>(
        &mut self,
        mut run: impl FnMut(&mut Self) -> T,
        mut outcome: impl FnMut(T, f64),
    ) {
        loop {
            (self.depth, self.chance) = (0, 1.0);
            let result = run(self);
            outcome(result, self.chance);
            if !self.take_next_fork() {
                return;
            }
        }
    }

    fn take_next_fork(&mut self) -> bool {
        while let Some(fork) = self.trail.last_mut() {
            fork.branch += 1;
            if fork.branch < self.tables[fork.table].branches.len() {
                return true;
            }
            self.trail.pop();
        }
        false
    }

    fn table_for(&mut self, Throw { pool, reading, .. }: Throw) -> usize {
        self.tables
            .iter()
            .position(|table| (table.pool, table.reading) == (pool, reading))
            .unwrap_or_else(|| {
                self.tables.push(Table { pool, reading, branches: branches(pool, reading) });
                self.tables.len() - 1
            })
    }
}

impl Dice for Enumerating {
    fn throw(&mut self, throw: Throw) -> Roll {
        if self.depth == self.trail.len() {
            let table = self.table_for(throw);
            self.trail.push(Fork { table, branch: 0 });
        }
        let fork = &self.trail[self.depth];
        let (roll, chance) = self.tables[fork.table].branches[fork.branch];
        self.depth += 1;
        self.chance *= chance;
        roll
    }
}

/// Adds one die at a time, merging rolls that read alike so far.
fn branches(pool: Pool, reading: Reading) -> Vec<(Roll, f64)> {
    let score = |face: u8| match reading {
        Reading::Passes(most) => usize::from(face <= most),
        Reading::Best(least) => usize::from(face >= least),
        Reading::Total | Reading::AtLeast(_) => usize::from(face),
    };
    let mut by_score = vec![Some((Vec::new(), 1.0))];
    for _ in 0..pool.count() {
        let mut next: Vec<Option<(Vec<Face>, f64)>> =
            vec![None; by_score.len() + usize::from(pool.sides())];
        for (so_far, entry) in by_score.iter().enumerate() {
            let Some((faces, chance)) = entry else { continue };
            for face in 1..=pool.sides() {
                let merged = next[so_far + score(face)]
                    .get_or_insert_with(|| ([faces, &[Face(face)][..]].concat(), 0.0));
                merged.1 += chance / f64::from(pool.sides());
            }
        }
        by_score = next;
    }
    let rolls = by_score
        .into_iter()
        .flatten()
        .filter_map(|(faces, chance)| Some((Roll::try_from(faces).ok()?, chance)));
    let mut branches: Vec<(Roll, f64)> = rolls.collect();
    if let Reading::AtLeast(needed) = reading {
        branches.dedup_by(|later, kept| {
            let alike = later.0.reaches(needed) == kept.0.reaches(needed);
            kept.1 += if alike { later.1 } else { 0.0 };
            alike
        });
    }
    branches
}
