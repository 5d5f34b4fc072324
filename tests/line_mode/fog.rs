//! Nothing that is printed depends on what the side cannot know.

use monster_hunt::engine::dice::Seeded;
use serde_json::json;

use crate::*;

/// A strip of woods at x = 19 and 20, and a wall at x = 26 with a gap at its foot.
fn map() -> Vec<String> {
    let row =
        |y| format!("{}TT.....{}.............", ".".repeat(19), if y < 11 { '#' } else { '.' });
    (0..12).map(row).collect()
}

/// Up to three creatures behind the wall or lurking in the woods, all more than 10" from the army.
fn hidden(random: &mut Seeded) -> Vec<String> {
    let creature = |(row, name): (usize, &str)| {
        let kind = random.pick(&["giant ant", "giant spider", "giant scorpion"]).unwrap();
        let x = *random.pick(&[19, 20, 28, 33, 39]).unwrap();
        let (y, hp) = (3 * row + random.below(3), 5 + random.below(20));
        let entry = format!(r#"(kind: "{kind}", name: "{name}", at: ({x}, {y}), hp: {hp})"#);
        (random.below(4) > 0).then_some(entry)
    };
    ["Lurker", "Shade", "Grey Tim"].into_iter().enumerate().filter_map(creature).collect()
}

#[test]
fn battles_that_differ_only_in_the_unseen_read_alike() {
    let units = [
        OKAFOR,
        r#"(kind: "mortar", name: "Tube", at: (1, 4))"#,
        r#"(kind: "jeep", name: "Betty", at: (8, 8))"#,
    ];
    let mut script = "state\nmap\nlook\nmap Betty\nodds Able Grey Tom\nlook Grey Tom\n".to_owned();
    for name in ["Lurker", "Lurkr", "Shade", "Grey Tim", "giant ant", "Giant spiders", "nobody"] {
        for order in
            ["attack Okafor", "odds Able", "ram Betty", "move Okafor", "look", "map", "leave"]
        {
            script += &format!("{order} {name}\n");
        }
    }
    for (x, y) in [19, 20, 28].into_iter().flat_map(|x| (0..9).map(move |y| (x, y))) {
        for order in ["look", "odds Tube", "odds move Betty", "odds move Able", "move Okafor"] {
            script += &format!("{order} {x},{y}\n");
        }
        if y % 4 == 0 {
            script += &format!("odds watch Able {x},{y}\nodds use Able flare {x},{y} walk\n");
        }
    }
    script += "odds use Able bait 13,8\nodds use Able dynamite 13,8\nodds shout Able\n";
    script += "intent\nlegal Able\n";
    script += "attack Okafor Grey Tom\nmove Okafor 1,6\nstate\nlog\n";

    let transcripts = |mut creatures: Vec<String>, fieldcraft: bool| {
        // The one in view comes last, so that its id tells how many come before it.
        creatures.push(WOLF.to_owned());
        let (units, creatures) = (units.join(", "), creatures.join(", "));
        let fields = format!(
            r#"fieldcraft: {fieldcraft}, wind: East, sides: [
                (name: "Army", squads: [(name: "Able", at: (2, 5), units: [{units}],
                    gear: [(kind: "bait"), (kind: "flare"), (kind: "dynamite")])]),
                (name: "Monsters", wakes: 19, creatures: [{creatures}])]"#
        );
        let table = Table::with_fields(&map(), &fields).with("--dice 6,1,1");
        [run(table.play("--text --json"), &script), table.plain(&script)]
    };
    let alone = [false, true].map(|fieldcraft| transcripts(Vec::new(), fieldcraft));
    for seed in 0..10 {
        let (creatures, fieldcraft) = (hidden(&mut Seeded::new(seed)), seed % 2 == 1);
        let alone = &alone[usize::from(fieldcraft)];
        for (one, other) in alone.iter().zip(transcripts(creatures.clone(), fieldcraft)) {
            assert_eq!(one.lines().count(), other.lines().count(), "{creatures:?}");
            for (one, other) in one.lines().zip(other.lines()) {
                assert_eq!(one, other, "{creatures:?}");
            }
        }
    }
}

#[test]
fn what_is_only_heard_is_a_cell_and_no_more() {
    let okafor = r#"(kind: "infantry", name: "Okafor", at: (11, 5))"#;
    let lurker = r#"(kind: "giant spider", name: "Lurker", at: (19, 5))"#;
    let table = Table::on(&map(), 19, &[okafor], &[lurker]).with("--dice 6");
    assert_eq!(table.last("state")["heard"], json!([[19, 5]]));
    let output = table.plain("state\nmap\nlook 19,5") + &run(table.play("--json"), "state\nmap");
    assert_says(&output, "Heard: something in the woods at 19,5, 8 inches east of Able.");
    assert!(!output.contains("Lurker") && !output.contains("spider"), "{output}");
}
