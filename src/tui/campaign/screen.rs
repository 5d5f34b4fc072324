//! What the keys and the mouse do between battles.

use std::time::Duration;

use ratatui::layout::{Position, Rect};

use super::choosing::ChoiceList;
use super::{Camp, CampaignMenu, order_at};
use crate::campaign::{AnyCampaign, AnyOrder, Commander, Page, Refused, Stage, Then};
use crate::engine::dice::Face;
use crate::lab;
use crate::narrate::{self, capitalised};
use crate::session::{CampaignGame, fresh_seed, read_faces};
use crate::store::{BestResults, Playable};
use crate::tui::battle::BattleScreen;
use crate::tui::widgets::{MenuEvent, Prompt, Question, Scroll, TextField, cycle};
use crate::tui::{
    Actions, Context, Frame, Hint, Input, KeyTable, Nav, Rulebook, SaveScreen, Screen,
};

/// A battle is fought with Tab and Enter. After one, they do nothing until they have rested so long.
const PAUSE: Duration = Duration::from_millis(800);

/// What the main pane shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tab {
    /// The page's prose, when there is too much of it to go above the choices.
    Story,
    Picture,
    Sheet(&'static str),
    Journal,
}

pub struct CampaignScreen {
    pub(super) game: CampaignGame,
    pub(super) choosing: ChoiceList,
    /// The tab that the player turned to, in place of the one that suits the decision.
    pub(super) turned_to: Option<Tab>,
    /// An order that was clicked on the picture, and that no choice gives.
    pub(super) clicked: Option<AnyOrder>,
    pub(super) scroll: Scroll,
    pub(super) drawn: Drawn,
    /// What has to be read before the decision, the first last.
    pub(super) moments: Vec<Page>,
    /// How many of the journal's events have been searched for moments.
    searched: usize,
    has_asked: bool,
    /// The revision of the game whose page was last sent to be completed.
    completed: Option<u64>,
    /// What is left of the [`PAUSE`].
    pause: Duration,
}

/// Where things went in the last frame.
#[derive(Default)]
pub(super) struct Drawn {
    pub tabs: Vec<(Tab, Rect)>,
    pub tab: Option<Tab>,
    pub pane: Rect,
    /// The pane has left no room for the choices.
    pub hides_choices: bool,
}

/// Real dice, or else a wish that the game should throw.
struct Thrown(Option<Vec<Face>>);
struct Leave;
/// The page of a revision of the game, with what took time to add.
struct Completed(u64, Page);
/// A revision of the game, and what the computer made of its battle.
struct Fought(u64, Result<CampaignGame, Refused>);

/// With the news of the last step at its head.
fn page_of(game: &CampaignGame) -> Page {
    let mut page = game.page();
    let news = game.campaign().news(game.last_step());
    if !news.is_empty() && !page.choices.is_empty() {
        page.prose.insert(0, news);
    }
    page
}

impl CampaignScreen {
    pub fn new(game: CampaignGame) -> Self {
        let mut screen = Self {
            choosing: ChoiceList::new(page_of(&game)),
            searched: game.latest(),
            game,
            turned_to: None,
            clicked: None,
            scroll: Scroll::default(),
            drawn: Drawn::default(),
            moments: Vec::new(),
            has_asked: false,
            completed: None,
            pause: Duration::ZERO,
        };
        screen.find_moments();
        screen
    }

    /// Real dice break a step into pieces, so this waits for the last of them.
    fn find_moments(&mut self) {
        let (campaign, journal) = (self.game.campaign(), self.game.journal());
        if self.game.wanted().is_none() && !campaign.is_over() {
            self.moments = campaign.moments(journal.get(self.searched..).unwrap_or_default());
            self.moments.reverse();
            self.searched = journal.len();
        }
    }

    pub fn after_a_battle(game: CampaignGame) -> Self {
        Self { pause: PAUSE, ..Self::new(game) }
    }

    /// Whether this is a key that was meant for the battle. Any other press ends the pause.
    fn is_left_over(&mut self, input: &Input, cx: &mut Context) -> bool {
        let is_left_over = !self.pause.is_zero()
            && (cx.action(input) == Some(Nav::Select) || cx.action(input) == Some(Camp::NextTab));
        match *input {
            _ if is_left_over => {
                self.pause = PAUSE;
                cx.notify("The battle is over. Wait a moment, and then choose.");
            }
            Input::Tick(time) => self.pause = self.pause.saturating_sub(time),
            _ if input.is_press() => self.pause = Duration::ZERO,
            _ => {}
        }
        is_left_over
    }

