//! The vocabulary of typed lines, which is written in `assets/words.toml`.

use std::sync::OnceLock;

use foldhash::HashSet;

use crate::sheet::{Coin, NameKey, Place, Slots};
use crate::text::singulars;

pub static WORDS: Words = {
    use {
        crate::sheet::Place::{Hand, Pack, Worn},
        Coin::*,
        Column::*,
    };
    include!(concat!(env!("OUT_DIR"), "/words.rs"))
};

/// Every lookup takes a word in lower case.
#[derive(Debug)]
pub struct Words {
    pub qualifiers: WordList,
    pub enchantments: WordList,
    pub fits: WordList,
    pub stuffs: WordList,
    pub marvels: WordList,
    pub pieces: WordList,
    pub measures: WordList,
    pub stats: WordList,
    pub garments: WordList,
    pub defenses: WordList,
    pub properties: WordList,
    pub titles: WordList,
    pub captions: WordList,
    pub headings: WordList,
    pub purses: WordList,
    pub remainders: WordList,
    pub prices: WordList,
    pub elsewheres: WordList,
    pub topics: WordList,
    pub twos: WordList,
    pub limbs: WordList,
    pub features: WordList,
    pub spendings: WordList,
    pub extras: WordList,
    pub sums: WordList,
    pub trimmings: WordList,
    pub takings: WordList,
    pub times: WordList,
    pub links: WordList,
    pub bonus_links: WordList,
    pub prepositions: WordList,
    pub postures: WordList,
    pub fastenings: WordList,
    pub stowage: WordList,
    pub states: WordList,
    pub stowage_sizes: WordList,
    pub volumes: WordList,
    pub vessels: WordList,
    pub bulks: WordList,
    pub aspects: WordList,
    pub powers: WordList,
    pub concealments: WordList,
    pub joins: WordList,
    pub charges: WordList,
    pub crafts: WordList,
    pub denials: WordList,
    pub absences: WordList,
    pub frees: WordList,
    pub greetings: WordList,
    pub settings: WordList,
    pub hauls: WordList,
    pub spoils: WordList,
    pub jars: WordList,
    pub sides: WordList,
    pub ordinals: WordList,
    pub determiners: WordList,
    pub members: WordList,
    pub pronouns: WordList,
    pub concessions: WordList,
    pub subjects: WordList,
    pub openers: WordList,
    adverbs: WordList,
    pub fittings: WordList,
    pub adornments: WordList,
    pub verbs: WordList,
    pub endings: WordList,
    pub nouns: WordList,
    pub pairs: WordList,
    pub writings: WordList,
    pub addressed: WordList,
    pub spells: WordList,
    pub nothings: WordList,
    pub sum_details: WordList,
    pub each: WordList,
    pub totals: WordList,
    pub worths: WordList,
    pub introductions: WordList,
    pub ratings: WordList,
    pub capacities: WordList,
    pub uses: WordList,
    pub packs: WordList,
    pub weights: WordList,
    pub huge: WordList,
    pub casks: WordList,
    pub helpless: WordList,
    pub bigs: WordList,
    pub finery: WordList,
    pub compounds: WordList,
    pub likenesses: WordList,
    pub relatives: WordList,
    pub participles: WordList,
    pub traits: WordList,
    pub smalls: WordList,
    pub caches: WordList,
    pub provenances: WordList,
    pub sentences: WordList,
    pub statistics: WordList,
    pub sharers: WordList,
    pub lore: WordList,
    pub callings: WordList,
    pub ancestries: WordList,
    pub alignments: WordList,
    owners: WordList,
    pub sites: WordList,
    pub tellings: WordList,
    pub holdings: WordList,
    pub findings: WordList,
    pub experience: WordList,
    pub coin_nouns: WordList,
    pub examples: WordList,
    pub sets: WordList,
    pub vague: WordList,
    pub debts: WordList,
    pub kinds: WordList,
    pub fills: WordList,
    pub meals: WordList,
    pub missiles: WordList,
    pub coinages: WordList,
    pub estimates: WordList,
    pub fakes: WordList,
    pub partings: WordList,
    pub heaps: WordList,
    pub bits: WordList,
    pub particles: WordList,
    pub staples: WordList,
    pub burdens: WordTable<f64>,
    pub foreign_coins: WordTable<Coin>,
    /// What each sort of quiver holds.
    pub ammunition: WordTable<&'static str>,
    /// The tag of what each word is the class of.
    pub classes: WordTable<&'static str>,
    pub columns: WordTable<Column>,
    pub(super) metals: WordTable<Coin>,
    pub periods: WordTable<u64>,
    pub pounds: WordTable<f64>,
    sizes: WordTable<u64>,
    places: WordTable<Place>,
    pub numbers: WordTable<u64>,
    pub multiples: WordTable<u64>,
}

