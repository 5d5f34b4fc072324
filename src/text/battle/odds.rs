//! The preview of an order, in words and as JSON.

use serde_json::{Value, json};

use super::names::{self, Names, Words};
use super::verbs::Verb;
use super::{fieldcraft, intent, orders, situation, why};
use crate::engine::forecast::{self, AttackOdds, Chance, Reactions, Shot};
use crate::engine::model::{Refusal, Response, same_name};
use crate::engine::view::View;
use crate::narrate::{self, counted, listed, percent, say};
use crate::protocol::{self, ToJson};
use crate::session::{
    self, AttackPreview, Command, Group, Hold, Preview, Refused, ShellPreview, Special, Weapons,
    roughly, tally, weapon_name,
};
use crate::text::{Answer, Reply};

/// The odds of a move are given against this many of the best targets.
const MOST_TARGETS: usize = 4;

pub fn odds(names: &Names, words: Words) -> Reply {
    let [first, rest @ ..] = words else { return Err(Verb::Odds.usage()) };
    let as_written = || names.who(words, |who, rest| guess(names, who, rest));
    match Verb::named(first).ok().filter(|verb| verb.has_odds()) {
        _ if rest.is_empty() => Err(Verb::Odds.usage()),
        None => as_written(),
        // A name may begin with a verb, as "A Company" does.
        Some(verb) => {
            let of_order = || names.who(rest, |who, rest| of_order(names, verb, who, rest));
            match names.who(words, |_, _| Ok(())) {
                Ok(()) => as_written().or_else(|fault| of_order().map_err(|_| fault)),
                Err(_) => of_order(),
            }
        }
    }
}

/// With no verb first, one may come last. A cell means a shell for a mortar, and a move for others.
fn guess(names: &Names, who: Group, words: Words) -> Reply {
    let is_mortar = matches!(who, Group::Figure(id) if names.view.kind(id).shell().is_some());
    let special = |word: &str| Special::ALL.into_iter().find(|it| same_name(it.words().0, word));
    match (names::cell(words), words) {
        (Some(_), _) if is_mortar => of_order(names, Verb::Special(Special::Shell), who, words),
        (Some(_), _) => of_order(names, Verb::Move, who, words),
        (None, [target @ .., last]) if let Some(special) = special(last) => {
            let as_a_weapon = |fault| of_order(names, Verb::Attack, who, words).map_err(|_| fault);
            of_order(names, Verb::Special(special), who, target).or_else(as_a_weapon)
        }
        (None, _) => of_order(names, Verb::Attack, who, words),
    }
}

fn of_order(names: &Names, verb: Verb, who: Group, words: Words) -> Reply {
    if words.is_empty() && !verb.is_trick() {
        return Err(Verb::Odds.usage());
    }
    let (view, command) = (names.view, orders::aimed(names, verb, who, words)?);
    let preview = names.planner.preview(command).map_err(|refused| why(view, refused))?;
    let mut answer = moves(view, &preview).then(match (&preview.attack, &preview.shells) {
        (Some(it), _) if preview.has_shots() => attack(view, it),
        (_, Some(it)) => shells(view, it),
        (Some(_), None) if !preview.crushes.is_empty() => Answer::default(),
        (Some(_), None) => match preview.not_now {
            Some(refused) => return Err(why(view, refused)),
            None => Answer::saying("Nobody could attack from there."),
        },
        (None, None) => match &preview.trick {
            Some(trick) => fieldcraft::preview(view, &preview, trick),
            None => from_there(names, who, &preview),
        },
    });
    answer.say_all(preview.disobedience(view));
    if !preview.perils.is_empty() {
        answer.say_all(preview.perils.iter().map(|it| it.sentence(view)));
        let caught = preview.perils.iter().flat_map(|it| &it.who).map(|&id| view.name(id));
        answer = answer.with(json!({"in_peril": caught.collect::<Value>()}));
    }
    let is_own = |refused: &Refused| !matches!(refused, Refused::Order(_, Refusal::NotItsPhase));
    let not_now = preview.not_now.filter(is_own);
    answer.say_all(not_now.map(|refused| say!["Not now: ", why(view, refused).line]));
    Ok(match preview.not_now {
        None => answer.then(intent::after(names.seat, &preview)),
        Some(_) => answer,
    })
}

