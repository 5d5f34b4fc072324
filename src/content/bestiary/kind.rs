use std::fmt::Display;
use std::ops::RangeInclusive;

use enumset::EnumSet;
use unicode_width::UnicodeWidthChar;

use super::{Bestiary, Naming, attack};
use crate::content::resolve::{DV, REP, checked_name, checked_prose, within};
use crate::content::spec::{KindSpec, Spread};
use crate::content::{Diagnostics, FieldPath, art, capitalised, clean_line, unknown};
use crate::engine::grid::{BaseSize, Inches, Path};
use crate::engine::model::{
    Art, Frame, Hp, Kind, KindId, Nature, Rep, Role, Size, Span, Subclass, TableId, name_key,
    same_name,
};

/// One kind's spec, and where its faults go.
struct Definition<'a> {
    spec: &'a KindSpec,
    place: &'a FieldPath,
    faults: &'a mut Diagnostics,
}

impl Bestiary {
    /// Adds or changes a kind. A faulty one is still defined, so that its figures can be checked.
    pub(super) fn define_kind(
        &mut self,
        spec: &KindSpec,
        role: Role,
        place: &FieldPath,
        faults: &mut Diagnostics,
    ) -> KindId {
        // Changes alone cannot be a new kind, so they may go under any name of an old one.
        let is_changes = spec.like.is_none() && missing_fields(spec, role).next().is_some();
        let find = |name| match role {
            Role::Unit => self.find_or_bystander(name, role),
            _ => self.find(name, role),
        };
        let by_other_name = || find(&spec.name).ok().filter(|_| is_changes);
        let replaced = self.id(&spec.name).or_else(by_other_name);
        let model = match (&spec.like, replaced) {
            (Some(like), _) => faults.accept(place.field("like"), find(like)),
            // An author's whole kind owes nothing to an unprinted one that has the same name.
            (None, Some(id)) if !is_changes && self.unprinted.contains(&id.index()) => None,
            (None, Some(id)) => faults.accept(place.field("name"), self.in_role(id, role)),
            (None, None) => None,
        };
        let mut kind = model.map_or_else(|| blank(role), |id| self.kind(id).clone());
        let mut naming = model.map(|id| self.naming(id).clone()).unwrap_or_default();
        let table = (spec.reactions.as_ref())
            .and_then(|name| faults.accept(place.field("reactions"), self.find_table(name)));

        for field in missing_fields(spec, role).filter(|_| is_changes && replaced.is_none()) {
            faults.error(place.clone(), format!("the new kind `{}` needs {field}", spec.name));
        }
        let mut definition = Definition { spec, place, faults };
        if model.is_none() || model != replaced {
            if model.is_some() && kind.art.is_none() && self.is_built {
                kind.art = Some(Art::borrowed_from(&kind.name));
            }
            definition.give_own_name(&mut kind, &mut naming);
        }
        definition.set_words(&mut kind, &mut naming);
        definition.set_numbers(&mut kind);
        definition.set_nature(&mut kind, table);
        definition.set_abilities(&mut kind);
        definition.set_art(&mut kind);
        faults.accept(place.clone(), kind.check_role().map_err(String::from));

        let id = replaced.unwrap_or(KindId(self.kinds.len() as u16));
        if replaced.is_some() {
            (self.kinds[id.index()], self.namings[id.index()]) = (kind, naming);
        } else {
            self.ids.insert(name_key(&spec.name), id);
            self.kinds.push(kind);
            self.namings.push(naming);
        }
        id
    }

