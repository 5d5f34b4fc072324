//! What holds for every campaign on the shelf.

use monster_hunt::campaign::{self, Difficulty, Stage, Umpire};
use monster_hunt::engine::dice::Seeded;
use monster_hunt::engine::model::SideId;
use monster_hunt::lab::{CampaignTrial, Count};
use monster_hunt::session::{CampaignGame, Terms, Waiting};
use monster_hunt::store::folders::Folders;
use monster_hunt::store::settings::ThemeName;
use monster_hunt::store::{self, Label, Overwrite, Played, SaveError, Summary};
use monster_hunt::tui::{CampaignMenu, CampaignScreen, Driver};
use serde_json::Value;
use tempfile::TempDir;

use crate::{at_camp, begun, drive, line_mode, reloaded, run, step};

fn ids() -> Vec<String> {
    campaign::shelf().into_iter().map(|blueprint| blueprint.id).collect()
}

fn to_its_first_battle(game: CampaignGame) -> Played {
    let mut played = game.into();
    while !matches!(played, Played::Battle(_)) {
        assert!(step(&mut played));
    }
    played
}

#[test]
fn a_result_is_applied_exactly_once_wherever_the_game_is_stopped_and_reloaded() {
    for (id, seed) in ids().iter().flat_map(|id| [(id, 1), (id, 2)]) {
        let mut straight: Played = begun(id, seed).into();
        let (mut stopped, mut rng) = (straight.clone(), Seeded::new(seed));
        while step(&mut straight) {}
        let (mut was_fighting, mut seams) = (false, 0);
        while step(&mut stopped) {
            // Both sides of the first few hand-overs, and anywhere else now and then.
            let is_fighting =
                matches!(&stopped, Played::Battle(game) if game.view().outcome().is_none());
            let is_a_seam = std::mem::replace(&mut was_fighting, is_fighting) != is_fighting;
            seams += u32::from(is_a_seam);
            if is_a_seam && seams < 12 || rng.below(20) == 0 {
                stopped = reloaded(stopped);
            }
        }
        let (straight, stopped) = (at_camp(straight), at_camp(stopped));
        assert!(straight.campaign() == stopped.campaign(), "{id}, seed {seed}");
        assert!(straight.journal() == stopped.journal(), "{id}, seed {seed}");
    }
}

#[test]
fn commanding_delegating_and_simulating_play_the_same_campaign() {
    for id in ids() {
        let (mut commanded, mut delegated) = (begun(&id, 3).into(), begun(&id, 3));
        while step(&mut commanded) {}
        while delegated.take_advice().or_else(|_| delegated.delegate()).is_ok() {}
        let trial = CampaignTrial::new(campaign::open(&id).unwrap());
        let simulated = trial.play(3, &mut Count::default(), &mut drop);
        assert!(at_camp(commanded).campaign() == &simulated, "{id}");
        assert!(delegated.campaign() == &simulated, "{id}");
    }
}

#[test]
fn no_run_reaches_a_state_with_nothing_to_do_or_nothing_to_show() {
    for (blueprint, seed) in campaign::shelf().iter().flat_map(|it| (0..3).map(move |n| (it, n))) {
        let terms = Terms { seed, difficulty: Difficulty::ALL[seed as usize], ..Terms::default() };
        let (mut game, mut rng) = (CampaignGame::new(blueprint, terms), Seeded::new(seed));
        for _ in 0..20_000 {
            let campaign = game.campaign();
            if rng.below(8) == 0 {
                assert_eq!(campaign.validate_save(), Ok(()));
                assert!(!campaign.decision().title.is_empty());
                assert!(!campaign.sheets(36).is_empty());
            }
            match campaign.stage() {
                Stage::Decision => {
                    let order = rng.pick(&campaign.orders()).cloned();
                    game.play(order.expect("there is something to do")).unwrap();
                }
                Stage::Fight => game.delegate().unwrap(),
                Stage::Over { .. } => break,
            }
        }
        assert!(matches!(game.campaign().stage(), Stage::Over { .. }), "{}", blueprint.id);
    }
}

#[test]
fn a_battle_cannot_be_handed_back_early_or_twice() {
    for id in ids() {
        let mut game = to_its_first_battle(begun(&id, 1)).into_battle().unwrap();
        assert!(game.back_to_campaign().is_none());
        let mut played: Played = game.clone().into();
        while played.clone().into_battle().is_some_and(|it| it.view().outcome().is_none()) {
            step(&mut played);
        }
        game = played.into_battle().unwrap();
        assert!(!Summary::of(&(&game).into(), Label::Autosave).finished, "the campaign goes on");
        let mut after = game.back_to_campaign().unwrap().campaign().clone();
        if after.stage() != Stage::Fight {
            assert!(
                after
                    .conclude(&crate::truth::truth(&game).0, Umpire::new(&mut Seeded::new(1)))
                    .is_err()
            );
        }
    }
}

