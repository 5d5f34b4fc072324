//! The words say only what is so.

use monster_hunt::content;
use monster_hunt::engine::grid::{Cell, Direction, Path};
use monster_hunt::engine::model::{
    Body, Ending, Event, Fate, FigureId, Gait, Hp, Outcome, Piece, Scenario, SideId, Stance, Turn,
};
use monster_hunt::engine::view::{Scene, Viewer};
use monster_hunt::narrate::{self, Story};
use monster_hunt::session::{Seat, Setup};

use crate::*;

const ARMY: Viewer = Viewer::Side(SideId(0));

/// A table's scenario, and its opening scene with nothing hidden.
pub fn opening(table: &Table) -> (Scenario, Scene) {
    let scenario = content::load(table.path("trial.ron").to_str().unwrap(), 7).unwrap();
    let game = Seat::new(Setup::new("", scenario, 7).seating(&[]));
    (Scenario::clone(game.scenario()), game.scene().clone())
}

/// The log of three men, at 20,4 to 20,6 with Grey Tom to their west, who go these ways.
fn log_of_moves(gait: Gait, moves: [(Direction, usize); 3]) -> String {
    let men = [4, 5, 6].map(|y| format!(r#"(kind: "infantry", at: (20, {y}))"#));
    let wolf = r#"(kind: "dire wolf", at: (2, 5))"#;
    let (scenario, mut scene) = opening(&Table::asleep(&[&men.join(", ")], &[wolf]));
    let events = FigureId::first(3).zip(moves).map(|(who, (way, steps))| {
        let path = Path::of(Cell::new(20, 4 + who.0 as i16), vec![way; steps]);
        Event::Moved { who, path, gait }
    });
    narrate::log(&scenario, ARMY, &mut scene, events)[0].line.to_string()
}

#[test]
fn a_group_is_given_a_way_and_a_distance_only_if_all_went_so() {
    use Direction::{East, North, NorthWest, South, SouthWest, West};
    let runs = |moves| log_of_moves(Gait::Forced, moves);
    assert_eq!(runs([(West, 4); 3]), r#"Able runs 4" west."#);
    assert_eq!(runs([(West, 4), (West, 2), (West, 6)]), r#"Able runs up to 6" west."#);
    assert_eq!(runs([(NorthWest, 3), (West, 4), (SouthWest, 3)]), r#"Able runs 4" roughly west."#);
    assert_eq!(
        runs([(North, 4), (West, 4), (South, 4)]),
        r#"Able runs 4" in different directions."#
    );
    let walks = |moves| log_of_moves(Gait::Chosen, moves);
    assert_eq!(walks([(West, 4); 3]), r#"Able advances 4" west."#);
    assert_eq!(
        walks([(West, 4), (East, 4), (East, 4)]),
        r#"Able moves 4" in different directions."#
    );
}

#[test]
fn a_stance_is_worded_for_where_the_creature_is() {
    let mut map = vec![format!("{}~~~TTT{}", ".".repeat(20), ".".repeat(14)); 12];
    map[0] = ".".repeat(40);
    let creatures = [
        r#"(kind: "dire wolf", at: (21, 5), facing: West)"#,
        r#"(kind: "dire wolf", at: (24, 5), facing: East)"#,
        r#"(kind: "horse", at: (30, 0), goal: "west edge", hurry: true)"#,
        r#"(kind: "horse", at: (34, 0))"#,
    ];
    let doing = |wakes, id, stance| {
        let (scenario, scene) = opening(&Table::on(&map, wakes, &[OKAFOR], &creatures));
        narrate::doing(&scenario, &scene, &Piece { stance, ..*scene.piece(FigureId(id)).unwrap() })
    };
    assert_eq!([1, 2].map(|id| doing(1, id, Stance::Hiding)), ["seeking cover", "hiding"]);
    assert_eq!([1, 2].map(|id| doing(1, id, Stance::Approaching)), ["approaching", "moving"]);
    assert_eq!([3, 4].map(|id| doing(1, id, Stance::Calm)), ["moving", "grazing"]);
    assert_eq!([1, 3].map(|wakes| doing(wakes, 1, Stance::Calm)), ["stalking", "unaware"]);
}

#[test]
fn a_trample_swallows_nobody() {
    let table = Table::open(&format!(
        r#"creature_kinds: [(name: "roller", subclass: Stalker, rep: 6, size: Huge, move: 8, dv: 0,
            hp: 50, attacks: [(name: "crush", tramples: true, damage: "3d6")])],
        sides: [(name: "Army", squads: [(name: "Able", units: [{OKAFOR}])]),
            (name: "Monsters", creatures: [(kind: "roller", at: (6, 5))])]"#
    ));
    let output = table.with("--dice 1,1").plain("");
    assert_says(&output, "Roller tramples Okafor. Okafor is gone without a trace.");
}

#[test]
fn your_own_are_never_now_in_sight() {
    let table = Table::asleep(
        &[r#"(kind: "tank", at: (2, 5))"#, OKAFOR.replace("2, 5", "0, 0").as_str()],
        &[WOLF],
    );
    let (scenario, mut scene) = opening(&table);
    let (tank, okafor, wolf) = (scene.pieces[0], scene.pieces[1], scene.pieces[2]);
    scene.pieces.truncate(1);
    let events = [
        Event::Killed { who: tank.id, fate: Fate::Wrecked },
        Event::Appeared(Piece { id: FigureId(3), origin: tank.id, part: 1, ..okafor }),
        Event::Appeared(okafor),
        Event::Arrived { who: okafor.id },
        Event::Appeared(wolf),
    ];
    let digest = narrate::digest(&scenario, ARMY, &scene, events).to_string();
    assert_eq!(digest, "Lost: Tank. Arrived: Okafor. Now in sight: Grey Tom.");
}

#[test]
fn strength_never_rises_with_reinforcements_or_a_split() {
    let later = r#"(kind: "blob", at: (30, 5), hp: 100, arrives: 2)"#;
    let table = Table::asleep(&[OKAFOR], &[r#"(kind: "blob", at: (20, 5), hp: 100)"#, later]);
    let (scenario, scene) = opening(&table);
    let (first, half) = (scene.pieces[1], Body::unhurt(Hp(25)));
    let second = Piece { id: FigureId(2), origin: FigureId(2), ..first };
    let events = [
        Event::Split { who: first.id, body: half, size: first.size },
        Event::Appeared(Piece { id: FigureId(3), part: 1, body: Some(half), ..first }),
        Event::TurnBegan { turn: Turn(2) },
        Event::Appeared(second),
    ];
    // A blob is worth 73 points, and half of that is rounded up.
    assert_eq!(Story::of(&scenario, ARMY, &scene, events).strength[1], [146, 110, 110]);
}

#[test]
fn creatures_that_win_a_hunt_have_not_taken_too_few() {
    let (scenario, _) = opening(&Table::open(&format!(
        r#"sides: [(name: "Pack", objectives: [MostTrophies], creatures: [{WOLF}]),
            (name: "Game", creatures: [(kind: "hare", at: (30, 5))])]"#
    )));
    let won = Outcome { winner: Some(SideId(0)), ending: Ending::Trophies };
    assert_says(&narrate::verdict(&scenario, ARMY, won).reason, "something to show for it");
}

#[test]
fn only_the_games_own_distances_are_read_out_as_inches() {
    let table = Table::open(&format!(
        r#"briefing: "Take \"Hill 60\" with the 3\" gun.",
        unit_kinds: [(name: "gunner", like: "infantry", description: "He carries a 2\" mortar.")],
        sides: [
            (name: "Army", squads: [(name: "Able", units: [(kind: "gunner", name: "Bell", title: "Bell \"47\"", at: (2, 5))])]),
            (name: "Monsters", wakes: 9, creatures: [{WOLF}]),
        ]"#
    ));
    let orders = "look Bell\nrules gunner\nrules movement\nmove Bell 12,5\nmove Bell 3,5\n";
    let output = table.plain(orders);
    for words in [
        r#"Take "Hill 60" with the 3" gun."#,
        "He carries a 2\" mortar.\nDV 0, move 6 inches.\nRifle: short 6 inches,",
        "He carries a 2\" mortar.\n\nDV 0, move 6 inches.",
        "costs 1 inch and a diagonal one 1.5 inches",
        r#"Bell "47" moves 6 inches, and the way there costs 10 inches."#,
        r#"Bell "47" advances 1 inch east"#,
    ] {
        assert_says(&output, words);
    }
    assert_says(&table.refusal("move Bell 12,5"), r#"moves 6", and the way there costs 10"."#);
    assert_eq!(table.last("move Bell 3,5")["text"][0], r#"  Bell "47" advances 1" east to 3,5."#);
}

#[test]
fn plain_mode_leaves_no_distance_unspoken() {
    let table = Table::awake(&[OKAFOR, r#"(kind: "mortar", name: "Tube")"#], &[WOLF]);
    let questions = "state\nlook Able\nlook Tube\nlook Grey Tom\nlook 30,5\nodds Okafor Grey Tom\n";
    let output = table.plain(&format!("{questions}shell Tube 3,3\nrules wolf\nauto battle\nlog\n"));
    assert!(output.contains(" inches") && !output.contains('"'), "{output}");
}
