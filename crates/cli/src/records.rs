//! The studies' results as `--json` gives them, and as the Python package does.

use gridgame_core::study::{
    Analysis, Emitter, Family, Inference, Outcome, Tally, Verdict, Witness,
};
use gridgame_core::{Count, Rule, Universe};
use serde::Serialize;

/// What `analyze` found.
#[derive(Debug, Serialize)]
pub struct AnalysisRecord<'a> {
    kind: &'static str,
    settles_at: Option<u64>,
    period: Option<u64>,
    displacement: Option<(i64, i64)>,
    speed: Option<String>,
    population: u128,
    population_range: Option<[u128; 2]>,
    apgcode: Option<&'a str>,
    name: Option<&'a str>,
    census: Vec<Entry<'a>>,
    rule: String,
    edges: &'static str,
    heat: Option<f64>,
    volatility: Option<f64>,
    strict_volatility: Option<f64>,
    #[serde(rename = "mod")]
    mod_period: Option<u64>,
    min_rule: Option<String>,
    max_rule: Option<String>,
    grows: bool,
    emitters: Option<Vec<EmitterEntry<'a>>>,
}

#[derive(Debug, Serialize)]
struct EmitterEntry<'a> {
    kind: &'static str,
    period: u64,
    displacement: (i64, i64),
    speed: Option<String>,
    emits: Vec<Entry<'a>>,
}

#[derive(Debug, Serialize)]
struct Entry<'a> {
    apgcode: &'a str,
    name: Option<&'a str>,
    kind: &'static str,
    count: u64,
}

impl<'a> AnalysisRecord<'a> {
    /// For the `analysis` of this `universe`.
    pub fn new(analysis: &'a Analysis, universe: &Universe) -> Self {
        let cells = |count: &Count| {
            u128::try_from(count.as_big()).expect("an analysis keeps to 64-bit coordinates")
        };
        let entry = |tally: &'a Tally| Entry {
            apgcode: &tally.apgcode,
            name: tally.name,
            kind: tally.kind.name(),
            count: tally.count,
        };
        let emitter = |emitter: &'a Emitter| EmitterEntry {
            kind: emitter.kind.name(),
            period: emitter.period,
            displacement: emitter.displacement,
            speed: emitter.speed().map(|speed| speed.to_string()),
            emits: emitter.emits.iter().map(entry).collect(),
        };
        let range = analysis.population_range.as_ref();
        Self {
            kind: analysis.kind.name(),
            settles_at: analysis.cycle.map(|cycle| cycle.settles_at),
            period: analysis.cycle.map(|cycle| cycle.period),
            displacement: analysis.cycle.map(|cycle| cycle.displacement),
            speed: analysis.speed().map(|speed| speed.to_string()),
            population: cells(&analysis.population),
            population_range: range.map(|range| [range.start(), range.end()].map(cells)),
            apgcode: analysis.apgcode.as_deref(),
            name: analysis.name,
            census: analysis.census.iter().map(entry).collect(),
            rule: universe.automaton().to_string(),
            edges: universe.edges().name(),
            heat: analysis.heat(),
            volatility: analysis.volatility(),
            strict_volatility: analysis.strict_volatility(),
            mod_period: analysis.mod_period(),
            min_rule: analysis.rule_range.map(|(least, _)| least.to_string()),
            max_rule: analysis.rule_range.map(|(_, greatest)| greatest.to_string()),
            grows: analysis.grows,
            emitters: analysis.grows.then(|| analysis.emitters.iter().map(emitter).collect()),
        }
    }
}

/// What `survey` found for one rule.
#[derive(Debug, Serialize)]
pub struct OutcomeRecord {
    pub(crate) rule: String,
    pub(crate) population: u64,
    pub(crate) kind: &'static str,
    pub(crate) settles_at: Option<u64>,
    pub(crate) period: Option<u64>,
    pub(crate) activity: f64,
}

impl OutcomeRecord {
    /// Without the outcome's grid.
    pub fn new(outcome: &Outcome) -> Self {
        Self {
            rule: outcome.rule.to_string(),
            population: outcome.population,
            kind: outcome.kind.name(),
            settles_at: outcome.cycle.map(|cycle| cycle.settles_at),
            period: outcome.cycle.map(|cycle| cycle.period),
            activity: outcome.activity,
        }
    }
}

/// What `infer` found.
#[derive(Debug, Serialize)]
pub struct InferenceRecord {
    count: usize,
    rules: Vec<String>,
    family: &'static str,
    birth: Option<[&'static str; 9]>,
    survival: Option<[&'static str; 9]>,
    contradiction: Option<[Cell; 2]>,
}

#[derive(Debug, Serialize)]
struct Cell {
    x: i64,
    y: i64,
    neighbours: u8,
    before: u8,
    after: u8,
}

impl InferenceRecord {
    /// For an `inference` among the rules of `family`.
    pub fn new(inference: &Inference, family: Family) -> Self {
        let cell = |witness: Witness, after| Cell {
            x: witness.x,
            y: witness.y,
            neighbours: witness.neighbours,
            before: witness.alive.into(),
            after,
        };
        let verdicts = verdicts(inference);
        Self {
            count: inference.rules.len(),
            rules: inference.rules.iter().map(Rule::to_string).collect(),
            family: family.name(),
            birth: verdicts.map(|[birth, _]| birth),
            survival: verdicts.map(|[_, survival]| survival),
            contradiction: inference.contradiction.map(|[a, b]| [cell(a, 0), cell(b, 1)]),
        }
    }
}

/// For dead cells and for live ones, a word for each count, if any rule fits.
pub(crate) fn verdicts(inference: &Inference) -> Option<[[&'static str; 9]; 2]> {
    let words = |verdict: fn(&Inference, u8) -> Option<Verdict>| {
        std::array::from_fn(|count| match verdict(inference, count as u8) {
            Some(Verdict::Alive) => "alive",
            Some(Verdict::Dead) => "dead",
            _ => "free",
        })
    };
    (!inference.rules.is_empty()).then(|| [Inference::birth, Inference::survival].map(words))
}
