//! The stories' own rules, in a village that has nothing else, and then in the real campaigns.

use std::collections::HashSet;

use monster_hunt::campaign::story::{self, Answer, Cast, Chronicle, Setting, Stories, Story};
use monster_hunt::campaign::{AnyCampaign, AnyEvent, Name, Refused, Stage, Umpire, Upshot};
use monster_hunt::content::ron_options;
use monster_hunt::engine::dice::{Dice, Face, Pool, Roll, Scripted, Seeded, Throw};
use monster_hunt::narrate::{Line, Span};
use serde::{Deserialize, Serialize};

use crate::{at_camp, begun, reloaded};

/// A fact is the least grain, a quality a first letter, a test the least face of a d6, an effect
/// a change in grain, and the only fate is death.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Village {
    seed: u64,
    day: u32,
    grain: i32,
    dead: Vec<Name>,
    library: Vec<Story<Self>>,
    chronicle: Chronicle<Self>,
}

impl From<Village> for AnyCampaign {
    fn from(_: Village) -> Self {
        unreachable!("only real dice ask for this")
    }
}

fn line(text: String) -> Line {
    Line::joined([text], "")
}

#[rustfmt::skip]
impl Setting for Village {
    type Fact = i32;
    type Quality = char;
    type Test = u8;
    type Effect = i32;
    type Fate = ();

    fn library(&self) -> &[Story<Self>] { &self.library }
    fn chronicle(&self) -> &Chronicle<Self> { &self.chronicle }
    fn chronicle_mut(&mut self) -> &mut Chronicle<Self> { &mut self.chronicle }
    fn seed(&self) -> u64 { self.seed }
    fn today(&self) -> u32 { self.day }
    fn has_time_for_a_story(&self, _: &[AnyEvent]) -> bool { true }
    fn holds(&self, least: &i32) -> bool { self.grain >= *least }
    fn has_quality(&self, who: &Name, letter: &char, _: &Cast) -> bool { who.starts_with(*letter) }
    fn apply_effect(&mut self, change: &i32, _: &mut Umpire) { self.grain += change }
    fn apply_fate(&mut self, who: &Name, (): &(), _: &mut Umpire) { self.dead.push(who.clone()) }
    fn test_in_words(&self, _: &Name, face: &u8) -> Line { line(format!("a {face}")) }
    fn effect_in_words(&self, change: &i32) -> Option<Upshot> { Some(Upshot::change(*change, |it| format!("{it} grain"))) }
    fn fate_in_words(&self, who: &Name, (): &()) -> Upshot { Upshot::of(who, Span::quiet("dies")) }
    fn worth_of_effect(&self, change: &i32) -> f64 { f64::from(*change) }
    fn worth_of_fate(&self, _: &Name, (): &()) -> f64 { -12.0 }

    fn people(&self, living: bool) -> Vec<Name> {
        let all = ["Ann", "Abe", "Bo"].map(Name::from);
        all.into_iter().filter(|it| self.dead.contains(it) != living).collect()
    }

    fn take_test(&self, _: &Name, face: &u8, dice: &mut dyn Dice) -> (Roll, bool) {
        let roll = dice.throw(Throw::new(Pool::d6(1), "for the test"));
        (roll, roll.reaches(*face))
    }

    fn check_cost(&self, cost: &i32) -> Result<(), Refused> {
        if self.grain + cost >= 0 { Ok(()) } else { Err(Refused::NotNow) }
    }
}

const PLAIN: &str = r#"(label: "Yes", then: (text: "")), (label: "No", then: (text: ""))"#;

