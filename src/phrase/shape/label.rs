//! What a heading or a label says about the things under it.

use crate::phrase::entry;
use crate::phrase::token::figure::Share;
use crate::phrase::token::{Token, TokenKind, tokens};
use crate::rules::{Catalog, WordList, Words, tag};
use crate::sheet::{Money, Place, Slots};

/// Whether these are all words that head a list, as `Magic items` and `On person` are.
pub fn is_label(tokens: &[Token], words: &Words) -> bool {
    let lists = [&words.titles, &words.headings, &words.purses];
    tokens.iter().any(|token| !token.word().is_empty())
        && tokens.iter().all(|token| match &token.kind {
            TokenKind::Word(word) => lists.iter().any(|list| list.has(word)),
            TokenKind::Group { tokens, .. } => !tokens
                .iter()
                .any(|token| matches!(token.kind, TokenKind::Price(..))),
            kind => matches!(kind, TokenKind::Mark(_)),
        })
}

/// The place that `Worn` or `On belt (2)` names.
pub fn place_under(label: &[Token], words: &Words) -> Option<Place> {
    let named: Vec<_> = label
        .iter()
        .filter(|token| !token.word().is_empty())
        .cloned()
        .collect();
    match &named[..] {
        [only] if only.word() == "equipped" || words.limbs.has(only.word()) => Some(Place::Worn),
        _ => entry::place(&named, words),
    }
}

/// The size of each thing under the label: `Petty items`, `Free to carry`, `Bulky`.
pub fn size_under(label: &[Token], words: &Words) -> Option<Slots> {
    // `Free hand`
    if label.iter().any(|it| words.place(it.word()).is_some()) {
        return None;
    }
    if is_label_with(&words.frees, label, words) {
        return Some(Slots::clamped(0));
    }
    let (size, rest) = label.split_first()?;
    let is_plain =
        |it: &Token| is_label(std::slice::from_ref(it), words) || it.kind == TokenKind::Dash;
    words
        .size(size.word())
        .filter(|_| rest.iter().all(is_plain))
}

/// What each thing is worth under `Gems worth 50 gp each`.
pub fn value_under(heading: &str, catalog: &Catalog) -> Option<Money> {
    let draft = entry::read(heading, &tokens(heading, catalog.words()), catalog).ok()?;
    let is_treasure = draft.is(tag::GEM, catalog) || draft.is(tag::VALUABLE, catalog);
    match &draft.figures[..] {
        [value] if is_treasure && value.share == Share::Each => value.coins(),
        _ => None,
    }
}

/// Whether what stands under the label may not be carried: `At home`, `Stored`, but not `Town guard`.
pub fn is_elsewhere(label: &[Token], words: &Words) -> bool {
    let last = label.iter().rfind(|it| !it.word().is_empty());
    last.is_some_and(|it| words.elsewheres.has(it.word()))
}

/// Whether nothing under the label is had: `To buy`, `Debts`, `Rumors`.
pub fn is_absent(label: &[Token], words: &Words) -> bool {
    is_label_with(&words.absences, label, words)
}

/// `Loot`, `Treasure from the crypt`, but not `Treasure map`
pub fn heads_spoils(label: &str, catalog: &Catalog) -> bool {
    let first = label.split_whitespace().next().unwrap_or_default();
    catalog.words().spoils.has(&first.to_lowercase())
        && !label.contains(',')
        && !catalog.knows(label)
}

/// `Explorer's pack`, which is no more than what is listed with it.
pub fn is_kit(label: &[Token]) -> bool {
    let is_owner = |it: &Token| it.word().trim_end_matches('\'').ends_with('s');
    matches!(label, [.., owner, pack] if is_owner(owner) && pack.word() == "pack")
}

/// Whether a label has one of these words, and otherwise only such as any heading has.
fn is_label_with(telling: &WordList, label: &[Token], words: &Words) -> bool {
    let is_telling = |it: &Token| telling.has(it.word());
    let is_plain = |it: &Token| {
        matches!(it.word(), "to" | "carry" | "up" | "things")
            || is_label(std::slice::from_ref(it), words)
    };
    label.iter().any(is_telling) && label.iter().all(|it| is_telling(it) || is_plain(it))
}
