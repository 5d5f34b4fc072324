//! Two made-up versions of the format. Version 2 reshapes a battle, and version 3 has today's shape
//! again, so a released save must come through both as it was.

use monster_hunt::content::{Node, Source};
use monster_hunt::store::{self, Edits, Label, MOST_BYTES, Migration, Save};

use crate::fixtures::folder;

fn battle<'n, 'a>(save: &'n Node<'a>) -> Option<&'n Node<'a>> {
    save.field("played")?.items.first()
}

fn rename_events(node: &Node, from: &str, to: &str, edits: &mut Edits) {
    match node.name == from {
        true => edits.replace(node, node.text.replacen(from, to, 1)),
        false => node.items.iter().for_each(|item| rename_events(item, from, to, edits)),
    }
}

/// The source and the seed move into one struct, and a field and an event are renamed.
fn to_version_2(save: &Node, edits: &mut Edits) -> Option<()> {
    let battle = battle(save)?;
    let (source, seed) = (edits.remove(battle, "source")?, edits.remove(battle, "seed")?);
    edits.insert_before(battle.field("seats")?, &format!("origin: (id: {source}, seed: {seed})"));
    edits.replace(battle.field("seats")?.key.as_ref()?, "players");
    rename_events(battle.field("history")?, "Moved", "Walked", edits);
    Some(())
}

fn to_version_3(save: &Node, edits: &mut Edits) -> Option<()> {
    let (battle, origin) = (battle(save)?, battle(save)?.field("origin")?);
    let (source, seed) = (origin.field("id")?.text, origin.field("seed")?.text);
    edits.remove(battle, "origin");
    edits.insert_before(battle.field("lineage")?, &format!("source: {source}, seed: {seed}"));
    edits.replace(battle.field("players")?.key.as_ref()?, "seats");
    rename_events(battle.field("history")?, "Walked", "Moved", edits);
    Some(())
}

fn open(text: &str, migrations: &[Migration]) -> Result<String, String> {
    let source = Source::decode("old.ron", text.as_bytes(), MOST_BYTES).unwrap();
    let Save { played, .. } =
        store::decode_with(&source, migrations).map_err(|it| it.to_string())?;
    let text = store::encode(played, Label::Autosave, MOST_BYTES).unwrap().text;
    Ok(text.split_once("played:").unwrap().1.to_owned())
}

fn released(name: &str) -> String {
    std::fs::read_to_string(folder().join(name)).unwrap()
}

#[test]
fn a_released_save_comes_through_each_migration_in_turn() {
    for text in ["solo.ron", "own-kinds.ron", "campaign-battle.ron"].map(released) {
        let (today, chain) = (open(&text, &[]).unwrap(), [to_version_2, to_version_3]);
        assert!(open(&text, &chain).unwrap() == today);
        assert!(open(&text.replace('\n', " // note\r\n"), &chain).unwrap() == today);
        assert!(open(&text, &[to_version_2]).unwrap_err().contains("origin"), "it was reshaped");
    }
}

#[test]
fn a_save_skips_the_migrations_before_its_own_version() {
    let never: Migration = |_, _| panic!("it is past this one");
    let (text, today) = (released("solo.ron"), open(&released("solo.ron"), &[]));
    let of_version = |version: u32| text.replacen("version: 1", &format!("version: {version}"), 1);
    assert!(open(&of_version(2), &[never, to_version_2, to_version_3]) == today);
    assert!(open(&of_version(3), &[never, never]) == today);
    assert!(open(&of_version(4), &[never, never]).unwrap_err().contains("newer version"));
}

#[test]
fn an_old_save_that_is_damaged_is_refused() {
    let text = released("solo.ron");
    let chain = [to_version_2, to_version_3];
    let error = open(&text.replace("  seats:", "  sats:"), &chain).unwrap_err();
    assert!(error.contains("format 1 save is damaged"), "{error}");
    for length in (20..text.len() - 5).step_by(text.len() / 20) {
        assert!(open(&text[..text.floor_char_boundary(length)], &chain).is_err());
    }
}
