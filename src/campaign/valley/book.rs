//! A campaign as a whole, and its checks.

use std::borrow::Cow;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::script::{Course, Effect, Happening, Outcome, Script, Stop};
use super::{Soldier, Valley, battle};
use crate::campaign::story::Story;
use crate::campaign::{Blueprint, Name};
use crate::content::spec::{KindsFile, ThenSpec};
use crate::content::{
    Bestiary, Diagnostics, FieldPath, ScenarioFile, bestiary, checked_prose, unknown,
};
use crate::engine::grid::Map;

/// A campaign with its set pieces. A save holds it whole, and so outlives the files.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Book {
    pub script: Script,
    /// Each under the name that the script gives its file.
    set_pieces: Vec<(String, ScenarioFile)>,
    #[serde(default, skip_serializing_if = "Shared::is_empty")]
    shared: Shared,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub stories: Vec<Story<Valley>>,
}

/// The files of kinds that a campaign and its set pieces include, each held once.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Shared {
    files: Vec<Arc<KindsFile>>,
    /// So many of the first are the campaign's own.
    for_all: usize,
    /// For each set piece that has any, their places in `files`.
    by_set_piece: Vec<(String, Vec<usize>)>,
}

impl Shared {
    const fn is_empty(&self) -> bool {
        self.files.is_empty()
    }
}

pub(super) const MOST_PLACES: usize = 200;
pub(super) const MOST_ALTERNATIVES: usize = 9;
const LONGEST_NAME: usize = 40;

impl Book {
    /// It has no set pieces yet. `kinds` are those of the campaign as a whole.
    pub(super) fn new(script: Script, kinds: Vec<Arc<KindsFile>>) -> Self {
        let shared = Shared { for_all: kinds.len(), files: kinds, by_set_piece: Vec::new() };
        Self { script, set_pieces: Vec::new(), shared, stories: Vec::new() }
    }

    pub(super) fn add_set_piece(&mut self, file: &str, mut draft: ScenarioFile) {
        let Shared { files, by_set_piece, .. } = &mut self.shared;
        let place = |kinds: Arc<KindsFile>| {
            files.iter().position(|it| *it == kinds).unwrap_or_else(|| {
                files.push(kinds);
                files.len() - 1
            })
        };
        let places = Vec::from_iter(std::mem::take(&mut draft.included).into_iter().map(place));
        by_set_piece.extend((!places.is_empty()).then(|| (file.to_owned(), places)));
        self.set_pieces.push((file.to_owned(), draft));
    }

    pub(crate) fn into_blueprint(self, id: &str) -> Blueprint {
        let book = Arc::new(self);
        let (name, blurb) = (book.script.name.clone(), book.script.blurb.clone());
        Blueprint::new(id, &name, &blurb, move |seed, difficulty| {
            Valley::new(Arc::clone(&book), seed, difficulty)
        })
    }

    /// With the kinds that it includes.
    pub(super) fn set_piece(&self, file: &str) -> Option<ScenarioFile> {
        let (_, draft) = self.set_pieces.iter().find(|(name, _)| name == file)?;
        let Shared { files, by_set_piece, .. } = &self.shared;
        let places = by_set_piece.iter().filter(|(name, _)| name == file).flat_map(|it| &it.1);
        let included = places.filter_map(|&place| files.get(place).cloned()).collect();
        Some(ScenarioFile { included, ..draft.clone() })
    }

    /// The kinds that the campaign defines or includes for all of its battles.
    pub(super) fn own_kinds(&self) -> Vec<Arc<KindsFile>> {
        self.shared.files.iter().take(self.shared.for_all).cloned().collect()
    }

