//! What a command would do, before it is given. Both front ends only format this.

use std::sync::Arc;

use itertools::Itertools;

use super::{Command, Formation, Group, Peril, Refused, TrickPreview, Volley, perils};
use crate::engine::dice::Audience;
use crate::engine::forecast::{
    self, AttackOdds, Chance, Defiance, Reactions, Rehearsal, ShellOdds, Shot,
};
use crate::engine::grid::{Area, Cell, Inches, Path};
use crate::engine::model::{
    Aim, AttackId, Band, Battle, Event, FigureId, Order, Phase, Refusal, Stance, Test,
};
use crate::engine::rules::fieldcraft::wildfire;
use crate::engine::rules::mortar;
use crate::engine::view::{Threat, View};

/// A move is checked against this many of the hunters that could reach it.
const MOST_HUNTERS: usize = 3;
/// Of a pack under orders, only this many are asked whether they will obey.
const MOST_ASKED_TO_OBEY: usize = 8;

/// Answers a side's questions about what would happen, from only what it knows.
#[derive(Clone, Copy)]
pub struct Planner<'b> {
    pub view: View<'b>,
    /// The sides whose creatures act on instinct.
    pub(in crate::session) instinct: Audience,
}

#[derive(Clone, Debug)]
pub struct Preview {
    pub command: Command,
    /// Who would move, in order, and where the top left of each base would end up.
    pub moves: Vec<(FigureId, Cell)>,
    /// The way that an attack which is made by moving would go to its target.
    pub approach: Option<Path>,
    /// Each trampler, and how many it would walk over.
    pub tramples: Vec<(FigureId, usize)>,
    /// Each mover, and a structure that it would then attack as the phase ends.
    pub crushes: Vec<(FigureId, FigureId)>,
    pub attack: Option<AttackPreview>,
    pub shells: Option<ShellPreview>,
    pub trick: Option<TrickPreview>,
    /// Those whom it would leave in the way of fire or a blast.
    pub perils: Vec<Peril>,
    /// The creatures under orders that may not obey. All else here is what follows if they do.
    pub defiance: Vec<Defiance>,
    /// After a move: how creatures would take the sight of it.
    pub on_sight: Vec<(FigureId, Reactions)>,
    /// After a move: a few of the hunters that could reach those who made it.
    pub exposed_to: Vec<FigureId>,
    /// Why it would be refused just now, although it has odds.
    pub not_now: Option<Refused>,
    /// What the side knows, once the moves are made.
    after: Option<Arc<Battle>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct AttackPreview {
    pub volley: Volley,
    pub odds: AttackOdds,
    pub reactions: Option<Reactions>,
    /// The test whose lure the target would give up to charge, and the chance of that.
    pub breaks_lure: Option<(Test, Chance)>,
    /// The other enemies that are in a cone.
    pub also_caught: Vec<FigureId>,
    /// The cells that cones cover.
    pub cones: Vec<Cell>,
    /// Whether it would start a fire.
    pub ignites: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ShellPreview {
    pub at: Cell,
    pub mortars: Vec<FigureId>,
    pub odds: ShellOdds,
    /// Of the creature that it is aimed at.
    pub reactions: Option<Reactions>,
}

/// Something that cannot be taken back, and that a player should agree to first.
#[derive(Clone, Debug, PartialEq)]
pub enum Risk {
    /// These shots can be made only once.
    Spends(Vec<Shot>),
    Splits(FigureId, Chance),
    Wakes(FigureId),
    /// The test whose lure the target may give up.
    BreaksLure(Test, Chance),
    /// A shell may hit friends, of whom these are where it is aimed.
    FriendlyFire(Vec<FigureId>, Chance),
    /// The attacker may be lost.
    Loss(FigureId, Chance),
    Peril(Peril),
}

impl<'b> Planner<'b> {
    /// Whether a figure that is in view or announced is a creature that nobody commands.
    pub fn is_on_instinct(self, id: FigureId) -> bool {
        let (view, scenario) = (self.view, self.view.scenario());
        let origin = view.figure(id).map(|it| it.origin);
        let origin = origin.or(scenario.announces(id, view.turn()).then_some(id));
        let muster = origin.map(|id| scenario.muster(id));
        muster.is_some_and(|it| {
            scenario.kind(it.kind).is_creature() && self.instinct.meets(it.side.into())
        })
    }

    pub fn threat(self, enemy: FigureId) -> Threat<'b> {
        Threat::new(self.view, enemy, self.is_on_instinct(enemy))
    }

    /// Whether an attack by these figures might make the target give up a lure.
    pub fn would_break_lure(self, shooters: &[FigureId], target: FigureId) -> bool {
        self.view.scenario().has_fieldcraft()
            && self
                .if_shot(shooters, target)
                .is_some_and(|it| self.broken_lure(target, &it).is_some())
    }

    /// What a creature on instinct would do if these figures attacked it.
    pub fn if_shot(self, shooters: &[FigureId], target: FigureId) -> Option<Reactions> {
        self.is_on_instinct(target).then(|| forecast::if_shot(self.view, shooters, target))?
    }

    pub fn preview(self, command: Command) -> Result<Preview, Refused> {
        let (view, preview) = (self.view, self.if_obeyed(command)?);
        if !matches!(view.phase(), Phase::Creatures(_)) || preview.not_now.is_some() {
            return Ok(preview);
        }
        let orders = command.orders(view).unwrap_or_default();
        let ordered = orders.iter().filter_map(|it| it.who()).unique().take(MOST_ASKED_TO_OBEY);
        let defiance = ordered.filter_map(|who| forecast::defiance(view, who, &orders)).collect();
        Ok(Preview { defiance, ..preview })
    }

    fn if_obeyed(self, command: Command) -> Result<Preview, Refused> {
        let (view, blank) = (self.view, Preview::blank(command));
        match command {
            Command::Order(order @ Order::Attack { who, target, with }) => {
                let preview = self.one_attack(blank, who, target, with);
                self.even_if_spent(preview, order)
            }
            Command::Order(Order::Shell { who, at })
            | Command::Shell { who: Group::Figure(who), at } => {
                self.even_if_spent(self.one_shell(blank, who, at), Order::Shell { who, at })
            }
            Command::Shell { who, at } => {
                command.check(view)?;
                Ok(Preview { shells: self.salvo(&who.members(view), at), ..blank })
            }
            Command::Volley { who, target, weapons } => {
                let volley = Volley::plan(view, who, target, weapons);
                match volley.refusal() {
                    not_now @ (None | Some(Refused::HeldBack(_))) => {
                        Ok(self.with_volley(Preview { not_now, ..blank }, volley))
                    }
                    Some(refused) => Err(refused),
                }
            }
            Command::Close { who, target, weapons } => {
                command.check(view)?;
                let moves = Formation::closing(view, who, target).orders(view).unwrap_or_default();
                let (preview, stomps) = self.rehearsed(blank, &moves, Some(target));
                let mut volley = Volley::plan(preview.after(self).view, who, target, weapons);
                volley.shots.splice(..0, stomps);
                Ok(self.with_volley(preview, volley))
            }
            _ => Ok(self.played_out(blank, &command.orders(view)?)),
        }
    }

    /// A lone figure is told its odds even when it has no attack left.
    fn even_if_spent(
        self,
        preview: Result<Preview, Refusal>,
        order: Order,
    ) -> Result<Preview, Refused> {
        let refused = |refusal| Refused::Order(order, refusal);
        Ok(Preview {
            not_now: self.view.check(order).err().map(refused),
            ..preview.map_err(refused)?
        })
    }

    fn one_attack(
        self,
        preview: Preview,
        who: FigureId,
        target: FigureId,
        with: Option<AttackId>,
    ) -> Result<Preview, Refusal> {
        self.view.can_be_opposed(who, target)?;
        if mortar::is_chosen(self.view.kind(who), with) {
            return self.one_shell(preview, who, self.view[target].base().centre());
        }
        let shots = vec![Shot::aimed(self.view, who, target, with)?];
        Ok(self.with_volley(preview, Volley::of(target, shots)))
    }

    fn one_shell(self, preview: Preview, who: FigureId, at: Cell) -> Result<Preview, Refusal> {
        if !self.view.figure(who).ok_or(Refusal::Unknown)?.is_in_play() {
            return Err(Refusal::OutOfPlay(who));
        }
        let odds = forecast::shell(self.view, who, at)?;
        Ok(Preview { shells: Some(self.shells(vec![who], at, odds)), ..preview })
    }

    /// A shell from each of these figures that can fire one.
    fn salvo(self, figures: &[FigureId], at: Cell) -> Option<ShellPreview> {
        let can_fire = |&who: &FigureId| self.view.check(Order::Shell { who, at }).is_ok();
        let mortars: Vec<_> = figures.iter().copied().filter(can_fire).collect();
        let odds = forecast::salvo(self.view, &mortars, at)?;
        Some(self.shells(mortars, at, odds))
    }

    fn shells(self, mortars: Vec<FigureId>, at: Cell, odds: ShellOdds) -> ShellPreview {
        let reactions = self.view.occupant(at).and_then(|target| self.if_shot(&mortars, target));
        ShellPreview { at, mortars, odds, reactions }
    }

    fn with_volley(self, preview: Preview, volley: Volley) -> Preview {
        let odds = forecast::volley(self.view, &volley.shots, volley.target);
        self.with_attack(preview, volley, odds)
    }

    fn with_attack(self, preview: Preview, volley: Volley, odds: AttackOdds) -> Preview {
        let (after, target) = (preview.after(self), volley.target);
        let shooters: Vec<_> = volley.shots.iter().map(|shot| shot.who).collect();
        let reactions = after.if_shot(&shooters, target);
        let shells = after.salvo(&volley.shells, self.view[target].base().centre());
        let breaks_lure = reactions.as_ref().and_then(|it| after.broken_lure(target, it));
        let (view, mut also_caught, mut cones, mut ignites) = (after.view, vec![], vec![], false);
        for &Shot { who, aim, from } in &volley.shots {
            let Some(id) = aim.attack else { continue };
            let attack = &self.view.kind(who).attacks[id.index()];
            let cells = view.covered_by(attack, from.base, self.view[target].base());
            let can_burn = |&at: &Cell| wildfire::can_burn(view.map().terrain(at));
            ignites |=
                attack.ignites && view.scenario().has_fieldcraft() && cells.iter().any(can_burn);
            if attack.cone {
                also_caught.extend(view.also_caught(who, from, target, id).iter().map(|it| it.0));
                cones.extend(cells);
            }
        }
        let also_caught = also_caught.into_iter().unique().collect();
        let attack = Some(AttackPreview {
            volley,
            odds,
            reactions,
            breaks_lure,
            also_caught,
            cones,
            ignites,
        });
        Preview { attack, shells, ..preview }
    }

    /// Any other command, found by playing its orders on a copy.
    fn played_out(self, blank: Preview, orders: &[Order]) -> Preview {
        if orders.iter().all(|order| order.who().is_none()) {
            let perils = if orders == [Order::End] { perils(self.view) } else { Vec::new() };
            return Preview { perils, ..blank };
        }
        let target = blank.command.target();
        let (preview, shots) = self.rehearsed(blank, orders, target);
        match target {
            Some(target) => {
                let odds = forecast::order(self.view, orders[0], target);
                self.with_attack(preview, Volley::of(target, shots), odds)
            }
            None => {
                let (after, trick) = (preview.after(self).view, preview.command.trick());
                let trick = trick.and_then(|it| self.trick_preview(it, orders, after));
                self.with_dangers(Preview { trick, ..preview })
            }
        }
    }

    /// Adds the moves that the orders come to, and returns the attacks that they make on `target`.
    fn rehearsed(
        self,
        mut preview: Preview,
        orders: &[Order],
        target: Option<FigureId>,
    ) -> (Preview, Vec<Shot>) {
        let Rehearsal { battle, events } = forecast::rehearse(self.view, orders);
        let is_ordered = |id| orders.iter().any(|order| order.who() == Some(id));
        let (after, mut shots) = (battle.view(self.view.viewer()), Vec::new());
        for event in events {
            let (who, struck, aim) = match event {
                Event::Attacked { who, target, aim, .. } => (who, target, aim),
                Event::Enveloped { who, target, attack, .. } => (who, target, sure_hit(attack)),
                Event::Moved { who, path, .. } if is_ordered(who) => {
                    let is_a_charge = matches!(preview.command, Command::Close { .. });
                    preview.approach = Some(path).filter(|_| target.is_some() && !is_a_charge);
                    preview.moves.push((who, path.end()));
                    continue;
                }
                Event::Placed { who, at } | Event::GotOut { who, at } if is_ordered(who) => {
                    preview.moves.push((who, at));
                    continue;
                }
                _ => continue,
            };
            if Some(struck) == target {
                shots.push(Shot { who, aim, from: after.stand(who) });
            }
            match preview.tramples.last_mut() {
                Some((trampler, count)) if *trampler == who => *count += 1,
                _ if self.view.kind(who).trample().is_some() => preview.tramples.push((who, 1)),
                _ => {}
            }
        }
        let crushes = |&(who, _): &(FigureId, Cell)| {
            after.crushed_by(who).into_iter().map(move |it| (who, it))
        };
        preview.crushes = preview.moves.iter().flat_map(crushes).collect();
        preview.perils = Peril::brought(self.view, after);
        preview.after = Some(Arc::new(battle));
        (preview, shots)
    }

    fn with_dangers(self, mut preview: Preview) -> Preview {
        if self.view.enemies().any(|(id, _)| self.is_on_instinct(id)) {
            preview.on_sight = forecast::if_moved(self.view, &preview.moves);
            preview.on_sight.retain(|&(id, _)| self.is_on_instinct(id));
        }
        let after = preview.after(self);
        let movers =
            preview.moves.iter().map(|&(id, _)| id).filter(|&id| after.view[id].is_active());
        let spread = movers.clone().map(|id| after.view[id].base()).reduce(Area::joined);
        let near =
            spread.into_iter().flat_map(|it| after.view.near(it, Inches(2 * Path::LONGEST.0)));
        let creatures =
            near.filter(|&(id, it)| after.view.is_enemy(it) && after.view.kind(id).is_creature());
        let hunters = creatures.map(|(id, _)| id).filter(|&id| super::is_quarry(after.view, id));
        let reaches_them = |&hunter: &FigureId| {
            let threat = after.threat(hunter);
            movers.clone().any(|id| threat.reaches(id))
        };
        let exposed_to = hunters.filter(reaches_them).take(MOST_HUNTERS).collect();
        Preview { exposed_to, ..preview }
    }
}

/// An envelop needs no throw.
fn sure_hit(attack: AttackId) -> Aim {
    Aim { attack: Some(attack), range: Inches(0), ..Aim::plain(Band::Fixed(0)) }
}

impl Preview {
    const fn blank(command: Command) -> Self {
        Self {
            command,
            moves: Vec::new(),
            approach: None,
            tramples: Vec::new(),
            crushes: Vec::new(),
            attack: None,
            shells: None,
            trick: None,
            perils: Vec::new(),
            defiance: Vec::new(),
            on_sight: Vec::new(),
            exposed_to: Vec::new(),
            not_now: None,
            after: None,
        }
    }

