//! A battle made to order, which the lab balances.

use std::io;
use std::sync::Arc;

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::preview::ScenarioPreview;
use super::shop::{Bought, Shop};
use super::{Seed, SetupScreen, ask_for_seed, two_panes};
use crate::content::land::Landscape;
use crate::content::skirmish::{
    BadForce, Difficulty, Foes, Mission, Options, Scale, SkirmishBuilder, cost,
};
use crate::content::{Diagnostics, ScenarioFile};
use crate::engine::model::SideId;
use crate::lab;
use crate::narrate::capitalised;
use crate::session::fresh_seed;
use crate::store::UserFile;
use crate::store::folders::Folders;
use crate::tui::widgets::{Form, Row, cycle, cycle_or_none, fact, wrap};
use crate::tui::{Context, Frame, Hint, Input, Nav, Screen};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Item {
    Play,
    Another,
    Scale,
    Landscape,
    Foes,
    Mission,
    Difficulty,
    Force,
    Seed,
    Keep,
}

pub struct SkirmishScreen {
    options: Options,
    seed: u64,
    form: Form,
    preview: Result<ScenarioPreview, String>,
    /// What the battle that the lab is balancing is wanted for.
    wanted_for: Option<Item>,
}

struct Balanced {
    options: Options,
    seed: u64,
    draft: Result<ScenarioFile, BadForce>,
}

struct Kept(io::Result<String>);

impl SkirmishScreen {
    pub fn new(seed: u64) -> Self {
        let options = Options::default();
        Self {
            preview: preview(&options, seed),
            options,
            seed,
            form: Form::default(),
            wanted_for: None,
        }
    }

    fn rows(&self) -> Vec<Row<Item>> {
        let Options { scale, landscape, foes, mission, difficulty, force, .. } = &self.options;
        let or_any = |label: Option<&str>| capitalised(label.unwrap_or("any"));
        let busy = |item| if self.wanted_for == Some(item) { "Balancing…" } else { "" };
        let ((width, height), budget) = (scale.cells(), scale.budget());
        let about_mission = mission.map_or("The seed chooses what you must do", Mission::summary);
        let force =
            force.as_ref().map_or("Issued".into(), |force| format!("Yours, {} pts", cost(force)));
        vec![
            Row::button(
                Item::Play,
                "Play",
                busy(Item::Play),
                "The lab plays it many times to make it fair, and then it is your turn.",
            ),
            Row::button(
                Item::Another,
                "Another",
                "",
                "A new map and new forces, with the same choices.",
            ),
            Row::choice(
                Item::Scale,
                "Size",
                capitalised(scale.label()),
                format!("A map of {width}x{height}, and {budget} points of army."),
            ),
            Row::choice(
                Item::Landscape,
                "Landscape",
                or_any(landscape.map(Landscape::label)),
                "The sort of country to fight over.",
            ),
            Row::choice(
                Item::Foes,
                "Foes",
                or_any(foes.map(Foes::label)),
                "What is waiting for you there.",
            ),
            Row::choice(
                Item::Mission,
                "Objective",
                or_any(mission.map(Mission::label)),
                format!("{about_mission}."),
            ),
            Row::choice(
                Item::Difficulty,
                "Difficulty",
                capitalised(difficulty.label()),
                format!("The sergeant would win about {}% in your place.", difficulty.wins()),
            ),
            Row::button(
                Item::Force,
                "Force",
                force,
                "Take what you are issued, or buy your own with points.",
            ),
            Row::button(
                Item::Seed,
                "Seed",
                self.seed.to_string(),
                "One seed gives one battle, to share with a friend.",
            ),
            Row::button(
                Item::Keep,
                "Keep",
                busy(Item::Keep),
                "Save it among your own scenarios, to play or edit later.",
            ),
        ]
    }

    fn act(&mut self, item: Item, by: isize, cx: &mut Context) {
        let Options { scale, landscape, foes, mission, difficulty, force, .. } = &mut self.options;
        match item {
            Item::Play | Item::Keep => return self.balance(item, cx),
            Item::Force => return cx.open(Shop::new(*scale, force.as_deref())),
            Item::Seed => return cx.open(ask_for_seed("The seed fixes the map and both forces.")),
            Item::Another => self.seed = fresh_seed(),
            Item::Scale => *scale = cycle(&Scale::ALL, *scale, by),
            Item::Landscape => *landscape = cycle_or_none(&Landscape::ALL, *landscape, by),
            Item::Foes => *foes = cycle_or_none(&Foes::ALL, *foes, by),
            Item::Mission => *mission = cycle_or_none(&Mission::ALL, *mission, by),
            Item::Difficulty => *difficulty = cycle(&Difficulty::ALL, *difficulty, by),
        }
        self.start_again();
    }

