//! Who stands over a kill, and when the scavengers have had enough.

use monster_hunt::campaign::pack::Rival;
use monster_hunt::campaign::{Fight, PLAYER};
use monster_hunt::engine::model::{Discard, FigureId, Rep, Status};
use monster_hunt::lab::Trial;

use super::fights::{fought, set_out};
use super::*;

fn challenged(rival: Rival) -> Winter {
    Winter::begun().with(|pack| pack.phase = Phase::Challenged { rival, meals: 44 })
}

fn fight_out(winter: Winter) -> Battle {
    let Fight { scenario, seed } = winter.play(Order::Stand, &[]).pack.fight().unwrap();
    let battle = Trial::new(scenario).play(seed, &mut Discard);
    assert_eq!(battle.outcome().unwrap().winner, Some(PLAYER));
    battle
}

#[test]
fn hyenas_go_at_the_first_death_and_a_wolverine_at_half_its_hit_points() {
    let hyenas = fight_out(challenged(Rival::Hyenas));
    assert_eq!(hyenas.figures().skip(3).filter(|(_, it)| it.status == Status::Dead).count(), 1);
    // It has 30, and no bite does more than 12.
    let left = fight_out(challenged(Rival::Wolverine))[FigureId(3)].hp().unwrap().0;
    assert!((4..=15).contains(&left));
}

#[test]
fn bait_costs_a_quarter_and_takes_two_off_their_rep() {
    let [plain, baited] =
        [Order::Stand, Order::Bait].map(|it| challenged(Rival::Lion).play(it, &[]));
    assert_eq!([&plain, &baited].map(|it| set_out(it)[FigureId(3)].rep), [Rep(5), Rep(3)]);
    assert_eq!(baited.conclude(&fought(&baited, true), &[]).pack.larder.total(), 33);
}

#[test]
fn any_wolf_but_the_last_can_be_kept_out_of_a_stand() {
    let alone = challenged(Rival::Bear).play(Order::Rest(0), &[]).play(Order::Rest(2), &[]);
    assert_eq!(alone.refuses(Order::Rest(1)), Refusal::LastAtTheKill);
    assert_eq!(set_out(&alone.play(Order::Stand, &[])).figures().count(), 2);
}

#[test]
fn a_wolf_that_is_called_out_to_a_stand_has_not_rested_all_day() {
    let rested = challenged(Rival::Bear).play(Order::Rest(0), &[]).play(Order::Rest(1), &[]);
    let standing = rested.play(Order::Run(0), &[]).play(Order::Stand, &[]);
    let ran = Vec::from_iter(standing.pack.wolves.iter().map(|wolf| wolf.ran_today));
    assert_eq!(ran, [true, false, true]);
}