/// To four places, and never rounded to the impossible or the certain.
fn rounded(chance: Chance) -> Chance {
    let rounded = (chance * 1e4).round() / 1e4;
    if percent(chance).starts_with(['<', '>']) { rounded.clamp(0.0001, 0.9999) } else { rounded }
}

fn moves(view: View, preview @ Preview { moves, tramples, .. }: &Preview) -> Answer {
    if moves.is_empty() {
        return Answer::default();
    }
    let ends = moves.iter().map(|&(id, at)| format!("{} to {at}", view.name(id)));
    let mut answer = Answer::saying(format!("It would move {}.", listed(ends)));
    let covered = moves.iter().filter(|&&(id, at)| view.map().gives_cover(view[id].base_at(at)));
    let covered = covered.count();
    answer.say_all((covered > 0).then(|| format!("{covered} would be in cover.")));
    for &(who, count) in tramples {
        answer.say(format!("{} would walk over {count}.", view.title(who)));
    }
    answer.say_all(preview.crushing(view));
    let moves: Value = moves.iter().map(|&(id, at)| (view.name(id), at.to_json())).collect();
    answer.with(json!({"moves": moves}))
}

fn shot(view: View, shot: &Shot) -> Answer {
    let (chance, weapon) = (rounded(forecast::to_hit(&shot.aim)), weapon_name(view, shot));
    let fields = json!({"who": view.name(shot.who), "weapon": weapon, "chance": chance});
    Answer::default().with(fields).with(protocol::aim(&shot.aim))
}

fn attack(view: View, attack: &AttackPreview) -> Answer {
    let AttackPreview { volley, odds, reactions, breaks_lure, also_caught, .. } = attack;
    let needs = |shot: &Shot| {
        format!("{}, {} to hit.", narrate::aim(&shot.aim), percent(forecast::to_hit(&shot.aim)))
    };
    let mut answer = match &volley.shots[..] {
        [only] => {
            let (who, target) = (view.title(only.who), view.title(volley.target));
            let (weapon, range) = (weapon_name(view, only), only.aim.range);
            Answer::saying(say![
                format!("{who} on {target}, {weapon} at "),
                range,
                ": ",
                needs(only)
            ])
            .then(shot(view, only))
        }
        shots => {
            let alike = tally(shots.iter().map(|shot| (weapon_name(view, shot), needs(shot))));
            Answer::lines(alike.into_iter().map(|((weapon, needs), count)| {
                format!("{} with {weapon}: {needs}", counted(count, "attack"))
            }))
        }
    };
    let held = volley.held.iter().filter(|(_, hold)| matches!(hold, Hold::OneShot | Hold::Shell));
    let held: Vec<_> = held.map(|&(id, _)| view.name(id)).collect();
    if !held.is_empty() {
        answer.say(format!("Held back: {}. The word all adds them.", listed(&held)));
    }
    if !volley.shells.is_empty() {
        answer.say(format!("Not counted here: {}.", counted(volley.shells.len(), "shell")));
    }
    let shots: Value = volley.shots.iter().map(|it| Value::from(shot(view, it).fields)).collect();
    let mut answer = answer.with(json!({"shots": shots, "held": held})).then(harm(odds));
    if let Some((loss, shot)) = odds.loss.zip(volley.shots.first()) {
        answer.say(format!(
            "{} is lost: {}{}.",
            view.title(shot.who),
            roughly(odds),
            percent(loss)
        ));
        answer = answer.with(json!({"wreck": rounded(loss)}));
    }
    answer.say_all(attack.side_effects(view));
    if !also_caught.is_empty() {
        let names: Value = also_caught.iter().map(|&id| view.name(id)).collect();
        answer = answer.with(json!({"also_caught": names}));
    }
    let mut answer = answer.then(if_shot(reactions.as_ref()));
    answer.say_all(attack.lure_warning());
    match breaks_lure {
        Some((_, chance)) => answer.with(json!({"breaks_lure": rounded(*chance)})),
        None => answer,
    }
}

