//! A small battle, set out in a line or two and played with exactly the dice given.

use std::collections::VecDeque;
use std::sync::Arc;

use monster_hunt::content;
use monster_hunt::engine::dice::{Dice, Face, Roll, Throw};
use monster_hunt::engine::grid::{Cell, Direction, Terrain};
use monster_hunt::engine::model::{
    Aim, AttackId, Battle, Event, Figure, FigureId, Order, Phase, Record, Refusal, Response,
    SideId, SquadId, Status, Test,
};
use monster_hunt::engine::view::{View, Viewer};

pub const ARMY: SideId = SideId(0);
pub const MONSTERS: SideId = SideId(1);
pub const ABLE: SquadId = SquadId(0);
pub const BAKER: SquadId = SquadId(1);
pub const CHARLIE: SquadId = SquadId(2);

/// A 60x40 table with no fog, unless told otherwise.
#[derive(Clone)]
pub struct Setup {
    map: Vec<Vec<char>>,
    fog: bool,
    fields: String,
    sides: Vec<(String, String)>,
}

/// Figures are written `kind:name@x,y field:value`, with `;` between them and `|` between squads.
/// A squad in which a figure has no place starts mounted.
pub fn setup(army: &str, monsters: &str) -> Setup {
    let empty = Setup {
        map: vec![vec!['.'; 60]; 40],
        fog: false,
        fields: String::new(),
        sides: Vec::new(),
    };
    let setup = if army.is_empty() {
        empty
    } else {
        empty.army("Army", army, &["Able", "Baker", "Charlie"])
    };
    if monsters.is_empty() { setup } else { setup.creatures("Monsters", monsters) }
}

fn entries(list: &str) -> String {
    let entry = |text: &str| {
        let (kind, rest) = text.trim().split_once(':').unwrap();
        let mut words = rest.split_whitespace();
        let first = words.next().unwrap();
        let place = first
            .split_once('@')
            .map_or(format!("name: {first:?}"), |(name, at)| format!("name: {name:?}, at: ({at})"));
        format!("(kind: {kind:?}, {place}, {}),", words.collect::<Vec<_>>().join(", "))
    };
    list.split(';').map(entry).collect()
}

impl Setup {
    pub fn army(mut self, side: &str, squads: &str, names: &[&str]) -> Self {
        let squad = |(units, name): (&str, &&str)| {
            let at = units.split('@').nth(1).unwrap().split([';', ' ']).next().unwrap();
            let mounted = units.split(';').any(|unit| !unit.contains('@'));
            format!(
                "(name: {name:?}, at: ({at}), mounted: {mounted}, units: [{}]),",
                entries(units)
            )
        };
        self.sides.push((
            side.into(),
            format!("squads: [{}],", squads.split('|').zip(names).map(squad).collect::<String>()),
        ));
        self
    }

    pub fn creatures(mut self, side: &str, creatures: &str) -> Self {
        self.sides.push((side.into(), format!("creatures: [{}],", entries(creatures))));
        self
    }

    /// Gives a side `structures` or `civilians`.
    pub fn list(self, side: SideId, field: &str, figures: &str) -> Self {
        self.side(side, &format!("{field}: [{}]", entries(figures)))
    }

    /// Paints a rectangle, corners included.
    pub fn ground(mut self, terrain: Terrain, from: (usize, usize), to: (usize, usize)) -> Self {
        self.map[from.1..=to.1]
            .iter_mut()
            .for_each(|row| row[from.0..=to.0].fill(terrain.symbol()));
        self
    }

    pub fn fog(self) -> Self {
        Self { fog: true, ..self }
    }

    /// Turns fieldcraft on, and gives each squad one of each kind of gear.
    pub fn fieldcraft(self) -> Self {
        let gear =
            r#"gear: [(kind: "bait"), (kind: "flare"), (kind: "trap"), (kind: "dynamite")],"#;
        self.with("fieldcraft: true").replace("mounted:", &format!("{gear} mounted:"))
    }

    /// Adds a field to the scenario.
    pub fn with(self, field: &str) -> Self {
        Self { fields: format!("{}{field},", self.fields), ..self }
    }

