import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";

import { sha256 } from "../../frontend/static/js/play/sha256.js";

test("a digest is Node's own, for texts that end anywhere in a block", () => {
  for (let length = 0; length <= 200; length++) {
    for (const text of ["a".repeat(length), "grüße-😀".padEnd(length, "ß")]) {
      assert.equal(sha256(text), createHash("sha256").update(text).digest("hex"), text);
    }
  }
});
