//! Lines that come along with a pasted list and are no part of it: links, dates, greetings, awards.

use crate::phrase::token::{self, Token, TokenKind, opened};
use crate::rules::Catalog;

pub fn is_chatter(line: &str, tokens: &[Token], is_in_list: bool, catalog: &Catalog) -> bool {
    let words = catalog.words();
    let first = tokens.first().map_or("", Token::word);
    let may_be_gear = |it: &Token| it.is_numeric() || catalog.lists(it.word());
    let is_spoken =
        words.greetings.has(first) && !tokens.iter().any(may_be_gear) || first == "todo";
    // `50 XP` has become one token.
    let has_points = |it: &Token| it.kind == TokenKind::Measure || words.experience.has(it.word());
    is_in_list && (is_spoken || is_address(line) || is_date(line))
        || tokens.iter().any(has_points) && is_award(&token::tokens(line, words), catalog)
}

/// A bare link, or the name of a picture.
fn is_address(line: &str) -> bool {
    let is_picture = [".png", ".jpg", ".jpeg", ".webp", ".gif"]
        .iter()
        .any(|it| line.ends_with(it));
    is_picture || line.starts_with("http") && !line.contains(' ')
}

/// `2024-03-14`, `14/3/24`
fn is_date(line: &str) -> bool {
    let is_number = |part: &str| part.parse::<u16>().is_ok();
    let parts = || line.split(['-', '/', '.']);
    parts().all(is_number) && parts().count() == 3
}

/// `450 XP each`, `Goblins: 50 XP`, but not `ruby, 50 XP`
pub fn is_award(tokens: &[Token], catalog: &Catalog) -> bool {
    let words = catalog.words();
    let is_label = |token: &Token| words.experience.has(token.word());
    let is_part = |token: &Token| {
        let word = token.word();
        let is_plain = word.is_empty() && !token.is_price() && token.inside().is_none();
        is_label(token)
            || is_plain
            || words.each.has(word)
            || words.totals.has(word)
            || words.sharers.has(word)
            || words.findings.has(word)
            || word == "everyone"
    };
    let is_had = |it: &Token| {
        catalog.lists(it.word()) || words.coin(it.word()).or(words.metal(it.word())).is_some()
    };
    // `Nightfang: 400 XP` may be a treasure.
    let is_deed =
        |it: &Token| it.looks_plural() || words.is_person(it.word()) || words.sites.has(it.word());
    let award = match tokens.iter().position(|it| it.kind == TokenKind::Dash) {
        Some(mark)
            if !tokens[..mark].iter().any(is_label)
                && tokens[..mark].iter().any(is_deed)
                && !opened(&tokens[..mark]).iter().any(is_had) =>
        {
            &tokens[mark..]
        }
        _ if tokens.iter().any(is_had) => tokens,
        // `450 XP from monsters`
        _ => tokens
            .split(|it| it.word() == "from")
            .next()
            .unwrap_or_default(),
    };
    award.iter().any(is_label) && award.iter().all(is_part)
}

/// The lines without the block of `key: value` that a notes program puts first, unless it lists gear.
pub fn without_front_matter<'a, 'l>(lines: &'a [&'l str], catalog: &Catalog) -> &'a [&'l str] {
    let ["---", rest @ ..] = lines else {
        return lines;
    };
    let is_setting = |line: &&str| {
        let key = line.split(':').next().unwrap_or_default();
        catalog.words().settings.has(&key.to_lowercase())
    };
    match rest.iter().position(|line| !is_setting(line)) {
        Some(end) if rest[end] == "---" => &rest[end + 1..],
        _ => lines,
    }
}
