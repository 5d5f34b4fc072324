//! The chances of a shot, a volley, a shell, a ram or a move.

use serde_json::{Value, json};

use super::names::{self, Names, Place, Words};
use super::verbs::Verb;
use super::{data, explain, orders, situation, why};
use crate::engine::forecast::{self, Chance, Reactions, Shot};
use crate::engine::grid::Cell;
use crate::engine::model::{FigureId, Hp, Order, Refusal, same_name};
use crate::engine::rules::mortar;
use crate::engine::view::View;
use crate::narrate::{self, counted, listed, percent};
use crate::session::{Command, Formation, Group, Hold, Refused, Volley, Weapons};
use crate::text::{Answer, Reply};

/// The odds of a move are given against this many of the nearest enemies.
const MOST_TARGETS: usize = 4;

pub fn odds(names: &Names, words: Words) -> Reply {
    let verb = words.first().and_then(|word| Verb::named(word).ok());
    let as_written = || names.who(words, |who, rest| guess(names, who, rest));
    match (verb, words) {
        (_, [] | [_]) => Err(Verb::Odds.usage()),
        (
            Some(verb @ (Verb::Move | Verb::Shell | Verb::Ram | Verb::Attack)),
            [first, rest @ ..],
        ) => {
            let of_order = || names.who(rest, |who, rest| of_order(names, verb, who, rest));
            match names.exactly(&[first]) {
                Some(_) => as_written().or_else(|fault| of_order().map_err(|_| fault)),
                None => of_order(),
            }
        }
        _ => as_written(),
    }
}

/// With no verb, a cell means a shell for a mortar, and a move for anyone else.
fn guess(names: &Names, who: Group, words: Words) -> Reply {
    let is_mortar = matches!(who, Group::Figure(id) if names.view.kind(id).shell().is_some());
    match (names::cell(words), words) {
        (Some(_), _) if is_mortar => of_order(names, Verb::Shell, who, words),
        (Some(_), _) => of_order(names, Verb::Move, who, words),
        (None, [target @ .., last]) if same_name(last, "ram") && !target.is_empty() => {
            of_order(names, Verb::Ram, who, target)
        }
        (None, _) => of_order(names, Verb::Attack, who, words),
    }
}

fn of_order(names: &Names, verb: Verb, who: Group, words: Words) -> Reply {
    let view = names.view;
    match verb {
        _ if words.is_empty() => Err(Verb::Odds.usage()),
        Verb::Move => of_move(names, who, names.place(Some(who), words)?),
        Verb::Shell => of_shell(names, who, names.place(Some(who), words)?.cell()),
        Verb::Ram => names.target(who, words, |target, _| of_ram(names, who, target)),
        _ => names.target(who, words, |target, weapon| {
            match (who, orders::weapons(view, who, weapon)?) {
                (Group::Figure(who), weapons) => of_shot(names, who, target, weapons),
                (_, weapons) => of_volley(names, who, target, weapons),
            }
        }),
    }
}

/// To four places, and never rounded to the impossible or the certain.
fn rounded(chance: Chance) -> Chance {
    let rounded = (chance * 1e4).round() / 1e4;
    if percent(chance).starts_with(['<', '>']) { rounded.clamp(0.0001, 0.9999) } else { rounded }
}

fn of_shot(names: &Names, who: FigureId, target: FigureId, weapons: Weapons) -> Reply {
    let view = names.view;
    let with = orders::chosen(weapons);
    let order = Order::Attack { who, target, with };
    if mortar::is_chosen(view.kind(who), with) {
        view.can_be_opposed(who, target).map_err(explain(view, order))?;
        return of_shell(names, who.into(), view[target].base().centre());
    }
    let aim = view.aim(who, target, with).map_err(explain(view, order))?;
    let (chance, shot) = (forecast::to_hit(&aim), Shot { with: aim.attack, ..Shot::by(view, who) });
    let mut answer = Answer::saying(format!(
        "{} on {}, {} at {}: {}, {} to hit.",
        view.title(who),
        view.title(target),
        weapon(view, &shot),
        aim.range,
        narrate::aim(&aim),
        percent(chance)
    ))
    .with(json!({"needs": aim.needs(), "chance": rounded(chance), "weapon": weapon(view, &shot)}))
    .with(data::aim(&aim))
    .then(effect(names, &[shot], target));
    answer.text.extend(not_now(view, order));
    Ok(answer)
}

fn not_now(view: View, order: Order) -> Option<String> {
    let refusal = view.check(order).err().filter(|&refusal| refusal != Refusal::NotItsPhase)?;
    Some(format!("Not now: {}", explain(view, order)(refusal)))
}

fn weapon<'b>(view: View<'b>, shot: &Shot) -> &'b str {
    shot.with.and_then(|id| view.kind(shot.who).attack(id)).map_or("attack", |it| &it.name)
}

