//! One key: how it is written, what it is called, and whether a terminal can send it.

use crokey::KeyCombination;
use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use terminput::Encoding;

use super::input::Input;
use super::parser::InputParser;

/// A key and its modifiers. A character that Shift changes is that character, with no Shift.
pub type Key = KeyCombination;

pub(super) const INTERRUPT: Key = Key::one_key(KeyCode::Char('c'), KeyModifiers::CONTROL);
pub(super) const SUSPEND: Key = Key::one_key(KeyCode::Char('z'), KeyModifiers::CONTROL);
pub(super) const REDRAW: Key = Key::one_key(KeyCode::Char('l'), KeyModifiers::CONTROL);

/// The key that a terminal's event means, the same on every platform.
pub(super) fn pressed(mut event: KeyEvent) -> Key {
    if let KeyCode::Char(_) = event.code {
        // Windows reports AltGr as Ctrl+Alt.
        let alt_gr = KeyModifiers::CONTROL | KeyModifiers::ALT;
        if event.modifiers.contains(alt_gr) {
            event.modifiers -= alt_gr;
        }
        event.modifiers -= KeyModifiers::SHIFT;
    }
    Key::one_key(event.code, event.modifiers)
}

/// Reads a key such as `m`, `M`, `shift-m`, `ctrl-r` or `pagedown`.
pub(super) fn parse(text: &str) -> Option<Key> {
    // crokey knows only ASCII, and lowers capitals, so it is asked only for the modifiers.
    let mut letters = text.chars();
    let letter = letters.next_back()?;
    let prefix = letters.as_str();
    let is_character = (prefix.is_empty() || prefix.ends_with('-')) && !letter.is_control();
    let key = crokey::parse(&if is_character { format!("{prefix}x") } else { text.into() });
    let key = key.ok().filter(|key| key.is_ansi_compatible())?;
    let mut modifiers = key.modifiers;
    let has_shift = modifiers.contains(KeyModifiers::SHIFT);
    let code = match *key.codes.first() {
        KeyCode::Tab if has_shift => KeyCode::BackTab,
        code if !is_character => code,
        _ if modifiers.contains(KeyModifiers::CONTROL) => {
            KeyCode::Char(letter.to_ascii_lowercase())
        }
        _ if has_shift && letter.to_uppercase().len() == 1 => {
            let capital = letter.to_uppercase().next()?;
            modifiers.set(KeyModifiers::SHIFT, !capital.is_uppercase());
            KeyCode::Char(capital)
        }
        _ => KeyCode::Char(letter),
    };
    Some(Key::one_key(code, modifiers))
}

/// A key as the settings file has it, for [`parse`] to read back.
pub(super) fn spell(key: Key) -> String {
    key.normalized().to_string()
}

/// A key as the screen shows it.
pub(super) fn name(key: Key) -> String {
    match (*key.codes.first(), key.modifiers) {
        (KeyCode::Char(symbol), KeyModifiers::NONE) if symbol != ' ' => symbol.into(),
        (KeyCode::BackTab, KeyModifiers::SHIFT) => "Shift-Tab".into(),
        (KeyCode::PageUp, KeyModifiers::NONE) => "PgUp".into(),
        (KeyCode::PageDown, KeyModifiers::NONE) => "PgDn".into(),
        _ => spell(key),
    }
}

/// Whether what a terminal sends for a key is read as that key. Ctrl-M, say, is read as Enter.
pub(super) fn can_be_sent(key: Key) -> bool {
    // The parser knows function keys up to F20, but the encoder only up to F12.
    if let KeyCode::F(13..=20) = key.codes.first() {
        return can_be_sent(Key::one_key(KeyCode::F(12), key.modifiers));
    }
    let event: KeyEvent = key.into();
    // terminput's encoder overflows on Ctrl with some other characters.
    let is_ascii = event.code.as_char().is_none_or(|letter| letter.is_ascii());
    if event.modifiers.contains(KeyModifiers::CONTROL) && !is_ascii {
        return false;
    }
    let mut bytes = [0; 16];
    let Ok(event) = terminput_crossterm::to_terminput_key(event) else { return false };
    let Ok(length) = terminput::Event::Key(event).encode(&mut bytes, Encoding::Xterm) else {
        return false;
    };
    let mut parser = InputParser::default();
    let mut inputs = parser.feed(&bytes[..length]);
    inputs.extend(parser.take_esc());
    matches!(inputs[..], [Input::Key(arrived)] if arrived == key)
}
