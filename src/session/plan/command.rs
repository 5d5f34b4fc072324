//! What a person asks for, and the single orders that it comes to.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::{Formation, Group, Volley, Weapons, trick};
use crate::engine::grid::Cell;
use crate::engine::model::{FigureId, GearId, Kind, Order, Phase, Refusal};
use crate::engine::view::View;

/// One step of a person's play. It is undone as a whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Command {
    Order(Order),
    /// To the places that [`Formation::plan`] shows. In deployment, it sets the figures down there.
    Move {
        who: Group,
        to: Cell,
    },
    /// The attacks that [`Volley::plan`] lists, until the target dies or splits.
    Volley {
        who: Group,
        target: FigureId,
        weapons: Weapons,
    },
    /// The move that [`Formation::closing`] shows, and then a volley: how a creature attacks.
    Close {
        who: Group,
        target: FigureId,
        weapons: Weapons,
    },
    /// Every mortar of the group that can.
    Shell {
        who: Group,
        at: Cell,
    },
    /// One vehicle of the group: of those that can, the first that hits hardest.
    Ram {
        who: Group,
        target: FigureId,
    },
    /// As many as there are seats for, in `vehicle`, or else in the group's own vehicles.
    Board {
        who: Group,
        vehicle: Option<FigureId>,
    },
    /// The group's members that are riding, and all who ride in its vehicles.
    Leave {
        who: Group,
    },
    /// Those of the group at the table's edge step off it.
    Withdraw {
        who: Group,
    },
    /// All who can, but for LAWs that were not asked for.
    Watch {
        who: Group,
        towards: Cell,
        weapons: Weapons,
    },
    /// One figure of the group, who may walk to a place first.
    Shout {
        who: Group,
        #[serde(default)]
        from: Option<Cell>,
    },
    /// Whoever can get the gear there. With `walks`, one may walk to within range first.
    Use {
        who: Group,
        gear: GearId,
        at: Cell,
        walks: bool,
    },
    /// One creature of the group: of those that can, the nearest to an enemy.
    Roar {
        who: Group,
    },
    /// All that are at meat.
    Feed {
        who: Group,
    },
    /// The sergeant plays this group. The phase goes on.
    AutoGroup(Group),
    /// The sergeant plays what is left of the phase, and ends it.
    AutoPhase,
    /// The sergeant takes over the side, until [`Seat::take_back`](super::Seat::take_back).
    AutoBattle,
}

/// Why nothing was done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refused {
    /// The rules refuse this order. For a group, it is the member's refusal that says most.
    Order(Order, Refusal),
    /// Only a LAW or a mortar, such as this figure's, could fire, and none was asked for.
    HeldBack(FigureId),
    /// Nobody in the group is left to do that.
    Nobody,
    /// The game is [`Waiting`](super::Waiting) for something else.
    NotNow,
}

impl From<Order> for Command {
    fn from(order: Order) -> Self {
        Self::Order(order)
    }
}

/// An order that only some kinds can give, and that is aimed. Front ends offer each one alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Special {
    Shell,
    Ram,
}

/// What a special order is aimed at, and how its command is made.
#[derive(Clone, Copy)]
pub enum Aimed {
    AtCell(fn(Group, Cell) -> Command),
    AtEnemy(fn(Group, FigureId) -> Command),
}

impl Special {
    pub const ALL: [Self; 2] = [Self::Shell, Self::Ram];

    pub const fn aimed(self) -> Aimed {
        match self {
            Self::Shell => Aimed::AtCell(|who, at| Command::Shell { who, at }),
            Self::Ram => Aimed::AtEnemy(|who, target| Command::Ram { who, target }),
        }
    }

    fn suits(self, kind: &Kind) -> bool {
        match self {
            Self::Shell => kind.shell().is_some(),
            Self::Ram => kind.ram.is_some(),
        }
    }

    /// Whether any of these figures could give it, at the right target.
    pub fn is_ready(self, view: View, figures: &[FigureId]) -> bool {
        figures.iter().any(|&id| self.suits(view.kind(id)) && view.may_attack(id).is_ok())
    }