    /// Sets what a kind leaves when its one shot is spent or its crew get out.
    pub(super) fn set_leaves(
        &mut self,
        id: KindId,
        spec: &KindSpec,
        place: &FieldPath,
        faults: &mut Diagnostics,
    ) {
        let kind = self.kind(id);
        let role = if kind.is_creature() { Role::Creature } else { Role::Unit };
        let has_one_shot = kind.attacks.iter().any(|attack| attack.one_shot);
        if has_one_shot && kind.crew > 0 {
            let cause = "a kind with a `crew` leaves that, so it cannot have a `one_shot` attack";
            faults.error(place.field("attacks"), cause);
        }
        let needs_remains = kind.crew > 0 && role == Role::Unit || has_one_shot;
        let model = spec.like.as_ref().and_then(|like| self.find(like, role).ok());
        let model = model.map(|id| self.kind(id));
        let leaves = match (&spec.leaves, kind.leaves.or(model.and_then(|model| model.leaves))) {
            (Some(name), _) => self.find(name, role),
            (None, Some(inherited)) => Ok(inherited),
            (None, None) if !needs_remains => return,
            (None, None) if role == Role::Unit => self.find("infantry", role),
            (None, None) => Err("a creature with a `one_shot` attack needs `leaves`".into()),
        };
        let fitting = |next| kind.check_remains(self.kind(next)).map(|()| next);
        let leaves = leaves.and_then(|next| fitting(next).map_err(|invalid| invalid.0));
        self.kinds[id.index()].leaves = faults.accept(place.field("leaves"), leaves);
    }
}

/// The fields that a kind lacks, if it is made from nothing.
fn missing_fields(spec: &KindSpec, role: Role) -> impl Iterator<Item = &'static str> {
    let is_unit = role == Role::Unit;
    let needed = [
        (spec.pace.is_some() || spec.frame == Some(Frame::Structure), "`move`, in inches"),
        (is_unit || spec.hp.is_some(), "`hp`, such as `20` or `(15, 30)`"),
        (
            is_unit || spec.subclass.is_some(),
            "a `subclass`: Stalker, Ambusher, Scavenger, Jumbo or Grazer",
        ),
    ];
    needed.into_iter().filter(|(given, _)| !given).map(|(_, field)| field)
}

