//! Tells armor that is named by one word, such as `chain` or `plate`, from other things of that name.

use super::noun::{Noun, unsigned_words};
use super::{Catalog, Found, Scope};
use crate::rules::tag;
use crate::sheet::{Name, NameKey};

impl Catalog {
    /// The armor of `suit of scale`, `black leather +1`, `plate (dwarf-sized)` or `bone armor (ring)`.
    /// `rest` follows a comma or a bracket.
    pub(super) fn find_armor(&self, head: &[&str], rest: &[&str], has_bonus: bool) -> Option<Noun> {
        let words = self.words();
        let (thing, is_suit) = self.thing_named(head);
        let (noun, before) = thing.split_last()?;
        if self.armor_listed(thing).is_some() {
            return None;
        }
        let is_mark = |word: &&str| words.enchantments.has_key(word) || words.fits.has_key(word);
        // `plate of figs` has no mark.
        let is_bare = before.is_empty() && thing.len() < head.len();
        let is_marked = !is_bare && before.iter().chain(rest).all(is_mark);
        // `plate (AC3)`, `chain (2 armor)`
        let has_figure = rest
            .iter()
            .any(|word| word.ends_with(|c: char| c.is_ascii_digit()));
        let is_rated = has_figure
            && rest.iter().any(|word| {
                words
                    .defenses
                    .has_key(word.trim_end_matches(|c: char| c.is_ascii_digit()))
            });
        let is_adjective =
            |word: &&str| words.qualifiers.has_key(word) && !words.finery.has_key(word);
        let is_magic = has_bonus
            && before
                .iter()
                .all(|word| is_adjective(word) || is_mark(word));
        let found = if is_word_for_armor(noun) {
            self.armor_listed(rest)
                .or_else(|| self.armor_called(rest.first()?))?
        } else if let Some(found) = self.armor_alone(noun).and(self.armor_listed(rest))
            && self.find(&rest.join(" ")).is_some()
        {
            found
        } else if is_suit || is_rated && before.is_empty() {
            self.armor_called(noun)?
        } else if is_marked || is_rated || is_magic {
            self.armor_alone(noun)?
        } else {
            return None;
        };
        Some((found, "".into()))
    }

    /// Whether a name that is not taken for armor could be some: `bone armor`, `battered plate`.
    pub fn may_be_armor(&self, name: &Name) -> bool {
        let words = self.words();
        let head = NameKey::of(name.split([',', '(', ':']).next().unwrap_or_default());
        let head = unsigned_words(&head);
        let Some((noun, before)) = self.thing_named(&head).0.split_last() else {
            return false;
        };
        let is_state = |word: &&str| {
            words.qualifiers.has_key(word)
                && !words.stuffs.has_key(word)
                && !words.finery.has_key(word)
        };
        // `rusty chain (10 ft)`, `green scales`
        let is_other = name.contains(|c: char| c.is_ascii_digit()) || name.ends_with("es");
        let is_described = !is_other && !before.is_empty() && before.iter().all(is_state);
        (is_word_for_armor(noun) || is_described && self.armor_alone(noun).is_some())
            && !self.is_any(name, &[tag::ARMOR, tag::BARDING, tag::CLOTHING])
    }

    /// The words up to any `of` or `with`, and whether `suit of` stood in front of them.
    fn thing_named<'h, 'w>(&self, head: &'h [&'w str]) -> (&'h [&'w str], bool) {
        let mut things = head.split(|word| self.ends_noun(word));
        match (things.next().unwrap_or_default(), things.next()) {
            ([.., "suit"], Some(thing)) => (thing, true),
            (thing, _) => (thing, false),
        }
    }

    fn armor_listed(&self, words: &[&str]) -> Option<Found> {
        let (found, _) = self.find_ending(words)?;
        Some(found).filter(|&found| self.is_armor(found))
    }

    fn armor_called(&self, word: &str) -> Option<Found> {
        let found = self.find(&format!("{word} {}", tag::ARMOR));
        found.filter(|&found| self.is_armor(found))
    }

    fn armor_alone(&self, word: &str) -> Option<Found> {
        let found = self.index.find(word, Scope::Alone);
        found.filter(|&found| self.is_armor(found))
    }

    pub(super) fn is_armor(&self, (position, _): Found) -> bool {
        let entry = self.index.entry(position);
        entry.is_some_and(|entry| entry.is(tag::ARMOR))
    }
}

pub(super) fn is_word_for_armor(word: &str) -> bool {
    matches!(word, "armor" | "armour")
}
