//! Large battles on maps that nothing was tuned to, and a reading of the memory used.

use monster_hunt::engine::dice::Seeded;

pub const LANDSCAPES: [&str; 4] = ["open", "wooded", "maze", "islands"];

#[derive(Clone, Copy)]
pub struct Size {
    pub name: &'static str,
    pub width: usize,
    pub height: usize,
    /// Ten figures each.
    pub squads: usize,
    /// Five creatures each.
    pub herds: usize,
}

impl Size {
    pub const SMALL: Self = Self { name: "50 figures", width: 48, height: 32, squads: 3, herds: 4 };
    /// Ten times the figures, on ten times the area.
    pub const TEN_TIMES: Self =
        Self { name: "500 figures", width: 160, height: 96, squads: 30, herds: 40 };
    pub const FIVE_HUNDRED_CREATURES: Self =
        Self { name: "500 creatures", width: 256, height: 256, squads: 10, herds: 100 };
    pub const LIMITS: Self =
        Self { name: "2,000 figures", width: 256, height: 256, squads: 100, herds: 200 };
}

/// The map is built of blocks this wide, and figures start in the middle of one.
const BLOCK: usize = 16;

fn map(size: Size, landscape: &str, dice: &mut Seeded) -> Vec<String> {
    let (across, down) = (size.width.div_ceil(BLOCK), size.height.div_ceil(BLOCK));
    let coins: Vec<_> = (0..across * down).map(|_| dice.below(2) == 0).collect();
    let ground = |x: usize, y: usize| {
        let (heads, (dx, dy)) = (coins[y / BLOCK * across + x / BLOCK], (x % BLOCK, y % BLOCK));
        let from_middle = dx.abs_diff(BLOCK / 2).pow(2) + dy.abs_diff(BLOCK / 2).pow(2);
        match landscape {
            "wooded" if heads && from_middle < 60 => 'T',
            // Each block opens either north or west, which leaves one winding way between any two.
            "maze"
                if dy == 0
                    && !(heads && (5..11).contains(&dx))
                    && y > 0
                    && (x >= BLOCK || dx < 5) =>
            {
                '#'
            }
            "maze" if dx == 0 && (heads || !(5..11).contains(&dy)) && x > 0 && y >= BLOCK => '#',
            "islands" if from_middle > if heads { 40 } else { 70 } => 'W',
            _ => '.',
        }
    };
    (0..size.height).map(|y| (0..size.width).map(|x| ground(x, y)).collect()).collect()
}

/// The text of a battle with squads and herds of all five subclasses scattered over the whole map.
pub fn scenario(size: Size, landscape: &str) -> String {
    const KINDS: [&str; 8] = [
        "dire wolf",
        "giant ant",
        "smilodon",
        "cave bear",
        "mammoth",
        "megaloceros",
        "giant poisonous spider",
        "cave lion",
    ];
    let dice = &mut Seeded::stream(1, landscape);
    let map = map(size, landscape, dice);
    let mut place = || {
        format!(
            "({}, {})",
            dice.below(size.width / BLOCK) * BLOCK + BLOCK / 2,
            dice.below(size.height / BLOCK) * BLOCK + BLOCK / 2
        )
    };
    let units =
        r#"(kind: "leader"), (kind: "infantry", count: 7), (kind: "law"), (kind: "machine gun")"#;
    let squads: String = (0..size.squads)
        .map(|number| format!("(name: \"S{number}\", at: {}, units: [{units}]),\n", place()))
        .collect();
    let herds: String = (0..size.herds)
        .map(|number| {
            format!("(kind: {:?}, count: 5, at: {}),\n", KINDS[number % KINDS.len()], place())
        })
        .collect();
    format!(
        "Scenario(name: \"Large\", map: {map:#?}, sides: [(name: \"Army\", squads: [{squads}]), \
         (name: \"Monsters\", creatures: [{herds}])])"
    )
}

/// The most MiB that a process has held so far, where the system tells.
pub fn peak_memory(process: u32) -> Option<f64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(line.split_whitespace().next()?.parse::<f64>().ok()? / 1024.0)
}

pub fn report_peak_memory(name: &str) {
    if let Some(mebibytes) = peak_memory(std::process::id()) {
        println!("{name}: peak memory so far {mebibytes:.1} MiB");
    }
}