    /// The built-in kinds, with the campaign's own.
    pub(super) fn bestiary(&self) -> Cow<'static, Bestiary> {
        match self.shared.for_all {
            0 => Cow::Borrowed(bestiary()),
            _ => Cow::Owned(Bestiary::with(&self.own_kinds(), &mut Diagnostics::default())),
        }
    }

    /// Whether the author has given this name to anyone, so that it cannot be drawn for another.
    pub(super) fn reserves(&self, name: &Name) -> bool {
        self.named_soldiers().any(|it| it.is(name)) || self.has_in_a_set_piece(name)
    }

    pub(super) fn has_in_a_set_piece(&self, name: &Name) -> bool {
        let drafts = self.set_pieces.iter().map(|(_, draft)| draft);
        drafts.flat_map(|draft| draft.sides.iter().cloned().chain(draft.spawns())).any(|side| {
            let figures = side.entries().filter_map(|entry| entry.name.as_ref());
            figures.chain(side.squads.iter().map(|squad| &squad.name)).any(|it| name.is(it))
        })
    }

    pub(super) fn check(&self, flaws: &mut Diagnostics) {
        let script = &self.script;
        check_name(&script.name, FieldPath::of("name"), flaws);
        if script.is_undealt() {
            self.check_legs(flaws);
        } else if (2..=MOST_PLACES).contains(&script.places.len()) {
            self.check_route(flaws);
        } else {
            let cause =
                format!("a campaign has 2 to {MOST_PLACES} places, or `legs` to deal them from");
            flaws.error(FieldPath::of("places"), cause);
        }
        if script.place_names().count() > MOST_PLACES {
            return;
        }
        checked_prose(&script.blurb, FieldPath::of("blurb"), flaws);
        checked_prose(&script.opening, FieldPath::of("opening"), flaws);
        self.check_forces(flaws);
        self.check_talk(flaws);
        self.check_endings(flaws);
        let kinds = Bestiary::with(&self.own_kinds(), flaws);
        for (place, happening) in happenings(script) {
            self.check_happening(happening, &kinds, &place, flaws);
        }
    }

    /// Sets each battle out on trial.
    pub(super) fn try_out(&self, flaws: &mut Diagnostics) {
        for (place, happening) in happenings(&self.script).filter(|(_, it)| it.is_a_battle()) {
            let field = if happening.scenario.is_some() { "scenario" } else { "encounter" };
            flaws.accept(place.field(field), battle::try_out(self, happening));
        }
    }

    fn check_route(&self, flaws: &mut Diagnostics) {
        let script = &self.script;
        let map = flaws.accept(FieldPath::of("map"), Map::from_rows(&script.map));
        let reached = script.beyond(0);
        for (index, (place, stop)) in FieldPath::TOP.list("places", &script.places).enumerate() {
            let Stop { name, at, rumour, leads_to, waits, .. } = stop;
            checked_prose(rumour, place.field("rumour"), flaws);
            check_name(name, place.field("name"), flaws);
            if script.place_named(name) != Some(index) {
                flaws.error(place.field("name"), format!("two places are named `{name}`"));
            } else if index > 0 && !reached[index] {
                let start = &script.places[0].name;
                let cause =
                    format!("`{name}` cannot be reached: no path from `{start}` leads to it");
                flaws.error(place.field("name"), cause);
            }
            if map.as_ref().is_some_and(|map| !map.contains(*at)) {
                flaws.error(place.field("at"), format!("({}, {}) is off the map", at.x, at.y));
            }
            if leads_to.len() > MOST_ALTERNATIVES {
                let cause = format!("a place has at most {MOST_ALTERNATIVES} `leads_to`");
                return flaws.error(place, cause);
            }
            for (place, next) in place.list("leads_to", leads_to) {
                if script.place_named(next).is_none() {
                    flaws.error(
                        place,
                        unknown("place", next, script.places.iter().map(|it| &*it.name)),
                    );
                }
            }
            if script.beyond(index)[index] {
                let cause = format!("a path leads from `{name}` back to it, so it need never end");
                flaws.error(place.field("leads_to"), cause);
            }
            Self::check_waits(waits, index == 0, &place, flaws);
        }
    }

    pub(super) fn check_waits(
        waits: &[Happening],
        is_first: bool,
        place: &FieldPath,
        flaws: &mut Diagnostics,
    ) {
        let cause = match (is_first, waits.len()) {
            (true, 0) | (false, 1..=MOST_ALTERNATIVES) => return,
            (true, _) => {
                "nothing `waits` at the first place: that is where the expedition starts".into()
            }
            (false, 0) => "a place needs something in `waits`".into(),
            (false, _) => format!("a place has at most {MOST_ALTERNATIVES} `waits`"),
        };
        flaws.error(place.field("waits"), cause);
    }

    pub(super) fn check_place_name(&self, name: &Name, place: FieldPath, flaws: &mut Diagnostics) {
        if !self.script.place_names().any(|it| it.is(name)) {
            flaws.error(place, unknown("place", name, self.script.place_names().map(|it| &**it)));
        }
    }

    fn check_endings(&self, flaws: &mut Diagnostics) {
        let endings = &self.script.endings;
        for won in [true, false] {
            let always_fits = endings.iter().any(|it| {
                let has_limits = it.most_dead.or(it.fewest_dead).is_some();
                it.won == won && it.at.is_none() && it.needs.is_empty() && !has_limits
            });
            if !always_fits {
                let cause = format!("there is no ending with `won: {won}` and no other condition");
                flaws.error(FieldPath::of("endings"), cause);
            }
        }
        for (place, ending) in FieldPath::TOP.list("endings", endings) {
            check_name(&ending.name, place.field("name"), flaws);
            checked_prose(&ending.text, place.field("text"), flaws);
            if let Some(name) = &ending.at {
                self.check_place_name(name, place.field("at"), flaws);
            }
            for (place, find) in place.list("needs", &ending.needs) {
                self.check_find(Some(find), place, flaws);
            }
        }
    }

    fn check_happening(
        &self,
        happening: &Happening,
        kinds: &Bestiary,
        place: &FieldPath,
        flaws: &mut Diagnostics,
    ) {
        let Happening { scenario, encounter, options, parts, room, .. } = happening;
        checked_prose(&happening.hint, place.field("hint"), flaws);
        checked_prose(&happening.text, place.field("text"), flaws);
        let sorts = [scenario.is_some(), encounter.is_some(), !options.is_empty()];
        if sorts.into_iter().filter(|&given| given).count() != 1 {
            flaws.error(place.clone(), "give just one of `scenario`, `encounter` and `options`");
        }
        if *room == Some(0) {
            flaws.error(place.field("room"), "`room` is at least 1");
        }
        for (place, part) in place.list("parts", parts) {
            self.check_find(part.with.as_ref(), place.field("with"), flaws);
            self.check_find(part.without.as_ref(), place.field("without"), flaws);
            checked_prose(&part.present, place.field("present"), flaws);
            checked_prose(&part.absent, place.field("absent"), flaws);
            let draft = scenario.as_ref().and_then(|file| self.set_piece(file));
            if draft.is_some_and(|draft| !battle::has_part(&draft, &part.name)) {
                let cause = format!("the scenario has no squad or creature `{}`", part.name);
                flaws.error(place.field("name"), cause);
            }
        }
        if let Some(encounter) = encounter {
            let place = place.field("encounter");
            if encounter.creatures.is_empty() || !(1..=2000).contains(&encounter.points) {
                flaws.error(place.clone(), "an encounter has `creatures`, and 1 to 2000 `points`");
            }
            for (place, kind) in place.list("creatures", &encounter.creatures) {
                check_creature(kind, kinds, place, flaws);
            }
        }
        let is_free = |it: &Course| it.supply == 0 && it.days == 0 && it.needs.is_none();
        if !options.is_empty() && !options.iter().any(is_free) {
            let cause = "one option must have no `supply`, `days` or `needs`, or all may be barred";
            flaws.error(place.field("options"), cause);
        }
        for (place, option) in place.list("options", options) {
            check_name(&option.label, place.field("label"), flaws);
            self.check_find(option.needs.as_ref(), place.field("needs"), flaws);
            if option.passes.is_some_and(|passes| !(1..=2).contains(&passes)) {
                flaws.error(place.field("passes"), "`passes` is 1 or 2");
            }
            self.check_outcome(&option.then, &place.field("then"), flaws);
            self.check_outcome(&option.otherwise, &place.field("otherwise"), flaws);
        }
        self.check_outcome(&happening.won, &place.field("won"), flaws);
        self.check_outcome(&happening.lost, &place.field("lost"), flaws);
    }

    fn check_outcome(&self, outcome: &Outcome, place: &FieldPath, flaws: &mut Diagnostics) {
        checked_prose(&outcome.text, place.field("text"), flaws);
        for (place, effect) in place.list("effects", &outcome.effects) {
            self.check_effect(effect, place, flaws);
        }
    }

    pub(super) fn check_effect(&self, effect: &Effect, place: FieldPath, flaws: &mut Diagnostics) {
        match effect {
            Effect::Join(rep) if !Soldier::REPS.contains(rep) => {
                flaws.error(place, "a soldier's REP is 3, 4 or 5");
            }
            Effect::Enlist(name) if self.script.newcomer(name).is_none() => {
                let known = self.script.newcomers.iter().filter_map(|it| it.name.as_deref());
                flaws.error(place, unknown("newcomer", name, known));
            }
            Effect::Find(find) => check_name(find, place, flaws),
            Effect::Lose(find) => self.check_find(Some(find), place, flaws),
            Effect::Use(goods) if goods.gear().is_none() && goods.weapon().is_none() => {
                flaws.error(place, "only gear and weapons can be used up");
            }
            Effect::Hunted(kind) => check_creature(kind, &self.bestiary(), place, flaws),
            _ => {}
        }
    }

    pub(super) fn check_find(
        &self,
        find: Option<&Name>,
        place: FieldPath,
        flaws: &mut Diagnostics,
    ) {
        if let Some(find) = find.filter(|find| !self.finds().any(|it| it.is(find))) {
            flaws.error(
                place,
                unknown("`Find` effect for", find, self.finds().map(|it| it.to_string())),
            );
        }
    }

    /// Those of its places and of its stories.
    fn effects(&self) -> impl Iterator<Item = &Effect> {
        let options = self.stories.iter().flat_map(|story| &story.options);
        let of_stories = options.flat_map(|it| it.outcomes()).flat_map(|it| &it.effects);
        self.script.waits().flat_map(outcomes).flat_map(|it| &it.effects).chain(of_stories)
    }

    /// All that can be found.
    pub(super) fn finds(&self) -> impl Iterator<Item = Name> {
        let told = self.effects().filter_map(|effect| match effect {
            Effect::Find(name) => Some(name.clone()),
            _ => None,
        });
        let of_encounters =
            self.script.waits().flat_map(|it| &it.encounter).flat_map(|it| &it.events);
        let events =
            self.set_pieces.iter().flat_map(|(_, draft)| &draft.events).chain(of_encounters);
        told.chain(events.flat_map(|event| &event.then).filter_map(|action| match action {
            ThenSpec::Find(name) => Some(name.as_str().into()),
            _ => None,
        }))
    }
}

