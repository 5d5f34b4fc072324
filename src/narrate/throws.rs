//! The events that have a line to themselves, most of them throws, with every die shown.

use super::grammar::{after, agreeing};
use super::nouns::is_in_cover;
use super::voice::Voice;
use super::{Line, Span, aim_parts, counted, direction, response, say, verdict};
use crate::engine::dice::Roll;
use crate::engine::grid::Inches;
use crate::engine::model::{
    Aim, AttackId, Band, Body, Cause, Event, FigureId, Hp, KindId, Objective, Phase, Rep, Response,
    SquadId, Test,
};
use crate::engine::rules::mortar::SCATTER_PLUS;

/// The figure whose damage or end would carry on the event's line.
pub(super) fn struck_by(event: Event) -> Option<FigureId> {
    match event {
        Event::Attacked { target: who, hit: true, .. }
        | Event::AttackedUnseen { target: who, hit: true }
        | Event::Enveloped { target: who, .. }
        | Event::Caught { who, hit: true, .. }
        | Event::Damaged { who, .. }
        | Event::JeepHit { who, .. }
        | Event::OccupantPicked { passenger: Some(who), .. }
        | Event::OccupantPicked { vehicle: who, .. }
        | Event::Escaped { passenger: Some(who), .. }
        | Event::PoisonThrown { who, .. } => Some(who),
        _ => None,
    }
}

/// More for the line on which `struck` was hit, and who is struck after it.
pub(super) fn sequel(voice: Voice, event: Event, struck: FigureId) -> Option<(Line, FigureId)> {
    let words = match event {
        Event::Damaged { who, roll, lost, body, .. } if who == struck => {
            say![" Hit ", damage(roll, lost, body)]
        }
        Event::Killed { who, .. } | Event::CrewKilled { vehicle: who, .. } if who == struck => {
            say![" ", sentence(voice, event)?]
        }
        _ => return None,
    };
    Some((words, struck))
}

