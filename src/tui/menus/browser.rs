//! The list of scenarios: the built-in ones, and then the player's own.

use std::sync::Arc;

use ratatui::text::Span;

use super::preview::ScenarioPreview;
use super::{SetupScreen, panes, under};
use crate::content::FileSort;
use crate::content::catalogue::{self, Listing, Measure};
use crate::engine::model::{Discard, Scenario, SideId};
use crate::lab::Trial;
use crate::narrate::capitalised;
use crate::session::fresh_seed;
use crate::store::folders::Folders;
use crate::store::library::Library;
use crate::store::{Best, BestResults, Finish};
use crate::tui::battle::{BattleScreen, TUTORIAL};
use crate::tui::widgets::{Fact, Menu, MenuEvent, draw_faults, fact, header, spread, width};
use crate::tui::{Actions, Context, Frame, Hint, Input, Job, Nav, Screen, Theme};

/// The games that measure a scenario of the player's own.
const TRIAL_GAMES: u8 = 100;
/// A larger battle would keep the lab busy for too long.
const MOST_FIGURES_MEASURED: usize = 200;

struct Entry {
    listing: Listing,
    /// Its id or path, under which its best result is kept.
    source: String,
    /// Its name in the player's folder, if it is the player's own.
    file: Option<String>,
    is_being_measured: bool,
    best: Option<Best>,
}

#[derive(Default)]
struct Listings {
    entries: Vec<Entry>,
    folder: String,
}

struct Measured(String, Measure);

#[derive(Default)]
pub struct Browser {
    listings: Listings,
    menu: Menu,
    preview: Option<ScenarioPreview>,
}

impl Listings {
    fn read(folders: &Folders) -> Self {
        let (library, results) = (Library::of(folders), BestResults::load(folders));
        let entry = |listing: Listing, source: String, file| Entry {
            best: results.of(&source).cloned(),
            listing,
            source,
            file,
            is_being_measured: false,
        };
        let built_in = catalogue::built_in().into_iter().map(|listing| {
            let id = listing.id.clone();
            entry(listing, id, None)
        });
        let own = library.listed(FileSort::Scenario);
        let own =
            own.map(|it| entry(it.listing(), it.source().unwrap_or_default(), Some(it.shown())));
        let entries = built_in.chain(own);
        let folder =
            folders.scenarios().map(|folder| format!("Your own go in {}", folder.display()));
        Self { entries: entries.collect(), folder: folder.unwrap_or_default() }
    }
}

impl Entry {
    fn name(&self) -> String {
        match &self.listing.scenario {
            Ok(checked) => checked.outline().name.clone(),
            Err(_) => self.file.clone().unwrap_or_default(),
        }
    }

    fn is_for_two(&self) -> bool {
        self.listing.scenario.as_ref().is_ok_and(|checked| checked.players() > 1)
    }

    fn tag(&self, theme: &Theme) -> Span<'static> {
        match self.listing.measure {
            _ if self.listing.scenario.is_err() => Span::styled("broken", theme.bad),
            _ if self.best.as_ref().is_some_and(|best| best.finish == Finish::Victory) => {
                Span::styled("won", theme.good)
            }
            _ if self.file.is_some() => Span::styled("yours", theme.muted),
            _ if self.is_for_two() => Span::styled("2P", theme.info),
            Some(measure) => Span::styled(measure.difficulty(), theme.muted),
            None => Span::default(),
        }
    }

    fn facts(&self, preview: &ScenarioPreview, theme: &Theme) -> Vec<Fact> {
        let scenario = &preview.scenario;
        let first = &scenario.side(SideId(0)).name;
        let odds = match self.listing.measure {
            Some(measure) if self.is_for_two() => {
                Some(fact("Balance", format!("{first} won {}% in the lab", measure.wins)))
            }
            Some(measure) => {
                let level = Span::styled(capitalised(measure.difficulty()), theme.accent.bold());
                Some(fact(
                    "Difficulty",
                    vec![level, format!(": the sergeant wins {}%", measure.wins).into()],
                ))
            }
            None => self.is_being_measured.then(|| fact("Difficulty", "The lab is playing it…")),
        };
        let usually =
            self.listing.measure.map(|measure| format!("About {} turns, at most ", measure.turns));
        let length = match usually {
            Some(usually) => format!("{usually}{}", scenario.turns),
            None => format!("At most {} turns", scenario.turns),
        };
        let best = self.best.as_ref().map(|best| fact("Your best", best.to_string()));
        let file = self.file.clone().map(|name| fact("File", name));
        let facts = best.into_iter().chain(odds).chain([fact("Length", length)]);
        facts.chain(preview.forces(scenario.side_ids(), theme)).chain(file).collect()
    }
}