pub(super) fn happenings(script: &Script) -> impl Iterator<Item = (FieldPath, &Happening)> {
    let stops = FieldPath::TOP.list("places", &script.places).map(|(place, it)| (place, &it.waits));
    let legs = FieldPath::TOP.list("legs", &script.legs);
    let sites = legs.flat_map(|(place, leg)| place.list("places", &leg.places));
    let all = stops.chain(sites.map(|(place, it)| (place, &it.waits)));
    all.flat_map(|(place, waits)| place.list("waits", waits))
}

fn check_creature(kind: &Name, kinds: &Bestiary, place: FieldPath, flaws: &mut Diagnostics) {
    if !kinds.called(kind).is_some_and(|kind| kind.is_creature()) {
        flaws.error(place, unknown("kind of creature", kind, kinds.creatures().map(|it| &it.name)));
    }
}

fn outcomes(happening: &Happening) -> impl Iterator<Item = &Outcome> {
    let of_options = happening.options.iter().flat_map(|option| [&option.then, &option.otherwise]);
    [&happening.won, &happening.lost].into_iter().chain(of_options)
}

pub(super) fn check_name(name: &Name, place: FieldPath, flaws: &mut Diagnostics) {
    if !(1..=LONGEST_NAME).contains(&name.chars().count()) {
        flaws.error(place, format!("this takes 1 to {LONGEST_NAME} letters"));
    }
}
