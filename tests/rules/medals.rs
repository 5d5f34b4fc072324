//! Medals, judged from the events of scripted battles.

use monster_hunt::engine::dice::Audience;
use monster_hunt::engine::grid::Terrain;
use monster_hunt::engine::model::Record;
use monster_hunt::engine::rules::medals::MedalJudge;
use monster_hunt::engine::rules::medals::MedalState::{self, Missed, Open, Won};
use monster_hunt::engine::rules::victory::Progress;

use crate::table::{Setup, Table, setup};

/// A battle with a medal for each of these feats, and all that has happened in it.
struct Trial(Table, Vec<Record>);

impl Trial {
    /// At the creatures' phase of turn 1.
    fn new(setup: Setup, feats: &[&str]) -> Self {
        let medal = |(number, feats)| format!(r#"(title: "M{number}", feats: [{feats}]),"#);
        let medals: String = feats.iter().enumerate().map(medal).collect();
        Self(setup.with(&format!("medals: [{medals}]")).start(), Vec::new())
    }

    /// These dice, and then sixes.
    fn play(&mut self, order: &str, faces: &[u8]) -> Vec<MedalState> {
        self.1.extend(&self.0.play_then(order, faces, 6).log);
        let mut judge = MedalJudge::new(self.0.battle.scenario());
        let told = self.1.iter().filter(|record| record.0.meets(Audience::UMPIRE));
        told.for_each(|record| judge.note(&record.1));
        judge.states()
    }

    /// Ends this many phases.
    fn pass(&mut self, phases: usize) -> Vec<MedalState> {
        (0..phases).map(|_| self.play("end", &[])).last().unwrap()
    }
}

const OPEN: MedalState = Open(None);

const fn at(done: u32, needed: u32) -> MedalState {
    Open(Some(Progress { done, needed }))
}

#[test]
fn every_medal_needs_the_win_and_all_of_its_feats() {
    let begin = || {
        let battle = setup("infantry:a@5,10", "giant ant:x@10,10 hp:1");
        let mut trial = Trial::new(battle, &["", "NoLoss, ByTurn(1)", "NoLoss, NoShot"]);
        assert_eq!(trial.pass(1), [OPEN; 3]);
        trial
    };
    assert_eq!(begin().play("attack a x", &[]), [Won, Won, Missed]);
    assert_eq!(begin().play("concede", &[]), [Missed; 3]);
    let mut slow = begin();
    assert_eq!(slow.pass(2), [OPEN, Missed, OPEN]);
    assert_eq!(slow.play("attack a x", &[]), [Won, Missed, Missed]);
}

#[test]
fn a_miss_is_a_shot_and_an_attack_but_no_death() {
    let battle = setup("infantry:a@5,10", "giant ant:x@10,10; giant ant:y@10,12");
    let feats =
        ["NoShot", r#"Untouched(who: ["x"])"#, r#"Untouched(who: ["y"]), Spare(who: ["x"])"#];
    let mut trial = Trial::new(battle, &feats);
    trial.pass(1);
    assert_eq!(trial.play("attack a x", &[1, 1]), [Missed, Missed, OPEN]);
}

#[test]
fn a_figure_that_dies_or_runs_off_is_a_loss() {
    let battle = setup("infantry:a@0,10; infantry:b@20,10; infantry:c@3,3", "giant ant:x@21,10");
    let mut bitten = Trial::new(battle.clone(), &["NoLoss", "NoShot", r#"Spare(who: ["b"])"#]);
    assert_eq!(bitten.play("attack x b", &[]), [Missed, OPEN, Missed]);
    let mut fled = Trial::new(battle, &["NoLoss", r#"Spare(who: ["a"])"#]);
    fled.pass(1);
    assert_eq!(fled.play("withdraw a", &[]), [Missed, OPEN]);
}

#[test]
fn a_kill_counts_only_by_the_means_asked_for() {
    let battle = setup("infantry:a@5,10", "giant ant:x@10,10 hp:1; giant ant:y@30,10 hp:1")
        .creatures("Pack", "dire wolf:w@31,10");
    let feats =
        ["Kill(count: 2, by: Creature)", r#"Kill(who: ["x"], by: Creature)"#, "Kill(count: 2)"];
    let mut trial = Trial::new(battle, &feats);
    trial.pass(1);
    assert_eq!(trial.play("attack w y", &[]), [at(1, 2), at(0, 1), at(1, 2)]);
    trial.pass(1);
    assert_eq!(trial.play("attack a x", &[]), [at(1, 2), Missed, at(2, 2)]);
}

#[test]
fn a_creature_lives_on_in_any_piece_of_it() {
    let battle = setup("infantry:a@5,10; infantry:b@5,11; infantry:c@5,9", "blob:x@10,10 hp:8");
    let mut trial = Trial::new(battle, &["Kill()", r#"Spare(who: ["x"])"#]);
    trial.pass(1);
    // A six leaves two hit points, and splits them.
    trial.play("attack a x", &[]);
    assert_eq!(trial.play("attack b x", &[]), [at(0, 1), OPEN]);
    assert_eq!(trial.play("attack c x/1", &[]), [Won, Missed]);
}

#[test]
fn two_blasts_do_not_add_up() {
    let ants = "giant ant:x@25,20 hp:1; giant ant:y@26,20 hp:1; giant ant:z@25,30 hp:1";
    let mut trial =
        Trial::new(setup("mortar:m@5,20; mortar:n@5,30", ants), &["OneBlast(2)", "OneBlast(3)"]);
    trial.pass(1);
    assert_eq!(trial.play("shell n 25,30", &[]), [at(1, 2), at(1, 3)]);
    assert_eq!(trial.play("shell m 25,20", &[]), [Won, Missed]);
}

#[test]
fn a_shell_is_a_blast() {
    let ants = "giant ant:x@25,20 hp:1; giant ant:z@25,30 hp:1";
    let mut trial = Trial::new(setup("mortar:m@5,20", ants), &["Kill(count: 2, by: Blast)"]);
    trial.pass(1);
    assert_eq!(trial.play("shell m 25,20", &[]), [at(1, 2)]);
}

#[test]
fn dynamite_is_one_blast_and_a_use_of_gear() {
    let ants = "giant ant:x@15,10 hp:1; giant ant:y@16,11 hp:1; giant ant:z@50,30";
    let feats = [
        r#"OneBlast(2), NoShot, Unused("bait")"#,
        "Kill(count: 3, by: Blast)",
        r#"Unused("dynamite")"#,
    ];
    let mut trial = Trial::new(setup("infantry:a@10,10", ants).fieldcraft(), &feats);
    trial.pass(1);
    assert_eq!(trial.play("use a dynamite 15,10", &[]), [at(0, 2), at(0, 3), Missed]);
    assert_eq!(trial.pass(2), [at(2, 2), at(2, 3), Missed]);
}

#[test]
fn a_trap_a_fire_and_a_stampede_each_have_their_own_kills() {
    let begin = |setup: Setup| {
        let feats = ["Kill(by: Trap)", "Kill(by: Fire)", "Kill(by: Stampede)"];
        let mut trial = Trial::new(setup.fieldcraft(), &feats);
        trial.pass(1);
        trial
    };
    let mut trap = begin(setup("infantry:a@10,10", "dire wolf:wolf@24,10 hp:1"));
    trap.play("use a trap 11,10", &[]);
    trap.pass(1);
    assert_eq!(trap.play("instinct", &[1, 1]), [Won, Missed, Missed]);

    let grass = setup("infantry:a@0,0", "giant ant:ant@26,10 hp:1");
    let grass = grass.ground(Terrain::Grass, (25, 10), (26, 10)).with("fires: [(25, 10)]");
    assert_eq!(begin(grass).pass(1), [Missed, Won, Missed]);

    let mut herd = begin(setup("infantry:a@5,10", "horse:horse@20,10; giant ant:ant@27,10 hp:1"));
    herd.play("shout a", &[]);
    herd.pass(1);
    assert_eq!(herd.play("instinct", &[1, 1]), [at(0, 1), at(0, 1), at(1, 1)]);
}
