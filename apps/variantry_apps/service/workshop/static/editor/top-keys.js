// Setting a key at the top level of a definition. All the rest of the text stays as it is.

import { asToml, places } from "./toml.js";

/** @param {string} text It must be valid TOML. @param {string} key @param {string} value
 * @returns {{text: string, offset: number}} The offset is at the end of the value. */
export function withKey(text, key, value) {
  const all = [...places(text)].filter(({ part, token }) => part !== "comment" && token !== "\n");
  const header = all.findIndex(({ part }) => part === "header");
  const top = header < 0 ? all : all.slice(0, header);
  const own = top.filter(({ path, part }) => part === "value" && path[0] === key);
  const [first, last] = [own[1], own.at(-1)]; // the equals sign comes before them
  const line = `${key} = ${asToml(value)}`;
  if (first && last) {
    const head = text.slice(0, first.end - first.token.length) + asToml(value);
    return { text: head + text.slice(last.end), offset: head.length };
  }
  const end = top.at(-1)?.end;
  if (!end) return { text: `${line}\n${text}`, offset: line.length };
  const at = `${text}\n`.indexOf("\n", end);
  return { text: `${text.slice(0, at)}\n${line}${text.slice(at)}`, offset: at + 1 + line.length };
}
