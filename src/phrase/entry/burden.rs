//! Weights in coins or stone. Sheets also give what a sack holds so, and what ordinary gear weighs
//! in another game, so they count only where they make a treasure or an unknown thing heavy.

use crate::phrase::token::figure::{Amount, Figure, Share};
use crate::phrase::token::{Token, TokenKind, opened, tokens};
use crate::rules::{RuleSet, Words, tag};
use crate::sheet::Item;

/// In pounds. No sack or cask weighs more, so a greater weight is that of them all.
const HEAVIEST_PIECE: f64 = 500.0;

pub struct Burden {
    weight: Figure,
    /// `300 gp weight` and `weighs 300 coins` are not the figures of a price list.
    is_called_weight: bool,
}

impl Burden {
    /// The first among the tokens of an entry, which have their units.
    pub fn among(line: &str, entry: &[Token], words: &Words) -> Option<Self> {
        let flat = opened(entry);
        let at = flat.iter().position(|it| it.kind == TokenKind::Burden)?;
        let text = &line[flat[at].span.clone()];
        let parts = tokens(text, words);
        let unit = parts.iter().find_map(|it| words.burdens.get(it.word()))?;
        let number = parts.iter().find_map(|it| match it.kind {
            TokenKind::Fraction(number) => Some(number),
            _ => Some(it.count()? as f64),
        });
        // `1 st per 5 bottles`
        let pieces = match &flat[at + 1..] {
            [per, pieces, ..] if per.word() == "per" => pieces.count().unwrap_or(1),
            _ => 1,
        };
        let pounds = number? * unit / pieces.max(1) as f64;
        let next = flat.get(at + 1).map_or("", Token::word);
        let is_in_all = next == "in" && flat.get(at + 2).is_some_and(|it| it.word() == "all");
        let share = if words.each.has(next) || words.each.has(parts[0].word()) {
            Share::Each
        } else if words.totals.has(next) || is_in_all || pounds > HEAVIEST_PIECE {
            Share::Total
        } else {
            Share::Unsaid
        };
        let names_weight = |it: &Token| it.word().starts_with("weigh") || it.word() == "wt";
        Some(Self {
            weight: Figure {
                share,
                ..Figure::new(Amount::Pounds(pounds), text)
            },
            is_called_weight: parts.iter().any(names_weight),
        })
    }

    /// The weight, if it counts for this thing.
    pub fn on(self, item: &Item, rules: &RuleSet) -> Option<Figure> {
        let gear = rules.gear(item);
        let counts = super::is_goods(item, rules)
            || !gear.is_known()
            || gear.is(tag::VALUABLE)
            || gear.is(tag::HUGE)
            || gear.is(tag::LUXURY)
            || self.is_called_weight && !gear.is(tag::CONTAINER);
        let slot = rules.schema.pounds_per_slot.get() as f64;
        let is_heavy = matches!(self.weight.amount, Amount::Pounds(pounds) if pounds > slot);
        Some(self.weight).filter(|_| counts && is_heavy)
    }
}