/// A story with these fields, and these options before two plain ones.
fn story(id: &str, fields: &str, options: &str) -> String {
    format!(r#"(id: "{id}", title: "{id}", text: "", {fields} options: [{options} {PLAIN}])"#)
}

impl Village {
    fn telling(seed: u64, stories: &[String]) -> Self {
        let library = ron_options().from_str(&format!("[{}]", stories.join(","))).unwrap();
        Self { seed, day: 0, grain: 5, dead: Vec::new(), library, chronicle: Chronicle::default() }
    }

    /// The id of the next day's story.
    fn dawn(&mut self) -> Option<String> {
        self.day += 1;
        self.follow_step(&mut Umpire::new(&mut Seeded::new(0)));
        self.asking().map(ToString::to_string)
    }

    fn choose(&mut self, option: usize, face: u8) {
        for answer in [Answer::Choose(option), Answer::GoOn] {
            assert_eq!(self.check_answer(answer), Ok(()));
            self.answer(answer, &mut Umpire::new(&mut Scripted::new([Face(face)], Seeded::new(0))));
        }
    }

    fn labels(&self) -> Vec<String> {
        self.story_page().unwrap().choices.into_iter().map(|choice| choice.label).collect()
    }
}

#[test]
fn a_story_is_told_once_and_only_while_it_fits() {
    let library = [story("feast", "when: [6],", ""), story("want", "unless: [5],", "")];
    let mut village = Village::telling(1, &library);
    assert_eq!(village.dawn(), None);
    village.grain = 6;
    assert_eq!(village.dawn().unwrap(), "feast");
    village.choose(0, 1);
    assert_eq!(village.dawn(), None);
    village.grain = 4;
    assert_eq!(village.dawn().unwrap(), "want");
}

#[test]
fn the_one_person_who_fits_a_later_role_is_kept_for_it() {
    let cast = r#"cast: [(role: "x"), (role: "y", is_not: ['A'])],"#;
    let library = [story("s", cast, r#"(label: "{x} {y}", then: (text: "")),"#)];
    let label = |seed| {
        let mut village = Village::telling(seed, &library);
        village.dawn();
        village.labels().remove(0)
    };
    assert_eq!(
        HashSet::from_iter((0..20).map(label)),
        ["Ann Bo", "Abe Bo"].map(String::from).into()
    );
}

#[test]
fn an_option_shows_its_odds_and_is_left_out_or_barred_when_it_cannot_be_taken() {
    let options = r#"
        (label: "Rich", when: [9], then: (text: "")),
        (label: "{z}", cast: (role: "z", is: ['Z']), then: (text: "")),
        (label: "Dear", costs: [-6], then: (text: "", effects: [20])),
        (label: "Send {b}", cast: (role: "b", is: ['B']), costs: [-1], test: ("b", 3),
            then: (text: "", effects: [9]), otherwise: (text: "", fates: [("b", ())])),"#;
    let mut village = Village::telling(1, &[story("s", "", options)]);
    village.dawn();
    assert_eq!(village.labels(), ["Dear", "Send Bo", "Yes", "No"]);
    assert_eq!(village.check_answer(Answer::Choose(0)), Err(Refused::NotNow));
    let send = village.story_page().unwrap().choices.remove(1);
    assert_eq!(send.note.to_string(), "1 grain, 67%");
    assert_eq!(
        send.about[0].to_string(),
        "It costs 1 grain. If it goes well (67%), you gain 9 grain. If not, Bo dies."
    );
    // Sending is worth -1 + 6 - 4, which is less than 14 and more than nothing.
    assert_eq!(village.answers()[..2], [Answer::Choose(0), Answer::Choose(1)]);
    let after = |face| {
        let mut village = village.clone();
        village.choose(1, face);
        (village.grain, village.dead.len())
    };
    assert_eq!([after(2), after(3)], [(4, 1), (13, 0)]);
}

#[test]
fn a_fate_that_two_share_is_told_once() {
    let cast = r#"cast: [(role: "x", is: ['B']), (role: "y")],"#;
    let both = r#"(label: "{y}", then: (text: "", fates: [("x", ()), ("y", ())])),"#;
    let mut village = Village::telling(1, &[story("s", cast, both)]);
    village.dawn();
    let choice = village.story_page().unwrap().choices.remove(0);
    assert_eq!(choice.about[0].to_string(), format!("Bo dies, and so does {}.", choice.label));
}

#[test]
fn a_sequel_comes_back_on_its_day_with_the_same_person_if_they_live() {
    let cast = r#"cast: [(role: "x")],"#;
    let named = r#"(label: "{x}", then: (text: "", later: ("again", 2), legend: "{x} did.")),"#;
    let library =
        [story("first", cast, named), story("again", &format!("sequel: true, {cast}"), named)];
    for seed in 0..10 {
        let mut village = Village::telling(seed, &library);
        village.dawn();
        let who = village.labels().remove(0);
        village.choose(0, 1);
        assert_eq!(*village.legends()[0], format!("{who} did."));
        assert_eq!(village.dawn(), None);
        let mut bereaved = Village { dead: vec![who.as_str().into()], ..village.clone() };
        assert_eq!(bereaved.dawn(), None);
        assert_eq!(village.dawn().unwrap(), "again");
        assert_eq!(village.labels()[0], who);
    }
}

#[test]
fn the_legends_of_one_person_can_be_forgotten() {
    let legends = ["Ann wed Bo.", "Anna did not.", "It was Ann's cow."].map(Name::from).into();
    let mut chronicle = Chronicle::<Village>::default();
    chronicle.legends = legends;
    chronicle.forget_legends_of("Ann");
    assert_eq!(chronicle.legends, ["Anna did not.".into()]);
}

#[test]
fn a_memory_and_a_mark_open_later_stories_even_about_the_dead() {
    let kill = r#"(label: "{x}", then: (text: "", fates: [("x", ())], marks: [("x", "brave")], remember: ["raid"])),"#;
    let ghost = r#"after: ["Raid"], cast: [(role: "g", dead: true, marked: "brave")],"#;
    let library = [
        story("raid", r#"cast: [(role: "x")],"#, kill),
        story("ghost", ghost, r#"(label: "{g}", then: (text: "")),"#),
    ];
    let mut village = Village::telling(3, &library);
    assert_eq!(village.dawn().unwrap(), "raid");
    let (who, mut spared) = (village.labels().remove(0), village.clone());
    spared.choose(1, 1);
    assert_eq!(spared.dawn(), None);
    village.choose(0, 1);
    assert_eq!(village.dawn().unwrap(), "ghost");
    assert_eq!(village.labels()[0], who);
}

#[test]
fn each_fault_of_a_library_is_named() {
    let cases = [
        ("sequel: true,", "", "it is a sequel, and no `later` calls for it"),
        (r#"after: ["raid"],"#, "", "there is no memory `raid`"),
        (r#"cast: [(role: "x", marked: "lame")],"#, "", "there is no mark `lame`"),
        (r#"cast: [(role: "x"), (role: "X")],"#, "", "it has two roles of one name"),
        ("", r#"(label: "", then: (text: "", later: ("s", 1))),"#, "there is no sequel `s`"),
        (
            "",
            r#"(label: "{x}", then: (text: "")),"#,
            "it has {x} in a text, and no such role there",
        ),
        (
            "",
            r#"(label: "", then: (text: "", fates: [("x", ())])),"#,
            "there is no living role `x`",
        ),
        (
            "",
            r#"(label: "", then: (text: ""), otherwise: (text: "")),"#,
            "it has an option with only one of `test` and `otherwise`",
        ),
    ];
    for (fields, options, fault) in cases {
        let village = Village::telling(0, &[story("s", fields, options)]);
        assert_eq!(story::faults(&village.library), [(0, fault.to_owned())]);
    }
    let twice = Village::telling(0, &[story("s", "", ""), story("S", "", "")]);
    assert_eq!(story::faults(&twice.library), [(1, "it has the id of an earlier one".to_owned())]);
}

#[test]
fn the_built_in_stories_have_no_faults() {
    let AnyCampaign::Pack(pack) = begun("the-pack", 1).campaign().clone() else { panic!() };
    assert_eq!(story::faults(pack.library()), []);
}

#[test]
fn a_story_holds_up_the_campaign_and_outlasts_a_reload() {
    let mut game = begun("the-pack", 1);
    while game.campaign().asking().is_none() {
        game.take_advice().or_else(|_| game.delegate()).unwrap();
    }
    assert_eq!(game.campaign().stage(), Stage::Decision);
    assert_eq!(game.play(monster_hunt::campaign::pack::Order::Track), Err(Refused::StoryFirst));
    for _ in ["the question", "what came of it"] {
        assert!(at_camp(reloaded(game.clone())).campaign() == game.campaign());
        assert!(!game.campaign().decision().prose.is_empty());
        game.take_advice().unwrap();
    }
    assert!(!game.campaign().is_telling());
}