impl Browser {
    pub fn new() -> Self {
        Self { menu: Menu::with_preview(), ..Self::default() }
    }

    fn look_at_selection(&mut self, cx: &mut Context) {
        self.menu.select(self.menu.selected().min(self.listings.entries.len().saturating_sub(1)));
        self.preview = None;
        let Some(entry) = self.listings.entries.get_mut(self.menu.selected()) else { return };
        let Ok(checked) = &entry.listing.scenario else { return };
        let scenario = Arc::new(checked.scenario(0));
        if entry.file.is_some()
            && !entry.is_being_measured
            && scenario.figures.len() <= MOST_FIGURES_MEASURED
        {
            entry.is_being_measured = true;
            let (id, scenario) = (entry.listing.id.clone(), Arc::clone(&scenario));
            cx.spawn(move |job| Measured(id, measure(scenario, job)));
        }
        let is_secret = entry.is_for_two() && scenario.fog;
        self.preview = Some(ScenarioPreview::opening(scenario, (!is_secret).then_some(SideId(0))));
    }

    fn choose(&self, row: usize, cx: &mut Context) {
        let Entry { listing, source: id, .. } = &self.listings.entries[row];
        match &listing.scenario {
            Ok(_) if id == TUTORIAL => cx.open(BattleScreen::tutorial()),
            Ok(checked) => cx.open(SetupScreen::new(id, checked.clone(), fresh_seed())),
            Err(_) => cx.run_io(Listings::read),
        }
    }
}

fn measure(scenario: Arc<Scenario>, job: &Job) -> Measure {
    let (trial, mut wins, mut turns) = (Trial::new(scenario), 0, 0);
    for seed in (0..TRIAL_GAMES).take_while(|_| !job.is_abandoned()) {
        let battle = trial.play(seed.into(), &mut Discard);
        wins += u8::from(
            battle.outcome().is_some_and(|outcome| battle.scenario().has_won(SideId(0), outcome)),
        );
        turns += u32::from(battle.turn().0);
    }
    Measure { wins, turns: u8::try_from(turns.div_ceil(TRIAL_GAMES.into())).unwrap_or(u8::MAX) }
}

impl Screen for Browser {
    fn update(&mut self, mut input: Input, cx: &mut Context) {
        if matches!(input, Input::Shown) {
            cx.run_io(Listings::read);
        } else if let Some(listings) = input.take() {
            self.listings = listings;
            self.look_at_selection(cx);
        } else if let Some(Measured(id, measure)) = input.take() {
            let measured = self.listings.entries.iter_mut().filter(|entry| entry.listing.id == id);
            measured.for_each(|entry| entry.listing.measure = Some(measure));
        } else if cx.action(&input) == Some(Nav::Back) {
            cx.close();
        }
        match self.menu.update(&input, cx.keys, self.listings.entries.len()) {
            Some(MenuEvent::Moved(_)) => self.look_at_selection(cx),
            Some(MenuEvent::Chosen(row)) => self.choose(row, cx),
            None => {}
        }
    }

    fn draw(&mut self, frame: &mut Frame) {
        let theme = frame.theme;
        let rows: Vec<_> =
            self.listings.entries.iter().map(|it| (it.name(), it.tag(theme))).collect();
        let widest = rows.iter().map(|(name, tag)| width(name) + 1 + width(&tag.content)).max();
        let area = header(frame, "Battles", &self.listings.folder);
        let [left, right] = panes(area, (widest.unwrap_or(0) + Menu::MARGINS).min(area.width / 2));
        let rows =
            rows.into_iter().map(|(name, tag)| spread(name, tag, left.width - Menu::MARGINS));
        self.menu.draw(frame, left, rows);
        let Some(entry) = self.listings.entries.get(self.menu.selected()) else { return };
        match (&entry.listing.scenario, &self.preview) {
            (Err(faults), _) => draw_faults(frame, right, &entry.name(), faults),
            (_, Some(preview)) => {
                let aside = under(left, self.listings.entries.len() + 1);
                preview.draw(frame, right, aside, &entry.facts(preview, theme));
            }
            _ => {}
        }
    }

    fn key_line(&self) -> Vec<Hint> {
        let choose =
            Nav::Select.hint().label(if self.preview.is_some() { "Play" } else { "Read again" });
        vec![choose, Nav::Up.hint().through(Nav::Down).label("Choose"), Nav::Back.hint()]
    }

    fn help(&self) -> &'static str {
        "The battles are in the order in which they are best played. Those marked `2P` are for \
         two people.\n\n\
         *Difficulty* is how often the computer's sergeant wins in your place.\n\n\
         A scenario file of your own is listed here once it is in the folder named at the top, and \
         so are the battles of an add-on, which is a folder in that one."
    }
}
