//! Giving orders, and asking first where one cannot be taken back.

use super::BattleScreen;
use super::desk::Desk;
use super::draw::Camera;
use super::keys::Battle;
use super::menus::Choice;
use super::plan::{Plan, Tool};
use crate::engine::grid::Area;
use crate::engine::model::{Order, Phase};
use crate::narrate;
use crate::session::{Command, Group, Readiness, Special, Weapons};
use crate::tui::Context;
use crate::tui::widgets::Question;

impl BattleScreen {
    /// Does what the plan shows.
    pub(super) fn carry_out(&mut self, cx: &mut Context) {
        let (desk, view) = (&mut self.seat.desk, self.game.view());
        match &desk.plan {
            &Plan::Pick(group) => desk.select(Some(group), true),
            Plan::Refused(_, why) => cx.warn(why.to_string()),
            Plan::Give { preview, then } => {
                let risks: Vec<_> =
                    preview.risks(view).iter().map(|it| it.sentence(view)).collect();
                let command = preview.command;
                if risks.is_empty() || preview.not_now.is_some() {
                    desk.promised = then.as_ref().and_then(|attack| attack.target());
                    return self.give(command, cx);
                }
                let (verb, yes) =
                    (self.enter_label().unwrap_or_default(), Choice::Give(vec![command]));
                cx.open(Question::confirm(format!("{verb}?"), risks.join("\n"), &verb, yes));
            }
            Plan::Look if view.occupant(desk.cursor).is_some() => {
                self.pick_the_next(Battle::Fire, cx)
            }
            Plan::Look => self.pick_the_next(Battle::NextSquad, cx),
        }
    }

    pub(super) fn give(&mut self, command: Command, cx: &mut Context) {
        if !self.is_commanding() {
            return;
        }
        if let Err(refused) = command.check(self.game.view()) {
            return cx.warn(refused.line(self.game.view()).to_string());
        }
        let mark = self.seat.playback.mark();
        let played = match command {
            Command::AutoGroup(_) | Command::AutoPhase => {
                self.think(cx, move |game| _ = game.play(command));
                Ok(())
            }
            _ => self.game.play(command),
        };
        match played {
            Ok(()) => self.seat.marks.push(mark),
            Err(refused) => cx.warn(refused.line(self.game.view()).to_string()),
        }
        self.seat.digest = narrate::Line::default();
    }

    /// A key that works only in the player's own phase.
    pub(super) fn order(&mut self, key: Battle, cx: &mut Context) {
        match key {
            Battle::End => self.end_turn(cx),
            Battle::Undo => self.undo(cx),
            Battle::Redo => match self.game.redo() {
                Ok(()) => self.seat.marks.push(self.seat.playback.mark()),
                Err(why) => cx.warn(sentence(why)),
            },
            Battle::AutoTurn => cx.open(
                Question::new("Let the sergeant play", "")
                    .choice("The rest of this turn", Choice::Give(vec![Command::AutoPhase]))
                    .choice("The rest of the battle", Choice::Give(vec![Command::AutoBattle]))
                    .cancel("Cancel")
                    .select(2),
            ),
            Battle::Instinct => self.give(Order::Instinct.into(), cx),
            _ => match self.seat.desk.selection.filter(|_| key != Battle::NextSquad) {
                Some(who) => self.order_to(who, key, cx),
                None => self.pick_the_next(key, cx),
            },
        }
    }

    /// Picks the next squad that can act, and hands it the key if that suits any squad.
    fn pick_the_next(&mut self, key: Battle, cx: &mut Context) {
        let (desk, view) = (&mut self.seat.desk, self.game.view());
        let aimed_at = view
            .occupant(desk.cursor)
            .filter(|&id| view[id].side != view.side())
            .map(|_| desk.cursor);
        desk.next_company(&self.game);
        self.seat.camera = Camera::Frame;
        match (desk.selection, key, aimed_at) {
            (None, ..) => cx.notify(format!(
                "Everyone has acted. {} ends the turn.",
                cx.keys.name(Battle::End)
            )),
            (_, Battle::Fire, Some(cursor)) => desk.cursor = cursor,
            (Some(who), Battle::Fire | Battle::Single | Battle::Hint | Battle::AutoSquad, _) => {
                desk.refresh(&self.game);
                self.order_to(who, key, cx);
            }
            _ => {}
        }
    }

