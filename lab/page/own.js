// Bring a job log, a platform or a load trace, and ask for advice.

import { Latest, ask } from "./api.js";
import { Status, button, el, fill, labelled, markup, menu } from "./dom.js";
import { addUploads, go, keep, recall, state, subjectOf, uploads } from "./state.js";

/** The server's limit is 8 MiB for a request, in which a file grows by a third. */
const mostBytes = 6e6;
const sample = "bundled/scenarios/examples/own-cluster/night.log";
const kinds = [{ text: "whatever it looks like", value: "" }, { text: "a job log", value: "log" },
  { text: "a platform", value: "platform" }, { text: "a load trace", value: "trace" }, { text: "a scenario", value: "scenario" }];
const meanings = [{ text: "what its heading says", value: "" }, { text: "utilization: the share in use", value: "utilization" },
  { text: "availability: the share that is free", value: "availability" }, { text: "a load average", value: "load-average" }];

/** @param {File} file @returns {Promise<string>} */
function inBase64(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => reject(new Error(`${file.name} cannot be read. If it is a folder, choose the files in it.`));
    reader.readAsDataURL(file);
  });
}

/** @param {Reading} reading @param {AbortSignal} signal */
function adviceCard(reading, signal) {
  const latest = new Latest(signal);
  const status = new Status();
  const output = el("div", { class: "advice" });
  const deadline = el("input", { type: "text", name: "deadline", required: true, placeholder: "such as 2h 30min" });
  const price = el("input", { type: "number", name: "price", min: 0, step: "any", placeholder: "none" });
  const resample = el("input", { type: "checkbox", checked: true });
  const written = reading.scenario;
  const takesPrice = !/"file": "[^"]*\.xml"/.test(written);
  const takesResample = reading.as === "log" && !written.includes('/workflow.json"');
  const anyTool = el("input", { type: "checkbox" });
  const advise = async (/** @type {Event} */ event) => {
    event.preventDefault();
    status.wait("Trying strategies and sets of machines. This takes a few seconds…");
    fill(output);
    const set = [`deadline=${deadline.value}`];
    if (price.value) set.push(`platform.price=${price.valueAsNumber}`);
    if (takesResample && resample.checked) set.push("workload.resample=true");
    try {
      fill(output, markup((await ask("advise", { ...subjectOf(written, set), tool: anyTool.checked ? "any" : "" }, latest.next())).html));
      status.say("");
    } catch (error) {
      status.fail(error);
    }
  };
  return el("section", { class: "card" }, el("h2", {}, "Will it be done in time?"),
    reading.set && el("p", { class: "quiet" }, "With no log, the advice is for sample work: 400 tasks of 10 s on average."),
    el("form", { onsubmit: advise },
      el("div", { class: "row" }, labelled("Deadline", deadline), takesPrice && labelled("Price of a machine for an hour", price)),
      takesResample && el("label", { class: "check" }, resample, "The next jobs are like these, but not the same"),
      takesResample && el("label", { class: "check" }, anyTool, "Try other tools than mine too (--tool any)"),
      el("button", { class: "primary" }, "Ask for advice")),
    status.element, output);
}

/** @param {number} workers @param {(workers: number) => void} change */
function slotsForm(workers, change) {
  const input = el("input", { type: "number", name: "slots", min: 1, required: true, value: workers });
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    change(input.valueAsNumber);
  };
  return el("form", { class: "row", onsubmit }, labelled("Slots next time", input), el("button", {}, "Predict"));
}

