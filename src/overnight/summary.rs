//! What an overnight run adds to the summary of its last campaign: the totals of the fuzz targets, and the open items
//! of the other campaigns.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::Result;
use serde::Serialize;
use serde_json::{Map, Value};

use super::Totals;
use crate::campaign::summary::{self as campaign, last_run_file};
use crate::corpus::write_atomically;

/// An artifact that became no case, and on which its target still fails.
#[derive(Serialize)]
pub(crate) struct Failure {
    pub target: String,
    pub cause: String,
    pub artifact: PathBuf,
    pub log: PathBuf,
}

#[derive(Default, Serialize)]
pub(crate) struct Summary {
    pub targets: BTreeMap<String, Totals>,
    pub failures: Vec<Failure>,
    /// The signatures of the new findings of all campaigns and targets.
    pub new_signatures: Vec<String>,
    /// How many modules each oracle of a campaign answered.
    pub oracles: BTreeMap<String, u64>,
    /// Holds only the campaigns' open items: their `unfinished`, `stateful`, `unsteady`, `slow` and `unrecorded`
    /// fields.
    #[serde(skip)]
    pub aside: campaign::Summary,
}

impl Summary {
    pub fn add(&mut self, campaign: campaign::Summary) {
        self.oracles.extend(campaign.oracles.into_iter().map(|(name, counts)| (name, counts.judged)));
        self.aside.unfinished.extend(campaign.unfinished);
        self.aside.stateful.extend(campaign.stateful);
        self.aside.unsteady.extend(campaign.unsteady);
        self.aside.slow.extend(campaign.slow);
        self.aside.unrecorded.extend(campaign.unrecorded);
    }

    /// Merges this summary into the corpus's file about the last run, which the report reads.
    pub fn save(&self, corpus: &Path) -> Result<()> {
        let file = last_run_file(corpus);
        let mut run: Map<String, Value> = match fs::read(&file) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Map::new(),
            read => serde_json::from_slice(&read?)?,
        };
        let mut aside = serde_json::to_value(&self.aside)?;
        run.extend(
            ["unfinished", "stateful", "unsteady", "slow", "unrecorded"].map(|key| (key.to_owned(), aside[key].take())),
        );
        run.insert("overnight".to_owned(), serde_json::to_value(self)?);
        write_atomically(&file, &serde_json::to_vec(&run)?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_an_earlier_campaign_left_unfinished_reaches_the_report() {
        let (corpus, mut night) = (tempfile::tempdir().unwrap(), Summary::default());
        let finding = campaign::Finding { signature: "winch/timeout/unreduced".to_owned(), ..Default::default() };
        night.add(campaign::Summary { unfinished: vec![finding], ..Default::default() });
        let last = campaign::Summary { cases: 7, ..Default::default() };
        fs::write(last_run_file(corpus.path()), serde_json::to_vec(&last).unwrap()).unwrap();
        night.add(last);
        night.save(corpus.path()).unwrap();
        let saved: campaign::Summary =
            serde_json::from_slice(&fs::read(last_run_file(corpus.path())).unwrap()).unwrap();
        assert_eq!((saved.cases, saved.unfinished[0].oracle()), (7, "winch"));
    }
}
