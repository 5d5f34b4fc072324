//! The log as a story, and the turning point.

use monster_hunt::content;
use monster_hunt::engine::dice::Roll;
use monster_hunt::engine::grid::{Direction, Inches, Path};
use monster_hunt::engine::model::{
    Ending, Event, Fate, FigureId, Gait, Hazard, Order, Outcome, SideId, Stance, Turn,
};
use monster_hunt::narrate::{Detail, Story};
use monster_hunt::session::{Seat, Setup};

use crate::*;

const LEVY: &str = r#"(kind: "infantry", name: "Levy", at: (2, 6))"#;
const ITO: &str = r#"(kind: "infantry", name: "Ito", at: (2, 4))"#;

#[test]
fn a_volley_is_one_line_and_its_dice_are_one_command_away() {
    // Each needs 8 at medium range: 9 hits for 2, 3 misses, and 12 hits for 3, of 6 hit points.
    let table = Table::asleep(&[OKAFOR, LEVY, ITO], &[WOLF]).with("--dice 6,3,2,1,2,6,6,3");
    let story = table.plain("log story\nattack Able Grey Tom\n");
    assert_says(&story, "  Able fires at Grey Tom: 2 hits in 3, for 5. 1 left.\n");
    assert!(!story.contains('['), "{story}");
    assert_says(
        &table.plain("log story\nattack Able Grey Tom\nlog dice\n"),
        "[6] [3] = 9, needs 8",
    );
}

#[test]
fn the_result_names_the_turning_point_and_what_felled_each() {
    let table = Table::asleep(&[OKAFOR], &[WOLF]).with("--dice 6,6,6");
    let said = table.plain("end\nattack Able Grey Tom\nend\n");
    assert_says(&said, "The turning point: Turn 2, when Able felled Grey Tom.");
    assert_says(&said, "Fallen: Grey Tom, turn 2, by Okafor.");
}

#[test]
fn a_pack_s_reaction_and_its_move_are_one_sentence() {
    let table = Table::open(
        r#"fieldcraft: true, wind: East, fog: false, sides: [
        (name: "Army", squads: [(name: "Able", at: (2, 5), gear: [(kind: "bait")],
            units: [(kind: "infantry", at: (2, 5))])]),
        (name: "Monsters", wakes: 2, creatures: [(kind: "dire wolf", count: 3, at: (19, 5))])]"#,
    );
    let said = table.with("--dice 1,1,1,1").plain("log story\nuse Able bait 7,5\nend\n");
    assert_says(&said, "  The dire wolves smell the bait, and go to it.\n");
    assert!(!said.contains("their noses"), "{said}");
}

#[test]
fn nothing_settles_down_to_feed_with_nothing_to_eat() {
    let path = Table::asleep(&[OKAFOR], &[WOLF]);
    let scenario = content::load(path.path("trial.ron").to_str().unwrap(), 7).unwrap();
    let game = Seat::new(Setup::new("", scenario, 7).seating(&[]));
    let feeds = [Event::TookStance { who: FigureId(1), stance: Stance::Feeding }];
    for detail in Detail::ALL {
        assert_eq!(detail.tell(game.scenario(), game.viewer(), game.scene(), &feeds), []);
    }
}

#[test]
fn a_whole_battle_is_told_with_every_death_and_no_die_cell_or_inch() {
    let mut game =
        Seat::new(Setup::new("", content::load("first-contact", 3).unwrap(), 3).seating(&[]));
    while game.view().outcome().is_none() {
        game.play_phase();
    }
    let replay = game.replay();
    let deaths = replay.events().iter().filter(|it| matches!(it, Event::Killed { .. })).count();
    let [story, dice] = Detail::ALL
        .map(|it| it.tell(game.scenario(), replay.viewer(), replay.scene(), replay.events()));
    assert!(deaths > 0);
    for log in [&story, &dice] {
        assert_eq!(log.iter().map(|entry| entry.fallen.len()).sum::<usize>(), deaths);
    }
    for line in story.iter().map(|entry| entry.line.to_string()) {
        let has_cell = line.as_bytes().windows(2).any(|it| it[0] == b',' && it[1].is_ascii_digit());
        assert!(!has_cell && !line.contains(['[', '"']) && !line.contains("REP"), "{line}");
    }
}

#[test]
fn a_beast_is_slowed_once_in_a_line_and_never_as_it_dies() {
    let table = Table::asleep(&[OKAFOR], &[WOLF]);
    let scenario = content::load(table.path("trial.ron").to_str().unwrap(), 7).unwrap();
    let mut game = Seat::new(Setup::new("", scenario, 7).dice([6, 6, 1]));
    game.play_on();
    game.news();
    let (before, who) = (game.scene().clone(), FigureId(1));
    game.submit(Order::Attack { who: FigureId(0), target: who, with: None }).unwrap();
    let mut events = game.news();
    events.extend([12, 10].map(|it| Event::Lamed { who, fast_move: Inches(it) }));
    let tell = |events: &[Event]| {
        let story = Detail::Story.tell(game.scenario(), game.viewer(), &before, events);
        story.iter().map(|it| it.line.to_string()).collect::<String>()
    };
    assert!(tell(&events).ends_with("left. Grey Tom is slowed to 10\"."), "{}", tell(&events));
    events.push(Event::Killed { who, fate: Fate::Slain });
    assert!(!tell(&events).contains("slowed"), "{}", tell(&events));
}

