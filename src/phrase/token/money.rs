//! Entries that are nothing but coins.

use super::unit::with_units;
use super::{Token, TokenKind, leading_words, span_of, tokens};
use crate::phrase::Unreadable;
use crate::rules::{Catalog, Words};
use crate::sheet::{Coin, Count, Money};
use crate::text::excerpt;

/// In words.
const LONGEST_ESTIMATE: usize = 2;

/// An amount for `pay`, `split` or `give`. A bare number is gold.
pub fn amount(text: &str, catalog: &Catalog) -> Result<Money, Unreadable> {
    let tokens = tokens(text, catalog.words());
    let purse = match &tokens[..] {
        [
            Token {
                kind: TokenKind::Number(count),
                ..
            },
        ] => Some(checked(text, [(Coin::Gp, *count)].into_iter().collect())?),
        tokens => read(text, tokens, catalog.words()).transpose()?,
    };
    purse
        .filter(|purse| !purse.is_empty())
        .ok_or_else(|| Unreadable::NotCoins(excerpt(text)))
}

pub fn is_coins(text: &str, catalog: &Catalog) -> bool {
    read(text, &tokens(text, catalog.words()), catalog.words()).is_some()
}

/// `owes Bram 200 gp`
pub fn is_debt(tokens: &[Token], words: &Words) -> bool {
    tokens.iter().any(|token| words.debts.has(token.word()))
        && with_units(tokens, words)
            .iter()
            .any(|token| matches!(token.kind, TokenKind::Price(..)))
}

/// Parts `10 worn old gold coins` into `10 gold coins` and `worn old`.
pub fn without_adjectives<'t>(
    tokens: &'t [Token],
    words: &Words,
) -> Option<(Vec<Token>, &'t [Token])> {
    let (first, after) = tokens.split_first()?;
    let one = Token {
        kind: TokenKind::Number(1),
        span: first.span.start..first.span.start,
    };
    let (count, rest) = match first.word() {
        "" => (first, after),
        "a" | "an" => (&one, after),
        _ => (&one, tokens),
    };
    count.count()?;
    let start = (0..rest.len().min(5)).find(|&at| coin_at(&rest[at..], words).is_some())?;
    let (adjectives, coins) = rest.split_at(start);
    // With no count, it is one coin and nothing more: `a bent copper piece`.
    if count == &one && !matches!(coins, [_, noun] if !noun.looks_plural()) {
        return None;
    }
    let is_adjective = |token: &Token| {
        let word = token.word();
        let others = [
            &words.fakes,
            &words.links,
            &words.prepositions,
            &words.trimmings,
        ];
        let is_bracketed = matches!(token.inside(), Some([only]) if words.is_modifier(only.word()));
        (!word.is_empty() || token.is_comma() || is_bracketed)
            && !word.ends_with('s')
            && word != "of"
            && !others.iter().any(|list| list.has(word))
    };
    // `5 extra gold`
    let is_sum = coins.len() == 1 && matches!(adjectives, [only] if words.extras.has(only.word()));
    let has_noun = coin_at(coins, words)?.1 > 1 || words.coin(coins[0].word()).is_some() || is_sum;
    let is_bare = adjectives.is_empty() && first.word() != "a";
    if is_bare || !has_noun || !adjectives.iter().all(is_adjective) {
        return None;
    }
    Some(([std::slice::from_ref(count), coins].concat(), adjectives))
}

/// Puts the metal of `90 silver dwarven coins` next to its noun.
pub fn with_metal_last(tokens: &[Token], words: &Words) -> Option<Vec<Token>> {
    let [count, metal, adjective, noun, ..] = tokens else {
        return None;
    };
    count.count()?;
    words.metal(metal.word())?;
    let is_adjective = !adjective.word().is_empty()
        && !adjective.is_and()
        && words.metal(adjective.word()).is_none();
    if !is_adjective || noun.word() != "coins" {
        return None;
    }
    let mut turned = tokens.to_vec();
    turned.swap(1, 2);
    Some(turned)
}

/// Puts the count of `elven gold pieces x10` in front.
pub fn with_count_first(tokens: &[Token], words: &Words) -> Option<Vec<Token>> {
    let [adjective, metal, noun, times, count] = tokens else {
        return None;
    };
    let is_coin = coin_at(&tokens[1..], words)?.1 > 1;
    if !is_coin || times.kind != TokenKind::Times {
        return None;
    }
    // Spans must stay in order.
    let count = Token {
        kind: TokenKind::Number(count.count()?),
        span: adjective.span.start..adjective.span.start,
    };
    Some(vec![count, adjective.clone(), metal.clone(), noun.clone()])
}

/// The coin that `gp`, `gold` or `gold pieces` names at the start, and how many tokens that takes.
pub fn coin_at(tokens: &[Token], words: &Words) -> Option<(Coin, usize)> {
    let word = tokens.first()?.word();
    let has_noun = tokens
        .get(1)
        .is_some_and(|next| words.coin_nouns.has(next.word()));
    Some((
        words.coin(word).or_else(|| words.metal(word))?,
        1 + usize::from(has_noun),
    ))
}

