//! A finished battle's story, from its events.

use rustc_hash::FxHashMap;

use super::fieldcraft::a_trap;
use super::turning_point::{Mishap, Setback, named, turning_point};
use super::voice::Voice;
use super::{Line, Span, counted, say};
use crate::engine::forecast::{self, Chance};
use crate::engine::grid::{Cell, Inches};
use crate::engine::model::{
    Aim, Effect, Event, Fate, FigureId, Gait, GearId, Hazard, Hp, Piece, Scenario, SideId, Thing,
    Turn,
};
use crate::engine::view::{Scene, Viewer};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Story {
    /// For each side, its strength in points: at the start, and at the end of each turn.
    /// All who ever come on count from the start, and the wounded for the hit points that they
    /// have left.
    pub strength: Vec<Vec<u32>>,
    /// For each side.
    pub best_shots: Vec<Option<BestShot>>,
    /// For each side, its throws to hit.
    pub luck: Vec<Luck>,
    /// In the order in which they fell.
    pub fallen: Vec<Fallen>,
    /// Those who left the table without getting where they were going.
    pub fled: Vec<(SideId, Span)>,
    /// Each victim's throw.
    pub poison: Vec<Line>,
    /// Nothing if the battle is not over, or if no one turn decided it.
    pub turning_point: Option<Line>,
}

