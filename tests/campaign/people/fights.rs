//! Setting a fight out, and reckoning it up.

use monster_hunt::ai::Level;
use monster_hunt::campaign::PLAYER;
use monster_hunt::campaign::people::{Part, Time, Yield};
use monster_hunt::engine::grid::Inches;
use monster_hunt::engine::model::{
    self, Battle, Discard, Ending, Figure, Hp, Outcome, Status, Turn,
};
use monster_hunt::lab::Trial;

use super::*;

pub fn set_out(people: &People) -> Battle {
    let fight = people.fight().unwrap();
    Battle::new(fight.scenario, fight.seed)
}

/// Ends the fight on this round, after changing its figures: the eight hunters, then the beasts.
pub fn end(
    people: &mut People,
    round: u16,
    ending: Ending,
    change: impl Fn(&mut [Figure]),
    faces: &[u8],
) {
    let battle = set_out(people);
    let mut state = battle.snapshot().clone();
    (state.turn, state.outcome) = (Turn(round), Some(Outcome { winner: None, ending }));
    change(&mut state.figures);
    for figure in state.figures.iter_mut().filter(|it| it.status != Status::Waiting) {
        figure.seen_by = figure.side.into();
    }
    let battle = Battle::restore(battle.scenario().clone(), state).unwrap();
    with_dice(faces, |umpire| people.after_battle(&battle, umpire));
}

/// Lets a phase go by: the beasts follow their instinct, and the hunters stand.
fn pass(battle: &mut Battle, dice: &mut Seeded) {
    let phase = battle.phase();
    _ = battle.play(model::Order::Instinct, dice, &mut Discard);
    if battle.phase() == phase {
        battle.play(model::Order::End, dice, &mut Discard).unwrap();
    }
}

pub fn fell(figure: &mut Figure) {
    figure.status = Status::Dead;
    figure.body.iter_mut().for_each(|body| body.hp = Hp(0));
}

#[test]
fn every_beast_can_be_met_on_every_land_at_the_distance_thrown() {
    let lands =
        monster_hunt::campaign::people::tables::HUNT.lands.iter().map(|row| row.land).cycle();
    for ((beast, land), cells) in Beast::all().zip(lands).zip((2..=24).cycle()) {
        let mut people = facing(Herd { beast, count: 1 }, 8, cells);
        people.region.lands.fill(land);
        let battle = set_out(&people);
        let beast = battle.ids().next_back().unwrap();
        let zone = battle.scenario().side(PLAYER).deployment.unwrap();
        let hunters = || battle.active().filter(|(_, figure)| figure.side == PLAYER);
        assert!(hunters().all(|(_, figure)| zone.contains(figure.at)));
        let nearest = hunters().map(|(hunter, _)| battle.distance(hunter, beast)).min();
        assert_eq!(
            (nearest, zone.distance(battle[beast].base())),
            (Some(Inches(cells)), Inches(cells))
        );
    }
}

#[test]
fn latecomers_are_there_on_round_4() {
    let battle = set_out(&facing(herd("deer", 5), 3, 10));
    let hunters = battle.scenario().figures.iter().filter(|muster| muster.side == PLAYER);
    assert!(hunters.map(|muster| muster.arrives.0).eq([1, 1, 1, 4, 4, 4, 4, 4]));
}

#[test]
fn the_hunters_deploy_and_move_first_and_then_have_their_free_rounds() {
    for free_rounds in 0..=2 {
        let mut people = facing(herd("deer", 5), 8, 2);
        let Phase::Fight(encounter) = &mut people.phase else { unreachable!() };
        encounter.free_rounds = free_rounds;
        let mut battle = set_out(&people);
        assert_eq!(battle.phase(), model::Phase::Deployment(PLAYER));
        let places = |battle: &Battle| -> Vec<_> {
            (8..13).map(|it| battle.snapshot().figures[it].at).collect()
        };
        let (start, dice, mut moves) = (places(&battle), &mut Seeded::new(1), 0);
        while places(&battle) == start {
            moves += u8::from(battle.phase() == model::Phase::Squads(PLAYER));
            pass(&mut battle, dice);
        }
        assert_eq!(moves, 1 + free_rounds);
    }
}

#[test]
fn a_torch_beyond_the_herd_drives_it_towards_the_hunters() {
    let mut people = facing(herd("deer", 1), 4, 6);
    people.made = [3, 0, 0];
    people.region.lands.fill(Land::Wasteland);
    let (mut battle, dice) = (set_out(&people), &mut Seeded::new(1));
    while battle.phase() != model::Phase::Squads(PLAYER) {
        pass(&mut battle, dice);
    }
    let (deer, gear) = (battle.ids().next_back().unwrap(), battle.snapshot().land.kit[0].1);
    let grazed = battle[deer].at;
    let throw = |who| model::Order::Use { who, gear, at: grazed.offset(2, 0) };
    assert!(battle.ids().any(|who| battle.play(throw(who), dice, &mut Discard).is_ok()));
    while battle[deer].at == grazed {
        pass(&mut battle, dice);
    }
    assert!(battle[deer].at.x < grazed.x, "{grazed} to {}", battle[deer].at);

    battle.play(model::Order::Concede, dice, &mut Discard).unwrap();
    people.after_battle(&battle, &mut Umpire::new(dice));
    // Only a drive uses torches up.
    assert_eq!(people.made, [3, 0, 0]);
}

