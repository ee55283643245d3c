//! `flaneur methods`: the names that `--method` takes.

use std::io::{self, Write};

use anyhow::Result;
use flaneur::methods::{Method, MethodCard};

#[derive(clap::Args)]
pub struct Args {
    /// Print one JSON value
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<()> {
    let cards: Vec<MethodCard> = Method::all().iter().map(Method::card).collect();
    let mut out = io::stdout().lock();
    if args.json {
        return Ok(writeln!(out, "{}", serde_json::to_string(&cards)?)?);
    }
    for MethodCard { name, section, summary, evaluable } in cards {
        writeln!(out, "{name:<18}{} {section:<4} {summary}", if evaluable { '*' } else { ' ' })?;
    }
    Ok(writeln!(out, "\n* can be evaluated on real visits. Numbers are sections of the survey.")?)
}
