//! Checks that what was read from a save could have come from a real battle.

use super::{
    AttackId, Attribute, Board, Body, Effect, Ending, Event, Fieldcraft, Figure, FigureId, Gear,
    GearId, Intent, Kind, KindId, Land, Muster, Objective, ObjectiveId, Outcome, Piece, Role,
    Scenario, SideId, Snapshot, SquadId, Start, Status, Thing, TriggerId, Turn,
};
use crate::engine::grid::{Area, Cell, Footing, Map, Path};

/// What is impossible about a scenario or a snapshot.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct InvalidState(pub String);

fn require(holds: bool, fault: impl FnOnce() -> String) -> Result<(), InvalidState> {
    if holds { Ok(()) } else { Err(InvalidState(fault())) }
}

pub(super) fn is_plain(text: &str) -> bool {
    !text.contains(char::is_control)
}

impl Kind {
    /// What a figure turns into takes its place, so it must fit there. A crew need only get out.
    pub fn check_remains(&self, next: &Self) -> Result<(), InvalidState> {
        let takes_its_place = (next.base, next.shrinks_below) == (self.base, self.shrinks_below)
            && next.seats >= self.seats
            && (next.bulk > 0 || self.bulk == 0);
        let fits = next.role() == self.role()
            && next.has(Attribute::Flying) == self.has(Attribute::Flying)
            && next.crew == 0
            && (self.crew > 0 || takes_its_place);
        require(fits, || {
            let needs = "must have no crew, and move, ride and stand as it does";
            format!("`{}` leaves `{}`, which {needs}", self.name, next.name)
        })
    }

    /// A structure or a civilian has nothing that would need an order.
    pub fn check_role(&self) -> Result<(), &'static str> {
        let is_unarmed = self.attacks.is_empty() && self.ram.is_none() && self.crew == 0;
        match self.role() {
            Role::Structure if self.hit_points.is_none() => Err("a structure needs `hp`"),
            Role::Structure if !is_unarmed || self.fast_pace.max(self.pace).0 > 0 => {
                Err("a structure has no `move`, `attacks`, `ram` or `crew`")
            }
            Role::Civilian if !is_unarmed || self.seats > 0 => {
                Err("a civilian has no `attacks`, `ram`, `crew` or `seats`")
            }
            _ => Ok(()),
        }
    }
}

impl Body {
    fn is_valid(self) -> bool {
        self.hp <= self.full_hp && self.full_hp.0 > 0
    }
}

impl Scenario {
    /// Every id points somewhere, every number is within the limits, and all text is only text.
    pub fn validate(&self) -> Result<(), InvalidState> {
        require((1..=Self::MOST_SIDES).contains(&self.sides.len()), || {
            format!("there are {} sides", self.sides.len())
        })?;
        require((1..=Self::MOST_FIGURES).contains(&self.figures.len()), || {
            format!("there are {} figures", self.figures.len())
        })?;
        require(self.squads.len() <= self.figures.len(), || {
            "there are more squads than figures".into()
        })?;
        require((Turn(1)..=Self::MOST_TURNS).contains(&self.turns), || {
            format!("the battle lasts {} turns", self.turns)
        })?;

        require(self.texts().chain(self.briefing.lines()).all(is_plain), || {
            "a name holds a control code".into()
        })?;
        require(self.has_valid_alliances(), || "an alliance is impossible".into())?;
        require(self.has_valid_medals(), || "a medal is impossible".into())?;
        require(self.has_valid_script(), || "an event is impossible".into())?;
        for kind in &self.kinds {
            require(self.is_valid_kind(kind), || {
                format!("the kind `{}` is impossible", kind.name)
            })?;
            kind.leaves.map_or(Ok(()), |next| kind.check_remains(self.kind(next)))?;
        }
        for side in &self.sides {
            let is_valid = side.objectives.len() <= usize::from(u8::MAX)
                && side.objectives.iter().all(|objective| self.is_valid_objective(objective))
                && [0, side.objectives.len()].contains(&side.terms.len())
                && side.deployment.is_none_or(|zone| self.holds(zone));
            require(is_valid, || {
                format!("an objective or a zone of {} points nowhere", side.name)
            })?;
        }
        for (id, squad) in SquadId::first(self.squads.len()).zip(&self.squads) {
            let belongs = |member: &FigureId| {
                self.figures.get(member.index()).is_some_and(|muster| muster.squad == Some(id))
            };
            let is_valid = self.has_side(squad.side)
                && squad.members.iter().all(belongs)
                && squad.members.is_sorted_by(|a, b| a < b);
            require(is_valid, || {
                format!("the squad {} lists a side or a figure that is not its own", squad.name)
            })?;
        }
        require(self.fieldcraft.as_ref().is_none_or(|it| self.is_valid_fieldcraft(it)), || {
            "the gear, meat or fires are impossible".into()
        })?;
        for (id, muster) in FigureId::first(self.figures.len()).zip(&self.figures) {
            require(self.is_valid_muster(id, muster), || {
                format!("{} is set out impossibly", muster.name)
            })?;
        }
        Ok(())
    }

