//! What `--json` says of events and of the state of a game.
//!
//! Every name that a script sees is written out in a table, here or in a campaign's `protocol.rs`.
//! None comes from serde, so the protocol and the saves can each change without the other.

mod events;
mod intent;
mod refusal;
mod scenario;
mod state;

use serde_json::Value;

pub use self::events::events;
pub use self::intent::intent;
pub use self::refusal::code;
pub use self::state::{aim, medals, progress, state};
use crate::engine::dice::{Face, Pool, Roll};
use crate::engine::grid::{Cell, Inches, Path};
use crate::engine::model::{Hp, Rep, Turn};

/// A value that has a form in the protocol.
pub trait ToJson {
    fn to_json(&self) -> Value;
}

/// The name of an enum's variant, and what it holds, each value by way of `$convert`.
///
/// A row is `Variant`, `Variant(value)` or `Variant { key, field: key }`, and then any `as "name"`.
/// A field that its row does not name is left out.
macro_rules! variant {
    ($value:expr, $convert:ident, $type:ident { $(
        $variant:ident $({ $($field:ident $(: $key:ident)?),* })? $(($inner:ident))?
        $(as $name:literal)?
    ),+ $(,)? }) => {
        match $value {$(
            $type::$variant { $($($field,)*)? $(0: $inner,)? .. } => (
                [$($name,)? stringify!($variant)][0],
                None::<serde_json::Value>
                    $(.or(Some(serde_json::Value::from_iter([$(
                        ([$(stringify!($key),)? stringify!($field)][0], $convert($field))
                    ),*]))))?
                    $(.or(Some($convert($inner))))?,
            ),
        )+}
    };
}

/// Gives enums the form `"Variant"`, or `{"Variant": what it holds}`, from rows as for `variant!`.
macro_rules! json_enums {
    ($($type:ident $rows:tt)+) => {$(
        impl $crate::protocol::ToJson for $type {
            fn to_json(&self) -> serde_json::Value {
                let _convert = <dyn $crate::protocol::ToJson>::to_json;
                match $crate::protocol::variant!(self, _convert, $type $rows) {
                    (name, Some(held)) => serde_json::json!({name: held}),
                    (name, None) => name.into(),
                }
            }
        }
    )+};
}

/// Gives each type the form of an expression, in the syntax of `json!`.
macro_rules! json_forms {
    ($it:ident; $($($type:ty),+ => $form:tt;)+) => {$($(
        impl $crate::protocol::ToJson for $type {
            fn to_json(&self) -> serde_json::Value {
                let $it = self;
                serde_json::json!($form)
            }
        }
    )+)+};
}

pub(crate) use {json_enums, json_forms, variant};

json_forms! { it;
    bool, u8, u16, u32, usize, i8, i16, i32, String => it;
    Face, Hp, Inches, Rep, Turn => (it.0);
    Cell => [it.x, it.y];
    Path => (Vec::from_iter(it.cells()).to_json());
    Pool => (it.to_string());
    Roll => (it.faces().to_json());
}

impl<T: ToJson> ToJson for Option<T> {
    fn to_json(&self) -> Value {
        self.as_ref().map(T::to_json).into()
    }
}

impl<T: ToJson> ToJson for [T] {
    fn to_json(&self) -> Value {
        self.iter().map(T::to_json).collect()
    }
}

impl<T: ToJson> ToJson for Vec<T> {
    fn to_json(&self) -> Value {
        self.as_slice().to_json()
    }
}

impl<T: ToJson> ToJson for (String, T) {
    fn to_json(&self) -> Value {
        [self.0.to_json(), self.1.to_json()].into()
    }
}
