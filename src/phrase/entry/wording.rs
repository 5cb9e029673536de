//! Gathers the words into the name until it is closed, and then into the note.

use super::{EntryReader, starts_sentence};
use crate::phrase::token::{Token, TokenKind};
use crate::rules::tag;

/// What runs on past this many bytes is prose, and goes to the note.
const LONGEST_NAME: usize = 120;
const LONGEST_ABBREVIATION: usize = 4;

impl EntryReader<'_> {
    /// `1d8`, `AC 5`, `+1 to hit`, `50 cn`
    pub(super) fn is_statistic(&self, tokens: &[Token]) -> bool {
        let is_label = |token: &Token| self.words.stats.has(token.word());
        match tokens {
            [to, label, ..] if to.word() == "to" => is_label(label),
            // The bonus of `sword +1 to hit` is the sword's own, unless a mark sets it off.
            [bonus, label, ..] if bonus.is_signed() => {
                let before = self.line[..bonus.span.start].trim_end();
                let is_set_off = before.ends_with([',', ':', '-', '–', '—', '|']);
                is_label(label) || is_set_off && label.word() == "to"
            }
            // `15 lb cap.`
            [figure, label, ..] if figure.is_figure() => {
                self.words.capacities.has(label.word()) && !self.is_rated()
            }
            // `bracers of AC 6` is all name.
            [label, figure, ..] if is_label(label) => {
                figure.word().is_empty() && !self.draft.name.ends_with(" of")
            }
            _ => matches!(tokens[0].kind, TokenKind::Dice | TokenKind::Burden),
        }
    }

    /// Whether the number after this mark is another figure than the count: `HP: 6`, or the cost of
    /// `1 bunch of sage = 15`.
    pub(super) fn sets_off_figure(&self, mark: &Token) -> bool {
        let before = self.line[..mark.span.start].trim_end();
        let label = before.rsplit(|c: char| !c.is_alphabetic()).next();
        let label = label.unwrap_or_default().to_lowercase();
        let has_count = self.draft.source.starts_with(|c: char| c.is_ascii_digit());
        match &self.line[mark.span.clone()] {
            ":" => self.words.stats.has(&label) || self.words.traits.has(&label),
            "=" => has_count && !self.is_countable(&self.draft.name),
            _ => false,
        }
    }

    /// `, summons crows`, or the next sentence.
    pub(super) fn starts_remark(&self, tokens: &[Token]) -> bool {
        let is_verb = matches!(tokens, [comma, next, ..] if comma.is_comma() && self.words.verbs.has(next.word()));
        let is_figures =
            tokens[0].is_comma() && tokens.len() > 1 && self.is_statistic(&tokens[1..]);
        is_verb
            || is_figures
            || starts_sentence(tokens, self.words)
            || self.draft.name.len() > LONGEST_NAME
            || self.follows_plural(tokens)
            || self.is_full_stop(&tokens[0])
    }

    /// One with a capital behind it, and no short word such as `St` before it.
    fn is_full_stop(&self, token: &Token) -> bool {
        let last = self.draft.name.rsplit(' ').next().unwrap_or_default();
        let rest = self.line[token.span.end..].strip_prefix(' ');
        token.kind == TokenKind::Mark('.')
            && last.len() > LONGEST_ABBREVIATION
            && rest.is_some_and(|rest| rest.starts_with(char::is_uppercase))
    }

    /// The last words of `24 Arrows Quiver`. The count is of the plural, so they only say where.
    fn follows_plural(&self, tokens: &[Token]) -> bool {
        let is_singular = |token: &Token| {
            token.kind == TokenKind::Mark('/') || !token.word().is_empty() && !token.looks_plural()
        };
        let first = tokens[0].word();
        self.draft.count.is_some()
            && self.draft.name.ends_with('s')
            && !self
                .words
                .pieces
                .has(&self.draft.name.trim().to_lowercase())
            && self.line[tokens[0].span.clone()].starts_with(char::is_uppercase)
            && tokens.iter().all(is_singular)
            && !(first == "of"
                || self.words.prepositions.has(first)
                || self.words.is_modifier(first))
            && self.is_countable(&self.draft.name)
    }

    /// Where the note ended that this token goes on with.
    pub(super) fn run_on(&self, token: &Token) -> Option<usize> {
        self.note_end
            .filter(|&end| self.line[end..token.span.start].trim().is_empty())
    }

    /// Adds a token to the name or, once that is closed, to the note.
    pub(super) fn keep(&mut self, token: &Token) {
        if !self.name_is_closed {
            return self.name(token);
        }
        let run_on = self.run_on(token);
        match self.draft.notes.last_mut().zip(run_on) {
            Some((note, end)) => *note += &self.line[end..token.span.end],
            None if matches!(
                token.kind,
                TokenKind::Dash | TokenKind::Comma | TokenKind::Mark('.')
            ) =>
            {
                return;
            }
            None => self.draft.notes.push(self.line[token.span.clone()].into()),
        }
        self.note_end = Some(token.span.end);
    }

    pub(super) fn name(&mut self, token: &Token) {
        if self.draft.name.is_empty() && matches!(token.kind, TokenKind::Dash | TokenKind::Comma) {
            return;
        }
        if token.span.start != self.name_end && !token.is_comma() {
            self.draft.name.push(' ');
        }
        let text = &self.line[token.span.clone()];
        if token.is_signed() {
            self.draft.name.extend(text.split_whitespace());
        } else {
            self.draft.name += text;
        }
        self.name_end = token.span.end;
    }

    pub(super) fn close_name(&mut self) {
        self.name_is_closed |= !self.draft.name.is_empty() && !self.awaits_kind();
    }

    /// Whether the clause says which kind it is, as a price list does: `Axe, hand`.
    pub(super) fn is_kind(&self, clause: &[Token]) -> bool {
        let name = self.draft.name.trim();
        matches!(clause, [only] if self.catalog.lists(&format!("{} {name}", only.word())))
    }

    /// Whether the name so far is a bare `potion` or `scroll`, whose description tells which.
    pub(super) fn awaits_kind(&self) -> bool {
        !self.draft.name.trim().contains(' ') && self.draft.is(tag::VARIED, self.catalog)
    }

    pub(super) fn is_spaced(&self, dash: &Token) -> bool {
        &self.line[dash.span.clone()] != "-" || self.line[dash.span.end..].starts_with(' ')
    }
}
