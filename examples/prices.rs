//! Measures what each kind of unit is worth, for the `points` in `assets/units.ron`.
//!
//! A core of riflemen is given a few of the kind, and the lab finds the monsters that make an even
//! fight of it. The price is what one of the kind adds, where a rifleman adds his own price.
//!
//! ```sh
//! cargo run --release --example prices
//! ```

use monster_hunt::content::skirmish::{BadForce, Options, Purchase, cost, for_sale};
use monster_hunt::lab::skirmish;

const SEEDS: u64 = 40;
const CORE: u16 = 9;
const ADDED: u16 = 3;

/// The points of all the monsters that the core and `added` can fight evenly, over many maps.
fn strength(added: Purchase) -> Result<f64, BadForce> {
    let force = Some(vec![Purchase::new("infantry", CORE), added]);
    let options = Options { force, ..Options::default() };
    (0..SEEDS).map(|seed| Ok(f64::from(skirmish::generate(&options, seed)?.points))).sum()
}

fn main() -> Result<(), BadForce> {
    let core = strength(Purchase::new("infantry", 0))?;
    let gain = |kind: &str| Ok(strength(Purchase::new(kind, ADDED))? - core);
    let per_point = gain("infantry")? / f64::from(cost(&[Purchase::new("infantry", 1)]));
    for kind in for_sale() {
        let worth = gain(&kind.name)? / per_point;
        println!("{:12} costs {:2}, and is worth {worth:2.0}", kind.name, kind.points);
    }
    Ok(())
}