/// The hit, shell, blast, trap or stampede that killed most, or else the one that did most damage; between equals, the harder.
#[derive(Clone, Debug, PartialEq)]
pub struct BestShot {
    pub turn: Turn,
    pub who: Span,
    /// Those whom it felled, or else those that it hurt.
    pub targets: Vec<Span>,
    pub means: Means,
    pub damage: Hp,
    /// How they fell, if they did: `killed`, `wrecked`.
    pub felled: Option<&'static str>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Means {
    Hit(Aim),
    Shell,
    /// By its name.
    Gear(String),
    Stampede,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Luck {
    pub throws: u32,
    pub hits: u32,
    pub expected: Chance,
    variance: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Fallen {
    pub turn: Turn,
    pub side: SideId,
    pub who: Span,
    pub by: Option<Span>,
    pub fate: Fate,
}

impl Story {
    /// `opening` is the scene before `events`. For the whole truth, both are the umpire's.
    /// `viewer` only decides which news is good.
    pub fn of(
        scenario: &Scenario,
        viewer: Viewer,
        opening: &Scene,
        events: impl IntoIterator<Item = Event>,
    ) -> Self {
        let sides = scenario.sides.len();
        let story = Self {
            strength: vec![Vec::new(); sides],
            best_shots: vec![None; sides],
            luck: vec![Luck::default(); sides],
            ..Self::default()
        };
        let (events, mut last) = (Vec::from_iter(events), opening.clone());
        events.iter().for_each(|event| last.apply(event));
        let cast = FigureId::first(scenario.figures.len()).filter(|&id| last.counts(scenario, id));
        let mut writer = StoryWriter {
            story,
            cast: cast.collect(),
            attacker: None,
            shot: None,
            gear: Vec::new(),
            stampeder: None,
            full_hp: FxHashMap::default(),
            setbacks: Vec::new(),
        };
        let mut scene = opening.clone();
        writer.weigh(scenario, &scene);
        for event in events {
            writer.note(Voice { scenario, viewer, scene: &scene }, event);
            scene.apply(&event);
        }
        writer.weigh(scenario, &scene);
        let turning_point = scene.outcome.and_then(|outcome| {
            turning_point(scenario, &writer.story, &writer.setbacks, opening.turn, outcome)
        });
        Self { turning_point, ..writer.story }
    }
}

impl BestShot {
    fn by(voice: Voice, who: Span, means: Means) -> Self {
        let turn = voice.scene.turn;
        Self { turn, who, targets: Vec::new(), means, damage: Hp(0), felled: None }
    }

    const fn aim(&self) -> Option<Aim> {
        if let Means::Hit(aim) = self.means { Some(aim) } else { None }
    }

    fn merit(&self) -> (u32, u8) {
        const KILL: u32 = 10;
        let kills = self.felled.map_or(0, |_| self.targets.len() as u32);
        (u32::from(self.damage.0) + KILL * kills, self.aim().map_or(0, |aim| aim.needs()))
    }

    /// `Pte Okafor hit T. rex for 11 at 14" on turn 3, needing 10.`
    pub fn line(&self) -> Line {
        let range = self.aim().map(|aim| aim.range).filter(|&it| it > Inches::CONTACT);
        let how = match &self.means {
            Means::Hit(aim) => format!(", needing {}", aim.needs()),
            Means::Shell => ", with one shell".to_owned(),
            Means::Gear(name) => format!(", with the {name}"),
            Means::Stampede => String::new(),
        };
        say![
            self.who.clone(),
            format!(" {} ", self.felled.unwrap_or("hit")),
            named(self.targets.iter()),
            self.felled.is_none().then(|| say![" for ", Span::number(self.damage)]),
            range.map(|range| say![" at ", range]),
            format!(" on turn {}{how}.", self.turn),
        ]
    }
}

impl Luck {
    /// By how many standard deviations the hits stand from what was expected.
    pub fn mood(&self) -> &'static str {
        let deviation = (f64::from(self.hits) - self.expected) / self.variance.sqrt().max(0.5);
        match deviation {
            ..-2.0 => "cursed",
            ..-1.0 => "unkind",
            ..=1.0 => "fair",
            ..=2.0 => "kind",
            _ => "charmed",
        }
    }

    /// `12 hits in 40 throws, against 14.2 expected: the dice were fair.`
    pub fn line(&self) -> Line {
        if self.throws == 0 {
            return say!["No throws to hit."];
        }
        let (hits, throws) = (self.hits as usize, self.throws as usize);
        say![
            Span::number(counted(hits, "hit")),
            format!(" in {}, against {:.1} expected: ", counted(throws, "throw"), self.expected),
            format!("the dice were {}.", self.mood())
        ]
    }
}

impl Fallen {
    /// `Pte Okafor, turn 3, by T. rex`.
    pub fn line(&self) -> Line {
        let how = match self.fate {
            Fate::Wrecked => ", wrecked by ",
            Fate::ShotApart => ", shot apart by ",
            _ => ", by ",
        };
        let by = self.by.clone().map(|by| say![how, by]);
        say![self.who.clone(), Span::quiet(format!(", turn {}", self.turn)), by]
    }
}

impl Story {
    /// `Left the field: Pte Okafor and Pte Levy.`
    pub fn runaways(&self, side: SideId) -> Option<Line> {
        let names: Vec<_> = self
            .fled
            .iter()
            .filter(|(of, _)| *of == side)
            .map(|(_, who)| Span::name(&who.text))
            .collect();
        (!names.is_empty()).then(|| say!["Left the field: ", Line::listed(names), "."])
    }
}

#[derive(Clone, Copy)]
enum Culprit {
    Figure(FigureId),
    Hazard(Hazard),
    Poison,
}

/// A story as its events come in.
struct StoryWriter {
    story: Story,
    /// The scenario's figures that take part.
    cast: Vec<FigureId>,
    /// Who or what is to blame for the deaths that follow.
    attacker: Option<Culprit>,
    /// The latest hit, with its side and its target. With none, it counts against any enemy.
    shot: Option<(SideId, Option<FigureId>, BestShot)>,
    /// Each piece of gear that has been used, with its user's side and name.
    gear: Vec<(Cell, GearId, SideId, Span)>,
    /// The side of the last creature to stampede.
    stampeder: Option<SideId>,
    /// The hit points that each of the scenario's figures came on with, before any split.
    full_hp: FxHashMap<FigureId, Hp>,
    setbacks: Vec<Setback>,
}

impl StoryWriter {
    fn weigh(&mut self, scenario: &Scenario, scene: &Scene) {
        // A leader is free in a force, but no less a rifleman.
        const LEAST_POINTS: u32 = 10;
        let points =
            |id| u32::from(scenario.kind(scenario.muster(id).kind).points).max(LEAST_POINTS);
        let mut health: FxHashMap<FigureId, u32> = FxHashMap::default();
        for piece in scene.pieces.iter().filter(|piece| !piece.is_bailed_out()) {
            let hp = piece.body.map_or(1, |body| body.hp.0.into());
            *health.entry(piece.origin).or_default() += if scene.is_lost(piece) { 0 } else { hp };
            if let Some(body) = piece.body {
                self.full_hp.entry(piece.origin).or_insert(body.full_hp);
            }
        }
        let worth = |id| {
            let full = self.full_hp.get(&id).map_or(1, |hp| hp.0.max(1).into());
            (points(id) * health.get(&id).map_or(full, |&hp| hp.min(full))).div_ceil(full)
        };
        for (side, strength) in scenario.side_ids().zip(&mut self.story.strength) {
            let all = self.cast.iter().copied();
            strength.push(all.filter(|&id| scenario.muster(id).side == side).map(worth).sum());
        }
    }

