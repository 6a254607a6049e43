/** The entry point of the single-file page: decompresses its data, and adds a title bar to the viewer. */

/** @import { Data, Group } from "./types.js" */
import { createButton, createIconButton } from "./dom.js";
import { mountGroup } from "./group.js";
import { mountViewer } from "./viewer.js";
import { MESSAGES } from "./messages.js";

/** @param {string} id */
function getElement(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @returns {Promise<Data | Group>} */
function unpackData() {
  const packed = atob(getElement("data").textContent ?? "");
  const bytes = new Uint8Array(packed.length).map((_, index) => packed.charCodeAt(index));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

function switchTheme() {
  const { dataset } = document.documentElement;
  const isDark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = isDark ? "light" : "dark";
}

/** @param {Data} data */
function mountGame(data) {
  const viewer = mountViewer(getElement("viewer"), data, { keyboard: "page", hash: true });
  if (!data.hunt || location.hash) viewer.showBoards(); // a hunt's page opens at the verdict
  return viewer;
}

/** @param {Data | Group} data */
function showPage(data) {
  let { language } = data;
  const viewer = "members" in data ? mountGroup(getElement("viewer"), data) : mountGame(data);
  const themeSwitch = createIconButton("theme", "", switchTheme);
  const languageSwitch = createButton({}, () => {
    language = language === "ko" ? "en" : "ko";
    viewer.setLanguage(language);
    updateLabels();
  });
  function updateLabels() {
    document.documentElement.lang = language;
    document.title = `${data.title[language]} · banrye`;
    getElement("title").textContent = data.title[language];
    languageSwitch.textContent = MESSAGES.otherLanguage[language];
    themeSwitch.title = themeSwitch.ariaLabel = MESSAGES.theme[language];
  }
  updateLabels();
  getElement("switches").append(languageSwitch, themeSwitch);
}

showPage(await unpackData());