    /// Adds a field to a side.
    pub fn side(mut self, side: SideId, field: &str) -> Self {
        self.sides[side.index()].1 += &format!("{field},");
        self
    }

    /// Rewrites the text of the sides, for what the short form cannot say.
    pub fn replace(mut self, from: &str, to: &str) -> Self {
        self.sides.iter_mut().for_each(|(_, text)| *text = text.replace(from, to));
        self
    }

    /// At the first phase of turn 1.
    pub fn start(&self) -> Table {
        let rows: Vec<String> = self.map.iter().map(String::from_iter).collect();
        let sides: String =
            self.sides.iter().map(|(name, text)| format!("(name: {name:?}, {text}),\n")).collect();
        let text = format!(
            "Scenario(name: \"Test\", fog: {}, {}\nmap: {rows:?},\nsides: [\n{sides}])",
            self.fog, self.fields
        );
        let scenario =
            content::parse("test.ron", &text, 0).unwrap_or_else(|faults| panic!("{faults}"));
        Table { battle: Battle::new(Arc::new(scenario), 0), log: Vec::new() }
    }

    /// At the army's phase of turn 1. The creatures have done nothing, and every squad has held.
    pub fn army_to_play(&self) -> Table {
        let mut table = self.start();
        if matches!(table.battle.phase(), Phase::Creatures(_)) {
            table.pass();
        }
        table
    }
}

/// Faces, and then the one face for ever, or else a failed test.
struct Loaded(VecDeque<u8>, Option<u8>);

impl Dice for Loaded {
    fn throw(&mut self, throw: Throw) -> Roll {
        Roll::of(throw.pool, || {
            let face = self
                .0
                .pop_front()
                .or(self.1)
                .unwrap_or_else(|| panic!("no dice left {}", throw.purpose));
            assert!((1..=throw.pool.sides()).contains(&face), "no face {face} {}", throw.purpose);
            Face(face)
        })
    }
}

#[derive(Clone)]
pub struct Table {
    pub battle: Battle,
    /// What the last order did.
    pub log: Vec<Record>,
}

impl Table {
    pub fn id(&self, name: &str) -> FigureId {
        self.umpire().figure_named(name).unwrap_or_else(|| panic!("nobody is called {name}"))
    }

