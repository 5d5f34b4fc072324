use monster_hunt::content::bestiary;
use monster_hunt::rulebook::{chapters, search};
use monster_hunt::tui::{Driver, Rulebook};

use crate::{assert_shows, snapshot};

/// The best page for a topic, with each run of blanks made one space.
fn page(topic: &str) -> String {
    search(topic)[0].plain_text(200).split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn looks() {
    snapshot("rulebook", Driver::new(Rulebook::new()).keys("down down down down"));
    snapshot("bestiary", &mut Driver::new(Rulebook::at("triceratops")));
}

#[test]
fn every_table_and_number_is_filled_in_and_fits_the_page() {
    for chapter in chapters() {
        for columns in [44, 79] {
            let text = chapter.plain_text(columns);
            assert!(!text.contains(['{', '}', '`']), "{text}");
            assert!(text.lines().all(|line| line.chars().count() <= columns), "{text}");
        }
    }
}

#[test]
fn the_tables_give_the_printed_numbers() {
    for (topic, fact) in [
        ("shooting", "Machine gun 10 20 30 2d6"),
        ("shooting", "Hits 92% 83% 72% 58% 42% 28% 17% 8% 3%"),
        ("terrain", "W lake none half"),
        ("vehicles", "APC 10\" 4 2 9 2d6"),
        ("vehicles", "hitting on 4+"),
        ("casualties", "in a jeep on a throw of 4+"),
        ("casualties", "crawls out on 3+"),
        ("morale", "rallies it on 5+"),
        ("reactions", "Grazer carries on retreats within 24\", else carries on flees"),
        ("triceratops", "DV 4, move 6\", hit points 35-80"),
        // REP 5 passes both dice 25 times in 36.
        ("T. rex", "2 69% charges within its fast move, else hides charges"),
    ] {
        assert!(page(topic).contains(fact), "no {fact:?} in {}", page(topic));
    }
}

#[test]
fn our_rulings_are_marked_and_the_printed_rules_are_not() {
    assert!(page("morale").contains("[Our ruling] A squad throws one die a turn"));
    assert!(page("morale").contains("panicked. It panics on a 1."));
}

#[test]
fn every_kind_is_found_by_its_name_in_any_case() {
    for kind in &bestiary().kinds {
        assert_eq!(search(&kind.name.to_uppercase().replace(' ', "_"))[0].title, kind.label);
    }
}

#[test]
fn a_search_opens_at_the_first_mention_and_can_be_cleared() {
    let mut driver = Driver::new(Rulebook::new());
    driver.resize(80, 24).click_on("Search").type_text("withdraw");
    assert_shows(&driver, "► Movement and terrain");
    assert_shows(&driver, "edge of the table");
    assert_shows(driver.type_text("?"), "says nothing");
    assert_shows(driver.keys("esc"), "► The game in a minute");
    assert!(driver.keys("esc").is_over());
}

#[test]
fn the_command_prints_a_page_or_names_the_nearest() {
    let rules = |topic: &[&str]| {
        assert_cmd::cargo::cargo_bin_cmd!("monster-hunt").arg("rules").args(topic).output().unwrap()
    };
    let text = |bytes| String::from_utf8(bytes).unwrap();
    assert!(text(rules(&["giant", "ant"]).stdout).starts_with("Giant ant\n====="));
    let whole = text(rules(&[]).stdout);
    assert!(chapters().iter().all(|chapter| whole.contains(&format!("{}\n=", chapter.title))));
    let misspelt = rules(&["moralle"]);
    assert_eq!(misspelt.status.code(), Some(1));
    assert!(text(misspelt.stderr).contains("Did you mean \"Morale\"?"));
}

#[test]
fn an_authors_description_is_not_read_as_markup() {
    let mut scenario = crate::two_ants().scenario(1);
    let kind = &mut scenario.kinds[0];
    kind.description = "It bites *twice*, 2*3 `feet` <b>high</b>.".into();
    let (name, description) = (kind.name.clone(), kind.description.clone());
    let book = monster_hunt::rulebook::Book::of(&scenario);
    assert!(book.search(&name)[0].plain_text(79).contains(&description));
    crate::assert_shows(&Driver::new(Rulebook::of(book).turned_to(&name)), &description);
}
