//! Entries whose name is only a word for money: `300 gp in mixed coins`, `coin pile (400 gp)`.

use super::draft::DraftEntry;
use crate::phrase::doubt::whereabouts::says_elsewhere;
use crate::phrase::token::figure::{Amount, Share};
use crate::phrase::token::{Token, TokenKind, tokens};
use crate::phrase::{Doubt, Wanted};
use crate::rules::{Catalog, Words, tag};
use crate::sheet::{Count, Item, Money};
use crate::text::one_line;

/// From the least of them up, values are multiples of this.
const ROUND: u64 = 5;
const LEAST_ROUND_VALUE: u64 = 20;

/// What a name says about the amount that is typed with it.
#[derive(PartialEq)]
enum Sense {
    Coins,
    /// Coins are likelier, but it may be the worth of something.
    Unsure,
    Thing,
}

impl DraftEntry {
    /// The amounts as coins, with the name for a note. `None` if the entry is a thing.
    pub(super) fn as_coins(&self, catalog: &Catalog) -> Option<Vec<Wanted>> {
        // `900 gp worth of old coins`
        let is_of_coins = self.is_amount_of && self.is(tag::COIN, catalog);
        let mut money = Money::default();
        let mut notes = vec![self.name.trim().trim_end_matches(" of").to_string()];
        notes.extend(self.notes.iter().cloned());
        for figure in &self.figures {
            if !matches!(figure.amount, Amount::Price(_)) {
                notes.push(figure.text.clone());
            } else if figure.says_worth && !is_of_coins
                || figure.share == Share::Each && !self.has_amount_first
            {
                return None;
            } else {
                money.extend(figure.coins()?.iter());
            }
        }
        let is_too_many = money.iter().any(|(_, count)| Count::new(count).is_err());
        if money.is_empty() || is_too_many || self.count.or(self.bare).is_some() {
            return None;
        }
        let mut doubts = match self.sense(&money, catalog) {
            Sense::Coins if says_elsewhere(self.trimmed_name(), catalog) => {
                vec![Doubt::Elsewhere(one_line(self.trimmed_name()))]
            }
            Sense::Coins => Vec::new(),
            Sense::Unsure => vec![Doubt::CoinsOrPrice(one_line(&self.name))],
            Sense::Thing => return None,
        };
        let note = one_line(&notes.join(", "));
        let wanted = |(coin, count)| Wanted {
            place: self.place,
            doubts: std::mem::take(&mut doubts),
            ..Wanted::new(
                Item {
                    note: note.clone(),
                    ..Item::coins(coin, Count::clamped(count))
                },
                &self.source,
            )
        };
        Some(money.iter().map(wanted).collect())
    }

    /// Whether a colon sets off an amount too uneven to be a value: `Goblin lair: 287 sp`.
    fn labels_uneven(&self, money: &Money) -> bool {
        let is_uneven =
            |(_, count): (_, u64)| count > LEAST_ROUND_VALUE && !count.is_multiple_of(ROUND);
        self.source.contains(':') && !self.source.contains('(') && money.iter().any(is_uneven)
    }

    fn sense(&self, money: &Money, catalog: &Catalog) -> Sense {
        let words = catalog.words();
        let name = tokens(&self.name, words);
        let noun = noun(&name, words).unwrap_or_default();
        let is_known = catalog.knows(self.trimmed_name());
        if name.first().is_some_and(|first| first.word() == "sold") {
            return Sense::Unsure;
        }
        // `Session 4 - 120 gp`
        if matches!(&name[..], [label, number] if words.ordinals.has(label.word()) && number.count().is_some())
        {
            return Sense::Coins;
        }
        // `500 gp worth of copper coins`
        let is_other_coin = |coin| money.iter().all(|(own, _)| own != coin);
        if self.is_amount_of
            && self
                .name()
                .ok()
                .and_then(|it| catalog.coin(&it))
                .is_some_and(is_other_coin)
        {
            return Sense::Unsure;
        }
        // `ring, gold`
        let is_money_itself = self.is(tag::COIN, catalog) || self.is_amount_of;
        if self.is(tag::CONTAINER, catalog)
            || is_known && !is_money_itself && !words.heaps.has(noun)
        {
            return Sense::Thing;
        }
        if let Some(metal) = words.metal(noun) {
            return if money.iter().any(|(coin, _)| coin == metal) {
                Sense::Coins
            } else if self.is_amount_of {
                Sense::Unsure
            } else {
                Sense::Thing
            };
        }
        // `old coin (25 gp)` is one for a collector.
        let is_one_coin = noun == tag::COIN && !self.has_amount_first;
        // `loose on the floor, 300 gp`
        let is_money =
            words.purses.has(noun) || words.heaps.has(noun) || words.remainders.has(noun);
        if is_money && !is_one_coin {
            Sense::Coins
        } else if !is_known && (self.is_amount_of || self.labels_uneven(money)) {
            Sense::Unsure
        } else {
            Sense::Thing
        }
    }
}

/// The word that says what a name is: `coin` in `heap of old coin from the sea`.
fn noun<'t>(name: &'t [Token], words: &Words) -> Option<&'t str> {
    let starts_remark = |token: &Token| {
        let lists = [&words.prepositions, &words.relatives, &words.links];
        token.kind == TokenKind::Dash || lists.iter().any(|list| list.has(token.word()))
    };
    let head = name.split(starts_remark).next()?.iter().map(Token::word);
    let mut noun: Option<&str> = None;
    for word in head.filter(|word| !word.is_empty()) {
        let is_money = noun.is_some_and(|it| words.purses.has(it) || words.metal(it).is_some());
        let is_thing = !is_money && noun.is_some_and(|it| !words.is_modifier(it));
        match word {
            "of" if noun.is_some_and(|it| words.heaps.has(it)) => {}
            "of" if noun.is_some_and(|it| it.starts_with(tag::COIN)) => break,
            // `treasure of polished pebbles`
            "of" => return None,
            // `fur pile` is as much fur as `pile of fur` is.
            _ if words.heaps.has(word) && is_thing => {}
            _ => noun = Some(word),
        }
    }
    noun
}
