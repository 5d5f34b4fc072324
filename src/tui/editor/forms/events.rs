//! The list of a scenario's events, the fields of one, and the forms that its parts can take.

use serde::de::DeserializeOwned;

use super::{Fields, Outcome, Page, zone_names};
use crate::content::spec::{EventSpec, ThenSpec, WhenSpec};
use crate::content::{ScenarioFile, one_line};
use crate::engine::model::{Scenario, Script, Turn};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::tui::editor) enum Part {
    When,
    Condition,
    Action,
}

/// A part as it is written, and what it means. A word in capitals stands for one of the
/// scenario's own names.
type Form = (&'static str, &'static str);

const WHENS: &[Form] = &[
    ("Turn(2)", "As that turn begins."),
    ("Enters(who: [SQUAD], zone: ZONE)", "When one of them enters it. `count: 3` needs three."),
    ("Dies(who: [BEAST])", "When all of them are dead. `count: 2` needs only two."),
    ("Hurt(who: [BEAST], percent: 50)", "When one is down to that share of its hit points."),
    ("Sees(who: [BEAST])", "When the first side sees one of them."),
    ("Wakes(who: [BEAST])", "When one of these sleepers wakes."),
    ("Flag(FLAG)", "When an event sets the flag."),
    ("After(flag: FLAG, turns: 2)", "That many turns after an event sets the flag."),
    ("Achieves(objective: Reach(zone: ZONE))", "When the first side has done that objective."),
];

const CONDITIONS: &[Form] = &[
    ("Flag(FLAG)", "The flag is set."),
    ("NoFlag(FLAG)", "The flag is not set."),
    ("Alive(who: [BEAST])", "At least one of them is alive."),
    ("Dead(who: [BEAST])", "All of them are dead."),
    ("Inside(who: [SQUAD], zone: ZONE)", "At least one of them is in the zone."),
    ("Outside(who: [SQUAD], zone: ZONE)", "None of them is in the zone."),
    ("FromTurn(3)", "It is that turn or later."),
    ("UntilTurn(3)", "It is that turn or earlier."),
];

