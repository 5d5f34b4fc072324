//! A volley, a pack's attack or a blast, and all that came of it, in one line.

use super::{add_new, plain};
use crate::engine::model::{Event, Fate, FigureId, Hazard, Hp, Piece};
use crate::narrate::fieldcraft::a_trap;
use crate::narrate::grammar::agreeing;
use crate::narrate::grouping::{Actors, beside};
use crate::narrate::voice::Voice;
use crate::narrate::{Line, Span, capitalised, counted, say, throws};

#[derive(Clone, Copy, PartialEq)]
enum Source {
    Attackers { group: Actors, is_on_watch: bool, tramples: bool },
    Unseen,
    Shell,
    Hazard(Hazard),
}

pub(super) struct Blows {
    source: Source,
    attackers: Vec<Piece>,
    /// ` bites `, as the first of them does.
    verb: String,
    targets: Vec<Piece>,
    /// Where a shell fell: ` to the east of Able`.
    place: String,
    tries: usize,
    hits: usize,
    /// What those with hit points have lost, once any has been hit.
    lost: Option<Hp>,
    /// The hit points left to the last that was hit, while it lives.
    left: Option<Hp>,
    /// Those who were simply killed, who share a sentence.
    slain: Vec<Piece>,
    /// Other deaths, wrecks and escapes.
    ends: Vec<Line>,
    /// How far each that still lives has been slowed in the end.
    lamed: Vec<(FigureId, Line)>,
    /// For each crewman who jumped from a wreck, its id and whether he lived.
    crew: Vec<(FigureId, bool)>,
}

impl Blows {
    pub fn begun_by(voice: Voice, event: Event) -> Option<Self> {
        let known = |id| voice.scene.piece(id).copied();
        let from = |source, target: Option<FigureId>, hit| Self {
            source,
            attackers: Vec::new(),
            verb: String::new(),
            targets: target.and_then(known).into_iter().collect(),
            place: String::new(),
            tries: 1,
            hits: usize::from(hit),
            lost: None,
            left: None,
            slain: Vec::new(),
            ends: Vec::new(),
            lamed: Vec::new(),
            crew: Vec::new(),
        };
        let (who, kind, attack, target, hit) = match event {
            Event::Attacked { who, kind, target, aim, hit, .. } => {
                (who, kind, aim.attack, target, hit)
            }
            Event::Enveloped { who, kind, target, attack } => {
                (who, kind, Some(attack), target, true)
            }
            Event::AttackedUnseen { target, hit } => {
                return Some(from(Source::Unseen, Some(target), hit));
            }
            Event::ShellBurst { at } => {
                let place = beside(voice, at, voice.scene.standing());
                return Some(Self { place, ..from(Source::Shell, None, true) });
            }
            Event::Caught { who, hazard, hit, .. } => {
                return Some(from(Source::Hazard(hazard), Some(who), hit));
            }
            _ => return None,
        };
        let attacker = known(who)?;
        let (group, is_on_watch) = (Actors::broadly(&attacker), attacker.watch.is_some());
        let tramples = event.trample(voice.scenario).is_some();
        Some(Self {
            attackers: vec![attacker],
            verb: throws::verb(voice, kind, attack),
            ..from(Source::Attackers { group, is_on_watch, tramples }, Some(target), hit)
        })
    }

    pub fn actors(&self) -> Option<Actors> {
        if let Source::Attackers { group, .. } = self.source { Some(group) } else { None }
    }

    pub fn is_on_watch(&self) -> bool {
        matches!(self.source, Source::Attackers { is_on_watch: true, .. })
    }

    /// Whether both are the work of one side.
    pub fn is_beside(&self, other: &Self) -> bool {
        let sides = self.attackers.first().zip(other.attackers.first());
        sides.is_some_and(|(one, other)| one.side == other.side)
    }

    /// Blows at one creature share a line, and so do those at one squad.
    pub fn is_like(&self, other: &Self) -> bool {
        let aim = |it: &Self| it.targets.first().map(|target| target.squad.ok_or(target.id));
        self.source == other.source
            && match self.source {
                Source::Shell | Source::Hazard(Hazard::Trap) => false,
                Source::Hazard(_) => true,
                Source::Attackers { .. } | Source::Unseen => aim(self) == aim(other),
            }
    }

    pub fn absorb(&mut self, other: Self) {
        add_new(&mut self.attackers, other.attackers);
        add_new(&mut self.targets, other.targets);
        (self.tries, self.hits) = (self.tries + other.tries, self.hits + other.hits);
        if self.verb != other.verb {
            self.verb = if self.is_gunfire() { " fires at " } else { " attacks " }.into();
        }
    }

    pub fn is_a_blast(&self) -> bool {
        self.source == Source::Hazard(Hazard::Blast)
    }

    /// These blows are now told after the others, so it is for these to say what is left.
    pub fn overtake(&mut self, other: &mut Self) {
        let is_shared =
            matches!((&self.targets[..], &other.targets[..]), ([one], [its]) if one.id == its.id);
        if is_shared && self.left.is_some() {
            self.left = other.left.take().min(self.left).or(self.left);
        }
    }

    fn is_gunfire(&self) -> bool {
        self.verb.starts_with(" fires ")
    }

