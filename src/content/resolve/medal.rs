//! Checks a scenario's medals, and finds the figures that they name.

use super::agenda::Agenda;
use super::objective::{Reader, Whose};
use super::{checked_name, within};
use crate::content::FieldPath;
use crate::content::spec::FeatSpec;
use crate::engine::model::{Feat, Means, Medal, Turn, same_name};

/// The objectives that medals ask for go on the end of the first side's `agenda`.
pub(super) fn read(reader: &mut Reader, agenda: &mut Agenda, turns: Turn) -> Vec<Medal> {
    let spec = reader.spec;
    if spec.medals.len() > Medal::MOST {
        reader
            .faults
            .error(FieldPath::of("medals"), format!("the limit is {} medals", Medal::MOST));
        return Vec::new();
    }
    reader.side = Medal::SIDE;
    let mut medals: Vec<Medal> = Vec::new();
    for (place, medal) in FieldPath::TOP.list("medals", &spec.medals) {
        let title = checked_name(&medal.title, place.field("title"), reader.faults);
        if medals.iter().any(|earlier| same_name(&earlier.title, &title)) {
            reader.faults.error(place.field("title"), format!("two medals are titled `{title}`"));
        }
        if medal.feats.len() > Medal::MOST_FEATS {
            let cause = format!("the limit is {} feats for a medal", Medal::MOST_FEATS);
            reader.faults.error(place.field("feats"), cause);
            continue;
        }
        let feats = place.list("feats", &medal.feats);
        let feats =
            feats.filter_map(|(place, feat)| reader.feat(feat, agenda, turns, &place)).collect();
        medals.push(Medal { title, feats });
    }
    medals
}

impl Reader<'_> {
    fn feat(
        &mut self,
        feat: &FeatSpec,
        agenda: &mut Agenda,
        turns: Turn,
        place: &FieldPath,
    ) -> Option<Feat> {
        let enemies =
            self.roster.figures.iter().filter(|it| !self.roster.is_friend(self.side, it)).count()
                as u16;
        Some(match *feat {
            FeatSpec::NoLoss => Feat::NoLoss,
            FeatSpec::Achieve(ref objective) => {
                Feat::Achieve(agenda.add_optional(self, objective, &place.item(0)))
            }
            FeatSpec::NoShot => Feat::NoShot,
            FeatSpec::ByTurn(turn) => {
                Feat::ByTurn(within(place, "ByTurn", Some(turn), Turn(1)..=turns, self.faults)?)
            }
            FeatSpec::Kill { ref who, count, by } => {
                if !self.spec.fieldcraft && by.is_some_and(|by| by != Means::Creature) {
                    let cause = "nothing dies in this way without `fieldcraft: true`";
                    self.faults.warn(place.field("by"), cause);
                }
                let figures = match who.is_empty() {
                    true => Vec::new(),
                    false if count.is_some() => self.figures(who, Whose::Enemy, place)?,
                    false => self.all_of(who, Whose::Enemy, place)?,
                };
                let most = if figures.is_empty() { enemies } else { figures.len() as u16 };
                let count = within(place, "count", count, 1..=most, self.faults);
                Feat::Kill { count: count.unwrap_or(figures.len().max(1) as u16), figures, by }
            }
            FeatSpec::OneBlast(count) => {
                Feat::OneBlast(within(place, "OneBlast", Some(count), 1..=enemies, self.faults)?)
            }
            FeatSpec::Unused(ref name) => {
                let gear = self.faults.accept(place.clone(), self.bestiary.find_gear(name))?;
                Feat::Unused(self.bestiary.gear[gear.index()].name.clone())
            }
            FeatSpec::Untouched { ref who } => {
                Feat::Untouched(self.figures(who, Whose::OwnFirst, place)?)
            }
            FeatSpec::Spare { ref who } => {
                Feat::Spare(self.figures(who, Whose::OwnFirst, place)?)
            }
        })
    }
}
