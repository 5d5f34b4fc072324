//! How the window is shared out between the pane, the decision and the log.

use ratatui::layout::{Constraint, Layout, Margin, Rect, Size};

use crate::tui::widgets::take_rows;

/// The usual places: the pane on the left, the decision on the right, and the log below.
pub(super) struct Regions {
    left: Rect,
    pub panel: Rect,
    log: Rect,
    /// The log is under the pane alone, and a sheet reads well beside the decision.
    is_roomy: bool,
}

/// Where the pane, the decision and the log go for one tab.
pub(super) struct Panes {
    pub pane: Rect,
    pub decision: Option<Rect>,
    pub log: Option<Rect>,
}

impl Regions {
    pub fn of(mut area: Rect, has_a_log: bool) -> Self {
        let is_roomy = area.width >= 110 && area.height >= 32;
        take_rows(&mut area, is_roomy.into());
        let area = area.inner(Margin::new(1, 0));
        let panel = Constraint::Length((area.width * 37 / 100).clamp(39, 56));
        let columns = Layout::horizontal([Constraint::Fill(1), panel]).spacing(2);
        let log_rows = if is_roomy { (area.height / 4).min(14) } else { 4 };
        let log = Constraint::Length(if has_a_log { log_rows } else { 0 });
        let rows = Layout::vertical([Constraint::Fill(1), log]);
        if is_roomy {
            let [left, panel] = columns.areas(area);
            let [left, log] = rows.areas(left);
            Self { left, panel, log, is_roomy }
        } else {
            let [body, log] = rows.areas(area);
            let [left, panel] = columns.areas(body);
            Self { left, panel, log, is_roomy }
        }
    }

    /// In a very large window, takes rows from the log for any map at its largest, and gives the foot
    /// of the decision's panel for a sheet.
    pub fn spread_out(&mut self, has_a_map: bool) -> Option<Rect> {
        const MAP: Size = Size::new(108, 44);
        const SHEET_ROWS: u16 = 24;
        if self.left.width < MAP.width || self.panel.height < MAP.height + 6 {
            return None;
        }
        let more = if has_a_map { MAP.height.saturating_sub(self.left.height) } else { 0 };
        self.left.height += take_rows(&mut self.log, more).height;
        let mut sheet = self.panel;
        self.panel = take_rows(&mut sheet, self.panel.height - SHEET_ROWS);
        Some(sheet)
    }

    pub fn side_by_side(&self) -> Panes {
        let log = Some(self.log).filter(|log| !log.is_empty());
        Panes { pane: self.left, decision: Some(self.panel), log }
    }

    pub fn all_for_the_pane(&self) -> Panes {
        Panes { pane: self.left.union(self.panel).union(self.log), decision: None, log: None }
    }

    pub fn for_a_sheet(&self) -> Panes {
        if self.is_roomy { self.side_by_side() } else { self.all_for_the_pane() }
    }

    pub fn for_the_journal(&self) -> Panes {
        let panes = self.for_a_sheet();
        Panes { pane: panes.pane.union(self.log), log: None, ..panes }
    }

    /// A long story with one way on, which in a small window goes beneath it.
    pub fn for_a_passage(&self) -> Panes {
        if self.is_roomy {
            return self.side_by_side();
        }
        let rows = Layout::vertical([Constraint::Fill(1), Constraint::Length(2)]);
        let [pane, foot] = rows.areas(self.all_for_the_pane().pane);
        Panes { pane, decision: Some(foot), log: None }
    }
}
