//! The thoughtless ways to play.

use monster_hunt::ai::{Commander, Habit, Level};
use monster_hunt::engine::grid::Direction;
use monster_hunt::engine::model::{Battle, Discard, Event, FigureId, Record, SideId};

use crate::{ARMY, Highest, MONSTERS, battle_on, open_ground, sides};

const MAN: &str = r#"squads: [(name: "Able", units: [(kind: "infantry", at: (20, 0))])]"#;

/// On a road one cell wide: where the side's figure ends its phase, and whether it attacked.
fn phase_of(side: SideId, habit: Habit, army: &str, ant_at: i16) -> (i16, bool) {
    let ant = format!(r#"creatures: [(kind: "giant ant", at: ({ant_at}, 0), hp: 50)]"#);
    let mut battle = Battle::new(battle_on(&open_ground(60, 1), &sides(army, &ant)), 1);
    let mut log: Vec<Record> = Vec::new();
    if side == ARMY {
        Commander::new(Level::Habit(Habit::Idle), 1).play_phase(
            &mut battle,
            &mut Highest,
            &mut Discard,
        );
    }
    Commander::new(Level::Habit(habit), 1).play_phase(&mut battle, &mut Highest, &mut log);
    let attacked = log.iter().any(|record| matches!(record.1, Event::Attacked { .. }));
    (battle[FigureId(side.0.into())].at.x, attacked)
}

#[test]
fn each_habit_moves_and_shoots_as_its_name_says() {
    // Infantry moves 6", and the ant is 10" to the east. Nobody can watch without fieldcraft.
    for (habit, expected) in [
        (Habit::Stand, (20, true)),
        (Habit::Rush, (26, true)),
        (Habit::Kite, (14, true)),
        (Habit::Watch, (20, true)),
        (Habit::Run, (14, false)),
        (Habit::Idle, (20, false)),
    ] {
        assert_eq!(phase_of(ARMY, habit, MAN, 30), expected, "{habit:?}");
    }
}

#[test]
fn a_rush_makes_for_its_zone_and_shoots_on_the_way() {
    let army = format!(r#"objectives: [Reach(zone: "west edge")], {MAN}"#);
    assert_eq!(phase_of(ARMY, Habit::Rush, &army, 26), (14, true));
}

#[test]
fn creatures_have_habits_too() {
    assert_eq!(phase_of(MONSTERS, Habit::Rush, MAN, 24), (21, true));
    assert_eq!(phase_of(MONSTERS, Habit::Stand, MAN, 24), (24, false));
    assert_eq!(phase_of(MONSTERS, Habit::Run, MAN, 57), (59, false));
}

#[test]
fn a_watch_is_towards_the_nearest_enemy() {
    let ants = r#"creatures: [(kind: "giant ant", at: (31, 0)), (kind: "giant ant", at: (10, 0))]"#;
    let fields = format!("fieldcraft: true, {}", sides(MAN, ants));
    let mut battle = Battle::new(battle_on(&open_ground(60, 1), &fields), 1);
    let mut log: Vec<Record> = Vec::new();
    for habit in [Habit::Idle, Habit::Watch] {
        Commander::new(Level::Habit(habit), 1).play_phase(&mut battle, &mut Highest, &mut log);
    }
    let watch = Event::OnWatch { who: FigureId(0), direction: Direction::West };
    assert!(log.iter().any(|record| record.1 == watch));
    assert!(!log.iter().any(|record| matches!(record.1, Event::Attacked { .. })));
}
