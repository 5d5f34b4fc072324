//! One player's cursor, selection and order in the making.

use super::plan::{Plan, PreviewRequest, Tool};
use super::roster::{self, RosterEntry};
use crate::engine::grid::{Area, Cell};
use crate::engine::model::{FigureId, Phase, Verb};
use crate::engine::rules::fieldcraft::noise;
use crate::engine::view::{View, Viewer};
use crate::session::{
    self, Command, Group, Hold, Readiness, Seat, Special, Trick, Volley, Waiting, Weapons,
    is_quarry,
};

pub(super) struct Selection {
    pub cursor: Cell,
    pub entries: Vec<RosterEntry>,
    pub group: Option<Group>,
    /// The player picked the selection. Otherwise it was only the next in line.
    pub is_chosen: bool,
    pub tool: Tool,
    pub weapons: Weapons,
    /// The enemy that the cursor was last on, which stays the target while a move is chosen.
    pub aimed_at: Option<FigureId>,
    /// The enemy that the selection has just closed on, which is the next to be aimed at.
    pub closed_on: Option<FigureId>,
    /// The player has yet to point, or to ask for a target, since the last order.
    pub is_aim_offered: bool,
    pub plan: Plan,
    /// The attack that was shown to follow the move just made.
    pub promised: Option<Command>,
    /// It changes whenever the plan does.
    pub version: u64,
    /// The selection's members, and its enemies with the best target first.
    pub members: Vec<FigureId>,
    pub targets: Vec<FigureId>,
    /// The places that suit the trick in hand, best first.
    pub places: Vec<Cell>,
    /// The game's revision and the selection, when those were worked out.
    surveyed: Option<(u64, Option<Group>)>,
    planned: Option<PreviewRequest>,
}

impl Selection {
    pub fn new(seat: &Seat) -> Self {
        let view = seat.view();
        let side = if let Viewer::Side(side) = view.viewer() { Some(side) } else { None };
        let mut entries = Vec::new();
        roster::enrol(&mut entries, view.scenario(), side, seat.scene());
        let obeys = |entry: &&RosterEntry| {
            entry.group.members(view).into_iter().any(|id| view.takes_orders(id).is_ok())
        };
        let mut ready = Vec::from_iter(entries.iter().filter(obeys));
        // A herd may be spread over the whole table, so the view opens where the fight is.
        let gap = |entry: &&RosterEntry| {
            let home =
                home_of(view, entry.group).filter(|_| !matches!(entry.group, Group::Squad(_)));
            view.enemies().filter_map(|(_, it)| Some(it.base().gap_squared(home?.into()))).min()
        };
        ready.sort_by_cached_key(|it| gap(it).unwrap_or(u32::MAX));
        let home = ready.into_iter().chain(&entries).find_map(|it| home_of(view, it.group));
        Self {
            cursor: home.unwrap_or(view.map().bounds().centre()),
            entries,
            group: None,
            is_chosen: false,
            tool: Tool::Usual,
            weapons: Weapons::Usual,
            aimed_at: None,
            closed_on: None,
            is_aim_offered: false,
            plan: Plan::Look,
            promised: None,
            version: 0,
            members: Vec::new(),
            targets: Vec::new(),
            places: Vec::new(),
            surveyed: None,
            planned: None,
        }
    }