/// Okafor at 2,5 with a stick and a trap, against creatures that wake on turn 2.
fn with_gear(creatures: &str) -> Table {
    Table::open(&format!(
        r#"fieldcraft: true, fog: false, sides: [
        (name: "Army", squads: [(name: "Able", at: (2, 5), units: [{OKAFOR}],
            gear: [(kind: "dynamite"), (kind: "trap")])]),
        (name: "Monsters", wakes: 2, creatures: [{creatures}])]"#
    ))
}

#[test]
fn a_blast_or_a_trap_can_be_the_best_blow() {
    let sleepers = r#"(kind: "dire wolf", name: "Tom", at: (7, 5), hp: 1, dv: 0, asleep: true),
        (kind: "dire wolf", name: "Tim", at: (7, 6), hp: 1, dv: 0, asleep: true)"#;
    let said = with_gear(sleepers).plain("use Able dynamite 7,5\nend\n");
    assert_says(&said, "Best blow: Okafor killed Tom and Tim on turn 2, with the dynamite.");
    let wolf = r#"(kind: "dire wolf", name: "Tom", at: (13, 5), hp: 1, dv: 0)"#;
    let said = with_gear(wolf).with("--dice 1,1").plain("use Able trap 8,5 walk\nend\n");
    assert_says(&said, "Best blow: Okafor killed Tom on turn 2, with the trap.");
}

/// Six riflemen in a row from 2,5, then Rex, and two horses: a scene for events that are made up.
fn stage() -> Seat {
    let table = Table::asleep(
        &[r#"(kind: "infantry", count: 6)"#],
        &[
            r#"(kind: "tyrannosaurus rex", name: "Rex", at: (20, 1))"#,
            r#"(kind: "horse", count: 2, at: (30, 5))"#,
        ],
    );
    let scenario = content::load(table.path("trial.ron").to_str().unwrap(), 7).unwrap();
    Seat::new(Setup::new("", scenario, 7).seating(&[]))
}

fn step_east(game: &Seat, who: FigureId, gait: Gait) -> Event {
    let path = Path::of(game.scene().piece(who).unwrap().at, [Direction::East]);
    Event::Moved { who, path, gait }
}

#[test]
fn nobody_is_said_to_leave_the_table_before_moving() {
    let (game, [one, other]) = (stage(), [FigureId(7), FigureId(8)]);
    let left = |who| Event::Left { who, arrived: false };
    let events = [left(one), step_east(&game, other, Gait::Stampede), left(other)];
    for detail in Detail::ALL {
        let told = detail.tell(game.scenario(), game.viewer(), game.scene(), &events);
        assert_eq!(told.len(), 2);
        assert_says(&told[1].line.to_string(), "leave the table");
    }
}

#[test]
fn a_stomp_on_the_way_is_not_merged_into_the_bite_at_the_end() {
    let (game, who) = (stage(), FigureId(6));
    let kind = game.scenario().muster(who).kind;
    let attacks = game.scenario().kind(kind).numbered_attacks();
    let mut attacks = Vec::from_iter(attacks.map(|(id, it)| (!it.delivery.tramples(), id)));
    attacks.sort_by_key(|it| it.0);
    let events = [(attacks[0].1, 0), (attacks[1].1, 1)].map(|(attack, target)| Event::Enveloped {
        who,
        kind,
        target: FigureId(target),
        attack,
    });
    let told = Detail::Story.tell(game.scenario(), game.viewer(), game.scene(), &events);
    assert_eq!(told.len(), 2, "{told:?}");
}

#[test]
fn a_stampede_is_one_blow_and_tells_more_than_the_flight_that_follows() {
    let (game, army) = (stage(), SideId(0));
    let mut events = vec![step_east(&game, FigureId(7), Gait::Stampede)];
    for who in FigureId::first(2) {
        events.push(Event::Caught {
            who,
            hazard: Hazard::Stampede,
            roll: Roll::default(),
            hit: true,
        });
        events.push(Event::Killed { who, fate: Fate::Slain });
    }
    events.push(Event::TurnBegan { turn: Turn(2) });
    events.extend(FigureId::first(6).skip(2).map(|who| Event::Left { who, arrived: false }));
    events.push(Event::Ended(Outcome { winner: Some(SideId(1)), ending: Ending::Beaten(army) }));
    let story = Story::of(game.scenario(), game.viewer(), game.scene(), events);
    let blow = story.best_shots[1].as_ref().unwrap();
    assert_says(&blow.line().to_string(), "A stampede brought down ");
    assert_eq!(blow.targets.len(), 2);
    assert_says(&story.turning_point.unwrap().to_string(), "Turn 1, when a stampede felled ");
}
