use std::{fs, process::Command, thread};

use flaneur::{
    city::{Bounds, City},
    import::{Enrichment, ServiceError, Services, overpass_query, photon_request, read_photon},
};
use serde_json::json;
use tiny_http::{Header, Response, Server};

use crate::pack::town;

/// What Wikimedia would say of the invented town.
fn reply(address: &str) -> String {
    let reply = if address.contains("action=wbgetentities") && address.contains("ids=Q900001") {
        json!({"entities": {"Q900001": {"sitelinks": {"enwiki": {"title": "Tide Cathedral?"}, "commonswiki": {"title": "x"}}}}})
    } else if address.contains("action=parse") {
        json!({"parse": {"title": "Vila", "wikitext": "{{see|name=Parque Verde|content=A '''shady''' park.}}"}})
    } else {
        assert!(
            address.contains("exintro") && address.contains("titles=Tide+Cathedral%3F"),
            "{address}"
        );
        json!({"query": {"pages": [{"title": "Tide Cathedral?", "extract": "It is wet."}]}})
    };
    reply.to_string()
}

#[test]
fn enrichment_adjusts_fame_once_and_credits_each_description() {
    let (before, mut city) = (town().city, town().city);
    let mut enrichment = Enrichment::new(&city, &Services::default(), "en").unwrap();
    let first = enrichment.request();
    assert_eq!(enrichment.accept(b"<html>"), Err(ServiceError::Unreadable("Wikidata")));
    assert!(matches!(
        enrichment.accept(br#"{"error": {"code": "maxlag"}}"#),
        Err(ServiceError::Refused(..))
    ));
    assert_eq!(enrichment.request(), first, "a failed request is offered again");
    while let Some(address) = enrichment.request() {
        assert!(address.contains("origin=*"));
        enrichment.accept(reply(&address).as_bytes()).unwrap();
    }
    enrichment.apply(&mut city);
    let (cathedral, park) = (city.place("way/1").unwrap(), city.place("relation/1").unwrap());
    assert_eq!(
        cathedral.description_source.as_deref(),
        Some("https://en.wikipedia.org/wiki/Tide_Cathedral%3F")
    );
    assert_eq!(park.description.as_deref(), Some("A shady park."));
    assert!(
        cathedral.fame < before.place("way/1").unwrap().fame
            && park.fame > before.place("relation/1").unwrap().fame
    );
    assert!(city.meta.credit.contains("CC BY-SA"));
    let once = city.clone();
    enrichment.apply(&mut city);
    assert_eq!(city, once);
    assert!(Enrichment::new(&city, &Services::default(), "x.example/").is_err());
}

/// Packs the town against a mock that first answers with each of these statuses.
fn pack_enriched(failures: &'static [u16]) -> (City, String) {
    let server = Server::http("127.0.0.1:0").unwrap();
    let mock = format!("http://{}/api.php", server.server_addr());
    thread::spawn(move || {
        for (count, request) in server.incoming_requests().enumerate() {
            let response = Response::from_string(reply(request.url()))
                .with_status_code(*failures.get(count).unwrap_or(&200));
            request
                .respond(response.with_header("Retry-After: 0".parse::<Header>().unwrap()))
                .unwrap();
        }
    });
    let folder = tempfile::tempdir().unwrap();
    fs::write(
        folder.path().join("services.json"),
        json!({"wikidata": mock, "wikipedia": mock, "wikivoyage": mock}).to_string(),
    )
    .unwrap();
    fs::write(folder.path().join("town.osm"), crate::pack::TOWN).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_flaneur"));
    command
        .env_clear()
        .current_dir(&folder)
        .args("pack town.osm -o town.flaneur --enrich --services services.json".split(' '));
    let stderr = String::from_utf8(command.output().unwrap().stderr).unwrap();
    (City::from_bytes(&fs::read(folder.path().join("town.flaneur")).unwrap()).unwrap(), stderr)
}

#[test]
fn the_command_waits_out_a_429_and_packs_all_the_same_when_a_service_fails() {
    let (city, stderr) = pack_enriched(&[429]);
    assert_eq!(
        (city.place("way/1").unwrap().description.as_deref(), stderr.as_str()),
        (Some("It is wet."), "")
    );
    let (city, stderr) = pack_enriched(&[500]);
    assert!(stderr.contains("500") && city == town().city, "{stderr}");
}

#[test]
fn a_name_leads_to_a_box_and_the_box_to_a_query() {
    let request = photon_request(&Services::default(), "Vila & limit=1").unwrap();
    assert!(request.contains("?q=Vila+%26+limit%3D1&"));
    let reply = json!({"features": [{"geometry": {"coordinates": [-9.2, 38.7]}, "properties": {"name": "Vila", "country": "Portugal"}}, {}]});
    let [found] = &read_photon(reply.to_string().as_bytes()).unwrap()[..] else { panic!() };
    let query = overpass_query(found.bounds).unwrap();
    assert!(
        query.contains("[bbox:38.67752,-9.22881,38.72248,-9.17119]")
            && query.contains("nw[building]"),
        "{query}"
    );
    assert!(matches!(
        overpass_query(Bounds { west: 0.0, south: 0.0, east: 1.0, north: 1.0 }),
        Err(ServiceError::BoxTooLarge(..))
    ));
    assert_eq!(read_photon(b"<html>504"), Err(ServiceError::Unreadable("Photon")));
}