    /// Brings the roster and the plan up to date, doing only the work that a change calls for.
    pub fn refresh(&mut self, seat: &Seat) {
        if !matches!(seat.waiting(), Waiting::Person(_)) {
            self.entries.iter_mut().for_each(|entry| entry.left = Readiness::default());
            (self.group, self.surveyed) = (None, None);
            return self.rest(None);
        }
        self.survey(seat);
        let view = seat.view();
        let occupant = view.occupant(self.cursor);
        let friend = occupant.filter(|&id| {
            view[id].side == view.side() && view.kind(id).fights() && self.tool == Tool::Usual
        });
        let Some(who) = self.group.filter(|_| friend.is_none()) else {
            return self.rest(friend.map(|id| self.pick_at(view, id)));
        };
        let target = occupant.filter(|_| self.tool.picks_figures());
        self.aimed_at = target.filter(|_| self.tool == Tool::Usual).or(self.aimed_at);
        let at = target.map_or(self.cursor, |id| view[id].at);
        let request = PreviewRequest { who, tool: self.tool, weapons: self.weapons, at };
        if self.planned.replace(request) != Some(request) {
            self.plan = Plan::of(seat.planner(), request, &self.targets_from(view, at));
            self.version += 1;
        }
    }

    /// With no order in the making, Enter picks this group, if there is one.
    fn rest(&mut self, pick: Option<Group>) {
        let before = if let Plan::Pick(group) = self.plan { Some(group) } else { None };
        self.version += u64::from(!self.plan.is_idle() || before != pick);
        (self.plan, self.planned) = (pick.map_or(Plan::Look, Plan::Pick), None);
    }

    /// Whom to attack after a move to `spot`: those that the player has pointed at, and then the
    /// nearest that mean harm.
    fn targets_from(&self, view: View, spot: Cell) -> Vec<FigureId> {
        let mut quarry: Vec<_> = self.foremost(view).filter(|&id| is_fair_game(view, id)).collect();
        quarry.sort_by_key(|&id| view[id].base().gap_squared(spot.into()));
        let aimed_at = self.aimed_at.filter(|id| self.targets.contains(id));
        let chosen = aimed_at.filter(|&id| view[id].base().contains(spot));
        let pointed_at = chosen.or(session::enemy_beside(view, spot));
        pointed_at.into_iter().chain(aimed_at).chain(quarry).collect()
    }

    /// The few enemies against which a move is judged.
    pub fn foremost(&self, view: View) -> impl Iterator<Item = FigureId> + Clone {
        let is_quarry = move |&id: &FigureId| is_quarry(view, id);
        let hunts = self.targets.first().is_some_and(is_quarry);
        self.targets.iter().copied().take(4).filter(move |id| is_quarry(id) == hunts)
    }

    fn survey(&mut self, seat: &Seat) {
        let (view, now) = (seat.view(), (seat.revision(), self.group));
        let before = self.surveyed.replace(now);
        if before.is_none_or(|(revision, _)| revision != now.0) {
            for entry in &mut self.entries {
                entry.left = Readiness::of(view, &entry.group.members(view), entry.promised);
            }
        }
        if before != Some(now) {
            self.members = self.group.map_or_else(Vec::new, |group| group.members(view));
            self.targets = session::targets(view, &self.members);
            (self.planned, self.version) = (None, self.version + 1);
        }
    }

    /// A squad first, and one of its figures only when the player has already picked the squad.
    fn pick_at(&self, view: View, id: FigureId) -> Group {
        let entry = Group::of(view, id);
        let narrows = match self.group {
            Some(Group::Figure(alone)) => alone != id && Group::of(view, alone) == entry,
            group => group == Some(entry) && self.is_chosen && self.members.len() > 1,
        };
        if narrows { Group::Figure(id) } else { entry }
    }

    pub fn select(&mut self, group: Option<Group>, is_chosen: bool) {
        self.closed_on.take_if(|_| group != self.group);
        (self.group, self.is_chosen) = (group, is_chosen);
        (self.tool, self.weapons, self.aimed_at) = (Tool::Usual, Weapons::Usual, None);
    }

    /// What the selection can still do.
    pub fn left(&self, view: View) -> Readiness {
        let promised = self.place(view).and_then(|place| self.entries[place].promised);
        Readiness::of(view, &self.members, promised)
    }

    pub fn go_home(&mut self, view: View) {
        self.cursor = self.group.and_then(|group| home_of(view, group)).unwrap_or(self.cursor);
    }

