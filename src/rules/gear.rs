//! A name once the catalog has recognized it.

use std::borrow::Cow;
use std::fmt;

use super::ByLabel;
use super::catalog::CatalogEntry;
use super::words::WORDS;
use crate::sheet::{Coin, Decimal, Item, Name, NameKey};
use crate::text::{before, capitalized, grouped, plural};

/// A larger entry of weapons, clothes or empty holders is cargo.
pub const MOST_KEPT_AT_HAND: u64 = 3;

/// The tags and gear that mean something to the program itself, in every game.
pub mod tag {
    pub const AMMUNITION: &str = "ammunition";
    /// An animal or a vehicle, which could be a member of the party.
    pub const ANIMAL: &str = "animal";
    pub const ARMOR: &str = "armor";
    pub const BACKPACK: &str = "backpack";
    pub const BAG: &str = "bag";
    pub const BAG_OF_HOLDING: &str = "bag of holding";
    pub const BARDING: &str = "barding";
    pub const CASE: &str = "case";
    pub const CHAIN: &str = "chain";
    /// Its uses are called charges.
    pub const CHARGED: &str = "charged";
    pub const CLOTHING: &str = "clothing";
    pub const COIN: &str = "coin";
    /// Gone once its uses are, as food and liquids are.
    pub const CONSUMED: &str = "consumed";
    pub const CONTAINER: &str = "container";
    pub const DAGGER: &str = "dagger";
    pub const CUP: &str = "cup";
    pub const DART: &str = "dart";
    pub const EPITHET: &str = "epithet";
    pub const FIGURINE: &str = "figurine";
    pub const FODDER: &str = "fodder";
    pub const FOOD: &str = "food";
    pub const GAME: &str = "game";
    pub const GEM: &str = "gem";
    pub const GLOVES: &str = "gloves";
    pub const HANDFUL: &str = "handful";
    pub const HELMET: &str = "helmet";
    /// Needs a typed weight.
    pub const HUGE: &str = "huge";
    pub const JAR: &str = "jar";
    /// Worn, though never without being told to.
    pub const JEWELRY: &str = "jewelry";
    pub const KEEP: &str = "keep";
    pub const KEY: &str = "key";
    pub const LANTERN: &str = "lantern";
    /// An animal or a vehicle that nobody carries.
    pub const LED: &str = "led";
    pub const LIQUID: &str = "liquid";
    pub const LONG: &str = "long";
    pub const LUXURY: &str = "luxury";
    /// A weapon that shoots.
    pub const MISSILE: &str = "missile";
    pub const POTION: &str = "potion";
    pub const POUCH: &str = "pouch";
    pub const RING: &str = "ring";
    pub const ROPE: &str = "rope";
    pub const SACK: &str = "sack";
    pub const SADDLE: &str = "saddle";
    pub const SADDLEBAG: &str = "saddlebag";
    pub const SCROLL: &str = "scroll";
    pub const SHEATH: &str = "sheath";
    pub const SHIELD: &str = "shield";
    pub const SMALL: &str = "small";
    pub const SPOON: &str = "spoon";
    pub const STAFF: &str = "staff";
    pub const SWORD: &str = "sword";
    pub const TINY: &str = "tiny";
    pub const TWO_HANDED: &str = "two-handed";
    /// An amount of money typed with it is its value.
    pub const VALUABLE: &str = "valuable";
    /// Comes in kinds, so a description is part of its name.
    pub const VARIED: &str = "varied";
    pub const WATERSKIN: &str = "waterskin";
    pub const WEAPON: &str = "weapon";

    pub const WEARABLE: [&str; 5] = [ARMOR, SHIELD, HELMET, JEWELRY, CLOTHING];
}

/// So many of a thing, written as a row has it: `torches x3`, `torch`, `120 gp`.
#[derive(Clone, Debug, PartialEq)]
pub struct Lot {
    /// In the singular or the plural, to suit the count.
    pub name: String,
    pub count: u64,
    pub coin: Option<Coin>,
}

impl fmt::Display for Lot {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (self.coin, self.count) {
            (Some(coin), count) => write!(f, "{} {}", grouped(count), coin.name()),
            (None, 1) => f.write_str(&self.name),
            (None, count) => write!(f, "{} x{}", self.name, grouped(count)),
        }
    }
}

