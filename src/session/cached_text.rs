//! Keeps autosaves quick, however long a game grows.

use std::ops::Deref;
use std::sync::OnceLock;

use ron::value::RawValue;
use serde::{Deserialize, Deserializer, Serialize, Serializer, ser};

/// A value that will not change, with its RON, which is written once however often it is saved.
#[derive(Debug)]
pub struct CachedText<T> {
    value: T,
    written: OnceLock<Result<Box<RawValue>, ron::Error>>,
}

impl<T: Serialize> CachedText<T> {
    pub const fn new(value: T) -> Self {
        Self { value, written: OnceLock::new() }
    }

    fn written(&self) -> Result<&RawValue, &ron::Error> {
        let value: &dyn erased_serde::Serialize = &self.value;
        self.written.get_or_init(|| RawValue::from_rust(&value)).as_deref()
    }

    pub fn written_size(&self) -> usize {
        self.written().map_or(0, |text| text.get_ron().len())
    }
}

impl<T> Deref for CachedText<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T: Serialize> Serialize for CachedText<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.written().map_err(ser::Error::custom)?.serialize(serializer)
    }
}

impl<'de, T: Serialize + Deserialize<'de>> Deserialize<'de> for CachedText<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        T::deserialize(deserializer).map(Self::new)
    }
}