    /// The order that the player is thinking of.
    pub(super) fn focus(&self) -> Option<&AnyOrder> {
        self.clicked.as_ref().or_else(|| self.choosing.selected()?.gives())
    }

    /// Whether the arrows scroll the pane, since there is no list in sight for them to move in.
    fn is_reading(&self) -> bool {
        self.drawn.hides_choices
            || self.drawn.tab != Some(Tab::Picture) && self.choosing.choices().len() == 1
    }

    fn take_selected(&mut self, cx: &mut Context) {
        let Some(choice) = self.choosing.selected().cloned() else { return };
        if let Some(why) = choice.barred {
            return cx.warn(why.to_string());
        }
        match choice.then {
            Then::Order(order) => {
                if choice.closes {
                    self.choosing.close();
                }
                let played = self.game.play(order);
                match choice.commander.filter(|_| self.game.campaign().stage() == Stage::Fight) {
                    Some(Commander::Player) => self.take_command(cx),
                    Some(Commander::Sergeant) => self.delegate(cx),
                    None => self.go_on(played, cx),
                }
            }
            Then::Menu { choices, .. } if choices.is_empty() => {}
            Then::Menu { .. } => {
                self.choosing.open_selected();
                self.turned_to = None;
            }
            Then::Typed { question, read } => {
                let campaign = self.game.campaign().clone();
                let parse = move |typed: &str| {
                    let order = read(typed)?;
                    campaign.check(&order).map(|()| order).map_err(|refused| refused.to_string())
                };
                cx.open(Prompt::new(choice.label, question, TextField::new("", 60), parse));
            }
            Then::TakeCommand => self.take_command(cx),
            Then::Delegate => self.delegate(cx),
        }
    }

    fn take_command(&self, cx: &mut Context) {
        if let Some(battle) = self.game.take_command() {
            cx.replace(BattleScreen::new(battle));
        }
    }

    fn delegate(&self, cx: &mut Context) {
        let mut game = self.game.clone();
        cx.spawn(move |_| Fought(game.revision(), game.delegate().map(|()| game)));
    }

    fn play(&mut self, order: AnyOrder, cx: &mut Context) {
        let played = self.game.play(order);
        self.go_on(played, cx);
    }

    fn go_on(&mut self, played: Result<(), Refused>, cx: &mut Context) {
        if let Err(refused) = played {
            return cx.warn(refused.to_string());
        }
        let page = page_of(&self.game);
        if page.title != self.choosing.page.title {
            (self.turned_to, self.scroll) = (None, Scroll::default());
        }
        self.choosing.turn_to(page);
        self.clicked = None;
        self.find_moments();
        self.ask_for_dice(cx);
    }

    /// Adds the risks of its choices, or to an ending the best runs. An open list hides those,
    /// so a round of shopping is reckoned up once.
    fn complete_page(&mut self, cx: &mut Context) {
        let revision = Some(self.game.revision());
        if self.completed == revision || self.choosing.opened().next().is_some() {
            return;
        }
        self.completed = revision;
        let (game, mut page) = (self.game.clone(), self.choosing.page.clone());
        if game.campaign().is_over() {
            cx.run_io(move |folders| {
                page.prose.extend(BestResults::load(folders).runs.beside(&game));
                Completed(game.revision(), page)
            });
        } else if page.choices.iter().any(|choice| choice.is_risky) {
            cx.spawn(move |_| {
                lab::add_risks(game.campaign(), &mut page);
                Completed(game.revision(), page)
            });
        }
    }

    fn ask_for_dice(&mut self, cx: &mut Context) {
        let Some(throw) = self.game.wanted() else { return };
        let parse = move |typed: &str| match typed {
            "" => Ok(Thrown(None)),
            _ => read_faces(throw.pool, typed)
                .map(|faces| Thrown(Some(faces)))
                .map_err(|fault| capitalised(&format!("{fault}."))),
        };
        let text = format!("{}. Leave it empty to have it thrown for you.", narrate::throw(&throw));
        cx.open(Prompt::new("Your dice", text, TextField::new("", 40), parse));
    }