    fn texts(&self) -> impl Iterator<Item = &str> {
        let kinds = self.kinds.iter().flat_map(|kind| {
            let attacks = kind.attacks.iter().flat_map(|attack| [&attack.name, &attack.verb]);
            [&kind.name, &kind.label, &kind.plural, &kind.counter]
                .into_iter()
                .chain(&kind.cry)
                .chain(attacks)
        });
        let zones = self
            .sides
            .iter()
            .flat_map(|side| &side.objectives)
            .filter_map(|it| Some(&it.zone()?.name));
        let figures = self.figures.iter().flat_map(|muster| {
            [&muster.name, &muster.title]
                .into_iter()
                .chain(muster.goal.as_ref().map(|goal| &goal.zone.name))
        });
        let stakes = self.sides.iter().flat_map(|side| &side.stakes);
        let names = (self.sides.iter().map(|side| &side.name))
            .chain(self.squads.iter().map(|squad| &squad.name))
            .chain(&self.loadout)
            .chain(stakes.flat_map(|it| [&it.ruin, &it.way_out.0, &it.way_out.1]))
            .chain(self.tables.iter().map(|table| &table.name))
            .chain(self.gear_kinds().iter().map(|gear| &gear.name));
        let descriptions = (self.kinds.iter().map(|kind| &kind.description))
            .chain(self.gear_kinds().iter().map(|gear| &gear.description));
        let lines = [&self.name].into_iter().chain(names).chain(kinds).chain(zones).chain(figures);
        lines.map(String::as_str).chain(descriptions.flat_map(|text| text.lines()))
    }

    pub(super) fn has_side(&self, side: SideId) -> bool {
        side.index() < self.sides.len()
    }

    pub(super) fn has_figures(&self, figures: &[FigureId]) -> bool {
        figures.iter().all(|id| id.index() < self.figures.len())
    }

    pub(super) fn holds(&self, area: Area) -> bool {
        self.map.bounds().encloses(area) && area == Area::between(area.from, area.to)
    }

    fn is_valid_kind(&self, kind: &Kind) -> bool {
        kind.leaves.is_none_or(|next| next.index() < self.kinds.len())
            && kind.nature.is_none_or(|nature| nature.table.index() < self.tables.len())
            && kind.attacks.len() <= Kind::MOST_ATTACKS
            && kind.pace.max(kind.fast_pace) <= Path::LONGEST
            && kind.dv.0 <= kind.dv.1
            && kind.hit_points.is_none_or(|span| 0 < span.0.0 && span.0 <= span.1)
            && (kind.seats == 0 || kind.is_vehicle() && kind.bulk == 0)
            && (kind.hit_points.is_some() || !kind.is_creature())
            && kind.check_role().is_ok()
    }

    fn has_gear(&self, gear: GearId) -> bool {
        gear.index() < self.gear_kinds().len()
    }

