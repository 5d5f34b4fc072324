//! A scenario's own kinds, gear and reaction tables, and the fields of one.

use super::{Fields, Outcome, Page, read};
use crate::content::editing::Named;
use crate::content::spec::{AttackSpec, GearSpec, KindSpec, Spread};
use crate::content::{Bestiary, Diagnostics, ScenarioFile, one_line};
use crate::engine::model::{Hp, Kind, Size, Span, Subclass};

/// One of the two lists of kinds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::tui::editor) enum List {
    Creatures,
    Units,
}

impl List {
    fn of(self, spec: &mut ScenarioFile) -> &mut Vec<KindSpec> {
        match self {
            Self::Creatures => &mut spec.creature_kinds,
            Self::Units => &mut spec.unit_kinds,
        }
    }
}

const NAME: &str = "What the scenario calls it. Under a built-in name, with no Like, it changes \
                    the built-in one.";
const LIKE: &str = "The one that it starts from. Whatever is left empty below comes from that.";
const TABLE: &str = r#"(name: "wary", like: "lost lands",
    received_fire: [(passed: [0], who: [Stalker], does: Flee)])"#;

pub(super) fn count(spec: &ScenarioFile) -> usize {
    let ScenarioFile { unit_kinds, creature_kinds, gear_kinds, reaction_tables, .. } = spec;
    unit_kinds.len() + creature_kinds.len() + gear_kinds.len() + reaction_tables.len()
}

pub(super) fn list(fields: &mut Fields, spec: &mut ScenarioFile) {
    let known = Bestiary::of(spec, &mut Diagnostics::default());
    let free = |word| {
        let is_free = |it: &String| known.called(it).is_none() && known.gear_called(it).is_none();
        let numbered = (2..).map(|number| format!("new {word} {number}"));
        [format!("new {word}")].into_iter().chain(numbered).find(is_free).unwrap_or_default()
    };
    let note = |name: &str, like: &Option<String>| match like {
        Some(like) => format!("{name}, like {like}"),
        None => name.to_owned(),
    };
    let sorts = [
        (List::Creatures, "Creature", "creature", "giant ant", "A beast of your own."),
        (List::Units, "Unit", "unit", "infantry", "A soldier, vehicle, structure or civilian."),
    ];
    for (list, label, word, like, about) in sorts {
        let kinds = list.of(spec);
        for (place, kind) in kinds.iter().enumerate() {
            if fields.button(label, &note(&kind.name, &kind.like), about) {
                fields.outcome = Outcome::Open(Page::Kind(list, place));
            }
        }
        if fields.button(&format!("Add a {word}"), "", about) {
            fields.outcome = Outcome::Open(Page::Kind(list, kinds.len()));
            kinds.push(KindSpec {
                name: free(word),
                like: Some(like.into()),
                ..Default::default()
            });
        }
    }
    let about = "Something to throw or to lay. A squad's page hands it out.";
    for (place, gear) in spec.gear_kinds.iter().enumerate() {
        if fields.button("Gear", &note(&gear.name, &gear.like), about) {
            fields.outcome = Outcome::Open(Page::Gear(place));
        }
    }
    if fields.button("Add gear", "", about) {
        fields.outcome = Outcome::Open(Page::Gear(spec.gear_kinds.len()));
        let like = Some("dynamite".into());
        spec.gear_kinds.push(GearSpec { name: free("gear"), like, ..Default::default() });
    }
    let about = "How creatures react, as in the file. A creature's Reactions names it.";
    fields.each_written("Table", &mut spec.reaction_tables, about);
    if fields.button("Add a reaction table", "", about) {
        spec.reaction_tables.extend(read(TABLE).ok());
    }
    for file in &spec.include {
        fields.button("Included", file, "Its kinds can be used and changed here, but not edited.");
    }
}

