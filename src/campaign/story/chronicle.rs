//! What a run remembers of its stories, and the orders and events of one.

use serde::{Deserialize, Serialize};

use super::{Setting, Story};
use crate::campaign::text::Text;
use crate::campaign::{AnyEvent, Name, Prose};
use crate::engine::dice::Roll;
use crate::protocol::json_enums;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "", default, deny_unknown_fields)]
pub struct Chronicle<S: Setting> {
    /// The ids of the stories that have come up, in order.
    pub met: Vec<Name>,
    pub remembered: Vec<Name>,
    /// Each after the person who bears it.
    pub marks: Vec<(Name, Name)>,
    pub legends: Vec<Name>,
    pub(super) sequels: Vec<Sequel>,
    pub(super) scene: Option<Scene<S>>,
}

impl<S: Setting> Default for Chronicle<S> {
    fn default() -> Self {
        let (met, remembered, marks, legends, sequels, scene) = Default::default();
        Self { met, remembered, marks, legends, sequels, scene }
    }
}

impl<S: Setting> Chronicle<S> {
    pub fn remembers(&self, memory: &str) -> bool {
        self.remembered.iter().any(|it| it.is(memory))
    }

    /// For one who will not live to be what they say.
    pub fn forget_legends_of(&mut self, who: &str) {
        let ends_a_word = |rest: &str| !rest.starts_with(char::is_alphanumeric);
        self.legends.retain(|legend| !legend.split(who).skip(1).any(ends_a_word));
    }

    pub fn has_marked(&self, who: &str, mark: &str) -> bool {
        self.marks.iter().any(|(bearer, borne)| bearer.is(who) && borne.is(mark))
    }
}

/// A story that is to come back.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Sequel {
    pub id: Name,
    pub from_day: u32,
    /// Those of the story that called for it. They keep their parts.
    pub cast: Cast,
}

/// The story that is before the player.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "")]
pub(super) enum Scene<S: Setting> {
    /// A copy with only the options on offer, so that a save does not depend on the library.
    Asking { story: Box<Story<S>>, cast: Cast },
    /// What came of the choice.
    Told { title: Name, events: Vec<AnyEvent> },
}

/// Each role, with the person who has it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Cast(pub(super) Vec<(Name, Name)>);

impl Cast {
    pub fn player_of(&self, role: &str) -> Option<&Name> {
        self.0.iter().find(|(part, _)| part.is(role)).map(|(_, who)| who)
    }

    pub(super) fn has(&self, who: &Name) -> bool {
        self.0.iter().any(|(_, player)| player == who)
    }

    /// The text with their names in it.
    pub(super) fn fill<const P: bool>(&self, text: &Text<P>) -> Text<P> {
        self.0.iter().fold(text.clone(), |text, (role, who)| text.casting(role, who))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Answer {
    /// By its place among those on offer.
    Choose(usize),
    /// From what came of it.
    GoOn,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Event {
    Began { id: Name, title: Name },
    Chose(Name),
    Tested { who: Name, needs: Name, roll: Roll, passed: bool },
    Told(Prose),
}

json_enums! {
    Event { Began { id, title }, Chose(label), Tested { who, roll, passed }, Told(text) }
}
