import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";

const scripts = new URL("../../frontend/static/js/", import.meta.url);
const templates = new URL("../../frontend/templates/", import.meta.url);
const IMPORT = /(?:from |import[ (])"(\..+?)"/g;

function filesIn(folder, ending) {
  return readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(ending));
}

function matchesIn(file, pattern) {
  return [...readFileSync(file, "utf8").matchAll(pattern)].map((match) => match[1]);
}

/** The scripts that a page names in a script tag, and the worker. Only they act when loaded. */
const entries = filesIn(templates, ".html")
  .flatMap((name) => matchesIn(new URL(name, templates), /<script[^>]* 'js\/(.+?)'/g))
  .concat("offline/service-worker.js");

test("every other module can be imported without a page, and then does nothing", async (t) => {
  const modules = filesIn(scripts, ".js").filter((name) => !entries.includes(name));
  assert.ok(modules.includes("play/view.js"));
  const effects = ["fetch", "setTimeout", "setInterval"];
  for (const name of effects)
    t.mock.method(globalThis, name, () => assert.fail(`${name} was called`));
  for (const name of modules) await assert.doesNotReject(import(new URL(name, scripts)), name);
});

test("no script imports an entry", () => {
  const addresses = entries.map((name) => new URL(name, scripts).href);
  for (const name of filesIn(scripts, ".js")) {
    const file = new URL(name, scripts);
    for (const path of matchesIn(file, IMPORT)) {
      assert.ok(!addresses.includes(new URL(path, file).href), `${name} imports ${path}`);
    }
  }
});

test("the scripts of play and shared import no feature", () => {
  for (const [folder, allowed] of [
    ["play", /^(play|shared)\//],
    ["shared", /^shared\//],
  ]) {
    for (const name of filesIn(new URL(folder, scripts), ".js")) {
      const file = new URL(`${folder}/${name}`, scripts);
      for (const path of matchesIn(file, IMPORT)) {
        const imported = new URL(path, file).href.slice(scripts.href.length);
        assert.match(imported, allowed, `${folder}/${name} imports ${imported}`);
      }
    }
  }
});

test("the templates of play use no feature's templates, scripts or styles", () => {
  const uses = /{% (?:include |extends |static '(?=js|css))"?(?:js\/|css\/)?([^"' ]+)/g;
  const used = filesIn(new URL("play", templates), ".html").flatMap((name) =>
    matchesIn(new URL(`play/${name}`, templates), uses),
  );
  const foreign = used.filter((path) => !/^(play|shared)\//.test(path));
  assert.deepEqual(new Set(foreign), new Set(["site/base.html", "site/error.html"]));
});
