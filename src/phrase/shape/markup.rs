//! Takes Markdown, other markup and terminal colours out of a line.

use std::borrow::Cow;
use std::collections::HashSet;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

/// Put before a line, this keeps the parser from taking it for a list, a rule or a definition.
const LEAD: &str = ". ";

/// Of HTML and of forums. Anything else in brackets is the writer's own.
const TAGS: [&str; 18] = [
    "b", "i", "u", "em", "strong", "span", "p", "div", "li", "ul", "ol", "list", "*", "spoiler",
    "sblock", "color", "size", "url",
];

/// These become Markdown's `~~`.
const STRIKES: [&str; 3] = ["s", "strike", "del"];

/// The words as a reader sees them: a link is its text, and what is struck out is gone.
pub fn plain(line: &str) -> String {
    let line = with_hashtags_bracketed(with_comments_bracketed(without_tags(line)));
    if !line.contains(['*', '_', '~', '[', '`', '\\', '&']) {
        return line;
    }
    let source = format!("{LEAD}{}", with_addresses_closed(&line));
    let options = Options::ENABLE_STRIKETHROUGH | Options::ENABLE_WIKILINKS;
    let mut text = String::new();
    let (mut struck, mut last_span) = (0, None);
    for (event, range) in Parser::new_ext(&source, options).into_offset_iter() {
        let is_doubled = source[range.clone()].starts_with("~~");
        // Spans of code that stand side by side are a thing each.
        if struck == 0 && matches!(event, Event::Code(_)) {
            let gap = last_span
                .replace(range.end)
                .and_then(|end| source.get(end..range.start));
            if gap.is_some_and(|gap| gap.trim().is_empty()) {
                text.truncate(text.trim_end().len());
                text += ", ";
            }
        }
        match event {
            Event::Start(Tag::Strikethrough) if is_doubled => struck += 1,
            Event::End(TagEnd::Strikethrough) if is_doubled => struck -= 1,
            _ if struck > 0 => {}
            // `torch*3, oil*2` has no emphasis.
            Event::Start(Tag::Emphasis) | Event::End(TagEnd::Emphasis)
                if source[..range.start].ends_with(char::is_alphanumeric) =>
            {
                text.push('*');
            }
            Event::Text(words) | Event::Code(words) | Event::InlineHtml(words) => text += &words,
            _ => {}
        }
    }
    text.strip_prefix(LEAD.trim_end()).unwrap_or(&text).into()
}

/// Makes a note of a notes program's `%%comment%%`.
fn with_comments_bracketed(line: String) -> String {
    if line.matches("%%").count() < 2 {
        return line;
    }
    let mut pieces = line.split("%%");
    let mut text = pieces.next().unwrap_or_default().to_string();
    for (piece, mark) in pieces.zip(["{", "}"].iter().cycle()) {
        text.extend([mark, piece]);
    }
    text
}

/// Markdown has no link whose address has a space, but notes programs write them.
fn with_addresses_closed(line: &str) -> String {
    let mut pieces = line.split("](");
    let mut closed = pieces.next().unwrap_or_default().to_string();
    for piece in pieces {
        closed += "](";
        match piece.split_once(')') {
            Some((address, rest))
                if address.starts_with(['/', '.']) || address.ends_with(".md") =>
            {
                closed.extend([&address.replace(' ', "%20"), ")", rest]);
            }
            _ => closed += piece,
        }
    }
    closed
}

/// Makes a remark of the tags that end `torch x3 #light`.
fn with_hashtags_bracketed(line: String) -> String {
    let is_tag = |word: &str| {
        let name = word.strip_prefix('#').unwrap_or_default();
        name.starts_with(char::is_alphabetic) && !name.contains(['(', ')', '[', ']', '|', ','])
    };
    let mut thing = line.trim_end();
    while let Some((before, _)) = thing.rsplit_once(' ').filter(|(_, last)| is_tag(last)) {
        thing = before;
    }
    let tags = line[thing.len()..].trim();
    if tags.is_empty() || !thing.contains(char::is_alphabetic) || thing.starts_with('#') {
        return line;
    }
    format!("{thing} [{tags}]")
}

/// A forum's `[spoiler=Spells]` is a heading, and its closing tag a blank line, which ends that.
pub fn spoiler_as_heading(line: &str) -> Cow<'_, str> {
    let tag = line
        .trim()
        .strip_prefix('[')
        .and_then(|it| it.strip_suffix(']'));
    match tag.map(|tag| tag.split_once('=').unwrap_or((tag, ""))) {
        Some(("/spoiler" | "/sblock", "")) => "".into(),
        Some(("spoiler" | "sblock", title)) if !title.is_empty() && !title.contains(']') => {
            format!("{}:", title.trim_matches(['"', ':'])).into()
        }
        _ => line.into(),
    }
}

/// Drops `<b>`, `[b]` and a wiki's `'''`, and makes a comma of `<br>`.
pub fn without_tags(line: &str) -> String {
    if !line.contains(['<', '[', '\'']) {
        return line.into();
    }
    let mut text = String::with_capacity(line.len());
    let endings = line
        .split("[/")
        .skip(1)
        .filter_map(|rest| rest.split(']').next());
    let closed: HashSet<_> = endings.collect();
    for piece in line.split_inclusive(['>', ']']) {
        let start = piece.rfind(['<', '[']).unwrap_or(piece.len());
        let (before, bracket) = piece.split_at(start);
        let name = bracket.trim_matches(['<', '>', '[', ']', '/', ' ']);
        let name = name.split('=').next().unwrap_or(name);
        let is_closed = bracket.ends_with(['>', ']']) && !before.ends_with('[');
        // Alone, `[u]` may be a player's own mark.
        let is_paired = !bracket.starts_with('[')
            || bracket.starts_with("[/")
            || matches!(name, "list" | "spoiler" | "sblock")
            || name == "*" && text.is_empty() && before.trim().is_empty()
            || closed.contains(&name);
        text += before;
        if is_closed && name.eq_ignore_ascii_case("br") {
            text += ", ";
        } else if is_closed && is_paired && STRIKES.contains(&name) {
            text += "~~";
        } else if !is_closed || !is_paired || !TAGS.contains(&name) {
            text += bracket;
        }
    }
    if text.contains("'''") {
        text.replace("'''", "")
    } else {
        text
    }
}

pub fn is_heading(line: &str) -> bool {
    line.starts_with('#')
        && matches!(
            Parser::new(line).next(),
            Some(Event::Start(Tag::Heading { .. }))
        )
}

pub fn is_italic(line: &str) -> bool {
    line.ends_with(['*', '_'])
        && matches!(Parser::new(line).nth(1), Some(Event::Start(Tag::Emphasis)))
}

/// Whether the line opens or closes a block of code, and holds nothing else.
pub fn is_fence(line: &str) -> bool {
    line.strip_prefix("```")
        .is_some_and(|language| language.chars().all(char::is_alphanumeric))
}

/// Drops the escape sequences that colour a terminal's text.
pub fn without_colours(text: &str) -> String {
    let mut pieces = text.split("\u{1b}[");
    let mut plain = pieces.next().unwrap_or_default().to_string();
    for piece in pieces {
        let rest = piece.trim_start_matches(|c: char| c.is_ascii_digit() || ";:?".contains(c));
        plain += rest
            .strip_prefix(|c: char| c.is_ascii_alphabetic())
            .unwrap_or(rest);
    }
    plain.replace("\u{1b}(B", "")
}

pub fn is_bold(line: &str) -> bool {
    let line = line.trim();
    line.starts_with("**") && line.ends_with("**")
}
