//! What each edit does to the wishes and to the order of the stops.

use super::{
    Booking, Edit, Pin, PlanError,
    brief::Break,
    model::Pool,
    offer::Role,
    places::Places,
    settle::Next,
    sketch::{Entry, Sketch},
};

impl Sketch {
    /// Returns how much searching the change calls for.
    pub fn edit(&mut self, edit: &Edit) -> Result<Next, PlanError> {
        let request = &mut self.trip.request;
        match edit {
            Edit::Wishes { request, profile } => return Ok(self.replace_wishes(request, profile)),
            Edit::Another => return Ok(self.turn_down()),
            Edit::Adjust { request } => return Ok(self.adjust(request)),
            Edit::Dates { first, days } => return self.move_dates(*first, *days),
            Edit::Add { place, day, position, outside } => {
                return self.add(place, *day, *position, *outside);
            }
            Edit::Define { place } => {
                request.places.retain(|own| own.id != place.id);
                request.places.push(place.clone());
                return Ok(Next::Mend);
            }
            Edit::Remove { stop } => self.remove(stop)?,
            Edit::Swap { stop, place } => self.swap(stop, place)?,
            Edit::Move { stop, day, position } => self.move_stop(stop, *day, *position)?,
            Edit::Lock { stop, locked } => self.lock(stop, *locked)?,
            Edit::Release { place } => self.release(place),
            Edit::Never { place, never } => self.set_never(place, *never),
            Edit::Book { booking } => return self.book(booking),
            Edit::Minutes { place, minutes } => return self.set_minutes(place, *minutes),
            Edit::Hours { day, from, until } => {
                let hours = request.days.get_mut(*day).ok_or(PlanError::UnknownDay(*day))?;
                (hours.from, hours.until) = (*from, *until);
                return Ok(Next::Mend);
            }
            Edit::Budget { budget } => {
                request.budget = *budget;
                return Ok(Next::Mend);
            }
            Edit::Limits { limits } => {
                request.limits.clone_from(limits);
                return Ok(Next::Mend);
            }
            Edit::Clear { day } => self.clear(*day)?,
            Edit::Fill => return Ok(Next::Refill),
            Edit::Retime => {}
            Edit::Done { stop, now } => self.finish_stop(stop, *now)?,
            Edit::Skip { stop } => return self.remove(stop).map(|()| Next::Refill),
            Edit::Late { day, minutes } => self.run_late(*day, *minutes)?,
            Edit::Replan { day, now, at, prefer_indoors } => {
                request.prefer_indoors = prefer_indoors.unwrap_or(request.prefer_indoors);
                return self.resume(*day, *now, at.as_ref()).map(|()| Next::Replan);
            }
            Edit::Tired { day, now, at } => {
                self.resume(*day, *now, at.as_ref())?;
                return self.cut_short(*day, *now).map(|()| Next::Replan);
            }
            Edit::All { edits } => {
                return edits
                    .iter()
                    .try_fold(Next::AsGiven, |next, one| Ok(next.max(self.edit(one)?)));
            }
        }
        Ok(Next::AsGiven)
    }

    /// Refuses a place that is unknown or done, and rules it in.
    fn welcome(&mut self, place: &str) -> Result<(), PlanError> {
        Places::new(&self.atlas, &self.trip.request.places)?.require(place)?;
        let is_it = self.same_as(place);
        match self.done.iter().flatten().find(|stop| is_it(&stop.id) && stop.rest.is_none()) {
            Some(stop) => Err(PlanError::Past(stop.name.clone())),
            None => {
                self.set_never(place, false);
                Ok(())
            }
        }
    }

