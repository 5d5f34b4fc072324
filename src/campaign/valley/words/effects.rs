//! What an option or a battle would do to the expedition.

use crate::campaign::offer::told;
use crate::campaign::valley::script::{Effect, Happening};
use crate::campaign::valley::stories::Fate;
use crate::campaign::valley::{Goods, Valley};
use crate::campaign::words::*;

pub(super) fn effects(valley: &Valley, all: &[Effect], volunteer: &str) -> Vec<Upshot> {
    all.iter().filter_map(|it| effect(valley, it, volunteer)).collect()
}

pub(super) fn supply(change: i32) -> Upshot {
    Upshot::change(change, |it| format!("{it} supply"))
}

pub(super) fn days(change: i32) -> Upshot {
    Upshot::change(change, |it| if it == 1 { "a day".into() } else { counted(it, "day") })
}

/// Nothing if it would make no difference now.
pub fn effect(valley: &Valley, effect: &Effect, volunteer: &str) -> Option<Upshot> {
    let has_no_room = |goods| valley.check_room_for(goods).is_err();
    let left = |what: &str| {
        Upshot::clause(Span::quiet(format!("{what} is left behind unless there is room")))
    };
    Some(match effect {
        &Effect::Supply(change) => supply(change.into()),
        &Effect::Days(change) => days(change.into()),
        &Effect::Gain(goods) if has_no_room(goods) => left(&goods.one()),
        Effect::Join(_) | Effect::Enlist(_) if has_no_room(Goods::Recruit) => left("a soldier"),
        Effect::Gain(goods) => Upshot::gain(goods.one()),
        Effect::Join(rep) => Upshot::gain(format!("a soldier of REP {rep}")),
        Effect::Enlist(name) => {
            Upshot::of(name, good(format!("joins at REP {}", valley.script().newcomer(name)?.rep)))
        }
        Effect::Wound => fate(volunteer, Fate::Wound),
        Effect::Death => fate(volunteer, Fate::Death),
        Effect::Heal => {
            valley.wounded().next()?;
            Upshot::clause(good("the wounded mend"))
        }
        Effect::Drill(gain) => Upshot::clause(good(format!("everyone gains {gain} experience"))),
        Effect::Find(find) => Upshot::gain(find),
        Effect::Lose(find) => Upshot::loss(find),
        Effect::Surprise if valley.has_surprise => return None,
        Effect::Surprise => {
            Upshot::clause(good("the next battle's creatures miss their first turn"))
        }
        Effect::Chart => Upshot::clause(good("every place ahead is scouted")),
        Effect::Use(goods) => Upshot::loss(goods.one()),
        Effect::Wreck => {
            Upshot::loss(valley.running().next().map(|(_, it)| format!("the {}", it.ride.name()))?)
        }
        Effect::Debt(supply) => Upshot::clause(bad(format!("you owe {supply} supply"))),
        Effect::Hunted(kind) => {
            Upshot::clause(bad(format!("{} takes up your trail", one(&super::nouns::kind(kind)))))
        }
        Effect::Maim => {
            let beast = valley.at_large().max_by_key(|it| it.hp)?;
            Upshot::of(&beast.name, good("loses half of its hit points"))
        }
    })
}

pub fn fate(who: &str, fate: Fate) -> Upshot {
    let words = match fate {
        Fate::Tired => bad("sits out the next place"),
        Fate::Wound => bad("is wounded"),
        Fate::Death => bad("dies"),
        Fate::Heal => good("mends"),
        Fate::Experience(gain) => good(format!("gains {gain} experience")),
        Fate::Learn(ability) => good(format!("learns to {} ({ability})", ability.gist())),
    };
    Upshot::of(who, words)
}

/// The limits of a battle and what hangs on it: `Only 12 can go. If you win, you gain 10 supply.`
pub(super) fn terms(valley: &Valley, happening: &Happening) -> Line {
    let room = happening.room.filter(|&room| valley.living().count() > room.into());
    let limits = match (room, happening.on_foot && valley.running().next().is_some()) {
        (Some(room), true) => phrase!("Only {room} can go, and no vehicle."),
        (Some(room), false) => phrase!("Only {room} can go."),
        (None, on_foot) => say![on_foot.then_some("No vehicle can go.")],
    };
    let given = |result: &str, all: &[Effect]| match told(effects(valley, all, "somebody")) {
        upshots if upshots.is_empty() => upshots,
        upshots => phrase!("If you {result}, {}.", upshots),
    };
    let (won, lost) = (&happening.won.effects, &happening.lost.effects);
    sentences([limits, given("win", won), given("do not win", lost)])
}
