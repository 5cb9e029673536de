//! Every reason for which a command changes nothing.

use crate::fault::Fault;
use crate::import::NotImportable;
use crate::party::FileName;
use crate::phrase::Unreadable;
use crate::rules::{Breach, Lot, RulesError};
use crate::sheet::{Coin, Invalid, Label, Money, Name, Sheet};
use crate::text::{excerpt, grouped};

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Refusal {
    #[error(transparent)]
    Invalid(#[from] Invalid),
    #[error(transparent)]
    Unreadable(#[from] Unreadable),
    #[error(transparent)]
    Rules(#[from] RulesError),
    #[error(transparent)]
    File(#[from] Fault),
    #[error("it would leave a fault in {0}")]
    WouldBreak(Fault),
    #[error("words are missing: {0}")]
    MissingWords(&'static str),

    #[error("there are no characters yet; `new NAME` makes one")]
    NoSheets,
    #[error("say whose sheet with -c: {0}")]
    NobodyChosen(String),
    #[error("select a member first")]
    NobodySelected,
    #[error("nobody is called `{}`; there are {known}", excerpt(.words))]
    NoSuchMember { words: String, known: String },
    #[error("{0} is no longer in the campaign")]
    SheetGone(FileName),
    #[error("{owner} has no {what} called `{}`", excerpt(.words))]
    NoSuch {
        owner: Name,
        what: Sought,
        words: String,
    },
    #[error("that item is no longer on the sheet")]
    ItemGone,
    #[error("{what} has changed meanwhile, and is now {}", if .now.is_empty() { "empty" } else { .now.as_str() })]
    ChangedMeanwhile { what: String, now: String },
    #[error("the sheets have changed, and the plan with them; look it over again")]
    PlanChanged,
    #[error("row {0} holds no item")]
    EmptyRow(String),
    #[error("`{}` fits more than one: {candidates}", excerpt(.words))]
    Ambiguous { words: String, candidates: String },
    #[error("`{}` is not a place (pack, worn, hand, belt, pocket, dragged) or a container on the sheet", excerpt(.0))]
    NoSuchPlace(String),
    #[error("`{}` is both an item and a member; give the item's row, as @3, or {file} for {name}", excerpt(.words))]
    ItemOrMember {
        words: String,
        name: Name,
        file: FileName,
    },
    #[error("there is no field `{}`; there are {known}", excerpt(.words))]
    NoSuchField { words: String, known: String },
    #[error(
        "{key} is `{old}` already; to replace that type `{key} = ...`, and for another field put its whole name before an `=`"
    )]
    WouldReplaceField { key: String, old: String },
    #[error("there is no deleted sheet `{}`; there are {known}", excerpt(.words))]
    NoSuchDeleted { words: String, known: String },
    #[error("the name {name} is in use, in {file}")]
    NameInUse { name: Name, file: FileName },
    #[error("a campaign holds at most 5,000 sheets")]
    TooManySheets,

    #[error(transparent)]
    NotImportable(#[from] NotImportable),
    #[error("both sides set {}; add `--keep ours` or `--keep theirs` to settle it", crate::text::joined(.0, ", "))]
    Conflicts(Vec<crate::sheet::merge::Conflict>),
    #[error(
        "{0} is here already, and the file is no copy of that sheet; `--name` brings it in as someone new, and `export --format toml` makes a copy that can be merged"
    )]
    NotACopy(Name),
    #[error(
        "the record of what the copy was made from is damaged; `--name` brings it in as someone new"
    )]
    DamagedCopy,

    #[error("that lists nothing to add")]
    NothingToAdd,
    #[error("{owner} has only {have} at hand, not {}", grouped(*.wanted))]
    TooFew { owner: Name, have: Lot, wanted: u64 },
    #[error("{name} has {} left", crate::text::counted(*.have, "use"))]
    TooFewUses { name: Name, have: u64 },
    #[error("the {0} must be picked up first")]
    Dropped(Name),
    #[error("{0} cannot be given, dropped or put away")]
    Bound(Name),
    #[error("{0} has no hit points yet; set them first, as 7/9")]
    NoHitPoints(Name),
    #[error("{0} is not a weapon; give it some damage to make it one")]
    NotAWeapon(Name),
    #[error("{0} has no number to roll against")]
    NothingToRoll(String),
    #[error("{0} is not in hand")]
    NotHeld(Name),
    #[error("{0} is not used up, only its fuel; light it, or remove it")]
    NotUsedUp(Name),
    #[error("{0}: no charges to spend; edit it to give it some, or remove it")]
    NoUses(Name),
    #[error("{0} cannot go inside itself")]
    InsideItself(Name),
    #[error("{owner} has nothing {lack}")]
    Lacks { owner: Name, lack: Lack },
    #[error("a ruling needs a size, such as its slots or its weight")]
    RulingNeedsSize,
    #[error("{owner} would carry {} slots, and the limit is {limit}: {} must go first", grouped(*.load), grouped(.load - .limit))]
    OverLimit { owner: Name, load: u64, limit: u64 },
    #[error("{owner} has no room: {breach}")]
    Crowded { owner: Name, breach: Box<Breach> },
    #[error("{0} already has it; name someone else")]
    GiftToSelf(Name),

    #[error("{owner} has {have} at hand, which does not cover {price}")]
    CannotPay {
        owner: Name,
        have: Money,
        price: Money,
    },
    #[error("{} is not money in {rules}", .coin.name())]
    NotMoney { coin: Coin, rules: Label },
    #[error("{0} has no price in these rules; to buy it, say what for, as in `for 5 gp`")]
    NoPriceToBuy(Name),
    #[error("{0} has no price in these rules; to sell it, say what for, as in `for 5 gp`")]
    NoPriceToSell(Name),
    #[error("there is no treasure to sell: nothing in the pack has a value")]
    NoTreasure,
    #[error("there are too few small coins to change up")]
    NothingToExchange,
    #[error("{0} is a member, not a place")]
    NotAStash(Name),
    #[error("there is no find to haul; `found LIST` makes one")]
    NoFind,
    #[error("what must come does not fit at that speed")]
    CannotHaul,
    #[error("{0} cannot both come and stay")]
    ComesAndStays(Name),
    #[error("nobody is here to carry anything")]
    NoCarriers,
    #[error("the party cannot move while {0} is {1}: carry or drag {0} first")]
    Halted(Name, crate::rules::Halt),
    #[error("the party's gear is too heavy for that speed; `balance` may help")]
    TooLaden,
    #[error("the party has no speed of {feet} feet; it has {}", crate::text::joined(.known, ", "))]
    NoSuchSpeed { feet: u32, known: Vec<u32> },
    #[error("this game has no speeds to choose from")]
    NoSpeeds,
    #[error("nothing more from {0} can be carried at this speed; `haul` shows any slower one")]
    NothingToHaul(Name),
    #[error("the party is already on an expedition; `town` ends it")]
    AlreadyOut,
    #[error("the party is already in town; `depart` sets out again")]
    AlreadyInTown,
    #[error(
        "no expedition has a gain yet; `town` works it out after a `depart`, or takes the GM's figure"
    )]
    NoGain,
    #[error("nobody is known to hold any of the gain; it may have been divided already")]
    NoGainHeld,
    #[error("{owner} must sell treasure first, owing {owes} of the gain with {has} at hand")]
    CannotSettle {
        owner: Name,
        owes: Money,
        has: Money,
    },
    #[error("the last expedition's experience has been dealt already")]
    XpDealt,
    #[error("the change cannot be made in this game's coins")]
    NoChange,
    #[error("nobody with the party has a share; `set share 1` gives one")]
    NoShares,

    #[error("{0} is not among the living")]
    NotAlive(Name),
    #[error("{0} is {1}, and cannot attack")]
    Helpless(Name, crate::rules::Halt),
    #[error("{0} is not dead")]
    NotDead(Name),
    #[error("{0} is a place, and does not march")]
    StashInMarch(Name),
    #[error("there is no timer called `{}`", excerpt(.0))]
    NoSuchTimer(String),
    #[error("there can be at most {0} at once")]
    TooManyTimed(usize),

    #[error("{0} is no weapon to throw; a house rule's `throwable` can make it one")]
    NotThrowable(Name),
    #[error("{0} would end up carrying themselves")]
    CarryRing(Name),
    #[error("{carrier} already has {ally}; `release {ally}` on that sheet first")]
    AlreadyCarried { ally: Name, carrier: Name },

    #[error("{0} is not something to light")]
    NotALight(Name),
    #[error("{owner} has no {} for the {weapon}{}", crate::text::plural(.ammunition), if *.is_dropped { " but those that were dropped" } else { "" })]
    NoAmmunition {
        owner: Name,
        weapon: Name,
        ammunition: String,
        is_dropped: bool,
    },
    #[error("{light} is empty, and {owner} has no {fuel}")]
    NoFuel {
        owner: Name,
        light: Name,
        fuel: String,
    },
}

