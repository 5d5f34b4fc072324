//! The order in the making: what it would do, or why it cannot be given.

use ratatui::text::{Line, Span};

use super::odds::tally;
use super::{Need, Panel};
use crate::engine::forecast;
use crate::engine::grid::{Area, Inches, Path};
use crate::engine::model::{FigureId, Phase, SquadId};
use crate::engine::rules::morale;
use crate::narrate::{self, percent, say};
use crate::session::{Group, Weapons};
use crate::tui::Nav;
use crate::tui::battle::desk::{Desk, is_quarry};
use crate::tui::battle::keys::Battle;

use crate::engine::view::View;
use crate::tui::battle::plan::{Assault, Move, Plan, Tool};
use crate::tui::battle::roster::Left;

impl Panel<'_> {
    pub fn orders(&mut self, view: View, desk: &Desk) {
        match &desk.plan {
            Plan::Look | Plan::Pick(_) => self.selection(view, desk),
            Plan::Move(plan) => self.march(view, desk, plan),
            Plan::Attack(assault) => self.button(|panel| panel.assault(view, desk, assault)),
            Plan::Shell(_, odds) => self.shell(view, odds),
            Plan::Ram { odds, .. } => self.ram(odds),
            Plan::Refused(target, why) => {
                let title = match (desk.tool, target) {
                    (Tool::Shell, _) => "No shell",
                    (Tool::Ram, _) => "No ram",
                    (_, Some(_)) => "No attack",
                    (_, None) => "No move",
                };
                self.note(title, why);
                if target.is_some()
                    && desk.tool == Tool::Usual
                    && Left::of(view, &desk.members).moves
                {
                    self.advise(
                        Need::Useful,
                        &format!("`{}` moves towards it.", self.keys.name(Battle::Move)),
                    );
                }
            }
        }
    }

    fn selection(&mut self, view: View, desk: &Desk) {
        let name = |key: Battle| self.keys.name(key);
        let (enter, end, next) =
            (self.keys.name(Nav::Select), name(Battle::End), name(Battle::NextSquad));
        let is_deploying = matches!(view.phase(), Phase::Deployment(_));
        let Some(group) = desk.selection else {
            self.heading("Orders");
            let advice = match desk.companies.iter().any(|company| company.left.is_any()) {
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
        let left = Left::of(view, &desk.members);
        let advice = [
            left.moves.then(|| format!("Point at a spot, and `{enter}` moves there.")),
            left.fires.then(|| format!("`{}` picks a target.", name(Battle::NextTarget))),
            is_deploying.then(|| format!("`{end}` begins the battle.")),
            (!left.is_any()).then(|| {
                format!("Nothing left to do: `{next}` for the next, `{end}` to end the turn.")
            }),
        ];
        let advice = advice.into_iter().flatten().collect::<Vec<_>>().join(" ");
        let alone = match (group, &desk.members[..]) {
            (Group::Figure(id), _) | (Group::Herd(_), &[id]) => self.stage.scene.piece(id),
            _ => None,
        };
        match alone {
            Some(piece) => self.figure("Orders", piece, Some(view)),
            None => {
                self.heading("Orders");
                let kinds = desk.members.iter().map(|&id| view[id].kind);
                self.clauses(Need::Useful, narrate::forces(view.scenario(), kinds));
            }
        }
        if let (Group::Squad(squad), false) = (group, is_deploying) {
            self.nerve(view, squad);
        }
        self.advise(Need::Always, &advice);
        if left.moves {
            self.legend(view, desk);
        }
    }

    fn nerve(&mut self, view: View, squad: SquadId) {
        let line = match (view.is_panicking(squad), view.has_leader(squad)) {
            (true, true) => format!("Panicking: its leader rallies it on {}+.", morale::RALLIES_ON),
            (true, false) => "Panicking, with no leader to rally it.".to_owned(),
            _ => format!(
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
    }

    fn march(&mut self, view: View, desk: &Desk, Move { formation, volley, reactions }: &Move) {
        self.heading(if matches!(view.phase(), Phase::Deployment(_)) { "Deploy" } else { "Move" });
        let bases: Vec<_> = formation.places.iter().map(|&(id, at)| view[id].base_at(at)).collect();
        let covered = bases.iter().filter(|&&base| view.map().gives_cover(base)).count();
        let on_foot = desk.members.iter().filter(|&&id| view[id].is_active()).count();
        let cover = if covered > 0 { format!("{covered} in cover") } else { String::new() };
        self.pair(
            Need::Always,
            format!("{} of {on_foot} move", bases.len()),
            Span::styled(cover, self.theme.good),
        );
        let dangers = dangers(view, &bases);
        if !dangers.is_empty() {
            let names = narrate::Line::listed(dangers.iter().map(|&id| narrate::named(view, id)));
            self.tell(Need::Always, &say![names, " can reach them there."]);
        }
        let alike = tally(reactions.iter().map(|(id, it)| (view[*id].kind, &it.responses)));
        for (place, ((kind, responses), count)) in alike.into_iter().enumerate() {
            let found = reactions
                .iter()
                .find(|(id, it)| view[*id].kind == kind && it.responses == *responses);
            let Some((id, reactions)) = found else { continue };
            let mut who = narrate::named(view, *id);
            if count > 1 {
                who.text = view.kind(*id).plural.clone();
            }
            let need = if place < 2 { Need::Useful } else { Need::Reference };
            let line =
                say![who, narrate::Span::quiet(" on seeing them: "), narrate::responses(reactions)];
            self.clauses(need, self.livery.inked(&line));
        }
        if let Some((volley, odds)) = volley.as_ref().filter(|(volley, _)| !volley.shots.is_empty())
        {
            self.heading(&format!("Then at {}", view.title(volley.target)));
            self.shots(view, volley, Need::Extra);
            self.outcome(odds);
        }
        self.legend(view, desk);
    }

    fn assault(
        &mut self,
        view: View,
        desk: &Desk,
        Assault { closing, volley, odds, reactions }: &Assault,
    ) {
        self.heading(if matches!(view.phase(), Phase::Creatures(_)) { "Attack" } else { "Volley" });
        if let Weapons::Like(kind, attack) = desk.weapons
            && let Some(attack) = view.scenario().kind(kind).attack(attack)
        {
            self.add(Need::Always, vec![self.quiet("Only with "), attack.name.clone().into()]);
        }
        for &(who, to) in closing.iter().flat_map(|closing| &closing.places) {
            let (Some((_, trample)), Ok(path)) = (view.kind(who).trample(), view.route(who, to))
            else {
                continue;
            };
            let underfoot = view.underfoot(who, &path).count();
            if underfoot > 0 {
                self.text(
                    Need::Always,
                    format!("{} on {underfoot} in its path", narrate::capitalised(&trample.name)),
                );
            }
        }
        self.shots(view, volley, Need::Useful);
        if volley.shots.is_empty() {
            let moving = closing.as_ref().map(|_| Line::from("It moves as near as it can."));
            return moving.into_iter().for_each(|line| self.text(Need::Always, line));
        }
        self.add(Need::Spare, "");
        self.outcome(odds);
        self.spread(&odds.damage);
        reactions.iter().for_each(|reactions| self.reactions(reactions));
    }
}

/// A few of the hunters that could strike at any of these bases next turn.
fn dangers(view: View, bases: &[Area]) -> Vec<FigureId> {
    let Some(spread) = bases.iter().copied().reduce(Area::joined) else { return Vec::new() };
    let near = view.near(spread, Inches(2 * Path::LONGEST.0));
    let creatures = near.filter(|(_, it)| it.side != view.side() && it.squad.is_none());
    let hunters = creatures.map(|(id, _)| id).filter(|&id| is_quarry(view, id));
    hunters.filter(|&id| view.menaces(id, bases)).take(3).collect()
}