    /// The planner for whatever would follow its moves, given the one that made this preview.
    pub fn after<'p>(&'p self, before: Planner<'p>) -> Planner<'p> {
        let view = self.after.as_ref().map_or(before.view, |it| it.view(before.view.viewer()));
        Planner { view, ..before }
    }

    /// The enemy that is attacked.
    pub fn target(&self) -> Option<FigureId> {
        self.attack.as_ref().map(|attack| attack.volley.target)
    }

    /// Whether anyone would attack, a mortar aside.
    pub fn has_shots(&self) -> bool {
        self.attack.as_ref().is_some_and(|attack| !attack.volley.shots.is_empty())
    }

    pub fn risks(&self, view: View) -> Vec<Risk> {
        let mut risks: Vec<_> = self.perils.iter().cloned().map(Risk::Peril).collect();
        if let Some(AttackPreview { volley, odds, breaks_lure, .. }) = &self.attack {
            let is_one_shot = |shot: &&Shot| {
                shot.aim.attack.is_some_and(|id| view.kind(shot.who).attacks[id.index()].one_shot)
            };
            let spent: Vec<_> = volley.shots.iter().filter(is_one_shot).copied().collect();
            risks.extend((!spent.is_empty()).then_some(Risk::Spends(spent)));
            risks.extend((odds.split > 0.0).then_some(Risk::Splits(volley.target, odds.split)));
            let sleeps = view[volley.target].stance == Stance::Asleep;
            risks.extend(sleeps.then_some(Risk::Wakes(volley.target)));
            risks.extend(breaks_lure.map(|(test, chance)| Risk::BreaksLure(test, chance)));
            let loss = volley.shots.first().zip(odds.loss.filter(|&chance| chance > 0.0));
            risks.extend(loss.map(|(shot, chance)| Risk::Loss(shot.who, chance)));
        }
        if let Some(ShellPreview { at, odds, .. }) = &self.shells {
            let risk = Risk::FriendlyFire(super::friends_in_blast(view, *at), odds.any_friend);
            risks.extend((odds.any_friend > 0.0).then_some(risk));
        }
        risks
    }
}