/// What was looked for by name on a sheet.
#[derive(Clone, Copy, Debug, PartialEq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Sought {
    Item,
    #[strum(to_string = "item or companion")]
    ItemOrCompanion,
    #[strum(to_string = "carried or dragged load")]
    Load,
    Effect,
    Feature,
    Skill,
    #[strum(to_string = "ability, save or skill")]
    Check,
    #[strum(to_string = "prepared spell")]
    PreparedSpell,
    #[strum(to_string = "spell in the book")]
    BookSpell,
    #[strum(to_string = "uncast spell")]
    UncastSpell,
}

/// What a sheet has none of.
#[derive(Clone, Copy, Debug, PartialEq, strum::Display)]
pub enum Lack {
    #[strum(to_string = "at hand")]
    AtHand,
    #[strum(to_string = "in the pack")]
    InPack,
    #[strum(to_string = "to pick up")]
    Dropped,
    #[strum(to_string = "dropped by itself of that name; pick up its container")]
    DroppedAlone,
    #[strum(to_string = "to split")]
    Coins,
    #[strum(to_string = "unlit to light")]
    Unlit,
    #[strum(to_string = "burning to douse")]
    Burning,
}

impl Refusal {
    pub fn no_such(owner: &Sheet, what: Sought, words: &str) -> Self {
        Self::NoSuch {
            owner: owner.name.clone(),
            what,
            words: words.into(),
        }
    }

    pub fn lacks(owner: &Sheet, lack: Lack) -> Self {
        Self::Lacks {
            owner: owner.name.clone(),
            lack,
        }
    }
}
