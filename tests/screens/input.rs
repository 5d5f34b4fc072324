//! From a terminal's bytes to keys, the mouse and pastes.

use monster_hunt::tui::widgets::TextField;
use monster_hunt::tui::{Input, InputParser};
use proptest::prelude::*;

/// What is read from these bursts of bytes and the silence after them.
fn read<'a>(bursts: impl IntoIterator<Item = &'a [u8]>) -> String {
    let mut parser = InputParser::default();
    let mut inputs: Vec<_> = bursts.into_iter().flat_map(|bytes| parser.feed(bytes)).collect();
    inputs.extend(parser.take_esc());
    let describe = |input: Input| match input {
        Input::Key(key) => key.as_letter().map_or(key.to_string(), String::from),
        Input::Hover(at) => format!("hover{at}"),
        Input::Click(at) => format!("click{at}"),
        other => format!("{other:?}"),
    };
    inputs.into_iter().map(describe).collect::<Vec<_>>().join(" ")
}

#[test]
fn bytes_are_read_the_same_however_they_are_split() {
    for (bytes, expected) in [
        ("\x1b\x1b[<35;22;12M", "Esc hover(21, 11)"),
        ("\x1b\x1b[A", "Esc Up"),
        ("\x1b\x1b\x1bOA\x1b", "Esc Esc Up Esc"),
        ("\x1b\x1b[Z", "Esc BackTab"),
        ("\x1b\x03", "Esc Ctrl-c"),
        ("\x1b\x1b[200~e\x1b[Ay\r\x1b[201~q", r#"Esc Paste("e\u{1b}[Ay\r") q"#),
        ("\x1b[M !\"j", "click(0, 1) j"),
        ("\x1b[[A\x1b[1;5C", "F1 Ctrl-Right"),
        ("eЖ🦖\r", "e Ж 🦖 Enter"),
        // What is unknown, cut short or off the screen leaves no keys behind.
        ("\x1b[>1;95;0c\x1b[?1;2c\x1b[99~\x1b[3$j", "j"),
        ("\x1b[<35;2\x1b[B", "Down"),
        ("\x1b[<35;2\x03", "Ctrl-c"),
        ("\x1b[<0;0;5M\x1b[32;5;0Mj", "j"),
    ] {
        for size in 1..=bytes.len() {
            assert_eq!(read(bytes.as_bytes().chunks(size)), expected, "{bytes:?} by {size}");
        }
    }
}

#[test]
fn esc_and_a_letter_are_alt_only_if_they_come_together() {
    assert_eq!(read([&b"\x1bx"[..]]), "Alt-x");
    assert_eq!(read([&b"\x1b"[..], b"x"]), "Esc x");
}

#[test]
fn an_endless_paste_is_cut_and_still_ends() {
    let bytes = format!("\x1b[200~{}\x1b[201~q", "a".repeat(1_100_000));
    let inputs = InputParser::default().feed(bytes.as_bytes());
    assert!(matches!(&inputs[..], [Input::Paste(text), Input::Key(_)] if text.len() < 1 << 20));
}

#[test]
fn pasted_lines_are_kept_apart() {
    for pasted in ["here\nsecond", "here\r\nsecond\r\n", "here\r\rsecond", "here\tsecond"] {
        let mut field = TextField::new("", 40);
        field.update(&Input::Paste(pasted.into()));
        assert_eq!(field.text(), "here second");
    }
}

proptest! {
    #![proptest_config(crate::seeded(2_000))]

    #[test]
    fn ctrl_c_is_heard_after_any_noise(
        noise in prop::collection::vec(prop::sample::select(&b"\x1b\x1b[[[<O;;:019Mm~u\xc3\xff"[..]), 0..24)
    ) {
        let heard = read([&noise[..], b"\x03"]);
        prop_assert!(heard.ends_with("Ctrl-c"), "{heard}");
    }
}
