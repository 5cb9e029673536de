//! Finds the noun of a name that the catalog does not list whole.

use compact_str::{CompactString, CompactStringExt};

use super::armor::is_word_for_armor;
use super::{Catalog, Found, Scope};
use crate::rules::tag;
use crate::sheet::NameKey;

/// In words.
const LONGEST_NAME: usize = 4;
/// In letters, so that `tweed` is no weed.
const SHORTEST_PREFIX: usize = 3;

/// An entry, and the words of a name that meant it.
pub(super) type Noun = (Found, CompactString);

impl Catalog {
    /// Finds the noun of a longer name, with the words that named it. In English the noun ends the
    /// phrase, before any comma, bracket or `of`.
    pub(super) fn find_within(&self, name: &str) -> Option<Noun> {
        let cut = name
            .find([',', '(', '[', ':', '–', '—', '“'])
            .or_else(|| self.arrow_to_owner(name))
            .or_else(|| name.find(" w/o"))
            .or_else(|| spaced_dash(name))
            .or_else(|| name.find(" \"").filter(|_| name.ends_with('"')))
            .filter(|&cut| cut > 0);
        let (typed, rest) = name.split_at(cut.unwrap_or(name.len()));
        // `small, uncut amethyst`
        let is_modifier =
            |word: &str| self.words().is_modifier(&word.to_lowercase()) && !self.lists(word);
        if let Some(rest) = rest.strip_prefix(',')
            && typed.split_whitespace().all(is_modifier)
        {
            return self.find_within(rest);
        }
        let (head, rest) = (NameKey::of(typed), NameKey::of(rest));
        let mut own_words = head.split(' ').take_while(|word| !self.ends_noun(word));
        let has_bonus = own_words.any(|word| word.starts_with('+'));
        let (mut head, rest) = (unsigned_words(&head), unsigned_words(&rest));
        let is_stat = |word: &&str| self.words().stats.has_key(word);
        if let Some(stat) = head.iter().skip(1).position(is_stat) {
            head.truncate(stat + 1);
        }
        if rest.first().is_none_or(is_stat)
            && let Some(found) = self.find_alone(&head)
        {
            return Some(found);
        }
        if let Some(found) = self.find_armor(&head, &rest, has_bonus) {
            return Some(found);
        }
        while head.len() > 1 && head.last().is_some_and(|word| self.is_measure(word)) {
            head.pop();
        }
        if let Some(found) = self.find_turned(&head, &rest) {
            return Some(found);
        }
        match head.iter().skip(1).position(|word| self.ends_noun(word)) {
            Some(before) => self.find_around_link(&head, before + 1, &rest, typed),
            None => self
                .find_noun(&head, typed)
                .or_else(|| self.find_ending(&[&NameKey::of(first_plural(typed)?)])),
        }
    }

    /// Where the arrow of `sword -> Mira` is. In `Belt -> sword`, the noun follows it.
    fn arrow_to_owner(&self, name: &str) -> Option<usize> {
        let arrow = name.find('→').or_else(|| name.find("->"))?;
        let last = name[..arrow].split_whitespace().next_back()?;
        self.words().place(last).is_none().then_some(arrow)
    }

    /// `chain +1` and `magic chain` are armor; `gold chain` is not.
    fn find_alone(&self, words: &[&str]) -> Option<Noun> {
        let (noun, before) = words.split_last()?;
        let enchantments = &self.words().enchantments;
        if !before.iter().all(|word| enchantments.has_key(word)) {
            return None;
        }
        Some((self.index.find(noun, Scope::Alone)?, "".into()))
    }

    /// `Sacks, large` is a large sack.
    fn find_turned(&self, head: &[&str], rest: &[&str]) -> Option<Noun> {
        (1..=rest.len().min(2)).rev().find_map(|length| {
            self.find_ending(&[&rest[..length], head].concat())
                .filter(|(_, words)| words.split(' ').count() > head.len())
        })
    }

    /// `head[link]` is a word such as `of` or `with`.
    fn find_around_link(
        &self,
        head: &[&str],
        link: usize,
        rest: &[&str],
        typed: &str,
    ) -> Option<Noun> {
        let (before, after) = (&head[..link], &head[link + 1..]);
        let compound = (1..=after.len().min(2)).find_map(|length| {
            self.find_ending(&head[..=link + length])
                .filter(|(_, words)| words.split(' ').count() > length + 1)
        });
        if compound.is_some() {
            return compound;
        }
        // `bolt of fine red silk`
        let spaced = after
            .iter()
            .chain(rest)
            .find_map(|word| self.find(&[head[link - 1], head[link], word].join_compact(" ")));
        if let Some(found) = spaced {
            return Some((found, "".into()));
        }
        // `50 ft of rope` is rope, while a `potion of fire` is a potion.
        let (lists, unit) = (self.words(), head[link - 1]);
        let noun = |words| self.find_noun(words, typed);
        let is_unit =
            self.is_measure(unit) || lists.pieces.has_key(unit) || lists.bits.has_key(unit);
        // `shields set with rubies` are shields.
        if is_unit && (head[link] == "of" || link == 1) {
            let goods = after.split(|word| self.ends_noun(word)).next();
            if let Some(found) = goods.and_then(noun).or_else(|| noun(after)) {
                return Some(found);
            }
        }
        // `old worn boots`, `plain or fancy hat`
        let is_within = head[link] == "or" || lists.participles.has_key(head[link]);
        // `speak with dead scroll`
        let is_spell = matches!(after, [kind, sort] if !lists.determiners.has_key(kind) && self.find_sort(sort).is_some());
        match noun(before) {
            None if is_within || is_spell => noun(head),
            found => found,
        }
    }

