//! What a city may have besides its places and streets, such as a timetable.

use super::{BASEMAP, CityFileError, Deflated, Tag};

/// Optional data, in a section of its own. It names places by id and streets by position, so that
/// it outlives a refresh of the map.
pub trait Part: Sized {
    /// A change of layout takes a new tag, and the old one stays readable.
    const TAG: Tag;
    /// For the message about a damaged file.
    const NAME: &'static str;

    /// Refuses anything that could make later code index out of range or overflow.
    fn read(bytes: &[u8]) -> Option<Self>;

    fn write(&self) -> Vec<u8>;
}

/// Parts stay deflated until asked for, so a trip pays only for those that it uses. Parts of a
/// later release are carried along unread.
#[derive(Clone, Debug, Default)]
pub struct Parts(pub(super) Vec<Deflated>);

/// Leaves the basemap aside, which a city has only once it is read from a file.
impl PartialEq for Parts {
    fn eq(&self, other: &Parts) -> bool {
        let is_data = |part: &&Deflated| part.tag != BASEMAP;
        self.0.iter().filter(is_data).eq(other.0.iter().filter(is_data))
    }
}

impl Parts {
    pub fn has<P: Part>(&self) -> bool {
        self.find(P::TAG).is_some()
    }

    /// Decodes afresh each time.
    pub fn get<P: Part>(&self) -> Result<Option<P>, CityFileError> {
        let read = |part: &Deflated| part.section().unpack().and_then(|raw| P::read(&raw));
        self.find(P::TAG).map(|part| read(part).ok_or(CityFileError::Damaged(P::NAME))).transpose()
    }

    pub fn set<P: Part>(&mut self, part: &P) {
        self.remove::<P>();
        self.0.push(Deflated::new(P::TAG, &part.write()));
    }

    pub fn remove<P: Part>(&mut self) {
        self.0.retain(|part| part.tag != P::TAG);
    }

    fn find(&self, tag: Tag) -> Option<&Deflated> {
        self.0.iter().find(|part| part.tag == tag)
    }
}
