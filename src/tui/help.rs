//! Help for whichever screen asked: what it is for, and every key that it takes.

use ratatui::text::{Line, Span};

use super::widgets::{Scroll, dialog_box, fit, markup, width, wrap};
use super::{ActionRef, Actions, Context, Frame, Hint, Input, KeyTable, Nav, Screen};

/// The room that one column of keys needs.
const COLUMN: u16 = 54;

pub(super) struct Help {
    text: &'static str,
    tables: Vec<&'static KeyTable>,
    scroll: Scroll,
}

impl Help {
    pub fn about(screen: &dyn Screen) -> Self {
        let mut tables = screen.key_tables();
        tables.retain(|table| table.name != Nav::TABLE.name);
        tables.push(Nav::TABLE);
        Self { text: screen.help(), tables, scroll: Scroll::default() }
    }

    fn lines(&self, frame: &Frame, columns: u16) -> Vec<Line<'static>> {
        let theme = frame.theme;
        let mut lines = markup(self.text, theme, columns);
        let across = (columns / COLUMN).max(1);
        for table in &self.tables {
            lines.extend((!lines.is_empty()).then(Line::default));
            lines.push(Line::styled(table.title, theme.text.bold()));
            let entries = entries(frame, table, columns / across);
            let (left, right) = entries.split_at(entries.len().div_ceil(across.into()));
            let (left, right) = (left.concat(), right.concat());
            let blank = Line::raw(fit("", columns / across));
            for row in 0..left.len().max(right.len()) {
                let mut line = left.get(row).unwrap_or(&blank).clone();
                line.extend(right.get(row).cloned().unwrap_or_default());
                lines.push(line);
            }
        }
        lines.push(Line::default());
        let closing = "`Ctrl-C` saves and leaves. The mouse can click any key on the bottom line.";
        lines.extend(markup(closing, theme, columns));
        lines
    }
}

/// Each action's keys and help, as lines of exactly `columns`.
fn entries(frame: &Frame, table: &'static KeyTable, columns: u16) -> Vec<Vec<Line<'static>>> {
    let key_columns =
        table.refs().map(|action| width(&frame.keys.names(action))).max().unwrap_or(0).clamp(9, 20)
            + 2;
    let room = columns - key_columns;
    let entry = |run: &[ActionRef]| {
        let action = run[0];
        let mut keys = match *run {
            [first, .., last] => format!("{} to {}", frame.keys.name(first), frame.keys.name(last)),
            _ => frame.keys.names(action),
        };
        let line = |help: Line| {
            let keys = fit(&std::mem::take(&mut keys), key_columns);
            let keys = Span::styled(keys, frame.theme.accent.bold());
            Line::from(vec![keys, fit(&help.to_string(), room).into()])
        };
        wrap(&Line::raw(action.spec().help), room - 2).into_iter().map(line).collect()
    };
    // Actions of one name on a run of digits share an entry.
    let digit = |action: ActionRef| frame.keys.names(action).parse::<u8>().ok();
    let runs_on = |&one: &ActionRef, &next: &ActionRef| {
        one.spec().label == next.spec().label
            && digit(one).zip(digit(next)).is_some_and(|(one, next)| one + 1 == next)
    };
    table.refs().collect::<Vec<_>>().chunk_by(runs_on).map(entry).collect()
}

impl Screen for Help {
    fn update(&mut self, input: Input, cx: &mut Context) {
        if !self.scroll.update(&input, cx.keys)
            && (matches!(cx.action(&input), Some(Nav::Back | Nav::Select | Nav::Help))
                || matches!(input, Input::RightClick(_)))
        {
            cx.close();
        }
    }

    fn draw(&mut self, frame: &mut Frame) {
        let columns = (frame.area().width - 10).min(2 * COLUMN + 2);
        let lines = self.lines(frame, columns);
        let inside = dialog_box(frame, "Help", columns + 1, lines.len() as u16);
        self.scroll.draw(frame, inside, &lines);
    }

    fn key_line(&self) -> Vec<Hint> {
        vec![Nav::Up.hint().through(Nav::Down).label("Scroll"), Nav::Back.hint()]
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