fn of_volley(names: &Names, who: Group, target: FigureId, weapons: Weapons) -> Reply {
    let view = names.view;
    let volley = Volley::plan(view, who, target, weapons);
    if let Some(refused) = volley.refusal() {
        return Err(why(view, refused));
    }
    if volley.shots.is_empty() && !volley.shells.is_empty() {
        return of_shell(names, who, view[target].base().centre());
    }
    let (mut kinds, mut shots) = (Vec::<(String, usize)>::new(), Vec::new());
    for shot in &volley.shots {
        let Ok(aim) = view.aim_from(shot.who, shot.from, target, shot.with) else { continue };
        let (weapon, chance) = (weapon(view, shot), forecast::to_hit(&aim));
        let line = format!("{weapon}: {}, {} to hit.", narrate::aim(&aim), percent(chance));
        match kinds.iter_mut().find(|(alike, _)| *alike == line) {
            Some((_, count)) => *count += 1,
            None => kinds.push((line, 1)),
        }
        let entry =
            json!({"who": view.name(shot.who), "weapon": weapon, "chance": rounded(chance)});
        shots.push(Value::from(Answer::default().with(entry).with(data::aim(&aim)).fields));
    }
    let mut answer = Answer::lines(
        kinds.iter().map(|(line, count)| format!("{} with {line}", counted(*count, "attack"))),
    );
    let is_held = |hold: &Hold| matches!(hold, Hold::OneShot | Hold::Shell);
    let held = volley.held.iter().filter(|(_, hold)| is_held(hold)).map(|&(id, _)| view.name(id));
    let held: Vec<_> = held.collect();
    if !held.is_empty() {
        answer.say(format!("Held back: {}. The word all adds them.", listed(&held)));
    }
    if !volley.shells.is_empty() {
        answer.say(format!("Not counted here: {}.", counted(volley.shells.len(), "shell")));
    }
    Ok(answer.with(json!({"shots": shots, "held": held})).then(effect(
        names,
        &volley.shots,
        target,
    )))
}

/// What the shots would do to the target, and what it would do about them.
fn effect(names: &Names, shots: &[Shot], target: FigureId) -> Answer {
    let view = names.view;
    let odds = forecast::volley(view, shots, target);
    let mut answer = harm(&odds.damage, odds.kill).with(json!({"any_hit": rounded(odds.hit)}));
    if odds.split > 0.0 {
        answer.say(format!("It may split: {}.", percent(odds.split)));
        answer = answer.with(json!({"split": rounded(odds.split)}));
    }
    let shooters: Vec<_> = shots.iter().map(|shot| shot.who).collect();
    answer.then(if_shot(names, &shooters, target))
}

fn harm(damage: &[(Hp, Chance)], kill: Chance) -> Answer {
    let mean: f64 = damage.iter().map(|&(lost, chance)| f64::from(lost.0) * chance).sum();
    let bands = narrate::damage_bands(damage).into_iter();
    let bands: Vec<_> = bands.map(|(band, it)| format!("{} for {band}", percent(it))).collect();
    let mut answer = Answer::default();
    if !damage.is_empty() {
        answer.say(format!("Damage {mean:.1} on average: {}.", bands.join(", ")));
    }
    answer.say(format!("Kill {}.", percent(kill)));
    let spread: Vec<_> = damage.iter().map(|&(lost, it)| (lost, rounded(it))).collect();
    let mean = (mean * 100.0).round() / 100.0;
    answer.with(json!({"kill": rounded(kill), "mean_damage": mean.abs(), "damage": spread}))
}

fn if_shot(names: &Names, shooters: &[FigureId], target: FigureId) -> Answer {
    let view = names.view;
    let reactions = forecast::if_shot(view, shooters, target);
    reactions.filter(|_| names.game.is_on_instinct(target)).map_or_else(
        Answer::default,
        |reactions| {
            Answer::saying(format!("{}.", narrate::reactions(&reactions)))
                .with(json!({"reaction": responses(&reactions)}))
        },
    )
}

fn responses(reactions: &Reactions) -> Value {
    let name = |response| data::snake_case(&format!("{response:?}"));
    reactions.responses.iter().map(|&(response, it)| (name(response), rounded(it))).collect()
}

/// The first of the group for whom there are odds, or else the reason that there are none.
fn first_able<T>(
    view: View,
    command: Command,
    group: Group,
    odds: impl Fn(FigureId) -> Result<T, Refusal>,
    order: impl Fn(FigureId) -> Order,
) -> Result<(FigureId, T), String> {
    if let Group::Figure(who) = group {
        return odds(who).map(|odds| (who, odds)).map_err(explain(view, order(who)));
    }
    command.check(view).map_err(|refused| why(view, refused))?;
    let mut ready = group.members(view).into_iter().filter(|&who| view.check(order(who)).is_ok());
    let able = ready.find_map(|who| Some((who, odds(who).ok()?)));
    able.ok_or_else(|| why(view, Refused::Nobody))
}

