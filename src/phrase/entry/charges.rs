//! Charges that are not called so: `(12 left)`, `(2 wishes)`, `(15 charges, 3 used)`.

use super::EntryReader;
use crate::phrase::token::figure::Amount;
use crate::phrase::token::{Token, TokenKind, span_of};
use crate::rules::tag;
use crate::text::around;

impl EntryReader<'_> {
    /// Takes the tokens if they all tell of charges.
    pub(super) fn take_charges(&mut self, tokens: &[Token]) -> bool {
        if self.take_spent_charges(tokens) {
            return true;
        }
        let Some(left) = self.charges_left(tokens) else {
            return false;
        };
        let text = &self.line[span_of(tokens)];
        self.draft.add_figure(Amount::Uses(left, None), text);
        true
    }

    /// `2d10 charges`, unless the charges are known and these are what it regains.
    pub(super) fn are_unrolled_charges(&self, tokens: &[Token]) -> bool {
        matches!(tokens, [dice, unit] if dice.kind == TokenKind::Dice && self.words.uses.has(unit.word()))
            && self.draft.is_charged(self.catalog)
            && !self.draft.has_uses()
    }

    fn take_spent_charges(&mut self, tokens: &[Token]) -> bool {
        let spent = match tokens {
            [number, word] | [word, number] if self.words.spendings.has(word.word()) => {
                number.count()
            }
            _ => None,
        };
        if let Some(spent) = spent
            && let Some(figure) = self.draft.figures.last_mut()
            && let Amount::Uses(most, None) = figure.amount
            && !figure
                .text
                .split(' ')
                .any(|it| self.words.remainders.has(it))
            && let Some(left) = most.checked_sub(spent)
        {
            figure.amount = Amount::Uses(left, Some(most));
            return true;
        }
        false
    }

    fn charges_left(&self, tokens: &[Token]) -> Option<u64> {
        let (number, said) = tokens.split_first()?;
        let left = number.count().filter(|_| !said.is_empty())?;
        let name = self.draft.name.to_lowercase();
        let is_magic = self.draft.is_charged(self.catalog)
            || around(&name, "of").is_some_and(|(_, power)| !self.catalog.knows(power))
                && self.draft.is(tag::JEWELRY, self.catalog);
        // The keys of `ring of keys (5 keys)` are no charges.
        let is_unit = |word: &str| {
            self.words.charges.has(word)
                || word.ends_with('s') && name.ends_with(word) && !self.catalog.lists(word)
        };
        let are_charges = said
            .iter()
            .all(|it| is_unit(it.word()) || self.words.remainders.has(it.word()));
        Some(left).filter(|_| is_magic && are_charges && !self.is_countable(&self.draft.name))
    }
}
