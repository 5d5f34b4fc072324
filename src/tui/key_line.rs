//! The bottom line: the keys that work now, each of which can be clicked.

use std::borrow::Cow;

use ratatui::layout::Rect;

use super::frame::Frame;
use super::key;
use super::keys::ActionRef;
use super::widgets::width;

/// One entry of the key line. Make one with [`Actions::hint`](super::Actions::hint).
#[derive(Debug, Clone, PartialEq)]
pub struct Hint {
    action: ActionRef,
    last: Option<ActionRef>,
    label: Cow<'static, str>,
}

impl Hint {
    pub(super) fn new(action: ActionRef) -> Self {
        Self { action, last: None, label: action.spec().label.into() }
    }

    /// Says what the key does just now, in place of its usual label.
    pub(crate) fn label(self, label: impl Into<Cow<'static, str>>) -> Self {
        Self { label: label.into(), ..self }
    }

    /// Stands for a run of keys, as `1-4` or `Left/Right`.
    pub fn through(self, last: impl Into<ActionRef>) -> Self {
        Self { last: Some(last.into()), ..self }
    }

    fn key_text(&self, frame: &Frame, typing: bool) -> String {
        // In a text field a printable key types itself, so show the action's other key.
        let usable = frame.keys.of(self.action).find(|key| !typing || key.as_letter().is_none());
        let first = usable.map(key::name).unwrap_or_default();
        match self.last.filter(|&last| last != self.action).map(|last| frame.keys.name(last)) {
            Some(last) if first.parse::<u8>().is_ok() => format!("{first}-{last}"),
            Some(last) => format!("{first}/{last}"),
            None => first,
        }
    }
}

/// Draws as many hints as fit. The last is kept whatever else has to go.
pub(super) fn draw(frame: &mut Frame, area: Rect, hints: &[Hint], typing: bool) {
    let theme = frame.theme;
    frame.fill(area, theme.text.on(theme.bar));
    let mut entries: Vec<_> =
        hints.iter().map(|hint| (hint, hint.key_text(frame, typing))).collect();
    let fits = |entries: &[(&Hint, String)], gap: u16| {
        let columns = |(hint, key): &(&Hint, String)| width(key) + 1 + width(&hint.label) + gap;
        entries.iter().map(columns).map(usize::from).sum::<usize>() < usize::from(area.width + gap)
    };
    let gap = if fits(&entries, 3) { 3 } else { 2 };
    while entries.len() > 1 && !fits(&entries, gap) {
        entries.remove(entries.len() - 2);
    }
    let mut x = area.x + 1;
    for (hint, key) in entries {
        let after_key = frame.text(x, area.y, &key, theme.accent.bold());
        let end = frame.text(after_key + 1, area.y, &hint.label, theme.text);
        frame.hotspot(Rect::new(x, area.y, end.saturating_sub(x), 1), hint.action);
        x = end + gap;
    }
}
