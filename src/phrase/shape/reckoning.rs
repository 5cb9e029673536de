//! Amounts that only reckon with the coins that other lines list.

use super::Line;
use crate::phrase::Skip;
use crate::phrase::token::unit::with_units;
use crate::phrase::token::{Token, TokenKind, money, tokens};
use crate::rules::Catalog;
use crate::sheet::Coin;

pub fn skip_all(lines: &mut [Line], catalog: &Catalog) {
    skip_starting_money(lines, catalog);
    skip_total_of_coins(lines, catalog);
    skip_share(lines, catalog);
}

/// Leaves out `Starting gold: 110 gp` where a later line says what is left of it.
fn skip_starting_money(lines: &mut [Line], catalog: &Catalog) {
    let is_money = |line: &Line, labels: &[&str]| {
        let text = line.text.to_lowercase();
        labels.iter().any(|label| text.contains(label))
            && text.starts_with(char::is_alphabetic)
            && money::is_coins(&text, catalog)
    };
    if let Some(start) = lines.iter().rposition(|it| is_money(it, &["starting"]))
        && lines[start + 1..]
            .iter()
            .any(|it| is_money(it, &["left", "remaining", "current"]))
    {
        lines[start].skip = Some(Skip::Sum);
    }
}

/// Leaves out `Total: 26 gp, 5 sp (rounded)` where coins are listed above it.
fn skip_total_of_coins(lines: &mut [Line], catalog: &Catalog) {
    let is_total = |line: &Line| {
        let (label, rest) = line.text.split_once(':').unwrap_or_default();
        let amount = rest.split('(').next().unwrap_or_default();
        label.eq_ignore_ascii_case("total") && money::is_coins(amount, catalog)
    };
    let is_coins = |line: &Line| line.skip.is_none() && money::is_coins(&line.text, catalog);
    if let Some(total) = lines.iter().rposition(is_total)
        && lines[..total].iter().any(is_coins)
    {
        lines[total].skip = Some(Skip::Sum);
    }
}

/// Leaves out a last line such as `150 gp per character`, where coins are listed above it.
fn skip_share(lines: &mut [Line], catalog: &Catalog) {
    let [above @ .., last] = lines else {
        return;
    };
    let words = catalog.words();
    let said = tokens(&last.text, words);
    let has = |word| said.iter().any(|it| it.word() == word);
    let is_plain = |it: &Token| {
        let word = it.word();
        matches!(word, "" | "share" | "shares") && it.inside().is_none()
            || words.each.has(word)
            || words.sharers.has(word)
            || words.coin(word).is_some()
    };
    // Below a treasure, `50 gp each` is its value, and below `Reward:` it is more coins.
    let follows_sum = above
        .last()
        .is_some_and(|it| it.skip == Some(Skip::Sum) || money::is_coins(&it.text, catalog));
    let follows_heading = above
        .last()
        .is_some_and(|it| it.skip == Some(Skip::Heading));
    let is_share = has("per")
        || has("each") && (has("share") || has("shares") || follows_sum && !last.has_bullet);
    if last.skip.is_some() || follows_heading || !said.iter().all(is_plain) {
        return;
    }
    let Some((share, coin)) = amounts(&last.text, catalog).pop() else {
        return;
    };
    let mut listed = above.iter().flat_map(|line| amounts(&line.text, catalog));
    let is_worked_out = has("each") && last.text.contains('/') && listed.clone().next().is_some();
    if is_worked_out || is_share && listed.any(|(sum, other)| other == coin && sum > share) {
        last.skip = Some(Skip::Sum);
    }
}

fn amounts(text: &str, catalog: &Catalog) -> Vec<(f64, Coin)> {
    let words = catalog.words();
    let amount = |token: Token| match token.kind {
        TokenKind::Price(number, coin) => Some((number, coin)),
        _ => None,
    };
    let said = with_units(&tokens(text, words), words);
    said.into_iter().filter_map(amount).collect()
}
