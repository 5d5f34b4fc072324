//! The kinds, gear and reaction tables that a scenario can use: the built-in ones, and its own.

mod attack;
mod gear;
mod kind;
mod table;

use std::ops::Range;
use std::sync::{Arc, LazyLock};

use rustc_hash::FxHashMap;

use super::spec::{GearSpec, KindSpec, KindsFile, TableSpec};
use super::{Diagnostics, FieldPath, ScenarioFile, ron_options, unknown};
use crate::engine::model::{Gear, Kind, KindId, ReactionTable, Role, TableId, name_key, same_name};

#[derive(Clone, Debug, Default)]
pub struct Bestiary {
    /// Units, creatures, and then this game's own kinds. The ids that a kind holds are places in these two lists.
    pub kinds: Vec<Kind>,
    pub tables: Vec<ReactionTable>,
    pub gear: Vec<Gear>,
    namings: Vec<Naming>,
    ids: FxHashMap<String, KindId>,
    /// Whether the built-in kinds are all defined. Each of those has pictures under its own name.
    is_built: bool,
    /// The places in `kinds` of the built-in ones that are not in the printed rules.
    unprinted: Range<usize>,
    /// How many kinds and tables an author has defined.
    own: usize,
}

/// How the figures of a kind get their names.
#[derive(Clone, Debug, Default)]
pub(super) struct Naming {
    pub called: String,
    pub rank: Option<String>,
}

/// Every built-in kind and table.
pub fn bestiary() -> &'static Bestiary {
    static BUILT_IN: LazyLock<Bestiary> = LazyLock::new(|| {
        const SOUND: &str = "the files in assets/ are sound";
        let kinds = |text| ron_options().from_str::<Vec<KindSpec>>(text).expect(SOUND);
        let tables: Vec<TableSpec> =
            ron_options().from_str(include_str!("../../../assets/reactions.ron")).expect(SOUND);
        let gear: Vec<GearSpec> =
            ron_options().from_str(include_str!("../../../assets/gear.ron")).expect(SOUND);
        let units = kinds(include_str!("../../../assets/units.ron"));
        let mut creatures = kinds(include_str!("../../../assets/monsters.ron"));
        creatures.extend(kinds(include_str!("../../../assets/animals.ron")));
        let (mut bestiary, mut faults) = (Bestiary::default(), Diagnostics::default());
        bestiary.extend(&tables, &gear, &units, &creatures, &mut faults);
        let printed = bestiary.kinds.len();
        bestiary.extend(
            &[],
            &[],
            &kinds(include_str!("../../../assets/extras.ron")),
            &[],
            &mut faults,
        );
        assert!(!faults.has_errors(), "{SOUND}: {faults:?}");
        Bestiary { is_built: true, own: 0, unprinted: printed..bestiary.kinds.len(), ..bestiary }
    });
    &BUILT_IN
}

impl Bestiary {
    /// The most kinds and tables that one scenario may define, with the files that it includes.
    const MOST_OWN: usize = 500;

    /// The built-in kinds and tables, with those of a scenario file.
    pub fn of(spec: &ScenarioFile, faults: &mut Diagnostics) -> Self {
        let mut all = Self::with(&spec.included, faults);
        let ScenarioFile { reaction_tables, gear_kinds, unit_kinds, creature_kinds, .. } = spec;
        all.extend(reaction_tables, gear_kinds, unit_kinds, creature_kinds, faults);
        all
    }

    /// The built-in kinds and tables, with those of files of kinds.
    pub fn with(files: &[Arc<KindsFile>], faults: &mut Diagnostics) -> Self {
        let (mut all, mut found) = (bestiary().clone(), Diagnostics::default());
        files.iter().for_each(|file| all.include(file, &mut found));
        // Each file was checked as it was read, so only a damaged save can fail here.
        if found.has_errors() {
            faults.error(FieldPath::of("include"), "the included kinds are faulty");
        }
        all
    }

    pub(super) fn include(&mut self, file: &KindsFile, faults: &mut Diagnostics) {
        let KindsFile { reaction_tables, gear_kinds, unit_kinds, creature_kinds, .. } = file;
        self.extend(reaction_tables, gear_kinds, unit_kinds, creature_kinds, faults);
    }