    fn add(
        &mut self,
        place: &str,
        day: Option<usize>,
        position: Option<usize>,
        outside: bool,
    ) -> Result<Next, PlanError> {
        self.welcome(place)?;
        day.into_iter().try_for_each(|day| self.check_day(day))?;
        let is_it = self.same_as(place);
        let request = &mut self.trip.request;
        if request.bookings.iter().any(|booking| is_it(&booking.place)) {
            return Ok(Next::Mend);
        }
        if day.is_none() && !outside {
            request.pins.retain(|pin| !(is_it(&pin.place) && pin.outside));
            if !request.wanted().any(&is_it) {
                request.must_see.push(place.to_owned());
            }
            return Ok(Next::Mend);
        }
        if outside {
            self.release(place);
        }
        let role = if outside { Role::Outside } else { Role::Inside };
        let standing = self.find(|entry| is_it(&entry.place) && !entry.role.is_rest());
        let stays = |&(on, index): &(usize, usize)| {
            position.is_none()
                && day.is_none_or(|day| day == on)
                && self.layout[on][index].role == role
        };
        let staying = standing.filter(stays).map(|(on, _)| on);
        standing.filter(|_| staying.is_none()).map(|at| self.take(at));
        let day = match day.or(staying) {
            Some(day) => day,
            None => self.best_slot(&Entry::new(place, role), None)?.0,
        };
        self.pin(place, day, outside);
        let Some(position) = position else { return Ok(Next::Mend) };
        self.put(Entry::new(place, role), day, position);
        Ok(Next::AsGiven)
    }

    fn remove(&mut self, key: &str) -> Result<(), PlanError> {
        if let Some(day) = self.done.iter_mut().find(|day| day.iter().any(|stop| stop.key == key)) {
            day.retain(|stop| stop.key != key);
            return Ok(());
        }
        let at = self.locate(key)?;
        let (entry, date) = (self.take(at), self.trip.request.days[at.0].date);
        let request = &mut self.trip.request;
        let pause = match entry.role {
            Role::Pause(Break::Meal(meal)) => request.meals.get_mut(usize::from(meal)),
            Role::Pause(Break::Rest(rest)) => request.rests.get_mut(usize::from(rest)),
            _ => None,
        };
        pause.into_iter().for_each(|pause| pause.except.push(date));
        self.give_up(&entry);
        Ok(())
    }

    /// Ends the wishes for a stop that has been taken out, and keeps it from coming back.
    fn give_up(&mut self, entry: &Entry) {
        let is_it = self.same_as(&entry.place);
        let bookings = &mut self.trip.request.bookings;
        bookings
            .retain(|booking| !(is_it(&booking.place) && entry.role == Role::Booked(booking.date)));
        if !entry.role.is_rest() && !bookings.iter().any(|booking| is_it(&booking.place)) {
            self.set_never(&entry.place, true);
        }
    }

    fn swap(&mut self, key: &str, place: &str) -> Result<(), PlanError> {
        let (day, index) = self.locate(key)?;
        let is_it = self.same_as(place);
        if self.layout[day][index].role.is_rest() {
            Places::new(&self.atlas, &self.trip.request.places)?.require(place)?;
            self.layout[day][index].place = place.to_owned();
            return Ok(());
        }
        self.welcome(place)?;
        if let Some((other_day, other)) =
            self.find(|e| is_it(&e.place) && e.is_stop() && !e.role.is_rest())
        {
            let first = self.layout[day][index].clone();
            let second = std::mem::replace(&mut self.layout[other_day][other], first.clone());
            self.follow(&first, other_day);
            self.follow(&second, day);
            self.layout[day][index] = second;
            return Ok(());
        }
        let position =
            self.done[day].len() + self.layout[day][..index].iter().filter(|e| e.is_stop()).count();
        let old = self.take((day, index));
        self.give_up(&old);
        let brief = self.brief()?;
        let new = brief.places.require(place)?;
        let role = match (old.role, brief.wants.get(&new).and_then(|want| want.bookings.first())) {
            (_, Some(booking)) => Role::Booked(booking.date),
            (Role::Pause(meal), _)
                if brief.places[new].category() == crate::city::Category::Food =>
            {
                Role::Pause(meal)
            }
            _ => brief
                .best_offer(new)
                .filter(|_| !brief.wants.contains_key(&new))
                .map_or(Role::Inside, |offer| offer.role),
        };
        self.pin(place, day, role == Role::Outside);
        self.put(Entry::new(place, role), day, position);
        Ok(())
    }

    fn move_stop(
        &mut self,
        key: &str,
        day: usize,
        position: Option<usize>,
    ) -> Result<(), PlanError> {
        self.check_day(day)?;
        let entry = self.take(self.locate(key)?);
        self.follow(&entry, day);
        let position = match position {
            Some(position) => position,
            None => self.best_slot(&entry, Some(day))?.1,
        };
        self.put(entry, day, position);
        Ok(())
    }

