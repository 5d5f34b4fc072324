//! Fieldcraft's commands through undo, saves, real dice, two players and replays.

use monster_hunt::content;
use monster_hunt::engine::dice::{Face, Pool, Seeded};
use monster_hunt::engine::grid::Cell;
use monster_hunt::engine::model::{Event, Hp, Order, Verb};
use monster_hunt::engine::view::Scene;
use monster_hunt::session::{
    Command, Group, Player, Readiness, Risk, Seat, Setup, Trick, Waiting, Weapons,
};

use crate::support::*;

/// Two squads with all the gear, upwind of a band of grass and of these creatures.
fn field(army: &str, monsters: &str) -> Setup {
    let mut map = vec![".".repeat(34); 14];
    map[8..].iter_mut().for_each(|row| row.replace_range(10..14, ",,,,"));
    let text = format!(
        r#"Scenario(name: "Test", map: {map:?}, fieldcraft: true, wind: East, fog: false, turns: 5,
        meat: [(at: (24, 6))], zones: [(name: "camp", from: (0, 0), to: (9, 13))], sides: [
            (name: "Army", {army} squads: [
                (name: "Able", at: (4, 4), gear: [(kind: "bait"), (kind: "dynamite")], units: [
                    (kind: "leader", name: "a", at: (4, 4)), (kind: "infantry", name: "b", at: (4, 5))]),
                (name: "Baker", at: (4, 9), gear: [(kind: "trap"), (kind: "flare")], units: [
                    (kind: "leader", name: "c", at: (4, 9)), (kind: "infantry", name: "d", at: (4, 10))]),
            ]),
            (name: "Monsters", {monsters})])"#
    );
    Setup::new("test", content::parse("test.ron", &text, 1).unwrap(), 1)
}

const ASLEEP: &str = r#"wakes: 5, creatures: [(kind: "dire wolf", name: "Tom", at: (25, 6))]"#;

fn gear(game: &Seat, name: &str) -> Trick {
    Trick::Gear(game.scenario().gear_named(name).unwrap())
}

fn aimed(game: &Seat, squad: &str, trick: Trick, x: i16, y: i16) -> Command {
    trick.command(group(game, squad), Cell::new(x, y), Weapons::Usual)
}

#[test]
fn a_trick_is_undone_whole_and_leaves_no_chore() {
    let start = begin(field("", ASLEEP));
    let tricks = [
        ("Able", Trick::Verb(Verb::Watch)),
        ("Able", gear(&start, "bait")),
        ("Able", gear(&start, "dynamite")),
        ("Baker", gear(&start, "flare")),
        ("Baker", gear(&start, "trap")),
    ];
    for (squad, trick) in tricks {
        let mut game = start.clone();
        game.submit(aimed(&game, squad, trick, 11, 9)).unwrap();
        let members = group(&game, squad).members(game.view());
        assert!(!Readiness::of(game.view(), &members, None).is_yet_to_act(), "{trick:?}");
        let done = truth(&game);
        assert!(truth(&reloaded(&game)) == done, "{trick:?}");
        game.undo().unwrap();
        assert!(truth(&game) == truth(&start), "{trick:?}");
        game.redo().unwrap();
        assert!(truth(&game) == done, "{trick:?}");
    }
}

#[test]
fn ending_the_turn_beside_a_fuse_is_a_risk() {
    let mut game = begin(field("", ASLEEP));
    let risks = |game: &Seat| game.planner().preview(Order::End.into()).unwrap().risks(game.view());
    assert_eq!(risks(&game), []);
    game.submit(aimed(&game, "Able", gear(&game, "dynamite"), 5, 6)).unwrap();
    assert!(matches!(&risks(&game)[..], [Risk::Peril(it)] if it.who == [id(&game, "b")]));
}

