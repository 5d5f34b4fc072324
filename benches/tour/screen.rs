//! From a key to the bytes that answer it, with no terminal and no animation.
//! A job runs on a thread of its own in play, so it is timed apart from the key that starts it.

use std::time::Duration;

use monster_hunt::campaign;
use monster_hunt::engine::model::SideId;
use monster_hunt::session::{CampaignGame, Seat, Setup, Terms};
use monster_hunt::store::documents::Opened;
use monster_hunt::store::settings::Animation;
use monster_hunt::tui::battle::{BattleScreen, ReplayScreen};
use monster_hunt::tui::{self, Driver, Editor, Screen};
use monster_hunt::{content, store};

use super::Battle;
use super::table::{Table, report, timed};

/// A feature, keys that only lead up to it, and keys that are timed.
type Step = (&'static str, &'static str, &'static str);

const BATTLE: &[Step] = &[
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
    (
        "aiming a trick",
        "1",
        "shift-m tab right esc * tab esc shift-t tab esc shift-d tab esc y tab esc",
    ),
    ("a trick and its undo", "1", "shift-t enter u y enter u"),
    ("a volley", "1 tab", "enter"),
    ("the sergeant plays a squad", "space", "a"),
    ("the colonel's hint", "space", "g"),
    ("ending the turn", "", "e y"),
];
/// The creatures' player, and then the army's.
const HOT_SEAT: &[Step] = &[
    ("the curtain", "", "space"),
    ("moving a herd", "1", "shift-right left enter u"),
    ("aiming", "1", "tab tab t t esc"),
    ("ending the turn", "", "e y"),
    ("the curtain", "", "space"),
    ("aiming", "1", "tab tab t t esc"),
    ("ending the turn", "", "e y"),
    ("the curtain", "", "space"),
];
const REPLAY: &[Step] = &[
    ("a step", "", "right right right left"),
    ("a turn, or to either end", "", "down down up end left up home"),
];
const EDITOR: &[Step] = &[
    ("looking", "", "right down ] tab tab tab tab o esc"),
    ("a change, with its check", "", "space u r f u"),
    ("saving", "space", "s"),
];
const FAR: (u16, u16) = (120, 40);
const CLOSE: (u16, u16) = (200, 56);

/// How long the key itself takes, and how long its jobs.
fn press(driver: &mut Driver, key: &str) -> [Duration; 2] {
    let before = driver.time_in_jobs();
    let (time, jobs) = timed(|| driver.keys(key).time_in_jobs() - before);
    [time - jobs, jobs]
}

/// Each key counts at the quickest of three like runs, which leaves out the machine's other work.
fn visit<S: Screen + 'static, T>(
    (battle, table): (&Battle, &mut Table),
    (interface, (width, height)): (&str, (u16, u16)),
    (read, open): (impl Fn() -> T, impl Fn(T) -> S),
    steps: &[Step],
) {
    let run = |_| {
        let input = read();
        let (time, mut driver) = timed(|| Driver::new(open(input)));
        let jobs = driver.time_in_jobs();
        let mut times = vec![("opening", [time - jobs, jobs])];
        driver.configure(|settings| settings.animation = Animation::Off).resize(width, height);
        for &(feature, first, keys) in steps {
            driver.keys(first);
            times.extend(keys.split(' ').map(|key| (feature, press(&mut driver, key))));
        }
        times
    };
    let quickest = (0..3).map(run).reduce(|best, times| {
        let quicker = |((feature, [key, jobs]), (_, other)): ((_, [Duration; 2]), (_, [_; 2]))| {
            (feature, [key.min(other[0]), jobs.min(other[1])])
        };
        best.into_iter().zip(times).map(quicker).collect()
    });
    for (feature, [key, jobs]) in quickest.into_iter().flatten() {
        table.time(battle, &format!("{interface}: {feature}"), key);
        if !jobs.is_zero() {
            table.time(battle, &format!("{interface}: {feature}, its jobs"), jobs);
        }
    }
}

pub fn tour(battle: &Battle, table: &mut Table) {
    let file = battle.file().to_string_lossy().into_owned();
    let setup = || Setup::new("", content::load(&file, 1).unwrap(), 1);
    let fresh = || Seat::new(setup());
    let for_two = || Seat::new(setup().seating(&[SideId(0), SideId(1)]));
    let saved = || store::load(&battle.save()).unwrap().played.into_battle().unwrap();
    visit((battle, table), ("Far view", FAR), (fresh, BattleScreen::new), &[]);
    visit((battle, table), ("Far view", FAR), (saved, BattleScreen::new), BATTLE);
    visit((battle, table), ("Close view", CLOSE), (saved, BattleScreen::new), BATTLE);
    visit((battle, table), ("Hot-seat", CLOSE), (for_two, BattleScreen::new), HOT_SEAT);
    visit((battle, table), ("Replay", CLOSE), (saved, ReplayScreen::new), REPLAY);
    let text = std::fs::read(&file).unwrap();
    let restore = || std::fs::write(&file, &text).unwrap();
    let edit = |()| Editor::new(Opened::file(&battle.file()).unwrap());
    visit((battle, table), ("Editor", CLOSE), (restore, edit), EDITOR);
}

/// The slowest key and the slowest jobs of a whole run, in which the sergeant decides.
fn report_campaign(id: &str) {
    let game = CampaignGame::new(&campaign::open(id).unwrap(), Terms::default());
    let mut driver = Driver::new(tui::CampaignScreen::new(game));
    driver.resize(CLOSE.0, CLOSE.1);
    let keys = ["down", "tab", "backtab", "shift-a"].repeat(150);
    let times: Vec<_> = keys.into_iter().map(|key| press(&mut driver, key)).collect();
    let [key, jobs] = [0, 1].map(|part| times.iter().map(|it| it[part]).max().unwrap());
    println!("{id}, at camp: the slowest key {key:.2?}, and the slowest jobs {jobs:.2?}");
}

/// The screens that take no battle: opening each, and three keys.
pub fn report_the_rest() {
    fn open<S: Screen + 'static>(name: &str, screen: impl Fn() -> S) {
        report(name, || _ = Driver::new(screen()).keys("down down up"));
    }
    open("the title", tui::Title::new);
    open("the battles", tui::Browser::new);
    open("the hunts", tui::HuntsScreen::new);
    open("the skirmish, with its balancing (a job)", || tui::SkirmishScreen::new(1));
    open("the campaigns", || tui::CampaignMenu::new(1));
    open("the rulebook", tui::Rulebook::new);
    open("the settings", tui::SettingsScreen::new);
    ["lost-valley", "the-people", "the-pack"].into_iter().for_each(report_campaign);
}
