/** Element factories. Strings become text nodes, so data cannot inject markup. */

/** @typedef {Node | string | null | false} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {Child[]} children
 */
export function createElement(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children.filter((child) => child !== null && child !== false));
  return element;
}

/**
 * @param {Record<string, string>} attributes
 * @param {() => void} onClick
 * @param {Child[]} children
 */
export function createButton(attributes, onClick, ...children) {
  const element = createElement("button", { type: "button", ...attributes }, ...children);
  element.addEventListener("click", onClick);
  return element;
}

/**
 * Scrolls `container` until `item` is visible. Unlike `scrollIntoView`, it doesn't scroll the page.
 * @param {Element} item
 * @param {Element} container
 */
export function revealElement(item, container) {
  const [outer, inner] = [container.getBoundingClientRect(), item.getBoundingClientRect()];
  if (inner.top < outer.top || inner.bottom > outer.bottom) {
    container.scrollTop += inner.top - outer.top - Math.max(outer.height - inner.height, 0) / 2;
  }
  if (inner.left < outer.left || inner.right > outer.right) {
    container.scrollLeft += inner.left - outer.left - Math.max(outer.width - inner.width, 0) / 2;
  }
}

/**
 * Records the open `details` in `container`. The returned function reopens them after a re-render.
 * @param {Element} container
 */
export function saveOpenDetails(container) {
  const openClassNames = [...container.querySelectorAll("details[open]")].map(({ className }) => className);
  return () =>
    container
      .querySelectorAll("details")
      .forEach((details) => (details.open = openClassNames.includes(details.className)));
}

const ICONS = {
  first: "M6 5v14M18 6l-8 6 8 6z",
  previous: "M15 5l-7 7 7 7",
  play: "M8 5l11 7-11 7z",
  pause: "M7 5h3v14H7zM14 5h3v14h-3z",
  next: "M9 5l7 7-7 7",
  last: "M18 5v14M6 6l8 6-8 6z",
  link: "M10 14a4 4 0 0 0 6 0l3-3a4.2 4.2 0 0 0-6-6l-1 1M14 10a4 4 0 0 0-6 0l-3 3a4.2 4.2 0 0 0 6 6l1-1",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  done: "M5 13l4 4L19 7",
  zoom: "M11 4a7 7 0 1 0 0 14 7 7 0 0 0 0-14M16 16l5 5M8 11h6M11 8v6",
  theme: "M20 14.5A8.5 8.5 0 0 1 9.5 4 8.5 8.5 0 1 0 20 14.5z",
};

/** @param {keyof typeof ICONS} name */
export function createIcon(name) {
  const namespace = "http://www.w3.org/2000/svg";
  const svg = document.createElementNS(namespace, "svg");
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  svg.appendChild(document.createElementNS(namespace, "path")).setAttribute("d", ICONS[name]);
  return svg;
}

/**
 * @param {keyof typeof ICONS} name
 * @param {string} label
 * @param {() => void} onClick
 */
export function createIconButton(name, label, onClick) {
  return createButton({ class: `icon ${name}`, "aria-label": label, title: label }, onClick, createIcon(name));
}

/**
 * @param {"copy" | "link"} name
 * @param {string} label
 * @param {() => string} getText
 */
export function createCopyButton(name, label, getText) {
  const element = createIconButton(name, label, async () => {
    try {
      await navigator.clipboard.writeText(getText());
    } catch {
      prompt(label, getText()); // clipboard access was denied
      return;
    }
    element.replaceChildren(createIcon("done"));
    setTimeout(() => element.replaceChildren(createIcon(name)), 1500);
  });
  return element;
}
