use std::fmt;

use serde::{Deserialize, Serialize};

use crate::engine::dice::{Audience, Tag};

macro_rules! number {
    ($(#[$doc:meta])* $name:ident($inner:ty)) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(Serialize, Deserialize)]
        #[serde(transparent)]
        pub struct $name(pub $inner);

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }
    };
}

macro_rules! id {
    ($(#[$doc:meta])* $name:ident($inner:ty)) => {
        number!($(#[$doc])* $name($inner));

        impl $name {
            /// The ids of a list with this many entries.
            pub fn first(count: usize) -> impl DoubleEndedIterator<Item = Self> + Clone {
                (0..count).map(|index| Self(index as $inner))
            }

            pub const fn index(self) -> usize {
                self.0 as usize
            }
        }
    };
}

id!(
    /// A figure's place in the battle. Those that the scenario lists come first, in its order.
    FigureId(u16)
);
id!(SquadId(u16));
id!(SideId(u8));
id!(KindId(u16));
id!(TableId(u16));
id!(GearId(u16));
id!(TriggerId(u16));
id!(SpeechId(u16));
id!(FlagId(u16));
id!(FindId(u16));
id!(
    /// An attack's place in its kind's list.
    AttackId(u8)
);
id!(
    /// An objective's place in its side's list.
    ObjectiveId(u8)
);
id!(
    /// The creatures of one scenario entry.
    HerdId(u16)
);
number!(
    /// Hit points, or damage to them.
    Hp(u16)
);
number!(
    /// Reputation: the highest face on which a die passes.
    Rep(u8)
);
number!(
    /// A turn's number, counted from 1.
    Turn(u16)
);

impl From<SideId> for Audience {
    fn from(side: SideId) -> Self {
        Self::onlooker(side.0)
    }
}

/// Someone whom a throw concerns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Party {
    Figure(FigureId),
    Squad(SquadId),
}

impl From<Party> for Tag {
    fn from(party: Party) -> Self {
        match party {
            Party::Figure(id) => Self(id.0.into()),
            Party::Squad(id) => Self(1 << u16::BITS | u32::from(id.0)),
        }
    }
}

impl From<Tag> for Party {
    fn from(Tag(bits): Tag) -> Self {
        u16::try_from(bits)
            .map_or(Self::Squad(SquadId(bits as u16)), |id| Self::Figure(FigureId(id)))
    }
}