fn of_shell(names: &Names, group: Group, at: Cell) -> Reply {
    let view = names.view;
    let (command, order) = (Command::Shell { who: group, at }, |who| Order::Shell { who, at });
    let odds = |who| match view[who].is_in_play() {
        true => forecast::shell(view, who, at),
        false => Err(Refusal::OutOfPlay(who)),
    };
    let (who, odds) = first_able(view, command, group, odds, order)?;
    let odds = forecast::salvo(view, &group.members(view), at).unwrap_or(odds);
    let title = match odds.shells {
        1 => view.title(who),
        shells => format!("Any of {shells} shells"),
    };
    let on_target = percent(odds.on_target);
    let mut answer = Answer::lines([
        format!("{title} on {at}: needs {} on one die, {on_target} on target.", odds.needs),
        format!(
            "It hits an enemy {}, a friend {}.",
            percent(odds.any_enemy),
            percent(odds.any_friend)
        ),
    ]);
    if !odds.touched.is_empty() {
        let each =
            odds.touched.iter().map(|&(id, it)| format!("{} {}", view.name(id), percent(it)));
        answer.say(format!("Under the blast: {}.", listed(each)));
    }
    let touched: Value =
        odds.touched.iter().map(|&(id, it)| (view.name(id), rounded(it))).collect();
    let aimed_at = view.occupant(at).map(|target| if_shot(names, &[who], target));
    let mut answer = answer.then(aimed_at.unwrap_or_default());
    answer.text.extend(not_now(view, order(who)));
    let chances = json!({
        "needs": odds.needs,
        "chance": rounded(odds.on_target),
        "any_enemy": rounded(odds.any_enemy),
        "any_friend": rounded(odds.any_friend),
        "touched": touched,
    });
    Ok(Answer::default().with(chances).then(answer))
}

fn of_ram(names: &Names, group: Group, target: FigureId) -> Reply {
    let view = names.view;
    let (command, order) = (Command::Ram { who: group, target }, |who| Order::Ram { who, target });
    let (who, odds) =
        first_able(view, command, group, |who| forecast::ram(view, who, target), order)?;
    let (title, aim, hit) = (view.title(who), narrate::aim(&odds.aim), percent(odds.hit));
    let answer =
        Answer::saying(format!("{title} ramming {}: {aim}, {hit} to hit.", view.title(target)));
    let mut wreck = Answer::saying(format!("{title} is lost: {}.", percent(odds.wreck)));
    let others = group.members(view).into_iter().filter(|&id| id != who);
    let others: Vec<_> =
        others.filter(|&id| view.check(order(id)).is_ok()).map(|id| view.name(id)).collect();
    if !others.is_empty() {
        wreck.say(format!("Not counted here: {}, which would ram too.", listed(others)));
    }
    Ok(answer
        .with(json!({"needs": odds.aim.needs(), "chance": rounded(odds.hit)}))
        .with(data::aim(&odds.aim))
        .then(harm(&odds.damage, odds.kill))
        .then(wreck.with(json!({"wreck": rounded(odds.wreck)})))
        .then(if_shot(names, &[who], target)))
}

fn of_move(names: &Names, group: Group, place: Place) -> Reply {
    let view = names.view;
    orders::movement(view, group, place).check(view).map_err(|refused| why(view, refused))?;
    let formation = Formation::plan(view, group, place.cell());
    let places = &formation.places;
    let covered = places.iter().filter(|&&(id, at)| view.map().gives_cover(view[id].base_at(at)));
    let ends = places.iter().map(|&(id, at)| format!("{} to {at}", view.name(id)));
    let mut answer = Answer::saying(format!("It would move {}.", listed(ends)));
    let covered = covered.count();
    answer.text.extend((covered > 0).then(|| format!("{covered} would be in cover.")));
    for target in situation::nearest_enemies(view, group).into_iter().take(MOST_TARGETS) {
        let volley = Volley::plan_after(view, &formation, group, target, Weapons::Usual);
        let summary = situation::volley(view, &volley);
        answer.text.extend(summary.map(|it| format!("From there, on {}: {it}", view.name(target))));
    }
    let mut reactions = serde_json::Map::new();
    let mut alike: Vec<(String, Vec<_>)> = Vec::new();
    for (id, forecast) in
        forecast::if_moved(view, places).into_iter().filter(|it| names.game.is_on_instinct(it.0))
    {
        reactions.insert(view.name(id).into_owned(), responses(&forecast));
        let line = narrate::responses(&forecast).to_string();
        match alike.iter_mut().find(|(other, _)| *other == line) {
            Some((_, creatures)) => creatures.push(view.name(id)),
            None => alike.push((line, vec![view.name(id)])),
        }
    }
    let on_sight = alike.iter().map(|(line, who)| format!("On sight, {}: {line}.", listed(who)));
    answer.text.extend(on_sight);
    let moves: Value = places.iter().map(|&(id, at)| (view.name(id), json!(at))).collect();
    Ok(answer.with(json!({"moves": moves, "reactions": reactions})))
}