    pub(super) fn is_valid_kit(&self, kit: &[(SquadId, GearId)]) -> bool {
        kit.iter().all(|&(squad, gear)| squad.index() < self.squads.len() && self.has_gear(gear))
    }

    fn is_valid_fieldcraft(&self, fieldcraft: &Fieldcraft) -> bool {
        let is_valid_gear = |gear: &Gear| {
            gear.range <= Gear::FARTHEST && (1..=Gear::MOST_EFFECTS).contains(&gear.effects.len())
        };
        let mut places = fieldcraft.meat.iter().map(|(at, _)| at).chain(&fieldcraft.fires);
        fieldcraft.gear.iter().all(is_valid_gear)
            && self.is_valid_kit(&fieldcraft.kit)
            && fieldcraft.traps.iter().all(|&(at, it)| self.map.contains(at) && self.has_gear(it))
            && places.all(|&at| self.map.contains(at))
    }

    fn is_valid_objective(&self, objective: &Objective) -> bool {
        match objective {
            Objective::Destroy(figures) | Objective::Protect(figures) => self.has_figures(figures),
            Objective::Hold { zone, .. } => self.holds(zone.area),
            Objective::Reach { zone, figures, .. } => {
                self.holds(zone.area) && self.has_figures(figures)
            }
            Objective::HoldOut | Objective::Trophies { .. } => true,
        }
    }

    fn is_valid_muster(&self, id: FigureId, muster: &Muster) -> bool {
        let Some(kind) = self.kinds.get(muster.kind.index()) else { return false };
        let in_its_squad = |squad: SquadId| {
            self.squads.get(squad.index()).is_some_and(|plan| {
                plan.side == muster.side && plan.members.binary_search(&id).is_ok()
            })
        };
        let carries = |vehicle: &Muster| {
            vehicle.side == muster.side
                && matches!(vehicle.start, Start::At(_))
                && self.kinds.get(vehicle.kind.index()).is_some_and(|kind| kind.seats > 0)
        };
        self.has_side(muster.side)
            && muster.squad.is_some() == (kind.role() == Role::Unit)
            && muster.squad.is_none_or(in_its_squad)
            && muster.hp.is_none_or(|hp| hp.0 > 0)
            && muster.wounds.is_none_or(|wounds| Some(wounds) < muster.hp)
            && muster.goal.as_ref().is_none_or(|goal| self.holds(goal.zone.area))
            && match muster.start {
                Start::At(at) => self.map.contains(at),
                Start::Aboard(vehicle) => self.figures.get(vehicle.index()).is_some_and(carries),
            }
    }
}

