//! One player's cursor, selection and order in the making.

use super::plan::{Plan, Tool, Wish};
use super::roster::{self, Company, Left};
use super::stage::is_threat;

use crate::engine::grid::{Area, Cell};
use crate::engine::model::{FigureId, Kind, Objective, Phase, Piece};
use crate::engine::view::{View, Viewer};
use crate::session::{Command, Game, Group, Hold, Volley, Waiting, Weapons};

/// Only this many of the nearest enemies are weighed as targets.
const MOST_TARGETS: usize = 48;

pub(super) struct Desk {
    pub cursor: Cell,
    pub companies: Vec<Company>,
    pub selection: Option<Group>,
    /// The player picked the selection. Otherwise it was only the next in line.
    pub is_chosen: bool,
    pub tool: Tool,
    pub weapons: Weapons,
    pub plan: Plan,
    /// It changes whenever the plan does.
    pub version: u64,
    /// The selection's members, and its enemies with the best target first.
    pub members: Vec<FigureId>,
    pub targets: Vec<FigureId>,
    /// The game's revision and the selection, when those were worked out.
    surveyed: Option<(u64, Option<Group>)>,
    planned: Option<Wish>,
}

impl Desk {
    pub fn new(game: &Game) -> Self {
        let view = game.view();
        let side = if let Viewer::Side(side) = view.viewer() { Some(side) } else { None };
        let companies = roster::companies(view.scenario(), side);
        let home = companies.iter().find_map(|company| home_of(view, company.group));
        Self {
            cursor: home.unwrap_or(view.map().bounds().centre()),
            companies,
            selection: None,
            is_chosen: false,
            tool: Tool::Usual,
            weapons: Weapons::Usual,
            plan: Plan::Look,
            version: 0,
            members: Vec::new(),
            targets: Vec::new(),
            surveyed: None,
            planned: None,
        }
    }

    /// Brings the roster and the plan up to date, doing only the work that a change calls for.
    pub fn refresh(&mut self, game: &Game) {
        if !matches!(game.waiting(), Waiting::Person(_)) {
            self.companies.iter_mut().for_each(|company| company.left = Left::default());
            (self.selection, self.surveyed) = (None, None);
            return self.adopt(Plan::Look);
        }
        self.survey(game);
        let view = game.view();
        let occupant = view.occupant(self.cursor);
        let friend =
            occupant.filter(|&id| view[id].side == view.side() && self.tool == Tool::Usual);
        let Some(who) = self.selection.filter(|_| friend.is_none()) else {
            self.planned = None;
            return self.adopt(friend.map_or(Plan::Look, |id| Plan::Pick(self.pick_at(view, id))));
        };
        // Any cell of a target's base makes the same attack.
        let target = occupant.filter(|_| matches!(self.tool, Tool::Usual | Tool::Ram));
        let at = target.map_or(self.cursor, |id| view[id].at);
        let wish = Wish { who, tool: self.tool, weapons: self.weapons, at };
        if self.planned.replace(wish) != Some(wish) {
            let is_wild = |id| game.is_on_instinct(id);
            let in_mind =
                self.foremost(view).min_by_key(|&id| view[id].base().gap_squared(at.into()));
            self.adopt(Plan::of(view, wish, in_mind, &is_wild));
        }
    }

    /// The few enemies against which a move is judged.
    pub fn foremost(&self, view: View) -> impl Iterator<Item = FigureId> + Clone {
        let is_quarry = move |&id: &FigureId| is_quarry(view, id);
        let hunts = self.targets.first().is_some_and(is_quarry);
        self.targets.iter().copied().take(4).filter(move |id| is_quarry(id) == hunts)
    }

    fn adopt(&mut self, plan: Plan) {
        self.version += u64::from(self.plan != plan);
        self.plan = plan;
    }

    fn survey(&mut self, game: &Game) {
        let (view, now) = (game.view(), (game.revision(), self.selection));
        let before = self.surveyed.replace(now);
        if before.is_none_or(|(revision, _)| revision != now.0) {
            for company in &mut self.companies {
                company.left = Left::of(view, &company.group.members(view));
            }
        }
        if before != Some(now) {
            self.members = self.selection.map_or_else(Vec::new, |group| group.members(view));
            self.targets = targets(view, &self.members);
            (self.planned, self.version) = (None, self.version + 1);
        }
    }

    /// A squad first, and one of its figures only when the player has already picked the squad.
    fn pick_at(&self, view: View, id: FigureId) -> Group {
        let company = Group::of(view, id);
        let narrows = match self.selection {
            Some(Group::Figure(alone)) => alone != id && Group::of(view, alone) == company,
            selection => selection == Some(company) && self.is_chosen && self.members.len() > 1,
        };
        if narrows { Group::Figure(id) } else { company }
    }

    pub fn select(&mut self, group: Option<Group>, is_chosen: bool) {
        (self.selection, self.is_chosen) = (group, is_chosen);
        (self.tool, self.weapons) = (Tool::Usual, Weapons::Usual);
    }

    pub fn go_home(&mut self, view: View) {
        self.cursor = self.selection.and_then(|group| home_of(view, group)).unwrap_or(self.cursor);
    }

    /// The place on the roster of the selection, or of the squad that it belongs to.
    pub fn place(&self, view: View) -> Option<usize> {
        let group = match self.selection? {
            Group::Figure(id) => roster::group_of(view.scenario(), view.figure(id)?.origin),
            group => group,
        };
        self.companies.iter().position(|company| company.group == group)
    }

