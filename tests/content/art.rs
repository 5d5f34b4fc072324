//! The pictures of kinds: built in, an author's own, and borrowed.

use monster_hunt::content::art::{self, Pose};
use monster_hunt::content::{FieldPath, bestiary};
use monster_hunt::engine::grid::{BaseSize, Direction};

use crate::*;

fn with_ant(fields: &str) -> String {
    with_fields(&format!(r#"creature_kinds: [(name: "giant ant", {fields})]"#))
}

/// The kind of this name, in a scenario that defines `kinds`.
fn defined(kinds: &str, name: &str) -> Kind {
    let text = with_fields(&format!("creature_kinds: [{kinds}]"));
    let text = text.replace(r#"kind: "giant ant", count: 2"#, &format!("kind: {name:?}"));
    kind(&load(&text.replace("(13, 1)", "(11, 1)")), name).clone()
}

fn rows(sprite: art::Sprite) -> Vec<String> {
    (0..sprite.height).map(|y| (0..sprite.width).map(|x| sprite.letter(x, y)).collect()).collect()
}

#[test]
fn every_built_in_kind_has_sound_pictures_of_its_own() {
    let mut seen = std::collections::BTreeSet::new();
    for kind in &bestiary().kinds {
        let (art, mut faults) = (art::of(kind), Diagnostics::default());
        assert_eq!(art.kind, kind.name);
        art::check(art, kind.base, &FieldPath::of("art"), &mut faults);
        assert!(faults.0.is_empty(), "{}: {faults}", kind.name);
        assert!(seen.insert(&art.standing), "{} looks like another", kind.name);
        assert!(!art.fallen.is_empty(), "{}", kind.name);
        assert_eq!(art.crowded.is_empty(), kind.base != BaseSize::One, "{}", kind.name);
        assert_eq!(art.far.is_empty(), kind.base == BaseSize::One, "{}", kind.name);
        assert_eq!(art.portrait.is_empty(), !kind.is_creature(), "{}", kind.name);
    }
}

#[test]
fn no_two_species_share_a_colour_even_among_256() {
    const LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];
    let level = |channel: u8| LEVELS.into_iter().min_by_key(|it| it.abs_diff(channel));
    let mut seen = std::collections::BTreeSet::new();
    for kind in bestiary().creatures() {
        assert!(seen.insert(<[u8; 3]>::from(kind.colour.unwrap()).map(level)), "{}", kind.name);
    }
}

#[test]
fn a_blob_that_has_shrunk_has_the_picture_for_its_new_base() {
    let blob = bestiary().named("blob").unwrap();
    let small = art::built_in().iter().find(|art| art.kind == "blob 1").unwrap();
    assert_eq!(
        rows(art::sprite(blob, BaseSize::One, Pose::Standing, Direction::East)),
        small.standing
    );
}

#[test]
fn an_authors_picture_is_mirrored_scaled_and_coloured() {
    let picture = r#"art: (colours: [('a', (1, 2, 3))], standing: ["..La", "BBD."])"#;
    let scenario = load(&with_ant(picture));
    let ant = kind(&scenario, "giant ant");
    let sprite = |base, facing| art::sprite(ant, base, Pose::Feeding, facing);
    assert_eq!(rows(sprite(BaseSize::One, Direction::West)), ["aL..", ".DBB"]);
    assert_eq!(rows(sprite(BaseSize::Two, Direction::East))[1..3], ["....LLaa", "BBBBDD.."]);
    let pixel = |(x, y)| sprite(BaseSize::One, Direction::East).pixel(x, y, (55, 155, 255));
    let colours = [None, Some((115, 185, 255)), Some((1, 2, 3)), Some((33, 93, 153))];
    assert_eq!([(0, 0), (2, 0), (3, 0), (2, 1)].map(pixel), colours);
    // It keeps the portrait that it had.
    let usual = bestiary().named("giant ant").unwrap();
    assert_eq!(rows(art::portrait(ant).unwrap()), art::of(usual).portrait);
}

#[test]
fn a_kind_borrows_by_choice_then_by_like_then_by_name_and_last_by_size() {
    let new = "subclass: Grazer, move: 3, hp: 6";
    for (name, fields, lender) in [
        ("sea lion", r#"like: "hare", art: (kind: "deer")"#, "deer"),
        ("sea lion", r#"like: "hare""#, "hare"),
        ("sea lion", new, "cave lion"),
        ("ant queen", new, "giant ant"),
        ("moth", new, "plain small beast"),
        ("moth", &format!("{new}, size: Large"), "plain large beast"),
    ] {
        let kind = defined(&format!("(name: {name:?}, {fields})"), name);
        assert_eq!(art::of(&kind).kind, lender, "{name}: {fields}");
        assert!(art::portrait(&kind).is_some());
    }
}

#[test]
fn a_faulty_picture_is_reported_at_its_place() {
    for (fields, cause) in [
        (r#"kind: §"mamoth""#, "`mammoth`"),
        (r#"standing: ["BB§?B"]"#, "`?` is not a pixel"),
        (r#"standing: ["BBBB", §"BBB"]"#, "has 3 pixels, but the first has 4"),
        (r#"standing: §["BB"]"#, "must be 4 to 6 wide and 1 to 6 high"),
        (r#"standing: ["BBBB"], crowded: §["BBBBB"]"#, "must be 1 to 4 wide and 1 to 4 high"),
        (r#"portrait: §["KK"]"#, "must be 36 wide and 20 high"),
        (r#"fallen: §["BBBB"]"#, "needs a `standing` picture"),
        ("colours: [§('B', (1, 2, 3))]", "small letter"),
    ] {
        assert_faults(&with_ant(&format!("art: ({fields})")), &[cause]);
    }
}
