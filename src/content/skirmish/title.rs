use super::Mission;
use crate::content::land::Landscape;
use crate::engine::dice::Seeded;

const OWNERS: [&str; 20] = [
    "Widow's",
    "Miller's",
    "Crow",
    "Blackthorn",
    "Cold",
    "Hangman's",
    "Bitter",
    "Raven",
    "Thunder",
    "Tinker's",
    "Long",
    "Broken",
    "Whistling",
    "Adder",
    "Lantern",
    "Hungry",
    "Dead Man's",
    "Copper",
    "Harrow",
    "Last Chance",
];

/// A skirmish's name, such as "Last Stand at Miller's Ford".
pub(super) fn invent(landscape: Landscape, mission: Mission, dice: &mut Seeded) -> String {
    let places = match landscape {
        Landscape::Farmland => ["Farm", "Ford", "Acre"],
        Landscape::Forest => ["Wood", "Chase", "Hollow"],
        Landscape::Grassland => ["Plain", "Flats", "Range"],
        Landscape::Highlands => ["Ridge", "Pass", "Fell"],
        Landscape::Wetlands => ["Fen", "Mere", "Marsh"],
        Landscape::Badlands => ["Gulch", "Mesa", "Diggings"],
        Landscape::Town => ["Cross", "Bridge", "Market"],
    };
    let deeds = match mission {
        Mission::Sweep => ["Trouble at", "The Clearing of"],
        Mission::Hunt => ["The Beast of", "The Terror of"],
        Mission::Defend => ["Last Stand at", "The Siege of"],
        Mission::Seize => ["The Fight for", "The Race for"],
        Mission::Escape => ["Escape from", "The Road out of"],
        Mission::Safari => ["Open Season at", "The Big Game of"],
        Mission::Rescue => ["Stranded at", "The Rescue at"],
    };
    let mut pick = |words: &[&'static str]| words[dice.below(words.len())];
    format!("{} {} {}", pick(&deeds), pick(&OWNERS), pick(&places))
}
