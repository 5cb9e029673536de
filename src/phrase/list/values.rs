//! Lists of values, whose commas part no entries.

use std::ops::Range;

use super::section::add_note;
use super::{List, trimmed};
use crate::phrase::entry::lots::{self, LEAST_BARE_VALUE, Lot};
use crate::phrase::token::figure::{self, Amount, Figure, Share};
use crate::phrase::token::unit::with_units;
use crate::phrase::token::{Token, TokenKind, opened, span_of};
use crate::phrase::{Doubt, Unreadable, Wanted, entry};
use crate::rules::tag;
use crate::sheet::Coin;
use crate::text::around;

/// In gp, for gear whatever its list price.
const SMALL_PRICE: u64 = 5;

/// In tokens. A longer run of amounts is not looked through.
const LONGEST_VALUES: usize = 200;

impl List<'_> {
    /// Puts the values of `gems worth 50, 100 and 500 gp` or `5 gems: 3 x 10 gp, 2 x 50 gp` in brackets.
    pub fn with_values_bracketed(&self, mut tokens: &[Token]) -> Vec<Token> {
        let mut bracketed = Vec::with_capacity(tokens.len());
        while let Some((first, rest)) = tokens.split_first() {
            let is_worth = self.words.worths.has(first.word());
            let start = usize::from(is_worth && rest.first().is_some_and(|it| it.word() == "at"));
            let leads = is_worth || first.is_comma() || first.kind == TokenKind::Dash;
            let length = leads.then(|| self.length_of_lots(&bracketed, first, &rest[start..]));
            let Some(length) = length.flatten() else {
                bracketed.push(first.clone());
                tokens = rest;
                continue;
            };
            let end = start + length;
            let kind = TokenKind::Group {
                is_round: true,
                tokens: rest[start..end].to_vec(),
            };
            bracketed.push(Token::covering(&tokens[..=end], kind));
            tokens = &rest[end..];
        }
        bracketed
    }

    /// How many tokens give values to the pieces of the thing that `before` ends with.
    fn length_of_lots(&self, before: &[Token], lead: &Token, tokens: &[Token]) -> Option<usize> {
        tokens.first()?.count()?;
        let ahead = &tokens[..tokens.len().min(LONGEST_VALUES)];
        let ends_sentence =
            |pair: &[Token]| pair[0].kind == TokenKind::Mark('.') && self.is_capitalized(&pair[1]);
        let tokens = &ahead[..ahead
            .windows(2)
            .position(ends_sentence)
            .unwrap_or(ahead.len())];
        let (mut lots, mut ends, mut start) = (Vec::new(), Vec::new(), 0);
        for clause in tokens.split(Token::parts_list) {
            let end = start + clause.len();
            start = end + 1;
            if clause.is_empty() {
                continue;
            }
            let Some(lot) = Lot::read(self.line, trimmed(clause), self.words) else {
                break;
            };
            lots.push(lot);
            ends.push(end - usize::from(self.text(clause).ends_with('.')));
        }
        if lots.len() < 2 {
            return None;
        }
        if self.words.worths.has(lead.word())
            && let Some(last) = lots::closing_bare_numbers(&lots)
        {
            return Some(ends[last]);
        }
        let thing = before.rsplit(Token::is_comma).next()?;
        let draft = entry::read(self.line, trimmed(thing), self.catalog).ok()?;
        let length = match draft.count.or(draft.bare) {
            Some(count) => lots::making_up(&lots, count)?,
            // `gems, 50 gp, 100 gp` may be three things, and `Goblins: 5 gp, 9 gp` is none.
            None if lead.is_comma() => return None,
            None if lead.word().is_empty() && !self.names(thing, &[tag::GEM, tag::VALUABLE]) => {
                return None;
            }
            None => lots.len(),
        };
        let lots = &lots[..length];
        let is_meant =
            !lots::is_purse(lots) && draft.figures.is_empty() && draft.comes_in(lots, self.catalog);
        is_meant.then_some(ends[length - 1])
    }

    /// The amount, where all the parts are one treasure with its value, or one ware with its price:
    /// `Idol, jade, 50 gp, cracked`, `Waterskin, 1 gp`.
    pub fn value_among<'t>(
        &self,
        tokens: &'t [Token],
        parts: &[Range<usize>],
    ) -> Option<&'t [Token]> {
        if parts.len() < 2 {
            return None;
        }
        let mut parts = parts.iter().map(|part| &tokens[part.clone()]);
        let thing = parts.next()?;
        let has_other_gems = parts.clone().any(|it| self.names(it, &[tag::GEM]));
        // `ring, snake motif, 40 gp`
        let is_treasure = self.awaits_value(thing);
        let is_unknown = |part: &[Token]| {
            is_treasure && !part.iter().any(Token::is_numeric) && !self.is_known(part)
        };
        let mut others = parts.filter(|it| !self.is_material(trimmed(it)) && !is_unknown(it));
        let (amount, None) = (others.next()?, others.next()) else {
            return None;
        };
        let mut price = with_units(trimmed(amount), self.words);
        price.retain(|it| !self.words.estimates.has(it.word()));
        // `pearl, amber, jade, 120 gp`
        let are_gems = has_other_gems && self.names(thing, &[tag::GEM]);
        if !matches!(&price[..], [only] if only.is_price()) || are_gems {
            return None;
        }
        if !is_treasure && !self.is_price_of(thing, &price) {
            return None;
        }
        Some(amount)
    }

    /// Whether the thing is written as a price list has it, and could cost that much.
    fn is_price_of(&self, thing: &[Token], price: &[Token]) -> bool {
        let is_capitalized = thing.first().is_some_and(|it| self.is_capitalized(it));
        let is_whole_line = self.line[..span_of(thing).start].trim().is_empty();
        let may_hold_coins =
            self.names(thing, &[tag::CONTAINER]) && !self.names(thing, &[tag::BACKPACK]);
        if !is_capitalized
            || !is_whole_line
            || self.is_loot
            || may_hold_coins
            || self.coins(thing).is_some()
        {
            return false;
        }
        let (Ok(found), Some((price, _))) =
            (self.read(thing), figure::read(self.line, price, self.words))
        else {
            return false;
        };
        let [Wanted { item, .. }] = &found[..] else {
            return false;
        };
        let has_amount = opened(&with_units(thing, self.words))
            .iter()
            .any(Token::is_price);
        let is_small = price.worth(self.rules) <= SMALL_PRICE * self.rules.worth(Coin::Gp);
        let is_near_list = price
            .coins()
            .zip(self.rules.cost(item, item.count.get()))
            .is_some_and(|(paid, listed)| self.rules.appraise(&paid) < listed * 2);
        !has_amount && self.rules.gear(item).is_known() && (is_small || is_near_list)
    }

    /// Whether the tokens are one treasure that has no value yet.
    fn awaits_value(&self, thing: &[Token]) -> bool {
        let is_fine = thing.iter().any(|it| self.words.finery.has(it.word()));
        let is_treasure = self.names(thing, &[tag::GEM, tag::VALUABLE])
            || is_fine && !self.names(thing, &[tag::WEAPON, tag::CONTAINER]);
        is_treasure
            && !self.is_counted(thing)
            && self.coins(thing).is_none()
            && self
                .read(thing)
                .is_ok_and(|found| matches!(&found[..], [only] if only.item.value.is_none()))
    }

    /// Whether the label is `Gems` or the like, and the rest goes on to say which.
    pub fn is_treasure_sort(&self, label: &[Token], rest: &[Token]) -> bool {
        let Some(only) = sort_word(label) else {
            return false;
        };
        let is_sort = only.looks_plural() || only.word().starts_with("jewel");
        let mut clauses = rest.split(Token::is_comma);
        let first = clauses.next().unwrap_or_default();
        let has_times = first.iter().any(|token| token.kind == TokenKind::Times);
        // `Jewelry: 2 pieces, 80 gp each`
        let is_count = matches!(first, [_, unit] if self.words.pieces.has(unit.word()));
        is_sort
            && !is_count
            && self.names(std::slice::from_ref(only), &[tag::GEM, tag::VALUABLE])
            && (has_times || clauses.next().is_some())
    }

    /// Gives the things the amount of `Gems (100 gp each):`. Any other amount in a label is a note.
    pub fn give_value_of(&self, label: &[Token], found: &mut [Wanted]) {
        let Ok(draft) = entry::read(self.line, label, self.catalog) else {
            return;
        };
        for figure in &draft.figures {
            if let Some(value) = figure.coins().filter(|_| figure.share == Share::Each) {
                for wanted in &mut *found {
                    wanted.item.value.get_or_insert_with(|| value.clone());
                }
            } else if let Some(first) = found.first_mut() {
                add_note(first, &figure.text);
            }
        }
    }

    /// Gives the last value of `amber, jade and coral (100 gp each)` to the treasures before it.
    pub fn share_last_value(&self, found: &mut [Wanted]) {
        let [others @ .., last] = found else {
            return;
        };
        let is_for_several = |doubt: &Doubt| matches!(doubt, Doubt::EachOfOne(_));
        // `garnets (10 gp each)` and `necklace of 20 pearls (50 gp each)` have their own several.
        let has_parts = self.catalog.is_plural(&last.item.name)
            || last.item.name.contains(char::is_numeric)
            || around(&last.item.name, "of").is_some();
        if last.item.value.is_none() || has_parts || !last.doubts.iter().any(is_for_several) {
            return;
        }
        let rules = self.rules;
        let classes = [tag::GEM, tag::JEWELRY, tag::VALUABLE];
        let Some(class) = classes.into_iter().find(|it| rules.is(&last.item, it)) else {
            return;
        };
        let awaits_it = |it: &&mut Wanted| it.item.value.is_none() && rules.is(&it.item, class);
        for other in others.iter_mut().rev().take_while(awaits_it) {
            other.item.value.clone_from(&last.item.value);
            last.doubts.retain(|it| !is_for_several(it));
        }
    }

    /// Under `Gems`, `2x50gp` is two gems of that value. `None` if the clause names something itself.
    pub fn read_values(
        &self,
        plural: &str,
        clause: &[Token],
    ) -> Result<Option<Vec<Wanted>>, Unreadable> {
        let mut draft = entry::read(self.line, trimmed(clause), self.catalog)?;
        // A small number may as well be how many there are.
        if let [only] = clause
            && let Some(value @ LEAST_BARE_VALUE..) = only.count()
        {
            draft.count = None;
            draft.add_figure(
                Amount::Price(vec![(value as f64, Coin::Gp)]),
                self.text(clause),
            );
        }
        // `2 x 50`
        if let [count, times, value] = clause
            && times.kind == TokenKind::Times
            && let Some(value @ LEAST_BARE_VALUE..) = value.count()
            && count.count().is_some()
        {
            (draft.name, draft.count) = (String::new(), count.count());
            draft.figures.push(Figure {
                share: Share::Each,
                ..Figure::new(
                    Amount::Price(vec![(value as f64, Coin::Gp)]),
                    self.text(clause),
                )
            });
        }
        if !draft.name.trim().is_empty() || draft.figures.is_empty() && draft.count.is_none() {
            return Ok(None);
        }
        draft.name = plural.into();
        draft.settle(self.rules).map(Some)
    }
}

/// The one word of `Gems`, `5 gems` or `Gems (5)`.
pub fn sort_word(label: &[Token]) -> Option<&Token> {
    let mut words = label.iter().filter(|token| !token.word().is_empty());
    let word = words.next()?;
    match words.next() {
        None => Some(word),
        Some(_) => None,
    }
}