    fn note(&mut self, voice: Voice, event: Event) {
        match event {
            Event::TurnBegan { .. } => self.weigh(voice.scenario, voice.scene),
            Event::PhaseBegan { .. } => self.shot = None,
            Event::Attacked { who, target, aim, hit, .. } => {
                (self.attacker, self.shot) = (Some(Culprit::Figure(who)), None);
                let Some(&Piece { side, .. }) = voice.scene.piece(who) else { return };
                self.tally(side, &aim, hit);
                let shot = || BestShot::by(voice, voice.name(who), Means::Hit(aim));
                self.shot = hit.then(|| (side, Some(target), shot()));
            }
            Event::ShellFired { who, .. } => {
                self.attacker = Some(Culprit::Figure(who));
                let side = voice.scene.piece(who).map(|it| it.side);
                self.shot = side
                    .map(|side| (side, None, BestShot::by(voice, voice.name(who), Means::Shell)));
            }
            Event::Enveloped { who, .. } => {
                (self.attacker, self.shot) = (Some(Culprit::Figure(who)), None)
            }
            Event::AttackedUnseen { .. } => (self.attacker, self.shot) = (None, None),
            Event::Used { who, gear, at } => self
                .gear
                .extend(voice.scene.piece(who).map(|it| (at, gear, it.side, voice.title(it)))),
            Event::Exploded { at } => {
                self.set_off(voice, at, |it| matches!(it, Effect::Blast { .. }))
            }
            Event::Cleared(Thing { at, effect: Effect::Snare { .. }, .. }) => {
                self.set_off(voice, at, |it| matches!(it, Effect::Snare { .. }))
            }
            Event::Moved { who, gait: Gait::Stampede, .. } => {
                self.stampeder = voice.scene.piece(who).map(|it| it.side)
            }
            Event::Caught { hazard, .. } => {
                self.attacker = Some(Culprit::Hazard(hazard));
                self.shot.take_if(|(_, _, shot)| match shot.means {
                    Means::Gear(_) => !matches!(hazard, Hazard::Blast | Hazard::Trap),
                    Means::Stampede => hazard != Hazard::Stampede,
                    Means::Hit(_) | Means::Shell => true,
                });
                // All of one phase's stampeding is one blow.
                if hazard == Hazard::Stampede && self.shot.is_none() {
                    let shot = BestShot::by(voice, Span::name("A stampede"), Means::Stampede);
                    self.shot = self.stampeder.map(|side| (side, None, shot));
                }
            }
            Event::Damaged { who, lost, .. } => {
                self.credit(voice, who, |shot, victim| {
                    shot.damage = Hp(shot.damage.0.saturating_add(lost.0));
                    shot.targets.extend(shot.felled.is_none().then_some(victim));
                });
                if lost > Hp(0) {
                    let by = self.culprit(voice, who, |id| voice.party(id));
                    self.set_back(voice, who, Mishap::Wounded(lost, by));
                }
            }
            Event::MoraleChecked { squad, held: false, .. } | Event::Bolted { squad } => {
                let (turn, side) = (voice.scene.turn, voice.scenario.squad(squad).side);
                let who = voice.squad(squad);
                let what = Mishap::Panicked;
                self.setbacks.push(Setback { turn, side, figure: None, who, what });
            }
            Event::Killed { who, fate } => {
                let felled = match (fate, voice.kind(who)) {
                    (Fate::Wrecked, _) => "wrecked",
                    (Fate::KnockedOut | Fate::Abandoned, _) => "knocked out",
                    (_, Some(kind)) if kind.is_creature() => "killed",
                    _ => "brought down",
                };
                self.credit(voice, who, |shot, victim| {
                    if shot.felled.replace(felled).is_none() {
                        shot.targets.clear();
                    }
                    shot.targets.push(victim);
                });
                let Some(&Piece { side, .. }) = voice.scene.piece(who) else { return };
                let by = self.culprit(voice, who, |id| voice.name(id));
                let party = self.culprit(voice, who, |id| voice.party(id));
                self.set_back(voice, who, Mishap::Fell(party));
                let (turn, who) = (voice.scene.turn, voice.name(who));
                self.story.fallen.push(Fallen { turn, side, who, by, fate });
            }
            Event::Appeared(Piece { origin, body: Some(body), .. }) => {
                self.full_hp.entry(origin).or_insert(body.full_hp);
            }
            Event::Left { who, arrived: false } => {
                self.set_back(voice, who, Mishap::Fled);
                self.story
                    .fled
                    .extend(voice.scene.piece(who).map(|piece| (piece.side, voice.name(who))));
            }
            Event::PoisonThrown { who, .. } => {
                (self.attacker, self.shot) = (Some(Culprit::Poison), None);
                let throw = super::throws::against_poison(voice, event);
                self.story.poison.push(say![voice.name(who), ": ", throw]);
            }
            _ => {}
        }
    }

