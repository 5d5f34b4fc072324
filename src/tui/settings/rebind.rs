//! Every key of every screen, and changing them.

use itertools::chain;
use ratatui::text::{Line, Span};

use crate::actions;
use crate::store::settings::Binding;
use crate::tui::key;
use crate::tui::widgets::{Menu, MenuEvent, Question, dialog_box, fit, header, wrap};
use crate::tui::{
    ActionRef, Actions, Context, Frame, Hint, Input, Key, KeyTable, Keys, Nav, Screen, key_tables,
};

actions! {
    pub enum Rebinding("Changing keys") {
        Add = ["a"], "Add a key", "Give the action one more key";
        Restore = ["d"], "Default", "Give the action its usual keys";
        RestoreAll = ["shift-d"], "All defaults", "Give every action its usual keys";
    }
}

pub struct KeysScreen {
    actions: Vec<ActionRef>,
    menu: Menu,
}

struct Captured {
    key: Key,
    is_extra: bool,
}

struct RestoreAll;

impl Default for KeysScreen {
    fn default() -> Self {
        Self {
            actions: key_tables().into_iter().flat_map(KeyTable::refs).collect(),
            menu: Menu::with_preview(),
        }
    }
}

/// Gives an action these keys, unless one of them is taken.
fn bind(cx: &mut Context, action: ActionRef, keys: Vec<Key>) {
    let mut settings = cx.settings.clone();
    settings.keys.retain(|binding| !action.is_named(&binding.action));
    if let Some(objection) = Keys::new(&settings).objection(action, &keys) {
        return cx.warn(objection + ".");
    }
    if !action.default_keys().eq(keys.iter().copied()) {
        let keys = keys.into_iter().map(key::spell).collect();
        settings.keys.push(Binding { action: action.id(), keys });
    }
    cx.change_settings(settings);
}

impl Screen for KeysScreen {
    fn update(&mut self, mut input: Input, cx: &mut Context) {
        let event = self.menu.update(&input, cx.keys, self.actions.len());
        let action = self.actions[self.menu.selected()];
        if let Some(Captured { key, is_extra }) = input.take() {
            let kept = cx.keys.of(action).filter(|&old| is_extra && old != key);
            return bind(cx, action, kept.chain([key]).collect());
        }
        if let Some(RestoreAll) = input.take() {
            let mut settings = cx.settings.clone();
            settings.keys.clear();
            return cx.change_settings(settings);
        }
        match cx.action(&input) {
            Some(Rebinding::Add) => cx.open(Capture { action, is_extra: true }),
            Some(Rebinding::Restore) => bind(cx, action, action.default_keys().collect()),
            Some(Rebinding::RestoreAll) => {
                let text = "Give every action its usual keys?";
                cx.open(Question::confirm("All defaults", text, "Restore", RestoreAll));
            }
            None if matches!(event, Some(MenuEvent::Chosen(_))) => {
                cx.open(Capture { action, is_extra: false })
            }
            None if cx.action(&input) == Some(Nav::Back) => cx.close(),
            None => {}
        }
    }

    fn draw(&mut self, frame: &mut Frame) {
        let (theme, keys) = (frame.theme, frame.keys);
        let note = format!("{}   * marks a change", self.actions[self.menu.selected()].id());
        let area = header(frame, "Keys", &note);
        let rows = self.actions.iter().map(|&action| {
            let is_first = action.table().refs().next() == Some(action);
            let title = if is_first { action.table().title } else { "" };
            let is_changed = !keys.of(action).eq(action.default_keys());
            Line::from(vec![
                Span::styled(fit(title, 18), theme.muted),
                Span::raw(if is_changed { "* " } else { "  " }),
                Span::styled(fit(&keys.names(action), 16), theme.accent.bold()),
                Span::raw(action.spec().help),
            ])
        });
        self.menu.draw(frame, area, rows);
    }

    fn key_line(&self) -> Vec<Hint> {
        let own = Rebinding::ALL.iter().map(|action| action.hint());
        chain!([Nav::Select.hint().label("Change")], own, [Nav::Back.hint()]).collect()
    }

    fn key_tables(&self) -> Vec<&'static KeyTable> {
        vec![Rebinding::TABLE]
    }
}

/// Waits for the key to bind.
struct Capture {
    action: ActionRef,
    is_extra: bool,
}

impl Screen for Capture {
    fn update(&mut self, input: Input, cx: &mut Context) {
        match input {
            _ if cx.action(&input) == Some(Nav::Back) => cx.close(),
            Input::Key(key) => cx.answer(Captured { key, is_extra: self.is_extra }),
            _ if input.is_press() => cx.close(),
            _ => {}
        }
    }

    fn draw(&mut self, frame: &mut Frame) {
        let lines = wrap(&Line::raw(format!("Press the key for: {}", self.action.spec().help)), 50);
        let inside = dialog_box(frame, self.action.spec().label, 50, lines.len() as u16);
        frame.lines(inside, lines);
    }

    fn key_line(&self) -> Vec<Hint> {
        vec![Nav::Back.hint().label("Cancel")]
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
