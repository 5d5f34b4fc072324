use crate::content::resolve::checked_name;
use crate::content::spec::AttackSpec;
use crate::content::{Diagnostics, FieldPath};
use crate::engine::dice::Pool;
use crate::engine::grid::Inches;
use crate::engine::model::{Attack, Delivery};

/// Farther than any two cells of the largest map.
const LONGEST_RANGE: Inches = Inches(400);

/// The attack that a spec describes, or its changes to `model`.
pub(super) fn define(
    spec: &AttackSpec,
    model: Option<&Attack>,
    place: &FieldPath,
    faults: &mut Diagnostics,
) -> Attack {
    let name = checked_name(&spec.name, place.field("name"), faults);
    let delivery = faults.accept(place.clone(), delivery(spec, model.map(|model| model.delivery)));
    let (is_sound, delivery) = (delivery.is_some(), delivery.unwrap_or(Delivery::Envelop));
    let damage = match (&spec.damage, model) {
        (Some(dice), _) => parse_dice(dice),
        (None, Some(model)) => Ok(model.damage),
        (None, None) => Err(format!("`{name}` needs `damage`, such as \"2d6\"")),
    };
    let verb = match (&spec.verb, model, delivery) {
        (Some(verb), ..) => checked_name(verb, place.field("verb"), faults),
        (None, Some(model), _) => model.verb.clone(),
        (None, None, Delivery::Aimed { .. }) => "fires at".into(),
        (None, None, Delivery::Shell { .. }) => "shells".into(),
        (None, None, Delivery::Strike { .. }) => "strikes".into(),
        (None, None, Delivery::Stomp { .. } | Delivery::Envelop) => "tramples".into(),
    };
    let flag = |own: Option<bool>, of: fn(&Attack) -> bool| own.unwrap_or(model.is_some_and(of));
    let (cone, ignites) = (flag(spec.cone, |it| it.cone), flag(spec.ignites, |it| it.ignites));
    match delivery {
        _ if !is_sound => {}
        Delivery::Stomp { .. } | Delivery::Envelop if cone || ignites => {
            faults.error(place.clone(), "an attack that tramples has no `cone` or `ignites`");
        }
        Delivery::Shell { .. } if cone => faults.error(place.clone(), "a `shell` has no `cone`"),
        _ => {}
    }
    Attack {
        name,
        verb,
        delivery,
        damage: faults.accept(place.field("damage"), damage).unwrap_or(Pool::d6(1)),
        poison: flag(spec.poison, |attack| attack.poison),
        pierces: flag(spec.pierces, |attack| attack.pierces),
        unwieldy: flag(spec.unwieldy, |attack| attack.unwieldy),
        one_shot: flag(spec.one_shot, |attack| attack.one_shot),
        cone,
        ignites,
    }
}

pub(super) fn parse_dice(dice: &str) -> Result<Pool, String> {
    dice.parse().map_err(|cause| format!("`{dice}` cannot be thrown: {cause}"))
}

fn delivery(spec: &AttackSpec, model: Option<Delivery>) -> Result<Delivery, String> {
    let is_blow = spec.needs.is_some() || spec.tramples.is_some();
    let delivery = match (spec.ranges, spec.shell, is_blow, model) {
        (Some((short, medium, long)), None, false, _)
        | (None, None, false, Some(Delivery::Aimed { short, medium, long, .. })) => {
            if short > medium || medium > long {
                return Err("`ranges` are short, medium and long, and cannot get smaller".into());
            }
            let inherited = matches!(model, Some(Delivery::Aimed { point_blank: true, .. }));
            let point_blank = spec.point_blank.unwrap_or(inherited);
            Delivery::Aimed { short, medium, long, point_blank }
        }
        (None, Some((least, most)), false, _)
        | (None, None, false, Some(Delivery::Shell { least, most })) => {
            if least > most {
                return Err(super::kind::backwards(least.0, most.0));
            }
            Delivery::Shell { least, most }
        }
        (None, None, ..) => blow(spec, model)?,
        _ => return Err("an attack has only one of `ranges`, `shell` and `needs`".into()),
    };
    let is_strike = matches!(delivery, Delivery::Strike { .. });
    if (spec.range.is_some() || spec.sweep.is_some()) && !is_strike {
        Err("`range` and `sweep` go with `needs`, on an attack that does not trample".into())
    } else if spec.point_blank.is_some() && !matches!(delivery, Delivery::Aimed { .. }) {
        Err("`point_blank` goes with `ranges`".into())
    } else if delivery.tramples() && spec.one_shot == Some(true) {
        Err("an attack that tramples cannot be `one_shot`".into())
    } else if !delivery.tramples()
        && !(Inches::CONTACT..=LONGEST_RANGE).contains(&delivery.longest_range())
    {
        Err(format!("an attack reaches from 1\" to {LONGEST_RANGE}"))
    } else {
        Ok(delivery)
    }
}

fn blow(spec: &AttackSpec, model: Option<Delivery>) -> Result<Delivery, String> {
    let (needs, range, sweep) = match model {
        Some(Delivery::Strike { needs, range, sweep }) => (Some(needs), Some(range), Some(sweep)),
        Some(Delivery::Stomp { needs }) => (Some(needs), None, None),
        _ => (None, None, None),
    };
    let tramples = spec.tramples.unwrap_or(model.is_some_and(Delivery::tramples));
    match (spec.needs.or(needs), tramples) {
        (Some(needs @ (..2 | 13..)), _) => Err(format!("`needs` is 2 to 12, on 2d6, not {needs}")),
        (Some(needs), true) => Ok(Delivery::Stomp { needs }),
        (None, true) => Ok(Delivery::Envelop),
        (Some(needs), false) => Ok(Delivery::Strike {
            needs,
            range: spec.range.or(range).unwrap_or(Inches::CONTACT),
            sweep: spec.sweep.or(sweep).unwrap_or_default(),
        }),
        (None, false) => {
            Err("an attack has one of `ranges`, `shell`, `needs` and `tramples`".into())
        }
    }
}