    /// The place on the roster of the selection, or of the squad that it belongs to.
    pub fn place(&self, view: View) -> Option<usize> {
        let group = match self.group? {
            Group::Figure(id) => roster::group_of(view.scenario(), view.figure(id)?.origin),
            group => group,
        };
        self.entries.iter().position(|entry| entry.group == group)
    }

    /// Picks the next group that can act, if there is one.
    pub fn next_group(&mut self, seat: &Seat) {
        self.survey(seat);
        let start = self.place(seat.view()).map_or(0, |place| place + 1);
        let mut onward = self.entries[start..].iter().chain(&self.entries[..start]);
        let next = onward.clone().find(|it| it.left.is_yet_to_act());
        let next = next.or_else(|| onward.find(|it| it.left.moves));
        self.select(next.map(|entry| entry.group), false);
        self.go_home(seat.view());
    }

    /// Picks each of the group's figures in turn, and then the whole group again.
    pub fn next_figure(&mut self, view: View) {
        let Some(entry) = self.place(view).map(|place| self.entries[place].group) else {
            return;
        };
        let after = |id: &FigureId| !matches!(self.group, Some(Group::Figure(now)) if now >= *id);
        let next = entry.members(view).into_iter().find(after);
        self.select(Some(next.map_or(entry, Group::Figure)), true);
        self.go_home(view);
    }

    /// Moves the cursor on through the enemies, or back. False if there are none.
    pub fn next_target(&mut self, view: View, step: isize) -> bool {
        self.is_aim_offered = false;
        if let Tool::Trick(_) = self.tool {
            return self.next_place(step);
        }
        let everyone = || view.enemies().map(|(id, _)| id).collect();
        let targets: Vec<_> = if self.group.is_some() { self.targets.clone() } else { everyone() };
        let now = targets.iter().position(|&id| view[id].base().contains(self.cursor));
        let closed_on =
            self.closed_on.take().and_then(|id| targets.iter().position(|&it| it == id));
        let next = now.map_or(step.min(0), |place| place as isize + step);
        let place = closed_on.map_or(next, |place| place as isize);
        let Some(place) = place.checked_rem_euclid(targets.len() as isize) else { return false };
        self.cursor = view[targets[place as usize]].base().centre();
        if self.tool == Tool::Move {
            self.tool = Tool::Usual;
        }
        true
    }

    /// Puts the cursor on the best target for a special order, unless it is on one that suits.
    pub fn aim_at_best(&mut self, view: View, who: Group, special: Special) {
        let suits = |target| special.against(view, who, target).check(view).is_ok();
        let mut targets = self.targets.clone();
        targets.sort_by_key(|&id| !self.tool.picks_figures() && !spares_friends(view, id));
        let aimed_at = view.occupant(self.cursor).filter(|id| self.targets.contains(id));
        let best = aimed_at.into_iter().chain(targets).find(|&id| suits(id));
        if let Some(target) = best.or(aimed_at).or(self.targets.first().copied()) {
            self.cursor = view[target].base().centre();
        }
    }

