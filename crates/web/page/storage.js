// What the browser keeps between visits. A tab prefers what it wrote itself, so that two tabs don't
// swap their games on a reload.
//
// A browser that blocks cookies throws at the mere mention of its storage, and so does a full one.
// The page then works as ever, and forgets.

/** Other pages of a static host may share the storage. */
const PREFIX = "tilewright:";

/** @param {string} key */
export function recallText(key) {
  try {
    return sessionStorage.getItem(key) ?? localStorage.getItem(key);
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {string} text
 */
export function rememberText(key, text) {
  try {
    sessionStorage.setItem(key, text);
    localStorage.setItem(key, text);
  } catch {
    // Forgotten.
  }
}

/** @type {<Value>(key: string) => Value | null} */
export const recall = (key) => JSON.parse(recallText(PREFIX + key) ?? "null");

/** @type {(key: string, value: unknown) => void} */
export const remember = (key, value) => rememberText(PREFIX + key, JSON.stringify(value));
