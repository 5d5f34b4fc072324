//! Giving orders, and asking first where one cannot be taken back.

use super::BattleScreen;
use super::draw::Camera;
use super::keys::Battle;
use super::menus::Choice;
use super::plan::{Plan, Tool};
use super::selection::Selection;
use crate::engine::grid::Area;
use crate::engine::model::{Order, Phase};
use crate::narrate;
use crate::session::{Command, Group, Readiness, Special, Weapons, first_in_reach, perils};
use crate::tui::Context;
use crate::tui::widgets::Question;

impl BattleScreen {
    /// Does what the plan shows.
    pub(super) fn carry_out(&mut self, cx: &mut Context) {
        let (selection, view) = (&mut self.player.selection, self.seat.view());
        match &selection.plan {
            &Plan::Pick(group) => selection.select(Some(group), true),
            Plan::Refused(_, why) => cx.warn(why.to_string()),
            Plan::Give { preview, then } => {
                let risks: Vec<_> =
                    preview.risks(view).iter().map(|it| it.sentence(view)).collect();
                let command = preview.command;
                selection.closed_on = match command {
                    Command::Move { to, .. } => view.occupant(to),
                    _ => None,
                };
                if risks.is_empty() || preview.not_now.is_some() {
                    selection.promised = then.as_ref().map(|attack| attack.command);
                    return self.give(command, cx);
                }
                let (verb, yes) =
                    (self.enter_label().unwrap_or_default(), Choice::Give(vec![command]));
                cx.open(Question::confirm(format!("{verb}?"), risks.join("\n"), &verb, yes));
            }
            Plan::Look if view.occupant(selection.cursor).is_some() => {
                self.pick_the_next(Battle::Fire, cx)
            }
            Plan::Look => self.pick_the_next(Battle::NextSquad, cx),
        }
    }

    pub(super) fn give(&mut self, command: Command, cx: &mut Context) {
        if !self.is_commanding() {
            return;
        }
        if let Err(refused) = command.check(self.seat.view()) {
            return cx.warn(refused.line(self.seat.view()).to_string());
        }
        let mark = self.player.playback.mark();
        let is_slow = match command {
            Command::AutoGroup(_) | Command::AutoPhase => true,
            // It settles fire, morale and sight for the whole table. Two people wait for that, so
            // that a key for the curtain is not lost.
            Command::Order(Order::End) => !self.seat.is_hot_seat(),
            _ => false,
        };
        let played = match is_slow {
            true => {
                self.think(cx, move |seat| _ = seat.submit(command));
                Ok(())
            }
            false => self.seat.submit(command),
        };
        match played {
            Ok(()) => self.player.marks.push(mark),
            Err(refused) => cx.warn(refused.line(self.seat.view()).to_string()),
        }
        self.player.digest = narrate::Line::default();
    }

    /// A key that works only in the player's own phase.
    pub(super) fn order(&mut self, key: Battle, cx: &mut Context) {
        match key {
            Battle::End => self.end_turn(cx),
            Battle::Undo => self.undo(cx),
            Battle::Redo => match self.seat.redo() {
                Ok(()) => self.player.marks.push(self.player.playback.mark()),
                Err(why) => cx.warn(sentence(why)),
            },
            Battle::AutoTurn => cx.open(
                Question::new("Let the sergeant play", self.cost_of_help().unwrap_or_default())
                    .choice("The rest of this turn", Choice::Give(vec![Command::AutoPhase]))
                    .choice("The rest of the battle", Choice::Give(vec![Command::AutoBattle]))
                    .cancel("Cancel")
                    .select(2),
            ),
            Battle::Everyone if self.can_pick_everyone() => {
                self.player.selection.select(Some(Group::Creatures), true);
                self.player.selection.refresh(&self.seat);
                let (at, view) = (self.player.selection.cursor, self.seat.view());
                if !view.occupant(at).is_some_and(|id| view.is_enemy(&view[id])) {
                    self.press(Battle::NextTarget, cx);
                }
            }
            Battle::Everyone => {}
            Battle::Instinct => self.give(Order::Instinct.into(), cx),
            _ => match self.player.selection.group.filter(|_| key != Battle::NextSquad) {
                Some(who) => self.order_to(who, key, cx),
                None => self.pick_the_next(key, cx),
            },
        }
    }

