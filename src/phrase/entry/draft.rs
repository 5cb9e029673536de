//! What was typed about one thing, and the entries that it comes to.

use super::burden::Burden;
use super::lots::{self, Lot};
use super::{size, value};
use crate::phrase::doubt::guess;
use crate::phrase::token::Token;
use crate::phrase::token::figure::{self, Amount, Figure, Share};

use crate::phrase::{Doubt, Unreadable, Wanted, doubt};
use crate::rules::{Catalog, Gear, RuleSet, tag};
use crate::sheet::{Count, Invalid, Item, Name, Place, Slots, Uses};
use crate::text::{excerpt, one_line};

#[derive(Default)]
pub struct DraftEntry {
    pub source: String,
    pub name: String,
    pub count: Option<u64>,
    /// How many each of those counted stands for: `(7 days)`, `(6 pack)`.
    pub lot: Option<u64>,
    /// A number behind the name, with nothing to say what it is.
    pub bare: Option<u64>,
    /// That number stood in a column with no heading.
    pub is_bare_in_cell: bool,
    /// The number in front, if no `x` or title says that it is a count.
    pub bare_front: Option<u64>,
    /// The count is of pints, pieces or the like.
    pub has_counted_pieces: bool,
    /// Its row has something under `Qty` that is no count.
    pub has_unread_count: bool,
    pub figures: Vec<Figure>,
    pub(super) lots: Vec<Lot>,
    pub(super) burden: Option<Burden>,
    /// `+1 armor`, `AC 8`
    pub has_armor_rating: bool,

    /// Its count comes from `pair of` or `twin`, and a price or `bulky` is then for both.
    pub is_pair: bool,
    /// An amount of money stands before the name.
    pub has_amount_first: bool,
    /// And `in` or `of` follows that amount.
    pub is_amount_of: bool,
    /// An amount after `with`, which may be coins inside it.
    pub held_amount: Option<String>,
    /// Words that say that none of those counted are left: `6 used`.
    pub used_up: Option<String>,
    /// An `x3` that was taken for a weapon's count, and may be its critical hit.
    pub critical: Option<u64>,
    /// `2d10 charges`, which must be rolled first.
    pub unrolled: Option<String>,
    pub slots: Option<Slots>,
    pub place: Option<Place>,
    pub notes: Vec<String>,
}

impl DraftEntry {
    /// Without the marks and words that only led on to something else.
    pub(super) fn trimmed_name(&self) -> &str {
        let marks = [' ', ',', ';', ':', '-', '–', '—', '|', '=', '\t', '*'];
        let name = self.name.trim_start().trim_end_matches(marks);
        let links = [" for", " but", " of", " w", " w/"];
        links
            .iter()
            .find_map(|it| name.strip_suffix(it))
            .unwrap_or(name)
    }

    pub(super) fn name(&self) -> Result<Name, Invalid> {
        self.trimmed_name().parse()
    }

    pub fn is(&self, label: &str, catalog: &Catalog) -> bool {
        catalog.is_any(self.trimmed_name(), &[label])
    }

    /// A wand, a rod, or a staff of something.
    pub fn is_charged(&self, catalog: &Catalog) -> bool {
        self.is(tag::CHARGED, catalog)
            || self.is(tag::STAFF, catalog) && self.name.to_lowercase().contains(" of ")
    }

    pub(super) fn has_uses(&self) -> bool {
        let mut figures = self.figures.iter();
        figures.any(|figure| matches!(figure.amount, Amount::Uses(..)))
    }

    pub fn add_figure(&mut self, amount: Amount, text: &str) {
        self.figures.push(Figure::new(amount, text));
    }

    /// Makes `2 sacks of flour` of goods so far named `flour`, if the tokens are `2 sacks`.
    pub(super) fn take_bulk(&mut self, line: &str, tokens: &[Token], catalog: &Catalog) -> bool {
        let [count, unit] = tokens else {
            return false;
        };
        let is_goods = !self.trimmed_name().is_empty()
            && !catalog.is_any(
                self.trimmed_name(),
                &[tag::CONTAINER, tag::WEAPON, tag::ANIMAL],
            );
        if !is_goods
            || self.count.is_some()
            || count.count().is_none()
            || !catalog.words().bulks.has(unit.word())
        {
            return false;
        }
        self.name = format!("{} of {}", &line[unit.span.clone()], self.trimmed_name());
        self.count = count.count();
        true
    }

