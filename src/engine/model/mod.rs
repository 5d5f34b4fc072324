//! The data of a battle: kinds, figures, scenarios, orders and events. It holds no rules.

mod aim;
mod alliance;
mod arrival;
mod art;
mod battle;
mod board;
mod event;
mod fieldcraft;
mod figure;
mod id;
mod kind;
mod land;
mod medal;
mod mind;
mod objective;
mod order;
mod reaction;
mod refusal;
mod scenario;
mod script;
mod squad;
mod stage;
mod validate;
mod validate_script;

pub use aim::{Aim, Band};
pub use arrival::Arrival;
pub use art::{Art, Picture};
pub use battle::{Battle, Phase, Sighting, Snapshot, Standing};
pub use board::Board;
pub use event::{Discard, Event, Fate, Gait, Log, Piece, Record};
pub use fieldcraft::{Effect, Fieldcraft, Gear, Verb};
pub use figure::{Body, Figure, Spent, Status};
pub use id::{
    AttackId, FigureId, FindId, FlagId, GearId, HerdId, Hp, KindId, ObjectiveId, Party, Rep,
    SideId, SpeechId, SquadId, TableId, TriggerId, Turn,
};
pub use kind::{
    Attack, Attribute, Delivery, Frame, Kind, Nature, Role, Size, Span, Subclass, Sweep,
};
pub(crate) use land::Flames;
pub use land::{FieldState, Hazard, Laid, Land, Noise, Task, Thing};
pub use medal::{Feat, Means, Medal};
pub use mind::{Intent, Mind, Stance};
pub use objective::{Ending, Objective, Outcome, Zone};
pub use order::Order;
pub use reaction::{Prey, Range, ReactionTable, Response, Ruling, Rulings, Test};
pub use refusal::Refusal;
pub use scenario::{
    Destination, Muster, Scenario, Side, SquadPlan, Stakes, Start, name_key, same_name,
};
pub use script::{Action, Condition, Script, ScriptState, Speech, Trigger, TriggerState, When};
pub use squad::{Cause, Squad};
pub use stage::{Objectives, Purpose, Stage, Stages, Step, Terms};
pub use validate::InvalidState;

/// For leaving out of a file a field that has its default.
pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
