//! Edits. Each changes a copy of the party and returns its events, or refuses and says why.

mod add;
mod apply;
mod attack;
pub mod balance;
mod carry;
pub mod changes;
pub mod check;
mod dropping;
mod edit;
mod effects;
pub mod event;
mod expedition;
mod experience;
mod field;
mod gear;
pub mod haul;
mod light;
pub mod merge;
mod money;
mod order;
mod overflow;
mod packing;
mod placement;
mod purses;
mod refusal;
mod revise;
pub mod roster;
mod settle;
mod shares;
mod spell;
mod stock;
mod stow;
pub mod time;
pub mod trade;
mod uses;
pub mod verify;

pub use add::{NewItem, add};
pub use apply::{Change, apply, position, preview};
pub use edit::{
    Cargo, CursorRule, Edit, HpChange, ItemRef, PartyEdit, Payment, Pick, SheetEdit, Way,
};
pub use event::{Event, Reply};
pub use refusal::{Lack, Refusal, Sought};
pub use revise::{Recount, Revision};
pub use shares::Shares;
pub use stock::Stock;

type Played = Result<Reply, Refusal>;