    fn act(&mut self, action: Camp, cx: &mut Context) {
        let advice = || self.game.campaign().advice();
        match action {
            Camp::NextTab => self.turn_tabs(1),
            Camp::PreviousTab => self.turn_tabs(-1),
            Camp::Rules => cx.open(Rulebook::at(match self.game.campaign() {
                // An author's own expedition has a title that the book does not.
                AnyCampaign::Valley(_) => "expedition",
                campaign => campaign.title(),
            })),
            Camp::Again if self.game.campaign().is_over() => {
                cx.replace(CampaignMenu::new(fresh_seed()).after(&self.game));
            }
            Camp::Again => {}
            Camp::Save if self.game.terms().ironman => {
                cx.notify("Ironman: the autosave is the only save.");
            }
            Camp::Save => cx.open(SaveScreen::new(self.game.clone())),
            Camp::Advice | Camp::Auto if self.game.wanted().is_some() => self.ask_for_dice(cx),
            Camp::Advice => {
                let Some(order) = advice() else { return };
                self.turned_to.take_if(|_| self.drawn.hides_choices);
                self.clicked = (!self.choosing.point_at(&order)).then_some(order);
                cx.notify("This is what the sergeant would do.");
            }
            Camp::Auto if self.game.campaign().stage() == Stage::Fight => self.delegate(cx),
            Camp::Auto => {
                if let Some(order) = advice() {
                    self.play(order, cx);
                }
            }
        }
    }

    fn turn_tabs(&mut self, by: isize) {
        let tabs: Vec<_> = self.drawn.tabs.iter().map(|&(tab, _)| tab).collect();
        if let Some(now) = self.turned_to.or(self.drawn.tab) {
            self.turned_to = Some(cycle(&tabs, now, by));
        }
    }

    fn click(&mut self, at: Position, cx: &mut Context) {
        if let Some(&(tab, _)) = self.drawn.tabs.iter().find(|(_, area)| area.contains(at)) {
            self.turned_to = Some(tab);
        }
        let pane = self.drawn.pane;
        if self.drawn.tab != Some(Tab::Picture) || !pane.contains(at) {
            return;
        }
        match order_at(self.game.campaign(), pane, at) {
            Some(order) if self.focus() == Some(&order) => self.play(order, cx),
            Some(order) => self.clicked = (!self.choosing.point_at(&order)).then_some(order),
            None => {}
        }
    }

    fn go_back(&mut self, cx: &mut Context) {
        if self.clicked.take().is_some() || self.turned_to.take().is_some() || self.choosing.close()
        {
            return;
        }
        if self.game.campaign().is_over() {
            return cx.close();
        }
        let text = match cx.autosaves {
            true => "It will be saved, and you can carry on from the title menu.",
            false => "Autosave is off, so whatever you have not saved will be lost.",
        };
        cx.open(Question::confirm("Leave the campaign?", text, "Leave", Leave));
    }

    fn choose(&mut self, input: &Input, cx: &mut Context) {
        if self.game.wanted().is_some() {
            if cx.action(input) == Some(Nav::Select) {
                self.ask_for_dice(cx);
            }
            return;
        }
        if cx.action(input) == Some(Nav::Select)
            && let Some(order) = self.clicked.clone()
        {
            return self.play(order, cx);
        }
        let rows = self.choosing.choices().len();
        let event = self.choosing.menu.update(input, cx.keys, rows);
        self.clicked.take_if(|_| event.is_some());
        let is_unaimed = event.is_some() && std::mem::take(&mut self.choosing.is_unaimed);
        let Some(choice) = self.choosing.selected() else { return };
        let opens = choice.opens().is_some();
        match (event, cx.action(input)) {
            (_, Some(Nav::Select)) if is_unaimed && choice.is_guarded => {
                cx.notify(format!("{}? Press it again, or choose something else.", choice.label));
            }
            (Some(MenuEvent::Chosen(_)), _) => self.take_selected(cx),
            (_, Some(Nav::Right)) if opens => self.take_selected(cx),
            (_, Some(Nav::Left)) => _ = self.choosing.close(),
            _ => {}
        }
    }

    fn read_moment(&mut self, input: &Input, cx: &Context) {
        if matches!(cx.action(input), Some(Nav::Select | Nav::Back))
            || cx.action(input) == Some(Camp::Auto)
            || !self.scroll.update(input, cx.keys) && matches!(input, Input::Click(_))
        {
            self.moments.pop();
            self.scroll = Scroll::default();
        }
    }