    /// The kind with this `name`, whatever its letter case, spaces, hyphens or underscores.
    pub fn named(&self, name: &str) -> Option<&Kind> {
        self.id(name).map(|id| self.kind(id))
    }

    /// The one kind that the game shows under this name: `T. rex`, `wolves` or `MG`, for example.
    pub fn called(&self, name: &str) -> Option<&Kind> {
        match self.matching(name, |_| true)[..] {
            [id] => Some(self.kind(id)),
            _ => None,
        }
    }

    /// The kinds that a name fits best, of those that are `eligible`. A kind's `name` comes first,
    /// then its label, then what its figures are titled, and last what they are named.
    pub(super) fn matching(&self, name: &str, eligible: impl Fn(KindId) -> bool) -> Vec<KindId> {
        if let Some(id) = self.id(name).filter(|&id| eligible(id)) {
            return vec![id];
        }
        let wanted = name.replace('.', "");
        let fit = |id: KindId| {
            let (kind, called) = (self.kind(id), self.naming(id).called.as_str());
            let is_it = |shown: &str| same_name(&shown.replace('.', ""), &wanted);
            let is_one_or_many = |shown: &str| is_it(shown) || is_it(&format!("{shown}s"));
            let fits = [
                is_one_or_many(&kind.name) || is_it(&kind.label) || is_it(&kind.plural),
                is_one_or_many(called),
                is_one_or_many(last_word(called))
                    || last_word(called).eq_ignore_ascii_case(last_word(&kind.label))
                        && is_it(last_word(&kind.plural)),
            ];
            fits.iter().position(|&fits| fits).map(|rank| (rank, id))
        };
        let found = Vec::from_iter(
            KindId::first(self.kinds.len()).filter(|&id| eligible(id)).filter_map(fit),
        );
        let best = found.iter().map(|&(rank, _)| rank).min();
        found.into_iter().filter(|&(rank, _)| Some(rank) == best).map(|(_, id)| id).collect()
    }

    pub fn kind(&self, id: KindId) -> &Kind {
        &self.kinds[id.index()]
    }

    pub fn units(&self) -> impl Iterator<Item = &Kind> + Clone {
        self.kinds.iter().filter(|kind| kind.role() == Role::Unit)
    }

    pub fn creatures(&self) -> impl Iterator<Item = &Kind> + Clone {
        self.kinds.iter().filter(|kind| kind.is_creature())
    }

    /// The structures and the civilians.
    pub fn bystanders(&self) -> impl Iterator<Item = &Kind> + Clone {
        self.kinds.iter().filter(|kind| !kind.fights())
    }

    pub(super) fn id(&self, name: &str) -> Option<KindId> {
        self.ids.get(&name_key(name)).copied()
    }

    pub(super) fn naming(&self, id: KindId) -> &Naming {
        &self.namings[id.index()]
    }

    pub(super) fn find(&self, name: &str, role: Role) -> Result<KindId, String> {
        match self.matching(name, |id| self.kind(id).role() == role)[..] {
            [id] => Ok(id),
            [one, other, ..] => {
                let (one, other) = (&self.kind(one).name, &self.kind(other).name);
                Err(format!("`{name}` could be `{one}` or `{other}`; write the one that you mean"))
            }
            [] => Err(match self.matching(name, |_| true).first() {
                Some(&other) => misplaced(name, self.kind(other).role(), role),
                None => {
                    let known = self.kinds.iter().filter(|kind| kind.role() == role);
                    unknown(&format!("kind of {}", noun(role)), name, known.map(|kind| &kind.name))
                }
            }),
        }
    }

    /// A kind in this role, or failing that, a structure or a civilian.
    pub(super) fn find_or_bystander(&self, name: &str, role: Role) -> Result<KindId, String> {
        self.find(name, role).or_else(|fault| {
            match self.matching(name, |id| !self.kind(id).fights())[..] {
                [id] => Ok(id),
                _ => Err(fault),
            }
        })
    }

    fn in_role(&self, id: KindId, role: Role) -> Result<KindId, String> {
        let kind = self.kind(id);
        let fits = kind.is_creature() == (role == Role::Creature);
        fits.then_some(id).ok_or_else(|| misplaced(&kind.name, kind.role(), role))
    }

