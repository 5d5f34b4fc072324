//! The key table, which drives input, the key line, help and rebinding.

use std::sync::OnceLock;

use super::input::Input;
use super::key::{self, Key};
use super::key_line::Hint;
use crate::content::unknown;
use crate::store::settings::{Binding, Settings};

/// The actions of one screen, as [`actions!`](crate::actions) declares them.
#[derive(Debug)]
pub struct KeyTable {
    pub name: &'static str,
    pub title: &'static str,
    pub actions: &'static [ActionSpec],
    /// Each action's default keys, parsed when first needed.
    pub defaults: &'static OnceLock<Vec<Vec<Key>>>,
}

#[derive(Debug, PartialEq)]
pub struct ActionSpec {
    pub name: &'static str,
    /// The default keys, as the settings file spells them. The first is the one on the key line.
    pub keys: &'static [&'static str],
    /// A word or two for the key line.
    pub label: &'static str,
    /// A phrase for help.
    pub help: &'static str,
}

/// One action of any table.
#[derive(Debug, Clone, Copy)]
pub struct ActionRef {
    table: &'static KeyTable,
    index: usize,
}

/// An enum of actions. Declare one with [`actions!`](crate::actions).
pub trait Actions: Copy + 'static {
    const TABLE: &'static KeyTable;
    const ALL: &'static [Self];

    fn index(self) -> usize;

    /// This action on the key line, under its usual label.
    fn hint(self) -> Hint {
        Hint::new(self.into())
    }
}

/// Declares a screen's actions: an enum, with each action's default keys, label and help.
///
/// Keys are spelt as `"m"`, `"shift-m"`, `"ctrl-r"`, `"tab"`, `"backtab"`, `"space"`, `"f2"` or
/// `"?"`.
/// The settings file names an action `Enum.Variant`.
#[macro_export]
macro_rules! actions {
    ($(#[$meta:meta])* $vis:vis enum $table:ident($title:literal) {
        $($action:ident = [$($key:literal),+], $label:literal, $help:literal;)+
    }) => {
        $(#[$meta])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        $vis enum $table { $(#[doc = $help] $action),+ }

        impl $crate::tui::Actions for $table {
            const TABLE: &'static $crate::tui::KeyTable = &$crate::tui::KeyTable {
                name: stringify!($table),
                title: $title,
                actions: &[$($crate::tui::ActionSpec {
                    name: stringify!($action),
                    keys: &[$($key),+],
                    label: $label,
                    help: $help,
                }),+],
                defaults: {
                    static DEFAULTS: ::std::sync::OnceLock<Vec<Vec<$crate::tui::Key>>> =
                        ::std::sync::OnceLock::new();
                    &DEFAULTS
                },
            };
            const ALL: &'static [Self] = &[$(Self::$action),+];

            fn index(self) -> usize {
                self as usize
            }
        }
    };
}

actions! {
    /// The keys that mean the same on every screen.
    pub enum Nav("Everywhere") {
        Up = ["up", "k"], "Up", "Go up";
        Down = ["down", "j"], "Down", "Go down";
        Left = ["left", "h"], "Left", "Go left";
        Right = ["right", "l"], "Right", "Go right";
        PageUp = ["pageup"], "Page up", "Go up a page";
        PageDown = ["pagedown"], "Page down", "Go down a page";
        First = ["home"], "First", "Go to the start";
        Last = ["end"], "Last", "Go to the end";
        Select = ["enter"], "Select", "Choose or confirm";
        Back = ["esc"], "Back", "Cancel or go back";
        Help = ["?", "f1"], "Help", "Show the keys of this screen";
    }
}

impl KeyTable {
    pub(crate) fn refs(&'static self) -> impl Iterator<Item = ActionRef> {
        (0..self.actions.len()).map(move |index| ActionRef { table: self, index })
    }
}

impl<A: Actions> From<A> for ActionRef {
    fn from(action: A) -> Self {
        Self { table: A::TABLE, index: action.index() }
    }
}

impl PartialEq for ActionRef {
    fn eq(&self, other: &Self) -> bool {
        self.index == other.index && self.table.name == other.table.name
    }
}

impl ActionRef {
    pub(crate) fn spec(self) -> &'static ActionSpec {
        &self.table.actions[self.index]
    }

    pub fn table(self) -> &'static KeyTable {
        self.table
    }

    /// Its name in the settings file.
    pub fn id(self) -> String {
        format!("{}.{}", self.table.name, self.spec().name)
    }

    pub(super) fn is_named(self, id: &str) -> bool {
        id.trim().split_once('.').is_some_and(|(table, action)| {
            table.eq_ignore_ascii_case(self.table.name)
                && action.eq_ignore_ascii_case(self.spec().name)
        })
    }

    pub(super) fn default_keys(self) -> impl Iterator<Item = Key> {
        let parse = |text: &&str| key::parse(text).expect("default keys are well spelt");
        let parse_all = |action: &ActionSpec| action.keys.iter().map(parse).collect();
        let KeyTable { actions, defaults, .. } = self.table;
        defaults.get_or_init(|| actions.iter().map(parse_all).collect())[self.index].iter().copied()
    }
}

