// Finding which key a place in TOML text belongs to. The text is being typed, so it is often not
// valid, and a real parser would give up.

const TOKENS =
  /#.*|"""(?:\\[\s\S]?|[^\\])*?(?:"""|$)|'''[\s\S]*?(?:'''|$)|"(?:\\.|[^"\\\n])*"?|'[^'\n]*'?|[\p{L}\p{N}_+-]+|\S|\n/gu;
const WORD = /^[\p{L}\p{N}_+-]/u;

/**
 * @typedef {object} Place
 * @property {string[]} path The keys from the top. Within a key, the last is as much as is typed.
 * @property {"key" | "header" | "value" | "comment"} part
 * @property {string} token The latest one.
 * @property {number} end Its end in the text.
 */

/** The place after each token. @param {string} text @returns {Generator<Place>} */
export function* places(text) {
  /** The tables and lists that are open, each with its path.
   * @type {{path: string[], isList: boolean}[]} */
  let open = [{ path: [], isList: false }];
  let keys = [""];
  /** @type {Place["part"]} */
  let part = "key";
  for (const { 0: token, index } of text.matchAll(TOKENS)) {
    const inner = open[open.length - 1];
    const isComment = token.startsWith("#");
    // A line that ends inside braces is most often one whose brace is still to be closed.
    if (token === "\n" && !open.some((each) => each.isList)) {
      [open, keys, part] = [open.slice(0, 1), [""], "key"];
    } else if (isComment || token === "\n") {
      // These change nothing.
    } else if ("]}".includes(token) && open.length > 1) {
      const { path } = /** @type {{path: string[]}} */ (open.pop());
      [keys, part] = [path.slice(open[open.length - 1].path.length), "value"];
    } else if (part === "value") {
      if ("[{".includes(token))
        open.push({ path: [...inner.path, ...keys], isList: token === "[" });
      if (token === "[") keys = [];
      if (token === "{" || (token === "," && !inner.isList)) [keys, part] = [[""], "key"];
    } else if (token === "[") [open, part] = [[{ path: [], isList: false }], "header"];
    else if (token === "]") [open, keys, part] = [[{ path: keys, isList: false }], [], "value"];
    else if (token === "=") part = "value";
    else if (token === ".") keys = [...keys, ""];
    else keys = [...keys.slice(0, -1), WORD.test(token) ? token : token.replace(/["']/g, "")];
    const path = [...open[open.length - 1].path, ...keys];
    yield { path, part: isComment ? "comment" : part, token, end: index + token.length };
  }
}

/** @param {string} text @param {number} offset @returns {Place} */
export function placeAt(text, offset) {
  return (
    [...places(text.slice(0, offset))].at(-1) ?? { path: [""], part: "key", token: "", end: 0 }
  );
}

/** Like `placeAt`, but with the whole word that the offset is in.
 * @param {string} text @param {number} offset */
export function wordAt(text, offset) {
  const rest = text.slice(offset).match(/^[ \t[]*[\p{L}\p{N}_-]+/u)?.[0] ?? "";
  return placeAt(text, offset + rest.length);
}

/** @param {unknown} value @returns {string} */
export function asToml(value) {
  if (Array.isArray(value)) return `[${value.map(asToml).join(", ")}]`;
  if (!value || typeof value !== "object") return JSON.stringify(value);
  const entries = Object.entries(value).map(([key, each]) => `${asKey(key)} = ${asToml(each)}`);
  return entries.length ? `{ ${entries.join(", ")} }` : "{}";
}

/** @param {string} name */
export const asKey = (name) => (/^[\w-]+$/.test(name) ? name : JSON.stringify(name));
