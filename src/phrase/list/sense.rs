//! Tells words that name a thing from words that only describe one.

use super::List;
use crate::phrase::shape::chatter::is_award;
use crate::phrase::token::unit::with_units;
use crate::phrase::token::{Token, TokenKind, leading_words, span_of};
use crate::rules::tag;

impl List<'_> {
    /// `rusty`, `notched`, `silver-tipped`
    pub(super) fn is_adjective(&self, token: &Token) -> bool {
        let word = token.word();
        let is_proper = self.is_capitalized(token) && !word.ends_with("ed");
        let is_participle = word.len() > 4
            && !is_proper
            && self
                .words
                .endings
                .iter()
                .any(|ending| word.ends_with(ending));
        // `moth-eaten`
        let is_compound = word
            .rsplit_once('-')
            .is_some_and(|(_, last)| self.words.participles.has(last));
        (self.words.is_qualifier(word)
            || is_compound
            || is_participle && !self.words.nouns.has(word))
            && !self.catalog.lists(word)
    }

    /// `looking glass`, `grappling iron`: a name in the catalog, however much its words look like adjectives.
    pub fn is_compound_name(&self, tokens: &[Token]) -> bool {
        let name = leading_words(tokens, tokens.len());
        name.len() > 1 && self.catalog.lists(self.text(name))
    }

    /// Whether the words describe something, and name nothing: `cracked at the base`, `summons crows`.
    pub fn describes(&self, tokens: &[Token]) -> bool {
        if self.is_compound_name(tokens) {
            return false;
        }
        // `300 gp in gems`
        if tokens
            .first()
            .is_some_and(|first| matches!(first.kind, TokenKind::Price(..)))
        {
            return false;
        }
        let leads = |token: &Token| {
            let word = token.word();
            self.words.links.has(word)
                || self.words.examples.has(word)
                || self.words.relatives.has(word) && word.ends_with("ing")
        };
        // `very strong`
        let is_graded = matches!(tokens, [adverb, _] if self.words.is_adverb(adverb.word()))
            && !self.is_known(tokens);
        if tokens.first().is_some_and(leads) || is_graded || self.ends_in_adjective(tokens) {
            return true;
        }
        // `studded with jet`, `nicer than most`
        let is_participle = matches!(tokens, [first, next, ..] if first.word().len() > 4
            && (first.word().ends_with("ed") || first.word().ends_with("ful") || self.words.participles.has(first.word()))
            && !self.words.nouns.has(first.word())
            && (self.words.prepositions.has(next.word()) || self.words.particles.has(next.word())));
        // `missing a pawn`
        let takes_object = matches!(tokens, [first, next, ..] if first.word().ends_with("ing")
            && self.is_adjective(first)
            && (self.words.determiners.has(next.word()) || next.count().is_some()));
        if is_participle
            || takes_object
            || tokens
                .iter()
                .take(4)
                .skip(1)
                .any(|token| token.word() == "than")
        {
            return true;
        }
        let is_rate = tokens.iter().take(3).any(|token| token.word() == "times")
            || matches!(tokens, [often, period, ..] if often.kind == TokenKind::Measure
                && self.words.periods.exactly(period.word()).is_some());
        let mut words = tokens
            .iter()
            .filter(|token| !token.word().is_empty() && !token.is_and());
        let Some(head) =
            words.find(|token| !self.is_adjective(token) && !self.words.is_adverb(token.word()))
        else {
            return tokens
                .iter()
                .any(|token| self.is_adjective(token) || self.words.is_adverb(token.word()))
                && !self.is_known(tokens)
                && !self.is_counted(tokens);
        };
        let is_verb = (self.words.verbs.has(head.word()) || self.words.relatives.has(head.word()))
            && !self.is_known(tokens);
        is_rate
            || !self.is_counted(tokens)
                && (is_verb
                    || self.words.prepositions.has(head.word())
                    || self.words.openers.has(head.word()))
    }

    /// Without the quotes of `"6 torches"`. Around unknown words they stay, as that is a title.
    pub fn unquoted<'t>(&self, tokens: &'t [Token]) -> &'t [Token] {
        match tokens {
            [open, inside @ .., close]
                if open.is_quote()
                    && close.is_quote()
                    && !inside.iter().any(Token::is_quote)
                    && (self.is_known(inside) || self.coins(inside).is_some()) =>
            {
                inside
            }
            _ => tokens,
        }
    }

    /// Whether the words stand in a list and are no part of it: `350 xp`, `Gems: none`.
    pub fn is_aside(&self, tokens: &[Token]) -> bool {
        if matches!(tokens, [_, colon, none] if self.is_colon(colon) && none.word() == "none") {
            return true;
        }
        // `no armor`
        let is_denied = matches!(tokens, [no, thing] if no.word() == "no" && (self.catalog.lists(thing.word()) || self.words.headings.has(thing.word())));
        // `HP 6`
        let is_trait = matches!(tokens, [label, figure] if self.words.traits.has(label.word()) && figure.is_numeric());
        // `total 120 gp`
        let is_total = matches!(tokens, [label, _, coin] if label.word() == "total" && self.words.coin(coin.word()).is_some());
        is_denied || is_trait || is_total || is_award(tokens, self.catalog)
    }

    /// `midnight blue`, `leather bound`, `dwarf-made`
    fn ends_in_adjective(&self, tokens: &[Token]) -> bool {
        let Some(last) = tokens
            .last()
            .and_then(|last| last.word().rsplit('-').next())
        else {
            return false;
        };
        let is_lower = self.text(tokens).starts_with(char::is_lowercase);
        let is_adjective = self.words.is_modifier(last) || self.words.participles.has(last);
        let names_gear = |token: &Token| {
            self.catalog.lists(token.word()) && !self.words.qualifiers.has(token.word())
        };
        is_lower
            && is_adjective
            && tokens.len() <= 2
            && !self.catalog.lists(last)
            && !self.is_counted(tokens)
            && !tokens.iter().any(names_gear)
    }

    /// Whether the clause is gear of its own, though it could say which kind `head` is. `Oil, lantern`
    /// is lantern oil in a price list, and two things among others.
    fn is_next_thing(&self, head: &[Token], clause: &[Token]) -> bool {
        let Some(first) = head.first() else {
            return false;
        };
        if !self.could_stand_alone(head, clause) {
            return false;
        }
        // `bolts, crossbow, 20`
        let rest = self.line[span_of(clause).end..].trim_start_matches([',', ' ']);
        if rest.parse::<u64>().is_ok() {
            return false;
        }
        let is_first = self.line[..first.span.start].trim().is_empty();
        let is_in_sentence = is_first && !self.names(head, &[tag::CONTAINER, tag::AMMUNITION]);
        let is_as_listed = self.is_whole_line(head, clause)
            || self.has_semicolons
            || !is_in_sentence && !self.is_capitalized(&clause[0]);
        let are_weapons = self.names(head, &[tag::WEAPON]) && self.names(clause, &[tag::WEAPON]);
        are_weapons || !(self.is_capitalized(first) && is_as_listed)
    }

    /// Whether both are gear, and the clause is no material, vessel or content of `head`.
    pub fn could_stand_alone(&self, head: &[Token], clause: &[Token]) -> bool {
        let name = leading_words(clause, clause.len());
        let is_vessel = |it: &Token| self.words.pieces.has(it.word());
        let is_kind =
            matches!(name, [only] if is_vessel(only) || self.words.qualifiers.has(only.word()));
        !is_kind
            && self.catalog.lists(self.text(name))
            && !matches!(head, [only] if is_vessel(only))
            && !ends_in_armor(head)
            && !self.names(head, &[tag::ARMOR, tag::BARDING])
    }

    /// `light horse, war`
    fn is_kind_of_animal(&self, animal: &[Token], word: &str) -> bool {
        let is_listed = |noun: &Token| self.catalog.lists(&format!("{word} {}", noun.word()));
        self.names(animal, &[tag::LED]) && animal.last().is_some_and(is_listed)
    }

    /// Whether the clause only says which kind, how many or how much: `silk`, `3 flasks`, `10 lb`.
    pub fn qualifies(&self, before: &[Token], clause: &[Token]) -> bool {
        let clause = with_units(clause, self.words);
        let has_price = clause.iter().any(|token| {
            token.is_figure() || matches!(token.kind, TokenKind::Measure | TokenKind::Burden)
        });
        let is_counted = matches!(clause[0].kind, TokenKind::Number(_) | TokenKind::Count(_));
        let head = before.split(Token::is_comma).next().unwrap_or_default();
        let head = &head[head
            .iter()
            .take_while(|token| token.word().is_empty())
            .count()..];
        if self.is_next_thing(head, &clause) {
            return false;
        }
        let kind = leading_words(&clause, clause.len());
        let is_inverted_name = kind.len() > 1
            && self
                .catalog
                .lists(&format!("{} {}", self.text(kind), self.text(head)));
        clause.iter().all(|token| match token.word() {
            "" => !matches!(token.kind, TokenKind::Mark(mark) if !mark.is_ascii() && !"’”′″“".contains(mark)),
            word if self.words.pieces.has(word) => {
                let comes_so = || self.catalog.lists(&format!("{word} of {}", self.text(head)));
                // `mortar, 6 vials`
                let is_own_thing = self.words.vessels.has(word)
                    && self.is_known(head)
                    && !self.names(head, &[tag::LIQUID, tag::CONSUMED, tag::VARIED, tag::POTION, tag::FOOD, tag::TINY]);
                !self.has_several(before)
                    && (is_counted && !is_own_thing || self.names(head, &[tag::LIQUID]) || comes_so())
            }
            // `Vol. 2`, `level 2`
            word if (self.words.ordinals.has(word) || self.words.measures.has(word))
                && clause.last().is_some_and(|it| it.count().is_some() || matches!(it.kind, TokenKind::Ratio(..))) => true,
            // `Wine, quart`
            word if self.words.measures.has(word) && self.names(head, &[tag::LIQUID]) => true,
            // `Case, map or scroll`
            _ if is_inverted_name => true,
            // `Armor, leather`, `bolts, crossbow`
            word if self.catalog.lists(&format!("{word} {}", self.text(head))) => true,
            word if self.is_kind_of_animal(head, word) => true,
            // `Elven armor, plate`
            word if ends_in_armor(head)
                && !self.catalog.lists(self.text(head))
                && self.catalog.lists(&format!("{word} armor")) => true,
            // `boots, leather`, but not `sword, leather, shield`
            word if self.catalog.lists(word) => {
                self.words.qualifiers.has(word)
                    && !token.looks_plural()
                    && !clause.iter().any(Token::is_signed)
                    && self.names(head, &[tag::CLOTHING, tag::CONTAINER])
            }
            word => {
                // `silver-tipped`
                let is_compound = word
                    .split_once('-')
                    .is_some_and(|(first, rest)| self.words.qualifiers.has(first) && rest.ends_with("ed"));
                self.words.qualifiers.has(word)
                    || is_compound
                    || word.ends_with("'s") && leading_words(&clause, 2).len() == 1
                    || self.words.stats.has(word)
                    || self.words.size(word).is_some()
                    || matches!(word, "worth" | "supply") && matches!(clause[0].kind, TokenKind::Lot(_))
                    || has_price && (self.words.trimmings.has(word) || self.words.remainders.has(word))
            }
        })
    }
}

fn ends_in_armor(name: &[Token]) -> bool {
    name.last()
        .is_some_and(|it| matches!(it.word(), "armor" | "armour"))
}
