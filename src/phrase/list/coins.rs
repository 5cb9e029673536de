//! Coins as entries, with the remark that may follow them.

use super::List;
use super::link::Entries;
use crate::phrase::doubt::whereabouts::says_elsewhere;
use crate::phrase::shape::label::is_label;
use crate::phrase::shape::skip::is_sum;
use crate::phrase::token::unit::with_units;
use crate::phrase::token::{Token, TokenKind, money, opened};
use crate::phrase::{Doubt, Wanted, entry};
use crate::rules::tag;
use crate::sheet::{Coin, Count, Item};
use crate::text::excerpt;

/// The longest amount of coins that a remark can follow, in tokens.
const LONGEST_AMOUNT: usize = 20;
/// Fewer than this of `crowns` are as likely ornaments.
const FEWEST_NAMED_COINS: u64 = 10;
/// The same for `gold crowns` or `gold crescents`.
const FEWEST_COINS_OF_A_METAL: u64 = 5;

impl List<'_> {
    /// Coins, perhaps with a remark after them.
    pub fn coins(&self, tokens: &[Token]) -> Option<Entries> {
        let read = |tokens| money::read(self.line, tokens, self.words);
        if let Some(rest) = self.after_member(tokens) {
            return self.coins(rest);
        }
        let turned = money::with_metal_last(tokens, self.words)
            .or_else(|| money::with_count_first(tokens, self.words));
        if let Some((plain, adjectives)) =
            money::without_adjectives(turned.as_deref().unwrap_or(tokens), self.words)
        {
            let mut found = self.coins(&plain)?;
            for coins in found.iter_mut().flatten() {
                let note = format!("{} {}", self.text(adjectives), coins.item.note);
                coins.item.note = note.trim_end().into();
            }
            return Some(found);
        }
        let (purse, remark) = match tokens {
            [
                label,
                Token {
                    kind: TokenKind::Group { tokens: inner, .. },
                    ..
                },
            ] if self.words.purses.has(label.word())
                && !self.names(&tokens[..1], &[tag::CONTAINER]) =>
            {
                (read(inner)?, &[][..])
            }
            // `5 in gold` has one word more before its coin.
            _ if !money::names_coin_first(tokens, self.words)
                && !money::names_coin_first(&tokens[..tokens.len().min(3)], self.words) =>
            {
                return None;
            }
            _ => {
                let lengths = (2..=tokens.len().min(LONGEST_AMOUNT)).chain([tokens.len()]);
                let (purse, length) = lengths
                    .rev()
                    .find_map(|length| Some((read(&tokens[..length])?, length)))?;
                (purse, &tokens[length..])
            }
        };
        let last_read = tokens.iter().rev().nth(remark.len());
        let is_set_off = last_read.is_some_and(|it| it.kind == TokenKind::Dash);
        let follows_and = last_read.is_some_and(Token::is_and);
        let bracket = remark.first().and_then(Token::inside);
        let is_set_off = is_set_off || bracket.is_some();
        let remark = bracket.filter(|_| remark.len() == 1).unwrap_or(remark);
        // In `90 gp (stolen): 90 XP`, the bracket says what they are.
        let gist = bracket.unwrap_or(remark);
        let is_enclosed = is_set_off && remark.first().and_then(Token::inside).is_none();
        if !is_enclosed && self.goes_on_to_a_thing(remark)
            || follows_and && self.coins(remark).is_some()
        {
            return None;
        }
        let place = entry::place(remark, self.words);
        let mut doubts = Vec::new();
        // `GP 20 Belt pouch`
        let is_labelled = money::coin_at(tokens, self.words).is_some();
        let is_stowed = is_labelled
            && remark
                .iter()
                .any(|token| self.words.stowage.has(token.word()) && !token.looks_plural());
        // `+20 gp (sold the sword)`
        let is_reason =
            is_set_off && tokens[0].is_signed() && !self.names(remark, &[tag::GEM, tag::VALUABLE]);
        let is_about_coins = self.is_about_coins(gist)
            || self.is_about_coins(remark) && !self.names(gist, &[tag::GEM, tag::VALUABLE]);
        if place.is_none() && !is_stowed && !is_reason && !is_about_coins {
            // `50 gp (ruby)` is a ruby with its value.
            let names_thing = self.is_known(gist) || self.is_known(remark);
            if !is_set_off || names_thing && !(is_labelled && bracket.is_some()) {
                return None;
            }
            doubts.push(Doubt::CoinsOrPrice(self.text(remark).into()));
        }
        if !self.is_loot && says_elsewhere(self.text(remark), self.catalog) {
            doubts = vec![Doubt::Elsewhere(excerpt(self.text(remark)))];
        }
        if let Some(stop) = remark.iter().position(|it| it.kind == TokenKind::Mark('.'))
            && opened(&with_units(&remark[stop..], self.words))
                .iter()
                .any(Token::is_price)
        {
            doubts.push(Doubt::OneOrTwo(excerpt(self.text(&remark[stop + 1..]))));
        }
        if doubts.is_empty() && !is_reason {
            doubts.extend(self.hidden_in(remark));
        }
        let is_share = matches!(remark, [only] if self.words.each.has(only.word()));
        let note = if place.is_some() || is_share {
            ""
        } else {
            self.text(remark)
        };
        let wanted = |(coin, count)| Wanted {
            place,
            doubts: std::mem::take(&mut doubts),
            ..Wanted::new(
                Item {
                    note: note.into(),
                    ..Item::coins(coin, Count::clamped(count))
                },
                self.text(tokens),
            )
        };
        Some(purse.map(|purse| purse.iter().map(wanted).collect()))
    }

    /// What a remark on coins may hide: `in an urn worth 90 gp`, `with a potion`, `each from 4 guards`.
    fn hidden_in(&self, remark: &[Token]) -> Option<Doubt> {
        let first = remark.first()?.word();
        let flat = opened(&with_units(remark, self.words));
        let is_from_each = first == "per"
            || self.words.each.has(first) && remark.iter().any(|it| it.word() == "from");
        if is_from_each
            && flat
                .iter()
                .any(|it| matches!(it.kind, TokenKind::Number(2..)))
        {
            return Some(Doubt::Uncounted);
        }
        let is_placed = self.is_whereabouts(remark)
            && !matches!(first, "for" | "from" | "at" | "after")
            || matches!(first, "wrapped" | "among");
        let mut with = remark.split(|it| it.word() == "with").skip(1);
        let has_thing = with.any(|it| {
            self.starts_a_thing(it) && !it.iter().any(|it| self.words.fittings.has(it.word()))
        });
        let has_amount = flat.iter().any(Token::is_price);
        let is_more =
            is_placed && has_thing || has_amount && (is_placed || remark[0].is_weight_label());
        is_more.then(|| Doubt::OneOrTwo(excerpt(self.text(remark))))
    }

    /// What follows `one with` or `the other holds`, which speak of holders already listed.
    fn after_member<'t>(&self, tokens: &'t [Token]) -> Option<&'t [Token]> {
        let is_member = |token: &&Token| {
            self.words.members.has(token.word())
                || self.line[token.span.clone()].eq_ignore_ascii_case("one")
        };
        let length = tokens.iter().take(3).take_while(is_member).count();
        let (link, rest) = tokens[length..].split_first()?;
        let is_link = self.words.links.has(link.word()) || link.word() == "has";
        if length == 0 || !is_link {
            return None;
        }
        Some(rest)
    }

    /// `in a boot and a silver ring`
    fn goes_on_to_a_thing(&self, remark: &[Token]) -> bool {
        let mut parts = remark.split(Token::is_and).skip(1);
        parts.any(|part| self.starts_a_thing(part) || self.coins(part).is_some())
    }

    /// Whether the first thing in the tokens is coins, as it is in `60 gp in a jar and a ring`.
    pub fn starts_with_coins(&self, tokens: &[Token]) -> bool {
        let mut things = tokens.split(Token::parts_list);
        let first = super::trimmed(things.next().unwrap_or_default());
        let is_coins = |wanted: &Wanted| self.catalog.coin(&wanted.item.name).is_some();
        first.iter().any(Token::is_numeric)
            && self
                .read(first)
                .is_ok_and(|found| found.first().is_some_and(is_coins))
    }

    /// `30 shillings`, or `165 gold crescents`: so many of an unknown thing of metal are the coins of some realm.
    pub fn named_coins(&self, tokens: &[Token]) -> Option<Wanted> {
        let (count, rest) = match tokens {
            [first, rest @ ..] if first.count().is_some() => (first, rest),
            _ => tokens.split_last()?,
        };
        let count = Count::new(count.count()?).ok()?;
        let (coin, remark) = match rest {
            [noun, remark @ ..] if let Some(coin) = self.words.foreign_coins.get(noun.word()) => {
                (coin, remark)
            }
            [noun]
                if count.get() >= FEWEST_NAMED_COINS
                    && self.words.coinages.has(noun.word())
                    && !self.names(rest, &[tag::SHIELD]) =>
            {
                (Coin::Gp, &[][..])
            }
            [_, noun, remark @ ..] if self.is_coinage(noun, &rest[..2], count) => {
                (self.words.metal(rest[0].word())?, remark)
            }
            _ => return None,
        };
        let remark = match remark {
            [only] => only.inside().unwrap_or(remark),
            _ => remark,
        };
        // `5 gold crowns (500 gp each)`
        let is_valued = count.get() < FEWEST_NAMED_COINS
            && remark.iter().any(|it| self.words.each.has(it.word()))
            && with_units(remark, self.words).iter().any(Token::is_price);
        if is_valued || !self.is_about_coins(remark) {
            return None;
        }
        let name = self.text(rest);
        Some(Wanted {
            doubts: vec![Doubt::NamedCoins(name.into())],
            ..Wanted::new(
                Item {
                    note: name.into(),
                    ..Item::coins(coin, count)
                },
                self.text(tokens),
            )
        })
    }

    /// The coins that a word for money and a bare number stand for: `Funds: 1,200` is gold, and
    /// `Party silver 90` silver.
    pub fn fund(&self, tokens: &[Token]) -> Option<Wanted> {
        let (number, label) = tokens.split_last()?;
        // `Gold (carried): 12`
        let (label, remark) = match super::trimmed(label) {
            [label @ .., last] if let Some(remark) = last.inside() => (label, remark),
            label => (label, &[][..]),
        };
        if remark.iter().any(Token::is_numeric)
            || self.is_known(remark) && !self.names(remark, &[tag::CONTAINER])
        {
            return None;
        }
        let noun = label.last()?;
        let coin = match self.words.metal(noun.word()) {
            Some(coin) => coin,
            // `Treasure 2` is a heading.
            None if self.is_purse(noun) && label.len() + 1 < tokens.len() => Coin::Gp,
            None => return None,
        };
        if !is_label(&label[..label.len() - 1], self.words) && label.len() > 1 {
            return None;
        }
        let mut coins = Wanted::new(
            Item::coins(coin, Count::new(number.count()?).ok()?),
            self.text(tokens),
        );
        coins.item.note = self.text(remark).into();
        if says_elsewhere(self.text(remark), self.catalog) {
            coins
                .doubts
                .push(Doubt::Elsewhere(excerpt(self.text(remark))));
        }
        Some(coins)
    }

    fn is_coinage(&self, noun: &Token, name: &[Token], count: Count) -> bool {
        let fewest = if self.names(name, &[tag::SHIELD]) {
            FEWEST_NAMED_COINS
        } else {
            FEWEST_COINS_OF_A_METAL
        };
        count.get() >= fewest
            && noun.looks_plural()
            && (self.words.coinages.has(noun.word()) || !self.is_known(name))
    }

    /// A word for money that is not also a thing, as `reward` is and `purse` is not.
    pub fn is_purse(&self, token: &Token) -> bool {
        self.words.purses.has(token.word()) && !self.catalog.lists(token.word())
    }

    /// `from the ogre`, `stolen`, `in a sack`; but `in gems` is what they are the worth of.
    fn is_about_coins(&self, remark: &[Token]) -> bool {
        let [first, rest @ ..] = remark else {
            return true;
        };
        if first.kind == TokenKind::Mark('#') || first.word() == "rolled" || first.is_weight_label()
        {
            return true;
        }
        // `70 pp (= 350 gp)`
        let is_conversion = |token: &Token| {
            token.word().is_empty() || token.is_and() || self.words.trimmings.has(token.word())
        };
        let priced = with_units(remark, self.words);
        if priced.iter().all(is_conversion)
            && priced
                .iter()
                .any(|token| token.is_figure() || token.kind == TokenKind::Burden)
            && self.line[..first.span.start]
                .trim_end()
                .ends_with(['(', '[', '<', '='])
        {
            return true;
        }
        if is_sum(&priced, self.words)
            || self.is_aside(remark)
            || self.names(remark, &[tag::COIN]) && first.word() != "worth"
        {
            return true;
        }
        match first.word() {
            "in" => {
                rest.first().is_some_and(|next| {
                    self.words.determiners.has(next.word()) || next.word() == "it"
                }) || rest
                    .last()
                    .is_some_and(|last| self.words.purses.has(last.word()))
                    || self.names(rest, &[tag::CONTAINER, tag::CLOTHING])
            }
            // `of ancient mint`
            "of" => rest
                .last()
                .is_some_and(|it| matches!(it.word(), "mint" | "mintage" | "make" | "origin")),
            "worth" => false,
            // `1200 sp (200 each)`
            "" if first.count().is_some() && !self.is_known(remark) => {
                remark.iter().any(|token| self.words.each.has(token.word()))
            }
            word if rest.is_empty()
                && (self.words.totals.has(word)
                    || self.words.each.has(word)
                    || self.is_purse(first)) =>
            {
                true
            }
            _ => self.describes(remark),
        }
    }
}