#[test]
fn a_grounds_pit_is_placed_before_a_stalk() {
    let mut people = facing(herd("deer", 1), 4, 6);
    people.region.grounds.iter_mut().for_each(|ground| ground.has_pit = true);
    let mut battle = set_out(&people);
    let (who, gear) = (model::FigureId(0), battle.snapshot().land.kit[0].1);
    let dig = model::Order::Use { who, gear, at: battle[who].at.offset(-1, 0) };
    assert_eq!(battle.play(dig, &mut Seeded::new(1), &mut Discard), Ok(()));
}

#[test]
fn the_reaction_of_prey_follows_its_table() {
    use model::Response::{Charge, Flee, Scatter};
    let printed = [Flee, Flee, Flee, Flee, Flee, Scatter, Scatter, Charge, Charge, Charge, Charge];
    let mut start = set_out(&facing(herd("aurochs", 1), 8, 2));
    while start.turn() == Turn(1) {
        pass(&mut start, &mut Seeded::new(1));
    }
    assert_eq!(start.scenario().prey.unwrap().fights_for.to_string(), "1d3");
    for (total, response) in (2..=12).zip(printed) {
        let mut dice = Scripted::new([total / 2, total - total / 2].map(Face), Seeded::new(1));
        let mut events: Vec<model::Record> = Vec::new();
        start.clone().play(model::Order::Instinct, &mut dice, &mut events).unwrap();
        let taken = events.iter().find_map(|record| match record.1 {
            model::Event::Reacted { response, .. } => Some(response),
            _ => None,
        });
        assert_eq!(taken, Some(response), "{total}");
    }
}

#[test]
fn mutations_and_wounds_are_felt_in_the_fight() {
    let mut people = facing(herd("deer", 1), 4, 10);
    for (place, name) in
        [(0, "ape arms"), (2, "great fists"), (4, "bony plates"), (5, "two hearts")]
    {
        people.hunters[place].mutation = mutation(name);
    }
    people.hunters[5].wounds = 3;
    let battle = set_out(&people);
    let [leader, legs, fists, _, plates, hearts] = [0, 1, 2, 3, 4, 5].map(model::FigureId);
    assert_eq!(battle.kind(leader).attacks[0].delivery.longest_range(), Inches(9 + 3));
    assert_eq!(battle.kind(legs).pace, Inches(6 + 3));
    assert_eq!(battle.kind(fists).attacks[0].damage.to_string(), "3d6");
    assert_eq!((battle[plates].dv, battle[hearts].hp()), (2, Some(Hp(7 + 8 - 3))));
}

#[test]
fn the_sergeant_catches_prey_from_the_farthest_distance() {
    let mut people = facing(herd("horse", 4), 6, 24);
    people.region.lands.fill(Land::LowlandPasture);
    let trial = Trial::new(people.fight().unwrap().scenario).with(PLAYER, Level::Sergeant);
    let kills = |seed| trial.play(seed, &mut Discard)[PLAYER].trophies > 0;
    assert!((0..10).filter(|&seed| kills(seed)).count() >= 4);
}

#[test]
fn a_kill_gives_meals_and_experience_shared_among_the_party() {
    // Two deer of 200 lb and 2 HD, at 30 experience a hit die, among eight.
    let mut people = facing(herd("deer", 5), 8, 10);
    end(&mut people, 2, Ending::Trophies, |figures| figures[8..10].iter_mut().for_each(fell), &[]);
    assert_eq!((people.load.total(), people.won, people.time), (40 + 80, 80, Time(1)));
    assert!(people.party().all(|hunter| hunter.experience == 15));
}

#[test]
fn a_mutants_meals_are_thrown_for() {
    let mut people = facing(herd("six-legged elk", 2), 8, 10);
    end(&mut people, 2, Ending::Trophies, |figures| fell(&mut figures[8]), &[1, 2, 3, 4]);
    assert_eq!(people.won, 10 + 2 * 4);
}

#[test]
fn a_hunter_carries_20_meals_and_the_rest_lies_there() {
    let mut people = facing(herd("mammoth", 1), 8, 10);
    end(&mut people, 2, Ending::Trophies, |figures| fell(&mut figures[8]), &[]);
    assert_eq!((people.won, people.load.total()), (1200, 8 * 20));
    assert_eq!(people.meat_at(CAMP).total(), 40 + 1200 - 160);
}

