use monster_hunt::content::{self, Diagnostics, Source};
use monster_hunt::engine::dice::Seeded;
use monster_hunt::engine::grid::Cell;
use monster_hunt::engine::model::{Event, FigureId, Order, Record, SideId};
use monster_hunt::session::{Command, Group, Seat, Setup, Trick, Waiting, Weapons};
use monster_hunt::store::{self, Label};

pub use crate::truth::truth;

pub const ARMY: SideId = SideId(0);
pub const MONSTERS: SideId = SideId(1);

/// Open ground of 40 by 20, with these rectangles of other terrain: `(symbol, from, to)`.
pub type Patch = (char, (usize, usize), (usize, usize));

/// A small battle whose creatures sleep, so that only the test moves anything.
pub fn setup(patches: &[Patch], squads: &str, creatures: &str) -> Setup {
    setup_with(
        patches,
        &format!("squads: [{squads}]"),
        &format!("wakes: 20, creatures: [{creatures}]"),
    )
}

pub fn setup_with(patches: &[Patch], army: &str, monsters: &str) -> Setup {
    let ground = |x, y| {
        let holds =
            |(_, from, to): &&Patch| (from.0..=to.0).contains(&x) && (from.1..=to.1).contains(&y);
        patches.iter().rfind(holds).map_or('.', |patch| patch.0)
    };
    let map: Vec<String> = (0..20).map(|y| (0..40).map(|x| ground(x, y)).collect()).collect();
    let text = format!(
        r#"Scenario(name: "Test", map: {map:?}, sides: [(name: "Army", {army}),
            (name: "Monsters", {monsters})])"#
    );
    Setup::new("test", content::parse("test.ron", &text, 1).unwrap(), 1)
}

/// At the first person's first decision, with the news read. A morale check takes a seeded die.
pub fn begin(setup: Setup) -> Seat {
    let mut game = Seat::new(setup);
    game.play_on();
    game.lift_curtain();
    game.news();
    game
}

pub fn built_in(id: &str, seed: u64) -> Setup {
    Setup::new(id, content::load(id, seed).unwrap(), seed)
}

/// The sergeant has played every seat until this turn.
pub fn played_to(setup: Setup, turn: u16) -> Seat {
    let mut game = Seat::new(setup);
    while game.view().turn().0 < turn && advance(&mut game, |_| Command::AutoPhase) {
        game.news();
    }
    game
}

pub fn id(game: &Seat, name: &str) -> FigureId {
    let scenario = game.scenario();
    let listed =
        FigureId::first(scenario.figures.len()).find(|&id| scenario.muster(id).name == name);
    listed.or_else(|| game.view().figure_named(name)).unwrap()
}

pub fn at(game: &Seat, name: &str) -> (i16, i16) {
    truth(game).0[id(game, name)].at.into()
}

pub fn group(game: &Seat, name: &str) -> Group {
    Group::named(game.view(), name).unwrap()
}

pub fn move_to(game: &Seat, name: &str, x: i16, y: i16) -> Command {
    Command::Move { who: group(game, name), to: Cell::new(x, y) }
}

pub fn volley(game: &Seat, name: &str, target: &str, weapons: Weapons) -> Command {
    Command::Volley { who: group(game, name), target: id(game, target), weapons }
}

pub fn records(game: &Seat) -> Vec<Record> {
    truth(game).1
}

pub fn attackers(game: &Seat, events: &[Event]) -> Vec<String> {
    let attacker = |event: &Event| match *event {
        Event::Attacked { who, .. } | Event::ShellFired { who, .. } => {
            Some(game.view().name(who).into_owned())
        }
        _ => None,
    };
    events.iter().filter_map(attacker).collect()
}

pub fn text_of(game: &Seat) -> String {
    store::encode(game.into(), Label::Named("test"), store::MOST_BYTES).unwrap().text
}

pub fn from_bytes(bytes: &[u8]) -> Result<Seat, Diagnostics> {
    let save = store::decode(&Source::decode("test.ron", bytes, store::MOST_BYTES)?)?;
    Ok(save.played.into_battle().unwrap())
}

pub fn reloaded(game: &Seat) -> Seat {
    from_bytes(text_of(game).as_bytes()).unwrap()
}

/// Does whatever the game waits for. False once it is over.
pub fn advance(game: &mut Seat, choose: impl FnOnce(&Seat) -> Command) -> bool {
    match game.waiting() {
        Waiting::Person(_) => {
            let before = game.clone();
            if game.submit(choose(game)).is_err() {
                assert!(
                    (truth(&before), before.revision()) == (truth(game), game.revision()),
                    "a refusal is free"
                );
            }
        }
        Waiting::Computer(_) => assert!(game.play_phase()),
        Waiting::Curtain(_) => game.lift_curtain(),
        Waiting::Throw(_) => game.throw_for_me().unwrap(),
        Waiting::Other(_) | Waiting::Over(_) => return false,
    }
    true
}

/// Any command at all, for a group of the viewer's. Many are refused.
pub fn random_command(game: &Seat, dice: &mut Seeded) -> Command {
    let view = game.view();
    let own: Vec<_> = view.own().map(|(id, _)| id).collect();
    let enemies: Vec<_> = view.enemies().map(|(id, _)| id).collect();
    let Some(&figure) = dice.pick(&own) else { return Order::End.into() };
    let who = if dice.below(4) == 0 { figure.into() } else { Group::of(view, figure) };
    let target = dice.pick(&enemies).copied().unwrap_or(FigureId(9_999));
    let to = view[figure].at.offset(dice.below(31) as i16 - 15, dice.below(31) as i16 - 15);
    let weapons = [Weapons::Usual, Weapons::WithOneShots, Weapons::All][dice.below(3)];
    let near = view[figure].at.offset(dice.below(7) as i16 - 3, dice.below(7) as i16 - 3);
    if let Some(trick) = dice.pick(&Trick::all_of(view, who)).filter(|_| dice.below(3) == 0) {
        return trick.command(who, near, weapons);
    }
    match dice.below(16) {
        0..4 => Command::Move { who, to },
        4..7 => Command::Volley { who, target, weapons },
        7 => Command::Close { who, target, weapons },
        8 => Command::Shell { who, at: to },
        9 => Command::Ram { who, target },
        10 => Command::Board { who, vehicle: None },
        11 => Command::Leave { who },
        12 => Command::AutoGroup(who),
        13 => Command::AutoPhase,
        _ => Order::End.into(),
    }
}