/// The event's own line of the log, if it has one.
pub(super) fn sentence(voice: Voice, event: Event) -> Option<Line> {
    let name = |side| voice.scenario.side(side).name.as_str();
    let news = |squad: SquadId, welcome, words| {
        let is_one = voice.is_one(squad);
        let text = say![if is_one { "It " } else { "They " }, agreeing(words, is_one)];
        voice.news(voice.scenario.squad(squad).side, welcome, text)
    };
    Some(match event {
        Event::Attacked { who, kind, target, aim, roll, hit } => say![
            voice.name(who),
            voice.is_watching(who).then_some(", on watch,"),
            verb(voice, kind, aim.attack),
            voice.name(target),
            against(roll, aim.needs()),
            parts(&aim),
            ".",
            (!hit).then(|| Span::quiet(" Miss.")),
        ],
        Event::AttackedUnseen { target, hit } => say![
            "Something unseen attacks ",
            voice.name(target),
            ".",
            (!hit).then(|| Span::quiet(" Miss."))
        ],
        Event::Enveloped { who, kind, target, attack } => {
            say![voice.name(who), verb(voice, kind, Some(attack)), voice.name(target), "."]
        }
        Event::ShellFired { who, at, roll, needs, on_target } => say![
            voice.name(who),
            format!(" shells {at}"),
            against(roll, needs),
            ". ",
            if on_target {
                voice.news_of(who, true, "On target.")
            } else {
                say![Span::quiet("Wide.")]
            },
        ],
        Event::ShellScattered { direction, distance, to } => {
            let way = match direction.total() {
                1 => "long",
                2 => "long and right",
                3 => "short and right",
                4 => "short",
                5 => "short and left",
                _ => "long and left",
            };
            let off = (!voice.scenario.map.contains(to)).then_some(" It is lost off the table.");
            let far = Inches(distance.total() + SCATTER_PLUS.0);
            let far = say![format!(" + {} = ", SCATTER_PLUS.0), far, "."];
            say!["The shell strays ", direction, format!(" {way}, by "), distance, far, off]
        }
        Event::ShellBurst { at } => say![format!("The shell bursts at {at}.")],
        Event::Blundered { who } => say![
            voice.name(who),
            " ",
            voice.news_of(who, false, "runs into something hidden"),
            ", and stops short."
        ],

        Event::Damaged { who, roll, lost, body, .. } => {
            say![voice.name(who), " is hit ", damage(roll, lost, body)]
        }
        Event::Killed { who, fate } => voice.death(who, fate)?,
        Event::Split { who, body, .. } => say![
            voice.name(who),
            " ",
            voice.news_of(who, true, "tears in two!"),
            format!(" Each half has {}.", counted(body.hp.0.into(), "hit point"))
        ],
        Event::JeepHit { who, roll, destroyed } => {
            let where_ = if destroyed { "it strikes the machine." } else { "it strikes inside." };
            say![voice.name(who), " takes the hit: ", roll, ", ", where_]
        }
        Event::OccupantPicked { vehicle, roll, passenger } => {
            let victim = passenger.map_or_else(|| say!["the driver"], |id| say![voice.name(id)]);
            say!["Inside ", voice.name(vehicle), ": ", roll, " picks ", victim, "."]
        }
        Event::CrewKilled { vehicle, crew_left } => {
            let victim = if crew_left == 0 { "The driver" } else { "A crewman" };
            let text = say![victim, " of ", Span::name(voice.name(vehicle).text), " is down."];
            voice.news_of(vehicle, false, text)
        }
        Event::TookTheWheel { who, vehicle } => {
            say![voice.name(who), " takes the wheel of ", voice.name(vehicle), "."]
        }
        Event::Escaped { vehicle, passenger, roll, needs, survived } => {
            let end = match (survived, passenger) {
                (true, _) => Some(voice.news_of(vehicle, true, " Out alive.")),
                (false, None) => Some(voice.news_of(vehicle, false, " Lost in the wreck.")),
                (false, Some(_)) => None,
            };
            let who = match passenger {
                Some(passenger) => say![voice.name(passenger)],
                None => say!["A crewman of ", voice.name(vehicle)],
            };
            say![who, " jumps for it", against(roll, needs), ".", end]
        }
        Event::PoisonThrown { who, .. } => {
            say![voice.name(who), " fights the poison: ", against_poison(voice, event)]
        }

        Event::MoraleChecked { squad, cause, roll, needs, held } => {
            let is_roar = cause == Cause::Roar;
            let cause = match cause {
                Cause::Roar => &format!("hears the {}: ", voice.roar_at(squad)),
                Cause::Death => "saw a comrade fall: ",
                Cause::Attacked => "was attacked: ",
                Cause::CreatureNear => "has a creature near: ",
                Cause::PanicNear => "sees others run: ",
            };
            let rule = match needs {
                2 if roll.faces().len() > 1 => ", in close order panics on two 1s. ".to_owned(),
                2 => ", panics on a 1. ".to_owned(),
                ..6 if is_roar => format!(", holds on {needs} or more. "),
                _ => format!(", at half strength holds only on a {needs}. "),
            };
            let end = news(squad, held, if held { "holds." } else { "panics!" });
            say![voice.squad_does(squad, None, cause), roll, rule, end]
        }
        Event::RallyTried { squad, roll, needs, rallied } => say![
            voice.squad_does(squad, None, "tries to rally"),
            against(roll, needs),
            ". ",
            news(squad, rallied, if rallied { "rallies." } else { "runs on." }),
        ],
        Event::Bolted { squad } => {
            say![voice.squad_does(squad, None, "has lost the gun. "), news(squad, false, "bolts!")]
        }

        Event::Reacted { .. } => reaction(voice, event)?,
        Event::TurnedAtBay { who, roll } => {
            say![voice.name(who), " turns at bay: ", roll, " for the rounds that it will fight."]
        }
        Event::Lamed { who, fast_move }
            if voice.kind(who).is_some_and(|it| it.fast_pace == fast_move) =>
        {
            let news = say![" is maddened, and will charge its full ", fast_move, "."];
            say![voice.name(who), voice.news_of(who, true, news)]
        }
        Event::Lamed { who, fast_move } => {
            say![voice.name(who), voice.news_of(who, false, say![" is slowed to ", fast_move, "."])]
        }
        Event::Bluffed { who, roll, rep, pressed_home } => {
            let end = if pressed_home { "It means it." } else { "A bluff: it pulls up short." };
            let end = voice.news_of(who, pressed_home, end);
            say![voice.name(who), " bears down", against_rep(roll, rep), end]
        }
        Event::TurnedAbout { who } => {
            say![voice.name(who), " finds nobody to its front, and wheels about."]
        }
        Event::Cornered { who } => say![voice.name(who), " is cornered, and turns to fight."],
        Event::Challenged { who, rival, roll, rep, gave_way } => say![
            voice.name(who),
            " challenges ",
            voice.name(rival),
            " for the carcass",
            against_rep(roll, rep),
            voice.name(rival),
            if gave_way { " gives way." } else { " stands its ground." },
        ],
        Event::Devoured { who } => {
            say![Span::quiet(format!("Only bones are left of {}.", voice.name(who).text))]
        }
        Event::Faced { who, direction: way }
            if voice.scene.phase == Phase::Creatures(voice.scene.piece(who)?.side)
                && voice.viewer == voice.scene.phase.side().into() =>
        {
            say![voice.name(who), Span::quiet(format!(" turns {}.", direction(way)))]
        }

        Event::Shouted { .. }
        | Event::Roared { .. }
        | Event::Used { .. }
        | Event::Cleared(_)
        | Event::Exploded { .. }
        | Event::Caught { .. }
        | Event::Changed { .. }
        | Event::Healed { .. }
        | Event::Commanded { .. } => return super::fieldcraft::sentence(voice, event),

        Event::Said { .. }
        | Event::Woke { .. }
        | Event::Given { .. }
        | Event::Objective { .. }
        | Event::Found { .. }
        | Event::ChainStopped => return super::script::sentence(voice, event),

        Event::Held { side, turns } => {
            // The count also begins again when the objective is done with.
            let zone = voice.scene.objectives(voice.scenario, side).open().find_map(|step| {
                if let Objective::Hold { zone, .. } = step.objective {
                    Some(&zone.name)
                } else {
                    None
                }
            })?;
            let words = match turns {
                0 => format!(" has lost hold of {zone}."),
                _ => format!(" has held {zone} for {}.", counted(turns.into(), "turn")),
            };
            voice.news(side, turns > 0, say![name(side), after(name(side), &words)])
        }
        Event::Scored { side, total } => {
            let total = counted(total as usize, "point");
            voice.news(side, true, format!("Trophies for {}: {total} in all.", name(side)))
        }
        Event::Ended(outcome) => verdict(voice.scenario, voice.viewer, outcome).line(),

        // Told together with the like deeds of others, in `grouping`.
        Event::Appeared(_)
        | Event::Vanished { .. }
        | Event::Heard { .. }
        | Event::Arrived { .. }
        | Event::Moved { .. }
        | Event::Placed { .. }
        | Event::Boarded { .. }
        | Event::GotOut { .. }
        | Event::Left { .. }
        | Event::OnWatch { .. }
        | Event::TookStance { .. } => return None,
        // Shown by the log's headings, or only on the map.
        Event::TurnBegan { .. }
        | Event::PhaseBegan { .. }
        | Event::MoraleBegan
        | Event::Silent { .. }
        | Event::Faced { .. }
        | Event::OffWatch { .. }
        | Event::Laid(_)
        | Event::Ignited { .. }
        | Event::Sent { .. }
        | Event::Became { .. } => return None,
    })
}

