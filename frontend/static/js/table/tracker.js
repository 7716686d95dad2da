/** Counts the face-down cards by rank, and shows the chance that the next one ends the game. */

import { rankIndex, rankName } from "../cards.js";
import { language } from "../i18n.js";
import { watchPreference } from "../preferences.js";
import { find, setText } from "./dom.js";
import { table } from "./table.js";

const risk = find("#risk");
const percent = new Intl.NumberFormat(language, { style: "percent" });

const counters = [..."A23456789TJQK"].map((rank) => {
  const item = find("#unseen").appendChild(document.createElement("li"));
  const [index, name, count] = ["b", "span", "span"].map((tag) => document.createElement(tag));
  item.dataset.rank = rank;
  index.textContent = rankIndex(rank);
  index.ariaHidden = "true";
  name.textContent = `${rankName(rank)}: `;
  name.className = "visually-hidden";
  item.append(index, name, count);
  return { rank, item, count };
});

table.on("show", (/** @type {GameState} */ state) => {
  const seen = [...state.board, ...state.removed, state.card];
  for (const { rank, item, count } of counters) {
    item.dataset.count = String(4 - seen.filter((card) => card?.[0] === rank).length);
    setText(count, item.dataset.count);
  }
  setText(risk, state.risk === null ? "–" : percent.format(state.risk));
  risk.classList.toggle("is-some", Boolean(state.risk));
});

watchPreference("tracker", (wanted) => find("#table").classList.toggle("is-untracked", !wanted));
