// The field workload's CPU time against its players, as SVG.

const [WIDTH, HEIGHT] = [720, 400];
const [LEFT, RIGHT, TOP, BOTTOM] = [64, 690, 72, 348];

/** Round steps from 0 to `most` or just past it. */
function marks(most) {
  const power = 10 ** Math.floor(Math.log10(most / 6));
  const step = [1, 2, 2.5, 5, 10].map((factor) => factor * power).find((size) => most / size <= 6);
  return Array.from({ length: Math.ceil(most / step) + 1 }, (_, index) => index * step);
}

function text(x, y, anchor, words, more = "") {
  return `<text x="${x}" y="${y}" text-anchor="${anchor}"${more}>${words.toLocaleString("en-US")}</text>`;
}

function dot(x, y, color, solid) {
  return `<circle cx="${x}" cy="${y}" r="4" fill="${solid ? color : "#fff"}" stroke="${color}" stroke-width="2"/>`;
}

export function drawChart({ runs: { field = [], colyseus = [] } }) {
  const series = [
    { name: "Colyseus", color: "#c2570c", runs: colyseus },
    { name: "Wildkeep", color: "#1d63b8", runs: field },
    { name: "Bare send() of Wildkeep's frames", color: "#6b7280", runs: field.map((run) => run.floor) },
  ]
    .map((line) => ({ ...line, runs: line.runs.filter((run) => run?.server_cpu_ms_per_s > 0) }))
    .filter(({ runs }) => runs.length > 0);
  const all = series.flatMap(({ runs }) => runs);
  if (all.length === 0) {
    throw new Error("the chart needs the parts field or colyseus");
  }
  const across = marks(Math.max(...all.map((run) => run.players)));
  const up = marks(Math.max(...all.map((run) => run.server_cpu_ms_per_s)));
  const x = (players) => Math.round(LEFT + ((RIGHT - LEFT) * players) / across.at(-1));
  const y = (cpu) => Math.round(BOTTOM - ((BOTTOM - TOP) * cpu) / up.at(-1));
  const place = (run) => [x(run.players), y(run.server_cpu_ms_per_s)];

  const keys = series.map((line) => ({ ...line, solid: true }));
  if (all.some((run) => run.held === false)) {
    keys.push({ name: "Not held", color: "#1f2937", solid: false });
  }
  const keyAt = (index) => keys.slice(0, index).reduce((left, { name }) => left + 40 + name.length * 7, LEFT + 4);

  const title = "Server CPU on the field workload, at 30 frames a second";
  return `${[
    `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${HEIGHT}" viewBox="0 0 ${WIDTH} ${HEIGHT}"` +
      ` role="img" font-family="sans-serif" font-size="13" fill="#1f2937">`,
    `<title>${title}</title>`,
    `<rect width="${WIDTH}" height="${HEIGHT}" fill="#fff"/>`,
    text(LEFT, 26, "start", title, ` font-size="15" font-weight="bold"`),
    ...keys.map(
      ({ name, color, solid }, at) => dot(keyAt(at), 48, color, solid) + text(keyAt(at) + 11, 53, "start", name),
    ),
    ...up.map(
      (cpu) => `<path d="M${LEFT} ${y(cpu)}H${RIGHT}" stroke="#e5e7eb"/>${text(LEFT - 8, y(cpu) + 4, "end", cpu)}`,
    ),
    ...across.map((players) => text(x(players), BOTTOM + 20, "middle", players)),
    text((LEFT + RIGHT) / 2, HEIGHT - 10, "middle", "Players"),
    text(-(TOP + BOTTOM) / 2, 16, "middle", "ms of CPU a second", ` transform="rotate(-90)"`),
    ...series.flatMap(({ color, runs }) => [
      `<polyline points="${runs.map(place).join(" ")}" fill="none" stroke="${color}" stroke-width="2"/>`,
      ...runs.map((run) => dot(...place(run), color, run.held !== false)),
    ]),
    "</svg>",
  ].join("\n")}\n`;
}