impl Snapshot {
    /// Checks this against a valid scenario and its map as it now is, and returns where its figures
    /// stand.
    pub(crate) fn validate(&self, scenario: &Scenario, map: &Map) -> Result<Board, InvalidState> {
        let counts_agree = self.standings.len() == scenario.sides.len()
            && self.squads.len() == scenario.squads.len()
            && (scenario.figures.len()..=Self::MOST_FIGURES).contains(&self.figures.len())
            && self.lost_sight.len() == self.figures.len() * scenario.sides.len();
        require(counts_agree, || {
            "the sides, squads or figures do not match the scenario's".into()
        })?;
        require((Turn(1)..=scenario.turns).contains(&self.turn), || {
            format!("it is turn {} of {}", self.turn, scenario.turns)
        })?;
        require(scenario.has_side(self.phase.side()), || "the side to play does not exist".into())?;
        require(self.outcome.is_none_or(|outcome| scenario.is_valid_outcome(outcome)), || {
            "the result points nowhere".into()
        })?;
        let provoked =
            |&(victim, shooter): &(FigureId, FigureId)| self.has(victim) && self.has(shooter);
        require(self.provocations.iter().all(provoked), || {
            "a provocation names a figure that does not exist".into()
        })?;
        let on_map = self
            .lost_sight
            .iter()
            .flatten()
            .all(|sighting| scenario.map.contains(sighting.at) && sighting.turn <= self.turn);
        require(on_map, || "a figure was last seen off the map".into())?;
        require(self.is_valid_land(scenario), || {
            "a fire or a piece of gear points nowhere".into()
        })?;
        require(scenario.is_valid_script_state(&self.script), || {
            "the state of an event points nowhere".into()
        })?;

        let mut board = Board::empty(map);
        for (id, figure) in FigureId::first(self.figures.len()).zip(&self.figures) {
            require(self.ids_hold(scenario, id, figure), || {
                format!("figure {id} has an id that points nowhere")
            })?;
            let name = || scenario.name_of(figure.origin, figure.part);
            require(scenario.map.contains(figure.at), || format!("{} is off the map", name()))?;
            let kind = scenario.kind(figure.kind);
            let alive = |body: Body| {
                body.is_valid()
                    && (body.hp.0 > 0 || matches!(figure.status, Status::Dead | Status::Gone))
            };
            require(
                figure.body.map_or(!kind.is_creature() && !kind.is_structure(), alive),
                || format!("{} has impossible hit points", name()),
            )?;
            require(figure.size == kind.base_at(figure.hp()), || {
                format!("{} has the wrong base", name())
            })?;
            let is_spawned = figure.status == Status::Waiting && scenario.muster(id).in_reserve;
            require(figure.is_seen_by(figure.side) || is_spawned, || {
                format!("{} is hidden from its own side", name())
            })?;
            if figure.is_active() {
                let ground = map.ground(Footing { mobility: kind.mobility(), size: figure.size });
                require(ground.can_stand(figure.at), || {
                    format!("{} stands where it cannot", name())
                })?;

                require(board.is_free(figure.base()), || {
                    format!("{} stands on another figure", name())
                })?;
                board.put(id, figure.base());
            }
        }
        Ok(board)
    }

    fn is_valid_land(&self, scenario: &Scenario) -> bool {
        let Land { kit, things, noises, fires, ground } = &self.land;
        let mut places = fires.keys().chain(ground.keys()).chain(noises.iter().map(|it| &it.at));
        let makers = things.iter().map(|it| it.by).chain(noises.iter().map(|it| it.maker));
        scenario.is_valid_kit(kit)
            && things.iter().all(|laid| scenario.is_valid_thing(&laid.thing))
            && places.all(|&at| scenario.map.contains(at))
            && fires.values().all(|&lit| lit <= self.turn)
            && makers.flatten().all(|id| self.has(id))
    }

    fn has(&self, id: FigureId) -> bool {
        id.index() < self.figures.len()
    }

    fn ids_hold(&self, scenario: &Scenario, id: FigureId, figure: &Figure) -> bool {
        let (Some(muster), Some(kind)) =
            (scenario.figures.get(figure.origin.index()), scenario.kinds.get(figure.kind.index()))
        else {
            return false;
        };
        let is_own = id.index() < scenario.figures.len();
        let carries = |vehicle: FigureId| {
            self.figures.get(vehicle.index()).is_some_and(|vehicle| {
                vehicle.is_active()
                    && vehicle.side == figure.side
                    && scenario.kinds.get(vehicle.kind.index()).is_some_and(|kind| kind.seats > 0)
            })
        };
        let on_map = |cell: Cell| scenario.map.contains(cell);
        let intent_holds = match figure.mind.intent {
            Intent::Charge { target, .. } => self.has(target) && target != id,
            Intent::Leave { from, exit, .. } => on_map(from) && exit.is_none_or(on_map),
            Intent::Eat { at } => on_map(at),
            Intent::Stampede { heading } => {
                heading.x.abs().max(heading.y.abs()) <= 2 * Map::LONGEST_SIDE as i16
            }
            Intent::Habit | Intent::TurnedAbout | Intent::Feed { .. } => true,
        };
        (figure.side, figure.squad) == (muster.side, muster.squad)
            && (kind.role() == Role::Unit) == figure.squad.is_some()
            && figure.mind.follows.is_none_or(|squad| squad.index() < scenario.squads.len())
            && if is_own {
                figure.origin == id && figure.part == 0
            } else {
                figure.part > 0 && figure.status != Status::Waiting
            }
            && figure.carrier().is_none_or(|vehicle| kind.bulk > 0 && carries(vehicle))
            && [figure.felled_by, figure.mind.quarry, figure.mind.shuns]
                .into_iter()
                .flatten()
                .all(|other| self.has(other))
            && intent_holds
    }
}