    fn start_again(&mut self) {
        (self.preview, self.wanted_for) = (preview(&self.options, self.seed), None);
    }

    fn balance(&mut self, purpose: Item, cx: &mut Context) {
        if self.wanted_for.replace(purpose).is_none() {
            let (options, seed) = (self.options.clone(), self.seed);
            cx.spawn(move |_| Balanced {
                draft: lab::skirmish::generate(&options, seed).map(|made| made.draft),
                options,
                seed,
            });
        }
    }

    fn use_battle(&mut self, draft: Result<ScenarioFile, BadForce>, cx: &mut Context) {
        let seed = self.seed;
        match (self.wanted_for.take(), draft) {
            (None, _) => {}
            (_, Err(fault)) => cx.warn(capitalised(&fault.to_string())),
            (Some(Item::Keep), Ok(draft)) => {
                cx.run_io(move |folders| Kept(keep(&draft, seed, folders)))
            }
            (_, Ok(draft)) => match draft.check(&mut Diagnostics::default()) {
                Some(checked) => cx.open(SetupScreen::new("", checked, seed)),
                None => cx.warn("That battle does not fit its map. Try another."),
            },
        }
    }
}

/// The map and the army, which balancing does not change.
fn preview(options: &Options, seed: u64) -> Result<ScenarioPreview, String> {
    let builder = SkirmishBuilder::new(options, seed).map_err(|fault| fault.to_string())?;
    let mut scenario =
        builder.draft(builder.army_points()).resolve(seed).map_err(|faults| faults.to_string())?;
    // It tells of monsters that have yet to be chosen.
    scenario.briefing.clear();
    let mut preview = ScenarioPreview::opening(Arc::new(scenario), Some(SideId(0)));
    preview.scene.iter_mut().for_each(|scene| {
        scene.pieces.retain(|piece| piece.squad.is_some());
        scene.heard.clear();
    });
    Ok(preview)
}

/// Writes the battle to a new file in the player's folder, and returns its path.
fn keep(draft: &ScenarioFile, seed: u64, folders: &Folders) -> io::Result<String> {
    let folder = folders.scenarios().ok_or(io::Error::other("there is no home folder"))?;
    let mut file = UserFile::numbered(folder, format!("skirmish-{seed}"));
    file.write(&draft.to_ron()).map_err(io::Error::other)?;
    Ok(file.path().display().to_string())
}

impl Screen for SkirmishScreen {
    fn update(&mut self, mut input: Input, cx: &mut Context) {
        if let Some(Seed(seed)) = input.take() {
            self.seed = seed;
            self.start_again();
        } else if let Some(Bought(force)) = input.take() {
            self.options.force = force;
            self.start_again();
        } else if let Some(Balanced { options, seed, draft }) = input.take() {
            if (&options, seed) == (&self.options, self.seed) {
                self.use_battle(draft, cx);
            }
        } else if let Some(Kept(outcome)) = input.take() {
            match outcome {
                Ok(path) => cx.notify(format!("Kept as {path}")),
                Err(cause) => cx.warn(format!("Not kept: {cause}")),
            }
        } else if cx.action(&input) == Some(Nav::Back) {
            cx.close();
        } else if let Some((item, by)) = self.form.update(&input, cx.keys, &self.rows()) {
            self.act(item, by, cx);
        }
    }

    fn draw(&mut self, frame: &mut Frame) {
        let [left, right] = two_panes(frame, "Skirmish", "");
        self.form.draw(frame, left, &self.rows());
        match &self.preview {
            Ok(preview) => {
                let mut facts = preview.forces([SideId(0)], frame.theme);
                facts.push(fact("Monsters", "As many as the lab finds fair"));
                preview.draw(frame, right, Rect::ZERO, &facts);
            }
            Err(fault) => {
                let text = format!("{}. Change the size or the force.", capitalised(fault));
                frame.lines(right, wrap(&Line::styled(text, frame.theme.bad), right.width));
            }
        }
    }

    fn key_line(&self) -> Vec<Hint> {
        self.form.key_line()
    }

    fn help(&self) -> &'static str {
        "A skirmish is a new battle on a new map. Whatever you leave as *Any*, the seed chooses."
    }
}