    /// The day and position at which a stop does the least harm.
    fn best_slot(&self, entry: &Entry, day: Option<usize>) -> Result<(usize, usize), PlanError> {
        let mut trial = self.clone();
        let last = self.layout.len().saturating_sub(1);
        trial.layout[last].push(entry.clone());
        let model = trial.model(Pool::Only(&[]))?;
        let place = model.brief.places.require(&entry.place)?;
        let nodes =
            model.nodes_where(|o| o.place == place && o.role == entry.role && o.done.is_none());
        let mut tour = model.standing.clone();
        tour.routes[last].retain(|node| !nodes.contains(node));
        let days =
            model.brief.days_left().map(|(day, _)| day).filter(|&d| day.is_none_or(|day| day == d));
        let Some(best) = model.best_insertion(&tour, &nodes, days) else {
            return Ok((day.unwrap_or(last), usize::MAX));
        };
        Ok((best.day, model.stops_before(&best)))
    }

    /// A pin goes with its stop to another day.
    fn follow(&mut self, entry: &Entry, day: usize) {
        let (is_it, request) = (self.same_as(&entry.place), &mut self.trip.request);
        let pins = request.pins.iter_mut().filter(|pin| is_it(&pin.place) && !entry.role.is_rest());
        pins.for_each(|pin| pin.date = request.days[day].date);
    }

    fn lock(&mut self, key: &str, locked: bool) -> Result<(), PlanError> {
        let (day, index) = self.locate(key)?;
        let entry = self.layout[day][index].clone();
        if entry.role.is_rest() {
            return Err(PlanError::Unsupported("a rest cannot be locked: it has its own window"));
        }
        self.unpin(&entry.place);
        if locked {
            self.pin(&entry.place, day, entry.role == Role::Outside);
        }
        Ok(())
    }

    fn pin(&mut self, place: &str, day: usize, outside: bool) {
        self.unpin(place);
        let request = &mut self.trip.request;
        request.pins.push(Pin { place: place.to_owned(), date: request.days[day].date, outside });
    }

    fn unpin(&mut self, place: &str) {
        let is_it = self.same_as(place);
        self.trip.request.pins.retain(|pin| !is_it(&pin.place));
    }

    fn release(&mut self, place: &str) {
        let is_it = self.same_as(place);
        self.unpin(place);
        self.trip.request.must_see.retain(|id| !is_it(id));
        let members = self.trip.request.group.iter_mut().flat_map(|party| &mut party.members);
        members.for_each(|member| member.must_see.retain(|id| !is_it(id)));
        self.trip.request.bookings.retain(|booking| !is_it(&booking.place));
    }

    fn set_never(&mut self, place: &str, never: bool) {
        let is_it = self.same_as(place);
        self.trip.request.never.retain(|id| !is_it(id));
        if never {
            self.release(place);
            self.trip.request.never.push(place.to_owned());
        } else {
            self.trip.profile.never.retain(|id| !is_it(id));
        }
    }

    fn book(&mut self, booking: &Booking) -> Result<Next, PlanError> {
        Places::new(&self.atlas, &self.trip.request.places)?.require(&booking.place)?;
        self.set_never(&booking.place, false);
        let is_it = self.same_as(&booking.place);
        let bookings = &mut self.trip.request.bookings;
        bookings.retain(|other| !(is_it(&other.place) && other.date == booking.date));
        bookings.push(booking.clone());
        Ok(Next::Mend)
    }

    fn set_minutes(&mut self, place: &str, minutes: Option<u16>) -> Result<Next, PlanError> {
        Places::new(&self.atlas, &self.trip.request.places)?.require(place)?;
        let (is_it, request) = (self.same_as(place), &mut self.trip.request);
        request.minutes.retain(|id, _| !is_it(id));
        request.minutes.extend(minutes.map(|minutes| (place.to_owned(), minutes)));
        let bookings = request.bookings.iter_mut().filter(|booking| is_it(&booking.place));
        bookings.for_each(|booking| booking.minutes = None);
        Ok(Next::Mend)
    }

    /// Bookings stay, since they were paid for.
    fn clear(&mut self, day: usize) -> Result<(), PlanError> {
        self.check_day(day)?;
        let request = &mut self.trip.request;
        request.pins.retain(|pin| pin.date != request.days[day].date);
        self.layout[day].retain(|entry| matches!(entry.role, Role::Booked(_)));
        Ok(())
    }
}
