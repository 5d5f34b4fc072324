//! The take-down and the scavengers.

use monster_hunt::campaign::pack::{
    ANIMALS, Beast, Grade, Order, Pack, Phase, Place::*, Quarry, Rival, Role, Trait, Wind,
};
use monster_hunt::campaign::{Campaign, Fight, PLAYER};
use monster_hunt::engine::dice::Seeded;
use monster_hunt::engine::grid::Inches;
use monster_hunt::engine::model::{
    self, Battle, Discard, Ending, FigureId, Hp, Outcome, SideId, Status,
};

use super::Winter;

pub const QUARRY: FigureId = FigureId(3);

pub fn chasing(beast: Beast, grade: Grade) -> Winter {
    let quarry = Quarry { beast, grade, herd: None };
    Winter::begun().with(|pack| pack.phase = Phase::TakeDown { quarry, guards: 0, ambush: false })
}

pub fn ambush() -> Phase {
    let quarry = Quarry { beast: Beast::Elk, grade: Grade::Weak, herd: None };
    Phase::TakeDown { quarry, guards: 0, ambush: true }
}

pub fn set_out(winter: &Winter) -> Battle {
    let Fight { scenario, seed } = winter.pack.fight().unwrap();
    Battle::new(scenario, seed)
}

/// The fight, over, with Ash knocked 4 below nothing and Birch down to 21. If it is won, Cinder
/// made the kill.
pub fn fought(winter: &Winter, won: bool) -> Battle {
    let battle = set_out(winter);
    let mut state = battle.snapshot().clone();
    let mut fell = |place: usize, deficit, by| {
        let figure = &mut state.figures[place];
        (figure.status, figure.felled_by) = (Status::Dead, Some(by));
        figure.body =
            figure.body.map(|body| model::Body { hp: Hp(0), deficit: Hp(deficit), ..body });
    };
    fell(0, 4, QUARRY);
    if won {
        fell(QUARRY.index(), 0, FigureId(2));
    }
    state.figures[1].body.as_mut().unwrap().hp = Hp(21);
    let winner = Some(if won { PLAYER } else { SideId(1) });
    state.outcome = Some(Outcome { winner, ending: Ending::TurnLimit });
    Battle::restore(battle.scenario().clone(), state).unwrap()
}

#[test]
fn every_fight_can_be_set_out_for_any_pack_whatever_its_names() {
    let mut winter = Winter::gathered().play(Order::Size(8), &[]);
    for (wolf, name) in
        ["Quarry", "guard1", "Herd", "Pack", "Lion", "狼", "Old Tom"].iter().enumerate()
    {
        winter = winter.play(Order::Name(wolf, (*name).into()), &[]);
    }
    let herd = Winter::at_a_herd(2).quarry().herd;
    let hunts = ANIMALS.beasts.iter().zip(ANIMALS.grades.iter().cycle()).map(|(beast, grade)| {
        Phase::TakeDown {
            quarry: Quarry { beast: beast.id, grade: grade.id, herd },
            guards: 3,
            ambush: false,
        }
    });
    let stands =
        ANIMALS.rivals.iter().map(|row| Phase::Standing { rival: row.id, meals: 1, bait: true });
    let places = [Birches, Firs, Lake, Reeds, Burn, Moor, Gorge, Spring, Drifts, Lick, Range];
    for (step, place) in
        hunts.chain(stands).zip(places.into_iter().rev()).chain(places.map(|it| (ambush(), it)))
    {
        let there = |pack: &mut Pack| (pack.phase, pack.country.grounds[0].place) = (step, place);
        let battle = set_out(&winter.clone().with(there));
        assert_eq!(battle.figures().filter(|(_, figure)| figure.side == PLAYER).count(), 8);
    }
}

#[test]
fn only_running_wolves_fight_with_their_own_hit_points_and_traits() {
    let winter = chasing(Beast::Deer, Grade::Weak)
        .with(|pack| (pack.wolves[0].hp, pack.wolves[1].resting) = (7, true));
    let battle = set_out(&winter);
    let wolves = battle.figures().filter(|(_, figure)| figure.side == PLAYER);
    let wolves: Vec<_> =
        wolves.map(|(id, it)| (battle.name(id), it.hp(), battle.fast_pace(id))).collect();
    assert_eq!(
        wolves,
        [("Ash".into(), Some(Hp(7)), Inches(16)), ("Cinder".into(), Some(Hp(30)), Inches(12))]
    );
}

#[test]
fn a_hurt_wolf_starts_with_its_wounds_and_is_not_charged_for_them_again() {
    let winter = chasing(Beast::Deer, Grade::Weak).with(|pack| pack.wolves[0].hp = 7);
    let mut battle = set_out(&winter);
    assert_eq!(battle[FigureId(0)].body.map(|it| (it.hp, it.full_hp)), Some((Hp(7), Hp(30))));
    battle.play(model::Order::Concede, &mut Seeded::new(1), &mut Discard).unwrap();
    assert_eq!(winter.conclude(&battle, &[]).hp(), [7, 30, 30]);
}