fn reaction(voice: Voice, event: Event) -> Option<Line> {
    let Event::Reacted { who, test, cause, roll, rep, response: result, herd } = event else {
        return None;
    };
    let cause = cause.map(|id| voice.party(id));
    let why = match (test, cause) {
        (Test::InSight, Some(cause)) => say![" sees ", cause],
        (Test::InSight, None) => say![" sees something"],
        (Test::ReceivedFire, Some(cause)) => say![" blames ", cause, " for an attack"],
        (Test::ReceivedFire, None) => say![" was attacked"],
        (Test::Prey, Some(cause)) => say![" takes alarm at ", cause],
        (Test::Prey, None) => say![" takes alarm"],
        (Test::MeetsFire, _) => say![" meets fire"],
        (Test::SmellsMeat, _) => say![" smells meat"],
        (Test::HearsNoise, Some(cause)) => say![" hears ", cause],
        (Test::HearsNoise, None) => say![" hears a noise"],
    };
    let is_feeder = voice.kind(who).is_some_and(|kind| kind.is_feeder());
    let is_hidden =
        voice.scene.piece(who).is_some_and(|it| is_in_cover(voice.scenario, voice.scene, it));
    let end = match (herd, result) {
        (true, Response::Flee) if is_feeder => "The herd stampedes!".to_owned(),
        (false, Response::Hide) if !is_hidden => "It looks for cover.".to_owned(),
        // Of those who throw as one, any that the fire is upon backs away, and the rest keep off.
        (true, Response::KeepOff | Response::BackAway) if test == Test::MeetsFire => {
            format!("The {} shies from it.", if is_feeder { "herd" } else { "pack" })
        }
        (true, _) if is_feeder => format!("The herd {}.", response(result)),
        (true, _) => format!("The pack {}.", response(result)),
        (false, _) => format!("It {}.", response(result)),
    };
    let end = voice.news_of_response(who, result, end);
    let throw = match test {
        Test::Prey => say![": ", roll, " = ", Span::number(roll.total()), ". "],
        _ => against_rep(roll, rep),
    };
    let test = Span::quiet(format!(" ({} test)", super::test(test)));
    Some(say![voice.name(who), why, throw, end, test])
}

