//! Walking and rearranging a sheet's tree of items.

use std::collections::{HashMap, HashSet, VecDeque};

use super::{Count, Invalid, Item, ItemId, NameKey, Place, Sheet};

/// Somewhere to put a thing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Location {
    On(Place),
    In(ItemId),
}

impl Location {
    pub const PACK: Self = Self::On(Place::Pack);
    pub const HAND: Self = Self::On(Place::Hand);
    pub const WORN: Self = Self::On(Place::Worn);
}

/// An item with what it inherits from the containers around it.
#[derive(Clone, Copy, Debug)]
pub struct Located<'a> {
    pub item: &'a Item,
    pub parent: Option<&'a Item>,
    /// The place of the outermost container.
    pub place: Place,
    pub dropped: bool,
    pub depth: usize,
}

impl<'a> Located<'a> {
    pub fn outermost(item: &'a Item) -> Self {
        Self {
            item,
            parent: None,
            place: item.place,
            dropped: item.dropped,
            depth: 0,
        }
    }

    pub fn contents(self) -> impl DoubleEndedIterator<Item = Self> {
        self.item.contents.iter().map(move |item| Self {
            item,
            parent: Some(self.item),
            place: self.place,
            dropped: self.dropped || item.dropped,
            depth: self.depth + 1,
        })
    }

    pub fn location(self) -> Location {
        self.parent
            .map_or(Location::On(self.place), |parent| Location::In(parent.id))
    }

    /// The container's name, or else the place.
    pub fn whereabouts(self) -> &'a str {
        self.parent.map_or(self.place.name(), |parent| &parent.name)
    }
}