    /// Returns whether the event is harm that these blows have done.
    pub fn count(&mut self, voice: Voice, event: Event) -> bool {
        if let (Source::Shell, Event::Damaged { who, .. } | Event::Killed { who, .. }) =
            (self.source, event)
        {
            add_new(&mut self.targets, voice.scene.piece(who).copied());
        }
        if let Event::Lamed { who, .. } | Event::Killed { who, .. } = event {
            self.lamed.retain(|it| it.0 != who);
        }
        match event {
            Event::Lamed { who, .. } => {
                self.lamed.extend(plain::sentence(voice, event).map(|line| (who, line)))
            }
            Event::Damaged { who, lost, body, .. }
                if self.targets.iter().any(|it| it.id == who) =>
            {
                self.lost = Some(Hp(self.lost.map_or(0, |it| it.0).saturating_add(lost.0)));
                self.left = Some(body.hp);
            }
            Event::Killed { who, fate: Fate::Slain } if self.ends.is_empty() => {
                self.left.take_if(|_| self.targets.iter().any(|it| it.id == who));
                self.slain.extend(voice.scene.piece(who));
            }
            Event::Killed { who, .. } | Event::Split { who, .. } => {
                self.left.take_if(|_| self.targets.iter().any(|it| it.id == who));
                self.ends.extend(plain::sentence(voice, event));
            }
            Event::Woke { who } if self.targets.iter().any(|it| it.id == who) => {
                self.ends.extend(plain::sentence(voice, event))
            }
            Event::Escaped { vehicle, passenger: None, survived, .. } => {
                self.crew.push((vehicle, survived))
            }
            Event::CrewKilled { .. } | Event::Escaped { .. } | Event::TookTheWheel { .. } => {
                self.ends.extend(plain::sentence(voice, event))
            }
            _ => return false,
        }
        true
    }

    /// `Able fires at T. rex: 2 hits in 7, for 9. 91 left.`
    pub fn line(&self, voice: Voice) -> Line {
        let targets = voice.several(&self.targets);
        let opening = match self.source {
            Source::Attackers { group, is_on_watch, .. } => {
                let (subject, verb) = match (group, &self.attackers[..]) {
                    (_, one @ [_]) => (voice.several(one), self.verb.clone()),
                    (Actors::Squad(id), _) => {
                        (say![voice.squad(id)], agreeing(&self.verb, voice.is_one(id)))
                    }
                    (_, attackers) => (voice.herd(attackers), " attack ".to_owned()),
                };
                let targets = match self.targets[..] {
                    [Piece { squad: Some(squad), .. }, _, _, ..] => say![voice.squad(squad)],
                    _ => targets,
                };
                // A rammed creature strikes back even as it dies.
                let is_dying = self.attackers.iter().all(|it| !it.is_in_play());
                let aside = is_on_watch.then_some(", on watch,").or(is_dying.then_some(", dying,"));
                say![subject, aside, verb, targets, self.score()]
            }
            Source::Unseen => say!["Something unseen attacks ", targets, self.score()],
            Source::Shell if self.targets.is_empty() => {
                say!["The shell bursts", self.place.clone(), ", on nobody in sight"]
            }
            Source::Shell => say!["The shell bursts on ", targets],
            Source::Hazard(Hazard::Fire) => say!["The fire catches ", targets],
            Source::Hazard(Hazard::Blast) => say!["The blast catches ", targets],
            Source::Hazard(Hazard::Trap) => {
                say![capitalised(&a_trap(voice.scenario)), " catches ", targets]
            }
            Source::Hazard(Hazard::Stampede) => {
                say!["The stampede bears down on ", targets, self.score()]
            }
        };
        let damage = self.lost.map(|lost| match lost {
            Hp(0) => say![", but does no harm"],
            _ => say![", for ", Span::number(lost)],
        });
        let left = self.left.filter(|left| left.0 > 0 && self.targets.len() == 1);
        let left = left.map(|left| Span::quiet(format!(" {left} left.")));
        let slain =
            self.slain.chunk_by(|one, other| Actors::broadly(one) == Actors::broadly(other));
        let slain = slain.filter_map(|fallen| match fallen {
            [only] => voice.death(only.id, Fate::Slain),
            _ => {
                let end = if !voice.scenario.kind(fallen[0].kind).is_creature() {
                    " are down."
                } else {
                    " are dead."
                };
                Some(say![voice.several(fallen), voice.news(fallen[0].side, false, end)])
            }
        });
        let ends = slain
            .chain(self.ends.iter().cloned())
            .chain(self.lamed.iter().map(|it| it.1.clone()))
            .chain(self.crew_line(voice))
            .map(|end| say![" ", end]);
        say![opening, damage, ".", left, Line::joined(ends, "")]
    }

    /// `Of the crew, 1 of 3 gets out alive.`
    fn crew_line(&self, voice: Voice) -> Option<Line> {
        let (&(vehicle, _), all) = (self.crew.first()?, self.crew.len());
        let alive = self.crew.iter().filter(|it| it.1).count();
        let words = match alive {
            0 => "The crew is lost.".to_owned(),
            _ if alive == all => "The crew gets out alive.".to_owned(),
            _ => {
                format!("Of the crew, {alive} of {all} {} out alive.", agreeing("gets", alive == 1))
            }
        };
        Some(voice.news_of(vehicle, alive > 0, words))
    }

    fn score(&self) -> Line {
        match (self.hits, self.tries) {
            (0, 1) => say![Span::quiet(": a miss")],
            (0, 2) => say![Span::quiet(": both miss")],
            (0, tries) => say![Span::quiet(format!(": all {tries} miss"))],
            (_, 1) => say![": a hit"],
            (hits, tries) => say![format!(": {} in {tries}", counted(hits, "hit"))],
        }
    }
}