#[test]
fn a_friend_takes_the_other_seat() {
    for blueprint in campaign::shelf() {
        let game = CampaignGame::new(&blueprint, Terms { friend: true, ..Terms::default() });
        let battle = to_its_first_battle(game).into_battle().unwrap();
        assert_eq!(
            [0, 1].map(|side| battle.player(SideId(side))),
            [monster_hunt::session::Player::Person; 2]
        );
        assert!(matches!(battle.waiting(), Waiting::Curtain(_)));
    }
}

#[test]
fn ironman_has_no_named_save_at_camp_or_in_battle() {
    let home = TempDir::new().unwrap();
    let terms = Terms { ironman: true, ..Terms::default() };
    let game = CampaignGame::new(&campaign::open("lost-valley").unwrap(), terms);
    for played in [game.clone().into(), to_its_first_battle(game)] {
        let saved = store::save_to(&home.path().join("a.ron"), played, Overwrite::Yes);
        assert!(matches!(saved, Err(SaveError::Ironman)));
    }
}

#[test]
fn any_key_at_any_size_is_safe() {
    let keys = ["enter", "enter", "down", "down", "up", "tab", "a", "shift-a", "left", "pagedown"];
    for id in ids() {
        let (mut driver, mut rng) =
            (Driver::new(CampaignScreen::new(begun(&id, 5))), Seeded::new(5));
        for _ in 0..150 {
            match rng.below(12) {
                0 => driver.resize(80 + rng.below(90) as u16, 24 + rng.below(30) as u16),
                1 => driver.click(rng.below(80) as u16, rng.below(22) as u16),
                _ if driver.shows("Take command") => driver.keys("end enter"),
                _ => driver.keys(rng.pick(&keys).unwrap()),
            };
        }
        assert!(!driver.text().trim().is_empty());
    }
}

#[test]
fn the_rulebook_has_a_chapter_for_each_id() {
    for blueprint in campaign::shelf() {
        assert_eq!(monster_hunt::rulebook::search(&blueprint.id)[0].title, blueprint.name);
    }
}

#[test]
fn the_menu_lists_every_campaign_and_begins_the_one_that_is_chosen() {
    let mut driver = drive(CampaignMenu::new(1));
    assert!(campaign::shelf().iter().all(|blueprint| driver.shows(&blueprint.name)));
    assert!(driver.keys("down down").shows("Be the wolves"));
    assert!(driver.keys("down right up enter").shows("Before the snow"));
    assert!(driver.shows("hard, seed 1"));
}

#[test]
fn a_choice_that_a_sheet_hides_is_not_taken() {
    let mut driver = drive(CampaignScreen::new(begun("lost-valley", 1)));
    assert!(!driver.resize(80, 24).keys("enter tab").shows("March to"));
    assert!(driver.keys("down enter").shows("► March to Bone Gully"), "{}", driver.text());
}

#[test]
fn without_colour_a_barred_choice_is_in_brackets_and_every_table_of_the_hunt_has_a_place() {
    let mono = |id| {
        let mut driver = drive(CampaignScreen::new(begun(id, 1)));
        driver.resize(120, 40).configure(|settings| settings.theme = ThemeName::Mono).keys("enter");
        driver
    };
    let mut camp = mono("lost-valley");
    assert!(camp.keys("down down down enter").shows("(Tank)") && !camp.shows("(LAW)"));
    assert!(mono("the-pack").shows("Target selection"));
}

#[test]
fn the_sergeant_can_be_left_the_decision_before_a_fight_too() {
    let mut driver = drive(CampaignScreen::new(begun("lost-valley", 1)));
    assert!(driver.keys("enter enter enter shift-a").shows("Take command"));
    assert!(driver.keys("shift-a").shows("Go on"));
}

#[test]
fn one_choice_at_the_muster_leaves_the_battle_to_the_sergeant() {
    let mut driver = drive(CampaignScreen::new(begun("lost-valley", 1)));
    assert!(driver.keys("enter enter enter end enter").shows("Go on"));
    let answers = line_mode("campaign lost-valley --seed 1", "1\n1\n4\nstate\n");
    assert_eq!(answers[4]["battles"], 1);
}

#[test]
fn line_mode_plays_to_the_end_across_sittings_in_one_autosave() {
    let home = TempDir::new().unwrap();
    let opening = "9\nnonsense\n\n".to_owned() + &"auto\n".repeat(8);
    let answers = run(&home, "campaign lost-valley --seed 4 --text --json", &opening);
    assert_eq!(answers.len(), 12);
    assert!(answers[1..4].iter().all(|answer| answer["ok"] == false));
    assert!(answers[4..].iter().all(|answer| answer["ok"] == true && answer["over"] == false));

    let answers = run(&home, "load --text --json", &("auto\n".repeat(600) + "state\n"));
    let (first_end, state) = (answers.iter().position(|it| it["over"] == true), &answers[601]);
    assert!(answers[first_end.unwrap() + 1..601].iter().all(|answer| answer["ok"] == false));
    let trial = CampaignTrial::new(campaign::open("lost-valley").unwrap());
    let won = trial.play(4, &mut Count::default(), &mut drop).stage() == Stage::Over { won: true };
    assert_eq!((&state["over"], state["winner"] == "Player"), (&Value::Bool(true), won));
    assert_eq!(store::list(&Folders::under(home.path())).len(), 1);
}