fn harm(odds: &AttackOdds) -> Answer {
    let (mean, about) = (odds.mean_damage(), roughly(odds));
    let mut answer = Answer::default();
    if !odds.damage.is_empty() {
        let bands = narrate::damage_bands(&odds.damage).into_iter();
        let bands = bands.map(|(band, it)| format!("{about}{} for {band}", percent(it)));
        let bands = bands.collect::<Vec<_>>().join(", ");
        answer.say(format!("Damage {about}{mean:.1} on average: {bands}."));
    }
    answer.say(format!("Kill {about}{}.", percent(odds.kill)));
    if odds.split > 0.0 {
        answer.say(format!("It may split: {about}{}.", percent(odds.split)));
        answer = answer.with(json!({"split": rounded(odds.split)}));
    }
    answer.with(json!({
        "any_hit": rounded(odds.hit),
        "kill": rounded(odds.kill),
        "mean_damage": (mean * 100.0).round() / 100.0,
        "damage": odds.damage.iter().map(|&(lost, it)| (lost, rounded(it))).collect::<Vec<_>>(),
        "sampled": odds.is_sampled,
    }))
}

fn if_shot(reactions: Option<&Reactions>) -> Answer {
    reactions.map_or_else(Answer::default, |reactions| {
        Answer::saying(format!("{}.", narrate::reactions(reactions)))
            .with(json!({"reaction": responses(reactions)}))
    })
}

fn responses(reactions: &Reactions) -> Value {
    chances(&reactions.responses)
}

pub fn chances(responses: &[(Response, Chance)]) -> Value {
    let name = |response: Response| response.to_json().as_str().unwrap_or_default().to_owned();
    responses.iter().map(|&(response, it)| (name(response), rounded(it))).collect()
}

fn shells(view: View, ShellPreview { at, mortars, odds, reactions }: &ShellPreview) -> Answer {
    let title = match mortars[..] {
        [only] => view.title(only),
        _ => format!("Any of {} shells", mortars.len()),
    };
    let [on_target, enemy, friend] = [odds.on_target, odds.any_enemy, odds.any_friend].map(percent);
    let mut answer = Answer::lines([
        format!("{title} on {at}: needs {} on one die, {on_target} on target.", odds.needs),
        format!("It hits an enemy {enemy}, a friend {friend}."),
    ]);
    let touched = odds.touched.iter().map(|&(id, chance)| (view.name(id), chance));
    if !odds.touched.is_empty() {
        let each = touched.clone().map(|(name, chance)| format!("{name} {}", percent(chance)));
        answer.say(format!("Under the blast: {}.", listed(each)));
    }
    let chances = json!({
        "needs": odds.needs,
        "chance": rounded(odds.on_target),
        "any_enemy": rounded(odds.any_enemy),
        "any_friend": rounded(odds.any_friend),
        "touched": touched.map(|(name, chance)| (name, rounded(chance))).collect::<Value>(),
    });
    answer.with(chances).then(if_shot(reactions.as_ref()))
}

/// After a move: the group's attacks from there, and what it would stir up.
fn from_there(names: &Names, who: Group, preview: &Preview) -> Answer {
    let (view, after) = (names.view, preview.after(names.planner));
    let mut answer = Answer::default();
    for target in session::targets(after.view, &who.members(view)).into_iter().take(MOST_TARGETS) {
        let attack = after.preview(Command::Volley { who, target, weapons: Weapons::Usual });
        let summary = attack.ok().as_ref().and_then(situation::summary);
        answer.say_all(summary.map(|it| format!("From there, on {}: {it}", view.name(target))));
    }
    if !preview.exposed_to.is_empty() {
        let hunters = listed(preview.exposed_to.iter().map(|&id| view.name(id)));
        answer.say(format!("{} can reach them there.", narrate::capitalised(&hunters)));
    }
    let words = |(_, it): &(_, Reactions)| narrate::responses(it).to_string();
    for (line, _) in tally(preview.on_sight.iter().map(words)) {
        let alike = preview.on_sight.iter().filter(|it| words(it) == line);
        answer.say(format!("On sight, {}: {line}.", listed(alike.map(|it| view.name(it.0)))));
    }
    let reactions = preview.on_sight.iter().map(|(id, it)| (view.name(*id), responses(it)));
    answer.with(json!({"reactions": reactions.collect::<Value>()}))
}