    /// Whether creatures are to play, and more than one row of the roster has yet to.
    pub(super) fn can_pick_everyone(&self) -> bool {
        let ready = self.player.selection.entries.iter().filter(|it| it.left.is_yet_to_act());
        matches!(self.seat.view().phase(), Phase::Creatures(_)) && ready.count() > 1
    }

    /// Picks the next squad that can act, and hands it the key if that suits any squad.
    fn pick_the_next(&mut self, key: Battle, cx: &mut Context) {
        let (selection, view) = (&mut self.player.selection, self.seat.view());
        let aimed_at = view
            .occupant(selection.cursor)
            .filter(|&id| view.is_enemy(&view[id]))
            .map(|_| selection.cursor);
        selection.next_group(&self.seat);
        self.player.camera = Camera::Frame;
        let suits_any =
            matches!(key, Battle::Fire | Battle::Single | Battle::Hint | Battle::AutoSquad);
        match (selection.group, key, aimed_at) {
            (None, ..) => cx.notify(format!(
                "Everyone has acted. {} ends the turn.",
                cx.keys.name(Battle::End)
            )),
            (_, Battle::Fire, Some(cursor)) => selection.cursor = cursor,
            (Some(who), ..) if suits_any || Battle::TRICKS.contains(&key) => {
                selection.refresh(&self.seat);
                self.order_to(who, key, cx);
            }
            _ => {}
        }
    }

    fn order_to(&mut self, who: Group, key: Battle, cx: &mut Context) {
        let (selection, view) = (&mut self.player.selection, self.seat.view());
        let is_aiming = view.occupant(selection.cursor).is_some_and(|id| view.is_enemy(&view[id]));
        let aim = |selection: &mut Selection| is_aiming || selection.next_target(view, 1);
        self.player.camera = Camera::Frame;
        match key {
            Battle::Fire if is_aiming && selection.tool == Tool::Usual => {
                match std::mem::take(&mut selection.is_aim_offered) {
                    true => cx.notify(format!("Aimed. {} again attacks.", cx.keys.name(key))),
                    false => self.carry_out(cx),
                }
            }
            Battle::Fire => {
                selection.tool = Tool::Usual;
                // A creature moves to attack, so its best target need not be in reach yet.
                if !is_aiming && matches!(view.phase(), Phase::Squads(_)) {
                    let best = || first_in_reach(view, &selection.members, &selection.targets);
                    selection.closed_on = selection.closed_on.or_else(best);
                }
                if !aim(selection) {
                    cx.warn("No enemy is in sight.");
                }
            }
            Battle::Move => match (Command::Move { who, to: selection.cursor }).check(view) {
                // The shot stays on offer to those who can get no nearer.
                Err(refused) if is_aiming => cx.warn(refused.line(view).to_string()),
                _ => selection.tool = Tool::Move,
            },
            Battle::Single => selection.next_figure(view),
            Battle::Weapon => {
                let choices = selection.weapon_choices(view);
                if choices.len() == 1 {
                    return cx.warn("There is no other weapon to choose.");
                }
                let next =
                    choices.iter().position(|&it| it == selection.weapons).map_or(0, |it| it + 1);
                selection.weapons = choices.get(next).copied().unwrap_or(Weapons::Usual);
                if selection.plan.ghost().is_empty() && !matches!(selection.tool, Tool::Trick(_)) {
                    aim(selection);
                }
            }
            Battle::Board => selection.boarding(view).into_iter().for_each(|it| self.give(it, cx)),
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
            Battle::AutoSquad => match self.cost_of_help() {
                Some(cost) => cx.open(Question::confirm(
                    "Let the sergeant play these?",
                    cost,
                    "Let him",
                    Choice::Give(vec![Command::AutoGroup(who)]),
                )),
                None => self.give(Command::AutoGroup(who), cx),
            },
            _ if Battle::TRICKS.contains(&key) => self.take_up_trick(key, who, cx),
            _ if let Some(&(_, special)) = Battle::SPECIALS.iter().find(|it| it.0 == key) => {
                self.take_up(special, who, cx)
            }
            _ => {}
        }
    }

