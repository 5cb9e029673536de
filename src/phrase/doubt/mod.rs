//! What a reading cannot be sure of.

pub mod cut;
pub mod guess;
mod prose;
mod size;
pub mod unread;
pub mod whereabouts;

pub use size::has_size;
pub(super) use size::{about, sounds_huge};

use crate::sheet::{Count, Label, Name};

/// Another fair reading of an entry would change the load or the money.
#[derive(Clone, Debug, PartialEq)]
pub enum Doubt {
    /// Several of an unknown thing, which may be small.
    SeveralUnknown,
    /// Several of a small thing, which its name calls large.
    SeveralLarge,
    /// It sounds huge, and has no weight.
    Huge,
    /// It was not taken for armor, and may be some.
    Armor,
    /// An animal or a vehicle, which could be a member of this kind.
    Animal(Label),
    /// A bare number was taken for the count.
    NumberCounted(u64),
    /// The `x3` after a weapon's dice was taken for the count.
    CountOrCritical(u64),
    /// A number in front was taken for that of the row.
    RowNumber(u64),
    /// A number before a singular was taken for the count.
    CountOrRow(u64),
    /// It reads as a sentence or a title, and was taken for a thing.
    NoThing,
    /// `quiver of arrows`: it was given the usual number.
    UsualCount,
    /// A bare number was kept as text.
    NumberKept(u64),
    /// This weight was taken for each piece's, or this value for that of all.
    EachOrTotal(String),
    /// This amount is for each of several, and there is one thing.
    EachOfOne(String),
    /// This amount was taken for a price or a value.
    PriceOrCoins(String),
    /// Coins, with these words after them that may name a thing.
    CoinsOrPrice(String),
    /// One entry, whose last words may name a second thing.
    OneOrTwo(String),
    /// An entry that may only describe this one, which came before it.
    PartOf(String),
    /// A bare number was taken for the value in gp.
    NumberValued(u64),
    /// This mention of coins stayed in the name or the note.
    CoinsInText(String),
    /// This weight stayed in the name or the note.
    WeightInText(String),
    /// So did this number of slots.
    SlotsInText(String),
    /// Hundreds of an unknown thing were sized as coins are.
    ForeignCoins,
    /// These words were taken for the name of a coin.
    NamedCoins(String),
    /// `a few`, `assorted`: it was taken for one.
    Uncounted,
    /// Its count makes it heavy.
    Heavy,
    /// A bracket was never closed, so its commas parted entries.
    OpenBracket,
    /// This word says that it may be carried no longer: `sold`, `lost`.
    Gone(String),
    /// It is the first under this heading, which may list what is not carried: `At home`.
    Elsewhere(String),
    /// It is the first under this label, which counts several: `Guards x4`.
    ForSeveral(String),
    /// A doubt about something that the entry holds.
    Inside {
        name: Name,
        count: Count,
        doubt: Box<Doubt>,
    },
}

impl Doubt {
    /// Whether giving a size settles it.
    pub fn is_about_size(&self) -> bool {
        matches!(
            self,
            Self::SeveralUnknown
                | Self::SeveralLarge
                | Self::Huge
                | Self::Heavy
                | Self::Uncounted
                | Self::WeightInText(_)
                | Self::SlotsInText(_)
        )
    }
}

/// Why a line of a list adds nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Skip {
    Heading,
    Sum,
    StruckOut,
    /// `Armor: none`
    Nothing,
    Debt,
}
