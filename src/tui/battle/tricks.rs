//! Taking up one of fieldcraft's orders, and aiming it.

use itertools::Itertools;

use super::BattleScreen;
use super::keys::Battle;
use super::plan::Tool;
use super::selection::Selection;
use crate::engine::model::{Effect, Scenario, Verb};
use crate::engine::view::View;
use crate::narrate::capitalised;
use crate::session::{Group, Trick, Weapons, tally};
use crate::tui::Context;

/// A trick that the selection has.
pub(super) struct Offer {
    pub key: Battle,
    pub trick: Trick,
    /// `Bait ×2`, or with the turns to wait, `Howl in 2`.
    pub label: String,
    pub is_ready: bool,
}

/// Gear has the key of its first effect, so an author's own needs no key of its own.
fn key_of(trick: Trick, scenario: &Scenario) -> Battle {
    match trick {
        Trick::Verb(Verb::Watch) => Battle::Watch,
        Trick::Verb(Verb::Shout | Verb::Roar) => Battle::Shout,
        Trick::Verb(Verb::Feed) => Battle::Meat,
        Trick::Gear(gear) => match scenario.gear(gear).effects.first() {
            Some(Effect::Meat { .. }) | None => Battle::Meat,
            Some(Effect::Flame { .. }) => Battle::Flare,
            Some(Effect::Snare { .. }) => Battle::Trap,
            Some(Effect::Blast { .. }) => Battle::Dynamite,
        },
    }
}

pub(super) fn offers(view: View, who: Group) -> Vec<Offer> {
    let offer = |(trick, count): (Trick, usize)| {
        let (key, is_ready) = (key_of(trick, view.scenario()), trick.is_ready(view, who));
        let roars_from = who.members(view).into_iter().map(|id| view[id].field.roars_from).min();
        let note = match (trick, roars_from) {
            (Trick::Gear(_), _) => format!(" ×{count}"),
            (Trick::Verb(Verb::Roar), Some(turn)) if turn > view.turn() => {
                format!(" in {}", turn.0 - view.turn().0)
            }
            _ => String::new(),
        };
        let label = capitalised(&trick.called(view, who)) + &note;
        Offer { key, trick, label, is_ready }
    };
    tally(Trick::all_of(view, who)).into_iter().map(offer).collect()
}

impl BattleScreen {
    /// Aims the key's trick at its best place. The same key again takes up any other that it has.
    pub(super) fn take_up_trick(&mut self, key: Battle, who: Group, cx: &mut Context) {
        let (player, view) = (&mut self.player, self.seat.view());
        let selection = &mut player.selection;
        let tricks = offers(view, who).into_iter().filter(|it| it.key == key);
        let tricks = tricks.map(|it| it.trick).collect_vec();
        let held = tricks.iter().position(|&it| selection.tool == Tool::Trick(it));
        let Some(&trick) = held.and_then(|it| tricks.get(it + 1)).or(tricks.first()) else {
            return cx.warn(match view.scenario().has_fieldcraft() {
                true => "They have no such trick.",
                false => "That takes fieldcraft, and this battle has none.",
            });
        };
        let command = trick.command(who, selection.cursor, Weapons::Usual);
        if let (false, Err(refused)) = (trick.is_ready(view, who), command.check(view)) {
            return cx.warn(refused.line(view).to_string());
        }
        let unaimed = (!trick.is_aimed()).then(|| self.seat.planner().preview(command).ok()?.trick);
        selection.places = match unaimed.flatten() {
            // With no place to aim at, the cursor chooses who does it.
            Some(preview) => {
                let able = selection.members.iter().filter(|&&id| trick.is_ready(view, id.into()));
                let doers = preview.by.iter().chain(able).unique();
                doers.map(|&id| view[id].base().centre()).collect()
            }
            None => {
                let outlook = player.intent.now().unwrap_or_else(|| self.seat.outlook());
                self.seat.planner().places(trick, who, outlook)
            }
        };
        selection.tool = Tool::Trick(trick);
        selection.cursor = selection.places.first().copied().unwrap_or(selection.cursor);
    }
}

impl Selection {
    /// Moves the cursor on through the places that suit the trick, or back. False if there are none.
    pub(super) fn next_place(&mut self, step: isize) -> bool {
        let now = self.places.iter().position(|&at| at == self.cursor);
        let place = now.map_or(0, |place| place as isize + step);
        let place = place.checked_rem_euclid(self.places.len() as isize);
        place.inspect(|&place| self.cursor = self.places[place as usize]).is_some()
    }
}