#[test]
fn a_kill_brings_wounds_home_ends_the_day_and_draws_scavengers() {
    let winter = chasing(Beast::Deer, Grade::Healthy);
    let battle = fought(&winter, true);
    // 220 pounds is 44 meals, of which the ravens take 4.
    let ravens = winter.conclude(&battle, &[6]);
    assert_eq!(
        (ravens.hp(), ravens.pack.larder.total(), ravens.pack.hours),
        (vec![-4, 21, 30], 40, 0)
    );
    assert!(ravens.told().starts_with("Cinder pulls down the healthy red deer: 44 meals."));

    let hyenas = winter.conclude(&battle, &[1]);
    assert_eq!(hyenas.pack.phase, Phase::Challenged { rival: Rival::Hyenas, meals: 44 });
    assert_eq!(hyenas.play(Order::GiveWay, &[]).pack.larder.total(), 11);
    let sly = hyenas.with(|pack| pack.wolves[2].nature = Trait::Sly);
    assert_eq!(sly.play(Order::GiveWay, &[]).pack.larder.total(), 22);
}

#[test]
fn a_stand_is_for_all_or_nothing_and_a_wolf_left_on_a_lost_field_is_trampled() {
    let step = Phase::Challenged { rival: Rival::Bear, meals: 44 };
    let winter = Winter::begun().with(|pack| pack.phase = step).play(Order::Stand, &[]);
    assert_eq!(winter.conclude(&fought(&winter, true), &[]).pack.larder.total(), 44);
    let lost = winter.conclude(&fought(&winter, false), &[1, 2, 3, 4]);
    assert_eq!((lost.hp(), lost.pack.larder.total()), (vec![-14, 21, 30], 0));
}

#[test]
fn breaking_off_costs_three_hours_and_no_more() {
    let winter = chasing(Beast::Bison, Grade::Strong);
    let mut battle = set_out(&winter);
    battle.play(model::Order::Concede, &mut Seeded::new(1), &mut Discard).unwrap();
    let after = winter.conclude(&battle, &[]);
    assert_eq!((after.hp(), after.pack.hours, after.pack.phase), (vec![30; 3], 5, Phase::Ranging));
}

#[test]
fn an_ambush_takes_two_hours_and_hides_as_many_as_there_is_cover_for_but_one() {
    let herd = Winter::at_a_herd(16);
    assert_eq!(herd.refuses(Order::Ambush), super::Refusal::NoAmbushers);
    let willing = (0..3).fold(herd, |it, wolf| it.play(Order::Post(wolf, Role::Ambusher), &[]));
    let at = |place| willing.clone().with(|pack| pack.country.grounds[0].place = place);
    assert_eq!(at(Moor).refuses(Order::Ambush), super::Refusal::NoCover);
    assert_eq!([Burn, Reeds].map(|it| at(it).pack.ambushers()), [vec![0], vec![0, 1]]);
    // All three throw for the rank, as printed.
    let laid = at(Reeds).play(Order::Ambush, &[2, 2, 13]).pack;
    assert!(laid.hours == 5 && matches!(laid.phase, Phase::TakeDown { ambush: true, .. }));
}

#[test]
fn drivers_deploy_behind_the_quarry_and_ambushers_spring_ahead_of_it_on_the_second_turn() {
    let winter = Winter::begun().with(|pack| {
        (pack.phase, pack.wind, pack.wolves[1].role) = (ambush(), Wind::Behind, Role::Ambusher);
    });
    let mut battle = set_out(&winter);
    let (driver, ambusher) = (FigureId(0), FigureId(1));
    assert_eq!(battle.phase(), model::Phase::Deployment(PLAYER));
    assert!(battle.scenario().has_fieldcraft() && battle[ambusher].status == Status::Waiting);
    let start = battle[QUARRY].at.x;
    while battle.turn().0 < 2 {
        battle.play(model::Order::End, &mut Seeded::new(1), &mut Discard).unwrap();
    }
    assert!(battle[driver].at.x < start && start < battle[ambusher].at.x);
    // Birch is mighty, and so bites for 2d6 anywhere.
    assert_eq!(battle.kind(ambusher).attacks[0].damage.to_string(), "3d6");
}

#[test]
fn the_sergeant_does_not_give_up_over_wounds_that_the_pack_came_with() {
    let hurt = |pack: &mut Pack| pack.wolves.iter_mut().for_each(|wolf| wolf.hp = 15);
    let Fight { scenario, seed } =
        chasing(Beast::Deer, Grade::Easy).with(hurt).pack.fight().unwrap();
    assert!(scenario.side(PLAYER).withdraws);
    let battle = monster_hunt::lab::Trial::new(scenario).play(seed, &mut Discard);
    assert_eq!(battle[QUARRY].status, Status::Dead);
}

#[test]
fn the_finder_can_be_kept_out_of_the_fight_but_cannot_then_look_the_herd_over() {
    let refusal = Winter::on_a_trail().refuses(Order::Rest(1));
    assert_eq!(refusal, super::Refusal::Leading("Birch".into()));
    let herd = Winter::at_a_herd(2).play(Order::Rest(1), &[]);
    assert_eq!(herd.pack.validate(), Ok(()));
    assert_eq!(herd.refuses(Order::Select), super::Refusal::FinderRests("Birch".into()));
    let battle = set_out(&herd.play(Order::GoIn, &[13, 2]));
    assert_eq!(battle.figures().filter(|(_, it)| it.side == PLAYER).count(), 2);
}
