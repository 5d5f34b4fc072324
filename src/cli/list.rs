use std::io::{self, Write};

use itertools::Itertools;
use serde_json::{Value, json};

use crate::campaign;
use crate::content::catalogue::{self, Listing};
use crate::content::clean_line;
use crate::store::folders::Folders;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let folder = Folders::find().scenarios();
    let (built_in, hunts) = (catalogue::built_in(), catalogue::hunts());
    let own = folder.as_deref().map(catalogue::in_folder).unwrap_or_default();
    let campaigns = campaign::shelf();
    let out = &mut io::stdout().lock();
    if args.json {
        let all = built_in.iter().chain(&hunts).chain(&own);
        let (sound, broken): (Vec<_>, Vec<_>) = all.partition(|listing| listing.scenario.is_ok());
        let objects = |listings: Vec<&Listing>| listings.into_iter().map(object).collect::<Value>();
        let campaigns = campaigns.iter().map(|it| json!({"id": it.id, "name": it.name}));
        let list = json!({
            "scenarios": objects(sound),
            "campaigns": Value::from_iter(campaigns),
            "broken": objects(broken),
        });
        return Ok(writeln!(out, "{list}")?);
    }
    writeln!(out, "Scenarios (monster-hunt play ID)")?;
    write_table(out, &built_in)?;
    writeln!(out, "\nHunts (monster-hunt play ID)")?;
    write_table(out, &hunts)?;
    writeln!(out, "\nCampaigns (monster-hunt campaign ID)")?;
    for campaign in campaigns {
        writeln!(out, "  {:13}  {}", campaign.id, campaign.name)?;
    }
    if let Some(folder) = folder {
        let none = if own.is_empty() { ": none yet" } else { "" };
        writeln!(out, "\nYour own, in {}{none}", clean_line(&folder.display().to_string()))?;
        write_table(out, &own)?;
    }
    Ok(())
}

fn object(Listing { id, scenario, measure }: &Listing) -> Value {
    match scenario {
        Ok(checked) => json!({
            "id": id,
            "name": checked.outline().name,
            "players": checked.players(),
            "hunt": catalogue::is_hunt(id),
            "fieldcraft": checked.outline().has_fieldcraft(),
            "loadouts": Value::from_iter(checked.loadouts()),
            "wins": measure.map(|measure| measure.wins),
            "mean_turns": measure.map(|measure| measure.turns),
        }),
        Err(faults) => json!({"id": id, "error": faults.to_string()}),
    }
}

fn write_table(out: &mut impl Write, listings: &[Listing]) -> io::Result<()> {
    let width = listings.iter().map(|listing| listing.id.chars().count()).max().unwrap_or(0);
    for Listing { id, scenario, measure } in listings {
        let checked = match scenario {
            Ok(checked) => checked,
            Err(faults) => {
                let first = faults.0.first().map(|fault| fault.headline());
                writeln!(out, "  {}", first.unwrap_or_default())?;
                continue;
            }
        };
        let company = match (checked.players(), measure) {
            (1, Some(measure)) => format!("solo, {}", measure.difficulty()),
            (1, None) => "solo".to_owned(),
            (players, _) => format!("{players} players"),
        };
        let length = measure.map(|measure| format!(", about {} turns", measure.turns));
        let (id, name, length) =
            (clean_line(id), &checked.outline().name, length.unwrap_or_default());
        writeln!(out, "  {id:width$}  {name:28}  {company}{length}")?;
        if checked.loadouts().next().is_some() {
            writeln!(out, "  {:width$}    loadouts: {}", "", checked.loadouts().join(", "))?;
        }
    }
    Ok(())
}