    fn order_to(&mut self, who: Group, key: Battle, cx: &mut Context) {
        let (desk, view) = (&mut self.seat.desk, self.game.view());
        let is_aiming = view.occupant(desk.cursor).is_some_and(|id| view[id].side != view.side());
        let aim = |desk: &mut Desk| is_aiming || desk.next_target(view, 1);
        self.seat.camera = Camera::Frame;
        match key {
            Battle::Fire if is_aiming && desk.tool == Tool::Usual => self.carry_out(cx),
            Battle::Fire => {
                desk.tool = Tool::Usual;
                if !aim(desk) {
                    cx.warn("No enemy is in sight.");
                }
            }
            Battle::Move => match (Command::Move { who, to: desk.cursor }).check(view) {
                // The shot stays on offer to those who can get no nearer.
                Err(refused) if is_aiming => cx.warn(refused.line(view).to_string()),
                _ => desk.tool = Tool::Move,
            },
            Battle::Single => desk.next_figure(view),
            Battle::Weapon => {
                let choices = desk.weapon_choices(view);
                if choices.len() == 1 {
                    return cx.warn("There is no other weapon to choose.");
                }
                let next = choices.iter().position(|&it| it == desk.weapons).map_or(0, |it| it + 1);
                desk.weapons = choices.get(next).copied().unwrap_or(Weapons::Usual);
                if desk.plan.ghost().is_empty() {
                    aim(desk);
                }
            }
            Battle::Board => desk.boarding(view).into_iter().for_each(|it| self.give(it, cx)),
            Battle::Leave => self.give(Command::Leave { who }, cx),
            Battle::Face => self.face(cx),
            Battle::Withdraw => match (Command::Withdraw { who }).check(view) {
                Ok(()) => cx.open(Question::confirm(
                    "Withdraw?",
                    "Those at the table's edge leave the battle for good.",
                    "Withdraw",
                    Choice::Give(vec![Command::Withdraw { who }]),
                )),
                Err(refused) => cx.warn(refused.line(view).to_string()),
            },
            Battle::Hint => self.ask_for_a_hint(who, cx),
            Battle::AutoSquad => self.give(Command::AutoGroup(who), cx),
            _ if let Some(&(_, special)) = Battle::SPECIALS.iter().find(|it| it.0 == key) => {
                self.take_up(special, who, cx)
            }
            _ => {}
        }
    }

    /// Aims a special order at its best target. One for a cell stays on the ground pointed at.
    fn take_up(&mut self, special: Special, who: Group, cx: &mut Context) {
        let (desk, view) = (&mut self.seat.desk, self.game.view());
        if !special.is_ready(view, &desk.members) {
            let (_, carrier, verb) = special.words();
            return cx.warn(format!("There is no {carrier} here that can {verb}."));
        }
        desk.tool = Tool::Special(special);
        if desk.tool.picks_figures() || view.occupant(desk.cursor).is_some() {
            desk.aim_at_best(view, |target| special.against(view, who, target).check(view).is_ok());
        }
    }

    fn face(&mut self, cx: &mut Context) {
        let (desk, view) = (&self.seat.desk, self.game.view());
        let turn = |&who: &_| {
            let direction = view[who].base().bearing(Area::from(desk.cursor))?;
            Some(Order::Face { who, direction }.into())
        };
        match desk.members.iter().filter_map(turn).collect::<Vec<_>>() {
            orders if orders.is_empty() => cx.warn("Point the cursor the way to face first."),
            orders => self.choose(Choice::Give(orders), cx),
        }
    }

    fn end_turn(&mut self, cx: &mut Context) {
        let (view, desk) = (self.game.view(), &self.seat.desk);
        let those = |can: fn(&Readiness) -> bool, what: &str| {
            let mut names: Vec<_> = desk
                .companies
                .iter()
                .filter(|it| can(&it.left))
                .map(|it| it.name(view.scenario()))
                .collect();
            if names.len() > 5 {
                let others = names.drain(4..).count();
                names.push(format!("{others} others"));
            }
            (!names.is_empty()).then(|| format!("{} can still {what}.", narrate::listed(names)))
        };
        let left = [those(|it| it.fires, "attack"), those(|it| it.moves && !it.fires, "move")];
        let left = left.into_iter().flatten().collect::<Vec<_>>().join("\n");
        let end = Command::from(Order::End);
        let yes = Choice::Give(vec![end]);
        match view.phase() {
            Phase::Deployment(_) => {
                cx.open(Question::confirm(
                    "Begin the battle?",
                    "Everyone stays where they stand.",
                    "Begin",
                    yes,
                ));
            }
            _ if left.is_empty() => self.give(end, cx),
            _ => cx.open(Question::confirm("End the turn?", left, "End the turn", yes)),
        }
    }

    pub(super) fn undo(&mut self, cx: &mut Context) {
        let orders = match self.game.undo() {
            Ok(orders) => orders,
            Err(why) => return cx.warn(sentence(why)),
        };
        let (seat, view) = (&mut self.seat, self.game.view());
        let mark = seat.marks.pop().unwrap_or_else(|| seat.playback.mark());
        seat.playback.go_back(mark, self.game.scene());
        (self.settled.revision, seat.advice) = (Some(self.game.revision()), None);
        if let Some(who) = orders.iter().find_map(|order| order.who()) {
            let is_picked = seat.desk.members.contains(&who);
            let group = seat.desk.selection.filter(|_| is_picked).unwrap_or(Group::of(view, who));
            self.pick(group);
        }
    }
}

pub(super) fn sentence(why: impl std::fmt::Display) -> String {
    narrate::capitalised(&format!("{why}."))
}
