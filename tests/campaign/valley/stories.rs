//! The Valley's stories, and an author's own, on a route that is dealt.

use std::fs;

use monster_hunt::campaign::story::Answer;
use monster_hunt::campaign::valley::Condition;
use monster_hunt::campaign::{AnyOrder, Stage};
use tempfile::TempDir;

use super::*;

/// The manual's campaign and its stories, with one text changed in either.
fn book(old: &str, new: &str) -> Result<Book, String> {
    let manual = include_str!("../../../docs/expeditions.md");
    let blocks = manual.split("```ron\n").skip(1).map(|it| it.split("```").next().unwrap());
    assert!(blocks.clone().any(|block| block.contains(old)), "{old}");
    let folder = TempDir::new().unwrap();
    for (name, text) in ["c.ron", "tales.ron"].into_iter().zip(blocks) {
        fs::write(folder.path().join(name), text.replacen(old, new, 1)).unwrap();
    }
    Book::open(&folder.path().join("c.ron")).map(|it| it.0).map_err(|it| it.to_string())
}

fn give<const N: usize>(run: &mut AnyCampaign, order: impl Into<AnyOrder>, faces: [u8; N]) {
    let dice = &mut Scripted::new(faces.map(Face), Seeded::new(0));
    run.play(&order.into(), Umpire::new(dice)).unwrap();
}

/// In camp after its first march, where a story may come up.
fn at_the_fire(mut valley: Valley) -> AnyCampaign {
    valley.trail.push(1);
    let mut run = AnyCampaign::from(valley);
    give(&mut run, Order::Continue, []);
    run
}

#[test]
fn an_authors_story_is_cast_with_friends_and_is_told_once_in_a_camp() {
    let mut run = at_the_fire(Valley::new(book("", "").unwrap().into(), 1, Difficulty::Normal));
    let page = run.decision();
    assert_eq!(
        page.prose[0].to_string(),
        "Pike has seen a crate on the mud. Marsh has seen the tide."
    );
    // Two passes of two dice at REP 4 are (2/3)².
    assert_eq!(page.choices[0].note.to_string(), "44%");
    give(&mut run, Answer::Choose(0), [4, 5]);
    give(&mut run, Answer::GoOn, []);
    assert_eq!(inside(&run).soldiers[1].condition, Condition::Wounded);
    give(&mut run, Order::Treat(1), []);
    assert!(run.decision().title.starts_with("Camp at"));
}

#[test]
fn a_newcomer_joins_with_the_name_and_life_that_were_written() {
    let book = book("Gain(Dynamite)", r#"Enlist("dab")"#).unwrap();
    let mut run = at_the_fire(Valley::new(book.into(), 1, Difficulty::Normal));
    give(&mut run, Answer::Choose(0), [1, 1]);
    let dab = inside(&run).soldiers.last().unwrap();
    assert_eq!((&*dab.name, dab.rep().0, &*dab.life.past), ("Dab", 5, "Digs for bait."));
}

#[test]
fn a_story_that_kills_the_last_soldier_ends_the_run() {
    let book = book(r#"[("wader", Wound)]"#, r#"[("wader", Death), ("friend", Death)]"#);
    let mut valley = Valley::new(book.unwrap().into(), 1, Difficulty::Normal);
    valley.soldiers.truncate(2);
    let mut run = at_the_fire(valley);
    give(&mut run, Answer::Choose(0), [6, 6]);
    assert!(run.validate_save().is_ok());
    give(&mut run, Answer::GoOn, []);
    give(&mut run, Order::Continue, []);
    assert_eq!(run.stage(), Stage::Over { won: false });
}

#[test]
fn every_option_of_every_built_in_story_can_be_taken_and_told() {
    let book = Book::built_in();
    assert!(book.stories.len() >= 50);
    for story in &book.stories {
        let mut story = story.clone();
        (story.sequel, story.when, story.unless, story.after) = Default::default();
        for role in &mut story.cast {
            (role.is, role.is_not, role.marked, role.dead) = Default::default();
        }
        story.options.iter_mut().for_each(|option| option.when.clear());
        let mut valley = Valley { supply: 30, ..camped() };
        let options = story.options.len();
        Arc::make_mut(&mut valley.book).stories = vec![story];
        valley.gear = vec![Goods::Flare, Goods::Dynamite];
        valley.phase = Phase::Tale { events: Vec::new(), won: None };
        let start = at_the_fire(valley);
        for option in 0..options {
            let (mut run, dice) = (start.clone(), &mut Seeded::new(option as u64));
            run.play(&Answer::Choose(option).into(), Umpire::new(dice)).unwrap();
            let told = String::from_iter(run.decision().prose.iter().map(ToString::to_string));
            assert!(!told.is_empty() && !told.contains('{'), "{told}");
        }
    }
}

#[test]
fn a_fault_in_a_story_a_leg_or_a_company_is_refused_with_its_file_and_line() {
    for (old, new, place, cause) in [
        ("{wader} has seen", "{wafer} has seen", "tales.ron:2", "{wafer} in a text"),
        (r#"FriendOf("wader")"#, r#"FriendOf("water")"#, "tales.ron:4", "did you mean `wader`"),
        (r#"Named("Pike")"#, r#"Named("Pyke")"#, "tales.ron:4", "did you mean `Pike`"),
        ("Gutted", r#"At("Mad Flats")"#, "tales.ron:3", "did you mean `Mud Flats`"),
        ("Gutted", r#"Has("a boat")"#, "tales.ron:3", "no `Find` effect"),
        ("Gutted", "Guted", "tales.ron:3", "Gutted"),
        ("Passes(2)", "Passes(3)", "tales.ron:8", "takes 1 or 2"),
        ("Gain(Dynamite)", "Death", "tales.ron:9", "put this in `fates`"),
        ("Gain(Dynamite)", "Use(Tank)", "tales.ron:9", "only gear and weapons"),
        ("Gain(Dynamite)", r#"Hunted("kraken")"#, "tales.ron:9", "kind of creature"),
        (r#"Named("Pike")"#, r#"Past("bishop")"#, "tales.ron:2", "no soldier's `past`"),
        ("Gain(Dynamite)", r#"Enlist("Dob")"#, "tales.ron:9", "did you mean `Dab`"),
        (r#"name: "Dab", "#, "", "c.ron:10", "a newcomer needs a `name`"),
        ("tales.ron", "tails.ron", "c.ron:5", "there is no file of stories"),
        ("tales.ron", "../tales.ron", "c.ron:5", "folder"),
        ("[Trap]", "[Tank]", "c.ron:7", "Bait, Flare"),
        ("count: 4", "count: 9", "c.ron:7", "of 1 to 8"),
        ("supply: 10,", "soldiers: [()],", "c.ron:6", "each has its own"),
        ("[(1, 1)]", "[(1, 1), (1, 2)]", "c.ron:13", "the first leg has one cell"),
        ("(7, 2)", "(70, 2)", "c.ron:14", "off the map"),
        ("fewest: 1", "fewest: 3", "c.ron:14", "1 to 2"),
        (r#""Dunes""#, r#""mud flats""#, "c.ron:16", "two places are named"),
        (r#""Light","#, r#""Light", one_of: "x","#, "c.ron:19", "needs a place with no `one_of`"),
    ] {
        let faults = book(old, new).unwrap_err();
        let is_it = |it: &str| it.contains(&format!("{place}:")) && it.contains(cause);
        assert!(faults.lines().any(is_it), "{place}, {cause}:\n{faults}");
    }
}