    /// The harm that follows is the work of whoever laid such gear there.
    fn set_off(&mut self, voice: Voice, at: Cell, is_meant: fn(&Effect) -> bool) {
        let gear = |id| voice.scenario.gear(id);
        let laid =
            self.gear.iter().position(|it| it.0 == at && gear(it.1).effects.iter().any(is_meant));
        self.shot = laid.map(|place| {
            let (_, id, side, who) = self.gear.remove(place);
            (side, None, BestShot::by(voice, who, Means::Gear(gear(id).name.clone())))
        });
    }

    /// Who or what has just harmed the victim.
    fn culprit(
        &self,
        voice: Voice,
        victim: FigureId,
        name: impl Fn(FigureId) -> Span,
    ) -> Option<Span> {
        Some(Span::name(match self.attacker? {
            Culprit::Figure(by) => return (by != victim).then(|| name(by)),
            Culprit::Hazard(Hazard::Fire) => "fire",
            Culprit::Hazard(Hazard::Trap) => return Some(Span::name(a_trap(voice.scenario))),
            Culprit::Hazard(Hazard::Blast) => "a blast",
            Culprit::Hazard(Hazard::Stampede) => "a stampede",
            Culprit::Poison => "poison",
        }))
    }

    fn set_back(&mut self, voice: Voice, who: FigureId, what: Mishap) {
        if let Some(&Piece { side, origin, .. }) = voice.scene.piece(who) {
            self.setbacks.push(Setback {
                turn: voice.scene.turn,
                side,
                figure: Some(origin),
                who: voice.name(who),
                what,
            });
        }
    }

    fn tally(&mut self, side: SideId, aim: &Aim, hit: bool) {
        let (luck, chance) = (&mut self.story.luck[side.index()], forecast::to_hit(aim));
        luck.throws += 1;
        luck.hits += u32::from(hit);
        luck.expected += chance;
        luck.variance += chance * (1.0 - chance);
    }

    fn credit(&mut self, voice: Voice, victim: FigureId, change: impl FnOnce(&mut BestShot, Span)) {
        let Some((side, target, shot)) = &mut self.shot else { return };
        let is_enemy = |it: &Piece| {
            shot.means == Means::Stampede || !voice.scenario.are_friends(*side, it.side)
        };
        if target.map_or(voice.scene.piece(victim).is_some_and(is_enemy), |it| it == victim) {
            change(shot, voice.name(victim));
            let best = &mut self.story.best_shots[side.index()];
            if best.as_ref().is_none_or(|best| shot.merit() > best.merit()) {
                *best = Some(shot.clone());
            }
        }
    }
}