const ACTIONS: &[Form] = &[
    (r#"Say("Something stirs.")"#, "Tells the players this."),
    (r#"Says(who: SQUAD, text: "Look out!")"#, "The same, with a speaker."),
    ("SetGround(zone: ZONE, to: '.')", "Changes the ground. `from: '#'` changes only rock."),
    ("StartFire(zone: ZONE)", "Lights its grass and woods. Needs fieldcraft."),
    (
        "Spawn(side: FOE, creatures: [(kind: BEAST, count: 2, at: (0, 0))])",
        "Brings on creatures, or `squads`, as near to that cell as there is room.",
    ),
    ("Wake(who: [BEAST])", "Wakes creatures that are asleep."),
    ("SetGoal(who: [BEAST], zone: ZONE)", "Sends creatures there. `hurry: true` makes them run."),
    (r#"GiveGear(squad: SQUAD, kind: "flare", count: 2)"#, "Adds to its gear. Needs fieldcraft."),
    ("AddObjective(objective: Reach(zone: ZONE))", "Gives the first side another way to win."),
    ("DropObjective()", "Takes away the first side's objectives, or only one `objective`."),
    ("SetFlag(FLAG)", "Sets a flag, which other events can wait for."),
    ("ClearFlag(FLAG)", "Clears a flag."),
    (r#"Find("radio")"#, "Gives a campaign that find."),
    ("Win(SIDE)", "That side wins."),
    ("Defeat(SIDE)", "That side is out."),
];

impl Part {
    pub const fn title(self) -> &'static str {
        match self {
            Self::When => "What sets it off",
            Self::Condition => "A condition",
            Self::Action => "An action",
        }
    }

    const fn forms(self) -> &'static [Form] {
        match self {
            Self::When => WHENS,
            Self::Condition => CONDITIONS,
            Self::Action => ACTIONS,
        }
    }
}

/// `Spawn`, of `Spawn(side: ...)`.
fn head(written: &str) -> &str {
    written.split('(').next().unwrap_or(written)
}

pub(super) fn list(fields: &mut Fields, events: &mut Vec<EventSpec>) {
    for (number, event) in events.iter().enumerate() {
        let actions: Vec<_> = event.then.iter().map(one_line).collect();
        let heads = Vec::from_iter(actions.iter().map(|it| head(it))).join(", ");
        let note = format!("{} → {heads}", one_line(&event.when));
        let about = actions.join(", ");
        if fields.button(&format!("Event {}", number + 1), &note, &about) {
            fields.outcome = Outcome::Open(Page::Event(number));
        }
    }
    let about = "When something happens, some things are done. Events fire in this order.";
    if events.len() < Script::MOST_TRIGGERS && fields.button("Add an event", "", about) {
        fields.outcome = Outcome::Open(Page::Event(events.len()));
        let say = ThenSpec::Say("Something stirs.".into());
        events.push(EventSpec::new(WhenSpec::Turn(Turn(2)), vec![say]));
    }
}

pub(super) fn lay_out(fields: &mut Fields, spec: &mut ScenarioFile, number: usize) {
    let Some(event) = spec.events.get_mut(number) else { return };
    let choose = |fields: &mut Fields, label, part: Part, about| {
        if fields.button(label, "", about) {
            fields.outcome = Outcome::Open(Page::EventPart(number, part));
        }
    };
    let mut when = Some(event.when.clone());
    fields.optional("When", &mut when, "", "What sets it off.");
    event.when = when.unwrap_or(event.when.clone());
    choose(fields, "  Another sort", Part::When, "Lists all that can set an event off.");
    fields.each_written("If", &mut event.conditions, "It fires only if this holds.");
    if event.conditions.len() < Script::MOST_CONDITIONS {
        choose(fields, "  Add a condition", Part::Condition, "All of them must hold.");
    }
    fields.each_written("Then", &mut event.then, "What is done, in this order.");
    if event.then.len() < Script::MOST_ACTIONS {
        choose(fields, "  Add an action", Part::Action, "Lists all that an event can do.");
    }
    repetition(fields, event);

    let sides = Vec::from_iter(spec.sides.iter().map(|side| side.name.clone()));
    let about = "Who is told what it says.";
    event.to = fields.one_name("Heard by", event.to.take(), Some("everyone"), &sides, about);
    if number > 0 && fields.button("Move it up", "", "Events fire in the order of their list.") {
        spec.events.swap(number - 1, number);
        fields.outcome = Outcome::Open(Page::Events);
    }
    if fields.button("Remove it", "", "Takes away the event.") {
        spec.events.remove(number);
        fields.outcome = Outcome::Open(Page::Events);
    }
}

fn repetition(fields: &mut Fields, event: &mut EventSpec) {
    let about = "Whether it fires each time that this happens, and not only the first.";
    if fields.switch("Repeats", event.repeats(), about) {
        (event.repeat, event.every, event.times) = (!event.repeats(), None, None);
    }
    if event.repeats() && (event.every.is_some() || matches!(event.when, WhenSpec::Turn(_))) {
        let (turns, about) = (1..=Scenario::MOST_TURNS.0, "The turns from one time to the next.");
        event.every = fields.number("  Every", event.every, "turn", turns, about);
    }
    if event.repeats() {
        let about = "The most times that it fires.";
        event.times = fields.number("  Times", event.times, "no limit", 1..=u16::MAX, about);
    }
}

/// The forms of one part, filled in with the scenario's own names. The one chosen goes into the event.
pub(super) fn choose_part(fields: &mut Fields, spec: &mut ScenarioFile, number: usize, part: Part) {
    fn read<T: DeserializeOwned>(form: &str) -> Option<T> {
        super::read(form).ok()
    }
    let names = names(spec);
    let Some(event) = spec.events.get_mut(number) else { return };
    for &(form, about) in part.forms() {
        let words = form.split_inclusive(|letter: char| !letter.is_alphabetic());
        let filled = words.map(|word| {
            let mut uses = names.iter().map(|(key, name)| Some((name, word.strip_prefix(key)?)));
            let name = uses.find_map(|it| it).map(|(name, rest)| one_line(name) + rest);
            name.unwrap_or(word.into())
        });
        let form: String = filled.collect();
        if fields.button(head(&form), &form[head(&form).len()..], about) {
            match part {
                Part::When => event.when = read(&form).unwrap_or_default(),
                Part::Condition => event.conditions.extend(read(&form)),
                Part::Action => event.then.extend(read(&form)),
            }
            fields.outcome = Outcome::Open(Page::Event(number));
        }
    }
}

/// What each word in capitals stands for.
fn names(spec: &ScenarioFile) -> [(&'static str, String); 6] {
    let or = |name: Option<&String>, other: &str| name.map_or(other, |it| it).to_owned();
    let squad = spec.sides.iter().flat_map(|side| &side.squads).next();
    let beast = spec.sides.iter().flat_map(|side| &side.creatures).next();
    let flag = spec.events.iter().flat_map(|event| &event.then).find_map(|action| match action {
        ThenSpec::SetFlag(flag) => Some(flag),
        _ => None,
    });
    [
        ("SIDE", or(spec.sides.first().map(|side| &side.name), "Army")),
        ("FOE", or(spec.sides.last().map(|side| &side.name), "Monsters")),
        ("SQUAD", or(squad.map(|squad| &squad.name), "Able")),
        ("BEAST", or(beast.map(|entry| &entry.kind), "giant ant")),
        ("FLAG", or(flag, "alarm")),
        ("ZONE", zone_names(spec).remove(0)),
    ]
}