/** @param {string} name @param {Reading} reading @param {(workers: number) => void} withSlots */
function readingCard(name, reading, withSlots) {
  const { set } = reading;
  const canAdd = set !== undefined && (state.id !== "" || state.text !== "");
  return el("section", { class: "card reading" },
    el("h2", {}, `${name.replace(/.*\//, "")}, read as ${kinds.find((kind) => kind.value === reading.as)?.text}`),
    ...reading.warnings.map((warning) => el("p", { class: "warning" }, warning)),
    reading.workers !== undefined && slotsForm(reading.workers, withSlots),
    reading.html ? markup(reading.html) : el("pre", { tabindex: 0 }, reading.text),
    el("div", { class: "row" },
      button(set ? "Explore it with sample work" : "Explore it", () => go({ view: "explore", id: "", text: reading.scenario, set: [] })),
      canAdd && button("Put it into my scenario", () => go({ view: "explore", set: [...state.set, set] }))));
}

/** @type {View} */
export async function ownView(root, signal) {
  const latest = new Latest(signal);
  const status = new Status();
  const output = el("div", {});
  /** @type {string} */
  let name = recall(sessionStorage, "upload", "");

  const read = async (workers = 0) => {
    if (!name) return status.say("No file yet.");
    const current = latest.next();
    keep(sessionStorage, "upload", name);
    status.wait(`Reading ${name.replace(/.*\//, "")}…`);
    fill(output);
    const { files } = subjectOf(JSON.stringify(name), []);
    try {
      /** @type {Reading} */
      const reading = await ask("read", { name, as: kind.value, values: meaning.value, workers, files }, current);
      addUploads(reading.files ?? {});
      fill(output, readingCard(name, reading, read), adviceCard(reading, current));
      if (workers) output.querySelector("input")?.focus();
      status.say("");
    } catch (error) {
      status.fail(error);
    }
  };
  const take = async (/** @type {File[]} */ files) => {
    if (files.length === 0) return;
    try {
      if (files.reduce((sum, file) => sum + file.size, 0) > mostBytes)
        throw new Error(`The lab takes up to ${mostBytes / 1e6} MB. For larger files, use the command line.`);
      for (const old of Object.keys(uploads)) if (!(old in subjectOf(state.text, state.set).files)) delete uploads[old];
      const folder = `upload-${crypto.getRandomValues(new Uint32Array(1))[0].toString(36)}`;
      for (const file of files) addUploads({ [`${folder}/${file.name}`]: await inBase64(file) });
      // The others may be a scenario's files, or a platform's profiles.
      const first = [".json", ".xml", ""].map((ending) => files.find((file) => file.name.endsWith(ending))).find(Boolean);
      name = `${folder}/${first?.name}`;
      kind.value = meaning.value = "";
      await read();
    } catch (error) {
      status.fail(error);
    }
  };
  const kind = menu(kinds, "", () => read());
  const meaning = menu(meanings, "", () => read());
  const chooser = el("input", { type: "file", multiple: true, "aria-label": "Choose a file" });
  chooser.addEventListener("change", () => take([...(chooser.files ?? [])]).then(() => (chooser.value = "")));
  const trySample = () => {
    name = sample;
    kind.value = meaning.value = "";
    read();
  };
  const zone = el("section", { class: "card drop" },
    el("p", { class: "headline" }, "Drop a job log, a platform or a load trace here"),
    el("p", { class: "quiet" }, "Logs of GNU parallel, Slurm, Nextflow or JUnit, or a table of times. SimGrid XML, or a list of machines. " +
      "The output of sar, or a table of load. Or a scenario, with its files. The lab keeps no copy."),
    el("div", { class: "row" }, chooser, button("Try a sample log", trySample)));
  addEventListener("dragover", (event) => {
    event.preventDefault();
    zone.classList.add("target");
  }, { signal });
  addEventListener("dragleave", () => zone.classList.remove("target"), { signal });
  addEventListener("drop", (event) => {
    event.preventDefault();
    zone.classList.remove("target");
    take([...(event.dataTransfer?.files ?? [])]);
  }, { signal });
  fill(root, el("div", { class: "page" }, el("h1", {}, "Bring your own"), zone,
    el("div", { class: "row" }, labelled("Read it as", kind), labelled("A load trace's values are", meaning)), status.element, output));
  await read();
}
