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
const HUNTERS_DIE: u8 = 8;

fn model(name: &str) -> &'static Kind {
    bestiary().named(name).expect("weapons and vehicles are built-in kinds")
}

/// How a soldier stands in the squad that goes in.
#[derive(Clone, Copy)]
pub(super) struct Post {
    pub leads: bool,
    pub has_a_friend: bool,
}

/// The name of the kind that a soldier fights as. It is added to `kinds` unless it is built in.
pub(super) fn of_soldier(
    soldier: &Soldier,
    weapon: Weapon,
    post: Post,
    kinds: &mut Vec<KindSpec>,
) -> String {
    let Post { leads, has_a_friend } = post;
    let is_a_leader = leads && weapon == Weapon::Rifle;
    let model = model(if is_a_leader { "leader" } else { weapon.kind() });
    let grade = ["recruit", "", "veteran"][usize::from(soldier.rep().0 - 3)];
    let abilities = soldier.abilities.iter().copied().sorted().collect_vec();
    let leading = if leads && !is_a_leader { "leading" } else { "" };
    let words = [
        leading,
        if has_a_friend { "paired" } else { "" },
        grade,
        &abilities.iter().join(" "),
        &model.name,
    ];
    let name = words.iter().filter(|it| !it.is_empty()).join(" ").to_lowercase();
    if name.eq_ignore_ascii_case(&model.name) || kinds.iter().any(|kind| kind.name == name) {
        return name;
    }

    let reach = INCHES_A_REP * (i16::from(soldier.rep().0) - 4)
        + MARKSMANS_INCHES * i16::from(soldier.has(Ability::Marksman));
    let is_steady = soldier.has(Ability::Steady);
    let dv =
        2 * u16::from(soldier.has(Ability::Wary)) + u16::from(is_steady) + u16::from(has_a_friend);
    let attributes = [
        (leads || is_steady).then_some(Attribute::Leader),
        (is_steady || soldier.is_a_veteran()).then_some(Attribute::Steadfast),
    ];
    let is_unburdened = soldier.has(Ability::Fleet) && model.has(Attribute::MovesOrFires);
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
        description: description(soldier, &abilities, has_a_friend),
        pace: Some(Inches(model.pace.0 + FLEET_INCHES * u16::from(soldier.has(Ability::Fleet)))),
        dv: Some(Spread(dv, dv)),
        attributes: attributes.into_iter().flatten().collect(),
        without: Vec::from_iter(is_unburdened.then(|| "MovesOrFires".into())),
        leaves: (weapon == Weapon::Law).then(|| of_soldier(soldier, Weapon::Rifle, post, kinds)),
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

fn description(soldier: &Soldier, abilities: &[Ability], has_a_friend: bool) -> String {
    let grade = match soldier.rep().0 {
        3 => "A recruit: every range band is 2 inches shorter.",
        4 => "A trained soldier.",
        _ => "A veteran: every range band is 2 inches longer, and the squad is steadier.",
    };
    let told = abilities.iter().map(|it| format!(" {it}: {}", it.meaning()));
    let friend = has_a_friend.then(|| " A friend is in the squad, which is worth 1 DV.".to_owned());
    told.chain(friend).fold(grade.to_owned(), |text, ability| text + &ability)
}

/// Each vehicle is a squad of its own, so its crew has to be able to rally it.
pub(super) fn of_vehicle(ride: Ride, kinds: &mut Vec<KindSpec>) -> String {
    let name = model(ride.kind()).name.clone();
    if kinds.iter().all(|kind| kind.name != name) {
        let attributes = vec![Attribute::OwnLeader];
        kinds.push(KindSpec { name: name.clone(), attributes, ..KindSpec::default() });
    }
    name
}
