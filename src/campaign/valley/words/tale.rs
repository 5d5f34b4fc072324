//! What has just happened, and how it all ended.

use itertools::chain;

use super::journal;
use super::nouns;
use crate::campaign::valley::script::{Ending, Party};
use crate::campaign::valley::{Event, Order, Valley, Verdict};
use crate::campaign::words::*;

/// The author's passage comes first, then each death, and the bookkeeping last.
pub(super) fn tale(valley: &Valley, events: &[Event]) -> Page {
    let (mut story, mut losses, mut news) = (Vec::new(), Vec::<Line>::new(), Vec::new());
    let (mut title, mut supply) = (valley.place().name.to_string(), Vec::new());
    let (mut wounded, mut risen) = (Vec::new(), [Vec::new(), Vec::new()]);
    let (mut warning, mut shaken) = (None, Vec::new());
    let (mut ran, is_last) = (None, valley.goes_no_further());
    for (event, line) in journal::lines(events.iter()) {
        match event {
            Event::Fought { result, .. } => {
                title = format!("{}: {}", valley.place().name, journal::verdict(*result).text);
                let is_in_peril = valley.is_on_its_last_chance() && !valley.is_at_a_finale();
                warning = (*result != Verdict::Victory && is_in_peril)
                    .then(|| say![bad("One more failure will end the expedition.")]);
                losses.push(line);
                wounded.extend(valley.wounded().map(|(_, soldier)| soldier.title()));
            }
            Event::Told(prose) => story.extend(paragraphs(prose)),
            Event::Tested { .. } | Event::Searched { .. } | Event::BroughtIn(_) => story.push(line),
            // The ending has a word for each of the dead, and no use for their weapons or their posts.
            Event::Died { .. } if is_last => losses.push(line),
            Event::Dropped(_) | Event::TookOver { .. } | Event::Merged { .. } if is_last => {}
            Event::Died { left, .. } => losses.push(sentences([line, say![left]])),
            Event::Dropped(_) if let Some(death) = losses.last_mut() => death.push(say![" ", line]),
            Event::GotAway { .. }
            | Event::Avenged { .. }
            | Event::Mentioned { .. }
            | Event::AlliesFell(_)
            | Event::Broken => losses.push(line),
            Event::Tended { who, roll, rep } if roll.passes(rep.0) == 2 => shaken.push(who),
            Event::Ran(_) => ran = Some(line),
            Event::Seasoned { who, rep } => risen[usize::from(rep.0 > 4)].push(who),
            Event::Supply { change, why } if let Some(why) = journal::account(why) => {
                supply.push(say![nouns::signed(*change), " ", why]);
            }
            Event::Recovered(_)
            | Event::Tended { .. }
            | Event::Chose(_)
            | Event::Missing(_)
            | Event::Used(_)
            | Event::Spent { .. }
            | Event::Mourned { .. } => {}
            _ => news.push(line),
        }
    }
    let wounded = (!wounded.is_empty()).then(|| say![bad("Wounded: "), listed(wounded), "."]);
    let risen = (4..).zip(risen).filter_map(|(rep, names)| Some((rep, listed_if_any(names)?)));
    let risen = risen.map(|(rep, names)| say![good(format!("Now REP {rep}: ")), names, "."]);
    let supply = (!supply.is_empty()).then(|| say!["Supply: ", Line::joined(supply, ", "), "."]);
    let shaken = listed_if_any(shaken).map(|names| phrase!("Hit, and only shaken: {names}."));
    let hurt = sentences(wounded.into_iter().chain(shaken).chain(ran));
    let news = sentences(news.into_iter().chain(risen));
    let prose = chain!(story, losses, warning, [hurt, news], supply);
    let label = if valley.trail.len() == 1 { "Make camp" } else { "Go on" };
    let choices = match valley.companies_on_offer() {
        [] => vec![Choice::order(label, Order::Continue)],
        companies => companies.iter().enumerate().map(company).collect(),
    };
    Page::new(title, prose, choices)
}

fn company((index, company): (usize, &Party)) -> Choice {
    let soldiers: usize = company.squads.iter().flatten().map(|it| usize::from(it.count)).sum();
    Choice::order(&company.name, Order::SetOut(index))
        .note(Span::quiet(counted(soldiers, "soldier")))
        .about(&company.blurb)
}

pub(super) fn ending(valley: &Valley, ending: &Ending) -> Page {
    let mut prose: Vec<_> = paragraphs(&ending.text).collect();
    let result = if ending.won { good("Victory") } else { bad("Defeat") };
    let (battles, days) =
        (counted(valley.battles.into(), "battle"), counted(valley.day.into(), "day"));
    let (won, dead, all) = (valley.victories, valley.dead(), valley.soldiers.len());
    let dead = if dead == 0 { "nobody".into() } else { format!("{dead} of {all}") };
    prose.push(phrase!("{} in {days}: {won} of {battles} won, and {dead} dead.", result));
    if ending.won && !valley.finds.is_empty() {
        let finds = Line::listed(valley.finds.iter().map(Span::number));
        prose.push(say!["You came out with ", finds, "."]);
    }
    for beast in &valley.beasts {
        prose.push(match &beast.slain_at {
            Some(at) => say![Span::number(&beast.name), format!(" fell at {}.", nouns::place(at))],
            None => say![bad(&beast.name), " is still there."],
        });
    }
    let mut living: Vec<_> = valley.living().map(|(_, soldier)| soldier).collect();
    living.sort_by_key(|soldier| std::cmp::Reverse(soldier.experience));
    if ending.won {
        prose.extend(living.iter().map(|soldier| {
            let record = nouns::record(soldier).unwrap_or("never in a battle".into());
            say![good(soldier.title()), Span::quiet(format!(" ({record}). ")), &soldier.life.home]
        }));
    } else if !living.is_empty() {
        prose.push(say!["Still in the valley: ", listed(living.iter().map(|it| it.title())), "."]);
    }
    for (_, soldier, death) in valley.fallen() {
        let fate = format!(" {} at {}. ", nouns::fate(death), nouns::place(&death.place));
        prose.push(say![bad(soldier.title()), fate, Span::quiet(&soldier.life.left)]);
    }
    Page::new(&ending.name, prose, Vec::new())
}
