/** Web Storage with a fallback: a value that the browser refuses to store stays in memory until the page unloads. */

const PREFIX = "banrye.";

class Store {
  #getStorage;
  /** @type {Map<string, string>} */
  #unsavedValues = new Map();

  /** @param {() => Storage} getStorage A function, since accessing blocked storage throws. */
  constructor(getStorage) {
    this.#getStorage = getStorage;
  }

  /** Whether every value has been written to the browser's storage. */
  get isPersisted() {
    return this.#unsavedValues.size === 0;
  }

  listKeys() {
    const stored = tryStorageOperation(() => Object.keys(this.#getStorage())) ?? [];
    const ownKeys = stored.filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
    return [...new Set([...ownKeys, ...this.#unsavedValues.keys()])];
  }

  /** @param {string} key */
  getItem(key) {
    return this.#unsavedValues.get(key) ?? tryStorageOperation(() => this.#getStorage().getItem(PREFIX + key));
  }

  /**
   * @param {string} key
   * @param {string} value
   */
  setItem(key, value) {
    this.#unsavedValues.set(key, value);
    tryStorageOperation(() => {
      this.#getStorage().setItem(PREFIX + key, value);
      this.#unsavedValues.delete(key);
    });
  }

  /** @param {string} key */
  removeItem(key) {
    this.#unsavedValues.delete(key);
    tryStorageOperation(() => this.#getStorage().removeItem(PREFIX + key));
  }
}

/** Shared by all browser tabs of the site. */
export const localStore = new Store(() => localStorage);
export const sessionStore = new Store(() => sessionStorage);

/**
 * @template Result
 * @param {() => Result} operation
 */
function tryStorageOperation(operation) {
  try {
    return operation();
  } catch {
    return null; // storage is blocked or full
  }
}
