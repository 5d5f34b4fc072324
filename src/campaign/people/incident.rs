//! Incidents: what one of the named hunters brings to a fight, each once in a winter.

use std::sync::LazyLock;

use serde::Deserialize;

use super::{Beast, Encounter, Fact, Nature, People, Person};
use crate::campaign::story::Setting;
use crate::campaign::{Name, Prose, read_asset};
use crate::content::spec::{EventSpec, GearEntry, ThenSpec};
use crate::engine::model::Subclass;

pub static INCIDENTS: LazyLock<Vec<Incident>> =
    LazyLock::new(|| read_asset(include_str!("../../../assets/people/incidents.ron")));

/// `assets/people/incidents.ron` says what each field means.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Incident {
    pub id: Name,
    pub who: Nature,
    pub against: Vec<Foe>,
    pub text: Prose,
    #[serde(default)]
    unless: Vec<Fact>,
    #[serde(default)]
    pub(super) gear: Vec<GearEntry>,
    #[serde(default)]
    pub(super) helpers: usize,
    #[serde(default)]
    pub(super) stray: Option<Nature>,
    #[serde(default)]
    events: Vec<EventSpec>,
}

/// What the hunters are up against.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Foe {
    /// Prey that runs from a shout.
    Grazers,
    /// Prey that charges a shout.
    Giant,
    /// A meat-eater that is being stalked.
    Killer,
    Attacker,
}

impl Encounter {
    pub fn foe(&self) -> Foe {
        match self.herd.beast.kind().subclass() {
            _ if !self.is_prey => Foe::Attacker,
            Some(Subclass::Grazer) => Foe::Grazers,
            Some(Subclass::Jumbo) => Foe::Giant,
            _ => Foe::Killer,
        }
    }

    pub fn incident(&self) -> Option<&'static Incident> {
        INCIDENTS.iter().find(|it| Some(&it.id) == self.incident.as_ref())
    }

    pub(super) fn has(&self, name: &str) -> bool {
        self.near.iter().chain(&self.late).any(|it| it == name)
    }
}

impl Incident {
    /// The beasts that it brings on.
    pub(super) fn beasts(&self) -> impl Iterator<Item = Beast> {
        let spawned = self.events.iter().flat_map(|event| &event.then).filter_map(|action| {
            if let ThenSpec::Spawn { creatures, .. } = action { Some(creatures) } else { None }
        });
        spawned.flatten().filter_map(|entry| Beast::named(&entry.kind))
    }
}

impl People {
    /// One that suits this fight and has not been seen, if its hunter is there from the start.
    pub(super) fn draw_incident(&self, encounter: &Encounter) -> Option<Name> {
        let is_near = |it: &Person| encounter.near.iter().any(|name| it.name.is(name));
        let suits = |it: &&Incident| {
            it.against.contains(&encounter.foe())
                && !self.chronicle.remembers(&it.id)
                && !it.unless.iter().any(|fact| self.holds(fact))
                && self.living(it.who).is_some_and(is_near)
                && it.stray.is_none_or(|stray| self.living(stray).is_some())
                && it.helpers <= self.fit_party().filter(|it| !encounter.has(&it.name)).count()
        };
        let suitable: Vec<_> = INCIDENTS.iter().filter(suits).collect();
        self.hidden_dice("incident").pick(&suitable).map(|it| it.id.clone())
    }

    /// Its text, with the names in it.
    pub(crate) fn incident_text(&self, incident: &Incident) -> Prose {
        let who = self.living(incident.who).map(Person::title).unwrap_or_default();
        incident.text.casting("who", &who).casting("stray", &self.name_of(incident.stray))
    }

    /// Its events, with the names in them.
    pub(super) fn incident_events(&self, incident: &Incident) -> Vec<EventSpec> {
        let mut events = incident.events.clone();
        for action in events.iter_mut().flat_map(|event| &mut event.then) {
            match action {
                ThenSpec::Says { who, .. } => *who = self.name_of(Some(incident.who)),
                ThenSpec::Spawn { creatures, .. } if incident.stray.is_some() => {
                    creatures
                        .iter_mut()
                        .for_each(|it| it.name = Some(self.name_of(incident.stray)));
                }
                _ => {}
            }
        }
        events
    }

    fn name_of(&self, nature: Option<Nature>) -> String {
        nature.and_then(|it| self.living(it)).map(|it| it.name.to_string()).unwrap_or_default()
    }
}
