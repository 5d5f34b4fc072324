//! The order in the making: what it would do, or why it cannot be given.

use ratatui::text::Span;

use super::{Need, Panel};
use crate::engine::forecast;
use crate::engine::model::{Phase, Piece, SquadId};
use crate::engine::view::View;
use crate::narrate::{self, capitalised, percent};
use crate::session::{AttackPreview, Group, Planner, Preview, Weapons, is_threat, roughly, tally};
use crate::tui::Nav;
use crate::tui::battle::keys::Battle;
use crate::tui::battle::plan::{Plan, Tool};
use crate::tui::battle::selection::Selection;

impl Panel<'_> {
    pub fn orders(&mut self, planner: Planner, selection: &Selection) {
        let view = planner.view;
        match &selection.plan {
            Plan::Look | Plan::Pick(_) => self.selection(planner, selection),
            Plan::Give { preview, then } => match (&preview.attack, &preview.shells) {
                (_, Some(shells)) if !preview.has_shots() => self.shell(view, &shells.odds),
                (Some(attack), _) => {
                    self.button(|panel| panel.attack(view, selection, preview, attack))
                }
                _ if let Some(trick) = &preview.trick => {
                    self.button(|panel| panel.trick(view, preview, trick))
                }
                _ => self.movement(view, selection, preview, then.as_deref()),
            },
            Plan::Refused(target, why) => {
                let order = match (selection.tool, target) {
                    (Tool::Special(special), _) => special.words().0,
                    (Tool::Trick(trick), _) if let Some(who) = selection.group => {
                        &trick.called(view, who)
                    }
                    (_, Some(_)) => "attack",
                    (_, None) => "move",
                };
                self.note(&format!("No {order}"), why);
                if target.is_some() && selection.tool == Tool::Usual && selection.left(view).moves {
                    let key = self.keys.name(Battle::Move);
                    self.advise(Need::Useful, &format!("`{key}` moves towards it."));
                }
            }
        }
    }

    fn selection(&mut self, planner: Planner, selection: &Selection) {
        let view = planner.view;
        let name = |key: Battle| self.keys.name(key);
        let (enter, end, next) =
            (self.keys.name(Nav::Select), name(Battle::End), name(Battle::NextSquad));
        let is_deploying = matches!(view.phase(), Phase::Deployment(_));
        let Some(group) = selection.group else {
            self.heading("Orders");
            if is_deploying {
                self.traps_to_lay(view);
            }
            let advice = match selection.entries.iter().any(|entry| entry.left.is_any()) {
                _ if is_deploying => format!(
                    "Set out your force in the marked zone: pick a squad, with its number or \
                     `{next}`, and point. Or `{end}` begins as they stand."
                ),
                true if view.scenario().has_squads(view.side()) => {
                    format!("Click a squad, or press its number or `{next}`.")
                }
                true => format!("Click a creature, or press its number or `{next}`."),
                false => format!("Everyone has acted. `{end}` ends the turn."),
            };
            return self.advise(Need::Always, &advice);
        };
        let left = selection.left(view);
        let advice = [
            left.moves.then(|| format!("Point at a spot, and `{enter}` moves there.")),
            left.fires.then(|| format!("`{}` picks a target.", name(Battle::NextTarget))),
            is_deploying.then(|| format!("`{end}` begins the battle.")),
            (!left.is_any()).then(|| {
                format!("Nothing left to do: `{next}` for the next, `{end}` to end the turn.")
            }),
        ];
        let advice = advice.into_iter().flatten().collect::<Vec<_>>().join(" ");
        let alone = match (group, &selection.members[..]) {
            (Group::Figure(id), _) | (Group::Herd(_), &[id]) => self.playback.scene.piece(id),
            _ => None,
        };
        match alone {
            Some(piece) => self.figure("Orders", piece, Some(planner)),
            None => {
                self.heading("Orders");
                let kinds = selection.members.iter().map(|&id| view[id].kind);
                self.clauses(
                    Need::Extra,
                    self.palette.inked(&narrate::forces(view.scenario(), kinds)),
                );
            }
        }
        self.tricks(view, selection);
        let conditions = selection.members.iter().flat_map(|&id| narrate::conditions(view, id));
        for (what, count) in tally(conditions).into_iter().filter(|_| alone.is_none()) {
            let all = selection.members.len();
            let who = if count == all { "All".to_owned() } else { format!("{count} of {all}") };
            self.add(Need::Useful, Span::styled(format!("{who} {what}"), self.theme.good));
        }
        if let (Group::Squad(squad), false) = (group, is_deploying) {
            self.nerve(view, squad);
        }
        self.advise(Need::Always, &advice);
        if left.moves {
            self.legend(view, selection);
        }
    }

    fn nerve(&mut self, view: View, squad: SquadId) {
        let line = match view.is_panicking(squad).then(|| view.rallies_on(squad)) {
            Some(Some(face)) if view.has_leader(squad) => {
                format!("Panicking: its leader rallies it on {face}+.")
            }
            Some(Some(face)) => format!("Panicking: the leader beside it rallies it on {face}+."),
            Some(None) => "Panicking, with no leader to rally it.".to_owned(),
            None => format!(
                "If shaken: holds on {}+, {} panic",
                view.holds_on(squad),
                percent(forecast::panic(view, squad))
            ),
        };
        let ink = if view.is_panicking(squad) || view.holds_on(squad) > 2 {
            self.theme.bad
        } else {
            self.theme.muted
        };
        self.clauses(Need::Useful, Span::styled(line, ink));
        if let Some(dice) = narrate::morale_check(view, squad).filter(|_| !view.is_panicking(squad))
        {
            self.text(Need::Useful, self.quiet(format!("{dice}, {}", narrate::rally(view, squad))));
        }
    }

    fn movement(
        &mut self,
        view: View,
        selection: &Selection,
        preview: &Preview,
        then: Option<&Preview>,
    ) {
        self.heading(if matches!(view.phase(), Phase::Deployment(_)) { "Deploy" } else { "Move" });
        let bases = preview.moves.iter().map(|&(id, at)| view[id].base_at(at));
        let covered = bases.filter(|&base| view.map().gives_cover(base)).count();
        let on_foot = selection.members.iter().filter(|&&id| view[id].is_active()).count();
        let cover = if covered > 0 { format!("{covered} in cover") } else { String::new() };
        let moving = format!("{} of {on_foot} move", preview.moves.len());
        self.pair(Need::Always, moving, Span::styled(cover, self.theme.good));
        self.perils(view, preview);
        self.tramples(view, preview);
        if let Some(AttackPreview { volley, odds, .. }) = then.and_then(|it| it.attack.as_ref()) {
            self.heading(&format!("Then at {}", view.title(volley.target)));
            self.shots(view, volley, Need::Extra);
            self.outcome(odds);
        }
        self.legend(view, selection);
    }

    fn tramples(&mut self, view: View, preview: &Preview) {
        for &(who, count) in &preview.tramples {
            let name = view.kind(who).trample().map_or("", |(_, attack)| &attack.name);
            self.text(Need::Always, format!("{} on {count} in its path", capitalised(name)));
        }
        preview.crushing(view).for_each(|line| self.tell(Need::Always, &line));
    }

    fn attack(
        &mut self,
        view: View,
        selection: &Selection,
        preview: &Preview,
        attack: &AttackPreview,
    ) {
        self.heading(&capitalised(match (selection.tool, view.phase()) {
            (Tool::Special(special), _) => special.words().0,
            (_, Phase::Creatures(_)) => "attack",
            _ => "volley",
        }));
        if let (Tool::Usual, Weapons::Like(kind, attack)) = (selection.tool, selection.weapons)
            && let Some(attack) = view.scenario().kind(kind).attack(attack)
        {
            self.add(Need::Always, vec![self.quiet("Only with "), attack.name.clone().into()]);
        }
        self.perils(view, preview);
        attack.lure_warning().iter().for_each(|line| self.tell(Need::Always, line));
        self.tramples(view, preview);
        attack.side_effects(view).for_each(|words| self.text(Need::Always, words));
        self.shots(view, &attack.volley, Need::Useful);
        if preview.has_shots() {
            self.add(Need::Spare, "");
            self.outcome(&attack.odds);
            if let Some((loss, shot)) = attack.odds.loss.zip(attack.volley.shots.first()) {
                let loss = format!("{}{}", roughly(&attack.odds), percent(loss));
                let lost = format!("{} is lost", view.title(shot.who));
                self.pair(Need::Always, lost, Span::styled(loss, self.theme.bad.bold()));
            }
            self.spread(&attack.odds.damage);
            let target = attack.volley.target;
            // What matters about a peaceful beast is whether the shot provokes it.
            let is_peaceful = !is_threat(view.scenario(), &Piece::of(target, &view[target]));
            match attack.reactions.as_ref().filter(|_| is_peaceful) {
                Some(reactions) => self.reactions(reactions),
                None => self.tendencies(Need::Always, "Then ", &[target], attack.odds.kill),
            }
        } else if preview.crushes.is_empty() {
            let ends = preview.moves.iter().map(|&(id, at)| view[id].base_at(at));
            let gap = ends.map(|base| base.distance(view[attack.volley.target].base())).min();
            let words = gap
                .map(|gap| narrate::say!["It gets no nearer than ", gap, ", and cannot attack."]);
            words.iter().for_each(|line| self.tell(Need::Always, line));
        }
    }
}
