//! Why an order was refused: the rule, the numbers, and what would work.

use super::{Ink, Line, Span, aim_parts, counted, listed, named, say, terrain};
use crate::engine::grid::{Area, Cell, Inches};
use crate::engine::model::{
    Aim, Attack, AttackId, Attribute, Band, Delivery, FigureId, Order, Refusal, Status, Sweep, Task,
};
use crate::engine::view::View;

/// For a refused preview, pass the order that was being previewed.
pub fn refusal(view: View, order: Order, refusal: Refusal) -> Line {
    let known = order.who().filter(|&who| view.figure(who).is_some());
    match (refusal, known) {
        (Refusal::BattleOver, _) => say!["The battle is over."],
        (Refusal::Deploying, _) => say!["Until deployment ends, figures can only be placed."],
        (Refusal::NotDeploying, _) => say!["Figures are placed only before the first turn."],
        (Refusal::NotACreature, None) => say!["Only creatures act on instinct."],
        (Refusal::NotItsPhase, None) => say!["It is another side's turn."],
        (Refusal::Unknown, _) | (_, None) => say!["No such figure is in sight."],
        (_, Some(who)) => Refused { view, order, who }.because(refusal),
    }
}

struct Refused<'b> {
    view: View<'b>,
    order: Order,
    who: FigureId,
}