/// `[6] [3] = 9`, or one die alone.
fn summed(roll: Roll) -> Line {
    say![roll, (roll.faces().len() > 1).then(|| format!(" = {}", roll.total()))]
}

pub(super) fn against(roll: Roll, needs: u8) -> Line {
    say![": ", summed(roll), format!(", needs {needs}")]
}

pub(super) fn against_rep(roll: Roll, rep: Rep) -> Line {
    say![
        ": ",
        roll,
        " against ",
        Span::name(format!("REP {rep}")),
        format!(" passes {}. ", roll.passes(rep.0))
    ]
}

fn damage(roll: Roll, lost: Hp, body: Body) -> Line {
    let left = (body.hp > Hp(0)).then(|| Span::quiet(format!(" {} left.", body.hp)));
    match roll.faces().len() {
        0 => say!["for nothing: its armour turns the blow."],
        1 if lost > Hp(0) => say!["for ", roll, ".", left],
        _ => say!["for ", roll, " = ", Span::number(roll.total()), ".", left],
    }
}

pub(super) fn verb(voice: Voice, kind: KindId, attack: Option<AttackId>) -> String {
    match attack.and_then(|id| voice.scenario.kind(kind).attack(id)) {
        Some(attack) if attack.one_shot && attack.verb == "fires at" => {
            format!(" fires the {} at ", attack.name)
        }
        Some(attack) => format!(" {} ", attack.verb),
        None => " rams ".to_owned(),
    }
}

/// A number that is all one part explains itself.
fn parts(aim: &Aim) -> Option<String> {
    let is_bare = aim.band == Band::Fixed(aim.needs()) && !aim.behind;
    (!is_bare).then(|| format!(" ({})", aim_parts(aim)))
}

/// `[5] + REP 4 = 9, needs 9. Lives.`
pub(super) fn against_poison(voice: Voice, event: Event) -> Option<Line> {
    let Event::PoisonThrown { who, roll, rep, needs, survived } = event else { return None };
    Some(say![
        roll,
        format!(" + REP {rep} = {}, needs {needs}. ", roll.total() + u16::from(rep.0)),
        voice.news_of(who, survived, if survived { "Lives." } else { "Dies." }),
    ])
}
