//! Finds how many there are, in front of the name.

use super::EntryReader;
use super::count::{LEAST_ADDITION, joined_sum};
use crate::phrase::Unreadable;
use crate::phrase::token::figure::Amount;
use crate::phrase::token::{Token, TokenKind, figure, money, span_of};
use crate::rules::tag;
use crate::sheet::Coin;
use crate::text::excerpt;

impl EntryReader<'_> {
    /// Takes the count that stands in front, and returns what follows it.
    pub(super) fn front<'t>(&mut self, mut tokens: &'t [Token]) -> Result<&'t [Token], Unreadable> {
        // `6 gp 20 flasks of oil`
        if let Some((figure, length)) = figure::read(self.line, tokens, self.words)
            && tokens.get(length).and_then(Token::count).is_some()
        {
            self.draft.figures.push(figure);
            tokens = &tokens[length..];
        }
        let is_filler = |first: &Token, rest| match first.word() {
            "a" | "an" => true,
            "another" | "more" => self.catalog.lists(&self.line[span_of(rest)]),
            _ => false,
        };
        if tokens.len() > 1 && is_filler(&tokens[0], &tokens[1..]) {
            tokens = &tokens[1..];
        }
        let Some((first, rest)) = tokens.split_first() else {
            return Ok(tokens);
        };
        let is_of = rest.first().is_some_and(|next| next.word() == "of");
        let is_plural = rest
            .iter()
            .any(|token| token.looks_plural() || matches!(token.kind, TokenKind::Count(_)));
        let counted = match &first.kind {
            // `14/20 arrows`
            &TokenKind::Ratio(left @ 1.., most)
                if left <= most && self.is_countable(&self.line[span_of(rest)]) =>
            {
                self.draft.notes.push(format!("of {most}"));
                Some((left, rest))
            }
            // Part of a thing is one thing, with the part in its name.
            TokenKind::Fraction(..1.0)
            | TokenKind::Ratio(1, 2..=4)
            | TokenKind::Ratio(2, 3)
            | TokenKind::Ratio(3, 4)
                if !self.is_money(rest) =>
            {
                None
            }
            TokenKind::Fraction(_) | TokenKind::Ratio(..) => {
                return Err(Unreadable::Fraction(excerpt(&self.draft.source)));
            }
            TokenKind::Dice if is_plural => {
                return Err(Unreadable::Dice(excerpt(&self.draft.source)));
            }
            TokenKind::Group {
                is_round: true,
                tokens,
            } => self.count(tokens).map(|count| (count, rest)),
            TokenKind::Measure if self.is_countable(&self.line[span_of(rest)]) => {
                self.product(first, false).map(|count| (count, rest))
            }
            // `50. Rope` is numbered, or has a slip for `50'`.
            TokenKind::Number(_)
                if rest
                    .first()
                    .is_some_and(|it| it.kind == TokenKind::Mark('.')) =>
            {
                None
            }
            // `3 eyed skull`, `4 spell scroll`
            TokenKind::Number(_) if !is_plural && self.starts_with_feature(rest) => None,
            // `12 charge wand`
            TokenKind::Uses(..)
                if !is_of && !is_plural && !self.line[first.span.clone()].ends_with('s') =>
            {
                None
            }
            // `2 hand sword`
            TokenKind::Number(1 | 2)
                if !is_plural
                    && rest
                        .first()
                        .is_some_and(|it| matches!(it.word(), "h" | "hand"))
                    && !self.catalog.lists(&self.line[span_of(rest)]) =>
            {
                None
            }
            TokenKind::Number(_) if let Some(sum) = tokens.get(..2).and_then(joined_sum) => {
                Some((sum, &rest[1..]))
            }
            // `900 worth of jewels`
            TokenKind::Number(value) if rest.first().is_some_and(|it| it.word() == "worth") => {
                let text = &self.line[first.span.clone()];
                self.draft
                    .add_figure(Amount::Price(vec![(*value as f64, Coin::Gp)]), text);
                self.draft.is_amount_of = true;
                Some((1, rest))
            }
            TokenKind::Word(word)
                if self.words.twos.has(word) && self.is_countable(&self.line[span_of(rest)]) =>
            {
                self.draft.is_pair = true;
                Some((2, tokens))
            }
            // `+2 rations` are two more, since only arms have a bonus.
            &TokenKind::Signed {
                is_minus: false,
                number,
            } if self.is_supply(&self.line[span_of(rest)])
                || number >= LEAST_ADDITION
                    && self
                        .catalog
                        .is_any(&self.line[span_of(rest)], &[tag::AMMUNITION]) =>
            {
                Some((number, rest))
            }
            // `3 doses of antidote`
            TokenKind::Uses(count, None) => {
                // The unit says that an unknown stuff is small.
                let unit =
                    self.line[first.span.clone()].trim_start_matches(|c: char| !c.is_alphabetic());
                if is_of
                    && self.catalog.lists(unit)
                    && !self.catalog.knows(&self.line[span_of(&rest[1..])])
                {
                    self.draft.name = format!("{unit} of");
                }
                Some((*count, rest))
            }
            // `bundle of 6 torches`, `week of rations`
            TokenKind::Word(word) if is_of => match rest.get(1).and_then(Token::count) {
                Some(count) if self.is_lot(word) => {
                    self.draft.has_counted_pieces = true;
                    Some((count, &rest[2..]))
                }
                _ => Some(
                    self.words
                        .periods
                        .exactly(word)
                        .map_or((1, tokens), |days| (days, rest)),
                ),
            },
            _ => first.count().map(|count| (count, rest)),
        };
        let Some((count, rest)) = counted else {
            return Ok(tokens);
        };
        let rest = match rest {
            [more, thing @ ..] if more.word() == "more" && !thing.is_empty() => thing,
            _ => rest,
        };
        let is_pair = count == 1 && rest.first().is_some_and(|it| it.word() == "pair");
        let (times, rest) = self.multiple(count, rest);
        self.draft.is_pair |= is_pair && times == 2;
        let count = count.saturating_mul(times);
        // `1x arrows (20)` is twenty.
        if matches!(first.kind, TokenKind::Lot(_)) {
            self.draft.lot = Some(count);
        } else if count != 1 {
            self.draft.count = Some(count);
            if first.kind == TokenKind::Number(count) {
                self.draft.bare_front = Some(count);
            }
        }
        let is_filler = |token: &&Token| {
            matches!(token.word(), "of" | "worth") || token.kind == TokenKind::Dash
        };
        Ok(&rest[rest.iter().take_while(is_filler).count()..])
    }

    fn starts_with_feature(&self, tokens: &[Token]) -> bool {
        matches!(tokens, [feature, noun, ..] if self.words.features.has(feature.word())
            || feature.word() == "spell" && noun.word() == "scroll")
    }

    fn is_money(&self, tokens: &[Token]) -> bool {
        tokens.is_empty() || money::coin_at(tokens, self.words).is_some()
    }

    /// What multiplies a count: `2 pairs of daggers`, `2 bundles of 6 torches`, `2x 7 days rations`.
    fn multiple<'t>(&self, count: u64, tokens: &'t [Token]) -> (u64, &'t [Token]) {
        match tokens {
            [
                lot,
                of,
                Token {
                    kind: TokenKind::Number(each),
                    ..
                },
                rest @ ..,
            ] if of.word() == "of" && self.is_lot(lot.word()) => (*each, rest),
            [pair, of, rest @ ..]
                if matches!(pair.word(), "pair" | "pairs" | "brace" | "couple")
                    && of.word() == "of"
                    && self.is_countable(&self.line[span_of(rest)]) =>
            {
                (2, rest)
            }
            // `two (2) daggers`
            [
                Token {
                    kind: TokenKind::Group { tokens, .. },
                    ..
                },
                rest @ ..,
            ] if self.count(tokens) == Some(count) => (1, rest),
            [
                Token {
                    kind: TokenKind::Lot(each),
                    ..
                },
                rest @ ..,
            ] => (*each, rest),
            _ => (1, tokens),
        }
    }
}