impl Refused<'_> {
    fn because(&self, refusal: Refusal) -> Line {
        let (view, who) = (self.view, self.who);
        let name = |id| named(view, id);
        let it = |rest: &str| say![name(who), " ", rest];
        let with = |before: &str, other, after: &str| say![it(before), " ", name(other), after];
        let target = self.target();
        match refusal {
            Refusal::BattleOver | Refusal::Unknown | Refusal::Deploying | Refusal::NotDeploying => {
                super::refusal(view, self.order, refusal)
            }
            Refusal::NotItsPhase if view[who].side != view.side() => it("is not yours to order."),
            Refusal::TakesNoOrders if view.kind(who).is_structure() => {
                it("is a structure, and takes no orders.")
            }
            Refusal::TakesNoOrders => {
                it("takes no orders. Bring a squad close, and civilians follow it.")
            }
            Refusal::NotItsPhase => it("acts in another phase of the turn."),
            Refusal::OutOfPlay(id) => say![name(id), self.absence(id)],
            Refusal::Panicking => self.panic(),
            Refusal::OutsideDeployment => match view.scenario().side(view[who].side).deployment {
                Some(zone) if matches!(self.order, Order::Use { .. }) => {
                    say![format!("It must be laid between {} and {}.", zone.from, zone.to)]
                }
                Some(zone) => it(&format!("must stand between {} and {}.", zone.from, zone.to)),
                None => it("must stand where it is."),
            },
            Refusal::NotACreature if !matches!(self.order, Order::Face { .. }) => {
                it("is not a creature. Only they roar and feed.")
            }
            Refusal::NotACreature => it("has no facing: only creatures do."),
            Refusal::Activated => it("has had its turn."),

            Refusal::AlreadyMoved => {
                self.all_who(|id| view.may_move(id).is_err(), "has already moved this turn.")
            }
            Refusal::Immobile => it("cannot move at all."),
            Refusal::Aboard(vehicle) => with("is aboard", vehicle, ". Move that, or get out."),
            Refusal::MovesOrFires => it("moves or fires in a turn, not both."),
            Refusal::FiredAtTheHalt => it("fired at the halt, and cannot move until next turn."),
            Refusal::Stopped => it("loaded or unloaded this turn, and cannot move."),
            Refusal::Climbed => it("got in or out this turn, and can do no more."),
            Refusal::MoveComesFirst => it("has attacked, which ends a creature's turn."),
            Refusal::AlreadyThere => it("can get no nearer."),
            Refusal::OffTheMap(at) if view.map().contains(at) => {
                it(&format!("would hang off the map at {at}, the top left of its base."))
            }
            Refusal::OffTheMap(at) => {
                say![format!(
                    "{at} is off the map, which runs from 0,0 to {}.",
                    view.map().bounds().to
                )]
            }
            Refusal::Impassable(ground) if matches!(self.order, Order::Use { .. }) => {
                say![format!("That would be lost in the {}.", terrain(ground))]
            }
            Refusal::Impassable(ground) => {
                it(&format!("cannot stand there: the {} is impassable.", terrain(ground)))
            }
            Refusal::Occupied(other) => with("cannot stand there:", other, " is in the way."),
            Refusal::TooFar { cost, allowance } => say![
                say![it("moves "), allowance, ", and the way there costs ", cost, "."],
                self.nearest_spot()
            ],
            Refusal::NoPath => say![it("has no way through to there."), self.nearest_spot()],
            Refusal::NotAtTheEdge => it("can leave the table only from its edge."),

            Refusal::AlreadyAttacked => {
                self.all_who(|id| view.may_attack(id).is_err(), "has already attacked this turn.")
            }
            Refusal::JustRoused => {
                it("has only just come or woken, and attacks from the next turn.")
            }
            Refusal::VehicleHasFired(jeep) => {
                say![name(jeep), " makes one attack a turn in all, and has made it."]
            }
            Refusal::CannotFireAboard(vehicle) => {
                with("cannot fire from inside", vehicle, ". Get out first.")
            }
            Refusal::Driving(jeep) => with("is driving", jeep, ", and has no hand free."),
            Refusal::NoSuchAttack => say![it("has no such attack."), self.attacks()],
            Refusal::Friend => say![target, " is on your own side."],
            Refusal::TargetAboard(vehicle) => {
                say![target, " is inside ", name(vehicle), ". Attack that."]
            }
            Refusal::NoLineOfSight => {
                say![it("has no line of sight to "), target, ". Move to where it is in view."]
            }
            Refusal::OutOfRange { range, longest: Inches::CONTACT } => {
                say![it("must be in contact, and "), target, " is ", range, " away."]
            }
            Refusal::OutOfRange { range, longest } if matches!(self.order, Order::Use { gear, .. } if view.scenario().gear(gear).range < longest) =>
            {
                say![
                    say![it("is out of range: "), range, " away, and it reaches ", longest],
                    say![
                        " with a walk. Aim ",
                        Inches(range.0.saturating_sub(longest.0)),
                        " nearer."
                    ]
                ]
            }
            Refusal::OutOfRange { range, longest } => say![
                say![it("is out of range: "), range, " away, and it reaches ", longest, ". "],
                say!["Get ", Inches(range.0.saturating_sub(longest.0)), " closer."]
            ],
            Refusal::TooClose { range, least } => {
                say![it("cannot shell nearer than "), least, ", and that is ", range, " away."]
            }
            Refusal::WrongFacing(id) => self.wrong_facing(id),
            Refusal::TooHard(aim) => say![
                it(&format!("needs {}: {}. ", aim.needs(), aim_parts(&aim))),
                format!("Two dice make {} at most. ", Aim::HARDEST),
                easier(&aim)
            ],
            Refusal::CannotHarm(id) => {
                let attack = view.kind(who).attack(id);
                let advice = match attack.is_some_and(|attack| attack.poison) {
                    true => ": armour stops poison.",
                    false => ". That takes a weapon that pierces armour, such as a LAW.",
                };
                let attack = attack.map_or("attack", |attack| &attack.name);
                say![name(who), format!("'s {attack} cannot harm "), target, advice]
            }
            Refusal::Unobserved => it("can shell only a cell that a friend sees."),
            Refusal::CannotRam => it("cannot ram: only vehicles can."),
            Refusal::NotRammable => it("can ram only creatures."),

            Refusal::CannotRide => it("cannot ride in a vehicle."),
            Refusal::NotATransport => say![target, " is not a vehicle of yours with seats."],
            Refusal::VehicleMoved => it("cannot get in or out of a vehicle that moved this turn."),
            Refusal::NoSeat { free, needed } => say![
                it(&format!("needs {}, and ", counted(needed.into(), "seat"))),
                target,
                format!(" has {free} free.")
            ],
            Refusal::HasAttacked => it("has attacked, and cannot get in or out until next turn."),
            Refusal::CannotGetThere { range } => say![
                it("cannot get to "),
                target,
                say![
                    " this turn: it is ",
                    range,
                    " away, with a move of ",
                    view.allowance(who),
                    "."
                ]
            ],
            Refusal::NotAboard => self.all_who(|id| view[id].is_active(), "is not in a vehicle."),
            Refusal::NoRoom => it("cannot get out: there is no free ground beside the vehicle."),

            Refusal::NotInThisBattle if view.scenario().has_fieldcraft() => {
                say!["This battle is played without that order."]
            }
            Refusal::NotInThisBattle => say!["That takes fieldcraft, and this battle has none."],
            Refusal::NotAUnit => it("is a creature. Only squads watch, shout and carry gear."),
            Refusal::SquadBusy(task) => {
                let done = match task {
                    Task::Firing => "has fired",
                    Task::Watching => "is on watch",
                    Task::UsingGear => "has used gear",
                };
                let rule = "In a turn a squad fires, or watches, or uses one piece of gear.";
                self.all_who(|_| true, &format!("{done}. {rule}"))
            }
            Refusal::Watching => it("is on watch until its next turn."),
            Refusal::WatchAfterMove => {
                let has_moved = |id| !view[id].spent.is_empty();
                self.all_who(has_moved, "has moved. Only those who stand still can watch.")
            }
            Refusal::NoGear => self.all_who(|_| true, "has none of that gear."),
            Refusal::Snared => it("is held fast, and cannot move in this turn."),
            Refusal::Burning => it("cannot stand there: it is on fire."),
            Refusal::RoarsAgain(turn) => {
                let cry = super::cry(view.kind(who)).unwrap_or("roar".into());
                it(&format!("cannot {cry} again until turn {turn}."))
            }
            Refusal::NoMeat => it("must be in contact with meat or a carcass."),
            Refusal::EatsNoMeat => it("eats no meat."),
        }
    }

    /// Says the words of the figure's squad, if it has comrades and the same is true of them all.
    fn all_who(&self, is_so: impl Fn(FigureId) -> bool, words: &str) -> Line {
        let view = self.view;
        let is_shared = |&squad: &_| {
            let standing: Vec<_> =
                view.members(squad).filter(|&id| view[id].is_in_play()).collect();
            standing.len() > 1 && standing.into_iter().all(&is_so)
        };
        match view[self.who].squad.filter(is_shared) {
            Some(squad) => {
                let name = &view.scenario().squad(squad).name;
                say![Span::new(Ink::Squad(squad), name), " ", super::grammar::after(name, words)]
            }
            None => say![named(view, self.who), " ", words],
        }
    }

    fn target(&self) -> Line {
        match self.order {
            Order::Attack { target, .. }
            | Order::Ram { target, .. }
            | Order::Board { vehicle: target, .. } => say![named(self.view, target)],
            Order::Use { at, .. } => say![at.to_string()],
            _ => say!["the target"],
        }
    }

    fn absence(&self, id: FigureId) -> &'static str {
        match self.view.figure(id).map(|figure| figure.status) {
            Some(Status::Waiting) => " has yet to arrive.",
            Some(Status::Gone) => " has left the table.",
            _ if self.view.kind(id).has(Attribute::Hardy) => " is knocked out.",
            _ if self.view.kind(id).is_creature() => " is dead.",
            _ => " is out of action.",
        }
    }

    fn panic(&self) -> Line {
        let hope = match self.view[self.who].squad.and_then(|it| self.view.rallies_on(it)) {
            Some(face) => format!("until rallied, on {face} or more."),
            None if self.view.scenario().has_fieldcraft() => {
                "until another squad's leader is near enough to rally it.".to_owned()
            }
            None => "again: there is no leader to rally behind.".to_owned(),
        };
        say![self.all_who(|_| true, "is in panic, and will take no orders "), hope]
    }

    fn nearest_spot(&self) -> Option<String> {
        let Order::Move { who, to } = self.order else { return None };
        self.view.may_move(who).ok()?;
        let gap = |&at: &Cell| Area::from(at).gap_squared(to.into());
        let nearest = self.view.reach(who).cells().min_by_key(gap)?;
        (nearest != self.view[who].at).then(|| format!(" It can get as far as {nearest}."))
    }

    fn attacks(&self) -> String {
        let describe = |attack: &Attack| match attack.delivery {
            Delivery::Shell { .. } => format!("{} (aimed at a cell)", attack.name),
            delivery if delivery.tramples() => format!("{} (by moving over them)", attack.name),
            _ => attack.name.clone(),
        };
        match &self.view.kind(self.who).attacks[..] {
            [] => " It is unarmed.".to_owned(),
            attacks => format!(" It has: {}.", listed(attacks.iter().map(describe))),
        }
    }

    fn wrong_facing(&self, id: AttackId) -> Line {
        let attack = self.view.kind(self.who).attack(id);
        let reach = match attack.map(|attack| attack.delivery) {
            Some(Delivery::Strike { sweep: Sweep::Rear, .. }) => "its flanks and rear",
            _ => "its front",
        };
        let attack = attack.map_or("attack", |attack| &attack.name);
        let rest = format!("'s {attack} lands only to {reach}. Turn it, or use another attack.");
        say![named(self.view, self.who), rest]
    }
}

fn easier(aim: &Aim) -> &'static str {
    match aim.band {
        Band::Long | Band::Medium => "Get closer.",
        _ if aim.moving => "Fire at the halt.",
        _ if aim.cover => "Wait until it leaves cover.",
        _ => "Try another weapon or another target.",
    }
}
