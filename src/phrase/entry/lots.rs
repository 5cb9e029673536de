//! Pieces of one thing that differ in value: `5 gems (3 x 50 gp, 2 large at 100 gp)`.

use super::draft::DraftEntry;
use super::value::valued;
use crate::phrase::token::figure::{Amount, Figure, Share};
use crate::phrase::token::{Token, TokenKind, money, opened, span_of};
use crate::rules::{Catalog, RuleSet, Words, tag};
use crate::sheet::{Coin, Count, Item};

/// A smaller number with no coin is likelier a count.
pub const LEAST_BARE_VALUE: u64 = 10;

/// Some of the pieces, and what one of them is worth.
#[derive(Clone)]
pub struct Lot {
    pieces: Pieces,
    /// `large`
    kind: String,
    value: u64,
    /// A list may name it only once, or not at all.
    coin: Option<Coin>,
    share: Share,
    text: String,
}

#[derive(Clone, Copy, PartialEq)]
enum Pieces {
    Unsaid,
    Counted(u64),
    /// `the others`
    Rest,
}

impl Lot {
    /// `None` unless the clause is a value, with no more than a count and adjectives.
    pub fn read(line: &str, clause: &[Token], words: &Words) -> Option<Self> {
        let mut tokens = opened(clause);
        let price = (0..tokens.len()).rev().find_map(|at| {
            let (coin, length) = money::coin_at(&tokens[at + 1..], words)?;
            let value = tokens[at].count()?;
            // `3 rings (2 gold, 1 silver)`
            let is_metal = words.coin(tokens[at + 1].word()).is_none() && value < LEAST_BARE_VALUE;
            (!is_metal).then_some((value, coin, at..=at + length))
        });
        let price = price.map(|(value, coin, range)| {
            tokens.drain(range);
            (value, coin)
        });
        let (mut numbers, mut kind) = (Vec::new(), Vec::new());
        let (mut pieces, mut share) = (Pieces::Unsaid, Share::Each);
        for token in &tokens {
            match (&token.kind, token.word()) {
                (TokenKind::Number(number), _) => numbers.push(*number),
                (TokenKind::Times | TokenKind::Dash | TokenKind::Group { .. }, _)
                | (TokenKind::Mark('@' | '~' | '.'), _)
                | (_, "the" | "of" | "another" | "more" | "is" | "are") => {}
                (_, "gem" | "gems") if price.is_some() && !numbers.is_empty() => {}
                (_, "other" | "others" | "rest") => pieces = Pieces::Rest,
                (_, word) if words.totals.has(word) => share = Share::Total,
                (_, word) if words.trimmings.has(word) || words.pieces.has(word) => {}
                (_, word) if words.qualifiers.has(word) => kind.push(&line[token.span.clone()]),
                _ => return None,
            }
        }
        let (count, value) = match (price, &numbers[..]) {
            (Some((value, _)), []) | (None, &[value]) => (None, value),
            (Some((value, _)), &[count]) => (Some(count), value),
            (
                None,
                &[
                    value @ LEAST_BARE_VALUE..=u64::MAX,
                    count @ ..LEAST_BARE_VALUE,
                ],
            )
            | (None, &[count, value]) => (Some(count), value),
            _ => return None,
        };
        // `2 small` has no value, and `50 gp each` is about them all.
        let is_count = price.is_none() && count.is_none() && !kind.is_empty();
        let is_of_all = count.is_none()
            && pieces == Pieces::Unsaid
            && tokens
                .iter()
                .any(|it| words.each.has(it.word()) || words.totals.has(it.word()));
        if is_count || is_of_all || count == Some(0) || value == 0 {
            return None;
        }
        Some(Self {
            pieces: count.map_or(pieces, Pieces::Counted),
            kind: kind.join(" "),
            value,
            coin: price.map(|(_, coin)| coin),
            share,
            text: line[span_of(clause)].into(),
        })
    }

    /// How many pieces it has at least.
    fn count(&self) -> u64 {
        match self.pieces {
            Pieces::Counted(count) => count,
            Pieces::Unsaid | Pieces::Rest => 1,
        }
    }

    /// Whether it is only an amount, which could as well be coins.
    fn is_bare(&self) -> bool {
        self.pieces == Pieces::Unsaid && self.kind.is_empty()
    }
}

/// The lots that all of the tokens are.
pub fn read(line: &str, tokens: &[Token], words: &Words) -> Option<Vec<Lot>> {
    let parts = |it: &Token| it.parts_list() || it.kind == TokenKind::Mark('/');
    with_slashes_parted(tokens)
        .split(parts)
        .filter(|clause| !clause.is_empty())
        .map(|clause| Lot::read(line, clause, words))
        .collect()
}