impl Definition<'_> {
    /// Names a new kind, which does not inherit its model's label or counter.
    fn give_own_name(&mut self, kind: &mut Kind, naming: &mut Naming) {
        kind.name = checked_name(&self.spec.name, self.place.field("name"), self.faults);
        relabel(kind, naming, capitalised(&kind.name));
        kind.counter = kind.label.chars().filter(char::is_ascii_alphanumeric).take(3).collect();
        if kind.counter.is_empty() {
            kind.counter.push('*');
        }
    }

    fn set_words(&mut self, kind: &mut Kind, naming: &mut Naming) {
        let spec = self.spec;
        let mut word = |field, text: &Option<String>| {
            text.as_ref().map(|text| checked_name(text, self.place.field(field), self.faults))
        };
        if let Some(label) = word("label", &spec.label) {
            relabel(kind, naming, label);
        }
        set(&mut kind.plural, word("plural", &spec.plural));
        set(&mut kind.cry, word("cry", &spec.cry).map(Some));
        set(&mut naming.called, word("called", &spec.called));
        set(&mut naming.rank, spec.rank.as_deref().map(clean_line).map(Some));
        set(&mut kind.colour, spec.colour.map(Some));
        if !spec.description.is_empty() {
            kind.description =
                checked_prose(&spec.description, self.place.field("description"), self.faults);
        }
        if let Some(counter) = spec.counter.as_deref().map(clean_line) {
            let narrow = counter.chars().all(|letter| letter.width() == Some(1));
            if !narrow || !(1..=5).contains(&counter.chars().count()) {
                let cause = "a counter has 1 to 5 letters, each one column wide";
                self.faults.error(self.place.field("counter"), cause);
            }
            kind.counter = counter;
        }
    }

    /// Where its own pictures name no kind to borrow the rest from, it goes on borrowing as it did.
    fn set_art(&mut self, kind: &mut Kind) {
        let Some(mut own) = self.spec.art.clone() else { return };
        art::check(&own, kind.base, &self.place.field("art"), self.faults);
        if let Some(inherited) = kind.art.take().filter(|_| own.kind.is_empty()) {
            if own.standing.is_empty() {
                *own = Art { portrait: own.portrait, ..*inherited.clone() };
            }
            if own.portrait.is_empty() {
                own.portrait = inherited.portrait;
            }
            own.kind = inherited.kind;
        }
        kind.art = Some(own);
    }

    fn set_numbers(&mut self, kind: &mut Kind) {
        let spec = self.spec;
        set(&mut kind.frame, spec.frame);
        set(&mut kind.size, spec.size);
        let usual_base = |size| if size > Size::Man { BaseSize::Two } else { BaseSize::One };
        set(&mut kind.base, spec.base.or(spec.size.map(usual_base)));
        set(&mut kind.shrinks_below, spec.shrinks_below.map(Some));

        let had_fast_move = kind.fast_pace > kind.pace;
        set(&mut kind.pace, self.number("move", spec.pace, Inches(0)..=Path::LONGEST));
        let usual = if had_fast_move { kind.fast_pace.max(kind.pace) } else { kind.pace };
        let fast_pace = self.number("fast_move", spec.fast_pace, kind.pace..=Path::LONGEST);
        kind.fast_pace = fast_pace.unwrap_or(usual);

        let dv = self.spread("dv", spec.dv, u16::from(*DV.start())..=u16::from(*DV.end()));
        set(&mut kind.dv, dv.map(|Spread(least, most)| Span(least as u8, most as u8)));
        let hp = self.spread("hp", spec.hp, 1..=u16::MAX);
        set(&mut kind.hit_points, hp.map(|Spread(least, most)| Some(Span(Hp(least), Hp(most)))));
        set(&mut kind.rear_weakness, self.number("rear_weakness", spec.rear_weakness, DV));
        set(&mut kind.rep, self.number("rep", spec.rep, REP));
        let limit = spec.point_blank_limit.map(|hits| Some(hits).filter(|&hits| hits > 0));
        set(&mut kind.point_blank_limit, limit);
        set(&mut kind.points, spec.points);
        set(&mut kind.pounds, spec.pounds.map(Some));

        set(&mut kind.crew, self.number("crew", spec.crew, 0..=6));
        set(&mut kind.seats, self.number("seats", spec.seats, 0..=50));
        let walks = kind.frame == Frame::Flesh && kind.base == BaseSize::One;
        kind.bulk = spec.bulk.unwrap_or(if walks { kind.bulk } else { 0 });
        if kind.seats > 0 && (!kind.is_vehicle() || kind.bulk > 0) {
            let cause = "only an OpenVehicle or an ArmouredVehicle with no `bulk` has `seats`";
            self.faults.error(self.place.field("seats"), cause);
        }
    }

    fn set_nature(&mut self, kind: &mut Kind, table: Option<TableId>) {
        let spec = self.spec;
        let (misplaced, cause) = match &mut kind.nature {
            Some(nature) => {
                set(&mut nature.subclass, spec.subclass);
                set(&mut nature.table, table);
                let fields = vec![
                    ("frame", spec.frame.is_some()),
                    ("crew", spec.crew.is_some()),
                    ("bulk", spec.bulk.is_some()),
                    ("ram", spec.ram.is_some()),
                ];
                (fields, "is for `unit_kinds`, not for creatures")
            }
            None => (
                vec![("subclass", spec.subclass.is_some()), ("reactions", table.is_some())],
                "is for `creature_kinds`, not for units",
            ),
        };
        for (field, _) in misplaced.into_iter().filter(|&(_, given)| given) {
            self.faults.error(self.place.field(field), format!("`{field}` {cause}"));
        }
    }

    fn set_abilities(&mut self, kind: &mut Kind) {
        let spec = self.spec;
        for (place, name) in self.place.list("without", &spec.without) {
            let attacks = kind.attacks.iter().map(|attack| attack.name.clone());
            let had: Vec<_> =
                attacks.chain(kind.attributes.iter().map(|a| format!("{a:?}"))).collect();
            if !had.iter().any(|had| same_name(had, name)) && !self.faults.is_full() {
                self.faults.error(place, unknown("inherited attack or attribute", name, had));
            }
            kind.attacks.retain(|attack| !same_name(&attack.name, name));
            let kept = kind.attributes.iter().filter(|had| !same_name(&format!("{had:?}"), name));
            kind.attributes = kept.collect();
        }
        kind.attributes.extend(spec.attributes.iter().copied());
        if let Some(dice) = &spec.ram {
            kind.ram = self.faults.accept(self.place.field("ram"), attack::parse_dice(dice));
        }
        for (place, own) in self.place.list("attacks", &spec.attacks) {
            let room = kind.attacks.len() < Kind::MOST_ATTACKS;
            match kind.attacks.iter_mut().find(|attack| same_name(&attack.name, &own.name)) {
                Some(attack) => *attack = attack::define(own, Some(attack), &place, self.faults),
                None if room => kind.attacks.push(attack::define(own, None, &place, self.faults)),
                None => {
                    let cause = format!("a kind has at most {} attacks", Kind::MOST_ATTACKS);
                    return self.faults.error(place, cause);
                }
            }
        }
    }

    fn number<T: PartialOrd + Display>(
        &mut self,
        field: &'static str,
        value: Option<T>,
        limits: RangeInclusive<T>,
    ) -> Option<T> {
        within(self.place, field, value, limits, self.faults)
    }

    fn spread(
        &mut self,
        field: &'static str,
        spread: Option<Spread>,
        limits: RangeInclusive<u16>,
    ) -> Option<Spread> {
        let Spread(least, most) = spread?;
        if least > most {
            self.faults.error(self.place.field(field), backwards(least, most));
            return None;
        }
        let least = self.number(field, Some(least), limits.clone())?;
        Some(Spread(least, self.number(field, Some(most), limits)?))
    }
}

