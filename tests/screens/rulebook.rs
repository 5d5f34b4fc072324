use monster_hunt::content::bestiary;
use monster_hunt::rulebook::{Book, chapters, search};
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
    let book = Book::of(&scenario);
    assert!(book.search(&name)[0].plain_text(79).contains(&description));
    crate::assert_shows(&Driver::new(Rulebook::of(book).turned_to(&name)), &description);
}

#[test]
fn fieldcraft_is_marked_as_ours_and_found_by_each_trick() {
    let gear = bestiary().gear.iter().map(|gear| gear.name.as_str());
    for topic in gear.chain(["watch", "shout", "roar"]) {
        assert!(page(topic).contains("[Our ruling] This chapter and the next are our own"));
        assert!(page(topic).to_lowercase().contains(topic), "{topic}");
    }
    assert!(page("wind").contains("[Our ruling] This is the rest of fieldcraft"));
    assert!(page("noise").contains("Grazer flees flees flees"));
}

#[test]
fn a_scenarios_own_gear_and_answers_have_their_pages() {
    let fields = r#"fieldcraft: true, creature_kinds: [(name: "ant", rep: 4)],
        gear_kinds: [(name: "petard", range: 4, description: "Stand *back*.",
            effects: [Meat(turns: 1), Blast(damage: "3d6", noise: 9)])],
        reaction_tables: [(name: "lost lands",
            smells_meat: [(passed: [0, 1, 2], who: [Stalker], does: CarryOn)],
            hears_noise: [(passed: [2, 0], who: [Stalker], does: Flee),
                (passed: [1], who: [Stalker], does: Halt)])], map:"#;
    let text = crate::TWO_ANTS.replacen("map:", fields, 1);
    let book = Book::of(&monster_hunt::content::parse("ants.ron", &text, 1).unwrap());
    let page = |topic| book.search(topic)[0].plain_text(200);
    let petard = "Petard. Thrown 4\". It is meat for 1 turn of feeding. Its blast does 3d6, and is \
                  heard at 9\". Stand *back*.";
    assert!(page("petard").contains(petard), "{}", page("petard"));
    // REP 4 passes both dice 16 times in 36, one 16 times, and neither 4 times.
    let answers = "- Fire. It walks through it.\n- Meat. It takes no notice.\n\
                   - Noise. 56% flees; 44% halts.";
    assert!(page("giant ant").contains(answers), "{}", page("giant ant"));
    assert!(page("in this battle").ends_with("- Giant ant\n- Petard\n"));
}