/// Makes three clauses of `50/100/500`, which has two slashes and so is no ratio.
fn with_slashes_parted(tokens: &[Token]) -> Vec<Token> {
    let slash = TokenKind::Mark('/');
    let has_slash = tokens.iter().any(|it| it.kind == slash);
    let mut parted = Vec::new();
    for token in tokens {
        match token.kind {
            TokenKind::Ratio(first, second) if has_slash => parted.extend(
                [
                    TokenKind::Number(first),
                    slash.clone(),
                    TokenKind::Number(second),
                ]
                .map(|kind| Token::covering(std::slice::from_ref(token), kind)),
            ),
            _ => parted.push(token.clone()),
        }
    }
    parted
}

pub fn total(lots: &[Lot]) -> u64 {
    lots.iter().map(Lot::count).fold(0, u64::saturating_add)
}

/// How many of the first lots make up so many pieces.
pub fn making_up(lots: &[Lot], count: u64) -> Option<usize> {
    (2..=lots.len()).find(|&it| total(&lots[..it]) == count || lots[it - 1].pieces == Pieces::Rest)
}

/// Which lot names the coin for the bare numbers that these start with, as in `50, 100 and 500 gp`.
pub fn closing_bare_numbers(lots: &[Lot]) -> Option<usize> {
    let last = lots
        .iter()
        .position(|it| !it.is_bare() || it.coin.is_some())?;
    Some(last).filter(|&at| at > 0 && lots[at].is_bare())
}

/// Whether these are bare amounts of unlike coins, as a purse or one price has them.
pub fn is_purse(lots: &[Lot]) -> bool {
    lots.windows(2).any(|pair| {
        pair[1].is_bare() && pair[0].coin.is_some_and(|coin| pair[1].coin != Some(coin))
    })
}

impl DraftEntry {
    /// Whether the lots tell what the pieces of this thing are worth.
    pub fn comes_in(&self, lots: &[Lot], catalog: &Catalog) -> bool {
        let (Some(first), Some(last)) = (lots.first(), lots.last()) else {
            return false;
        };
        // `furs (3, 40 gp)`
        let starts_with_count = lots.len() == 2
            && first.is_bare()
            && first.coin.is_none()
            && (last.coin.is_some() || first.value < LEAST_BARE_VALUE);
        let is = |tags: &[&str]| catalog.is_any(self.trimmed_name(), tags);
        let is_told = lots.iter().any(|it| !it.is_bare());
        let fits = match self.count.or(self.bare) {
            Some(count) if is_told && total(lots) < count => last.coin.is_some() || lots.len() > 1,
            Some(count) => total(lots) == count && lots.len() > 1,
            None => {
                let name = self.trimmed_name().to_lowercase();
                let is_plural = name.ends_with('s')
                    || name.ends_with("jewelry")
                    || name.ends_with("jewellery")
                    || is(&[tag::JEWELRY]) && is_told
                    || is(&[tag::VALUABLE]) && lots.len() > 2;
                lots.len() > 1 && is_plural && !starts_with_count && !is_purse(lots)
            }
        };
        fits && self.lots.is_empty()
            && !is(&[tag::CONTAINER, tag::COIN])
            && (last.coin.is_some() || is(&[tag::GEM, tag::VALUABLE]))
    }
}

/// An entry for each lot, and one for any pieces that are left. Mere prices go to `notes`.
pub fn price(item: Item, lots: &[Lot], rules: &RuleSet, notes: &mut Vec<String>) -> Vec<Item> {
    pieces(&item, lots, rules).unwrap_or_else(|| {
        notes.extend(lots.iter().map(|it| it.text.clone()));
        vec![item]
    })
}

fn pieces(item: &Item, lots: &[Lot], rules: &RuleSet) -> Option<Vec<Item>> {
    let usual_coin = lots.iter().rev().find_map(|it| it.coin).unwrap_or(Coin::Gp);
    let mut left = item.count.get().saturating_sub(total(lots));
    let mut pieces = Vec::new();
    for lot in lots {
        let mut count = lot.count();
        if lot.pieces == Pieces::Rest {
            count += std::mem::take(&mut left);
        }
        let mut piece = item.pieces(Count::clamped(count));
        if let Ok(name) = format!("{} {}", lot.kind, &*item.name).parse() {
            piece.name = name;
        }
        let amount = Amount::Price(vec![(lot.value as f64, lot.coin.unwrap_or(usual_coin))]);
        let price = Figure {
            share: lot.share,
            ..Figure::new(amount, &lot.text)
        };
        pieces.extend(valued(&piece, &price, rules)?);
    }
    pieces.extend(Count::new(left).ok().map(|count| item.pieces(count)));
    Some(pieces)
}
