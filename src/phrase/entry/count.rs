//! Finds how many there are, behind the name or in its brackets.

use super::EntryReader;
use super::bracket::is_bare_number;
use crate::phrase::token::{Token, TokenKind, span_of, tokens};
use crate::rules::tag;
use crate::sheet::Name;

/// A smaller number with a plus is a bonus.
pub(super) const LEAST_ADDITION: u64 = 6;
/// Nobody has so many of one wand.
const FEWEST_CHARGES: u64 = 6;

impl EntryReader<'_> {
    /// The `2 × 6` of `2 × 6 torches`, while `2x6` is a size unless the figures `may_touch`.
    pub(super) fn product(&self, measure: &Token, may_touch: bool) -> Option<u64> {
        match &tokens(&self.line[measure.span.clone()], self.words)[..] {
            [lots, times, each]
                if times.kind == TokenKind::Times && (may_touch || !times.touches(each)) =>
            {
                Some(lots.count()?.saturating_mul(each.count()?))
            }
            _ => None,
        }
    }

    /// Whether this is the plain name of something that is used up by the piece.
    pub(super) fn is_supply(&self, name: &str) -> bool {
        self.catalog.lists(name)
            && self.catalog.is_any(name, &[tag::SMALL, tag::LIQUID])
            && !self
                .catalog
                .is_any(name, &[tag::VARIED, tag::WEAPON, tag::DART])
    }

    /// Whether the name so far is the plural of a supply or of ammunition.
    fn comes_in_lots(&self) -> bool {
        let name = self.draft.name.trim();
        self.is_countable(name) && self.catalog.is_any(name, &[tag::SMALL, tag::AMMUNITION])
    }

    /// What is in a `jar of 20 leeches` takes no more room than the jar, so that is no lot.
    pub(super) fn is_lot(&self, word: &str) -> bool {
        let is_unit = self.words.pieces.has(word) && !self.words.jars.has(word);
        is_unit || self.words.packs.has(word) || self.words.heaps.has(word)
    }

    /// Takes a count behind the name (`x6`, `7 days`, `4 flasks`, `: 5`), and says how long it is.
    pub(super) fn count_behind(&mut self, clause: &[Token], is_set_off: bool) -> Option<usize> {
        if is_set_off && self.draft.take_bulk(self.line, clause, self.catalog) {
            return Some(clause.len());
        }
        let has_piece_word = clause
            .get(1)
            .is_some_and(|next| self.words.pieces.has(next.word()));
        let is_plural = || self.is_countable(&self.draft.name);
        let first = clause.first()?;
        let is_stocked = || {
            let (name, arms) = (
                self.draft.name.trim(),
                [tag::WEAPON, tag::ARMOR, tag::SHIELD],
            );
            self.is_supply(name) || self.catalog.lists(name) && self.catalog.is_any(name, &arms)
        };
        // `dice loaded on the 6`, `cut into 4 pieces`, `spikes from room 12`
        let last = self
            .draft
            .name
            .rsplit(' ')
            .next()
            .unwrap_or_default()
            .to_lowercase();
        let is_numbered =
            self.words.ordinals.has(&last) && !is_set_off && self.draft.name.trim().contains(' ');
        if matches!(&*last, "the" | "into")
            || is_numbered && matches!(first.kind, TokenKind::Number(_))
        {
            return None;
        }
        if self.starts_with_area(clause) {
            return None;
        }
        let (length, count) = match (&first.kind, clause.len()) {
            (TokenKind::Count(count) | TokenKind::Lot(count), _) => {
                (1 + usize::from(has_piece_word), *count)
            }
            (TokenKind::Number(count), 2)
                if has_piece_word && !self.is_in_pieces(clause[1].word()) =>
            {
                (2, *count)
            }
            // `arrows 20`, but not `room key 20`
            (TokenKind::Number(count), 1) if is_set_off || is_plural() => (1, *count),
            // `longsword 2`, `torch 4`, but not `scroll 2`
            (TokenKind::Number(count @ 2..=9), 1) if is_stocked() => (1, *count),
            // `arrows 2 x 20`
            (TokenKind::Measure, 1) if let Some(count) = self.count(clause) => (1, count),
            // `torches #6`
            (TokenKind::Word(label), 1) if label.starts_with('#') && self.comes_in_lots() => {
                (1, label[1..].parse().ok()?)
            }
            // `rations 5d`
            (TokenKind::Measure, 1)
                if self.draft.is(tag::FOOD, self.catalog)
                    && let Some(days) = self.line[first.span.clone()].strip_suffix('d') =>
            {
                (1, days.parse().ok()?)
            }
            // `rations 5/7`
            (TokenKind::Ratio(count @ 1.., most), 1)
                if count <= most && is_plural() && !self.draft.is(tag::WEAPON, self.catalog) =>
            {
                self.draft.notes.push(format!("of {most}"));
                (1, *count)
            }
            (
                TokenKind::Signed {
                    is_minus: true,
                    number: count @ 6..,
                },
                1,
            ) if is_plural() => (1, *count),
            _ if is_set_off => (clause.len(), self.count(clause)?),
            _ => return None,
        };
        if !self.take_count(count, &clause[..length]) {
            return None;
        }
        Some(length)
    }

    /// `painting 3x4 ft`, but not `rope 2x50 ft` or `planks 4x10 ft`
    fn starts_with_area(&self, clause: &[Token]) -> bool {
        let [times, side, ..] = clause else {
            return false;
        };
        let is_feet = |unit| self.line[side.span.clone()].ends_with(unit);
        let by_the_length = [tag::ROPE, tag::CHAIN, tag::LONG, tag::TINY];
        side.kind == TokenKind::Measure
            && ["ft", "ft.", "feet", "foot", "'"].into_iter().any(is_feet)
            && self.line[times.span.clone()].ends_with(['x', 'X', '×'])
            && !self.draft.name.ends_with('s')
            && !self.catalog.is_any(&self.draft.name, &by_the_length)
    }

    /// Whether there was room for this count.
    pub(super) fn take_count(&mut self, count: u64, tokens: &[Token]) -> bool {
        let is_lot = tokens
            .iter()
            .any(|token| matches!(token.kind, TokenKind::Lot(_)) || token.word() == "of");
        let is_times = matches!(tokens, [only] if matches!(only.kind, TokenKind::Count(_)));
        // `wand of fear x12`
        let are_charges = is_times
            && count >= FEWEST_CHARGES
            && self.draft.name.to_lowercase().contains("wand of ")
            && !self.is_countable(&self.draft.name);
        let draft = &mut self.draft;
        // `oil (2 pints) x4`
        let is_second = draft.count.is_some() && is_times && draft.has_counted_pieces;
        let field = if is_lot || is_second {
            &mut draft.lot
        } else if is_bare_number(tokens) || are_charges {
            &mut draft.bare
        } else {
            &mut draft.count
        };
        if field.is_some() {
            return false;
        }
        *field = Some(count);
        self.draft.has_counted_pieces |= tokens
            .iter()
            .any(|token| self.words.pieces.has(token.word()));
        true
    }

    /// Brings the count down to what is left, if that is what the tokens say: `17 left`, `2 used`.
    pub(super) fn take_remainder(&mut self, tokens: &[Token]) -> bool {
        let Some((had, left)) = self.whole_stock().zip(self.remainder(tokens)) else {
            return false;
        };
        let is_spent = self.is_supply(self.draft.name.trim())
            || self
                .catalog
                .is_any(&self.draft.name, &[tag::AMMUNITION, tag::FOOD, tag::POTION]);
        if is_spent && left == 0 {
            self.draft.used_up = Some(self.line[span_of(tokens)].into());
        }
        if !is_spent || !(1..had).contains(&left) {
            return false;
        }
        (self.draft.count, self.draft.lot, self.draft.bare) = (Some(left), None, None);
        let said = &self.line[span_of(tokens)];
        self.draft.notes.push(format!("of {had}, {said}"));
        true
    }

    /// How many there were, where only one figure says so.
    fn whole_stock(&self) -> Option<u64> {
        let draft = &self.draft;
        draft.count.xor(draft.lot).or(draft.bare)
    }

    fn remainder(&self, tokens: &[Token]) -> Option<u64> {
        match tokens {
            [number, word] if self.words.remainders.has(word.word()) => number.count(),
            [number, word] | [word, number] if self.words.spendings.has(word.word()) => {
                self.whole_stock()?.checked_sub(number.count()?)
            }
            _ => None,
        }
    }

    /// The count that all of `tokens` make up.
    pub(super) fn count(&self, tokens: &[Token]) -> Option<u64> {
        let is_plural = || self.is_countable(&self.draft.name);
        let is_about_count = |token: &Token| {
            let word = token.word();
            // The flasks of `barrel of oil (20 flasks)` are no more barrels.
            self.words.pieces.has(word) && !self.is_filled_with(word)
                || matches!(word, "worth" | "total" | "supply")
                || self.words.remainders.has(word) && is_plural()
                // `assorted gems (22 gems)`
                || token.looks_plural()
                    && self.draft.name.to_lowercase().ends_with(word)
                    && (is_plural() || !self.draft.name.contains(" of "))
                    && !self.draft.is(tag::CONTAINER, self.catalog)
        };
        match tokens {
            [count, of, them] if of.word() == "of" && self.words.pronouns.has(them.word()) => {
                count.count()
            }
            // `arrows (quiver of 20)`
            [lot, of, count]
                if of.word() == "of"
                    && lot.count().is_none()
                    && (is_plural() || self.is_lot(lot.word())) =>
            {
                count.count()
            }

            [lot, each]
                if matches!(lot.kind, TokenKind::Lot(_)) && self.words.each.has(each.word()) =>
            {
                lot.count()
            }
            // `arrows (2x20)`
            [measure] if measure.kind == TokenKind::Measure && self.comes_in_lots() => {
                self.product(measure, true)
            }
            // `torches, 2 bundles of 6`
            [lots, lot, of, each]
                if of.word() == "of" && self.is_lot(lot.word()) && is_plural() =>
            {
                Some(lots.count()?.saturating_mul(each.count()?))
            }
            // `rations, week`
            [period] if self.draft.is(tag::FOOD, self.catalog) && !period.word().is_empty() => {
                self.words.periods.exactly(period.word())
            }
            // `rations (2 x 1 week)`
            [times, lot] if matches!(lot.kind, TokenKind::Lot(_)) && times.count().is_some() => {
                Some(times.count()?.saturating_mul(lot.count()?))
            }
            [_, _]
                if let Some(sum) = joined_sum(tokens)
                    && self.comes_in_lots() =>
            {
                Some(sum)
            }
            // `rations (1 week + 2 days)`
            [first, plus, more] if plus.kind == TokenKind::Mark('+') && self.comes_in_lots() => {
                Some(first.count()?.saturating_add(more.count()?))
            }
            [count, rest @ ..] if rest.iter().all(is_about_count) => count.count(),
            _ => None,
        }
    }

    /// `chess set (32 pieces)`, `broken sword, 3 pieces`
    fn is_in_pieces(&self, unit: &str) -> bool {
        unit.starts_with("piece")
            && (self.draft.is(tag::GAME, self.catalog)
                || self.draft.name.to_lowercase().starts_with("broken "))
    }

    fn is_filled_with(&self, pieces: &str) -> bool {
        let is_skin = self.words.volumes.has(pieces) && self.draft.is(tag::WATERSKIN, self.catalog);
        // `lantern (3 flasks)`
        let is_lamp = self.words.is_for_liquid(pieces) && self.draft.is(tag::LANTERN, self.catalog);
        is_skin
            || self.is_in_pieces(pieces)
            || is_lamp
            || self.draft.is(tag::CONTAINER, self.catalog)
    }

    /// Whether this is the plural of something that the catalog knows.
    pub(super) fn is_countable(&self, text: &str) -> bool {
        text.parse()
            .is_ok_and(|name: Name| self.catalog.is_plural(&name))
    }
}

/// `20+20`, while `10+1` is ten with a bonus.
pub(super) fn joined_sum(tokens: &[Token]) -> Option<u64> {
    let [first, more] = tokens else {
        return None;
    };
    match more.kind {
        TokenKind::Signed {
            is_minus: false,
            number: number @ LEAST_ADDITION..,
        } if first.touches(more) => Some(first.count()?.saturating_add(number)),
        _ => None,
    }
}