    /// Picks the next company that can act, if there is one.
    pub fn next_company(&mut self, game: &Game) {
        self.survey(game);
        let start = self.place(game.view()).map_or(0, |place| place + 1);
        let mut onward = self.companies[start..].iter().chain(&self.companies[..start]);
        // One that has only its move left comes after those that have done nothing or can fire.
        let is_urgent = |it: &&Company| it.left.fires || it.left.moves && !it.left.has_acted;
        let next = onward.clone().find(is_urgent).or_else(|| onward.find(|it| it.left.moves));
        self.select(next.map(|company| company.group), false);
        self.go_home(game.view());
    }

    /// Picks each of the company's figures in turn, and then the whole company again.
    pub fn next_figure(&mut self, view: View) {
        let Some(company) = self.place(view).map(|place| self.companies[place].group) else {
            return;
        };
        let after =
            |id: &FigureId| !matches!(self.selection, Some(Group::Figure(now)) if now >= *id);
        let next = company.members(view).into_iter().find(after);
        self.select(Some(next.map_or(company, Group::Figure)), true);
        self.go_home(view);
    }

    /// Moves the cursor on through the enemies, or back. False if there are none.
    pub fn next_target(&mut self, view: View, step: isize) -> bool {
        let everyone = || view.enemies().map(|(id, _)| id).collect();
        let targets: Vec<_> =
            if self.selection.is_some() { self.targets.clone() } else { everyone() };
        let now = targets.iter().position(|&id| view[id].base().contains(self.cursor));
        let place = now.map_or(step.min(0), |place| place as isize + step);
        let Some(place) = place.checked_rem_euclid(targets.len() as isize) else { return false };
        self.cursor = view[targets[place as usize]].base().centre();
        if self.tool == Tool::Move {
            self.tool = Tool::Usual;
        }
        true
    }

    /// Takes up a tool, and aims it at the best target that it suits, unless the cursor is on one.
    pub fn take_up(&mut self, tool: Tool, view: View, suits: impl Fn(FigureId) -> bool) {
        self.tool = tool;
        let aimed_at = view.occupant(self.cursor).filter(|id| self.targets.contains(id));
        let best = aimed_at.into_iter().chain(self.targets.iter().copied()).find(|&id| suits(id));
        if let Some(target) = best.or(aimed_at).or(self.targets.first().copied()) {
            self.cursor = view[target].base().centre();
        }
    }

    /// After an order, offers what comes naturally: a shot, else the move, else the next squad.
    pub fn carry_on(&mut self, game: &Game) {
        self.select(self.selection, false);
        self.survey(game);
        let (view, Some(who)) = (game.view(), self.selection) else {
            return self.next_company(game);
        };
        if matches!(view.phase(), Phase::Deployment(_)) {
            return self.next_company(game);
        }
        let mut quarry = self.targets.iter().copied().filter(|&id| is_quarry(view, id));
        let volley = |target| Volley::plan(view, who, target, Weapons::Usual);
        let can_shell = |&id: &FigureId| volley(id).held.iter().any(|it| it.1 == Hold::Shell);
        let aimed = quarry.clone().find(|&id| !volley(id).shots.is_empty());
        let shelled = || quarry.find(can_shell).inspect(|_| self.tool = Tool::Shell);
        match (aimed.or_else(shelled), who) {
            (Some(target), _) => self.cursor = view[target].base().centre(),
            _ if Left::of(view, &self.members).moves => self.go_home(view),
            (_, Group::Figure(_)) => {
                self.select(self.place(view).map(|place| self.companies[place].group), true);
                self.survey(game);
                match self.members.len() > 1 && Left::of(view, &self.members).is_any() {
                    true => self.go_home(view),
                    false => self.next_company(game),
                }
            }
            _ => self.next_company(game),
        }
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

    /// Whether any of the selection has its attack left, and is of a kind that `suits`.
    pub fn has_ready(&self, view: View, suits: impl Fn(&Kind) -> bool) -> bool {
        self.members.iter().any(|&id| suits(view.kind(id)) && view.may_attack(id).is_ok())
    }

    /// Into the vehicle under the cursor, or else into whichever suits.
    pub fn boarding(&self, view: View) -> Option<Command> {
        let vehicle = view.occupant(self.cursor).filter(|&id| view.kind(id).seats > 0);
        Some(Command::Board { who: self.selection?, vehicle })
    }
}

/// Whether to offer a shot at it unasked. A grazing mammoth is best left to the player.
pub(super) fn is_quarry(view: View, id: FigureId) -> bool {
    let is_named = |objective: &Objective| match objective {
        Objective::Destroy(named) => named.contains(&view[id].origin),
        _ => false,
    };
    is_threat(view.scenario(), &Piece::of(id, &view[id]))
        || view.scenario().side(view.side()).objectives.iter().any(is_named)
}

/// The cell of the member who is nearest to the group's middle.
pub(super) fn home_of(view: View, group: Group) -> Option<Cell> {
    let members = group.members(view);
    let known = members.iter().filter_map(|&id| view.figure(id)).filter(|it| it.is_in_play());
    let bases = known.map(|figure| figure.base());
    let middle = Area::from(bases.clone().reduce(Area::joined)?.centre());
    bases.min_by_key(|base| base.gap_squared(middle)).map(Area::centre)
}

/// Hunters before harmless beasts, those that can be hit before those that cannot, then by
/// distance.
fn targets(view: View, members: &[FigureId]) -> Vec<FigureId> {
    let Some(spread) = members.iter().map(|&id| view[id].base()).reduce(Area::joined) else {
        return Vec::new();
    };
    let mut targets: Vec<_> = view.enemies().map(|(id, _)| id).collect();
    targets.sort_by_key(|&id| view[id].base().gap_squared(spread));
    targets.truncate(MOST_TARGETS);
    targets.sort_by_cached_key(|&target| {
        let can_be_hit = members.iter().any(|&who| view.aim(who, target, None).is_ok());
        (!is_quarry(view, target), !can_be_hit)
    });
    targets
}