#[test]
fn a_trap_laid_at_deployment_is_kept_from_the_other_player() {
    let setup = field(r#"deploy: "camp","#, ASLEEP);
    let mut game = begin(Setup { players: vec![Player::Person; 2], ..setup });
    game.submit(aimed(&game, "Baker", gear(&game, "trap"), 9, 2)).unwrap();
    assert_eq!((game.view().things().count(), at(&game, "d")), (2, (4, 10)));
    while game.viewer() != MONSTERS.into() {
        assert!(advance(&mut game, |_| Order::End.into()));
    }
    game.news();
    assert_eq!((game.view().things().count(), game.scene().things.len()), (1, 1), "only the meat");
}

#[test]
fn feeding_asks_for_its_real_die_and_outlives_a_save() {
    let rex = r#"creatures: [(kind: "tyrannosaurus rex", hp: 50, dv: 0, at: (21, 5))]"#;
    let setup = Setup { players: vec![Player::Person; 2], real_dice: true, ..field("", rex) };
    let mut game = begin(setup);
    let roar = Command::Roar { who: group(&game, "rex") };
    assert!(game.planner().preview(roar).unwrap().trick.is_some());
    game.submit(Command::Feed { who: group(&game, "rex") }).unwrap();
    let mut has_fired = false;
    while game.view().turn().0 < 2 || game.waiting() != Waiting::Person(MONSTERS) {
        match game.waiting() {
            // Every test is passed on ones, and every squad holds and every shot hits on sixes.
            Waiting::Throw(it) => {
                let face = if it.purpose.contains("test") { 1 } else { 6 };
                game.throw(&vec![Face(face); it.pool.count().into()]).unwrap()
            }
            Waiting::Person(ARMY) if !std::mem::replace(&mut has_fired, true) => {
                game.submit(volley(&game, "b", "rex", Weapons::Usual)).unwrap()
            }
            _ => assert!(advance(&mut game, |_| Order::End.into())),
        }
    }
    assert_eq!(truth(&game).0[id(&game, "rex")].hp(), Some(Hp(44)));
    game.submit(Command::Feed { who: group(&game, "rex") }).unwrap();
    let mut game = reloaded(&game);
    game.lift_curtain();
    assert!(matches!(game.waiting(), Waiting::Throw(it) if it.pool == Pool::d6(1)));
    game.throw(&[Face(4)]).unwrap();
    assert!(game.news().iter().any(|it| matches!(it, Event::Healed { .. })));
    assert_eq!(truth(&game).0[id(&game, "rex")].hp(), Some(Hp(48)));
}

#[test]
fn every_suggested_place_is_taken_and_the_news_keeps_the_scene_true() {
    let pack = r#"creatures: [(kind: "dire wolf", count: 2, at: (32, 2))]"#;
    for seed in 0..4 {
        let setup = Setup { seed, real_dice: seed % 2 == 0, ..field("", pack) };
        let (mut game, mut dice) = (Seat::new(setup), Seeded::new(seed));
        let mut choose = |game: &Seat| {
            let (view, groups) = (game.view(), Group::all(game.view()));
            let tricks = groups.iter().flat_map(|&who| {
                let tricks = Trick::all_of(view, who).into_iter();
                tricks.filter(move |it| it.is_ready(view, who)).map(move |it| (who, it))
            });
            let tricks = Vec::from_iter(tricks);
            let Some(&(who, trick)) = dice.pick(&tricks) else { return Order::End.into() };
            let places = trick.places(view, who, game.outlook());
            assert_eq!(places.is_empty(), !trick.is_aimed(), "{trick:?}");
            let at = dice.pick(&places).copied().unwrap_or_default();
            let command = trick.command(who, at, Weapons::Usual);
            assert!(game.planner().preview(command).unwrap().trick.is_some());
            command
        };
        while advance(&mut game, &mut choose) {
            game.news();
        }
        let game = reloaded(&game);
        let (mut scene, events) = game.recently_shown();
        assert!(events.iter().any(|it| matches!(it, Event::Used { .. })));
        events.iter().for_each(|event| scene.apply(event));
        let real = Scene::of(game.view());
        assert_eq!(
            (scene.things, scene.fires, scene.ground),
            (real.things, real.fires, real.ground)
        );
    }
}