/// A recorded history is checked against its scenario before it is shown.
impl Scenario {
    pub fn is_valid_piece(&self, piece: &Piece) -> bool {
        piece.origin.index() < self.figures.len()
            && piece.kind.index() < self.kinds.len()
            && self.has_side(piece.side)
            && piece.squad.is_none_or(|squad| squad.index() < self.squads.len())
            && self.map.contains(piece.at)
            && piece.body.is_none_or(Body::is_valid)
    }

    pub fn is_valid_thing(&self, thing: &Thing) -> bool {
        self.map.contains(thing.at)
            && match thing.gear {
                Some((gear, side)) => self.has_gear(gear) && self.has_side(side),
                None => matches!(thing.effect, Effect::Meat { .. }),
            }
    }

    /// The figures that it names are not checked, since a scene lacks those it does not know.
    pub fn is_valid_event(&self, event: &Event) -> bool {
        let has_attack = |kind: KindId, attack: Option<AttackId>| {
            self.kinds
                .get(kind.index())
                .is_some_and(|kind| attack.is_none_or(|attack| kind.attack(attack).is_some()))
        };
        match *event {
            Event::PhaseBegan { phase, .. } => self.has_side(phase.side()),
            Event::Ended(outcome) => self.is_valid_outcome(outcome),
            Event::Appeared(piece) => self.is_valid_piece(&piece),
            Event::Moved { path, .. } => {
                path.cells().chain([path.start()]).all(|at| self.map.contains(at))
            }
            Event::Heard { at }
            | Event::Placed { at, .. }
            | Event::GotOut { at, .. }
            | Event::Exploded { at } => self.map.contains(at),
            Event::Used { gear, at, .. } => self.has_gear(gear) && self.map.contains(at),
            Event::Laid(thing) | Event::Cleared(thing) => self.is_valid_thing(&thing),
            Event::Ignited { area } | Event::Changed { area, .. } => self.holds(area),
            Event::Attacked { kind, aim, .. } => has_attack(kind, aim.attack),
            Event::Enveloped { kind, attack, .. } => has_attack(kind, Some(attack)),
            Event::Became { kind, .. } => has_attack(kind, None),
            Event::Damaged { body, .. }
            | Event::Split { body, .. }
            | Event::Healed { body, .. } => body.is_valid(),
            Event::MoraleChecked { squad, .. }
            | Event::RallyTried { squad, .. }
            | Event::Bolted { squad } => squad.index() < self.squads.len(),
            Event::Held { side, .. } | Event::Scored { side, .. } => self.has_side(side),
            Event::Said { speech, .. } => speech.index() < self.script().speeches.len(),
            Event::Given { squad, gear } => self.is_valid_kit(&[(squad, gear)]),
            Event::Objective { side, place, .. } => self.has_objectives(side, &[place]),
            Event::Found { find } => find.index() < self.script().finds.len(),
            _ => true,
        }
    }

    pub fn is_valid_outcome(&self, outcome: Outcome) -> bool {
        let has_objective = |side: SideId, place: ObjectiveId| self.has_objectives(side, &[place]);
        let has_trigger = |id: TriggerId| id.index() < self.script().triggers.len();
        outcome.winner.is_none_or(|side| self.has_side(side))
            && match outcome.ending {
                Ending::Achieved(place) => {
                    outcome.winner.is_some_and(|side| has_objective(side, place))
                }
                Ending::Failed(side, place) => has_objective(side, place),
                Ending::Beaten(side) | Ending::Conceded(side) => self.has_side(side),
                Ending::Won(trigger) => has_trigger(trigger),
                Ending::Defeated(side, trigger) => self.has_side(side) && has_trigger(trigger),
                Ending::Trophies | Ending::TurnLimit => true,
            }
    }
}
