//! Small screens that ask one thing, and answer the screen below with a message.

use std::any::Any;

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::{Menu, MenuEvent, TextField, dialog_box, take_rows, wrap};
use crate::actions;
use crate::tui::{Actions, Context, Frame, Hint, Input, Keys, Nav, Screen};

const WIDTH: u16 = 58;

actions! {
    pub enum Reply("Questions") {
        Yes = ["y"], "Yes", "Answer yes";
        No = ["n"], "No", "Answer no";
    }
}

type Answer = Box<dyn FnOnce(&mut Context) + Send>;
type Shortcut = Box<dyn Fn(Keys, &Input) -> bool + Send>;

/// Some text and a list of answers. Going back sends no message.
pub struct Question {
    title: String,
    text: String,
    choices: Vec<(String, Answer)>,
    /// Each with the place of the choice that it makes.
    shortcuts: Vec<(usize, Shortcut)>,
    is_yes_or_no: bool,
    menu: Menu,
}

impl Question {
    /// A question with no answers yet. With no text either, it is a pop-up menu.
    pub fn new(title: impl Into<String>, text: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            text: text.into(),
            choices: Vec::new(),
            shortcuts: Vec::new(),
            is_yes_or_no: false,
            menu: Menu::default(),
        }
    }

    /// A message with one answer, OK.
    pub(crate) fn tell(title: impl Into<String>, text: impl Into<String>) -> Self {
        Self::new(title, text).cancel("OK")
    }

    /// Sends `value` on a yes. No is selected, so that a stray Enter does nothing.
    pub fn confirm(
        title: impl Into<String>,
        text: impl Into<String>,
        yes: &str,
        value: impl Any + Send,
    ) -> Self {
        let mut question = Self::new(title, text).choice(yes, value).cancel("Cancel");
        question.is_yes_or_no = true;
        question.select(1)
    }

    /// Adds an answer that sends `value`.
    pub(crate) fn choice(mut self, label: impl Into<String>, value: impl Any + Send) -> Self {
        self.choices.push((label.into(), Box::new(|cx| cx.answer(value))));
        self
    }

    /// Lets the action's key give the answer that was added last.
    pub(crate) fn on_key<A: Actions + PartialEq + Send + 'static>(mut self, action: A) -> Self {
        let is_pressed = move |keys: Keys, input: &Input| keys.action(input) == Some(action);
        self.shortcuts.push((self.choices.len() - 1, Box::new(is_pressed)));
        self
    }

    /// Adds an answer that sends nothing.
    pub(crate) fn cancel(mut self, label: impl Into<String>) -> Self {
        self.choices.push((label.into(), Box::new(|cx| cx.close())));
        self
    }

    pub(crate) fn select(mut self, choice: usize) -> Self {
        self.menu.select(choice);
        self
    }
}

impl Screen for Question {
    fn update(&mut self, input: Input, cx: &mut Context) {
        let reply = cx.action::<Reply>(&input).filter(|_| self.is_yes_or_no);
        let event = self.menu.update(&input, cx.keys, self.choices.len());
        let shortcut = self.shortcuts.iter().find(|it| it.1(cx.keys, &input)).map(|it| it.0);
        if let Some(MenuEvent::Chosen(choice)) =
            reply.map(|reply| reply.index()).or(shortcut).map(MenuEvent::Chosen).or(event)
        {
            self.choices.remove(choice).1(cx);
        } else if cx.action(&input) == Some(Nav::Back) || matches!(input, Input::RightClick(_)) {
            cx.close();
        }
    }

    fn draw(&mut self, frame: &mut Frame) {
        let labels = self.choices.iter().map(|(label, _)| label.as_str());
        let longest = self.text.lines().chain(labels.clone()).chain([&*self.title]);
        let width =
            (longest.map(super::width).max().unwrap_or(0) + Menu::MARGINS).clamp(30, WIDTH + 12);
        let choices = self.choices.len().min(frame.area().height.into()) as u16;
        let mut inside = explain(frame, &self.title, &self.text, width, choices);
        self.menu.draw(frame, take_rows(&mut inside, choices), labels.map(Line::raw));
    }

    fn key_line(&self) -> Vec<Hint> {
        let replies =
            [Reply::Yes.hint(), Reply::No.hint()].into_iter().filter(|_| self.is_yes_or_no);
        replies.chain([Nav::Select.hint(), Nav::Back.hint()]).collect()
    }

    fn is_overlay(&self) -> bool {
        true
    }
}

/// Draws a dialog's box and as much of its text as leaves `rows` free. Returns those rows.
fn explain(frame: &mut Frame, title: &str, text: &str, width: u16, rows: u16) -> Rect {
    let mut lines: Vec<_> = text.lines().flat_map(|line| wrap(&Line::raw(line), width)).collect();
    lines.truncate(frame.area().height.saturating_sub(rows + 5).into());
    lines.extend((!lines.is_empty()).then(Line::default));
    let inside = dialog_box(frame, title, width, lines.len() as u16 + rows);
    frame.lines(inside, lines)
}

/// Draws a dialog with a text field, and under it what is wrong with the text.
pub fn draw_prompt(frame: &mut Frame, title: &str, text: &str, field: &TextField, fault: &str) {
    let fault = wrap(&Line::styled(fault, frame.theme.bad), WIDTH);
    let mut inside = explain(frame, title, text, WIDTH, 1 + fault.len().min(4) as u16);
    field.draw(frame, take_rows(&mut inside, 1));
    frame.lines(inside, fault);
}

type Parser<T> = Box<dyn Fn(&str) -> Result<T, String> + Send>;

/// Asks for a line of text, until `parse` accepts it. What that makes of it is the message.
pub struct Prompt<T> {
    title: String,
    text: String,
    field: TextField,
    parse: Parser<T>,
    fault: String,
}

impl<T> Prompt<T> {
    pub fn new(
        title: impl Into<String>,
        text: impl Into<String>,
        field: TextField,
        parse: impl Fn(&str) -> Result<T, String> + Send + 'static,
    ) -> Self {
        Self {
            title: title.into(),
            text: text.into(),
            field,
            parse: Box::new(parse),
            fault: String::new(),
        }
    }
}

impl<T: Any + Send> Screen for Prompt<T> {
    fn update(&mut self, input: Input, cx: &mut Context) {
        if self.field.update(&input) {
            return self.fault.clear();
        }
        match cx.action(&input) {
            Some(Nav::Select) => match (self.parse)(self.field.text().trim()) {
                Ok(value) => cx.answer(value),
                Err(fault) => self.fault = fault,
            },
            Some(Nav::Back) => cx.close(),
            _ => {}
        }
    }

    fn draw(&mut self, frame: &mut Frame) {
        draw_prompt(frame, &self.title, &self.text, &self.field, &self.fault);
    }

    fn key_line(&self) -> Vec<Hint> {
        vec![Nav::Select.hint().label("OK"), Nav::Back.hint().label("Cancel")]
    }

    fn is_overlay(&self) -> bool {
        true
    }

    fn is_typing(&self) -> bool {
        true
    }
}
