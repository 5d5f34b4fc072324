//! The worst figure for each feature at each size.

use std::fmt;
use std::time::{Duration, Instant};

use super::Battle;

pub fn timed<T>(work: impl FnOnce() -> T) -> (Duration, T) {
    let start = Instant::now();
    let result = work();
    (start.elapsed(), result)
}

/// The quickest of three tries, which leaves out the machine's other work.
pub fn report(name: &str, mut work: impl FnMut()) {
    let quickest = (0..3).map(|_| timed(&mut work).0).min().unwrap_or_default();
    println!("{name}: {quickest:.2?}");
}

struct Entry {
    feature: String,
    size: &'static str,
    landscape: &'static str,
    figure: f64,
}

#[derive(Default)]
pub struct Table(Vec<Entry>);

impl Table {
    pub fn time(&mut self, battle: &Battle, feature: &str, time: Duration) {
        self.note(battle, format!("{feature}, ms"), time.as_secs_f64() * 1000.0);
    }

    pub fn note(&mut self, battle: &Battle, feature: String, figure: f64) {
        self.0.push(Entry { feature, size: battle.size, landscape: battle.landscape, figure });
    }

    fn distinct<'a>(&'a self, part: impl Fn(&'a Entry) -> &'a str) -> Vec<&'a str> {
        let mut parts = Vec::new();
        for part in self.0.iter().map(part) {
            if !parts.contains(&part) {
                parts.push(part);
            }
        }
        parts
    }

    fn worst(&self, feature: &str, size: &str) -> String {
        let entries = self.0.iter().filter(|entry| entry.feature == feature && entry.size == size);
        let Some(worst) = entries.max_by(|a, b| a.figure.total_cmp(&b.figure)) else {
            return String::new();
        };
        let places = usize::from(worst.figure < 10.0) + usize::from(worst.figure < 1.0);
        format!("{:.places$} {}", worst.figure, worst.landscape).trim().to_owned()
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let sizes = self.distinct(|entry| entry.size);
        writeln!(f, "| | {} |\n|---|{}", sizes.join(" | "), "---|".repeat(sizes.len()))?;
        for feature in self.distinct(|entry| &entry.feature) {
            let figures: Vec<_> = sizes.iter().map(|size| self.worst(feature, size)).collect();
            writeln!(f, "| {feature} | {} |", figures.join(" | "))?;
        }
        Ok(())
    }
}