    /// Looks past last words that are no noun: `sacks large`, `urn filled`, `vials green slime`.
    fn find_noun(&self, words: &[&str], typed: &str) -> Option<Noun> {
        if let Some(found) = self.find_ending(words) {
            return Some(self.find_goods(words, &found).unwrap_or(found));
        }
        let (last, before) = words.split_last()?;
        let lists = self.words();
        // `chainmail armour`
        if is_word_for_armor(last) {
            return self
                .find_ending(before)
                .filter(|&(found, _)| self.is_armor(found));
        }
        // `4 bolts silk`
        if let Some(found) = self.find(&[words[0], "of", last].join_compact(" ")) {
            return Some((found, "".into()));
        }
        let slight = [
            &lists.bits,
            &lists.pieces,
            &lists.particles,
            &lists.participles,
        ];
        if last.len() == 1
            || slight.iter().any(|list| list.has_key(last))
            || self.is_typed_modifier(last, typed)
        {
            self.find_noun(before, typed)
        } else if lists.pieces.has_key(words[0]) {
            self.find_ending(&words[..1])
        } else {
            self.find_compound(last)
                .or_else(|| self.find_sort(words[0]))
        }
    }

    /// `silk bolts` are bolts of silk, though the last word alone is `found` to be other gear.
    fn find_goods(&self, words: &[&str], (_, found): &Noun) -> Option<Noun> {
        let [.., goods, unit] = words else {
            return None;
        };
        if found != unit || !self.words().bulks.has_key(unit) && !self.words().pieces.has_key(unit)
        {
            return None;
        }
        Some((
            self.find(&[unit, "of", goods].join_compact(" "))?,
            "".into(),
        ))
    }

    fn find_compound(&self, word: &str) -> Option<Noun> {
        let starts = word.char_indices().skip(SHORTEST_PREFIX);
        let mut endings = starts.map(|(start, _)| &word[start..]);
        let ending = endings.find(|it| self.words().compounds.has_key(it))?;
        Some((self.find(ending)?, "".into()))
    }

    /// A potion or a scroll, whose kind may stand on either side of it: `potion CLW`.
    fn find_sort(&self, word: &str) -> Option<Noun> {
        let found = self.find(word)?;
        let entry = self.index.entry(found.0)?;
        if !entry.is(tag::POTION) && !entry.is(tag::SCROLL) {
            return None;
        }
        Some((found, "".into()))
    }

    /// A figurine, if the noun is an animal that the name says is only a likeness.
    pub(super) fn find_likeness(&self, name: &str, position: usize) -> Option<Noun> {
        let lists = self.words();
        let is_made = |word| lists.finery.has_key(word) || lists.likenesses.has_key(word);
        let mut head = name.split(' ').take_while(|word| !self.ends_noun(word));
        if !self.index.entry(position)?.is(tag::LED) || !head.any(is_made) {
            return None;
        }
        Some((self.find(&NameKey::of(tag::FIGURINE))?, "".into()))
    }

    /// The longest name that the words end in.
    pub(super) fn find_ending(&self, words: &[&str]) -> Option<Noun> {
        (words.len().saturating_sub(LONGEST_NAME)..words.len()).find_map(|start| {
            let ending = words[start..].join_compact(" ");
            Some((self.find(&ending)?, ending))
        })
    }

    /// Whether `stem` is that of a word in `typed` which says what a thing is like.
    fn is_typed_modifier(&self, stem: &str, typed: &str) -> bool {
        typed.split([' ', '-']).any(|word| {
            self.words().is_modifier(&word.to_lowercase()) && *NameKey::of(word) == *stem
        })
    }

    /// Whether what follows this word only describes what came before it.
    pub(super) fn ends_noun(&self, word: &str) -> bool {
        let words = self.words();
        matches!(word, "of" | "or" | "worth" | "no" | "sans")
            || words.bonus_links.has_key(word)
            || words.prepositions.has_key(word)
            || words.relatives.has_key(word)
            || words.links.has_key(word)
            || words.sides.has_key(word)
    }

    fn is_measure(&self, word: &str) -> bool {
        word.starts_with(|c: char| c.is_ascii_digit()) || self.words().measures.has_key(word)
    }
}

/// Without any bonus, such as `+1`.
pub(super) fn unsigned_words(key: &str) -> Vec<&str> {
    let words = key.split_whitespace();
    words.filter(|word| !word.starts_with(['+', '-'])).collect()
}

/// The `boots` of `old boots soft sole`: a plural does not qualify another noun.
fn first_plural(name: &str) -> Option<&str> {
    name.split_whitespace().take(2).find(|word| {
        word.strip_suffix(['s', 'S'])
            .is_some_and(|stem| !stem.ends_with(['s', 'S', '\'', '’']))
    })
}

fn spaced_dash(name: &str) -> Option<usize> {
    name.as_bytes().windows(3).position(|part| part == b" - ")
}
