//! The secrets of hosted games, which only their owner can read and no save holds.

use std::net::SocketAddr;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::folders::Folders;
use super::{UserFile, WriteError};
use crate::content::{Diagnostics, Source};
use crate::engine::model::SideId;
use crate::session::{Chat, GameId};

const MOST_BYTES: usize = 1 << 20;

/// How one game's guests come in, and what has been said there.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Invitations {
    /// Nothing, for the usual port of every address.
    pub listen: Option<SocketAddr>,
    pub codes: Vec<(SideId, Code)>,
    #[serde(default)]
    pub chat: Chat,
}

/// The secret that lets one guest in: 100 random bits, as letters and digits that do not look alike.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, derive_more::Display)]
#[serde(try_from = "String", into = "String")]
pub struct Code(String);

impl Code {
    const ALPHABET: &[u8; 32] = b"abcdefghijkmnpqrstuvwxyz23456789";
    const LENGTH: usize = 20;

    pub fn fresh() -> Self {
        let letter = |byte| char::from(Self::ALPHABET[usize::from(byte) % Self::ALPHABET.len()]);
        Self(rand::random::<[u8; Self::LENGTH]>().map(letter).into_iter().collect())
    }

    /// It takes as long whichever letters are wrong.
    pub fn is(&self, typed: &str) -> bool {
        use subtle::ConstantTimeEq;
        self.0.as_bytes().ct_eq(typed.to_ascii_lowercase().as_bytes()).into()
    }
}

impl From<Code> for String {
    fn from(code: Code) -> Self {
        code.0
    }
}

impl TryFrom<String> for Code {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let is_whole =
            text.len() == Self::LENGTH && text.bytes().all(|it| Self::ALPHABET.contains(&it));
        is_whole.then_some(Self(text)).ok_or("this is not a code that the game made")
    }
}

/// Why a secret could not be read or kept.
#[derive(Debug, thiserror::Error)]
pub enum SecretError {
    #[error("{0}")]
    Read(#[from] Diagnostics),
    #[error(transparent)]
    Write(#[from] WriteError),
    #[error(transparent)]
    Ron(#[from] ron::Error),
}

fn path_of(folders: &Folders, name: &str) -> Option<PathBuf> {
    folders.data().map(|data| data.join("host").join(name))
}

impl Invitations {
    fn path(folders: &Folders, game: GameId) -> Option<PathBuf> {
        path_of(folders, &format!("invitations-{game}.ron"))
    }

    /// Nothing, if the game has not been hosted from here.
    pub fn load(folders: &Folders, game: GameId) -> Result<Option<Self>, SecretError> {
        let Some(path) = Self::path(folders, game) else { return Ok(None) };
        let read = |source: Source| source.check(|it: Self, _: &mut Diagnostics| Some(it));
        Ok(UserFile::read(&path, MOST_BYTES)?.1.map(read).transpose()?.map(|(it, _)| it))
    }

    pub fn save(&self, folders: &Folders, game: GameId) -> Result<(), SecretError> {
        let Some(path) = Self::path(folders, game) else { return Ok(()) };
        Ok(UserFile::replacing(path).private().write(&(ron::to_string(self)? + "\n"))?)
    }
}

/// This machine's key, for every game, since `ssh` refuses an address whose key has changed. The
/// first time it is `fresh`. Without a home folder there is none.
pub fn host_key(folders: &Folders, fresh: &str) -> Result<Option<Source>, SecretError> {
    let Some(path) = path_of(folders, "key") else { return Ok(None) };
    let (file, key) = UserFile::read(&path, MOST_BYTES)?;
    if key.is_some() {
        return Ok(key);
    }
    match file.private().write(fresh) {
        // Another host has just made one.
        Ok(()) | Err(WriteError::Changed(_)) => Ok(UserFile::read(&path, MOST_BYTES)?.1),
        Err(fault) => Err(fault.into()),
    }
}