impl super::RuleSet {
    /// Whether it counts as one with what it holds, as a scabbard or a quiver does.
    pub fn is_sheath(&self, item: &Item) -> bool {
        let gear = self.gear(item);
        gear.is(tag::SHEATH) || self.serves_as_quiver(item, &gear)
    }

    /// Whether it is a case or a pouch with only ammunition in it.
    pub(super) fn serves_as_quiver(&self, item: &Item, gear: &Gear) -> bool {
        !item.contents.is_empty()
            && (gear.is(tag::CASE) || gear.is(tag::POUCH))
            && item
                .contents
                .iter()
                .all(|inner| self.is(inner, tag::AMMUNITION))
    }
    pub fn lot(&self, name: &Name, count: u64) -> Lot {
        self.catalog.recognize(name).lot(name, count)
    }
}

/// What a name turned out to mean.
#[derive(Clone, Debug)]
pub struct Gear<'a> {
    pub(super) entry: Option<&'a CatalogEntry>,
    /// Equal for identical things.
    pub identity: Cow<'a, NameKey>,
    pub coin: Option<Coin>,
}

impl<'a> Gear<'a> {
    pub fn is_known(&self) -> bool {
        self.entry.is_some()
    }

    pub fn labels(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.entry.into_iter().flat_map(CatalogEntry::labels)
    }

    pub fn is(&self, label: &str) -> bool {
        self.entry.is_some_and(|entry| entry.is(label))
    }

    pub fn is_arms(&self) -> bool {
        [tag::WEAPON, tag::ARMOR, tag::SHIELD]
            .iter()
            .any(|tag| self.is(tag))
    }

    /// Whether `balance` must leave this entry of the thing where it is.
    pub fn is_kept(&self, item: &Item) -> bool {
        item.keep.unwrap_or_else(|| self.is(tag::KEEP))
    }

    pub fn pounds(&self) -> Option<Decimal> {
        self.entry?.lb
    }

    /// This thing's name in the number that `count` calls for, as far as the catalog knows its noun.
    pub fn inflect<'n>(&self, name: &'n Name, count: u64) -> Cow<'n, str> {
        let Some((one, many)) = self.noun() else {
            return Cow::Borrowed(name);
        };
        let (wrong, right) = if count == 1 {
            (&*many, one)
        } else {
            (one, &*many)
        };
        let mut start = 0;
        for word in name.split([' ', ',']) {
            // One `bouquet of flowers` or `few torches` still has several.
            if count == 1
                && (matches!(word, "of" | "with" | "for") || WORDS.vague.has(&word.to_lowercase()))
            {
                break;
            }
            // The plural of `candle stub` or `crystal glasses` is in its last word.
            let rest = &name[start + word.len()..];
            let next = rest.split_whitespace().next();
            let is_noun = |next: &str| {
                rest.trim() == next && next.ends_with('s') && !next.ends_with("ss") && count > 1
            };
            let is_last = !next.is_some_and(|next| WORDS.bits.has(next) || is_noun(next));
            if word.eq_ignore_ascii_case(wrong) && wrong != right && is_last {
                let right = if word.starts_with(char::is_uppercase) {
                    capitalized(right)
                } else {
                    right.into()
                };
                return format!("{}{right}{}", &name[..start], &name[start + word.len()..]).into();
            }
            start += word.len() + 1;
        }
        Cow::Borrowed(name)
    }

    pub fn lot(&self, name: &Name, count: u64) -> Lot {
        Lot {
            name: self.inflect(name, count).into_owned(),
            count,
            coin: self.coin,
        }
    }

    pub fn describe(&self, name: &Name, count: u64) -> String {
        self.lot(name, count).to_string()
    }

    pub(super) fn first_in<'t, T>(&self, table: &'t ByLabel<T>) -> Option<&'t T> {
        self.labels().find_map(|label| table.get(label))
    }

    /// The word of the gear's name that changes with number: its singular and its plural.
    fn noun(&self) -> Option<(&'a str, Cow<'a, str>)> {
        let gear = self.entry?;
        let noun_of = |name: &'a str| before(name, &["of"]).rsplit(' ').next();
        let one = noun_of(&gear.name)?;
        let many = match &gear.plural {
            Some(plural) => noun_of(plural)?.into(),
            None => plural(one).into(),
        };
        Some((one, many))
    }
}