#[test]
fn real_dice_are_asked_for_and_a_face_that_no_die_has_is_refused() {
    let home = TempDir::new().unwrap();
    let answers = run(&home, "campaign lost-valley --seed 1 --json --dice ask", "1\n3.1\n7 1\n");
    assert_eq!(answers[2]["waiting_for"], "throw");
    assert_eq!(answers[3]["ok"], false);
    let answers = run(&home, "load --json", "2 3\n");
    assert_eq!(answers[0]["throw"]["dice"], "2d6");
    assert_eq!(answers[1]["events"][0]["Valley"]["Scouted"]["roll"], serde_json::json!([2, 3]));
}

#[test]
fn list_and_simulate_know_the_campaigns() {
    let home = TempDir::new().unwrap();
    let listed = run(&home, "list --json", "").remove(0);
    assert_eq!(listed["campaigns"][0]["id"], "lost-valley");
    let simulate = |jobs| format!("simulate lost-valley --games 3 --seed 1 --json --jobs {jobs}");
    let report = run(&home, &(simulate(1) + " --ai Player=random"), "").remove(0);
    assert_eq!(report["wins"]["Player"].as_u64().unwrap() + report["losses"].as_u64().unwrap(), 3);
    assert_eq!((&report["draws"], &report["loss_rate"]["rate"]), (&0.into(), &1.0.into()));
    assert_eq!(run(&home, &(simulate(2) + " --ai Player=random"), ""), [report]);
}

#[test]
fn a_command_at_a_dice_prompt_is_answered_as_a_command() {
    let typed = "begin\ntrack\nundo\nsleep\nauto battle\nabout 1\nDen up for the day\nsix\n";
    let answers = line_mode("campaign the-pack --seed 1 --dice ask", typed);
    let errors: Vec<_> = answers[3..].iter().map(|it| it["error"].as_str().unwrap()).collect();
    assert!(errors[0].starts_with("There is no undo"));
    for (error, verb) in errors[1..].iter().zip(["sleep", "auto", "about", "den"]) {
        assert!(error.starts_with(&format!("You cannot use {verb} until the dice")), "{error}");
    }
    assert!(errors[5].contains("from 1 to 20"));
}

#[test]
fn in_the_middle_of_a_step_the_state_is_as_the_log_has_it() {
    let typed = "1\n6\nstate\nparty 10\nmarch 17,0\nstate\n6\nstate\n";
    let answers = line_mode("campaign the-people --seed 3 --dice ask", typed);
    let (before, set_out, next_day) = (&answers[3], &answers[6], &answers[8]);
    let taken = answers[5]["events"][0]["People"]["SetOut"]["provisions"].as_u64().unwrap();
    assert_eq!(
        (&set_out["waiting_for"], &next_day["waiting_for"]),
        (&"throw".into(), &"throw".into())
    );
    // One night has passed, in which each of the ten ate a meal.
    assert_eq!((&before["load"], &set_out["load"]), (&0.into(), &(taken - 10).into()));
    assert_eq!((&next_day["day"], &next_day["load"]), (&3.into(), &(taken - 20).into()));
}

#[test]
fn line_mode_tells_nothing_twice_and_prints_no_empty_brackets() {
    let answers = line_mode("campaign lost-valley --seed 2", &"auto\nauto battle\n".repeat(30));
    for answer in answers.iter().filter(|answer| answer["ok"] == true) {
        let text = answer["text"].to_string();
        assert!(!text.contains("()") && text.matches("You now have").count() <= 1, "{text}");
    }
    assert!(answers.iter().any(|it| it["text"].to_string().contains("You now have")));
}

#[test]
fn keys_left_over_from_a_battle_choose_nothing_until_they_pause() {
    let moment = std::time::Duration::from_millis(500);
    let mut driver = drive(CampaignScreen::after_a_battle(begun("the-pack", 1)));
    for _ in 0..3 {
        assert!(driver.wait(moment).keys("tab enter").shows("► Begin the winter"));
    }
    assert!(driver.wait(2 * moment).keys("enter").shows("Day 1 of"));
}

#[test]
fn the_pointer_leaves_a_choice_that_can_no_longer_be_taken() {
    let mut pack = campaign::pack::Pack::new(1, Difficulty::Normal);
    (pack.phase, pack.hours, pack.country.grounds[0].herd) =
        (campaign::pack::Phase::Ranging, 2, None);
    let driver = crate::on_screen(pack, 1);
    assert!(driver.shows("  Track") && driver.shows("► Move on"), "{}", driver.text());
}

#[test]
fn an_ending_leads_to_a_new_run_of_the_same_campaign_on_the_same_terms() {
    let mut pack = campaign::pack::Pack::new(1, Difficulty::Hard);
    pack.phase = campaign::pack::Phase::Over { spring: false };
    let terms = Terms { difficulty: Difficulty::Hard, ..Terms::default() };
    let mut driver = drive(CampaignScreen::new(CampaignGame::of(pack.into(), terms)));
    assert!(driver.keys("n enter").shows("► Begin the winter") && driver.shows("hard, seed"));
}