pub(super) fn lay_out(fields: &mut Fields, spec: &mut ScenarioFile, list: List, place: usize) {
    let known = Bestiary::of(spec, &mut Diagnostics::default());
    let Some(kind) = list.of(spec).get_mut(place) else { return };
    let old_name = fields.name(&mut kind.name, NAME);
    fields.optional_text("Like", &mut kind.like, "nothing", LIKE);
    fields.text("Description", &mut kind.description, "For the panel and the rulebook.");
    let now = known.called(&old_name);
    let has = |show: fn(&Kind) -> String| inherited(now.map(show));
    let about = "Its letters on the map: one for a base of 1, three for a base of 2.";
    fields.optional_text("Counter", &mut kind.counter, &has(|it| it.counter.clone()), about);
    let colour = has(|it| it.colour.map_or("its squad's".into(), |it| one_line(&it)));
    fields.optional("Colour", &mut kind.colour, &colour, "Red, green and blue: (220, 90, 70).");
    let sizes = [Size::Small, Size::Man, Size::Large, Size::Huge];
    let about = "From Large up it has a wider base. A huge creature breaks fences and buildings.";
    fields.one_of("Size", &mut kind.size, &sizes, &has(|it| one_line(&it.size)), about);
    fields.optional("Move", &mut kind.pace, &has(|it| one_line(&it.pace)), "Inches, up to 30.");
    let dv = has(|it| one_line(&Spread(it.dv.0.into(), it.dv.1.into())));
    fields.optional("DV", &mut kind.dv, &dv, "What it adds to the number that hits it.");
    let spread = |Span(least, most): Span<Hp>| Spread(least.0, most.0);
    let hp = now.map(|it| it.hit_points.map_or("one hit".into(), |it| one_line(&spread(it))));
    let about = "A number, or a range such as (15, 30).";
    fields.optional("Hit points", &mut kind.hp, &inherited(hp), about);
    fields.optional("REP", &mut kind.rep, &has(|it| one_line(&it.rep)), "Its nerve, from 1 to 6.");
    let about = "Its worth as a trophy, and to the commanders.";
    fields.optional("Points", &mut kind.points, &has(|it| it.points.to_string()), about);
    if list == List::Creatures {
        let fast = has(|it| one_line(&it.fast_pace));
        fields.optional(
            "Fast move",
            &mut kind.fast_pace,
            &fast,
            "Inches, when it charges or flees.",
        );
        let subclass = inherited(now.and_then(Kind::subclass).map(|it| one_line(&it)));
        let about = "What gives it its habit.";
        fields.one_of("Subclass", &mut kind.subclass, &Subclass::ALL, &subclass, about);
        let about = "The name of its reaction table.";
        fields.optional_text("Reactions", &mut kind.reactions, "inherited", about);
    }
    let about = "Besides those that it inherits, with commas: Armoured, Flying, Fearless.";
    fields.written_list("Attributes", &mut kind.attributes, "no more", about);
    let about = "Inherited attacks and attributes that it does not have, with commas.";
    fields.names("Without", &mut kind.without, about);
    attacks(fields, kind, now, list);

    let name = kind.name.clone();
    fields.rename(spec, Named::Kind, &old_name, &name);
    if fields.button("Remove it", "", "Any figures of this kind then show as faults.") {
        list.of(spec).remove(place);
        fields.outcome = Outcome::Open(Page::Kinds);
    }
}

/// Each attack that it changes or adds, and a way to change each that it only inherits.
fn attacks(fields: &mut Fields, kind: &mut KindSpec, now: Option<&Kind>, list: List) {
    let about = "Its `damage`; `needs` and `range` for a blow, or three `ranges` for a gun.";
    fields.each_written("Attack", &mut kind.attacks, about);
    let is_changed = |name: &str| kind.attacks.iter().any(|it| it.name == name);
    let rest = now.iter().flat_map(|it| &it.attacks).filter(|it| !is_changed(&it.name));
    for attack in Vec::from_iter(rest) {
        let (name, damage) = (attack.name.clone(), attack.damage.to_string());
        let note = inherited(Some(format!("{name}, {damage}")));
        if fields.button("Attack", &note, "Choose it to change it.") {
            kind.attacks.push(AttackSpec { name, damage: Some(damage), ..Default::default() });
        }
    }
    if fields.button("  Add an attack", "", about) {
        let added = match list {
            List::Creatures => r#"(name: "spit", needs: 8, range: 6, damage: "1d6")"#,
            List::Units => r#"(name: "shotgun", ranges: (3, 6, 9), damage: "2d6")"#,
        };
        kind.attacks.extend(read(added).ok());
    }
}

fn inherited(value: Option<String>) -> String {
    value.map_or("inherited".into(), |value| format!("{value}, inherited"))
}

pub(super) fn gear(fields: &mut Fields, spec: &mut ScenarioFile, place: usize) {
    let known = Bestiary::of(spec, &mut Diagnostics::default());
    let Some(gear) = spec.gear_kinds.get_mut(place) else { return };
    let now = known.gear_called(&gear.name).map(|id| &known.gear[id.index()]);
    let old_name = fields.name(&mut gear.name, NAME);
    fields.optional_text("Like", &mut gear.like, "nothing", LIKE);
    fields.text("Description", &mut gear.description, "For the rulebook.");
    let (range, about) = (now.map(|it| one_line(&it.range)), "How many inches it is thrown.");
    fields.optional("Range", &mut gear.range, &inherited(range), about);
    let effects = now.map(|it| Vec::from_iter(it.effects.iter().map(one_line)).join(", "));
    let about = r#"Any of Meat(turns: 2), Flame(turns: 3, light: 6), Snare(damage: "2d6") and Blast(damage: "4d6", noise: 24)."#;
    fields.written_list("Effects", &mut gear.effects, &inherited(effects), about);
    let name = gear.name.clone();
    fields.rename(spec, Named::Gear, &old_name, &name);
    if fields.button("Remove it", "", "Any squad that carries it then shows as a fault.") {
        spec.gear_kinds.remove(place);
        fields.outcome = Outcome::Open(Page::Kinds);
    }
}