    fn extend(
        &mut self,
        tables: &[TableSpec],
        gear: &[GearSpec],
        units: &[KindSpec],
        creatures: &[KindSpec],
        faults: &mut Diagnostics,
    ) {
        self.own += tables.len() + gear.len() + units.len() + creatures.len();
        if self.own > Self::MOST_OWN {
            let cause = format!("the limit is {} kinds and tables of your own", Self::MOST_OWN);
            return faults.error(FieldPath::TOP, cause);
        }
        let mut defined = Vec::new();
        let mut check_new = |name: &str, list, place: &FieldPath, faults: &mut Diagnostics| {
            let entry = (list, name_key(name));
            if defined.contains(&entry) {
                faults.error(place.field("name"), format!("`{name}` is defined twice"));
            }
            defined.push(entry);
        };
        for (place, table) in FieldPath::TOP.list("reaction_tables", tables) {
            check_new(&table.name, "tables", &place, faults);
            self.define_table(table, &place, faults);
        }
        let built_in = self.gear.len();
        for (place, gear) in FieldPath::TOP.list("gear_kinds", gear) {
            check_new(&gear.name, "gear", &place, faults);
            self.define_gear(gear, built_in, &place, faults);
        }
        let units = FieldPath::TOP.list("unit_kinds", units).map(|entry| (entry, Role::Unit));
        let creatures =
            FieldPath::TOP.list("creature_kinds", creatures).map(|entry| (entry, Role::Creature));
        let kinds = units.chain(creatures).map(|((place, spec), role)| {
            check_new(&spec.name, "kinds", &place, faults);
            (self.define_kind(spec, role, &place, faults), spec, place)
        });
        // What a kind leaves may be defined, or changed, after it.
        for (id, spec, place) in kinds.collect::<Vec<_>>() {
            self.set_leaves(id, spec, &place, faults);
        }
    }

    /// Only the kinds in `used`, what they leave and their tables, and the new id of each old one.
    pub(super) fn narrowed(
        &self,
        used: impl IntoIterator<Item = KindId>,
    ) -> (Vec<Kind>, Vec<ReactionTable>, Vec<KindId>) {
        let mut kept = vec![false; self.kinds.len()];
        for id in used {
            let mut next = Some(id);
            while let Some(id) = next.filter(|id| !kept[id.index()]) {
                kept[id.index()] = true;
                next = self.kind(id).leaves;
            }
        }
        let new_ids: Vec<KindId> = (kept.iter())
            .scan(0, |next, &is_kept| {
                let id = KindId(*next);
                *next += u16::from(is_kept);
                Some(id)
            })
            .collect();
        let mut tables: Vec<TableId> = Vec::new();
        let kinds = self.kinds.iter().zip(kept).filter(|&(_, is_kept)| is_kept).map(|(kind, _)| {
            let mut kind =
                Kind { leaves: kind.leaves.map(|id| new_ids[id.index()]), ..kind.clone() };
            if let Some(nature) = &mut kind.nature {
                if !tables.contains(&nature.table) {
                    tables.push(nature.table);
                }
                let place = tables.iter().take_while(|&&table| table != nature.table).count();
                nature.table = TableId(place as u16);
            }
            kind
        });
        let kinds = kinds.collect();
        (kinds, tables.iter().map(|id| self.tables[id.index()].clone()).collect(), new_ids)
    }
}

/// `wolves` for `Dire wolves`.
pub fn last_word(text: &str) -> &str {
    text.rsplit(' ').next().unwrap_or_default()
}

const fn noun(role: Role) -> &'static str {
    ["unit", "creature", "structure", "civilian"][role as usize]
}

fn misplaced(name: &str, role: Role, wanted: Role) -> String {
    match (role, wanted) {
        (Role::Unit, _) => format!("`{name}` is a unit, and belongs in a squad"),
        (Role::Creature, Role::Unit) => {
            format!("`{name}` is a creature, and cannot be one of a squad's units")
        }
        _ => format!("`{name}` is a {0}, and belongs in a side's `{0}s`", noun(role)),
    }
}
