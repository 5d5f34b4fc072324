//! What Enter or a click would do just now, and its odds.

use crate::engine::forecast::{self, RamOdds, Reactions, ShellOdds, VolleyOdds};
use crate::engine::grid::Cell;
use crate::engine::model::{Attack, AttackId, FigureId, Phase};
use crate::engine::view::View;
use crate::narrate::{self, say};
use crate::session::{Command, Formation, Group, Refused, Volley, Weapons};

/// What the cursor stands for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Tool {
    /// Ground is moved to, an enemy attacked and a friend picked.
    #[default]
    Usual,
    /// Every cell is somewhere to move to, even one with a figure on it.
    Move,
    Shell,
    Ram,
}

/// All that a plan depends on, beside the battle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Wish {
    pub who: Group,
    pub tool: Tool,
    pub weapons: Weapons,
    pub at: Cell,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) enum Plan {
    #[default]
    Look,
    Pick(Group),
    Move(Move),
    Attack(Assault),
    Shell(Cell, ShellOdds),
    /// By one vehicle at a time, since the odds are that one's and it may be lost.
    Ram {
        by: FigureId,
        target: FigureId,
        odds: RamOdds,
    },
    /// With the enemy that it was about, if any.
    Refused(Option<FigureId>, narrate::Line),
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Move {
    pub formation: Formation,
    /// What could be fired from there at the enemy in mind.
    pub volley: Option<(Volley, VolleyOdds)>,
    pub reactions: Vec<(FigureId, Reactions)>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Assault {
    /// How creatures get into contact first.
    pub closing: Option<Formation>,
    pub volley: Volley,
    pub odds: VolleyOdds,
    pub reactions: Option<Reactions>,
}

/// Says whether a creature acts on instinct, and so by its reaction tables.
pub(super) type Wild<'a> = &'a dyn Fn(FigureId) -> bool;

impl Plan {
    /// `in_mind` is the enemy against which a move is judged.
    pub fn of(view: View, wish: Wish, in_mind: Option<FigureId>, is_wild: Wild) -> Self {
        let enemy = view.occupant(wish.at).filter(|&id| view[id].side != view.side());
        let is_deploying = matches!(view.phase(), Phase::Deployment(_));
        let plan = match (wish.tool, enemy) {
            (Tool::Shell, _) => Self::shell(view, wish),
            (Tool::Ram, Some(target)) => Self::ram(view, wish.who, target),
            (Tool::Ram, None) => return Self::Refused(None, say!["Point at a creature to ram."]),
            (Tool::Usual, Some(_)) if is_deploying => return Self::Look,
            (Tool::Usual, Some(target)) => Self::attack(view, wish, target, is_wild),
            _ => Self::march(view, wish, in_mind, is_wild),
        };
        plan.unwrap_or_else(|refused| Self::Refused(enemy, refused.line(view)))
    }

    fn march(
        view: View,
        wish: Wish,
        in_mind: Option<FigureId>,
        is_wild: Wild,
    ) -> Result<Self, Refused> {
        let is_deploying = matches!(view.phase(), Phase::Deployment(_));
        let zone = view.scenario().side(view.side()).deployment.filter(|_| is_deploying);
        let formation =
            Formation::plan(view, wish.who, zone.map_or(wish.at, |zone| zone.nearest(wish.at)));
        formation.refusal().map_or(Ok(()), Err)?;
        let volley = formation.target.or(in_mind).filter(|_| !is_deploying).map(|target| {
            let volley = Volley::plan_after(view, &formation, wish.who, target, wish.weapons);
            let odds = forecast::volley(view, &volley.shots, target);
            (volley, odds)
        });
        let mut reactions = Vec::new();
        if view.enemies().any(|(id, _)| is_wild(id)) {
            reactions = forecast::if_moved(view, &formation.places);
            reactions.retain(|&(id, _)| is_wild(id));
        }
        Ok(Self::Move(Move { formation, volley, reactions }))
    }

    fn attack(view: View, wish: Wish, target: FigureId, is_wild: Wild) -> Result<Self, Refused> {
        let Wish { who, weapons, .. } = wish;
        let mut volley = Volley::plan(view, who, target, weapons);
        let closes = match weapons {
            Weapons::Like(..) => volley.refusal().is_some(),
            _ => true,
        };
        let closing = (closes && matches!(view.phase(), Phase::Creatures(_)))
            .then(|| Formation::closing(view, who, target))
            .filter(|closing| closing.refusal().is_none());
        match &closing {
            Some(closing) => volley = Volley::plan_after(view, closing, who, target, weapons),
            None => match volley.refusal() {
                // A volley that is only held back is shown, with the key that lets it go.
                None | Some(Refused::HeldBack(_)) => {}
                Some(refused) => return Err(refused),
            },
        }
        let odds = forecast::volley(view, &volley.shots, target);
        let shooters: Vec<_> = volley.shots.iter().map(|shot| shot.who).collect();
        let reactions =
            is_wild(target).then(|| forecast::if_shot(view, &shooters, target)).flatten();
        Ok(Self::Attack(Assault { closing, volley, odds, reactions }))
    }

    fn shell(view: View, Wish { who, at, .. }: Wish) -> Result<Self, Refused> {
        Command::Shell { who, at }.check(view)?;
        let odds = forecast::salvo(view, &who.members(view), at);
        odds.map(|odds| Self::Shell(at, odds)).ok_or(Refused::Nobody)
    }

    fn ram(view: View, who: Group, target: FigureId) -> Result<Self, Refused> {
        Command::Ram { who, target }.check(view)?;
        let ram = |by| Some(Self::Ram { by, target, odds: forecast::ram(view, by, target).ok()? });
        who.members(view).into_iter().find_map(ram).ok_or(Refused::Nobody)
    }

    pub fn command(&self, who: Group, weapons: Weapons) -> Option<Command> {
        Some(match *self {
            Self::Move(ref plan) => Command::Move { who, to: plan.formation.spot },
            Self::Attack(Assault { ref closing, volley: Volley { target, .. }, .. }) => {
                match closing {
                    Some(_) => Command::Close { who, target, weapons },
                    None => Command::Volley { who, target, weapons },
                }
            }
            Self::Shell(at, _) => Command::Shell { who, at },
            Self::Ram { by, target, .. } => Command::Ram { who: by.into(), target },
            Self::Look | Self::Pick(_) | Self::Refused(..) => return None,
        })
    }

    /// The enemy that is aimed at.
    pub fn target(&self) -> Option<FigureId> {
        match *self {
            Self::Attack(ref assault) => Some(assault.volley.target),
            Self::Ram { target, .. } | Self::Refused(Some(target), _) => Some(target),
            _ => None,
        }
    }

    /// Where figures would stand.
    pub fn ghost(&self) -> &[(FigureId, Cell)] {
        match self {
            Self::Move(Move { formation, .. })
            | Self::Attack(Assault { closing: Some(formation), .. }) => &formation.places,
            _ => &[],
        }
    }

    /// Why the player should be asked first, if they should.
    pub fn risks(&self, view: View) -> Vec<String> {
        let friendly_fire = |odds: &ShellOdds| {
            let chance = narrate::percent(odds.any_friend);
            let shell = if odds.shells > 1 { "A shell" } else { "The shell" };
            (odds.any_friend > 0.0).then(|| format!("{shell} may stray onto friends: {chance}."))
        };
        match self {
            Self::Attack(Assault { volley, odds, .. }) => {
                let attacks =
                    volley.shots.iter().filter_map(|shot| weapon(view, shot.who, shot.with));
                let spent: Vec<_> = attacks.filter(|attack| attack.one_shot).collect();
                let one_shot = spent.first().map(|attack| {
                    let count = narrate::counted(spent.len(), &attack.name);
                    format!("This spends {count} for good, hit or miss.")
                });
                let split = (odds.split > 0.0).then(|| {
                    let (name, chance) = (view.title(volley.target), narrate::percent(odds.split));
                    format!("{name} may split in two: {chance}.")
                });
                let at = view[volley.target].base().centre();
                let stray =
                    forecast::salvo(view, &volley.shells, at).and_then(|it| friendly_fire(&it));
                [one_shot, split, stray].into_iter().flatten().collect()
            }
            Self::Shell(_, odds) => friendly_fire(odds).into_iter().collect(),
            Self::Ram { odds, .. } if odds.wreck > 0.0 => {
                vec![format!("The vehicle may be wrecked: {}.", narrate::percent(odds.wreck))]
            }
            _ => Vec::new(),
        }
    }
}

/// The attack named, or else the figure's first.
pub(super) fn weapon(view: View<'_>, who: FigureId, with: Option<AttackId>) -> Option<&Attack> {
    view.kind(who).attack(with.unwrap_or_default())
}