    /// After an order, offers the attack that was promised, else a shot, else the move, else the
    /// next squad.
    pub fn carry_on(&mut self, seat: &Seat) {
        let (view, promised) = (seat.view(), self.promised.take());
        self.is_aim_offered = true;
        let target = promised.and_then(|attack| view.figure(attack.target()?));
        if let Some((target, place)) = target.filter(|it| it.is_active()).zip(self.place(view)) {
            self.entries[place].promised = promised;
            (self.tool, self.is_chosen, self.cursor) = (Tool::Usual, false, target.base().centre());
            return;
        }
        let was_a_trick = matches!(self.tool, Tool::Trick(_));
        self.select(self.group, false);
        self.survey(seat);
        let Some(who) = self.group else { return self.next_group(seat) };
        // A shot would undo most tricks, so none is offered after one.
        match was_a_trick {
            true if self.left(view).moves => return self.go_home(view),
            true => return self.next_group(seat),
            false => {}
        }
        if matches!(view.phase(), Phase::Deployment(_)) {
            return self.next_group(seat);
        }
        let is_unlured = |&id: &FigureId| !seat.planner().would_break_lure(&self.members, id);
        let mut quarry = self.targets.iter().copied().filter(|&id| is_fair_game(view, id));
        let volley = |target| Volley::plan(view, who, target, Weapons::Usual);
        let can_shell = |&id: &FigureId| {
            volley(id).held.iter().any(|it| it.1 == Hold::Shell) && spares_friends(view, id)
        };
        let aimed = quarry.clone().filter(|&id| volley(id).can_hurt(view)).find(is_unlured);
        let shelled =
            || quarry.find(can_shell).inspect(|_| self.tool = Tool::Special(Special::Shell));
        match (aimed.or_else(shelled), who) {
            (Some(target), _) => self.cursor = view[target].base().centre(),
            _ if self.left(view).is_any() || self.could_call(view, who) => self.go_home(view),
            (_, Group::Figure(_)) => {
                self.select(self.place(view).map(|place| self.entries[place].group), true);
                self.survey(seat);
                match self.members.len() > 1 && self.left(view).is_any() {
                    true => self.go_home(view),
                    false => self.next_group(seat),
                }
            }
            _ => self.next_group(seat),
        }
    }

    /// Whether the selection could still shout, with a creature near enough to hear.
    fn could_call(&self, view: View, who: Group) -> bool {
        let hears = |&id: &FigureId| {
            let is_near =
                |&own: &FigureId| view[own].base().is_within(noise::CARRIES, view[id].base());
            view.kind(id).is_creature() && self.members.iter().any(is_near)
        };
        self.targets.iter().any(hears) && Trick::Verb(Verb::Shout).is_ready(view, who)
    }

    /// The weapons that the selection could choose between, with its usual ones first.
    pub fn weapon_choices(&self, view: View) -> Vec<Weapons> {
        let kinds = self.members.iter().map(|&id| (view[id].kind, view.kind(id)));
        let mut choices = vec![Weapons::Usual];
        if self.members.len() > 1
            && kinds.clone().any(|(_, kind)| kind.attacks.iter().any(|attack| attack.one_shot))
        {
            choices.push(Weapons::WithOneShots);
        }
        for (id, kind) in kinds {
            let ordered = kind.numbered_attacks().filter(|(_, it)| !it.delivery.tramples());
            let own: Vec<_> = ordered.map(|(attack, _)| Weapons::Like(id, attack)).collect();
            if own.len() > 1 && !choices.contains(&own[0]) {
                choices.extend(own);
            }
        }
        choices
    }

    /// Into the vehicle under the cursor, or else into whichever suits.
    pub fn boarding(&self, view: View) -> Option<Command> {
        let vehicle = view.occupant(self.cursor).filter(|&id| view.kind(id).seats > 0);
        Some(Command::Board { who: self.group?, vehicle })
    }
}

/// Whether to offer an attack on the enemy unasked.
fn is_fair_game(view: View, enemy: FigureId) -> bool {
    is_quarry(view, enemy) && !session::is_best_left_alone(view, enemy)
}

/// Whether a shell that lands on the enemy would miss all of the player's own.
fn spares_friends(view: View, enemy: FigureId) -> bool {
    session::friends_in_blast(view, view[enemy].base().centre()).is_empty()
}

/// The cell of the member who is nearest to the group's middle.
pub(super) fn home_of(view: View, group: Group) -> Option<Cell> {
    let members = group.members(view);
    let known = members.iter().filter_map(|&id| view.figure(id)).filter(|it| it.is_in_play());
    let bases = known.map(|figure| figure.base());
    let middle = Area::from(bases.clone().reduce(Area::joined)?.centre());
    bases.min_by_key(|base| base.gap_squared(middle)).map(Area::centre)
}
