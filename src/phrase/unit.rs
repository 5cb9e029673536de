//! Joins each number to its unit, which says whether it counts, weighs, prices or measures.

use super::money::coin_at;
use super::token::{Kind, Token, fold};
use crate::rules::Words;

pub fn with_units(tokens: &[Token], words: &Words) -> Vec<Token> {
    let measured = fold(tokens, |tokens| quantity(tokens, words));
    fold(&measured, multiplied)
}

fn quantity(tokens: &[Token], words: &Words) -> Option<(usize, Kind)> {
    let (first, rest) = tokens.split_first()?;
    let number = match &first.kind {
        Kind::Number(number) => *number as f64,
        Kind::Fraction(number) => *number,
        Kind::Group { is_round, tokens } => {
            return Some((1, Kind::Group { is_round: *is_round, tokens: with_units(tokens, words) }));
        }
        _ => return None,
    };
    let is_hyphenated =
        matches!(rest, [dash, unit, ..] if dash.kind == Kind::Dash && first.touches(dash) && dash.touches(unit));
    let rest = &rest[usize::from(is_hyphenated)..];
    let unit = rest.first()?;
    let (word, is_attached) = (unit.word(), first.touches(unit));
    // `2 gold rings` has no price, but `ring, 2 gold each` has.
    let ends_there =
        |length: usize| rest.get(length).is_none_or(|next| next.word().is_empty() || words.trimmings.has(next.word()));

    let (length, kind) = if let Some((_, length)) =
        coin_at(rest, words).filter(|&(_, length)| length > 1 || words.coin(word).is_some() || ends_there(length))
    {
        (length, Kind::Price)
    } else if let Some(factor) = words.pounds.get(word).or((unit.kind == Kind::Mark('#')).then_some(1.0)) {
        (1, Kind::Pounds(number * factor))
    } else if matches!(word, "slot" | "slots") && number.fract() == 0.0 {
        (1, Kind::Slots(number as u64))
    } else if let Some(days) =
        words.periods.get(word).map(|days| number * days as f64).filter(|days| days.fract() == 0.0)
    {
        (1, Kind::Days(days as u64))
    } else {
        let is_prime =
            matches!(unit.kind, Kind::Mark('\'' | '’' | '‘' | '′' | '´' | '`' | '"' | '”' | '″' | '%')) && is_attached;
        let is_range = is_hyphenated && matches!(unit.kind, Kind::Number(_));
        // `2H`, `1st`, `6-sided`
        let is_suffix = !word.is_empty() && (is_attached && word.len() <= 2 || is_hyphenated && !word.ends_with('s'));
        (is_prime || is_range || is_suffix || words.measures.has(word)).then_some((1, Kind::Measure))?
    };
    let is_abbreviated = rest.get(length).is_some_and(|next| next.kind == Kind::Mark('.'));
    Some((1 + usize::from(is_hyphenated) + length + usize::from(is_abbreviated), kind))
}

fn multiplied(tokens: &[Token]) -> Option<(usize, Kind)> {
    use Kind::{Count, Dash, Days, Measure, Number, Times};
    let kind = |index: usize| tokens.get(index).map(|token| &token.kind);
    match (kind(0)?, kind(1)?, kind(2)) {
        (Number(_), Times, Some(Number(_))) => Some((3, Measure)),
        (Number(10..), Times, Some(Measure)) if tokens[1].touches(&tokens[2]) => Some((3, Measure)),
        (Number(count), Times, _) | (Times, Number(count) | Days(count), _) => Some((2, Count(*count))),
        (Times, Dash, Some(Number(count))) => Some((3, Count(*count))),
        _ => None,
    }
}
