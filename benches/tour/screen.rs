//! From a key to the bytes that answer it, at 120x40, with no terminal and no animation.

use std::time::Duration;

use monster_hunt::session::{Seat, Setup};
use monster_hunt::store::documents::Opened;
use monster_hunt::store::settings::Animation;
use monster_hunt::tui::battle::{BattleScreen, ReplayScreen};
use monster_hunt::tui::{self, Driver, Editor, Screen};
use monster_hunt::{content, store};

use super::Battle;
use super::table::{Table, report, timed};

/// A feature, keys that only lead up to it, and keys that are timed.
type Step = (&'static str, &'static str, &'static str);

const BATTLE: [Step; 14] = [
    ("looking", "", "right down left up"),
    ("scrolling", "", "shift-down shift-down shift-down shift-down shift-down shift-down"),
    ("the next squad", "", "1 2 space space space"),
    ("moving a ghost", "1", "shift-right right down left shift-right"),
    ("a move and its undo", "", "enter u"),
    ("the next target, with odds", "1", "tab tab tab backtab m"),
    ("threats", "1", "t right space t"),
    ("sight", "1", "v right space v"),
    ("morale", "1", "c right space c"),
    ("details, orders, overview", "1", "shift-i down esc o esc z right esc"),
    ("the log", "", "shift-o up pageup home esc"),
    ("menu, help, save", "", "q esc ? esc shift-s esc"),
    ("a volley", "1 tab", "enter"),
    ("the sergeant plays a squad", "space", "a"),
];
/// In play these run on a thread of their own, and the screen goes on answering.
const JOBS: [Step; 2] =
    [("the colonel's hint (a job)", "space", "g"), ("the creatures' phase (a job)", "", "e y")];
const REPLAY: [Step; 2] = [
    ("replay, a step", "", "right right right left"),
    ("replay, a turn or to either end", "", "down down up end left up home"),
];
const EDITOR: [Step; 3] = [
    ("editor, looking", "", "right down ] tab tab tab tab o esc"),
    ("editor, a change with its check (a job)", "", "space u r f u"),
    ("editor, saving", "space", "s"),
];

/// The slowest key of each step.
fn press(driver: &mut Driver, steps: &[Step]) -> Vec<(&'static str, Duration)> {
    let time = |&(feature, first, keys): &Step| {
        driver.keys(first);
        let times = keys.split(' ').map(|key| timed(|| driver.keys(key).is_over()).0);
        (feature, times.max().unwrap_or_default())
    };
    steps.iter().map(time).collect()
}

/// Each step counts at the quickest of three like runs, which leaves out the machine's other work.
fn visit<S: Screen + 'static, T>(
    (battle, table): (&Battle, &mut Table),
    opening: &'static str,
    (read, open): (impl Fn() -> T, impl Fn(T) -> S),
    steps: &[Step],
) {
    let run = |_| {
        let input = read();
        let (time, mut driver) = timed(|| Driver::new(open(input)));
        driver.configure(|settings| settings.animation = Animation::Off);
        [vec![(opening, time)], press(&mut driver, steps)].concat()
    };
    let quickest = (0..3).map(run).reduce(|best, times| {
        best.into_iter().zip(times).map(|(one, other)| one.min(other)).collect()
    });
    for (feature, time) in quickest.into_iter().flatten() {
        table.time(battle, &format!("Screen: {feature}"), time);
    }
}

pub fn tour(battle: &Battle, table: &mut Table) {
    let file = battle.file().to_string_lossy().into_owned();
    let fresh = || Seat::new(Setup::new("", content::load(&file, 1).unwrap(), 1));
    let saved = || store::load(&battle.save()).unwrap().played.into_battle().unwrap();
    let turn = [BATTLE.as_slice(), &JOBS].concat();
    visit((battle, table), "the first frame", (fresh, BattleScreen::new), &[]);
    visit((battle, table), "the first frame", (saved, BattleScreen::new), &turn);
    visit((battle, table), "replay, opening", (saved, ReplayScreen::new), &REPLAY);
    let text = std::fs::read(&file).unwrap();
    let edit = |()| Editor::new(Opened::file(&battle.file()).unwrap());
    visit(
        (battle, table),
        "editor, opening",
        (|| std::fs::write(&file, &text).unwrap(), edit),
        &EDITOR,
    );
}

/// The screens that take no battle: opening each, and three keys.
pub fn report_the_rest() {
    fn open<S: Screen + 'static>(name: &str, screen: impl Fn() -> S) {
        report(name, || _ = Driver::new(screen()).keys("down down up"));
    }
    open("the title", tui::Title::new);
    open("the battles", tui::Browser::new);
    open("the skirmish, with its balancing (a job)", || tui::SkirmishScreen::new(1));
    open("the campaigns", || tui::CampaignMenu::new(1));
    open("the rulebook", tui::Rulebook::new);
    open("the settings", tui::SettingsScreen::new);
}