impl Sheet {
    /// Every entry in file order, each container before its contents.
    pub fn walk(&self) -> impl Iterator<Item = Located<'_>> {
        let mut outermost = self.items.iter().map(Located::outermost);
        let mut inner = Vec::new();
        std::iter::from_fn(move || {
            let at = inner.pop().or_else(|| outermost.next())?;
            inner.extend(Located::contents(at).rev());
            Some(at)
        })
    }

    pub fn locate(&self, id: ItemId) -> Option<Located<'_>> {
        self.walk().find(|at| at.item.id == id)
    }

    /// The list that holds the entry, and its index there.
    pub fn siblings_mut(&mut self, id: ItemId) -> Option<(&mut Vec<Item>, usize)> {
        fn search(items: &mut Vec<Item>, id: ItemId) -> Option<(&mut Vec<Item>, usize)> {
            match items.iter().position(|item| item.id == id) {
                Some(index) => Some((items, index)),
                None => items
                    .iter_mut()
                    .find_map(|item| search(&mut item.contents, id)),
            }
        }
        search(&mut self.items, id)
    }

    pub fn item_mut(&mut self, id: ItemId) -> Option<&mut Item> {
        self.siblings_mut(id)
            .and_then(|(items, index)| items.get_mut(index))
    }

    pub fn for_each_item(&mut self, mut change: impl FnMut(&mut Item)) {
        fn visit(items: &mut [Item], change: &mut impl FnMut(&mut Item)) {
            for item in items {
                change(item);
                visit(&mut item.contents, change);
            }
        }
        visit(&mut self.items, &mut change);
    }

    /// Takes up to `count` pieces off the sheet. Contents stay with the last piece.
    pub fn take(&mut self, id: ItemId, count: u64) -> Option<Item> {
        let (items, index) = self.siblings_mut(id)?;
        let taken = Count::new(count).ok()?;
        let item = &mut items[index];
        let Ok(left) = Count::new(item.count.get().saturating_sub(count)) else {
            return Some(items.remove(index));
        };
        item.count = left;
        Some(Item {
            id: ItemId::fresh(),
            count: taken,
            contents: Vec::new(),
            ..item.clone()
        })
    }

    /// Cuts an entry down to `count` pieces, and makes the rest an entry just after it.
    pub fn split_off(&mut self, id: ItemId, count: u64) -> Option<&mut Item> {
        let (items, index) = self.siblings_mut(id)?;
        if let Ok(left) = Count::new(items[index].count.get().saturating_sub(count)) {
            let rest = Item {
                id: ItemId::fresh(),
                count: left,
                contents: Vec::new(),
                ..items[index].clone()
            };
            items[index].count = Count::new(count).ok()?;
            items.insert(index + 1, rest);
        }
        items.get_mut(index)
    }

    /// Puts a thing down, joining it to a twin where `may_join` allows the total.
    pub fn put(
        &mut self,
        mut item: Item,
        location: Location,
        may_join: impl Fn(u64) -> bool,
    ) -> Result<ItemId, Invalid> {
        item.place = Place::Pack;
        let container = match location {
            Location::On(place) => {
                item.place = place;
                None
            }
            Location::In(id) => self.split_off(id, 1),
        };
        let items = match container {
            Some(container) => &mut container.contents,
            None => &mut self.items,
        };
        let total = |twin: &Item| twin.count.get() + item.count.get();
        if let Some(twin) = items
            .iter_mut()
            .find(|twin| twin.merges_with(&item) && may_join(total(twin)))
        {
            twin.count = Count::new(total(twin)).map_err(|_| Invalid::StackTooLarge)?;
            return Ok(twin.id);
        }
        let id = item.id;
        items.push(item);
        Ok(id)
    }

    /// Joins an entry to a twin beside it, if it has one. Returns the entry that it is now part of.
    pub fn rejoin(&mut self, id: ItemId, may_join: impl Fn(u64) -> bool) -> ItemId {
        let Some((items, index)) = self.siblings_mut(id) else {
            return id;
        };
        let total = |twin: &Item| {
            Count::new(twin.count.get() + items[index].count.get())
                .ok()
                .filter(|total| may_join(total.get()))
        };
        let twins = items
            .iter()
            .enumerate()
            .filter(|&(other, twin)| other != index && twin.merges_with(&items[index]));
        let Some((other, count)) = twins
            .filter_map(|(other, twin)| Some((other, total(twin)?)))
            .next()
        else {
            return id;
        };
        items.remove(index.max(other));
        let kept = &mut items[index.min(other)];
        kept.count = count;
        kept.id
    }

    /// Gives entries that were just read from a file the ids that they had in `earlier`, so that a
    /// selection survives a change from outside.
    pub fn adopt_ids(&mut self, earlier: &Self) {
        let mut adopted = HashMap::new();
        let mut taken = HashSet::new();
        for closeness in (0..=Likeness::CLOSEST).rev() {
            let mut waiting: HashMap<_, VecDeque<_>> = HashMap::new();
            for at in earlier.walk().filter(|at| !taken.contains(&at.item.id)) {
                waiting
                    .entry(Likeness::of(at, closeness))
                    .or_default()
                    .push_back(at.item.id);
            }
            for at in self.walk() {
                if !adopted.contains_key(&at.item.id)
                    && let Some(id) = waiting
                        .get_mut(&Likeness::of(at, closeness))
                        .and_then(VecDeque::pop_front)
                {
                    adopted.insert(at.item.id, id);
                    taken.insert(id);
                }
            }
        }
        self.for_each_item(|item| item.id = adopted.get(&item.id).copied().unwrap_or(item.id));
    }
}

/// What two entries must share to count as the same one, before and after a change from outside.
#[derive(PartialEq, Eq, Hash)]
struct Likeness<'a> {
    name: &'a NameKey,
    note: &'a str,
    whereabouts_and_lit: Option<(&'a str, bool)>,
    first_inside: Option<&'a NameKey>,
}

impl<'a> Likeness<'a> {
    const CLOSEST: u8 = 3;

    /// Has the name alone at closeness 0, and one more field at each step above it.
    fn of(at: Located<'a>, closeness: u8) -> Self {
        let item = at.item;
        let mut likeness = Self {
            name: item.name.key(),
            note: "",
            whereabouts_and_lit: None,
            first_inside: None,
        };
        if closeness >= 1 {
            likeness.note = &item.note;
        }
        if closeness >= 2 {
            likeness.whereabouts_and_lit = Some((at.whereabouts(), item.lit));
        }
        if closeness >= Self::CLOSEST {
            likeness.first_inside = item.contents.first().map(|inner| inner.name.key());
        }
        likeness
    }
}