    /// Whether there is anything at which this figure could aim it now.
    pub fn can_be_given(self, view: View, who: FigureId) -> bool {
        let takes = |command: Command| command.check(view).is_ok();
        self.is_ready(view, &[who])
            && match self.aimed() {
                Aimed::AtCell(at) => {
                    view.map().bounds().cells().any(|it| takes(at(who.into(), it)))
                }
                Aimed::AtEnemy(at) => view.enemies().any(|(it, _)| takes(at(who.into(), it))),
            }
    }

    /// The command that aims it at an enemy in view.
    pub fn against(self, view: View, who: Group, target: FigureId) -> Command {
        match self.aimed() {
            Aimed::AtCell(command) => command(who, view[target].base().centre()),
            Aimed::AtEnemy(command) => command(who, target),
        }
    }
}

impl Command {
    /// The usual way to attack: soldiers fire from where they stand, and creatures close in first,
    /// unless an attack that the player has chosen reaches already.
    pub fn attack(view: View, who: Group, target: FigureId, weapons: Weapons) -> Self {
        let volley = Self::Volley { who, target, weapons };
        let closes = matches!(view.phase(), Phase::Creatures(_))
            && !(matches!(weapons, Weapons::Like(..)) && volley.check(view).is_ok())
            && Formation::closing(view, who, target).refusal().is_none();
        if closes { Self::Close { who, target, weapons } } else { volley }
    }

    /// The enemy that it attacks.
    pub const fn target(self) -> Option<FigureId> {
        match self {
            Self::Order(order) => order.target(),
            Self::Volley { target, .. } | Self::Close { target, .. } | Self::Ram { target, .. } => {
                Some(target)
            }
            _ => None,
        }
    }

    /// Whether any of it would be done now.
    pub fn check(self, view: View) -> Result<(), Refused> {
        self.orders(view).map(drop)
    }

    /// The orders to try in turn. A later one may yet be refused, as when the seats run out.
    /// The sergeant's orders are not known ahead, so there are none for those commands.
    pub(in crate::session) fn orders(self, view: View) -> Result<Vec<Order>, Refused> {
        let each = |group: Group, order: &dyn Fn(FigureId) -> Order| {
            playable(view, group.members(view).into_iter().map(order))
        };
        match self {
            Self::Order(order) => playable(view, [order]),
            Self::Move { who, to } => Formation::plan(view, who, to).orders(view),
            Self::Volley { who, target, weapons } => {
                Volley::plan(view, who, target, weapons).orders(view)
            }
            Self::Close { who, target, weapons } => {
                let moves = Formation::closing(view, who, target).orders(view);
                moves.or_else(|_| Volley::plan(view, who, target, weapons).orders(view))
            }
            Self::Shell { who, at } => each(who, &|who| Order::Shell { who, at }),
            Self::Ram { who, target } => {
                let force = |order: &Order| Some(view.kind(order.who()?).ram?.highest_total());
                let rams = each(who, &|who| Order::Ram { who, target })?;
                Ok(rams.into_iter().min_by_key(|order| Reverse(force(order))).into_iter().collect())
            }
            Self::Board { who, vehicle } => playable(view, boardings(view, who, vehicle)),
            Self::Leave { who } => playable(view, leavings(view, who)),
            Self::Withdraw { who } => each(who, &|who| Order::Withdraw { who }),
            Self::Watch { who, towards, weapons } => trick::watch(view, who, towards, weapons),
            Self::Shout { who, from } => trick::shout(view, who, from),
            Self::Use { who, gear, at, walks } => trick::gear_use(view, who, gear, at, walks),
            Self::Roar { who } => {
                let gap = |order: &Order| {
                    let base = view[order.who()?].base();
                    view.enemies().map(|(_, it)| it.base().gap_squared(base)).min()
                };
                let roars = each(who, &|who| Order::Roar { who })?;
                Ok(roars.into_iter().min_by_key(gap).into_iter().collect())
            }
            Self::Feed { who } => each(who, &|who| Order::Feed { who }),
            Self::AutoGroup(group) => {
                let has_anything_left =
                    |&id: &FigureId| view.may_move(id).is_ok() || view.may_attack(id).is_ok();
                let anyone = group.members(view).iter().any(has_anything_left);
                anyone.then(Vec::new).ok_or(Refused::Nobody)
            }
            Self::AutoPhase | Self::AutoBattle => playable(view, [Order::End]).map(|_| Vec::new()),
        }
    }
}

