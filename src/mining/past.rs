//! A history as a model may see it: without the outing that it is asked to predict.

use std::{
    any::{Any, TypeId},
    cell::RefCell,
    collections::BTreeMap,
    rc::Rc,
};

use super::{About, Call, History, Outing, Photo, Poi, Rating};

/// Costly models are fitted once for each of this many parts of a history, each time without it.
pub const FOLDS: usize = 5;

/// A history with its look-ups, and the models fitted to it so far.
pub struct Archive {
    history: Rc<History>,
    categories: Vec<String>,
    category_of: Vec<usize>,
    by_visitor: Vec<Vec<u32>>,
    by_poi: Vec<Vec<u32>>,
    models: RefCell<BTreeMap<(TypeId, Hidden), Rc<dyn Any>>>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Hidden {
    Nothing,
    Outing(usize),
    Fold(usize),
}

/// The only way in to an [`Archive`]'s outings. Nothing that it gives depends on a hidden one.
#[derive(Clone, Copy)]
pub struct Past<'a> {
    archive: &'a Archive,
    hidden: Hidden,
}

impl Archive {
    pub fn new(history: Rc<History>) -> Archive {
        let mut categories: Vec<String> = history.pois.iter().map(|p| p.category.clone()).collect();
        categories.sort_unstable();
        categories.dedup();
        let index = |poi: &Poi| categories.partition_point(|name| *name < poi.category);
        let category_of = history.pois.iter().map(index).collect();
        let mut by_visitor = vec![Vec::new(); history.visitors.len()];
        let mut by_poi = vec![Vec::new(); history.pois.len()];
        for (outing, index) in history.outings.iter().zip(0..) {
            by_visitor[outing.visitor as usize].push(index);
            outing.route().into_iter().for_each(|poi| by_poi[poi].push(index));
        }
        Archive { history, categories, category_of, by_visitor, by_poi, models: RefCell::default() }
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    pub fn whole(&self) -> Past<'_> {
        Past { archive: self, hidden: Hidden::Nothing }
    }

    /// `outing` is an index into [`History::outings`].
    pub fn without(&self, outing: usize) -> Past<'_> {
        Past { archive: self, hidden: Hidden::Outing(outing) }
    }
}

impl<'a> Past<'a> {
    pub fn pois(self) -> &'a [Poi] {
        &self.archive.history.pois
    }

    /// In alphabetical order.
    pub fn categories(self) -> &'a [String] {
        &self.archive.categories
    }

    /// An index into [`Past::categories`].
    pub fn category(self, poi: usize) -> usize {
        self.archive.category_of[poi]
    }

    pub fn visitor_count(self) -> usize {
        self.archive.by_visitor.len()
    }

    pub fn metres(self, from: usize, to: usize) -> f64 {
        self.pois()[from].at.metres_to(self.pois()[to].at)
    }

    pub fn outings(self) -> impl Iterator<Item = &'a Outing> + Clone {
        self.shown(0..self.archive.history.outings.len() as u32)
    }

    /// None, for a visitor who is not known.
    pub fn of(self, visitor: Option<u32>) -> impl Iterator<Item = &'a Outing> + Clone {
        let own = visitor.and_then(|visitor| self.archive.by_visitor.get(visitor as usize));
        self.shown(own.into_iter().flatten().copied())
    }

    pub fn through(self, poi: usize) -> impl Iterator<Item = &'a Outing> + Clone {
        self.shown(self.archive.by_poi[poi].iter().copied())
    }

    pub fn calls(self) -> impl Iterator<Item = &'a Call> {
        self.outings().flat_map(|outing| &outing.calls)
    }

    pub fn calls_of(self, visitor: Option<u32>) -> impl Iterator<Item = &'a Call> {
        self.of(visitor).flat_map(|outing| &outing.calls)
    }

    pub fn about(self, visitor: Option<u32>) -> About {
        visitor.map(|visitor| self.archive.history.about(visitor)).unwrap_or_default()
    }

    /// A rating gives a visit away, so while anything is hidden it needs a visit that is not.
    pub fn ratings(self) -> impl Iterator<Item = &'a Rating> {
        self.archive.history.ratings.iter().filter(move |rating| {
            self.hidden == Hidden::Nothing
                || self.calls_of(Some(rating.visitor)).any(|call| call.poi == rating.poi)
        })
    }

    /// Those that were taken during an outing.
    pub fn photos(self) -> impl Iterator<Item = &'a Photo> {
        self.archive.history.photos.iter().filter(move |photo| {
            self.of(Some(photo.visitor)).any(|outing| outing.span().contains(&photo.taken))
        })
    }

    /// A model that is too costly to fit for each outing. It is kept, under its type, for all the
    /// outings of one fold, and sees none of them.
    pub fn fitted<T: 'static>(self, fit: impl FnOnce(Past) -> T) -> Rc<T> {
        let hidden = match self.hidden {
            Hidden::Outing(outing) => Hidden::Fold(outing % FOLDS),
            other => other,
        };
        let key = (TypeId::of::<T>(), hidden);
        let kept = self.archive.models.borrow().get(&key).cloned();
        kept.and_then(|model| model.downcast().ok()).unwrap_or_else(|| {
            let model = Rc::new(fit(Past { hidden, ..self }));
            self.archive.models.borrow_mut().insert(key, model.clone());
            model
        })
    }

    fn shown(
        self,
        indices: impl Iterator<Item = u32> + Clone,
    ) -> impl Iterator<Item = &'a Outing> + Clone {
        let is_shown = move |&index: &usize| match self.hidden {
            Hidden::Nothing => true,
            Hidden::Outing(outing) => index != outing,
            Hidden::Fold(fold) => index % FOLDS != fold,
        };
        let outings = &self.archive.history.outings;
        indices.map(|index| index as usize).filter(is_shown).map(move |index| &outings[index])
    }
}

impl Outing {
    /// From the first arrival to the last departure.
    pub fn span(&self) -> std::ops::RangeInclusive<i64> {
        let first = self.calls.first().map_or(0, |call| call.arrive);
        first..=self.calls.iter().map(|call| call.leave).max().unwrap_or(first)
    }

    /// Its places in the order of their first visits.
    pub fn route(&self) -> Vec<usize> {
        let mut route = Vec::with_capacity(self.calls.len());
        for poi in self.calls.iter().map(|call| call.poi as usize) {
            if !route.contains(&poi) {
                route.push(poi);
            }
        }
        route
    }
}
