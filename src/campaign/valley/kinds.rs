//! The kinds of unit that make REP and abilities count on the table.

use itertools::Itertools;

use super::{Ability, Ride, Soldier, Weapon};
use crate::content::bestiary;
use crate::content::spec::{AttackSpec, KindSpec, Spread};
use crate::engine::dice::Pool;
use crate::engine::grid::Inches;
use crate::engine::model::{Attack, Attribute, Delivery, Kind};

/// What each point of REP above or below 4 adds to every range band.
const INCHES_A_REP: i16 = 2;
const MARKSMANS_INCHES: i16 = 4;
const FLEET_INCHES: u16 = 3;
const HUNTERS_DIE: u8 = 10;

fn model(name: &str) -> &'static Kind {
    bestiary().named(name).expect("weapons and vehicles are built-in kinds")
}

/// The name of the kind that a soldier fights as. It is added to `kinds` unless it is built in.
pub(super) fn of_soldier(
    soldier: &Soldier,
    weapon: Weapon,
    leads: bool,
    kinds: &mut Vec<KindSpec>,
) -> String {
    let is_a_leader = leads && weapon == Weapon::Rifle;
    let model = model(if is_a_leader { "leader" } else { weapon.kind() });
    let grade = ["recruit", "", "veteran"][usize::from(soldier.rep().0 - 3)];
    let abilities = soldier.abilities.iter().copied().sorted().collect_vec();
    let leading = if leads && !is_a_leader { "leading" } else { "" };
    let words = [leading, grade, &abilities.iter().join(" "), &model.name];
    let name = words.iter().filter(|it| !it.is_empty()).join(" ").to_lowercase();
    if name.eq_ignore_ascii_case(&model.name) || kinds.iter().any(|kind| kind.name == name) {
        return name;
    }

    let reach = INCHES_A_REP * (i16::from(soldier.rep().0) - 4)
        + MARKSMANS_INCHES * i16::from(soldier.has(Ability::Marksman));
    let dv = 2 * u16::from(soldier.has(Ability::Wary)) + u16::from(soldier.has(Ability::Steady));
    let rallies = leads || soldier.has(Ability::Steady);
    let (label, counter) = match (model.name.as_str(), grade) {
        ("infantry", "recruit") => ("Recruit", "r"),
        ("infantry", "veteran") => ("Veteran", "v"),
        _ => (model.label.as_str(), model.counter.as_str()),
    };
    let attacks = model.attacks.iter().map(|it| attack(it, reach, soldier.has(Ability::Hunter)));
    let kind = KindSpec {
        name: name.clone(),
        like: Some(model.name.clone()),
        label: Some(label.into()),
        plural: (label == model.label).then(|| model.plural.clone()),
        counter: Some(counter.into()),
        description: description(soldier, &abilities),
        pace: Some(Inches(model.pace.0 + FLEET_INCHES * u16::from(soldier.has(Ability::Fleet)))),
        dv: Some(Spread(dv, dv)),
        attributes: Vec::from_iter(rallies.then_some(Attribute::Leader)),
        leaves: (weapon == Weapon::Law).then(|| of_soldier(soldier, Weapon::Rifle, leads, kinds)),
        attacks: attacks.collect(),
        ..KindSpec::default()
    };
    kinds.push(kind);
    name
}

fn attack(attack: &Attack, reach: i16, is_a_hunters: bool) -> AttackSpec {
    let longer = |range: Inches| Inches(range.0.saturating_add_signed(reach));
    let mut draft = AttackSpec { name: attack.name.clone(), ..AttackSpec::default() };
    match attack.delivery {
        Delivery::Aimed { short, medium, long, point_blank } => {
            draft.ranges = Some((longer(short), longer(medium), longer(long)));
            draft.point_blank = Some(point_blank);
        }
        Delivery::Shell { least, most } => draft.shell = Some((least, longer(most))),
        _ => {}
    }
    draft.damage = is_a_hunters.then(|| Pool::new(attack.damage.count(), HUNTERS_DIE).to_string());
    draft
}

fn description(soldier: &Soldier, abilities: &[Ability]) -> String {
    let grade = match soldier.rep().0 {
        3 => "A recruit: every range band is 2 inches shorter.",
        4 => "A trained soldier.",
        _ => "A veteran: every range band is 2 inches longer.",
    };
    let told = abilities.iter().map(|it| format!(" {it}: {}", it.meaning()));
    told.fold(grade.to_owned(), |text, ability| text + &ability)
}

/// The vehicles are a squad of their own, so each crew has to be able to rally it.
pub(super) fn of_vehicle(ride: Ride, kinds: &mut Vec<KindSpec>) -> String {
    let name = model(ride.kind()).name.clone();
    if kinds.iter().all(|kind| kind.name != name) {
        let attributes = vec![Attribute::OwnLeader];
        kinds.push(KindSpec { name: name.clone(), attributes, ..KindSpec::default() });
    }
    name
}