    /// One entry, or several where the pieces differ in value.
    pub fn settle(self, rules: &RuleSet) -> Result<Vec<Wanted>, Unreadable> {
        if let Some(dice) = self.unrolled {
            return Err(Unreadable::Dice(dice));
        }
        let source = self.source.clone();
        self.entries(rules).map_err(|cause| match cause {
            Invalid::EmptyName if has_spaced_thousands(&source) => {
                Unreadable::Fraction(excerpt(&source))
            }
            Invalid::EmptyName => Unreadable::Nameless(excerpt(&source)),
            cause => Unreadable::Invalid(excerpt(&source), cause),
        })
    }

    fn entries(mut self, rules: &RuleSet) -> Result<Vec<Wanted>, Invalid> {
        // `20 lb of silver` is no coin.
        if self.count.or(self.bare).is_none()
            && let [weight, ..] = &self.figures[..]
            && matches!(weight.amount, Amount::Pounds(_))
            && self
                .name()
                .is_ok_and(|name| rules.catalog.coin(&name).is_some())
        {
            self.name = format!("{} of {}", weight.text, self.trimmed_name());
        }
        self.name_bonus(rules);
        let name = self.name()?;
        if let Some(coins) = self.as_coins(&rules.catalog) {
            return Ok(coins);
        }
        let mut doubts = Vec::new();
        if self.has_unread_count {
            doubts.push(Doubt::Uncounted);
        }
        doubts.extend(
            self.row_number(&name, &rules.catalog)
                .map(Doubt::CountOrRow),
        );
        doubts.extend(self.critical.map(Doubt::CountOrCritical));
        doubts.extend(self.used_up.take().map(Doubt::Gone));
        doubts.extend(self.held_amount.take().map(Doubt::PriceOrCoins));
        let count = self.settle_count(&name, &rules.catalog, &mut doubts);
        if count > Count::MOST.get() {
            return Err(Invalid::StackTooLarge);
        }
        let mut item = Item {
            slots: self.slots,
            ..Item::new(name, Count::new(count)?)
        };
        if self.is_pair && item.slots.is_some() {
            item.per = Some(item.count);
        }
        let days_each = self.days_in_a_piece(&item, rules);
        item.count = Count::new(count.div_ceil(days_each))?;
        if doubts.is_empty() {
            doubts.extend(guess::in_text(&item, &self.notes, &rules.catalog));
        }
        if item.slots.is_none() && self.is_armored_garment(&item, rules) {
            item.slots = Some(Slots::clamped(1));
        }
        figure::price_by_weight(&mut self.figures, count);
        let burden = self.burden.take().and_then(|it| it.on(&item, rules));
        self.figures.extend(burden);
        let mut prices = Vec::new();
        let is_slight = rules
            .gear(&item)
            .pounds()
            .is_some_and(|it| it.value() < 0.5);
        for mut figure in self.figures {
            // `22 gems (2 lb)`
            if is_slight
                && matches!(figure.amount, Amount::Pounds(_))
                && figure.share == Share::Unsaid
            {
                figure.share = Share::Total;
            }
            if matches!(figure.amount, Amount::Price(_)) {
                figure.says_worth |= self.is_amount_of;
                prices.push(figure);
            } else if size::is_room_inside(&figure, &item, rules) {
                doubts.push(Doubt::SlotsInText(figure.text.clone()));
                self.notes.push(figure.text);
            } else if !size::apply(&figure, &mut item, rules)? {
                if size::is_outsize(&figure, &item, rules) {
                    doubts.push(Doubt::WeightInText(figure.text.clone()));
                }
                // A weight in coins or stone is in the note already.
                if !self.notes.iter().any(|note| note.contains(&figure.text)) {
                    self.notes.push(figure.text);
                }
            } else if matches!(figure.amount, Amount::Pounds(_))
                && figure.share == Share::Unsaid
                && count > 1
            {
                doubts.push(Doubt::EachOrTotal(figure.text));
            }
        }
        if rules.catalog.coin(&item.name).is_some()
            && let Some(price) = prices.first()
        {
            doubts.push(Doubt::CoinsInText(price.text.clone()));
        }
        if self.count.or(self.bare).is_none() && count == 1 {
            doubts.extend(uncounted(&item, &prices, self.has_amount_first, rules));
        }
        if let [price] = &mut prices[..]
            && price.share == Share::Unsaid
        {
            // `gem 100 gp x3`
            if rules.catalog.lists(&item.name)
                && !rules.catalog.is_plural(&item.name)
                && !self.has_counted_pieces
            {
                price.share = Share::Each;
            } else if self.is_pair {
                price.share = Share::Total;
            }
        }
        // `Reward 300 gp`, `5 gp (ale)`
        let is_reason = self.has_amount_first && self.source.ends_with(&format!("({})", self.name));
        if let [price] = &prices[..]
            && !price.says_worth
            && count == 1
            && (is_reason && !is_treasure(&rules.gear(&item))
                || !self.source.contains(['(', '[']) && !rules.gear(&item).is_known())
        {
            doubts.push(Doubt::PriceOrCoins(price.text.clone()));
        }
        let mut entries = Vec::new();
        let items = if self.lots.is_empty() {
            value::price(item, prices, rules, &mut self.notes, &mut doubts)
        } else {
            self.notes.extend(prices.into_iter().map(|it| it.text));
            lots::price(item, &self.lots, rules, &mut self.notes)
        };
        for mut item in items {
            item.note = one_line(&self.notes.join(", "));
            let mut doubts = std::mem::take(&mut doubts);
            // `sack of gold coins (100 gp)` has them inside.
            if !item.contents.is_empty() {
                doubts.retain(|it| !matches!(it, Doubt::CoinsInText(word) if word.eq_ignore_ascii_case("coins")));
            }
            if entries.is_empty() {
                doubts.extend(doubt::about(&item, rules));
            }
            entries.push(Wanted {
                place: self.place,
                doubts,
                ..Wanted::new(item, &self.source)
            });
        }
        if !count.is_multiple_of(days_each) {
            open_last_piece(&mut entries, count % days_each, days_each)?;
        }
        Ok(entries)
    }

