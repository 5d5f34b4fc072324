//! The dialog that shows the chat as it comes, and takes a remark.

use itertools::Itertools;
use ratatui::text::{Line, Span};

use crate::session::{LONGEST_REMARK, Member};
use crate::tui::battle::orders::sentence;
use crate::tui::widgets::{TextField, dialog_box, take_rows, wrap};
use crate::tui::{Actions, Context, Frame, Hint, Input, Nav, Screen};

const COLUMNS: u16 = 64;
/// The most that the remarks take, which fits the smallest window.
const ROWS: usize = 12;
/// The characters that are left are counted down from here.
const WARNS_AT: usize = 40;

pub(super) struct ChatDialog {
    member: Member,
    field: TextField,
    fault: String,
    /// How many rows it has been scrolled back, and how many it could be.
    back: usize,
    hidden: usize,
}

impl ChatDialog {
    pub fn new(member: Member) -> Self {
        let field = TextField::new("", LONGEST_REMARK);
        Self { member, field, fault: String::new(), back: 0, hidden: 0 }
    }
}

impl Screen for ChatDialog {
    fn update(&mut self, input: Input, cx: &mut Context) {
        self.member.hear();
        if self.field.update(&input) {
            return self.fault.clear();
        }
        match cx.action(&input) {
            Some(Nav::Select) if !self.field.text().trim().is_empty() => {
                match self.member.say(self.field.text()) {
                    Ok(()) => cx.close(),
                    Err(why) => self.fault = sentence(why),
                }
            }
            Some(Nav::Select | Nav::Back) => cx.close(),
            Some(Nav::Up) => self.back = self.hidden.min(self.back + 1),
            Some(Nav::Down) => self.back = self.back.saturating_sub(1),
            _ => {}
        }
    }

    fn draw(&mut self, frame: &mut Frame) {
        let theme = frame.theme;
        let remarks = self.member.chat(usize::MAX).into_iter().rev().map(|it| {
            let side = Span::styled(format!("{}: ", it.speaker()), theme.accent.bold());
            wrap(&Line::from(vec![side, it.text.into()]), COLUMNS)
        });
        let mut rows = remarks.concat();
        if rows.is_empty() {
            rows.push(Line::styled("Everyone in the game will read it.", theme.muted));
        }
        self.hidden = rows.len().saturating_sub(ROWS);
        let shown = rows.into_iter().skip(self.hidden.saturating_sub(self.back)).take(ROWS);
        let height = shown.len() + 2 + usize::from(!self.fault.is_empty());
        let inside = dialog_box(frame, "Chat", COLUMNS, height as u16);
        let typed = self.field.text().chars().count();
        let count = match LONGEST_REMARK.saturating_sub(typed) {
            0 => Line::styled(format!("Full, at {LONGEST_REMARK} characters"), theme.bad),
            left @ ..=WARNS_AT => Line::styled(format!("{left} left"), theme.muted),
            _ => Line::default(),
        };
        let mut inside = frame.lines(inside, shown.chain([count.right_aligned()]));
        self.field.draw(frame, take_rows(&mut inside, 1));
        frame.lines(inside, [Line::styled(self.fault.as_str(), theme.bad)]);
    }

    fn key_line(&self) -> Vec<Hint> {
        let earlier = (self.hidden > 0).then(|| Nav::Up.hint().label("Earlier"));
        let keys = [Nav::Select.hint().label("Say it"), Nav::Back.hint().label("Close")];
        keys.into_iter().chain(earlier).collect()
    }

    fn is_overlay(&self) -> bool {
        true
    }

    fn is_typing(&self) -> bool {
        true
    }
}
