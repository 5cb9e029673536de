//! Quivers whose arrows go without saying.

use super::List;
use super::holder::filled;
use crate::phrase::token::unit::with_units;
use crate::phrase::token::{Token, TokenKind};
use crate::phrase::{Doubt, Wanted, entry};
use crate::rules::tag;
use crate::sheet::{Count, Item};

/// A quiver with no count has this many. A bare number of a quarter of it counts no quivers.
const FULL: u64 = 20;
/// A greater number after several quivers is what they hold between them.
pub const MOST_IN_A_QUIVER: u64 = 30;

impl List<'_> {
    /// `quiver of arrows`, `quiver (17)`, `quiver (17/20)`, `quiver of 20`
    pub fn filled_quivers(&self, tokens: &[Token]) -> Option<Vec<Wanted>> {
        let (quiver, arrows) = self
            .without_count(tokens)
            .or_else(|| self.without_name(tokens))
            .or_else(|| self.called_full(tokens))?;
        let quiver = entry::read(self.line, quiver, self.catalog).ok()?;
        let quiver = quiver.settle(self.rules).ok()?.pop()?;
        Some(filled(quiver, vec![arrows], true, self.rules))
    }

    /// `arrows & quiver (20)`, `arrows w/quiver x20`: the number is that of the arrows.
    pub fn arrows_in_quiver(&self, tokens: &[Token]) -> Option<Vec<Wanted>> {
        let [arrows, link, rest @ ..] = tokens else {
            return None;
        };
        let start = rest.iter().position(|it| it.kind != TokenKind::Mark('/'))?;
        let (quiver, number) = rest[start..].split_at(1);
        let is_linked = link.is_and() || self.words.links.has(link.word());
        if !is_linked || self.words.ammunition.exactly(quiver[0].word())? != arrows.word() {
            return None;
        }
        let inside = number
            .first()
            .and_then(Token::inside)
            .filter(|_| number.len() == 1);
        let number = with_units(inside.unwrap_or(number), self.words);
        let [count] = &number[..] else {
            return None;
        };
        let mut arrows = self.read(std::slice::from_ref(arrows)).ok()?.pop()?;
        (arrows.item.count, arrows.doubts) = (Count::new(count.count()?).ok()?, Vec::new());
        let quiver = self.read(quiver).ok()?.pop()?;
        Some(filled(quiver, vec![arrows], true, self.rules))
    }

    /// `Arrows, 2 quivers`, `Bolts, 1 case (30)`
    pub fn arrows_by_the_quiver(&self, tokens: &[Token]) -> Option<Vec<Wanted>> {
        let comma = tokens.iter().position(Token::is_comma)?;
        let (arrows, rest) = (&tokens[..comma], &tokens[comma + 1..]);
        let (quivers, number) = self.quivers_of(arrows, rest)?;
        let mut arrows = self.read(arrows).ok()?.pop()?;
        arrows.item.count = Count::new(number.unwrap_or(FULL)).ok()?;
        arrows.doubts = Vec::from_iter(number.is_none().then_some(Doubt::UsualCount));
        let is_each = arrows.item.count.get() <= MOST_IN_A_QUIVER;
        let quivers = self.read(quivers).ok()?.pop()?;
        Some(filled(quivers, vec![arrows], is_each, self.rules))
    }

    /// The quivers that the clause counts for these arrows, and any number in its bracket.
    pub fn quivers_of<'t>(
        &self,
        arrows: &[Token],
        clause: &'t [Token],
    ) -> Option<(&'t [Token], Option<u64>)> {
        let (quivers, rest) = clause.split_at_checked(2)?;
        quivers[0].count()?;
        let number = match rest {
            [] => None,
            [bracket] if let [number] = bracket.inside()? => Some(number.count()?),
            _ => return None,
        };
        let are_for_them = self.names(&quivers[1..], &[tag::SHEATH, tag::CASE])
            && self.names(arrows, &[tag::AMMUNITION])
            && arrows.last().is_some_and(Token::looks_plural)
            && !self.is_counted(arrows)
            && !self.has_several(arrows);
        are_for_them.then_some((quivers, number))
    }

    /// What the list gives kinds of, where it is like that of `quiver (18 normal, 2 silver)`.
    pub fn ammunition_in(&self, label: &[Token], list: &[Token]) -> Option<&'static str> {
        let plural = self.words.ammunition.exactly(label.last()?.word())?;
        let first = list.split(Token::is_comma).next()?;
        if first.len() < 2 {
            return None;
        }
        // `quiver (17 arrows, 3 silver)`
        let has_kinds = first.last()?.word() == plural
            && list
                .split(Token::is_comma)
                .nth(1)
                .is_some_and(|it| it.len() == 2 && self.kind_of(plural, it).is_some());
        if !has_kinds {
            self.kind_of(plural, first)?;
        }
        Some(plural)
    }

    fn without_count<'t>(&self, tokens: &'t [Token]) -> Option<(&'t [Token], Wanted)> {
        let of = tokens.iter().position(|token| token.word() == "of")?;
        let (before, after) = (&tokens[..of], &tokens[of + 1..]);
        if !self.names(before, &[tag::SHEATH])
            || !self.names(after, &[tag::AMMUNITION])
            || self.has_several(after)
        {
            return None;
        }
        let mut arrows = self.read(after).ok()?.pop()?;
        arrows.item.count = Count::clamped(FULL);
        arrows.doubts = vec![Doubt::UsualCount];
        Some((before, arrows))
    }

    /// `full quiver`, `quiver (full)`
    fn called_full<'t>(&self, tokens: &'t [Token]) -> Option<(&'t [Token], Wanted)> {
        let is_full = |it: &Token| it.word() == "full";
        let noun = match &tokens[usize::from(self.is_counted(tokens))..] {
            [state, noun] if is_full(state) => noun,
            [noun, state] if matches!(state.inside(), Some([only]) if is_full(only)) => noun,
            _ => return None,
        };
        let name = self.words.ammunition.get(noun.word())?;
        // The line may count them elsewhere.
        if self.line.to_lowercase().contains(name) {
            return None;
        }
        let arrows = Item::new(name.parse().ok()?, Count::clamped(FULL));
        let arrows = Wanted {
            doubts: vec![Doubt::UsualCount],
            ..Wanted::new(arrows, self.text(tokens))
        };
        Some((tokens, arrows))
    }

    fn without_name<'t>(&self, tokens: &'t [Token]) -> Option<(&'t [Token], Wanted)> {
        let (before, number) = match tokens {
            [before @ .., of, _] if of.word() == "of" => (before, &tokens[tokens.len() - 1..]),
            [before @ .., bracket] => (before, bracket.inside()?),
            [] => return None,
        };
        let name = self.words.ammunition.exactly(before.last()?.word())?;
        let count = match number {
            [only] => match only.kind {
                TokenKind::Number(count) if count >= FULL / 4 => count,
                TokenKind::Ratio(count, most) if count <= most => count,
                _ => return None,
            },
            _ => return None,
        };
        let arrows = Wanted::new(
            Item::new(name.parse().ok()?, Count::new(count).ok()?),
            self.text(tokens),
        );
        Some((before, arrows))
    }
}