/// What a table's column holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Column {
    Name,
    Count,
    /// With no title, it may be a count or anything else.
    Number,
    /// The number of the row.
    Row,
    /// So many of the coin that its title names.
    Coins,
    Weight,
    Slots,
    Price,
    Uses,
    Place,
    Note,
    Other,
}

impl Words {
    /// The coin that `gp` or `gps` stands for.
    pub fn coin(&self, word: &str) -> Option<Coin> {
        Coin::named(word.strip_suffix('s').unwrap_or(word))
    }

    /// The coin that `gold` stands for, when nothing else is meant by it.
    pub fn metal(&self, word: &str) -> Option<Coin> {
        self.metals.get(word)
    }

    /// The slots that `bulky` stands for.
    pub fn size(&self, word: &str) -> Option<Slots> {
        self.sizes.get(word).map(Slots::clamped)
    }

    /// Whether the word says what a thing is like, and so is not its noun.
    pub fn is_modifier(&self, word: &str) -> bool {
        let is_participle = word.len() > 4 && word.ends_with("ed") && !self.nouns.has(word);
        is_participle || self.is_qualifier(word) || self.is_adverb(word)
    }

    /// `glass` and `silk` are, while `glasses` and `silks` are things.
    pub fn is_qualifier(&self, word: &str) -> bool {
        let is_plural = || singulars(word).any(|form| form != word && self.qualifiers.has(form));
        self.qualifiers.has(word) && !is_plural()
    }

    /// `flask`, `pint`
    pub fn is_for_liquid(&self, unit: &str) -> bool {
        self.volumes.has(unit) || self.jars.has(unit)
    }

    pub fn is_person(&self, word: &str) -> bool {
        self.owners.has(word) || self.callings.has(word) || self.ancestries.has(word)
    }

    pub fn is_adverb(&self, word: &str) -> bool {
        self.adverbs.has(word) || word.len() > 5 && word.ends_with("ly") && !self.nouns.has(word)
    }

    pub fn place(&self, word: &str) -> Option<Place> {
        self.places.get(word).or_else(|| Place::named(word))
    }
}

/// Words parted by spaces. They are indexed on first use, as a start needs few of the lists.
#[derive(Debug)]
pub struct WordList {
    text: &'static str,
    /// A bit for each letter that a word starts with, which settles most look-ups.
    initials: u32,
    index: OnceLock<HashSet<&'static str>>,
    keys: OnceLock<HashSet<NameKey>>,
}

impl WordList {
    const fn new(text: &'static str) -> Self {
        let (bytes, mut initials, mut at) = (text.as_bytes(), 0, 0);
        while at < bytes.len() {
            if at == 0 || bytes[at - 1].is_ascii_whitespace() {
                initials |= initial_bit(bytes[at]);
            }
            at += 1;
        }
        Self {
            text,
            initials,
            index: OnceLock::new(),
            keys: OnceLock::new(),
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = &'static str> {
        self.text.split_ascii_whitespace()
    }

    /// For a list whose entries are parted by commas.
    pub fn phrases(&self) -> impl Iterator<Item = &'static str> {
        self.text.split(',').map(str::trim)
    }

    /// Whether it has the word or its singular.
    pub fn has(&self, word: &str) -> bool {
        if word
            .bytes()
            .next()
            .is_none_or(|first| self.initials & initial_bit(first) == 0)
        {
            return false;
        }
        let index = self.index.get_or_init(|| self.iter().collect());
        singulars(word).any(|form| index.contains(form))
    }

    /// The same for a word of a [`NameKey`], in which `ivory` is `ivori`.
    pub fn has_key(&self, word: &str) -> bool {
        let keys = self
            .keys
            .get_or_init(|| self.iter().map(NameKey::of).collect());
        keys.contains(word)
    }
}

const fn initial_bit(byte: u8) -> u32 {
    1 << (byte % 32)
}

#[derive(Debug)]
pub struct WordTable<T: 'static>(&'static [(&'static str, T)]);

impl<T: Copy> WordTable<T> {
    /// The value for the word or its singular.
    pub fn get(&self, word: &str) -> Option<T> {
        singulars(word).find_map(|form| self.exactly(form))
    }

    pub fn exactly(&self, word: &str) -> Option<T> {
        if word.is_empty() {
            return None;
        }
        let (_, value) = self.0.iter().find(|(key, _)| *key == word)?;
        Some(*value)
    }
}