    fn handle(&mut self, mut input: Input, cx: &mut Context) {
        if self.is_left_over(&input, cx) {
            return;
        } else if let Some(order) = input.take::<AnyOrder>() {
            return self.play(order, cx);
        } else if let Some(Completed(revision, page)) = input.take() {
            if revision == self.game.revision() {
                self.choosing.page = page;
            }
            return;
        } else if let Some(Fought(revision, fought)) = input.take() {
            if revision == self.game.revision() {
                let played = fought.map(|game| self.game = game);
                self.go_on(played, cx);
            }
            return;
        } else if let Some(Leave) = input.take() {
            return cx.close();
        } else if let Some(Thrown(faces)) = input.take() {
            let thrown = match faces {
                Some(faces) => self.game.throw(&faces),
                None => self.game.throw_for_me(),
            };
            return self.go_on(thrown.map_err(|_| Refused::NotNow), cx);
        } else if !self.moments.is_empty() {
            return self.read_moment(&input, cx);
        } else if let Some(action) = cx.action(&input) {
            return self.act(action, cx);
        }
        match (&input, cx.action(&input)) {
            (Input::RightClick(_), _) | (_, Some(Nav::Back)) => self.go_back(cx),
            (_, Some(Nav::PageUp)) => self.scroll.turn_page(-1),
            (_, Some(Nav::PageDown)) => self.scroll.turn_page(1),
            _ if self.is_reading() && self.scroll.update(&input, cx.keys) => {}
            // A choice cannot be undone, so none is taken unseen.
            (_, Some(Nav::Select)) if self.drawn.hides_choices => self.turned_to = None,
            _ if self.drawn.tab != Some(Tab::Picture) && self.scroll.update_mouse(&input) => {}
            _ => {
                if !self.drawn.hides_choices {
                    self.choose(&input, cx);
                }
                if let Input::Click(at) = input {
                    self.click(at, cx);
                }
            }
        }
    }
}

impl Screen for CampaignScreen {
    fn update(&mut self, input: Input, cx: &mut Context) {
        if !std::mem::replace(&mut self.has_asked, true) {
            self.ask_for_dice(cx);
        }
        self.handle(input, cx);
        self.complete_page(cx);
    }

    fn draw(&mut self, frame: &mut Frame) {
        self.paint(frame);
    }

    fn key_line(&self) -> Vec<Hint> {
        if !self.moments.is_empty() {
            return vec![Nav::Select.hint().label("Go on")];
        }
        let (up, down) =
            if self.is_reading() { (Nav::Up, Nav::Down) } else { (Nav::PageUp, Nav::PageDown) };
        let scroll = up.hint().through(down).label("Scroll");
        let scroll = (self.drawn.tab != Some(Tab::Picture)).then_some(scroll);
        let first = match self.game.campaign().stage() {
            Stage::Over { .. } => vec![Camp::Again.hint()],
            _ if self.drawn.hides_choices => Vec::new(),
            _ if self.game.wanted().is_some() => vec![Nav::Select.hint().label("Throw")],
            Stage::Decision => vec![Nav::Select.hint(), Camp::Advice.hint()],
            Stage::Fight => vec![Nav::Select.hint()],
        };
        let back = if self.choosing.opened().next().is_some() { "Back" } else { "Leave" };
        let back = Nav::Back.hint().label(if self.turned_to.is_some() { "Back" } else { back });
        let rest = [Camp::NextTab.hint(), back].into_iter().chain(scroll);
        first.into_iter().chain(rest).chain([Camp::Save.hint(), Camp::Rules.hint()]).collect()
    }

    fn next_tick(&self) -> Option<Duration> {
        (!self.pause.is_zero()).then_some(PAUSE / 8)
    }

    fn key_tables(&self) -> Vec<&'static KeyTable> {
        vec![Camp::TABLE]
    }

    fn help(&self) -> &'static str {
        "The decision is on the right. Under the choices is what the selected one costs, and its \
         odds. One that is greyed says why it cannot be taken.\n\
         The tabs on the left are there to be looked up at any time, and the journal has every throw.\n\
         The campaign is saved after every choice. What is decided here cannot be undone."
    }

    fn game(&self) -> Option<&dyn Playable> {
        Some(&self.game)
    }
}