/// Those of the orders that the rules would take now, if there are any.
pub(super) fn playable(
    view: View,
    orders: impl IntoIterator<Item = Order>,
) -> Result<Vec<Order>, Refused> {
    let (mut taken, mut refused) = (Vec::new(), Vec::new());
    for order in orders {
        match view.check(order) {
            Ok(()) => taken.push(order),
            Err(refusal) => refused.push((order, refusal)),
        }
    }
    if taken.is_empty() { Err(most_useful(refused)) } else { Ok(taken) }
}

/// Bulky teams first, so that the last two seats are not split between two vehicles.
fn boardings(view: View, group: Group, vehicle: Option<FigureId>) -> Vec<Order> {
    let mut riders = group.members(view);
    if let Some(&who) = riders.iter().find(|&&id| view.figure(id).is_none()) {
        return vec![Order::Board { who, vehicle: vehicle.unwrap_or(who) }];
    }
    let has_seats = |&id: &FigureId| view.kind(id).seats > 0;
    let vehicles: Vec<_> = match vehicle {
        Some(vehicle) => vec![vehicle],
        None if riders.iter().any(has_seats) => riders.iter().copied().filter(has_seats).collect(),
        None => view.own().map(|(id, _)| id).filter(has_seats).collect(),
    };
    riders.sort_by_key(|&id| Reverse(view.kind(id).bulk));
    let choices = |who: FigureId| {
        let mut nearest = vehicles.clone();
        nearest
            .sort_by_key(|&id| view.figure(id).map(|it| it.base().gap_squared(view[who].base())));
        nearest.into_iter().map(move |vehicle| Order::Board { who, vehicle })
    };
    riders.into_iter().flat_map(choices).collect()
}

fn leavings(view: View, group: Group) -> Vec<Order> {
    let mut riders = group.members(view);
    let carried = |&id: &FigureId| view[id].carrier().is_some_and(|it| riders.contains(&it));
    let guests: Vec<_> = view.own().map(|(id, _)| id).filter(carried).collect();
    riders.extend(guests);
    riders.sort_unstable();
    riders.dedup();
    riders.into_iter().map(|who| Order::Leave { who }).collect()
}

/// Of a group's refusals, the one from whoever came nearest to obeying.
pub(super) fn most_useful(refusals: impl IntoIterator<Item = (Order, Refusal)>) -> Refused {
    let best = refusals.into_iter().min_by_key(|&(_, refusal)| remoteness(refusal));
    best.map_or(Refused::Nobody, |(order, refusal)| Refused::Order(order, refusal))
}

fn remoteness(refusal: Refusal) -> (u8, u16) {
    match refusal {
        Refusal::TooHard(aim) => (0, aim.needs().into()),
        Refusal::OutOfRange { range, longest } => (2, range.0.saturating_sub(longest.0)),
        Refusal::CannotGetThere { range } => (2, range.0),
        Refusal::AlreadyMoved
        | Refusal::AlreadyAttacked
        | Refusal::JustRoused
        | Refusal::VehicleHasFired(_)
        | Refusal::MovesOrFires
        | Refusal::WatchAfterMove
        | Refusal::Climbed => (3, 0),
        Refusal::Aboard(_) | Refusal::CannotFireAboard(_) | Refusal::Driving(_) => (4, 0),
        Refusal::Immobile
        | Refusal::NoSuchAttack
        | Refusal::CannotRam
        | Refusal::CannotRide
        | Refusal::NotAboard => (5, 0),
        _ => (1, 0),
    }
}
