use super::Bestiary;
use crate::content::resolve::checked_name;
use crate::content::spec::{Row, TableSpec};
use crate::content::{Diagnostics, FieldPath, unknown};
use crate::engine::model::{
    ReactionTable, Response, Ruling, Rulings, Subclass, TableId, same_name,
};

impl Bestiary {
    pub(super) fn find_table(&self, name: &str) -> Result<TableId, String> {
        let names = self.tables.iter().map(|table| &table.name);
        let place = names.clone().position(|known| same_name(known, name));
        place
            .map(|place| TableId(place as u16))
            .ok_or_else(|| unknown("reaction table", name, names))
    }

    pub(super) fn define_table(
        &mut self,
        spec: &TableSpec,
        place: &FieldPath,
        faults: &mut Diagnostics,
    ) {
        let replaced = self.find_table(&spec.name).ok();
        let model = match &spec.like {
            Some(like) => {
                faults.accept(place.field("like"), self.find_table(like)).or(Some(TableId(0)))
            }
            None => replaced,
        };
        let model = model.map(|id| &self.tables[id.index()]);
        let fallback = model.or(self.tables.first());
        let name = checked_name(&spec.name, place.field("name"), faults);
        let mut test = |field, rows, model| fill(field, rows, model, place, faults);
        let table = ReactionTable {
            name,
            in_sight: test("in_sight", &spec.in_sight, model.map(|table| table.in_sight)),
            received_fire: test(
                "received_fire",
                &spec.received_fire,
                model.map(|table| table.received_fire),
            ),
            meets_fire: test("meets_fire", &spec.meets_fire, fallback.map(|it| it.meets_fire)),
            smells_meat: test("smells_meat", &spec.smells_meat, fallback.map(|it| it.smells_meat)),
            hears_noise: test("hears_noise", &spec.hears_noise, fallback.map(|it| it.hears_noise)),
        };
        match replaced {
            Some(id) => self.tables[id.index()] = table,
            None => self.tables.push(table),
        }
    }
}

fn fill(
    test: &'static str,
    rows: &[Row],
    model: Option<Rulings>,
    table: &FieldPath,
    faults: &mut Diagnostics,
) -> Rulings {
    let mut rulings = model.unwrap_or([[Ruling::CARRY_ON; 5]; 3]);
    let mut written = [[false; 5]; 3];
    for (place, row) in table.list(test, rows) {
        if row.within.is_none() && row.otherwise.is_some() {
            faults.error(place.field("otherwise"), "`otherwise` needs a `within` to go with it");
        }
        for &passed in &row.passed {
            let Some(written) = written.get_mut(usize::from(passed)) else {
                faults.error(place.field("passed"), "a creature passes 0, 1 or 2 dice");
                continue;
            };
            for &subclass in &row.who {
                if faults.is_full() {
                    return rulings;
                }
                if std::mem::replace(&mut written[subclass as usize], true) {
                    let cause = format!("a {subclass:?} that passes {passed} has a row already");
                    faults.error(place.clone(), cause);
                }
                rulings[usize::from(passed)][subclass as usize] = ruling(row);
            }
        }
    }
    for (passed, written) in written.iter().enumerate().filter(|_| model.is_none()) {
        let missing = Subclass::ALL.into_iter().filter(|&subclass| !written[subclass as usize]);
        let missing: Vec<String> = missing.map(|subclass| format!("{subclass:?}")).collect();
        if !missing.is_empty() {
            let missing = missing.join(", ");
            let cause = format!("`{test}` has a hole: no row with `passed` {passed} for {missing}");
            faults.error(table.field(test), cause);
        }
    }
    rulings
}

fn ruling(row: &Row) -> Ruling {
    match row.within {
        Some(range) => Ruling {
            within: Some((range, row.does)),
            otherwise: row.otherwise.unwrap_or(Response::CarryOn),
        },
        None => Ruling { within: None, otherwise: row.does },
    }
}
