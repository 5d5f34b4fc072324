use std::fmt;

use serde::de::{self, Deserialize, Deserializer, SeqAccess, Visitor};
use serde::{Serialize, Serializer};

use super::{form, prose};
use crate::engine::grid::{BaseSize, Inches};
use crate::engine::model::{Art, Attribute, Frame, Hp, Rep, Size, Subclass, Sweep};

form! {
    /// A kind of unit or creature. Under a built-in name, or with `like`, it lists only changes.
    #[serde(rename = "Kind")]
    KindSpec {
        name: String,
        ;
        like: Option<String>,
        label: Option<String>,
        plural: Option<String>,
        /// What its figures are titled and, by the last word, named: `T. rex` gives `rex`.
        called: Option<String>,
        /// Figures with a rank are people, and are given surnames.
        rank: Option<String>,
        counter: Option<String>,
        colour: Option<(u8, u8, u8)>,
        art: Option<Box<Art>>,
        #[serde(deserialize_with = "prose")]
        description: String,
        /// The log's verb for its shout or its roar.
        cry: Option<String>,
        frame: Option<Frame>,
        size: Option<Size>,
        base: Option<BaseSize>,
        shrinks_below: Option<(Hp, Hp)>,
        #[serde(rename = "move")]
        pace: Option<Inches>,
        #[serde(rename = "fast_move")]
        fast_pace: Option<Inches>,
        dv: Option<Spread>,
        rear_weakness: Option<u8>,
        hp: Option<Spread>,
        point_blank_limit: Option<u8>,
        rep: Option<Rep>,
        subclass: Option<Subclass>,
        /// The name of its reaction table.
        reactions: Option<String>,
        /// The attributes that it has besides those that it inherits.
        attributes: Vec<Attribute>,
        /// The inherited attacks and attributes that it does not have.
        without: Vec<String>,
        ram: Option<String>,
        crew: Option<u8>,
        seats: Option<u8>,
        bulk: Option<u8>,
        leaves: Option<String>,
        points: Option<u16>,
        pounds: Option<u32>,
        /// One with the name of an inherited attack changes that attack.
        attacks: Vec<AttackSpec>,
    }
}

form! {
    /// `ranges` makes it direct fire, `shell` a lobbed shell, and `needs` a blow or a spit.
    #[serde(rename = "Attack")]
    AttackSpec {
        name: String,
        ;
        verb: Option<String>,
        /// Its short, medium and long ranges.
        ranges: Option<(Inches, Inches, Inches)>,
        point_blank: Option<bool>,
        /// Its least and greatest range.
        shell: Option<(Inches, Inches)>,
        needs: Option<u8>,
        range: Option<Inches>,
        sweep: Option<Sweep>,
        /// It is made by walking over the enemy, and always hits unless it has `needs`.
        tramples: Option<bool>,
        damage: Option<String>,
        poison: Option<bool>,
        pierces: Option<bool>,
        unwieldy: Option<bool>,
        one_shot: Option<bool>,
        cone: Option<bool>,
        ignites: Option<bool>,
    }
}

/// A number to be thrown for, written `(15, 30)`, or just `2` when both ends are the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spread(pub u16, pub u16);

impl Serialize for Spread {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(least, most) = *self;
        if least == most {
            least.serialize(serializer)
        } else {
            (least, most).serialize(serializer)
        }
    }
}

impl<'de> Deserialize<'de> for Spread {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(SpreadVisitor)
    }
}

struct SpreadVisitor;

impl<'de> Visitor<'de> for SpreadVisitor {
    type Value = Spread;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a number, or a range such as `(15, 30)`")
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Spread, E> {
        let too_big = |_| E::invalid_value(de::Unexpected::Unsigned(number), &self);
        u16::try_from(number).map(|number| Spread(number, number)).map_err(too_big)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut ends: A) -> Result<Spread, A::Error> {
        let mut end =
            |had| ends.next_element()?.ok_or_else(|| de::Error::invalid_length(had, &self));
        Ok(Spread(end(0)?, end(1)?))
    }
}
