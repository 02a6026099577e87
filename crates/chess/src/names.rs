//! The names of the variants that come with the library, and the hint for a misspelt name.

/// The sections of `bundled.ini` that can be played, but for `chess960`, which is a synonym.
#[rustfmt::skip]
pub(crate) const NAMES: &[&str] = &[
    "chess", "amazon", "capablanca", "chancellor", "gardner", "grasshopper", "hoppelpoppel",
    "knightmate", "losalamos", "nightrider", "3check", "5check", "almost", "berolina",
    "breakthrough", "chigorin", "embassy", "extinction", "fischerandom", "giveaway", "antichess",
    "codrus", "gothic", "horde", "janus", "kinglet", "kingofthehill", "losers", "misere",
    "newzealand", "nocastle", "shatranj", "threekings", "torpedo", "normal", "fairy", "armageddon",
    "raazuvaa", "georgian", "pawnsideways", "pawnback", "legan", "chaturanga", "paradigm",
    "sortofalmost", "perfect", "shatar", "caparandom", "modern", "centaur", "gustav3", "courier",
    "grand", "opulent", "tencubed", "shako", "omicron", "troitzky", "wolf", "racingkings",
    "suicide", "coregal", "spartan", "nocheckatomic", "atomic", "atomar", "petrified", "duck",
    "amazons", "isolation", "isolation7x7", "snailtrail", "joust", "crazyhouse", "loop", "chessgi",
    "capahouse", "pocketknight", "dragon", "placement", "seirawan", "shouse", "makruk", "makpong",
    "cambodian", "karouk", "ai-wok", "asean", "sittuyin", "gorogoro", "minishogi", "mini",
    "judkins", "shogi", "checkshogi", "shoshogi", "euroshogi", "okisakishogi", "kyotoshogi",
    "micro", "dobutsu", "torishogi", "yarishogi", "minixiangqi", "xiangqi", "manchu", "janggi",
    "janggitraditional", "janggimodern", "janggicasual", "clobber", "clobber10", "jesonmor",
    "fox-and-hounds", "ataxx", "flipersi", "flipello", "flipello10",
];

/// ` (perhaps …)` with the known word that is nearest to a misspelt one, if any is near.
pub(crate) fn nearest<'a>(word: &str, known: impl Iterator<Item = &'a str>) -> String {
    // Nothing known is near so long a word, and the distance takes quadratic time.
    let word: String = word.to_lowercase().chars().take(60).collect();
    let distances = known.map(|it| (strsim::osa_distance(&word, &it.to_lowercase()), it));
    (distances.min())
        .filter(|&(distance, _)| 3 * distance <= word.len())
        .map_or_else(String::new, |(_, it)| format!(" (perhaps `{it}`)"))
}
