//! What edits did, as values. `report` words them.

use std::sync::Arc;

use super::balance::Proposal;
use super::changes::MemberChange;
use super::haul::{Haul, HaulPlan};
use super::{CursorRule, Revision, Way};
use crate::field::Field;
use crate::import::ImportNotes;
use crate::party::{FileName, Member, Party};
use crate::phrase::Doubt;
use crate::rules::{Lot, RuleSet, Speed};
use crate::sheet::{
    Duration, Experience, Item, ItemId, Label, Money, Name, Place, Roll, SpellLevel, Turns, Xp,
};

#[derive(Clone, Debug)]
pub enum Event {
    Gear(GearEvent),
    Money(MoneyEvent),
    Treasure(TreasureEvent),
    Sheet(SheetEvent),
    Party(PartyEvent),
    Merge(super::merge::MergeEvent),
    Time(TimeEvent),
    /// A consequence: someone's load or speed is not what it was.
    LoadChanged(MemberChange),
    /// A consequence: the party's speed before and after.
    PaceChanged(Speed, Speed),
}

#[derive(Clone, Debug)]
pub enum GearEvent {
    Added {
        items: Vec<(Item, Option<Whereabouts>)>,
        rules: Arc<RuleSet>,
    },
    Revised {
        member: Arc<Member>,
        item: ItemId,
        lot: Lot,
        revision: Box<Revision>,
    },
    Used {
        lot: Lot,
        left: u64,
    },
    Spent {
        thing: Lot,
        uses: u64,
        left: u64,
    },
    /// An entry that was just added has another fair reading.
    Doubted {
        item: Box<Item>,
        doubt: Doubt,
        rules: Arc<RuleSet>,
    },
    /// The size that this was added with is now the campaign's ruling.
    Ruled(Name),
    Removed(Vec<Lot>),
    /// What a container held is now in the pack.
    Emptied,
    Moved(Vec<Lot>, Whereabouts),
    Stowed(Lot, Whereabouts),
    AlreadyThere,
    /// These no longer fitted where they were, and are now in the pack.
    Overflowed(Vec<Name>),
    Reordered {
        name: Name,
        way: Way,
        has_moved: bool,
    },
    Dropped(Vec<Lot>),
    DroppedPack,
    PickedUp(Vec<Lot>),
    Gave(Vec<Lot>, Name),
    Left(Vec<Lot>, Name),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Whereabouts {
    On(Place),
    In(Name),
}

#[derive(Clone, Debug)]
pub enum MoneyEvent {
    Paid {
        price: Money,
        with: Money,
        change: Money,
        left: Money,
        receiver: Option<Name>,
        reason: Option<String>,
    },
    Split(Money),
    /// Each of these members got this much.
    Dealt(Vec<Name>, Money),
    Handed {
        giver: Name,
        taker: Name,
        amount: Money,
    },
    /// These members had no room for their shares, which went to a stash.
    SharesStashed {
        members: Vec<Name>,
        amount: Money,
        stash: Name,
    },
    /// The part of a gain that is less than a whole coin, and is not divided.
    SmallChange(Money),
    /// What could not be divided went to a stash, or stayed where it was.
    Remainder {
        amount: Money,
        holder: Name,
        has_moved: bool,
    },
}

#[derive(Clone, Debug)]
pub enum TreasureEvent {
    Bought {
        price: Money,
        left: Money,
    },
    Sold {
        lots: Vec<Lot>,
        price: Money,
        is_treasure: bool,
    },
    /// Each seller, with what they sold and got.
    SoldTreasure {
        sales: Vec<(Name, Vec<Lot>, Money)>,
        total: Money,
    },
    Exchanged {
        gave: Money,
        got: Money,
    },
    Found {
        place: Name,
        worth: Money,
    },
    /// A newcomer's coins were booked as their own.
    Outfitted(Name),
    Proposed(Haul),
    Hauled(Name, HaulPlan),
    /// With the last expedition's gain, if it was never dealt as experience.
    Departed {
        worth: Money,
        undealt: Option<Money>,
    },
    InTown {
        days: Option<u64>,
        gain: Option<Money>,
        figures: Option<Box<Figures>>,
        was_in_town: bool,
    },
}

/// How an expedition's gain comes about.
#[derive(Clone, Debug)]
pub struct Figures {
    pub now: Money,
    pub then: Money,
    /// Put into savings, or drawn from them.
    pub saved: Money,
    pub drawn: Money,
    /// By members who joined, or left.
    pub brought: Money,
    pub taken: Money,
    /// Each member's, which is not counted.
    pub dropped: Vec<(Name, Money)>,
    /// What the dead set out with and did not bring back. It lessens the gain, but not the split.
    pub lost_with_dead: Money,
}

#[derive(Clone, Debug)]
pub enum SheetEvent {
    /// These fields now have the values that this member has.
    Set(Vec<Field>, Arc<Member>),
    Renamed(Name, Name),
    Hp {
        before: i32,
        after: i32,
        most: Option<u64>,
    },
    GainedXp {
        gain: i64,
        bonus: Option<i16>,
        total: Experience,
    },
    ReachedLevel(Name, Xp),
    Noted(String),
    /// Dice that stood for a number in what was typed.
    Rolled(Roll),
    /// The lines of a typed list that added nothing, and why.
    Skipped(Vec<(String, crate::phrase::Skip)>),
    Attacked {
        weapon: Name,
        to_hit: Option<Roll>,
        /// The best armor class that the roll hits.
        hits: Option<i64>,
        damage: Option<Roll>,
        /// What is left of the very sort that was shot, and how many others could be.
        ammunition: Option<(Lot, u64)>,
    },
    Learned(Vec<Name>),
    Forgot(Name),
    PastSlots {
        level: SpellLevel,
        prepared: usize,
        slots: usize,
    },
    Prepared(Vec<Name>),
    Cast {
        spell: Name,
        left: usize,
    },
    Unprepared(Name),
    RegainedSpells {
        ready: usize,
    },
}

#[derive(Clone, Debug)]
pub enum PartyEvent {
    Made {
        member: Arc<Member>,
        was_rolled: bool,
    },
    AddedSample,
    Imported {
        member: Arc<Member>,
        notes: ImportNotes,
        companions: Vec<Name>,
    },
    Deleted(Name),
    Restored(Name),
    Away(Name, bool),
    Died(Name),
    /// With the hit points that they now have.
    Revived(Name, Option<i32>),
    Marching(Vec<Name>),
    TookUp {
        carrier: Name,
        ally: Name,
        place: Place,
    },
    Released {
        carrier: Name,
        ally: Name,
    },
    RulesChanged {
        rules: Label,
        sheets: usize,
    },
    DealtXp(u64),
    /// Each of these members got this much.
    XpShare(Vec<Name>, u64),
    Balanced(Proposal),
    /// These sheets cannot be read, so an edit to everyone did not reach them.
    LeftOut(Vec<FileName>),
    /// With the step's line in the log.
    Undid(String),
    Redid(String),
    /// A line for the journal.
    Noted(String),
}

#[derive(Clone, Debug)]
pub enum TimeEvent {
    Turn {
        turn: u64,
        is_rest_due: bool,
    },
    Day {
        day: u64,
        is_rest_due: bool,
    },
    Lit {
        light: Lot,
        fuel: Option<String>,
        turns: Option<Turns>,
        /// It is in the pack, and no hand is free for it.
        is_unheld: bool,
    },
    Doused {
        light: Lot,
        turns: Option<Turns>,
    },
    /// Each light with its owner.
    GoneOut(Vec<(Name, Lot)>),
    BurningLow(Vec<(Name, Lot)>),
    Dark,
    EffectBegan {
        member: Name,
        name: Name,
        duration: Option<Duration>,
    },
    /// Each effect after the member that it was on.
    EffectsEnded(Vec<(Name, Name)>),
    TimerSet {
        name: Name,
        duration: Duration,
        repeats: bool,
    },
    TimerRemoved(Name),
    TimerDue {
        name: Name,
        times: u64,
    },
    /// Each member's hit points before and after.
    Healed(Vec<(Name, i32, i32)>),
    SpellsReady(Vec<Name>),
    /// A day has passed out of town, and these still have spells cast.
    SpellsSpent(Vec<Name>),
    Ate(u64),
    /// Someone went hungry, while these have rations of their own left.
    FoodToSpare(Vec<Name>),
    /// Each with the days that they went without, out of so many.
    Hungry(Vec<(Name, u64)>, u64),
}

macro_rules! into_event {
    ($($variant:ident($event:ty)),*) => {$(
        impl From<$event> for Event {
            fn from(event: $event) -> Self {
                Self::$variant(event)
            }
        }
    )*};
}

into_event!(
    Gear(GearEvent),
    Treasure(TreasureEvent),
    Money(MoneyEvent),
    Sheet(SheetEvent),
    Party(PartyEvent),
    Time(TimeEvent)
);

/// The sheets that an edit to everyone cannot reach, if there are any.
pub fn left_out(party: &Party) -> Option<PartyEvent> {
    if party.missing.is_empty() {
        return None;
    }
    Some(PartyEvent::LeftOut(
        party.missing.iter().map(|it| it.file.clone()).collect(),
    ))
}

/// An edit's events, the chief one first, and what a screen should select afterwards.
#[derive(Clone, Debug, Default)]
pub struct Reply {
    pub events: Vec<Event>,
    pub item: Option<ItemId>,
    /// The sheet that was made.
    pub sheet: Option<FileName>,
    pub cursor: CursorRule,
}

impl Reply {
    pub fn of(event: impl Into<Event>) -> Self {
        Self {
            events: vec![event.into()],
            ..Self::default()
        }
    }

    pub fn push(&mut self, event: impl Into<Event>) {
        self.events.push(event.into());
    }

    pub fn and(mut self, events: impl IntoIterator<Item = impl Into<Event>>) -> Self {
        self.events.extend(events.into_iter().map(Into::into));
        self
    }

    pub fn selecting(self, item: impl Into<Option<ItemId>>) -> Self {
        Self {
            item: item.into(),
            ..self
        }
    }
}
