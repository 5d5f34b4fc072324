//! What Enter or a click would do just now.

use crate::engine::grid::Cell;
use crate::engine::model::{FigureId, Phase, Verb};
use crate::engine::view::View;
use crate::narrate::{self, say};
use crate::session::{Aimed, Command, Group, Planner, Preview, Special, Trick, Weapons};

/// What the cursor stands for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Tool {
    /// Ground is moved to, an enemy attacked and a friend picked.
    #[default]
    Usual,
    /// Every cell is somewhere to move to, even one with a figure on it.
    Move,
    Special(Special),
    Trick(Trick),
}

impl Tool {
    /// Whether every cell of an enemy's base means the same order.
    pub const fn picks_figures(self) -> bool {
        match self {
            Self::Usual => true,
            Self::Move | Self::Trick(_) => false,
            Self::Special(special) => matches!(special.aimed(), Aimed::AtEnemy(_)),
        }
    }
}

/// All that a plan depends on, beside the battle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct PreviewRequest {
    pub who: Group,
    pub tool: Tool,
    pub weapons: Weapons,
    pub at: Cell,
}

#[derive(Clone, Debug, Default)]
pub(super) enum Plan {
    #[default]
    Look,
    Pick(Group),
    /// Gives the command of `preview`. After a move, `then` is the attack that Enter offers next.
    Give {
        preview: Box<Preview>,
        then: Option<Box<Preview>>,
    },
    /// With the enemy that it was about, if any.
    Refused(Option<FigureId>, narrate::Line),
}

impl Plan {
    /// A move is followed by an attack on the first of `targets` that could then be attacked.
    pub fn of(planner: Planner, request: PreviewRequest, targets: &[FigureId]) -> Self {
        let (view, PreviewRequest { who, tool, weapons, at }) = (planner.view, request);
        let enemy = view.occupant(at).filter(|&id| view.is_enemy(&view[id]));
        let is_deploying = matches!(view.phase(), Phase::Deployment(_));
        let zone = view.scenario().side(view.side()).deployment.filter(|_| is_deploying);
        let command = match (tool, enemy) {
            (Tool::Special(special), _) => match (special.aimed(), enemy) {
                (Aimed::AtCell(command), _) => command(who, at),
                (Aimed::AtEnemy(command), Some(target)) => command(who, target),
                (Aimed::AtEnemy(_), None) => {
                    let (_, _, verb) = special.words();
                    return Self::Refused(None, say!["Point at a creature to ", verb, "."]);
                }
            },
            (Tool::Trick(Trick::Verb(Verb::Shout)), _) if view.occupant(at).is_none() => {
                Command::Shout { who, from: Some(at) }
            }
            (Tool::Trick(trick), _) => {
                let is_able = |&id: &FigureId| {
                    who.members(view).contains(&id) && trick.is_ready(view, id.into())
                };
                let pointed_at =
                    view.occupant(at).filter(|_| trick.is_made_by_one()).filter(is_able);
                trick.command(pointed_at.map_or(who, Group::Figure), at, weapons)
            }
            (Tool::Usual, Some(_)) if is_deploying => return Self::Look,
            (Tool::Usual, Some(target)) => Command::attack(view, who, target, weapons),
            _ => Command::Move { who, to: zone.map_or(at, |zone| zone.nearest(at)) },
        };
        let preview = match planner.preview(command) {
            Ok(preview) => Box::new(preview),
            Err(refused) => {
                let target = enemy.filter(|_| !matches!(tool, Tool::Trick(_)));
                return Self::Refused(target, refused.line(view));
            }
        };
        let after = preview.after(planner);
        let attack =
            |&target| after.preview(Command::attack(after.view, who, target, weapons)).ok();
        let is_move = matches!(command, Command::Move { .. }) && !is_deploying;
        let attacks = targets.iter().filter(|_| is_move).filter_map(attack);
        Self::Give { then: attacks.map(Box::new).find(|it| it.has_shots()), preview }
    }

    pub fn preview(&self) -> Option<&Preview> {
        if let Self::Give { preview, .. } = self { Some(preview) } else { None }
    }

    /// What the outlook is to follow. A move that closes on an enemy takes in the volley after it.
    pub fn supposed(&self, view: View) -> Option<Command> {
        let Self::Give { preview, then } = self else { return None };
        let command = match (preview.command, then.as_ref().map(|it| it.command)) {
            (Command::Move { to, .. }, Some(Command::Volley { who, target, weapons }))
                if view.occupant(to) == Some(target) =>
            {
                Command::Close { who, target, weapons }
            }
            (command, _) => command,
        };
        preview.not_now.is_none().then_some(command)
    }

    /// The enemy that is aimed at.
    pub fn target(&self) -> Option<FigureId> {
        match *self {
            Self::Refused(target, _) => target,
            _ => self.preview()?.target(),
        }
    }

    /// Where figures would stand.
    pub fn ghost(&self) -> &[(FigureId, Cell)] {
        self.preview().map_or(&[], |preview| &preview.moves)
    }

    /// No order is in the making.
    pub const fn is_idle(&self) -> bool {
        matches!(self, Self::Look | Self::Pick(_))
    }
}
