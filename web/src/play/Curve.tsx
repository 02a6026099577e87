import type { Trained } from "../engine/protocol";
import { grouped, plural } from "../ui/words";

const [WIDTH, HEIGHT] = [320, 130];
const [LEFT, RIGHT, TOP, BOTTOM] = [44, 310, 10, 108];

/** How the model has gained on its untrained self: in Elo with two players, and else in payoff. */
export function Curve({ trained: { games, curve } }: { trained: Trained }) {
  const isElo = curve.every(({ elo }) => elo !== null);
  const points = curve.map((point) => ({ games: point.games, height: point.elo ?? point.payoff }));
  if (isElo) points.unshift({ games: 0, height: 0 });
  const heights = points.map(({ height }) => height);
  const [low, high] = [Math.min(0, ...heights), Math.max(isElo ? 100 : 0.1, ...heights)];
  const x = (played: number) => LEFT + ((RIGHT - LEFT) * played) / (games || 1);
  const y = (height: number) => BOTTOM - ((BOTTOM - TOP) * (height - low)) / (high - low);
  const show = (height: number) =>
    isElo ? `${height > 0 ? "+" : ""}${Math.round(height)}` : height.toFixed(2);
  const reached = show(heights.at(-1) ?? 0);
  const summary = `${isElo ? `${reached} Elo` : `A payoff of ${reached}`} after ${grouped(games)} ${plural(games, "game")}`;
  return (
    <figure class="curve">
      <svg viewBox={`0 0 ${WIDTH} ${HEIGHT}`} role="img" aria-label="The learning curve">
        {[0, high].map((height) => (
          <g key={height}>
            <path class="rule" d={`M${LEFT} ${y(height)}H${RIGHT}`} />
            <text x={LEFT - 6} y={y(height) + 4}>
              {show(height)}
            </text>
          </g>
        ))}
        <text x={RIGHT} y={HEIGHT - 4}>
          games of self-play
        </text>
        <polyline points={points.map((it) => `${x(it.games)},${y(it.height)}`).join(" ")} />
        {points.map((it) => (
          <circle key={it.games} cx={x(it.games)} cy={y(it.height)} r="2.5" />
        ))}
      </svg>
      <figcaption>{summary}</figcaption>
    </figure>
  );
}