/// The tokens without what may stand between amounts, and with a lone one taken out of its brackets.
fn without_fillers<'t>(tokens: &'t [Token], words: &'t Words) -> impl Iterator<Item = &'t Token> {
    // `over 90 gp`, but not `90 gp over the door`
    let lead = leading_words(tokens, LONGEST_ESTIMATE);
    let is_estimate = move |token: &Token| match token.word() {
        "at" => matches!(lead, [at, least] if at == token && least.word() == "least"),
        word => {
            words.estimates.has(word) && (!words.prepositions.has(word) || lead.contains(token))
        }
    };
    let is_filler = move |token: &&Token| {
        matches!(
            token.kind,
            TokenKind::Dash
                | TokenKind::Times
                | TokenKind::Comma
                | TokenKind::Mark('.' | '&' | '+' | '/' | '?' | '!' | '~' | '≈')
        ) || token.word() == "and"
            || words.remainders.has(token.word())
            || is_estimate(token)
            || token.word() == "in"
                && matches!(tokens, [number, _, _] if number.count().is_some() && tokens[1] == **token)
    };
    let opened = tokens.iter().flat_map(|token| match &token.kind {
        TokenKind::Group {
            is_round: true,
            tokens,
        } if tokens.len() == 1 => &tokens[..],
        _ => std::slice::from_ref(token),
    });
    opened.filter(move |token| !is_filler(token))
}

/// Whether a coin is named soon enough for the tokens to start with an amount.
pub fn names_coin_first(tokens: &[Token], words: &Words) -> bool {
    let is_coin = |token| coin_at(std::slice::from_ref(token), words).is_some();
    without_fillers(tokens, words).take(2).any(is_coin)
}

/// `None` unless every token is part of an amount: `14gp 6sp`, `Gold: 50`, `GP 5 SP 3`.
pub fn read(line: &str, tokens: &[Token], words: &Words) -> Option<Result<Money, Unreadable>> {
    if !names_coin_first(tokens, words) {
        return None;
    }
    // `300 sp = 30 gp` is one amount, said twice.
    let is_conversion = |three: &[Token]| {
        &line[three[1].span.clone()] == "=" && words.coin(three[0].word()).is_some()
    };
    if tokens[0].is_numeric() && tokens.windows(3).any(is_conversion) {
        return None;
    }
    let mut bare: Vec<_> = without_fillers(tokens, words).cloned().collect();
    // In `Gold 9cp 5sp`, the first word is only a label.
    let is_amount = |pair: &[Token]| matches!(pair, [_, coin] if words.coin(coin.word()).is_some());
    if bare.len() > 1 && words.metal(bare[0].word()).is_some() && bare[1..].chunks(2).all(is_amount)
    {
        bare.remove(0);
    }
    let coin_comes_first = coin_at(&bare, words).is_some();

    let mut amounts = Vec::new();
    let mut rest = &bare[..];
    while !rest.is_empty() {
        let (coin, mut length) = coin_at(&rest[usize::from(!coin_comes_first)..], words)?;
        // `Gold pieces (gp): 50`
        if coin_comes_first && coin_at(&rest[length..], words) == Some((coin, 1)) {
            length += 1;
        }
        amounts.push((
            coin,
            &rest.get(if coin_comes_first { length } else { 0 })?.kind,
        ));
        rest = &rest[length + 1..];
        // `Gold: 50 gp`
        if let Some((again, length)) = coin_at(rest, words)
            && coin_comes_first
            && again == coin
        {
            rest = &rest[length..];
        }
    }

    let text = excerpt(&line[span_of(tokens)]);
    let mut purse = Money::default();
    for (coin, kind) in amounts.iter().copied() {
        match *kind {
            TokenKind::Number(number)
            | TokenKind::Signed {
                is_minus: false,
                number,
            } => purse.add(coin, number),
            TokenKind::Signed { .. } => return Some(Err(Unreadable::Minus(text))),
            TokenKind::Fraction(_) | TokenKind::Ratio(..) => {
                return Some(Err(Unreadable::Fraction(text)));
            }
            TokenKind::Dice => return Some(Err(Unreadable::Dice(text))),
            _ => return None,
        }
    }
    if amounts.is_empty() {
        return None;
    }
    let is_negative =
        matches!(tokens, [dash, next, ..] if dash.kind == TokenKind::Dash && dash.touches(next));
    // `50 gp - 20 gp`
    let is_difference = tokens.windows(4).any(|run| {
        let coin = words.coin(run[0].word());
        &line[run[1].span.clone()] == "-" && coin.is_some() && coin == words.coin(run[3].word())
    });
    Some(if is_negative || is_difference && !coin_comes_first {
        Err(Unreadable::Minus(text))
    } else {
        checked(&text, purse)
    })
}

fn checked(text: &str, purse: Money) -> Result<Money, Unreadable> {
    if purse.iter().any(|(_, count)| Count::new(count).is_err()) {
        return Err(Unreadable::Invalid(
            excerpt(text),
            crate::sheet::Invalid::StackTooLarge,
        ));
    }
    Ok(purse)
}
