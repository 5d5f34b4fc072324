use monster_hunt::narrate::{self, Ink, Span};
use monster_hunt::tui::widgets::{Prompt, Question, TextField, fit, inked, spread, width, wrap};
use monster_hunt::tui::{Context, Driver, Frame, Hint, Input, Screen};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Line;

use crate::{assert_shows, snapshot};

#[test]
fn text_is_measured_and_cut_by_columns() {
    assert_eq!([width("Zoë"), width("Zoe\u{308}"), width("世界"), width("a\x1bb")], [3, 3, 4, 2]);
    assert_eq!(fit("Zoë", 5), "Zoë  ");
    assert_eq!(fit("世界世界", 6), "世界… ");
    assert_eq!(spread("Charlie", "ready", 10).to_string(), "Cha… ready");
}

#[test]
fn lines_wrap_between_words_and_inside_only_the_overlong() {
    let wrapped = |text, columns| {
        wrap(&Line::raw(text), columns).iter().map(Line::to_string).collect::<Vec<_>>()
    };
    assert_eq!(wrapped("hold the line now", 8), ["hold the", "line now"]);
    assert_eq!(wrapped("a tyrannosaurus", 8), ["a", "tyrannos", "aurus"]);
    assert_eq!(wrapped("", 8), [""]);
}

/// Opens a dialog at each key, and shows the last number that one answered.
struct Asker(fn(&mut Context), Option<u8>);

impl Screen for Asker {
    fn update(&mut self, mut input: Input, cx: &mut Context) {
        if input.is_press() {
            self.0(cx);
        }
        self.1 = input.take().or(self.1);
    }

    fn draw(&mut self, frame: &mut Frame) {
        frame.text(0, 0, &format!("Heard {:?}", self.1), frame.theme.text);
    }

    fn key_line(&self) -> Vec<Hint> {
        Vec::new()
    }
}

#[test]
fn a_stray_enter_is_not_a_yes() {
    let ask = |cx: &mut Context| {
        cx.open(Question::confirm("End the turn?", "Able has not fired.", "End it", 7u8))
    };
    let mut driver = Driver::new(Asker(ask, None));
    snapshot("question", driver.keys("x"));
    assert_shows(driver.keys("enter"), "Heard None");
    assert_shows(driver.keys("x").click_on("End it"), "Heard Some(7)");
}

#[test]
fn a_prompt_asks_until_its_answer_is_sound_and_takes_a_paste_as_text() {
    let ask = |cx: &mut Context| {
        let parse = |text: &str| text.parse::<u8>().map_err(|_| "Not a number".into());
        cx.open(Prompt::new("Dice", "How many?", TextField::new("", 3), parse));
    };
    let mut driver = Driver::new(Asker(ask, None));
    snapshot("prompt", driver.keys("x").type_text("?").keys("enter"));
    driver.keys("backspace").input(Input::Paste("42\r".into()));
    assert_shows(&driver, "Heard None");
    assert_shows(driver.keys("enter"), "Heard Some(42)");
}

#[test]
fn every_symbol_is_measured_as_the_terminal_measures_it() {
    for symbol in
        ('\u{a1}'..'\u{2800}').filter(|symbol| !symbol.is_alphanumeric()).map(String::from)
    {
        let mut buffer = Buffer::empty(Rect::new(0, 0, 4, 1));
        assert_eq!(
            width(&symbol),
            buffer.set_stringn(0, 0, &symbol, 4, Style::new()).0,
            "{symbol:?}"
        );
    }
}

#[test]
fn a_name_is_kept_on_one_row_and_no_other_words_are() {
    struct Narrow(narrate::Line);
    impl Screen for Narrow {
        fn update(&mut self, _: Input, _: &mut Context) {}

        fn draw(&mut self, frame: &mut Frame) {
            frame.lines(frame.area(), wrap(&inked(&self.0, frame.theme), 20));
        }

        fn key_line(&self) -> Vec<Hint> {
            Vec::new()
        }
    }
    for (before, span, rows) in [
        ("Now charging is ", Span::name("T. rex"), "Now charging is\nT. rex.\n"),
        ("In sight now: ", Span::name("grey 18"), "In sight now:\ngrey 18.\n"),
        ("We set out on ", Span::quiet("June 18"), "We set out on June\n18.\n"),
        ("The die comes up a ", Span::new(Ink::Die, 6), "The die comes up a\n 6 .\n"),
        ("", Span::name("Old King of the Mountain"), "Old King of the\nMountain.\n"),
    ] {
        let mut line = narrate::Line::default();
        line.push(before);
        line.push(span);
        line.push(".");
        let shown = Driver::new(Narrow(line)).text();
        assert!(shown.starts_with(rows), "{shown}");
    }
}