/// The keys in force: the defaults, under the player's own bindings.
#[derive(Debug, Clone, Copy)]
pub struct Keys<'a>(&'a [Binding]);

impl<'a> Keys<'a> {
    pub fn new(settings: &'a Settings) -> Self {
        Self(&settings.keys)
    }

    /// The action of this table that the input asks for.
    pub fn action<A: Actions>(self, input: &Input) -> Option<A> {
        let Input::Key(key) = input else { return None };
        A::ALL.iter().copied().find(|&action| self.of(action).any(|it| it == *key))
    }

    /// Whether the player has given this key to some action.
    pub(super) fn is_rebound(self, key: Key) -> bool {
        self.0.iter().flat_map(keys_of).any(|it| it == key)
    }

    pub fn of(self, action: impl Into<ActionRef>) -> impl Iterator<Item = Key> {
        let action = action.into();
        let own = self.0.iter().find(|binding| action.is_named(&binding.action));
        let defaults = own.is_none().then(|| action.default_keys());
        let defaults =
            defaults.into_iter().flatten().filter(move |&key| !self.gives_up(action, key));
        own.into_iter().flat_map(keys_of).chain(defaults)
    }

    /// Whether the player has given the key to another action of the screen, and this one can do
    /// without it.
    fn gives_up(self, action: ActionRef, key: Key) -> bool {
        let mut takers = self.0.iter().filter(|binding| keys_of(binding).any(|it| it == key));
        let rivals = || action.table.refs().chain(Nav::TABLE.refs());
        takers.any(|binding| rivals().any(|other| other.is_named(&binding.action)))
            && super::battle::can_do_without_a_key(action)
    }

    /// An action's first key as a player would write it, for use in a sentence.
    pub fn name(self, action: impl Into<ActionRef>) -> String {
        self.of(action).next().map(key::name).unwrap_or_default()
    }

    /// All of an action's keys.
    pub(crate) fn names(self, action: impl Into<ActionRef>) -> String {
        self.of(action).map(key::name).collect::<Vec<_>>().join(" ")
    }

    /// Why `action` cannot have these keys, if it cannot.
    pub(super) fn objection(self, action: ActionRef, keys: &[Key]) -> Option<String> {
        let ends_typing = [Nav::Select, Nav::Back].map(ActionRef::from).contains(&action);
        if ends_typing && keys.iter().all(|key| key.codes.first().as_char().is_some()) {
            return Some(format!(
                "{} needs a key that a text field does not take, such as Tab or F2",
                action.id()
            ));
        }
        keys.iter().find_map(|&key| self.clash(action, key))
    }

    /// Why `action` cannot have this one key, if it cannot.
    fn clash(self, action: ActionRef, key: Key) -> Option<String> {
        let name = key::name(key);
        if !key::can_be_sent(key) || key::parse(&key::spell(key)) != Some(key) {
            return Some(format!("{name} is not a key that a terminal can send"));
        }
        if key == key::INTERRUPT || key == key::SUSPEND {
            return Some(format!("{name} belongs to the terminal"));
        }
        let shares_a_screen = |table: &&KeyTable| {
            table.name == action.table.name
                || [table.name, action.table.name].contains(&Nav::TABLE.name)
        };
        let shipped_so =
            |other: ActionRef| [action, other].iter().all(|it| it.default_keys().any(|k| k == key));
        let mut others =
            super::key_tables().into_iter().filter(shares_a_screen).flat_map(KeyTable::refs);
        let other = others.find(|&other| {
            other != action && !shipped_so(other) && self.of(other).any(|k| k == key)
        })?;
        let (label, id) = (other.spec().label, other.id());
        Some(format!("{name} is already the key for \"{label}\" ({id})"))
    }
}

fn keys_of(binding: &Binding) -> impl Iterator<Item = Key> {
    binding.keys.iter().filter_map(|text| key::parse(text))
}

/// What is wrong with a binding read from the settings file.
pub(super) fn check(settings: &Settings, binding: &Binding) -> Result<(), String> {
    let actions = || super::key_tables().into_iter().flat_map(KeyTable::refs);
    let Some(action) = actions().find(|action| action.is_named(&binding.action)) else {
        return Err(unknown("action", &binding.action, actions().map(ActionRef::id)));
    };
    if settings.keys.iter().filter(|other| action.is_named(&other.action)).count() > 1 {
        return Err(format!("{} is listed twice", action.id()));
    }
    let examples = "such as \"x\", \"ctrl-x\" or \"f2\"";
    if binding.keys.is_empty() {
        return Err(format!("{} needs one or more keys, {examples}", action.id()));
    }
    if let Some(text) = binding.keys.iter().find(|text| key::parse(text).is_none()) {
        return Err(format!("{text:?} is not the name of one key, {examples}"));
    }
    let keys: Vec<_> = keys_of(binding).collect();
    Keys::new(settings).objection(action, &keys).map_or(Ok(()), Err)
}
