//! What the screen shows of the other players: chat, comings and goings, and the rematch.

use monster_hunt::content;
use monster_hunt::engine::model::{Order, SideId};
use monster_hunt::session::{Host, Member, Room, Seat, Setup};
use monster_hunt::store::settings::Animation;
use monster_hunt::text::{self, Style};
use monster_hunt::tui::Driver;
use monster_hunt::tui::battle::{BattleScreen, HostedScreen};

use crate::assert_says;
use crate::secrecy::room;

/// The Army's screen, and the player of the Monsters, who is to play.
fn watching() -> (Driver, Member) {
    let [army, monsters] = room(2);
    let mut screen = Driver::for_a_guest(HostedScreen::for_a_guest(army));
    screen.configure(|settings| settings.animation = Animation::Off);
    (screen, monsters)
}

fn at_the_result() -> (Driver, Member) {
    let (mut screen, monsters) = watching();
    monsters.seat().submit(Order::Concede).unwrap();
    assert_says(screen.catch_up().text(), "Result after");
    (screen, monsters)
}

#[test]
fn remarks_are_counted_until_they_are_read() {
    let (mut screen, monsters) = watching();
    ["one moment", "kettle"].into_iter().for_each(|it| monsters.say(it).unwrap());
    assert!(screen.catch_up().keys("right").shows("Monsters: kettle") && screen.shows("2 new"));
    assert_says(screen.keys("shift-c").text(), "Monsters: one moment");
    monsters.say("back").unwrap();
    assert_eq!(screen.catch_up().text().matches("Monsters: back").count(), 2);
    assert!(!screen.keys("esc").shows(" new"));
}

#[test]
fn a_long_chat_scrolls_back_and_a_refused_remark_is_kept() {
    let (mut screen, monsters) = watching();
    for number in 0..10 {
        monsters.say(&format!("theirs {number}")).unwrap();
        screen.keys("shift-c").type_text(&format!("ours {number}")).keys("enter");
    }
    screen.keys("shift-c").type_text("once more").keys("enter");
    assert!(
        screen.shows("too much talk") && screen.shows("once more") && !screen.shows("theirs 0")
    );
    assert_says(screen.keys("up up up up up up up up").text(), "Monsters: theirs 0");
}

#[test]
fn neither_a_remark_nor_a_notice_hides_who_is_here() {
    let (mut screen, monsters) = watching();
    assert_says(screen.keys("shift-s").text(), "saved by its host");
    monsters.say(&"long ".repeat(40)).unwrap();
    assert_says(screen.catch_up().text(), "Monsters is here");
    monsters.leave();
    assert_says(screen.catch_up().text(), "Monsters is away");
}

#[test]
fn the_result_stays_up_through_a_chat() {
    let (mut screen, monsters) = at_the_result();
    screen.keys("shift-c").type_text("well played").keys("enter");
    assert!(screen.shows("Result after") && screen.shows("You said: well played"));
    monsters.ask_for_rematch();
    assert_says(screen.catch_up().text(), "Monsters wants a rematch");
    assert_says(screen.keys("p").catch_up().text(), "You play Monsters");
}

#[test]
fn a_rematch_can_be_asked_for_on_the_field_and_old_remarks_follow_their_speakers() {
    let (mut screen, monsters) = at_the_result();
    monsters.say("again?").unwrap();
    assert_says(screen.keys("esc").text(), "p Rematch");
    assert_says(screen.keys("p").text(), "The rematch waits for Monsters");
    monsters.ask_for_rematch();
    assert_says(screen.catch_up().text(), "You: Monsters  Army: again?");
}

#[test]
fn the_top_line_of_a_finished_battle_has_the_verdict() {
    let text = at_the_result().0.keys("esc").text();
    assert_says(text.lines().next().unwrap(), "Victory. Monsters conceded.");
}

#[test]
fn the_result_waits_for_whoever_is_typing() {
    let [army, monsters] = room(2);
    let mut screen = Driver::for_a_guest(HostedScreen::for_a_guest(army));
    screen.configure(|settings| settings.animation = Animation::Off).keys("shift-c");
    monsters.seat().submit(Order::Concede).unwrap();
    assert!(screen.catch_up().type_text("quite so").keys("enter").shows("Result after"));
    assert_eq!(monsters.hear()[0].text, "quite so");
}

fn players_of(id: &str) -> [Member; 2] {
    let setup = Setup::new(id, content::load(id, 1).unwrap(), 1);
    let room = Room::new(Host::new(setup.seating(&[SideId(0), SideId(1)])));
    [0, 1].map(|place| room.join(room.places()[place].0))
}

#[test]
fn a_briefing_for_two_is_not_called_the_other_sides() {
    let briefing = |id| {
        let [_, second] = players_of(id);
        Driver::for_a_guest(HostedScreen::for_a_guest(second)).text()
    };
    assert_says(briefing("the-bridge"), "For two players");
    assert!(!briefing("the-bridge").contains("has been told"));
    assert_says(briefing("dry-creek"), "The other side, Army, has been told this:");
}

#[test]
fn a_hosted_game_offers_no_medals() {
    let alone = Seat::new(Setup::new("", content::load("dry-creek", 1).unwrap(), 1));
    let medal = alone.medals()[0].title.clone();
    assert_says(Driver::new(BattleScreen::new(alone)).resize(200, 56).text(), &medal);

    let [army, _] = players_of("dry-creek");
    let mut sent = Vec::new();
    text::attend(&army, Style::Plain, &b"state\n"[..], &mut sent, &mut Vec::new()).unwrap();
    assert!(!String::from_utf8(sent).unwrap().contains(&medal));
    let mut screen = Driver::for_a_guest(HostedScreen::for_a_guest(army));
    assert!(!screen.resize(200, 56).shows(&medal) && !screen.keys("enter").shows(&medal));
}
