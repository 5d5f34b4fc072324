//! The monsters of a skirmish, in the order in which they join as it is made harder.

use super::battlefield::{Battlefield, firm_ground};
use super::{Foes, Mission};
use crate::content::bestiary;
use crate::content::land::{Land, somewhere};
use crate::content::spec::Entry;
use crate::engine::dice::Seeded;
use crate::engine::grid::{Area, Cell, Inches};
use crate::engine::model::{Hp, Kind, Size, Span, Subclass};

const BUGS: [&str; 4] = ["giant ant", "giant spider", "giant poisonous spider", "giant scorpion"];
const REPTILES: [&str; 4] = ["phorusrhacos", "pteranodon", "megalania", "diatryma"];
const MAMMALS: [&str; 6] =
    ["dire wolf", "cave lion", "smilodon", "cave bear", "daeodon", "andrewsarchus"];
const BIG_GAME: [&str; 5] = ["mammoth", "elasmotherium", "aurochs", "megatherium", "megaloceros"];

/// The horde is drawn up to this many times the army's points.
pub(super) const RESERVE: u32 = 2;

#[derive(Clone, Debug)]
pub(super) struct Horde(Vec<Band>);

/// Creatures of one kind that start together.
#[derive(Clone, Debug)]
struct Band {
    kind: &'static Kind,
    most: u32,
    entry: Entry,
    /// Where a weaker one of them stands, beside the others.
    beside: Cell,
}

impl Horde {
    pub(super) fn gather(
        foes: Foes,
        mission: Mission,
        field: &Battlefield,
        army_points: u32,
        dice: &mut Seeded,
    ) -> Self {
        let (chiefs, rabble): (&[&str], Vec<&str>) = match foes {
            Foes::Dinosaurs => (&["tyrannosaurus rex"], REPTILES.into()),
            Foes::Bugs => (&["giant ant", "giant scorpion"], BUGS.into()),
            Foes::Predators => (&["cave lion", "cave bear", "smilodon"], MAMMALS.into()),
            Foes::Blob => (&["blob"], BUGS[..3].into()),
            Foes::Mixed => (&["tyrannosaurus rex", "cave bear"], [&BUGS[..], &MAMMALS].concat()),
        };
        let mut pick = |kinds: &[&'static str]| kinds[dice.below(kinds.len())];
        // Two kinds of follower give a battle a character, where six would make it a zoo.
        let rabble = [pick(&rabble), pick(&rabble)];
        let mut names = vec![pick(chiefs)];
        if mission == Mission::Safari {
            names.push(pick(&BIG_GAME));
        }
        let kinds = names.into_iter().chain(rabble.into_iter().cycle());

        let Battlefield { land, camp, taken, .. } = field;
        let mut lairs = Lairs { land, camp: *camp, mission, taken: taken.clone() };
        let (mut bands, mut points) = (Vec::new(), 0);
        for (number, kind) in (0..).zip(kinds.filter_map(|name| bestiary().named(name))) {
            if points >= RESERVE * army_points {
                break;
            }
            let most = match kind.size {
                _ if number == 0 => 1,
                Size::Huge => 1,
                Size::Large => 2,
                Size::Man | Size::Small => 3 + dice.below(2) as u32,
            };
            let lair = lairs.claim(kind, somewhere(dice, lairs.far_side(number == 0)));
            let mut entry = Entry::new(&kind.name, 1).at(lair);
            mission.direct(number, &mut entry);
            points += most * u32::from(kind.points);
            let beside = if most > 1 { lairs.claim(kind, lair) } else { lair };
            bands.push(Band { kind, most, entry, beside });
        }
        Self(bands)
    }

    /// The first creatures that add up to `points`. The last of them is weaker, by as much as
    /// there were too few points for it.
    pub(super) fn worth(&self, points: u32) -> Vec<Entry> {
        let mut left = points.max(1);
        let mut entries = Vec::new();
        for Band { kind, most, entry, beside } in &self.0 {
            let each = u32::from(kind.points);
            let whole = (left / each).min(*most);
            left -= whole * each;
            let count = (whole > 1).then_some(whole.into());
            entries.extend((whole > 0).then(|| Entry { count, ..entry.clone() }));
            if whole < *most {
                let Span(least, most) = kind.hit_points.unwrap_or(Span(Hp(1), Hp(1)));
                let hp = u32::from(least.0 + most.0) * left / (2 * each);
                let runt = Entry { hp: Some(Hp(hp.max(1) as u16)), ..entry.clone().at(*beside) };
                entries.extend((hp > 1 || entries.is_empty()).then_some(runt));
                break;
            }
        }
        entries
    }
}

struct Lairs<'a> {
    land: &'a Land,
    camp: Area,
    mission: Mission,
    taken: Vec<Area>,
}

impl Lairs<'_> {
    /// The quarry of a hunt lies farthest off.
    fn far_side(&self, is_chief: bool) -> Area {
        let fifths = if is_chief && self.mission == Mission::Hunt { 4 } else { 3 };
        let bounds = self.land.map.bounds();
        Area { from: Cell::new(bounds.width() * fifths / 5, 0), ..bounds }.grown(-2)
    }

    /// A free spot well away from the camp, and in cover for a creature that lies in wait.
    fn claim(&mut self, kind: &Kind, wanted: Cell) -> Cell {
        let attacks = matches!(self.mission, Mission::Defend | Mission::Seize);
        let lurks = kind.subclass() == Some(Subclass::Ambusher) && !attacks;
        let at = firm_ground(self.land, wanted, |at| {
            let base = Area::base(at, kind.base);
            (
                self.taken.iter().any(|taken| taken.overlaps(base)),
                self.camp.is_within(Inches(14), base),
                lurks && !self.land.map.gives_cover(base),
            )
        });
        self.taken.push(Area::base(at, kind.base));
        at
    }
}
