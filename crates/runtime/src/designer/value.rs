//! A piece's worth by self-play, in words or for `serde`.

use std::fmt;
use std::time::Duration;

use anyhow::Context;
use menace::games::chess::Variant;
use menace::games::chess::value::Worth;
use menace::piece::Kind;
use menace::pieces::RuntimePiece;
use serde::Serialize;

use crate::games::Host;

/// The fields are named after the flags of the command.
#[derive(Clone, Default)]
pub struct ValueQuestion {
    pub piece: String,
    pub size: Option<String>,
    pub time: Option<Duration>,
    pub games: Option<u64>,
    pub nodes: Option<u64>,
    pub seed: u64,
}

/// It prints as two sentences.
#[derive(Serialize)]
pub struct ValueReport {
    pub piece: String,
    pub betza: String,
    pub size: String,
    pub value: f64,
    pub interval: (f64, f64),
    pub estimate: f64,
    pub games: u64,
    #[serde(skip)]
    worth: Worth,
    #[serde(skip)]
    pub is_cut_short: bool,
}

impl ValueQuestion {
    pub fn measure(&self, rules: &Variant, host: &dyn Host) -> anyhow::Result<ValueReport> {
        let piece: RuntimePiece = self.piece.parse()?;
        let mut appraisal = (rules.appraise(&piece).seed(self.seed))
            .memory_limit(host.memory_limit())
            .on_progress(|so_far| host.show_progress(so_far.fraction()))
            .on_estimate(|worth| host.show_status(worth.to_string()));
        if let Some(size) = &self.size {
            appraisal = appraisal.on(size.parse().context("in --size")?);
        }
        if let Some(time) = self.time {
            appraisal = appraisal.time(time);
        }
        if let Some(games) = self.games {
            appraisal = appraisal.games(games);
        }
        if let Some(nodes) = self.nodes {
            appraisal = appraisal.nodes(nodes);
        }
        let (worth, is_cut_short) =
            host.watched(|cancel| (appraisal.cancel_with(cancel).run(), cancel.is_cancelled()));
        let (worth, round) = (worth?, |pawns: f64| (100.0 * pawns).round() / 100.0);
        Ok(ValueReport {
            piece: piece.name().to_owned(),
            betza: piece.moves().to_string(),
            size: worth.board().to_string(),
            value: round(worth.value()),
            interval: (
                round(*worth.interval().start()),
                round(*worth.interval().end()),
            ),
            estimate: round(worth.estimate()),
            games: worth.games(),
            worth,
            is_cut_short,
        })
    }
}

impl fmt::Display for ValueReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            piece,
            worth,
            games,
            estimate,
            ..
        } = self;
        let (ranks, files) = (worth.board().rows(), worth.board().columns());
        let plural = if *games == 1 { "" } else { "s" };
        write!(
            f,
            "{piece}: {worth}, by {games} game{plural} on {ranks} ranks and {files} files. The estimate was {estimate:.1}."
        )
    }
}
