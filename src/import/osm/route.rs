//! Route relations. They are kept apart from the elements, as they are no things on the ground.

/// The values of `route` that are public transport, as a regular expression.
pub const TRANSIT: &str = "bus|trolleybus|tram|light_rail|subway|monorail|train|funicular";

pub struct Route {
    tags: Vec<(String, String)>,
    /// The ids of its members, in order.
    pub nodes: Vec<i64>,
    pub ways: Vec<i64>,
}

impl Route {
    /// `None` for any relation but a line of public transport. A member is an id, and whether it is a node's.
    pub fn new(tags: &[(&str, &str)], members: impl Iterator<Item = (i64, bool)>) -> Option<Route> {
        let has = |wanted: &str, values: &str| {
            tags.iter()
                .any(|&(key, value)| key == wanted && values.split('|').any(|one| one == value))
        };
        if !has("type", "route") || !has("route", TRANSIT) {
            return None;
        }
        let tags = tags.iter().map(|&(key, value)| (key.to_owned(), value.to_owned())).collect();
        let mut route = Route { tags, nodes: Vec::new(), ways: Vec::new() };
        members.for_each(|(id, is_node)| {
            if is_node { &mut route.nodes } else { &mut route.ways }.push(id)
        });
        Some(route)
    }

    /// The value, or nothing but an empty text.
    pub fn tag(&self, key: &str) -> &str {
        self.tags.iter().find(|(known, _)| known == key).map_or("", |(_, value)| value.trim())
    }
}
