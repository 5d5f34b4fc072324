//! The selection's tricks, and the preview of the one in hand.

use ratatui::text::{Line, Span};

use super::{Click, Need, Panel};
use crate::engine::model::{Effect, Verb};
use crate::engine::view::View;
use crate::session::{Group, Odds, Preview, Trick, TrickPreview};
use crate::tui::battle::keys::Battle;
use crate::tui::battle::map::Region;
use crate::tui::battle::selection::Selection;
use crate::tui::battle::tricks::{self, Offer};

/// What a trick is for, in a few words.
fn purpose(Offer { key, trick, .. }: &Offer) -> &'static str {
    match (key, trick) {
        (_, Trick::Verb(Verb::Watch)) => "fire as they come",
        (_, Trick::Verb(Verb::Shout)) => "draw or drive them",
        (_, Trick::Verb(Verb::Roar)) => "scare or draw them",
        (_, Trick::Verb(Verb::Feed)) => "heal at meat",
        (Battle::Flare, _) => "keep them off",
        (Battle::Trap, _) => "stop one dead",
        (Battle::Dynamite, _) => "after they move",
        _ => "lure hunters",
    }
}

impl Panel<'_> {
    /// A row for each, which can be clicked. In a short window they share one.
    pub(super) fn tricks(&mut self, view: View, selection: &Selection) {
        let offers = selection.group.map_or_else(Vec::new, |who| tricks::offers(view, who));
        let named = |panel: &Self, offer: &Offer, gap: &str| match offer.is_ready {
            true => vec![panel.key(offer.key), format!("{gap}{}", offer.label).into()],
            false => vec![panel.quiet(format!("-{gap}{}", offer.label))],
        };
        if self.is_short() && !offers.is_empty() {
            let comma = || Span::raw(", ");
            let each = offers.iter().flat_map(|it| [vec![comma()], named(self, it, " ")].concat());
            return self.clauses(Need::Useful, Line::from_iter(each.skip(1)));
        }
        for offer in &offers {
            let (left, right) = (named(self, offer, "  "), self.quiet(purpose(offer)));
            self.pair(Need::Useful, left, right).click = Some(Click::Key(offer.key));
        }
    }

    /// Traps can be laid anywhere in the zone at deployment, and never so freely again.
    pub(super) fn traps_to_lay(&mut self, view: View) {
        for group in Group::all(view) {
            let Group::Squad(squad) = group else { continue };
            let (name, key) = (&view.scenario().squad(squad).name, self.keys.name(Battle::Trap));
            let offers = tricks::offers(view, group).into_iter();
            for Offer { label, .. } in offers.filter(|it| it.key == Battle::Trap && it.is_ready) {
                self.advise(Need::Always, &format!("{label} to place: pick {name}, then `{key}`."));
            }
        }
    }

    pub(super) fn trick(&mut self, view: View, preview: &Preview, trick: &TrickPreview) {
        self.heading(&trick.trick.label(view, trick.by[0].into()));
        self.perils(view, preview);
        let outlooks = self.intent.and_then(|(_, intent)| intent.now().zip(intent.after()));
        let in_vain = outlooks.and_then(|(now, after)| trick.in_vain(view, now, after));
        in_vain.iter().for_each(|line| self.tell(Need::Always, line));
        let odds = Odds::Forecast(self.intent.and_then(|(_, intent)| intent.after()));
        self.foretold = trick.foretold(view, odds);
        for (place, line) in trick.lines(view, !preview.moves.is_empty(), odds).iter().enumerate() {
            let need = if place < 2 { Need::Always } else { Need::Useful };
            self.tell(need, line);
        }
        let regions = match trick.trick {
            Trick::Verb(Verb::Watch) => vec![("watched", Region::Watched)],
            Trick::Verb(Verb::Shout) => vec![("earshot", Region::Earshot)],
            Trick::Verb(_) => Vec::new(),
            Trick::Gear(gear) => {
                let effects = view.scenario().gear(gear).effects.iter().map(|it| match it {
                    Effect::Meat { .. } => ("scent", Region::Scent),
                    Effect::Flame { .. } => ("feared", Region::Feared),
                    Effect::Snare { .. } => ("jaws", Region::Jaws),
                    Effect::Blast { .. } => ("blast", Region::Blast),
                });
                [("range", Region::InRange)].into_iter().chain(effects).collect()
            }
        };
        let swatches = regions.into_iter().flat_map(|it| [self.swatch(it.0, it.1), " ".into()]);
        self.text(Need::Extra, Line::from_iter(swatches));
    }

    /// What may go wrong with an order: fire, a blast, or a creature that will not obey.
    pub(super) fn perils(&mut self, view: View, preview: &Preview) {
        for peril in &preview.perils {
            self.text(Need::Always, Span::styled(peril.sentence(view), self.theme.bad.bold()));
        }
        preview.disobedience(view).iter().for_each(|line| self.tell(Need::Always, line));
    }
}
