"use strict";
const $ = (id) => document.getElementById(id);
const data = JSON.parse($("data").textContent);
const [BLUE, ORANGE, GREY] = ["#2563a8", "#d9822b", "#a9b4c0"];
const MOST_ROWS = 300;

const percent = (share) => `${+(share * 100).toPrecision(3)}%`;
const ruleText = (rule) => `${rule.antecedent.join(", ")} → ${rule.consequent.join(", ")}`;
const shorten = (text, most) => (text.length > most ? `…${text.slice(1 - most)}` : text);
// Plotly reads tags in its labels.
const label = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

function plot(id, traces, layout) {
  if (!$(id)) return;
  const axis = (own) => ({ automargin: true, fixedrange: true, gridcolor: "#edf0f3", zeroline: false, ...own });
  Plotly.react(id, traces, {
    margin: { t: 8, r: 8, b: 8, l: 8 },
    font: { family: "system-ui, sans-serif", size: 12, color: "#1d2733" },
    showlegend: false,
    hovermode: "closest",
    ...layout,
    xaxis: axis(layout.xaxis),
    yaxis: axis(layout.yaxis),
  }, { displayModeBar: false, responsive: true });
}

function drawOutcomes() {
  const counts = data.outcomes.map(([, count]) => count);
  plot("outcomes", [{
    type: "bar", orientation: "h", hoverinfo: "skip", textposition: "outside",
    y: data.outcomes.map(([name]) => name),
    x: counts,
    text: counts.map((count) => count.toLocaleString("en")),
    marker: { color: data.outcomes.map(([name]) => (["page view", "event"].includes(name) ? BLUE : GREY)) },
  }], {
    xaxis: { visible: false, range: [0, Math.max(1, ...counts) * 1.2] },
    yaxis: { autorange: "reversed", ticksuffix: " " },
  });
}

function drawBands() {
  const bands = [...data.bands].reverse();
  const bars = (name, column, color) => ({
    type: "bar", name, marker: { color },
    x: bands.map((band) => label(band[0].replace("<=", "≤"))),
    y: bands.map((band) => band[column]),
  });
  plot("bands", [bars("Not artificial", 3, BLUE), bars("Artificial", 2, ORANGE)], {
    barmode: "stack", showlegend: true, legend: { orientation: "h", y: 1.12 },
    xaxis: { type: "category", title: { text: "Confidence ratio" } },
    yaxis: { title: { text: "Rules" } },
  });
}

// Pages stand on an ellipse in order of name, which keeps a folder's pages together.
function drawGraph() {
  const pages = [...new Set(data.graph.flatMap((edge) => [edge.source, edge.target]))].sort();
  const angle = (page) => (2 * Math.PI * (pages.indexOf(page) + 0.25)) / pages.length;
  const [x, y] = [(page) => Math.sin(angle(page)), (page) => Math.cos(angle(page))];
  const side = (page) => `${y(page) > 0.9 ? "top" : y(page) < -0.9 ? "bottom" : "middle"} ${x(page) > 0 ? "right" : "left"}`;
  const midway = (along, edge) => (along(edge.source) + along(edge.target)) / 2;
  plot("graph", [{
    mode: "markers+text", hoverinfo: "text", cliponaxis: false,
    x: pages.map(x), y: pages.map(y),
    text: pages.map((page) => label(shorten(page, 44))),
    hovertext: pages.map(label),
    textposition: pages.map(side),
    marker: { size: 12, color: "#1d2733" },
  }, {
    mode: "markers", hoverinfo: "text", marker: { size: 16, opacity: 0 },
    x: data.graph.map((edge) => midway(x, edge)),
    y: data.graph.map((edge) => midway(y, edge)),
    text: data.graph.map((edge) => label(`${edge.source} → ${edge.target}: ${percent(edge.strength)}`)),
  }], {
    xaxis: { visible: false, range: [-2.2, 2.2] },
    yaxis: { visible: false, range: [-1.15, 1.15] },
    annotations: data.graph.map((edge) => ({
      x: x(edge.target), y: y(edge.target), ax: x(edge.source), ay: y(edge.source),
      axref: "x", ayref: "y", text: "", standoff: 8, startstandoff: 8,
      arrowhead: 2, arrowwidth: 1 + 2.5 * edge.strength, arrowcolor: BLUE, opacity: 0.7,
    })),
  });
}

