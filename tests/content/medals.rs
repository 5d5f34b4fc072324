//! Medals in a scenario file, and the series of hunts.

use monster_hunt::content::catalogue;
use monster_hunt::engine::rules::medals::MedalState;
use monster_hunt::narrate;

use crate::{assert_faults, load, with_fields};

fn with_feats(feats: &str) -> String {
    with_fields(&format!(r#"medals: [(title: "Gong", feats: [{feats}])]"#))
}

#[test]
fn each_feat_has_its_words() {
    for (feats, words) in [
        ("", "Win"),
        ("NoLoss, ByTurn(5)", "Win by turn 5 and lose nobody"),
        ("NoShot, OneBlast(2)", "Win, fire no shot and kill 2 enemies with one blast"),
        ("Kill(by: Creature)", "Win and have a creature kill an enemy"),
        (r#"Kill(who: ["giant ant"])"#, "Win and kill the 2 Giant ants"),
        (r#"Kill(who: ["giant ant"], count: 1)"#, "Win and kill Ant 1 or Ant 2"),
        ("Kill(count: 2, by: Blast)", "Win and finish off 2 enemies with a blast"),
        (r#"Unused("Bait")"#, "Win and use no bait"),
        (r#"Untouched(who: ["ant1"])"#, "Win and let nothing attack Ant 1"),
        (r#"Spare(who: ["ant2"])"#, "Win and leave Ant 2 alive"),
    ] {
        let medals = narrate::medals(&load(&with_feats(feats)), [MedalState::Open(None)]);
        assert_eq!(medals[0].to_string(), format!("Gong: {words}"));
    }
}

#[test]
fn a_medal_that_nobody_could_win_is_a_fault_with_its_place() {
    assert_faults(&with_feats("§ByTurn(21)"), &["1 to 20"]);
    assert_faults(&with_feats(r#"§Unused("bate")"#), &["bait"]);
    assert_faults(&with_feats("Kill(by: §Fire)"), &["fieldcraft"]);
    assert_faults(&with_feats("§OneBlast(3)"), &["1 to 2"]);
    assert_faults(&with_feats(r#"Kill(who: ["ant1"], count: §2)"#), &["1 to 1"]);
    assert_faults(&with_feats(r#"Kill(who: [§"Able"])"#), &["not an enemy"]);
    assert_faults(&with_feats(r#"Spare(who: [§"ant3"])"#), &["ant3"]);
    assert_faults(&with_fields(r#"medals: [(title: "Gong"), (title: §"gong")]"#), &["two medals"]);
    let four = r#"medals: §[(title: "a"), (title: "b"), (title: "c"), (title: "d")]"#;
    assert_faults(&with_fields(four), &["3 medals"]);
}

#[test]
fn the_hunts_are_a_series_of_their_own_with_three_medals_each() {
    let listed: Vec<String> = ron::from_str(include_str!("../../assets/hunts.ron")).unwrap();
    assert_eq!(catalogue::hunt_ids(), listed);
    assert!(catalogue::built_in().iter().all(|battle| !listed.contains(&battle.id)));
    for (place, hunt) in catalogue::hunts().into_iter().enumerate() {
        assert_eq!(catalogue::hunt_after(&hunt.id).as_ref(), listed.get(place + 1));
        let scenario = hunt.scenario.unwrap().scenario(1);
        assert!(scenario.medals.len() == 3 && scenario.medals[0].feats.is_empty(), "{}", hunt.id);
        let premise = scenario.briefing.lines().next().unwrap();
        assert!(textwrap::wrap(premise, 76).len() <= 2, "{}'s premise is too long", hunt.id);
    }
}
