//! Fetches what an enrichment asks for, politely.

use std::{thread::sleep, time::Duration};

use anyhow::{Result, bail};
use flaneur::{
    city::City,
    import::{Enrichment, Services},
};
use ureq::Agent;

const ATTEMPTS: u32 = 3;
const LONGEST_WAIT_SECONDS: u64 = 120;

/// A service that fails is reported and ends the asking. The city keeps what came before.
pub fn enrich(city: &mut City, services: &Services, language: &str) -> Result<()> {
    let mut enrichment = Enrichment::new(city, services, language)?;
    let agent: Agent = Agent::config_builder()
        .user_agent(concat!(
            "Flaneur/",
            env!("CARGO_PKG_VERSION"),
            " (offline tour planner; flaneur pack)"
        ))
        .timeout_global(Some(Duration::from_secs(60)))
        .http_status_as_error(false)
        .build()
        .into();
    let bar = crate::city::progress_bar()?.with_message("Asking Wikimedia");
    while let Some(address) = enrichment.request() {
        match get(&agent, &address).map(|reply| enrichment.accept(&reply)) {
            Ok(Ok(())) => {}
            Ok(Err(refusal)) => {
                bar.suspend(|| eprintln!("flaneur: {refusal}"));
                enrichment.skip();
            }
            Err(error) => {
                let service = address.split('?').next().unwrap_or_default();
                bar.suspend(|| eprintln!("flaneur: enrichment stopped at {service}: {error:#}"));
                break;
            }
        }
        bar.set_position((enrichment.done() * 100.0) as u64);
    }
    bar.finish_and_clear();
    enrichment.apply(city);
    Ok(())
}

fn get(agent: &Agent, address: &str) -> Result<Vec<u8>> {
    for attempt in 1.. {
        let mut reply = agent.get(address).call()?;
        if reply.status().is_success() {
            return Ok(reply.body_mut().read_to_vec()?);
        }
        let asked =
            reply.headers().get("retry-after").and_then(|wait| wait.to_str().ok()?.parse().ok());
        let wait = asked.unwrap_or(5);
        if !matches!(reply.status().as_u16(), 429 | 503)
            || attempt == ATTEMPTS
            || wait > LONGEST_WAIT_SECONDS
        {
            bail!("the reply was {}", reply.status());
        }
        sleep(Duration::from_secs(wait));
    }
    unreachable!("the last attempt returns or fails")
}
