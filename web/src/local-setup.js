/** Instructions for running a hunt locally: the download, the prerequisites, and the command. */

/** @import { CodeLanguage } from "./source.js" */
import { setAriaLabel, createTextElement } from "./language.js";
import { LOCAL_MESSAGES as MESSAGES } from "./local-messages.js";
import { createCopyAction } from "./components.js";
import { createElement } from "./viewer.js";

/** A file name is used in a command only if it has no shell metacharacters. */
const SHELL_SAFE_NAME = /^[\p{L}\p{N}_][\p{L}\p{N}_.-]*$/u;
const FILES = {
  python: { defaultName: "solution.py", suffix: /\.py$/ },
  cpp: { defaultName: "solution.cpp", suffix: /\.(c|cc|cpp|cxx)$/ },
  java: { defaultName: "Main.java", suffix: /\.java$/ },
};

/** The commands that install Python and each language's toolchain. On Windows, banrye installs the C++ compiler. */
const SYSTEMS = {
  Windows: {
    start: "py start.py",
    python: "winget install -e --id Python.Python.3.15",
    java: "winget install -e --id EclipseAdoptium.Temurin.21.JDK",
    cpp: null,
  },
  macOS: {
    start: "python3.15 start.py",
    python: "brew install python@3.15",
    java: "brew install --cask temurin",
    cpp: "xcode-select --install",
  },
  Linux: {
    start: "python3.15 start.py",
    python: "sudo add-apt-repository ppa:deadsnakes/ppa && sudo apt install python3.15 python3.15-venv",
    java: "sudo apt install default-jdk",
    cpp: "sudo apt install g++",
  },
};

/** @typedef {keyof typeof SYSTEMS} System */
/** @typedef {{ language: CodeLanguage, code: string, name: string, puzzle: string | null }} Solution */

/** @param {Solution} solution Its `name` is the file name, or "" for pasted code. */
export function renderLocalSetup(solution) {
  const menu = setAriaLabel(
    createElement("select", {}, ...Object.keys(SYSTEMS).map((name) => createElement("option", {}, name))),
    MESSAGES.system,
  );
  const list = createElement("ol");
  const updateSteps = () => list.replaceChildren(...renderSteps(/** @type {System} */ (menu.value), solution));
  menu.value = detectOperatingSystem();
  menu.addEventListener("change", updateSteps);
  updateSteps();
  return createElement(
    "div",
    { class: "local" },
    createElement("header", {}, createTextElement("h3", MESSAGES.onYourComputer), menu),
    list,
  );
}

/**
 * Phones are mapped to Windows, the most likely system of the user's computer.
 * @returns {System}
 */
function detectOperatingSystem() {
  const agent = navigator.userAgent;
  return /Android|iPhone/.test(agent)
    ? "Windows"
    : /Mac/.test(agent)
      ? "macOS"
      : /Linux|X11/.test(agent)
        ? "Linux"
        : "Windows";
}

/**
 * @param {System} system
 * @param {Solution} solution
 */
function renderSteps(system, { language, code, name, puzzle }) {
  const commands = SYSTEMS[system];
  const file = SHELL_SAFE_NAME.test(name) && FILES[language].suffix.test(name) ? name : FILES[language].defaultName;
  const installs = [...new Set([commands.python, commands[language]])].filter((line) => line !== null);
  return [
    createElement(
      "li",
      {},
      createTextElement("p", MESSAGES.install[language]),
      createTextElement("small", MESSAGES.installer[system]),
      ...installs.map((line) => renderCommand(line)),
    ),
    createElement(
      "li",
      {},
      createTextElement("p", MESSAGES.unzip, { file }),
      createElement(
        "div",
        { class: "offers" },
        createDownloadLink("primary", createTextElement("a", MESSAGES.download), "download/banrye.zip", "banrye.zip"),
        code !== "" &&
          createDownloadLink(
            "plain",
            createTextElement("a", MESSAGES.saveCode, { file }),
            URL.createObjectURL(new Blob([code])),
            file,
          ),
      ),
    ),
    createElement(
      "li",
      {},
      createTextElement("p", MESSAGES.run[system]),
      renderCommand([commands.start, ...(puzzle ? ["hunt", puzzle] : []), file].join(" "), MESSAGES.copyCommand),
      createTextElement("small", MESSAGES.firstRun),
      !puzzle && createTextElement("small", MESSAGES.noPuzzle),
      ...(commands[language]
        ? []
        : [createTextElement("small", MESSAGES.noCompiler), renderCommand(`${commands.start} install-compiler`)]),
    ),
  ];
}

/** @param {string} line */
function renderCommand(line, label = MESSAGES.copy) {
  return createElement(
    "div",
    { class: "command" },
    createElement("code", {}, line),
    createCopyAction("copy", label, line),
  );
}

/**
 * @param {"primary" | "plain"} style
 * @param {HTMLAnchorElement} link
 * @param {string} href
 * @param {string} name
 */
function createDownloadLink(style, link, href, name) {
  return Object.assign(link, { className: `action ${style}`, href, download: name });
}