function drawScatter(rules) {
  plot("scatter", [{
    mode: "markers", hoverinfo: "text",
    x: rules.map((rule) => rule.support),
    y: rules.map((rule) => rule.confidence),
    text: rules.map((rule) => `${label(shorten(ruleText(rule), 90))}<br>lift ${rule.lift.toFixed(1)}`),
    marker: {
      size: 9, opacity: 0.85, color: rules.map((rule) => rule.lift),
      colorscale: [[0, "#9cc3e8"], [1, "#0d2f57"]],
      colorbar: { title: { text: "Lift" }, thickness: 10, outlinewidth: 0 },
    },
  }], {
    xaxis: { title: { text: "Support" }, tickformat: ".2~%" },
    yaxis: { title: { text: "Confidence" }, tickformat: ".0%" },
  });
}

function drawDelays(rule) {
  if (!data.timed) return;
  const counts = (rule && data.delays[rule.id]) || [];
  const seen = counts.reduce((sum, count) => sum + count, 0);
  $("chosen").textContent = !rule ? "No rule matches." :
    `${ruleText(rule)}, in ${seen < rule.count ? `a sample of ${seen} of its` : "its"} ${rule.count} visits.`;
  const span = (seconds) => (Math.abs(seconds) < 60 ? `${seconds} s` : `${seconds / 60} min`);
  const ends = data.edges.map(span);
  plot("delays", [{
    type: "bar", y: counts, x: counts.map((_, band) => band - 0.5), hoverinfo: "text", textposition: "none",
    text: counts.map((count, band) => `${count} from ${ends[band - 1] ?? "any"} to ${ends[band] ?? "any"}`),
    marker: { color: counts.map((_, band) => (data.edges[band] <= 0 ? GREY : BLUE)) },
  }], {
    xaxis: {
      tickvals: ends.map((_, edge) => edge), ticktext: ends, tickangle: -45, range: [-1, ends.length],
      title: { text: "Delay (grey: the right side came first)" },
    },
    yaxis: { title: { text: "Visits" }, rangemode: "tozero" },
  });
}

const view = { matching: [], sort: null, descending: true, chosen: null };

function choose(rule) {
  view.chosen = rule;
  [...$("rules").tBodies[0].rows].forEach((row, n) => row.classList.toggle("chosen", view.matching[n] === rule));
  drawDelays(rule);
}

function addRow(body, rule) {
  const row = body.insertRow();
  const add = (textContent, className = "") => Object.assign(row.insertCell(), { textContent, className });
  add(rule.antecedent.join(", "));
  add(rule.consequent.join(", "));
  for (const share of [rule.support, rule.confidence, ...(data.timed ? [rule.forward] : [])]) add(percent(share), "number");
  add(rule.lift.toFixed(1), "number");
  add(["artificial", "automatic", "redundant"].find((flag) => rule[flag]) ?? "", "flag");
  row.tabIndex = 0;
  row.onclick = () => choose(rule);
  row.onkeydown = (event) => event.key === "Enter" && choose(rule);
}

function refresh() {
  const words = $("search").value.toLowerCase().split(/\s+/);
  const kind = $("kind").value;
  view.matching = data.rules.filter((rule) =>
    (kind === "all" || rule[kind])
    && rule.confidence >= $("confidence").value / 100
    && rule.lift >= +$("lift").value
    && words.every((word) => ruleText(rule).toLowerCase().includes(word)));
  if (view.sort) {
    const order = (a, b) => (a > b) - (a < b);
    view.matching.sort((a, b) => order(a[view.sort], b[view.sort]) * (view.descending ? -1 : 1));
  }
  const body = $("rules").tBodies[0];
  body.replaceChildren();
  view.matching.slice(0, MOST_ROWS).forEach((rule) => addRow(body, rule));
  const count = view.matching.length;
  $("matches").textContent = `${count.toLocaleString("en")} matching${count > MOST_ROWS ? `; the first ${MOST_ROWS} are listed` : ""}.`;
  drawScatter(view.matching);
  choose(view.matching.includes(view.chosen) ? view.chosen : view.matching[0]);
}

function sortBy(button) {
  const key = button.dataset.sort;
  view.descending = view.sort === key ? !view.descending : !Array.isArray(data.rules[0][key]);
  view.sort = key;
  for (const heading of $("rules").tHead.rows[0].cells) heading.removeAttribute("aria-sort");
  button.parentElement.setAttribute("aria-sort", view.descending ? "descending" : "ascending");
  refresh();
}

drawOutcomes();
drawBands();
drawGraph();
if ($("rules")) {
  if (!data.rules.some((rule) => rule.best)) $("kind").value = "all";
  $("filters").oninput = refresh;
  $("filters").onsubmit = (event) => event.preventDefault();
  for (const button of $("rules").querySelectorAll("button")) button.onclick = () => sortBy(button);
  refresh();
  $("scatter").on("plotly_click", (event) => choose(view.matching[event.points[0].pointIndex]));
}
