//! The end of a winter, and the story of each wolf in it, from `assets/pack/tales.ron`.

use std::sync::LazyLock;

use serde::Deserialize;

use super::journal::cause;
use super::{family, wolves};
use crate::campaign::pack::{Deeds, Pack, Trait, Wolf};
use crate::campaign::read_asset;
use crate::campaign::words::*;

static TALES: LazyLock<Tales> =
    LazyLock::new(|| read_asset(include_str!("../../../../assets/pack/tales.ron")));

/// The last five lists have a line for each place in the pack, so that no two wolves share one.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Tales {
    lives: Vec<Life>,
    honours: Vec<Honour>,
    modest: Vec<Prose>,
    careless: Vec<Prose>,
    felled: Vec<Prose>,
    careful: Vec<Prose>,
    partings: Vec<Prose>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Life {
    id: Trait,
    was: Prose,
    spring: Prose,
    asleep: Prose,
    mourned: Prose,
}

/// A name that one wolf can earn, by having `most` of something, and at `least` so many.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Honour {
    name: String,
    most: Feat,
    least: usize,
    deed: Prose,
}

#[derive(Deserialize, PartialEq)]
enum Feat {
    Kills,
    Mishaps,
    Wounds,
    Finds,
    RanksBroken,
    KnockOuts,
    HungryNights,
}

impl Honour {
    fn count(&self, deeds: &Deeds) -> usize {
        match self.most {
            Feat::Kills => deeds.kills.into(),
            Feat::Mishaps => deeds.mishaps.len(),
            Feat::Wounds => deeds.wounds.into(),
            Feat::Finds => deeds.finds.into(),
            Feat::RanksBroken => deeds.ranks_broken.into(),
            Feat::KnockOuts => deeds.knock_outs.into(),
            Feat::HungryNights => deeds.hungry_nights.into(),
        }
    }
}

pub(super) fn page(pack: &Pack, spring: bool) -> Page {
    let (day, season, all) = (pack.day, &pack.season().name, wolves(pack.wolves.len()));
    let kills =
        if pack.kills() == 0 { "no kill".into() } else { counted(pack.kills() as usize, "kill") };
    let who = match pack.living().count() {
        living if living == pack.wolves.len() => format!("All {all}"),
        living => format!("{living} of the {all}"),
    };
    let opening = match spring {
        true => phrase!(
            "Something drips. Then the river clears its throat, and the geese come over, \
             complaining. {who} live to see it, after {day} days and {kills}."
        ),
        false => phrase!(
            "On the night of day {day}, in the {season}, too few can stand to make a pack. It had \
             made {kills}. The snow fills in the tracks."
        ),
    };
    let stories = honours(pack).into_iter().enumerate();
    let stories = stories.filter_map(|(place, honour)| story(pack, place, honour, spring));
    let title = if spring { "Spring" } else { "The pack breaks up" };
    Page::new(
        title,
        [opening, family::last_word(pack, spring)].into_iter().chain(stories),
        Vec::new(),
    )
}

/// Each wolf's honour. No two have the same, and each goes only to a wolf that nobody outdid.
fn honours(pack: &Pack) -> Vec<Option<&'static Honour>> {
    let mut given = vec![None; pack.wolves.len()];
    for honour in &TALES.honours {
        let counts = || pack.wolves.iter().map(|wolf| honour.count(&wolf.deeds));
        let most = counts().max().unwrap_or(0).max(honour.least);
        let worthy =
            given.iter_mut().zip(counts()).find(|(had, count)| had.is_none() && *count == most);
        if let Some((had, _)) = worthy {
            *had = Some(honour);
        }
    }
    given
}

fn story(pack: &Pack, place: usize, honour: Option<&Honour>, spring: bool) -> Option<Line> {
    let wolf @ Wolf { name, deeds, .. } = &pack.wolves[place];
    let life = TALES.lives.iter().find(|life| life.id == wolf.nature)?;
    let named = |text: &Prose| text.casting("wolf", name).to_string();
    let tally = listed(nonzero([(deeds.finds.into(), "find"), (deeds.kills.into(), "kill")]));
    let deed = match honour.map(|honour| (&honour.deed, honour.count(deeds))) {
        Some((deed, count)) => {
            deed.casting("count", &count.to_string()).casting("times", &times(count))
        }
        None if tally.is_empty() => TALES.modest[place].casting("tally", "no find and no kill"),
        None => TALES.modest[place].casting("tally", &tally),
    };
    let mishap = match deeds.mishaps.last().map(|&it| &pack.winter.mishaps[it].0) {
        None => named(&TALES.careful[place]),
        Some(mishap) if wolf.is_alive() => {
            TALES.careless[place].casting("mishap", mishap).to_string()
        }
        Some(mishap) => format!("They still tell of {mishap}."),
    };
    let is_untold = deeds.knock_outs > 0 && honour.is_none_or(|it| it.most != Feat::KnockOuts);
    let felled = (is_untold && wolf.is_alive())
        .then(|| TALES.felled[place].casting("times", &times(deeds.knock_outs.into())));
    let fate = match wolf.death {
        Some((day, harm)) => {
            say![bad(format!("Died on day {day}, {}.", cause(harm))), " ", named(&life.mourned)]
        }
        None if !spring => say![named(&TALES.partings[place])],
        None => say![named(if wolf.is_fit() { &life.spring } else { &life.asleep })],
    };
    let title = honour
        .map_or(format!("the {}", capitalised(&wolf.nature.row().name)), |it| it.name.clone());
    let heading = Span::number(format!("{name} {title}."));
    let mut record = [say![&deed], say![mishap], say![felled.as_ref()]];
    record.rotate_left(place % 3);
    Some(phrase!("{} {} {} {}", heading, named(&life.was), sentences(record), fate))
}
