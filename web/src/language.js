/** The UI language, Korean or English. Switching updates the elements in place, so no page state is lost. */

/** @import { Locale, LocalizedText, Translate } from "./types.js" */
import { localStore } from "./storage.js";
import { createElement, createTranslator, renderInlineCode } from "./viewer.js";

/** @type {WeakMap<Element, (translate: Translate) => void>} */
const translationCallbacks = new WeakMap();

/** @type {Locale} */
export let language = (localStore.getItem("language") ?? navigator.language).startsWith("ko") ? "ko" : "en";

export function switchLanguage() {
  language = language === "ko" ? "en" : "ko";
  localStore.setItem("language", language);
  for (const element of document.querySelectorAll("[data-worded]"))
    translationCallbacks.get(element)?.(createTranslator(language));
}

/**
 * Calls `applyTranslation` immediately, and on every language switch while `element` is in the document.
 * @template {HTMLElement} Element
 * @param {Element} element
 * @param {(translate: Translate) => void} applyTranslation
 */
export function bindTranslation(element, applyTranslation) {
  element.dataset.worded = "";
  translationCallbacks.set(element, applyTranslation);
  applyTranslation(createTranslator(language));
  return element;
}

/**
 * Creates an element whose text is `message` in the current language.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {LocalizedText} message
 * @param {Record<string, string | number>} [fields]
 */
export function createTextElement(tag, message, fields) {
  const element = createElement(tag);
  return bindTranslation(element, (translate) => (element.textContent = translate(message, fields)));
}

/**
 * Like `createTextElement`, but renders spans between backticks as code.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {LocalizedText} message
 */
export function createRichTextElement(tag, message) {
  const element = createElement(tag);
  return bindTranslation(element, (translate) => element.replaceChildren(...renderInlineCode(translate(message))));
}

/**
 * @template {HTMLElement} Element
 * @param {Element} element
 * @param {LocalizedText} name
 */
export function setAriaLabel(element, name) {
  return bindTranslation(element, (translate) => element.setAttribute("aria-label", translate(name)));
}