    /// `jerkin (+1 armor)` is not free to wear, as a plain one is.
    fn is_armored_garment(&self, item: &Item, rules: &RuleSet) -> bool {
        let mut garments = rules.catalog.words().garments.iter();
        self.has_armor_rating && garments.any(|garment| rules.is(item, garment))
    }

    /// Where food is counted in days and one piece lasts several, how many. Otherwise 1.
    fn days_in_a_piece(&self, item: &Item, rules: &RuleSet) -> u64 {
        let is_in_days = self.is_in_days(&rules.catalog);
        let is_eaten = rules.is(item, tag::FOOD) || rules.is(item, tag::FODDER);
        if is_in_days && is_eaten && !self.has_uses() {
            return rules.size(item).uses.unwrap_or(1);
        }
        1
    }

    pub(super) fn is_in_days(&self, catalog: &Catalog) -> bool {
        let source = self.source.to_lowercase();
        let mut words = source.split(|c: char| !c.is_alphabetic());
        words.any(|word| catalog.words().periods.get(word).is_some())
    }
}

/// Leaves the last piece with only `left` of its `most` uses.
fn open_last_piece(entries: &mut Vec<Wanted>, left: u64, most: u64) -> Result<(), Invalid> {
    let Some(mut last) = entries.pop() else {
        return Ok(());
    };
    if let Ok(full) = Count::new(last.item.count.get() - 1) {
        entries.push(Wanted {
            place: last.place,
            doubts: std::mem::take(&mut last.doubts),
            ..Wanted::new(last.item.pieces(full), &last.source)
        });
    }
    last.item.count = Count::new(1)?;
    last.item.uses = Some(Uses::new(left)?);
    last.item.max_uses = Some(Uses::new(most)?);
    entries.push(last);
    Ok(())
}

/// The doubt about a thing with no count, whose words speak of more than one.
fn uncounted(
    item: &Item,
    prices: &[Figure],
    has_amount_first: bool,
    rules: &RuleSet,
) -> Option<Doubt> {
    // `silver` and `gold coins`, but not `gold coin`
    let is_one_coin = item.name.contains(' ') && !item.name.ends_with('s');
    let is_heap = rules.is(item, tag::COIN) && item.name.folded().ends_with(" coins");
    if is_heap || rules.catalog.coin(&item.name).is_some() && !is_one_coin {
        return Some(Doubt::Uncounted);
    }
    // `necklace of 20 pearls (50 gp each)`, but not `dagger @ 3 gp`
    let [price] = prices else {
        return None;
    };
    let is_rate = matches!(price.share, Share::Each | Share::PerPound);
    if !is_rate || has_amount_first || price.text.starts_with('@') {
        return None;
    }
    Some(Doubt::EachOfOne(price.text.clone()))
}

/// `1 200 gp`, which may as well be row 1.
fn has_spaced_thousands(text: &str) -> bool {
    let mut words = text.split_whitespace().take(2);
    words.all(|word| word.starts_with(|c: char| c.is_ascii_digit()))
        && text.split_whitespace().count() > 1
}

pub(super) fn is_treasure(gear: &Gear) -> bool {
    gear.is(tag::VALUABLE) || gear.is(tag::GEM)
}