pub(super) fn backwards(least: u16, most: u16) -> String {
    format!("the range {least} to {most} runs backwards; write `({most}, {least})`")
}

fn set<T>(field: &mut T, value: Option<T>) {
    if let Some(value) = value {
        *field = value;
    }
}

fn relabel(kind: &mut Kind, naming: &mut Naming, label: String) {
    kind.plural = plural_of(&label);
    naming.called.clone_from(&label);
    kind.label = label;
}

/// By the regular rules of English, and for such as wolves and riflemen.
fn plural_of(label: &str) -> String {
    const ENDINGS: [(&str, &str); 9] = [
        ("uman", "umans"),
        ("iman", "imans"),
        ("haman", "hamans"),
        ("man", "men"),
        ("lf", "lves"),
        ("s", "ses"),
        ("x", "xes"),
        ("ch", "ches"),
        ("sh", "shes"),
    ];
    let changed = ENDINGS.iter().find_map(|(one, many)| Some((label.strip_suffix(one)?, *many)));
    let flies = label.strip_suffix('y').filter(|stem| !stem.ends_with(['a', 'e', 'o', 'u']));
    let (stem, ending) = changed.or(flies.map(|stem| (stem, "ies"))).unwrap_or((label, "s"));
    format!("{stem}{ending}")
}

fn blank(role: Role) -> Kind {
    let is_creature = role == Role::Creature;
    Kind {
        name: String::new(),
        label: String::new(),
        plural: String::new(),
        counter: String::new(),
        colour: is_creature.then_some((190, 110, 70)),
        art: None,
        description: String::new(),
        cry: None,
        frame: Frame::Flesh,
        size: Size::Man,
        base: BaseSize::One,
        shrinks_below: None,
        pace: Inches(0),
        fast_pace: Inches(0),
        dv: Span(0, 0),
        rear_weakness: 0,
        hit_points: is_creature.then_some(Span(Hp(1), Hp(1))),
        point_blank_limit: None,
        attacks: Vec::new(),
        ram: None,
        attributes: EnumSet::empty(),
        rep: Rep(4),
        nature: is_creature.then_some(Nature { subclass: Subclass::Stalker, table: TableId(0) }),
        crew: 0,
        seats: 0,
        bulk: u8::from(!is_creature),
        leaves: None,
        points: 10,
        pounds: None,
    }
}