#[test]
fn three_rounds_of_combat_cost_10_percent_for_the_rest_of_the_day() {
    for (rounds, chance) in [(2, 33), (3, 23)] {
        let mut people = facing(herd("deer", 5), 8, 10);
        end(&mut people, rounds, Ending::Trophies, |_| {}, &[]);
        assert_eq!(people.chance_at(CAMP).total(), chance);
        play(&mut people, Order::Rest, &[CALM]);
        assert_eq!(people.chance_at(CAMP).total(), 33);
    }
}

#[test]
fn wounds_and_deaths_reach_the_tribe() {
    let mut people = facing(herd("aurochs", 1), 8, 10);
    let leader = people.hunters[0].name.clone();
    let maul = |figures: &mut [Figure]| {
        figures[..2].iter_mut().for_each(fell);
        figures[2].body.as_mut().unwrap().hp = Hp(4);
    };
    end(&mut people, 5, Ending::Trophies, maul, &[5, 6, 4, 6]);
    assert_eq!(people.fallen, [leader]);
    assert_eq!((people.hunters[0].is_fit(), people.hunters[1].wounds), (false, 3));
    assert!(people.leader().is_some());
}

#[test]
fn a_routed_party_drops_half_its_load_and_leaves_its_fallen_unless_it_withdrew() {
    let endings = [(Ending::Beaten(PLAYER), &[][..], 1), (Ending::Conceded(PLAYER), &[1, 1], 0)];
    for (ending, faces, dead) in endings {
        let mut people = facing(herd("smilodon", 1), 8, 10);
        let Phase::Fight(encounter) = &mut people.phase else { unreachable!() };
        encounter.is_prey = false;
        end(&mut people, 2, ending, |figures| fell(&mut figures[3]), faces);
        assert_eq!((people.fallen.len(), people.load.total()), (dead, 20));
    }
}

#[test]
fn prey_waits_for_latecomers_to_move_if_nobody_is_in_place() {
    let battle = set_out(&facing(herd("deer", 5), 0, 2));
    assert_eq!(battle.scenario().sides[1].wakes, Turn(5));
}

#[test]
fn prey_that_runs_off_half_dead_may_be_tracked_down() {
    let mut people = facing(herd("horse", 3), 8, 10);
    people.hunters[0].knack = 5;
    let wound = |figures: &mut [Figure]| {
        for (horse, left) in figures[8..11].iter_mut().zip([2, 5, 6]) {
            let body = horse.body.as_mut().unwrap();
            (body.hp, body.full_hp, horse.status) = (Hp(left), Hp(10), Status::Gone);
        }
    };
    // The chances are 80 + 5 and 50 + 5, and the third has lost too little.
    end(&mut people, 2, Ending::Trophies, wound, &[85, 56]);
    assert_eq!((people.won, people.record.kills), (150, 1));
}

#[test]
fn a_stalk_is_reckoned_to_bring_less_than_the_herd_and_more_with_more_spears() {
    let (mut people, horses) = (in_camp(), herd("horse", 3));
    let by_eight = people.mean_stalk(horses, 90);
    people.searching = 3;
    assert!((1..by_eight).contains(&people.mean_stalk(horses, 90)) && by_eight < 3 * 150);
}

#[test]
fn no_one_fight_feeds_the_winter_and_no_great_kill_can_be_kept_at_spears_length() {
    let people = People::new(1, Difficulty::Normal);
    let cold = 10 * (Part::DeepCold.row().cold.0 + Part::Thaw.row().cold.0);
    let winter = 30 * people.mouths() + cold;
    for beast in Beast::all() {
        let Yield::Weighed(meals) = beast.meat() else { continue };
        let is_met = |&count: &u8| facing(Herd { beast, count }, 8, 10).validate().is_ok();
        let most = (1..).take_while(is_met).last().unwrap();
        assert!(2 * meals * u32::from(most) < winter, "{beast:?}");
        // Only the huge are maddened, and a spear carries 9".
        let is_a_danger = beast.kind().size == model::Size::Huge && beast.kind().fast_pace.0 >= 9;
        assert!(meals <= 400 || is_a_danger, "{beast:?}");
    }
}

#[test]
fn beaters_have_a_turn_before_the_prey_can_notice_them() {
    let mut are_smelt = false;
    for fights in 0..12 {
        let mut people = facing(herd("deer", 1), 3, 24);
        people.region.lands.fill(Land::Wasteland);
        // Each fight has its own wind.
        people.record.fights = fights;
        let (mut battle, dice) = (set_out(&people), &mut Seeded::new(1));
        let deer = battle.ids().next_back().unwrap();
        let mut stance_on = |turn| {
            let is_due =
                |it: &Battle| it.phase() == model::Phase::Squads(PLAYER) && it.turn() == turn;
            while !is_due(&battle) && battle.outcome().is_none() {
                pass(&mut battle, dice);
            }
            battle[deer].stance
        };
        assert_eq!(stance_on(Turn(4)), model::Stance::Calm, "{fights}");
        are_smelt |= stance_on(Turn(5)) != model::Stance::Calm;
    }
    assert!(are_smelt);
}
