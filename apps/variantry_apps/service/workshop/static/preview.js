// Finding out from the service what a definition gives: its problems, and the start of a game.

import { requestJson } from "../../component/static/support/service.js";
import { withKey } from "./editor/top-keys.js";
import { isOutage } from "./support/outages.js";

/** @typedef {{gameData: GameData, rules: Rules, seed: number}} Preview */
/** @typedef {import("./editor/source.js").Source} Source */

/** @param {unknown} error */
const isRefusal = (error) =>
  !isOutage(error) && /** @type {Error} */ (error).cause !== "internal_error";

/** Throws if the rules do not load. @param {Source} source @param {Options} options
 * @param {number} seed @returns {Promise<Preview>} */
export async function loadPreview(source, options, seed) {
  const rules = await source.rules(options);
  /** @type {GameData} */
  const gameData = await requestJson("workshop/preview", { ...rules, seed });
  // In the definition, the heading reaches the friend, the record and the playtest's report too.
  for (const [key, value] of Object.entries(gameData.own_heading ?? {})) {
    rules.definition &&= withKey(rules.definition, key, value).text;
  }
  return { gameData, rules, seed };
}

/**
 * Options that the text no longer allows are dropped. There is no preview if the text is at fault,
 * or if the service is: then `failure` says what happened, and nothing is known of the text.
 * @param {Source} source
 * @param {Options} options
 * @param {number} seed
 * @returns {Promise<{problems: Problem[], options: Options, preview?: Preview, failure?: string}>}
 */
export async function check(source, options, seed) {
  /** @type {Problem[]} */
  let problems = [];
  try {
    problems = await source.problems();
    const preview = await loadPreview(source, options, seed).catch((error) => {
      if (!Object.keys(options).length || !isRefusal(error)) throw error;
    });
    if (preview) return { problems, options, preview };
    return { problems, options: {}, preview: await loadPreview(source, {}, seed) };
  } catch (error) {
    const text = /** @type {Error} */ (error).message;
    if (!isRefusal(error)) return { problems: [], options, failure: text };
    if (problems.some((problem) => !problem.warning)) return { problems, options };
    return { problems: [{ line: null, text, warning: false }, ...problems], options };
  }
}