    pub fn umpire(&self) -> View<'_> {
        self.battle.view(Viewer::Umpire)
    }

    pub fn order(&self, text: &str) -> Order {
        let words: Vec<_> = text.split(' ').collect();
        let cell = |text: &str| {
            text.split_once(',')
                .map(|(x, y)| Cell::new(x.parse().unwrap(), y.parse().unwrap()))
                .unwrap()
        };
        let direction = |way| Direction::ALL.into_iter().find(|d| format!("{d:?}") == way).unwrap();
        match words[..] {
            ["move", who, to] => Order::Move { who: self.id(who), to: cell(to) },
            ["attack", who, target, ref with @ ..] => {
                let (who, name) = (self.id(who), with.join(" "));
                let with =
                    self.battle.kind(who).attacks.iter().position(|attack| attack.name == name);
                assert_eq!(with.is_some(), !name.is_empty());
                Order::Attack {
                    who,
                    target: self.id(target),
                    with: with.map(|place| AttackId(place as u8)),
                }
            }
            ["shell", who, at] => Order::Shell { who: self.id(who), at: cell(at) },
            ["ram", who, target] => Order::Ram { who: self.id(who), target: self.id(target) },
            ["board", who, vehicle] => {
                Order::Board { who: self.id(who), vehicle: self.id(vehicle) }
            }
            ["leave", who] => Order::Leave { who: self.id(who) },
            ["face", who, way] => Order::Face { who: self.id(who), direction: direction(way) },
            ["withdraw", who] => Order::Withdraw { who: self.id(who) },
            ["place", who, at] => Order::Place { who: self.id(who), at: cell(at) },
            ["watch", who, way] => Order::Watch { who: self.id(who), direction: direction(way) },
            ["shout", who] => Order::Shout { who: self.id(who) },
            ["use", who, gear, at] => {
                let gear = self.battle.scenario().gear_named(gear).unwrap();
                Order::Use { who: self.id(who), gear, at: cell(at) }
            }
            ["roar", who] => Order::Roar { who: self.id(who) },
            ["feed", who] => Order::Feed { who: self.id(who) },
            ["instinct"] => Order::Instinct,
            ["end"] => Order::End,
            ["concede"] => Order::Concede,
            _ => panic!("no such order: {text}"),
        }
    }

    fn play_with(&mut self, text: &str, mut dice: Loaded) -> &mut Self {
        self.log.clear();
        assert_eq!(self.battle.play(self.order(text), &mut dice, &mut self.log), Ok(()), "{text}");
        assert!(dice.0.is_empty(), "{:?} left over after {text}", dice.0);
        self
    }

    /// The order must throw exactly these dice.
    pub fn play(&mut self, text: &str, faces: &[u8]) -> &mut Self {
        self.play_with(text, Loaded(faces.iter().copied().collect(), None))
    }

    /// These dice, and then `rest` for as many as it takes.
    pub fn play_then(&mut self, text: &str, faces: &[u8], rest: u8) -> &mut Self {
        self.play_with(text, Loaded(faces.iter().copied().collect(), Some(rest)))
    }

    /// Ends the phase. Every squad that checks, holds.
    pub fn pass(&mut self) -> &mut Self {
        self.play_then("end", &[], 6)
    }

    /// Passes to the same phase of the next turn.
    pub fn next_turn(&mut self) -> &mut Self {
        let phase = self.battle.phase();
        while self.pass().battle.phase() != phase {}
        self
    }

    /// The order must be refused, throw nothing and change nothing.
    pub fn refused(&self, text: &str) -> Refusal {
        let (mut battle, mut log) = (self.battle.clone(), Vec::new());
        let refusal = battle
            .play(self.order(text), &mut Loaded(VecDeque::new(), None), &mut log)
            .expect_err(text);
        assert!(battle == self.battle && log.is_empty());
        refusal
    }

    pub fn allows(&self, text: &str) -> bool {
        self.umpire().check(self.order(text)).is_ok()
    }

    pub fn aim(&self, who: &str, target: &str) -> Aim {
        self.umpire().aim(self.id(who), self.id(target), None).unwrap()
    }

    pub fn needs(&self, who: &str, target: &str) -> u8 {
        self.aim(who, target).needs()
    }

    pub fn figure(&self, name: &str) -> &Figure {
        &self.battle[self.id(name)]
    }

    pub fn at(&self, name: &str) -> (i16, i16) {
        self.figure(name).at.into()
    }

    pub fn hp(&self, name: &str) -> u16 {
        self.figure(name).hp().unwrap().0
    }

    pub fn kind(&self, name: &str) -> &str {
        &self.battle.kind(self.id(name)).name
    }

    pub fn status(&self, name: &str) -> Status {
        self.figure(name).status
    }

    pub fn is_dead(&self, name: &str) -> bool {
        self.status(name) == Status::Dead
    }

    pub fn distance(&self, one: &str, other: &str) -> u16 {
        self.battle.distance(self.id(one), self.id(other)).0
    }

    pub fn army_sees(&self, name: &str) -> bool {
        self.battle.view(ARMY).figure(self.id(name)).is_some()
    }

    /// What the umpire saw of the last order.
    pub fn events(&self) -> impl Iterator<Item = Event> {
        self.log
            .iter()
            .filter(|record| record.0.meets(Viewer::Umpire.into()))
            .map(|record| record.1)
    }

    pub fn reactions(&self) -> Vec<(Test, Response)> {
        let reaction = |event| {
            if let Event::Reacted { test, response, .. } = event {
                Some((test, response))
            } else {
                None
            }
        };
        self.events().filter_map(reaction).collect()
    }

    /// The hit numbers that the last order threw against.
    pub fn numbers_needed(&self) -> Vec<u8> {
        self.events()
            .filter_map(|event| {
                if let Event::Attacked { aim, .. } = event { Some(aim.needs()) } else { None }
            })
            .collect()
    }

    pub fn winner(&self) -> Option<SideId> {
        self.battle.outcome().expect("the battle is not over").winner
    }
}