    /// What is lost by letting the sergeant give an order, if anything is.
    fn cost_of_help(&self) -> Option<&'static str> {
        let is_for_medals = !self.player.medals.1.is_empty() && self.seat.is_unaided();
        is_for_medals.then_some("This game's medals will not be kept, even if you undo.")
    }

    /// Aims a special order at its best target. One for a cell stays on the ground pointed at.
    fn take_up(&mut self, special: Special, who: Group, cx: &mut Context) {
        let (selection, view) = (&mut self.player.selection, self.seat.view());
        if !special.is_ready(view, &selection.members) {
            let (_, carrier, verb) = special.words();
            return cx.warn(format!("There is no {carrier} here that can {verb}."));
        }
        selection.tool = Tool::Special(special);
        if selection.tool.picks_figures() || view.occupant(selection.cursor).is_some() {
            selection.aim_at_best(view, who, special);
        }
    }

    fn face(&mut self, cx: &mut Context) {
        let (selection, view) = (&self.player.selection, self.seat.view());
        let turn = |&who: &_| {
            let direction = view[who].base().bearing(Area::from(selection.cursor))?;
            Some(Order::Face { who, direction }.into())
        };
        match selection.members.iter().filter_map(turn).collect::<Vec<_>>() {
            orders if orders.is_empty() => cx.warn("Point the cursor the way to face first."),
            orders => self.choose(Choice::Give(orders), cx),
        }
    }

    fn end_turn(&mut self, cx: &mut Context) {
        let (view, selection) = (self.seat.view(), &self.player.selection);
        let those = |can: fn(&Readiness) -> bool, what: &str| {
            let mut names: Vec<_> = selection
                .entries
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
        let left = [
            those(|it| it.has_a_fair_shot, "attack"),
            those(|it| it.is_yet_to_act() && !it.has_a_fair_shot, "move"),
        ];
        let perils = perils(view).into_iter().map(|it| it.sentence(view));
        let left = perils.chain(left.into_iter().flatten()).collect::<Vec<_>>().join("\n");
        let end = Command::from(Order::End);
        let yes = Choice::Give(vec![end]);
        match view.phase() {
            Phase::Deployment(_) => {
                cx.open(
                    Question::confirm(
                        "Begin the battle?",
                        "Everyone stays where they stand.",
                        "Begin",
                        yes,
                    )
                    .select(0),
                );
            }
            _ if left.is_empty() => self.give(end, cx),
            _ => cx.open(Question::confirm("End the turn?", left, "End the turn", yes)),
        }
    }

    pub(super) fn undo(&mut self, cx: &mut Context) {
        if self.seat.take_back_throw() {
            self.rewind();
            return cx.notify("The last throw is taken back. Type it again.");
        }
        let orders = match self.seat.undo() {
            Ok(orders) => orders,
            Err(why) => return cx.warn(sentence(why)),
        };
        let (player, view) = (&mut self.player, self.seat.view());
        let mark = player.marks.pop().unwrap_or_else(|| player.playback.mark());
        player.playback.go_back(mark, self.seat.scene());
        (self.last_update.revision, player.advice) = (Some(self.seat.revision()), None);
        if let Some(who) = orders.iter().find_map(|order| order.who()) {
            let is_picked = player.selection.members.contains(&who);
            let group =
                player.selection.group.filter(|_| is_picked).unwrap_or(Group::of(view, who));
            self.pick(group);
        }
    }
}

pub(super) fn sentence(why: impl std::fmt::Display) -> String {
    narrate::capitalised(&format!("{why}."))
}
